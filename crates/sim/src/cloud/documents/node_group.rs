//! Skewlab's own `NodeGroup`.

use std::collections::BTreeSet;

use skewlab_api::{CPU, MEMORY, keys};
use skewlab_manifest::Severity;
use skewlab_phrase::phrase;

use super::{fields::Field, members};
use crate::{
    aws::InstanceType,
    cloud::{GroupSpec, Sizes},
    world::World,
};

const FIELDS: &str = "minSize maxSize desiredSize zones instanceType allocatable labels taints";
const SYNONYMS: &[(&str, &str)] =
    &[("desiredCapacity", "desiredSize"), ("replicas", "desiredSize"), ("availabilityZones", "zones")];

pub(super) fn read(world: &mut World, root: &Field) -> GroupSpec {
    root.has_only("apiVersion kind metadata spec", &[], Severity::Error);
    let (spec, mut group) = (root.get("spec"), GroupSpec::new(root.get("metadata").get("name").group_name()));
    spec.has_only(FIELDS, SYNONYMS, Severity::Error);
    let nodes = members(world, &group.name);

    let present = (!nodes.is_empty()).then_some(nodes.len() as u32);
    let (desired, max) = (spec.get("desiredSize").count().or(present), spec.get("maxSize").count());
    let min = spec.get("minSize").count().unwrap_or(desired.unwrap_or(1).min(1));
    let desired = desired.unwrap_or(min);
    group.sizes = Sizes { min, max: max.unwrap_or(desired.max(min).max(1)), desired };
    spec.check_sizes(group.sizes, "desiredSize");

    let zones = spec.get("zones");
    let mut listed: BTreeSet<_> = zones.texts().into_iter().collect();
    if !zones.is_set() {
        listed.extend(nodes.iter().filter_map(|node| node.zone().cloned()));
    }
    if listed.is_empty() && (!zones.is_set() || zones.value.as_array().is_some_and(Vec::is_empty)) {
        zones.refuse("needs at least one zone", "Write, say, `zones: [us-east-1a, us-east-1b]`.");
    }
    group.zones = listed.into_iter().collect();

    let [labels, taints, allocatable, kind] =
        ["labels", "taints", "allocatable", "instanceType"].map(|it| spec.get(it));
    group.labels = labels.as_part_of_node(["metadata", "labels"], labels.value);
    group.taints = taints.as_part_of_node(["spec", "taints"], taints.value);
    group.allocatable = allocatable.as_part_of_node(["status", "allocatable"], allocatable.value);
    match (kind.text(), nodes.first()) {
        (Some(name), _) if !allocatable.is_set() => {
            kind.must_be_known_type(&name);
            group.instance_type = name;
        }
        (name, _) if allocatable.is_set() => {
            group.instance_type = name.unwrap_or_default();
            let lacks_any = [CPU, MEMORY].iter().any(|resource| allocatable.value[resource].is_null());
            if lacks_any && allocatable.value.is_object() && InstanceType::named(&group.instance_type).is_none() {
                allocatable.refuse("needs cpu and memory", "Write, say, `{cpu: 4, memory: 16Gi, pods: 110}`.");
            }
        }
        (_, Some(node)) => {
            group.instance_type = node.metadata.labels.get(keys::INSTANCE_TYPE).cloned().unwrap_or_default();
            group.allocatable = node.status.allocatable.clone();
        }
        (_, None) => {
            world.assume(phrase!("assumed-default-type", group = &group.name));
        }
    }
    group
}
