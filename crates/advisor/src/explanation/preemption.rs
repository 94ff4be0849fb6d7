//! Whom a pod preempted and why those, or whom it would with a higher priority.

use std::rc::Rc;

use skewlab_api::{Pod, PodSpec};
use skewlab_phrase::{Arg, Phrase, phrase};
use skewlab_scheduler::{Candidate, Decision, Nomination, TieBreak};

use super::{Line, case::Case, grid::is_only_crowded};
use crate::words::few;

/// The most that a PriorityClass of one's own may have.
const HIGHEST_PRIORITY: i32 = 1_000_000_000;
const CANDIDATES_SHOWN: usize = 4;

fn victims(candidate: &Candidate) -> Arg {
    few(candidate
        .victims
        .iter()
        .map(|it| phrase!("why-victim", pod = &it.metadata.name, priority = it.priority().to_string())))
}

fn preempts(decision: &Decision) -> bool {
    matches!(decision, Decision::Fail(failure) if matches!(failure.nomination, Nomination::Preempt(_)))
}

/// The nodes that the pod's last preemption weighed, and the comparison that decided.
pub(super) fn weighed(case: &Case) -> Vec<Line> {
    let earlier = || {
        let attempts = case.cluster.attempts().iter().rev().filter(|it| it.position <= case.now.log().len());
        let attempt =
            attempts.filter(|it| it.pod.metadata.uid == case.pod.metadata.uid).find(|it| preempts(&it.decision))?;
        Some(case.cluster.explain(attempt)?.0.candidates)
    };
    let candidates = if preempts(&case.report.decision) { Some(case.report.candidates.clone()) } else { earlier() };
    let candidates = candidates.unwrap_or_default();
    let each = candidates.iter().take(CANDIDATES_SHOWN).map(|it| match it.broken_budgets {
        0 => phrase!("why-candidate", node = &it.node, victims = victims(it)),
        count => phrase!("why-candidate-breaks", node = &it.node, victims = victims(it), count = count),
    });
    let decided = candidates.first().zip(candidates.get(1)).map(|(best, next)| {
        phrase!("why-candidate-won", best = &best.node, next = &next.node, why = difference(best, next))
    });
    each.chain(decided).map(Line::from).collect()
}

/// In the order of `pickOneNodeForPreemption`.
fn difference(best: &Candidate, next: &Candidate) -> Phrase {
    let top = |it: &Candidate| it.victims.first().map(|victim| victim.priority());
    let priorities = |it: &Candidate| Vec::from_iter(it.victims.iter().map(|victim| victim.priority()));
    match () {
        _ if best.broken_budgets != next.broken_budgets => phrase!("why-won-by-budgets"),
        _ if top(best) != top(next) => phrase!("why-won-by-priority"),
        _ if priorities(best) != priorities(next) => phrase!("why-won-by-sum"),
        _ => phrase!("why-won-by-age"),
    }
}

/// Whom the pod would evict if it outranked everything.
pub(super) fn at_higher_priority(case: &Case) -> Option<Line> {
    case.tried().find(|node| is_only_crowded(node)).filter(|_| case.report.pod_reason.is_none())?;
    let spec = PodSpec { priority: Some(HIGHEST_PRIORITY), ..PodSpec::clone(&case.pod.spec) };
    let raised = Rc::new(Pod { spec: Rc::new(spec), node: None, ..Pod::clone(case.pod) });
    let report = case.scheduler().explain(case.objects, &raised, TieBreak::default())?;
    let best = report.candidates.first()?;
    // Evicting its own siblings would gain the workload nothing.
    let workload = crate::load::workload_of(case.now, case.pod);
    best.victims
        .iter()
        .all(|victim| crate::load::workload_of(case.now, victim) != workload)
        .then(|| phrase!("why-would-preempt", victims = victims(best), node = &best.node).into())
}
