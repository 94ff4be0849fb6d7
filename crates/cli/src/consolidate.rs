//! `skewlab consolidate`

use std::io::Write;

use skewlab_advisor::karpenter::DryRun;
use skewlab_commands::Run;
use skewlab_manifest::Diagnostic;

use crate::{
    failure::Failure,
    input::Input,
    terminal::{report, report_assumptions},
};

/// Dry-runs Karpenter or Auto Mode: what it would do next, what that saves, and what blocks the rest
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// Changes nothing, as it is always a dry run
    #[arg(long, hide = true)]
    dry_run: bool,

    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let run = Run::play(arguments.input.read()?, arguments.input.seed)?;
    report(run.diagnostics());
    crate::progress::announce("Weighing each node");
    let dry_run = DryRun::of(run.cluster()).ok_or_else(|| {
        Diagnostic::error("there is no NodePool, and no node that Karpenter launched")
            .with_hint("Add what `kubectl get nodes,nodepools,nodeclaims,ec2nodeclasses -o yaml` prints.")
    })?;
    report_assumptions(run.cluster());
    match arguments.output {
        Format::Text => write!(out, "{}", dry_run.to_text())?,
        Format::Json => writeln!(out, "{:#}", dry_run.to_json())?,
    }
    Ok(())
}
