//! A Deployment's counts, its conditions and its progress deadline.

use skewlab_api::{Condition, Count, Deployment, DeploymentStatus, Object, ReplicaSet, Timestamp, keys};
use skewlab_phrase::phrase;

use super::{Family, SyncDeployment, argo};
use crate::{
    controllers::refused,
    world::{Timer, World},
};

const PROGRESSING: &str = "Progressing";
const COMPLETE: &str = "NewReplicaSetAvailable";
const TIMED_OUT: &str = "ProgressDeadlineExceeded";
const PAUSED: &str = "DeploymentPaused";
const REFUSED: &str = "ReplicaSetCreateError";

/// Returns whether old ReplicaSets may now be cleaned up.
///
/// Follows `calculateStatus`.
pub(super) fn update(world: &mut World, family: &Family, created: bool) -> bool {
    let (deployment, now) = (&*family.deployment, world.now);
    let sum = |of: fn(&ReplicaSet) -> Count| family.all().map(|set| of(set)).sum::<Count>();
    let mut status = DeploymentStatus {
        observed_generation: deployment.metadata.generation,
        replicas: sum(|set| set.status.replicas as Count),
        updated_replicas: family.new.as_ref().map_or(0, |new| new.status.replicas as Count),
        ready_replicas: sum(|set| set.status.ready_replicas),
        available_replicas: family.available() as Count,
        unavailable_replicas: (family.size() - family.available()).max(0) as Count,
        conditions: deployment.status.conditions.clone(),
    };
    let available = match family.available() >= deployment.spec.replicas - deployment.surge_and_unavailable().1 {
        true => Condition::new("Available", true)
            .because("MinimumReplicasAvailable", "Deployment has minimum availability."),
        false => Condition::new("Available", false)
            .because("MinimumReplicasUnavailable", "Deployment does not have minimum availability."),
    };
    set(&mut status, available, false, now);
    match family.new.iter().chain(&family.old).find_map(|set| set.status.conditions.find("ReplicaFailure")) {
        _ if deployment.spec.paused => {}
        Some(failure) => set(&mut status, failure.clone(), false, now),
        None => status.conditions.remove("ReplicaFailure"),
    }
    let wanted = deployment.spec.replicas as Count;
    let complete =
        family.new.is_some() && [status.replicas, status.updated_replicas, status.available_replicas] == [wanted; 3];
    track_progress(world, family, &mut status, created, complete);
    match &family.owner {
        Object::Rollout(rollout) => argo::report(world, rollout, family.new.as_deref(), status, complete),
        _ => world.edit(deployment, |deployment| {
            deployment.status = status;
            if let Some(new) = &family.new {
                deployment.metadata.annotations.insert(keys::REVISION, new.revision().to_string());
            }
        }),
    }
    complete || deployment.spec.paused
}

/// A sync whose ReplicaSet is refused ends there, and leaves the counts as they were.
pub(super) fn report_refusal(world: &mut World, family: &Family, why: &str) {
    let (deployment, task) = (&*family.deployment, SyncDeployment(family.owner.id()));
    family.tell(world, true, REFUSED, why.into());
    if let Object::Rollout(rollout) = &family.owner {
        return refused::retry_later(world, &**rollout, task);
    }
    refused::retry_later(world, deployment, task);
    if deadline(deployment).is_some() {
        let (condition, now) = (Condition::new(PROGRESSING, false).because(REFUSED, why), world.now);
        world.edit(deployment, |deployment| set(&mut deployment.status, condition, false, now));
    }
}

fn deadline(deployment: &Deployment) -> Option<i32> {
    deployment.spec.progress_deadline_seconds.filter(|seconds| *seconds < i32::MAX)
}

/// A condition that changes moves to the end of the list. One that says the same is left alone unless `renew`.
///
/// Follows `SetDeploymentCondition`.
fn set(status: &mut DeploymentStatus, mut condition: Condition, renew: bool, now: Timestamp) {
    let old = status.conditions.find(&condition.r#type).filter(|old| old.status == condition.status);
    if !renew && old.is_some_and(|old| old.reason == condition.reason) {
        return;
    }
    let since = old.and_then(|old| old.last_transition_time).unwrap_or(now);
    condition.last_update_time = Some(now);
    status.conditions.remove(&condition.r#type);
    status.conditions.set(condition, since);
}

/// Follows `DeploymentController.syncRolloutStatus`.
fn track_progress(world: &mut World, family: &Family, status: &mut DeploymentStatus, created: bool, complete: bool) {
    let (deployment, now) = (&*family.deployment, world.now);
    let Some(deadline) = deadline(deployment) else {
        return status.conditions.remove(PROGRESSING);
    };
    let subject = match &family.new {
        Some(new) => ["ReplicaSet \"", &new.metadata.name, "\""].concat(),
        None => format!("{} {:?}", family.owner.kind(), deployment.metadata.name),
    };
    let progress = |holds, reason, message: &str| Condition::new(PROGRESSING, holds).because(reason, message);
    let unknown = |reason, message| Condition { status: "Unknown".into(), ..progress(false, reason, message) };
    let (before, reason) =
        (&deployment.status, status.conditions.find(PROGRESSING).map(|each| each.reason.clone()).unwrap_or_default());
    let old_pods = |status: &DeploymentStatus| status.replicas.saturating_sub(status.updated_replicas);
    let moved = status.updated_replicas > before.updated_replicas
        || old_pods(status) < old_pods(before)
        || status.ready_replicas > before.ready_replicas
        || status.available_replicas > before.available_replicas;

    if deployment.spec.paused {
        if reason != TIMED_OUT {
            set(status, unknown(PAUSED, "Deployment is paused"), false, now);
        }
        return;
    } else if created {
        set(
            status,
            progress(true, "NewReplicaSetCreated", &subject.replace("ReplicaSet", "Created new replica set")),
            true,
            now,
        );
    } else if complete {
        return set(status, progress(true, COMPLETE, &format!("{subject} has successfully progressed.")), false, now);
    } else if reason == COMPLETE && (status.replicas == status.updated_replicas || family.new.is_none()) {
        // Once a rollout is complete, pods that are lost or added are no rollout, and have no deadline.
        return;
    } else if reason == PAUSED {
        set(status, unknown("DeploymentResumed", "Deployment is resumed"), false, now);
    } else if moved || reason.is_empty() || reason == COMPLETE {
        set(status, progress(true, "ReplicaSetUpdated", &[&subject, " is progressing."].concat()), true, now);
    } else if reason == TIMED_OUT {
        return;
    }
    let last_progress = status.conditions.find(PROGRESSING).and_then(|each| each.last_update_time).unwrap_or(now);
    let (object, due) = (family.owner.id(), last_progress.plus_seconds(deadline.into()));
    if due > now {
        let task = SyncDeployment(object.clone());
        world.agenda.put_off(task, due, Some(Timer { due, object, what: phrase!("timer-progress-deadline") }));
    } else {
        set(status, progress(false, TIMED_OUT, &format!("{subject} has timed out progressing.")), false, now);
    }
}
