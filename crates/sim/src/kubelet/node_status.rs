//! What a kubelet reports of its node.

use skewlab_api::{Condition, Key};

use super::KUBELET;
use crate::{
    controllers::node_lifecycle::{PRESSURES, is_in},
    world::World,
};

/// The node's kubelet posts its status again.
///
/// Follows `Kubelet.syncNodeStatus`.
pub(crate) fn report_in(world: &mut World, key: &Key) {
    let Some(node) = world.store.nodes.get(key).cloned() else { return };
    let now = world.now;
    world.edit(&*node, |new| {
        new.down = false;
        for r#type in PRESSURES.into_iter().filter(|r#type| is_in(&node, r#type, "Unknown")) {
            new.status.conditions.set(Condition::new(r#type, false), now);
        }
        if !node.is_ready() {
            new.status
                .conditions
                .set(Condition::new("Ready", true).because("KubeletReady", "kubelet is posting ready status"), now);
        }
    });
    if !node.is_ready() {
        KUBELET.note(world, &*node, "NodeReady", format!("Node {} status is now: NodeReady", key.name));
    }
}
