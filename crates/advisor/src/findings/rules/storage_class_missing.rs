//! Bound claims name a StorageClass that does not exist. A bound disk does not need its class, so restarts work and
//! nothing shows. A new replica, a new claim or a fresh install stays Pending, and no disk can be resized.
//!
//! Not reported where the class is only a name: for a volume that no provisioner made, if it is no cloud disk or the
//! name has `manual` or `static` in it. A dump that has no StorageClass at all gets a note in its place.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: v1
//! kind: PersistentVolume
//! metadata: {name: data}
//! spec:
//!   storageClassName: gp3
//!   capacity: {storage: 10Gi}
//!   accessModes: [ReadWriteOnce]
//!   persistentVolumeReclaimPolicy: Retain
//!   csi: {driver: ebs.csi.aws.com, volumeHandle: vol-0a1b2c3d4e5f67890}
//! ---
//! apiVersion: v1
//! kind: PersistentVolumeClaim
//! metadata: {name: data}
//! spec: {storageClassName: gp3, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: storage.k8s.io/v1
//! kind: StorageClass
//! metadata: {name: gp3}
//! provisioner: ebs.csi.aws.com
//! volumeBindingMode: WaitForFirstConsumer
//! reclaimPolicy: Retain
//! ---
//! apiVersion: v1
//! kind: PersistentVolume
//! metadata: {name: data}
//! spec:
//!   storageClassName: gp3
//!   capacity: {storage: 10Gi}
//!   accessModes: [ReadWriteOnce]
//!   persistentVolumeReclaimPolicy: Retain
//!   csi: {driver: ebs.csi.aws.com, volumeHandle: vol-0a1b2c3d4e5f67890}
//! ---
//! apiVersion: v1
//! kind: PersistentVolumeClaim
//! metadata: {name: data}
//! spec: {storageClassName: gp3, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
//! ```

use std::collections::BTreeMap;

use skewlab_sim::makes_zonal_disks;

use super::prelude::*;

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    let store = survey.store;
    let mut orphans = BTreeMap::<&str, Vec<_>>::new();
    for claim in store.claims.iter().filter(|claim| !claim.class_name().is_empty() && store.class_of(claim).is_none()) {
        if let Some(driver) = store.volume_of(claim).and_then(|volume| maker(volume)) {
            orphans.entry(claim.class_name()).or_default().push((claim, driver));
        }
    }
    let has_classes = || survey.run.manifests().documents.iter().any(|document| document.kind() == "StorageClass");
    for (class, claims) in orphans {
        let (claim, driver) = claims[0];
        if survey.is_dumped(&ObjectId::of(&**claim)) && !has_classes() {
            report.review.notes.push(phrase!("finding-class-not-dumped", class = class));
            continue;
        }
        let problem = phrase!("finding-class-missing", class = class, count = claims.len(), claim = &claim.key());
        let (object, path) = remedies::class_field(survey, claim);
        let finding = report.add(&object, path, problem, phrase!("finding-class-missing-result"));
        finding.cured_by([remedies::add_class(class, driver, false)]);
    }
}

/// The driver that the volume's class would have. `None` if the class is only a name that pairs it with a claim.
fn maker(volume: &PersistentVolume) -> Option<&str> {
    let is_only_a_name = ["manual", "static"].iter().any(|word| volume.class_name().contains(word));
    let of_disk = || volume.disk().map(|(driver, _)| driver).filter(|it| makes_zonal_disks(it) && !is_only_a_name);
    volume.metadata.annotations.value(keys::PROVISIONED_BY).or_else(of_disk)
}
