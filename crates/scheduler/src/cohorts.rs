//! Sorts nodes into cohorts that differ, for one pod, only in their own score.
//!
//! Thousands of nodes usually fall into a handful of cohorts (a zone, and so many replicas on the node), and only a
//! cohort's best nodes can win. So a replica costs work per cohort, not per node.
//!
//! A draw picks among tied nodes by their position here, so the order of cohorts and of seats is part of what a shared
//! link shows.

use rustc_hash::FxHashMap;

use crate::slot::{Appeal, Slot};

pub(crate) type CohortId = usize;

/// Room for this many nodes of one score spares most lists their growing.
const FIRST_PEERS: usize = 16;

/// Where a node that is seated again goes, among those of its score.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Order {
    /// Last, and the last one takes the seat that it left.
    #[default]
    Arrival,
    /// Where it would be if all were seated anew.
    Slot,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cohort {
    pub size: usize,
    pub appeal: Appeal,
    /// In ascending order.
    own_scores: Vec<i64>,
    /// For each of those, the nodes that have it.
    peers: Vec<Vec<u32>>,
}

impl Cohort {
    /// The best own score, and the nodes that have it.
    #[inline]
    pub fn best(&self) -> Option<(i64, &[u32])> {
        Some((*self.own_scores.last()?, self.peers.last()?))
    }

    /// Right only in [`Order::Slot`].
    pub fn first_slot(&self) -> Option<u32> {
        self.peers.iter().map(|slots| slots[0]).min()
    }
}

#[derive(Clone, Copy, Debug)]
struct Seat {
    own_score: i64,
    cohort: u32,
    /// Kept up only in [`Order::Arrival`].
    index: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cohorts {
    pub order: Order,
    cohorts: Vec<Cohort>,
    by_marks: FxHashMap<Vec<i64>, CohortId>,
    /// By slot.
    seats: Vec<Option<Seat>>,
}

impl Cohorts {
    pub fn new(slots: usize, order: Order) -> Self {
        Self { seats: vec![None; slots], order, ..Self::default() }
    }

    pub fn all(&self) -> &[Cohort] {
        &self.cohorts
    }

    /// The cohort of the nodes with these marks, of which the appeal must be a part.
    pub fn of(&mut self, marks: &[i64], appeal: Appeal) -> CohortId {
        self.by_marks.get(marks).copied().unwrap_or_else(|| {
            self.by_marks.insert(marks.to_vec(), self.cohorts.len());
            self.cohorts.push(Cohort { appeal, ..Cohort::default() });
            self.cohorts.len() - 1
        })
    }

    #[inline]
    pub fn insert(&mut self, slot: Slot, id: CohortId, own_score: i64) {
        let cohort = &mut self.cohorts[id];
        cohort.size += 1;
        let position = cohort.own_scores.binary_search(&own_score).unwrap_or_else(|position| {
            cohort.own_scores.insert(position, own_score);
            cohort.peers.insert(position, Vec::with_capacity(FIRST_PEERS));
            position
        });
        let (peers, number) = (&mut cohort.peers[position], slot as u32);
        self.seats[slot] = Some(Seat { own_score, cohort: id as u32, index: peers.len() as u32 });
        if self.order == Order::Slot && peers.last().is_some_and(|last| *last > number) {
            peers.insert(peers.partition_point(|peer| *peer < number), number);
        } else {
            peers.push(number);
        }
    }

    pub fn remove(&mut self, slot: Slot) {
        let Some(seat) = self.seats[slot].take() else { return };
        let cohort = &mut self.cohorts[seat.cohort as usize];
        cohort.size -= 1;
        let position = cohort.own_scores.partition_point(|score| *score < seat.own_score);
        let peers = &mut cohort.peers[position];
        match self.order {
            Order::Slot => _ = peers.remove(peers.partition_point(|peer| (*peer as Slot) < slot)),
            Order::Arrival => {
                peers.swap_remove(seat.index as usize);
                if let Some(moved) = peers.get(seat.index as usize) {
                    self.seats[*moved as Slot] = Some(seat);
                }
            }
        }
        if peers.is_empty() {
            cohort.own_scores.remove(position);
            cohort.peers.remove(position);
        }
    }
}
