//! What a Rollout has that a Deployment does not: a template that may be another workload's, and a status of its own.

use skewlab_api::{
    Deployment, DeploymentStatus, Key, Object, ReplicaSet, Resource, Rollout, RolloutStatus, format_str, keys,
};
use skewlab_phrase::phrase;

use super::SyncDeployment;
use crate::world::{Change, World};

pub(super) fn on_deployment(world: &mut World, change: &Change) {
    let meta = change.object().meta();
    for rollout in world.store.rollouts.in_namespace(&meta.namespace) {
        if rollout.spec.workload_ref.as_ref().is_some_and(|reference| reference.name == meta.name) {
            world.agenda.wake(SyncDeployment::rollout(rollout.key()));
        }
    }
}

fn referent(world: &World, rollout: &Rollout) -> Option<std::rc::Rc<Deployment>> {
    let reference = rollout.spec.workload_ref.as_ref().filter(|reference| reference.kind == "Deployment")?;
    world.store.deployments.get(&rollout.metadata.sibling(&reference.name)).cloned()
}

/// The Rollout with its template. `None` while the Deployment that should give it is not there.
pub(super) fn resolved(world: &mut World, key: &Key) -> Option<Object> {
    let rollout = world.store.rollouts.get(key)?.clone();
    world.assume(phrase!("assumed-rollout"));
    if let Some(reference) = &rollout.spec.workload_ref {
        let Some(deployment) = referent(world, &rollout) else {
            let message = format!("{} {:?} not found", reference.kind, reference.name);
            let invalid = skewlab_api::Condition::new("InvalidSpec", true).because("InvalidSpec", message);
            let now = world.now;
            world.edit(&*rollout, |rollout| {
                rollout.status.phase = "Degraded".into();
                rollout.status.conditions.set(invalid, now);
            });
            return None;
        };
        world.edit(&*rollout, |Rollout { metadata, spec, status }| {
            let had_one = !spec.template.spec.containers.is_empty();
            metadata.generation += u32::from(had_one && spec.template != deployment.spec.template);
            spec.template = deployment.spec.template.clone();
            if spec.selector.is_empty() {
                spec.selector = deployment.spec.selector.clone();
            }
            status.conditions.remove("InvalidSpec");
        });
    }
    world.store.rollouts.get(key).cloned().map(Object::Rollout)
}

/// Such a Rollout keeps all its old pods until all the new ones are available.
pub(super) fn is_blue_green(owner: &Object) -> bool {
    matches!(owner, Object::Rollout(rollout) if rollout.spec.strategy.blue_green.is_some())
}

/// Argo adds labels and rules of its own to a ReplicaSet's template, so a dump's is known by the status. It stays the
/// current one for as long as the Rollout has the template that it was dumped with.
pub(super) fn is_current(world: &World, owner: &Object, set: &ReplicaSet) -> bool {
    let Object::Rollout(rollout) = owner else { return false };
    let first = world.store.log().iter().find_map(|change| {
        let earlier = change.sides::<Rollout>().1?;
        (earlier.metadata.uid == rollout.metadata.uid && !earlier.spec.template.spec.containers.is_empty())
            .then_some(earlier)
    });
    first.is_some_and(|first| {
        first.spec.template == rollout.spec.template
            && set.metadata.labels.get(keys::ROLLOUT_HASH) == Some(&first.status.current_pod_hash)
    })
}

pub(super) fn report(
    world: &mut World,
    rollout: &Rollout,
    new: Option<&ReplicaSet>,
    status: DeploymentStatus,
    is_complete: bool,
) {
    let phase = match status.conditions.find("Progressing") {
        _ if rollout.spec.paused => "Paused",
        _ if is_complete => "Healthy",
        Some(progress) if progress.status == "False" => "Degraded",
        _ => "Progressing",
    };
    let status = RolloutStatus {
        observed_generation: format_str!("{}", status.observed_generation),
        current_pod_hash: new.and_then(|set| set.metadata.labels.get(keys::ROLLOUT_HASH)).cloned().unwrap_or_default(),
        phase: phase.into(),
        replicas: status.replicas,
        updated_replicas: status.updated_replicas,
        ready_replicas: status.ready_replicas,
        available_replicas: status.available_replicas,
        conditions: status.conditions,
    };
    let left = match rollout.spec.workload_ref.as_ref().map(|reference| reference.scale_down.as_str()) {
        Some("onsuccess") if is_complete => Some(0),
        Some("progressively") => Some((rollout.spec.replicas - status.ready_replicas as i32).max(0)),
        _ => None,
    };
    world.edit(rollout, |rollout| rollout.status = status);
    if let Some((deployment, left)) = referent(world, rollout).zip(left).filter(|(it, left)| it.spec.replicas > *left) {
        crate::server::scale(world, &Object::Deployment(deployment), left);
    }
}
