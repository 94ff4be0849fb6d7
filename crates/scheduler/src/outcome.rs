//! What a scheduling cycle is given to break ties with, and what it returns.

use std::rc::Rc;

use skewlab_api::{Key, Pod, Str};

use crate::{Plugin, PodReason, Reason};

/// All that a cycle depends on besides the cluster's objects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TieBreak {
    /// Breaks ties.
    pub draw: u64,
    /// Where a search that stops early begins. A cycle moves it on for the next pod.
    pub next_start_node_index: usize,
}

impl TieBreak {
    pub(crate) fn pass(&mut self, nodes: usize, of: usize) {
        self.next_start_node_index = (self.next_start_node_index + nodes) % of;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    Place(Placement),
    /// Pods that fail alike share one.
    Fail(Rc<Failure>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub node: Str,
    /// For each claim that waited for its first consumer. The pod is bound once these are.
    pub volumes: Vec<VolumeChoice>,
    /// How many nodes had the best score; chance picked among them.
    pub tied: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct VolumeChoice {
    pub claim: Key,
    /// An existing volume, or `None` to have one made.
    pub volume: Option<Str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// The text of the FailedScheduling event.
    pub message: Rc<str>,
    pub nomination: Nomination,
    /// One example of each sort of reason that a node gave first, and of a disk that is elsewhere; or what kept every
    /// node from being tried.
    pub causes: Result<Rc<[Reason]>, PodReason>,
}

impl Failure {
    /// Whether another pod's arrival, and not only a departure, could make it fit.
    pub fn awaits_company(&self) -> bool {
        let mut causes = self.causes.iter().flat_map(|causes| causes.iter());
        causes.any(|cause| matches!(cause, Reason::TooSkewed { .. } | Reason::NoPartner { .. }))
    }
}

/// What becomes of the pod's `status.nominatedNodeName`.
#[derive(Clone, Debug, PartialEq)]
pub enum Nomination {
    Keep,
    Clear,
    Preempt(Candidate),
}

/// A node on which the pod would fit once some pods were gone.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub node: Str,
    /// The most important first.
    pub victims: Vec<Rc<Pod>>,
    pub broken_budgets: usize,
}

/// A cycle with its workings.
#[derive(Clone, Debug)]
pub struct Report {
    pub decision: Decision,
    pub pod_reason: Option<PodReason>,
    /// Sorted by name.
    pub nodes: Vec<NodeReport>,
    /// Every node that preemption weighed.
    pub candidates: Vec<Candidate>,
    /// The pod went to the node that it had preempted on, so no node was scored.
    pub took_nominated_node: bool,
}

#[derive(Clone, Debug)]
pub struct NodeReport {
    pub name: Str,
    pub feasible: bool,
    /// Every rule that it fails, in the order in which the filters run.
    pub reasons: Vec<Reason>,
    /// Normalized and weighted. Empty if it was not scored; a plugin with nothing to say is left out.
    pub scores: Vec<(Plugin, i64)>,
}

impl NodeReport {
    pub fn total(&self) -> i64 {
        self.scores.iter().map(|(_, score)| score).sum()
    }
}
