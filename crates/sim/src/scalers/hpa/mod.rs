//! The HorizontalPodAutoscaler controller.
//!
//! The real one looks at each autoscaler every 15 s. This one keeps that beat, and leaves out the looks that would find
//! nothing new.

pub(crate) mod keda;
mod metrics;
mod pace;
mod proposal;

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{
    AutoscalerStatus, Condition, HorizontalPodAutoscaler, Key, Kind, LabelSelector, Labels, Object, ObjectId, Pod,
    Resource, Timestamp,
};
use skewlab_phrase::{Phrase, phrase};

use self::pace::Past;
use crate::{
    kubelet::load,
    server,
    world::{ApiError, Change, Hook, Memory, Notice, Source, Task, World},
};

const SOURCE: Source<'_> = Source("horizontal-pod-autoscaler");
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
            (Self::Sync(_), _) if state.last_sync.replace(now) != Some(now) => sync(world, &autoscaler),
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

/// One look at an autoscaler, and the status that comes of it.
struct Look<'a> {
    autoscaler: &'a Rc<HorizontalPodAutoscaler>,
    status: AutoscalerStatus,
    now: Timestamp,
}

impl Look<'_> {
    fn set(&mut self, condition: &'static str, holds: bool, reason: &str, message: impl AsRef<str>) {
        self.status.conditions.set(Condition::new(condition, holds).because(reason, message.as_ref()), self.now);
    }

    fn warn(&self, world: &mut World, reason: &'static str, message: &str) {
        SOURCE.warn(world, &**self.autoscaler, reason, message);
    }
}

/// Follows `HorizontalController.reconcileAutoscaler`.
fn sync(world: &mut World, autoscaler: &Rc<HorizontalPodAutoscaler>) {
    let (key, now) = (autoscaler.key(), world.now);
    let mut look = Look { autoscaler, status: autoscaler.status.clone(), now };
    state(world, &key).next = None;
    state(world, &key).past.catch_up(now);
    world.agenda.wake(Work::Await(key.clone()));
    match target_of(world, autoscaler) {
        Ok((target, current)) => {
            look.set(
                "AbleToScale",
                true,
                "SucceededGetScale",
                "the HPA controller was able to get the target's current scale",
            );
            state(world, &key).past.begin(now, current);
            (look.status.current_replicas, look.status.current_metrics) = (current as u32, Vec::new());
            if let Some((desired, why)) = decide(world, &mut look, &target, current) {
                look.status.desired_replicas = desired;
                if desired != current {
                    rescale(world, &mut look, &target, desired - current, &why);
                }
            }
        }
        Err(why) => {
            look.warn(world, "FailedGetScale", &why);
            let message = format!("the HPA controller was unable to get the target's current scale: {why}");
            look.set("AbleToScale", false, "FailedGetScale", message);
        }
    }
    world.edit(&**autoscaler, |autoscaler| autoscaler.status = look.status);
}

/// The workload, and its `spec.replicas`.
fn target_of(world: &World, autoscaler: &HorizontalPodAutoscaler) -> Result<(Object, i32), String> {
    let (id, reference) = (autoscaler.target(), &autoscaler.spec.scale_target_ref);
    let scalable = [Kind::Deployment, Kind::Rollout, Kind::ReplicaSet, Kind::ReplicationController, Kind::StatefulSet];
    match (&id.kind, world.store.get(&id)) {
        (Kind::Other(kind), _) => Err(format!("no matches for kind {kind:?} in group {:?}", reference.group())),
        (kind, None) if scalable.contains(kind) => Err(ApiError::NotFound(id.clone()).to_string()),
        (_, found) => found
            .and_then(|target| target.replicas().map(|replicas| (target, replicas)))
            .ok_or_else(|| "the server could not find the requested resource".into()),
    }
}

/// The size to go to, and why. `None` if the metrics allow no decision.
fn decide(world: &mut World, look: &mut Look, target: &Object, current: i32) -> Option<(i32, String)> {
    let (autoscaler, key) = (look.autoscaler, look.autoscaler.key());
    let spec = &autoscaler.spec;
    if current == 0 {
        let message = "scaling is disabled since the replica count of the target is zero";
        look.set("ScalingActive", false, "ScalingDisabled", message);
        return Some((0, String::new()));
    } else if current > spec.max_replicas {
        return Some((spec.max_replicas, "Current number of replicas above Spec.MaxReplicas".into()));
    } else if load::of(world, &target.id()).is_some_and(|load| load.is_peak) {
        state(world, &key).past.recommend(look.now, spec.max_replicas);
        return Some((spec.max_replicas, "held at Spec.MaxReplicas by `sim load peak`".into()));
    } else if current < spec.min_replicas {
        return Some((spec.min_replicas, "Current number of replicas below Spec.MinReplicas".into()));
    }
    let selector = target.selector().unwrap_or_default();
    let proposal =
        refuse_rivals(world, look, target, &selector).and_then(|()| metrics::propose(world, look, target, &selector));
    let (proposed, metric) = proposal.inspect_err(|why| look.warn(world, "FailedComputeMetricsReplicas", why)).ok()?;

    let past = &mut state(world, &key).past;
    let decision = past.decide(spec, look.now, current, proposed);
    past.recommend(look.now, proposed);
    if decision.replicas == current
        && let Some((due, later)) = past.next_change(spec, look.now, current, proposed)
    {
        let what = match later.replicas {
            same if same == current => phrase!("timer-hpa-looks"),
            replicas => phrase!("timer-hpa-scales", name = &target.meta().name, replicas = replicas),
        };
        look_again(world, &key, due, what);
    }
    let (held, limit) = (decision.held, decision.limit);
    look.set("AbleToScale", true, held.reason, held.message);
    look.set("ScalingLimited", decision.is_limited, limit.reason, limit.message);
    let why = match proposed.cmp(&current) {
        std::cmp::Ordering::Greater => format!("{metric} above target"),
        std::cmp::Ordering::Less => "All metrics below target".into(),
        std::cmp::Ordering::Equal => String::new(),
    };
    Some((decision.replicas, why))
}

fn look_again(world: &mut World, key: &Key, due: Timestamp, what: Phrase) {
    let next = &mut state(world, key).next;
    if next.as_ref().is_none_or(|(earlier, _)| due < *earlier) {
        *next = Some((due, what));
    }
}

/// Follows `HorizontalController.validateAndParseSelector`.
fn refuse_rivals(world: &mut World, look: &mut Look, target: &Object, selector: &LabelSelector) -> Result<(), String> {
    let key = look.autoscaler.key();
    let labels = target.pod_template().map(|template| template.metadata.labels.clone()).unwrap_or_default();
    let is_new = state(world, &key).reach.replace((selector.clone(), labels.clone())).is_none();
    let near = world.memory[&STATES].range(Key::new(key.namespace.clone(), "")..);
    let overlaps = |(theirs, pods): &(LabelSelector, Labels)| theirs.matches(&labels) || selector.matches(pods);
    let rivals = near.take_while(|(other, _)| other.namespace == key.namespace);
    let rivals: Vec<_> =
        rivals.filter(|(_, state)| state.reach.as_ref().is_some_and(overlaps)).map(|(key, _)| key.clone()).collect();
    if rivals.len() < 2 {
        return Ok(());
    }
    if is_new {
        rivals.iter().for_each(|rival| sync_soon(world, rival));
    }
    let names = rivals.iter().map(Key::to_string).collect::<Vec<_>>().join(" ");
    let message = format!("pods by selector {selector} are controlled by multiple HPAs: [{names}]");
    look.warn(world, "AmbiguousSelector", &message);
    look.set("ScalingActive", false, "AmbiguousSelector", &message);
    Err(message)
}

fn rescale(world: &mut World, look: &mut Look, target: &Object, change: i32, why: &str) {
    let (autoscaler, desired) = (look.autoscaler, look.status.desired_replicas);
    let state = state(world, &autoscaler.key());
    state.turns += u32::from(std::mem::replace(&mut state.was_growing, change > 0) != (change > 0));
    if autoscaler.spec.behavior.is_some() {
        state.past.rescaled(look.now, change);
    }
    server::scale(world, target, desired);
    let message = format!("the HPA controller was able to update the target scale to {desired}");
    look.set("AbleToScale", true, "SucceededRescale", message);
    look.status.last_scale_time = Some(look.now);
    SOURCE.note(world, &**autoscaler, "SuccessfulRescale", format!("New size: {desired}; reason: {why}"));
}
