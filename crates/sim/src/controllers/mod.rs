//! The controllers. Each is a function that looks at one object and moves the cluster toward what it asks for;
//! `watch` decides when it is called.

pub(crate) mod budget;
mod claims;
mod daemon_set;
mod deployment;
pub(crate) mod garbage;
pub(crate) mod job;
mod news;
pub(crate) mod node_lifecycle;
mod pods;
pub(crate) mod provisioner;
mod replica_set;
pub(crate) mod revisions;
mod stateful_set;
pub(crate) mod strays;
mod taint_eviction;
mod volumes;

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use skewlab_api::{Key, Kind, ObjectId, Pod, ReplicaSet, ReplicationController, Str, Timestamp};

use crate::{Cluster, admission::quota, autoscaler, cloud, kubelet, shared_status::SharedStatus};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Task {
    Deployment(Key),
    ReplicaSet(Key),
    ReplicationController(Key),
    StatefulSet(Key),
    DaemonSet(Key),
    Job(Key),
    Budget(Key),
    Quota(Key),
    Claim(Key),
    Volume(Key),
    Provision(Key),
    EphemeralVolumes(Key),
    Bind(Key),
    Kubelet(Key),
    NodeMemory(Str),
    NodeLifecycle(Key),
    ZoneEviction,
    TaintEviction(Key),
    /// An object, and the uid of its owner that is gone.
    Collect(ObjectId, Str),
    Finalize(ObjectId),
    CollectPods(Key),
    EmptyNamespace(Key),
    ReplaceStrays,
    Cloud(cloud::Task),
    Autoscaler(autoscaler::Task),
}

impl Task {
    /// The controller that acts on an object's spec.
    pub fn managing(ObjectId { kind, key }: ObjectId) -> Option<Self> {
        Some(match kind {
            Kind::Deployment => Self::Deployment(key),
            Kind::ReplicaSet => Self::ReplicaSet(key),
            Kind::ReplicationController => Self::ReplicationController(key),
            Kind::StatefulSet => Self::StatefulSet(key),
            Kind::DaemonSet => Self::DaemonSet(key),
            Kind::Job => Self::Job(key),
            Kind::PodDisruptionBudget => Self::Budget(key),
            Kind::ResourceQuota => Self::Quota(key),
            Kind::PersistentVolumeClaim => Self::Claim(key),
            Kind::PersistentVolume => Self::Volume(key),
            _ => return None,
        })
    }

    /// Such a task runs after the others, so that it reads their results once and up to date.
    pub fn sums_up_others(&self) -> bool {
        matches!(self, Self::Deployment(_) | Self::Budget(_) | Self::Quota(_) | Self::ZoneEviction)
    }

    pub fn run(&self, cluster: &mut Cluster) {
        match self {
            Self::Deployment(key) => deployment::sync(cluster, key),
            Self::ReplicaSet(key) => replica_set::sync::<ReplicaSet>(cluster, key),
            Self::ReplicationController(key) => replica_set::sync::<ReplicationController>(cluster, key),
            Self::StatefulSet(key) => stateful_set::sync(cluster, key),
            Self::DaemonSet(key) => daemon_set::sync(cluster, key),
            Self::Job(key) => job::sync(cluster, key),
            Self::Budget(key) => budget::sync(cluster, key),
            Self::Quota(key) => quota::recount(cluster, key),
            Self::Claim(key) => claims::sync(cluster, key),
            Self::Volume(key) => volumes::sync(cluster, key),
            Self::Provision(key) => provisioner::sync(cluster, key),
            Self::EphemeralVolumes(key) => claims::create_ephemeral(cluster, key),
            Self::Bind(key) => cluster.finish_binding(key),
            Self::Kubelet(key) => kubelet::sync(cluster, key),
            Self::NodeMemory(name) => kubelet::memory::relieve(cluster, name),
            Self::NodeLifecycle(key) => node_lifecycle::sync(cluster, key),
            Self::ZoneEviction => node_lifecycle::pace_evictions(cluster),
            Self::TaintEviction(key) => taint_eviction::sync(cluster, key),
            Self::Collect(id, owner) => garbage::collect(cluster, id, owner),
            Self::Finalize(id) => garbage::finalize(cluster, id),
            Self::CollectPods(node) => garbage::collect_pods(cluster, node),
            Self::EmptyNamespace(key) => garbage::empty_namespace(cluster, key),
            Self::ReplaceStrays => strays::replace(cluster),
            Self::Cloud(task) => task.run(cluster),
            Self::Autoscaler(task) => task.run(cluster),
        }
    }
}

/// What controllers remember outside the store, as the real ones do in their own memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    /// Tasks that admission or the cloud refused, to be tried again when that might go otherwise.
    pub refused: BTreeSet<Task>,
    pub budgets: budget::Coverage,
    pub stateful_sets: BTreeMap<Key, stateful_set::Roster>,
    pub daemon_sets: BTreeMap<Key, daemon_set::Roster>,
    /// By the Job's uid.
    pub jobs: BTreeMap<Str, job::Endings>,
    /// By the claim's uid: when its disk was ordered.
    pub ordered: BTreeMap<Str, Timestamp>,
    /// By the pod's uid: when a taint that it tolerates for a while evicts it.
    pub eviction_due: BTreeMap<Str, Timestamp>,
    /// By the DaemonSet's uid and the node: how often a pod failed there, and when it was last replaced.
    pub daemon_failures: BTreeMap<(Str, Str), (u32, Timestamp)>,
    pub strays: Vec<Rc<Pod>>,
    pub started: SharedStatus,
    /// By the node's uid.
    pub silent_since: BTreeMap<Str, Timestamp>,
    /// By the pod's uid.
    pub crashes: BTreeMap<Str, kubelet::oom::Crashes>,
    pub last_short_of_memory: BTreeMap<Str, Timestamp>,
    /// The nodes, by name, on which a pod was told how much memory to use.
    pub memory_watched: BTreeSet<Str>,
    pub has_unready_nodes: bool,
    /// By region and zone: when a node there last got a NoExecute taint for being unready.
    pub last_tainted: BTreeMap<(Str, Str), Timestamp>,
    pub stopped_zones: BTreeSet<(Str, Str)>,
}
