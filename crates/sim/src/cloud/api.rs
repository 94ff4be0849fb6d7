//! The calls of the EKS and Auto Scaling APIs, with their refusals.

use std::{collections::BTreeSet, fmt, rc::Rc};

use skewlab_api::{IntOrPercent, Labels, Object, Str, Taint, spelling::closest, validate};
use skewlab_manifest::Origin;
use skewlab_phrase::phrase;

use super::{
    Cloud, GROUP_LABEL, Grounds, GroupSpec, GroupStatus, InstanceType, NodeGroup, Remover, Sizes, Update, UpdateKind,
    UpdateStatus, assume,
    drain::{self, Cause},
    group, instances,
    lifecycle::{self, EKS},
    scaling,
};
use crate::Cluster;

/// A refusal. It displays as its message alone, since each client frames that in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CloudError {
    /// Such as `ResourceInUseException`.
    pub code: &'static str,
    pub http_status: u16,
    pub message: String,
}

impl CloudError {
    pub fn bad_request(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, http_status: 400, message: message.into() }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::bad_request("InvalidParameterException", message)
    }

    pub fn not_found(message: String) -> Self {
        Self { code: "ResourceNotFoundException", http_status: 404, message }
    }

    fn in_use(message: String) -> Self {
        Self { code: "ResourceInUseException", http_status: 409, message }
    }
}

impl fmt::Display for CloudError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for CloudError {}

/// What can change in place. `None` leaves a thing as it is; labels, taints and tags are given in full.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupUpdate {
    pub min: Option<u32>,
    pub max: Option<u32>,
    pub desired: Option<u32>,
    pub labels: Option<Labels>,
    pub taints: Option<Vec<Taint>>,
    pub tags: Option<Labels>,
    pub max_unavailable: Option<IntOrPercent>,
}

impl GroupUpdate {
    fn applied_to(self, spec: &GroupSpec) -> GroupSpec {
        let (old, Sizes { min, max, desired }) = (spec.clone(), spec.sizes);
        GroupSpec {
            sizes: Sizes {
                min: self.min.unwrap_or(min),
                max: self.max.unwrap_or(max),
                desired: self.desired.unwrap_or(desired),
            },
            labels: self.labels.unwrap_or(old.labels),
            taints: self.taints.unwrap_or(old.taints),
            tags: self.tags.unwrap_or(old.tags),
            max_unavailable: self.max_unavailable.unwrap_or(old.max_unavailable),
            ..old
        }
    }
}

impl Sizes {
    fn fault(self) -> Option<String> {
        let Self { min, max, desired } = self;
        if max == 0 {
            Some("maxSize must be at least 1".into())
        } else if min > desired {
            Some(format!("Minimum capacity {min} can't be greater than desired size {desired}"))
        } else {
            (desired > max).then(|| format!("Desired capacity {desired} can't be greater than max size {max}"))
        }
    }
}

/// What to try in place of an instance type that is not in the table.
pub(super) fn instance_type_hint(unknown: &str) -> String {
    let near = closest(unknown, InstanceType::all().iter().map(|kind| kind.name));
    format!(
        "{}For any other type, write a NodeGroup with `allocatable: {{cpu: 4, memory: 16Gi, pods: 110}}`.",
        near.map_or(String::new(), |near| format!("The nearest that it knows is {near}. "))
    )
}

impl Cloud {
    /// DescribeNodegroup. An empty `cluster` matches any.
    pub fn describe_group(&self, cluster: &str, name: &str) -> Result<&Rc<NodeGroup>, CloudError> {
        let found = self.groups_of(cluster)?.into_iter().find(|group| group.spec.name == name);
        found.ok_or_else(|| CloudError::not_found(format!("No node group found for name: {name}.")))
    }

    /// ListNodegroups. The cluster has whatever name its groups give it, and any name until one does.
    pub fn groups_of(&self, cluster: &str) -> Result<Vec<&Rc<NodeGroup>>, CloudError> {
        let is_in = |group: &&Rc<NodeGroup>| {
            cluster.is_empty() || group.spec.cluster.is_empty() || group.spec.cluster == cluster
        };
        let groups: Vec<_> = self.groups().filter(is_in).collect();
        if groups.is_empty() && self.groups().next().is_some() {
            return Err(CloudError::not_found(format!("No cluster found for name: {cluster}.")));
        }
        Ok(groups)
    }

    fn check(&self, spec: &GroupSpec) -> Result<(), CloudError> {
        spec.sizes.fault().map_or_else(|| self.check_machines(spec), |fault| Err(CloudError::invalid(fault)))
    }

    /// Whether the group can make a valid Node in each of its zones.
    pub(super) fn check_machines(&self, spec: &GroupSpec) -> Result<(), CloudError> {
        let refuse = |message: String| Err(CloudError::invalid(message));
        if spec.allocatable.is_empty() && InstanceType::named(&spec.instance_type).is_none() {
            let kind = &spec.instance_type;
            return refuse(format!("Skewlab does not know the instance type {kind:?}. {}", instance_type_hint(kind)));
        }
        if spec.name.is_empty() || spec.zones.is_empty() || spec.taints.len() > 50 {
            return refuse("A node group needs a name and at least one subnet, and has at most 50 taints".into());
        }
        let nodes = spec.zones.iter().map(|zone| Object::from(self.template_node(spec, zone, "node")).to_json());
        nodes.flat_map(|node| validate::create(&node)).next().map_or(Ok(()), |fault| refuse(fault.to_string()))
    }
}

impl Cluster {
    /// CreateNodegroup. The group is CREATING for two minutes, which settling sits out.
    pub fn create_node_group(&mut self, spec: GroupSpec) -> Result<Rc<NodeGroup>, CloudError> {
        let name = spec.name.clone();
        if self.cloud.group(&name).is_some() {
            let message = format!("NodeGroup already exists with name {name} and cluster name {}", spec.cluster);
            return Err(CloudError::in_use(message));
        }
        self.cloud.check(&spec)?;
        let group = self.add_group(spec, GroupStatus::Creating, None);
        group.record(self, EKS, "Creating", format!("Node group {name} is CREATING"));
        Ok(group)
    }

    /// A group of the start, which has long had its nodes.
    pub(super) fn add_standing_group(&mut self, spec: GroupSpec, origin: Origin) {
        let group = self.add_group(spec, GroupStatus::Active, Some(origin));
        let present = self.cloud.instances(&group.spec.name).count();
        scaling::grow(self, &group, (group.spec.sizes.desired as usize).saturating_sub(present), true);
    }

    fn add_group(&mut self, mut spec: GroupSpec, status: GroupStatus, origin: Option<Origin>) -> Rc<NodeGroup> {
        spec.zones = BTreeSet::from_iter(spec.zones).into_iter().collect();
        if spec.spot {
            assume(self, phrase!("assumed-spot"));
        }
        let (name, now) = (spec.name.clone(), self.now);
        let uid = self.chance.uid("NodeGroup", "", &name);
        let group = NodeGroup { spec, status, uid, origin, created: now, modified: now, revision: 1, updates: vec![] };
        group::put(self, &name, Some(group.clone()));
        let members = self.store.nodes.iter().filter(|node| node.metadata.labels.get(GROUP_LABEL) == Some(&name));
        for node in members.cloned().collect::<Vec<_>>() {
            instances::adopt(self, &group, &node);
        }
        Rc::new(group)
    }

    /// UpdateNodegroupConfig. Labels and taints reach the nodes that are there. The group is UPDATING for a minute,
    /// which settling sits out.
    pub fn update_node_group(&mut self, cluster: &str, name: &str, update: GroupUpdate) -> Result<Update, CloudError> {
        let group = self.active_group(cluster, name)?;
        let (old, new) = (&group.spec, update.applied_to(&group.spec));
        self.cloud.check(&new)?;
        let members = self.cloud.instances(name).filter_map(|instance| self.store.nodes.named(&instance.node));
        for node in members.cloned().collect::<Vec<_>>() {
            // Only the difference is sent, so what someone took off a node by hand stays off.
            self.edit(&*node, |node| {
                let labels = &mut node.metadata.labels;
                old.labels.keys().filter(|key| !new.labels.contains_key(*key)).for_each(|key| labels.remove(key));
                for (key, value) in new.labels.iter().filter(|(key, value)| old.labels.get(*key) != Some(value)) {
                    labels.insert(key.clone(), value.clone());
                }
                let dropped = old.taints.iter().filter(|taint| !new.taints.contains(taint));
                let added = new.taints.iter().filter(|taint| !old.taints.contains(taint));
                for stale in dropped.chain(added.clone()) {
                    node.spec.taints.retain(|taint| (&taint.key, taint.effect) != (&stale.key, stale.effect));
                }
                node.spec.taints.extend(added.cloned());
            });
        }
        Ok(self.begin_update(&group, UpdateKind::Config, |group| group.spec = new))
    }

    /// UpdateNodegroupVersion: replaces every node. Without `force`, a budget that holds a node for 15 minutes fails it.
    pub fn upgrade_node_group(
        &mut self,
        cluster: &str,
        name: &str,
        version: Option<Str>,
        force: bool,
    ) -> Result<Update, CloudError> {
        let group = self.active_group(cluster, name)?;
        lifecycle::begin_upgrade(self, &group);
        // Above that of any machine that an earlier, failed update left behind.
        let revision = group.updates.len() as u32 + 2;
        Ok(self.begin_update(&group, UpdateKind::Version { force }, |group| {
            group.revision = revision;
            group.spec.version = version.unwrap_or(group.spec.version.clone());
        }))
    }

    fn active_group(&self, cluster: &str, name: &str) -> Result<Rc<NodeGroup>, CloudError> {
        let group = self.cloud.describe_group(cluster, name)?;
        if group.status != GroupStatus::Active {
            return Err(CloudError::in_use(
                "Nodegroup cannot be updated as it is currently not in Active State".into(),
            ));
        }
        Ok(group.clone())
    }

    fn begin_update(&mut self, group: &NodeGroup, kind: UpdateKind, edit: impl FnOnce(&mut NodeGroup)) -> Update {
        let name = &group.spec.name;
        let id = self.chance.uid("Update", "", name);
        let update = Update { id, kind, status: UpdateStatus::InProgress, created: self.now };
        group::edit(self, name, |group| {
            (group.status, group.modified) = (GroupStatus::Updating, update.created);
            group.updates.push(update.clone());
            edit(group);
        });
        group.record(self, EKS, "Updating", format!("Node group {name} is UPDATING"));
        update
    }

    /// DeleteNodegroup. All its nodes drain at once, as a part of settling; its minutes in DELETING are a timer.
    pub fn delete_node_group(&mut self, cluster: &str, name: &str) -> Result<Rc<NodeGroup>, CloudError> {
        let group = self.cloud.describe_group(cluster, name)?.clone();
        if group.status != GroupStatus::Deleting {
            let now = self.now;
            group::edit(self, &group.spec.name, |group| (group.status, group.modified) = (GroupStatus::Deleting, now));
            group.record(self, EKS, "Deleting", format!("Node group {name} is DELETING"));
            for node in self.cloud.instances(name).map(|instance| instance.node.clone()).collect::<Vec<_>>() {
                drain::begin(self, &node, Cause::GroupDeleted);
            }
        }
        self.cloud.describe_group(cluster, name).cloned()
    }

    /// SetDesiredCapacity, on the Auto Scaling group itself: the group's status stays, and it picks the zones.
    pub fn set_desired_size(&mut self, name: &str, desired: u32) -> Result<(), CloudError> {
        let group = self.cloud.describe_group("", name)?.clone();
        let Sizes { min, max, desired: before } = group.spec.sizes;
        let fault = match desired {
            _ if group.status == GroupStatus::Deleting => format!("AutoScalingGroup {name} is pending delete."),
            _ if desired > max.max(before) => {
                format!("New SetDesiredCapacity value {desired} is above max value {max} for the AutoScalingGroup.")
            }
            _ if desired < min.min(before) => {
                format!("New SetDesiredCapacity value {desired} is below min value {min} for the AutoScalingGroup.")
            }
            _ => {
                group::edit(self, &group.spec.name, |group| group.spec.sizes.desired = desired);
                // At once, so that the caller sees the machines that are on their way.
                scaling::sync(self, &group.spec.name);
                return Ok(());
            }
        };
        Err(CloudError::bad_request("ValidationError", fault))
    }

    /// TerminateInstanceInAutoScalingGroup: the Node goes at once, with no drain. Without `decrement` it is replaced.
    /// `why` is a clause for the timeline, such as "it was empty for 10m".
    pub fn terminate_instance(
        &mut self,
        node: &str,
        decrement: bool,
        by: Remover,
        why: Grounds,
    ) -> Result<(), CloudError> {
        let refuse = |message: String| CloudError::bad_request("ValidationError", message);
        let instance = self.cloud.instance(node).cloned();
        let instance = instance.ok_or_else(|| refuse(format!("No managed instance found for node {node}")))?;
        if decrement && instance.is_counted() {
            let Sizes { min, desired, .. } = self.cloud.describe_group("", &instance.group)?.spec.sizes;
            if desired <= min {
                return Err(refuse(format!(
                    "Currently, desiredSize equals minSize ({min}). Terminating instance without replacement will \
                     violate group's min size constraint."
                )));
            }
            group::edit(self, &instance.group, |group| group.spec.sizes.desired -= 1);
        }
        instances::terminate(self, &instance.node, by, why);
        Ok(())
    }
}
