//! The calls of the EKS, Auto Scaling and EC2 APIs, with their refusals.

use std::{collections::BTreeSet, fmt, rc::Rc};

use skewlab_api::{IntOrPercent, Labels, Object, ResourceList, Str, Taint, spelling::closest, validate};
use skewlab_manifest::Origin;
use skewlab_phrase::phrase;

use super::{
    Cloud, GroupSpec, GroupStatus, Instance, MachineSpec, NodeGroup, RemovalReason, Remover, Sizes, Update, UpdateKind,
    UpdateStatus, UpdateStrategy,
    drain::{self, Cause},
    group, group_of, instances,
    lifecycle::{self, EKS},
    scaling,
};
use crate::{
    aws::{Image, InstanceType},
    world::World,
};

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
    pub asg_tags: Option<Labels>,
    pub max_unavailable: Option<IntOrPercent>,
    pub update_strategy: Option<UpdateStrategy>,
    /// Only of a self-managed group.
    pub zones: Option<Vec<Str>>,
}

impl GroupUpdate {
    fn applied_to(self, spec: &GroupSpec) -> GroupSpec {
        let (old, Sizes { min, max, desired }) = (spec.clone(), spec.sizes);
        let desired = self.desired.unwrap_or(desired);
        let (min, max) = if spec.is_inferred { (min.min(desired), max.max(desired)) } else { (min, max) };
        GroupSpec {
            sizes: Sizes { min: self.min.unwrap_or(min), max: self.max.unwrap_or(max), desired },
            labels: self.labels.unwrap_or(old.labels),
            taints: self.taints.unwrap_or(old.taints),
            tags: self.tags.unwrap_or(old.tags),
            max_unavailable: self.max_unavailable.unwrap_or(old.max_unavailable),
            update_strategy: self.update_strategy.unwrap_or(old.update_strategy),
            asg_tags: self.asg_tags.unwrap_or(old.asg_tags),
            zones: self.zones.filter(|_| !old.managed).unwrap_or(old.zones),
            ..old
        }
    }
}

impl Sizes {
    fn fault(self, is_managed: bool) -> Option<String> {
        let Self { min, max, desired } = self;
        if max == 0 && is_managed {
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
        spec.sizes
            .fault(spec.managed)
            .map_or_else(|| self.check_machines(spec), |fault| Err(CloudError::invalid(fault)))
    }

    /// Whether the group can make a valid Node in each of its zones.
    pub(super) fn check_machines(&self, spec: &GroupSpec) -> Result<(), CloudError> {
        spec.instance_types().try_for_each(|name| check_type(name, &spec.allocatable))?;
        check_image(spec)?;
        let machine = self.machine_of(spec, &spec.instance_type, spec.spot);
        if spec.name.is_empty() || spec.zones.is_empty() || spec.taints.len() > 50 {
            return Err(CloudError::invalid(
                "A node group needs a name and at least one subnet, and has at most 50 taints",
            ));
        }
        spec.zones.iter().try_for_each(|zone| self.check_node(&machine, zone))
    }

    fn check_node(&self, machine: &MachineSpec, zone: &str) -> Result<(), CloudError> {
        let node = Object::from(self.node_of(machine, zone, "node")).to_json();
        validate::create(&node).first().map_or(Ok(()), |fault| Err(CloudError::invalid(fault.to_string())))
    }
}

fn check_type(instance_type: &str, allocatable: &ResourceList) -> Result<(), CloudError> {
    if allocatable.is_empty() && InstanceType::named(instance_type).is_none() {
        let hint = instance_type_hint(instance_type);
        return Err(CloudError::invalid(format!("Skewlab does not know the instance type {instance_type:?}. {hint}")));
    }
    Ok(())
}

/// A group has one image for all of its types, which is chosen for the first if none is named.
fn check_image(spec: &GroupSpec) -> Result<(), CloudError> {
    let ami_type = spec.image.ami_type_for(InstanceType::named(&spec.instance_type));
    let image = Image { ami_type, ..spec.image.clone() };
    let kinds = spec.instance_types().filter_map(|name| InstanceType::named(name));
    let (unfit, ami_type) =
        (Vec::from_iter(kinds.filter(|kind| !image.suits(kind)).map(|it| it.name)), &image.ami_type);
    match unfit.join(", ") {
        names if names.is_empty() => Ok(()),
        names => {
            Err(CloudError::invalid(format!("[{names}] is not a valid instance type for requested amiType {ami_type}")))
        }
    }
}

/// RunInstances: one machine, in no group. Returns the name of its Node, which registers a minute later as a part of
/// settling.
pub(crate) fn launch_instance(world: &mut World, spec: MachineSpec, zone: &str) -> Result<Str, CloudError> {
    check_type(&spec.instance_type, &spec.allocatable)?;
    Cloud::of(world).check_node(&spec, zone)?;
    Ok(instances::launch_alone(world, spec, zone))
}

/// CreateNodegroup. The group is CREATING for two minutes, which settling sits out.
pub(crate) fn create_node_group(world: &mut World, spec: GroupSpec) -> Result<Rc<NodeGroup>, CloudError> {
    let name = spec.name.clone();
    if Cloud::of(world).group(&name).is_some() {
        let message = format!("NodeGroup already exists with name {name} and cluster name {}", spec.cluster);
        return Err(CloudError::in_use(message));
    }
    Cloud::of(world).check(&spec)?;
    let group = add_group(world, spec, GroupStatus::Creating, None);
    group.record(world, EKS, "Creating", format!("Node group {name} is CREATING"));
    Ok(group)
}

/// A group of the start, which has long had its nodes.
pub(super) fn add_standing_group(world: &mut World, spec: GroupSpec, origin: Option<Origin>) {
    let group = add_group(world, spec, GroupStatus::Active, origin);
    let present = Cloud::of(world).instances(&group.spec.name).count();
    scaling::grow(world, &group, (group.spec.sizes.desired as usize).saturating_sub(present), true);
}

pub(super) fn add_group(
    world: &mut World,
    mut spec: GroupSpec,
    status: GroupStatus,
    origin: Option<Origin>,
) -> Rc<NodeGroup> {
    spec.zones = BTreeSet::from_iter(spec.zones).into_iter().collect();
    if !spec.other_types.is_empty() {
        world.assume(phrase!("assumed-first-type", group = &spec.name, instance = &spec.instance_type));
    }
    for setting in &spec.unread {
        world.assume(phrase!("assumed-unread-user-data", group = &spec.name, setting = setting));
    }
    let (name, now) = (spec.name.clone(), world.now);
    let uid = world.chance.uid("NodeGroup", "", &name);
    let (network, updates) = (Cloud::of(world).pod_network(), Vec::new());
    let group = NodeGroup { spec, status, uid, origin, created: now, modified: now, revision: 1, network, updates };
    group::put(world, &name, Some(group.clone()));
    let members = world.store.nodes.iter().filter(|node| group_of(node) == Some(&name));
    for node in members.cloned().collect::<Vec<_>>() {
        instances::adopt(world, &group, &node);
    }
    Rc::new(group)
}

/// UpdateNodegroupConfig. Labels and taints reach the nodes that are there. The group is UPDATING for a minute,
/// which settling sits out.
pub(crate) fn update_node_group(
    world: &mut World,
    cluster: &str,
    name: &str,
    update: GroupUpdate,
) -> Result<Update, CloudError> {
    let group = active_group(world, cluster, name)?;
    let (old, new) = (&group.spec, update.applied_to(&group.spec));
    Cloud::of(world).check(&new)?;
    let members = Cloud::of(world).instances(name).filter_map(|instance| world.store.nodes.named(&instance.node));
    // A self-managed group's are in its user data, which a machine reads once.
    for node in members.filter(|_| old.managed).cloned().collect::<Vec<_>>() {
        // Only the difference is sent, so what someone took off a node by hand stays off.
        world.edit(&*node, |node| {
            let labels = &mut node.metadata.labels;
            old.labels.keys().filter(|key| !new.labels.contains_key(key)).for_each(|key| labels.remove(key));
            for (key, value) in new.labels.iter().filter(|(key, value)| old.labels.get(key) != Some(value)) {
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
    Ok(begin_update(world, &group, UpdateKind::Config, |group| group.spec = new))
}

/// UpdateNodegroupVersion: replaces every node. Without `force`, a budget that holds a node for 15 minutes fails it.
pub(crate) fn upgrade_node_group(
    world: &mut World,
    cluster: &str,
    name: &str,
    version: Option<Str>,
    force: bool,
) -> Result<Update, CloudError> {
    let old = &active_group(world, cluster, name)?.spec;
    let new = GroupSpec { version: version.unwrap_or(old.version.clone()), ..old.clone() };
    roll_node_group(world, cluster, name, &new, force)
}

/// The same with another version of the launch template, or an instance refresh of a self-managed group.
pub(crate) fn roll_node_group(
    world: &mut World,
    cluster: &str,
    name: &str,
    new: &GroupSpec,
    force: bool,
) -> Result<Update, CloudError> {
    let group = active_group(world, cluster, name)?;
    let spec = group.spec.launching_as(new);
    Cloud::of(world).check_machines(&spec)?;
    lifecycle::begin_upgrade(world, &group);
    let (revision, network) = (next_revision(world, &group), Cloud::of(world).pod_network());
    Ok(begin_update(world, &group, UpdateKind::Version { force }, |group| {
        (group.spec, group.revision, group.network) = (spec, revision, network);
    }))
}

/// UpdateAutoScalingGroup with another version of the launch template, which only later machines have.
pub(crate) fn set_launch_template(world: &mut World, name: &str, new: &GroupSpec) -> Result<(), CloudError> {
    let group = Cloud::of(world).describe_group("", name)?.clone();
    let spec = group.spec.launching_as(new);
    Cloud::of(world).check_machines(&spec)?;
    if spec != group.spec {
        let revision = next_revision(world, &group);
        group::edit(world, &group.spec.name, |group| (group.spec, group.revision) = (spec, revision));
    }
    Ok(())
}

/// CreateOrUpdateTags and DeleteTags, on the Auto Scaling group itself. The tags are given in full.
pub(crate) fn set_asg_tags(world: &mut World, name: &str, tags: Labels) -> Result<(), CloudError> {
    let name = Cloud::of(world).describe_group("", name)?.spec.name.clone();
    group::edit(world, &name, |group| group.spec.asg_tags = tags);
    Ok(())
}

/// Above that of any machine that an earlier, failed update left behind.
fn next_revision(world: &World, group: &NodeGroup) -> u32 {
    let revisions = Cloud::of(world).instances(&group.spec.name).map(Instance::revision);
    revisions.fold(group.revision, u32::max) + 1
}

fn active_group(world: &World, cluster: &str, name: &str) -> Result<Rc<NodeGroup>, CloudError> {
    let group = Cloud::of(world).describe_group(cluster, name)?;
    if group.status != GroupStatus::Active {
        return Err(CloudError::in_use("Nodegroup cannot be updated as it is currently not in Active State".into()));
    }
    Ok(group.clone())
}

fn begin_update(world: &mut World, group: &NodeGroup, kind: UpdateKind, edit: impl FnOnce(&mut NodeGroup)) -> Update {
    let name = &group.spec.name;
    let id = world.chance.uid("Update", "", name);
    let update = Update { id, kind, status: UpdateStatus::InProgress, created: world.now };
    group::edit(world, name, |group| {
        (group.status, group.modified) = (GroupStatus::Updating, update.created);
        group.updates.push(update.clone());
        edit(group);
    });
    group.record(world, EKS, "Updating", format!("Node group {name} is UPDATING"));
    update
}

/// DeleteNodegroup. All its nodes drain at once, as a part of settling; its minutes in DELETING are a timer.
pub(crate) fn delete_node_group(world: &mut World, cluster: &str, name: &str) -> Result<Rc<NodeGroup>, CloudError> {
    let group = Cloud::of(world).describe_group(cluster, name)?.clone();
    if group.status != GroupStatus::Deleting {
        let now = world.now;
        group::edit(world, &group.spec.name, |group| (group.status, group.modified) = (GroupStatus::Deleting, now));
        group.record(world, EKS, "Deleting", format!("Node group {name} is DELETING"));
        for node in Cloud::of(world).instances(name).map(|instance| instance.node.clone()).collect::<Vec<_>>() {
            drain::begin(world, &node, Cause::GroupDeleted);
        }
    }
    Cloud::of(world).describe_group(cluster, name).cloned()
}

/// SetDesiredCapacity, on the Auto Scaling group itself: the group's status stays, and it picks the zones.
pub(crate) fn set_desired_size(world: &mut World, name: &str, desired: u32) -> Result<(), CloudError> {
    let group = Cloud::of(world).describe_group("", name)?.clone();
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
            group::edit(world, &group.spec.name, |group| group.spec.sizes.desired = desired);
            // At once, so that the caller sees the machines that are on their way.
            scaling::sync(world, &group.spec.name);
            return Ok(());
        }
    };
    Err(CloudError::bad_request("ValidationError", fault))
}

/// TerminateInstanceInAutoScalingGroup: the Node goes at once, with no drain. Without `decrement` it is replaced.
/// `why` is a clause for the timeline, such as "it was empty for 10m".
pub(crate) fn terminate_instance(
    world: &mut World,
    node: &str,
    decrement: bool,
    by: Remover,
    why: RemovalReason,
) -> Result<(), CloudError> {
    let refuse = |message: String| CloudError::bad_request("ValidationError", message);
    if let Some(node) = world.store.nodes.named(node).cloned() {
        instances::adopt_alone(world, &node);
    }
    let instance = Cloud::of(world).instance(node).cloned();
    let instance = instance.ok_or_else(|| refuse(format!("No managed instance found for node {node}")))?;
    if decrement
        && instance.is_counted()
        && let Some(group) = instance.group()
    {
        let Sizes { min, desired, .. } = Cloud::of(world).describe_group("", group)?.spec.sizes;
        if desired <= min {
            return Err(refuse(format!(
                "Currently, desiredSize equals minSize ({min}). Terminating instance without replacement will \
                 violate group's min size constraint."
            )));
        }
        group::edit(world, group, |group| group.spec.sizes.desired -= 1);
    }
    instances::terminate(world, &instance.node, by, why);
    Ok(())
}
