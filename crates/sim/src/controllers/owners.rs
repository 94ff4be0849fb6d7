//! Wakes an object's own controller, its owner's, and any that might adopt it.

use skewlab_api::Object;

use crate::world::{Change, Hook, Notice, World};

pub(crate) const HOOKS: &[Hook] = &[Hook::WatchesAll(on_change)];

fn on_change(world: &mut World, change: &Change) {
    let object = change.object();
    if !matches!(object, Object::Pod(_)) && !is_only_status(change) {
        world.wake_manager(object.id());
    }
    if !change.concerns_owners() {
        return;
    }
    let meta = object.meta();
    let was = change.old.as_ref().map(Object::meta);
    world.wake_owner(meta);
    if let Some(was) = was.filter(|was| was.owner_references != meta.owner_references) {
        world.wake_owner(was);
    }
    let is_newly_adoptable = change.new.is_some()
        && meta.controller().is_none()
        && was.is_none_or(|was| was.labels != meta.labels || was.controller().is_some());
    if is_newly_adoptable {
        world.announce(Notice::Orphan(object));
    }
}

/// Whether it is the controller's own report, from which it would learn nothing.
fn is_only_status(change: &Change) -> bool {
    match (&change.old, &change.new) {
        (Some(Object::ReplicaSet(old)), Some(Object::ReplicaSet(new))) => {
            old.spec == new.spec && old.metadata == new.metadata
        }
        (Some(Object::Deployment(old)), Some(Object::Deployment(new))) => {
            old.spec == new.spec && old.metadata == new.metadata
        }
        (Some(Object::Rollout(old)), Some(Object::Rollout(new))) => {
            old.spec == new.spec && old.metadata == new.metadata
        }
        _ => false,
    }
}
