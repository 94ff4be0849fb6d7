//! Things outside the store that can be read, like the store, at an earlier position of its log.

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{Object, Str};

use crate::Cluster;

#[derive(Clone, Debug)]
pub(super) struct History<T> {
    current: BTreeMap<Str, Rc<T>>,
    /// The position from which a change holds, and what it replaced.
    undo: Vec<(usize, Str, Option<Rc<T>>)>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { current: BTreeMap::new(), undo: Vec::new() }
    }
}

impl<T> History<T> {
    pub fn get(&self, name: &str) -> Option<&Rc<T>> {
        self.current.get(name)
    }

    pub fn values(&self) -> impl Iterator<Item = &Rc<T>> {
        self.current.values()
    }

    pub fn set(&mut self, position: usize, name: &Str, value: Option<T>) {
        let old = replace(&mut self.current, name, value.map(Rc::new));
        self.undo.push((position, name.clone(), old));
    }

    pub fn at(&self, position: usize) -> Vec<Rc<T>> {
        let mut earlier = self.current.clone();
        for (_, name, old) in self.undo.iter().rev().take_while(|(from, ..)| *from > position) {
            replace(&mut earlier, name, old.clone());
        }
        earlier.into_values().collect()
    }
}

fn replace<T>(map: &mut BTreeMap<Str, T>, name: &Str, value: Option<T>) -> Option<T> {
    match value {
        Some(value) => map.insert(name.clone(), value),
        None => map.remove(name),
    }
}

/// A position that no earlier moment has, for a change that writes nothing to the store. It logs a write that changes
/// nothing; otherwise a step that only deletes a disk would end at the same position as the step before.
pub(super) fn new_position(cluster: &mut Cluster) -> usize {
    if let Some(unchanged) = cluster.store.namespaces.named("default").cloned().map(Object::Namespace) {
        cluster.store.record(&unchanged.id(), Some(unchanged), cluster.now);
    }
    cluster.store.log().len()
}
