//! Stops a cluster that is asked for far more pods than it could ever hold, before they are made.

use skewlab_api::{CPU, Kind, Node, Object, PODS, amount_of};
use skewlab_manifest::limits;

use crate::{
    cloud::{Cloud, NodeGroup},
    world::{Hook, Notice, World},
};

/// No machine has more pod slots than this for each of its CPUs, at the kubelet's usual limits.
const SLOTS_PER_CPU: usize = 110;

pub(super) const HOOKS: &[Hook] = &[Hook::Hears(on_notice)];

fn on_notice(world: &mut World, notice: Notice<'_>) {
    let Notice::ManyPods(pods) = notice else { return };
    let written = world.input.documents.keys().filter(|id| id.kind == Kind::Pod).count();
    let (limit, slots) = (limits::PODS_BEYOND_SLOTS, most_slots(world));
    if pods.saturating_sub(written).saturating_sub(slots) > limit {
        let largest = largest_workload(world, pods).unwrap_or_default();
        world.halt(format!(
            "the scenario asks for {pods} pods, and its nodes can have slots for {slots}: \
             that is past the limit of {limit} pods more than there are slots{largest}"
        ));
    }
}

/// A sentence about the workload that most of the pods are for, if one is.
fn largest_workload(world: &World, pods: usize) -> Option<String> {
    let is_it = |object: &Object| {
        object.meta().controller().is_none() && object.replicas().is_some_and(|it| count(it.into()) > pods / 2)
    };
    let workload = world.store.all().find(is_it)?;
    Some(format!(". Most are for the {} {}", workload.kind().name(), workload.meta().key()))
}

/// Those of the nodes that there are, and of all that a group or a NodePool could add.
fn most_slots(world: &World) -> usize {
    let cloud = Cloud::of(world);
    if cloud.awaits_cluster() || cloud.cluster().is_some_and(|cluster| !cluster.fargate.is_empty()) {
        return usize::MAX;
    }
    let slots_of = |node: &Node| count(amount_of(&node.status.allocatable, PODS).value());
    let of_group = |group: &NodeGroup| {
        let to_come = (group.spec.sizes.max as usize).saturating_sub(cloud.instances(&group.spec.name).count());
        let is_unregistered = |node: &&str| world.store.nodes.named(node).is_none();
        let booting = cloud.instances(&group.spec.name).map(|it| it.node.as_str()).filter(is_unregistered).count();
        (to_come + booting).saturating_mul(slots_of(&cloud.template_node(&group.spec, "", "")))
    };
    let of_pools = world.store.node_pools.iter().map(|pool| {
        pool.spec.limits.get(CPU).map_or(usize::MAX, |cpus| count(cpus.value()).saturating_mul(SLOTS_PER_CPU))
    });
    let of_nodes = world.store.nodes.iter().map(|node| slots_of(node));
    of_nodes.chain(cloud.groups().map(|group| of_group(group))).chain(of_pools).fold(0, usize::saturating_add)
}

fn count(amount: i64) -> usize {
    amount.max(0).try_into().unwrap_or(usize::MAX)
}
