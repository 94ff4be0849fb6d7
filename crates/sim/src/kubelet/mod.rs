//! The kubelets: they start and stop pods, about a second each. Containers always start and never exit by themselves.

pub(crate) mod memory;
pub(crate) mod oom;

use std::{rc::Rc, time::Duration};

use skewlab_api::{
    Condition, Container, ContainerState, ContainerStatus, Key, ObjectId, Pod, PodPhase, PodSpec, PodStatus,
    StateDetails, Timestamp,
};
use skewlab_phrase::phrase;

use crate::{
    Cluster, cloud,
    controllers::{Task, garbage, node_lifecycle},
    events::Source,
};

pub(crate) const KUBELET: Source<'_> = Source("kubelet");

/// Between 0.7 and 1.3 seconds, so that chance decides which pod is first. Steps of a tenth let the replicas of a
/// large workload start in a few batches.
fn about_a_second(cluster: &Cluster, pod: &Pod, deed: &str) -> Duration {
    Duration::from_millis(700 + cluster.chance.fixed(&[deed, &pod.metadata.uid]) % 7 * 100)
}

/// Whether the kubelet has nothing to do for the pod, now or later.
pub(crate) fn is_at_rest(pod: &Pod) -> bool {
    pod.status.phase == PodPhase::Running
        && pod.is_ready()
        && !pod.metadata.is_deleting()
        && pod.spec.active_deadline_seconds.is_none()
}

pub(crate) fn sync(cluster: &mut Cluster, key: &Key) {
    let Some(pod) = cluster.store.pods.get(key).cloned() else { return };
    let Some(node) = pod.node.as_ref().and_then(|name| cluster.store.nodes.named(name)).cloned() else { return };
    let task = || Task::Kubelet(key.clone());
    if node.down || node_lifecycle::is_in(&node, "Ready", "Unknown") {
        return garbage::collect_if_out_of_service(cluster, &pod, &node);
    }
    if let Some(deadline) = pod.metadata.deletion_timestamp {
        let grace = pod.metadata.deletion_grace_period_seconds.unwrap_or(0).max(0);
        let asked = Timestamp::from_millis(deadline.millis().saturating_sub(grace.saturating_mul(1000)));
        if cluster.has_waited(task(), asked + about_a_second(cluster, &pod, "stop")) {
            stop(cluster, &pod);
        }
        return;
    }
    // A kubelet that reports its node as not ready still stops pods, but starts none.
    if pod.is_finished() || !node.is_ready() {
        return;
    }
    if let Some(waiting_since) = waiting_since(&pod).map(|since| oom::restart_time(cluster, &pod, since))
        && has_its_disks(cluster, &pod)
        && cluster.has_waited(task(), waiting_since + about_a_second(cluster, &pod, "start"))
    {
        let status = cluster.memory.started.after(&pod, cluster.now, start);
        cluster.put(Pod { status, ..Pod::clone(&pod) });
    } else if let Some((since, seconds)) = pod.status.start_time.zip(pod.spec.active_deadline_seconds)
        && cluster.timer_has_fired(task(), since.plus_seconds(seconds), &*pod, phrase!("timer-pod-deadline"))
    {
        let why = "Pod was active on the node longer than the specified deadline";
        KUBELET.note(cluster, &*pod, "DeadlineExceeded", why);
        fail(cluster, &pod, "DeadlineExceeded", why, "Error");
    }
}

/// A pod that waits for a disk shows as `ContainerCreating`, or as `Init:0/1` if it has an init container.
fn has_its_disks(cluster: &mut Cluster, pod: &Pod) -> bool {
    let has_all = cloud::attach_disks(cluster, pod);
    if !has_all && pod.status.container_statuses.is_empty() {
        let spec = &pod.spec;
        let reason = if spec.init_containers.is_empty() { "ContainerCreating" } else { "PodInitializing" };
        let waiting = |container: &Container| ContainerStatus {
            name: container.name.clone(),
            image: container.image.clone(),
            ready: Some(false),
            started: Some(false),
            state: ContainerState {
                waiting: Some(Box::new(StateDetails { reason: reason.into(), ..StateDetails::default() })),
                ..ContainerState::default()
            },
            ..ContainerStatus::default()
        };
        cluster.edit(pod, |pod| {
            let status = pod.status_mut();
            status.container_statuses = spec.containers.iter().map(waiting).collect();
            status.init_container_statuses = spec.init_containers.iter().map(waiting).collect();
        });
    }
    has_all
}

/// Since when the kubelet has had containers to start, or to report on after its node was away. A pod that a dump
/// shows as running but not ready, for reasons of its own, stays so.
fn waiting_since(pod: &Pod) -> Option<Timestamp> {
    let conditions = &pod.status.conditions;
    match conditions.find("Ready") {
        _ if pod.status.phase == PodPhase::Pending => {
            conditions.find("PodScheduled").and_then(|each| each.last_transition_time).or(Some(pod.metadata.created()))
        }
        None => Some(pod.metadata.created()),
        Some(ready) if ready.holds() => None,
        Some(ready) => {
            let is_ours = ready.reason.is_empty() || ready.message == oom::RESTARTING;
            is_ours.then(|| ready.last_transition_time.unwrap_or_default())
        }
    }
}

fn start(status: &mut PodStatus, spec: &PodSpec, now: Timestamp) {
    status.phase = PodPhase::Running;
    status.start_time.get_or_insert(now);
    // The kubelet lists its own conditions first.
    let scheduled = status.conditions.find("PodScheduled").and_then(|each| each.last_transition_time);
    status.conditions.remove("PodScheduled");
    for r#type in ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady"] {
        status.conditions.set(Condition::new(r#type, true), now);
    }
    status.conditions.set(Condition::new("PodScheduled", true), scheduled.unwrap_or(now));
    let details = || StateDetails { started_at: Some(now), ..StateDetails::default() };
    let report = |containers: &[Container], before: &[ContainerStatus], is_init: bool| {
        let report = |container: &Container| {
            let before = before.iter().find(|each| each.name == container.name).cloned().unwrap_or_default();
            let mut state = ContainerState::default();
            if is_init && !container.is_sidecar() {
                let done = StateDetails {
                    reason: "Completed".into(),
                    exit_code: Some(0),
                    finished_at: Some(now),
                    ..details()
                };
                state.terminated = Some(Box::new(done));
            } else {
                state.running = before.state.running.clone().or(Some(Box::new(details())));
            }
            ContainerStatus {
                name: container.name.clone(),
                image: container.image.clone(),
                ready: Some(true),
                started: Some(state.running.is_some()),
                state,
                ..before
            }
        };
        containers.iter().map(report).collect()
    };
    status.container_statuses = report(&spec.containers, &status.container_statuses, false);
    status.init_container_statuses = report(&spec.init_containers, &status.init_container_statuses, true);
}

/// A finalizer may keep the object after its containers are gone.
fn stop(cluster: &mut Cluster, pod: &Rc<Pod>) {
    if !pod.metadata.finalizers.is_empty() && !pod.is_finished() {
        fail(cluster, pod, "", "", "Error");
    }
    cluster.edit_meta(&ObjectId::of(&**pod), |meta| meta.deletion_grace_period_seconds = Some(0));
}

pub(crate) fn set_unready(status: &mut PodStatus, reason: &'static str, message: &str, now: Timestamp) {
    for r#type in ["Ready", "ContainersReady"] {
        status.conditions.set(Condition::new(r#type, false).because(reason, message), now);
    }
}

/// What SIGKILL leaves in a container's status.
pub(crate) fn killed(container: &ContainerStatus, reason: &'static str, now: Timestamp) -> ContainerState {
    let started_at = container.state.running.as_ref().and_then(|running| running.started_at);
    let details = StateDetails {
        reason: reason.into(),
        exit_code: Some(137),
        started_at,
        finished_at: Some(now),
        ..StateDetails::default()
    };
    ContainerState { terminated: Some(Box::new(details)), ..ContainerState::default() }
}

/// Ends the pod for good. Its object stays, and holds no room.
pub(crate) fn fail(
    cluster: &mut Cluster,
    pod: &Pod,
    reason: &'static str,
    message: &str,
    container_reason: &'static str,
) {
    let now = cluster.now;
    cluster.edit(pod, |pod| {
        pod.memory_use = None;
        let status = pod.status_mut();
        (status.phase, status.reason, status.message) = (PodPhase::Failed, reason.into(), message.into());
        set_unready(status, "PodFailed", "", now);
        for container in status.container_statuses.iter_mut().filter(|each| each.state.terminated.is_none()) {
            (container.state, container.ready) = (killed(container, container_reason, now), Some(false));
        }
    });
}
