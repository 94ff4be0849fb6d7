//! A cluster's objects, in a sorted table per kind.

use std::{collections::BTreeMap, rc::Rc};

use crate::*;

/// The objects of one kind, sorted by namespace and name.
#[derive(Clone, Debug, Default)]
pub struct Table<T>(BTreeMap<Key, Rc<T>>);

impl<T> Table<T> {
    pub fn get(&self, key: &Key) -> Option<&Rc<T>> {
        self.0.get(key)
    }

    /// Looks up a cluster-wide object.
    pub fn named(&self, name: &str) -> Option<&Rc<T>> {
        self.get(&Key::global(name))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Rc<T>> + Clone {
        self.0.values()
    }

    pub fn in_namespace<'a>(&'a self, namespace: &'a str) -> impl Iterator<Item = &'a Rc<T>> + Clone {
        let from_first = self.0.range(Key::new(namespace, "")..);
        from_first.take_while(move |(key, _)| key.namespace == namespace).map(|(_, object)| object)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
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
            others: BTreeMap<ObjectId, Rc<Other>>,
        }

        $(impl Tabled for $type {
            fn table(tables: &Tables) -> &Table<Self> {
                &tables.$field
            }
        })*

        impl Tables {
            pub fn get(&self, id: &ObjectId) -> Option<Object> {
                match id.kind {
                    $(Kind::$type => self.$field.get(&id.key).cloned().map(Object::$type),)*
                    Kind::Other(_) => self.others.get(id).cloned().map(Object::Other),
                }
            }

            pub fn list(&self, kind: &Kind) -> Vec<Object> {
                match kind {
                    $(Kind::$type => self.$field.iter().cloned().map(Object::$type).collect(),)*
                    Kind::Other(name) => {
                        self.others().filter(|other| other.kind == *name).cloned().map(Object::Other).collect()
                    }
                }
            }

            /// Returns the object that it replaces.
            pub fn insert(&mut self, object: Object) -> Option<Object> {
                let id = object.id();
                match object {
                    $(Object::$type(typed) => self.$field.0.insert(id.key, typed).map(Object::$type),)*
                    Object::Other(other) => self.others.insert(id, other).map(Object::Other),
                }
            }

            pub fn remove(&mut self, id: &ObjectId) -> Option<Object> {
                match id.kind {
                    $(Kind::$type => self.$field.0.remove(&id.key).map(Object::$type),)*
                    Kind::Other(_) => self.others.remove(id).map(Object::Other),
                }
            }
        }
    };
}

crate::with_kinds!(define_tables);

impl Tables {
    /// The objects that do not affect placement.
    pub fn others(&self) -> impl Iterator<Item = &Rc<Other>> {
        self.others.values()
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
