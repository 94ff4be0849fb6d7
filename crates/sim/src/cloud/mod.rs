//! An EKS-like cloud: node groups, their Auto Scaling groups, and disks.
//!
//! It lives beside the store, as AWS lives beside a cluster. [`Cloud`] is what can be read of it; the calls that
//! change it are methods of [`Cluster`], such as [`Cluster::create_node_group`].

mod api;
mod attach;
mod cost;
mod disks;
mod documents;
mod drain;
mod grounds;
mod group;
mod history;
mod instance_types;
mod instances;
mod lifecycle;
mod machine;
mod scaling;
mod zones;

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

pub use api::{CloudError, GroupUpdate};
pub(crate) use attach::attach_disks;
pub use cost::{Cost, PRICES_AS_OF, node_cents_per_month};
pub use disks::{Disk, DiskState};
pub use documents::groups_in;
pub(crate) use documents::{admit, start};
pub use grounds::Grounds;
pub use group::{GROUP_LABEL, GroupSpec, GroupStatus, NodeGroup, Sizes, Update, UpdateKind, UpdateStatus};
pub use instance_types::InstanceType;
pub use instances::{Instance, InstanceState, Removal, Remover};
use skewlab_api::{Node, Object, Str};
use skewlab_phrase::Phrase;
pub use zones::region_of;

use self::history::History;
use crate::{Assumption, Change, Cluster, Store, controllers};

#[derive(Clone, Debug, Default)]
pub struct Cloud {
    groups: History<NodeGroup>,
    /// By the group's name.
    activities: BTreeMap<Str, lifecycle::Activity>,
    /// By the node's name.
    instances: BTreeMap<Str, Instance>,
    /// Nodes that have just left the store, and whose going nobody has answered for yet.
    departed: BTreeMap<Str, Rc<Node>>,
    removals: Vec<Removal>,
    disks: History<Disk>,
    /// So that a PersistentVolume that still names one does not bring it back.
    deleted_disks: BTreeSet<Str>,
    attachments: attach::Attachments,
    zones: zones::Zones,
}

impl Cloud {
    /// By name.
    pub fn groups(&self) -> impl Iterator<Item = &Rc<NodeGroup>> {
        self.groups.values()
    }

    pub fn group(&self, name: &str) -> Option<&Rc<NodeGroup>> {
        self.groups.get(name)
    }

    /// The groups as they were at a position of the store's log.
    pub fn groups_at(&self, position: usize) -> Vec<Rc<NodeGroup>> {
        self.groups.at(position)
    }

    /// A group's machines, with those that have no Node yet.
    pub fn instances<'a>(&'a self, group: &'a str) -> impl Iterator<Item = &'a Instance> {
        self.instances.values().filter(move |instance| instance.group == group)
    }

    /// The machine behind a node, if the node is in a group.
    pub fn instance(&self, node: &str) -> Option<&Instance> {
        self.instances.get(node)
    }

    /// Every node that has been removed, and by whom, the earliest first.
    pub fn removals(&self) -> &[Removal] {
        &self.removals
    }

    /// By id.
    pub fn disks(&self) -> impl Iterator<Item = &Rc<Disk>> {
        self.disks.values()
    }

    /// The disks as they were at a position of the store's log.
    pub fn disks_at(&self, position: usize) -> Vec<Rc<Disk>> {
        self.disks.at(position)
    }

    /// The monthly cost at the moment that `store` shows: the cluster's own, or one from [`Store::at`].
    pub fn cost(&self, store: &Store) -> Cost {
        Cost::of(store, &self.disks_at(store.log().len()))
    }
}

/// Each has at most one appointment, so what settles and what is a timer have separate tasks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Task {
    Instance(Str),
    Scale(Str),
    Rebalance(Str),
    Status(Str),
    Delete(Str),
    Detach(Str),
}

impl Task {
    pub fn run(&self, cluster: &mut Cluster) {
        match self {
            Self::Instance(node) => instances::sync(cluster, node),
            Self::Scale(group) => scaling::sync(cluster, group),
            Self::Rebalance(group) => scaling::rebalance(cluster, group),
            Self::Status(group) => lifecycle::sync(cluster, group),
            // Refused only if the group is gone already.
            Self::Delete(group) => drop(cluster.delete_node_group("", group)),
            Self::Detach(disk) => attach::detach(cluster, disk),
        }
    }

    fn wake(self, cluster: &mut Cluster) {
        cluster.agenda.wake(self.into());
    }
}

impl From<Task> for controllers::Task {
    fn from(task: Task) -> Self {
        Self::Cloud(task)
    }
}

pub(crate) fn observe(cluster: &mut Cluster, change: &Change) {
    let is_removed = change.new.is_none();
    match change.object() {
        Object::Node(node) => {
            cluster.cloud.zones.learn_from(node);
            instances::on_node(cluster, node, is_removed);
            attach::on_node(cluster, node, is_removed);
            if let (Some(old), Some(new)) = change.sides() {
                attach::on_node_edit(cluster, old, new);
            }
        }
        Object::Pod(pod) => {
            drain::on_pod(cluster, pod, is_removed);
            attach::on_pod(cluster, pod, is_removed);
        }
        Object::PersistentVolume(volume) => disks::on_volume(cluster, volume, is_removed),
        Object::PodDisruptionBudget(_) => drain::retry_all(cluster),
        Object::Other(other) if is_removed => documents::on_removed(cluster, other),
        _ => {}
    }
}

fn assume(cluster: &mut Cluster, sentence: Phrase) {
    cluster.assumptions.insert(Assumption::Outside(sentence));
}
