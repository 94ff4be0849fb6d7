//! Passes on a change to a node or a claim pod by pod, so that one pod's tasks all come before the next pod's.

use skewlab_api::Kind;

use crate::world::{Change, Hook, Notice, World};

pub(crate) const HOOKS: &[Hook] =
    &[Hook::Watches(Kind::Node, on_node), Hook::Watches(Kind::PersistentVolumeClaim, on_claim)];

fn on_node(world: &mut World, change: &Change) {
    let pods: Vec<_> = world.store.pods_on_or_bound_for(&change.object().meta().name).cloned().collect();
    for pod in &pods {
        world.announce(Notice::NodeChanged(pod));
    }
}

fn on_claim(world: &mut World, change: &Change) {
    let is_removed = change.new.is_none();
    let pods: Vec<_> = world.store.pods_using(&change.object().meta().key()).cloned().collect();
    for pod in &pods {
        world.announce(Notice::ClaimChanged { pod, is_removed });
        if is_removed {
            // A StatefulSet makes the claim again.
            world.wake_owner(&pod.metadata);
        }
    }
}
