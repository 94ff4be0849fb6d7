//! Jobs: up to `parallelism` pods at once. They run until something ends them.

use std::{cmp::Reverse, collections::BTreeSet, rc::Rc};

use skewlab_api::sorting::Sort;
use skewlab_api::{
    CompletionMode, Condition, Count, Job, JobStatus, Key, Kind, Pod, PodPhase, Resource, RestartPolicy, Timestamp,
    format_str,
};
use skewlab_phrase::phrase;

use super::{Task, pods};
use crate::{Cluster, events::Source};

const SOURCE: Source<'_> = Source("job-controller");
const COMPLETION_INDEX: &str = "batch.kubernetes.io/job-completion-index";
const FIRST_BACKOFF_SECONDS: i64 = 10;
const LONGEST_BACKOFF_SECONDS: i64 = 600;

/// How a Job's pods have ended. A pod that is deleted is gone before the Job could look at it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Endings {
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

pub(crate) fn on_pod_change(cluster: &mut Cluster, old: &Pod, new: Option<&Rc<Pod>>) {
    let has_ended = old.is_active() && new.is_none_or(|new| !new.is_active());
    let Some(job) = old.metadata.controller().filter(|owner| has_ended && owner.owner_kind() == Kind::Job) else {
        return;
    };
    let endings = cluster.memory.jobs.entry(job.uid.clone()).or_default();
    if new.is_some_and(|new| new.status.phase == PodPhase::Succeeded) {
        endings.successes += 1;
        endings.streak = Default::default();
        endings.done_indexes.extend(index_of(old));
    } else {
        endings.failures.push(old.status.conditions.holds("DisruptionTarget"));
        endings.streak = (endings.streak.0 + 1, cluster.now);
    }
}

/// Whether `podFailurePolicy` has the usual rule that evictions are not the Job's fault.
fn forgives_disruptions(job: &Job) -> bool {
    let rules = job.spec.rest.get("podFailurePolicy").and_then(|policy| policy["rules"].as_array());
    rules.into_iter().flatten().filter(|rule| rule["action"] == "Ignore").any(|rule| {
        rule["onPodConditions"].as_array().into_iter().flatten().any(|each| each["type"] == "DisruptionTarget")
    })
}

pub(super) fn sync(cluster: &mut Cluster, key: &Key) {
    let Some(job) = cluster.store.jobs.get(key).filter(|job| !job.metadata.is_deleting()).cloned() else { return };
    if job.is_finished() {
        return expire(cluster, &job);
    }
    let (spec, now, uid) = (&job.spec, cluster.now, &job.metadata.uid);
    let mut status = job.status.clone();
    let mut endings = cluster.memory.jobs.remove(uid).unwrap_or_default();
    status.succeeded += std::mem::take(&mut endings.successes);
    status.failed +=
        endings.failures.drain(..).filter(|disrupted| !(*disrupted && forgives_disruptions(&job))).count() as Count;

    let owned = cluster.store.owned_by::<Pod>(&job.metadata);
    let mut active: Vec<_> = owned.iter().filter(|pod| pod.is_active()).cloned().collect();
    let suspended = follow_suspension(cluster, &job, &mut status);
    let finished = finish(cluster, &job, &mut status, &active);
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
    active[..active.len().saturating_sub(wanted)].iter().for_each(|pod| pods::delete(cluster, SOURCE, &*job, pod));
    let holds_a_place =
        |pod: &&Rc<Pod>| if spec.pod_replacement_policy == "Failed" { !pod.is_finished() } else { pod.is_active() };
    let missing = wanted.saturating_sub(owned.iter().filter(holds_a_place).count());
    let (failures, last_failure) = endings.streak;
    let backoff = (FIRST_BACKOFF_SECONDS << failures.min(20) >> 1).min(LONGEST_BACKOFF_SECONDS);
    if missing > 0 && (failures == 0 || cluster.has_waited(Task::Job(key.clone()), last_failure.plus_seconds(backoff)))
    {
        let taken = owned.iter().filter(|pod| holds_a_place(pod) || pod.status.phase == PodPhase::Succeeded);
        create(
            cluster,
            &job,
            missing,
            taken.filter_map(|pod| index_of(pod)).chain(endings.done_indexes.clone()).collect(),
        );
    }
    // This also forgets the pods that were deleted just now, which are not failures.
    cluster.memory.jobs.insert(uid.clone(), endings);

    let owned = cluster.store.owned_by::<Pod>(&job.metadata);
    let active = owned.iter().filter(|pod| pod.is_active());
    (status.active, status.ready) =
        (active.clone().count() as Count, Some(active.filter(|pod| pod.is_ready()).count() as i32));
    status.completion_time = status.completion_time.or(status.conditions.holds("Complete").then_some(now));
    cluster.edit(&*job, |job| job.status = status);
}

fn create(cluster: &mut Cluster, job: &Job, missing: usize, taken_indexes: BTreeSet<i32>) {
    if !cluster.has_room_for(missing) {
        return;
    }
    for index in (0..).filter(|index| !taken_indexes.contains(index)).take(missing) {
        let mut pod = pods::blank(job, &job.spec.template);
        if job.spec.completion_mode == Some(CompletionMode::Indexed) {
            pod.metadata.generate_name = format_str!("{}-{index}-", job.metadata.name);
            pod.metadata.labels.insert(COMPLETION_INDEX, index.to_string());
            pod.metadata.annotations.insert(COMPLETION_INDEX, index.to_string());
        }
        let outcome = cluster.create_from_template(pod, &job.spec.template, |_| {}, |_| {});
        if pods::report_creation(cluster, SOURCE, job, outcome).is_err() {
            return;
        }
    }
}

/// Returns whether the Job is suspended. Resuming starts its deadline afresh.
fn follow_suspension(cluster: &mut Cluster, job: &Job, status: &mut JobStatus) -> bool {
    let (suspended, now) = (job.spec.suspend == Some(true), cluster.now);
    if suspended != status.conditions.holds("Suspended") {
        let (event, reason, message) = if suspended {
            ("Suspended", "JobSuspended", "Job suspended")
        } else {
            ("Resumed", "JobResumed", "Job resumed")
        };
        status.conditions.set(Condition::new("Suspended", suspended).because(reason, message), now);
        status.start_time = status.start_time.filter(|_| suspended);
        SOURCE.note(cluster, job, event, message);
    }
    if !suspended {
        status.start_time.get_or_insert(now);
    }
    suspended
}

/// Marks the Job Complete or Failed if it is, and returns whether it is either.
fn finish(cluster: &mut Cluster, job: &Job, status: &mut JobStatus, active: &[Rc<Pod>]) -> bool {
    let deadline = status.start_time.zip(job.spec.active_deadline_seconds).filter(|_| job.spec.suspend != Some(true));
    let is_overdue = deadline.is_some_and(|(start, seconds)| {
        cluster.timer_has_fired(Task::Job(job.key()), start.plus_seconds(seconds), job, phrase!("timer-job-deadline"))
    });
    let limit = i64::from(job.spec.backoff_limit.unwrap_or(6));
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
        SOURCE.note(cluster, job, "Completed", "Job completed");
        "SuccessCriteriaMet"
    } else {
        SOURCE.warn(cluster, job, reason, message);
        // The pods that are left are about to be deleted, and fail with their Job.
        status.failed += active.len() as Count;
        "FailureTarget"
    };
    for r#type in [forewarning, r#type] {
        status.conditions.set(Condition::new(r#type, true).because(reason, message), cluster.now);
    }
    true
}

fn expire(cluster: &mut Cluster, job: &Rc<Job>) {
    let finished = job.status.conditions.iter().filter_map(|each| each.last_transition_time).max();
    if let Some((finished, seconds)) = finished.zip(job.spec.ttl_seconds_after_finished)
        && cluster.timer_has_fired(
            Task::Job(job.key()),
            finished.plus_seconds(seconds),
            &**job,
            phrase!("timer-job-ttl"),
        )
    {
        cluster.discard(job);
    }
}
