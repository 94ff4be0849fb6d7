//! Garbage collection: what goes when its owner, its node or its namespace does.
//!
//! It acts only when something is deleted, so an object whose owner was never in the input is kept.

use std::rc::Rc;

use skewlab_api::{Key, Node, Object, ObjectId, ObjectMeta, Pod, PodPhase, Resource, Str, keys};

use crate::{Cluster, DeleteOptions, Propagation};

/// Holds an object until its dependents are gone.
pub(crate) const FOREGROUND: &str = "foregroundDeletion";

fn disown(cluster: &mut Cluster, id: &ObjectId, owner: &Str) {
    cluster.edit_meta(id, |meta| Rc::make_mut(&mut meta.owner_references).retain(|by| by.uid != *owner));
}

pub(crate) fn orphan_dependents(cluster: &mut Cluster, owner: &ObjectMeta) {
    for id in cluster.store.dependents(&owner.uid).map(Object::id).collect::<Vec<_>>() {
        disown(cluster, &id, &owner.uid);
    }
}

/// An object goes with the last of its owners.
pub(super) fn collect(cluster: &mut Cluster, id: &ObjectId, gone: &Str) {
    let Some(object) = cluster.store.get(id) else { return };
    match &object.meta().owner_references[..] {
        [only] if only.uid == *gone => cluster.begin_deletion(&object, DeleteOptions::default()),
        _ => disown(cluster, id, gone),
    }
}

/// Carries a foreground deletion down, and lets the object go once no dependent holds it up.
pub(super) fn finalize(cluster: &mut Cluster, id: &ObjectId) {
    let is_waiting = |object: &Object| object.meta().finalizers.iter().any(|each| each == FOREGROUND);
    let Some(uid) = cluster.store.get(id).filter(is_waiting).map(|object| object.meta().uid.clone()) else { return };
    for dependent in
        cluster.store.dependents(&uid).filter(|each| !each.meta().is_deleting()).cloned().collect::<Vec<_>>()
    {
        let has_own = cluster.store.dependents(&dependent.meta().uid).next().is_some();
        let propagation = if has_own { Propagation::Foreground } else { Propagation::Background };
        cluster.begin_deletion(&dependent, DeleteOptions { propagation, ..DeleteOptions::default() });
    }
    let blocks = |each: &Object| {
        each.meta().owner_references.iter().any(|by| by.uid == uid && by.controller && by.block_owner_deletion)
    };
    if !cluster.store.dependents(&uid).any(blocks) {
        cluster.edit_meta(id, |meta| meta.finalizers.retain(|each| each != FOREGROUND));
    }
}

/// A deleted node's pods go at once. The real collector first waits about a minute, in case the node comes back.
pub(super) fn collect_pods(cluster: &mut Cluster, node: &Key) {
    if cluster.store.nodes.get(node).is_none() {
        for pod in cluster.store.pods_on(&node.name).cloned().collect::<Vec<_>>() {
            cluster.disrupt(&pod, "DeletionByPodGC", "PodGC: node no longer exists", DeleteOptions::AT_ONCE);
            mark_failed(cluster, &pod);
        }
    }
}

pub(crate) fn is_out_of_service(node: &Node) -> bool {
    node.spec.taints.iter().any(|taint| taint.key == keys::TAINT_OUT_OF_SERVICE)
}

/// Deletes a pod that is terminating on a node that is out of service, since no kubelet will confirm that it stopped.
pub(crate) fn collect_if_out_of_service(cluster: &mut Cluster, pod: &Rc<Pod>, node: &Node) {
    if pod.metadata.is_deleting() && !node.is_ready() && is_out_of_service(node) {
        cluster.begin_deletion(&pod.clone().into_object(), DeleteOptions::AT_ONCE);
        mark_failed(cluster, pod);
    }
}

/// A finalizer may keep a collected pod, which then no longer counts as running.
fn mark_failed(cluster: &mut Cluster, pod: &Pod) {
    if !pod.is_finished() {
        cluster.edit(pod, |pod| pod.status_mut().phase = PodPhase::Failed);
    }
}

pub(super) fn empty_namespace(cluster: &mut Cluster, namespace: &Key) {
    for object in cluster.store.all().filter(|object| object.meta().namespace == namespace.name).collect::<Vec<_>>() {
        cluster.begin_deletion(&object, DeleteOptions::default());
    }
    cluster.memory.strays.retain(|pod| pod.metadata.namespace != namespace.name);
}
