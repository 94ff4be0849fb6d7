//! What moved between two folded boards. The page cannot tell, as it is sent only counts.

use std::cmp::Ordering;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use skewlab_api::{Pod, Resource};
use skewlab_view::{Move, Seat, moves_among};

use crate::identity::Workloads;
use crate::scene::Scene;

/// When more pods than this differ, it is another cluster, and marking them would tell nothing.
const MOST_DIFFERING: usize = 4000;

/// The pods behind the board that the page was last sent.
pub struct Sighting {
    /// In the store's order.
    pods: Vec<Rc<Pod>>,
    workloads: Rc<Workloads>,
    pub moves: Vec<Move>,
    moved: FxHashSet<*const Pod>,
}

impl Sighting {
    pub fn of(scene: &Scene, earlier: Option<&Self>) -> Self {
        let pods = scene.store.pods.iter().cloned().collect();
        let workloads = scene.played.workloads.clone();
        let mut sighting = Self { pods, workloads, moves: Vec::new(), moved: FxHashSet::default() };
        let Some(earlier) = earlier else { return sighting };
        let (gone, come) = differing(&earlier.pods, &sighting.pods);
        if gone.len() + come.len() > MOST_DIFFERING {
            return sighting;
        }
        let (before, after) = (earlier.seats(&gone), sighting.seats(&come));
        for (seat, origin) in moves_among(&before, &after) {
            let from =
                origin.map(|origin| gone[origin].node.as_ref().map_or(before[origin].pod.clone(), ToString::to_string));
            sighting.moves.push(Move { pod: after[seat].pod.clone(), from });
            sighting.moved.insert(come[seat]);
        }
        sighting
    }

    pub fn has_moved(&self, pod: &Pod) -> bool {
        self.moved.contains(&std::ptr::from_ref(pod))
    }

    fn seats(&self, pods: &[&Pod]) -> Vec<Seat> {
        let seat = |pod: &&Pod| Seat {
            pod: pod.key().to_string(),
            workload: self.workloads.of_pod(pod),
            place: pod.node.as_deref().unwrap_or_default().into(),
        };
        pods.iter().map(seat).collect()
    }
}

/// The pods of each list that the other lacks, or has on another node.
fn differing<'p>(mut before: &'p [Rc<Pod>], mut after: &'p [Rc<Pod>]) -> (Vec<&'p Pod>, Vec<&'p Pod>) {
    let (mut gone, mut come) = (Vec::new(), Vec::new());
    while let ([old, ..], [new, ..]) = (before, after) {
        let order = if Rc::ptr_eq(old, new) { Ordering::Equal } else { old.key().cmp(&new.key()) };
        let differs = order.is_ne() || old.node != new.node;
        if order.is_le() {
            gone.extend(differs.then_some(&**old));
            before = &before[1..];
        }
        if order.is_ge() {
            come.extend(differs.then_some(&**new));
            after = &after[1..];
        }
    }
    gone.extend(before.iter().map(|pod| &**pod));
    come.extend(after.iter().map(|pod| &**pod));
    (gone, come)
}
