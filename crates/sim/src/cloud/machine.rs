//! The Node that a group's machine registers.

use serde_json::json;
use skewlab_api::{
    CsiNode, CsiNodeDriver, CsiNodeSpec, Node, ObjectMeta, PODS, Quantity, Str, VolumeSlots, format_str, keys,
};
use skewlab_phrase::phrase;

use super::{Cloud, GROUP_LABEL, GroupSpec, InstanceType, NodeGroup, assume, region_of, zones::DEFAULT_REGION};
use crate::{Cluster, controllers::node_lifecycle};

pub(super) const INSTANCE_TYPE: &str = "node.kubernetes.io/instance-type";
pub(super) const BETA_INSTANCE_TYPE: &str = "beta.kubernetes.io/instance-type";

impl Cloud {
    /// The node that the group would launch in a zone, under this name. It reports no conditions, so counts as Ready.
    pub fn template_node(&self, spec: &GroupSpec, zone: &str, name: &str) -> Node {
        let kind = InstanceType::named(&spec.instance_type);
        let mut node = Node { metadata: ObjectMeta { name: name.into(), ..ObjectMeta::default() }, ..Node::default() };
        let mut label = |keys: &[&str], value: Option<&str>| {
            for (key, value) in keys.iter().filter_map(|key| Some((*key, value?))) {
                node.metadata.labels.insert(key, value);
            }
        };
        label(&["kubernetes.io/os", "beta.kubernetes.io/os"], Some("linux"));
        label(&["kubernetes.io/arch", "beta.kubernetes.io/arch"], Some(kind.map_or("amd64", |kind| kind.arch)));
        label(&[INSTANCE_TYPE, BETA_INSTANCE_TYPE], Some(spec.instance_type.as_str()).filter(|name| !name.is_empty()));
        label(&[keys::REGION, keys::BETA_REGION], region_of(zone));
        label(&[keys::AWS_ZONE_ID], self.zones.id_of(zone).as_deref());
        label(&["eks.amazonaws.com/capacityType"], Some(spec.capacity_type()));
        let revision = self.group(&spec.name).map_or(1, |group| group.revision);
        label(&["eks.amazonaws.com/nodegroup-image"], Some(&format!("ami-{revision:017x}")));
        spec.labels.iter().for_each(|(key, value)| label(&[key], Some(value)));
        label(&[keys::ZONE, keys::BETA_ZONE, keys::EBS_ZONE], Some(zone));
        label(&[keys::HOSTNAME], Some(name));
        label(&[GROUP_LABEL], Some(&spec.name));

        node.spec.taints = spec.taints.clone();
        let status = &mut node.status;
        if let Some(kind) = kind {
            (status.capacity, status.allocatable) = (kind.capacity(spec.disk_gib), kind.allocatable(spec.disk_gib));
        }
        for list in [&mut status.capacity, &mut status.allocatable] {
            list.extend(spec.allocatable.clone());
            list.entry(PODS.into()).or_insert(Quantity::from_units(110));
        }
        node
    }
}

/// A group names only a minor version. The patch is known for the one that is simulated, and is 0 for any other.
fn kubelet_version(minor: &str) -> String {
    match minor.strip_prefix("1.").and_then(|number| number.parse::<u8>().ok()) {
        Some(34) | None => "v1.34.3".into(),
        Some(number) => format!("v1.{number}.0"),
    }
}

/// A private DNS name that no node or machine has.
pub(super) fn new_name(cluster: &mut Cluster, group: &str, zone: &str) -> Str {
    loop {
        let draw = cluster.chance.next_for_name(&["address", group, zone]);
        let host = format!("ip-10-0-{}-{}", draw % 256, 4 + (draw >> 8) % 250);
        let name = match region_of(zone).unwrap_or(DEFAULT_REGION) {
            DEFAULT_REGION => format_str!("{host}.ec2.internal"),
            region => format_str!("{host}.{region}.compute.internal"),
        };
        if cluster.store.nodes.named(&name).is_none() && !cluster.cloud.instances.contains_key(&name) {
            return name;
        }
    }
}

/// Puts a launched machine's Node in the store, with the CSINode that limits its disks.
pub(super) fn register(cluster: &mut Cluster, group: &NodeGroup, zone: &str, name: &Str) {
    let mut node = cluster.cloud.template_node(&group.spec, zone, name);
    let instance_id = format!("i-0{:016x}", cluster.chance.next_for_name(&["instance", name]));
    node.spec.rest.insert("providerID", json!(format!("aws:///{zone}/{instance_id}")));
    let labels = &node.metadata.labels;
    let info = json!({
        "architecture": labels.value("kubernetes.io/arch"),
        "kubeletVersion": kubelet_version(&group.spec.version),
        "operatingSystem": labels.value("kubernetes.io/os"),
    });
    node.status.rest.insert("nodeInfo", info);
    if let Some(kind) = InstanceType::named(&group.spec.instance_type) {
        let allocatable = Some(VolumeSlots { count: kind.disk_slots.try_into().ok() });
        let mut driver = CsiNodeDriver { name: keys::EBS_DRIVER.into(), allocatable, ..CsiNodeDriver::default() };
        driver.rest.insert("nodeID", json!(instance_id));
        let metadata = ObjectMeta { name: name.clone(), ..ObjectMeta::default() };
        // Refused only if the input has one of this name, which then stands.
        cluster.admit(CsiNode { metadata, spec: CsiNodeSpec { drivers: vec![driver] } }).ok();
        assume(cluster, phrase!("assumed-group-nodes"));
        if kind.gpus > 0 {
            assume(cluster, phrase!("assumed-gpu"));
        }
    }
    if let Some(node) = cluster.admit(node).ok().as_ref().and_then(|object| object.downcast::<Node>()) {
        let message = format!("Node {name} event: Registered Node {name} in Controller");
        node_lifecycle::SOURCE.note(cluster, &**node, "RegisteredNode", message);
    }
}
