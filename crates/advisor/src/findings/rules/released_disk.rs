//! A volume is `Released`: its claim is gone, and `Retain` kept the disk. No new claim gets it, not even one of the same
//! name, and it is billed until it is deleted by hand. Deleting the PersistentVolume leaves the disk, which is then
//! reported by its id.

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
