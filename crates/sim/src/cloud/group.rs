//! A managed node group: what was asked for, and where it stands.

use std::fmt;

use skewlab_api::{IntOrPercent, Key, Kind, Labels, ObjectId, ResourceList, Str, Taint, Timestamp};
use skewlab_manifest::Origin;

use super::{CLOUD, MachineSpec, Work};
use crate::{
    aws::{
        labels::{self, GROUP_LABEL},
        names,
    },
    world::{Notice, Source, World},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub min: u32,
    pub max: u32,
    pub desired: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GroupSpec {
    pub name: Str,
    /// Empty if the input names no cluster; the group then answers to any name.
    pub cluster: Str,
    pub zones: Vec<Str>,
    /// Only reported. `zones` decides where nodes go.
    pub subnets: Vec<Str>,
    pub sizes: Sizes,
    /// Of Kubernetes, such as `1.34`. It is only reported.
    pub version: Str,
    /// May be empty or unknown if there is `allocatable`.
    pub instance_type: Str,
    /// Overrides what the instance type gives, resource by resource.
    pub allocatable: ResourceList,
    pub labels: Labels,
    pub taints: Vec<Taint>,
    pub tags: Labels,
    pub spot: bool,
    /// The root disk.
    pub disk_gib: u32,
    /// How many nodes a version update drains at once.
    pub max_unavailable: IntOrPercent,
    /// False if the process AZRebalance is suspended.
    pub rebalances: bool,
}

impl GroupSpec {
    /// With the EKS API's defaults, and no zone yet.
    pub fn new(name: impl Into<Str>) -> Self {
        Self {
            name: name.into(),
            cluster: Str::default(),
            zones: Vec::new(),
            subnets: Vec::new(),
            sizes: Sizes { min: 1, max: 2, desired: 2 },
            version: "1.34".into(),
            instance_type: "t3.medium".into(),
            allocatable: ResourceList::new(),
            labels: Labels::default(),
            taints: Vec::new(),
            tags: Labels::default(),
            spot: false,
            disk_gib: 20,
            max_unavailable: IntOrPercent::Int(1),
            rebalances: true,
        }
    }

    pub fn capacity_type(&self) -> &'static str {
        if self.spot { "SPOT" } else { "ON_DEMAND" }
    }

    /// What it launches at a revision of its launch template.
    pub(super) fn machine(&self, revision: u32) -> MachineSpec {
        let mut all = Labels::default().with(labels::CAPACITY_TYPE, self.capacity_type());
        all.insert(labels::IMAGE, names::image_id(revision));
        self.labels.iter().for_each(|(key, value)| all.insert(key.clone(), value.clone()));
        MachineSpec {
            instance_type: self.instance_type.clone(),
            version: self.version.clone(),
            disk_gib: self.disk_gib,
            allocatable: self.allocatable.clone(),
            labels: all.with(GROUP_LABEL, self.name.clone()),
            taints: self.taints.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupStatus {
    Creating,
    Active,
    Updating,
    Deleting,
    CreateFailed,
}

/// As the EKS API spells it.
impl fmt::Display for GroupStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Creating => "CREATING",
            Self::Active => "ACTIVE",
            Self::Updating => "UPDATING",
            Self::Deleting => "DELETING",
            Self::CreateFailed => "CREATE_FAILED",
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Update {
    pub id: Str,
    pub kind: UpdateKind,
    pub status: UpdateStatus,
    pub created: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateKind {
    Config,
    /// With `force`, a budget does not fail it.
    Version {
        force: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UpdateStatus {
    InProgress,
    Successful,
    /// This node was not empty in time.
    PodEvictionFailure(Str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct NodeGroup {
    pub spec: GroupSpec,
    pub status: GroupStatus,
    pub uid: Str,
    /// The NodeGroup or ClusterConfig that the scenario's text has for it.
    pub origin: Option<Origin>,
    pub created: Timestamp,
    /// When the latest create, update or delete was asked for.
    pub modified: Timestamp,
    /// Of its launch template. A version update raises it.
    pub revision: u32,
    /// The earliest first.
    pub updates: Vec<Update>,
}

impl NodeGroup {
    /// What its events and timers are filed under.
    pub fn id(&self) -> ObjectId {
        ObjectId { kind: Kind::Other("NodeGroup".into()), key: Key::global(self.spec.name.clone()) }
    }

    pub(super) fn record(&self, world: &mut World, source: Source, reason: &'static str, message: String) {
        source.record(world, (self.id(), self.uid.clone()), false, reason, message);
    }

    pub(super) fn warn(&self, world: &mut World, source: Source, reason: &'static str, message: String) {
        source.record(world, (self.id(), self.uid.clone()), true, reason, message);
    }
}

/// Stores a group, or removes one, and lets its controllers look at it.
pub(super) fn put(world: &mut World, name: &Str, group: Option<NodeGroup>) {
    let moment = world.new_moment();
    world.memory[&CLOUD].groups.set(moment, name, group);
    world.agenda.wake(Work::Scale(name.clone()));
    world.announce(Notice::GroupsChanged);
}

pub(super) fn edit(world: &mut World, name: &Str, edit: impl FnOnce(&mut NodeGroup)) {
    let Some(old) = world.memory[&CLOUD].groups.get(name) else { return };
    let mut new = NodeGroup::clone(old);
    edit(&mut new);
    if new != **old {
        put(world, name, Some(new));
    }
}
