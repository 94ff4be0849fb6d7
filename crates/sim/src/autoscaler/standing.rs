//! Why the autoscaler keeps a node, or when it will remove it: as data, in plain words, and as its log has it.

use skewlab_api::{Key, ObjectId, Str, Timestamp};

use super::marks::{SAFE_TO_EVICT, SAFE_TO_EVICT_VOLUMES, SCALE_DOWN_DISABLED};
use crate::commands::age;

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
    /// For a badge.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Kept { why, .. } => why.label(),
            Self::Unneeded { .. } => "unneeded",
            Self::Removing => "being removed",
        }
    }

    /// The pod that keeps the node.
    pub fn pod(&self) -> Option<&Key> {
        match self {
            Self::Kept { why: Keep::Blocked { pod, .. } | Keep::NowhereToGo { pod, .. }, .. } => Some(pod),
            _ => None,
        }
    }

    pub fn words(&self, now: Timestamp) -> String {
        match self {
            Self::Kept { why, recheck: None } => format!("The autoscaler keeps it: {}.", why.words(now)),
            Self::Kept { why, recheck: Some(time) } => format!(
                "The autoscaler keeps it on what it last found: {}. It looks again in {}.",
                why.words(now),
                age(time.since(now))
            ),
            Self::Unneeded { due, cooling_down, pods, .. } => {
                let state = match pods {
                    0 => "It has no pod to move".to_owned(),
                    1 => "It is little used, and its pod fits elsewhere".to_owned(),
                    _ => format!("It is little used, and its {pods} pods fit elsewhere"),
                };
                let when = match age(due.since(now)) {
                    _ if *due <= now => "once the removals before it are done".to_owned(),
                    left if *cooling_down => format!("in {left}, when the cool-down after its last action ends"),
                    left => format!("in {left}"),
                };
                format!("{state}. The autoscaler removes it {when}.")
            }
            Self::Removing => "The autoscaler has tainted it, and removes it once its pods have left.".into(),
        }
    }

    /// What would let the autoscaler remove the node, where that is in the user's hands.
    pub fn remedy(&self) -> Option<String> {
        let Self::Kept { why, .. } = self else { return None };
        Some(match why {
            Keep::NoGroup => "Describe its group with a NodeGroup, if it has one.".into(),
            Keep::AtMinimum { group, .. } | Keep::OthersGoFirst { group, .. } => {
                format!("Lower the minimum size of {group}.")
            }
            Keep::Annotated => format!("Remove the node's annotation {SCALE_DOWN_DISABLED}."),
            Keep::Busy { .. } => "Lower its pods' requests, or raise --scale-down-utilization-threshold.".into(),
            Keep::Blocked { by, .. } => by.remedy(),
            _ => return None,
        })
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

impl Keep {
    fn label(&self) -> &'static str {
        match self {
            Self::ClusterUnhealthy => "autoscaler halted",
            Self::NoGroup | Self::Unmanaged { .. } => "not autoscaled",
            Self::LeavingWithGroup => "leaving",
            Self::ScaleDownOff | Self::Annotated => "scale-down disabled",
            Self::Starting => "starting",
            Self::AtMinimum { .. } | Self::OthersGoFirst { .. } | Self::ClusterMinimum { .. } => "at minimum",
            Self::GroupCoolingDown { .. } => "cool-down",
            Self::Unmeasurable | Self::Unready => "unready",
            Self::Busy { .. } => "busy",
            Self::Backlog => "not yet tried",
            Self::NowhereToGo { .. } => "nowhere to move",
            Self::Blocked { by, .. } => match by {
                Blocker::ControllerGone { .. } | Blocker::NoController => "bare pod",
                Blocker::TooFewReplicas { .. } => "too few replicas",
                Blocker::CustomController { .. } => "custom controller",
                Blocker::SystemPod { .. } => "kube-system pod",
                Blocker::NotSafeToEvict => "not safe to evict",
                Blocker::LocalStorage { .. } => "local storage",
                Blocker::Budget { .. } | Blocker::EvictionRefused => "disruption budget",
            },
        }
    }

    fn words(&self, now: Timestamp) -> String {
        match self {
            Self::ClusterUnhealthy => "too many nodes are unready, so it does nothing at all".into(),
            Self::NoGroup => "it is in no node group".into(),
            Self::Unmanaged { group } => format!("--nodes does not name its group, {group}"),
            Self::LeavingWithGroup => "its Auto Scaling group is already draining it".into(),
            Self::ScaleDownOff => "--scale-down-enabled is false".into(),
            Self::Starting => "it has a startup taint, so it counts as still on its way".into(),
            Self::AtMinimum { group, min, .. } => format!("group {group} may not go below {min}"),
            Self::GroupCoolingDown { until } => {
                format!("its group has just changed size, and is left alone for {} more", age(until.since(now)))
            }
            Self::Annotated => format!("it has the annotation {SCALE_DOWN_DISABLED}: \"true\""),
            Self::Unmeasurable => "it reports no allocatable CPU or memory to measure its use by".into(),
            Self::Unready => "it is not Ready, and --scale-down-unready-enabled is false".into(),
            Self::Busy { resource, share, threshold } => format!(
                "its pods request {} of its {resource}, and only a node at {} or less may go",
                percent(*share),
                percent(*threshold)
            ),
            Self::Backlog => "it has found as many unneeded nodes as it can remove for now".into(),
            Self::Blocked { pod, by } => format!("pod {pod} {}", by.words(now)),
            Self::NowhereToGo { pod, .. } => format!("pod {pod} would fit on no other node"),
            Self::OthersGoFirst { group, min } => {
                format!("it is unneeded, but other nodes go first, and group {group} may not go below {min}")
            }
            Self::ClusterMinimum { resource } => {
                format!("it is unneeded, but the cluster would be left with less {resource} than its flags allow")
            }
        }
    }
}

impl Blocker {
    /// The rest of a sentence about the pod.
    fn words(&self, now: Timestamp) -> String {
        match self {
            Self::ControllerGone { owner } => format!("belongs to {} {}, which is gone", owner.kind, owner.key.name),
            Self::TooFewReplicas { replicas, least } => {
                format!("is one of {replicas}, and --min-replica-count is {least}")
            }
            Self::NoController => "has no controller that would replace it".into(),
            Self::CustomController { kind } => format!("belongs to a {kind}, a kind that the autoscaler does not know"),
            Self::SystemPod { until } if *until > now => format!(
                "is in kube-system and has no disruption budget, which protects it for {} more",
                age(until.since(now))
            ),
            Self::SystemPod { .. } => "is in kube-system and has no disruption budget".into(),
            Self::NotSafeToEvict => format!("has the annotation {SAFE_TO_EVICT}: \"false\""),
            Self::LocalStorage { volumes } => format!("has local storage ({})", volumes.join(", ")),
            Self::Budget { budget, spent_elsewhere: false } => {
                format!("is covered by the budget {}, which allows no disruption", budget.name)
            }
            Self::Budget { budget, spent_elsewhere: true } => {
                format!("is covered by the budget {}, whose disruptions go to other nodes first", budget.name)
            }
            Self::EvictionRefused => {
                "could not be evicted past its disruption budget, so a drain was called off".into()
            }
        }
    }

    fn remedy(&self) -> String {
        let annotate = format!("Annotate the pod, in its template if it has one, with {SAFE_TO_EVICT}: \"true\"");
        match self {
            Self::ControllerGone { .. } => "Delete the pod.".into(),
            Self::TooFewReplicas { .. } => "Add replicas, or lower --min-replica-count.".into(),
            Self::NoController => format!("Annotate the pod with {SAFE_TO_EVICT}: \"true\". Nothing will replace it."),
            Self::CustomController { .. } => {
                format!("{annotate}, or pass --skip-nodes-with-custom-controller-pods=false.")
            }
            Self::SystemPod { .. } => format!("{annotate}, or give it a PodDisruptionBudget."),
            Self::NotSafeToEvict => format!("Remove the pod's annotation {SAFE_TO_EVICT}."),
            Self::LocalStorage { volumes } => format!(
                "If the data may be lost, annotate the pod, in its template if it has one, with \
                 {SAFE_TO_EVICT_VOLUMES}: \"{}\".",
                volumes.join(",")
            ),
            Self::Budget { .. } | Self::EvictionRefused => "Add replicas, or loosen the budget.".into(),
        }
    }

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
