//! The work done for one pod, kept so that the next one like it need only catch up with the pods that moved since.

use std::rc::Rc;

use skewlab_api::{Pod, sorting::Sort};

use crate::{
    Decision,
    cohorts::{CohortId, Cohorts, Order},
    filters::Filters,
    journal::Bookmark,
    node_state::NodeState,
    scores::Scorers,
    search::place,
    slot::{Appeal, Contender, Slot},
    snapshot::Context,
    storage::Storage,
    topology::Tally,
};

/// Past this many combinations of domains, a node's cohort is found by its marks alone.
const MOST_ADDRESSES: u32 = 4096;

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub filters: Filters,
    pub read: Bookmark,
    /// The candidates that pass every filter that looks at the node alone.
    cohorts: Cohorts,
    scorers: Scorers,
    candidates: Rc<[Slot]>,
    /// How many tallies there were when the nodes were seated. A rule can come to depend on a further topology.
    width: usize,
    scratch: Scratch,
}

/// Lists that each cycle fills anew.
#[derive(Clone, Debug, Default)]
struct Scratch {
    marks: Vec<i64>,
    contenders: Vec<Contender>,
    /// For each contender, its cohort and its total score.
    totals: Vec<(CohortId, i64)>,
    scores: Vec<i64>,
}

impl Plan {
    pub fn new(filters: Filters, candidates: Rc<[Slot]>, order: Order, cx: Context<'_>) -> Self {
        let mut plan = Self {
            scorers: Scorers::new(&filters, cx),
            filters,
            read: cx.snapshot.journal.end(),
            candidates,
            cohorts: Cohorts::default(),
            width: 0,
            scratch: Scratch::default(),
        };
        plan.seat_all(order, cx);
        plan
    }

    /// Makes it the plan of another pod of the same shape.
    pub fn adopt(&mut self, pod: &Rc<Pod>, storage: Storage) {
        self.filters.adopt(pod, storage);
        self.scorers.adopt(pod);
    }

    /// Makes a plan that has not yet caught up with any move the pod's own, to be kept in [`Order::Arrival`].
    pub fn hand_over(&mut self, pod: &Rc<Pod>, cx: Context<'_>) {
        if self.cohorts.order == Order::Slot {
            self.cohorts.order = Order::Arrival;
            self.adopt(pod, Storage::new(pod, &self.filters.profile, cx));
        }
    }

    pub fn catch_up(&mut self, cx: Context<'_>) {
        let moves = cx.snapshot.journal.since(self.read);
        self.read = cx.snapshot.journal.end();
        if moves.is_empty() {
            return;
        }
        for each in moves.iter().filter(|each| each.change != 0) {
            self.filters.follow(*each, false, cx);
            self.scorers.follow(*each, cx);
        }
        if self.filters.width() + self.scorers.width() != self.width {
            return self.seat_all(self.cohorts.order, cx);
        }
        let takes_all = self.candidates.len() == cx.snapshot.node_count;
        for node in moves.iter().map(|each| &cx.snapshot.nodes[each.slot]) {
            if node.exists && (takes_all || self.candidates.binary_search(&node.slot).is_ok()) {
                self.cohorts.remove(node.slot);
                if self.filters.node_admits(node, cx) {
                    let cohort = self.cohort_of(node);
                    self.cohorts.insert(node.slot, cohort, self.scorers.own_total(node));
                }
            }
        }
    }

    /// Whether it divides the nodes by a topology that no pod gives a reason for any more, as a new plan would not.
    pub fn has_idle_tally(&self) -> bool {
        self.filters.has_idle_tally() || self.scorers.has_idle_tally()
    }

    /// Picks among the nodes with the best total score; `None` if no node fits.
    ///
    /// Follows `selectHost`.
    pub fn choose(&mut self, draw: u64, cx: Context<'_>) -> Option<Decision> {
        self.find_winners(cx);
        let (cohorts, winners) = (self.cohorts.all(), &mut self.scratch.totals);
        if self.cohorts.order == Order::Slot && winners.len() > 1 {
            winners.order_by_key(|(id, _)| cohorts[*id].first_slot());
        }
        let mut runs = winners.iter().filter_map(|(id, _)| Some(cohorts[*id].best()?.1));
        let tied: usize = runs.clone().map(<[u32]>::len).sum();
        let mut index = draw.checked_rem(tied as u64)? as usize;
        let slot = runs.find_map(|run| {
            let found = run.get(index);
            index = index.saturating_sub(run.len());
            found
        });
        Some(place(&self.filters, *slot? as Slot, tied, cx))
    }

    /// Leaves among the totals only the cohorts whose best nodes win.
    fn find_winners(&mut self, cx: Context<'_>) {
        let Scratch { contenders, totals, scores, .. } = &mut self.scratch;
        contenders.clear();
        totals.clear();
        for (id, cohort) in self.cohorts.all().iter().enumerate() {
            let Some((own_score, slots)) = cohort.best() else { continue };
            let node = &cx.snapshot.nodes[slots[0] as Slot];
            let fits = match self.filters.yields_at(node) {
                true => self.filters.reasons(node, cx).is_empty(),
                false => self.filters.domains_admit(node),
            };
            if fits {
                contenders.push(Contender { slot: node.slot, nodes: cohort.size, appeal: cohort.appeal });
                totals.push((id, own_score));
            }
        }
        if contenders.len() <= 1 {
            return;
        }
        for &(plugin, weight) in &self.filters.profile.scores {
            if self.scorers.tells_apart(plugin, contenders) && self.scorers.relative(plugin, contenders, scores) {
                totals.iter_mut().zip(&*scores).for_each(|((_, total), score)| *total += weight * score);
            }
        }
        let top = totals.iter().map(|(_, total)| *total).max();
        totals.retain(|(_, total)| Some(*total) == top);
    }

    fn seat_all(&mut self, order: Order, cx: Context<'_>) {
        let nodes = &cx.snapshot.nodes[..];
        self.cohorts = Cohorts::new(nodes.len(), order);
        self.width = self.filters.width() + self.scorers.width();

        // Most nodes have nothing to mark them but their domains, and those give a small number to look a cohort up by.
        let (mut addresses, mut address_count) = (vec![0; nodes.len()], 1_u32);
        let mut extend = |tally: &Tally| address_count = address_count.saturating_mul(tally.extend(&mut addresses));
        self.filters.for_each_tally(&mut extend);
        self.scorers.for_each_tally(&mut extend);
        let mut cohort_at = vec![None; address_count.min(MOST_ADDRESSES) as usize];

        for &slot in self.candidates.clone().iter() {
            let node = &nodes[slot];
            if self.filters.node_admits(node, cx) {
                let is_plain = node.nominees.is_empty() && self.scorers.appeal(node) == Appeal::default();
                let cohort = match cohort_at.get_mut(addresses[slot] as usize) {
                    Some(known) if is_plain => *known.get_or_insert_with(|| self.cohort_of(node)),
                    _ => self.cohort_of(node),
                };
                self.cohorts.insert(slot, cohort, self.scorers.own_total(node));
            }
        }
    }

    fn cohort_of(&mut self, node: &NodeState) -> CohortId {
        let (marks, appeal) = (&mut self.scratch.marks, self.scorers.appeal(node));
        // A node that is held for other pods is a cohort to itself.
        let held = if self.filters.yields_at(node) { node.slot as i64 } else { -1 };
        marks.clear();
        marks.extend([held, appeal.soft_taints, appeal.preferred]);
        let mut mark = |tally: &Tally| marks.push(tally.mark(node.slot));
        self.filters.for_each_tally(&mut mark);
        self.scorers.for_each_tally(&mut mark);
        self.cohorts.of(marks, appeal)
    }
}
