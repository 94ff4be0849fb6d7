//! The namespace controller: what is in a namespace goes with it.

use skewlab_api::{Key, Kind};

use super::strays;
use crate::{
    server::{self, DeleteOptions},
    world::{Change, Hook, Task, World},
};

pub(crate) const HOOKS: &[Hook] = &[Hook::Watches(Kind::Namespace, on_namespace)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct EmptyNamespace(Key);

impl Task for EmptyNamespace {
    fn run(&self, world: &mut World) {
        empty_namespace(world, &self.0);
    }
}

fn on_namespace(world: &mut World, change: &Change) {
    if change.new.is_none() {
        world.agenda.wake(EmptyNamespace(change.object().meta().key()));
    }
}

/// Follows `namespacedResourcesDeleter.deleteAllContent`.
fn empty_namespace(world: &mut World, namespace: &Key) {
    for object in world.store.all().filter(|object| object.meta().namespace == namespace.name).collect::<Vec<_>>() {
        server::begin_deletion(world, &object, DeleteOptions::default());
    }
    strays::forget_namespace(world, &namespace.name);
}
