//! A lesson, and how far its reader has come. The page keeps the lesson's own text apart from the one in the editor.

use skewlab_phrase::Phrase;

use crate::view_data;

view_data! {
    pub enum LessonRequest {
        /// Replies `Result<`[`Lesson`]`, String>`: the lesson in this text, or its first error.
        Open(String),
        /// Replies `Result<String, String>`: the text with these commands as further steps.
        Append { text: String, commands: Vec<String> },
        /// Replies `bool`: whether the typed command, played next, would do what the lesson's does.
        Matches { typed: String, command: String },
        /// Holds the loaded text to the lesson in this one. Replies `Option<`[`Attempt`]`>`, with none while it has errors.
        Judge(String),
    }

    /// Words in English, Traditional Chinese and Simplified Chinese. One that the author left out has its fallback.
    pub struct Words(pub [String; 3]);

    pub struct Lesson {
        /// False for a scenario that has at most notes on its steps, and so is as well shown at its end.
        pub is_for_a_reader: bool,
        pub title: Option<Words>,
        pub introduction: Option<Words>,
        /// What the editor starts with: no step, answer or goal.
        pub start: String,
        pub steps: Vec<LessonStep>,
        pub challenge: Option<Challenge>,
    }

    pub struct LessonStep {
        pub command: String,
        pub note: Option<Words>,
        pub quiz: Option<Quiz>,
        pub why: Option<Words>,
    }

    pub struct Quiz {
        pub text: Words,
        pub choices: Vec<Words>,
        /// From 0.
        pub answer: usize,
    }

    pub struct Challenge {
        pub task: Words,
        pub goals: Vec<Words>,
        pub hints: Vec<Words>,
        pub solution: Vec<String>,
        pub why: Option<Words>,
    }

    #[derive(Default)]
    pub struct Attempt {
        /// One for each of the lesson's steps that has been run, from the first on.
        pub outcomes: Vec<Outcome>,
        /// For each goal, why it is not met. There are none until every step has been run.
        pub goals: Vec<Vec<Phrase>>,
        pub is_finished: bool,
    }

    pub struct Outcome {
        pub output: String,
        pub failed: bool,
        /// The reader's own changes gave it another result than the lesson describes.
        pub is_astray: bool,
    }
}
