//! Makes a dump, or a part of one, hang together: ties objects to their owners, and rebuilds what it leaves out.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use rustc_hash::{FxHashMap, FxHashSet};
use skewlab_api::{
    Deployment, Key, Kind, Labels, Object, ObjectId, ObjectMeta, Overhead, OwnerReference, PersistentVolume,
    PersistentVolumeClaim, Pod, PodTemplate, PriorityClass, ReplicaSet, ReplicaSetSpec, Resource, RuntimeClass,
    StatefulSet, StorageClass, Str, VolumePhase, keys, sorting::Sort,
};

use super::Entry;
use crate::{
    controllers::{
        provisioner::{self, Reach},
        revisions,
    },
    server::admission,
    world::{Assumption, World},
};

/// The entries, by name.
struct Parts<'a> {
    entries: &'a mut Vec<Entry>,
    index: FxHashMap<ObjectId, usize>,
}

/// Returns the uids that are referred to and absent; for an owner, with the number of its pods.
pub(super) fn prepare(world: &mut World, entries: &mut Vec<Entry>, frozen: bool) -> BTreeMap<Str, i32> {
    assign_uids(world, entries);
    let index = entries.iter().enumerate().map(|(index, entry)| (entry.object.id(), index)).collect();
    let mut parts = Parts { entries, index };
    parts.tie_to_owners();
    parts.tie_volumes_to_claims();
    if frozen {
        return BTreeMap::new();
    }
    parts.rebuild_classes(world);
    parts.rebuild_replica_sets(world);
    parts.rebuild_revisions(world);
    parts.rebuild_volumes(world);
    parts.absent(world)
}

/// An object that was copied and renamed shares its original's uid, and gets its own.
fn assign_uids(world: &mut World, entries: &mut [Entry]) {
    let mut seen = FxHashSet::default();
    for entry in entries {
        let (kind, meta) = (entry.object.kind(), entry.object.meta_mut());
        if meta.uid.is_empty() || !seen.insert(meta.uid.clone()) {
            meta.uid = world.chance.uid(kind.name(), &meta.namespace, &meta.name);
        }
        // The Job controller here needs no finalizer to count its pods, and so would never remove one.
        meta.finalizers.retain(|each| each != "batch.kubernetes.io/job-tracking");
    }
}

fn owner_id(owner: &OwnerReference, dependent: &ObjectMeta) -> ObjectId {
    let kind = owner.owner_kind();
    let key = if kind.is_namespaced() == Some(false) {
        Key::global(owner.name.clone())
    } else {
        dependent.sibling(&owner.name)
    };
    ObjectId { kind, key }
}

impl Parts<'_> {
    fn all<T: Resource>(&self) -> Vec<Rc<T>> {
        self.entries.iter().filter_map(|entry| entry.object.downcast().cloned()).collect()
    }

    fn find<T: Resource>(&self, key: Key) -> Option<&Rc<T>> {
        self.entries[*self.index.get(&ObjectId { kind: T::KIND, key })?].object.downcast()
    }

    fn add(&mut self, object: impl Into<Object>) {
        let object = object.into();
        self.index.insert(object.id(), self.entries.len());
        self.entries.push(Entry { object, document: None, is_admitted: true, is_established: true });
    }

    /// The pods of each controller, by the controller's name.
    fn pods_by_controller(&self) -> BTreeMap<ObjectId, Vec<Rc<Pod>>> {
        let mut owned = BTreeMap::<_, Vec<_>>::new();
        for pod in self.all::<Pod>() {
            if let Some(owner) = pod.metadata.controller() {
                owned.entry(owner_id(owner, &pod.metadata)).or_default().push(pod.clone());
            }
        }
        owned
    }

    /// An owner is known by its name, since its uid may have been stripped, or its manifest pasted in its place.
    fn tie_to_owners(&mut self) {
        for dependent in 0..self.entries.len() {
            let meta = self.entries[dependent].object.meta();
            let owners: Vec<_> =
                meta.owner_references.iter().map(|owner| self.index.get(&owner_id(owner, meta)).copied()).collect();
            let is_placed = matches!(&self.entries[dependent].object, Object::Pod(pod) if pod.node.is_some());
            self.entries[dependent].is_established |= is_placed || owners.iter().any(Option::is_some);
            for (place, owner) in owners.into_iter().enumerate().filter_map(|(place, owner)| Some((place, owner?))) {
                self.entries[owner].is_established = true;
                let uid = self.entries[owner].object.meta().uid.clone();
                if self.entries[dependent].object.meta().owner_references[place].uid != uid {
                    Rc::make_mut(&mut self.entries[dependent].object.meta_mut().owner_references)[place].uid = uid;
                }
            }
        }
    }

    /// The same for a volume and a claim that both say that they are bound to each other.
    fn tie_volumes_to_claims(&mut self) {
        for claim in self.all::<PersistentVolumeClaim>().iter().filter(|claim| claim.is_fully_bound()) {
            let id = ObjectId { kind: Kind::PersistentVolume, key: Key::global(claim.spec.volume_name.clone()) };
            if !self.entries[self.index[&ObjectId::of(&**claim)]].is_admitted
                && let Some(Object::PersistentVolume(volume)) =
                    self.index.get(&id).map(|index| &mut self.entries[*index].object)
                && let Some(to) = Rc::make_mut(volume)
                    .spec
                    .claim_ref
                    .as_mut()
                    .filter(|to| to.key() == claim.key() && !to.uid.is_empty())
            {
                to.uid = claim.metadata.uid.clone();
            }
        }
    }

    /// An admitted pod carries what its classes gave it, which is all that its replacement needs of them.
    fn rebuild_classes(&mut self, world: &mut World) {
        let admitted =
            self.entries.iter().filter(|entry| entry.is_admitted).filter_map(|entry| entry.object.downcast::<Pod>());
        for spec in admitted.map(|pod| pod.spec.clone()).collect::<Vec<_>>() {
            let named = |name: &Str| ObjectMeta { name: name.clone(), ..ObjectMeta::default() };
            let name = &spec.priority_class_name;
            let is_known = name.is_empty() || keys::SYSTEM_PRIORITIES.iter().any(|(built_in, _)| built_in == name);
            if !is_known
                && let Some(value) = spec.priority
                && self.find::<PriorityClass>(Key::global(name.clone())).is_none()
            {
                world.assume(Assumption::ClassFromPods(Kind::PriorityClass, name.clone()));
                let preemption_policy = spec.preemption_policy.unwrap_or_default();
                self.add(PriorityClass { metadata: named(name), value, preemption_policy, ..PriorityClass::default() });
            }
            if let Some(name) = spec
                .runtime_class_name
                .as_ref()
                .filter(|name| self.find::<RuntimeClass>(Key::global((*name).clone())).is_none())
            {
                world.assume(Assumption::ClassFromPods(Kind::RuntimeClass, name.clone()));
                let overhead = (!spec.overhead.is_empty()).then(|| Overhead { pod_fixed: spec.overhead.clone() });
                self.add(RuntimeClass { metadata: named(name), handler: name.clone(), overhead, scheduling: None });
            }
        }
    }

    /// A Deployment's ReplicaSets are what dumps most often leave out. Without one, its pods would lose the scheduler's
    /// default spreading, and a Deployment that is in the input would double them.
    fn rebuild_replica_sets(&mut self, world: &mut World) {
        let mut owned: Vec<_> = self
            .pods_by_controller()
            .into_iter()
            .filter(|(id, _)| id.kind == Kind::ReplicaSet && !self.index.contains_key(id))
            .collect();
        owned.order_by_key(|(_, pods)| std::cmp::Reverse(pods.iter().map(|pod| pod.metadata.created()).max()));
        let (mut rebuilt, mut served) = (0, BTreeSet::new());
        for (ObjectId { key, .. }, pods) in owned {
            let (first, active) = (&pods[0], pods.iter().filter(|pod| pod.is_active()));
            let is_shared =
                |(label, value): &(&Str, &Str)| pods.iter().all(|pod| pod.metadata.labels.get(label) == Some(value));
            let labels: Labels = first
                .metadata
                .labels
                .iter()
                .filter(is_shared)
                .map(|(label, value)| (label.clone(), value.clone()))
                .collect();
            let Some(hash) = labels.get(keys::POD_TEMPLATE_HASH).cloned() else { continue };
            let uid = first.metadata.controller().map(|owner| owner.uid.clone()).unwrap_or_default();
            // Sorted by age among a Deployment's ReplicaSets, so it has to be as old as its pods.
            let creation_timestamp = pods.iter().filter_map(|pod| pod.metadata.creation_timestamp).min();
            let mut metadata = ObjectMeta {
                name: key.name.clone(),
                namespace: key.namespace.clone(),
                uid,
                labels: labels.clone(),
                creation_timestamp,
                ..Default::default()
            };
            let mut spec = ReplicaSetSpec {
                replicas: active.count() as i32,
                selector: labels.clone().into(),
                template: template_of(first, labels),
                min_ready_seconds: 0,
            };

            let name = key.name.strip_suffix(hash.as_str()).and_then(|rest| rest.strip_suffix('-')).unwrap_or("");
            let parent = self.find::<Deployment>(Key::new(key.namespace.clone(), name));
            if let Some(parent) = parent.filter(|parent| parent.spec.selector.matches(&metadata.labels)).cloned() {
                metadata.owner_references = Rc::new(vec![parent.controller_reference()]);
                spec.selector = parent.spec.selector.clone();
                spec.selector.match_labels.insert(keys::POD_TEMPLATE_HASH, hash.clone());
                // The newest pods are taken to be of the Deployment's own template.
                if served.insert(parent.key()) {
                    spec.template = parent.spec.template.clone();
                    spec.template.metadata.labels.insert(keys::POD_TEMPLATE_HASH, hash);
                }
                self.entries[self.index[&ObjectId::of(&*parent)]].is_established = true;
            }
            self.add(ReplicaSet { metadata, spec, ..ReplicaSet::default() });
            rebuilt += 1;
        }
        if rebuilt > 0 {
            world.assume(Assumption::ReplicaSetsFromPods(rebuilt));
            self.tie_to_owners();
        }
    }

    /// Names a pasted StatefulSet's or DaemonSet's template as its pods do, or it would replace them all.
    fn rebuild_revisions(&mut self, world: &mut World) {
        for (id, mut pods) in self.pods_by_controller() {
            pods.order_by_key(|pod| pod.metadata.created());
            let Some(label) = pods.last().and_then(|pod| revision_label(pod)) else { continue };
            let revision = match self.index.get(&id).map(|index| self.entries[*index].object.clone()) {
                Some(Object::StatefulSet(set)) => {
                    let name =
                        Some(set.status.update_revision.as_str()).filter(|name| !name.is_empty()).unwrap_or(label);
                    let number = self.rebuild_earlier_revisions(world, &set, name, &pods) + 1;
                    revisions::new_revision(&*set, &set.spec.template, revisions::hash_of(name, &set.metadata), number)
                }
                Some(Object::DaemonSet(set)) => revisions::new_revision(&*set, &set.spec.template, label, 1),
                _ => continue,
            };
            if !self.index.contains_key(&ObjectId::of(&revision)) {
                self.add(revision);
            }
        }
    }

    /// A pod below the partition comes back with the template that it had. Returns how many revisions it adds.
    fn rebuild_earlier_revisions(
        &mut self,
        world: &mut World,
        set: &StatefulSet,
        newest: &str,
        pods: &[Rc<Pod>],
    ) -> i64 {
        let mut count = 0;
        for pod in pods {
            let Some(name) = revision_label(pod).filter(|name| *name != newest) else { continue };
            let mut labels = pod.metadata.labels.clone();
            [keys::CONTROLLER_REVISION_HASH, keys::STATEFUL_POD_NAME, keys::POD_INDEX]
                .into_iter()
                .for_each(|key| labels.remove(key));
            let hash = revisions::hash_of(name, &set.metadata);
            let revision = revisions::new_revision(set, &template_of(pod, labels), hash, count + 1);
            if !self.index.contains_key(&ObjectId::of(&revision)) {
                world.assume(Assumption::RevisionFromPods(set.key()));
                self.add(revision);
                count += 1;
            }
        }
        count
    }

    /// Otherwise a claim that was dumped without its volume would be marked Lost.
    fn rebuild_volumes(&mut self, world: &mut World) {
        let placed = self.all::<Pod>().into_iter().filter(|pod| pod.node.is_some());
        let node_of: BTreeMap<_, _> =
            placed.flat_map(|pod| pod.claims().map(|claim| (claim, pod.node.clone())).collect::<Vec<_>>()).collect();
        for claim in self.all::<PersistentVolumeClaim>() {
            let (key, name) = (claim.key(), &claim.spec.volume_name);
            let is_dumped = self.entries[self.index[&ObjectId::of(&*claim)]].is_admitted;
            if !is_dumped
                || claim.status.phase != skewlab_api::ClaimPhase::Bound
                || self.find::<PersistentVolume>(Key::global(name.clone())).is_some()
            {
                continue;
            }
            let annotations = &claim.metadata.annotations;
            let class = self.find::<StorageClass>(Key::global(claim.class_name())).map_or_else(
                || StorageClass {
                    provisioner: annotations.get(keys::STORAGE_PROVISIONER).cloned().unwrap_or_default(),
                    ..Default::default()
                },
                |class| StorageClass::clone(class),
            );
            let node = node_of.get(&key).cloned().flatten().or(annotations.get(keys::SELECTED_NODE).cloned());
            let node = node.and_then(|node| self.find::<skewlab_api::Node>(Key::global(node)));
            let zone = match provisioner::reach(class.driver()) {
                Some(Reach::Zone) if provisioner::Replication::of(&class) == provisioner::Replication::OneZone => {
                    node.and_then(|node| node.zone().cloned())
                }
                _ => None,
            };
            let mut volume =
                provisioner::new_volume(&claim, &class, zone.clone().map(|zone| provisioner::in_zone(world, zone)));
            (volume.metadata.name, volume.metadata.finalizers) = (name.clone(), vec![keys::VOLUME_PROTECTION.into()]);
            world.assume(Assumption::VolumeFromClaim { claim: key, zone });
            self.add(volume);
        }
    }

    fn absent(&self, world: &mut World) -> BTreeMap<Str, i32> {
        let mut absent = BTreeMap::<Str, i32>::new();
        // A custom resource is in the input, but its operator is not at work.
        let owned = self
            .pods_by_controller()
            .into_iter()
            .filter(|(id, _)| !(id.kind.is_workload() && self.index.contains_key(id)));
        for pod in owned.flat_map(|(_, pods)| pods).filter(|pod| pod.is_active() && !pod.is_mirror()) {
            *absent.entry(pod.metadata.controller().map(|owner| owner.uid.clone()).unwrap_or_default()).or_default() +=
                1;
        }
        if !absent.is_empty() {
            world.assume(Assumption::PodsWithoutOwner(absent.values().sum::<i32>() as usize));
        }
        for volume in self.all::<PersistentVolume>().iter().filter(|volume| volume.status.phase == VolumePhase::Bound) {
            let claim =
                volume.spec.claim_ref.as_ref().filter(|to| self.find::<PersistentVolumeClaim>(to.key()).is_none());
            absent.extend(claim.map(|to| (to.uid.clone(), 0)));
        }
        absent
    }
}

fn revision_label(pod: &Pod) -> Option<&str> {
    pod.metadata.labels.value(keys::CONTROLLER_REVISION_HASH)
}

fn template_of(pod: &Pod, labels: Labels) -> PodTemplate {
    let mut annotations = pod.metadata.annotations.clone();
    annotations.remove(keys::LAST_APPLIED);
    PodTemplate {
        metadata: ObjectMeta { labels, annotations, ..ObjectMeta::default() },
        spec: Rc::new(admission::as_template(&pod.spec)),
    }
}
