//! `skewlab explain`

use std::io::Write;

use skewlab_advisor::report::Report;
use skewlab_commands::Run;

use crate::{
    failure::Failure,
    input::Input,
    terminal::{report, report_assumptions},
};

/// Says why a pod is on its node, or why it is Pending, from its latest scheduling attempt
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// The pod. Without a namespace it is the one in default, or else the only one of that name. A workload's
    /// name stands for its pods that were never created, or else for a Pending or unready one, or else for those
    /// that it lacks, or else for its first
    #[arg(long, value_name = "[NAMESPACE/]NAME")]
    pod: String,

    /// Makes one attempt against the objects exactly as given, status included: no controller acts and no step runs.
    /// This answers "why is this pod in my dump Pending?"
    #[arg(long)]
    frozen: bool,

    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (manifests, seed) = (arguments.input.read()?, arguments.input.seed);
    let run = if arguments.frozen { Run::frozen(manifests, seed) } else { Run::play(manifests, seed) }?;
    report(run.diagnostics());
    let answer = Report::of(&run, &arguments.pod, arguments.frozen)?;
    report_assumptions(run.cluster());
    match arguments.output {
        Format::Text => write!(out, "{}", answer.to_text())?,
        Format::Json => writeln!(out, "{:#}", answer.to_json())?,
    }
    Ok(())
}
