//! The board's reasons in English.

use skewlab_api::{CPU, Pod};
use skewlab_scheduler::{Decision, Reason};
use skewlab_sim::Cluster;

/// Why a pod has no node, in a few words and without working its attempt out again.
pub fn brief_reason(cluster: &Cluster, position: usize, pod: &Pod) -> String {
    if pod.reserved_node.is_some() {
        return "waiting for its disk".into();
    } else if !pod.status.nominated_node_name.is_empty() {
        return "waiting for its victims to leave".into();
    } else if cluster.scheduler().is_gated(pod) {
        return "scheduling gate".into();
    } else if !cluster.scheduler().profiles().has(&pod.spec.scheduler_name) {
        return "no such scheduler".into();
    }
    let Some(Decision::Fail(failure)) = cluster.latest_attempt(pod, position).map(|attempt| &attempt.decision) else {
        return "not tried yet".into();
    };
    match &failure.causes {
        Err(skewlab_scheduler::PodReason::NoNodes) => "no nodes".into(),
        Err(skewlab_scheduler::PodReason::ConflictingNodeNames) => "node affinity not met".into(),
        Err(skewlab_scheduler::PodReason::ClaimMissing { .. }) => "claim missing".into(),
        Err(_) => "claim has no volume".into(),
        Ok(causes) => {
            let mut words: Vec<_> =
                causes.iter().filter(|cause| **cause != Reason::NotNamed || causes.len() == 1).map(brief).collect();
            words.dedup();
            words.join(", ")
        }
    }
}

/// The same in a few words, which nodes can share.
fn brief(reason: &Reason) -> String {
    match reason {
        Reason::NotNamed | Reason::OtherNodeRequested { .. } => "pinned to another node".into(),
        Reason::Cordoned => "cordoned".into(),
        Reason::Untolerated { .. } => "untolerated taint".into(),
        Reason::EnforcedAffinity | Reason::NodeAffinity => "node affinity not met".into(),
        Reason::NodeSelector { .. } => "nodeSelector not met".into(),
        Reason::PortInUse { .. } => "host port taken".into(),
        Reason::TooManyPods { .. } => "no pod slot".into(),
        Reason::Insufficient { resource, .. } => {
            format!("not enough {}", if resource == CPU { "CPU" } else { resource })
        }
        Reason::DiskInUse { .. } | Reason::SinglePodClaimInUse { .. } => "disk in use".into(),
        Reason::TooManyVolumes { .. } => "no disk slot".into(),
        Reason::VolumeElsewhere { volume, .. } if volume.zones().is_empty() => "volume on another node".into(),
        Reason::VolumeElsewhere { .. } | Reason::VolumeLabelledElsewhere { .. } => "disk in another zone".into(),
        Reason::NoVolumeToBind { .. } | Reason::VolumeMissing { .. } => "no volume to bind".into(),
        Reason::NoStorageCapacity { .. } => "no room for its disk".into(),
        Reason::NoTopologyLabel { .. } => "topology label missing".into(),
        Reason::TooSkewed { .. } => "spread too uneven".into(),
        Reason::NoPartner { .. } => "pod affinity not met".into(),
        Reason::Repelled { .. } | Reason::Unwelcome { .. } => "anti-affinity".into(),
    }
}
