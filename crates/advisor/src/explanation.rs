//! Why a pod is where it is, or why it is Pending.

use std::{cmp::Reverse, rc::Rc};

use skewlab_api::{Key, Pod, Resource, Str, Tables};
use skewlab_scheduler::{Decision, Nomination, Plugin, Reason, Report};
use skewlab_sim::{Cluster, Store};

use crate::{reasons, summary, words::list};

#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// The answer in a sentence or two.
    pub summary: String,
    pub node: Option<Str>,
    /// The text of the FailedScheduling event.
    pub message: Option<String>,
    pub nominated_node: Option<Str>,
    pub victims: Vec<Key>,
    /// The chosen node, then the others that fit by falling score, then the rest with the nearest misses first.
    pub nodes: Vec<NodeVerdict>,
}

#[derive(Clone, Debug)]
pub struct NodeVerdict {
    pub name: Str,
    pub feasible: bool,
    /// Every rule that the node fails, not only the first that the scheduler met.
    pub reasons: Vec<String>,
    pub scores: Vec<(Plugin, i64)>,
}

impl NodeVerdict {
    pub fn total(&self) -> i64 {
        self.scores.iter().map(|(_, score)| score).sum()
    }
}

/// The pod's latest scheduling attempt before a position in the store's log. `None` if there was no such pod then.
pub fn explain(cluster: &Cluster, position: usize, key: &Key) -> Option<Explanation> {
    let earlier = (position < cluster.store().log().len()).then(|| cluster.store().at(position));
    let objects = earlier.as_ref().unwrap_or(cluster.store());
    let pod = objects.pods.get(key)?;
    let attempt = cluster.latest_attempt(pod, position);
    let Some((attempt, (report, seen))) = attempt.and_then(|attempt| Some((attempt, cluster.explain(attempt)?))) else {
        return Some(without_attempt(cluster, pod, objects));
    };
    let mut explanation = from_report(&report, &attempt.pod, &seen);
    if let Some(node) = &pod.reserved_node {
        explanation.summary = format!("It waits for its disks, with {node} held for it. {}", explanation.summary);
    } else if !pod.status.nominated_node_name.is_empty() && explanation.nominated_node.is_none() && pod.node.is_none() {
        let node = pod.status.nominated_node_name.clone();
        explanation.summary = format!("It has preempted pods on {node}, and waits for them to leave.");
        explanation.nominated_node = Some(node);
    }
    Some(explanation)
}

/// One attempt against the objects as they stand, as if the pod had no node.
pub fn explain_frozen(cluster: &Cluster, key: &Key) -> Option<Explanation> {
    let pod = cluster.store().pods.get(key)?;
    let mut explanation = tried_now(cluster, pod, cluster.store());
    if let Some(node) = &pod.node {
        explanation.summary = format!("It is on {node}. If it were scheduled afresh: {}", explanation.summary);
    }
    Some(explanation)
}

/// Why the scheduler does not look at the pod, if it does not.
fn not_queued(cluster: &Cluster, pod: &Pod) -> Option<String> {
    if cluster.scheduler().is_gated(pod) {
        let gates = list(pod.spec.scheduling_gates.iter().map(|gate| &gate.name));
        Some(format!("The scheduler does not look at it until its scheduling gates are removed: {gates}."))
    } else if !cluster.scheduler().profiles().has(&pod.spec.scheduler_name) {
        Some(format!("It asks for the scheduler {}, which is not modelled.", pod.spec.scheduler_name))
    } else {
        None
    }
}

fn tried_now(cluster: &Cluster, pod: &Rc<Pod>, objects: &Store) -> Explanation {
    let tried = cluster
        .try_to_place(pod, objects.log().len())
        .map(|report| from_report(&report, pod, objects))
        .unwrap_or_default();
    match not_queued(cluster, pod) {
        Some(summary) => Explanation { summary, nodes: tried.nodes, ..Explanation::default() },
        None => tried,
    }
}

fn without_attempt(cluster: &Cluster, pod: &Rc<Pod>, objects: &Store) -> Explanation {
    let tried = tried_now(cluster, pod, objects);
    let summary = match &pod.node {
        Some(node) => format!(
            "It came with nodeName {node}, so no scheduler placed it here. The nodes are judged as they stand now."
        ),
        None if !pod.is_active() => "It ended before it was scheduled.".to_owned(),
        None => not_queued(cluster, pod)
            .unwrap_or("The scheduler has not tried it yet. The nodes are judged as they stand now.".to_owned()),
    };
    Explanation { summary, node: pod.node.clone(), nodes: tried.nodes, ..Explanation::default() }
}

fn from_report(report: &Report, pod: &Pod, objects: &Tables) -> Explanation {
    let mut explanation = Explanation::default();
    match &report.decision {
        Decision::Place(placement) => {
            explanation.summary = summary::of_placement(placement, report);
            explanation.node = Some(placement.node.clone());
        }
        Decision::Fail(failure) => {
            explanation.message = Some(failure.message.to_string());
            explanation.summary = summary::of_failure(report, pod, objects);
            if let Nomination::Preempt(candidate) = &failure.nomination {
                explanation.summary = summary::of_preemption(candidate);
                explanation.nominated_node = Some(candidate.node.clone());
                explanation.victims = candidate.victims.iter().map(|victim| victim.key()).collect();
            }
        }
    }
    let mut nodes: Vec<_> = report.nodes.iter().collect();
    // A node that only lacks room is a nearer miss than one that the pod could never use.
    nodes.sort_by_cached_key(|node| {
        let hopeless = node.reasons.iter().filter(|reason| !reason.yields_to_preemption()).count();
        let is_chosen = Some(&node.name) == explanation.node.as_ref().or(explanation.nominated_node.as_ref());
        (
            !is_chosen,
            !node.feasible,
            Reverse(node.total()),
            node.reasons == [Reason::NotNamed],
            hopeless,
            node.reasons.len(),
        )
    });
    let of_pod = report.pod_reason.as_ref().map(|reason| reasons::of_pod(reason, pod, objects));
    let verdict = |node: &skewlab_scheduler::NodeReport| {
        let object = objects.nodes.named(&node.name);
        let own = node.reasons.iter().filter_map(|reason| Some(reasons::of_node(reason, pod, object?)));
        let reasons = of_pod.clone().into_iter().chain(own).collect();
        NodeVerdict { name: node.name.clone(), feasible: node.feasible, reasons, scores: node.scores.clone() }
    };
    explanation.nodes = nodes.into_iter().map(verdict).collect();
    explanation
}

/// Why a pod has no node, in a few words and without working its attempt out again.
pub fn brief_reason(cluster: &Cluster, position: usize, pod: &Pod) -> String {
    if pod.reserved_node.is_some() {
        return "waiting for its disk".into();
    } else if !pod.status.nominated_node_name.is_empty() {
        return "waiting for its victims to leave".into();
    } else if cluster.scheduler().is_gated(pod) {
        return "scheduling gate".into();
    } else if !cluster.scheduler().profiles().has(&pod.spec.scheduler_name) {
        return "no such scheduler".into();
    }
    let Some(Decision::Fail(failure)) = cluster.latest_attempt(pod, position).map(|attempt| &attempt.decision) else {
        return "not tried yet".into();
    };
    match &failure.causes {
        Err(skewlab_scheduler::PodReason::NoNodes) => "no nodes".into(),
        Err(skewlab_scheduler::PodReason::ConflictingNodeNames) => "node affinity not met".into(),
        Err(skewlab_scheduler::PodReason::ClaimMissing { .. }) => "claim missing".into(),
        Err(_) => "claim has no volume".into(),
        Ok(causes) => {
            let mut words: Vec<_> = causes
                .iter()
                .filter(|cause| **cause != Reason::NotNamed || causes.len() == 1)
                .map(reasons::brief)
                .collect();
            words.dedup();
            words.join(", ")
        }
    }
}
