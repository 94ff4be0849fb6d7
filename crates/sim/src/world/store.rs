//! The cluster's objects, the indexes that spare controllers a scan, and the log of every change.

use std::{collections::BTreeMap, ops::Deref, rc::Rc};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use skewlab_api::{Key, Object, ObjectId, ObjectMeta, PersistentVolume, Pod, Resource, Row, Str, Tables, Timestamp};

/// One write. An object was created if there is no `old`, and removed if there is no `new`.
#[derive(Clone, Debug)]
pub struct Change {
    pub time: Timestamp,
    pub old: Option<Object>,
    pub new: Option<Object>,
}

impl Change {
    /// The object's latest form.
    pub fn object(&self) -> &Object {
        self.new.as_ref().or(self.old.as_ref()).expect("a change has a side")
    }

    pub fn sides<T: Resource>(&self) -> (Option<&Rc<T>>, Option<&Rc<T>>) {
        (self.old.as_ref().and_then(Object::downcast), self.new.as_ref().and_then(Object::downcast))
    }

    /// False for the scheduler's work on a pod. Owners and budgets look at all their pods when they wake, so if that
    /// woke them, a workload would cost the square of its size.
    pub(crate) fn concerns_owners(&self) -> bool {
        let (Some(old), Some(new)) = self.sides::<Pod>() else { return true };
        old.status.phase != new.status.phase || old.ready_since() != new.ready_since() || old.metadata != new.metadata
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Index {
    /// By the owner's uid.
    Dependents(Str),
    /// By namespace: what a controller might adopt.
    Unmanaged(Str),
    PodsOn(Str),
    /// The pods that mount a claim, and the volumes that are reserved for it.
    Claim(Key),
    UnclaimedVolumes,
}

/// The indexes that list `object`, less those that plainly list `other` too. Most writes change none.
fn indexes(object: &Object, other: Option<&Object>) -> Vec<Index> {
    let (meta, mut all) = (object.meta(), Vec::new());
    if other.is_none_or(|other| !Rc::ptr_eq(&other.meta().owner_references, &meta.owner_references)) {
        all.extend(meta.owner_references.iter().map(|owner| Index::Dependents(owner.uid.clone())));
        if matches!(object, Object::Pod(_) | Object::ReplicaSet(_) | Object::ControllerRevision(_))
            && meta.controller().is_none()
        {
            all.push(Index::Unmanaged(meta.namespace.clone()));
        }
    }
    match object {
        Object::Pod(pod) => {
            let other = other.and_then(Object::downcast::<Pod>);
            fn node(pod: &Pod) -> Option<&Str> {
                pod.node.as_ref().or(pod.reserved_node.as_ref())
            }
            if other.is_none_or(|other| node(other) != node(pod)) {
                all.extend(node(pod).cloned().map(Index::PodsOn));
            }
            if other.is_none_or(|other| !Rc::ptr_eq(&other.spec, &pod.spec)) {
                all.extend(pod.claims().map(Index::Claim));
            }
        }
        Object::PersistentVolume(volume) => {
            all.push(volume.spec.claim_ref.as_ref().map_or(Index::UnclaimedVolumes, |to| Index::Claim(to.key())));
        }
        _ => {}
    }
    all
}

#[derive(Clone, Debug, Default)]
pub struct Store {
    tables: Tables,
    indexes: FxHashMap<Index, BTreeMap<ObjectId, Row>>,
    log: Vec<Change>,
}

impl Deref for Store {
    type Target = Tables;

    fn deref(&self) -> &Tables {
        &self.tables
    }
}

impl Store {
    /// Every write so far. A *position* is a length of this log.
    pub fn log(&self) -> &[Change] {
        &self.log
    }

    /// The store as it was at an earlier position.
    pub fn at(&self, position: usize) -> Self {
        let mut earlier = self.clone();
        for change in earlier.log.split_off(position.min(self.log.len())).into_iter().rev() {
            earlier.write(&change.object().id(), change.old);
        }
        earlier
    }

    /// Everything that names this object as an owner.
    pub fn dependents(&self, uid: &Str) -> impl Iterator<Item = &Object> + use<'_> {
        self.indexed(Index::Dependents(uid.clone()))
    }

    /// The objects of one kind that this one manages.
    pub fn owned_by<T: Resource>(&self, owner: &ObjectMeta) -> Vec<Rc<T>> {
        let managed = |each: &&Rc<T>| each.meta().controller().is_some_and(|by| by.uid == owner.uid);
        let dependents = self.dependents(&owner.uid);
        let mut owned = Vec::with_capacity(dependents.size_hint().1.unwrap_or(0));
        dependents.filter_map(Object::downcast).filter(managed).for_each(|each| owned.push(each.clone()));
        owned
    }

    /// The object that manages this one, if it is in the store.
    pub fn controller_of(&self, meta: &ObjectMeta) -> Option<Object> {
        let owner = meta.controller()?;
        let found = self.get(&ObjectId { kind: owner.owner_kind(), key: meta.sibling(&owner.name) });
        found.filter(|found| found.meta().uid == owner.uid)
    }

    /// The pods that are bound to a node, finished ones included.
    pub fn pods_on(&self, node: &str) -> impl Iterator<Item = &Rc<Pod>> + use<'_> {
        self.pods_on_or_bound_for(node).filter(|pod| pod.node.is_some())
    }

    /// Also the pods for which the scheduler holds the node.
    pub(crate) fn pods_on_or_bound_for(&self, node: &str) -> impl Iterator<Item = &Rc<Pod>> + use<'_> {
        self.indexed(Index::PodsOn(node.into())).filter_map(Object::downcast)
    }

    pub fn pods_using(&self, claim: &Key) -> impl Iterator<Item = &Rc<Pod>> + use<'_> {
        self.indexed(Index::Claim(claim.clone())).filter_map(Object::downcast)
    }

    /// The volumes whose `claimRef` has this name, Released ones included.
    pub fn volumes_naming(&self, claim: &Key) -> impl Iterator<Item = &Rc<PersistentVolume>> + use<'_> {
        self.indexed(Index::Claim(claim.clone())).filter_map(Object::downcast)
    }

    pub(crate) fn unclaimed_volumes(&self) -> impl Iterator<Item = &Rc<PersistentVolume>> {
        self.indexed(Index::UnclaimedVolumes).filter_map(Object::downcast)
    }

    pub(crate) fn unmanaged<T: Resource>(&self, namespace: &Str) -> impl Iterator<Item = &Rc<T>> + use<'_, T> {
        self.indexed(Index::Unmanaged(namespace.clone())).filter_map(Object::downcast)
    }

    /// Every modelled object, as the items of a `List`.
    pub fn items(&self) -> impl Iterator<Item = Value> {
        self.all().filter(|object| !matches!(object, Object::Other(_))).map(|object| object.to_json())
    }

    pub fn to_list(&self) -> Value {
        let mut list = json!({"apiVersion": "v1", "kind": "List"});
        list["items"] = self.items().collect();
        list
    }

    /// Stores an object, or removes one, and returns the change; `None` if there was nothing to remove.
    pub(crate) fn record(&mut self, id: &ObjectId, new: Option<Object>, time: Timestamp) -> Option<Change> {
        let old = self.write(id, new.clone());
        let change = (old.is_some() || new.is_some()).then_some(Change { time, old, new })?;
        self.log.push(change.clone());
        Some(change)
    }

    fn indexed(&self, index: Index) -> impl Iterator<Item = &Object> + use<'_> {
        let listed = self.indexes.get(&index).map(BTreeMap::iter).unwrap_or_default();
        listed.filter_map(|(id, row)| self.tables.in_row(&id.kind, *row))
    }

    fn write(&mut self, id: &ObjectId, new: Option<Object>) -> Option<Object> {
        let (row, old) = match &new {
            Some(object) => {
                let (row, old) = self.tables.insert_row(object.clone());
                (Some(row), old)
            }
            None => (None, self.tables.remove(id)),
        };
        for stale in old.iter().flat_map(|old| indexes(old, new.as_ref())) {
            self.indexes.entry(stale).or_default().remove(id);
        }
        if let Some((new, row)) = new.zip(row) {
            for index in indexes(&new, old.as_ref()) {
                self.indexes.entry(index).or_default().insert(id.clone(), row);
            }
        }
        old
    }
}
