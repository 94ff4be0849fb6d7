//! VolumeRestrictions: disks and claims that only one pod may use.

use serde_json::Value;
use skewlab_api::{AccessMode, Pod, Resource, Str, Volume};

use crate::{Objections, PodReason, Reason, node_state::NodeState, snapshot::Context};

/// The volume sources that can conflict, the fields that identify a disk, and whether readers may share one.
const EXCLUSIVE_SOURCES: [(&str, &[&str], bool); 4] = [
    ("awsElasticBlockStore", &["volumeID"], false),
    ("gcePersistentDisk", &["pdName"], true),
    ("iscsi", &["iqn"], true),
    ("rbd", &["pool", "image"], true),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Restrictions {
    disks: Vec<Volume>,
    /// The pod's ReadWriteOncePod claims, and how many other pods hold each.
    single_pod_claims: Vec<(Str, i64)>,
}

fn claim_names(pod: &Pod) -> impl Iterator<Item = &Str> {
    pod.spec.volumes.iter().filter_map(|volume| Some(&volume.persistent_volume_claim.as_ref()?.claim_name))
}

impl Restrictions {
    /// Follows `VolumeRestrictions.PreFilter`.
    pub fn new(pod: &Pod, cx: Context<'_>) -> Result<Self, PodReason> {
        let mut single_pod_claims = Vec::new();
        for name in claim_names(pod) {
            let claim = cx.objects.claims.get(&pod.metadata.sibling(name));
            let claim = claim.ok_or_else(|| PodReason::ClaimMissing { claim: name.clone() })?;
            if claim.spec.access_modes.contains(&AccessMode::ReadWriteOncePod) {
                let mut others = cx.snapshot.existing().flat_map(|node| node.residents.iter()).map(|each| &each.pod);
                let held = others.any(|other| {
                    other.metadata.namespace == pod.metadata.namespace && claim_names(other).any(|each| each == name)
                });
                single_pod_claims.push((name.clone(), held.into()));
            }
        }
        let can_conflict =
            |volume: &&Volume| EXCLUSIVE_SOURCES.iter().any(|(field, ..)| volume.source(field).is_some());
        Ok(Self { disks: pod.spec.volumes.iter().filter(can_conflict).cloned().collect(), single_pod_claims })
    }

    pub fn is_empty(&self) -> bool {
        self.disks.is_empty() && self.single_pod_claims.is_empty()
    }

    /// Whether a pod's arrival on one node can change the answer for the others.
    pub fn looks_across_nodes(&self) -> bool {
        !self.single_pod_claims.is_empty()
    }

    pub fn suppose(&mut self, other: &Pod, change: i64) {
        for (name, holders) in &mut self.single_pod_claims {
            *holders += change * claim_names(other).filter(|each| *each == name).count() as i64;
        }
    }

    /// Follows `satisfyVolumeConflicts` and `satisfyReadWriteOncePod`.
    pub fn check(&self, node: &NodeState, objections: &mut impl Objections) {
        for disk in &self.disks {
            let mut others = node.residents.iter().map(|each| &each.pod);
            if let Some(holder) = others.find(|other| other.spec.volumes.iter().any(|held| conflict(disk, held))) {
                objections.add(|| Reason::DiskInUse { volume: disk.name.clone(), by: holder.key() });
            }
        }
        for (claim, _) in self.single_pod_claims.iter().filter(|(_, holders)| *holders > 0) {
            objections.add(|| Reason::SinglePodClaimInUse { claim: claim.clone() });
        }
    }
}

/// Follows `isVolumeConflict`.
fn conflict(a: &Volume, b: &Volume) -> bool {
    EXCLUSIVE_SOURCES.iter().any(|(source, identity, shareable)| {
        let (Some(a), Some(b)) = (a.source(source), b.source(source)) else { return false };
        let same_cluster = match (&a["monitors"], &b["monitors"]) {
            (Value::Array(ours), Value::Array(theirs)) => ours.iter().any(|monitor| theirs.contains(monitor)),
            _ => true,
        };
        let shared = *shareable && a["readOnly"] == true && b["readOnly"] == true;
        same_cluster && identity.iter().all(|field| a[field] == b[field]) && !shared
    })
}
