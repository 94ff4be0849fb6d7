//! Nodes as small numbers.

/// A node's place in the snapshot's arrays. It keeps it for good, even while the node is gone.
pub(crate) type Slot = usize;

/// What a node's own taints and labels give it, before that is normalized over the nodes in the running.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Appeal {
    pub soft_taints: i64,
    pub preferred: i64,
}

/// A node in the running, which stands for `nodes` nodes whose relative scores all equal its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contender {
    pub slot: Slot,
    pub nodes: usize,
    pub appeal: Appeal,
}
