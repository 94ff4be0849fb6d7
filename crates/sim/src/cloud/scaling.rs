//! The Auto Scaling group: it keeps the number of machines at the desired size and the zones even. It knows nothing of
//! pods or disks.

use std::{collections::BTreeMap, time::Duration};

use skewlab_api::Str;
use skewlab_api::sorting::Sort;
use skewlab_manifest::limits;
use skewlab_phrase::phrase;

use super::{
    GroupStatus, Instance, InstanceState, NodeGroup, Task, assume,
    instances::{self, AUTO_SCALING, Cause},
    lifecycle,
};
use crate::{Cluster, Timer};

const TIME_TO_REBALANCE: Duration = Duration::from_secs(120);

/// The machines that count toward the desired size.
fn counted<'a>(cluster: &'a Cluster, group: &'a NodeGroup) -> impl Iterator<Item = &'a Instance> {
    cluster.cloud.instances(&group.spec.name).filter(|instance| instance.state != InstanceState::Draining)
}

/// How many of them stand in each zone where the group can launch.
fn spread(cluster: &Cluster, group: &NodeGroup) -> BTreeMap<Str, usize> {
    let open = group.spec.zones.iter().filter(|zone| !cluster.cloud.is_zone_down(zone));
    let mut counts: BTreeMap<_, _> = open.map(|zone| (zone.clone(), 0)).collect();
    for zone in counted(cluster, group).filter_map(|instance| instance.zone.as_ref()) {
        counts.entry(zone.clone()).and_modify(|count| *count += 1);
    }
    counts
}

fn is_misplaced(group: &NodeGroup, instance: &Instance) -> bool {
    instance.zone.as_ref().is_some_and(|zone| !group.spec.zones.contains(zone))
}

pub(super) fn sync(cluster: &mut Cluster, name: &Str) {
    let Some(group) = cluster.cloud.group(name).cloned() else { return };
    let is_launching = counted(cluster, &group).any(|instance| instance.state == InstanceState::Launching);
    let activity = cluster.cloud.activities.entry(name.clone()).or_default();
    // A rebalance launches first, and lets the surplus go once the new machine is in service.
    let ends_rebalance = !is_launching && std::mem::take(&mut activity.is_rebalancing);
    let size =
        (group.spec.sizes.desired as usize).saturating_add(activity.surge + usize::from(activity.is_rebalancing));
    let (wanted, cause) = match group.status {
        GroupStatus::Deleting => (0, Cause::GroupDeleted),
        _ if ends_rebalance => (size, Cause::Rebalance),
        _ => (size, Cause::ScaleIn),
    };
    let present = counted(cluster, &group).count();
    if present < wanted {
        grow(cluster, &group, wanted - present, false);
    } else if present > wanted {
        for node in victims(cluster, &group, present - wanted) {
            instances::begin_drain(cluster, &node, cause);
        }
    }
    lifecycle::continue_upgrade(cluster, &group);
    Task::Status(name.clone()).wake(cluster);
    Task::Rebalance(name.clone()).wake(cluster);
}

/// Each machine goes to the zone that has the fewest, and chance breaks a tie.
pub(super) fn grow(cluster: &mut Cluster, group: &NodeGroup, by: usize, at_once: bool) {
    let mut counts = spread(cluster, group);
    // The node past the limit stops the cluster when it registers.
    let room = (limits::NODES + 1).saturating_sub(cluster.cloud.instances.len());
    for _ in 0..by.min(room) {
        let Some(fewest) = counts.values().min().copied() else {
            let message = "Launching a new EC2 instance failed: every zone of the group is down".into();
            return group.warn(cluster, AUTO_SCALING, "LaunchFailed", message);
        };
        let mut emptiest: Vec<_> = counts.iter_mut().filter(|(_, count)| **count == fewest).collect();
        let pick = cluster.chance.next(&["launch", &group.spec.name]) % emptiest.len() as u64;
        let (zone, count) = emptiest.swap_remove(pick as usize);
        *count += 1;
        instances::launch(cluster, group, zone, at_once);
    }
}

/// Dead and misplaced machines first. Then from the fullest zones: an outdated one, the oldest, or one by chance.
fn victims(cluster: &mut Cluster, group: &NodeGroup, how_many: usize) -> Vec<Str> {
    let round = cluster.chance.next(&["scale in", &group.spec.name]).to_string();
    let mut queues = BTreeMap::<_, Vec<_>>::new();
    for instance in counted(cluster, group) {
        let node = cluster.store.nodes.named(&instance.node);
        let is_sound = node.is_none_or(|node| !node.down) && !is_misplaced(group, instance);
        let luck = cluster.chance.fixed(&[&round, &instance.node]);
        let rank =
            (instance.revision == group.revision, node.is_none(), node.map(|node| node.metadata.created()), luck);
        queues.entry(&instance.zone).or_default().push((is_sound, rank, &instance.node));
    }
    queues.values_mut().for_each(|queue| queue.order_by(|a, b| b.cmp(a)));
    let next = || {
        let urgency = |queue: &&mut Vec<_>| {
            queue.last().map(|(is_sound, rank, _)| (*is_sound, std::cmp::Reverse(queue.len()), *rank))
        };
        let (.., node) = queues.values_mut().filter(|queue| !queue.is_empty()).min_by_key(urgency)?.pop()?;
        Some(node.clone())
    };
    std::iter::from_fn(next).take(how_many).collect()
}

/// AZRebalance: a machine moves whenever one zone has two more than another, or one stands outside the group's zones.
pub(super) fn rebalance(cluster: &mut Cluster, name: &Str) {
    let Some(group) = cluster.cloud.group(name).cloned() else { return };
    let counts = spread(cluster, &group);
    let has_misplaced = counted(cluster, &group).any(|instance| is_misplaced(&group, instance));
    let gap = counts.values().max().zip(counts.values().min()).map(|(most, fewest)| most - fewest);
    let is_uneven = group.spec.rebalances && gap.is_some_and(|gap| gap >= 2 || has_misplaced);
    let is_busy = cluster.cloud.instances(name).any(|instance| instance.state != InstanceState::InService);
    let activity = cluster.cloud.activities.entry(name.clone()).or_default();
    if !is_uneven {
        activity.uneven_since = None;
    }
    if !is_uneven || is_busy || group.status != GroupStatus::Active {
        return;
    }
    let due = *activity.uneven_since.get_or_insert(cluster.now) + TIME_TO_REBALANCE;
    if due > cluster.now {
        let timer = Timer { due, object: group.id(), what: phrase!("timer-rebalance") };
        cluster.agenda.put_off(Task::Rebalance(name.clone()).into(), due, Some(timer));
    } else {
        activity.is_rebalancing = true;
        grow(cluster, &group, 1, false);
    }
    assume(cluster, phrase!("assumed-rebalance"));
}
