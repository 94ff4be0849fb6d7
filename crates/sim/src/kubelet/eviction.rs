//! Memory in use, and eviction past the node's allocatable memory.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use skewlab_api::{
    Condition, Key, Kind, MEMORY, Node, Object, ObjectId, Pod, PodPhase, Quantity, Str, Timestamp, amount_of,
    keys::CRITICAL_PRIORITY,
};
use skewlab_phrase::phrase;

use super::{KUBELET, ending::fail, oom};
use crate::world::{ApiError, Change, Hook, Memory, Task, World};

/// `evictionPressureTransitionPeriod`
const PRESSURE_LINGERS_SECONDS: i64 = 300;
/// The default hard threshold on `memory.available`.
const THRESHOLD_BYTES: i64 = 100 << 20;

/// The nodes, by name, on which a pod was told how much memory to use. No other can run short.
static WATCHED: Memory<BTreeSet<Str>> = Memory::new();
/// By the node's uid: when it was last short of memory.
static LAST_SHORT: Memory<BTreeMap<Str, Timestamp>> = Memory::new();

pub(crate) const HOOKS: &[Hook] = &[Hook::Watches(Kind::Pod, on_pod)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Relieve(Str);

impl Task for Relieve {
    fn run(&self, world: &mut World) {
        relieve(world, &self.0);
    }
}

fn on_pod(world: &mut World, change: &Change) {
    if let Object::Pod(pod) = change.object()
        && let Some(node) = &pod.node
        && world.memory[&WATCHED].contains(node)
    {
        world.agenda.wake(Relieve(node.clone()));
    }
}

fn requested(pod: &Pod) -> Quantity {
    amount_of(&pod.spec.requests(), MEMORY)
}

/// A running pod is taken to use what it requests, until it is told otherwise.
pub(crate) fn memory_in_use(pod: &Pod) -> Quantity {
    match pod.status.phase {
        PodPhase::Running => pod.memory_use.unwrap_or_else(|| requested(pod)),
        _ => Quantity::default(),
    }
}

/// Makes a pod use this much memory in all, until it is killed or told another amount.
pub(crate) fn use_memory(world: &mut World, key: &Key, amount: Quantity) -> Result<(), ApiError> {
    let missing = || ApiError::NotFound(ObjectId { kind: Kind::Pod, key: key.clone() });
    let pod = world.store.pods.get(key).ok_or_else(missing)?.clone();
    let node = pod.node.as_ref().and_then(|name| world.store.nodes.named(name));
    let Some(node) = node.filter(|node| !node.down && pod.status.phase == PodPhase::Running) else {
        return Err(ApiError::BadRequest(format!("pod {:?} is not running", key.name)));
    };
    world.memory[&WATCHED].insert(node.metadata.name.clone());
    if !oom::kill_if_over(world, &pod, amount) {
        world.edit(&*pod, |pod| pod.memory_use = Some(amount));
    }
    Ok(())
}

/// Evicts one pod if the node is short of memory; the eviction wakes this again.
///
/// Follows `managerImpl.synchronize` and `rankMemoryPressure`.
fn relieve(world: &mut World, name: &Str) {
    let Some(node) = world.store.nodes.named(name).filter(|node| !node.down).cloned() else { return };
    let pods: Vec<_> = world.store.pods_on(name).filter(|pod| pod.status.phase == PodPhase::Running).cloned().collect();
    let used: Quantity = pods.iter().map(|pod| memory_in_use(pod)).sum();
    let shortfall = used - amount_of(&node.status.allocatable, MEMORY);
    if shortfall.is_negative() || shortfall.is_zero() || pods.iter().all(|pod| pod.memory_use.is_none()) {
        let Some(last_short) = world.memory[&LAST_SHORT].get(&node.metadata.uid).copied() else { return };
        let due = last_short.plus_seconds(PRESSURE_LINGERS_SECONDS);
        if world.timer_has_fired(Relieve(name.clone()), due, &*node, phrase!("timer-memory-pressure")) {
            world.memory[&LAST_SHORT].remove(&node.metadata.uid);
            set_pressure(world, &node, false);
        }
        return;
    }
    world.memory[&LAST_SHORT].insert(node.metadata.uid.clone(), world.now);
    KUBELET.warn(world, &*node, "EvictionThresholdMet", "Attempting to reclaim memory");
    set_pressure(world, &node, true);
    // First those that use more than they request, then by priority, then by how much more they use. Any process
    // uses more than nothing.
    let rank = |pod: &&Rc<Pod>| {
        let excess = memory_in_use(pod) - requested(pod);
        let is_within = (excess.is_negative() || excess.is_zero()) && !requested(pod).is_zero();
        (is_within, pod.priority(), Reverse(excess))
    };
    let evictable = pods.iter().filter(|pod| !pod.is_mirror() && pod.priority() < CRITICAL_PRIORITY);
    if let Some(victim) = evictable.min_by_key(rank) {
        evict(world, victim, shortfall);
    }
}

fn set_pressure(world: &mut World, node: &Node, short: bool) {
    if node.status.conditions.holds("MemoryPressure") == short {
        return;
    }
    let (event, reason, message) = match short {
        true => {
            ("NodeHasInsufficientMemory", "KubeletHasInsufficientMemory", "kubelet has insufficient memory available")
        }
        false => ("NodeHasSufficientMemory", "KubeletHasSufficientMemory", "kubelet has sufficient memory available"),
    };
    let now = world.now;
    world.edit(node, |node| {
        node.status.conditions.set(Condition::new("MemoryPressure", short).because(reason, message), now)
    });
    KUBELET.note(world, node, event, format!("Node {} status is now: {event}", node.metadata.name));
}

/// Follows `managerImpl.evictPod` and `evictionMessage`.
fn evict(world: &mut World, pod: &Pod, shortfall: Quantity) {
    let available = Quantity::from_bytes(THRESHOLD_BYTES.saturating_sub(shortfall.value()).max(0));
    let threshold = Quantity::from_bytes(THRESHOLD_BYTES);
    let mut message =
        format!("The node was low on resource: memory. Threshold quantity: {threshold}, available: {available}. ");
    let (using, request) = (memory_in_use(pod), requested(pod));
    if using > request
        && let Some((container, using)) = oom::hungriest(pod, using)
    {
        let request = amount_of(&container.resources.requests, MEMORY);
        let name = &container.name;
        message +=
            &format!("Container {name} was using {using}, request is {request}, has larger consumption of memory. ");
    }
    KUBELET.warn(world, pod, "Evicted", &message);
    let (condition, now) =
        (Condition::new("DisruptionTarget", true).because("TerminationByKubelet", &message), world.now);
    world.edit(pod, |pod| pod.status_mut().conditions.set(condition, now));
    fail(world, pod, "Evicted", &message, "Error");
}
