//! The eviction API: deletes a pod unless a budget forbids it.

use skewlab_api::{BudgetStatus, Key, Kind, ObjectId, Pod, PodPhase, UnhealthyPodEviction};

use super::{DeleteOptions, budget, disrupt};
use crate::world::{ApiError, World};

/// Follows `EvictionREST.Create`.
pub(crate) fn evict(world: &mut World, key: &Key, grace_seconds: Option<i64>) -> Result<(), ApiError> {
    let missing = || ApiError::NotFound(ObjectId { kind: Kind::Pod, key: key.clone() });
    let pod = world.store.pods.get(key).ok_or_else(missing)?.clone();
    check_eviction(world, &pod)?;
    let options = DeleteOptions { grace_seconds, ..DeleteOptions::default() };
    disrupt(world, &pod, "EvictionByEvictionAPI", "Eviction API: evicting", options);
    Ok(())
}

/// The answer that an eviction would get, without spending any budget.
///
/// Follows `canIgnorePDB` and `EvictionREST.checkAndDecrement`.
pub(crate) fn check_eviction(world: &World, pod: &Pod) -> Result<(), ApiError> {
    if !pod.is_active() || pod.status.phase == PodPhase::Pending {
        return Ok(());
    }
    let covering = budget::covering(world, pod);
    match &Vec::from_iter(covering.iter().filter_map(|key| world.store.budgets.get(key)))[..] {
        [] => Ok(()),
        [only] => {
            // A budget that cannot be counted allows nothing, but keeps the other figures that it last had.
            let stale = |_| BudgetStatus { disruptions_allowed: 0, ..only.status.clone() };
            let status = budget::count(world, only).unwrap_or_else(stale);
            let spares_unhealthy = only.spec.unhealthy_pod_eviction_policy == Some(UnhealthyPodEviction::AlwaysAllow)
                || (status.desired_healthy > 0 && status.current_healthy >= status.desired_healthy);
            if status.disruptions_allowed == 0 && (pod.is_ready() || !spares_unhealthy) {
                let message = "Cannot evict pod as it would violate the pod's disruption budget.";
                return Err(ApiError::TooManyRequests(message.into()));
            }
            Ok(())
        }
        _ => {
            let message =
                "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.";
            Err(ApiError::Internal(message.into()))
        }
    }
}
