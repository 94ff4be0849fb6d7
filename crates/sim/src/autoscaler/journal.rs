//! What each scan concluded, kept as changes so that an earlier moment can be looked up.

use std::collections::BTreeMap;

use skewlab_api::Timestamp;

#[derive(Clone, Debug)]
struct Entry<V> {
    position: usize,
    time: Timestamp,
    value: Option<V>,
}

#[derive(Clone, Debug)]
pub(super) struct Journal<K, V> {
    entries: BTreeMap<K, Vec<Entry<V>>>,
    /// The keys that have a value now. A scan need not visit the nodes and pods that are long gone.
    current: Vec<K>,
}

impl<K, V> Default for Journal<K, V> {
    fn default() -> Self {
        Self { entries: BTreeMap::new(), current: Vec::new() }
    }
}

impl<K: Ord + Clone, V: PartialEq> Journal<K, V> {
    /// From this moment on, these values hold and no others.
    pub fn record(&mut self, values: BTreeMap<K, V>, position: usize, time: Timestamp) {
        let mut ended = std::mem::replace(&mut self.current, values.keys().cloned().collect());
        ended.retain(|key| !values.contains_key(key));
        let values = values.into_iter().map(|(key, value)| (key, Some(value)));
        for (key, value) in ended.into_iter().map(|key| (key, None)).chain(values) {
            let entries = self.entries.entry(key).or_default();
            if entries.last().is_none_or(|last| last.value != value) {
                entries.push(Entry { position, time, value });
            }
        }
    }

    pub fn at(&self, key: &K, position: usize, time: Timestamp) -> Option<&V> {
        self.entries.get(key)?.iter().rfind(|entry| entry.position <= position && entry.time <= time)?.value.as_ref()
    }
}
