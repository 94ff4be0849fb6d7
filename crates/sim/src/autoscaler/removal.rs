//! Removing one node: taint it, look again, evict its pods, and end the machine.

use std::{rc::Rc, time::Duration};

use skewlab_api::{Node, Object, Pod, Resource, Str, Timestamp};
use skewlab_phrase::{Phrase, phrase};

use super::{
    SOURCE, Task,
    blockers::{self, Rules},
    flags::Flags,
    marks::{self, CANDIDATE, DELAY_DELETION, TO_BE_DELETED},
    report,
    utilization::Utilization,
};
use crate::{
    Change, Cluster,
    cloud::{Grounds, Remover},
};

/// A delay after the taint that is longer than this is a timer, and not a part of settling.
const BRIEF: Duration = Duration::from_secs(60);
/// What pods get on top of their grace period.
const HEADROOM: Duration = Duration::from_secs(30);

pub(super) struct Order {
    pub node: Rc<Node>,
    pub group: Str,
    pub utilization: Utilization,
    /// Since when it has been unneeded.
    pub since: Timestamp,
    pub drains: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Removal {
    pub group: Str,
    pub drains: bool,
    /// A clause for the timeline.
    why: Grounds,
    stage: Stage,
    /// When the stage began.
    since: Timestamp,
}

#[derive(Clone, Debug)]
enum Stage {
    Tainted,
    Evicting(Vec<Rc<Pod>>),
    Drained,
}

/// What a stage came to, unless the removal is called off.
type Progress = Result<Option<Stage>, String>;

/// Expendable pods are not in it: they die with the node.
fn visible_pods(cluster: &Cluster, node: &Node, flags: &Flags) -> Vec<Rc<Pod>> {
    let pods = cluster.store.pods_on(&node.metadata.name);
    pods.filter(|pod| !pod.is_finished() && !marks::is_expendable(pod, flags)).cloned().collect()
}

pub(super) fn begin(cluster: &mut Cluster, flags: &Flags, Order { node, group, utilization, since, drains }: Order) {
    let (name, now) = (&node.metadata.name, cluster.now);
    cluster.edit(&*node, |node| {
        marks::add_taint(node, TO_BE_DELETED, now);
        node.spec.unschedulable |= flags.cordons;
    });
    SOURCE.note(cluster, &*node, "ScaleDown", "marked the node as toBeDeleted/unschedulable");
    if drains {
        let pods = visible_pods(cluster, &node, flags);
        let pods: Vec<_> = pods.iter().filter(|pod| !marks::is_fixture(pod)).map(|pod| &*pod.metadata.name).collect();
        let pods = pods.join(",");
        let message =
            format!("Scale-down: removing node {name}, utilization: {utilization}, pods to reschedule: {pods}");
        report(cluster, flags, false, "ScaleDown", message);
    } else {
        report(cluster, flags, false, "ScaleDownEmpty", format!("Scale-down: removing empty node \"{name}\""));
    }
    let why = if drains { Grounds::Unneeded(now.since(since)) } else { Grounds::Empty(now.since(since)) };
    let removal = Removal { group, drains, why, stage: Stage::Tainted, since: now };
    cluster.autoscaler.memory.removals.insert(name.clone(), removal);
    Task::Remove(name.clone()).wake(cluster);
}

pub(super) fn observe(cluster: &mut Cluster, change: &Change) {
    let memory = &mut cluster.autoscaler.memory;
    if let Object::PodDisruptionBudget(budget) = change.object() {
        memory.refused.retain(|_, pod| pod.namespace != budget.metadata.namespace);
    }
    let concerns = |node: &&Str| match change.object() {
        Object::Pod(pod) => pod.node.as_ref() == Some(node),
        Object::Node(changed) => changed.metadata.name == **node,
        other => matches!(other, Object::PodDisruptionBudget(_)),
    };
    for node in memory.removals.keys().filter(concerns) {
        cluster.agenda.wake(Task::Remove(node.clone()).into());
    }
}

pub(super) fn proceed(cluster: &mut Cluster, name: &Str) {
    let removal = cluster.autoscaler.memory.removals.get(name).cloned();
    let (Some(removal), Some(flags)) = (removal, cluster.autoscaler.flags()) else { return };
    let Some(node) = cluster.store.nodes.named(name).cloned() else { return };
    let progress = match &removal.stage {
        Stage::Tainted => look_again(cluster, &flags, &node, &removal),
        Stage::Evicting(pods) => evict(cluster, &flags, &node, pods, removal.since),
        Stage::Drained => terminate(cluster, &flags, &node, &removal),
    };
    match progress {
        Ok(None) => {}
        Ok(Some(stage)) => {
            cluster.autoscaler.memory.removals.insert(name.clone(), Removal { stage, since: cluster.now, ..removal });
            Task::Remove(name.clone()).wake(cluster);
        }
        Err(message) => {
            cluster.autoscaler.memory.removals.remove(name);
            cluster.autoscaler.memory.unneeded.remove(name);
            SOURCE.warn(cluster, &*node, "ScaleDownFailed", message);
            unmark(cluster, &node, &flags);
        }
    }
}

/// Lifts both taints, and the cordon that came with the hard one.
pub(super) fn unmark(cluster: &mut Cluster, node: &Node, flags: &Flags) {
    cluster.edit(node, |node| {
        node.spec.unschedulable &= !(flags.cordons && marks::has_taint(node, TO_BE_DELETED));
        [TO_BE_DELETED, CANDIDATE].into_iter().for_each(|key| marks::remove_taint(node, key));
    });
}

fn is_time(cluster: &mut Cluster, node: &Node, due: Timestamp, what: Phrase) -> bool {
    cluster.timer_has_fired(Task::Remove(node.metadata.name.clone()).into(), due, node, what)
}

/// A pod may have landed, or an annotation been added, before the taint took hold.
fn look_again(cluster: &mut Cluster, flags: &Flags, node: &Node, removal: &Removal) -> Progress {
    let (name, due) = (&node.metadata.name, removal.since + flags.delay_after_taint);
    let has_waited = match flags.delay_after_taint <= BRIEF {
        true => cluster.has_waited(Task::Remove(name.clone()).into(), due),
        false => is_time(cluster, node, due, phrase!("timer-drained")),
    };
    if !has_waited {
        return Ok(None);
    }
    let pods = Rules::new(cluster, flags).pods_to_move(&visible_pods(cluster, node, flags)).map_err(|(pod, by)| {
        format!("failed to get pods to move on node: GetPodsToMove for \"{name}\" returned error: {}", by.log(&pod))
    })?;
    if !removal.drains && !pods.is_empty() {
        return Err(format!("node is not empty: failed to delete empty node \"{name}\", new pods scheduled"));
    }
    pods.iter().for_each(|pod| SOURCE.note(cluster, &**pod, "ScaleDown", "deleting pod for node scale down"));
    Ok(Some(Stage::Evicting(pods)))
}

fn evict(cluster: &mut Cluster, flags: &Flags, node: &Node, pods: &[Rc<Pod>], since: Timestamp) -> Progress {
    let current = |cluster: &Cluster, pod: &Pod| {
        let found = cluster.store.pods.get(&pod.key()).filter(|found| found.metadata.uid == pod.metadata.uid);
        found.filter(|found| !found.is_finished() && !blockers::is_forgotten(found, cluster.now)).cloned()
    };
    let mut refused = Vec::new();
    for pod in pods {
        let grace = pod.spec.termination_grace_period_seconds.unwrap_or(30).min(flags.longest_grace);
        if current(cluster, pod).is_some_and(|pod| pod.is_active()) && cluster.evict(&pod.key(), Some(grace)).is_err() {
            refused.push(pod);
        }
    }
    if pods.iter().all(|pod| current(cluster, pod).is_none()) {
        return Ok(Some(Stage::Drained));
    }
    let deadline = since + flags.eviction_time;
    let deadline = if refused.is_empty() { deadline.plus_seconds(flags.longest_grace) + HEADROOM } else { deadline };
    if !is_time(cluster, node, deadline, phrase!("timer-given-up")) {
        return Ok(None);
    }
    for pod in refused {
        SOURCE.warn(cluster, &**pod, "ScaleDownFailed", "failed to delete pod for ScaleDown");
        // The real program would fail in the same way for ever. Here it waits for a budget to change.
        cluster.autoscaler.memory.refused.insert(node.metadata.name.clone(), pod.key());
    }
    Err("failed to drain the node, aborting ScaleDown".into())
}

fn terminate(cluster: &mut Cluster, flags: &Flags, node: &Node, removal: &Removal) -> Progress {
    let (name, patience) = (&node.metadata.name, removal.since + flags.deletion_delay_timeout);
    if node.metadata.annotations.keys().any(|key| key.starts_with(DELAY_DELETION))
        && !is_time(cluster, node, patience, phrase!("timer-delay-over"))
    {
        return Ok(None);
    }
    let ended = cluster.terminate_instance(name, true, Remover::Autoscaler, removal.why);
    ended.map_err(|error| format!("failed to delete node: {}", error.message))?;
    match removal.drains {
        true => report(cluster, flags, false, "ScaleDown", format!("Scale-down: node {name} removed with drain")),
        false => report(cluster, flags, false, "ScaleDownEmpty", format!("Scale-down: empty node {name} removed")),
    }
    Ok(None)
}
