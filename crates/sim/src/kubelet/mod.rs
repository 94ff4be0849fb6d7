//! The kubelets: they admit pods, start them as early as their probes allow, and see them end.

mod addresses;
mod admission;
pub(crate) mod ending;
pub(crate) mod eviction;
mod gates;
pub(crate) mod load;
pub(crate) mod node_status;
mod oom;
mod startup;
mod status;
pub(crate) mod why;

use std::{collections::BTreeMap, time::Duration};

use skewlab_api::{Key, Kind, Node, Object, Pod, PodPhase, PodStatus, Resource, Str, Timestamp};

use self::startup::Startup;
use crate::{
    cloud,
    controllers::{node_lifecycle, pod_gc},
    world::{Change, Hook, Memory, Notice, SharedStatus, Source, Task, World},
};

const KUBELET: Source<'_> = Source("kubelet");

static STARTED: Memory<SharedStatus> = Memory::new();
/// By uid, the running pods that a kubelet is bringing up, and when it may go on with each.
static UNDER_WAY: Memory<BTreeMap<Str, Timestamp>> = Memory::new();

pub(crate) const HOOKS: &[Hook] = &[
    Hook::Watches(Kind::Pod, on_pod),
    Hook::WatchesEndingPods(addresses::on_pod),
    Hook::WatchesNewPods(gates::on_pod),
    Hook::WatchesEndingPods(admission::on_pod),
    Hook::Watches(Kind::Node, admission::on_node),
    Hook::Hears(on_notice),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SyncPod(Key);

impl Task for SyncPod {
    fn run(&self, world: &mut World) {
        sync(world, &self.0);
    }
}

fn on_pod(world: &mut World, change: &Change) {
    let Object::Pod(pod) = change.object() else { return };
    if pod.node.is_none() {
        return;
    }
    let is_ready = pod.is_ready();
    if change.new.is_none() || is_ready || pod.is_finished() {
        world.memory[&UNDER_WAY].remove(&pod.metadata.uid);
    } else if change.old.is_none() && Startup::of(world, pod).is_within_its_delays(&pod.status, world.now) {
        world.memory[&UNDER_WAY].insert(pod.metadata.uid.clone(), world.now);
    }
    let is_running = pod.status.phase == PodPhase::Running && !pod.metadata.is_deleting();
    if !(is_running && is_ready) || gates::one_is_shut(pod) {
        world.agenda.wake(SyncPod(pod.key()));
    }
    ending::watch(world, pod);
}

fn on_notice(world: &mut World, notice: Notice<'_>) {
    match notice {
        Notice::NodeChanged(pod) if pod.node.is_some() => {
            world.agenda.wake(SyncPod(pod.key()));
            ending::watch(world, pod);
        }
        Notice::AddressesChanged => addresses::try_again(world),
        Notice::DiskDetached(pod) => world.agenda.wake(SyncPod(pod.clone())),
        _ => {}
    }
}

/// Between 0.7 and 1.3 seconds, so that chance decides which pod is first. Steps of a tenth let the replicas of a
/// large workload start in a few batches.
fn about_a_second(world: &World, pod: &Pod, deed: &str) -> Duration {
    Duration::from_millis(700 + world.chance.fixed(&[deed, &pod.metadata.uid]) % 7 * 100)
}

fn is_silent(node: &Node) -> bool {
    node.down || node_lifecycle::is_in(node, "Ready", "Unknown")
}

/// Follows `Kubelet.SyncPod`.
fn sync(world: &mut World, key: &Key) {
    let Some(pod) = world.store.pods.get(key).cloned() else { return };
    let Some(node) = pod.node.as_ref().and_then(|name| world.store.nodes.named(name)).cloned() else { return };
    if is_silent(&node) {
        return pod_gc::collect_if_out_of_service(world, &pod, &node, SyncPod(key.clone()));
    }
    if pod.metadata.is_deleting() {
        if world.has_waited(SyncPod(key.clone()), ending::stop_time(world, &pod)) {
            ending::stop(world, &pod);
        }
        return;
    }
    // A kubelet that reports its node as not ready still stops pods, but starts none.
    if pod.is_finished() || !node.is_ready() {
        return;
    }
    if admission::is_due(world, &pod) {
        return admission::judge(world, &pod, &node);
    }
    if let Some(due) = start_time(world, &pod)
        && has_its_disks(world, &pod)
        && world.has_waited(SyncPod(key.clone()), due)
    {
        if addresses::assign(world, &pod, &node) { bring_up(world, &pod) } else { report_waiting(world, &pod) }
    }
}

/// A pod that waits for a disk shows as `ContainerCreating`, or as `Init:0/1` if it has an init container.
fn has_its_disks(world: &mut World, pod: &Pod) -> bool {
    let has_all = cloud::attach_disks(world, pod);
    if !has_all {
        report_waiting(world, pod);
    }
    has_all
}

fn report_waiting(world: &mut World, pod: &Pod) {
    let now = world.now;
    if pod.status.container_statuses.is_empty() {
        world.edit(pod, |new| status::report_arrival(new.status_mut(), &pod.spec, now));
    }
}

/// When the kubelet goes on with the pod's containers, or reports on them after its node was away. A pod that a dump
/// shows as running but not ready, for reasons of its own, stays so.
fn start_time(world: &World, pod: &Pod) -> Option<Timestamp> {
    if let Some(due) = world.memory[&UNDER_WAY].get(&pod.metadata.uid) {
        return Some(*due);
    }
    let since = match pod.status.conditions.find("Ready") {
        _ if pod.status.phase == PodPhase::Pending => {
            status::bound_since(&pod.status).unwrap_or(pod.metadata.created())
        }
        None => pod.metadata.created(),
        Some(ready) if ready.holds() => return gates::one_is_shut(pod).then_some(world.now),
        Some(ready) if ready.reason.is_empty() => ready.last_transition_time.unwrap_or_default(),
        Some(_) => return None,
    };
    Some(since + about_a_second(world, pod, "start"))
}

/// Reports what is new, which wakes the kubelet again, or else waits for the next thing to happen.
fn bring_up(world: &mut World, pod: &Pod) {
    let (startup, now) = (Startup::of(world, pod), world.now);
    let status = world.memory[&STARTED].after(pod, now, |status, _, now| _ = startup.advance(status, now));
    if !status.conditions.holds("Ready") {
        world.memory[&UNDER_WAY].insert(pod.metadata.uid.clone(), now);
        startup.state_assumptions(world);
    }
    if status == pod.status {
        let next = startup.advance(&mut PodStatus::clone(&status), now);
        if next < Timestamp::NEVER {
            world.has_waited(SyncPod(pod.key()), next);
        }
    } else {
        world.put(Pod { status, ..pod.clone() });
    }
}
