//! kube-scheduler around its cycle: the queue, the carrying out of decisions, and the record of attempts.

pub(crate) mod explain;
mod line;
mod queue;
pub(crate) mod ties;

use std::rc::Rc;

use skewlab_api::{
    ClaimRef, Condition, Deployment, Key, Object, ObjectId, Pod, Resource, Rest, Str, Timestamp,
    collections::Journal,
    keys,
    progress::{self, Stage},
};
use skewlab_scheduler::{Candidate, Decision, Failure, Nomination, Placement, Profiles, Scheduler, TieBreak};

use self::queue::Queue;
use crate::{
    server::{self, DeleteOptions},
    world::{Assumption, Change, Hook, Input, Memory, Note, Notice, SharedStatus, Source, Task, World},
};

const UNSCHEDULABLE: &str = "Unschedulable";
const PODS_BETWEEN_REPORTS: usize = 256;

/// One scheduling cycle. Its workings are not kept: [`Cluster::explain`](crate::Cluster::explain) works them out again.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub pod: Rc<Pod>,
    pub time: Timestamp,
    /// Where the store's log stood just before.
    pub position: usize,
    pub decision: Decision,
    tie_break: TieBreak,
}

static SCHEDULING: Memory<Scheduling> = Memory::new();

#[derive(Clone, Debug, Default)]
struct Scheduling {
    scheduler: Scheduler,
    queue: Queue,
    next_start_node_index: usize,
    attempts: Journal<Attempt>,
    bound: SharedStatus,
}

pub(crate) const HOOKS: &[Hook] = &[Hook::WatchesAll(on_change), Hook::Hears(on_notice)];

/// For a pod whose node is held while its volumes are bound.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Bind(Key);

impl Task for Bind {
    fn run(&self, world: &mut World) {
        finish_binding(world, &self.0);
    }
}

/// Must come before the first write.
pub(crate) fn configure(world: &mut World, profiles: Profiles) {
    world.memory[&SCHEDULING].scheduler = Scheduler::new(profiles);
}

pub(crate) fn scheduler(world: &World) -> &Scheduler {
    &world.memory[&SCHEDULING].scheduler
}

fn on_change(world: &mut World, change: &Change) {
    let Scheduling { scheduler, queue, .. } = &mut world.memory[&SCHEDULING];
    scheduler.observe(change.old.as_ref(), change.new.as_ref());
    queue.observe(change, &world.store, scheduler);
    if let Object::Pod(pod) = change.object()
        && pod.node.is_none()
        && pod.reserved_node.is_some()
    {
        world.agenda.wake(Bind(pod.key()));
    }
}

fn on_notice(world: &mut World, notice: Notice<'_>) {
    match notice {
        Notice::NodeChanged(pod) if pod.node.is_none() => world.agenda.wake(Bind(pod.key())),
        Notice::ClaimChanged { pod, .. } if pod.reserved_node.is_some() => world.agenda.wake(Bind(pod.key())),
        Notice::RolloutMoves(deployment) => race_with_rollout(world, deployment),
        _ => {}
    }
}

/// A rollout removes old pods while the scheduler places the new ones. Which is first decides whether the old ones
/// still count toward a spread, so it is left to chance, pod by pod.
fn race_with_rollout(world: &mut World, owner: &ObjectId) {
    let is_rolling = |each: Rc<Deployment>| each.status.replicas > each.status.updated_replicas;
    let waiting = world.memory[&SCHEDULING].queue.active() as u64;
    if waiting > 0 && world.store.get(owner).and_then(|owner| owner.as_deployment()).is_some_and(is_rolling) {
        let ahead = world.chance.draw(&["race", &owner.key.namespace, &owner.key.name]) % (waiting + 1);
        for _ in 0..ahead {
            schedule_next(world);
        }
    }
}

/// Returns false if no pod is waiting for its turn.
///
/// Follows `Scheduler.ScheduleOne`.
pub(crate) fn schedule_next(world: &mut World) -> bool {
    let Scheduling { scheduler, queue, .. } = &mut world.memory[&SCHEDULING];
    let Some((rank, key)) = queue.pop() else { return false };
    let Some(pod) = world.store.pods.get(&key).filter(|pod| queue::awaits_node(pod, scheduler)).cloned() else {
        return true;
    };
    let (waiting, pods) = (queue.active(), world.store.pods.len());
    if waiting > 0 && waiting.is_multiple_of(PODS_BETWEEN_REPORTS) {
        progress::report(Stage::Scheduling, pods.saturating_sub(waiting), pods);
    }
    let Some((decision, tie_break, moved)) = decide(world, &pod) else {
        world.assume(Assumption::NoSuchScheduler(pod.spec.scheduler_name.clone()));
        return true;
    };
    let scheduling = &mut world.memory[&SCHEDULING];
    scheduling.next_start_node_index = moved.next_start_node_index;
    let position = world.store.log().len();
    match &decision {
        Decision::Place(placement) => place(world, &pod, placement),
        Decision::Fail(failure) => {
            scheduling.queue.add_unschedulable(key, rank, failure.awaits_company());
            report_failure(world, &pod, failure);
        }
    }
    world.memory[&SCHEDULING].attempts.push(Attempt { pod, time: world.now, position, decision, tie_break });
    true
}

/// With the tie break as it was before the cycle, and as the cycle left it. `None` if no profile is the pod's.
fn decide(world: &mut World, pod: &Rc<Pod>) -> Option<(Decision, TieBreak, TieBreak)> {
    let cycle = |world: &mut World, tie_break: TieBreak| {
        let (scheduler, mut moved) = (&mut world.memory[&SCHEDULING].scheduler, tie_break);
        let decision = scheduler.schedule(&world.store, pod, &|| is_one_off(pod, &world.input), &mut moved)?;
        Some((decision, tie_break, moved))
    };
    let by_chance = tie_break_for(world, pod);
    let drawn = cycle(world, by_chance)?;
    let Some((wanted, tied)) = ties::other_choice(world, pod, &drawn.0) else { return Some(drawn) };
    let mut others = (0..tied as u64).filter_map(|draw| cycle(world, TieBreak { draw, ..by_chance }));
    Some(others.find(|(other, ..)| matches!(other, Decision::Place(it) if *it.node == *wanted)).unwrap_or(drawn))
}

/// Whether the pod has a spec of its own, and not one that its replicas share.
fn is_one_off(pod: &Pod, input: &Input) -> bool {
    pod.metadata.generate_name.is_empty()
        || pod.metadata.labels.contains_key(keys::STATEFUL_POD_NAME)
        || input.document_of(pod).is_some()
}

impl Attempt {
    /// The node that it chose, and how many were equally good.
    pub fn placement(&self) -> Option<(&str, usize)> {
        if let Decision::Place(Placement { node, tied, .. }) = &self.decision { Some((node, *tied)) } else { None }
    }
}

fn tie_break_for(world: &World, pod: &Pod) -> TieBreak {
    let draw = world.chance.fixed(&["node", &pod.metadata.namespace, &pod.metadata.name, &pod.metadata.uid]);
    TieBreak { draw, next_start_node_index: world.memory[&SCHEDULING].next_start_node_index }
}

/// Follows `volumeBinder.AssumePodVolumes` and `volumeBinder.bindAPIUpdate`.
fn place(world: &mut World, pod: &Rc<Pod>, Placement { node, volumes, .. }: &Placement) {
    if volumes.is_empty() {
        return bind(world, pod, node);
    }
    world.edit(&**pod, |pod| pod.reserved_node = Some(node.clone()));
    for choice in volumes {
        let Some(claim) = world.store.claims.get(&choice.claim).cloned() else { continue };
        match choice.volume.as_ref().and_then(|name| world.store.volumes.named(name)).cloned() {
            Some(volume) => world.edit(&*volume, |volume| {
                if volume.spec.claim_ref.replace(ClaimRef::to(&claim)).is_none() {
                    volume.metadata.annotations.insert(keys::BOUND_BY_CONTROLLER, "yes");
                }
            }),
            None => world.edit(&*claim, |claim| claim.metadata.annotations.insert(keys::SELECTED_NODE, node.clone())),
        }
    }
}

fn bind(world: &mut World, pod: &Pod, node: &Str) {
    let status = world.memory[&SCHEDULING].bound.after(pod, world.now, |status, _, now| {
        status.nominated_node_name = Str::default();
        status.conditions.set(Condition::new("PodScheduled", true), now);
    });
    let bound = Rc::new(Pod { node: Some(node.clone()), reserved_node: None, status, ..pod.clone() });
    world.put(Object::Pod(bound.clone()));
    Source(&pod.spec.scheduler_name).note_of(world, bound, |pod| {
        let (meta, node) = (&pod.metadata, pod.node.as_deref().unwrap_or_default());
        let message = ["Successfully assigned ", &meta.namespace, "/", &meta.name, " to ", node].concat();
        Note { object: ObjectId::of(pod), uid: meta.uid.clone(), reason: "Scheduled", message }
    });
}

/// Binds a pod once its volumes are bound, or sends it back to the queue if they no longer will be.
///
/// Follows `volumeBinder.checkBindings`.
fn finish_binding(world: &mut World, key: &Key) {
    let Some(pod) = world.store.pods.get(key).cloned() else { return };
    let Some(name) = &pod.reserved_node else { return };
    let node = world.store.nodes.named(name);
    // For each claim: whether it is bound, or `None` if it cannot serve on this node.
    let progress = pod.claims().map(|key| {
        let (claim, node) = (world.store.claims.get(&key)?, node?);
        match world.store.volume_of(claim) {
            Some(volume) => volume.is_reachable_from(&node.metadata.labels).then_some(claim.is_fully_bound()),
            None if claim.metadata.annotations.get(keys::SELECTED_NODE) == Some(name) => Some(false),
            None => world.store.volumes_naming(&key).any(|volume| volume.is_reserved_for(claim)).then_some(false),
        }
    });
    match progress.collect::<Option<Vec<_>>>() {
        Some(bound) if bound.contains(&false) => {}
        Some(_) => bind(world, &pod, name),
        None => world.edit(&*pod, |pod| pod.reserved_node = None),
    }
}

/// Follows `Scheduler.handleSchedulingFailure`.
fn report_failure(world: &mut World, pod: &Rc<Pod>, Failure { message, nomination, .. }: &Failure) {
    Source(&pod.spec.scheduler_name).warn(world, &**pod, "FailedScheduling", &**message);
    let nominated = match nomination {
        Nomination::Keep => &pod.status.nominated_node_name,
        Nomination::Clear => &Str::default(),
        Nomination::Preempt(candidate) => &candidate.node,
    };
    // Most failures repeat the pod's last, and it is cheaper to see that here than on an edited copy.
    if *nominated != pod.status.nominated_node_name || !is_marked_unschedulable(pod, message) {
        let (condition, now) = (Condition::new("PodScheduled", false).because(UNSCHEDULABLE, &**message), world.now);
        world.edit(&**pod, |pod| {
            let status = pod.status_mut();
            status.conditions.set(condition, now);
            status.nominated_node_name = nominated.clone();
        });
    }
    if let Nomination::Preempt(candidate) = nomination {
        preempt(world, pod, candidate);
    }
}

fn is_marked_unschedulable(pod: &Pod, message: &str) -> bool {
    pod.status.conditions.find("PodScheduled").is_some_and(|it| {
        (it.status.as_str(), it.reason.as_str(), it.message.as_str()) == ("False", UNSCHEDULABLE, message)
            && it.last_update_time.is_none()
            && it.rest == Rest::default()
    })
}

/// Follows `Evaluator.prepareCandidate`.
fn preempt(world: &mut World, pod: &Pod, Candidate { node, victims, .. }: &Candidate) {
    let scheduler = &pod.spec.scheduler_name;
    for victim in victims {
        let why = format!("{scheduler}: preempting to accommodate a higher priority pod");
        let event = format!("Preempted by pod {} on node {node}", pod.metadata.uid);
        Source(scheduler).note(world, &**victim, "Preempted", event);
        server::disrupt(world, victim, "PreemptionByScheduler", &why, DeleteOptions::default());
    }
    // Lower pods that had preempted here have lost the room that they made.
    let Scheduling { scheduler, queue, .. } = &world.memory[&SCHEDULING];
    if scheduler.nominees(node).all(|other| other.priority() >= pod.priority()) {
        return;
    }
    let outranked = queue.pods().into_iter().filter_map(|key| world.store.pods.get(key));
    let outranked =
        outranked.filter(|other| other.status.nominated_node_name == *node && other.priority() < pod.priority());
    for other in outranked.cloned().collect::<Vec<_>>() {
        world.edit(&*other, |other| other.status_mut().nominated_node_name = Str::default());
    }
}

/// Every scheduling cycle so far, in order.
pub(crate) fn attempts(world: &World) -> &[Attempt] {
    &world.memory[&SCHEDULING].attempts
}
