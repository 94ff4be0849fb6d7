//! A cluster's objects, in a sorted table per kind.

use std::{collections::BTreeMap, hash::Hasher, marker::PhantomData, rc::Rc};

use rustc_hash::FxHasher;

use crate::{
    BindingMode, ControllerRevision, CronJob, CsiDriver, CsiNode, CsiStorageCapacity, DaemonSet, Deployment,
    HorizontalPodAutoscaler, Job, Key, Kind, Labels, LimitRange, Namespace, Node, Object, ObjectId, ObjectMeta, Other,
    PersistentVolume, PersistentVolumeClaim, Pod, PodDisruptionBudget, PriorityClass, ReplicaSet,
    ReplicationController, Resource, ResourceQuota, Rollout, RuntimeClass, Service, StatefulSet, StorageClass, Str,
    collections::{Ordered, Pages, Positions},
    karpenter::{AutoNodeClass, Ec2NodeClass, NodeClaim, NodePool},
    keys,
};

/// An object's place in its table, which it keeps until it is removed.
#[derive(Clone, Copy, Debug)]
pub struct Row(u32);

/// A table's contents. It is not generic, so that its maps are compiled once and not for each kind.
#[derive(Clone, Debug, Default)]
struct Rows {
    objects: Pages<Option<Object>>,
    /// Only creation and removal change these.
    keys: Rc<Keys>,
}

#[derive(Clone, Debug, Default)]
struct Keys {
    by_hash: Positions,
    sorted: Ordered<Row>,
    vacant: Vec<Row>,
}

#[inline]
fn hash_of(namespace: &str, name: &str) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(namespace.as_bytes());
    hasher.write(name.as_bytes());
    hasher.finish()
}

#[inline]
fn meta_in(objects: &Pages<Option<Object>>, row: usize) -> &ObjectMeta {
    objects[row].as_ref().expect("a row that has a key is taken").meta()
}

impl Rows {
    #[inline]
    fn at(&self, row: Row) -> Option<&Object> {
        self.objects[row.0 as usize].as_ref()
    }

    #[inline]
    fn find(&self, hash: u64, is_it: impl Fn(&ObjectMeta) -> bool) -> Option<usize> {
        self.keys.by_hash.find(hash, |row| is_it(meta_in(&self.objects, row)))
    }

    fn get(&self, namespace: &Str, name: &Str) -> Option<&Object> {
        let row = self.find(hash_of(namespace, name), |meta| meta.name == *name && meta.namespace == *namespace)?;
        self.objects[row].as_ref()
    }

    fn named(&self, name: &str) -> Option<&Object> {
        let row = self.find(hash_of("", name), |meta| meta.name == name && meta.namespace.is_empty())?;
        self.objects[row].as_ref()
    }

    fn insert(&mut self, object: Object) -> (Row, Option<Object>) {
        let meta = object.meta();
        let hash = hash_of(&meta.namespace, &meta.name);
        let known = self.find(hash, |other| other.name == meta.name && other.namespace == meta.namespace);
        let row = known.unwrap_or_else(|| {
            let Keys { by_hash, sorted, vacant } = Rc::make_mut(&mut self.keys);
            let row = vacant.pop().map_or_else(|| self.objects.push(None), |row| row.0 as usize);
            by_hash.insert(hash, row);
            sorted.insert(Row(row as u32), |other| meta_in(&self.objects, other.0 as usize).cmp_keys(meta));
            row
        });
        (Row(row as u32), self.objects[row].replace(object))
    }

    fn remove(&mut self, Key { namespace, name }: &Key) -> Option<Object> {
        let hash = hash_of(namespace, name);
        let row = self.find(hash, |meta| meta.name == *name && meta.namespace == *namespace)?;
        let (meta, Keys { by_hash, sorted, vacant }) = (meta_in(&self.objects, row), Rc::make_mut(&mut self.keys));
        by_hash.remove(hash, row);
        sorted.remove(|other| meta_in(&self.objects, other.0 as usize).cmp_keys(meta));
        vacant.push(Row(row as u32));
        self.objects[row].take()
    }

    fn iter(&self) -> impl DoubleEndedIterator<Item = &Object> + Clone {
        self.keys.sorted.iter().filter_map(|row| self.at(*row))
    }

    fn in_namespace<'a>(&'a self, namespace: &'a str) -> impl Iterator<Item = &'a Object> + Clone {
        let from_first = self.keys.sorted.iter_from(move |row| {
            let meta = meta_in(&self.objects, row.0 as usize);
            (meta.namespace.as_str(), meta.name.as_str()).cmp(&(namespace, ""))
        });
        from_first.filter_map(|row| self.at(*row)).take_while(move |object| object.meta().namespace == namespace)
    }
}

/// The objects of one kind, sorted by namespace and name.
#[derive(Clone, Debug, Default)]
pub struct Table<T>(Rows, PhantomData<T>);

impl<T: Resource> Table<T> {
    pub fn get(&self, key: &Key) -> Option<&Rc<T>> {
        self.0.get(&key.namespace, &key.name)?.downcast()
    }

    /// Looks up a cluster-wide object.
    pub fn named(&self, name: &str) -> Option<&Rc<T>> {
        self.0.named(name)?.downcast()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Rc<T>> + Clone {
        self.0.iter().filter_map(Object::downcast)
    }

    pub fn in_namespace<'a>(&'a self, namespace: &'a str) -> impl Iterator<Item = &'a Rc<T>> + Clone {
        self.0.in_namespace(namespace).filter_map(Object::downcast)
    }

    pub fn len(&self) -> usize {
        self.0.keys.by_hash.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// A kind that has its own table.
pub trait Tabled: Resource {
    fn table(tables: &Tables) -> &Table<Self>;
}

macro_rules! define_tables {
    ($($type:ident $field:ident $_name:literal $_version:literal $_plural:literal $_namespaced:literal,)*) => {
        #[derive(Clone, Debug, Default)]
        pub struct Tables {
            $(pub $field: Table<$type>,)*
            /// By the kind's name.
            others: BTreeMap<Str, Rows>,
        }

        $(impl Tabled for $type {
            fn table(tables: &Tables) -> &Table<Self> {
                &tables.$field
            }
        })*

        impl Tables {
            #[inline]
            fn rows(&self, kind: &Kind) -> Option<&Rows> {
                match kind {
                    $(Kind::$type => Some(&self.$field.0),)*
                    Kind::Other(name) => self.other_rows(name),
                }
            }

            fn rows_mut(&mut self, kind: &Kind) -> &mut Rows {
                match kind {
                    $(Kind::$type => &mut self.$field.0,)*
                    Kind::Other(name) => self.others.entry(name.clone()).or_default(),
                }
            }
        }
    };
}

with_kinds!(define_tables);

impl Tables {
    pub fn get(&self, id: &ObjectId) -> Option<Object> {
        self.rows(&id.kind)?.get(&id.key.namespace, &id.key.name).cloned()
    }

    /// The object of a kind that has this namespace and name.
    pub fn namesake(&self, kind: &Kind, meta: &ObjectMeta) -> Option<&Object> {
        self.rows(kind)?.get(&meta.namespace, &meta.name)
    }

    #[cold]
    fn other_rows(&self, kind: &str) -> Option<&Rows> {
        self.others.get(kind)
    }

    #[inline]
    pub fn in_row(&self, kind: &Kind, row: Row) -> Option<&Object> {
        self.rows(kind)?.at(row)
    }

    pub fn list(&self, kind: &Kind) -> Vec<Object> {
        self.rows(kind).map(|rows| rows.iter().cloned().collect()).unwrap_or_default()
    }

    /// Returns the object that it replaces.
    pub fn insert(&mut self, object: Object) -> Option<Object> {
        self.insert_row(object).1
    }

    pub fn insert_row(&mut self, object: Object) -> (Row, Option<Object>) {
        self.rows_mut(&object.kind()).insert(object)
    }

    pub fn remove(&mut self, id: &ObjectId) -> Option<Object> {
        self.rows_mut(&id.kind).remove(&id.key)
    }

    /// The objects that do not affect placement.
    pub fn others(&self) -> impl Iterator<Item = &Rc<Other>> {
        self.others.values().flat_map(Rows::iter).filter_map(|object| match object {
            Object::Other(other) => Some(other),
            _ => None,
        })
    }

    /// Every object, kind by kind.
    pub fn all(&self) -> impl Iterator<Item = Object> {
        Kind::MODELLED.iter().flat_map(|kind| self.list(kind)).chain(self.others().cloned().map(Object::Other))
    }

    /// A namespace that is not in the input is taken to exist, with only the label that every namespace has.
    pub fn namespace_labels(&self, name: &Str) -> Labels {
        match self.namespaces.named(name) {
            Some(namespace) => namespace.metadata.labels.clone(),
            None => Labels::default().with(keys::NAMESPACE_NAME, name.clone()),
        }
    }

    /// The first HorizontalPodAutoscaler that sizes a workload.
    pub fn autoscaler_of(&self, workload: &ObjectId) -> Option<&Rc<HorizontalPodAutoscaler>> {
        let mut named = self.autoscalers.iter().filter(|each| each.spec.scale_target_ref.name == workload.key.name);
        named.find(|each| each.target() == *workload)
    }

    pub fn class_of(&self, claim: &PersistentVolumeClaim) -> Option<&Rc<StorageClass>> {
        self.storage_classes.named(claim.class_name())
    }

    pub fn volume_of(&self, claim: &PersistentVolumeClaim) -> Option<&Rc<PersistentVolume>> {
        self.volumes.named(&claim.spec.volume_name)
    }

    /// Whether the claim's class leaves the choice of a volume until a pod is placed.
    pub fn binds_late(&self, claim: &PersistentVolumeClaim) -> bool {
        self.class_of(claim).is_some_and(|class| class.volume_binding_mode == BindingMode::WaitForFirstConsumer)
    }

    /// Of several default classes, the newest counts; among equally new ones, the first by name.
    pub fn default_storage_class(&self) -> Option<&Rc<StorageClass>> {
        let defaults = self.storage_classes.iter().filter(|class| class.is_default());
        defaults.min_by_key(|class| std::cmp::Reverse(class.metadata.created().seconds()))
    }
}
