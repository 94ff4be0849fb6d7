//! What takes more than a look at the run: findings, fixes, the outage matrix, odds and comparisons.

use skewlab_phrase::Phrase;

use crate::{Colour, ObjectId, Place, Severity, view_data};

view_data! {
    /// Each asks for one more slice of the work, and is asked again until the reply is complete.
    pub enum Question {
        Findings,
        Fixes(FixTarget),
        Outages,
        /// Up to this many seeds, of the text and of the pinned one.
        Odds { runs: u32, pinned: Option<String> },
        /// With [`Pinned::state`].
        Comparison { moment: usize, pinned: Vec<u8> },
    }

    pub enum FixTarget {
        /// A Pending pod, or a workload whose pods are refused.
        Object { moment: usize, id: ObjectId },
        /// By [`Finding::id`].
        Finding(String),
    }

    /// A part of an answer, to be made the text.
    pub enum Choice {
        Fix { target: FixTarget, index: usize },
        Cell { event: usize, workload: usize },
        Seed(u64),
    }

    pub struct Slice {
        pub done: usize,
        pub total: usize,
        /// As far as the work has come.
        pub reply: Reply,
    }

    pub enum Reply {
        Findings(Findings),
        Fixes(Vec<Fix>),
        Outages(Matrix),
        Odds(Odds),
        Comparison(Vec<Section>),
    }

    /// How good or bad something is. The page gives each an icon as well as a colour.
    #[derive(Copy, Eq)]
    pub enum Tone {
        Good,
        Neutral,
        Warning,
        Bad,
    }

    pub struct Findings {
        /// The worst first.
        pub listed: Vec<Finding>,
        pub total: usize,
        /// What was silenced, left off or not looked into.
        pub notes: Vec<Phrase>,
    }

    pub struct Finding {
        pub id: String,
        /// The rule's stable name.
        pub rule: String,
        pub severity: Severity,
        pub title: Phrase,
        pub object: ObjectId,
        /// What is wrong, what will happen, and what that rests on.
        pub sentences: Vec<Phrase>,
        pub place: Option<Place>,
    }

    pub struct Fix {
        pub title: Phrase,
        pub cost: Phrase,
        /// The titles of the findings that it brings.
        pub new_findings: Vec<Phrase>,
        pub diff: Vec<DiffLine>,
    }

    pub enum DiffLine {
        /// A stretch begins at this line.
        At(usize),
        Kept(String),
        Removed(String),
        Added(String),
    }

    pub struct Matrix {
        pub workloads: Vec<(ObjectId, Colour)>,
        pub events: Vec<MatrixEvent>,
        /// How many trials a workload fails, listed or not.
        pub failures: usize,
        pub notes: Vec<Phrase>,
    }

    pub struct MatrixEvent {
        /// For [`Choice::Cell`].
        pub index: usize,
        pub title: Phrase,
        pub starts_group: bool,
        /// One for each of [`Matrix::workloads`].
        pub cells: Vec<MatrixCell>,
    }

    pub enum MatrixCell {
        Unconcerned,
        Waiting,
        Tried {
            /// For [`Choice::Cell`].
            workload: usize,
            tone: Tone,
            /// `1/3`
            ready: String,
            /// The time, or "never".
            recovery: Option<Phrase>,
            words: Phrase,
        },
    }

    pub struct Odds {
        pub runs: u32,
        /// Each with a seed that shows it.
        pub troubles: Vec<(Phrase, u64)>,
        pub pinned_troubles: Option<Vec<Phrase>>,
        /// Those that chance decides come first.
        pub subjects: Vec<OddsSubject>,
        pub omitted: usize,
    }

    pub struct OddsSubject {
        pub title: Phrase,
        pub colour: Option<Colour>,
        pub outcomes: Vec<OddsOutcome>,
        /// The runs that ended in ways too rare to list.
        pub other_runs: u32,
    }

    pub struct OddsOutcome {
        pub words: Phrase,
        pub is_trouble: bool,
        pub runs: u32,
        pub seed: u64,
    }

    /// A moment to compare others with. The page keeps it, so that it outlives the worker.
    pub struct Pinned {
        pub text: String,
        pub state: Vec<u8>,
    }

    /// A part of a comparison.
    pub struct Section {
        pub title: Phrase,
        pub rows: Vec<Pair>,
        pub note: Option<Phrase>,
    }

    pub struct Pair {
        pub label: Phrase,
        pub colour: Option<Colour>,
        /// As pinned, and as now.
        pub sides: [Vec<Figure>; 2],
        /// `None` if nothing changed.
        pub change: Option<Phrase>,
    }

    pub struct Figure {
        pub words: Phrase,
        pub mark: FigureMark,
    }

    #[derive(Copy, Eq)]
    pub enum FigureMark {
        None,
        Trouble,
        Percent(u32),
        Pods(u32),
    }
}
