//! When Helm 4 counts an object as ready. Follows the `kstatus` library.

use std::{fmt, time::Duration};

use skewlab_api::{
    ClaimPhase, DaemonSet, Deployment, Job, Object, Pod, PodPhase, ReplicaSetStatus, StatefulSet, StrategyType,
    json::Json,
};
use skewlab_sim::Cluster;

/// How long a pod of no controller may be unschedulable.
const SCHEDULING: Duration = Duration::from_secs(15);

/// Why an object is not ready.
pub(super) enum Lack {
    InProgress(String),
    /// Helm does not wait for it to get better.
    Failed(String),
    Terminating,
    NotFound,
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (status, message) = match self {
            Self::InProgress(message) => ("InProgress", message.as_str()),
            Self::Failed(message) => ("Failed", message.as_str()),
            Self::Terminating => ("Terminating", "Resource scheduled for deletion"),
            Self::NotFound => ("NotFound", "Resource not found"),
        };
        write!(f, "status: {status}, message: {message}")
    }
}

pub(super) fn lack(cluster: &Cluster, object: Option<&Object>, waits_for_jobs: bool) -> Option<Lack> {
    let Some(object) = object else { return Some(Lack::NotFound) };
    let or_failed_pods = |message| {
        let pods = cluster.store().owned_by::<Pod>(object.meta());
        match pods.into_iter().filter(|pod| !pod.metadata.is_deleting() && !crash_looping(pod).is_empty()).count() {
            0 => Lack::InProgress(message),
            failed => Lack::Failed(format!("{failed} pods have failed")),
        }
    };
    match object {
        _ if object.meta().is_deleting() => Some(Lack::Terminating),
        Object::Deployment(deployment) if !deployment.spec.paused => of_deployment(deployment),
        Object::StatefulSet(set) => of_stateful_set(set).map(or_failed_pods),
        Object::ReplicaSet(set) => of_replica_set(set.spec.replicas, &set.status).map(or_failed_pods),
        Object::DaemonSet(set) => of_daemon_set(set).map(Lack::InProgress),
        Object::Job(job) => of_job(job, waits_for_jobs),
        Object::Pod(pod) => of_pod(cluster, pod),
        Object::PersistentVolumeClaim(claim) if claim.status.phase != ClaimPhase::Bound => {
            Some(Lack::InProgress(format!("PVC is not Bound. phase: {:?}", claim.status.phase)))
        }
        _ => None,
    }
}

fn short(label: &str, have: i32, want: i32) -> Option<String> {
    (have < want).then(|| format!("{label}: {have}/{want}"))
}

fn surplus(have: i32, want: i32) -> Option<String> {
    (have > want).then(|| format!("Pending termination: {}", have - want))
}

fn of_deployment(deployment: &Deployment) -> Option<Lack> {
    let (wanted, status) = (deployment.spec.replicas, &deployment.status);
    if status.conditions.find("Progressing").is_some_and(|condition| condition.reason == "ProgressDeadlineExceeded") {
        return Some(Lack::Failed("Progress deadline exceeded".into()));
    }
    short("Replicas", status.replicas as i32, wanted)
        .or_else(|| short("Updated", status.updated_replicas as i32, wanted))
        .or_else(|| surplus(status.replicas as i32, wanted))
        .or_else(|| short("Available", status.available_replicas as i32, status.updated_replicas as i32))
        .map(Lack::InProgress)
}

fn of_stateful_set(set: &StatefulSet) -> Option<String> {
    let (wanted, strategy, status) = (set.spec.replicas, &set.spec.update_strategy, &set.status);
    if strategy.r#type == StrategyType::OnDelete {
        return None;
    }
    short("Replicas", status.replicas, wanted)
        .or_else(|| short("Ready", status.ready_replicas as i32, wanted))
        .or_else(|| surplus(status.replicas, wanted))
        .or_else(|| short("updated", status.updated_replicas as i32, wanted - strategy.partition()))
}

fn of_replica_set(wanted: i32, status: &ReplicaSetStatus) -> Option<String> {
    short("Labelled", status.fully_labeled_replicas as i32, wanted)
        .or_else(|| short("Available", status.available_replicas as i32, wanted))
        .or_else(|| surplus(status.replicas, wanted))
}

/// Even with `OnDelete`.
fn of_daemon_set(set: &DaemonSet) -> Option<String> {
    let (wanted, status) = (set.status.desired_number_scheduled, &set.status);
    short("Current", status.current_number_scheduled, wanted)
        .or_else(|| short("Updated", status.updated_number_scheduled as i32, wanted))
        .or_else(|| short("Available", status.number_available as i32, wanted))
}

fn of_job(job: &Job, waits_for_jobs: bool) -> Option<Lack> {
    match job.ending() {
        Some(ending) if ending.r#type == "Complete" => None,
        Some(_) => {
            let completions = job.spec.completions.or(job.spec.parallelism).unwrap_or(1);
            Some(Lack::Failed(format!("Job Failed. failed: {}/{completions}", job.status.failed)))
        }
        None if waits_for_jobs => Some(Lack::InProgress("Job in progress".into())),
        None => job.status.start_time.is_none().then(|| Lack::InProgress("Job not started".into())),
    }
}

fn of_pod(cluster: &Cluster, pod: &std::rc::Rc<Pod>) -> Option<Lack> {
    let looping = crash_looping(pod);
    Some(match pod.status.phase {
        _ if pod.is_finished() || pod.is_ready() => return None,
        _ if !looping.is_empty() => Lack::Failed(format!("Containers in CrashLoop state: {}", looping.join(","))),
        PodPhase::Running => Lack::InProgress("Pod is running but is not Ready".into()),
        _ if pod.occupied_node().is_some() => Lack::InProgress("Pod is in the Pending phase".into()),
        _ if cluster.now().since(pod.metadata.created()) > SCHEDULING => {
            Lack::Failed("Pod could not be scheduled".into())
        }
        _ => Lack::InProgress("Pod has not been scheduled".into()),
    })
}

/// The names of its containers that wait to be restarted.
fn crash_looping(pod: &std::rc::Rc<Pod>) -> Vec<String> {
    if pod.is_ready() || pod.status.phase != PodPhase::Running {
        return Vec::new();
    }
    let json = Object::Pod(pod.clone()).to_json();
    let statuses = json["status"]["containerStatuses"].items().iter();
    statuses
        .filter(|each| each["state"]["waiting"]["reason"] == "CrashLoopBackOff")
        .map(|each| each["name"].text())
        .collect()
}
