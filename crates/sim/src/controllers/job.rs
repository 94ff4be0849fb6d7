//! Jobs: up to `parallelism` pods at once. They run until something ends them.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use skewlab_api::{
    CompletionMode, Condition, Count, Job, JobStatus, Key, Kind, Pod, PodPhase, Resource, RestartPolicy, Str,
    Timestamp, format_str, sorting::Sort,
};
use skewlab_phrase::phrase;

use super::pods;
use crate::{
    server,
    world::{Change, Hook, Memory, Source, Task, World},
};

const SOURCE: Source<'_> = Source("job-controller");
const COMPLETION_INDEX: &str = "batch.kubernetes.io/job-completion-index";
const DEFAULT_BACKOFF_LIMIT: i32 = 6;
/// The wait after a failure, which doubles with each further one.
const FIRST_BACKOFF_SECONDS: i64 = 10;
const LONGEST_BACKOFF_SECONDS: i64 = 600;

/// By the Job's uid.
static ENDINGS: Memory<BTreeMap<Str, Endings>> = Memory::new();

pub(crate) const HOOKS: &[Hook] =
    &[Hook::Manages(Kind::Job, |agenda, key| agenda.wake(SyncJob(key))), Hook::Watches(Kind::Pod, on_pod)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SyncJob(Key);

impl Task for SyncJob {
    fn run(&self, world: &mut World) {
        sync(world, &self.0);
    }
}

/// How a Job's pods have ended. A pod that is deleted is gone before the Job could look at it.
#[derive(Clone, Debug, Default)]
struct Endings {
    /// Not yet in the Job's status; for a failure, whether the pod was disrupted.
    successes: Count,
    failures: Vec<bool>,
    /// Failures since the last success, and the time of the latest.
    streak: (u32, Timestamp),
    done_indexes: BTreeSet<i32>,
}

fn index_of(pod: &Pod) -> Option<i32> {
    pod.metadata.annotations.value(COMPLETION_INDEX)?.parse().ok()
}

fn on_pod(world: &mut World, change: &Change) {
    let (Some(old), new) = change.sides::<Pod>() else { return };
    let has_ended = old.is_active() && new.is_none_or(|new| !new.is_active());
    let Some(job) = old.metadata.controller().filter(|owner| has_ended && owner.owner_kind() == Kind::Job) else {
        return;
    };
    let endings = world.memory[&ENDINGS].entry(job.uid.clone()).or_default();
    if new.is_some_and(|new| new.status.phase == PodPhase::Succeeded) {
        endings.successes += 1;
        endings.streak = Default::default();
        endings.done_indexes.extend(index_of(old));
    } else {
        endings.failures.push(old.status.conditions.holds("DisruptionTarget"));
        endings.streak = (endings.streak.0 + 1, world.now);
    }
}

/// Whether `podFailurePolicy` has the usual rule that evictions are not the Job's fault.
///
/// Follows `matchPodFailurePolicy`.
fn forgives_disruptions(job: &Job) -> bool {
    let rules = job.spec.rest.get("podFailurePolicy").and_then(|policy| policy["rules"].as_array());
    rules.into_iter().flatten().filter(|rule| rule["action"] == "Ignore").any(|rule| {
        rule["onPodConditions"].as_array().into_iter().flatten().any(|each| each["type"] == "DisruptionTarget")
    })
}

/// Follows `Controller.syncJob` and `Controller.manageJob`.
fn sync(world: &mut World, key: &Key) {
    let Some(job) = world.store.jobs.get(key).filter(|job| !job.metadata.is_deleting()).cloned() else { return };
    if job.is_finished() {
        return expire(world, &job);
    }
    let (spec, now, uid) = (&job.spec, world.now, &job.metadata.uid);
    let mut status = job.status.clone();
    let mut endings = world.memory[&ENDINGS].remove(uid).unwrap_or_default();
    status.succeeded += std::mem::take(&mut endings.successes);
    status.failed +=
        endings.failures.drain(..).filter(|disrupted| !(*disrupted && forgives_disruptions(&job))).count() as Count;

    let owned = world.store.owned_by::<Pod>(&job.metadata);
    let mut active: Vec<_> = owned.iter().filter(|pod| pod.is_active()).cloned().collect();
    let suspended = follow_suspension(world, &job, &mut status);
    let finished = finish(world, &job, &mut status, &active);
    let parallelism = spec.parallelism.unwrap_or(1);
    let wanted = match spec.completions {
        _ if suspended || finished => 0,
        Some(completions) => parallelism.min(completions - status.succeeded as i32).max(0) as usize,
        // With no count to reach, the first success means that the work has run out.
        None if status.succeeded > 0 => active.len(),
        None => parallelism.max(0) as usize,
    };
    active.order_by_key(|pod| {
        (pods::usefulness(pod), Reverse(pod.ready_since()), pods::steadiness(pod), Reverse(pod.metadata.created()))
    });
    active[..active.len().saturating_sub(wanted)].iter().for_each(|pod| pods::delete(world, SOURCE, &*job, pod));
    let holds_a_place =
        |pod: &&Rc<Pod>| if spec.pod_replacement_policy == "Failed" { !pod.is_finished() } else { pod.is_active() };
    let missing = wanted.saturating_sub(owned.iter().filter(holds_a_place).count());
    let (failures, last_failure) = endings.streak;
    let backoff = (FIRST_BACKOFF_SECONDS << failures.min(20) >> 1).min(LONGEST_BACKOFF_SECONDS);
    if missing > 0 && (failures == 0 || world.has_waited(SyncJob(key.clone()), last_failure.plus_seconds(backoff))) {
        let taken = owned.iter().filter(|pod| holds_a_place(pod) || pod.status.phase == PodPhase::Succeeded);
        create(
            world,
            &job,
            missing,
            taken.filter_map(|pod| index_of(pod)).chain(endings.done_indexes.clone()).collect(),
        );
    }
    // This also forgets the pods that were deleted just now, which are not failures.
    world.memory[&ENDINGS].insert(uid.clone(), endings);

    let owned = world.store.owned_by::<Pod>(&job.metadata);
    let active = owned.iter().filter(|pod| pod.is_active());
    (status.active, status.ready) =
        (active.clone().count() as Count, Some(active.filter(|pod| pod.is_ready()).count() as i32));
    status.completion_time = status.completion_time.or(status.conditions.holds("Complete").then_some(now));
    world.edit(&*job, |job| job.status = status);
}

fn create(world: &mut World, job: &Job, missing: usize, taken_indexes: BTreeSet<i32>) {
    if !world.has_room_for(missing) {
        return;
    }
    for index in (0..).filter(|index| !taken_indexes.contains(index)).take(missing) {
        let mut pod = pods::blank(job, &job.spec.template);
        if job.spec.completion_mode == Some(CompletionMode::Indexed) {
            pod.metadata.generate_name = format_str!("{}-{index}-", job.metadata.name);
            pod.metadata.labels.insert(COMPLETION_INDEX, index.to_string());
            pod.metadata.annotations.insert(COMPLETION_INDEX, index.to_string());
        }
        let outcome = server::create_from_template(world, pod, &job.spec.template, |_| {}, |_| {});
        if pods::report_creation(world, SOURCE, job, SyncJob(job.key()), outcome).is_err() {
            return;
        }
    }
}

/// Returns whether the Job is suspended. Resuming starts its deadline afresh.
fn follow_suspension(world: &mut World, job: &Job, status: &mut JobStatus) -> bool {
    let (suspended, now) = (job.spec.suspend == Some(true), world.now);
    if suspended != status.conditions.holds("Suspended") {
        let (event, reason, message) = if suspended {
            ("Suspended", "JobSuspended", "Job suspended")
        } else {
            ("Resumed", "JobResumed", "Job resumed")
        };
        status.conditions.set(Condition::new("Suspended", suspended).because(reason, message), now);
        if !suspended {
            status.start_time = None;
        }
        SOURCE.note(world, job, event, message);
    }
    if !suspended {
        status.start_time.get_or_insert(now);
    }
    suspended
}

/// Marks the Job Complete or Failed if it is, and returns whether it is either.
///
/// Follows `pastBackoffLimitOnFailure` and `Controller.pastActiveDeadline`.
fn finish(world: &mut World, job: &Job, status: &mut JobStatus, active: &[Rc<Pod>]) -> bool {
    let deadline = status.start_time.zip(job.spec.active_deadline_seconds);
    let is_overdue = job.spec.suspend != Some(true)
        && deadline.is_some_and(|(start, seconds)| {
            world.timer_has_fired(SyncJob(job.key()), start.plus_seconds(seconds), job, phrase!("timer-job-deadline"))
        });
    let limit = i64::from(job.spec.backoff_limit.unwrap_or(DEFAULT_BACKOFF_LIMIT));
    // Under `restartPolicy: OnFailure` containers fail where pods otherwise would.
    let containers =
        active.iter().flat_map(|pod| pod.status.container_statuses.iter().chain(&pod.status.init_container_statuses));
    let restarts: i64 = containers.map(|container| i64::from(container.restart_count)).sum();
    let restarts_too_often =
        job.spec.template.spec.restart_policy == RestartPolicy::OnFailure && restarts >= limit.max(1);
    let (r#type, reason, message) = if i64::from(status.failed) > limit || restarts_too_often {
        ("Failed", "BackoffLimitExceeded", "Job has reached the specified backoff limit")
    } else if is_overdue {
        ("Failed", "DeadlineExceeded", "Job was active longer than specified deadline")
    } else if active.is_empty() && status.succeeded as i32 >= job.spec.completions.unwrap_or(1) {
        ("Complete", "CompletionsReached", "Reached expected number of succeeded pods")
    } else {
        return false;
    };
    let forewarning = if r#type == "Complete" {
        SOURCE.note(world, job, "Completed", "Job completed");
        "SuccessCriteriaMet"
    } else {
        SOURCE.warn(world, job, reason, message);
        // The pods that are left are about to be deleted, and fail with their Job.
        status.failed += active.len() as Count;
        "FailureTarget"
    };
    for r#type in [forewarning, r#type] {
        status.conditions.set(Condition::new(r#type, true).because(reason, message), world.now);
    }
    true
}

/// Follows `Controller.processTTL`.
fn expire(world: &mut World, job: &Rc<Job>) {
    let finished = job.status.conditions.iter().filter_map(|each| each.last_transition_time).max();
    if let Some((finished, seconds)) = finished.zip(job.spec.ttl_seconds_after_finished)
        && world.timer_has_fired(SyncJob(job.key()), finished.plus_seconds(seconds), &**job, phrase!("timer-job-ttl"))
    {
        server::discard(world, job);
    }
}
