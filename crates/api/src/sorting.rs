//! Stable sorts that share one compiled copy of the algorithm.
//!
//! The standard library compiles some 6 kB of wasm for each call of a `sort` method, and the engine has about a hundred.

use std::cmp::Ordering;

pub trait Sort<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Each item's key is computed once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        exchange(self, &swaps);
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        exchange(self, &swaps(keys.len(), &mut |a, b| keys[a].cmp(&keys[b])));
    }
}

/// For each position in turn, the one to exchange it with.
#[inline(never)]
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|a, b| compare(*a, *b));
    for position in 0..count {
        // An item that stood before this position has been exchanged away, perhaps more than once.
        while sources[position] < position {
            sources[position] = sources[sources[position]];
        }
    }
    sources
}

fn exchange<T>(items: &mut [T], swaps: &[usize]) {
    swaps.iter().enumerate().for_each(|(position, source)| items.swap(position, *source));
}

#[cfg(test)]
mod tests {
    use super::Sort;

    #[test]
    fn every_short_list_sorts_as_in_the_standard_library() {
        for code in 0..4usize.pow(6) {
            let items: Vec<_> = (0..6).map(|position| (code / 4usize.pow(position) % 4, position)).collect();
            let (mut expected, mut by_key, mut compared) = (items.clone(), items.clone(), items);
            expected.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            compared.order_by(|a, b| a.0.cmp(&b.0));
            assert_eq!((&by_key, &compared), (&expected, &expected));
        }
    }
}
