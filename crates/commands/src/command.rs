//! The programs, and a line that has been understood as a call of one.

use std::{collections::BTreeMap, fmt};

use skewlab_sim::Cluster;

use crate::{
    Output, ParseError, aws, cp,
    deploy::Tools,
    eksctl, helm, kubectl,
    session::{DryRun, Options, Session},
    shell, sim, sleep, terraform,
    verb::{Action, Effect, Route, Verb, action},
};

pub(crate) const PROGRAMS: &[Verb] = &[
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

/// Reads one command line as a POSIX shell would split it.
///
/// ```
/// # use skewlab_commands::parse;
/// assert!(parse("kubectl -n shop get pods -o wide").unwrap().is_read_only());
/// assert!(parse("kubectl get pods -o json | jq .").unwrap_err().hint.unwrap().contains("-o jsonpath"));
/// ```
pub fn parse(line: &str) -> Result<Command, ParseError> {
    let words = shell::split(line)?;
    let route = Route::of(PROGRAMS, &words);
    if route.asks_for_help() {
        let topic: Vec<_> = words.into_iter().filter(|word| word != "help").collect();
        let help = Route::of(PROGRAMS, &topic).help();
        let action = action(move |session| {
            session.say(&help);
            Ok(())
        })?;
        return Ok(Command { action, effect: Effect::Reads, options: Options::default() });
    }
    let (action, effect, options) = route.parse()?;
    Ok(Command { action, effect, options })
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
