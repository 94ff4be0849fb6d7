//! The cluster's objects, their indexes, and the log of every change.

use std::{ops::Deref, rc::Rc};

use serde_json::{Value, json};
use skewlab_api::{
    Key, Kind, Object, ObjectId, ObjectMeta, PersistentVolume, Pod, Resource, Str, Tables, Timestamp,
    collections::{Journal, PagedMap},
};

use super::index::{Index, Members, for_each_index};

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

#[derive(Clone, Debug, Default)]
pub struct Store {
    tables: Tables,
    indexes: PagedMap<Index, Members>,
    log: Journal<Change>,
}

impl Deref for Store {
    type Target = Tables;

    fn deref(&self) -> &Tables {
        &self.tables
    }
}

impl Store {
    /// Every write so far. A *position* is a length of this log.
    pub fn log(&self) -> &Journal<Change> {
        &self.log
    }

    /// The store as it was at an earlier position.
    pub fn at(&self, position: usize) -> Self {
        let mut earlier = self.clone();
        if position < self.log.len() {
            let (kept, undone) = self.log.split_at(position);
            earlier.log = kept.to_vec().into();
            for change in undone.iter().rev() {
                match &change.old {
                    Some(old) => earlier.insert(old),
                    None => earlier.take(&change.object().id()),
                };
            }
        }
        earlier
    }

    /// Everything that names this object as an owner.
    pub fn dependents(&self, uid: &Str) -> impl Iterator<Item = &Object> + use<'_> {
        self.indexed(Index::Dependents(uid.clone()))
    }

    /// The objects of one kind that this one manages.
    pub fn owned_by<T: Resource>(&self, owner: &ObjectMeta) -> Vec<Rc<T>> {
        let mut owned = Vec::<Rc<T>>::new();
        self.dependents(&owner.uid).filter_map(Object::downcast::<T>).for_each(|each| {
            // Replicas share their owners, so one answer serves them all.
            let is_like = |last: &Rc<T>| Rc::ptr_eq(&last.meta().owner_references, &each.meta().owner_references);
            if owned.last().is_some_and(is_like) || each.meta().controller().is_some_and(|by| by.uid == owner.uid) {
                owned.push(each.clone());
            }
        });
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

    pub fn modelled(&self) -> impl Iterator<Item = Object> {
        Kind::MODELLED.iter().flat_map(|kind| self.list(kind))
    }

    /// Every modelled object, as the items of a `List`.
    pub fn items(&self) -> impl Iterator<Item = Value> {
        self.modelled().map(|object| object.to_json())
    }

    pub fn to_list(&self) -> Value {
        let mut list = json!({"apiVersion": "v1", "kind": "List"});
        list["items"] = self.items().collect();
        list
    }

    /// Stores an object, and returns the change.
    pub(crate) fn put(&mut self, object: Object, time: Timestamp) -> Change {
        let change = Change { time, old: self.insert(&object), new: Some(object) };
        self.log.push(change.clone());
        change
    }

    /// `None` if there was nothing to remove.
    pub(crate) fn delete(&mut self, id: &ObjectId, time: Timestamp) -> Option<Change> {
        let change = Change { time, old: Some(self.take(id)?), new: None };
        self.log.push(change.clone());
        Some(change)
    }

    fn indexed(&self, index: Index) -> impl Iterator<Item = &Object> + use<'_> {
        self.indexes.get(&index).into_iter().flat_map(|members| members.iter(&self.tables))
    }

    /// Returns the object that it replaces.
    fn insert(&mut self, object: &Object) -> Option<Object> {
        let (row, old) = self.tables.insert_row(object.clone());
        if let Some(old) = &old {
            self.unlist(old, Some(object));
        }
        for_each_index(object, old.as_ref(), &mut |index| self.indexes.entry(&index).insert(object.kind(), row));
        old
    }

    fn take(&mut self, id: &ObjectId) -> Option<Object> {
        self.unlist(&self.tables.get(id)?, None);
        self.tables.remove(id)
    }

    fn unlist(&mut self, old: &Object, new: Option<&Object>) {
        for_each_index(old, new, &mut |index| self.indexes.entry(&index).remove(&self.tables, old));
    }
}
