//! Nodes as small numbers.

/// A node's place in the snapshot's arrays. It keeps it for good, even while the node is gone.
pub(crate) type Slot = usize;

/// A node in the running, which stands for `nodes` nodes whose relative scores all equal its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contender {
    pub slot: Slot,
    pub nodes: usize,
}
