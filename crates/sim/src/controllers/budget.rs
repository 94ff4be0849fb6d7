//! The disruption controller: how many of a budget's pods may be evicted now.

use std::collections::BTreeMap;

use skewlab_api::{BudgetStatus, Condition, IntOrPercent, Key, Kind, Object, Pod, PodDisruptionBudget, Str};

use crate::{Cluster, error::resource_name, events::Source};

const SOURCE: Source<'_> = Source("controllermanager");

/// The workload whose size a pod counts toward, by uid, and that size. `None` for a pod that nothing manages.
fn scale_of(cluster: &Cluster, pod: &Pod) -> Result<Option<(Str, i32)>, String> {
    let Some(reference) = pod.metadata.controller() else { return Ok(None) };
    let kind = reference.owner_kind();
    if matches!(kind, Kind::DaemonSet | Kind::Job) {
        return Err(format!("{} does not implement the scale subresource", resource_name(&kind)));
    }
    if let Some(pods) = cluster.input.absent.get(&reference.uid) {
        return Ok(Some((reference.uid.clone(), *pods)));
    }
    let owner = cluster.store.controller_of(&pod.metadata);
    let above = owner.as_ref().and_then(|owner| cluster.store.controller_of(owner.meta()));
    let workload = above.filter(|above| matches!(above, Object::Deployment(_))).or(owner);
    match workload.and_then(|each| Some((each.meta().uid.clone(), each.replicas()?))) {
        None => Err(format!("found no controllers for pod {:?}", pod.metadata.name)),
        scale => Ok(scale),
    }
}

/// The budget's numbers as of now. It allows nothing if they cannot be worked out.
pub(crate) fn count(cluster: &Cluster, budget: &PodDisruptionBudget) -> Result<BudgetStatus, String> {
    let pods: Vec<_> =
        cluster.store.pods.in_namespace(&budget.metadata.namespace).filter(|pod| budget.covers(pod)).collect();
    let scale = || -> Result<i32, String> {
        let scales = pods.iter().filter_map(|pod| scale_of(cluster, pod).transpose());
        Ok(scales.collect::<Result<BTreeMap<_, _>, _>>()?.into_values().fold(0, i32::saturating_add))
    };
    let (expected_pods, desired_healthy) = match (&budget.spec.max_unavailable, &budget.spec.min_available) {
        (Some(most), _) => scale().map(|all| (all, (all - most.of_rounded_up(all)).max(0)))?,
        (None, Some(IntOrPercent::Int(least))) => (pods.len() as i32, *least),
        (None, Some(share)) => scale().map(|all| (all, share.of_rounded_up(all)))?,
        (None, None) => (0, 0),
    };
    let current_healthy = pods.iter().filter(|pod| pod.is_ready() && !pod.metadata.is_deleting()).count() as i32;
    let disruptions_allowed = if expected_pods > 0 { (current_healthy - desired_healthy).max(0) } else { 0 };
    Ok(BudgetStatus { disruptions_allowed, current_healthy, desired_healthy, expected_pods, ..BudgetStatus::default() })
}

pub(super) fn sync(cluster: &mut Cluster, key: &Key) {
    let Some(budget) = cluster.store.budgets.get(key).cloned() else { return };
    let allowed = |holds, reason, message: &str| Condition::new("DisruptionAllowed", holds).because(reason, message);
    let (mut status, condition) = match count(cluster, &budget) {
        Ok(status) if status.disruptions_allowed > 0 => (status, allowed(true, "SufficientPods", "")),
        Ok(status) => (status, allowed(false, "InsufficientPods", "")),
        Err(why) => {
            let message = format!("Failed to calculate the number of expected pods: {why}");
            SOURCE.warn(cluster, &*budget, "CalculateExpectedPodCountFailed", message);
            (BudgetStatus { disruptions_allowed: 0, ..budget.status.clone() }, allowed(false, "SyncFailed", &why))
        }
    };
    status.observed_generation = budget.metadata.generation;
    status.conditions = budget.status.conditions.clone();
    status.conditions.set(condition, cluster.now);
    if status != budget.status && !cluster.store.pods.in_namespace(&key.namespace).any(|pod| budget.covers(pod)) {
        SOURCE.note(cluster, &*budget, "NoPods", "No matching pods found");
    }
    cluster.edit(&*budget, |budget| budget.status = status);
}
