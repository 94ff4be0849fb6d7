//! What the four volume filters have prepared for one pod.

use skewlab_api::Pod;

use crate::{
    Plugin, PodReason,
    plugins::{
        node_volume_limits::VolumeLimits, volume_binding::Claims, volume_restrictions::Restrictions, volume_zone::Pins,
    },
    profile::Profile,
    snapshot::Context,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Storage {
    pub claims: Claims,
    pub restrictions: Restrictions,
    pub limits: VolumeLimits,
    pub pins: Pins,
    /// What rules out every node, with the filter that found it. That filter then lets every node pass.
    pub faults: Vec<(Plugin, PodReason)>,
}

impl Storage {
    pub fn new(pod: &Pod, profile: &Profile, cx: Context<'_>) -> Self {
        if pod.spec.volumes.is_empty() {
            return Self::default();
        }
        let (restrictions, claims, pins) =
            (Restrictions::new(pod, cx), Claims::new(pod, cx.objects), Pins::new(pod, cx.objects));
        let faults = [
            (Plugin::VolumeRestrictions, restrictions.as_ref().err()),
            (Plugin::VolumeBinding, claims.as_ref().err()),
            (Plugin::VolumeZone, pins.as_ref().err()),
        ];
        Self {
            faults: faults.into_iter().filter_map(|(plugin, fault)| Some((plugin, fault?.clone()))).collect(),
            claims: claims.ok().filter(|_| profile.filters.contains(&Plugin::VolumeBinding)).unwrap_or_default(),
            restrictions: restrictions.unwrap_or_default(),
            limits: VolumeLimits::new(pod, cx.objects),
            pins: pins.unwrap_or_default(),
        }
    }

    /// Whether the filters' answer for a node rests on the node alone, and on none of its pods.
    pub fn ignores_other_pods(&self, cx: Context<'_>) -> bool {
        self.restrictions.is_empty() && self.limits.fit_anywhere(cx.snapshot)
    }

    /// Whether two that [ignore other pods](Self::ignores_other_pods) object to the same nodes, in the same words.
    pub fn is_like(&self, other: &Self) -> bool {
        self.claims.are_like(&other.claims) && self.pins.are_like(&other.pins)
    }
}
