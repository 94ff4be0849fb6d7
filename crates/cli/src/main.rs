//! The `skewlab` command.
// `terminal` does all the printing.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod check;
mod completions;
mod explain;
mod input;
mod link;
mod run;
mod terminal;

use std::{
    io::{self, BufWriter, ErrorKind, Write},
    process::ExitCode,
};

use clap::Parser;
use skewlab_manifest::Diagnostic;
use skewlab_sim::Cluster;

use crate::terminal::{Plain, tell};

/// A run is mostly small allocations, which this makes much cheaper than the system's allocator does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Shows where Kubernetes 1.34 puts your pods, and why, with no cluster.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 if it ran, Pending pods or not; 1 if check found something; 2 for bad input, with FILE:LINE:COLUMN on standard error."
)]
enum Command {
    Run(run::Arguments),
    Explain(explain::Arguments),
    Check(check::Arguments),
    Link(link::Arguments),
    Completions(completions::Arguments),
}

enum Failure {
    /// `check` has printed what it found.
    Found,
    Input(Vec<Diagnostic>),
    Output(io::Error),
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self::Input(diagnostics)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(vec![diagnostic])
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

fn report(diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(tell);
}

fn report_assumptions(cluster: &Cluster) {
    cluster.assumptions().for_each(|assumption| tell(format!("assumed: {}", assumption.phrase().english())));
}

fn main() -> ExitCode {
    let mut out = Plain(BufWriter::new(io::stdout().lock()));
    let outcome = match Command::parse() {
        Command::Run(arguments) => run::run(&arguments, &mut out),
        Command::Explain(arguments) => explain::run(&arguments, &mut out),
        Command::Check(arguments) => check::run(&arguments, &mut out),
        Command::Link(arguments) => link::run(&arguments, &mut out),
        Command::Completions(arguments) => completions::run(&arguments, &mut out),
    };
    match outcome.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Found) => return ExitCode::from(1),
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => tell(format!("error: cannot write the output: {error}")),
        Err(Failure::Input(diagnostics)) => report(&diagnostics),
    }
    ExitCode::from(2)
}
