//! The cycle with no shortcut: it tries the nodes one by one.

use std::rc::Rc;

use crate::{
    Candidate, Decision, Placement, Plugin, TieBreak, failure::fail, filters::Filters, sampling, scores::Scorers,
    slot::Slot, snapshot::Context,
};

pub(crate) struct Search {
    pub decision: Decision,
    pub scores: Vec<(Slot, Vec<(Plugin, i64)>)>,
    pub candidates: Vec<Rc<Candidate>>,
    pub took_nominated_node: bool,
}

impl From<Decision> for Search {
    fn from(decision: Decision) -> Self {
        Self { decision, scores: Vec::new(), candidates: Vec::new(), took_nominated_node: false }
    }
}

/// Follows `Scheduler.findNodesThatFitPod`.
pub(crate) fn search(filters: &mut Filters, candidates: &[Slot], tie_break: &mut TieBreak, cx: Context<'_>) -> Search {
    let snapshot = cx.snapshot;
    if filters.pod_reason.is_none()
        && let Some(nominated) = snapshot.node(&filters.pod.status.nominated_node_name)
        && filters.reasons(nominated, cx).is_empty()
    {
        return Search { took_nominated_node: true, ..place(filters, nominated.slot, 1, cx).into() };
    }
    let enough = sampling::enough(filters.profile.percentage_of_nodes, candidates.len());
    let order = enough.map_or_else(
        || candidates.to_vec(),
        |_| sampling::search_order(candidates, tie_break.next_start_node_index, snapshot),
    );
    let tried = order.into_iter().inspect(|_| tie_break.pass(1, snapshot.node_count));
    let feasible = tried.filter(|slot| filters.admits(&snapshot.nodes[*slot], cx));
    let feasible: Vec<_> = feasible.take(enough.unwrap_or(usize::MAX)).collect();
    best_of(&feasible, filters, tie_break.draw, cx).unwrap_or_else(|| {
        let (failure, candidates) = fail(filters, tie_break.draw, cx);
        Search { candidates, ..Decision::Fail(failure).into() }
    })
}

/// One of the best nodes, each as likely as another; `None` if there are no nodes.
///
/// Follows `prioritizeNodes` and `selectHost`.
pub(crate) fn best_of(feasible: &[Slot], filters: &Filters, draw: u64, cx: Context<'_>) -> Option<Search> {
    let scores = if feasible.len() > 1 { Scorers::new(filters, cx).by_node(feasible, cx) } else { Vec::new() };
    let total = |index: usize| scores.get(index).map_or(0, |each| each.iter().map(|(_, score)| score).sum::<i64>());
    let top = (0..feasible.len()).map(total).max()?;
    let winners: Vec<_> = (0..feasible.len()).filter(|index| total(*index) == top).collect();
    let slot = feasible[winners[(draw % winners.len() as u64) as usize]];
    let decision = place(filters, slot, winners.len(), cx);
    Some(Search { scores: feasible.iter().copied().zip(scores).collect(), ..decision.into() })
}

pub(crate) fn place(filters: &Filters, slot: Slot, tied: usize, cx: Context<'_>) -> Decision {
    let node = &cx.snapshot.nodes[slot];
    let volumes = filters.storage.claims.choose(&node.node, cx.objects).unwrap_or_default();
    Decision::Place(Placement { node: node.name().clone(), volumes, tied })
}
