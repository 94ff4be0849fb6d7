//! Why a pod cannot go to a node, or to any node, with the numbers and objects behind it.

use std::rc::Rc;

use skewlab_api::{Key, PersistentVolume, PodAffinityTerm, Protocol, Str, Taint};

use crate::Plugin;

/// One rule that a node fails.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The pod's required node affinity names its nodes, as a DaemonSet's does, and this is not one of them.
    NotNamed,
    Cordoned,
    OtherNodeRequested {
        node: Str,
    },
    Untolerated {
        taint: Taint,
    },
    /// The profile's `addedAffinity`.
    EnforcedAffinity,
    NodeSelector {
        key: Str,
        wanted: Str,
    },
    NodeAffinity,
    PortInUse {
        port: u32,
        protocol: Protocol,
        by: Key,
    },
    TooManyPods {
        slots: i64,
    },
    /// In millicores for CPU, and whole units otherwise.
    Insufficient {
        resource: Str,
        requested: i64,
        used: i64,
        allocatable: i64,
    },
    /// A disk that the pod names directly is mounted by another pod here.
    DiskInUse {
        volume: Str,
        by: Key,
    },
    SinglePodClaimInUse {
        claim: Str,
    },
    TooManyVolumes {
        driver: Str,
        attached: usize,
        added: usize,
        limit: usize,
    },
    VolumeElsewhere {
        claim: Str,
        volume: Rc<PersistentVolume>,
    },
    /// No free volume suits the claim, and its class cannot make one for this node.
    NoVolumeToBind {
        claim: Str,
        cause: BindFailure,
    },
    NoStorageCapacity {
        claim: Str,
    },
    VolumeMissing {
        claim: Str,
        volume: Str,
    },
    VolumeLabelledElsewhere {
        claim: Str,
        volume: Str,
        key: Str,
        zones: Str,
    },
    NoTopologyLabel {
        key: Str,
    },
    /// `floor` is the emptiest domain's count, or zero while there are fewer domains than `min_domains`.
    TooSkewed {
        key: Str,
        domain: Str,
        would_hold: i64,
        floor: i64,
        max_skew: i64,
        domains: usize,
        min_domains: usize,
    },
    /// `domain` is `None` if the node lacks the term's topology label.
    NoPartner {
        term: Rc<PodAffinityTerm>,
        domain: Option<Str>,
    },
    Repelled {
        term: Rc<PodAffinityTerm>,
        domain: Str,
    },
    /// Another pod's required anti-affinity covers this one.
    Unwelcome {
        key: Str,
        domain: Str,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum BindFailure {
    PromisedTo { node: Str },
    NoProvisioner,
    OutsideAllowedTopologies,
}

/// A fault of the pod itself, found before any node is tried.
#[derive(Clone, Debug, PartialEq)]
pub enum PodReason {
    NoNodes,
    ConflictingNodeNames,
    ClaimMissing { claim: Str },
    EphemeralClaimMissing { claim: Str },
    EphemeralClaimOfOther { claim: Key, pod: Key },
    ClaimLost { claim: Str, volume: Str },
    ClaimDeleting { claim: Str },
    UnboundImmediateClaim { claim: Str },
    VolumeMissing { claim: Str, volume: Str },
}

impl Reason {
    pub fn plugin(&self) -> Plugin {
        match self {
            Self::Cordoned => Plugin::NodeUnschedulable,
            Self::OtherNodeRequested { .. } => Plugin::NodeName,
            Self::Untolerated { .. } => Plugin::TaintToleration,
            Self::NotNamed | Self::EnforcedAffinity | Self::NodeSelector { .. } | Self::NodeAffinity => {
                Plugin::NodeAffinity
            }
            Self::PortInUse { .. } => Plugin::NodePorts,
            Self::TooManyPods { .. } | Self::Insufficient { .. } => Plugin::NodeResourcesFit,
            Self::DiskInUse { .. } | Self::SinglePodClaimInUse { .. } => Plugin::VolumeRestrictions,
            Self::TooManyVolumes { .. } => Plugin::NodeVolumeLimits,
            Self::VolumeElsewhere { .. }
            | Self::NoVolumeToBind { .. }
            | Self::NoStorageCapacity { .. }
            | Self::VolumeMissing { .. } => Plugin::VolumeBinding,
            Self::VolumeLabelledElsewhere { .. } => Plugin::VolumeZone,
            Self::NoTopologyLabel { .. } | Self::TooSkewed { .. } => Plugin::PodTopologySpread,
            Self::NoPartner { .. } | Self::Repelled { .. } | Self::Unwelcome { .. } => Plugin::InterPodAffinity,
        }
    }

    pub(crate) fn names_a_claim(&self) -> bool {
        matches!(self, Self::SinglePodClaimInUse { .. })
            || matches!(self.plugin(), Plugin::VolumeBinding | Plugin::VolumeZone)
    }

    /// Whether removing pods from the node could lift it.
    pub fn yields_to_preemption(&self) -> bool {
        match self {
            Self::Insufficient { requested, allocatable, .. } => requested <= allocatable,
            Self::PortInUse { .. }
            | Self::TooManyPods { .. }
            | Self::DiskInUse { .. }
            | Self::SinglePodClaimInUse { .. }
            | Self::TooManyVolumes { .. }
            | Self::TooSkewed { .. }
            | Self::Repelled { .. }
            | Self::Unwelcome { .. } => true,
            _ => false,
        }
    }
}

/// Of all the rules that a node fails, those that kube-scheduler gets to see: it stops at the first plugin that
/// objects, and all but two plugins stop at their first objection.
pub fn reported(reasons: &[Reason]) -> &[Reason] {
    let Some(first) = reasons.first() else { return reasons };
    match first.plugin() {
        plugin @ (Plugin::NodeResourcesFit | Plugin::VolumeBinding) => {
            &reasons[..reasons.iter().take_while(|reason| reason.plugin() == plugin).count()]
        }
        _ => &reasons[..1],
    }
}

/// Collects what a filter objects to. Filters are written once against this, and a caller that wants only a yes or no
/// pays nothing for the reasons.
pub(crate) trait Objections {
    fn add(&mut self, reason: impl FnOnce() -> Reason);
}

impl Objections for Vec<Reason> {
    fn add(&mut self, reason: impl FnOnce() -> Reason) {
        self.push(reason());
    }
}

#[derive(Default)]
pub(crate) struct Rejected(pub bool);

impl Objections for Rejected {
    #[inline]
    fn add(&mut self, _: impl FnOnce() -> Reason) {
        self.0 = true;
    }
}
