//! What a Job remembers of its pods. One that is deleted may be gone before the Job could look at it, and those that
//! have ended may be too many to look at each time.

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{Condition, Count, Job, JobStatus, Key, Pod, PodPhase, Resource, Str, Timestamp};

use super::{WILL_FAIL, awaits_endings, index_of, indexes::Indexes, is_indexed, policy};
use crate::{
    server,
    world::{Change, Memory, World},
};

/// The wait after a failure, which doubles with each further one.
const FIRST_BACKOFF_SECONDS: i64 = 10;
const LONGEST_BACKOFF_SECONDS: i64 = 600;

/// By the Job's uid.
static LEDGERS: Memory<BTreeMap<Str, Ledger>> = Memory::new();

#[derive(Clone, Debug, Default)]
pub(super) struct Ledger {
    /// The pods that have not ended, and for each whether its end is still to be counted.
    unfinished: BTreeMap<Key, bool>,
    /// Not yet in the Job's status. Each is as it was when it came to count.
    ended: Vec<Rc<Pod>>,
    /// The pods that had succeeded when they came in a dump, whose Job may or may not say so.
    found_succeeded: Count,
    pub completed: Indexes,
    pub failed: Indexes,
    /// Of the whole Job or, under `backoffLimitPerIndex`, of each index.
    streaks: BTreeMap<Option<i32>, Streak>,
}

/// Failures since the last success.
#[derive(Clone, Copy, Debug, Default)]
struct Streak {
    failures: u32,
    /// Those that no rule ignores.
    counted: i64,
    latest: Timestamp,
}

pub(super) fn restarts(pod: &Pod) -> i64 {
    let containers = pod.status.container_statuses.iter().chain(&pod.status.init_container_statuses);
    containers.map(|container| i64::from(container.restart_count)).sum()
}

/// Follows `isPodFailed`.
pub(super) fn on_pod(world: &mut World, change: &Change) {
    let (old, new) = change.sides::<Pod>();
    let job_of = |pod: &&Rc<Pod>| pod.is_of_a_job();
    let (old, new, is_removed) = (old.filter(job_of), new.filter(job_of), new.is_none());
    let Some(pod) = new.or(old) else { return };
    let Some(owner) = pod.metadata.controller() else { return };
    let job = world.store.jobs.get(&pod.metadata.sibling(&owner.name)).filter(|job| job.metadata.uid == owner.uid);
    // A dump's pods may come before their Job.
    if job.is_none() && old.is_some() {
        return;
    }
    let has_ended =
        is_removed || pod.is_finished() || (pod.metadata.is_deleting() && job.is_some_and(|job| !awaits_endings(job)));
    let ledger = world.memory[&LEDGERS].entry(owner.uid.clone()).or_default();
    if old.is_none() {
        return ledger.take_on(pod);
    }
    if let Some(is_open) = ledger.unfinished.get_mut(&pod.key()).filter(|is_open| **is_open && has_ended) {
        *is_open = false;
        ledger.ended.push(pod.clone());
    }
    if new.is_none_or(|new| new.is_finished()) {
        ledger.unfinished.remove(&pod.key());
    }
    if old.is_some_and(|old| restarts(old) != restarts(pod)) {
        world.wake_owner(&pod.metadata);
    }
}

pub(super) fn on_job(world: &mut World, change: &Change) {
    match change.sides::<Job>() {
        (Some(job), None) => _ = world.memory[&LEDGERS].remove(&job.metadata.uid),
        (None, Some(job)) => {
            let ledger = world.memory[&LEDGERS].entry(job.metadata.uid.clone()).or_default();
            ledger.completed.add_listed(&job.status.completed_indexes);
            ledger.failed.add_listed(job.status.failed_indexes.as_deref().unwrap_or_default());
        }
        _ => {}
    }
}

pub(super) fn unfinished(world: &World, job: &Job) -> Vec<Rc<Pod>> {
    world.memory[&LEDGERS].get(&job.metadata.uid).map(|ledger| ledger.unfinished(world)).unwrap_or_default()
}

/// When the back-off after a pod's failure begins.
///
/// Follows `getFinishedTime`.
fn finished_time(pod: &Pod, now: Timestamp) -> Timestamp {
    let ends = pod.status.container_statuses.iter().map(|each| each.state.terminated.as_ref()?.finished_at);
    let of_containers = ends.collect::<Option<Vec<_>>>().and_then(|ends| ends.into_iter().max());
    let unready = pod.status.conditions.find("Ready").filter(|ready| ready.status == "False");
    let deleted = pod.metadata.is_deleting().then(|| server::deletion_began(&pod.metadata));
    of_containers.or(unready.and_then(|ready| ready.last_transition_time)).or(deleted).unwrap_or(now)
}

impl Ledger {
    /// The Job has to [put it back](Self::put_back) before it writes a pod.
    pub fn of(world: &mut World, job: &Job) -> Self {
        world.memory[&LEDGERS].remove(&job.metadata.uid).unwrap_or_default()
    }

    pub fn put_back(self, world: &mut World, job: &Job) {
        world.memory[&LEDGERS].insert(job.metadata.uid.clone(), self);
    }

    fn take_on(&mut self, pod: &Pod) {
        if !pod.is_finished() {
            self.unfinished.insert(pod.key(), !pod.metadata.is_deleting());
        } else if pod.status.phase == PodPhase::Succeeded {
            self.found_succeeded += 1;
            index_of(pod).inspect(|index| self.completed.add(*index, *index));
        }
    }

    pub fn unfinished(&self, world: &World) -> Vec<Rc<Pod>> {
        self.unfinished.keys().filter_map(|key| world.store.pods.get(key)).cloned().collect()
    }

    /// For a pod that the Job itself deletes, which is no failure.
    pub fn write_off(&mut self, pod: &Pod) {
        self.unfinished.insert(pod.key(), false);
    }

    /// Returns how many pods had yet to be counted.
    pub fn write_off_all(&mut self) -> Count {
        self.unfinished.values_mut().map(|is_open| Count::from(std::mem::take(is_open))).sum()
    }

    /// Adds the pods that have ended to the status. Returns the Job's failure, if one of them broke a rule.
    pub fn count(&mut self, job: &Job, status: &mut JobStatus, now: Timestamp) -> Option<Condition> {
        let (limit_per_index, mut broken_rule) = (policy::setting(job, "backoffLimitPerIndex"), None);
        status.succeeded = status.succeeded.max(self.found_succeeded);
        for pod in std::mem::take(&mut self.ended) {
            let index = index_of(&pod).filter(|_| is_indexed(job));
            let whose = index.filter(|_| limit_per_index.is_some());
            if pod.status.phase == PodPhase::Succeeded {
                status.succeeded += 1;
                index.inspect(|index| self.completed.add(*index, *index));
                self.streaks.remove(&whose);
                continue;
            }
            let (action, why) = policy::on_failure(job, &pod);
            let streak = self.streaks.entry(whose).or_default();
            (streak.failures, streak.latest) = (streak.failures + 1, streak.latest.max(finished_time(&pod, now)));
            if action != "Ignore" {
                streak.counted += 1;
                status.failed += 1;
            }
            if action == "FailJob" {
                broken_rule.get_or_insert(Condition::new(WILL_FAIL, true).because("PodFailurePolicy", why));
            }
            if let Some(index) = whose.filter(|_| action == "FailIndex" || Some(streak.counted) > limit_per_index) {
                self.failed.add(index, index);
            }
        }
        if is_indexed(job) {
            status.succeeded = self.completed.count() as Count;
            status.completed_indexes = self.completed.listed();
            status.failed_indexes = limit_per_index.map(|_| self.failed.listed());
        }
        broken_rule
    }

    /// When the Job, or one of its indexes, may have a pod again.
    pub fn retry_time(&self, index: Option<i32>) -> Timestamp {
        self.streaks.get(&index).map_or(Timestamp::default(), |streak| {
            let seconds = (FIRST_BACKOFF_SECONDS << streak.failures.min(20) >> 1).min(LONGEST_BACKOFF_SECONDS);
            streak.latest.plus_seconds(seconds)
        })
    }
}
