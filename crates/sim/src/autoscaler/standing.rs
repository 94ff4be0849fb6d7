//! Why the autoscaler keeps a node, or when it will remove it: as data, and as its log has it.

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

/// To three places, so that a node just over the threshold does not seem to be on it.
fn percent(share: f64) -> String {
    format!("{}%", (share * 1e5).round() / 1e3)
}

impl Standing {
    /// The pod that keeps the node.
    pub fn pod(&self) -> Option<&Key> {
        match self {
            Self::Kept { why: Keep::Blocked { pod, .. } | Keep::NowhereToGo { pod, .. }, .. } => Some(pod),
            _ => None,
        }
    }

    /// The line that the real program logs for it, where people go looking for one.
    pub fn log_line(&self, node: &str) -> Option<String> {
        let Self::Kept { why, .. } = self else { return None };
        Some(match why {
            Keep::AtMinimum { size, min, .. } => {
                format!("Skipping {node} - node group min size reached (current: {size}, min: {min})")
            }
            Keep::OthersGoFirst { .. } => format!("Skipping {node} - node group min size reached"),
            Keep::Annotated => {
                format!("Skipping {node} from delete consideration - the node is marked as no scale down")
            }
            Keep::Busy { resource, share, .. } => format!(
                "Node {node} unremovable: {resource} requested ({} of allocatable) is above the scale-down utilization \
                 threshold",
                percent(*share)
            ),
            Keep::Blocked { by: Blocker::EvictionRefused, .. } => return None,
            Keep::Blocked { pod, by } => format!("Node {node} cannot be removed: {}", by.log(pod)),
            Keep::NowhereToGo { placed, pods, .. } => {
                format!("Node {node} is not suitable for removal: can reschedule only {placed} out of {pods} pods")
            }
            _ => return None,
        })
    }
}

impl Blocker {
    pub(super) fn log(&self, pod: &Key) -> String {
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
