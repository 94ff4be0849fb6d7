//! `percentageOfNodesToScore`: in a large cluster the search stops once it has found enough nodes.

use std::collections::BTreeMap;

use skewlab_api::sorting::Sort;

use crate::{slot::Slot, snapshot::Snapshot};

/// A cluster of up to this many nodes is always searched whole.
const FEWEST_TO_FIND: usize = 100;
/// A percentage of 0 adapts to the cluster: it starts at the first of these, loses a point for so many nodes, and stops
/// at the last.
const ADAPTIVE_START: usize = 50;
const NODES_PER_POINT: usize = 125;
const ADAPTIVE_FLOOR: usize = 5;

/// How many feasible nodes are enough; `None` if all are wanted.
///
/// Follows `Scheduler.numFeasibleNodesToFind`.
pub(crate) fn enough(percentage: Option<i32>, nodes: usize) -> Option<usize> {
    let percentage = match percentage? {
        ..=0 => ADAPTIVE_START.saturating_sub(nodes / NODES_PER_POINT).max(ADAPTIVE_FLOOR),
        set => set as usize,
    };
    Some((nodes * percentage / 100).max(FEWEST_TO_FIND)).filter(|enough| *enough < nodes)
}

/// The order of the search: one node from each zone in turn, beginning `start` nodes in.
///
/// Follows `nodeTree.list`.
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
