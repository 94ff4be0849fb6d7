//! `percentageOfNodesToScore`: in a large cluster the search stops once it has found enough nodes.

use std::collections::BTreeMap;

use crate::snapshot::{Slot, Snapshot};
use skewlab_api::sorting::Sort;

const FEWEST_TO_FIND: usize = 100;

/// How many feasible nodes are enough; `None` if all are wanted.
pub(crate) fn enough(percentage: Option<i32>, nodes: usize) -> Option<usize> {
    let percentage = match percentage? {
        ..=0 => 50_usize.saturating_sub(nodes / 125).max(5),
        set => set as usize,
    };
    Some((nodes * percentage / 100).max(FEWEST_TO_FIND)).filter(|enough| *enough < nodes)
}

/// The order of the search: one node from each zone in turn, beginning `start` nodes in.
pub(crate) fn search_order(candidates: &[Slot], start: usize, snapshot: &Snapshot) -> Vec<Slot> {
    let mut seen_in_zone = BTreeMap::new();
    let rank = |slot: &Slot| {
        let zones = seen_in_zone.len();
        let (zone, seen) = seen_in_zone.entry(snapshot.nodes[*slot].node.failure_domain()).or_insert((zones, 0));
        *seen += 1;
        (*seen, *zone, *slot)
    };
    let mut ranked: Vec<_> = candidates.iter().map(rank).collect();
    ranked.order();
    ranked.rotate_left(start % candidates.len().max(1));
    ranked.into_iter().map(|(.., slot)| slot).collect()
}
