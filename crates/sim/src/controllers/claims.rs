//! The claim's side of the volume controller: finding or ordering a volume, binding, and protection from deletion.

use std::rc::Rc;

use skewlab_api::{
    ClaimPhase, ClaimRef, Key, Kind, ObjectId, PersistentVolume, PersistentVolumeClaim, Pod, Resource, STORAGE,
    VolumePhase, keys,
};

use super::provisioner;
use crate::{
    server,
    world::{Assumption, Change, Hook, Source, Task, World},
};

pub(super) const SOURCE: Source<'_> = Source("persistentvolume-controller");

pub(crate) const HOOKS: &[Hook] = &[
    Hook::Manages(Kind::PersistentVolumeClaim, |agenda, key| agenda.ticket(SyncClaim(key))),
    Hook::WatchesEndingPods(on_pod),
    Hook::Watches(Kind::PersistentVolume, on_volume),
    Hook::Watches(Kind::StorageClass, wake_unbound),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SyncClaim(Key);

impl Task for SyncClaim {
    fn run(&self, world: &mut World) {
        sync(world, &self.0);
    }
}

fn on_pod(world: &mut World, change: &Change) {
    if let (Some(pod), None) = change.sides::<Pod>() {
        pod.claims().for_each(|claim| world.agenda.wake(SyncClaim(claim)));
    }
}

fn on_volume(world: &mut World, change: &Change) {
    let (old, new) = change.sides::<PersistentVolume>();
    for claim in old.into_iter().chain(new).filter_map(|volume| volume.spec.claim_ref.as_ref()) {
        world.agenda.wake(SyncClaim(claim.key()));
    }
    if new.or(old).is_some_and(|volume| volume.spec.claim_ref.is_none()) {
        wake_unbound(world, change);
    }
}

fn wake_unbound(world: &mut World, _: &Change) {
    for claim in world.store.claims.iter().filter(|claim| claim.status.phase != ClaimPhase::Bound) {
        world.agenda.wake(SyncClaim(claim.key()));
    }
}

/// Follows `PersistentVolumeController.syncClaim`.
fn sync(world: &mut World, key: &Key) {
    let Some(claim) = world.store.claims.get(key).cloned() else { return };
    // A pod that has no node yet does not hold a claim.
    if claim.metadata.is_deleting() && world.store.pods_using(key).all(|pod| pod.node.is_none()) {
        return server::edit_meta(world, &ObjectId::of(&*claim), |meta| {
            meta.finalizers.retain(|each| each != keys::CLAIM_PROTECTION)
        });
    }
    if restore_protection(world, &*claim, keys::CLAIM_PROTECTION) {
        return;
    }
    let class = claim.class_name();
    let is_missing = !class.is_empty() && world.store.class_of(&claim).is_none() && claim.spec.volume_name.is_empty();
    // One that a step has deleted is known to be absent.
    if is_missing && world.input.document(&ObjectId { kind: Kind::StorageClass, key: Key::global(class) }).is_none() {
        world.assume(Assumption::MissingStorageClass(class.into()));
    }
    let volume = world.store.volume_of(&claim).cloned();
    let name = &claim.spec.volume_name;
    match volume {
        _ if name.is_empty() => find_volume(world, &claim),
        Some(volume) if volume.is_reserved_for(&claim) => bind(world, &claim, &volume),
        Some(volume) if volume.spec.claim_ref.is_none() => match mismatch(&volume, &claim) {
            Some(why) if !claim.is_fully_bound() => SOURCE.warn(
                world,
                &*claim,
                "VolumeMismatch",
                format!("Cannot bind to requested volume {name:?}: {why}"),
            ),
            _ => bind(world, &claim, &volume),
        },
        Some(_) if claim.is_fully_bound() => {
            lose(
                world,
                &claim,
                "ClaimMisbound",
                "Two claims are bound to the same volume, this one is bound incorrectly",
            );
        }
        Some(_) => {
            SOURCE.warn(world, &*claim, "FailedBinding", format!("volume {name:?} already bound to a different claim."))
        }
        None if claim.is_fully_bound() => {
            lose(world, &claim, "ClaimLost", "Bound claim has lost its PersistentVolume. Data on the volume is lost!");
        }
        None => {}
    }
}

/// Removing the finalizer helps only once the deletion has begun. Returns whether it was put back, which brings
/// another sync.
pub(super) fn restore_protection(world: &mut World, object: &impl Resource, finalizer: &'static str) -> bool {
    let is_lost = !object.meta().is_deleting() && !object.meta().finalizers.iter().any(|each| each == finalizer);
    if is_lost {
        server::edit_meta(world, &ObjectId::of(object), |meta| meta.finalizers.push(finalizer.into()));
    }
    is_lost
}

/// Follows `checkVolumeSatisfyClaim`.
fn mismatch(volume: &PersistentVolume, claim: &PersistentVolumeClaim) -> Option<&'static str> {
    let faults = [
        (volume.size() < claim.size(), "requested PV is too small"),
        (volume.class_name() != claim.class_name(), "storageClassName does not match"),
        (volume.spec.volume_mode != claim.spec.volume_mode, "incompatible volumeMode"),
        (!volume.has_access_modes_of(claim), "incompatible accessMode"),
    ];
    faults.into_iter().find_map(|(is_so, why)| is_so.then_some(why))
}

fn lose(world: &mut World, claim: &PersistentVolumeClaim, reason: &'static str, message: &str) {
    if claim.status.phase != ClaimPhase::Lost {
        SOURCE.warn(world, claim, reason, message);
        world.edit(claim, |claim| {
            claim.status = skewlab_api::ClaimStatus { phase: ClaimPhase::Lost, ..Default::default() }
        });
    }
}

/// Follows `PersistentVolumeController.syncUnboundClaim`.
fn find_volume(world: &mut World, claim: &Rc<PersistentVolumeClaim>) {
    let (store, key) = (&world.store, claim.key());
    let binds_late = store.binds_late(claim);
    let suits = |volume: &&Rc<PersistentVolume>| {
        volume.is_reserved_for(claim) && volume.can_hold(claim) && volume.has_access_modes_of(claim)
    };
    // Fewer access modes count for more than a closer size.
    let free = store.unclaimed_volumes().filter(|volume| !binds_late && volume.is_available_to(claim));
    let found =
        store.volumes_naming(&key).find(suits).or(free.min_by_key(|each| (each.spec.access_modes.len(), each.size())));
    if let Some(volume) = found.cloned() {
        return bind(world, claim, &volume);
    }
    if claim.wants_default_class()
        && let Some(default) = store.default_storage_class()
    {
        let name = default.metadata.name.clone();
        return world.edit(&**claim, |claim| claim.spec.storage_class_name = Some(name));
    }
    let (claim, class) = (&**claim, store.class_of(claim).cloned());
    match class {
        _ if binds_late && !claim.metadata.annotations.contains_key(keys::SELECTED_NODE) => {
            SOURCE.note(
                world,
                claim,
                "WaitForFirstConsumer",
                "waiting for first consumer to be created before binding",
            );
        }
        None if claim.class_name().is_empty() => {
            SOURCE.note(
                world,
                claim,
                "FailedBinding",
                "no persistent volumes available for this claim and no storage class is set",
            );
        }
        None => {
            let why = format!("storageclass.storage.k8s.io {:?} not found", claim.class_name());
            SOURCE.warn(world, claim, "ProvisioningFailed", why);
        }
        Some(class) if !class.can_provision() => {
            SOURCE.warn(
                world,
                claim,
                "ProvisioningFailed",
                format!("no volume plugin matched name: {}", class.provisioner),
            );
        }
        Some(class) => {
            let driver = class.driver();
            world.edit(claim, |claim| {
                claim.metadata.annotations.insert(keys::STORAGE_PROVISIONER, driver);
                claim.metadata.annotations.insert(keys::BETA_STORAGE_PROVISIONER, driver);
            });
            let message = format!(
                "Waiting for a volume to be created either by the external provisioner '{driver}' or manually by the \
                 system administrator. If volume creation is delayed, please verify that the provisioner is running and \
                 correctly registered."
            );
            SOURCE.note(world, claim, "ExternalProvisioning", message);
            world.agenda.wake(provisioner::Provision(key));
        }
    }
}

/// Also grows a volume whose claim has grown.
///
/// Follows `PersistentVolumeController.bind`.
fn bind(world: &mut World, claim: &PersistentVolumeClaim, volume: &PersistentVolume) {
    let growing = world.store.class_of(claim).filter(|class| class.allow_volume_expansion == Some(true));
    let mut capacity = volume.spec.capacity.clone();
    if claim.size() > volume.size()
        && let Some(class) = growing
    {
        capacity.insert(STORAGE.into(), provisioner::size_for(claim, class));
    }
    world.edit(volume, |volume| {
        if volume.spec.claim_ref.replace(ClaimRef::to(claim)).is_none() {
            volume.metadata.annotations.insert(keys::BOUND_BY_CONTROLLER, "yes");
        }
        (volume.status.phase, volume.spec.capacity) = (VolumePhase::Bound, capacity.clone());
    });
    world.edit(claim, |claim| {
        if std::mem::replace(&mut claim.spec.volume_name, volume.metadata.name.clone()).is_empty() {
            claim.metadata.annotations.insert(keys::BOUND_BY_CONTROLLER, "yes");
        }
        claim.metadata.annotations.insert(keys::BIND_COMPLETED, "yes");
        (claim.status.phase, claim.status.capacity) = (ClaimPhase::Bound, capacity);
        claim.status.access_modes = volume.spec.access_modes.clone();
    });
}
