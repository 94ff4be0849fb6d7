//! Sorts nodes into cohorts that differ, for one pod, only in their own score.
//!
//! Thousands of nodes usually fall into a handful of cohorts (a zone, and so many replicas on the node), and only a
//! cohort's best nodes can win. So a replica costs work per cohort, not per node.

use rustc_hash::FxHashMap;

use crate::slot::Slot;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cohort {
    pub size: usize,
    /// In ascending order.
    by_own_score: Vec<(i64, Vec<Slot>)>,
}

impl Cohort {
    /// The best own score, and the nodes that have it.
    pub fn best(&self) -> Option<(i64, &[Slot])> {
        self.by_own_score.last().map(|(score, slots)| (*score, &slots[..]))
    }

    /// Where the nodes with this score are, or would be.
    fn position(&self, own_score: i64) -> usize {
        self.by_own_score.partition_point(|(score, _)| *score < own_score)
    }
}

#[derive(Clone, Copy, Debug)]
struct Seat {
    cohort: usize,
    own_score: i64,
    index: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cohorts {
    cohorts: Vec<Cohort>,
    by_marks: FxHashMap<Vec<i64>, usize>,
    /// By slot.
    seats: Vec<Option<Seat>>,
}

impl Cohorts {
    pub fn new(slots: usize) -> Self {
        Self { seats: vec![None; slots], ..Self::default() }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Cohort> {
        self.cohorts.iter()
    }

    pub fn insert(&mut self, slot: Slot, marks: &[i64], own_score: i64) {
        let cohort = self.by_marks.get(marks).copied().unwrap_or_else(|| {
            self.by_marks.insert(marks.to_vec(), self.cohorts.len());
            self.cohorts.push(Cohort::default());
            self.cohorts.len() - 1
        });
        let position = self.cohorts[cohort].position(own_score);
        let Cohort { size, by_own_score } = &mut self.cohorts[cohort];
        *size += 1;
        if by_own_score.get(position).is_none_or(|(score, _)| *score != own_score) {
            by_own_score.insert(position, (own_score, Vec::new()));
        }
        let (_, peers) = &mut by_own_score[position];
        self.seats[slot] = Some(Seat { cohort, own_score, index: peers.len() });
        peers.push(slot);
    }

    pub fn remove(&mut self, slot: Slot) {
        let Some(seat) = self.seats[slot].take() else { return };
        let cohort = &mut self.cohorts[seat.cohort];
        cohort.size -= 1;
        let position = cohort.position(seat.own_score);
        let (_, peers) = &mut cohort.by_own_score[position];
        peers.swap_remove(seat.index);
        if let Some(moved) = peers.get(seat.index) {
            self.seats[*moved] = Some(seat);
        } else if peers.is_empty() {
            cohort.by_own_score.remove(position);
        }
    }
}
