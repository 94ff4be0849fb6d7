//! The volume's side of the volume controller: its phase, and what becomes of it when its claim is gone.

use std::rc::Rc;

use skewlab_api::{Key, ObjectId, PersistentVolume, ReclaimPolicy, VolumePhase, keys};

use super::claims::{SOURCE, restore_protection};
use crate::Cluster;

pub(super) fn sync(cluster: &mut Cluster, key: &Key) {
    let Some(volume) = cluster.store.volumes.get(key).cloned() else { return };
    if volume.metadata.is_deleting() && volume.status.phase != VolumePhase::Bound {
        // A dump's volumes also carry the finalizers of the storage sidecars, which would let go now too.
        let is_ours = |name: &str| ["kubernetes.io/pv-", "external-"].iter().any(|prefix| name.starts_with(prefix));
        return cluster.edit_meta(&ObjectId::of(&*volume), |meta| meta.finalizers.retain(|each| !is_ours(each)));
    }
    if restore_protection(cluster, &*volume, keys::VOLUME_PROTECTION) {
        return;
    }
    let Some(reference) = volume.spec.claim_ref.as_ref().filter(|to| !to.uid.is_empty()) else {
        return set_phase(cluster, &volume, VolumePhase::Available, "");
    };
    match cluster.store.claims.get(&reference.key()).filter(|claim| claim.metadata.uid == reference.uid) {
        None if cluster.input.absent.contains_key(&reference.uid) => {}
        None => reclaim(cluster, &volume),
        Some(claim) if claim.spec.volume_name.is_empty() || claim.spec.volume_name == key.name => {}
        // The claim took another volume meanwhile.
        Some(_) if volume.metadata.annotations.contains_key(keys::PROVISIONED_BY) => reclaim(cluster, &volume),
        Some(_) => unbind(cluster, &volume),
    }
}

fn set_phase(cluster: &mut Cluster, volume: &PersistentVolume, phase: VolumePhase, message: &str) {
    cluster.edit(volume, |volume| (volume.status.phase, volume.status.message) = (phase, message.into()));
}

/// A reservation that its author wrote stays, for the next claim of that name.
fn unbind(cluster: &mut Cluster, volume: &PersistentVolume) {
    cluster.edit(volume, |volume| {
        let by_author = !volume.metadata.annotations.contains_key(keys::BOUND_BY_CONTROLLER);
        let reference = volume.spec.claim_ref.take().filter(|_| by_author);
        volume.spec.claim_ref = reference.map(|to| skewlab_api::ClaimRef { uid: Default::default(), ..to });
        volume.metadata.annotations.remove(keys::BOUND_BY_CONTROLLER);
    });
}

fn reclaim(cluster: &mut Cluster, volume: &Rc<PersistentVolume>) {
    let has_source = |source| volume.spec.rest.get(source).is_some();
    let has_deleter = volume.disk().is_some()
        || volume.metadata.annotations.contains_key(keys::PROVISIONED_BY)
        || has_source("hostPath");
    let (reason, message) = match volume.spec.reclaim_policy {
        ReclaimPolicy::Retain => return set_phase(cluster, volume, VolumePhase::Released, ""),
        ReclaimPolicy::Delete if has_deleter => {
            set_phase(cluster, volume, VolumePhase::Released, "");
            return cluster.discard(volume);
        }
        ReclaimPolicy::Recycle if has_source("hostPath") || has_source("nfs") => return unbind(cluster, volume),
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
        SOURCE.warn(cluster, &**volume, reason, &message);
        set_phase(cluster, volume, VolumePhase::Failed, &message);
    }
}
