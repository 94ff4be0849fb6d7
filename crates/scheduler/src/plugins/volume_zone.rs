//! VolumeZone: the older way to pin a volume, by zone and region labels on it.

use skewlab_api::{
    Node, Pod, Str, Tables,
    keys::{BETA_REGION, BETA_ZONE, REGION, ZONE},
};

use crate::{Objections, PodReason, Reason};

/// A volume's label, and the node's label that stands in if the node lacks that one.
const LABELS: [(&str, &str); 4] = [(BETA_ZONE, ZONE), (BETA_REGION, REGION), (ZONE, ZONE), (REGION, REGION)];

#[derive(Clone, Debug)]
struct Pin {
    claim: Str,
    volume: Str,
    keys: (&'static str, &'static str),
    /// Separated by `__`.
    zones: Str,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pins(Vec<Pin>);

impl Pins {
    /// Follows `VolumeZone.getPVbyPod`.
    pub fn new(pod: &Pod, objects: &Tables) -> Result<Self, PodReason> {
        let mut pins = Vec::new();
        for source in pod.spec.volumes.iter().filter_map(|volume| volume.persistent_volume_claim.as_ref()) {
            let claim = source.claim_name.clone();
            let Some(found) = objects.claims.get(&pod.metadata.sibling(&claim)) else {
                return Err(PodReason::ClaimMissing { claim });
            };
            let volume = found.spec.volume_name.clone();
            let labels = match objects.volume_of(found) {
                Some(bound) => &bound.metadata.labels,
                None if volume.is_empty() => continue,
                None => return Err(PodReason::VolumeMissing { claim, volume }),
            };
            for keys in LABELS {
                // A list with an empty entry does not parse, and upstream passes over it.
                if let Some(zones) = labels.get(keys.0).filter(|zones| !zones.split("__").any(str::is_empty)) {
                    pins.push(Pin { claim: claim.clone(), volume: volume.clone(), keys, zones: zones.clone() });
                }
            }
        }
        Ok(Self(pins))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether they pin to the same zones.
    pub fn are_like(&self, other: &Self) -> bool {
        self.0.iter().map(|pin| (pin.keys, &pin.zones)).eq(other.0.iter().map(|pin| (pin.keys, &pin.zones)))
    }

    /// Follows `VolumeZone.Filter`.
    pub fn check(&self, node: &Node, objections: &mut impl Objections) {
        let labels = &node.metadata.labels;
        // A node with none of the labels is taken to be in a cluster of one zone.
        if self.0.is_empty() || !LABELS.iter().any(|(key, _)| labels.contains_key(key)) {
            return;
        }
        for Pin { claim, volume, keys: (key, stand_in), zones } in &self.0 {
            let here = labels.value(key).or(labels.value(stand_in));
            if !zones.split("__").any(|zone| Some(zone) == here) {
                objections.add(|| Reason::VolumeLabelledElsewhere {
                    claim: claim.clone(),
                    volume: volume.clone(),
                    key: (*key).into(),
                    zones: zones.clone(),
                });
            }
        }
    }
}
