//! Block disks. One comes with its PersistentVolume, but may outlive it, and is billed until it is deleted.

use std::rc::Rc;

use skewlab_api::{Key, Object, PersistentVolume, ReclaimPolicy, Str, Timestamp, VolumePhase};

use super::{CLOUD, Cloud, CloudError};
use crate::{
    aws::{ebs, names},
    controllers::provisioner::{Reach, reach},
    world::{Change, World},
};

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

/// The id of the block disk behind a volume.
pub(super) fn id_of(volume: &PersistentVolume) -> Option<Str> {
    let (_, handle) = volume.disk().filter(|(driver, _)| reach(driver) == Some(Reach::Zone))?;
    Some(ebs::id_in(handle).into())
}

pub(super) fn on_volume(world: &mut World, change: &Change) {
    let Object::PersistentVolume(volume) = change.object() else { return };
    let is_removed = change.new.is_none();
    let Some(id) = id_of(volume).filter(|id| !world.memory[&CLOUD].deleted_disks.contains(id)) else { return };
    let name = &volume.metadata.name;
    let moment = world.moment();
    let is_released = matches!(volume.status.phase, VolumePhase::Released | VolumePhase::Failed);
    let old = world.memory[&CLOUD].disks.get(&id).cloned();
    // A second volume for a disk is how a Released one is put back to use, so the old volume no longer speaks for it.
    if old.as_ref().is_some_and(|old| old.volume != *name && (is_removed || is_released)) {
        return;
    }
    if is_removed && is_released && volume.spec.reclaim_policy == ReclaimPolicy::Delete {
        world.memory[&CLOUD].disks.set(moment, &id, None);
        world.memory[&CLOUD].deleted_disks.insert(id);
        return;
    }
    let mut disk = old.as_deref().cloned().unwrap_or_else(|| Disk {
        id: id.clone(),
        zone: volume.zones().first().map(|zone| (*zone).into()),
        gib: 0,
        ebs_type: ebs::type_of(volume, world.store.storage_classes.named(volume.class_name()).map(Rc::as_ref)),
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
    world.memory[&CLOUD].disks.set(moment, &id, Some(disk));
}

pub(super) fn set_attached(world: &mut World, id: &Str, node: Option<Str>) {
    if let Some(disk) = world.memory[&CLOUD].disks.get(id).filter(|disk| disk.attached_to != node) {
        let disk = Disk { attached_to: node, ..Disk::clone(disk) };
        let moment = world.new_moment();
        world.memory[&CLOUD].disks.set(moment, id, Some(disk));
    }
}

impl Cloud {
    /// DescribeVolumes, for one EBS disk.
    pub fn ebs_disk(&self, id: &str) -> Result<&Disk, CloudError> {
        let missing =
            || CloudError::bad_request("InvalidVolume.NotFound", format!("The volume '{id}' does not exist."));
        self.disks.get(id).map(|disk| &**disk).filter(|disk| disk.ebs_type.is_some()).ok_or_else(missing)
    }
}

/// DeleteVolume. EC2 asks only whether the disk is attached, not whether a PersistentVolume names it.
pub(crate) fn delete_disk(world: &mut World, id: &str) -> Result<(), CloudError> {
    if let Some(node) = &Cloud::of(world).ebs_disk(id)?.attached_to {
        let message = format!("Volume {id} is currently attached to {}", instance_id(world, node));
        return Err(CloudError::bad_request("VolumeInUse", message));
    }
    let moment = world.new_moment();
    world.memory[&CLOUD].disks.set(moment, &id.into(), None);
    world.memory[&CLOUD].deleted_disks.insert(id.into());
    Ok(())
}

/// The EC2 instance id in a node's `providerID`, or else the node's name.
pub(crate) fn instance_id<'a>(world: &'a World, node: &'a str) -> &'a str {
    world.store.nodes.named(node).and_then(|node| names::instance_of(node)).unwrap_or(node)
}
