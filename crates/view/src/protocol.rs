//! The messages between the page and its worker. Each request gets one reply.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Action, Board, Change, Mode, Problem, Scenario, Subject, view_data};

/// The most text that the page takes, in bytes. The page checks files against it before it reads them.
pub const TEXT_LIMIT: u64 = 64 << 20;

view_data! {
    pub enum Request {
        /// Makes this text the one that later requests are about, and plays it. Replies [`Loaded`].
        Load(String),
        /// The board at a moment of the timeline. Replies `Option<`[`Board`]`>`.
        Show(usize),
        /// Replies `Option<`[`Details`](crate::Details)`>`.
        Inspect { moment: usize, subject: Subject },
        /// Replies `Result<`[`Change`]`, String>`. With no mode, the action's own default applies.
        Act { action: Action, mode: Option<Mode> },
        /// Replies `Result<`[`Plan`](crate::Plan)`, String>`, and changes nothing.
        Plan { action: Action, mode: Option<Mode> },
        /// Replies `Vec<String>`: the first command that each action would add to the running cluster.
        Preview(Vec<Action>),
        /// A line typed in the console. Replies [`Answer`].
        Command(String),
        /// Replies `Vec<String>`: the words that could replace the line's last one.
        Complete(String),
        /// Replies `Result<String, String>`: the text in a link's fragment, or what is wrong with it.
        OpenLink(String),
        /// Replies `String`: the files as one text.
        Join(Vec<File>),
        /// Replies `String`: what a link to this text holds and leaves out, as JSON.
        Share(String),
        /// Replies `Option<String>`: the whole board at a moment, as JSON.
        Picture(usize),
    }

    pub struct File {
        pub name: String,
        pub text: String,
    }

    pub struct Loaded {
        pub problems: Vec<Problem>,
        /// The scenario and its last moment. Absent while the text has errors.
        pub played: Option<(Scenario, Board)>,
        pub link: Link,
        /// Those of the text's Scenario.
        pub files: Vec<File>,
    }

    pub enum Link {
        Ready {
            /// What follows the `#`.
            fragment: String,
            private_values: usize,
        },
        TooLarge,
    }

    pub enum Answer {
        /// What a command that only reads printed.
        Output { text: String, failed: bool },
        /// The command changes something, so it became a step.
        Step(Change),
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("view data has no value that postcard refuses")
}

/// `None` if the bytes come from another build.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
