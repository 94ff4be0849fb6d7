//! Stands in for an owner that is not in the input, and for the kubelet behind a mirror pod: such a pod is replaced
//! from its own spec.

use std::rc::Rc;

use skewlab_api::{Kind, ObjectMeta, Pod, PodPhase, PodStatus, Resource, Str, format_str};

use super::{Task, daemon_set};
use crate::Cluster;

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

pub(crate) fn on_pod_change(cluster: &mut Cluster, old: &Rc<Pod>, new: Option<&Rc<Pod>>) {
    if !(old.is_mirror()
        || old.metadata.controller().is_some_and(|owner| cluster.input.absent.contains_key(&owner.uid)))
    {
        return;
    }
    if old.is_active() && new.is_none_or(|new| !new.is_active() && new.status.phase != PodPhase::Succeeded) {
        cluster.memory.strays.push(old.clone());
    }
    cluster.agenda.wake(Task::ReplaceStrays);
}

pub(super) fn replace(cluster: &mut Cluster) {
    for pod in std::mem::take(&mut cluster.memory.strays) {
        let lingering = cluster.store.pods.get(&pod.key()).filter(|_| keeps_name(&pod) || keeps_node(&pod)).cloned();
        if let Some(lingering) = lingering {
            cluster.memory.strays.push(pod);
            cluster.discard(&lingering);
        } else if !keeps_node(&pod) || pod.node.as_ref().is_none_or(|node| cluster.store.nodes.named(node).is_some()) {
            // The spec has been through admission once, and the classes that it went by may not be in the input.
            if let Ok(replacement) = cluster.identified(successor(&pod).into()) {
                cluster.put(replacement);
            }
        }
    }
}

fn successor(pod: &Pod) -> Pod {
    let ObjectMeta { name, mut generate_name, namespace, labels, annotations, owner_references, .. } =
        pod.metadata.clone();
    if let Some(owner) = pod.metadata.controller().filter(|_| generate_name.is_empty() && !keeps_name(pod)) {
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
