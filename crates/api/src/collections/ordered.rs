//! A sorted set whose items need not hold what they are sorted by.

use std::cmp::Ordering;

const LONGEST_RUN: usize = 64;

/// Items in an order that the caller knows, such as rows by the names of their objects. Each call takes a `compare`,
/// which says how an item of the set stands to the one that is meant.
///
/// They lie in short runs, none of them empty, so that a change moves few of them.
#[derive(Clone, Debug)]
pub struct Ordered<T> {
    runs: Vec<Vec<T>>,
    /// The run that took the last item. Replicas come one after another, so it is tried first.
    latest: usize,
}

impl<T> Default for Ordered<T> {
    fn default() -> Self {
        Self { runs: Vec::new(), latest: 0 }
    }
}

impl<T> Ordered<T> {
    /// Does nothing if the set has such an item.
    pub fn insert(&mut self, item: T, compare: impl Fn(&T) -> Ordering) {
        match self.search(compare) {
            None => self.runs = vec![vec![item]],
            Some((_, Ok(_))) => {}
            Some((run, Err(place))) => {
                self.latest = run;
                self.runs[run].insert(place, item);
                if self.runs[run].len() == LONGEST_RUN {
                    let second_half = self.runs[run].split_off(LONGEST_RUN / 2);
                    self.runs.insert(run + 1, second_half);
                }
            }
        }
    }

    pub fn remove(&mut self, compare: impl Fn(&T) -> Ordering) {
        if let Some((run, Ok(place))) = self.search(compare) {
            self.runs[run].remove(place);
            if self.runs[run].is_empty() {
                self.runs.remove(run);
            }
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.runs.iter().flatten()
    }

    /// From the item that is meant, or from where it would be.
    pub fn iter_from<F: Fn(&T) -> Ordering>(&self, compare: F) -> impl Iterator<Item = &T> + Clone + use<'_, T, F> {
        let (first, later) = match self.search(compare) {
            Some((run, Ok(place) | Err(place))) => (&self.runs[run][place..], &self.runs[run + 1..]),
            None => (&[][..], &[][..]),
        };
        first.iter().chain(later.iter().flatten())
    }

    /// The run in which the item belongs, and its place there. `None` if the set is empty.
    fn search(&self, compare: impl Fn(&T) -> Ordering) -> Option<(usize, Result<usize, usize>)> {
        let (_, later) = self.runs.split_first()?;
        let has_begun = |run: &Vec<T>| compare(&run[0]).is_le();
        let is_in_latest = self.latest > 0
            && self.runs.get(self.latest).is_some_and(has_begun)
            && !later.get(self.latest).is_some_and(has_begun);
        let run = if is_in_latest { self.latest } else { later.partition_point(has_begun) };
        Some((run, self.runs[run].binary_search_by(compare)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_holds_what_the_standard_set_would() {
        let (mut set, mut expected) = (Ordered::default(), BTreeSet::new());
        // It fills, with a removal now and then, and then empties.
        for step in 0..6000_u32 {
            let number = step * 7919 % 1009;
            if step < 4000 && step % 5 > 0 {
                set.insert(number, |other| other.cmp(&number));
                expected.insert(number);
            } else {
                set.remove(|other| other.cmp(&number));
                expected.remove(&number);
            }
            if step % 50 == 0 {
                assert!(set.iter().rev().eq(expected.iter().rev()));
                assert!(set.iter_from(|other| other.cmp(&number)).eq(expected.range(number..)));
            }
        }
        assert!(set.runs.is_empty());
    }
}
