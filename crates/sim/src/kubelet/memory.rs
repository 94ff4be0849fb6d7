//! Memory in use: the OOM kill past a limit, and eviction past the node's allocatable memory.

use std::{cmp::Reverse, rc::Rc};

use skewlab_api::{
    Condition, Key, Kind, MEMORY, Node, ObjectId, Pod, PodPhase, Quantity, RestartPolicy, Str, amount_of,
};
use skewlab_phrase::phrase;

use super::{KUBELET, fail, killed, set_unready};
use crate::{ApiError, Cluster, controllers::Task};

/// The Ready condition's message while a killed container starts again.
pub(super) const RESTARTING: &str = "a container is restarting after an OOM kill";
/// `evictionPressureTransitionPeriod`
const PRESSURE_LINGERS_SECONDS: i64 = 300;
/// The default hard threshold on `memory.available`.
const THRESHOLD_BYTES: i64 = 100 << 20;
const CRITICAL_PRIORITY: i32 = 2_000_000_000;

fn requested(pod: &Pod) -> Quantity {
    amount_of(&pod.spec.requests(), MEMORY)
}

/// A pod is bounded only if it has a limit as a whole, or each of its containers has one.
fn limit(pod: &Pod) -> Option<Quantity> {
    let whole = pod.spec.resources.as_ref().and_then(|whole| whole.limits.get(MEMORY)).copied();
    whole.or_else(|| pod.spec.lasting_containers().map(|each| each.resources.limits.get(MEMORY).copied()).sum())
}

impl Cluster {
    /// A running pod is taken to use what it requests, until it is told otherwise.
    pub fn memory_in_use(&self, pod: &Pod) -> Quantity {
        match pod.status.phase {
            PodPhase::Running => pod.memory_use.unwrap_or_else(|| requested(pod)),
            _ => Quantity::default(),
        }
    }

    /// Makes a pod use this much memory in all, until it is killed or told another amount.
    pub fn use_memory(&mut self, key: &Key, amount: Quantity) -> Result<(), ApiError> {
        let missing = || ApiError::NotFound(ObjectId { kind: Kind::Pod, key: key.clone() });
        let pod = self.store.pods.get(key).ok_or_else(missing)?.clone();
        let node = pod.node.as_ref().and_then(|name| self.store.nodes.named(name));
        let Some(node) = node.filter(|node| !node.down && pod.status.phase == PodPhase::Running) else {
            return Err(ApiError::BadRequest(format!("pod {:?} is not running", key.name)));
        };
        self.memory.memory_watched.insert(node.metadata.name.clone());
        if limit(&pod).is_some_and(|limit| amount > limit) {
            kill(self, &pod);
        } else {
            self.edit(&*pod, |pod| pod.memory_use = Some(amount));
        }
        Ok(())
    }
}

/// The container with the largest limit is taken to be the one that grew.
fn kill(cluster: &mut Cluster, pod: &Pod) {
    if pod.spec.restart_policy == RestartPolicy::Never {
        return fail(cluster, pod, "", "", "OOMKilled");
    }
    let largest = pod.spec.containers.iter().min_by_key(|each| Reverse(amount_of(&each.resources.limits, MEMORY)));
    let now = cluster.now;
    cluster.edit(pod, |pod| {
        pod.memory_use = None;
        let status = pod.status_mut();
        set_unready(status, "ContainersNotReady", RESTARTING, now);
        if let Some(container) =
            status.container_statuses.iter_mut().find(|each| Some(&each.name) == largest.map(|it| &it.name))
        {
            container.last_state = killed(container, "OOMKilled", now);
            container.state = container.last_state.clone();
            container.ready = Some(false);
            container.restart_count += 1;
        }
    });
}

/// Evicts one pod if the node is short of memory; the eviction wakes this again.
pub(crate) fn relieve(cluster: &mut Cluster, name: &Str) {
    let Some(node) = cluster.store.nodes.named(name).filter(|node| !node.down).cloned() else { return };
    let pods: Vec<_> =
        cluster.store.pods_on(name).filter(|pod| pod.status.phase == PodPhase::Running).cloned().collect();
    let used: Quantity = pods.iter().map(|pod| cluster.memory_in_use(pod)).sum();
    let shortfall = used - amount_of(&node.status.allocatable, MEMORY);
    if shortfall.is_negative() || shortfall.is_zero() || pods.iter().all(|pod| pod.memory_use.is_none()) {
        let Some(last_short) = cluster.memory.last_short_of_memory.get(&node.metadata.uid).copied() else { return };
        let due = last_short.plus_seconds(PRESSURE_LINGERS_SECONDS);
        if cluster.timer_has_fired(Task::NodeMemory(name.clone()), due, &*node, phrase!("timer-memory-pressure")) {
            cluster.memory.last_short_of_memory.remove(&node.metadata.uid);
            set_pressure(cluster, &node, false);
        }
        return;
    }
    cluster.memory.last_short_of_memory.insert(node.metadata.uid.clone(), cluster.now);
    KUBELET.warn(cluster, &*node, "EvictionThresholdMet", "Attempting to reclaim memory");
    set_pressure(cluster, &node, true);
    // First those that use more than they request, then by priority, then by how much more they use.
    let rank = |pod: &&Rc<Pod>| {
        let excess = cluster.memory_in_use(pod) - requested(pod);
        (excess.is_negative() || excess.is_zero(), pod.priority(), Reverse(excess))
    };
    let evictable = pods.iter().filter(|pod| !pod.is_mirror() && pod.priority() < CRITICAL_PRIORITY);
    if let Some(victim) = evictable.min_by_key(rank) {
        evict(cluster, victim, shortfall);
    }
}

fn set_pressure(cluster: &mut Cluster, node: &Node, short: bool) {
    if node.status.conditions.holds("MemoryPressure") == short {
        return;
    }
    let (event, reason, message) = match short {
        true => {
            ("NodeHasInsufficientMemory", "KubeletHasInsufficientMemory", "kubelet has insufficient memory available")
        }
        false => ("NodeHasSufficientMemory", "KubeletHasSufficientMemory", "kubelet has sufficient memory available"),
    };
    let now = cluster.now;
    cluster.edit(node, |node| {
        node.status.conditions.set(Condition::new("MemoryPressure", short).because(reason, message), now)
    });
    KUBELET.note(cluster, node, event, format!("Node {} status is now: {event}", node.metadata.name));
}

fn evict(cluster: &mut Cluster, pod: &Pod, shortfall: Quantity) {
    let available = Quantity::from_bytes(THRESHOLD_BYTES.saturating_sub(shortfall.value()).max(0));
    let threshold = Quantity::from_bytes(THRESHOLD_BYTES);
    let mut message =
        format!("The node was low on resource: memory. Threshold quantity: {threshold}, available: {available}. ");
    let (using, request) = (cluster.memory_in_use(pod), requested(pod));
    if let Some(container) = pod.spec.containers.first().filter(|_| using > request) {
        let name = &container.name;
        message +=
            &format!("Container {name} was using {using}, request is {request}, has larger consumption of memory. ");
    }
    KUBELET.warn(cluster, pod, "Evicted", &message);
    let (condition, now) =
        (Condition::new("DisruptionTarget", true).because("TerminationByKubelet", &message), cluster.now);
    cluster.edit(pod, |pod| pod.status_mut().conditions.set(condition, now));
    fail(cluster, pod, "Evicted", &message, "Error");
}
