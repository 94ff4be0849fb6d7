//! A map that is copied a page at a time.

use std::{
    hash::{BuildHasher, Hash},
    rc::Rc,
};

use rustc_hash::FxBuildHasher;

use super::{Pages, Positions};

/// A map that never forgets a key. Its copies share what they have not written to.
#[derive(Clone, Debug)]
pub struct PagedMap<K, V> {
    entries: Pages<(K, V)>,
    positions: Rc<Positions>,
}

impl<K, V> Default for PagedMap<K, V> {
    fn default() -> Self {
        Self { entries: Pages::default(), positions: Rc::default() }
    }
}

impl<K: Clone + Eq + Hash, V: Clone + Default> PagedMap<K, V> {
    pub fn get(&self, key: &K) -> Option<&V> {
        Some(&self.entries[self.position(FxBuildHasher.hash_one(key), key)?].1)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let position = self.position(FxBuildHasher.hash_one(key), key)?;
        Some(&mut self.entries[position].1)
    }

    /// The key's value, which begins as the default.
    pub fn entry(&mut self, key: &K) -> &mut V {
        let hash = FxBuildHasher.hash_one(key);
        let position = self.position(hash, key).unwrap_or_else(|| {
            let position = self.entries.push((key.clone(), V::default()));
            Rc::make_mut(&mut self.positions).insert(hash, position);
            position
        });
        &mut self.entries[position].1
    }

    fn position(&self, hash: u64, key: &K) -> Option<usize> {
        self.positions.find(hash, |position| self.entries[position].0 == *key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_has_keys_and_values_of_its_own() {
        let mut original = PagedMap::<u32, u32>::default();
        (0..500).for_each(|key| *original.entry(&key) += key);
        let mut copy = original.clone();
        [7, 500].iter().for_each(|key| *copy.entry(key) += 1);
        assert_eq!([7, 499, 500].map(|key| original.get(&key).copied()), [Some(7), Some(499), None]);
        assert_eq!([7, 499, 500].map(|key| copy.get(&key).copied()), [Some(8), Some(499), Some(1)]);
    }
}
