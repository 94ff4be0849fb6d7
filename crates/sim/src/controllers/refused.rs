//! Tasks that admission or the cloud refused. Real controllers retry on a timer. Waking them when a retry might succeed
//! comes to the same, and ends.

use std::collections::BTreeMap;

use skewlab_api::{Kind, Node, ObjectId, Resource};

use crate::world::{Change, Hook, Memory, Task, Ticket, World};

/// The order of the retries, by the kind that each task is about. Any other kind comes last.
const ORDER: [Kind; 8] = [
    Kind::Deployment,
    Kind::ReplicaSet,
    Kind::ReplicationController,
    Kind::StatefulSet,
    Kind::DaemonSet,
    Kind::Job,
    Kind::PersistentVolumeClaim,
    Kind::Pod,
];

static REFUSED: Memory<BTreeMap<(usize, ObjectId), Ticket>> = Memory::new();

pub(crate) const HOOKS: &[Hook] = &[
    Hook::Watches(Kind::LimitRange, retry_all),
    Hook::Watches(Kind::PriorityClass, retry_all),
    Hook::Watches(Kind::RuntimeClass, retry_all),
    Hook::Watches(Kind::ResourceQuota, retry_all),
    Hook::Watches(Kind::Node, on_node),
    Hook::Watches(Kind::PersistentVolumeClaim, on_claim),
];

/// An object has one task waiting for a retry.
pub(crate) fn retry_later<T: Resource>(world: &mut World, object: &T, task: impl Task) {
    let rank = ORDER.iter().position(|kind| *kind == T::KIND).unwrap_or(ORDER.len());
    world.memory[&REFUSED].insert((rank, ObjectId::of(object)), world.agenda.ticket(task));
}

fn on_node(world: &mut World, change: &Change) {
    let (old, new) = change.sides::<Node>();
    if old.zip(new).is_none_or(|(old, new)| old.metadata.labels != new.metadata.labels) {
        retry_all(world, change);
    }
}

fn on_claim(world: &mut World, change: &Change) {
    if change.new.is_none() {
        retry_all(world, change);
    }
}

fn retry_all(world: &mut World, _: &Change) {
    for ticket in std::mem::take(&mut world.memory[&REFUSED]).into_values() {
        world.agenda.wake_by(ticket);
    }
}
