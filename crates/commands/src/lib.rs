//! The commands that a step or the console can run, and the [`Run`] of a scenario.
//!
//! [`parse`] judges a line by its text alone, so a scenario's mistakes are found before it plays. What depends on the
//! cluster is found by [`Command::run`] and printed as the real program prints it. A program is a tree of
//! [`Verb`]s; to add one, write its tree and list it in [`PROGRAMS`].

mod aws;
mod complete;
mod cp;
pub mod deploy;
mod eksctl;
mod flags;
mod helm;
mod kubectl;
mod run;
mod session;
mod shell;
mod sim;
mod sleep;
mod terraform;
mod verb;

use std::{collections::BTreeMap, fmt};

pub use complete::{Completion, complete};
use deploy::Tools;
pub use kubectl::{json_list, pod_status, to_json_text, to_yaml, yaml_list};
pub use run::{Played, Run};
use session::{DryRun, Options, Session};
pub use shell::quote;
use verb::{Action, Effect, Verb};

use skewlab_sim::Cluster;

const PROGRAMS: &[Verb] = &[
    kubectl::PROGRAM,
    aws::PROGRAM,
    eksctl::PROGRAM,
    terraform::PROGRAM,
    helm::PROGRAM,
    cp::PROGRAM,
    sleep::PROGRAM,
    sim::PROGRAM,
];

/// A command line that has been understood. It can run any number of times, on any cluster.
#[derive(Clone)]
pub struct Command {
    action: Action,
    effect: Effect,
    options: Options,
}

/// What a command printed, both streams in the order that a terminal would show them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    pub text: String,
    /// Whether the real program would exit with a status other than zero.
    pub failed: bool,
}

/// Why a line is not a command, and what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub message: String,
    pub hint: Option<String>,
}

/// Reads one command line as a POSIX shell would split it.
///
/// ```
/// # use skewlab_commands::parse;
/// assert!(parse("kubectl -n shop get pods -o wide").unwrap().is_read_only());
/// assert!(parse("kubectl get pods -o json | jq .").unwrap_err().hint.unwrap().contains("-o jsonpath"));
/// ```
pub fn parse(line: &str) -> Result<Command, ParseError> {
    verb::parse(&shell::split(line)?)
}

impl Command {
    /// Whether it leaves both the cluster and the clock as they are.
    pub fn is_read_only(&self) -> bool {
        self.effect == Effect::Reads || self.options.dry_run != DryRun::None
    }

    /// Whether all that it can do is let time pass, as `kubectl wait` does. If the clock did not move, it only read.
    pub fn only_waits(&self) -> bool {
        self.effect == Effect::Waits
    }

    /// Runs it with `files` as the working folder, as `cp` has left it. Settling the cluster afterwards is left to the caller.
    pub fn run(&self, cluster: &mut Cluster, tools: &mut Tools, files: &BTreeMap<String, String>) -> Output {
        let copied = tools.files.clone();
        let files = copied.as_deref().unwrap_or(files);
        let mut copy = (self.options.dry_run != DryRun::None).then(|| (cluster.clone(), tools.clone()));
        let (cluster, tools) = copy.as_mut().map_or((cluster, tools), |(cluster, tools)| (cluster, tools));
        let mut session = Session { cluster, tools, files, options: &self.options, output: Output::default() };
        let outcome = (self.action)(&mut session);
        session.note(outcome);
        session.output
    }
}

impl fmt::Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Command").field("effect", &self.effect).finish_non_exhaustive()
    }
}

impl ParseError {
    fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None }
    }

    fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error: {}", self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "\nhint: {hint}"))
    }
}

impl std::error::Error for ParseError {}
