//! The pod garbage collector: pods that no kubelet will ever confirm to have stopped.

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{Key, Kind, Node, Pod, PodPhase, Resource, Str, keys};
use skewlab_phrase::phrase;

use crate::{
    server::{self, DeleteOptions},
    world::{Change, Hook, Memory, Task, World},
};

/// How often the collector looks.
const PERIOD_SECONDS: i64 = 20;
/// Until it misses a node, and 40 more in which that may appear.
const QUARANTINE_SECONDS: i64 = PERIOD_SECONDS + 40;
/// An owner replaces a collected pod with another for the same node, without end. After this many, the next ones stay.
const COLLECTIONS_PLAYED: usize = 10;

/// By the owner's uid: how many of its pods were collected for naming no node.
static COLLECTED: Memory<BTreeMap<Str, usize>> = Memory::new();
/// Until a node has been removed, or a pod has named one that is not there, a pod that stays on its node is no stray.
static MISSES_NODES: Memory<bool> = Memory::new();

pub(crate) const HOOKS: &[Hook] = &[Hook::Watches(Kind::Node, on_node), Hook::Watches(Kind::Pod, on_pod)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct CollectPods(Key);

impl Task for CollectPods {
    fn run(&self, world: &mut World) {
        collect_pods(world, &self.0);
    }
}

fn on_node(world: &mut World, change: &Change) {
    if change.new.is_none() {
        world.memory[&MISSES_NODES] = true;
        world.agenda.wake(CollectPods(change.object().meta().key()));
    }
}

/// A deleted node's pods go at once. The real collector first waits about a minute, in case the node comes back.
///
/// Follows `PodGCController.gcOrphaned`.
fn collect_pods(world: &mut World, node: &Key) {
    if world.store.nodes.get(node).is_none() {
        for pod in world.store.pods_on(&node.name).cloned().collect::<Vec<_>>() {
            collect(world, &pod);
        }
    }
}

fn collect(world: &mut World, pod: &Rc<Pod>) {
    server::disrupt(world, pod, "DeletionByPodGC", "PodGC: node no longer exists", DeleteOptions::AT_ONCE);
    mark_failed(world, pod);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct CollectStray(Key);

impl Task for CollectStray {
    fn run(&self, world: &mut World) {
        collect_stray(world, &self.0);
    }
}

/// A pod of the input is left alone: it is likelier that its node was left out.
fn names_no_node(world: &World, pod: &Pod) -> bool {
    pod.node.as_ref().is_some_and(|node| world.store.nodes.named(node).is_none())
        && world.input.document_of(pod).is_none()
}

fn on_pod(world: &mut World, change: &Change) {
    let Some(pod) = change.object().downcast::<Pod>() else { return };
    let Some(node) = &pod.node else { return };
    let has_stayed = change.sides::<Pod>().0.is_some_and(|old| old.node == pod.node);
    if (has_stayed && !world.memory[&MISSES_NODES]) || world.store.nodes.named(node).is_some() {
        return;
    }
    world.memory[&MISSES_NODES] = true;
    if names_no_node(world, pod) {
        world.agenda.wake(CollectStray(pod.key()));
    }
}

fn collect_stray(world: &mut World, key: &Key) {
    let Some(pod) = world.store.pods.get(key).filter(|pod| names_no_node(world, pod)).cloned() else { return };
    let owner = pod.metadata.controller().map(|owner| &owner.uid);
    let is_played_out = owner.and_then(|owner| world.memory[&COLLECTED].get(owner)) >= Some(&COLLECTIONS_PLAYED);
    if is_played_out && !pod.metadata.is_deleting() {
        let node = pod.node.as_deref().unwrap_or_default();
        return world.assume(phrase!("assumed-endless-collection", node = node, count = COLLECTIONS_PLAYED));
    }
    let due = pod.metadata.created().plus_seconds(QUARANTINE_SECONDS);
    if world.timer_has_fired(CollectStray(key.clone()), due, &*pod, phrase!("timer-no-such-node")) {
        owner.inspect(|owner| *world.memory[&COLLECTED].entry(Str::clone(owner)).or_default() += 1);
        collect(world, &pod);
    }
}

pub(crate) fn is_out_of_service(node: &Node) -> bool {
    node.spec.taints.iter().any(|taint| taint.key == keys::TAINT_OUT_OF_SERVICE)
}

/// Deletes a pod that is terminating on a node that is out of service, since no kubelet will confirm that it stopped.
///
/// Follows `PodGCController.gcTerminating`.
pub(crate) fn collect_if_out_of_service(world: &mut World, pod: &Rc<Pod>, node: &Node, task: impl Task) {
    let rounds = world.now.since(world.began()).as_millis().div_ceil(PERIOD_SECONDS as u128 * 1000) as i64;
    let next_look = world.began().plus_seconds(rounds * PERIOD_SECONDS);
    if pod.metadata.is_deleting() && !node.is_ready() && is_out_of_service(node) && world.has_waited(task, next_look) {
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
