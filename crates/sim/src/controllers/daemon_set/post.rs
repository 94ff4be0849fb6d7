//! One node, as a DaemonSet sees it.

use std::rc::Rc;

use skewlab_api::{Count, Node, Pod, PodSpec, Str, TaintEffect, Timestamp, keys, sorting::Sort};

use crate::controllers::pods;

/// What every node and pod is judged by.
#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    /// The template's, with a daemon's tolerations.
    pub spec: Rc<PodSpec>,
    pub hash: Str,
    pub min_ready_seconds: Count,
    pub now: Timestamp,
}

impl Rules {
    fn is_updated(&self, pod: &Pod) -> bool {
        pod.metadata.labels.value(keys::CONTROLLER_REVISION_HASH) == Some(&self.hash)
    }

    pub fn is_available(&self, pod: &Pod) -> bool {
        pods::is_available(pod, self.min_ready_seconds, self.now)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Post {
    pub should_start: bool,
    /// A NoSchedule taint keeps a new pod away but does not remove one.
    pub may_stay: bool,
    /// Oldest first.
    pub pods: Vec<Rc<Pod>>,
    /// What it counted for when it was last reviewed.
    pub tally: Tally,
}

/// Numbers of nodes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub desired: i32,
    /// These four are among the desired.
    pub staffed: i32,
    pub ready: i32,
    pub available: i32,
    pub updated: i32,
    pub misplaced: i32,
    /// With both an outdated pod and its successor.
    pub surging: i32,
    /// Without exactly one available pod.
    pub unserved: i32,
}

impl Tally {
    pub fn add(&mut self, other: Self, sign: i32) {
        self.desired += sign * other.desired;
        self.staffed += sign * other.staffed;
        self.ready += sign * other.ready;
        self.available += sign * other.available;
        self.updated += sign * other.updated;
        self.misplaced += sign * other.misplaced;
        self.surging += sign * other.surging;
        self.unserved += sign * other.unserved;
    }
}

impl Post {
    /// Judges it anew, after its node or its pods have changed.
    pub fn review(&mut self, node: Option<&Node>, rules: &Rules) {
        self.pods.order_by_key(|pod| (pod.node.is_none(), pod.metadata.created(), pod.metadata.name.clone()));
        (self.may_stay, self.should_start) = match node {
            Some(node) => welcome(node, &rules.spec),
            // A pod that is bound to an unknown node is left to the pod garbage collector.
            None => (self.pods.first().is_some_and(|pod| pod.node.is_some()), false),
        };
        let (old, new) = self.old_and_new(rules);
        let holds = |test: &dyn Fn(&Pod) -> bool| {
            i32::from(self.should_start && self.pods.first().is_some_and(|pod| test(pod)))
        };
        let is_served = old.xor(new).is_some_and(|only| rules.is_available(only));
        self.tally = Tally {
            desired: self.should_start.into(),
            staffed: holds(&|_| true),
            ready: holds(&Pod::is_ready),
            available: holds(&|pod| rules.is_available(pod)),
            updated: holds(&|pod| rules.is_updated(pod)),
            misplaced: (!self.should_start && !self.pods.is_empty()).into(),
            surging: (old.is_some() && new.is_some()).into(),
            unserved: (!self.is_idle() && !is_served).into(),
        };
    }

    /// Whether it has no pod and wants none.
    pub fn is_idle(&self) -> bool {
        !self.should_start && self.pods.is_empty()
    }

    /// Whether there is nothing to create or delete here but for a rollout, and no timer to wait for.
    pub fn is_settled(&self, rules: &Rules) -> bool {
        match &self.pods[..] {
            [] => !self.should_start,
            [only] => self.may_stay && only.is_active() && only.is_ready() == rules.is_available(only),
            _ => false,
        }
    }

    /// The oldest outdated pod and the oldest updated one, of those that are not on their way out.
    ///
    /// Follows `findUpdatedPodsOnNode`.
    pub fn old_and_new(&self, rules: &Rules) -> (Option<&Rc<Pod>>, Option<&Rc<Pod>>) {
        let find = |updated| self.pods.iter().find(|pod| pod.is_active() && rules.is_updated(pod) == updated);
        (find(false), find(true))
    }
}

/// Whether a pod may stay on a node, and whether one should start there.
///
/// Follows `NodeShouldRunDaemonPod`.
fn welcome(node: &Node, spec: &PodSpec) -> (bool, bool) {
    let selected =
        spec.selects_node(&node.metadata) && (spec.node_name.is_empty() || spec.node_name == node.metadata.name);
    let bears = |effect| {
        node.spec.taints.iter().all(|taint| taint.effect != effect || taint.is_tolerated_by(&spec.tolerations))
    };
    let may_stay = selected && bears(TaintEffect::NoExecute);
    (may_stay, may_stay && bears(TaintEffect::NoSchedule))
}
