//! Labels and annotations.

use std::{fmt, ops::Index, rc::Rc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Str, wire::Omit};

/// Up to so many keys, trying each is quicker than a search: most differ in length from the one that is wanted.
const FEW: usize = 24;

/// Labels or annotations, sorted by key. Copies share their entries until one changes.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Labels(Option<Rc<Vec<(Str, Str)>>>);

impl Labels {
    pub fn insert(&mut self, key: impl Into<Str>, value: impl Into<Str>) {
        self.set(key.into(), value.into());
    }

    fn set(&mut self, key: Str, value: Str) {
        match self.search(&key) {
            Ok(place) if self.entries()[place].1 == value => {}
            Ok(place) => self.entries_mut()[place].1 = value,
            Err(place) => self.entries_mut().insert(place, (key, value)),
        }
    }

    pub fn remove(&mut self, key: &str) {
        match self.search(key) {
            Ok(_) if self.len() == 1 => self.0 = None,
            Ok(place) => _ = self.entries_mut().remove(place),
            Err(_) => {}
        }
    }

    pub fn with(mut self, key: impl Into<Str>, value: impl Into<Str>) -> Self {
        self.insert(key, value);
        self
    }

    pub fn get_key_value(&self, key: &str) -> Option<(&Str, &Str)> {
        let entries = self.entries();
        let (key, value) = match entries.len() {
            ..=FEW => entries.iter().find(|(other, _)| other == key)?,
            _ => &entries[self.search(key).ok()?],
        };
        Some((key, value))
    }

    #[inline]
    pub fn get(&self, key: &str) -> Option<&Str> {
        self.0.as_ref()?;
        Some(self.get_key_value(key)?.1)
    }

    #[inline]
    pub fn value(&self, key: &str) -> Option<&str> {
        self.get(key).map(Str::as_str)
    }

    #[inline]
    pub fn contains_key(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Str, &Str)> + ExactSizeIterator + Clone {
        self.entries().iter().map(|(key, value)| (key, value))
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &Str> + Clone {
        self.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &Str> + Clone {
        self.iter().map(|(_, value)| value)
    }

    pub fn len(&self) -> usize {
        self.entries().len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether every entry here is also in `other`, as a `nodeSelector` demands.
    #[inline]
    pub fn is_subset_of(&self, other: &Self) -> bool {
        self.is_copy_of(other) || self.iter().all(|(key, value)| other.get(key) == Some(value))
    }

    /// A quick test for equality, which the replicas of a template pass.
    #[inline]
    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    /// A number that only its copies have, for as long as it is kept. It must reach no result.
    #[inline]
    pub fn identity(&self) -> usize {
        self.0.as_ref().map_or(0, |entries| Rc::as_ptr(entries).addr())
    }

    #[inline]
    fn entries(&self) -> &[(Str, Str)] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    fn entries_mut(&mut self) -> &mut Vec<(Str, Str)> {
        Rc::make_mut(self.0.get_or_insert_default())
    }

    fn search(&self, key: &str) -> Result<usize, usize> {
        self.entries().binary_search_by(|(other, _)| other.as_str().cmp(key))
    }
}

impl<Q: AsRef<str> + ?Sized> Index<&Q> for Labels {
    type Output = Str;

    fn index(&self, key: &Q) -> &Str {
        self.get(key.as_ref()).expect("the label is there")
    }
}

impl fmt::Debug for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<K: Into<Str>, V: Into<Str>> FromIterator<(K, V)> for Labels {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        entries.into_iter().fold(Self::default(), |labels, (key, value)| labels.with(key, value))
    }
}

impl Serialize for Labels {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Labels {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> de::Visitor<'de> for Labels {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = entries.next_entry()? {
            self.set(key, value);
        }
        Ok(self)
    }
}

impl Omit for Labels {
    fn omitted(&self) -> bool {
        self.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_sorted_and_found_however_many_there_are() {
        for count in [1, FEW, FEW + 1] {
            let labels = Labels::from_iter((0..count).rev().map(|number| (format!("k{number}"), number.to_string())));
            assert!(labels.keys().is_sorted() && labels.len() == count && !labels.contains_key("k"));
            assert!((0..count).all(|number| labels[&format!("k{number}")] == number.to_string()));
        }
    }

    #[test]
    fn a_copy_is_shared_until_it_differs() {
        let original = Labels::default().with("a", "1");
        assert!(original.clone().with("a", "1").is_copy_of(&original));
        let mut changed = original.clone().with("a", "2");
        assert_eq!((original.value("a"), changed.value("a")), (Some("1"), Some("2")));
        changed.remove("a");
        assert_eq!(changed, Labels::default());
    }
}
