//! What one event does to one workload.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::age;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outage {
    LoseZone,
    LoseNode,
    Drain,
    /// EC2 reclaims the Spot nodes of a zone, all at once.
    Spot,
    RollOut,
    AddReplica,
    /// Autoscalers go to their maximum.
    Peak,
    /// The workloads and their disks are deleted, and made again from their manifests.
    Install,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    /// It never had fewer ready pods than before, and got those that the event asks for.
    Unharmed,
    /// It had no ready pod to lose.
    AlreadyDown,
    /// It keeps what it needs, and recovers.
    Dips,
    /// It keeps what it needs, and never gets the rest back.
    StaysShort,
    /// It has less than it needs for a while.
    GoesDown,
    /// The drain or the rollout never ends.
    Stuck,
    /// It falls below what it needs and stays short, or never gets the pods that the event asks for.
    NeverRecovers,
    /// The cluster refused the command, or ran into one of Skewlab's limits.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub verdict: Verdict,
    /// How many pods the workload asks for.
    pub desired: u32,
    /// How many of them have to stay ready.
    pub needs: u32,
    /// The fewest that were ready at once.
    pub lowest: u32,
    /// How many were ready in the end.
    pub last: u32,
    /// Whether the event asks for pods that the workload did not have, so that only its end tells.
    pub grows: bool,
    /// From the event until it was whole again, or until a rollout or the pods that were asked for were ready.
    pub seconds: Option<u64>,
    /// If it gets through only because nodes arrive: the verdict without them, and how many pods are then ready.
    pub without_new_nodes: Option<(Verdict, u32)>,
    /// Whether all that it lacks is a node, where the input does not say how many there can be.
    pub wants_unknown_node: bool,
    /// The commands that show it, to follow the scenario's own. Those of [`Outage::Install`] need a file too.
    pub steps: Arc<[String]>,
}

impl Outage {
    pub const ALL: [Self; 8] = [
        Self::LoseZone,
        Self::LoseNode,
        Self::Drain,
        Self::Spot,
        Self::RollOut,
        Self::AddReplica,
        Self::Peak,
        Self::Install,
    ];
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        self >= Self::GoesDown
    }

    /// Whether something is still amiss when all has been waited for.
    pub fn lasts(self) -> bool {
        matches!(self, Self::StaysShort | Self::Stuck | Self::NeverRecovers)
    }
}

/// Two sentences as one phrase.
pub(crate) fn both(first: Phrase, second: Phrase) -> Phrase {
    phrase!("outage-both", first = first, second = second)
}

impl Cell {
    /// What happens to the workload, in a sentence or two.
    pub fn words(&self, outage: Outage) -> Phrase {
        let (course, desired) = (self.course(outage), self.desired);
        let besides = match self.without_new_nodes {
            Some((Verdict::Stuck, _)) => phrase!("outage-new-nodes-or-stuck"),
            Some((_, last)) => phrase!("outage-new-nodes-or-short", last = last, desired = desired),
            None if self.needs == 0
                && self.lowest == 0
                && matches!(self.verdict, Verdict::Dips | Verdict::StaysShort) =>
            {
                phrase!("outage-accepted")
            }
            None => return course,
        };
        both(course, besides)
    }

    fn course(&self, outage: Outage) -> Phrase {
        let Self { desired, needs, lowest, last, .. } = *self;
        let time = age(Duration::from_secs(self.seconds.unwrap_or(0)));
        match (self.verdict, outage) {
            (Verdict::Unknown, _) => phrase!("outage-unknown"),
            (Verdict::AlreadyDown, _) => phrase!("outage-already-down"),
            (Verdict::Unharmed, Outage::RollOut) => {
                phrase!("outage-rolls", lowest = lowest, desired = desired, time = time)
            }
            (Verdict::Unharmed, Outage::AddReplica) => phrase!("outage-grows", time = time),
            (Verdict::Unharmed, Outage::Peak) if self.grows => phrase!("outage-peaks", desired = desired, time = time),
            (Verdict::Unharmed, Outage::Install) => phrase!("outage-installs", time = time),
            (Verdict::Unharmed, _) => phrase!("outage-unharmed"),
            (Verdict::Dips, _) => phrase!("outage-dips", lowest = lowest, desired = desired, time = time),
            (Verdict::GoesDown, _) if lowest == 0 => phrase!("outage-goes-down", time = time),
            (Verdict::GoesDown, _) => {
                phrase!("outage-below-need", lowest = lowest, desired = desired, needs = needs, time = time)
            }
            (Verdict::Stuck, Outage::Drain) => phrase!("outage-drain-stuck", last = last, desired = desired),
            (Verdict::Stuck, _) => phrase!("outage-rollout-stuck", last = last, desired = desired),
            (Verdict::NeverRecovers, Outage::AddReplica) => {
                phrase!("outage-never-grows", last = last, desired = desired)
            }
            (Verdict::NeverRecovers, Outage::Peak) if self.grows => {
                phrase!("outage-never-peaks", last = last, desired = desired)
            }
            (Verdict::NeverRecovers, Outage::Install) => {
                phrase!("outage-never-installs", last = last, desired = desired)
            }
            (Verdict::NeverRecovers, _) if lowest > 0 => {
                phrase!("outage-never-below-need", lowest = lowest, desired = desired, needs = needs, last = last)
            }
            (Verdict::NeverRecovers | Verdict::StaysShort, _) => {
                phrase!("outage-never", lowest = lowest, last = last, desired = desired)
            }
        }
    }
}
