//! Removing one node: taint it, look again, evict its pods, and end the machine.

use std::{rc::Rc, time::Duration};

use skewlab_api::{Node, Object, Pod, Resource, Str, Timestamp};
use skewlab_phrase::{Phrase, phrase};

use super::{
    AUTOSCALER, Autoscaler, SOURCE, Work,
    blockers::{self, Rules},
    flags::Flags,
    marks::{self, CANDIDATE, DELAY_DELETION, TO_BE_DELETED},
    report,
    utilization::Utilization,
};
use crate::{
    cloud::{self, RemovalReason, Remover},
    server::{Drain, DrainOptions, Grace},
    world::{Change, World},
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
    why: RemovalReason,
    stage: Stage,
    /// When the stage began.
    since: Timestamp,
}

#[derive(Clone, Debug)]
enum Stage {
    Tainted,
    Evicting(Drain),
    Drained,
}

/// What a stage came to, unless the removal is called off.
type Progress = Result<Option<Stage>, String>;

/// Expendable pods are not in it: they die with the node.
fn visible_pods(world: &World, node: &Node, flags: &Flags) -> Vec<Rc<Pod>> {
    let pods = world.store.pods_on(&node.metadata.name);
    pods.filter(|pod| !pod.is_finished() && !marks::is_expendable(pod, flags)).cloned().collect()
}

/// Follows `Actuator.StartDeletion`.
pub(super) fn begin(world: &mut World, flags: &Flags, Order { node, group, utilization, since, drains }: Order) {
    let (name, now) = (&node.metadata.name, world.now);
    world.edit(&*node, |node| {
        marks::add_taint(node, TO_BE_DELETED, now);
        node.spec.unschedulable |= flags.cordons;
    });
    SOURCE.note(world, &*node, "ScaleDown", "marked the node as toBeDeleted/unschedulable");
    if drains {
        let pods = visible_pods(world, &node, flags);
        let pods: Vec<_> = pods.iter().filter(|pod| !marks::is_fixture(pod)).map(|pod| &*pod.metadata.name).collect();
        let pods = pods.join(",");
        let message =
            format!("Scale-down: removing node {name}, utilization: {utilization}, pods to reschedule: {pods}");
        report(world, flags, false, "ScaleDown", message);
    } else {
        report(world, flags, false, "ScaleDownEmpty", format!("Scale-down: removing empty node \"{name}\""));
    }
    let why = if drains { RemovalReason::Unneeded(now.since(since)) } else { RemovalReason::Empty(now.since(since)) };
    let removal = Removal { group, drains, why, stage: Stage::Tainted, since: now };
    world.memory[&AUTOSCALER].process.removals.insert(name.clone(), removal);
    world.agenda.wake(Work::Remove(name.clone()));
}

pub(super) fn observe(world: &mut World, change: &Change) {
    let process = &mut world.memory[&AUTOSCALER].process;
    if let Object::PodDisruptionBudget(budget) = change.object() {
        process.refused.retain(|_, pod| pod.namespace != budget.metadata.namespace);
    }
    let concerns = |node: &&Str| match change.object() {
        Object::Pod(pod) => pod.node.as_ref() == Some(node),
        Object::Node(changed) => changed.metadata.name == **node,
        other => matches!(other, Object::PodDisruptionBudget(_)),
    };
    for node in process.removals.keys().filter(concerns) {
        world.agenda.wake(Work::Remove(node.clone()));
    }
}

pub(super) fn proceed(world: &mut World, name: &Str) {
    let removal = world.memory[&AUTOSCALER].process.removals.get(name).cloned();
    let (Some(removal), Some(flags)) = (removal, Autoscaler::of(world).flags()) else { return };
    let Some(node) = world.store.nodes.named(name).cloned() else { return };
    let progress = match &removal.stage {
        Stage::Tainted => look_again(world, &flags, &node, &removal),
        Stage::Evicting(drain) => evict(world, &flags, &node, drain.clone(), removal.since),
        Stage::Drained => terminate(world, &flags, &node, &removal),
    };
    match progress {
        Ok(None) => {}
        Ok(Some(stage)) => {
            world.memory[&AUTOSCALER]
                .process
                .removals
                .insert(name.clone(), Removal { stage, since: world.now, ..removal });
            world.agenda.wake(Work::Remove(name.clone()));
        }
        Err(message) => {
            world.memory[&AUTOSCALER].process.removals.remove(name);
            world.memory[&AUTOSCALER].process.unneeded.remove(name);
            SOURCE.warn(world, &*node, "ScaleDownFailed", message);
            unmark(world, &node, &flags);
        }
    }
}

/// Lifts both taints, and the cordon that came with the hard one.
pub(super) fn unmark(world: &mut World, node: &Node, flags: &Flags) {
    world.edit(node, |node| {
        node.spec.unschedulable &= !(flags.cordons && marks::has_taint(node, TO_BE_DELETED));
        [TO_BE_DELETED, CANDIDATE].into_iter().for_each(|key| marks::remove_taint(node, key));
    });
}

fn is_time(world: &mut World, node: &Node, due: Timestamp, what: Phrase) -> bool {
    world.timer_has_fired(Work::Remove(node.metadata.name.clone()), due, node, what)
}

/// A pod may have landed, or an annotation been added, before the taint took hold.
///
/// Follows `Actuator.deleteNodesAsync`.
fn look_again(world: &mut World, flags: &Flags, node: &Node, removal: &Removal) -> Progress {
    let (name, due) = (&node.metadata.name, removal.since + flags.delay_after_taint);
    let has_waited = match flags.delay_after_taint <= BRIEF {
        true => world.has_waited(Work::Remove(name.clone()), due),
        false => is_time(world, node, due, phrase!("timer-drained")),
    };
    if !has_waited {
        return Ok(None);
    }
    let pods = Rules::new(world, flags).pods_to_move(&visible_pods(world, node, flags)).map_err(|(pod, by)| {
        format!("failed to get pods to move on node: GetPodsToMove for \"{name}\" returned error: {}", by.message(&pod))
    })?;
    if !removal.drains && !pods.is_empty() {
        return Err(format!("node is not empty: failed to delete empty node \"{name}\", new pods scheduled"));
    }
    pods.iter().for_each(|pod| SOURCE.note(world, &**pod, "ScaleDown", "deleting pod for node scale down"));
    let options = DrainOptions { grace: Grace::OwnUpTo(flags.longest_grace), ..DrainOptions::default() };
    Ok(Some(Stage::Evicting(Drain::new(name.clone(), pods, options))))
}

/// Follows `Evictor.DrainNode`.
fn evict(world: &mut World, flags: &Flags, node: &Node, mut drain: Drain, since: Timestamp) -> Progress {
    let mut refused = Vec::new();
    drain.ask(world, |_, answer| refused.extend(answer.outcome.is_err().then_some(answer.pod)));
    if drain.remaining(&world.store).all(|pod| blockers::is_forgotten(pod, world.now)) {
        return Ok(Some(Stage::Drained));
    }
    if let Some(removal) = world.memory[&AUTOSCALER].process.removals.get_mut(&node.metadata.name) {
        removal.stage = Stage::Evicting(drain);
    }
    let deadline = since + flags.eviction_time;
    let deadline = if refused.is_empty() { deadline.plus_seconds(flags.longest_grace) + HEADROOM } else { deadline };
    if !is_time(world, node, deadline, phrase!("timer-given-up")) {
        return Ok(None);
    }
    for pod in refused {
        SOURCE.warn(world, &*pod, "ScaleDownFailed", "failed to delete pod for ScaleDown");
        // The real program would fail in the same way for ever. Here it waits for a budget to change.
        world.memory[&AUTOSCALER].process.refused.insert(node.metadata.name.clone(), pod.key());
    }
    Err("failed to drain the node, aborting ScaleDown".into())
}

/// Follows `WaitForDelayDeletion` and `deleteNodesFromCloudProvider`.
fn terminate(world: &mut World, flags: &Flags, node: &Node, removal: &Removal) -> Progress {
    let (name, patience) = (&node.metadata.name, removal.since + flags.deletion_delay_timeout);
    if node.metadata.annotations.keys().any(|key| key.starts_with(DELAY_DELETION))
        && !is_time(world, node, patience, phrase!("timer-delay-over"))
    {
        return Ok(None);
    }
    let ended = cloud::terminate_instance(world, name, true, Remover::Autoscaler, removal.why);
    ended.map_err(|error| format!("failed to delete node: {}", error.message))?;
    match removal.drains {
        true => report(world, flags, false, "ScaleDown", format!("Scale-down: node {name} removed with drain")),
        false => report(world, flags, false, "ScaleDownEmpty", format!("Scale-down: empty node {name} removed")),
    }
    Ok(None)
}
