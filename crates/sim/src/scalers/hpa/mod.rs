//! The HorizontalPodAutoscaler controller, and when it looks.
//!
//! The real one looks at each autoscaler every 15 s. This one keeps that beat, and leaves out the looks that would find
//! nothing new.

pub(crate) mod keda;
mod look;
mod metrics;
mod pace;
mod proposal;

use std::collections::BTreeMap;

use skewlab_api::{HorizontalPodAutoscaler, Key, Kind, LabelSelector, Labels, Object, ObjectId, Pod, Timestamp};
use skewlab_phrase::{Phrase, phrase};

use self::pace::Past;
use crate::{
    kubelet::load,
    world::{Change, Hook, Memory, Notice, Task, World},
};

const PERIOD_SECONDS: i64 = 15;
/// An autoscaler that has turned round more often under one load may do so for ever, and settling stops waiting for it.
const MOST_TURNS: u32 = 4;

#[derive(Clone, Debug, Default)]
struct State {
    past: Past,
    /// Its target's selector and pods' labels, once it has read metrics for them.
    reach: Option<(LabelSelector, Labels)>,
    /// When it has to look again if nothing changes, and what for.
    next: Option<(Timestamp, Phrase)>,
    last_sync: Option<Timestamp>,
    was_growing: bool,
    turns: u32,
}

static STATES: Memory<BTreeMap<Key, State>> = Memory::new();
/// By workload: the autoscalers that name it.
static TARGETS: Memory<BTreeMap<ObjectId, Vec<Key>>> = Memory::new();

pub(crate) const HOOKS: &[Hook] = &[Hook::WatchesAll(on_change), Hook::Hears(on_notice)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Work {
    Sync(Key),
    /// Keeps the timer for [`State::next`], apart from the syncs that are part of settling.
    Await(Key),
}

impl Task for Work {
    const SUMS_UP_OTHERS: bool = true;

    fn run(&self, world: &mut World) {
        let (Self::Sync(key) | Self::Await(key)) = self;
        let Some(autoscaler) = world.store.autoscalers.get(key).cloned() else { return };
        let now = world.now;
        let state = state(world, key);
        match (self, state.next.clone()) {
            (Self::Sync(_), _) if state.last_sync.replace(now) != Some(now) => look::sync(world, &autoscaler),
            (Self::Await(_), Some((due, what)))
                if world.timer_has_fired(self.clone(), due, &*autoscaler, what.clone()) =>
            {
                world.agenda.wake(Self::Sync(key.clone()));
            }
            _ => {}
        }
    }
}

fn state<'w>(world: &'w mut World, key: &Key) -> &'w mut State {
    world.memory[&STATES].entry(key.clone()).or_default()
}

/// The first beat after `time`.
fn beat_after(autoscaler: &HorizontalPodAutoscaler, time: Timestamp) -> Timestamp {
    let created = autoscaler.metadata.created();
    created.plus_seconds((time.since(created).as_secs() as i64 / PERIOD_SECONDS + 1) * PERIOD_SECONDS)
}

fn sync_soon(world: &mut World, key: &Key) {
    let Some(due) = world.store.autoscalers.get(key).map(|each| beat_after(each, world.now)) else { return };
    if state(world, key).turns <= MOST_TURNS {
        world.agenda.put_off(Work::Sync(key.clone()), due, None);
    } else {
        state(world, key).next = Some((due, phrase!("timer-hpa-looks")));
        world.agenda.wake(Work::Await(key.clone()));
    }
}

fn look_again(world: &mut World, key: &Key, due: Timestamp, what: Phrase) {
    let next = &mut state(world, key).next;
    if next.as_ref().is_none_or(|(earlier, _)| due < *earlier) {
        *next = Some((due, what));
    }
}

/// Wakes the autoscalers of a namespace that have read metrics, and whose selector passes the test.
fn sync_readers(world: &mut World, namespace: &str, selects: impl Fn(&LabelSelector) -> bool) {
    let states =
        world.memory[&STATES].range(Key::new(namespace, "")..).take_while(|(key, _)| key.namespace == namespace);
    let readers = states.filter(|(_, state)| state.reach.as_ref().is_some_and(|(selector, _)| selects(selector)));
    for key in readers.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
        sync_soon(world, &key);
    }
}

fn sync_those_of(world: &mut World, workload: &ObjectId) {
    for key in world.memory[&TARGETS].get(workload).cloned().unwrap_or_default() {
        sync_soon(world, &key);
    }
}

fn on_change(world: &mut World, change: &Change) {
    match change.object() {
        Object::HorizontalPodAutoscaler(_) => on_autoscaler(world, change),
        _ if world.store.autoscalers.is_empty() => {}
        Object::Pod(pod) if change.concerns_owners() => on_pod(world, pod),
        Object::Node(node) if change.sides::<skewlab_api::Node>().0.is_some_and(|old| old.down != node.down) => {
            for pod in world.store.pods_on(&node.metadata.name).cloned().collect::<Vec<_>>() {
                on_pod(world, &pod);
            }
        }
        workload if workload.kind().is_workload() && workload.kind() != Kind::Pod => {
            let size = |side: &Option<Object>| side.as_ref().map(|each| (each.replicas(), each.selector()));
            if size(&change.old) != size(&change.new) {
                sync_those_of(world, &workload.id());
            }
        }
        _ => {}
    }
}

fn on_pod(world: &mut World, pod: &Pod) {
    if load::is_any_in(world, &pod.metadata.namespace) {
        sync_readers(world, &pod.metadata.namespace, |selector| selector.matches(&pod.metadata.labels));
    }
}

fn on_autoscaler(world: &mut World, change: &Change) {
    let (old, new) = change.sides::<HorizontalPodAutoscaler>();
    let key = change.object().meta().key();
    if old.map(|old| &old.spec) == new.map(|new| &new.spec) {
        return;
    }
    if let Some(old) = old {
        world.memory[&TARGETS].entry(old.target()).or_default().retain(|each| *each != key);
    }
    if let Some(new) = new {
        world.memory[&TARGETS].entry(new.target()).or_default().push(key.clone());
        state(world, &key).turns = 0;
        sync_soon(world, &key);
    } else {
        world.memory[&STATES].remove(&key);
        world.agenda.wake(Work::Await(key.clone()));
        // It may have been another's rival.
        sync_readers(world, &key.namespace, |_| true);
    }
}

fn on_notice(world: &mut World, notice: Notice<'_>) {
    let Notice::LoadChanged(workload) = notice else { return };
    world.memory[&STATES].values_mut().for_each(|state| state.turns = 0);
    sync_those_of(world, workload);
    if let Some(template) = world.store.get(workload).as_ref().and_then(Object::pod_template) {
        sync_readers(world, &workload.key.namespace, |selector| selector.matches(&template.metadata.labels));
    }
}
