//! A change of `replicas`. In the middle of a rollout it is shared out in proportion, so the rollout's risk stays.

use std::cmp::Reverse;

use skewlab_api::{ReplicaSet, StrategyType, sorting::Sort};

use super::{DESIRED_REPLICAS, Family, MAX_REPLICAS};
use crate::world::World;

fn recorded(set: &ReplicaSet, annotation: &str) -> Option<i32> {
    set.metadata.annotations.value(annotation)?.parse().ok()
}

/// Whether a ReplicaSet in use was last sized for another number of replicas.
///
/// Follows `DeploymentController.isScalingEvent`.
pub(super) fn is_due(family: &Family) -> bool {
    let mut sized_for =
        family.all().filter(|set| set.spec.replicas > 0).filter_map(|set| recorded(set, DESIRED_REPLICAS));
    sized_for.any(|replicas| replicas != family.deployment.spec.replicas)
}

/// Follows `DeploymentController.scale` and `GetReplicaSetProportion`.
pub(super) fn scale(world: &mut World, family: &Family) {
    let wanted = family.deployment.spec.replicas;
    let mut active: Vec<_> = family.all().filter(|set| set.spec.replicas > 0).collect();
    if active.len() <= 1 {
        if let Some(only) = active.pop().or(family.all().last()) {
            family.resize(world, only, wanted);
        }
        return;
    }
    let is_saturated = |new: &&std::rc::Rc<ReplicaSet>| {
        [Some(new.spec.replicas), recorded(new, DESIRED_REPLICAS), Some(new.status.available_replicas as i32)]
            == [Some(wanted); 3]
    };
    if family.new.as_ref().filter(is_saturated).is_some() {
        return family.old.iter().filter(|set| set.spec.replicas > 0).for_each(|set| family.resize(world, set, 0));
    }
    if family.deployment.spec.strategy.r#type != StrategyType::RollingUpdate {
        return;
    }
    let ceiling = if wanted > 0 { family.ceiling() } else { 0 };
    let mut to_add = ceiling - family.size();
    // The largest goes first and takes what rounding leaves. Of two alike, the newer grows and the older shrinks.
    active.order_by_key(|set| set.metadata.created());
    if to_add > 0 {
        active.reverse();
    }
    active.order_by_key(|set| Reverse(set.spec.replicas));
    let growing = to_add > 0;
    let share = |set: &&std::rc::Rc<ReplicaSet>| {
        let before = recorded(set, MAX_REPLICAS).filter(|most| *most > 0).unwrap_or(family.size());
        let fair =
            (f64::from(set.spec.replicas) * f64::from(ceiling) / f64::from(before)).round() as i32 - set.spec.replicas;
        let change = match to_add {
            0 => 0,
            _ if growing => fair.min(to_add),
            _ => fair.max(to_add),
        };
        to_add = to_add.saturating_sub(change);
        set.spec.replicas + change
    };
    let mut sizes: Vec<_> = active.iter().map(share).collect();
    sizes[0] = sizes[0].saturating_add(to_add).max(0);
    active.into_iter().zip(sizes).for_each(|(set, size)| family.resize(world, set, size));
}
