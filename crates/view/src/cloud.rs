//! What lies outside the cluster: node groups, the autoscaler's view, and the bill.

use skewlab_phrase::Phrase;

use crate::{Mode, view_data};

view_data! {
    pub struct NodeGroup {
        pub name: String,
        pub instance_type: String,
        /// As EKS words it, unless that is ACTIVE.
        pub status: Option<String>,
        pub zones: Vec<String>,
        pub min: u32,
        pub desired: u32,
        pub max: u32,
    }

    #[derive(Copy, Eq)]
    pub enum GroupSize {
        Min,
        Desired,
        Max,
    }

    /// In cents a month.
    pub struct Cost {
        pub nodes: u64,
        pub disks: u64,
        /// A part of `disks`.
        pub orphaned_disks: u64,
        /// Which prices these are, and what they leave out.
        pub basis: Phrase,
    }

    /// What the autoscaler makes of a node.
    pub struct Standing {
        /// Two or three words.
        pub label: Phrase,
        pub sentence: Phrase,
        pub is_leaving: bool,
    }

    /// What a change would do, found by playing it.
    pub struct Plan {
        pub mode: Mode,
        /// The commands that it adds, or the edit in a few words.
        pub lines: Vec<Phrase>,
        /// The error of the first step that would fail.
        pub failure: Option<String>,
        /// Each disk that would be newly stranded, with its zone and its pod.
        pub stranded: Vec<Phrase>,
        /// Each pod that would end Pending and is not so now, with why.
        pub pending: Vec<Phrase>,
        /// The pods that would go, with none to take their place.
        pub lost: Vec<Phrase>,
        /// The monthly cost in cents, before and after.
        pub cost: Option<(u64, u64)>,
    }
}

impl Cost {
    pub fn total(&self) -> u64 {
        self.nodes + self.disks
    }
}

pub fn dollars(cents: u64) -> String {
    format!("${}.{:02}", cents / 100, cents % 100)
}
