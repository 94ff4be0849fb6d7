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
pub(super) struct Journal<K, V>(BTreeMap<K, Vec<Entry<V>>>);

impl<K, V> Default for Journal<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord, V: PartialEq> Journal<K, V> {
    /// From this moment on, these values hold and no others.
    pub fn record(&mut self, mut values: BTreeMap<K, V>, position: usize, time: Timestamp) {
        for (key, entries) in &mut self.0 {
            let value = values.remove(key);
            if entries.last().is_none_or(|last| last.value != value) {
                entries.push(Entry { position, time, value });
            }
        }
        self.0.extend(values.into_iter().map(|(key, value)| (key, vec![Entry { position, time, value: Some(value) }])));
    }

    pub fn at(&self, key: &K, position: usize, time: Timestamp) -> Option<&V> {
        self.0.get(key)?.iter().rfind(|entry| entry.position <= position && entry.time <= time)?.value.as_ref()
    }
}
