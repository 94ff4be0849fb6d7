//! `skewlab check`

mod manual;
mod sarif;

use std::{
    fs,
    io::{self, ErrorKind, IsTerminal, Write},
    num::NonZero,
    path::{Path, PathBuf},
};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use skewlab_advisor::{
    check::{Baseline, Category, Options, Reports, examine},
    outage::Outage,
};
use skewlab_manifest::{Diagnostic, Severity};

use crate::{
    failure::Failure,
    input::Input,
    interrupt, progress,
    terminal::{report, report_assumptions, tell},
    threads::Threads,
};

/// Looks for workloads that are down, failed steps and silent mistakes, and exits with 1 on an error or a warning
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// Leaves out all but expectations and --survive, for a lesson or another scenario that fails on purpose
    #[arg(long)]
    expectations_only: bool,

    /// Also fails where this event would leave a workload with fewer ready pods than it needs. Repeatable
    #[arg(long, value_name = "EVENT", value_delimiter = ',')]
    survive: Vec<Event>,

    /// Plays the events of --survive with no node arriving: none is replaced, and no autoscaler gets one
    #[arg(long, requires = "survive")]
    no_new_nodes: bool,

    /// The mildest severity that fails the check. Milder problems are still printed
    #[arg(long, value_name = "SEVERITY", default_value = "warning")]
    fail_on: Level,

    /// Fails only on problems that this output of an earlier `check -o json` does not have
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Leaves out a finding or not-modelled, as the annotation skewlab/ignore does for one object. Repeatable
    #[arg(long, value_name = "FINDING", value_delimiter = ',', value_parser = finding_names(), hide_possible_values = true)]
    ignore: Vec<Category>,

    /// Shows the edits that a re-run proves to cure each Pending pod and finding. No file is changed
    #[arg(long)]
    fixes: bool,

    /// How many threads share the outages and the fixes. The report is the same with any number [default: as many as
    /// the work, the cores and the memory call for]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,

    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Event {
    /// Losing each zone
    Zone,
    /// Losing each node
    Node,
    /// Draining each node
    Drain,
    /// EC2 reclaiming the Spot nodes of each zone
    Spot,
    /// Rolling out each workload
    Rollout,
    /// Each autoscaler going to its maximum, alone and all at once
    Peak,
}

impl Event {
    pub fn outage(self) -> Outage {
        match self {
            Self::Zone => Outage::LoseZone,
            Self::Node => Outage::LoseNode,
            Self::Drain => Outage::Drain,
            Self::Spot => Outage::Spot,
            Self::Rollout => Outage::RollOut,
            Self::Peak => Outage::Peak,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    Markdown,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Level {
    Error,
    Warning,
    Notice,
}

impl From<Level> for Severity {
    fn from(level: Level) -> Self {
        match level {
            Level::Error => Self::Error,
            Level::Warning => Self::Warning,
            Level::Notice => Self::Notice,
        }
    }
}

pub fn finding_names() -> impl TypedValueParser<Value = Category> {
    let named = |name: String| Category::ignorable().find(|category| category.name() == name).ok_or(name);
    PossibleValuesParser::new(Category::ignorable().map(Category::name)).try_map(named)
}

fn read_baseline(path: &Path) -> Result<Baseline, Diagnostic> {
    let unreadable = |why: String| {
        Diagnostic::error(format!("cannot read {}: {why}", path.display()))
            .with_hint("Make a baseline with: skewlab check FILE... -o json > baseline.json")
    };
    let bytes = fs::read(path).map_err(|error| unreadable(error.to_string()))?;
    let report = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0);
    Baseline::from_json(&report.map_err(|error| unreadable(error.to_string()))?).map_err(|it| unreadable(it.message))
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let options = Options {
        seed: arguments.input.seed,
        expectations_only: arguments.expectations_only,
        survive: arguments.survive.iter().map(|event| event.outage()).collect(),
        ignore: arguments.ignore.clone(),
        no_new_nodes: arguments.no_new_nodes,
        fail_on: arguments.fail_on.into(),
        baseline: arguments.baseline.as_deref().map(read_baseline).transpose()?,
        ..Options::default()
    };
    let Examined { mut reports, crews, refusals } = examine_each(arguments, &options)?;
    let is_text = matches!(arguments.output, Format::Text);
    // A report that is for a program would say that all is well with what it leaves out.
    if !refusals.is_empty() && (reports.0.is_empty() || !is_text) {
        return Err(refusals.into());
    }
    // The problems are there to read while the fixes are tried.
    let is_in_two_parts = arguments.fixes && is_text && io::stdout().is_terminal();
    if is_in_two_parts {
        write!(out, "{}", reports.problems_so_far()).and_then(|()| out.flush())?;
    }
    for (report, threads) in reports.0.iter_mut().zip(&crews).filter(|_| arguments.fixes) {
        progress::announce("Looking for fixes");
        report.seek_fixes(threads);
    }
    let written = match arguments.output {
        Format::Text if is_in_two_parts => write!(out, "{}", reports.fixes_and_verdict()),
        Format::Text => write!(out, "{reports}"),
        Format::Json => writeln!(out, "{:#}", reports.to_json()),
        Format::Sarif => {
            writeln!(out, "{:#}", sarif::log(&reports, arguments.input.stdin_name(), options.baseline.is_some()))
        }
        Format::Markdown => write!(out, "{}", reports.to_markdown()),
    };
    let verdict = conclude(written.and_then(|()| out.flush()), reports.passed());
    if !(reports.is_complete() || is_text && io::stdout().is_terminal()) {
        tell("error: the check was interrupted, and its report is incomplete");
    }
    // The process is about to end, and freeing large clusters object by object would only delay that.
    std::mem::forget(reports);
    if refusals.is_empty() { verdict } else { Err(refusals.into()) }
}

struct Examined {
    reports: Reports,
    /// One for each report.
    crews: Vec<Threads>,
    /// Why the other environments have none.
    refusals: Vec<Diagnostic>,
}

fn examine_each(arguments: &Arguments, options: &Options) -> Result<Examined, Diagnostic> {
    let (mut reports, mut crews, mut refusals) = (Reports(Vec::new()), Vec::new(), Vec::new());
    for (environment, manifests) in arguments.input.environments()? {
        if let Some(last) = reports.0.last_mut().filter(|_| interrupt::is_asked()) {
            last.unfinished.push(format!("all of {environment}"));
            continue;
        }
        let (blank, name) = (arguments.input.blank(&manifests), environment.clone());
        let threads = Threads::new(arguments.threads);
        match examine(manifests, &Options { environment, blank, ..options.clone() }, &threads) {
            Ok(checked) => {
                // These are among the problems.
                let unrendered = &checked.run.manifests().unrendered;
                let mut diagnostics = checked.run.diagnostics().to_vec();
                diagnostics.retain(|diagnostic| unrendered.iter().all(|part| part.diagnostic != *diagnostic));
                report(&diagnostics);
                report_assumptions(checked.run.cluster());
                reports.0.push(checked);
                crews.push(threads);
            }
            Err(diagnostics) => {
                refusals.extend(diagnostics);
                refusals.extend((!name.is_empty()).then(|| Diagnostic::error(format!("{name} was not checked"))));
            }
        }
    }
    Ok(Examined { reports, crews, refusals })
}

/// A reader that stops early must not turn a failed check into a passed one.
pub fn conclude(written: io::Result<()>, passed: bool) -> Result<(), Failure> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ if passed => Ok(()),
        _ => Err(Failure::Found),
    }
}
