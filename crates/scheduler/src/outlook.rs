//! What each node has against the pods of one shape, kept up to date as pods move.
//!
//! A pod that fits nowhere is tried again whenever another leaves a node. With this, each try costs a look at the nodes
//! that have changed since, and preemption looks for victims on those alone.

use std::{mem::discriminant, rc::Rc};

use rustc_hash::FxHashMap;
use skewlab_api::{Pod, Str};

use crate::{
    Decision, Failure, Reason, TieBreak,
    failure::{self, Refusals},
    filters::Filters,
    journal::Bookmark,
    node_state::NodeState,
    preemption::{self, Victims},
    profile::Profile,
    reported,
    search::{best_of, place},
    shape::Shape,
    slot::Slot,
    snapshot::Context,
};

/// A position in [`Outlook::verdicts`].
type VerdictId = usize;

/// The verdict of a node that the pod fits.
const FITS: VerdictId = 0;

/// Reasons that a failure words alike, whatever their numbers.
#[derive(Clone, Debug, Default)]
struct Verdict {
    example: Vec<Reason>,
    is_promising: bool,
    nodes: usize,
}

impl Verdict {
    fn covers(&self, reasons: &[Reason]) -> bool {
        let are_worded_alike = |pair: (&Reason, &Reason)| match pair {
            (Reason::Insufficient { resource, .. }, Reason::Insufficient { resource: other, .. }) => resource == other,
            (a, b) => discriminant(a) == discriminant(b),
        };
        let (ours, theirs) = (reported(&self.example), reported(reasons));
        ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(are_worded_alike)
            && self.is_promising == preemption::could_help(reasons)
            && failure::of_disk(&self.example).is_some() == failure::of_disk(reasons).is_some()
    }
}

/// A failure that chance has no part in, so that it holds until something moves.
#[derive(Clone, Debug)]
struct Settled {
    failure: Rc<Failure>,
    /// The nodes whose numbers its causes quote.
    quoted: Vec<Slot>,
}

#[derive(Clone, Debug)]
pub(crate) struct Outlook {
    pub shape: Rc<Shape>,
    pub read: Bookmark,
    filters: Filters,
    verdicts: Vec<Verdict>,
    /// By slot, for a pod that is nominated to no node.
    verdict_of: Vec<Option<VerdictId>>,
    /// For each nominee, by uid, its own node's verdict. It need not leave room for itself.
    as_nominee: FxHashMap<Slot, Vec<(Str, VerdictId)>>,
    /// With the revisions of the node and of the budgets that they were found at.
    victims: FxHashMap<Slot, ([u64; 2], Victims)>,
    /// For a pod that may preempt, and for one that waits for its victims to leave.
    settled: [Option<Settled>; 2],
}

impl Outlook {
    pub fn new(shape: Rc<Shape>, profile: &Rc<Profile>, cx: Context<'_>) -> Self {
        let mut outlook = Self {
            filters: Filters::with_storage(&shape.pod, shape.storage.clone(), profile, cx),
            shape,
            read: cx.snapshot.journal.end(),
            verdicts: vec![Verdict { is_promising: true, ..Verdict::default() }],
            verdict_of: vec![None; cx.snapshot.nodes.len()],
            as_nominee: FxHashMap::default(),
            victims: FxHashMap::default(),
            settled: [None, None],
        };
        outlook.judge_all(cx);
        outlook
    }

    /// Turns to a shape that is [filtered alike](Shape::is_filtered_like), and catches up.
    pub fn turn_to(&mut self, shape: &Rc<Shape>, cx: Context<'_>) {
        if !Rc::ptr_eq(&self.shape, shape) {
            self.shape = shape.clone();
            self.filters.adopt(&shape.pod, shape.storage.clone());
            let causes = self.settled.iter().flatten().flat_map(|each| &each.failure.causes);
            if causes.flat_map(|causes| causes.iter()).any(Reason::names_a_claim) {
                self.settled = [None, None];
            }
        }
        let moves = cx.snapshot.journal.since(self.read);
        self.read = cx.snapshot.journal.end();
        if moves.is_empty() {
            return;
        }
        self.settled = [None, None];
        let mut has_recounted = false;
        for each in moves.iter().filter(|each| each.change != 0 && !self.shape.is_aloof) {
            has_recounted |= self.filters.follow(*each, false, cx);
        }
        if has_recounted {
            return self.judge_all(cx);
        }
        for node in moves.iter().map(|each| &cx.snapshot.nodes[each.slot]).filter(|node| node.exists) {
            self.as_nominee.remove(&node.slot);
            self.judge(node, cx);
        }
    }

    /// How many tallies its filters have come to keep.
    pub fn width(&self) -> usize {
        self.filters.width()
    }

    /// The failure of a pod that is nominated to no node; `None` if it fits on one.
    pub fn refuse(&mut self, pod: &Rc<Pod>, draw: u64, cx: Context<'_>) -> Option<Rc<Failure>> {
        (self.verdicts[FITS].nodes == 0).then(|| self.fail(pod, None, draw, cx))
    }

    /// The whole cycle, as [`search`](crate::search::search) would have it, for a pod that is nominated to a node.
    pub fn decide(&mut self, pod: &Rc<Pod>, tie_break: &mut TieBreak, cx: Context<'_>) -> Decision {
        self.filters.pod = pod.clone();
        let nominated = cx.snapshot.node(&pod.status.nominated_node_name);
        let Some(node) = nominated else { return self.look_elsewhere(pod, None, tie_break, cx) };
        let (own, common) = (self.verdict_as_nominee(node, cx), self.verdict_of[node.slot]);
        if own == FITS {
            return place(&self.filters, node.slot, 1, cx);
        }
        if common == Some(own) {
            return self.look_elsewhere(pod, nominated, tie_break, cx);
        }
        let settled = std::mem::take(&mut self.settled);
        self.set(node.slot, Some(own));
        let decision = self.look_elsewhere(pod, nominated, tie_break, cx);
        self.set(node.slot, common);
        self.settled = settled;
        decision
    }

    fn look_elsewhere(
        &mut self,
        pod: &Rc<Pod>,
        nominated: Option<&NodeState>,
        tie_break: &mut TieBreak,
        cx: Context<'_>,
    ) -> Decision {
        tie_break.pass(cx.snapshot.node_count, cx.snapshot.node_count);
        let feasible = if self.verdicts[FITS].nodes > 0 { self.nodes_with(|id| id == FITS) } else { Vec::new() };
        match best_of(&feasible, &self.filters, tie_break.draw, cx) {
            Some(found) => found.decision,
            None => Decision::Fail(self.fail(pod, nominated, tie_break.draw, cx)),
        }
    }

    fn fail(&mut self, pod: &Rc<Pod>, nominated: Option<&NodeState>, draw: u64, cx: Context<'_>) -> Rc<Failure> {
        let own_slot = nominated.map(|node| node.slot);
        let is_promising =
            |node: &NodeState| self.verdict_of[node.slot].is_some_and(|id| self.verdicts[id].is_promising);
        let waits = nominated.is_some_and(|node| is_promising(node) && preemption::awaits_victims(pod, node));
        // A nominee sees its own node with other numbers, and may find other victims there.
        let is_common = |quoted: &[Slot]| own_slot.is_none_or(|slot| waits && !quoted.contains(&slot));
        if let Some(settled) = self.settled[usize::from(waits)].as_ref().filter(|each| is_common(&each.quoted)) {
            return settled.failure.clone();
        }

        self.filters.pod = pod.clone();
        let (quoted, mut refusals) = (self.first_of_each_verdict(), Refusals::default());
        for &slot in &quoted {
            let nodes = self.verdict_of[slot].map_or(0, |id| self.verdicts[id].nodes);
            refusals.add(&self.filters.reasons(&cx.snapshot.nodes[slot], cx), nodes);
        }
        refusals.promising = self.nodes_with(|id| self.verdicts[id].is_promising);
        let known = &mut self.victims;
        let mut victims_on = |node: &NodeState, filters: &mut Filters| {
            let (revisions, is_own) = ([node.revision, cx.snapshot.budget_revision], own_slot == Some(node.slot));
            if let Some((_, victims)) = known.get(&node.slot).filter(|(found_at, _)| *found_at == revisions && !is_own)
            {
                return victims.clone();
            }
            let victims = preemption::victims_on(node, filters, cx);
            if !is_own {
                known.insert(node.slot, (revisions, victims.clone()));
            }
            victims
        };
        let (failure, candidates) = failure::conclude(refusals, &mut self.filters, &mut victims_on, draw, cx);
        if candidates.is_empty() && is_common(&quoted) {
            self.settled[usize::from(waits)] = Some(Settled { failure: failure.clone(), quoted });
        }
        failure
    }

    /// In ascending order.
    fn nodes_with(&self, wanted: impl Fn(VerdictId) -> bool) -> Vec<Slot> {
        (0..self.verdict_of.len()).filter(|slot| self.verdict_of[*slot].is_some_and(&wanted)).collect()
    }

    /// In ascending order.
    fn first_of_each_verdict(&self) -> Vec<Slot> {
        let given = self.verdicts.iter().filter(|verdict| verdict.nodes > 0).count();
        let mut seen = vec![false; self.verdicts.len()];
        let is_first = |slot: &Slot| self.verdict_of[*slot].is_some_and(|id| !std::mem::replace(&mut seen[id], true));
        (0..self.verdict_of.len()).filter(is_first).take(given).collect()
    }

    fn verdict_as_nominee(&mut self, node: &NodeState, cx: Context<'_>) -> VerdictId {
        let uid = &self.filters.pod.metadata.uid;
        if let Some((_, id)) = self.as_nominee.get(&node.slot).and_then(|all| all.iter().find(|(of, _)| of == uid)) {
            return *id;
        }
        let (uid, reasons) = (uid.clone(), self.filters.reasons(node, cx));
        let id = self.intern(reasons);
        self.as_nominee.entry(node.slot).or_default().push((uid, id));
        id
    }

    fn judge_all(&mut self, cx: Context<'_>) {
        self.as_nominee.clear();
        self.victims.clear();
        cx.snapshot.existing().for_each(|node| self.judge(node, cx));
    }

    fn judge(&mut self, node: &NodeState, cx: Context<'_>) {
        let reasons = self.filters.reasons_as_newcomer(node, cx);
        let id = self.intern(reasons);
        self.set(node.slot, Some(id));
    }

    fn intern(&mut self, reasons: Vec<Reason>) -> VerdictId {
        self.verdicts.iter().position(|verdict| verdict.covers(&reasons)).unwrap_or_else(|| {
            self.verdicts.push(Verdict { is_promising: preemption::could_help(&reasons), example: reasons, nodes: 0 });
            self.verdicts.len() - 1
        })
    }

    fn set(&mut self, slot: Slot, verdict: Option<VerdictId>) {
        if let Some(old) = std::mem::replace(&mut self.verdict_of[slot], verdict) {
            self.verdicts[old].nodes -= 1;
        }
        if let Some(new) = verdict {
            self.verdicts[new].nodes += 1;
        }
    }
}
