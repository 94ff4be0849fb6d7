//! Playing a scenario: the start, then one step at a time.

mod call;
mod jobs;
mod resume;
mod starter;

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{Timestamp, progress};
use skewlab_manifest::{Diagnostic, Manifests, Severity, Span};
use skewlab_sim::{Cluster, Start, StartOptions};

use self::starter::{awaits_cluster, needs_starter};
use crate::{Command, Output, ParseError, deploy::Tools, repository};

/// The start or a step, once the cluster has settled after it.
#[derive(Clone, Debug)]
pub struct Played {
    /// Empty for the start.
    pub command: String,
    pub output: Output,
    pub began: Timestamp,
    pub ended: Timestamp,
    /// Where the store's log stood at the end.
    pub position: usize,
}

#[derive(Clone, Debug)]
pub struct Run {
    manifests: Rc<Manifests>,
    cluster: Cluster,
    tools: Tools,
    steps: Rc<[Command]>,
    played: Vec<Played>,
    diagnostics: Vec<Diagnostic>,
    starter: Option<String>,
    seed: u64,
}

impl Run {
    /// Creates the scenario's objects and lets the cluster settle. `seed` overrides the scenario's own.
    ///
    /// # Errors
    /// Every diagnostic, warnings included, if any is an error.
    pub fn start(manifests: impl Into<Rc<Manifests>>, seed: Option<u64>) -> Result<Self, Vec<Diagnostic>> {
        Self::new(manifests.into(), seed, false)
    }

    /// Only defaults and admission: no controller acts, no pod is scheduled, and there are no steps.
    pub fn frozen(manifests: impl Into<Rc<Manifests>>, seed: Option<u64>) -> Result<Self, Vec<Diagnostic>> {
        Self::new(manifests.into(), seed, true)
    }

    /// The start and all the steps.
    pub fn play(manifests: impl Into<Rc<Manifests>>, seed: Option<u64>) -> Result<Self, Vec<Diagnostic>> {
        let mut run = Self::start(manifests, seed)?;
        run.play_until(usize::MAX)?;
        Ok(run)
    }

    fn new(manifests: Rc<Manifests>, seed: Option<u64>, frozen: bool) -> Result<Self, Vec<Diagnostic>> {
        let manifests = repository::rendered(manifests, seed);
        let steps = if frozen { Rc::default() } else { commands_of(&manifests)? };
        let diagnostics = without_errors(manifests.diagnostics.clone())?;
        let scenario = manifests.scenario.as_ref();
        let seed = seed.or(scenario.map(|scenario| scenario.seed)).unwrap_or(1);
        let Start { cluster, diagnostics: more, starter } = Start::new(
            &manifests,
            StartOptions {
                seed,
                frozen,
                with_starter: needs_starter(&manifests),
                awaits_cluster: awaits_cluster(&manifests),
            },
        );
        let began = cluster.store().log().first().map_or(cluster.now(), |change| change.time);
        let diagnostics = without_errors([diagnostics, more].concat())?;
        let mut charts = manifests.deploy().map(|deploy| deploy.charts.clone()).unwrap_or_default();
        charts.values_mut().for_each(|path| *path = skewlab_manifest::folder::join("", path));
        let tools = Tools { charts: charts.into(), ..Tools::default() };
        let mut run = Self { manifests, cluster, tools, steps, played: Vec::new(), diagnostics, starter, seed };
        run.record(String::new(), Output::default(), began, None)?;
        Ok(run)
    }

    /// Plays the scenario's steps up to this one, counting from 1, or up to its last.
    pub fn play_until(&mut self, last: usize) -> Result<(), Vec<Diagnostic>> {
        let manifests = self.manifests.clone();
        let written = manifests.scenario.iter().flat_map(|scenario| &scenario.steps);
        let commands = self.steps.clone();
        for (step, command) in written.zip(commands.iter()).take(last).skip(self.played.len() - 1) {
            progress::report(progress::Stage::Playing, self.played.len() - 1, commands.len());
            self.play_step(&step.run, command, Some(step.span.clone()))?;
        }
        Ok(())
    }

    /// Plays a command after the steps so far, as if the scenario had it as its next step.
    pub fn play_command(&mut self, line: &str, command: &Command) -> Result<(), Vec<Diagnostic>> {
        self.play_step(line, command, None)
    }

    fn play_step(&mut self, line: &str, command: &Command, span: Option<Span>) -> Result<(), Vec<Diagnostic>> {
        let (began, manifests) = (self.cluster.now(), self.manifests.clone());
        self.cluster.begin_step();
        let output = command.run(&mut self.cluster, &mut self.tools, files_of(&manifests));
        self.cluster.stop_awaiting_cluster();
        self.cluster.settle();
        self.record(line.to_owned(), output, began, span)
    }

    fn record(
        &mut self,
        command: String,
        output: Output,
        began: Timestamp,
        span: Option<Span>,
    ) -> Result<(), Vec<Diagnostic>> {
        if let Some(limit) = self.cluster.halted().map(|limit| limit.to_string()).or(self.tools.terminal.limit.take()) {
            let first = || {
                Some(self.manifests.locate(self.manifests.documents.first()?.origin, &skewlab_api::FieldPath::root()))
            };
            let error = Diagnostic { span: span.or_else(first), ..Diagnostic::error(limit) };
            return Err([self.diagnostics.clone(), vec![error]].concat());
        }
        self.played.push(Played {
            command,
            output,
            began,
            ended: self.cluster.now(),
            position: self.cluster.store().log().len(),
        });
        Ok(())
    }

    pub fn cluster(&self) -> &Cluster {
        &self.cluster
    }

    pub fn tools(&self) -> &Tools {
        &self.tools
    }

    /// A line that Skewlab wrote, where no `-n` means `default`, so that it still does if a step has chosen another
    /// namespace.
    pub fn addressed(&self, line: &str) -> String {
        let is_elsewhere = self.tools.terminal.namespace.as_ref().is_some_and(|name| name != "default");
        // A file's objects may name theirs.
        let names_one =
            line.split(' ').any(|word| matches!(word, "-n" | "-f" | "-k") || word.starts_with("--namespace"));
        let program = ["kubectl ", "sim load "].into_iter().find(|program| line.starts_with(program));
        match program.filter(|_| is_elsewhere && !names_one) {
            Some(program) => format!("{program}-n default {}", &line[program.len()..]),
            None => line.into(),
        }
    }

    /// Runs a command on a copy of the cluster. Gives its output, and the copy as the command left it.
    pub fn try_command(&self, command: &Command) -> (Output, Cluster) {
        let mut cluster = self.cluster.clone();
        let output = command.run(&mut cluster, &mut self.tools.clone(), self.files());
        (output, cluster)
    }

    pub fn manifests(&self) -> &Manifests {
        &self.manifests
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The files that steps can see.
    pub fn files(&self) -> &BTreeMap<String, String> {
        files_of(&self.manifests)
    }

    /// The scenario's files as the steps so far have left them.
    pub fn folder(&self) -> &BTreeMap<String, String> {
        self.tools.files(self.files())
    }

    /// Lets further commands read one more file.
    pub fn add_file(&mut self, name: &str, text: &str) {
        let mut files = self.folder().clone();
        files.insert(name.into(), text.into());
        self.tools.files = Some(Rc::new(files));
    }

    /// How many steps the scenario has.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// The start, and then each step so far.
    pub fn played(&self) -> &[Played] {
        &self.played
    }

    /// Warnings and notices, of reading and of starting.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The starter cluster's YAML, if the scenario runs on it.
    pub fn starter(&self) -> Option<&str> {
        self.starter.as_deref()
    }
}

/// # Errors
/// Every diagnostic, if the manifests have an error or a step is no command.
fn commands_of(manifests: &Manifests) -> Result<Rc<[Command]>, Vec<Diagnostic>> {
    let (mut diagnostics, mut commands) = (manifests.diagnostics.clone(), Vec::new());
    for step in manifests.scenario.iter().flat_map(|scenario| &scenario.steps) {
        match crate::parse(&step.run) {
            Ok(command) => commands.push(command),
            Err(ParseError { message, hint }) => {
                diagnostics.push(Diagnostic { hint, ..Diagnostic::error(message).at(step.span.clone()) })
            }
        }
    }
    without_errors(diagnostics).map(|_| commands.into())
}

fn files_of(manifests: &Manifests) -> &BTreeMap<String, String> {
    static NONE: BTreeMap<String, String> = BTreeMap::new();
    manifests.scenario.as_ref().map_or(&NONE, |scenario| &scenario.files)
}

fn without_errors(diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    if diagnostics.iter().any(|each| each.severity == Severity::Error) { Err(diagnostics) } else { Ok(diagnostics) }
}
