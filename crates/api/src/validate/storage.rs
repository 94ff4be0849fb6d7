//! Claims, volumes, classes and the CSI objects.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    At, Problem, metadata,
    names::Format::{DnsSubdomain, QualifiedName},
    placement,
};
use crate::{Quantity, sorting::Sort};

pub(super) const ACCESS_MODES: &[&str] = &["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"];
const VOLUME_MODES: &[&str] = &["Block", "Filesystem"];
/// The fields of a PersistentVolume's spec that are not a kind of storage.
pub(super) const VOLUME_SETTINGS: &[&str] = &[
    "accessModes",
    "capacity",
    "claimRef",
    "mountOptions",
    "nodeAffinity",
    "persistentVolumeReclaimPolicy",
    "storageClassName",
    "volumeAttributesClassName",
    "volumeMode",
];

/// One kind of storage, in a pod's volume or in a PersistentVolume.
pub(super) fn source(kind: &str, source: At) {
    let required: &[&str] = match kind {
        "persistentVolumeClaim" => &["claimName"],
        "hostPath" | "local" => &["path"],
        "awsElasticBlockStore" => &["volumeID"],
        "gcePersistentDisk" => &["pdName"],
        "azureDisk" => &["diskName", "diskURI"],
        "nfs" => &["server", "path"],
        "iscsi" => &["targetPortal", "iqn"],
        "rbd" => &["image"],
        "secret" => &["secretName"],
        "configMap" => &["name"],

        _ => &[],
    };
    for field in required.iter().map(|name| source.get(name)).filter(|field| field.text().is_empty()) {
        field.required("");
    }
    if kind == "csi" {
        driver_name(source.get("driver"));
    }
    if kind == "ephemeral" {
        match source.get("volumeClaimTemplate") {
            template if template.is_set() => claim_spec(template.get("spec")),
            template => _ = template.required(""),
        }
    }
}

fn driver_name(name: At) {
    if name.text().is_empty() {
        name.required("");
    } else if name.text().len() > 63 {
        name.report(Problem::TooLong, "may not be more than 63 bytes");
    } else if !DnsSubdomain.faults(&name.text().to_lowercase()).is_empty() {
        name.must_be(DnsSubdomain);
    }
}

fn access_modes(modes: At, when_missing: &str) {
    if modes.count() == 0 {
        modes.required(when_missing).hint("Add `accessModes: [ReadWriteOnce]`, or another mode.");
    }
    modes.items().for_each(|mode| mode.named(modes).one_of(ACCESS_MODES));
    let others = modes.items().filter(|mode| ACCESS_MODES[..3].contains(&mode.text())).count();
    if others > 0 && modes.items().any(|mode| mode.text() == "ReadWriteOncePod") {
        modes.forbidden("may not use ReadWriteOncePod with other access modes").hint("List ReadWriteOncePod alone.");
    }
}

fn positive(size: At) {
    if size.quantity().is_some_and(|quantity| quantity <= Quantity::default()) {
        size.invalid("must be greater than zero").hint("Give a size such as `10Gi`.");
    }
}

fn class_name(spec: At) {
    let class = spec.get("storageClassName");
    if !class.text().is_empty() {
        class.must_be(DnsSubdomain);
    }
}

pub(super) fn claim_spec(spec: At) {
    access_modes(spec.get("accessModes"), "at least 1 access mode is required");
    metadata::selector(spec.get("selector"));
    let resources = spec.get("resources");
    let size = resources.get("requests").key("storage").named(resources.key("storage"));
    if !size.is_set() {
        size.required("").hint("Add `resources: {requests: {storage: 10Gi}}`, with the size that you need.");
    }
    positive(size);
    class_name(spec);
    spec.find("volumeMode").inspect(|mode| mode.one_of(VOLUME_MODES));
}

pub(super) fn volume(spec: At) {
    access_modes(spec.get("accessModes"), "");
    let capacity = spec.get("capacity");
    if capacity.count() == 0 {
        capacity.required("").hint("Add `capacity: {storage: 10Gi}`, with the volume's size.");
    }
    if capacity.count() != 1 || !capacity.key("storage").is_set() {
        capacity
            .report(Problem::Unsupported(capacity.value.clone()), "supported values: \"storage\"")
            .hint("`capacity` takes `storage` and nothing else.");
    }
    capacity.entries().for_each(|(_, size)| positive(size));
    spec.get("persistentVolumeReclaimPolicy").one_of(&["Delete", "Recycle", "Retain"]);
    if let Some(affinity) = spec.find("nodeAffinity") {
        match affinity.get("required") {
            required if required.is_set() => placement::node_selector(required),
            required => _ = required.required("must specify required node constraints"),
        }
    }
    let mut sources: Vec<_> = spec.fields().filter(|(field, _)| !VOLUME_SETTINGS.contains(field)).collect();
    sources.order_by_key(|(kind, _)| *kind == "csi");
    let mut sources = sources.into_iter();
    match sources.next() {
        Some((kind, first)) => source(kind, first),
        None => spec.required("must specify a volume type").hint("Say where the data is: `csi`, `local`, `nfs`..."),
    }
    sources.for_each(|(_, extra)| _ = extra.forbidden("may not specify more than 1 volume type"));
    if let Some(handle) = spec.find("csi").map(|csi| csi.get("volumeHandle")).filter(|handle| handle.text().is_empty())
    {
        handle.required("");
    }
    if spec.get("local").is_set() && !spec.get("nodeAffinity").is_set() {
        spec.get("nodeAffinity").required("Local volume requires node affinity").hint("Say which node has the disk.");
    }
    class_name(spec);
    spec.get("volumeMode").one_of(VOLUME_MODES);
}

pub(super) fn class(class: At) {
    let provisioner = class.get("provisioner");
    if provisioner.text().is_empty() {
        provisioner.required("").hint("Name a driver, such as `ebs.csi.aws.com`, or `kubernetes.io/no-provisioner`.");
    } else {
        provisioner.text_must_be(&provisioner.text().to_lowercase(), QualifiedName);
    }
    class.get("reclaimPolicy").one_of(&["Delete", "Retain"]);
    class.get("volumeBindingMode").one_of(&["Immediate", "WaitForFirstConsumer"]);
    // The server takes an empty term for a repeat.
    let mut terms = BTreeSet::from([BTreeMap::new()]);
    for term in class.get("allowedTopologies").items() {
        let mut meaning = BTreeMap::new();
        for requirement in term.get("matchLabelExpressions").items() {
            let (key, values) = (requirement.get("key"), requirement.get("values"));
            if values.count() == 0 {
                values.required("");
            }
            let mut seen = BTreeSet::new();
            values.items().for_each(|value| value.unique(&mut seen, value.text()));
            key.must_be(QualifiedName);
            if meaning.insert(key.text(), seen).is_some() {
                key.report(Problem::Duplicate(key.text().into()), "");
            }
        }
        if !terms.insert(meaning) {
            term.get("matchLabelExpressions").report(Problem::Duplicate("".into()), "");
        }
    }
}

pub(super) fn csi_node(spec: At) {
    let mut names = BTreeSet::new();
    for driver in spec.get("drivers").items() {
        driver_name(driver.get("name"));
        if driver.get("nodeID").text().is_empty() {
            driver.get("nodeID").required("");
        }
        driver.get("allocatable").get("count").not_negative();
        driver.get("name").unique(&mut names, driver.get("name").text());
    }
}

pub(super) fn capacity(capacity: At) {
    metadata::selector(capacity.get("nodeTopology"));
    capacity.get("storageClassName").must_be(DnsSubdomain);
    super::resources::amount("storage", capacity.get("capacity"));
}
