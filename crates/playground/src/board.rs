//! Draws up the board for one moment.

use std::collections::BTreeMap;

use skewlab_advisor::{brief_reason, node_load, refusals};
use skewlab_api::{CPU, MEMORY, Object, PODS, Str, amount_of, keys};
use skewlab_sim::cloud::GROUP_LABEL;
use skewlab_sim::commands::pod_status;
use skewlab_view::{Board, Disk, Gauge, Node, ObjectId, Pod, PodState, Refused, Workload, Zone};

use crate::disks::{Spot, disks};
use crate::identity::{desired, find, id_of, serves};
use crate::played::Scene;
use crate::{cloud, rules};

pub fn board(scene: &Scene) -> Board {
    let mut board = Board {
        classes: rules::classes(scene),
        missing_classes: rules::missing_classes(scene),
        groups: cloud::groups(scene),
        cost: cloud::cost(scene),
        ..Board::default()
    };
    let mut zones: BTreeMap<Str, Zone> = BTreeMap::new();
    // A group's zones are columns even while it has no node there, and stay so that they can be ticked again.
    let groups =
        [scene.position, scene.played.run.played()[0].position].map(|position| scene.cloud().groups_at(position));
    zones.extend(
        groups.iter().flatten().flat_map(|group| &group.spec.zones).map(|zone| (zone.clone(), Zone::default())),
    );
    let mut hanging: BTreeMap<Str, Vec<Disk>> = BTreeMap::new();
    for (disk, spot) in disks(scene) {
        match spot {
            Spot::UnderNode(node) => hanging.entry(node).or_default().push(disk),
            Spot::InZone(zone) => zones.entry(zone).or_default().disks.push(disk),
            Spot::Loose => board.loose_disks.push(disk),
        }
    }
    for each in scene.store.nodes.iter() {
        let card = node(scene, each, hanging.remove(&each.metadata.name).unwrap_or_default());
        zones.entry(each.zone().cloned().unwrap_or_default()).or_default().nodes.push(card);
    }
    board.zones = zones.into_iter().map(|(name, zone)| Zone { name: name.into(), ..zone }).collect();
    board.zones.sort_by_key(|zone| zone.name.is_empty());

    let has_no_card =
        |pod: &skewlab_api::Pod| pod.node.as_ref().is_none_or(|node| scene.store.nodes.named(node).is_none());
    board.pending = pods(scene, scene.store.pods.iter().map(|pod| &**pod).filter(|pod| has_no_card(pod)));
    board.refused =
        Vec::from_iter(refusals(scene.played.run.cluster(), &scene.store).into_iter().map(|(id, message)| {
            let workload = ObjectId::new(id.kind.name(), &id.key.namespace, &id.key.name);
            Refused { colour: scene.played.workloads.colour(&workload), workload, message }
        }));
    add_workloads(scene, &mut board);
    board
}

fn add_workloads(scene: &Scene, board: &mut Board) {
    let mut members: BTreeMap<ObjectId, Vec<&skewlab_api::Pod>> = BTreeMap::new();
    for pod in scene.store.pods.iter().filter(|pod| pod.is_active()) {
        members.entry(scene.played.workloads.of_pod(pod)).or_default().push(pod);
    }
    let mut newest_pods = Vec::new();
    for id in scene.played.workloads.all() {
        let (object, pods) = (find(&scene.store, id), members.remove(id).unwrap_or_default());
        if object.is_none() && pods.is_empty() {
            continue;
        }
        newest_pods.push((id, pods.iter().copied().max_by_key(|pod| pod.metadata.created())));
        board.workloads.push(Workload {
            id: id.clone(),
            colour: scene.played.workloads.colour(id),
            ready: pods.iter().filter(|pod| serves(pod)).count() as u32,
            desired: object.as_ref().and_then(desired).unwrap_or(pods.len() as u32),
            scalable: object.as_ref().is_some_and(|object| object.replicas().is_some()),
            restartable: matches!(object, Some(Object::Deployment(_) | Object::StatefulSet(_) | Object::DaemonSet(_))),
        });
    }
    board.rules = rules::spread_rules(scene, newest_pods.into_iter());
}

fn node(scene: &Scene, node: &skewlab_api::Node, mut disks: Vec<Disk>) -> Node {
    const GIB: i64 = 1 << 30;
    let (name, allocatable) = (&node.metadata.name, &node.status.allocatable);
    let load = node_load(&scene.store, name);
    let amounts = |resource| [&load.requests, &load.limits, allocatable].map(|list| amount_of(list, resource));
    // The card says "Cordoned" in its own words.
    let taints =
        node.spec.taints.iter().filter(|taint| !(node.spec.unschedulable && taint.key == keys::TAINT_UNSCHEDULABLE));
    disks.sort_by(|one, other| one.label.cmp(&other.label));
    Node {
        name: name.to_string(),
        ready: node.is_ready(),
        down: node.down,
        cordoned: node.spec.unschedulable,
        group: node.metadata.labels.value(GROUP_LABEL).map(String::from),
        standing: cloud::standing(scene, name),
        taints: taints.map(ToString::to_string).collect(),
        cpu: gauge(amounts(CPU).map(|amount| amount.milli()), 1000, ""),
        memory: gauge(amounts(MEMORY).map(|amount| amount.value()), GIB, "Gi"),
        slots: gauge([load.pods as i64, 0, amount_of(allocatable, PODS).value()], 1, ""),
        pods: pods(scene, scene.store.pods_on(name).map(|pod| &**pod)),
        disks,
    }
}

/// The figures count in `unit`s, to about three digits.
fn gauge([requested, limits, allocatable]: [i64; 3], unit: i64, suffix: &str) -> Gauge {
    let percent = |amount: i64| (i128::from(amount) * 100 / i128::from(allocatable.max(1))).min(u32::MAX.into()) as u32;
    let figure = |amount: i64| {
        let units = amount as f64 / unit as f64;
        let scale = if units < 10.0 { 100.0 } else { 10.0 };
        (units * scale).round() / scale
    };
    Gauge {
        requested_percent: percent(requested),
        limits_percent: percent(limits),
        figures: format!("{}/{}{suffix}", figure(requested), figure(allocatable)),
    }
}

/// A workload's pods stand together, and `db-2` before `db-10`.
fn pods<'p>(scene: &Scene, pods: impl Iterator<Item = &'p skewlab_api::Pod>) -> Vec<Pod> {
    let mut pods: Vec<Pod> = pods.map(|each| pod(scene, each)).collect();
    pods.sort_by_key(|pod| (pod.colour.0, pod.id.name.len()));
    pods
}

fn pod(scene: &Scene, pod: &skewlab_api::Pod) -> Pod {
    let state = match (&pod.node, pod.is_ready()) {
        _ if pod.is_finished() => PodState::Finished,
        _ if pod.metadata.is_deleting() => PodState::Terminating,
        (None, _) => PodState::Pending,
        (Some(_), true) => PodState::Ready,
        (Some(_), false) => PodState::Unready,
    };
    let reason = match &pod.node {
        None if state == PodState::Pending => Some(brief_reason(scene.played.run.cluster(), scene.position, pod)),
        Some(node) if scene.store.nodes.named(node).is_none() => Some(format!("its node, {node}, is not here")),
        _ => None,
    };
    let (name, workload) = (&pod.metadata.name, scene.played.workloads.of_pod(pod));
    let hash = pod.metadata.labels.value(keys::POD_TEMPLATE_HASH);
    Pod {
        id: id_of("Pod", &pod.metadata),
        label: hash.map_or_else(|| name.to_string(), |hash| name.replace(&format!("-{hash}-"), "…")),
        colour: scene.played.workloads.colour(&workload),
        workload,
        state,
        status: status(pod, state),
        reason,
    }
}

/// kubectl says Running of a pod on a dead node, and leaves it to another column to say that it is not ready.
fn status(pod: &skewlab_api::Pod, state: PodState) -> String {
    let status = pod_status(pod);
    if state == PodState::Unready && status == "Running" { "Not ready".into() } else { status }
}
