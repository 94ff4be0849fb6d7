//! TaintToleration: hard taints keep a pod off a node, and each soft one costs the node points.

use skewlab_api::{Node, PodSpec, Taint};

use super::{MAX_SCORE, scale_to_largest};
use crate::{Objections, Reason};

fn untolerated<'a>(pod: &'a PodSpec, node: &'a Node) -> impl Iterator<Item = &'a Taint> {
    node.spec.taints.iter().filter(|taint| !taint.is_tolerated_by(&pod.tolerations))
}

pub(crate) fn tolerates(pod: &PodSpec, node: &Node) -> bool {
    !untolerated(pod, node).any(Taint::forbids_scheduling)
}

/// Follows `TaintToleration.Filter`.
pub(crate) fn check(pod: &PodSpec, node: &Node, objections: &mut impl Objections) {
    for taint in untolerated(pod, node).filter(|taint| taint.forbids_scheduling()) {
        objections.add(|| Reason::Untolerated { taint: taint.clone() });
    }
}

/// Follows `countIntolerableTaintsPreferNoSchedule`.
pub(crate) fn raw_score(pod: &PodSpec, node: &Node) -> i64 {
    untolerated(pod, node).filter(|taint| !taint.forbids_scheduling()).count() as i64
}

/// Follows `TaintToleration.NormalizeScore`.
pub(crate) fn normalize(scores: &mut [i64]) {
    scale_to_largest(scores);
    scores.iter_mut().for_each(|score| *score = MAX_SCORE - *score);
}
