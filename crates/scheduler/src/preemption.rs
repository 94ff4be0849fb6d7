//! DefaultPreemption: finds the node where the pod fits at the least cost in lower-priority pods.

use std::{cmp::Reverse, rc::Rc};

use skewlab_api::{Pod, PreemptionPolicy, sorting::Sort};

use crate::{
    Candidate, Plugin, Reason,
    filters::Filters,
    message::{self, Histogram},
    node_state::{NodeState, Resident},
    reported,
    slot::Slot,
    snapshot::Context,
};

/// By default the search ends once it has this many candidates, or this share of the nodes if that is more.
const MIN_CANDIDATES: i32 = 100;
const MIN_CANDIDATES_PERCENT: i32 = 10;

pub(crate) enum Preemption {
    NotEligible(&'static str),
    /// With the sentence that says why not.
    NoCandidates(String),
    /// The best first.
    Candidates(Vec<Rc<Candidate>>),
}

/// Who would have to leave a node, or what it would still have against the pod if all that could had left.
pub(crate) type Victims = Result<Rc<Candidate>, Rc<[Reason]>>;

/// [`victims_on`], or something that remembers its answers.
pub(crate) type VictimSearch<'a> = &'a mut dyn FnMut(&NodeState, &mut Filters) -> Victims;

/// Whether preemption could lift what the scheduler saw against a node.
pub(crate) fn could_help(reasons: &[Reason]) -> bool {
    reported(reasons).iter().all(Reason::yields_to_preemption)
}

/// `promising` are the nodes for which it [`could_help`].
///
/// Follows `Evaluator.Preempt`, `DefaultPreemption.PodEligibleToPreemptOthers` and
/// `DefaultPreemption.calculateNumCandidates`.
pub(crate) fn preempt(
    filters: &mut Filters,
    promising: &[Slot],
    victims_on: VictimSearch<'_>,
    draw: u64,
    cx: Context<'_>,
) -> Preemption {
    let pod = filters.pod.clone();
    if pod.spec.preemption_policy == Some(PreemptionPolicy::Never) {
        return Preemption::NotEligible(message::NEVER_PREEMPTS);
    }
    let nominated = cx.snapshot.node(&pod.status.nominated_node_name);
    if nominated.is_some_and(|node| promising.binary_search(&node.slot).is_ok() && awaits_victims(&pod, node)) {
        return Preemption::NotEligible(message::VICTIMS_STILL_LEAVING);
    }
    let args = filters.profile.args(Plugin::DefaultPreemption);
    let share =
        promising.len() * args.min_candidate_nodes_percentage.unwrap_or(MIN_CANDIDATES_PERCENT).max(0) as usize / 100;
    let enough = share.max(args.min_candidate_nodes_absolute.unwrap_or(MIN_CANDIDATES).max(0) as usize);
    let anyone_lower = cx.snapshot.lowest_priority().is_some_and(|lowest| lowest < pod.priority());

    let (mut candidates, mut hopeless, mut spares_budgets) = (Vec::new(), Vec::new(), false);
    let (before, from) = promising.split_at((draw % promising.len().max(1) as u64) as usize);
    let mut with_lower_pods = 0;
    for node in from.iter().chain(before).take_while(|_| anyone_lower).map(|slot| &cx.snapshot.nodes[*slot]) {
        if node.residents.iter().all(|each| each.pod.priority() >= pod.priority()) {
            continue;
        }
        with_lower_pods += 1;
        match victims_on(node, filters) {
            Ok(candidate) if candidate.victims.is_empty() => {}
            Ok(candidate) => {
                spares_budgets |= candidate.broken_budgets == 0;
                candidates.push(candidate);
            }
            Err(reasons) => hopeless.push(reasons),
        }
        if candidates.len() >= enough && spares_budgets {
            break;
        }
    }
    if candidates.is_empty() {
        let mut refusals = Histogram::default();
        hopeless.iter().for_each(|reasons| refusals.add_nodes(reasons, 1));
        refusals.add(message::NO_VICTIMS, promising.len() - with_lower_pods);
        refusals.add(message::NOT_HELPFUL, cx.snapshot.node_count - promising.len());
        return Preemption::NoCandidates(refusals.sentence(cx.snapshot.node_count));
    }
    candidates.order_by_key(|candidate| cost(candidate));
    Preemption::Candidates(candidates)
}

/// Whether a pod that it outranks has been preempted on the node, and is still there.
pub(crate) fn awaits_victims(pod: &Pod, node: &NodeState) -> bool {
    node.residents.iter().any(|each| is_leaving_for(&each.pod, pod))
}

/// Follows `podTerminatingByPreemption`.
fn is_leaving_for(victim: &Pod, pod: &Pod) -> bool {
    let disruption = || victim.status.conditions.find("DisruptionTarget");
    victim.metadata.is_deleting()
        && victim.priority() < pod.priority()
        && disruption().is_some_and(|each| each.holds() && each.reason == "PreemptionByScheduler")
}

/// Higher priority first, then the pod that has run longer. One that has not started is the newest.
///
/// Follows `MoreImportantPod`.
fn importance(pod: &Pod) -> (Reverse<i32>, i64) {
    (Reverse(pod.priority()), pod.status.start_time.map_or(i64::MAX, |start| start.seconds()))
}

/// Lower is better: broken budgets, the top victim's priority, the sum of priorities (shifted so that each victim
/// adds to it), the number of victims, and last how long the top victim has run.
///
/// Follows `pickOneNodeForPreemption`.
fn cost(candidate: &Candidate) -> impl Ord + use<> {
    let victims = &candidate.victims;
    let (Reverse(top_priority), started) = importance(&victims[0]);
    let sum: i64 = victims.iter().map(|victim| i64::from(victim.priority()) - i64::from(i32::MIN)).sum();
    (candidate.broken_budgets, top_priority, sum, victims.len(), Reverse(started))
}

/// Takes away every pod of lower priority, then gives back as many as still leave room: first those that a budget
/// protects, and within each lot the most important first.
///
/// Follows `DefaultPreemption.SelectVictimsOnNode`.
pub(crate) fn victims_on(node: &NodeState, filters: &mut Filters, cx: Context<'_>) -> Victims {
    let priority = filters.pod.priority();
    let mut lower: Vec<_> = node.residents.iter().filter(|each| each.pod.priority() < priority).collect();
    lower.order_by_key(|each| importance(&each.pod));
    let mut trial = node.clone();
    lower.iter().for_each(|each| filters.suppose(&mut trial, each, -1, cx));

    let reasons = filters.reasons(&trial, cx);
    let mut gone = with_protection(lower, cx);
    if reasons.is_empty() {
        gone.order_by_key(|(_, protected)| !protected);
        gone.retain(|(each, _)| {
            filters.suppose(&mut trial, each, 1, cx);
            let in_the_way = !filters.admits(&trial, cx);
            if in_the_way {
                filters.suppose(&mut trial, each, -1, cx);
            }
            in_the_way
        });
    }
    gone.iter().for_each(|(each, _)| filters.suppose(&mut trial, each, 1, cx));
    if !reasons.is_empty() {
        return Err(reasons.into());
    }
    let mut victims: Vec<_> = gone.iter().map(|(each, _)| each.pod.clone()).collect();
    victims.order_by_key(|victim| importance(victim));
    let broken_budgets = gone.iter().filter(|(_, protected)| *protected).count();
    Ok(Rc::new(Candidate { node: node.name().clone(), victims, broken_budgets }))
}

/// Marks the pods that would overdraw a budget if all went, in order. Unlike the eviction API, the scheduler takes an
/// empty selector to cover nothing.
///
/// Follows `filterPodsWithPDBViolation`.
fn with_protection<'a>(pods: Vec<&'a Resident>, cx: Context<'_>) -> Vec<(&'a Resident, bool)> {
    let budgets = cx.objects.budgets.iter().filter(|each| each.spec.selector.as_ref().is_some_and(|s| !s.is_empty()));
    let mut allowances: Vec<_> = budgets.map(|budget| (budget, budget.status.disruptions_allowed)).collect();
    let mark = |resident: &'a Resident| {
        let (pod, mut protected) = (&resident.pod, false);
        for (budget, allowed) in &mut allowances {
            let already_counted = budget.status.disrupted_pods.contains_key(&pod.metadata.name);
            if !pod.metadata.labels.is_empty() && budget.covers(pod) && !already_counted {
                *allowed -= 1;
                protected |= *allowed < 0;
            }
        }
        (resident, protected)
    };
    pods.into_iter().map(mark).collect()
}
