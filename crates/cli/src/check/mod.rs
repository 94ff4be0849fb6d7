//! `skewlab check`

mod sarif;

use std::io::{ErrorKind, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use skewlab_advisor::{
    check::{Options, check},
    findings::Rule,
    outage::Outage,
};

use crate::{
    failure::Failure,
    input::Input,
    terminal::{report, report_assumptions},
};

/// Looks for Pending pods, silent mistakes and failed expectations, and exits with 1 if it finds any
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// Leaves out Pending pods and findings, for a lesson or another scenario that fails on purpose
    #[arg(long)]
    expectations_only: bool,

    /// Also fails where this event would take a workload to zero ready pods, or it would never recover. Repeatable
    #[arg(long, value_name = "EVENT", value_delimiter = ',')]
    survive: Vec<Event>,

    /// Leaves out a finding, as the annotation skewlab/ignore does for one object. Repeatable
    #[arg(long, value_name = "FINDING", value_delimiter = ',', value_parser = finding_names(), hide_possible_values = true)]
    ignore: Vec<Rule>,

    /// Shows the edits that a re-run proves to cure each Pending pod and finding. No file is changed
    #[arg(long)]
    fixes: bool,

    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Event {
    /// Losing each zone
    Zone,
    /// Losing each node
    Node,
    /// Draining each node
    Drain,
    /// Rolling out each workload
    Rollout,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
}

fn finding_names() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::ALL.iter().map(|rule| rule.name())).try_map(|name| Rule::named(&name).ok_or(name))
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let outage = |event: &Event| match event {
        Event::Zone => Outage::LoseZone,
        Event::Node => Outage::LoseNode,
        Event::Drain => Outage::Drain,
        Event::Rollout => Outage::RollOut,
    };
    let options = Options {
        seed: arguments.input.seed,
        expectations_only: arguments.expectations_only,
        survive: arguments.survive.iter().map(outage).collect(),
        ignore: arguments.ignore.clone(),
        fixes: arguments.fixes,
    };
    let checked = check(arguments.input.read()?, &options)?;
    report(checked.run.diagnostics());
    report_assumptions(checked.run.cluster());
    let written = match arguments.output {
        Format::Text => write!(out, "{checked}"),
        Format::Json => writeln!(out, "{:#}", checked.to_json()),
        Format::Sarif => writeln!(out, "{:#}", sarif::log(&checked)),
    };
    match written.and_then(|()| out.flush()) {
        // A reader that stops early must not turn a failed check into a passed one.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ if checked.problems.is_empty() => Ok(()),
        _ => Err(Failure::Found),
    }
}
