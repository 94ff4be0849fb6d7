//! Which nodes need only one trial between them.
//!
//! Two nodes are equivalent if exchanging their names would change nothing that a rule can see. Their trials can then
//! differ only as two seeds do.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
};

use skewlab_api::{Kind, Node, NodeSelectorTerm, Pod, PodSpec, Str, is_zone_key, sorting::Sort};
use skewlab_sim::Store;

/// The live nodes, in classes. Both are in order of name.
pub(super) fn classes(store: &Store) -> Vec<Vec<Str>> {
    let mentioned = mentioned(store);
    let mut holders = BTreeMap::<(&Str, &Str), usize>::new();
    for label in store.nodes.iter().flat_map(|node| node.metadata.labels.iter()) {
        *holders.entry(label).or_default() += 1;
    }
    // A value that one node has and no rule names, as a host name is, only tells the node from the others. A number
    // may be compared without being named.
    let is_anonymous = |key: &Str, value: &Str| {
        holders[&(key, value)] == 1 && !mentioned.contains(value) && !is_zone_key(key) && value.parse::<i64>().is_err()
    };
    let (mut classes, mut class_of) = (Vec::<Vec<Str>>::new(), BTreeMap::new());
    for node in store.nodes.iter().filter(|node| !node.down) {
        let name = &node.metadata.name;
        let mut marks = own_marks(node, store);
        marks.extend(mentioned.get(name).map(Str::to_string));
        for (key, value) in node.metadata.labels.iter() {
            marks.push(format!("{key}={}", if is_anonymous(key, value) { "*" } else { value }));
        }
        marks.extend(store.pods_on(name).filter(|pod| !pod.is_finished()).map(|pod| pod_mark(pod)));
        marks.order();
        let class = *class_of.entry(marks.join("\n")).or_insert(classes.len());
        classes.resize(classes.len().max(class + 1), Vec::new());
        classes[class].push(name.clone());
    }
    classes
}

fn own_marks(node: &Node, store: &Store) -> Vec<String> {
    let mut marks = vec![format!("{} {}", node.spec.unschedulable, node.is_ready())];
    marks.extend(node.spec.taints.iter().map(ToString::to_string));
    marks.extend(node.status.allocatable.iter().map(|(resource, amount)| format!("{resource} {amount}")));
    let annotations = node.metadata.annotations.iter().filter(|(key, _)| key.starts_with("cluster-autoscaler."));
    marks.extend(annotations.map(|(key, value)| format!("{key}: {value}")));
    let drivers = store.csi_nodes.named(&node.metadata.name).into_iter().flat_map(|each| &each.spec.drivers);
    marks.extend(drivers.map(|it| format!("{} {:?}", it.name, it.allocatable.as_ref().and_then(|slots| slots.count))));
    marks
}

/// Replicas of one template stand for each other, unless they have an ordinal or a disk of their own.
fn pod_mark(pod: &Pod) -> String {
    let meta = &pod.metadata;
    let owner = meta.controller().filter(|it| it.owner_kind() != Kind::StatefulSet && pod.claims().next().is_none());
    let mut mark = format!("{} {} {}", owner.map_or(&meta.uid, |owner| &owner.uid), pod.is_ready(), pod.is_active());
    for (key, value) in
        meta.labels.iter().chain(meta.annotations.iter().filter(|(key, _)| key.starts_with("cluster-autoscaler.")))
    {
        _ = write!(mark, " {key}={value}");
    }
    for (resource, amount) in pod.spec.requests() {
        _ = write!(mark, " {resource}={amount}");
    }
    mark
}

/// Every node name and label value that a rule asks for or avoids.
fn mentioned(store: &Store) -> BTreeSet<Str> {
    let mut values = BTreeSet::new();
    let of_terms = |values: &mut BTreeSet<Str>, terms: &mut dyn Iterator<Item = &NodeSelectorTerm>| {
        let requirements = terms.flat_map(|term| term.match_expressions.iter().chain(&term.match_fields));
        values.extend(requirements.flat_map(|each| each.values.iter().cloned()));
    };
    let mut of_spec = |spec: &PodSpec| {
        values.extend(spec.node_selector.values().chain([&spec.node_name]).cloned());
        if let Some(affinity) = spec.affinity.as_ref().and_then(|affinity| affinity.node_affinity.as_ref()) {
            let required = affinity.required.iter().flat_map(|selector| &selector.node_selector_terms);
            of_terms(&mut values, &mut required.chain(affinity.preferred.iter().map(|term| &term.preference)));
        }
    };
    // A DaemonSet's pod names its node, and so does the one on every other node.
    let is_daemon = |pod: &Pod| pod.metadata.controller().is_some_and(|owner| owner.owner_kind() == Kind::DaemonSet);
    store.pods.iter().filter(|pod| !is_daemon(pod)).for_each(|pod| of_spec(&pod.spec));
    for object in
        Kind::MODELLED.iter().filter(|kind| kind.is_workload() && **kind != Kind::Pod).flat_map(|kind| store.list(kind))
    {
        object.pod_template().into_iter().for_each(|template| of_spec(&template.spec));
    }
    let of_volumes = store.volumes.iter().filter_map(|volume| volume.required_nodes());
    of_terms(&mut values, &mut of_volumes.flat_map(|selector| &selector.node_selector_terms));
    let topologies = store.storage_classes.iter().flat_map(|class| &class.allowed_topologies);
    values
        .extend(topologies.flat_map(|term| &term.match_label_expressions).flat_map(|each| each.values.iter().cloned()));
    let capacities = store.capacities.iter().filter_map(|capacity| capacity.node_topology.as_ref());
    values.extend(capacities.flat_map(|selector| selector.match_labels.values().cloned()));
    values
}
