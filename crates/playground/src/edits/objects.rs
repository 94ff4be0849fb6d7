//! The objects that controls make, and the facts that both meanings of a change need.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use skewlab_api::{BindingMode, FieldPath, Labels, Node, Str, Taint, is_zone_key, keys};
use skewlab_manifest::{Document, Manifests};
use skewlab_sim::{Store, zone_labels};
use skewlab_view::{Nodes, ObjectId};

use super::Subject;

pub const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
pub const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

/// The document that counts for an object: its last.
pub fn document<'m>(manifests: &'m Manifests, id: &ObjectId) -> Option<&'m Document> {
    manifests
        .documents
        .iter()
        .rfind(|found| found.kind() == id.kind && found.name() == id.name && is_in(found, &id.namespace))
}

pub fn is_in(document: &Document, namespace: &str) -> bool {
    namespace.is_empty()
        || document.namespace() == namespace
        || (document.namespace().is_empty() && namespace == "default")
}

pub fn zone_of(node: &Node) -> &str {
    node.zone().map_or("", |zone| zone)
}

pub fn nodes<'s>(store: &'s Store, target: &Nodes) -> Vec<&'s Node> {
    let is_meant = |node: &&Node| match target {
        Nodes::One(name) => node.metadata.name == name,
        Nodes::Zone(zone) => zone_of(node) == zone,
    };
    store.nodes.iter().map(|node| &**node).filter(is_meant).collect()
}

/// Where a kind keeps its spread constraints.
pub fn constraints_path(kind: &str) -> &'static str {
    match kind {
        "Pod" => "spec.topologySpreadConstraints",
        "CronJob" => "spec.jobTemplate.spec.template.spec.topologySpreadConstraints",
        _ => "spec.template.spec.topologySpreadConstraints",
    }
}

pub fn constraint(kind: &str, index: usize) -> FieldPath {
    FieldPath::from(constraints_path(kind)).index(index)
}

pub fn other_spread_mode(constraint: &Value) -> &'static str {
    if constraint["whenUnsatisfiable"] == "ScheduleAnyway" { "DoNotSchedule" } else { "ScheduleAnyway" }
}

pub fn other_binding_mode(class: &Value) -> BindingMode {
    if class["volumeBindingMode"] == "WaitForFirstConsumer" {
        BindingMode::Immediate
    } else {
        BindingMode::WaitForFirstConsumer
    }
}

/// The labels of a node once it stands in `zone`, or in none if that is empty.
fn labels_in(store: &Store, labels: &Labels, zone: &str) -> Labels {
    if !zone.is_empty() {
        return zone_labels(labels, zone, store);
    }
    labels
        .iter()
        .filter(|(key, _)| !is_zone_key(key) && *key != keys::AWS_ZONE_ID)
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect()
}

/// The labels to set, or with `None` to remove, to put a node in `zone`.
pub fn relabelling(store: &Store, labels: &Labels, zone: &str) -> BTreeMap<Str, Option<Str>> {
    let wanted = labels_in(store, labels, zone);
    let changed = labels.keys().chain(wanted.keys()).filter(|key| labels.get(key) != wanted.get(key));
    changed.map(|key| (key.clone(), wanted.get(key).cloned())).collect()
}

/// A fresh node like one that is there: an untainted one if possible, and then one of that zone.
pub fn new_node(Subject { store, text, .. }: Subject, zone: &str) -> Value {
    let letter = zone.chars().last().filter(char::is_ascii_lowercase).map(String::from).unwrap_or_default();
    let numbered = (2..).map(|number| format!("node-{letter}{number}"));
    let mut names = (!letter.is_empty()).then(|| format!("node-{letter}")).into_iter().chain(numbered);
    let is_free = |name: &String| !text.contains(name) && store.nodes.iter().all(|node| node.metadata.name != name);
    let name = names.find(is_free).expect("there is no end to the names");

    let lasting_taints = |node: &Node| {
        node.spec
            .taints
            .iter()
            .filter(|taint| !taint.key.starts_with("node.kubernetes.io/"))
            .cloned()
            .collect::<Vec<_>>()
    };
    let model = store.nodes.iter().min_by_key(|node| (!lasting_taints(node).is_empty(), zone_of(node) != zone));
    let labels = model.map(|node| node.metadata.labels.clone()).unwrap_or_default().with(keys::HOSTNAME, &name);
    let labels = labels_in(store, &labels, zone);
    let allocatable =
        model.map_or(json!({"cpu": "4", "memory": "16Gi", "pods": "110"}), |node| json!(node.status.allocatable));
    let mut node = json!({
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": labels},
        "status": {"allocatable": allocatable},
    });
    if let Some(taints) = model.map(|node| lasting_taints(node)).filter(|taints| !taints.is_empty()) {
        node["spec"]["taints"] = json!(taints);
    }
    node
}

/// The strongest preference for the nodes that have a label.
pub fn preferring(key: &str, value: &str) -> Value {
    json!({"weight": 100, "preference": {"matchExpressions": [{"key": key, "operator": "In", "values": [value]}]}})
}

pub fn toleration_of(Taint { key, value, effect, .. }: &Taint) -> Value {
    match value.is_empty() {
        true => json!({"key": key, "operator": "Exists", "effect": effect}),
        false => json!({"key": key, "operator": "Equal", "value": value, "effect": effect}),
    }
}

pub fn new_storage_class(name: &str) -> Value {
    json!({
        "apiVersion": "storage.k8s.io/v1",
        "kind": "StorageClass",
        "metadata": {"name": name},
        "provisioner": keys::EBS_DRIVER,
        "volumeBindingMode": BindingMode::WaitForFirstConsumer,
    })
}
