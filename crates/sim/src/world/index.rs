//! The indexes that spare controllers a scan.

use std::{
    cell::{OnceCell, RefCell},
    cmp::Ordering,
    rc::Rc,
};

use skewlab_api::{Key, Kind, Object, Pod, Row, Str, Tables, collections::Ordered};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Index {
    /// By the owner's uid.
    Dependents(Str),
    /// By namespace: what a controller might adopt.
    Unmanaged(Str),
    PodsOn(Str),
    /// The pods that mount a claim, and the volumes that are reserved for it.
    Claim(Key),
    UnclaimedVolumes,
}

/// Visits the indexes that list `object`, less those that plainly list `other` too. Most writes change none.
pub(super) fn for_each_index(object: &Object, other: Option<&Object>, visit: &mut dyn FnMut(Index)) {
    let meta = object.meta();
    if other.is_none_or(|other| !Rc::ptr_eq(&other.meta().owner_references, &meta.owner_references)) {
        meta.owner_references.iter().for_each(|owner| visit(Index::Dependents(owner.uid.clone())));
        if matches!(object, Object::Pod(_) | Object::ReplicaSet(_) | Object::ControllerRevision(_))
            && meta.controller().is_none()
        {
            visit(Index::Unmanaged(meta.namespace.clone()));
        }
    }
    match object {
        Object::Pod(pod) => {
            let other = other.and_then(Object::downcast::<Pod>);
            fn node(pod: &Pod) -> Option<&Str> {
                pod.node.as_ref().or(pod.reserved_node.as_ref())
            }
            if let Some(name) = node(pod).filter(|name| other.is_none_or(|other| node(other) != Some(name))) {
                visit(Index::PodsOn(name.clone()));
            }
            if other.is_none_or(|other| !Rc::ptr_eq(&other.spec, &pod.spec)) {
                pod.claims().for_each(|claim| visit(Index::Claim(claim)));
            }
        }
        Object::PersistentVolume(volume) => {
            visit(volume.spec.claim_ref.as_ref().map_or(Index::UnclaimedVolumes, |to| Index::Claim(to.key())));
        }
        _ => {}
    }
}

/// Where an object is in the tables.
#[derive(Clone, Debug)]
struct Member(Kind, Row);

impl Member {
    #[inline]
    fn object<'t>(&self, tables: &'t Tables) -> &'t Object {
        tables.in_row(&self.0, self.1).expect("an object leaves the indexes before it leaves its table")
    }

    fn compare(&self, tables: &Tables, kind: &Kind, other: &Object) -> Ordering {
        if self.0 == *kind { self.object(tables).meta().cmp_keys(other.meta()) } else { self.0.cmp(kind) }
    }
}

/// What one index lists, by kind and then by key. Many are never read, so newcomers find their places only then.
#[derive(Clone, Debug, Default)]
pub(super) struct Members {
    /// Set from a reading until the next newcomer. The backlog is then empty.
    current: OnceCell<Ordered<Member>>,
    /// The members as they were last read, and the newcomers.
    backlog: RefCell<(Ordered<Member>, Vec<Member>)>,
}

impl Members {
    pub fn insert(&mut self, kind: Kind, row: Row) {
        let (sorted, newcomers) = self.backlog.get_mut();
        if let Some(current) = self.current.take() {
            *sorted = current;
        }
        newcomers.push(Member(kind, row));
    }

    /// The tables must still have an object of its name.
    pub fn remove(&mut self, tables: &Tables, object: &Object) {
        self.sorted(tables);
        let (sorted, kind) = (self.current.get_mut().expect("they were just sorted"), object.kind());
        sorted.remove(|each| each.compare(tables, &kind, object));
    }

    pub fn iter<'a>(&'a self, tables: &'a Tables) -> impl Iterator<Item = &'a Object> {
        self.sorted(tables).iter().map(|each| each.object(tables))
    }

    fn sorted(&self, tables: &Tables) -> &Ordered<Member> {
        self.current.get_or_init(|| {
            let (mut sorted, newcomers) = self.backlog.take();
            for newcomer in newcomers {
                let (kind, object) = (newcomer.0.clone(), newcomer.object(tables));
                sorted.insert(newcomer, |each| each.compare(tables, &kind, object));
            }
            sorted
        })
    }
}
