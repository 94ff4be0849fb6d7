//! More nodes: by hand, or through a node group.

use std::rc::Rc;

use serde_json::{Value, json};
use skewlab_api::{Node, ResourceList, Str, keys};
use skewlab_manifest::GroupEdit;
use skewlab_phrase::{Arg, phrase};
use skewlab_sim::{
    cloud::{GROUP_LABEL, GroupSpec, Sizes},
    zone_labels,
};

use super::{Edit, MOST_NAMED, Remedy, Survey, Workload};
use crate::survey::{group_id, is_passing};

/// Only the sizes that change are written, so that the others keep the expressions that they are written as.
fn resize(group: &GroupSpec, min: u32, desired: u32, max: u32) -> Vec<Edit> {
    let old = group.sizes;
    let desired = desired.max(min);
    let changed = |old, new| Some(new).filter(|new| *new != old);
    let sizes = GroupEdit {
        min_size: changed(old.min, min),
        desired_size: changed(old.desired, desired),
        max_size: changed(old.max, max.max(desired)),
        ..GroupEdit::default()
    };
    vec![Edit::Resize(group_id(&group.name), sizes)]
}

pub(crate) fn raise_minimum(group: &GroupSpec, min: u32) -> Remedy {
    let title = phrase!("fix-min-size", group = &group.name, size = min);
    Remedy::new(
        title,
        phrase!("cost-standing-nodes", count = min),
        resize(group, min, group.sizes.desired, group.sizes.max),
    )
}

/// Where an autoscaler has reached the maximum, that is all that has to rise.
pub(crate) fn grow_group(survey: &Survey, group: &GroupSpec, by: usize) -> Remedy {
    let Sizes { min, max, desired } = group.sizes;
    let name = &group.name;
    let by = by.min(MOST_NAMED);
    let size = desired.saturating_add(by as u32);
    let cost = phrase!("cost-nodes", count = by);
    if group.is_inferred {
        // A bound that was only guessed must not be written over the real one.
        let sizes = GroupEdit { desired_size: Some(size), ..GroupEdit::default() };
        let cost = Remedy::both_costs(cost, phrase!("cost-unknown-maximum", size = size));
        Remedy::new(
            phrase!("fix-desired-size", group = name, size = size),
            cost,
            vec![Edit::Resize(group_id(name), sizes)],
        )
    } else if survey.run.cluster().autoscaler().is_running() && desired == max {
        Remedy::new(phrase!("fix-max-size", group = name, size = size), cost, resize(group, min, desired, size))
    } else {
        Remedy::new(phrase!("fix-desired-size", group = name, size = size), cost, resize(group, min, size, max))
    }
}

/// A group like this one for each of the zones.
pub(crate) fn add_groups(model: &GroupSpec, zones: &[Str]) -> Remedy {
    let group = |zone: &Str| {
        let mut spec = json!({"minSize": 1, "maxSize": model.sizes.max.max(1), "zones": [zone]});
        let optional = [
            ("instanceType", json!(model.instance_type), model.instance_type.is_empty()),
            ("allocatable", json!(model.allocatable), model.allocatable.is_empty()),
            ("labels", json!(model.labels), model.labels.is_empty()),
            ("taints", json!(model.taints), model.taints.is_empty()),
        ];
        optional.into_iter().filter(|(.., is_empty)| !is_empty).for_each(|(field, value, _)| spec[field] = value);
        let name = format!("{}-{zone}", &model.name[..model.name.floor_char_boundary(40)]);
        Edit::Add(json!({"apiVersion": "skewlab/v1", "kind": "NodeGroup", "metadata": {"name": name}, "spec": spec}))
    };
    let title = phrase!("fix-add-groups", group = &model.name, zones = Arg::list(zones), count = zones.len());
    let cost =
        phrase!("cost-both", first = phrase!("cost-nodes", count = zones.len()), second = phrase!("balancing-trap"));
    Remedy::new(title, cost, zones.iter().map(group).collect())
}

/// A node to add: like the model, in a zone, with more of some resources.
#[derive(Clone)]
pub(crate) struct NewNode<'n> {
    pub model: &'n Node,
    pub zone: Option<Str>,
    pub larger: ResourceList,
}

impl NewNode<'_> {
    fn document(&self, survey: &Survey, name: &str) -> Value {
        let mut labels = self.model.metadata.labels.clone();
        if let Some(zone) = self.zone.as_ref().filter(|zone| self.model.zone() != Some(zone)) {
            labels = zone_labels(&labels, zone, survey.store);
        }
        labels.insert(keys::HOSTNAME, name);
        let mut allocatable = self.model.status.allocatable.clone();
        if !self.larger.is_empty() {
            allocatable.extend(self.larger.clone());
            [GROUP_LABEL, "node.kubernetes.io/instance-type", "beta.kubernetes.io/instance-type"]
                .iter()
                .for_each(|key| labels.remove(key));
        }
        let metadata = json!({"name": name, "labels": labels});
        let mut node =
            json!({"apiVersion": "v1", "kind": "Node", "metadata": metadata, "status": {"allocatable": allocatable}});
        let taints = Vec::from_iter(self.model.spec.taints.iter().filter(|taint| !is_passing(taint)));
        if !taints.is_empty() {
            node["spec"] = json!({"taints": taints});
        }
        node
    }
}

/// `count` nodes, taking the kinds in turn.
pub(crate) fn add_nodes(survey: &Survey, kinds: &[NewNode], count: usize) -> Option<Remedy> {
    let first = kinds.first()?;
    let count = count.min(MOST_NAMED);
    let names = (1..).map(|number| format!("added-{number}")).filter(|name| survey.store.nodes.named(name).is_none());
    let edits = kinds.iter().cycle().zip(names).take(count).map(|(kind, name)| Edit::Add(kind.document(survey, &name)));
    let zones = Vec::from_iter(kinds.iter().take(count).filter_map(|kind| kind.zone.as_ref()));
    let title = match (first.larger.first_key_value(), zones.is_empty()) {
        (Some((resource, size)), _) => {
            phrase!(
                "fix-add-larger-nodes",
                count = count,
                resource = resource,
                amount = crate::words::amount(resource, *size)
            )
        }
        (None, true) => phrase!("fix-add-nodes", count = count, model = &first.model.metadata.name),
        (None, false) => phrase!("fix-add-nodes-in", count = count, zones = Arg::list(zones)),
    };
    Some(Remedy::new(title, phrase!("cost-nodes", count = count), edits.collect()))
}

/// One node that the workload can use in each of the zones, from a group if its nodes come from one.
pub(crate) fn add_nodes_in(survey: &Survey, workload: &Workload, zones: &[&Str]) -> Option<Remedy> {
    if zones.is_empty() {
        return None;
    }
    let model: &Rc<Node> = survey.reach(workload).usable.first()?;
    if let Some(group) = survey.group_of(model) {
        return Some(add_groups(&group.spec, &Vec::from_iter(zones.iter().copied().cloned())));
    }
    let kind = |zone: &&Str| NewNode { model, zone: Some((*zone).clone()), larger: ResourceList::new() };
    add_nodes(survey, &Vec::from_iter(zones.iter().map(kind)), zones.len())
}
