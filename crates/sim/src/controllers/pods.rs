//! What the workload controllers have in common.

use std::{cmp::Reverse, rc::Rc};

use skewlab_api::{
    Count, Key, LabelSelector, Labels, ObjectId, ObjectMeta, Pod, PodPhase, PodTemplate, Resource, Tabled, Timestamp,
    format_str,
};
use skewlab_phrase::phrase;

use super::refused;
use crate::{
    server,
    world::{ApiError, Note, Notice, Source, Task, World},
};

/// Adopts the unmanaged objects that the selector matches, lets go of those that it no longer does, and returns
/// what the owner then manages.
///
/// Follows `BaseControllerRefManager.ClaimObject`.
pub(super) fn claim<T: Resource>(
    world: &mut World,
    owner: &impl Resource,
    selector: &LabelSelector,
    may_adopt: impl Fn(&T) -> bool,
) -> Vec<Rc<T>> {
    let meta = owner.meta();
    let owned = world.store.owned_by::<T>(meta);
    if meta.is_deleting() {
        return owned;
    }
    let matches = |each: &Rc<T>| selector.matches(&each.meta().labels);
    let orphans = world.store.unmanaged::<T>(&meta.namespace);
    let adopted = orphans.filter(|each| matches(each) && !each.meta().is_deleting() && may_adopt(each));
    let adopted: Vec<_> = adopted.map(|each| ObjectId::of(&**each)).collect();
    // Replicas share their labels, so one answer serves them all.
    let sample = owned.first().filter(|first| matches(first)).map(|first| &first.meta().labels);
    let stays = |each: &Rc<T>| sample.is_some_and(|labels| labels.is_copy_of(&each.meta().labels)) || matches(each);
    let released: Vec<_> = owned.iter().filter(|each| !stays(each)).map(|each| ObjectId::of(&**each)).collect();
    if adopted.is_empty() && released.is_empty() {
        return owned;
    }
    for id in adopted {
        server::edit_meta(world, &id, |orphan| {
            Rc::make_mut(&mut orphan.owner_references).push(owner.controller_reference())
        });
    }
    for id in released {
        server::edit_meta(world, &id, |freed| {
            Rc::make_mut(&mut freed.owner_references).retain(|by| by.uid != meta.uid)
        });
    }
    world.store.owned_by(meta)
}

/// A pod with the template's metadata and no spec yet, to be named after its owner.
///
/// Follows `GetPodFromTemplate`.
pub(super) fn blank(owner: &impl Resource, template: &PodTemplate) -> Pod {
    let metadata = ObjectMeta {
        generate_name: format_str!("{}-", owner.meta().name),
        namespace: owner.meta().namespace.clone(),
        labels: template.metadata.labels.clone(),
        annotations: template.metadata.annotations.clone(),
        finalizers: template.metadata.finalizers.clone(),
        owner_references: Rc::new(vec![owner.controller_reference()]),
        ..ObjectMeta::default()
    };
    Pod { metadata, spec: template.spec.clone(), ..Pod::default() }
}

/// Records how the creation of a pod went. After a refusal, the task is woken when a retry might succeed.
pub(super) fn report_creation<T: Task>(
    world: &mut World,
    source: Source<'_>,
    owner: &impl Resource,
    task: impl FnOnce() -> T,
    outcome: Result<Rc<Pod>, ApiError>,
) -> Result<Rc<Pod>, ApiError> {
    match &outcome {
        Ok(pod) => source.note_of(world, pod.clone(), creation),
        Err(error) => {
            source.warn(world, owner, "FailedCreate", format!("Error creating: {error}"));
            refused::retry_later(world, owner, task());
        }
    }
    outcome
}

fn creation(Pod { metadata, .. }: &Pod) -> Note {
    let owner = metadata.controller().expect("a controller's pod names it");
    let object = ObjectId { kind: owner.owner_kind(), key: metadata.sibling(&owner.name) };
    let message = ["Created pod: ", &metadata.name].concat();
    Note { object, uid: owner.uid.clone(), reason: "SuccessfulCreate", message }
}

pub(super) fn delete(world: &mut World, source: Source<'_>, owner: &impl Resource, pod: &Rc<Pod>) {
    if !pod.metadata.is_deleting() {
        server::discard(world, pod);
        source.note(world, owner, "SuccessfulDelete", format!("Deleted pod: {}", pod.metadata.name));
    }
}

pub(super) fn is_available(pod: &Pod, min_ready_seconds: Count, now: Timestamp) -> bool {
    pod.ready_since().is_some_and(|since| min_ready_seconds == 0 || since.plus_seconds(min_ready_seconds.into()) <= now)
}

/// Counts the available pods, and has the task woken when the next one will be.
pub(super) fn count_available<'a>(
    world: &mut World,
    owner: &impl Resource,
    task: impl Task,
    pods: impl Iterator<Item = &'a Rc<Pod>> + Clone,
    min_ready_seconds: Count,
) -> Count {
    let now = world.now;
    let available = |pod: &&Rc<Pod>| is_available(pod, min_ready_seconds, now);
    if min_ready_seconds > 0
        && let Some(since) = pods.clone().filter(|pod| !available(pod)).filter_map(|pod| pod.ready_since()).min()
    {
        let due = since.plus_seconds(min_ready_seconds.into());
        world.timer_has_fired(task, due, owner, phrase!("timer-min-ready"));
    }
    pods.filter(available).count() as Count
}

/// The start of every controller's order of deletion: unplaced pods, then those not running, then those not ready.
///
/// Follows `ActivePodsWithRanks.Less`.
pub(super) fn usefulness(pod: &Pod) -> (bool, u8, bool) {
    let phase = match pod.status.phase {
        PodPhase::Running => 2,
        PodPhase::Unknown => 1,
        _ => 0,
    };
    (pod.node.is_some(), phase, pod.is_ready())
}

/// A pod that has restarted more goes first.
pub(super) fn steadiness(pod: &Pod) -> Reverse<i32> {
    Reverse(pod.status.container_statuses.iter().map(|each| each.restart_count).max().unwrap_or(0))
}

/// Wakes each owner that selects an orphan of the kind `T`.
pub(super) fn wake_adopters<T: Resource, Owner: Tabled, Work: Task>(
    world: &mut World,
    notice: Notice<'_>,
    selects: fn(&Owner, &Labels) -> bool,
    task: fn(Key) -> Work,
) {
    let Notice::Orphan(object) = notice else { return };
    let Some(orphan) = object.downcast::<T>().map(|orphan| orphan.meta()) else { return };
    for owner in Owner::table(&world.store).in_namespace(&orphan.namespace) {
        if selects(owner, &orphan.labels) {
            world.agenda.wake(task(owner.key()));
        }
    }
}
