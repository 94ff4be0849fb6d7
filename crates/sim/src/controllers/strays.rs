//! Stands in for an owner that is not in the input, and for the kubelet behind a mirror pod: such a pod is replaced
//! from its own spec.

use std::rc::Rc;

use skewlab_api::{Kind, ObjectMeta, Pod, PodPhase, PodStatus, Resource, Str, format_str};

use super::daemon_set;
use crate::{
    server,
    world::{Change, Hook, Memory, Task, World},
};

/// The pods that are yet to be replaced, as they last were.
static LOST: Memory<Vec<Rc<Pod>>> = Memory::new();

pub(crate) const HOOKS: &[Hook] = &[Hook::Watches(Kind::Pod, on_pod)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Replace;

impl Task for Replace {
    fn run(&self, world: &mut World) {
        replace(world);
    }
}

fn owner_kind(pod: &Pod) -> Option<Kind> {
    pod.metadata.controller().map(|owner| owner.owner_kind())
}

/// Whether the replacement takes over the pod's name, and so has to wait until the pod is gone.
fn keeps_name(pod: &Pod) -> bool {
    pod.is_mirror() || owner_kind(pod) == Some(Kind::StatefulSet)
}

fn keeps_node(pod: &Pod) -> bool {
    pod.is_mirror() || owner_kind(pod) == Some(Kind::DaemonSet)
}

fn on_pod(world: &mut World, change: &Change) {
    let (Some(old), new) = change.sides::<Pod>() else { return };
    if !(old.is_mirror() || old.metadata.controller().is_some_and(|owner| world.input.absent.contains_key(&owner.uid)))
    {
        return;
    }
    if old.is_active() && new.is_none_or(|new| !new.is_active() && new.status.phase != PodPhase::Succeeded) {
        world.memory[&LOST].push(old.clone());
    }
    world.agenda.wake(Replace);
}

pub(super) fn forget_namespace(world: &mut World, namespace: &str) {
    world.memory[&LOST].retain(|pod| pod.metadata.namespace != namespace);
}

fn replace(world: &mut World) {
    for pod in std::mem::take(&mut world.memory[&LOST]) {
        if (keeps_name(&pod) || keeps_node(&pod))
            && let Some(lingering) = world.store.pods.get(&pod.key()).cloned()
        {
            world.memory[&LOST].push(pod);
            server::discard(world, &lingering);
        } else if !keeps_node(&pod) || pod.node.as_ref().is_none_or(|node| world.store.nodes.named(node).is_some()) {
            // The spec has been through admission once, and the classes that it went by may not be in the input.
            if let Ok(replacement) = server::identified(world, successor(&pod).into()) {
                world.put(replacement);
            }
        }
    }
}

fn successor(pod: &Pod) -> Pod {
    let ObjectMeta { name, mut generate_name, namespace, labels, annotations, owner_references, .. } =
        pod.metadata.clone();
    if generate_name.is_empty()
        && !keeps_name(pod)
        && let Some(owner) = pod.metadata.controller()
    {
        generate_name = format_str!("{}-", owner.name);
    }
    let name = if keeps_name(pod) { name } else { Str::default() };
    // A mirror pod's owner is its Node, which may be the very object that was replaced.
    let owner_references = if pod.is_mirror() { Rc::default() } else { owner_references };
    let metadata =
        ObjectMeta { name, generate_name, namespace, labels, annotations, owner_references, ..ObjectMeta::default() };
    let status = PodStatus { qos_class: Some(pod.spec.qos_class()), ..PodStatus::default() };
    let mut successor = Pod { metadata, spec: pod.spec.clone(), status: Rc::new(status), ..Pod::default() };
    match &pod.node {
        Some(node) if pod.is_mirror() => successor.node = Some(node.clone()),
        Some(node) if keeps_node(pod) => daemon_set::pin(Rc::make_mut(&mut successor.spec), node),
        _ => {}
    }
    successor
}
