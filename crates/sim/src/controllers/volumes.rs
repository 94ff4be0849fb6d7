//! The volume's side of the volume controller: its phase, and what becomes of it when its claim is gone.

use std::rc::Rc;

use skewlab_api::{Key, Kind, ObjectId, PersistentVolume, ReclaimPolicy, Resource, VolumePhase, keys};

use super::claims::{SOURCE, restore_protection};
use crate::{
    server,
    world::{Change, Hook, Task, World},
};

pub(crate) const HOOKS: &[Hook] = &[
    Hook::Manages(Kind::PersistentVolume, |agenda, key| agenda.ticket(SyncVolume(key))),
    Hook::Watches(Kind::PersistentVolumeClaim, on_claim),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SyncVolume(Key);

impl Task for SyncVolume {
    fn run(&self, world: &mut World) {
        sync(world, &self.0);
    }
}

fn on_claim(world: &mut World, change: &Change) {
    for volume in world.store.volumes_naming(&change.object().meta().key()) {
        world.agenda.wake(SyncVolume(volume.key()));
    }
}

/// Follows `PersistentVolumeController.syncVolume`.
fn sync(world: &mut World, key: &Key) {
    let Some(volume) = world.store.volumes.get(key).cloned() else { return };
    if volume.metadata.is_deleting() && volume.status.phase != VolumePhase::Bound {
        // A dump's volumes also carry the finalizers of the storage sidecars, which would let go now too.
        let is_ours = |name: &str| ["kubernetes.io/pv-", "external-"].iter().any(|prefix| name.starts_with(prefix));
        return server::edit_meta(world, &ObjectId::of(&*volume), |meta| meta.finalizers.retain(|each| !is_ours(each)));
    }
    if restore_protection(world, &*volume, keys::VOLUME_PROTECTION) {
        return;
    }
    let Some(reference) = volume.spec.claim_ref.as_ref().filter(|to| !to.uid.is_empty()) else {
        return set_phase(world, &volume, VolumePhase::Available, "");
    };
    match world.store.claims.get(&reference.key()).filter(|claim| claim.metadata.uid == reference.uid) {
        None if world.input.absent.contains_key(&reference.uid) => {}
        None => reclaim(world, &volume),
        Some(claim) if claim.spec.volume_name.is_empty() || claim.spec.volume_name == key.name => {}
        // The claim took another volume meanwhile.
        Some(_) if volume.metadata.annotations.contains_key(keys::PROVISIONED_BY) => reclaim(world, &volume),
        Some(_) => unbind(world, &volume),
    }
}

fn set_phase(world: &mut World, volume: &PersistentVolume, phase: VolumePhase, message: &str) {
    world.edit(volume, |volume| (volume.status.phase, volume.status.message) = (phase, message.into()));
}

/// A reservation that its author wrote stays, for the next claim of that name.
///
/// Follows `PersistentVolumeController.unbindVolume`.
fn unbind(world: &mut World, volume: &PersistentVolume) {
    world.edit(volume, |volume| {
        let by_author = !volume.metadata.annotations.contains_key(keys::BOUND_BY_CONTROLLER);
        let reference = if by_author { volume.spec.claim_ref.take() } else { None };
        volume.spec.claim_ref = reference.map(|to| skewlab_api::ClaimRef { uid: Default::default(), ..to });
        volume.metadata.annotations.remove(keys::BOUND_BY_CONTROLLER);
    });
}

/// Follows `PersistentVolumeController.reclaimVolume`.
fn reclaim(world: &mut World, volume: &Rc<PersistentVolume>) {
    let has_source = |source| volume.spec.rest.get(source).is_some();
    let has_deleter = volume.disk().is_some()
        || volume.metadata.annotations.contains_key(keys::PROVISIONED_BY)
        || has_source("hostPath");
    let (reason, message) = match volume.spec.reclaim_policy {
        ReclaimPolicy::Retain => return set_phase(world, volume, VolumePhase::Released, ""),
        ReclaimPolicy::Delete if has_deleter => {
            set_phase(world, volume, VolumePhase::Released, "");
            return server::discard(world, volume);
        }
        ReclaimPolicy::Recycle if has_source("hostPath") || has_source("nfs") => return unbind(world, volume),
        ReclaimPolicy::Delete => (
            "VolumeFailedDelete",
            format!(
                "error getting deleter volume plugin for volume {:?}: no deletable volume plugin matched",
                volume.metadata.name
            ),
        ),
        ReclaimPolicy::Recycle => ("VolumeFailedRecycle", "No recycler plugin found for the volume!".to_owned()),
    };
    if volume.status.phase != VolumePhase::Failed {
        SOURCE.warn(world, &**volume, reason, &message);
        set_phase(world, volume, VolumePhase::Failed, &message);
    }
}
