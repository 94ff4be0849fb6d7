//! NodeName: a pod that names its node fits no other.

use skewlab_api::Pod;

use crate::{Objections, Reason, node_state::NodeState};

/// Follows `NodeName.Filter`.
pub(crate) fn check(pod: &Pod, node: &NodeState, objections: &mut impl Objections) {
    if let Some(named) = pod.node.as_ref().filter(|named| *named != node.name()) {
        objections.add(|| Reason::OtherNodeRequested { node: named.clone() });
    }
}
