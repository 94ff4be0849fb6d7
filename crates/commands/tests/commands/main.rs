//! Commands, from the typed line to the printed output.

mod completion;
mod kustomize;
mod parsing;
mod printing;
mod shell;
mod transcripts;
mod waiting;

use std::{collections::BTreeMap, time::Duration};

use skewlab_commands::{Output, Run, deploy::Tools, parse};
use skewlab_sim::Cluster;

/// A terminal on the cluster of `cluster.yaml`.
struct Terminal {
    cluster: Cluster,
    tools: Tools,
    files: BTreeMap<String, String>,
}

impl Terminal {
    fn open() -> Self {
        Self::on(include_str!("cluster.yaml"))
    }

    fn on(scenario: &str) -> Self {
        let manifests = skewlab_manifest::read_text(scenario);
        let run = Run::start(manifests, None).expect("the fixture is valid");
        Self { cluster: run.cluster().clone(), tools: Tools::default(), files: run.files().clone() }
    }

    /// Runs a line as a step. One that cannot be parsed fails with its message.
    fn run(&mut self, line: &str) -> Output {
        let output = match parse(line) {
            Ok(command) => command.run(&mut self.cluster, &mut self.tools, &self.files),
            Err(error) => Output { text: format!("error: {}\n", error.message), failed: true },
        };
        self.cluster.settle();
        output
    }

    #[track_caller]
    fn succeed(&mut self, line: &str) -> String {
        let output = self.run(line);
        assert!(!output.failed, "{line}\n{}", output.text);
        output.text
    }

    /// The output of a line that must fail, and the virtual time that it took.
    #[track_caller]
    fn fail(&mut self, line: &str) -> (String, Duration) {
        let start = self.cluster.now();
        let output = parse(line).expect("the line is valid").run(&mut self.cluster, &mut self.tools, &self.files);
        assert!(output.failed, "{line}\n{}", output.text);
        (output.text, self.cluster.now().since(start))
    }
}
