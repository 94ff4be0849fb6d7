//! A pod's spec, alone or in a template.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    At, Problem, containers, metadata,
    names::Format::{DnsLabel, DnsSubdomain, QualifiedName},
    placement, resources, storage,
};

pub(super) const PREEMPTION_POLICIES: &[&str] = &["PreemptLowerPriority", "Never"];

/// The spec of a Pod.
pub(super) fn pod(spec: At, labels: &Value) {
    common(spec, None);
    let all_containers = spec.get("containers").items().chain(spec.get("initContainers").items());
    for image in all_containers.map(|container| container.get("image")) {
        if image.text().trim() != image.text() {
            image.invalid("must not have leading or trailing whitespace").hint("Remove the space.");
        }
    }
    if spec.is_admitted() {
        return;
    }
    placement::merged_label_keys(spec, labels);
    if let Some(debuggers) = spec.find("ephemeralContainers") {
        debuggers.forbidden("cannot be set on create");
    }
    if let Some(node) = spec.find("nodeName").filter(|_| spec.get("schedulingGates").is_set()) {
        node.forbidden("cannot be set until all schedulingGates have been cleared");
    }
}

/// A pod template. A StatefulSet's comes with its `claims`, and the controller overwrites those volumes and the
/// host name.
pub(super) fn template(template: At, claims: Option<&BTreeSet<String>>) {
    let (meta, spec) = (template.get("metadata"), template.get("spec"));
    metadata::labels(meta.get("labels").named(template.get("labels")));
    metadata::annotations(meta.get("annotations").named(template.get("annotations")));
    common(spec, claims);
    if let Some(debuggers) = spec.find("ephemeralContainers") {
        debuggers.forbidden("ephemeral containers not allowed in pod template");
    }
}

fn common(spec: At, claims: Option<&BTreeSet<String>>) {
    let mut volume_names = volumes(spec.get("volumes"), claims);
    volume_names.extend(claims.into_iter().flatten().cloned());
    containers::all(spec, &volume_names);
    resources::of_pod(spec);
    host_network(spec);
    spec.get("restartPolicy").required_one_of(&["Always", "OnFailure", "Never"]);
    spec.get("dnsPolicy").required_one_of(&["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    metadata::labels(spec.get("nodeSelector"));
    placement::affinity(spec.get("affinity"));
    let mut gates = BTreeSet::new();
    for gate in spec.get("schedulingGates").items() {
        let name = gate.get("name").named(gate);
        name.must_be(QualifiedName);
        name.unique(&mut gates, name.text());
    }
    placement::spread(spec.get("topologySpreadConstraints"));
    placement::tolerations(spec.get("tolerations"));
    for (field, format) in [
        ("serviceAccountName", DnsSubdomain),
        ("nodeName", DnsSubdomain),
        ("priorityClassName", DnsSubdomain),
        ("runtimeClassName", DnsSubdomain),
    ] {
        spec.find(field).inspect(|name| name.must_be(format));
    }
    for name in ["hostname", "subdomain"].into_iter().filter_map(|field| spec.find(field)).filter(|_| claims.is_none())
    {
        name.must_be(DnsLabel);
    }
    if let Some(deadline) = spec.find("activeDeadlineSeconds")
        && !(1..=i32::MAX.into()).contains(&deadline.int())
    {
        deadline.invalid("must be between 1 and 2147483647, inclusive");
    }
    spec.find("preemptionPolicy").inspect(|policy| policy.required_one_of(PREEMPTION_POLICIES));
    spec.find("overhead").map(resources::overhead);
    if let Some(os) = spec.find("os") {
        let name = os.get("name");
        let name = if name.text().is_empty() { name } else { name.named(os) };
        name.required_one_of(&["linux", "windows"]);
    }
}

fn host_network(spec: At) {
    let ports = spec.get("containers").items().flat_map(|container| container.get("ports").items());
    for port in ports.filter(|_| spec.get("hostNetwork").is_true()) {
        if let Some(host) = port.find("hostPort").filter(|host| host.int() != port.get("containerPort").int()) {
            host.invalid("must match `containerPort` when `hostNetwork` is true")
                .hint("On the host's network a container's port is the host's. Remove `hostPort`.");
        }
    }
}

/// Checks the volumes, and returns their names.
fn volumes(volumes: At, overwritten: Option<&BTreeSet<String>>) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let is_kept = |volume: &At| !overwritten.is_some_and(|names| names.contains(volume.get("name").text()));
    for volume in volumes.items().filter(is_kept) {
        for (position, (kind, source)) in volume.fields().filter(|&(field, _)| field != "name").enumerate() {
            if position > 0 {
                source.forbidden("may not specify more than 1 volume type").hint("Begin each volume with `- name:`.");
            } else {
                storage::source(kind, source);
            }
        }
        let name = volume.get("name");
        name.is_required_as(DnsLabel);
        if !names.insert(name.text().to_owned()) {
            name.report(Problem::Duplicate(name.text().into()), "");
        }
    }
    names
}
