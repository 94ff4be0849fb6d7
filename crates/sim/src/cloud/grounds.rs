//! Why a node was removed: in English for its event, and as a phrase for the page.

use std::{fmt, time::Duration};

use skewlab_phrase::{Phrase, phrase};

use super::drain::Cause;
use skewlab_api::duration::age;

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
        match *self {
            Self::NodeDeleted => f.write_str("its Node was deleted"),
            Self::Terminated => f.write_str("its instance was terminated"),
            Self::Unhealthy => f.write_str("it failed its health check"),
            Self::Unneeded(time) => write!(f, "it was unneeded for {}", age(time)),
            Self::Empty(time) => write!(f, "it was empty for {}", age(time)),
            Self::Drained(Cause::ScaleIn) => f.write_str("the group has more nodes than its desired size"),
            Self::Drained(Cause::Rebalance) => f.write_str("the group's zones were uneven (AZRebalance)"),
            Self::Drained(Cause::Upgrade { .. }) => f.write_str("a version update replaced it"),
            Self::Drained(Cause::GroupDeleted) => f.write_str("the group is being deleted"),
            Self::DrainRanOut(cause) => {
                write!(f, "{}, and its drain ran out after {} minutes", Self::Drained(cause), minutes(cause))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Grounds::*, *};

    #[test]
    fn the_event_and_the_page_say_the_same() {
        let causes = [Cause::ScaleIn, Cause::Rebalance, Cause::Upgrade { force: true }, Cause::GroupDeleted];
        let time = Duration::from_secs(600);
        let others = [NodeDeleted, Terminated, Unhealthy, Unneeded(time), Empty(time)];
        for grounds in causes.map(Drained).into_iter().chain(causes.map(DrainRanOut)).chain(others) {
            assert_eq!(grounds.phrase().english(), grounds.to_string());
        }
    }
}
