//! Who wakes when an object changes.

use std::rc::Rc;

use skewlab_api::{
    ClaimPhase, Kind, Node, Object, ObjectId, ObjectMeta, PersistentVolume, PersistentVolumeClaim, Pod, Resource,
    TaintEffect,
};

use crate::{
    Change, Cluster, autoscaler, cloud,
    controllers::{Task, budget, job, strays},
    kubelet,
};

/// Owners and budgets look at all their pods when they wake. If the scheduler's work on each pod woke them, a workload
/// would cost the square of its size.
fn concerns_owners(change: &Change) -> bool {
    let (Some(old), Some(new)) = change.sides::<Pod>() else { return true };
    old.status.phase != new.status.phase || old.ready_since() != new.ready_since() || old.metadata != new.metadata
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
        _ => false,
    }
}

impl Cluster {
    pub(crate) fn announce(&mut self, change: &Change) {
        let object = change.object();
        if !matches!(object, Object::Pod(_)) && !is_only_status(change) {
            self.wake_own_controller(object.id());
        }
        let concerns_owners = concerns_owners(change);
        if concerns_owners {
            self.wake_relatives(change);
        }
        budget::observe(self, change, concerns_owners);
        self.tell_queue(change);
        cloud::observe(self, change);
        autoscaler::observe(self, change);
        let (appeared, removed) = (change.old.is_none(), change.new.is_none());
        match object {
            Object::Pod(pod) => self.on_pod(pod, change),
            Object::Node(node) => self.on_node(node, change),
            Object::PersistentVolumeClaim(claim) => self.on_claim(claim, removed),
            Object::PersistentVolume(volume) => self.on_volume(volume, change),
            Object::StorageClass(_) => self.wake_unbound_claims(),
            Object::LimitRange(_) | Object::PriorityClass(_) | Object::RuntimeClass(_) => {
                self.templates.clear();
                self.retry_refused();
            }
            Object::ResourceQuota(_) => self.retry_refused(),
            Object::Namespace(namespace) if removed => self.agenda.wake(Task::EmptyNamespace(namespace.key())),
            _ => {}
        }
        let namespace = &object.meta().namespace;
        let stopped = matches!(object, Object::Pod(pod) if !pod.is_active());
        if removed || stopped || (appeared && object.kind() != Kind::Pod) {
            for quota in self.store.quotas.in_namespace(namespace) {
                self.agenda.wake(Task::Quota(quota.key()));
            }
        }
    }

    pub(crate) fn wake_own_controller(&mut self, id: ObjectId) {
        if let Some(task) = Task::managing(id) {
            self.agenda.wake(task);
        }
    }

    fn wake_controller_of(&mut self, meta: &ObjectMeta) {
        if let Some(owner) = meta.controller() {
            self.wake_own_controller(ObjectId { kind: owner.owner_kind(), key: meta.sibling(&owner.name) });
        }
    }

    /// Owners, would-be owners, and the garbage collector.
    fn wake_relatives(&mut self, change: &Change) {
        let object = change.object();
        let meta = object.meta();
        let was = change.old.as_ref().map(Object::meta);
        self.wake_controller_of(meta);
        if let Some(was) = was.filter(|was| was.owner_references != meta.owner_references) {
            self.wake_controller_of(was);
        }
        let is_newly_adoptable = change.new.is_some()
            && meta.controller().is_none()
            && was.is_none_or(|was| was.labels != meta.labels || was.controller().is_some());
        if is_newly_adoptable {
            self.wake_adopters(object);
        }
        if change.new.is_none() {
            for dependent in self.store.dependents(&meta.uid) {
                self.agenda.wake(Task::Collect(dependent.id(), meta.uid.clone()));
            }
            if let Some(owner) = self.store.controller_of(meta) {
                // A Recreate rollout waits for the last old pod, and a foreground deletion for the last dependent.
                self.wake_controller_of(owner.meta());
                if owner.meta().is_deleting() {
                    self.agenda.wake(Task::Finalize(owner.id()));
                }
            }
        } else if meta.is_deleting() && !meta.finalizers.is_empty() {
            self.agenda.wake(Task::Finalize(object.id()));
        }
    }

    fn wake_adopters(&mut self, orphan: &Object) {
        let (store, meta) = (&self.store, orphan.meta());
        macro_rules! wake {
            ($table:ident, $task:ident, |$owner:ident| $selects:expr) => {
                for $owner in store.$table.in_namespace(&meta.namespace).filter(|$owner| $selects) {
                    self.agenda.wake(Task::$task($owner.key()));
                }
            };
        }
        match orphan {
            Object::ReplicaSet(_) => wake!(deployments, Deployment, |owner| owner.spec.selector.matches(&meta.labels)),
            Object::Pod(_) => {
                wake!(replica_sets, ReplicaSet, |owner| owner.spec.selector.matches(&meta.labels));
                wake!(replication_controllers, ReplicationController, |owner| owner
                    .spec
                    .selector
                    .is_subset_of(&meta.labels));
                wake!(stateful_sets, StatefulSet, |owner| owner.spec.selector.matches(&meta.labels));
                wake!(daemon_sets, DaemonSet, |owner| owner.spec.selector.matches(&meta.labels));
            }
            _ => {}
        }
    }

    fn on_pod(&mut self, pod: &Rc<Pod>, change: &Change) {
        let (old, new) = change.sides::<Pod>();
        if let Some(node) = &pod.node {
            if !kubelet::is_at_rest(pod) {
                self.agenda.wake(Task::Kubelet(pod.key()));
            }
            let is_tainted =
                |node: &Rc<Node>| node.spec.taints.iter().any(|taint| taint.effect == TaintEffect::NoExecute);
            if self.store.nodes.named(node).is_some_and(is_tainted) {
                self.agenda.wake(Task::TaintEviction(pod.key()));
            }
            if self.memory.memory_watched.contains(node) {
                self.agenda.wake(Task::NodeMemory(node.clone()));
            }
        } else if pod.reserved_node.is_some() {
            self.agenda.wake(Task::Bind(pod.key()));
        }
        if old.is_none() && pod.spec.volumes.iter().any(|volume| volume.ephemeral.is_some()) {
            self.agenda.wake(Task::EphemeralVolumes(pod.key()));
        }
        if new.is_none() {
            pod.claims().for_each(|claim| self.agenda.wake(Task::Claim(claim)));
        }
        if let Some(old) = old {
            job::on_pod_change(self, old, new);
            strays::on_pod_change(self, old, new);
        }
    }

    fn on_node(&mut self, node: &Rc<Node>, change: &Change) {
        let (old, new) = change.sides::<Node>();
        self.agenda.wake(Task::NodeLifecycle(node.key()));
        if old.is_some_and(|old| !old.is_ready()) || !node.is_ready() || self.memory.has_unready_nodes {
            self.agenda.wake(Task::ZoneEviction);
        }
        for set in self.store.daemon_sets.iter() {
            self.agenda.wake(Task::DaemonSet(set.key()));
        }
        for pod in self.store.pods_on_or_bound_for(&node.metadata.name) {
            let tasks = if pod.node.is_some() {
                &[Task::Kubelet, Task::TaintEviction][..]
            } else {
                &[Task::Bind as fn(_) -> _]
            };
            tasks.iter().for_each(|task| self.agenda.wake(task(pod.key())));
        }
        if new.is_none() {
            self.agenda.wake(Task::CollectPods(node.key()));
        }
        if old.zip(new).is_none_or(|(old, new)| old.metadata.labels != new.metadata.labels) {
            self.retry_refused();
        }
    }

    fn on_claim(&mut self, claim: &Rc<PersistentVolumeClaim>, removed: bool) {
        let key = claim.key();
        for volume in self.store.volumes_naming(&key) {
            self.agenda.wake(Task::Volume(volume.key()));
        }
        for pod in self.store.pods_using(&key).cloned().collect::<Vec<_>>() {
            if pod.reserved_node.is_some() {
                self.agenda.wake(Task::Bind(pod.key()));
            }
            if removed {
                self.agenda.wake(Task::EphemeralVolumes(pod.key()));
                self.wake_controller_of(&pod.metadata);
            }
        }
        if removed {
            self.retry_refused();
        }
    }

    fn on_volume(&mut self, volume: &Rc<PersistentVolume>, change: &Change) {
        let (old, new) = change.sides::<PersistentVolume>();
        for claim in old.into_iter().chain(new).filter_map(|volume| volume.spec.claim_ref.as_ref()) {
            self.agenda.wake(Task::Claim(claim.key()));
        }
        if volume.spec.claim_ref.is_none() {
            self.wake_unbound_claims();
        }
    }

    fn wake_unbound_claims(&mut self) {
        for claim in self.store.claims.iter().filter(|claim| claim.status.phase != ClaimPhase::Bound) {
            self.agenda.wake(Task::Claim(claim.key()));
        }
    }

    /// Real controllers retry on a timer. Waking them when a retry might succeed comes to the same, and ends.
    fn retry_refused(&mut self) {
        for task in std::mem::take(&mut self.memory.refused) {
            self.agenda.wake(task);
        }
    }
}
