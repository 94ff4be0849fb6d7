//! The node lifecycle controller: notices a silent node, turns conditions into taints, and paces the NoExecute taints
//! so that a wide outage does not empty the cluster.

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{Condition, Key, Node, Str, Taint, TaintEffect, keys};
use skewlab_phrase::phrase;

use super::Task;
use crate::{Cluster, events::Source, kubelet::KUBELET};

pub(crate) const SOURCE: Source<'_> = Source("node-controller");

/// kube-controller-manager's defaults: `--node-monitor-grace-period`, the pauses that the two eviction rates come to,
/// `--large-cluster-size-threshold` and `--unhealthy-zone-threshold`.
const GRACE_SECONDS: i64 = 50;
const PAUSE_SECONDS: i64 = 10;
const SLOW_PAUSE_SECONDS: i64 = 100;
const LARGE_ZONE: usize = 50;
const UNHEALTHY_PERCENT: usize = 55;

/// A condition in this state brings this taint.
const TAINTS: [(&str, &str, &str); 6] = [
    ("Ready", "False", keys::TAINT_NOT_READY),
    ("Ready", "Unknown", keys::TAINT_UNREACHABLE),
    ("MemoryPressure", "True", keys::TAINT_MEMORY_PRESSURE),
    ("DiskPressure", "True", keys::TAINT_DISK_PRESSURE),
    ("PIDPressure", "True", keys::TAINT_PID_PRESSURE),
    ("NetworkUnavailable", "True", keys::TAINT_NETWORK_UNAVAILABLE),
];
const PRESSURES: [&str; 3] = ["MemoryPressure", "DiskPressure", "PIDPressure"];

pub(crate) fn is_in(node: &Node, condition: &str, status: &str) -> bool {
    node.status.conditions.find(condition).is_some_and(|each| each.status == status)
}

pub(super) fn sync(cluster: &mut Cluster, key: &Key) {
    let Some(node) = cluster.store.nodes.get(key).cloned() else { return };
    if let Some(since) =
        cluster.memory.silent_since.get(&node.metadata.uid).filter(|_| !is_in(&node, "Ready", "Unknown"))
        && cluster.timer_has_fired(
            Task::NodeLifecycle(key.clone()),
            since.plus_seconds(GRACE_SECONDS),
            &*node,
            phrase!("timer-unreachable"),
        )
    {
        return give_up_on(cluster, &node);
    }
    let by_condition = TAINTS.into_iter().map(|(condition, status, key)| (key, is_in(&node, condition, status)));
    for (key, wanted) in by_condition.chain([(keys::TAINT_UNSCHEDULABLE, node.spec.unschedulable)]) {
        set_taint(cluster, &node, Taint::new(key, TaintEffect::NoSchedule), wanted);
    }
    if node.is_ready() {
        return lift_eviction(cluster, &node);
    }
    let now = cluster.now;
    for pod in cluster.store.pods_on(&key.name).filter(|pod| pod.is_ready()).cloned().collect::<Vec<_>>() {
        cluster.edit(&*pod, |pod| pod.status_mut().conditions.set(Condition::new("Ready", false), now));
        SOURCE.warn(cluster, &*pod, "NodeNotReady", "Node is not ready");
    }
}

/// A taint that the input lists on a node with no conditions is its author's, and stays.
fn set_taint(cluster: &mut Cluster, node: &Node, taint: Taint, wanted: bool) {
    let is_listed =
        || cluster.input.listed_taints.contains(&(node.metadata.uid.clone(), taint.key.clone(), taint.effect));
    if node.has_taint(&taint.key, taint.effect) == wanted || (!wanted && is_listed()) {
        return;
    }
    let time_added = Some(cluster.now);
    cluster.edit(node, |node| {
        node.spec.taints.retain(|each| (&each.key, each.effect) != (&taint.key, taint.effect));
        node.spec.taints.extend(wanted.then_some(Taint { time_added, ..taint }));
    });
}

fn lift_eviction(cluster: &mut Cluster, node: &Node) {
    for key in [keys::TAINT_NOT_READY, keys::TAINT_UNREACHABLE] {
        set_taint(cluster, node, Taint::new(key, TaintEffect::NoExecute), false);
    }
}

fn give_up_on(cluster: &mut Cluster, node: &Node) {
    let now = cluster.now;
    cluster.edit(node, |node| {
        for r#type in PRESSURES.into_iter().chain(["Ready"]) {
            if node.status.conditions.find(r#type).is_some() {
                let unknown =
                    Condition::new(r#type, false).because("NodeStatusUnknown", "Kubelet stopped posting node status.");
                node.status.conditions.set(Condition { status: "Unknown".into(), ..unknown }, now);
            }
        }
    });
    let name = &node.metadata.name;
    SOURCE.note(cluster, node, "NodeNotReady", format!("Node {name} status is now: NodeNotReady"));
}

/// The node's kubelet posts its status again.
pub(crate) fn report_in(cluster: &mut Cluster, key: &Key) {
    let Some(node) = cluster.store.nodes.get(key).cloned() else { return };
    let now = cluster.now;
    cluster.edit(&*node, |new| {
        new.down = false;
        for r#type in PRESSURES.into_iter().filter(|r#type| is_in(&node, r#type, "Unknown")) {
            new.status.conditions.set(Condition::new(r#type, false), now);
        }
        if !node.is_ready() {
            new.status
                .conditions
                .set(Condition::new("Ready", true).because("KubeletReady", "kubelet is posting ready status"), now);
        }
    });
    if !node.is_ready() {
        KUBELET.note(cluster, &*node, "NodeReady", format!("Node {} status is now: NodeReady", key.name));
    }
}

#[derive(Default)]
struct Zone {
    ready: usize,
    unready: usize,
    /// Unready, and not yet tainted NoExecute.
    waiting: Vec<Rc<Node>>,
}

impl Zone {
    /// The pause between two nodes' taints; `None` stops them. A zone that is wholly down is taken to be really down,
    /// and goes at the normal pace. One that is mostly down looks like a fault in the control plane's view of it.
    fn pause(&self) -> Option<i64> {
        let nodes = self.ready + self.unready;
        let is_mostly_down = self.ready > 0 && self.unready > 2 && self.unready * 100 >= nodes * UNHEALTHY_PERCENT;
        if is_mostly_down { (nodes > LARGE_ZONE).then_some(SLOW_PAUSE_SECONDS) } else { Some(PAUSE_SECONDS) }
    }
}

fn eviction_taint(node: &Node) -> Taint {
    let key = if is_in(node, "Ready", "False") { keys::TAINT_NOT_READY } else { keys::TAINT_UNREACHABLE };
    Taint::new(key, TaintEffect::NoExecute)
}

pub(super) fn pace_evictions(cluster: &mut Cluster) {
    let mut zones = BTreeMap::<(Str, Str), Zone>::new();
    for node in cluster.store.nodes.iter() {
        let (region, zone) = node.failure_domain();
        let zone = zones.entry((region.into(), zone.into())).or_default();
        if !node.metadata.labels.contains_key("node.kubernetes.io/exclude-disruption") {
            *(if node.is_ready() { &mut zone.ready } else { &mut zone.unready }) += 1;
        }
        if !node.is_ready() && !node.has_taint(&eviction_taint(node).key, TaintEffect::NoExecute) {
            zone.waiting.push(node.clone());
        }
    }
    cluster.memory.has_unready_nodes = zones.values().any(|zone| zone.unready > 0);
    // With every node down, the likelier fault is the control plane's own, so nothing is evicted.
    if cluster.memory.has_unready_nodes && zones.values().all(|zone| zone.ready == 0) {
        cluster.memory.stopped_zones.extend(zones.into_keys());
        return cluster
            .store
            .nodes
            .iter()
            .cloned()
            .collect::<Vec<_>>()
            .iter()
            .for_each(|node| lift_eviction(cluster, node));
    }
    for (name, zone) in zones {
        let Some(pause) = zone.pause() else {
            cluster.memory.stopped_zones.insert(name);
            continue;
        };
        // After a stop, even the first taint waits for a full pause.
        if cluster.memory.stopped_zones.remove(&name) {
            cluster.memory.last_tainted.insert(name.clone(), cluster.now);
        }
        let since =
            |node: &&Rc<Node>| node.status.conditions.find("Ready").and_then(|ready| ready.last_transition_time);
        let Some(node) = zone.waiting.iter().min_by_key(since) else { continue };
        let due = cluster.memory.last_tainted.get(&name).map_or(cluster.now, |last| last.plus_seconds(pause));
        if cluster.timer_has_fired(Task::ZoneEviction, due, &**node, phrase!("timer-no-execute")) {
            cluster.memory.last_tainted.insert(name, cluster.now);
            lift_eviction(cluster, node);
            set_taint(cluster, node, eviction_taint(node), true);
        }
    }
}
