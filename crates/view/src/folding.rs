//! The board of a large cluster: counts stand for most pods, and a lens picks those that are drawn by name.

use crate::{Colour, ObjectId, view_data};

/// A board is folded once it has more nodes or more pods than this.
pub const MOST_UNFOLDED_NODES: usize = 80;
pub const MOST_UNFOLDED_PODS: usize = 600;

view_data! {
    /// What the user looks for on a folded board. Any other board ignores it.
    #[derive(Default)]
    pub struct Lens {
        /// A part of the name of a node, a disk or a pod, which goes by `namespace/name`.
        pub search: String,
        /// Empty for all.
        pub namespace: String,
        pub workload: Option<ObjectId>,
        pub only: Option<Only>,
        /// The nodes that list all their pods and disks.
        pub open: Vec<String>,
    }

    /// Which nodes are kept.
    #[derive(Copy, Eq)]
    pub enum Only {
        /// Those that are down or cordoned, or that have a pod which is not ready.
        Troubled,
        /// Those to which the latest change moved a pod.
        Changed,
    }

    /// What a folded board leaves out.
    #[derive(Default)]
    pub struct Folding {
        /// In the whole cluster, whatever the lens.
        pub nodes: usize,
        pub pods: usize,
        pub pending: usize,
        /// The pods that the lens lets through, named or not.
        pub matching_pods: usize,
        /// Those of them that are on no node and not named, the largest workload first.
        pub more_pending: Vec<Count>,
        pub more_loose_disks: usize,
        /// Workloads with a spread rule that is not shown.
        pub more_rules: usize,
        /// Those that have pods.
        pub namespaces: Vec<String>,
        /// Since the board before. A pod that set out from a node has that node's name as its `from`.
        pub moves: Vec<Move>,
    }

    /// A pod that stands where none of its workload stood before. Pods are named `namespace/name`.
    #[derive(Eq)]
    pub struct Move {
        pub pod: String,
        /// The pod of the earlier board that it is, or that it replaces.
        pub from: Option<String>,
    }

    /// The pods of a node that the lens lets through, named or not. All zero on a board that is not folded.
    #[derive(Default)]
    pub struct Folded {
        pub pods: u32,
        pub unready: u32,
        pub terminating: u32,
        pub moved: u32,
        pub disks: u32,
        /// Of those that are neither finished nor terminating, the largest workload first.
        pub counts: Vec<Count>,
        pub is_open: bool,
    }

    #[derive(Copy)]
    pub struct Count {
        /// It names the workload: see [`Board::workload`](crate::Board::workload).
        pub colour: Colour,
        pub pods: u32,
    }
}

impl Lens {
    /// Whether it hides anything.
    pub fn narrows(&self) -> bool {
        self.picks_pods() || self.only.is_some()
    }

    pub fn picks_pods(&self) -> bool {
        !self.search.trim().is_empty() || !self.namespace.is_empty() || self.workload.is_some()
    }

    /// Whether the filters by namespace and workload let this one through.
    pub fn admits(&self, workload: &ObjectId) -> bool {
        (self.namespace.is_empty() || workload.namespace == self.namespace)
            && self.workload.as_ref().is_none_or(|wanted| wanted == workload)
    }

    /// Whether a list of workloads should have this one: the filters admit it, and the search could be for its pods.
    pub fn lists(&self, workload: &ObjectId) -> bool {
        let (search, key) = (self.search.trim().to_lowercase(), workload.key());
        self.admits(workload) && (key.contains(&search) || search.contains(&workload.name))
    }
}
