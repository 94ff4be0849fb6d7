//! Garbage collection: what goes when its owner does.
//!
//! It acts only when something is deleted, so an object whose owner was never in the input is kept.

use skewlab_api::{Object, ObjectId, Str};

use crate::{
    server::{self, DeleteOptions, FOREGROUND, Propagation},
    world::{Change, Hook, Task, World},
};

pub(crate) const HOOKS: &[Hook] = &[Hook::WatchesAllButActivePods(on_change)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Work {
    /// An object, and the uid of its owner that is gone.
    Collect(ObjectId, Str),
    Finalize(ObjectId),
}

impl Task for Work {
    fn run(&self, world: &mut World) {
        match self {
            Self::Collect(id, owner) => collect(world, id, owner),
            Self::Finalize(id) => finalize(world, id),
        }
    }
}

fn on_change(world: &mut World, change: &Change) {
    let object = change.object();
    let meta = object.meta();
    if change.new.is_some() {
        if meta.is_deleting() && !meta.finalizers.is_empty() && change.concerns_owners() {
            world.agenda.wake(Work::Finalize(object.id()));
        }
        return;
    }
    for dependent in world.store.dependents(&meta.uid) {
        world.agenda.wake(Work::Collect(dependent.id(), meta.uid.clone()));
    }
    if let Some(owner) = world.store.controller_of(meta) {
        // A Recreate rollout waits for the last old pod, and a foreground deletion for the last dependent.
        world.wake_owner(owner.meta());
        if owner.meta().is_deleting() {
            world.agenda.wake(Work::Finalize(owner.id()));
        }
    }
}

/// An object goes with the last of its owners.
///
/// Follows `GarbageCollector.attemptToDeleteItem`.
fn collect(world: &mut World, id: &ObjectId, gone: &Str) {
    let Some(object) = world.store.get(id) else { return };
    match &object.meta().owner_references[..] {
        [only] if only.uid == *gone => server::begin_deletion(world, &object, DeleteOptions::default()),
        _ => server::disown(world, id, gone),
    }
}

/// Carries a foreground deletion down, and lets the object go once no dependent holds it up.
///
/// Follows `GarbageCollector.processDeletingDependentsItem`.
fn finalize(world: &mut World, id: &ObjectId) {
    let is_waiting = |object: &Object| object.meta().finalizers.iter().any(|each| each == FOREGROUND);
    let Some(uid) = world.store.get(id).filter(is_waiting).map(|object| object.meta().uid.clone()) else { return };
    for dependent in world.store.dependents(&uid).filter(|each| !each.meta().is_deleting()).cloned().collect::<Vec<_>>()
    {
        let has_own = world.store.dependents(&dependent.meta().uid).next().is_some();
        let propagation = if has_own { Propagation::Foreground } else { Propagation::Background };
        server::begin_deletion(world, &dependent, DeleteOptions { propagation, ..DeleteOptions::default() });
    }
    let blocks = |each: &Object| {
        each.meta().owner_references.iter().any(|by| by.uid == uid && by.controller && by.block_owner_deletion)
    };
    if !world.store.dependents(&uid).any(blocks) {
        server::edit_meta(world, id, |meta| meta.finalizers.retain(|each| each != FOREGROUND));
    }
}
