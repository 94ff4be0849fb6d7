//! When no node fits: words the failure, and runs the post-filters.

use std::{mem::discriminant, rc::Rc};

use skewlab_api::sorting::Sort;

use crate::{
    Candidate, Failure, Nomination, Plugin, PodReason, Reason,
    filters::Filters,
    message::{self, Histogram},
    preemption::{self, Preemption, VictimSearch},
    slot::Slot,
    snapshot::Context,
};

/// What the nodes have against a pod.
#[derive(Default)]
pub(crate) struct Refusals {
    histogram: Histogram,
    causes: Vec<Reason>,
    /// The nodes on which preemption could help, in ascending order.
    pub promising: Vec<Slot>,
}

/// A disk's zone decides, wherever it stands among a node's reasons.
pub(crate) fn of_disk(reasons: &[Reason]) -> Option<&Reason> {
    reasons.iter().find(|reason| matches!(reason, Reason::VolumeElsewhere { .. }))
}

impl Refusals {
    /// Takes the reasons of the first of so many nodes that refuse alike. Those firsts must come in ascending order.
    pub fn add(&mut self, reasons: &[Reason], nodes: usize) {
        self.histogram.add_nodes(reasons, nodes);
        for cause in reasons.first().into_iter().chain(of_disk(reasons)) {
            if self.causes.iter().all(|seen| discriminant(seen) != discriminant(cause)) {
                self.causes.push(cause.clone());
            }
        }
    }

    fn of_each_node(filters: &mut Filters, cx: Context<'_>) -> Self {
        let (mut refusals, named) = (Self::default(), filters.candidates(cx));
        // A DaemonSet's pod names one node, and all the others refuse it alike.
        let mut firsts = Vec::from_iter(named.iter().map(|slot| (*slot, 1)));
        let others = cx.snapshot.node_count - named.len();
        if others > 0 {
            let first = cx.snapshot.existing().find(|node| named.binary_search(&node.slot).is_err());
            firsts.extend(first.map(|node| (node.slot, others)));
            firsts.order();
        }
        for (slot, nodes) in firsts {
            let reasons = filters.reasons(&cx.snapshot.nodes[slot], cx);
            refusals.add(&reasons, nodes);
            refusals.promising.extend(preemption::could_help(&reasons).then_some(slot));
        }
        refusals
    }
}

/// Asks every node. Also returns the nodes that preemption weighed.
pub(crate) fn fail(filters: &mut Filters, draw: u64, cx: Context<'_>) -> (Rc<Failure>, Vec<Rc<Candidate>>) {
    let refusals = if filters.pod_reason.is_some() { Refusals::default() } else { Refusals::of_each_node(filters, cx) };
    conclude(refusals, filters, &mut |node, filters| preemption::victims_on(node, filters, cx), draw, cx)
}

/// Follows `FitError.Error` and `frameworkImpl.RunPostFilterPlugins`.
pub(crate) fn conclude(
    Refusals { histogram, causes, promising }: Refusals,
    filters: &mut Filters,
    victims_on: VictimSearch<'_>,
    draw: u64,
    cx: Context<'_>,
) -> (Rc<Failure>, Vec<Rc<Candidate>>) {
    let verdict = match &filters.pod_reason {
        Some(reason @ PodReason::NoNodes) => reason.upstream_words(),
        Some(reason) => message::unavailable(cx.snapshot.node_count, &reason.upstream_words()),
        None => histogram.sentence(cx.snapshot.node_count),
    };
    let causes = filters.pod_reason.clone().map_or(Ok(causes.into()), Err);
    let failure =
        |message: &str, nomination| Rc::new(Failure { message: message.into(), nomination, causes: causes.clone() });
    if cx.snapshot.node_count == 0 {
        return (failure(&verdict, Nomination::Clear), Vec::new());
    }
    let (mut remarks, mut nomination) = (Vec::new(), Nomination::Keep);
    for plugin in filters.profile.clone().post_filters.iter() {
        if *plugin == Plugin::DynamicResources {
            if filters.pod_reason.is_some() {
                return (failure(&format!("{verdict} {}", message::UNPREPARED), Nomination::Keep), Vec::new());
            }
            remarks.push(message::NO_CLAIMS_TO_FREE.to_owned());
            continue;
        }
        match preemption::preempt(filters, &promising, victims_on, draw, cx) {
            Preemption::Candidates(all) => {
                return (failure(&verdict, Nomination::Preempt(Candidate::clone(&all[0]))), all);
            }
            Preemption::NotEligible(why) => remarks.push(format!("preemption: {why}")),
            Preemption::NoCandidates(why) => {
                remarks.push(format!("preemption: {why}"));
                nomination = Nomination::Clear;
            }
        }
    }
    (failure(format!("{verdict} {}", remarks.join(", ")).trim_end(), nomination), Vec::new())
}
