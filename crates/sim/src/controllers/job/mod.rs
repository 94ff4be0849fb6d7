//! Jobs: up to `parallelism` pods at once, until enough of them have succeeded or too many have failed.

mod indexes;
mod ledger;
mod policy;

use std::{cmp::Reverse, collections::BTreeSet, rc::Rc};

use skewlab_api::{
    CompletionMode, Condition, Count, Job, JobStatus, Key, Kind, Pod, Resource, Rest, RestartPolicy, Timestamp,
    format_str, sorting::Sort,
};
use skewlab_phrase::phrase;

use self::ledger::Ledger;
use super::pods;
use crate::{
    server::{self, DeleteOptions, Propagation},
    world::{Hook, Source, Task, World},
};

const SOURCE: Source<'_> = Source("job-controller");
const COMPLETION_INDEX: &str = "batch.kubernetes.io/job-completion-index";
const DEFAULT_BACKOFF_LIMIT: i32 = 6;
/// The conditions that come before `Complete` and `Failed`, while pods are still on their way out.
const WILL_COMPLETE: &str = "SuccessCriteriaMet";
const WILL_FAIL: &str = "FailureTarget";

pub(crate) const HOOKS: &[Hook] = &[
    Hook::Manages(Kind::Job, |agenda, key| agenda.ticket(SyncJob(key))),
    Hook::Watches(Kind::Pod, ledger::on_pod),
    Hook::Watches(Kind::Job, ledger::on_job),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SyncJob(Key);

impl Task for SyncJob {
    fn run(&self, world: &mut World) {
        sync(world, &self.0);
    }
}

fn is_indexed(job: &Job) -> bool {
    job.spec.completion_mode == Some(CompletionMode::Indexed)
}

fn index_of(pod: &Pod) -> Option<i32> {
    pod.metadata.annotations.value(COMPLETION_INDEX)?.parse().ok()
}

/// Whether a deleted pod keeps its place, and is no failure, until it has ended.
fn awaits_endings(job: &Job) -> bool {
    job.spec.pod_replacement_policy == "Failed" || job.spec.rest.get("podFailurePolicy").is_some()
}

/// Follows `Controller.syncJob`.
fn sync(world: &mut World, key: &Key) {
    let Some(job) = world.store.jobs.get(key).filter(|job| !job.metadata.is_deleting()).cloned() else { return };
    if let Some(ending) = job.ending() {
        return expire(world, &job, ending.last_transition_time.unwrap_or_default());
    }
    if let Some(manager) = job.external_manager() {
        return world.assume(phrase!("assumed-job-managed-elsewhere", name = key, manager = manager));
    }
    let mut status = job.status.clone();
    let mut ledger = Ledger::of(world, &job);
    let broken_rule = ledger.count(&job, &mut status, world.now);
    let mut active = ledger.unfinished(world);
    active.retain(|pod| pod.is_active());

    let suspended = job.spec.suspend == Some(true);
    if !suspended {
        status.start_time.get_or_insert(world.now);
    }
    let known = [WILL_FAIL, WILL_COMPLETE].into_iter().find(|name| status.conditions.holds(name));
    let verdict = known.and_then(|name| status.conditions.find(name).cloned());
    let verdict = verdict.or(broken_rule).or_else(|| judge(world, &job, &status, &ledger, &active));
    match &verdict {
        None => follow_suspension(world, &job, &mut status),
        // The pods that are left fail with their Job.
        Some(verdict) if verdict.r#type == WILL_FAIL => status.failed += ledger.write_off_all(),
        Some(_) => {}
    }
    let wanted = if suspended || verdict.is_some() { 0 } else { wanted(&job, &status, active.len()) };
    let surplus = choose_surplus(&mut active, wanted);
    surplus.iter().for_each(|pod| ledger.write_off(pod));
    let indexes = places_to_fill(world, &job, &ledger, wanted);
    ledger.put_back(world, &job);
    surplus.iter().for_each(|pod| pods::delete(world, SOURCE, &*job, pod));
    create(world, &job, indexes);

    let unfinished = ledger::unfinished(world, &job);
    let active = unfinished.iter().filter(|pod| pod.is_active());
    status.active = active.clone().count() as Count;
    status.ready = Some(active.filter(|pod| pod.is_ready()).count() as i32);
    status.uncounted_terminated_pods = Some(Rest::default());
    status.terminating = Some(unfinished.len() as i32 - status.active as i32);
    if let Some(verdict) = verdict {
        set_condition(&mut status, verdict.clone(), world.now);
        if unfinished.is_empty() {
            finish(world, &job, &mut status, verdict);
        }
    }
    world.edit(&*job, |job| job.status = status);
}

fn set_condition(status: &mut JobStatus, mut condition: Condition, now: Timestamp) {
    if status.conditions.find(&condition.r#type).is_none_or(|old| old.status != condition.status) {
        condition.rest.insert("lastProbeTime", now.to_string().into());
        status.conditions.set(condition, now);
    }
}

fn wanted(job: &Job, status: &JobStatus, active: usize) -> usize {
    let parallelism = job.spec.parallelism.unwrap_or(1);
    match job.spec.completions {
        Some(completions) => parallelism.min(completions - status.succeeded as i32).max(0) as usize,
        // With no count to reach, the first success means that the work has run out.
        None if status.succeeded > 0 => active,
        None => parallelism.max(0) as usize,
    }
}

fn choose_surplus(active: &mut [Rc<Pod>], wanted: usize) -> &[Rc<Pod>] {
    if active.len() > wanted {
        active.order_by_key(|pod| {
            (pods::usefulness(pod), Reverse(pod.ready_since()), pods::steadiness(pod), Reverse(pod.metadata.created()))
        });
    }
    &active[..active.len().saturating_sub(wanted)]
}

/// An index for each pod that is to be made now: the lowest that are open. Only an Indexed Job makes use of them.
///
/// Follows `Controller.manageJob`.
fn places_to_fill(world: &mut World, job: &Job, ledger: &Ledger, wanted: usize) -> Vec<i32> {
    let mut holders = ledger.unfinished(world);
    holders.retain(|pod| pod.is_active() || awaits_endings(job));
    let missing = wanted.saturating_sub(holders.len());
    if missing == 0 || !world.has_waited(SyncJob(job.key()), ledger.retry_time(None)) || !world.has_room_for(missing) {
        return Vec::new();
    }
    if !is_indexed(job) {
        return vec![0; missing];
    }
    let taken: BTreeSet<_> = holders.iter().filter_map(|pod| index_of(pod)).collect();
    let open = (ledger.completed.first_gap()..job.spec.completions.unwrap_or(0))
        .filter(|index| !(taken.contains(index) || ledger.completed.has(*index) || ledger.failed.has(*index)));
    open.filter(|index| world.has_waited(SyncJob(job.key()), ledger.retry_time(Some(*index)))).take(missing).collect()
}

fn create(world: &mut World, job: &Job, indexes: Vec<i32>) {
    for index in indexes {
        let mut pod = pods::blank(job, &job.spec.template);
        if is_indexed(job) {
            pod.metadata.generate_name = format_str!("{}-{index}-", job.metadata.name);
            pod.metadata.labels.insert(COMPLETION_INDEX, index.to_string());
            pod.metadata.annotations.insert(COMPLETION_INDEX, index.to_string());
        }
        let outcome = server::create_from_template(world, pod, &job.spec.template, |_| {}, |_| {});
        if pods::report_creation(world, SOURCE, job, || SyncJob(job.key()), outcome).is_err() {
            return;
        }
    }
}

/// Resuming starts the deadline afresh, unless the old one has passed: the Job is judged by that first.
fn follow_suspension(world: &mut World, job: &Job, status: &mut JobStatus) {
    let (suspended, now) = (job.spec.suspend == Some(true), world.now);
    if suspended != status.conditions.holds("Suspended") {
        let (event, reason, message) = if suspended {
            ("Suspended", "JobSuspended", "Job suspended")
        } else {
            ("Resumed", "JobResumed", "Job resumed")
        };
        set_condition(status, Condition::new("Suspended", suspended).because(reason, message), now);
        if !suspended {
            status.start_time = Some(now);
        }
        SOURCE.note(world, job, event, message);
    }
}

/// How the Job is going to end, if that is certain. Failure is tested first.
///
/// Follows `pastBackoffLimitOnFailure` and `Controller.pastActiveDeadline`.
fn judge(world: &mut World, job: &Job, status: &JobStatus, ledger: &Ledger, active: &[Rc<Pod>]) -> Option<Condition> {
    let deadline = status.start_time.zip(job.spec.active_deadline_seconds);
    let is_overdue = job.spec.suspend != Some(true)
        && deadline.is_some_and(|(start, seconds)| {
            world.timer_has_fired(SyncJob(job.key()), start.plus_seconds(seconds), job, phrase!("timer-job-deadline"))
        });
    let limit = i64::from(job.spec.backoff_limit.unwrap_or(DEFAULT_BACKOFF_LIMIT));
    // Under `restartPolicy: OnFailure` containers fail where pods otherwise would.
    let restarts_too_often = job.spec.template.spec.restart_policy == RestartPolicy::OnFailure
        && active.iter().map(|pod| ledger::restarts(pod)).sum::<i64>() >= limit.max(1);
    let completions = job.spec.completions.unwrap_or(1);
    let failed_indexes = ledger.failed.count();
    let (r#type, reason, message) = if i64::from(status.failed) > limit || restarts_too_often {
        (WILL_FAIL, "BackoffLimitExceeded", "Job has reached the specified backoff limit")
    } else if is_overdue {
        (WILL_FAIL, "DeadlineExceeded", "Job was active longer than specified deadline")
    } else if policy::setting(job, "maxFailedIndexes").is_some_and(|most| failed_indexes > most) {
        (WILL_FAIL, "MaxFailedIndexesExceeded", "Job has exceeded the specified maximal number of failed indexes")
    } else if failed_indexes > 0 && failed_indexes + ledger.completed.count() >= completions.into() {
        (WILL_FAIL, "FailedIndexes", "Job has failed indexes")
    } else if let Some(rule) = policy::success_rule(job, &ledger.completed) {
        return Some(
            Condition::new(WILL_COMPLETE, true).because("SuccessPolicy", format!("Matched rules at index {rule}")),
        );
    } else if active.is_empty() && status.succeeded as i32 >= completions {
        (WILL_COMPLETE, "CompletionsReached", "Reached expected number of succeeded pods")
    } else {
        return None;
    };
    Some(Condition::new(r#type, true).because(reason, message))
}

/// Follows `Controller.enactJobFinished` and `Controller.recordJobFinished`.
fn finish(world: &mut World, job: &Job, status: &mut JobStatus, verdict: Condition) {
    const FAILURES: [&str; 4] = ["DeadlineExceeded", "MaxFailedIndexesExceeded", "FailedIndexes", "PodFailurePolicy"];
    let r#type = if verdict.r#type == WILL_COMPLETE {
        SOURCE.note(world, job, "Completed", "Job completed");
        status.completion_time = Some(world.now);
        "Complete"
    } else {
        let reason = FAILURES.into_iter().find(|reason| verdict.reason == *reason).unwrap_or("BackoffLimitExceeded");
        SOURCE.warn(world, job, reason, verdict.message.as_str());
        "Failed"
    };
    set_condition(status, Condition::new(r#type, true).because(verdict.reason, verdict.message), world.now);
}

/// Follows `Controller.processTTL`.
fn expire(world: &mut World, job: &Rc<Job>, finished: Timestamp) {
    if let Some(seconds) = job.spec.ttl_seconds_after_finished
        && world.timer_has_fired(SyncJob(job.key()), finished.plus_seconds(seconds), &**job, phrase!("timer-job-ttl"))
    {
        let options = DeleteOptions { propagation: Propagation::Foreground, ..DeleteOptions::default() };
        server::begin_deletion(world, &job.clone().into_object(), options);
    }
}
