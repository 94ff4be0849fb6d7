//! The scheduling cycle: filter, then score, and if no node fits, try to preempt.

use std::{collections::VecDeque, mem::discriminant, rc::Rc};

use skewlab_api::{Object, Pod, Tables, sorting::Sort};

use crate::{
    Candidate, Decision, Failure, NodeReport, Nomination, Placement, Plugin, PodReason, Profiles, Reason, Report,
    filters::Filters,
    message::{self, Histogram},
    plan::Plan,
    plugins::pod_topology_spread::{self, SpreadCount},
    preemption::{self, Preemption},
    sampling,
    scores::Scorers,
    slot::Slot,
    snapshot::{Context, Snapshot},
};

/// How many templates' plans are kept: enough for a few rollouts that take turns.
const PLANS_KEPT: usize = 8;

/// All that a cycle depends on besides the cluster's objects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TieBreak {
    /// Breaks ties.
    pub draw: u64,
    /// Where a search that stops early begins. [`Scheduler::schedule`] moves it on for the next pod.
    pub next_start_node_index: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Scheduler {
    profiles: Profiles,
    pub(crate) snapshot: Snapshot,
    /// The most recently used last.
    plans: VecDeque<Box<Plan>>,
}

impl Scheduler {
    pub fn new(profiles: Profiles) -> Self {
        Self { profiles, ..Self::default() }
    }

    /// A scheduler that has seen these objects.
    pub fn of(profiles: Profiles, objects: &Tables) -> Self {
        let mut scheduler = Self::new(profiles);
        let nodes = objects.nodes.iter().cloned().map(Object::Node);
        for object in nodes.chain(objects.pods.iter().cloned().map(Object::Pod)) {
            scheduler.observe(None, Some(&object));
        }
        scheduler
    }

    pub fn profiles(&self) -> &Profiles {
        &self.profiles
    }

    /// Must be told of every change to the objects that later calls pass in.
    pub fn observe(&mut self, old: Option<&Object>, new: Option<&Object>) {
        self.snapshot.observe(old, new);
    }

    /// Whether scheduling gates keep the pod out of the queue.
    pub fn is_gated(&self, pod: &Pod) -> bool {
        !pod.spec.scheduling_gates.is_empty()
            && self.profiles.get(&pod.spec.scheduler_name).is_none_or(|profile| profile.honours_gates)
    }

    /// `None` if no profile has the pod's scheduler name.
    ///
    /// Follows `Scheduler.schedulePod`.
    pub fn schedule(&mut self, objects: &Tables, pod: &Rc<Pod>, tie_break: &mut TieBreak) -> Option<Decision> {
        let profile = self.profiles.get(&pod.spec.scheduler_name)?;
        let cx = Context { objects, snapshot: &self.snapshot };
        // Such a pod's answer is its own, and no use to its replicas.
        let is_singular = !pod.status.nominated_node_name.is_empty()
            || pod.spec.volumes.iter().any(|volume| volume.ephemeral.is_some())
            || sampling::enough(profile.percentage_of_nodes, cx.snapshot.node_count).is_some();

        self.plans.retain(|plan| plan.is_current(cx.snapshot));
        let serving = self.plans.iter().rposition(|plan| plan.serves(pod)).filter(|_| !is_singular);
        let mut plan = match serving.and_then(|index| self.plans.remove(index)) {
            Some(plan) => plan,
            None => {
                let mut filters = Filters::new(pod, profile, cx);
                let candidates = filters.candidates(cx);
                if is_singular || candidates.len() <= 1 || !filters.can_follow() {
                    return Some(search(&mut filters, &candidates, tie_break, cx).decision);
                }
                Box::new(Plan::new(filters, candidates, cx))
            }
        };
        plan.filters.pod = pod.clone();
        plan.catch_up(cx);
        let decision = decide_by_plan(&mut plan, tie_break.draw, cx);
        if self.plans.len() == PLANS_KEPT {
            self.plans.pop_front();
        }
        self.plans.push_back(plan);
        Some(decision)
    }

    /// The same cycle with its workings, node by node. Among equally good nodes it may pick another.
    pub fn explain(&self, objects: &Tables, pod: &Rc<Pod>, mut tie_break: TieBreak) -> Option<Report> {
        let cx = Context { objects, snapshot: &self.snapshot };
        let mut filters = Filters::new(pod, self.profiles.get(&pod.spec.scheduler_name)?, cx);
        let candidates = filters.candidates(cx);
        let Search { decision, mut scores, candidates, took_nominated_node } =
            search(&mut filters, &candidates, &mut tie_break, cx);
        scores.order();
        let mut nodes: Vec<_> = Iterator::collect(cx.snapshot.existing().map(|node| {
            let reasons = filters.reasons(node, cx);
            let scored = scores.binary_search_by_key(&node.slot, |(slot, _)| *slot);
            NodeReport {
                name: node.name().clone(),
                feasible: reasons.is_empty() && filters.pod_reason.is_none(),
                scores: scored.map(|index| scores[index].1.clone()).unwrap_or_default(),
                reasons,
            }
        }));
        nodes.order_by(|a, b| a.name.cmp(&b.name));
        Some(Report { decision, pod_reason: filters.pod_reason, nodes, candidates, took_nominated_node })
    }
}

/// The counts behind each spread constraint that the pod itself has.
pub fn spread_counts(scheduler: &Scheduler, objects: &Tables, pod: &Pod) -> Vec<SpreadCount> {
    pod_topology_spread::counts(pod, Context { objects, snapshot: &scheduler.snapshot })
}

fn decide_by_plan(plan: &mut Plan, draw: u64, cx: Context<'_>) -> Decision {
    if let Some(failure) = &plan.failure {
        return Decision::Fail(failure.clone());
    }
    if let Some((slot, tied)) = pick(&plan.winners(cx), draw) {
        return place(&plan.filters, slot, tied, cx);
    }
    let (failure, candidates) = fail(&mut plan.filters, draw, cx);
    plan.failure = candidates.is_empty().then(|| failure.clone());
    Decision::Fail(failure)
}

struct Search {
    decision: Decision,
    scores: Vec<(Slot, Vec<(Plugin, i64)>)>,
    candidates: Vec<Candidate>,
    took_nominated_node: bool,
}

/// Tries the candidates one by one.
///
/// Follows `Scheduler.findNodesThatFitPod` and `prioritizeNodes`.
fn search(filters: &mut Filters, candidates: &[Slot], tie_break: &mut TieBreak, cx: Context<'_>) -> Search {
    let snapshot = cx.snapshot;
    let found = |decision| Search { decision, scores: Vec::new(), candidates: Vec::new(), took_nominated_node: false };
    if filters.pod_reason.is_none()
        && let Some(nominated) = snapshot.node(&filters.pod.status.nominated_node_name)
        && filters.reasons(nominated, cx).is_empty()
    {
        return Search { took_nominated_node: true, ..found(place(filters, nominated.slot, 1, cx)) };
    }
    let enough = sampling::enough(filters.profile.percentage_of_nodes, candidates.len());
    let order = enough.map_or_else(
        || candidates.to_vec(),
        |_| sampling::search_order(candidates, tie_break.next_start_node_index, snapshot),
    );
    let tried = order
        .into_iter()
        .inspect(|_| tie_break.next_start_node_index = (tie_break.next_start_node_index + 1) % snapshot.node_count);
    let feasible = tried.filter(|slot| filters.reasons(&snapshot.nodes[*slot], cx).is_empty());
    let feasible: Vec<_> = feasible.take(enough.unwrap_or(usize::MAX)).collect();

    let scores = if feasible.len() > 1 { Scorers::new(filters, cx).by_node(&feasible, cx) } else { Vec::new() };
    let total = |index: usize| scores.get(index).map_or(0, |each| each.iter().map(|(_, score)| score).sum::<i64>());
    let top = (0..feasible.len()).map(total).max();
    let winners: Vec<_> = (0..feasible.len()).filter(|index| Some(total(*index)) == top).map(|i| feasible[i]).collect();
    match pick(&[&winners], tie_break.draw) {
        Some((slot, tied)) => {
            Search { scores: feasible.into_iter().zip(scores).collect(), ..found(place(filters, slot, tied, cx)) }
        }
        None => {
            let (failure, candidates) = fail(filters, tie_break.draw, cx);
            Search { candidates, ..found(Decision::Fail(failure)) }
        }
    }
}

/// One of the winners, each as likely as another, and how many there were.
///
/// Follows `selectHost`.
fn pick(winners: &[&[Slot]], draw: u64) -> Option<(Slot, usize)> {
    let tied: usize = winners.iter().map(|run| run.len()).sum();
    let index = draw.checked_rem(tied as u64)? as usize;
    winners.iter().copied().flatten().nth(index).map(|slot| (*slot, tied))
}

fn place(filters: &Filters, slot: Slot, tied: usize, cx: Context<'_>) -> Decision {
    let node = &cx.snapshot.nodes[slot];
    let volumes = filters.claims.choose(&node.node, cx.objects).unwrap_or_default();
    Decision::Place(Placement { node: node.name().clone(), volumes, tied })
}

/// Words the failure and runs the post-filters. Also returns the nodes that preemption weighed.
///
/// Follows `FitError.Error` and `frameworkImpl.RunPostFilterPlugins`.
fn fail(filters: &mut Filters, draw: u64, cx: Context<'_>) -> (Failure, Vec<Candidate>) {
    let (mut promising, mut causes) = (Vec::new(), Vec::<Reason>::new());
    let verdict = match &filters.pod_reason {
        Some(reason @ PodReason::NoNodes) => reason.upstream_words(),
        Some(reason) => message::unavailable(cx.snapshot.node_count, &reason.upstream_words()),
        None => {
            let mut histogram = Histogram::default();
            for node in cx.snapshot.existing() {
                let reasons = filters.reasons(node, cx);
                histogram.add_node(&reasons);
                // A disk's zone decides, wherever it stands among a node's reasons.
                let of_disk = reasons.iter().find(|reason| matches!(reason, Reason::VolumeElsewhere { .. }));
                for cause in reasons.first().into_iter().chain(of_disk) {
                    if causes.iter().all(|seen| discriminant(seen) != discriminant(cause)) {
                        causes.push(cause.clone());
                    }
                }
                promising.extend(preemption::could_help(&reasons).then_some(node));
            }
            histogram.sentence(cx.snapshot.node_count)
        }
    };
    let causes = filters.pod_reason.clone().map_or(Ok(causes.into()), Err);
    let failure = |message: &str, nomination| Failure { message: message.into(), nomination, causes: causes.clone() };
    if cx.snapshot.node_count == 0 {
        return (failure(&verdict, Nomination::Clear), Vec::new());
    }
    let (mut remarks, mut nomination) = (Vec::new(), Nomination::Keep);
    for plugin in filters.profile.clone().post_filters.iter() {
        if *plugin == Plugin::DynamicResources {
            if filters.pod_reason.is_some() {
                return (failure(&format!("{verdict} {}", message::UNPREPARED), Nomination::Keep), Vec::new());
            }
            remarks.push(message::NO_CLAIMS_TO_FREE.to_owned());
            continue;
        }
        match preemption::preempt(filters, &promising, draw, cx) {
            Preemption::Candidates(all) => return (failure(&verdict, Nomination::Preempt(all[0].clone())), all),
            Preemption::NotEligible(why) => remarks.push(format!("preemption: {why}")),
            Preemption::NoCandidates(why) => {
                remarks.push(format!("preemption: {why}"));
                nomination = Nomination::Clear;
            }
        }
    }
    (failure(format!("{verdict} {}", remarks.join(", ")).trim_end(), nomination), Vec::new())
}
