//! NoExecute taints remove the pods that do not tolerate them, whatever their budgets.

use std::collections::{BTreeMap, BTreeSet};

use skewlab_api::{Key, Kind, Node, Object, Pod, Resource, Str, TaintEffect, Timestamp};
use skewlab_phrase::phrase;

use crate::{
    server::{self, DeleteOptions},
    world::{Change, Hook, Memory, Notice, Source, Task, World},
};

const SOURCE: Source<'_> = Source("taint-eviction-controller");

/// By the pod's uid: when a taint that it tolerates for a while evicts it.
static DUE: Memory<BTreeMap<Str, Timestamp>> = Memory::new();
/// The names of the nodes that have a NoExecute taint.
static TAINTED: Memory<BTreeSet<Str>> = Memory::new();

pub(crate) const HOOKS: &[Hook] =
    &[Hook::Watches(Kind::Node, on_node), Hook::Watches(Kind::Pod, on_pod), Hook::Hears(on_notice)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Evict(Key);

impl Task for Evict {
    fn run(&self, world: &mut World) {
        sync(world, &self.0);
    }
}

fn on_node(world: &mut World, change: &Change) {
    let (name, (_, node)) = (&change.object().meta().name, change.sides::<Node>());
    if node.is_some_and(|node| node.spec.taints.iter().any(|taint| taint.effect == TaintEffect::NoExecute)) {
        world.memory[&TAINTED].insert(name.clone());
    } else {
        world.memory[&TAINTED].remove(name);
    }
}

fn on_pod(world: &mut World, change: &Change) {
    let Object::Pod(pod) = change.object() else { return };
    if pod.node.as_ref().is_some_and(|node| world.memory[&TAINTED].contains(node)) {
        world.agenda.wake(Evict(pod.key()));
    }
}

fn on_notice(world: &mut World, notice: Notice<'_>) {
    if let Notice::NodeChanged(pod) = notice
        && pod.node.is_some()
    {
        world.agenda.wake(Evict(pod.key()));
    }
}

/// How many seconds the pod may stay; `None` for ever. For each taint, only the first toleration that matches counts.
///
/// Follows `getMinTolerationTime`.
fn allowed_stay(world: &World, pod: &Pod) -> Option<i64> {
    let node = world.store.nodes.named(pod.node.as_ref()?)?;
    let taints = node.spec.taints.iter().filter(|taint| taint.effect == TaintEffect::NoExecute);
    let stays = taints.filter_map(|taint| match pod.spec.tolerations.iter().find(|each| each.tolerates(taint)) {
        Some(toleration) => toleration.toleration_seconds,
        None => Some(0),
    });
    stays.min()
}

/// In a dump, a countdown has been running since the pod and the taint came together.
fn countdown_start(world: &World, pod: &Pod) -> Option<Timestamp> {
    let node = world.store.nodes.named(pod.node.as_ref()?).filter(|_| world.now == world.began())?;
    let taints = node.spec.taints.iter().filter(|taint| taint.effect == TaintEffect::NoExecute);
    let bound = pod.status.conditions.find("PodScheduled").and_then(|each| each.last_transition_time);
    Some(taints.filter_map(|taint| taint.time_added).min()?.max(bound.unwrap_or(pod.metadata.created())).min(world.now))
}

/// Follows `Controller.processPodOnNode`.
fn sync(world: &mut World, key: &Key) {
    let Some(pod) = world.store.pods.get(key).filter(|pod| !pod.metadata.is_deleting()).cloned() else { return };
    let uid = &pod.metadata.uid;
    let Some(seconds) = allowed_stay(world, &pod) else {
        if world.memory[&DUE].remove(uid).is_some() {
            SOURCE.note(world, &*pod, "TaintManagerEviction", format!("Cancelling deletion of Pod {key}"));
        }
        return;
    };
    // A countdown that has begun is not restarted by a further taint that the pod also tolerates for a while.
    let since = countdown_start(world, &pod).unwrap_or(world.now);
    let due = *world.memory[&DUE].entry(uid.clone()).or_insert(since.plus_seconds(seconds));
    if seconds <= 0 || world.timer_has_fired(Evict(key.clone()), due, &*pod, phrase!("timer-toleration")) {
        world.memory[&DUE].remove(uid);
        SOURCE.note(world, &*pod, "TaintManagerEviction", format!("Marking for deletion Pod {key}"));
        server::disrupt(
            world,
            &pod,
            "DeletionByTaintManager",
            "Taint manager: deleting due to NoExecute taint",
            DeleteOptions::default(),
        );
    }
}
