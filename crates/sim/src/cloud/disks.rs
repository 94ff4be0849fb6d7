//! Block disks. One comes with its PersistentVolume, but may outlive it, and is billed until it is deleted.

use skewlab_api::{Key, PersistentVolume, ReclaimPolicy, Str, Timestamp, VolumePhase, keys};

use super::{CloudError, history::new_position};
use crate::{
    Cluster,
    controllers::provisioner::{Reach, reach},
};

const EBS_TYPES: [&str; 7] = ["gp3", "gp2", "io1", "io2", "st1", "sc1", "standard"];

#[derive(Clone, Debug, PartialEq)]
pub struct Disk {
    /// Such as `vol-0a1b`.
    pub id: Str,
    pub zone: Option<Str>,
    pub gib: u64,
    /// Such as `gp3`; `None` for another cloud's disk.
    pub ebs_type: Option<Str>,
    /// The PersistentVolume that stands for it, or last did.
    pub volume: Str,
    /// The claim that it is, or last was, bound to.
    pub claim: Option<Key>,
    pub state: DiskState,
    pub attached_to: Option<Str>,
    pub created: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskState {
    /// Its PersistentVolume is bound, or waits for a claim.
    Live,
    /// Its claim is gone, and no other will get its PersistentVolume.
    Released,
    /// Its PersistentVolume is gone too, so nothing in the cluster shows it.
    Forgotten,
}

impl Disk {
    /// Nothing will use it again, and it is still billed.
    pub fn is_orphaned(&self) -> bool {
        self.state != DiskState::Live
    }
}

/// The id of the block disk behind a volume. An in-tree volume may write it as `aws://ZONE/ID`.
pub(super) fn id_of(volume: &PersistentVolume) -> Option<Str> {
    let (_, handle) = volume.disk().filter(|(driver, _)| reach(driver) == Some(Reach::Zone))?;
    Some(handle.strip_prefix("aws://").and_then(|path| path.rsplit('/').next()).unwrap_or(handle).into())
}

/// A volume does not record its type, so it is its class's. An absent class that is named for a type is believed.
fn ebs_type(cluster: &Cluster, volume: &PersistentVolume) -> Option<Str> {
    volume.disk().filter(|(driver, _)| driver.starts_with("ebs.csi."))?;
    let name = volume.class_name();
    let (stated, is_in_tree) = match cluster.store.storage_classes.named(name) {
        Some(class) => (
            class.parameters.value("type"),
            class.driver() == keys::EBS_DRIVER && class.provisioner != keys::EBS_DRIVER,
        ),
        None => (EBS_TYPES.contains(&name).then_some(name), volume.spec.csi.is_none()),
    };
    Some(stated.unwrap_or(if is_in_tree { "gp2" } else { "gp3" }).into())
}

pub(super) fn on_volume(cluster: &mut Cluster, volume: &PersistentVolume, is_removed: bool) {
    let Some(id) = id_of(volume).filter(|id| !cluster.cloud.deleted_disks.contains(id)) else { return };
    let (name, position) = (&volume.metadata.name, cluster.store.log().len());
    let is_released = matches!(volume.status.phase, VolumePhase::Released | VolumePhase::Failed);
    let old = cluster.cloud.disks.get(&id).cloned();
    // A second volume for a disk is how a Released one is put back to use, so the old volume no longer speaks for it.
    if old.as_ref().is_some_and(|old| old.volume != *name && (is_removed || is_released)) {
        return;
    }
    if is_removed && is_released && volume.spec.reclaim_policy == ReclaimPolicy::Delete {
        cluster.cloud.disks.set(position, &id, None);
        cluster.cloud.deleted_disks.insert(id);
        return;
    }
    let mut disk = old.as_deref().cloned().unwrap_or_else(|| Disk {
        id: id.clone(),
        zone: volume.zones().first().map(|zone| (*zone).into()),
        gib: 0,
        ebs_type: ebs_type(cluster, volume),
        volume: name.clone(),
        claim: None,
        state: DiskState::Live,
        attached_to: None,
        created: volume.metadata.created(),
    });
    disk.volume = name.clone();
    disk.gib = disk.gib.max(volume.size().value().unsigned_abs().div_ceil(1 << 30));
    disk.claim = volume.spec.claim_ref.as_ref().map(|claim| claim.key()).or(disk.claim);
    disk.state = match (is_removed, is_released) {
        (true, _) => DiskState::Forgotten,
        (_, true) => DiskState::Released,
        _ => DiskState::Live,
    };
    if old.as_deref() != Some(&disk) {
        cluster.cloud.disks.set(position, &id, Some(disk));
    }
}

pub(super) fn set_attached(cluster: &mut Cluster, id: &Str, node: Option<Str>) {
    if let Some(disk) = cluster.cloud.disks.get(id).filter(|disk| disk.attached_to != node) {
        let disk = Disk { attached_to: node, ..Disk::clone(disk) };
        let position = new_position(cluster);
        cluster.cloud.disks.set(position, id, Some(disk));
    }
}

impl Cluster {
    /// DescribeVolumes, for one EBS disk.
    pub fn ebs_disk(&self, id: &str) -> Result<&Disk, CloudError> {
        let missing =
            || CloudError::bad_request("InvalidVolume.NotFound", format!("The volume '{id}' does not exist."));
        self.cloud.disks.get(id).map(|disk| &**disk).filter(|disk| disk.ebs_type.is_some()).ok_or_else(missing)
    }

    /// DeleteVolume. EC2 asks only whether the disk is attached, not whether a PersistentVolume names it.
    pub fn delete_disk(&mut self, id: &str) -> Result<(), CloudError> {
        if let Some(node) = &self.ebs_disk(id)?.attached_to {
            let message = format!("Volume {id} is currently attached to {}", self.instance_id(node));
            return Err(CloudError::bad_request("VolumeInUse", message));
        }
        let position = new_position(self);
        self.cloud.disks.set(position, &id.into(), None);
        self.cloud.deleted_disks.insert(id.into());
        Ok(())
    }

    /// The EC2 instance id in a node's `providerID`, or else the node's name.
    pub fn instance_id<'a>(&'a self, node: &'a str) -> &'a str {
        let provider = self.store.nodes.named(node).and_then(|node| node.spec.rest.get("providerID")?.as_str());
        provider.and_then(|id| id.rsplit('/').next()).unwrap_or(node)
    }
}
