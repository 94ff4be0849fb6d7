//! The kill of a container that passes its memory limit, and the wait before it starts again.

use std::{cmp::Reverse, collections::BTreeMap};

use skewlab_api::{
    Container, ContainerState, MEMORY, Pod, Quantity, RestartPolicy, Str, Timestamp, amount_of, format_str,
};

use super::{
    KUBELET, UNDER_WAY, about_a_second,
    ending::fail,
    status::{self, KILLED},
};
use crate::world::{Memory, World};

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

fn has_ended(pod: &Pod, container: &Container) -> bool {
    pod.status.container_statuses.iter().any(|each| each.name == container.name && each.state.terminated.is_some())
}

/// The container that is taken to be the one that grew, and its share of the pod's use. It is the first of those with
/// the largest limit or request, and the others use what they request.
pub(super) fn hungriest(pod: &Pod, in_all: Quantity) -> Option<(&Container, Quantity)> {
    let request = |each: &Container| amount_of(&each.resources.requests, MEMORY);
    let running = pod.spec.containers.iter().filter(|each| !has_ended(pod, each));
    let grown = running.min_by_key(|each| Reverse(amount_of(&each.resources.limits, MEMORY).max(request(each))))?;
    let others = pod.spec.lasting_containers().filter(|each| each.name != grown.name && !has_ended(pod, each));
    Some((grown, in_all - others.map(request).sum::<Quantity>()))
}

/// Kills the container that grew if it passes its own limit, or the pod that of the whole. Returns whether it did.
pub(super) fn kill_if_over(world: &mut World, pod: &Pod, in_all: Quantity) -> bool {
    let Some((container, own)) = hungriest(pod, in_all) else { return false };
    let whole = pod.spec.resources.as_ref().and_then(|whole| whole.limits.get(MEMORY));
    let limits = [(container.resources.limits.get(MEMORY), own), (whole, in_all)];
    let is_over = limits.iter().any(|(limit, used)| limit.is_some_and(|limit| !limit.is_zero() && used > limit));
    if is_over {
        kill(world, pod, &container.name);
    }
    is_over
}

fn kill(world: &mut World, pod: &Pod, name: &str) {
    let restarts = pod.spec.restart_policy != RestartPolicy::Never;
    let is_last = pod.spec.containers.iter().filter(|each| !has_ended(pod, each)).count() == 1;
    if !restarts && is_last {
        return fail(world, pod, "", "", "OOMKilled");
    }
    let waiting = if restarts { back_off(world, pod, name) } else { None };
    let now = world.now;
    world.edit(pod, |pod| {
        pod.memory_use = None;
        let status = pod.status_mut();
        status::set_unready(status, "ContainersNotReady", &format!("containers with unready status: [{name}]"), now);
        let Some(container) = status.container_statuses.iter_mut().find(|each| each.name == name) else { return };
        status::terminate(container, "OOMKilled", KILLED, now);
        if restarts {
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
    let started = crashes.restart + about_a_second(world, pod, "start");
    world.memory[&UNDER_WAY].insert(meta.uid.clone(), started);
    if backoff_seconds == 0 {
        return None;
    }
    let whose = format!("{}_{}({})", meta.name, meta.namespace, meta.uid);
    KUBELET.warn(world, pod, "BackOff", format!("Back-off restarting failed container {container} in pod {whose}"));
    let time = skewlab_api::duration::exact(crashes.restart.since(now));
    let message = format_str!("back-off {time} restarting failed container={container} pod={whose}");
    Some(status::waiting("CrashLoopBackOff", message))
}
