//! A hash table that holds no keys.

use hashbrown::HashTable;

/// Finds an item's position in a list, by the item's hash. It is only numbers, so it is small and quick to copy.
#[derive(Clone, Debug, Default)]
pub struct Positions(HashTable<Slot>);

#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: u32,
    position: u32,
}

/// The table reads both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Positions {
    #[inline]
    pub fn find(&self, hash: u64, mut is_it: impl FnMut(usize) -> bool) -> Option<usize> {
        let hash = hash as u32;
        let slot = self.0.find(widened(hash), |slot| slot.hash == hash && is_it(slot.position as usize))?;
        Some(slot.position as usize)
    }

    /// For an item that it does not have.
    pub fn insert(&mut self, hash: u64, position: usize) {
        let slot = Slot { hash: hash as u32, position: position as u32 };
        self.0.insert_unique(widened(slot.hash), slot, |other| widened(other.hash));
    }

    pub fn remove(&mut self, hash: u64, position: usize) {
        if let Ok(found) = self.0.find_entry(widened(hash as u32), |slot| slot.position as usize == position) {
            found.remove();
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
