//! The kill of a container that passes its memory limit, and the wait before it starts again.

use std::{cmp::Reverse, collections::BTreeMap};

use skewlab_api::{
    Container, ContainerState, MEMORY, Pod, RestartPolicy, StateDetails, Str, Timestamp, amount_of, format_str,
};

use super::{KUBELET, fail, killed, set_unready};
use crate::world::{Memory, World};

/// The Ready condition's message while a killed container starts again.
pub(super) const RESTARTING: &str = "a container is restarting after an OOM kill";
const FIRST_BACKOFF_SECONDS: i64 = 10;
const LONGEST_BACKOFF_SECONDS: i64 = 300;
/// A container that has run this long starts again at once, as after its first kill.
const FORGIVEN_AFTER_SECONDS: i64 = 600;

/// By the pod's uid.
static CRASHES: Memory<BTreeMap<Str, Crashes>> = Memory::new();

#[derive(Clone, Copy, Debug)]
struct Crashes {
    backoff_seconds: i64,
    restart: Timestamp,
}

/// The container that is taken to be the one that grew: the first of those with the largest limit.
pub(super) fn hungriest<'c>(containers: impl IntoIterator<Item = &'c Container>) -> Option<&'c Container> {
    containers.into_iter().min_by_key(|each| Reverse(amount_of(&each.resources.limits, MEMORY)))
}

/// When the kubelet begins to start the containers of a pod that has waited since `since`.
pub(super) fn restart_time(world: &World, pod: &Pod, since: Timestamp) -> Timestamp {
    world.memory[&CRASHES].get(&pod.metadata.uid).map_or(since, |crashes| crashes.restart.max(since))
}

pub(super) fn kill(world: &mut World, pod: &Pod) {
    let has_ended = |container: &&Container| {
        pod.status.container_statuses.iter().any(|each| each.name == container.name && each.state.terminated.is_some())
    };
    let running = Vec::from_iter(pod.spec.containers.iter().filter(|each| !has_ended(each)));
    let restarts = pod.spec.restart_policy != RestartPolicy::Never;
    let Some(name) = hungriest(running.iter().copied()).map(|container| &container.name) else { return };
    if !restarts && running.len() == 1 {
        return fail(world, pod, "", "", "OOMKilled");
    }
    let waiting = if restarts { back_off(world, pod, name) } else { None };
    let now = world.now;
    let message = if restarts { RESTARTING.into() } else { format!("containers with unready status: [{name}]") };
    world.edit(pod, |pod| {
        pod.memory_use = None;
        let status = pod.status_mut();
        set_unready(status, "ContainersNotReady", &message, now);
        let Some(container) = status.container_statuses.iter_mut().find(|each| each.name == *name) else { return };
        (container.state, container.ready) = (killed(container, "OOMKilled", now), Some(false));
        if restarts {
            container.restart_count = container.restart_count.saturating_add(1);
            container.last_state = container.state.clone();
            container.state = waiting.unwrap_or(container.last_state.clone());
        }
    });
}

/// Sets the time of the restart, and returns the container's state until then unless that is now.
///
/// Follows `kubeGenericRuntimeManager.doBackOff`.
fn back_off(world: &mut World, pod: &Pod, container: &str) -> Option<ContainerState> {
    let (meta, now) = (&pod.metadata, world.now);
    let is_recent = |last: &&Crashes| now < last.restart.plus_seconds(FORGIVEN_AFTER_SECONDS);
    let doubled = |last: &Crashes| (2 * last.backoff_seconds).clamp(FIRST_BACKOFF_SECONDS, LONGEST_BACKOFF_SECONDS);
    let backoff_seconds = world.memory[&CRASHES].get(&meta.uid).filter(is_recent).map_or(0, doubled);
    let crashes = Crashes { backoff_seconds, restart: now.plus_seconds(backoff_seconds) };
    world.memory[&CRASHES].insert(meta.uid.clone(), crashes);
    if backoff_seconds == 0 {
        return None;
    }
    let whose = format!("{}_{}({})", meta.name, meta.namespace, meta.uid);
    KUBELET.warn(world, pod, "BackOff", format!("Back-off restarting failed container {container} in pod {whose}"));
    let time = skewlab_api::duration::exact(crashes.restart.since(now));
    let message = format_str!("back-off {time} restarting failed container={container} pod={whose}");
    let details = StateDetails { reason: "CrashLoopBackOff".into(), message, ..StateDetails::default() };
    Some(ContainerState { waiting: Some(Box::new(details)), ..ContainerState::default() })
}
