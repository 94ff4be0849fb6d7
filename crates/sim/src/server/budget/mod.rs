//! The disruption controller: how many of a budget's pods may be evicted now.

mod coverage;

use std::collections::BTreeMap;

use skewlab_api::{BudgetStatus, Condition, IntOrPercent, Key, Kind, Object, Pod, PodDisruptionBudget, Resource, Str};

use self::coverage::Coverage;
use crate::world::{Hook, Memory, Source, Task, World, resource_name};

const SOURCE: Source<'_> = Source("controllermanager");

static COVERAGE: Memory<Coverage> = Memory::new();

pub(crate) const HOOKS: &[Hook] = &[
    Hook::Manages(Kind::PodDisruptionBudget, |agenda, key| agenda.ticket(SyncBudget(key))),
    Hook::WatchesAll(coverage::observe),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SyncBudget(Key);

impl Task for SyncBudget {
    const SUMS_UP_OTHERS: bool = true;

    fn run(&self, world: &mut World) {
        sync(world, &self.0);
    }
}

pub(crate) fn covering(world: &World, pod: &Pod) -> Vec<Key> {
    world.memory[&COVERAGE].covering(pod)
}

/// The workload whose size a pod counts toward, by uid, and that size. `None` for a pod that nothing manages.
///
/// Follows `DisruptionController.getExpectedScale`.
fn scale_of(world: &World, pod: &Pod) -> Result<Option<(Str, i32)>, String> {
    let Some(reference) = pod.metadata.controller() else { return Ok(None) };
    let kind = reference.owner_kind();
    if matches!(kind, Kind::DaemonSet | Kind::Job) {
        return Err(format!("{} does not implement the scale subresource", resource_name(&kind)));
    }
    if let Some(pods) = world.input.absent.get(&reference.uid) {
        return Ok(Some((reference.uid.clone(), *pods)));
    }
    let owner = world.store.controller_of(&pod.metadata);
    let above = owner.as_ref().and_then(|owner| world.store.controller_of(owner.meta()));
    let workload = above.filter(|above| matches!(above, Object::Deployment(_))).or(owner);
    match workload.and_then(|each| Some((each.meta().uid.clone(), each.replicas()?))) {
        None => Err(format!("found no controllers for pod {:?}", pod.metadata.name)),
        scale => Ok(scale),
    }
}

/// The budget's numbers as of now. It allows nothing if they cannot be worked out.
///
/// Follows `DisruptionController.getExpectedPodCount` and `countHealthyPods`.
pub(super) fn count(world: &World, budget: &PodDisruptionBudget) -> Result<BudgetStatus, String> {
    let tally = world.memory[&COVERAGE].tally(&budget.key());
    let scale = || -> Result<i32, String> {
        let mut scales = BTreeMap::new();
        for pod in tally.one_pod_of_each_owner() {
            scales.extend(scale_of(world, pod)?);
        }
        Ok(scales.into_values().fold(0, i32::saturating_add))
    };
    let (expected_pods, desired_healthy) = match (&budget.spec.max_unavailable, &budget.spec.min_available) {
        (Some(most), _) => scale().map(|all| (all, (all - most.of_rounded_up(all)).max(0)))?,
        (None, Some(IntOrPercent::Int(least))) => (tally.pods, *least),
        (None, Some(share)) => scale().map(|all| (all, share.of_rounded_up(all)))?,
        (None, None) => (0, 0),
    };
    let current_healthy = tally.healthy;
    let disruptions_allowed = if expected_pods > 0 { (current_healthy - desired_healthy).max(0) } else { 0 };
    Ok(BudgetStatus { disruptions_allowed, current_healthy, desired_healthy, expected_pods, ..BudgetStatus::default() })
}

/// Follows `DisruptionController.trySync` and `DisruptionController.failSafe`.
fn sync(world: &mut World, key: &Key) {
    let Some(budget) = world.store.budgets.get(key).cloned() else { return };
    let allowed = |holds, reason, message: &str| Condition::new("DisruptionAllowed", holds).because(reason, message);
    let (mut status, condition) = match count(world, &budget) {
        Ok(status) if status.disruptions_allowed > 0 => (status, allowed(true, "SufficientPods", "")),
        Ok(status) => (status, allowed(false, "InsufficientPods", "")),
        Err(why) => {
            let message = format!("Failed to calculate the number of expected pods: {why}");
            SOURCE.warn(world, &*budget, "CalculateExpectedPodCountFailed", message);
            (BudgetStatus { disruptions_allowed: 0, ..budget.status.clone() }, allowed(false, "SyncFailed", &why))
        }
    };
    let is_by_scale =
        budget.spec.max_unavailable.is_some() || matches!(budget.spec.min_available, Some(IntOrPercent::Percent(_)));
    if is_by_scale && condition.reason != "SyncFailed" && world.memory[&COVERAGE].tally(key).has_bare_pods() {
        warn_of_bare_pods(world, &budget);
    }
    status.observed_generation = budget.metadata.generation;
    status.conditions = budget.status.conditions.clone();
    status.conditions.set(condition, world.now);
    if status != budget.status && world.memory[&COVERAGE].tally(key).pods == 0 {
        SOURCE.note(world, &*budget, "NoPods", "No matching pods found");
    }
    world.edit(&*budget, |budget| budget.status = status);
}

fn warn_of_bare_pods(world: &mut World, budget: &PodDisruptionBudget) {
    let selector = budget.spec.selector.clone().unwrap_or_default();
    let labels = selector.match_labels.iter().map(|(key, value)| format!("{key}: {value},"));
    let requirements = selector.match_expressions.iter().map(|each| {
        format!(
            "LabelSelectorRequirement{{Key:{},Operator:{},Values:[{}],}},",
            each.key,
            each.operator,
            each.values.join(" ")
        )
    });
    let message = format!(
        "Pods selected by this PodDisruptionBudget (selector: &LabelSelector{{MatchLabels:map[string]string{{{}}},\
         MatchExpressions:[]LabelSelectorRequirement{{{}}},}}) were found to be unmanaged. As a result, the status of the \
         PDB cannot be calculated correctly, which may result in undefined behavior. To account for these pods please \
         set \".spec.minAvailable\" field of the PDB to an integer value.",
        String::from_iter(labels),
        String::from_iter(requirements)
    );
    SOURCE.warn(world, budget, "UnmanagedPods", message);
}
