//! The work done for one pod, kept so that its replicas need only catch up with the pods that moved since.

use std::rc::Rc;

use skewlab_api::Pod;

use crate::{
    Failure,
    cohorts::Cohorts,
    filters::Filters,
    scores::Scorers,
    slot::{Contender, Slot},
    snapshot::{Context, Snapshot},
    topology::Tally,
};

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub filters: Filters,
    /// The last replica's failure, for as long as nothing moves.
    pub failure: Option<Failure>,
    scorers: Scorers,
    candidates: Rc<[Slot]>,
    /// The candidates that pass every filter that looks at the node alone.
    cohorts: Cohorts,
    /// How many tallies there were when the nodes were seated. A rule can come to depend on a further topology.
    width: usize,
    epoch: u64,
    journal_read: usize,
}

impl Plan {
    pub fn new(filters: Filters, candidates: Rc<[Slot]>, cx: Context<'_>) -> Self {
        let mut plan = Self {
            scorers: Scorers::new(&filters, cx),
            filters,
            failure: None,
            candidates,
            cohorts: Cohorts::default(),
            width: 0,
            epoch: cx.snapshot.epoch,
            journal_read: cx.snapshot.journal.len(),
        };
        plan.seat_all(cx);
        plan
    }

    /// Whether catching up is possible, and cheaper than starting over.
    pub fn is_current(&self, snapshot: &Snapshot) -> bool {
        self.epoch == snapshot.epoch && snapshot.journal.len() - self.journal_read <= snapshot.node_count.max(16)
    }

    /// Whether the scheduler cannot tell this pod from the one that the plan was made for.
    pub fn serves(&self, pod: &Pod) -> bool {
        let first = &self.filters.pod;
        Rc::ptr_eq(&first.spec, &pod.spec)
            && first.metadata.namespace == pod.metadata.namespace
            && first.metadata.labels == pod.metadata.labels
            && first.metadata.owner_references == pod.metadata.owner_references
    }

    pub fn catch_up(&mut self, cx: Context<'_>) {
        let moves = &cx.snapshot.journal[self.journal_read..];
        self.journal_read = cx.snapshot.journal.len();
        if moves.is_empty() {
            return;
        }
        self.failure = None;
        for each in moves.iter().filter(|each| each.change != 0) {
            self.filters.follow(*each, false, cx);
            self.scorers.follow(*each, cx);
        }
        if self.tallies().count() != self.width {
            return self.seat_all(cx);
        }
        for each in moves {
            if self.candidates.binary_search(&each.slot).is_ok() {
                self.cohorts.remove(each.slot);
                self.seat(&[each.slot], cx);
            }
        }
    }

    /// The nodes with the best total score, in runs; none if no node fits.
    pub fn winners(&mut self, cx: Context<'_>) -> Vec<&[Slot]> {
        let room = self.cohorts.iter().len();
        let (mut contenders, mut bests) = (Vec::with_capacity(room), Vec::with_capacity(room));
        for cohort in self.cohorts.iter() {
            let Some((own_score, slots)) = cohort.best() else { continue };
            let node = &cx.snapshot.nodes[slots[0]];
            let fits = match self.filters.yields_at(node) {
                true => self.filters.reasons(node, cx).is_empty(),
                false => self.filters.domains_admit(node, cx),
            };
            if fits {
                contenders.push(Contender { slot: node.slot, nodes: cohort.size });
                bests.push((own_score, slots));
            }
        }
        for (_, scores) in self.scorers.relative_scores(&contenders, cx) {
            bests.iter_mut().zip(scores).for_each(|((total, _), score)| *total += score);
        }
        let top = bests.iter().map(|(total, _)| *total).max();
        bests.into_iter().filter(|(total, _)| Some(*total) == top).map(|(_, slots)| slots).collect()
    }

    fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.filters.tallies().chain(self.scorers.tallies())
    }

    fn seat_all(&mut self, cx: Context<'_>) {
        self.cohorts = Cohorts::new(cx.snapshot.nodes.len());
        self.width = self.tallies().count();
        self.seat(&self.candidates.clone(), cx);
    }

    fn seat(&mut self, slots: &[Slot], cx: Context<'_>) {
        let mut cohorts = std::mem::take(&mut self.cohorts);
        let tallies: Vec<_> = self.tallies().collect();
        let mut marks = vec![0; 3 + tallies.len()];
        for &slot in slots {
            let node = &cx.snapshot.nodes[slot];
            if self.filters.node_admits(node, cx) {
                // A node that is held for other pods is a cohort to itself.
                marks[0] = if self.filters.yields_at(node) { slot as i64 } else { -1 };
                [marks[1], marks[2]] = self.scorers.own_marks(node);
                marks[3..].iter_mut().zip(&tallies).for_each(|(mark, tally)| *mark = tally.mark(slot));
                cohorts.insert(slot, &marks, self.scorers.own_total(node));
            }
        }
        self.cohorts = cohorts;
    }
}
