//! Why a pod is where it is, why it is Pending, or why it was never created.

mod case;
mod gaps;
mod grid;
mod preemption;
mod prospects;
mod quota;
mod readiness;
mod reasons;
mod remarks;
mod shortfall;
mod spread;
mod summary;
mod triage;

use std::rc::Rc;

use skewlab_api::{Key, Pod, PodPhase, Str, Tables};
use skewlab_phrase::{Phrase, phrase};
use skewlab_scheduler::{Decision, Nomination, Report};
use skewlab_sim::{Cluster, Store};

use self::case::Case;
pub use self::{
    grid::{Fault, Fit, Group, NodeVerdict, Rule, fits},
    prospects::{Prospect, prospects},
    quota::explain_refusal,
    reasons::pending_reason,
    spread::{Domain, Spread},
    triage::{Check, State, Topic},
};
pub(crate) use self::{
    reasons::{brief_of_pod, briefs},
    shortfall::Family,
};
use crate::{field::Field, words::few};

#[derive(Clone, Debug)]
pub struct Explanation {
    /// The answer in one sentence.
    pub summary: Phrase,
    pub node: Option<Str>,
    /// The text of the FailedScheduling or FailedCreate event.
    pub message: Option<String>,
    pub nominated_node: Option<Str>,
    pub victims: Vec<Key>,
    /// The columns of the grid, in the order of the triage.
    pub rules: Vec<Rule>,
    /// The chosen node, then the others that fit by falling score, then the rest with the nearest misses first.
    pub nodes: Vec<NodeVerdict>,
    /// Empty for a pod that found a node.
    pub triage: Vec<Check>,
    pub spreads: Vec<Spread>,
    /// What else bears on the answer: a rollout that waits on itself, a preference that lost, whom it preempted.
    pub remarks: Vec<Line>,
    /// What the input lacks that could change the answer.
    pub gaps: Vec<Phrase>,
    /// Where the store's log stood when the nodes were judged. A [`Locator`](crate::Locator) takes it.
    pub position: usize,
}

/// A sentence, and the value that it is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub words: Phrase,
    pub field: Option<Field>,
}

impl From<Phrase> for Line {
    fn from(words: Phrase) -> Self {
        Self { words, field: None }
    }
}

impl Field {
    pub(crate) fn says(self, words: Phrase) -> Line {
        Line { words, field: Some(self) }
    }
}

impl Explanation {
    fn bare(summary: Phrase, position: usize) -> Self {
        let (victims, rules, nodes, triage, spreads, remarks, gaps) = Default::default();
        let (node, message, nominated_node) = Default::default();
        Self { summary, node, message, nominated_node, victims, rules, nodes, triage, spreads, remarks, gaps, position }
    }
}

/// The pod's latest scheduling attempt before a position in the store's log. `None` if there was no such pod then.
pub fn explain(cluster: &Cluster, position: usize, key: &Key) -> Option<Explanation> {
    let earlier = (position < cluster.store().log().len()).then(|| cluster.store().at(position));
    explain_in(cluster, earlier.as_ref().unwrap_or(cluster.store()), key)
}

/// As [`explain`], for a caller that has the cluster's store as it was at that position.
pub fn explain_in(cluster: &Cluster, now: &Store, key: &Key) -> Option<Explanation> {
    let pod = now.pods.get(key)?;
    let mut explanation = of_latest_attempt(cluster, now, pod);
    let mut lines = since_placement(cluster, now, pod).into_iter();
    if let Some(first) = lines.next() {
        let placed = std::mem::replace(&mut explanation.summary, first.words);
        explanation.remarks.splice(0..0, lines.chain([placed.into()]));
    } else if pod.is_active() && pod.is_ready() {
        explanation.remarks.extend(readiness::spender(cluster, now, pod));
    }
    Some(explanation)
}

/// What matters more than how the pod got its node: why it does not serve there, and what waits for it.
fn since_placement(cluster: &Cluster, now: &Store, pod: &Pod) -> Vec<Line> {
    if pod.metadata.is_deleting() {
        let why = || readiness::why_terminating(cluster, now, pod).into();
        return shortfall::awaited(now, pod).map(|waits| vec![why(), waits]).unwrap_or_default();
    }
    let is_never_ready = readiness::is_never_ready(cluster, now, pod);
    let unready = || match pod.status.phase {
        PodPhase::Pending => None,
        PodPhase::Failed => (!pod.status.reason.is_empty()).then(|| readiness::why_failed(pod)),
        _ => readiness::why_unready(cluster, now, pod).filter(|_| is_never_ready),
    };
    let Some(why) = stalled(cluster, now, pod).or_else(unready) else { return Vec::new() };
    let waiting = if is_never_ready { readiness::held_up(now, pod) } else { Vec::new() };
    [why.into()].into_iter().chain(waiting).collect()
}

/// What keeps a pod that has a node from starting. `None` if it is only on its way.
pub fn stalled(cluster: &Cluster, now: &Store, pod: &Pod) -> Option<Phrase> {
    let name = pod.node.as_ref().filter(|_| pod.is_active() && pod.status.phase == PodPhase::Pending)?;
    let Some(node) = now.nodes.named(name) else { return Some(phrase!("why-node-absent", node = name)) };
    if node.down || !node.is_ready() {
        return Some(phrase!("why-node-down", node = name));
    }
    let mut events = cluster.events().iter().filter(|event| event.position <= now.log().len());
    match events.rfind(|event| event.uid == pod.metadata.uid) {
        Some(latest) if latest.warning && latest.reason != "FailedScheduling" => {
            Some(phrase!("why-cannot-start", node = name, message = &latest.message))
        }
        _ => readiness::unready(cluster, pod).filter(|unready| unready.ready_at.is_none()).map(|unready| unready.why),
    }
}

/// For a pod with a claim that the EBS driver refuses.
fn unshared_disk(now: &Store, pod: &Pod) -> Option<Phrase> {
    let mut unbound = pod.claims().filter_map(|key| now.claims.get(&key)).filter(|it| now.volume_of(it).is_none());
    unbound.find_map(|claim| {
        let message = skewlab_sim::cloud::ebs_refusal(claim, now.class_of(claim)?)?;
        Some(phrase!("why-ebs-not-shared", claim = &claim.metadata.name, message = message))
    })
}

fn of_latest_attempt(cluster: &Cluster, now: &Store, pod: &Rc<Pod>) -> Explanation {
    let attempt = cluster.latest_attempt(pod, now.log().len());
    let Some((attempt, (report, seen))) = attempt.and_then(|attempt| Some((attempt, cluster.explain(attempt)?))) else {
        return without_attempt(cluster, pod, now);
    };
    let mut explanation = from_report(cluster, now, &attempt.pod, &seen, &report, attempt.position);
    if let Some(node) = &pod.reserved_node {
        let summary = unshared_disk(now, pod).unwrap_or_else(|| phrase!("why-awaits-disks", node = node));
        let placed = std::mem::replace(&mut explanation.summary, summary);
        explanation.remarks.insert(0, placed.into());
    } else if !pod.status.nominated_node_name.is_empty() && explanation.nominated_node.is_none() && pod.node.is_none() {
        let node = pod.status.nominated_node_name.clone();
        explanation.summary = phrase!("why-awaits-victims", node = &node);
        explanation.nominated_node = Some(node);
    }
    explanation
}

/// One attempt against the objects as they stand, as if the pod had no node.
pub fn explain_frozen(cluster: &Cluster, key: &Key) -> Option<Explanation> {
    let pod = cluster.store().pods.get(key)?;
    let mut explanation = tried_now(cluster, pod, cluster.store());
    if let Some(node) = &pod.node {
        explanation.summary = phrase!("why-afresh", node = node, answer = explanation.summary);
    }
    Some(explanation)
}

/// Why the scheduler does not look at the pod, if it does not.
fn not_queued(cluster: &Cluster, pod: &Pod) -> Option<Phrase> {
    if cluster.scheduler().is_gated(pod) {
        Some(phrase!("why-gated", gates = few(pod.spec.scheduling_gates.iter().map(|gate| &gate.name))))
    } else if skewlab_sim::cloud::is_for_fargate(pod) {
        let objection = cluster.fargate_objection(pod).filter(|_| pod.node.is_none());
        Some(
            objection
                .map_or_else(|| phrase!("why-fargate"), |message| phrase!("why-not-on-fargate", message = message)),
        )
    } else if !cluster.scheduler().profiles().has(&pod.spec.scheduler_name) {
        Some(phrase!("why-no-scheduler", scheduler = &pod.spec.scheduler_name))
    } else {
        None
    }
}

fn tried_now(cluster: &Cluster, pod: &Rc<Pod>, now: &Store) -> Explanation {
    let position = now.log().len();
    let tried =
        cluster.try_to_place(pod, position).map(|report| from_report(cluster, now, pod, now, &report, position));
    match (not_queued(cluster, pod), tried) {
        (None, Some(tried)) => tried,
        (summary, tried) => only_nodes(summary.unwrap_or(phrase!("why-not-tried")), tried, position),
    }
}

/// Keeps what a trial says about the nodes, and drops its decision, which the scheduler never made.
fn only_nodes(summary: Phrase, tried: Option<Explanation>, position: usize) -> Explanation {
    let bare = Explanation::bare(summary, position);
    let Some(Explanation { rules, nodes, spreads, gaps, .. }) = tried else { return bare };
    Explanation { rules, nodes, spreads, gaps, ..bare }
}

fn without_attempt(cluster: &Cluster, pod: &Rc<Pod>, now: &Store) -> Explanation {
    let summary = match &pod.node {
        Some(_) if skewlab_sim::cloud::is_for_fargate(pod) => phrase!("why-fargate"),
        Some(node) => phrase!("why-came-placed", node = node),
        None if !pod.is_active() => phrase!("why-ended-first"),
        None => not_queued(cluster, pod).unwrap_or(phrase!("why-not-tried")),
    };
    let tried = only_nodes(summary, Some(tried_now(cluster, pod, now)), now.log().len());
    Explanation { node: pod.node.clone(), remarks: remarks::since(cluster, now, pod, &[]), ..tried }
}

fn from_report(
    cluster: &Cluster,
    now: &Store,
    pod: &Rc<Pod>,
    objects: &Tables,
    report: &Report,
    position: usize,
) -> Explanation {
    let case = &Case::new(cluster, now, pod, objects, report);
    let (grid, spreads) = (grid::Grid::of(case), spread::of(case));
    let mut explanation = Explanation::bare(summary::of(case, &grid, &spreads), position);
    match &report.decision {
        Decision::Place(placement) => {
            explanation.node = Some(placement.node.clone());
            explanation.remarks = remarks::of_placement(case, &placement.node);
            let current = now.pods.get(&pod.metadata.key()).unwrap_or(pod);
            explanation.remarks.extend(remarks::since(cluster, now, current, &spreads));
        }
        Decision::Fail(failure) => {
            explanation.message = Some(failure.message.to_string());
            explanation.triage = triage::of(case, &grid);
            explanation.remarks = remarks::of_failure(case);
            if let Nomination::Preempt(candidate) = &failure.nomination {
                explanation.nominated_node = Some(candidate.node.clone());
                explanation.victims = candidate.victims.iter().map(|victim| victim.metadata.key()).collect();
            }
        }
    }
    Explanation { gaps: gaps::of(case), nodes: grid.verdicts(case), rules: grid.rules, spreads, ..explanation }
}
