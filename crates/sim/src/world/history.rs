//! Things outside the store that can be read, like the store, as they were at an earlier moment.

use std::{borrow::Borrow, collections::BTreeMap, rc::Rc};

use skewlab_api::Timestamp;

/// A position of the store's log, and a time. The clock can move while the log does not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub position: usize,
    pub time: Timestamp,
}

/// A key's values with the moment from which each held, the earliest first.
type Versions<V> = Vec<(Moment, Option<Rc<V>>)>;

#[derive(Clone, Debug)]
pub(crate) struct History<K, V> {
    current: BTreeMap<K, Rc<V>>,
    past: BTreeMap<K, Rc<Versions<V>>>,
}

impl<K, V> Default for History<K, V> {
    fn default() -> Self {
        Self { current: BTreeMap::new(), past: BTreeMap::new() }
    }
}

impl<K: Ord + Clone, V: PartialEq> History<K, V> {
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&Rc<V>>
    where
        K: Borrow<Q>,
    {
        self.current.get(key)
    }

    pub fn values(&self) -> impl Iterator<Item = &Rc<V>> {
        self.current.values()
    }

    pub fn set(&mut self, moment: Moment, key: &K, value: Option<V>) {
        if self.current.get(key).map(Rc::as_ref) == value.as_ref() {
            return;
        }
        let value = value.map(Rc::new);
        match &value {
            Some(value) => self.current.insert(key.clone(), value.clone()),
            None => self.current.remove(key),
        };
        Rc::make_mut(self.past.entry(key.clone()).or_default()).push((moment, value));
    }

    /// From this moment on, these values hold and no others.
    pub fn set_all(&mut self, moment: Moment, values: BTreeMap<K, V>) {
        let ended: Vec<_> = self.current.keys().filter(|key| !values.contains_key(key)).cloned().collect();
        ended.iter().for_each(|key| self.set(moment, key, None));
        values.into_iter().for_each(|(key, value)| self.set(moment, &key, Some(value)));
    }

    pub fn get_at(&self, key: &K, Moment { position, time }: Moment) -> Option<&V> {
        let mut versions = self.past.get(key)?.iter();
        versions.rfind(|(since, _)| since.position <= position && since.time <= time)?.1.as_deref()
    }

    /// Every value at a position of the log, by key.
    pub fn values_at(&self, position: usize) -> Vec<Rc<V>> {
        let held =
            |versions: &Rc<Versions<V>>| versions.iter().rfind(|(since, _)| since.position <= position)?.1.clone();
        self.past.values().filter_map(held).collect()
    }
}
