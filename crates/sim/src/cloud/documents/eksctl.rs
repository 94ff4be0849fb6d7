//! eksctl's `ClusterConfig`, with eksctl's defaults.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use skewlab_api::{FieldPath, IntOrPercent, PODS, Quantity, Str, format_str, keys};
use skewlab_manifest::Severity;
use skewlab_phrase::phrase;

use super::{fields::Field, members};
use crate::{
    aws::labels,
    cloud::{Cloud, GroupSpec, Sizes, zones},
    world::World,
};

const DEFAULT_TYPE: &str = "m5.large";
const GROUP_FIELDS: &str = "name instanceType instanceTypes minSize maxSize desiredCapacity availabilityZones subnets \
    labels taints tags spot maxPodsPerNode volumeSize privateNetworking asgSuspendProcesses updateConfig \
    additionalVolumes ami amiFamily asgMetricsCollection bottlerocket capacityReservation classicLoadBalancerNames \
    clusterDNS containerRuntime cpuCredits disableASGTagPropagation disableIMDSv1 disablePodIMDS ebsOptimized \
    efaEnabled enableDetailedMonitoring enclaveEnabled iam instanceMarketOptions instanceName instancePrefix \
    instanceSelector instancesDistribution kubeletExtraConfig launchTemplate localZones maxInstanceLifetime \
    nodeRepairConfig outpostARN overrideBootstrapCommand placement preBootstrapCommands propagateASGTags \
    releaseVersion securityGroups ssh targetGroupARNs volumeEncrypted volumeIOPS volumeKmsKeyID volumeName \
    volumeThroughput volumeType";
const SYNONYMS: &[(&str, &str)] = &[("desiredSize", "desiredCapacity"), ("zones", "availabilityZones")];

/// Fields that bear on what a node is like, and what is taken in their place.
const NOT_MODELLED: [(&str, &str); 5] = [
    ("launchTemplate", "The group has the instanceType written here, or else m5.large."),
    ("instanceSelector", "The group has the instanceType written here, or else m5.large."),
    ("kubeletExtraConfig", "The nodes reserve what EKS's image does. A NodeGroup can state `allocatable`."),
    ("overrideBootstrapCommand", "Labels, taints or a pod limit that it passes to the kubelet are not seen."),
    ("localZones", "List them under availabilityZones."),
];

struct Subnet {
    /// Its key in the file, and its id.
    names: [Str; 2],
    zone: Str,
    is_private: bool,
}

/// What the groups take from the file's top level.
struct Network {
    cluster: Str,
    region: Str,
    version: Option<Str>,
    zones: Vec<Str>,
    subnets: Vec<Subnet>,
}

pub(super) fn read(world: &mut World, root: &Field) -> Vec<(FieldPath, GroupSpec)> {
    let network = Network::read(world, root);
    for field in ["fargateProfiles", "karpenter", "autoModeConfig"].map(|name| root.get(name)) {
        if field.is_set() && field.value["enabled"] != false {
            field.warn("is not modelled", "A pod that is Pending here might get a node in your cluster.");
        }
    }
    let unmanaged = root.get("nodeGroups").items();
    if !unmanaged.is_empty() {
        world.assume(phrase!("assumed-self-managed"));
    }
    let groups: Vec<_> = root.get("managedNodeGroups").items().into_iter().chain(unmanaged).collect();
    if groups.is_empty() {
        root.get("managedNodeGroups").warn("lists no group, so the file makes no node", "");
    }
    groups.iter().map(|field| (field.path.clone(), group(world, &network, field))).collect()
}

impl Network {
    fn read(world: &mut World, root: &Field) -> Self {
        let metadata = root.get("metadata");
        let region = metadata.get("region").text().unwrap_or_else(|| {
            world.assume(phrase!("assumed-region"));
            "us-west-2".into()
        });
        let mut subnets = Vec::new();
        for (visibility, is_private) in [("private", true), ("public", false)] {
            for (key, subnet) in root.get("vpc").get("subnets").get(visibility).entries() {
                let id = subnet.get("id").text().unwrap_or_default();
                let Some(zone) = subnet.get("az").text().or_else(|| Cloud::of(world).zone_of_subnet(key, &region))
                else {
                    subnet.refuse("does not say which zone it is in", "Add `az: ZONE`; eksctl would ask AWS.");
                    continue;
                };
                zones::declare_subnet(world, id.clone(), zone.clone());
                subnets.push(Subnet { names: [key.into(), id], zone, is_private });
            }
        }
        let cluster = metadata.get("name").text().unwrap_or_default();
        let version =
            as_text(metadata.get("version").value).as_str().filter(|text| text.starts_with("1.")).map(Str::from);
        Self { cluster, region, version, zones: root.get("availabilityZones").texts(), subnets }
    }

    fn zones_of(&self, world: &mut World, group: &Field) -> Vec<Str> {
        let of_subnet = |field: &Field| {
            let name = field.text()?;
            let declared = self.subnets.iter().find(|subnet| subnet.names.contains(&name));
            let zone =
                declared.map(|it| it.zone.clone()).or_else(|| Cloud::of(world).zone_of_subnet(&name, &self.region));
            if zone.is_none() {
                field.refuse("is a subnet whose zone is not known", "List it under vpc.subnets, with its `az`.");
            }
            zone
        };
        let is_private = group.get("privateNetworking").is_true();
        let choices = [
            group.get("availabilityZones").texts(),
            group.get("subnets").items().iter().filter_map(of_subnet).collect(),
            self.subnets.iter().filter(|it| it.is_private == is_private).map(|it| it.zone.clone()).collect(),
            self.subnets.iter().map(|subnet| subnet.zone.clone()).collect(),
            self.zones.clone(),
        ];
        let zones = choices.into_iter().find(|zones| !zones.is_empty()).unwrap_or_else(|| {
            let letters = if matches!(self.region.as_str(), "us-east-1" | "us-west-1") { "ab" } else { "abc" };
            let zones: Vec<_> = letters.chars().map(|letter| format_str!("{}{letter}", self.region)).collect();
            world.assume(phrase!("assumed-zones", zones = zones.join(", ")));
            zones
        });
        BTreeSet::from_iter(zones).into_iter().collect()
    }
}

fn group(world: &mut World, network: &Network, field: &Field) -> GroupSpec {
    field.has_only(GROUP_FIELDS, SYNONYMS, Severity::Warning);
    for (name, instead) in NOT_MODELLED.into_iter().filter(|(name, _)| field.get(name).is_set()) {
        field.get(name).warn("is not modelled", instead);
    }
    let mut group = GroupSpec::new(field.get("name").group_name());
    (group.cluster, group.zones) = (network.cluster.clone(), network.zones_of(world, field));
    group.version = network.version.clone().unwrap_or(group.version);
    group.instance_type = instance_type(world, &group.name, field);

    let desired = field.get("desiredCapacity").count();
    let min = field.get("minSize").count().or(desired).unwrap_or(2);
    let max = field.get("maxSize").count().unwrap_or(desired.unwrap_or(min).max(1));
    let present = Some(members(world, &group.name).len() as u32).filter(|count| *count > 0);
    group.sizes = Sizes { min, max, desired: desired.or(present).unwrap_or(min) };
    field.check_sizes(group.sizes, "desiredCapacity");

    let (labels, taints) = (field.get("labels"), field.get("taints"));
    let written = labels.entries().into_iter().map(|(key, value)| (key, as_text(value.value)));
    group.labels = labels.as_part_of_node(["metadata", "labels"], &written.collect());
    group.labels.insert(labels::EKSCTL_CLUSTER, network.cluster.clone());
    group.labels.insert(labels::EKSCTL_GROUP, group.name.clone());
    if field.get("amiFamily").text().is_some_and(|family| family.starts_with("Windows")) {
        group.labels = group.labels.with(keys::OS, "windows").with(keys::BETA_OS, "windows");
    }
    group.taints = taints.as_part_of_node(["spec", "taints"], &taint_list(taints.value));
    for (key, value) in field.get("tags").entries() {
        group.tags.insert(key, as_text(value.value).as_str().unwrap_or_default());
    }

    group.spot = field.get("spot").is_true();
    group.disk_gib = field.get("volumeSize").count().unwrap_or(80);
    group.rebalances = !field.get("asgSuspendProcesses").texts().contains(&"AZRebalance".into());
    if let Some(pods) = field.get("maxPodsPerNode").count().filter(|pods| *pods > 0) {
        group.allocatable.insert(PODS.into(), Quantity::from_units(pods.into()));
    }
    let update = field.get("updateConfig");
    if let Some(count) = update.get("maxUnavailable").count() {
        group.max_unavailable = IntOrPercent::Int(count.min(100) as i32);
    } else if let Some(share) = update.get("maxUnavailablePercentage").count() {
        group.max_unavailable = IntOrPercent::Percent(format_str!("{}%", share.min(100)));
    }
    group
}

fn instance_type(world: &mut World, group: &str, field: &Field) -> Str {
    let mut listed = field.get("instanceTypes").items();
    listed.extend(field.get("instancesDistribution").get("instanceTypes").items());
    let first = listed.first().cloned().unwrap_or_else(|| field.get("instanceType"));
    let name = first.text().unwrap_or(DEFAULT_TYPE.into());
    first.must_be_known_type(&name);
    if listed.len() > 1 {
        world.assume(phrase!("assumed-first-type", group = &group, instance = &name));
    }
    name
}

/// eksctl takes a number or a boolean where it wants a string.
fn as_text(value: &Value) -> Value {
    match value {
        Value::Bool(_) | Value::Number(_) => value.to_string().into(),
        _ => value.clone(),
    }
}

/// Also from the older form, a map from each key to `value:Effect`.
fn taint_list(taints: &Value) -> Value {
    let from_entry = |(key, rest): (&String, &Value)| {
        let rest = rest.as_str().unwrap_or_default();
        let (value, effect) = rest.rsplit_once(':').unwrap_or(("", rest));
        json!({"key": key, "value": value, "effect": effect})
    };
    let with_texts = |taint: &Value| match taint {
        Value::Object(fields) => fields.iter().map(|(name, value)| (name.as_str(), as_text(value))).collect(),
        _ => taint.clone(),
    };
    match taints {
        Value::Object(entries) => entries.iter().map(from_entry).collect(),
        Value::Array(items) => items.iter().map(with_texts).collect(),
        _ => taints.clone(),
    }
}
