//! NodeUnschedulable: a cordoned node takes only pods that tolerate the cordon's taint.

use skewlab_api::{Pod, Taint, TaintEffect, keys};

use crate::{Objections, Reason, node_state::NodeState};

/// Follows `NodeUnschedulable.Filter`.
pub(crate) fn check(pod: &Pod, node: &NodeState, objections: &mut impl Objections) {
    if node.node.spec.unschedulable
        && !Taint::new(keys::TAINT_UNSCHEDULABLE, TaintEffect::NoSchedule).is_tolerated_by(&pod.spec.tolerations)
    {
        objections.add(|| Reason::Cordoned);
    }
}
