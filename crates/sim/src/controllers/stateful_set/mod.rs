//! StatefulSets: pods with fixed names and their own claims, made and replaced in order.

mod claims;
mod roster;

use std::rc::Rc;

use skewlab_api::{
    Count, Key, Kind, Pod, PodManagementPolicy, PodPhase, PodSpec, Resource, StatefulSet, StatefulSetStatus, Str,
    StrategyType, collections::PagedMap, format_str, keys,
};

use self::roster::Roster;
use super::{pods, refused, revisions};
use crate::{
    server,
    world::{Hook, Memory, Notice, Source, Task, World},
};

const SOURCE: Source<'_> = Source("statefulset-controller");

static ROSTERS: Memory<PagedMap<Key, Option<Rc<Roster>>>> = Memory::new();

pub(crate) const HOOKS: &[Hook] =
    &[Hook::Manages(Kind::StatefulSet, |agenda, key| agenda.ticket(SyncStatefulSet(key))), Hook::Hears(on_notice)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SyncStatefulSet(Key);

impl Task for SyncStatefulSet {
    fn run(&self, world: &mut World) {
        sync(world, &self.0);
    }
}

fn on_notice(world: &mut World, notice: Notice<'_>) {
    pods::wake_adopters::<Pod, StatefulSet, _>(
        world,
        notice,
        |set, labels| set.spec.selector.matches(labels),
        SyncStatefulSet,
    );
}

struct Sync<'a> {
    set: &'a StatefulSet,
    /// The revision that pods below the partition keep.
    current: Str,
    /// Whether each pod waits for the one before it.
    in_order: bool,
    roster: &'a Roster,
}

/// Follows `defaultStatefulSetControl.updateStatefulSet`.
fn sync(world: &mut World, key: &Key) {
    let known = world.memory[&ROSTERS].entry(key).take().map(Rc::unwrap_or_clone);
    let Some(set) = world.store.stateful_sets.get(key).filter(|set| !set.metadata.is_deleting()).cloned() else {
        return;
    };
    let Some(mut roster) = Roster::up_to_date(known, world, &set) else { return };
    for pod in roster.take_changed() {
        claims::apply_retention(world, &set, &pod, false);
    }
    let current = Some(set.status.current_revision.clone());
    let current = current.filter(|name| world.store.revisions.get(&set.metadata.sibling(name)).is_some());
    let current = current.unwrap_or(roster.update.clone());
    let in_order = set.spec.pod_management_policy == PodManagementPolicy::OrderedReady;
    let sync = Sync { set: &set, current: current.clone(), in_order, roster: &roster };
    if sync.fill(world) && sync.shrink(world) {
        sync.roll(world);
    }
    if let Some(roster) = Roster::up_to_date(Some(roster), world, &set) {
        report(world, &set, &roster, &current);
        *world.memory[&ROSTERS].entry(key) = Some(Rc::new(roster));
    }
}

/// Follows `computeReplicaStatus` and `completeRollingUpdate`.
fn report(world: &mut World, set: &StatefulSet, roster: &Roster, current: &Str) {
    let update = &roster.update;
    // None of these is available yet, so this only sets the timer.
    pods::count_available(world, set, SyncStatefulSet(set.key()), roster.warming.values(), set.spec.min_ready_seconds);
    let mut status = StatefulSetStatus {
        observed_generation: set.metadata.generation,
        replicas: roster.pods,
        ready_replicas: roster.ready as Count,
        available_replicas: roster.ready - roster.warming.len() as i32,
        current_replicas: roster.at(current),
        updated_replicas: roster.at(update),
        current_revision: current.clone(),
        update_revision: update.clone(),
    };
    let is_rolling = set.spec.update_strategy.r#type == StrategyType::RollingUpdate;
    if is_rolling && status.updated_replicas.min(status.ready_replicas) >= set.spec.replicas as Count {
        (status.current_revision, status.current_replicas) = (update.clone(), status.updated_replicas);
    }
    let is_at_rest = roster.wanting.is_empty() && roster.pods == set.spec.replicas;
    if is_at_rest || set.status.observed_generation != set.metadata.generation {
        revisions::trim(world, &set.metadata, &[current, update], set.spec.revision_history_limit);
    }
    world.edit(set, |set| set.status = status);
}

impl Sync<'_> {
    /// Makes the missing pods. Like the next step, returns whether the sync may go on.
    ///
    /// Follows `defaultStatefulSetControl.processReplica`.
    fn fill(&self, world: &mut World) -> bool {
        for ordinal in &self.roster.wanting {
            match self.roster.members.get(ordinal) {
                None if self.create(world, *ordinal) => {}
                None => return false,
                Some(pod) if pod.is_finished() => self.delete(world, pod),
                // This is why deleting a stranded claim is enough to free its Pending pod.
                Some(pod) if pod.status.phase == PodPhase::Pending && pod.is_active() => {
                    claims::create(world, self.set, &pod.metadata.name).ok();
                    claims::apply_retention(world, self.set, pod, false);
                }
                Some(_) => {}
            }
            if self.in_order {
                return false;
            }
        }
        true
    }

    /// Removes the pods beyond the set's ordinals, the highest first.
    ///
    /// Follows `defaultStatefulSetControl.processCondemned`.
    fn shrink(&self, world: &mut World) -> bool {
        let Roster { members, ordinals, .. } = self.roster;
        let condemned = members.range(..ordinals.start).chain(members.range(ordinals.end..)).map(|(_, pod)| pod);
        let is_unhealthy = |pod: &&Rc<Pod>| !self.roster.is_available(pod);
        for pod in condemned.clone().rev() {
            let is_held_up = || {
                is_unhealthy(&pod) && condemned.clone().find(is_unhealthy).is_some_and(|first| !Rc::ptr_eq(first, pod))
            };
            claims::apply_retention(world, self.set, pod, true);
            if !(pod.metadata.is_deleting() || self.in_order && is_held_up()) {
                self.delete(world, pod);
            }
            if self.in_order {
                return false;
            }
        }
        true
    }

    /// Replaces one outdated pod, from the top down to the partition, once those above it are available.
    fn roll(&self, world: &mut World) {
        let Roster { members, outdated, wanting, .. } = self.roster;
        let is_next = |top: &&i64| **top >= self.partition() && wanting.last().is_none_or(|last| last <= *top);
        if let Some(top) = outdated.last().filter(is_next)
            && self.set.spec.update_strategy.r#type != StrategyType::OnDelete
        {
            self.delete(world, &members[top]);
        }
    }

    fn partition(&self) -> i64 {
        self.roster.ordinals.start + i64::from(self.set.spec.update_strategy.partition())
    }

    fn announce(&self, world: &mut World, pod: &str, outcome: Result<(), String>) -> bool {
        let what = format!("create Pod {pod} in StatefulSet {}", self.set.metadata.name);
        match &outcome {
            Ok(()) => SOURCE.note(world, self.set, "SuccessfulCreate", format!("{what} successful")),
            Err(error) => {
                SOURCE.warn(world, self.set, "FailedCreate", format!("{what} failed error: {error}"));
                refused::retry_later(world, self.set, SyncStatefulSet(self.set.key()));
            }
        }
        outcome.is_ok()
    }

    /// Follows `newVersionedStatefulSetPod`.
    fn create(&self, world: &mut World, ordinal: i64) -> bool {
        let (set, name) = (self.set, format_str!("{}-{ordinal}", self.set.metadata.name));
        let revision = if ordinal < self.partition() { &self.current } else { &self.roster.update };
        let template = match world.store.revisions.get(&set.metadata.sibling(revision)) {
            Some(stored) if *revision != self.roster.update => stored.data.spec.template.clone(),
            _ => set.spec.template.clone(),
        };
        let mut pod = pods::blank(set, &template);
        pod.metadata.name = name.clone();
        pod.metadata.labels.insert(keys::CONTROLLER_REVISION_HASH, revision.clone());
        pod.metadata.labels.insert(keys::STATEFUL_POD_NAME, name.clone());
        pod.metadata.labels.insert(keys::POD_INDEX, ordinal.to_string());
        let identify = |spec: &mut PodSpec| {
            (spec.hostname, spec.subdomain) = (name.clone(), set.spec.service_name.clone());
            claims::mount(set, &name, spec);
        };
        let outcome = claims::create(world, set, &name).and_then(|()| {
            let created = server::create_from_template(world, pod, &template, identify, |pod| {
                identify(Rc::make_mut(&mut pod.spec))
            });
            created.map(drop).map_err(|error| error.to_string())
        });
        self.announce(world, &name, outcome)
    }

    fn delete(&self, world: &mut World, pod: &Rc<Pod>) {
        if !pod.metadata.is_deleting() {
            server::discard(world, pod);
            let message =
                format!("delete Pod {} in StatefulSet {} successful", pod.metadata.name, self.set.metadata.name);
            SOURCE.note(world, self.set, "SuccessfulDelete", message);
        }
    }
}
