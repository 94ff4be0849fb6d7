//! The claim's side of the volume controller: finding or ordering a volume, binding, and protection from deletion.

use std::rc::Rc;

use skewlab_api::{
    ClaimPhase, ClaimRef, Key, Kind, ObjectId, ObjectMeta, PersistentVolume, PersistentVolumeClaim, Resource, STORAGE,
    VolumePhase, keys,
};

use super::{Task, provisioner};
use crate::{Assumption, Cluster, events::Source};

pub(super) const SOURCE: Source<'_> = Source("persistentvolume-controller");

pub(super) fn sync(cluster: &mut Cluster, key: &Key) {
    let Some(claim) = cluster.store.claims.get(key).cloned() else { return };
    // A pod that has no node yet does not hold a claim.
    if claim.metadata.is_deleting() && cluster.store.pods_using(key).all(|pod| pod.node.is_none()) {
        return cluster
            .edit_meta(&ObjectId::of(&*claim), |meta| meta.finalizers.retain(|each| each != keys::CLAIM_PROTECTION));
    }
    if restore_protection(cluster, &*claim, keys::CLAIM_PROTECTION) {
        return;
    }
    let class = claim.class_name();
    let is_missing = !class.is_empty() && cluster.store.class_of(&claim).is_none() && claim.spec.volume_name.is_empty();
    // One that a step has deleted is known to be absent.
    if is_missing && cluster.written(&ObjectId { kind: Kind::StorageClass, key: Key::global(class) }).is_none() {
        cluster.assumptions.insert(Assumption::MissingStorageClass(class.into()));
    }
    let volume = cluster.store.volume_of(&claim).cloned();
    let name = &claim.spec.volume_name;
    match volume {
        _ if name.is_empty() => find_volume(cluster, &claim),
        Some(volume) if volume.is_reserved_for(&claim) => bind(cluster, &claim, &volume),
        Some(volume) if volume.spec.claim_ref.is_none() => {
            match mismatch(&volume, &claim).filter(|_| !claim.is_fully_bound()) {
                Some(why) => SOURCE.warn(
                    cluster,
                    &*claim,
                    "VolumeMismatch",
                    format!("Cannot bind to requested volume {name:?}: {why}"),
                ),
                None => bind(cluster, &claim, &volume),
            }
        }
        Some(_) if claim.is_fully_bound() => {
            lose(
                cluster,
                &claim,
                "ClaimMisbound",
                "Two claims are bound to the same volume, this one is bound incorrectly",
            );
        }
        Some(_) => SOURCE.warn(
            cluster,
            &*claim,
            "FailedBinding",
            format!("volume {name:?} already bound to a different claim."),
        ),
        None if claim.is_fully_bound() => {
            lose(
                cluster,
                &claim,
                "ClaimLost",
                "Bound claim has lost its PersistentVolume. Data on the volume is lost!",
            );
        }
        None => {}
    }
}

/// Removing the finalizer helps only once the deletion has begun. Returns whether it was put back, which brings
/// another sync.
pub(super) fn restore_protection(cluster: &mut Cluster, object: &impl Resource, finalizer: &'static str) -> bool {
    let is_lost = !object.meta().is_deleting() && !object.meta().finalizers.iter().any(|each| each == finalizer);
    if is_lost {
        cluster.edit_meta(&ObjectId::of(object), |meta| meta.finalizers.push(finalizer.into()));
    }
    is_lost
}

fn mismatch(volume: &PersistentVolume, claim: &PersistentVolumeClaim) -> Option<&'static str> {
    let faults = [
        (volume.size() < claim.size(), "requested PV is too small"),
        (volume.class_name() != claim.class_name(), "storageClassName does not match"),
        (volume.spec.volume_mode != claim.spec.volume_mode, "incompatible volumeMode"),
        (!volume.has_access_modes_of(claim), "incompatible accessMode"),
    ];
    faults.into_iter().find_map(|(is_so, why)| is_so.then_some(why))
}

fn lose(cluster: &mut Cluster, claim: &PersistentVolumeClaim, reason: &'static str, message: &str) {
    if claim.status.phase != ClaimPhase::Lost {
        SOURCE.warn(cluster, claim, reason, message);
        cluster.edit(claim, |claim| {
            claim.status = skewlab_api::ClaimStatus { phase: ClaimPhase::Lost, ..Default::default() }
        });
    }
}

fn find_volume(cluster: &mut Cluster, claim: &Rc<PersistentVolumeClaim>) {
    let (store, key) = (&cluster.store, claim.key());
    let binds_late = store.binds_late(claim);
    let suits = |volume: &&Rc<PersistentVolume>| {
        volume.is_reserved_for(claim) && volume.can_hold(claim) && volume.has_access_modes_of(claim)
    };
    // Fewer access modes count for more than a closer size.
    let free = store.unclaimed_volumes().filter(|volume| !binds_late && volume.is_available_to(claim));
    let found =
        store.volumes_naming(&key).find(suits).or(free.min_by_key(|each| (each.spec.access_modes.len(), each.size())));
    if let Some(volume) = found.cloned() {
        return bind(cluster, claim, &volume);
    }
    if let Some(default) = store.default_storage_class().filter(|_| claim.wants_default_class()) {
        let name = default.metadata.name.clone();
        return cluster.edit(&**claim, |claim| claim.spec.storage_class_name = Some(name));
    }
    let (claim, class) = (&**claim, store.class_of(claim).cloned());
    match class {
        _ if binds_late && !claim.metadata.annotations.contains_key(keys::SELECTED_NODE) => {
            SOURCE.note(
                cluster,
                claim,
                "WaitForFirstConsumer",
                "waiting for first consumer to be created before binding",
            );
        }
        None if claim.class_name().is_empty() => {
            SOURCE.note(
                cluster,
                claim,
                "FailedBinding",
                "no persistent volumes available for this claim and no storage class is set",
            );
        }
        None => {
            let why = format!("storageclass.storage.k8s.io {:?} not found", claim.class_name());
            SOURCE.warn(cluster, claim, "ProvisioningFailed", why);
        }
        Some(class) if !class.can_provision() => {
            SOURCE.warn(
                cluster,
                claim,
                "ProvisioningFailed",
                format!("no volume plugin matched name: {}", class.provisioner),
            );
        }
        Some(class) => {
            let driver = class.driver();
            cluster.edit(claim, |claim| {
                claim.metadata.annotations.insert(keys::STORAGE_PROVISIONER, driver);
                claim.metadata.annotations.insert(keys::BETA_STORAGE_PROVISIONER, driver);
            });
            let message = format!(
                "Waiting for a volume to be created either by the external provisioner '{driver}' or manually by the \
                 system administrator. If volume creation is delayed, please verify that the provisioner is running and \
                 correctly registered."
            );
            SOURCE.note(cluster, claim, "ExternalProvisioning", message);
            cluster.agenda.wake(Task::Provision(key));
        }
    }
}

/// Also grows a volume whose claim has grown.
fn bind(cluster: &mut Cluster, claim: &PersistentVolumeClaim, volume: &PersistentVolume) {
    let growing = cluster.store.class_of(claim).filter(|class| class.allow_volume_expansion == Some(true));
    let mut capacity = volume.spec.capacity.clone();
    if let Some(class) = growing.filter(|_| claim.size() > volume.size()) {
        capacity.insert(STORAGE.into(), provisioner::size_for(claim, class));
    }
    cluster.edit(volume, |volume| {
        if volume.spec.claim_ref.replace(ClaimRef::to(claim)).is_none() {
            volume.metadata.annotations.insert(keys::BOUND_BY_CONTROLLER, "yes");
        }
        (volume.status.phase, volume.spec.capacity) = (VolumePhase::Bound, capacity.clone());
    });
    cluster.edit(claim, |claim| {
        if std::mem::replace(&mut claim.spec.volume_name, volume.metadata.name.clone()).is_empty() {
            claim.metadata.annotations.insert(keys::BOUND_BY_CONTROLLER, "yes");
        }
        claim.metadata.annotations.insert(keys::BIND_COMPLETED, "yes");
        (claim.status.phase, claim.status.capacity) = (ClaimPhase::Bound, capacity);
        claim.status.access_modes = volume.spec.access_modes.clone();
    });
}

/// Makes the claims of a pod's generic ephemeral volumes. The pod owns them, so they go with it.
pub(super) fn create_ephemeral(cluster: &mut Cluster, key: &Key) {
    let Some(pod) = cluster.store.pods.get(key).filter(|pod| pod.is_active()).cloned() else { return };
    for volume in &pod.spec.volumes {
        let Some((source, Key { namespace, name })) = volume.ephemeral.as_ref().zip(pod.claim_of(volume)) else {
            continue;
        };
        let template = &source.volume_claim_template;
        let owner_references = Rc::new(vec![pod.controller_reference()]);
        let metadata = ObjectMeta { name, namespace, owner_references, ..template.metadata.clone() };
        if cluster.store.claims.get(&metadata.key()).is_none()
            && let Err(error) =
                cluster.admit(PersistentVolumeClaim { metadata, spec: template.spec.clone(), ..Default::default() })
        {
            Source("ephemeral_volume").warn(
                cluster,
                &*pod,
                "FailedBinding",
                format!("ephemeral volume {}: {error}", volume.name),
            );
            cluster.memory.refused.insert(Task::EphemeralVolumes(key.clone()));
        }
    }
}
