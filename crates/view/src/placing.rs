//! What the nodes say to a pod that is carried over them, and the edits that a drop offers.

use skewlab_phrase::Phrase;

use crate::{Change, Fit, view_data};

view_data! {
    /// How a node would take the pod, were that on no node.
    pub struct Welcome {
        pub node: String,
        pub fit: Fit,
        /// In a few words.
        pub brief: Phrase,
        /// Each rule that the node fails, as a clause about it.
        pub faults: Vec<Phrase>,
    }

    /// The outcome of one try at putting a pod on a node.
    pub struct Placing {
        /// The offer, or why what was tried is none.
        pub outcome: Result<PlacingOffer, Phrase>,
        /// The try to ask for next.
        pub next: Option<usize>,
    }

    /// An edit that has been played, and put the pod there.
    pub struct PlacingOffer {
        pub title: Phrase,
        /// Its commands, or the YAML that it writes.
        pub code: String,
        /// What else it moves or restarts.
        pub effects: Vec<Phrase>,
        pub change: Change,
    }
}
