//! Why a scaler keeps a node, or when it will remove it.

use skewlab_api::{Key, ObjectId, Str, Timestamp};

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    /// With `recheck`, the cluster has changed since this was found, and the node is not looked at again before then.
    Kept {
        why: Keep,
        recheck: Option<Timestamp>,
    },
    /// `due` is past while the node waits for other removals to end. `pods` would have to move.
    Unneeded {
        since: Timestamp,
        due: Timestamp,
        cooling_down: bool,
        pods: usize,
    },
    Removing,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Keep {
    ClusterUnhealthy,
    NoGroup,
    /// `--nodes` does not name its group.
    Unmanaged {
        group: Str,
    },
    LeavingWithGroup,
    ScaleDownOff,
    Starting,
    AtMinimum {
        group: Str,
        size: usize,
        min: usize,
    },
    GroupCoolingDown {
        until: Timestamp,
    },
    Annotated,
    Unmeasurable,
    Unready,
    Busy {
        resource: &'static str,
        share: f64,
        threshold: f64,
    },
    /// So many nodes are unneeded already that this one was not tried.
    Backlog,
    Blocked {
        pod: Key,
        by: Blocker,
    },
    /// `placed` of the node's `pods` had found a home when this one found none.
    NowhereToGo {
        pod: Key,
        placed: usize,
        pods: usize,
    },
    /// It is unneeded, but the nodes that go before it bring its group to the minimum.
    OthersGoFirst {
        group: Str,
        min: usize,
    },
    ClusterMinimum {
        resource: &'static str,
    },
}

/// Why a pod may not be moved.
#[derive(Clone, Debug, PartialEq)]
pub enum Blocker {
    ControllerGone {
        owner: ObjectId,
    },
    TooFewReplicas {
        replicas: i32,
        least: i64,
    },
    NoController,
    CustomController {
        kind: Str,
    },
    SystemPod {
        until: Timestamp,
    },
    NotSafeToEvict,
    LocalStorage {
        volumes: Vec<Str>,
    },
    /// With `spent_elsewhere`, the budget has room, which the drains of other unneeded nodes will use.
    Budget {
        budget: Key,
        spent_elsewhere: bool,
    },
    /// A drain was tried, and called off.
    EvictionRefused,
}

impl Standing {
    /// The pod that keeps the node.
    pub fn pod(&self) -> Option<&Key> {
        match self {
            Self::Kept { why: Keep::Blocked { pod, .. } | Keep::NowhereToGo { pod, .. }, .. } => Some(pod),
            _ => None,
        }
    }
}

impl Blocker {
    /// In the words of Cluster Autoscaler's log and events.
    pub fn message(&self, pod: &Key) -> String {
        let name = &pod.name;
        match self {
            Self::ControllerGone { owner } => {
                format!("{} for {pod} is not available", owner.kind.name().to_lowercase())
            }
            Self::TooFewReplicas { replicas, least } => {
                format!("replication controller for {pod} has too few replicas spec: {replicas} min: {least}")
            }
            Self::NoController | Self::CustomController { .. } => format!("{pod} is not replicated"),
            Self::SystemPod { .. } => {
                format!("non-daemonset, non-mirrored, non-pdb-assigned kube-system pod present: {name}")
            }
            Self::NotSafeToEvict => format!("pod annotated as not safe to evict present: {name}"),
            Self::LocalStorage { .. } => format!("pod with local storage present: {name}"),
            Self::Budget { .. } | Self::EvictionRefused => format!("not enough pod disruption budget to move {pod}"),
        }
    }
}
