//! The latest moves of pods, from which work that was done for one pod catches up for the next.

use crate::{groups::GroupId, slot::Slot};

/// An epoch ends after this many moves.
const MOVES_PER_EPOCH: usize = 1 << 16;
/// At least this many moves can be caught up with, and as many as there are nodes.
const SHORTEST_REACH: usize = 16;

/// A pod came to a node (`change` is 1) or left it (-1), or the node's nominees changed (0).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub group: GroupId,
    pub slot: Slot,
    pub change: i64,
}

/// How far something has read the journal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bookmark {
    /// Ends with a change, other than a move, in what the plugins read of nodes, Services, namespaces or classes.
    era: u64,
    /// Ends with the era, and with any other change that could bear on one pod, such as one to its claim.
    epoch: u64,
    moves: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    latest: Vec<Move>,
    end: Bookmark,
    moves_in_epoch: usize,
    reach: usize,
}

impl Journal {
    pub fn end(&self) -> Bookmark {
        self.end
    }

    pub fn push(&mut self, next: Move) {
        if self.moves_in_epoch == MOVES_PER_EPOCH {
            self.end_epoch();
        }
        if self.latest.len() > 2 * self.reach {
            self.latest.drain(..self.latest.len() - self.reach);
        }
        self.latest.push(next);
        self.end.moves += 1;
        self.moves_in_epoch += 1;
    }

    pub fn end_epoch(&mut self) {
        self.end.epoch += 1;
        self.moves_in_epoch = 0;
    }

    pub fn end_era(&mut self, nodes: usize) {
        self.end_epoch();
        self.end.era += 1;
        self.reach = nodes.max(SHORTEST_REACH);
        self.latest.clear();
    }

    /// Whether catching up is possible, and cheaper than starting over, for what looks at each pod's claims anew.
    pub fn reaches(&self, read: Bookmark) -> bool {
        read.era == self.end.era && self.end.moves - read.moves <= self.reach
    }

    /// The same for what does not.
    pub fn reaches_in_epoch(&self, read: Bookmark) -> bool {
        read.epoch == self.end.epoch && self.reaches(read)
    }

    /// The journal must [reach](Self::reaches) the bookmark.
    pub fn since(&self, read: Bookmark) -> &[Move] {
        &self.latest[self.latest.len() - (self.end.moves - read.moves)..]
    }
}
