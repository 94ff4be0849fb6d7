//! The sorts of node that a cluster has, as far as its pods can tell them apart.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use serde_json::{Value, json};
use skewlab_api::{CPU, Labels, MEMORY, Node, Str, Taint, amount_of, is_zone_key, karpenter, keys};
use skewlab_sim::{
    Store,
    cloud::{CapacityType, InstanceType, is_for_a_state, keys_read_in},
};

use crate::load::node_keys;

/// A new node gets these from its machine.
const OF_THE_MACHINE: [&str; 9] = [
    keys::ARCH,
    keys::BETA_ARCH,
    keys::OS,
    keys::BETA_OS,
    keys::INSTANCE_TYPE,
    keys::BETA_INSTANCE_TYPE,
    keys::REGION,
    keys::BETA_REGION,
    karpenter::COMPUTE_TYPE,
];
/// Wide enough never to be what binds.
pub(super) const MOST_NODES: u32 = 450;

pub(super) struct Sort {
    pub name: String,
    /// Those that pods name.
    labels: Labels,
    taints: Vec<Taint>,
    capacity: CapacityType,
    zones: BTreeSet<Str>,
    pub instance_type: &'static InstanceType,
}

/// Its own type or, for a node that names none, the smallest `m5` that is as large.
fn type_of(node: &Node) -> Option<&'static InstanceType> {
    if let Some(name) = node.metadata.labels.value(keys::INSTANCE_TYPE) {
        return InstanceType::named(name);
    }
    let [cpu, memory] = [CPU, MEMORY].map(|resource| amount_of(&node.status.allocatable, resource));
    let holds = |kind: &&InstanceType| {
        i64::from(kind.vcpus) * 1000 >= cpu.milli() && i64::from(kind.memory_mib) << 20 >= memory.value()
    };
    InstanceType::all().iter().filter(|kind| kind.family() == "m5").filter(holds).min_by_key(|kind| kind.vcpus)
}

fn lasting_taints(node: &Node) -> Vec<Taint> {
    node.spec.taints.iter().filter(|taint| !is_for_a_state(&taint.key)).cloned().collect()
}

/// Each node comes with its group's or pool's name and zones.
///
/// # Errors
/// The name of a node that no EC2 type stands for.
pub(super) fn sorts(store: &Store, nodes: &[(Rc<Node>, Str, Vec<Str>)]) -> Result<Vec<Sort>, Str> {
    let mut named = keys_read_in(store);
    named.extend(store.pods.iter().flat_map(|pod| node_keys(&pod.spec)).cloned());
    named.retain(|key| *key != keys::HOSTNAME && !is_zone_key(key));
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for (node, maker, zones) in nodes {
        let kind = type_of(node).ok_or_else(|| node.metadata.name.clone())?;
        let labels = Vec::from_iter(node.metadata.labels.iter().filter(|(key, _)| named.contains(*key)));
        let taints = Vec::from_iter(lasting_taints(node).iter().map(ToString::to_string));
        let key = (maker, labels, taints, CapacityType::of(node), kind.arch, kind.gpu_name);
        alike.entry(key).or_default().push((node, kind, zones));
    }
    let mut sorts: Vec<Sort> = Vec::new();
    for (number, ((maker, labels, _, capacity, ..), members)) in alike.into_iter().enumerate() {
        let is_taken = sorts.iter().any(|sort| sort.name == **maker);
        let own = labels.into_iter().filter(|(key, _)| !OF_THE_MACHINE.contains(&key.as_str()));
        sorts.push(Sort {
            name: if is_taken { format!("{maker}-{}", number + 1) } else { maker.to_string() },
            labels: own.map(|(key, value)| (key.clone(), value.clone())).collect(),
            taints: lasting_taints(members[0].0),
            capacity,
            zones: members.iter().flat_map(|(node, _, zones)| zones.iter().chain(node.zone())).cloned().collect(),
            instance_type: usual_type(store, &Vec::from_iter(members.iter().map(|(node, kind, _)| (&***node, *kind)))),
        });
    }
    Ok(sorts)
}

/// The type with most of their cores, among those whose nodes could hold any one of their pods.
fn usual_type(store: &Store, nodes: &[(&Node, &'static InstanceType)]) -> &'static InstanceType {
    let requests = Vec::from_iter(
        nodes.iter().flat_map(|(node, _)| store.pods_on(&node.metadata.name)).map(|pod| pod.spec.requests()),
    );
    let largest = [CPU, MEMORY].map(|name| (name, requests.iter().map(|list| amount_of(list, name)).max()));
    let mut tallies = BTreeMap::<&str, (bool, u32)>::new();
    for (node, kind) in nodes {
        let holds_all = largest.iter().all(|(name, most)| Some(amount_of(&node.status.allocatable, name)) >= *most);
        let tally = tallies.entry(kind.name).or_default();
        *tally = (holds_all, tally.1 + kind.vcpus);
    }
    let best = nodes.iter().map(|(_, kind)| *kind).max_by_key(|kind| (tallies[kind.name], kind.name));
    best.expect("a sort has a node")
}

impl Sort {
    /// One for each zone, as the Cluster Autoscaler needs for disks and spread rules.
    pub fn groups(&self) -> impl Iterator<Item = Value> {
        self.zones.iter().map(|zone| {
            let spec = json!({
                "instanceType": self.instance_type.name,
                "zones": [zone],
                "minSize": 0,
                "maxSize": MOST_NODES,
                "capacityType": if self.capacity == CapacityType::Spot { "SPOT" } else { "ON_DEMAND" },
                "labels": self.labels,
                "taints": self.taints,
            });
            let metadata = json!({"name": format!("{}-{zone}", self.name)});
            json!({"apiVersion": "skewlab/v1", "kind": "NodeGroup", "metadata": metadata, "spec": spec})
        })
    }

    /// Of the categories and generations that Karpenter's guide starts with, or else of its accelerated family.
    pub fn pool(&self, class: &str) -> Value {
        let one_of = |key: &str, values: Value| json!({"key": key, "operator": "In", "values": values});
        let kind = self.instance_type;
        let mut requirements = vec![
            one_of(keys::ARCH, json!([kind.arch])),
            one_of(karpenter::CAPACITY_TYPE, json!([self.capacity.name()])),
        ];
        requirements.extend((!self.zones.is_empty()).then(|| one_of(keys::ZONE, json!(self.zones))));
        if kind.gpus + kind.neuron_devices > 0 {
            requirements.push(one_of("karpenter.k8s.aws/instance-family", json!([kind.family()])));
        } else {
            requirements.push(one_of("karpenter.k8s.aws/instance-category", json!(["c", "m", "r"])));
            requirements
                .push(json!({"key": "karpenter.k8s.aws/instance-generation", "operator": "Gt", "values": ["2"]}));
        }
        let labels: Labels = self
            .labels
            .iter()
            .filter(|(key, _)| !key.starts_with("karpenter."))
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect();
        let class = json!({"group": karpenter::AWS_GROUP, "kind": "EC2NodeClass", "name": class});
        let spec = json!({"nodeClassRef": class, "requirements": requirements, "taints": self.taints});
        let template = json!({"metadata": {"labels": labels}, "spec": spec});
        json!({"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "metadata": {"name": self.name}, "spec": {"template": template}})
    }
}
