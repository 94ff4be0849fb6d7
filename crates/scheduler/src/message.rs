//! Words reasons as kube-scheduler does. People search for these strings, so they match to the letter.

use std::{borrow::Cow, collections::BTreeMap};

use skewlab_api::sorting::Sort;

use crate::{PodReason, Reason, reported};

pub(crate) const NO_CLAIMS_TO_FREE: &str = "no new claims to deallocate";
/// DynamicResources fails with this when an earlier plugin turned the pod down before it had prepared.
pub(crate) const UNPREPARED: &str = "not found";
pub(crate) const NEVER_PREEMPTS: &str = "not eligible due to preemptionPolicy=Never.";
pub(crate) const VICTIMS_STILL_LEAVING: &str = "not eligible due to a terminating pod on the nominated node.";
pub(crate) const NOT_HELPFUL: &str = "Preemption is not helpful for scheduling";
pub(crate) const NO_VICTIMS: &str = "No preemption victims found for incoming pod";

impl Reason {
    pub fn upstream_words(&self) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Self::NotNamed => "node(s) didn't satisfy plugin(s) [NodeAffinity]",
            Self::Cordoned => "node(s) were unschedulable",
            Self::OtherNodeRequested { .. } => "node(s) didn't match the requested node name",
            Self::Untolerated { .. } => "node(s) had untolerated taint(s)",
            Self::EnforcedAffinity => "node(s) didn't match scheduler-enforced node affinity",
            Self::NodeSelector { .. } | Self::NodeAffinity => "node(s) didn't match Pod's node affinity/selector",
            Self::PortInUse { .. } => "node(s) didn't have free ports for the requested pod ports",
            Self::TooManyPods { .. } => "Too many pods",
            Self::Insufficient { resource, .. } => return format!("Insufficient {resource}").into(),
            Self::DiskInUse { .. } => "node(s) had no available disk",
            Self::SinglePodClaimInUse { .. } => {
                "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by \
                 another pod"
            }
            Self::TooManyVolumes { .. } => "node(s) exceed max volume count",
            Self::VolumeElsewhere { .. } => "node(s) didn't match PersistentVolume's node affinity",
            Self::NoVolumeToBind { .. } => "node(s) didn't find available persistent volumes to bind",
            Self::NoStorageCapacity { .. } => "node(s) did not have enough free storage",
            Self::VolumeMissing { .. } => "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)",
            Self::VolumeLabelledElsewhere { .. } => "node(s) had no available volume zone",
            Self::NoTopologyLabel { .. } => {
                "node(s) didn't match pod topology spread constraints (missing required label)"
            }
            Self::TooSkewed { .. } => "node(s) didn't match pod topology spread constraints",
            Self::NoPartner { .. } => "node(s) didn't match pod affinity rules",
            Self::Repelled { .. } => "node(s) didn't match pod anti-affinity rules",
            Self::Unwelcome { .. } => "node(s) didn't satisfy existing pods anti-affinity rules",
        })
    }
}

impl PodReason {
    pub fn upstream_words(&self) -> String {
        match self {
            Self::NoNodes => "no nodes available to schedule pods".into(),
            Self::ConflictingNodeNames => "pod affinity terms conflict".into(),
            Self::ClaimMissing { claim } => format!("persistentvolumeclaim {claim:?} not found"),
            Self::EphemeralClaimMissing { claim } => {
                format!("waiting for ephemeral volume controller to create the persistentvolumeclaim {claim:?}")
            }
            Self::EphemeralClaimOfOther { claim, pod } => {
                format!("PVC {claim} was not created for pod {pod} (pod is not owner)")
            }
            Self::ClaimLost { claim, volume } => {
                format!("persistentvolumeclaim {claim:?} bound to non-existent persistentvolume {volume:?}")
            }
            Self::ClaimDeleting { claim } => format!("persistentvolumeclaim {claim:?} is being deleted"),
            Self::UnboundImmediateClaim { .. } => "pod has unbound immediate PersistentVolumeClaims".into(),
            Self::VolumeMissing { volume, .. } => format!("persistentvolume {volume:?} not found"),
        }
    }
}

/// How many nodes gave each reason.
#[derive(Default)]
pub(crate) struct Histogram(BTreeMap<Cow<'static, str>, usize>);

impl Histogram {
    pub fn add(&mut self, words: impl Into<Cow<'static, str>>, nodes: usize) {
        if nodes > 0 {
            *self.0.entry(words.into()).or_default() += nodes;
        }
    }

    pub fn add_nodes(&mut self, reasons: &[Reason], nodes: usize) {
        let mut words: Vec<_> = reported(reasons).iter().map(Reason::upstream_words).collect();
        words.dedup();
        words.into_iter().for_each(|words| self.add(words, nodes));
    }

    /// Entries are sorted as text, so `10 x` comes before `2 y`.
    pub fn sentence(&self, nodes: usize) -> String {
        let mut entries: Vec<_> = self.0.iter().map(|(words, count)| format!("{count} {words}")).collect();
        entries.order();
        unavailable(nodes, &entries.join(", "))
    }
}

pub(crate) fn unavailable(nodes: usize, why: &str) -> String {
    format!("0/{nodes} nodes are available: {why}.")
}
