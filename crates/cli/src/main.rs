//! The `skewlab` command.
// `terminal` does all the printing.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod anonymize;
mod check;
mod compare;
mod completions;
mod consolidate;
mod diff;
mod dump;
mod explain;
mod failure;
mod grade;
mod handout;
mod input;
mod interrupt;
mod joined;
mod link;
mod plan;
mod progress;
mod render;
mod run;
mod terminal;
mod threads;

use std::{
    io::{self, BufWriter, ErrorKind, Write},
    process::ExitCode,
};

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::failure::Failure;
use crate::terminal::{Plain, report, tell};

/// A run is mostly small allocations, which this makes much cheaper than the system's allocator does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Shows where Kubernetes 1.34 puts your pods, and why, with no cluster.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 if it ran, Pending pods or not; 1 if check or diff fails, or plan finds no nodes; 2 for bad input, with FILE:LINE:COLUMN on standard error."
)]
enum Command {
    Run(run::Arguments),
    Explain(explain::Arguments),
    Check(check::Arguments),
    Diff(diff::Arguments),
    #[command(visible_alias = "dry-run")]
    Consolidate(consolidate::Arguments),
    Compare(compare::Arguments),
    Plan(plan::Arguments),
    Dump(dump::Arguments),
    Render(render::Arguments),
    Link(link::Arguments),
    #[command(alias = "anonymise")]
    Anonymize(anonymize::Arguments),
    Grade(grade::Arguments),
    #[command(name = grade::worker::COMMAND, hide = true)]
    GradeOne,
    Completions(completions::Arguments),
}

/// Under the name `kubectl-skewlab` it is a plugin of kubectl, and its help says so.
fn parse() -> Command {
    let program = std::env::args_os().next().map(std::path::PathBuf::from).unwrap_or_default();
    let is_plugin = program.file_stem().is_some_and(|name| name == "kubectl-skewlab");
    let command = if is_plugin { Command::command().bin_name("kubectl skewlab") } else { Command::command() };
    Command::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
}

fn main() -> ExitCode {
    let mut out = Plain(BufWriter::with_capacity(1 << 16, progress::Clearing(io::stdout().lock())));
    progress::start();
    let outcome = match parse() {
        Command::Run(arguments) => run::run(&arguments, &mut out),
        Command::Explain(arguments) => explain::run(&arguments, &mut out),
        Command::Check(arguments) => check::run(&arguments, &mut out),
        Command::Diff(arguments) => diff::run(&arguments, &mut out),
        Command::Consolidate(arguments) => consolidate::run(&arguments, &mut out),
        Command::Compare(arguments) => compare::run(&arguments, &mut out),
        Command::Plan(arguments) => plan::run(&arguments, &mut out),
        Command::Dump(arguments) => dump::run(&arguments, &mut out),
        Command::Render(arguments) => render::run(&arguments, &mut out),
        Command::Link(arguments) => link::run(&arguments, &mut out),
        Command::Anonymize(arguments) => anonymize::run(&arguments, &mut out),
        Command::Grade(arguments) => grade::run(&arguments, &mut out),
        Command::GradeOne => grade::worker::serve(&mut out),
        Command::Completions(arguments) => completions::run(&arguments, Command::command(), &mut out),
    };
    let outcome = outcome.and_then(|()| Ok(out.flush()?));
    progress::clear();
    interrupt::obey();
    match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Found) => return ExitCode::from(1),
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => tell(format!("error: cannot write the output: {error}")),
        Err(Failure::Input(diagnostics)) => report(&diagnostics),
    }
    ExitCode::from(2)
}
