//! The node groups of a dump, which only its nodes' labels tell of.

use std::collections::BTreeMap;

use skewlab_api::{Labels, Node, Str, Taint, is_zone_key, keys};
use skewlab_manifest::Manifests;
use skewlab_phrase::{Arg, phrase};

use super::{Cloud, GroupSpec, Sizes, api, group_of, is_spot};
use crate::{aws::labels, world::World};

/// They tell one machine from another of its group.
const OF_ONE_MACHINE: [&str; 3] = [keys::HOSTNAME, labels::ZONE_ID, labels::EKSCTL_INSTANCE];
/// The kubelet or the cloud sets the labels of these domains, and EKS's API does not list them.
const RESERVED: [&str; 4] = ["kubernetes.io", "k8s.io", "amazonaws.com", "k8s.aws"];

/// Adds each group that dumped nodes belong to and that no document declares. Terraform declares its own later.
pub(super) fn add_groups(world: &mut World, manifests: &Manifests) {
    let mut files = manifests.scenario.iter().flat_map(|scenario| scenario.files.keys());
    if files.any(|name| name.ends_with(".tf") || name.ends_with(".tf.json")) {
        return;
    }
    let mut members = BTreeMap::<_, Vec<&Node>>::new();
    for node in world.store.nodes.iter().filter(|node| world.input.is_from_a_dump(&***node)) {
        group_of(node).into_iter().for_each(|group| members.entry(group).or_default().push(node));
    }
    let cluster = world.store.nodes.iter().find_map(|node| node.metadata.labels.get(labels::EKSCTL_CLUSTER));
    let cloud = Cloud::of(world);
    let specs = members.into_iter().filter(|(name, _)| cloud.group(name).is_none()).filter_map(|(name, nodes)| {
        let spec = GroupSpec { cluster: cluster.cloned().unwrap_or_default(), ..spec_of(name, &nodes)? };
        cloud.check_machines(&spec).is_ok().then_some(spec)
    });
    let specs = Vec::from_iter(specs);
    if !specs.is_empty() {
        world.assume(phrase!("assumed-inferred-groups", groups = Arg::list(specs.iter().map(|spec| &spec.name))));
    }
    specs.into_iter().for_each(|spec| api::add_standing_group(world, spec, None));
}

/// New nodes are as the newest of its commonest type, with the labels and the taints that all of its nodes have.
fn spec_of(name: &Str, nodes: &[&Node]) -> Option<GroupSpec> {
    let type_of = |node: &Node| {
        let labels = &node.metadata.labels;
        labels.get(keys::INSTANCE_TYPE).or(labels.get(keys::BETA_INSTANCE_TYPE)).cloned().unwrap_or_default()
    };
    let mut counts = BTreeMap::<_, usize>::new();
    nodes.iter().for_each(|node| *counts.entry(type_of(node)).or_default() += 1);
    let model = nodes.iter().max_by_key(|node| (counts[&type_of(node)], node.metadata.created()))?;
    let is_shared = |(key, value): &(&Str, &Str)| {
        let is_own = OF_ONE_MACHINE.contains(&key.as_str()) || is_zone_key(key) || model.zone() == Some(value);
        !is_own && nodes.iter().all(|node| node.metadata.labels.get(key) == Some(value))
    };
    let shared = |is_reserved: bool| -> Labels {
        let is_wanted = |key: &Str| {
            key.split_once('/').is_some_and(|(domain, _)| RESERVED.iter().any(|end| domain.ends_with(end)))
                == is_reserved
        };
        let all = model.metadata.labels.iter().filter(is_shared).filter(|(key, _)| is_wanted(key));
        all.map(|(key, value)| (key.clone(), value.clone())).collect()
    };
    let lasts = |taint: &&Taint| !is_passing(taint) && nodes.iter().all(|node| node.spec.taints.contains(taint));
    let kubelet = model.status.rest.get("nodeInfo").and_then(|info| info["kubeletVersion"].as_str()?.strip_prefix('v'));
    let version = kubelet.and_then(|text| text.match_indices('.').nth(1).map(|(end, _)| Str::from(&text[..end])));
    let (size, defaults) = (nodes.len() as u32, GroupSpec::new(name.clone()));
    Some(GroupSpec {
        is_inferred: true,
        managed: model.metadata.labels.contains_key(labels::GROUP_LABEL),
        zones: nodes.iter().map(|node| node.zone().cloned()).collect::<Option<_>>()?,
        sizes: Sizes { min: size, max: size, desired: size },
        version: version.unwrap_or(defaults.version.clone()),
        instance_type: type_of(model),
        allocatable: model.status.allocatable.clone(),
        labels: shared(false),
        boot_labels: shared(true),
        taints: model.spec.taints.iter().filter(lasts).cloned().collect(),
        spot: is_spot(model),
        // Uneven zones that a dump shows have lasted.
        rebalances: false,
        ..defaults
    })
}

/// Whether it tells of a node's state at the moment, and not of what the node is for.
fn is_passing(taint: &Taint) -> bool {
    super::is_for_a_state(&taint.key) || taint.key.ends_with("/agent-not-ready") || taint.key == labels::GROUP_LABEL
}
