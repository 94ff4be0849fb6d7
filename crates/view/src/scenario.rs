//! What holds for a whole run, whichever moment is shown.

use skewlab_phrase::Phrase;

use crate::{Timeline, view_data};

view_data! {
    #[derive(Default)]
    pub struct Scenario {
        pub title: Option<String>,
        pub assumptions: Vec<Phrase>,
        pub steps: Vec<Step>,
        pub timeline: Timeline,
    }

    pub struct Step {
        pub command: String,
        pub note: Option<String>,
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
    #[derive(Copy, Eq)]
    pub struct Place {
        pub line: usize,
        pub from: usize,
        pub to: usize,
    }
}
