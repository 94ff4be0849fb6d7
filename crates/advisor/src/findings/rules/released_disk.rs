//! A volume is `Released`: its claim is gone, and `Retain` kept the disk. No new claim gets it, not even one of the same
//! name, and it is billed until it is deleted by hand. Deleting the PersistentVolume leaves the disk, which is then
//! reported by its id.
//!
//! Bad:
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
//! spec: {volumeName: data, storageClassName: gp3, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
//! ---
//! apiVersion: skewlab/v1
//! kind: Scenario
//! spec:
//!   steps:
//!   - kubectl delete pvc data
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
//! spec: {volumeName: data, storageClassName: gp3, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
//! ---
//! apiVersion: skewlab/v1
//! kind: Scenario
//! spec:
//!   steps:
//!   - kubectl delete pvc data
//!   - kubectl delete pv data
//!   - aws ec2 delete-volume --volume-id vol-0a1b2c3d4e5f67890
//! ```

use skewlab_commands::quote;
use skewlab_sim::cloud::DiskState;

use super::prelude::*;

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    let disks = survey.run.cluster().cloud().disks_at(survey.store.log().len());
    let orphans = Vec::from_iter(disks.iter().filter(|disk| disk.is_orphaned()));
    let delete_disk = |volume: &Str| {
        let disk = orphans.iter().find(|disk| disk.volume == *volume && disk.ebs_type.is_some())?;
        Some(Edit::Command(format!("aws ec2 delete-volume --volume-id {}", quote(&disk.id))))
    };
    let remedy = |edits| Remedy::new(phrase!("fix-delete-disk"), phrase!("cost-data"), edits);
    for volume in survey.store.volumes.iter() {
        if volume.status.phase == VolumePhase::Released && volume.spec.reclaim_policy == ReclaimPolicy::Retain {
            let (name, claim) =
                (&volume.metadata.name, volume.spec.claim_ref.as_ref().map(ClaimRef::key).unwrap_or_default());
            let problem = phrase!("finding-released", volume = name, claim = &claim, size = &volume.size());
            let edits =
                [Edit::Command(format!("kubectl delete pv {}", quote(name)))].into_iter().chain(delete_disk(name));
            let finding = report.add(
                &ObjectId::of(&**volume),
                "status.phase".into(),
                problem,
                phrase!("finding-released-result"),
            );
            finding.cured_by([remedy(edits.collect())]);
        }
    }
    for disk in orphans.iter().filter(|disk| disk.state == DiskState::Forgotten) {
        let object = ObjectId { kind: Kind::Other("Disk".into()), key: Key::global(disk.id.clone()) };
        let problem = phrase!("finding-forgotten", disk = &disk.id, volume = &disk.volume, gib = disk.gib);
        let finding = report.add(&object, FieldPath::root(), problem, phrase!("finding-released-result"));
        finding.cured_by(delete_disk(&disk.volume).map(|edit| remedy(vec![edit])));
    }
}
