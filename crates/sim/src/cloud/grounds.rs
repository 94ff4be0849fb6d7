//! Why a node was removed: in English for its event, and as a phrase for the page.

use std::{fmt, time::Duration};

use skewlab_phrase::{Phrase, phrase};

use super::drain::Cause;
use crate::age;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grounds {
    NodeDeleted,
    Terminated,
    Unhealthy,
    /// For how long.
    Unneeded(Duration),
    Empty(Duration),
    Drained(Cause),
    DrainRanOut(Cause),
}

impl Grounds {
    pub fn phrase(self) -> Phrase {
        match self {
            Self::NodeDeleted => phrase!("removed-node-deleted"),
            Self::Terminated => phrase!("removed-terminated"),
            Self::Unhealthy => phrase!("removed-unhealthy"),
            Self::Unneeded(time) => phrase!("removed-unneeded", time = age(time)),
            Self::Empty(time) => phrase!("removed-empty", time = age(time)),
            Self::Drained(Cause::ScaleIn) => phrase!("removed-scale-in"),
            Self::Drained(Cause::Rebalance) => phrase!("removed-rebalance"),
            Self::Drained(Cause::Upgrade { .. }) => phrase!("removed-upgrade"),
            Self::Drained(Cause::GroupDeleted) => phrase!("removed-group-deleted"),
            Self::DrainRanOut(cause) => {
                phrase!("removed-drain-ran-out", why = Self::Drained(cause).phrase(), minutes = minutes(cause))
            }
        }
    }
}

fn minutes(cause: Cause) -> usize {
    cause.patience().as_secs() as usize / 60
}

impl fmt::Display for Grounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.phrase().english())
    }
}
