//! What holds for a whole run, whichever moment is shown.

use skewlab_phrase::Phrase;

use crate::{Timeline, Words, view_data};

view_data! {
    #[derive(Default)]
    pub struct Scenario {
        pub title: Option<Words>,
        /// Whether it has notes, questions or a challenge, and so can be played as a lesson.
        pub has_words: bool,
        pub assumptions: Vec<Phrase>,
        /// The parts that would have made pods or nodes, and that the board therefore lacks.
        pub unseen: Vec<(Phrase, Option<Place>)>,
        pub steps: Vec<PlayedStep>,
        pub timeline: Timeline,
    }

    pub struct PlayedStep {
        pub command: String,
        pub note: Option<Words>,
        pub output: String,
        pub failed: bool,
        /// The moment at which the cluster had settled after it.
        pub moment: usize,
    }

    /// A diagnostic, as the editor shows it.
    pub struct Problem {
        pub severity: Severity,
        pub place: Option<Place>,
        pub message: String,
        pub hint: Option<String>,
    }

    #[derive(Copy, Eq)]
    pub enum Severity {
        Error,
        Warning,
        Notice,
    }

    /// A stretch of the text. Offsets count UTF-16 units, as the editor does.
    #[derive(Eq)]
    pub struct Place {
        /// One of the scenario's files, if it lies in that. Its offsets then count from the start of its line.
        pub file: Option<String>,
        pub line: usize,
        pub from: usize,
        pub to: usize,
    }
}

impl Scenario {
    /// The first step that fails here and did not in the scenario `before` a change, with its number from 1.
    pub fn new_failure(&self, before: &[PlayedStep]) -> Option<(usize, &PlayedStep)> {
        let mut known: Vec<_> = before.iter().filter(|step| step.failed).map(|step| &step.command).collect();
        let mut failed = (1..).zip(&self.steps).filter(|(_, step)| step.failed);
        failed.find(|(_, step)| match known.iter().position(|command| **command == step.command) {
            Some(index) => {
                known.remove(index);
                false
            }
            None => true,
        })
    }
}

impl PlayedStep {
    /// The line of a failed step's output that says what went wrong.
    pub fn complaint(&self) -> &str {
        let mut lines = self.output.lines().map(|line| line.trim_start_matches('│').trim());
        let error = lines.clone().find(|line| line.to_lowercase().contains("error"));
        error.or_else(|| lines.rfind(|line| !line.is_empty())).unwrap_or_default()
    }
}
