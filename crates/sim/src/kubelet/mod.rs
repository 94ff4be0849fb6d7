//! The kubelets: they start and stop pods, about a second each. Containers always start and never exit by themselves.

pub(crate) mod eviction;
pub(crate) mod load;
pub(crate) mod node_status;
mod oom;

use std::{rc::Rc, time::Duration};

use skewlab_api::{
    Condition, Container, ContainerState, ContainerStatus, Key, Kind, Object, ObjectId, Pod, PodPhase, PodSpec,
    PodStatus, Resource, StateDetails, Timestamp,
};
use skewlab_phrase::phrase;

use crate::{
    cloud,
    controllers::{node_lifecycle, pod_gc},
    server,
    world::{Change, Hook, Memory, Notice, SharedStatus, Source, Task, World},
};

const KUBELET: Source<'_> = Source("kubelet");

/// 128, and the number of SIGKILL.
const KILLED_EXIT_CODE: i32 = 137;

static STARTED: Memory<SharedStatus> = Memory::new();

pub(crate) const HOOKS: &[Hook] = &[Hook::Watches(Kind::Pod, on_pod), Hook::Hears(on_notice)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SyncPod(Key);

impl Task for SyncPod {
    fn run(&self, world: &mut World) {
        sync(world, &self.0);
    }
}

fn on_pod(world: &mut World, change: &Change) {
    if let Object::Pod(pod) = change.object()
        && pod.node.is_some()
        && !is_at_rest(pod)
    {
        world.agenda.wake(SyncPod(pod.key()));
    }
}

fn on_notice(world: &mut World, notice: Notice<'_>) {
    match notice {
        Notice::NodeChanged(pod) if pod.node.is_some() => world.agenda.wake(SyncPod(pod.key())),
        Notice::DiskDetached(pod) => world.agenda.wake(SyncPod(pod.clone())),
        _ => {}
    }
}

/// Between 0.7 and 1.3 seconds, so that chance decides which pod is first. Steps of a tenth let the replicas of a
/// large workload start in a few batches.
fn about_a_second(world: &World, pod: &Pod, deed: &str) -> Duration {
    Duration::from_millis(700 + world.chance.fixed(&[deed, &pod.metadata.uid]) % 7 * 100)
}

/// Whether the kubelet has nothing to do for the pod, now or later.
fn is_at_rest(pod: &Pod) -> bool {
    pod.status.phase == PodPhase::Running
        && pod.is_ready()
        && !pod.metadata.is_deleting()
        && pod.spec.active_deadline_seconds.is_none()
}

/// Follows `Kubelet.SyncPod` and `activeDeadlineHandler.ShouldEvict`.
fn sync(world: &mut World, key: &Key) {
    let Some(pod) = world.store.pods.get(key).cloned() else { return };
    let Some(node) = pod.node.as_ref().and_then(|name| world.store.nodes.named(name)).cloned() else { return };
    let task = || SyncPod(key.clone());
    if node.down || node_lifecycle::is_in(&node, "Ready", "Unknown") {
        return pod_gc::collect_if_out_of_service(world, &pod, &node);
    }
    if let Some(deadline) = pod.metadata.deletion_timestamp {
        let grace = pod.metadata.deletion_grace_period_seconds.unwrap_or(0).max(0);
        let asked = Timestamp::from_millis(deadline.millis().saturating_sub(grace.saturating_mul(1000)));
        if world.has_waited(task(), asked + about_a_second(world, &pod, "stop")) {
            stop(world, &pod);
        }
        return;
    }
    // A kubelet that reports its node as not ready still stops pods, but starts none.
    if pod.is_finished() || !node.is_ready() {
        return;
    }
    if let Some(waiting_since) = waiting_since(&pod).map(|since| oom::restart_time(world, &pod, since))
        && has_its_disks(world, &pod)
        && world.has_waited(task(), waiting_since + about_a_second(world, &pod, "start"))
    {
        let status = world.memory[&STARTED].after(&pod, world.now, start);
        world.put(Pod { status, ..Pod::clone(&pod) });
    } else if let Some((since, seconds)) = pod.status.start_time.zip(pod.spec.active_deadline_seconds)
        && world.timer_has_fired(task(), since.plus_seconds(seconds), &*pod, phrase!("timer-pod-deadline"))
    {
        let why = "Pod was active on the node longer than the specified deadline";
        KUBELET.note(world, &*pod, "DeadlineExceeded", why);
        fail(world, &pod, "DeadlineExceeded", why, "Error");
    }
}

/// A pod that waits for a disk shows as `ContainerCreating`, or as `Init:0/1` if it has an init container.
fn has_its_disks(world: &mut World, pod: &Pod) -> bool {
    let has_all = cloud::attach_disks(world, pod);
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
        world.edit(pod, |pod| {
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

/// Follows `Kubelet.generateAPIPodStatus`.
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
///
/// Follows `Kubelet.SyncTerminatingPod`.
fn stop(world: &mut World, pod: &Rc<Pod>) {
    if !pod.metadata.finalizers.is_empty() && !pod.is_finished() {
        fail(world, pod, "", "", "Error");
    }
    server::edit_meta(world, &ObjectId::of(&**pod), |meta| meta.deletion_grace_period_seconds = Some(0));
}

fn set_unready(status: &mut PodStatus, reason: &'static str, message: &str, now: Timestamp) {
    for r#type in ["Ready", "ContainersReady"] {
        status.conditions.set(Condition::new(r#type, false).because(reason, message), now);
    }
}

/// What SIGKILL leaves in a container's status.
fn killed(container: &ContainerStatus, reason: &'static str, now: Timestamp) -> ContainerState {
    let started_at = container.state.running.as_ref().and_then(|running| running.started_at);
    let details = StateDetails {
        reason: reason.into(),
        exit_code: Some(KILLED_EXIT_CODE),
        started_at,
        finished_at: Some(now),
        ..StateDetails::default()
    };
    ContainerState { terminated: Some(Box::new(details)), ..ContainerState::default() }
}

/// Ends the pod for good. Its object stays, and holds no room.
fn fail(world: &mut World, pod: &Pod, reason: &'static str, message: &str, container_reason: &'static str) {
    let now = world.now;
    world.edit(pod, |pod| {
        pod.memory_use = None;
        let status = pod.status_mut();
        (status.phase, status.reason, status.message) = (PodPhase::Failed, reason.into(), message.into());
        set_unready(status, "PodFailed", "", now);
        for container in status.container_statuses.iter_mut().filter(|each| each.state.terminated.is_none()) {
            (container.state, container.ready) = (killed(container, container_reason, now), Some(false));
        }
    });
}
