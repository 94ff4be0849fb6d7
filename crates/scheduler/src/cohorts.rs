//! Sorts nodes into cohorts that differ, for one pod, only in their own score.
//!
//! Thousands of nodes usually fall into a handful of cohorts (a zone, and so many replicas on the node), and only a
//! cohort's best nodes can win. So a replica costs work per cohort, not per node.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::snapshot::Slot;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cohort {
    pub size: usize,
    by_own_score: BTreeMap<i64, Vec<Slot>>,
}

impl Cohort {
    /// The best own score, and the nodes that have it.
    pub fn best(&self) -> Option<(i64, &[Slot])> {
        self.by_own_score.last_key_value().map(|(score, slots)| (*score, &slots[..]))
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

    pub fn iter(&self) -> impl Iterator<Item = &Cohort> {
        self.cohorts.iter()
    }

    pub fn insert(&mut self, slot: Slot, marks: &[i64], own_score: i64) {
        let cohort = self.by_marks.get(marks).copied().unwrap_or_else(|| {
            self.by_marks.insert(marks.to_vec(), self.cohorts.len());
            self.cohorts.push(Cohort::default());
            self.cohorts.len() - 1
        });
        self.cohorts[cohort].size += 1;
        let peers = self.cohorts[cohort].by_own_score.entry(own_score).or_default();
        self.seats[slot] = Some(Seat { cohort, own_score, index: peers.len() });
        peers.push(slot);
    }

    pub fn remove(&mut self, slot: Slot) {
        let Some(seat) = self.seats[slot].take() else { return };
        let cohort = &mut self.cohorts[seat.cohort];
        cohort.size -= 1;
        let peers = cohort.by_own_score.entry(seat.own_score).or_default();
        peers.swap_remove(seat.index);
        if let Some(moved) = peers.get(seat.index) {
            self.seats[*moved] = Some(seat);
        } else if peers.is_empty() {
            cohort.by_own_score.remove(&seat.own_score);
        }
    }
}
