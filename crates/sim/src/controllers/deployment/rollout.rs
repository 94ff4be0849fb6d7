//! One move of a rollout. Each function returns whether it created the new ReplicaSet, or why that was refused.

use skewlab_api::Pod;

use super::{Family, argo};
use crate::world::World;

/// Follows `DeploymentController.rolloutRecreate`.
pub(super) fn recreate(world: &mut World, family: &Family) -> Result<bool, String> {
    for set in family.old.iter().filter(|set| set.spec.replicas > 0) {
        family.resize(world, set, 0);
    }
    let has_pods = |set: &std::rc::Rc<skewlab_api::ReplicaSet>| {
        set.spec.replicas > 0 || world.store.owned_by::<Pod>(&set.metadata).iter().any(|pod| !pod.is_finished())
    };
    if family.old.iter().any(has_pods) {
        return Ok(false);
    }
    let wanted = family.deployment.spec.replicas;
    match &family.new {
        Some(new) => family.resize(world, new, wanted),
        None => return family.create_new(world, wanted).map(|()| true),
    }
    Ok(false)
}

/// Follows `DeploymentController.rolloutRolling` and `NewRSNewReplicas`.
pub(super) fn roll(world: &mut World, family: &Family) -> Result<bool, String> {
    let wanted = family.deployment.spec.replicas;
    let current = family.new.as_ref().map_or(0, |new| new.spec.replicas);
    let grown = current.saturating_add((family.ceiling() - family.size()).max(0)).min(wanted);
    match &family.new {
        None => return family.create_new(world, grown).map(|()| true),
        Some(new) if grown != current => family.resize(world, new, grown),
        Some(new) if argo::is_blue_green(&family.owner) && (new.status.available_replicas as i32) < wanted => {}
        Some(new) => shrink_old(world, family, current - new.status.available_replicas as i32),
    }
    Ok(false)
}

/// Old pods that are not available go first, as losing them costs nothing. Both steps count the new pods that are not
/// available yet against the allowance, so a rollout of pods that never start stops.
///
/// Follows `DeploymentController.reconcileOldReplicaSets`.
fn shrink_old(world: &mut World, family: &Family, new_unavailable: i32) {
    let floor = family.deployment.spec.replicas - family.deployment.surge_and_unavailable().1;
    let mut allowance = family.size() - floor - new_unavailable;
    if allowance <= 0 {
        return;
    }
    let mut sizes: Vec<_> = family.old.iter().map(|set| set.spec.replicas).collect();
    for (size, set) in sizes.iter_mut().zip(&family.old) {
        let unavailable = (*size - set.status.available_replicas as i32).clamp(0, allowance);
        *size -= unavailable;
        allowance -= unavailable;
    }
    let mut spare = (family.available() - floor).max(0);
    for (size, set) in sizes.into_iter().zip(&family.old) {
        let taken = size.min(spare);
        spare -= taken;
        if size - taken != set.spec.replicas {
            family.resize(world, set, size - taken);
        }
    }
}
