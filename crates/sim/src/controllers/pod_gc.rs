//! The pod garbage collector: pods that no kubelet will ever confirm to have stopped.

use std::rc::Rc;

use skewlab_api::{Key, Kind, Node, Pod, PodPhase, Resource, keys};

use crate::{
    server::{self, DeleteOptions},
    world::{Change, Hook, Task, World},
};

pub(crate) const HOOKS: &[Hook] = &[Hook::Watches(Kind::Node, on_node)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct CollectPods(Key);

impl Task for CollectPods {
    fn run(&self, world: &mut World) {
        collect_pods(world, &self.0);
    }
}

fn on_node(world: &mut World, change: &Change) {
    if change.new.is_none() {
        world.agenda.wake(CollectPods(change.object().meta().key()));
    }
}

/// A deleted node's pods go at once. The real collector first waits about a minute, in case the node comes back.
///
/// Follows `PodGCController.gcOrphaned`.
fn collect_pods(world: &mut World, node: &Key) {
    if world.store.nodes.get(node).is_none() {
        for pod in world.store.pods_on(&node.name).cloned().collect::<Vec<_>>() {
            server::disrupt(world, &pod, "DeletionByPodGC", "PodGC: node no longer exists", DeleteOptions::AT_ONCE);
            mark_failed(world, &pod);
        }
    }
}

pub(crate) fn is_out_of_service(node: &Node) -> bool {
    node.spec.taints.iter().any(|taint| taint.key == keys::TAINT_OUT_OF_SERVICE)
}

/// Deletes a pod that is terminating on a node that is out of service, since no kubelet will confirm that it stopped.
///
/// Follows `PodGCController.gcTerminating`.
pub(crate) fn collect_if_out_of_service(world: &mut World, pod: &Rc<Pod>, node: &Node) {
    if pod.metadata.is_deleting() && !node.is_ready() && is_out_of_service(node) {
        server::begin_deletion(world, &pod.clone().into_object(), DeleteOptions::AT_ONCE);
        mark_failed(world, pod);
    }
}

/// A finalizer may keep a collected pod, which then no longer counts as running.
fn mark_failed(world: &mut World, pod: &Pod) {
    if !pod.is_finished() {
        world.edit(pod, |pod| pod.status_mut().phase = PodPhase::Failed);
    }
}
