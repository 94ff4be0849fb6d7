//! CronJobs: a Job at each tick of a schedule.

pub(crate) mod pace;

use std::{collections::BTreeSet, rc::Rc};

use serde_json::json;
use skewlab_api::{
    ConcurrencyPolicy, CronJob, CronJobStatus, Job, JobReference, Key, Kind, Object, Resource, Timestamp,
    cron::{Schedule, Zone},
    sorting::Sort,
};
use skewlab_phrase::phrase;

use super::refused;
use crate::{
    server,
    world::{ApiError, Hook, Source, Task, World},
};

const SOURCE: Source<'_> = Source("cronjob-controller");
const SCHEDULED_TIME: &str = "batch.kubernetes.io/cronjob-scheduled-timestamp";
const MISSED_TICKS_TOLERATED: usize = 100;

pub(crate) const HOOKS: &[Hook] = &[Hook::Manages(Kind::CronJob, |agenda, key| agenda.ticket(SyncCronJob(key)))];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SyncCronJob(Key);

impl Task for SyncCronJob {
    const SUMS_UP_OTHERS: bool = true;

    fn run(&self, world: &mut World) {
        sync(world, &self.0);
    }
}

fn sync(world: &mut World, key: &Key) {
    let Some(cron) = world.store.cron_jobs.get(key).cloned() else { return };
    let mut status = cron.status.clone();
    let jobs = world.store.owned_by::<Job>(&cron.metadata);
    review_active(world, &cron, &jobs, &mut status);
    let successes = jobs.iter().filter(|job| job.status.conditions.holds("Complete"));
    status.last_successful_time =
        status.last_successful_time.max(successes.filter_map(|job| job.status.completion_time).max());
    trim_history(world, &cron, &jobs);
    if let Ok(schedule) = Schedule::parse(&cron.spec.schedule, zone_of(&cron))
        && cron.spec.suspend != Some(true)
        && !cron.metadata.is_deleting()
        && !pace::is_held(world, key)
    {
        follow_schedule(world, &cron, &schedule, &mut status);
    }
    world.edit(&*cron, |cron| cron.status = status);
}

fn zone_of(cron: &CronJob) -> Zone {
    cron.spec.time_zone.as_deref().and_then(Zone::named).unwrap_or_default()
}

fn job_of(world: &World, cron: &CronJob, reference: &JobReference) -> Option<Rc<Job>> {
    world.store.jobs.get(&cron.metadata.sibling(&reference.name)).cloned()
}

/// Follows `ControllerV2.syncCronJob`.
fn review_active(world: &mut World, cron: &CronJob, jobs: &[Rc<Job>], status: &mut CronJobStatus) {
    let listed = BTreeSet::from_iter(status.active.iter().map(|reference| &reference.name));
    for job in jobs.iter().filter(|job| !job.is_finished() && !listed.contains(&job.metadata.name)) {
        let message = format!("Saw a job that the controller did not create or forgot: {}", job.metadata.name);
        SOURCE.warn(world, cron, "UnexpectedJob", message);
    }
    status.active.retain(|reference| {
        let (name, job) = (&reference.name, job_of(world, cron, reference));
        match job.as_ref().map(|job| job.ending()) {
            Some(None) => return true,
            Some(Some(ending)) => {
                let message = format!("Saw completed job: {name}, condition: {}", ending.r#type);
                SOURCE.note(world, cron, "SawCompletedJob", message);
            }
            None => SOURCE.note(world, cron, "MissingJob", format!("Active job went missing: {name}")),
        }
        false
    });
}

/// Follows `ControllerV2.cleanupFinishedJobs`.
fn trim_history(world: &mut World, cron: &CronJob, jobs: &[Rc<Job>]) {
    let spec = &cron.spec;
    for (ending, limit) in
        [("Complete", spec.successful_jobs_history_limit), ("Failed", spec.failed_jobs_history_limit)]
    {
        let ended = jobs.iter().filter(|job| job.status.conditions.holds(ending) && !job.metadata.is_deleting());
        let mut ended = Vec::from_iter(ended);
        ended.order_by_key(|job| job.status.start_time.unwrap_or(Timestamp::NEVER));
        ended.truncate(limit.map_or(0, |limit| ended.len().saturating_sub(limit.max(0) as usize)));
        ended.into_iter().for_each(|job| delete(world, cron, job));
    }
}

fn delete(world: &mut World, cron: &CronJob, job: &Rc<Job>) {
    server::discard(world, job);
    SOURCE.note(world, cron, "SuccessfulDelete", format!("Deleted job {}", job.metadata.name));
}

/// Starts the Job of the latest tick that has had none, and waits for the next.
///
/// Follows `nextScheduleTime` and `mostRecentScheduleTime`.
fn follow_schedule(world: &mut World, cron: &CronJob, schedule: &Schedule, status: &mut CronJobStatus) {
    let (task, now) = (SyncCronJob(cron.key()), world.now);
    let last = status.last_schedule_time.unwrap_or(cron.metadata.created());
    let last = pace::after_skipping(world, cron, last);
    let too_late =
        cron.spec.starting_deadline_seconds.map(|seconds| now.millis().saturating_sub(seconds.saturating_mul(1000)));
    let earliest = too_late.map_or(last, |millis| last.max(Timestamp::from_millis(millis)));
    let is_due = schedule.next(last).is_some_and(|first| first <= now);
    let latest = is_due.then(|| schedule.latest(last, now)).flatten();
    if let Some(tick) = latest.filter(|tick| *tick > earliest) {
        if cron.spec.concurrency_policy == ConcurrencyPolicy::Forbid && !status.active.is_empty() {
            // The end of that Job wakes this again.
            let why = "Not starting job because prior execution is running and concurrency policy is Forbid";
            return SOURCE.note(world, cron, "JobAlreadyActive", why);
        }
        if pace::has_too_many_jobs(world, cron, status) {
            return;
        }
        let missed = std::iter::successors(schedule.next(earliest), |tick| schedule.next(*tick));
        if missed.take_while(|tick| *tick <= now).nth(MISSED_TICKS_TOLERATED).is_some() {
            let why = "too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew";
            SOURCE.warn(world, cron, "TooManyMissedTimes", why);
        }
        if let Err(error) = start_job(world, cron, tick, status) {
            SOURCE.warn(world, cron, "FailedCreate", format!("Error creating job: {error}"));
            return refused::retry_later(world, cron, task);
        }
        let active = Vec::from_iter(status.active.iter().filter_map(|each| job_of(world, cron, each)));
        pace::note_tick(world, cron, schedule, tick, &active);
    }
    let last = pace::after_skipping(world, cron, latest.unwrap_or(last));
    if let Some(next) = schedule.next(last).filter(|next| *next > now) {
        world.timer_has_fired(task, next, cron, phrase!("timer-cron-job"));
    }
}

/// Follows `getJobFromTemplate2`.
fn start_job(world: &mut World, cron: &CronJob, tick: Timestamp, status: &mut CronJobStatus) -> Result<(), ApiError> {
    if cron.spec.concurrency_policy == ConcurrencyPolicy::Replace {
        for reference in std::mem::take(&mut status.active) {
            job_of(world, cron, &reference).inspect(|job| delete(world, cron, job));
        }
    }
    let (template, local_time) = (&cron.spec.job_template, zone_of(cron).local_time(tick).unwrap_or_default());
    let metadata = json!({
        "name": format!("{}-{}", cron.metadata.name, tick.seconds() / 60),
        "namespace": cron.metadata.namespace,
        "labels": template.metadata.labels,
        "annotations": template.metadata.annotations.clone().with(SCHEDULED_TIME, local_time),
        "ownerReferences": [cron.controller_reference()],
    });
    let mut json = json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": template.spec});
    match server::decode(&mut json).and_then(|job| server::admit(world, job)) {
        Ok(job) => {
            SOURCE.note(world, cron, "SuccessfulCreate", format!("Created job {}", job.meta().name));
            status.active.push(reference_to(&job));
        }
        // A second tick in one minute would have the first one's name.
        Err(ApiError::AlreadyExists(_)) => {}
        Err(error) => return Err(error),
    }
    status.last_schedule_time = Some(tick);
    Ok(())
}

fn reference_to(job: &Object) -> Rc<JobReference> {
    let meta = job.meta();
    let (namespace, name, uid) = (meta.namespace.clone(), meta.name.clone(), meta.uid.clone());
    Rc::new(JobReference { api_version: "batch/v1".into(), kind: "Job".into(), namespace, name, uid })
}
