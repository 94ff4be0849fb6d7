//! The node that the autoscaler expects a group to add. There is one for a group, and so one zone.

use std::{collections::BTreeSet, rc::Rc, time::Duration};

use skewlab_api::sorting::Sort;
use skewlab_api::{
    DaemonSet, MEMORY, Node, ObjectMeta, PODS, Pod, Quantity, Resource, ResourceList, Str, Taint, Timestamp, keys,
};
use skewlab_scheduler::Trial;

use super::{flags::Flags, groups::Group, marks};
use crate::{Cluster, cloud::InstanceType};

const TIME_TO_STABILIZE: Duration = Duration::from_secs(60);
const TAG: &str = "k8s.io/cluster-autoscaler/node-template/";

#[derive(Clone, Debug)]
pub(super) struct Template {
    pub node: Node,
    /// The DaemonSet and mirror pods that every such node has.
    pub pods: Vec<Rc<Pod>>,
    /// The member that it is a copy of; `None` if it is the cloud's description.
    pub model: Option<Str>,
}

/// From when a Ready node can be a model. The nodes of the start have long been there.
pub(super) fn stable_from(cluster: &Cluster, node: &Node) -> Timestamp {
    let since = node.status.conditions.find("Ready").and_then(|ready| ready.last_transition_time).unwrap_or_default();
    let start = cluster.store.log().first().map_or(cluster.now, |change| change.time);
    if since <= start { since } else { since + TIME_TO_STABILIZE }
}

fn can_be_model(cluster: &Cluster, node: &Node, flags: &Flags) -> bool {
    marks::is_ready(node, flags)
        && !node.spec.unschedulable
        && !marks::has_taint(node, marks::TO_BE_DELETED)
        && stable_from(cluster, node) <= cluster.now
}

/// Keeps a copy of a member that has just stopped being fit for a model, in case it was the last.
pub(super) fn remember(cluster: &mut Cluster, old: &Node, new: Option<&Rc<Node>>) {
    let Some(flags) = cluster.autoscaler.flags() else { return };
    if can_be_model(cluster, old, &flags)
        && new.is_none_or(|new| !can_be_model(cluster, new, &flags))
        && let Some(group) = cluster.cloud.instance(&old.metadata.name).map(|instance| instance.group.clone())
    {
        let copy = Template::copy_of(cluster, old, &flags);
        cluster.autoscaler.memory.groups.entry(group).or_default().last_model = Some(Rc::new(copy));
    }
}

impl Template {
    /// The templates that a scan might come up with: one for each sort of member, in the order of `luck`. Never empty.
    pub fn choices(
        cluster: &Cluster,
        group: &Group,
        last_model: Option<&Rc<Self>>,
        luck: impl Fn(&str) -> u64,
    ) -> Vec<Rc<Self>> {
        let flags = &group.flags;
        let mut models: Vec<_> = group.members.iter().filter(|node| can_be_model(cluster, node, flags)).collect();
        models.order_by_key(|node| luck(&node.metadata.name));
        let mut sorts = BTreeSet::new();
        models.retain(|&node| {
            let is_shared = |(key, _): &(&Str, _)| *key != keys::HOSTNAME && *key != "alpha.eksctl.io/instance-id";
            let taints = node.spec.taints.iter().filter(|taint| !marks::is_passing_taint(taint, flags));
            let labels: Vec<_> = node.metadata.labels.iter().filter(is_shared).collect();
            sorts.insert((labels, taints.map(Taint::to_string).collect::<Vec<_>>()))
        });
        if models.is_empty() {
            return vec![last_model.cloned().unwrap_or_else(|| Rc::new(Self::described(cluster, group)))];
        }
        models.into_iter().map(|node| Rc::new(Self::copy_of(cluster, node, flags))).collect()
    }

    fn copy_of(cluster: &Cluster, member: &Node, flags: &Flags) -> Self {
        let name = &member.metadata.name;
        let is_copied = |pod: &&Rc<Pod>| marks::is_fixture(pod) && pod.is_active() && !marks::is_expendable(pod, flags);
        let pods = cluster.store.pods_on(name).filter(is_copied).cloned().collect();
        Self { node: member.clone(), pods, model: Some(name.clone()) }.sanitized(cluster, flags, flags.forces_daemons)
    }

    /// As AWS's provider describes a group with no member: in its first zone, and with nothing reserved for the system.
    fn described(cluster: &Cluster, group: &Group) -> Self {
        let spec = &group.cloud.spec;
        let mut node = cluster.cloud.template_node(spec, spec.zones.first().map_or("", Str::as_str), &spec.name);
        if let Some(kind) = InstanceType::named(&spec.instance_type) {
            let capacity = &mut node.status.capacity;
            capacity.insert(MEMORY.into(), Quantity::from_bytes(i64::from(kind.memory_mib) << 20));
            capacity.insert(PODS.into(), Quantity::from_units(110));
            capacity.extend(spec.allocatable.clone());
            node.status.allocatable = capacity.clone();
            node.metadata.labels.remove(keys::AWS_ZONE_ID);
        }
        for (tag, value) in spec.tags.iter() {
            match tag.strip_prefix(TAG).and_then(|rest| rest.split_once('/')) {
                Some(("label", key)) => node.metadata.labels.insert(key, value.clone()),
                Some(("taint", key)) => node.spec.taints.extend(tagged_taint(key, value)),
                Some(("resources", name)) => {
                    let lists = [&mut node.status.capacity, &mut node.status.allocatable];
                    lists.into_iter().for_each(|list| list.extend(value.parse().map(|amount| (name.into(), amount))));
                }
                _ => {}
            }
        }
        Self { node, pods: Vec::new(), model: None }.sanitized(cluster, &group.flags, true)
    }

    fn sanitized(mut self, cluster: &Cluster, flags: &Flags, adds_daemons: bool) -> Self {
        self.node.spec.taints.retain(|taint| !marks::is_passing_taint(taint, flags));
        if adds_daemons {
            let is_there = |set: &DaemonSet| {
                self.pods.iter().any(|pod| pod.metadata.controller().is_some_and(|by| by.uid == set.metadata.uid))
            };
            let sets = cluster.store.daemon_sets.iter().filter(|set| !is_there(set));
            let added: Vec<_> = sets.filter_map(|set| daemon_on(set, &self.node)).map(Rc::new).collect();
            self.pods.extend(added);
        }
        self
    }

    pub fn capacity(&self) -> &ResourceList {
        capacity_of(&self.node)
    }

    /// The same, as it would be in another zone.
    pub fn moved_to(&self, zone: &Str) -> Self {
        let mut moved = self.clone();
        for key in [keys::ZONE, keys::BETA_ZONE, keys::EBS_ZONE] {
            moved.node.metadata.labels.insert(key, zone.clone());
        }
        moved
    }

    pub fn add_to(&self, trial: &mut Trial, name: &Str) {
        let mut node = self.node.clone();
        node.metadata.name = name.clone();
        node.metadata.labels.insert(keys::HOSTNAME, name.clone());
        trial.add_node(node);
        self.pods.iter().for_each(|pod| trial.place(pod, name));
    }
}

/// A node that was written by hand often has only `allocatable`.
pub(super) fn capacity_of(node: &Node) -> &ResourceList {
    if node.status.capacity.is_empty() { &node.status.allocatable } else { &node.status.capacity }
}

/// From a tag's `VALUE:EFFECT`.
fn tagged_taint(key: &str, tag: &str) -> Option<Taint> {
    let (value, effect) = tag.split_once(':')?;
    let effect = serde_json::from_value(effect.into()).ok()?;
    Some(Taint { key: key.into(), value: value.into(), effect, time_added: None })
}

/// Made straight from the template, as the autoscaler does: no defaults and no admission.
fn daemon_on(set: &DaemonSet, node: &Node) -> Option<Pod> {
    let template = &set.spec.template;
    let mut obstacles = node.spec.taints.iter().filter(|taint| taint.forbids_scheduling());
    let runs = template.spec.selects_node(&node.metadata)
        && template.spec.node_name.is_empty()
        && obstacles.all(|taint| taint.is_tolerated_by(&template.spec.tolerations));
    let metadata = ObjectMeta {
        name: set.metadata.name.clone(),
        namespace: set.metadata.namespace.clone(),
        owner_references: Rc::new(vec![set.controller_reference()]),
        ..template.metadata.clone()
    };
    runs.then(|| Pod { metadata, spec: template.spec.clone(), ..Pod::default() })
}
