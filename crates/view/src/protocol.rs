//! The messages between the page and its worker. Each request gets one reply.

use serde::Serialize;
use serde::de::DeserializeOwned;
use skewlab_phrase::Phrase;

use crate::{
    Action, Board, Change, Choice, File, FileTab, Lens, Mode, Problem, Question, Repository, Scenario, Splice, Subject,
    view_data,
};

/// The most text that the page takes, in bytes.
pub const TEXT_LIMIT: u64 = 128 << 20;

view_data! {
    pub enum Request {
        /// Makes this text the one that later requests are about, and plays it. Replies [`Loaded`].
        Load(String),
        /// As `Load`, for a change to the latest text. Replies `Option<`[`Loaded`]`>`: nothing if the worker has no such text.
        Edit(Splice),
        /// Replies `Option<`[`Link`]`>`, to this text or else to the latest.
        Link(Option<String>),
        /// Lets the worker get ready for the next change. Replies `()`.
        Prepare,
        /// As `Show`, with a lens that holds from now on. The moves stay those of the board before.
        Look { moment: usize, lens: Lens },
        /// The board at a moment of the timeline. Replies `Option<`[`Board`]`>`.
        Show(usize),
        /// Replies `Option<`[`Details`](crate::Details)`>`.
        Inspect { moment: usize, subject: Subject },
        /// Replies `Result<`[`Change`]`, Phrase>`. With no mode, the action's own default applies.
        /// `moment` is the one that the user was looking at, or any past the last.
        Act { action: Action, mode: Option<Mode>, moment: usize },
        /// Replies `Result<`[`Plan`](crate::Plan)`, Phrase>`, and changes nothing.
        Plan { action: Action, mode: Option<Mode>, moment: usize },
        /// Replies `Result<Option<`[`Form`](crate::Form)`>, Phrase>`: nothing if the object is gone. One with no name is
        /// new, and has these settings.
        Form { object: crate::ObjectId, settings: Vec<crate::Setting>, mode: Option<Mode> },
        /// Replies `Result<Vec<`[`Welcome`](crate::Welcome)`>, Phrase>`, by the node's name.
        Carry { moment: usize, pod: crate::ObjectId },
        /// Replies [`Placing`](crate::Placing). The first try is 0.
        Place { moment: usize, pod: crate::ObjectId, node: String, mode: Option<Mode>, turn: usize },
        /// Replies `Vec<String>`: the first command that each action would add to the running cluster.
        Preview(Vec<Action>),
        /// Replies `Option<`[`Slice`](crate::Slice)`>`.
        Answer(Question),
        /// Replies `usize`: how many further workers could share the question, within this many bytes.
        Helpers { question: Question, memory: u64 },
        /// For a further worker with the same text. Replies `Option<Vec<u8>>`: those parts of the answer.
        Help { question: Question, parts: Vec<usize> },
        /// With such a reply, or none. Replies `Vec<usize>`: the parts that are still open, in order.
        HandIn { question: Question, done: Vec<u8> },
        /// Replies `Option<`[`Chosen`](crate::Chosen)`>`.
        Choose(Choice),
        /// Replies `Option<`[`Pinned`](crate::Pinned)`>`, of this moment.
        Pin(usize),
        /// Replies `Option<Change>`: the latest text, with its look-alike characters made plain.
        Repair,
        /// What was typed or pasted in the console. Replies [`Answer`].
        Command(String),
        /// Replies `Vec<String>`: the words that could replace the line's last one.
        Complete(String),
        /// Replies `Result<String, Phrase>`: the text in a link's fragment, or what is wrong with it.
        OpenLink(String),
        Lesson(crate::LessonRequest),
        /// About hand-ins, from the page's TypeScript. The request and the reply's bytes are JSON.
        Class(String),
        /// Replies `String`: the files as one text.
        Join(Vec<File>),
        /// Replies `Result<`[`Opened`](crate::Opened)`, Phrase>`: a folder's files as a text, alone or added to the latest.
        OpenFolder { name: String, files: Vec<File>, add: bool },
        /// Replies `Result<Vec<`[`Environment`](crate::Environment)`>, Phrase>`, of the latest text's files.
        Environments,
        /// Replies `String`: what the latest text renders, as YAML.
        Rendered,
        /// Replies `String`: what a link to this text holds and leaves out, as JSON.
        Share { text: String, keeps_comments: bool },
        /// As `Share`, of the text under other names. `pod` is the selected one, and `is_about_pod` keeps only what bears
        /// on it. Replies `Result<_, Phrase>`.
        ShareAnonymously { text: String, pod: Option<String>, is_about_pod: bool },
        /// Replies `Option<`[`Board`]`>`: all of another text's, after this step or else its last.
        PictureOf { text: String, step: usize },
        /// Replies [`DumpCommand`].
        DumpCommand,
        /// Replies `Option<`[`Board`]`>`: all of it at a moment, however large.
        Picture(usize),
        /// Replies `Option<`[`Story`](crate::Story)`>`.
        Story,
    }

    pub struct Loaded {
        pub problems: Vec<Problem>,
        /// Whether [`Request::Repair`] has something to offer.
        pub is_repairable: bool,
        /// The scenario and its last moment. Absent while the text has errors.
        pub played: Option<(Scenario, Board)>,
        /// Those of the text's Scenario.
        pub files: Vec<FileTab>,
        pub repository: Option<Repository>,
    }

    pub struct DumpCommand {
        pub kubectl: String,
        /// The custom resources to add to it, where a cluster has them.
        pub custom: Vec<String>,
    }

    pub enum Link {
        Ready {
            /// What follows the `#`.
            fragment: String,
            private_values: usize,
        },
        TooLarge,
    }

    /// Sent now and then while a request takes long.
    #[derive(Copy)]
    pub struct Progress {
        pub stage: Stage,
        pub done: usize,
        pub total: usize,
    }

    #[derive(Copy, Eq)]
    pub enum Stage {
        /// Counts bytes.
        Reading,
        Checking,
        Creating,
        Scheduling,
        Playing,
    }

    pub enum Answer {
        /// What a command that only reads printed.
        Output { text: String, failed: bool },
        /// There are several commands, or a prompt. Each of these is to be sent in turn.
        Lines(Vec<String>),
        /// It was not understood, and has look-alike characters that `repaired` is without.
        Repairable { text: String, repaired: String },
        /// The command changes something, so it became a step.
        Step(Change),
        Refused(Phrase),
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("view data has no value that postcard refuses")
}

/// `None` if the bytes come from another build.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
