//! What lies outside the cluster: node groups, the autoscaler's view, and the bill.

use skewlab_phrase::Phrase;

use crate::view_data;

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
}

impl Cost {
    pub fn total(&self) -> u64 {
        self.nodes + self.disks
    }
}

pub fn dollars(cents: u64) -> String {
    format!("${}.{:02}", cents / 100, cents % 100)
}
