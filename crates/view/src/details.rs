//! What the inspector says about the selected thing.

use skewlab_phrase::Phrase;

use crate::{ObjectId, Place, view_data};

view_data! {
    #[derive(Eq)]
    pub enum Subject {
        Pod(ObjectId),
        Node(String),
        /// A volume, or a claim that has none.
        Disk(ObjectId),
    }

    #[derive(Default)]
    pub struct Details {
        pub id: ObjectId,
        pub status: String,
        pub healthy: bool,
        /// The text that it comes from: its own, or that of the object that made it.
        pub source: Option<Place>,
        /// The object as `kubectl get -o yaml` prints it. Empty for what is not in the cluster.
        pub yaml: String,
        pub facts: Vec<Fact>,
        pub workload: Option<ObjectId>,
        pub why: Option<Why>,
        /// What the autoscaler makes of it, in sentences.
        pub autoscaler: Vec<String>,
    }

    pub struct Fact {
        pub label: String,
        pub values: Vec<String>,
    }

    /// A pod's latest scheduling attempt.
    pub struct Why {
        pub pending: bool,
        /// The answer in one sentence.
        pub summary: Phrase,
        /// The scheduler's own FailedScheduling text.
        pub message: Option<String>,
        pub victims: Vec<String>,
        /// The names for each entry of [`Candidate::scores`].
        pub plugins: Vec<String>,
        /// The nodes that fit: the chosen one, then by falling score.
        pub candidates: Vec<Candidate>,
        pub rejections: Vec<Rejection>,
        /// How many further nodes are not listed.
        pub omitted: usize,
    }

    pub struct Candidate {
        pub node: String,
        pub chosen: bool,
        pub scores: Vec<i64>,
    }

    /// Nodes that were ruled out for the same reasons.
    pub struct Rejection {
        pub nodes: Vec<String>,
        pub reasons: Vec<Phrase>,
    }
}
