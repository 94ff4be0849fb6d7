//! How a pod ends: its containers exit, its deadline passes, or it is deleted and they are stopped.

use std::{rc::Rc, time::Duration};

use skewlab_api::{
    Condition, Container, ContainerStatus, Key, ObjectId, Pod, PodPhase, Resource, RestartPolicy, Timestamp,
    hook::Hook, timing,
};
use skewlab_phrase::phrase;

use super::{
    KUBELET, about_a_second, is_silent,
    status::{self, KILLED, running_since},
};
use crate::{
    server,
    world::{Task, World, age},
};

/// 128, and the number of SIGTERM.
const TERMINATED: i32 = 143;
/// SIGKILL comes no sooner than this after SIGTERM, even if `preStop` has used up the grace period.
const LEAST_GRACE: Duration = Duration::from_secs(2);

/// Apart from the task that starts the pod, whose waits these timers would otherwise displace.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Expire(Key);

impl Task for Expire {
    fn run(&self, world: &mut World) {
        expire(world, &self.0);
    }
}

pub(super) fn watch(world: &mut World, pod: &Pod) {
    if pod.spec.restart_policy != RestartPolicy::Always || pod.spec.active_deadline_seconds.is_some() {
        world.agenda.wake(Expire(pod.key()));
    }
}

fn has_a_kubelet(world: &World, pod: &Pod) -> bool {
    pod.node.as_ref().and_then(|name| world.store.nodes.named(name)).is_some_and(|node| !is_silent(node))
}

/// Follows `activeDeadlineHandler.ShouldEvict` and `getPhase`.
fn expire(world: &mut World, key: &Key) {
    let pod = world.store.pods.get(key).filter(|pod| pod.is_active() && has_a_kubelet(world, pod));
    let Some(pod) = pod.cloned() else { return };
    let (task, exit) = (Expire(key.clone()), exit_time(world, &pod));
    let deadline = pod.status.start_time.zip(pod.spec.active_deadline_seconds);
    let deadline = deadline.map(|(since, seconds)| since.plus_seconds(seconds));
    if let Some(deadline) = deadline.filter(|deadline| exit.is_none_or(|exit| *deadline < exit)) {
        if world.timer_has_fired(task, deadline, &*pod, phrase!("timer-pod-deadline")) {
            let why = "Pod was active on the node longer than the specified deadline";
            KUBELET.note(world, &*pod, "DeadlineExceeded", why);
            fail(world, &pod, "DeadlineExceeded", why, "Error");
        }
    } else if let Some(exit) = exit {
        let is_hook = is_hook(world, &pod);
        if !pod.states_its_run_time() {
            world.assume(match is_hook {
                true => phrase!("assumed-hook-time", time = age(timing::HOOK_RUN_TIME)),
                false => phrase!("assumed-job-time", time = age(timing::JOB_RUN_TIME)),
            });
        }
        // A release waits for its hooks, so they are a part of settling.
        let has_exited = match is_hook {
            true => world.has_waited(task, exit),
            false => world.timer_has_fired(task, exit, &*pod, phrase!("timer-pod-exit")),
        };
        if has_exited {
            complete(world, &pod);
        }
    }
}

fn is_hook(world: &World, pod: &Pod) -> bool {
    let owner = world.store.controller_of(&pod.metadata);
    Hook::of(&owner.as_ref().map_or(&pod.metadata, |job| job.meta()).annotations).is_some()
}

/// When the last of the pod's containers exits by itself, if they are running and will.
pub(crate) fn exit_time(world: &World, pod: &Pod) -> Option<Timestamp> {
    if pod.status.phase != PodPhase::Running || !pod.runs_to_an_end() || !has_a_kubelet(world, pod) {
        return None;
    }
    let assumed = if is_hook(world, pod) { timing::HOOK_RUN_TIME } else { timing::JOB_RUN_TIME };
    let exit_of = |container: &Container| {
        let since = match pod.status.container_statuses.iter().find(|each| each.name == container.name) {
            Some(state) if state.state.terminated.is_some() && pod.spec.restart_policy == RestartPolicy::Never => {
                return Timestamp::default();
            }
            Some(state) => running_since(state).unwrap_or(Timestamp::NEVER),
            None => pod.status.start_time.unwrap_or(pod.metadata.created()),
        };
        match pod.stated_run_time(container) {
            Some(time) => since + time,
            // A dump shows that its pod is still at work, however long ago it started.
            None => (since.max(world.began()) + assumed).max(since + container.sleep().map_or(assumed, |it| it.time)),
        }
    };
    pod.spec.containers.iter().map(exit_of).max().filter(|exit| *exit < Timestamp::NEVER)
}

/// The sidecars are stopped with the rest. The pod has failed if a container was killed along the way.
fn complete(world: &mut World, pod: &Pod) {
    let has_failed =
        |each: &ContainerStatus| each.state.terminated.as_ref().is_some_and(|end| end.exit_code != Some(0));
    let phase =
        if pod.status.container_statuses.iter().any(has_failed) { PodPhase::Failed } else { PodPhase::Succeeded };
    end(world, pod, phase, ("", ""), ("Completed", 0));
}

/// The longest `preStop` of the containers that run, which all begin at once, and then how long the program takes.
pub(super) fn stop_times(world: &World, pod: &Pod) -> (Duration, Duration) {
    let runs = |state: Option<&ContainerStatus>| {
        state.map_or(pod.status.phase == PodPhase::Running, |state| state.state.running.is_some())
    };
    let running = status::lasting(&pod.spec, &pod.status).filter(|(_, state)| runs(*state));
    let hook = running.map(|(container, _)| container.hook_time("preStop")).max();
    let stated = hook.and(timing::stated(&pod.metadata.annotations, timing::STOPS_IN));
    (hook.unwrap_or_default(), stated.unwrap_or_else(|| about_a_second(world, pod, "stop")))
}

/// When the containers of a deleted pod exit by themselves, and when they are killed if they have not.
///
/// Follows `kubeGenericRuntimeManager.killContainer`.
pub(super) fn exit_and_kill(world: &World, pod: &Pod) -> (Timestamp, Timestamp) {
    let deadline = pod.metadata.deletion_timestamp.unwrap_or_default();
    let (hook, program) = stop_times(world, pod);
    let signalled = (server::deletion_began(&pod.metadata) + hook).min(deadline);
    (signalled + program, deadline.max(signalled + LEAST_GRACE))
}

/// A pod that is slow to stop may come to the end of its work first.
pub(super) fn stop_time(world: &World, pod: &Pod) -> Timestamp {
    let (exit, kill) = exit_and_kill(world, pod);
    exit.min(kill).min(exit_time(world, pod).unwrap_or(Timestamp::NEVER))
}

/// A finalizer may keep the object after its containers are gone, and a Job looks at how they went.
///
/// Follows `Kubelet.SyncTerminatingPod`.
pub(super) fn stop(world: &mut World, pod: &Rc<Pod>) {
    if exit_time(world, pod).is_some_and(|exit| exit <= world.now) {
        complete(world, pod);
    } else if !pod.is_finished() && (!pod.metadata.finalizers.is_empty() || pod.is_of_a_job()) {
        let (exit, kill) = exit_and_kill(world, pod);
        end(world, pod, PodPhase::Failed, ("", ""), ("Error", if exit <= kill { TERMINATED } else { KILLED }));
    }
    server::edit_meta(world, &ObjectId::of(&**pod), |meta| meta.deletion_grace_period_seconds = Some(0));
}

/// Kills the pod for good. Its object stays, and holds no room.
pub(super) fn fail(world: &mut World, pod: &Pod, reason: &'static str, message: &str, container_reason: &'static str) {
    end(world, pod, PodPhase::Failed, (reason, message), (container_reason, KILLED));
}

fn end(
    world: &mut World,
    pod: &Pod,
    phase: PodPhase,
    (reason, message): (&'static str, &str),
    (container_reason, exit_code): (&'static str, i32),
) {
    let now = world.now;
    world.edit(pod, |pod| {
        pod.memory_use = None;
        let status = pod.status_mut();
        (status.phase, status.reason, status.message) = (phase, reason.into(), message.into());
        status::set_unready(status, if phase == PodPhase::Failed { "PodFailed" } else { "PodCompleted" }, "", now);
        if status.conditions.holds("PodReadyToStartContainers") {
            status.conditions.set(Condition::new("PodReadyToStartContainers", false), now);
        }
        let containers = status.init_container_statuses.iter_mut().chain(&mut status.container_statuses);
        for container in containers.filter(|each| each.state.terminated.is_none()) {
            if container.state.running.is_some() || container.last_state.terminated.is_some() {
                status::terminate(container, container_reason, exit_code, now);
            } else {
                status::terminate(container, "ContainerStatusUnknown", KILLED, now);
            }
        }
    });
}
