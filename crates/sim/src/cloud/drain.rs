//! How a group empties a healthy machine before it lets it go.

use std::{collections::BTreeSet, time::Duration};

use skewlab_api::{Kind, Node, Pod, Resource, Str, Timestamp};
use skewlab_phrase::phrase;

use super::{
    Grounds, Instance, InstanceState, Remover, Task,
    instances::{AUTO_SCALING, edit, forget, terminate},
    lifecycle,
};
use crate::Cluster;

/// A version update waits so long after a drain, for load balancers to let go of the node.
const PAUSE_AFTER_UPGRADE_DRAIN: Duration = Duration::from_secs(60);

#[derive(Clone, Debug)]
pub(super) struct Drain {
    pub cause: Cause,
    since: Timestamp,
    /// By uid. A pod that tolerates the cordon and comes back is not evicted again.
    pods: BTreeSet<Str>,
    emptied: Option<Timestamp>,
}

/// Why a group lets a healthy machine go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    ScaleIn,
    Rebalance,
    Upgrade { force: bool },
    GroupDeleted,
}

impl Cause {
    pub(super) fn patience(self) -> Duration {
        Duration::from_secs(if self == Self::GroupDeleted { 5 * 60 } else { 15 * 60 })
    }
}

pub(super) fn on_pod(cluster: &mut Cluster, pod: &Pod, is_removed: bool) {
    let is_draining = |node: &&Str| cluster.cloud.instance(node).is_some_and(|each| each.drain.is_some());
    if let Some(node) = pod.node.as_ref().filter(|_| is_removed || pod.is_finished()).filter(is_draining) {
        Task::Instance(node.clone()).wake(cluster);
    }
}

/// A budget has changed, so an eviction that it refused may now pass.
pub(super) fn retry_all(cluster: &mut Cluster) {
    for instance in cluster.cloud.instances.values().filter(|each| each.drain.is_some()) {
        cluster.agenda.wake(Task::Instance(instance.node.clone()).into());
    }
}

pub(super) fn set_cordon(cluster: &mut Cluster, name: &str, is_cordoned: bool) {
    if let Some(node) = cluster.store.nodes.named(name).cloned() {
        cluster.edit(&*node, |node| node.spec.unschedulable = is_cordoned);
    }
}

fn is_drained(pod: &Pod) -> bool {
    !pod.is_mirror() && pod.metadata.controller().is_none_or(|owner| owner.owner_kind() != Kind::DaemonSet)
}

/// Cordons the node now. Its pods are evicted once every node that goes with it is cordoned too.
pub(super) fn begin(cluster: &mut Cluster, name: &Str, cause: Cause) {
    let Some(node) = cluster.store.nodes.named(name).cloned() else {
        return drop(forget(cluster, name));
    };
    let pods = cluster.store.pods_on_or_bound_for(name).filter(|pod| is_drained(pod));
    let pods = pods.map(|pod| pod.metadata.uid.clone()).collect();
    let drain = Drain { cause, since: cluster.now, pods, emptied: None };
    edit(cluster, name, |instance| (instance.state, instance.drain) = (InstanceState::Draining, Some(drain)));
    set_cordon(cluster, name, true);
    AUTO_SCALING.note(cluster, &*node, "Draining", format!("Draining the node: {}", Grounds::Drained(cause)));
}

pub(super) fn cancel(cluster: &mut Cluster, name: &Str) {
    edit(cluster, name, |instance| (instance.state, instance.drain) = (InstanceState::InService, None));
}

pub(super) fn proceed(cluster: &mut Cluster, instance: &Instance, node: &Node, drain: &Drain) {
    let name = &instance.node;
    let is_upgrade = matches!(drain.cause, Cause::Upgrade { .. });
    let is_listed = |pod: &Pod| drain.pods.contains(&pod.metadata.uid);
    // A version update wants the node empty, so there a pod that comes back holds it up.
    let holds_it_up = |pod: &Pod| is_listed(pod) || is_upgrade && drain.emptied.is_none() && is_drained(pod);
    let left: Vec<_> =
        cluster.store.pods_on(name).filter(|pod| !pod.is_finished() && holds_it_up(pod)).cloned().collect();
    if left.is_empty() || node.down {
        if is_upgrade && !node.down && !has_paused(cluster, name) {
            return;
        }
        return terminate(cluster, name, Remover::AutoScalingGroup, Grounds::Drained(drain.cause));
    }
    for pod in left.iter().filter(|pod| !pod.metadata.is_deleting() && is_listed(pod)) {
        if let Err(refusal) = cluster.evict(&pod.key(), None) {
            AUTO_SCALING.warn(cluster, &**pod, "EvictionBlocked", format!("Cannot drain {name}: {refusal}"));
        }
    }
    let gives_up = drain.cause == Cause::Upgrade { force: false };
    let what = if gives_up { phrase!("timer-update-fails") } else { phrase!("timer-terminated") };
    let patience = drain.cause.patience();
    if !cluster.timer_has_fired(Task::Instance(name.clone()).into(), drain.since + patience, node, what) {
        return;
    }
    if gives_up {
        lifecycle::fail_upgrade(cluster, &instance.group, name);
    } else {
        terminate(cluster, name, Remover::AutoScalingGroup, Grounds::DrainRanOut(drain.cause));
    }
}

fn has_paused(cluster: &mut Cluster, name: &Str) -> bool {
    let drain = cluster.cloud.instances.get_mut(name).and_then(|instance| instance.drain.as_mut());
    let emptied = drain.map_or(cluster.now, |drain| *drain.emptied.get_or_insert(cluster.now));
    cluster.has_waited(Task::Instance(name.clone()).into(), emptied + PAUSE_AFTER_UPGRADE_DRAIN)
}
