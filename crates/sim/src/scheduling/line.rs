//! The pods that wait for their turn, in its order.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, VecDeque},
};

use skewlab_api::{Key, sorting::Sort};

/// Higher priority first, then first come.
pub(super) type Rank = (Reverse<i32>, u64);

/// Nearly every pod joins behind all others of its priority, so each priority has a plain list.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    /// None is empty.
    by_priority: BTreeMap<Reverse<i32>, VecDeque<(u64, Key)>>,
    /// Some pod has joined out of turn, and the lists have yet to be sorted.
    is_disordered: bool,
    length: usize,
}

impl Line {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Rank, &Key)> {
        self.by_priority
            .iter()
            .flat_map(|(priority, pods)| pods.iter().map(|(arrival, key)| ((*priority, *arrival), key)))
    }

    pub fn join(&mut self, (priority, arrival): Rank, key: Key) {
        let pods = self.by_priority.entry(priority).or_default();
        self.length += 1;
        if pods.front().is_some_and(|(first, _)| arrival < *first) {
            pods.push_front((arrival, key));
        } else {
            self.is_disordered |= pods.back().is_some_and(|(last, _)| arrival < *last);
            pods.push_back((arrival, key));
        }
    }

    pub fn pop(&mut self) -> Option<(Rank, Key)> {
        if std::mem::take(&mut self.is_disordered) {
            self.by_priority.values_mut().for_each(|pods| pods.make_contiguous().order_by_key(|(arrival, _)| *arrival));
        }
        let mut highest = self.by_priority.first_entry()?;
        let (priority, (arrival, key)) = (*highest.key(), highest.get_mut().pop_front()?);
        if highest.get().is_empty() {
            highest.remove();
        }
        self.length -= 1;
        Some(((priority, arrival), key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pods_leave_by_rank_in_whatever_order_they_join() {
        for stride in 1..23_u64 {
            let (mut line, mut sorted) = (Line::default(), BTreeMap::new());
            for turn in 0..23 {
                let arrival = turn * stride % 23;
                let (rank, key) = ((Reverse(arrival as i32 % 3), arrival), Key::global(arrival.to_string()));
                line.join(rank, key.clone());
                sorted.insert(rank, key);
                if turn % 7 == 6 {
                    assert_eq!(line.pop(), sorted.pop_first());
                }
            }
            assert_eq!(line.len(), sorted.len());
            assert_eq!(Vec::from_iter(std::iter::from_fn(|| line.pop())), Vec::from_iter(sorted));
        }
    }
}
