//! A StatefulSet's disks have the reclaim policy `Delete`, which is a StorageClass's default. Deleting a claim, or its
//! namespace, then destroys the disk and its data. The policy is copied to each volume as it is made, so changing the
//! class protects only later ones.
//!
//! Not reported for a StatefulSet whose `persistentVolumeClaimRetentionPolicy` says that its data may go, or for the
//! starter cluster's class. It can be silenced on the class or on the StatefulSet.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: storage.k8s.io/v1
//! kind: StorageClass
//! metadata: {name: gp3}
//! provisioner: ebs.csi.aws.com
//! volumeBindingMode: WaitForFirstConsumer
//! ---
//! apiVersion: apps/v1
//! kind: StatefulSet
//! metadata: {name: db}
//! spec:
//!   selector: {matchLabels: {app: db}}
//!   template:
//!     metadata: {labels: {app: db}}
//!     spec:
//!       containers: [{name: db, image: db, resources: {requests: {cpu: 100m}}}]
//!   volumeClaimTemplates:
//!   - metadata: {name: data}
//!     spec: {storageClassName: gp3, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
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
//! apiVersion: apps/v1
//! kind: StatefulSet
//! metadata: {name: db}
//! spec:
//!   selector: {matchLabels: {app: db}}
//!   template:
//!     metadata: {labels: {app: db}}
//!     spec:
//!       containers: [{name: db, image: db, resources: {requests: {cpu: 100m}}}]
//!   volumeClaimTemplates:
//!   - metadata: {name: data}
//!     spec: {storageClassName: gp3, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
//! ```

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use skewlab_commands::quote;
use skewlab_sim::Assumption;

use super::prelude::*;

const MOST_PATCHED: usize = 50;

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    let store = survey.store;
    // A volume that a dump leaves out is rebuilt with its class's policy, which the real one need not have.
    let mut guessed = BTreeSet::new();
    for assumption in survey.run.cluster().assumptions() {
        if let Assumption::VolumeFromClaim { claim, .. } = assumption {
            guessed.insert(claim);
        }
    }
    let mut by_class = BTreeMap::<&str, (Vec<&Str>, Vec<&Rc<PersistentVolume>>)>::new();
    for workload in survey.workloads.iter().filter(|workload| keeps_data(workload)) {
        if survey.silences(&workload.id, report.rule) {
            continue;
        }
        let known = workload.lasting_claims().map(|(_, claim)| claim).filter(|claim| !guessed.contains(claim));
        let volumes = known.filter_map(|claim| store.volume_of(store.claims.get(&claim)?));
        for volume in volumes.filter(|volume| volume.spec.reclaim_policy == ReclaimPolicy::Delete) {
            let (sets, volumes) = by_class.entry(volume.class_name()).or_default();
            sets.extend((sets.last() != Some(&workload.name())).then_some(workload.name()));
            volumes.push(volume);
        }
    }
    for (name, (sets, volumes)) in by_class.into_iter().filter(|(name, _)| *name != "skewlab-default") {
        let (object, field) = match store.storage_classes.named(name) {
            Some(class) if class.reclaim_policy == ReclaimPolicy::Delete => (ObjectId::of(&**class), "reclaimPolicy"),
            _ => (ObjectId::of(&**volumes[0]), "spec.persistentVolumeReclaimPolicy"),
        };
        let problem = phrase!("finding-reclaim", count = volumes.len(), workloads = some(&sets));
        let names =
            Vec::from_iter(volumes.iter().take(MOST_PATCHED).map(|volume| quote(&volume.metadata.name))).join(" ");
        let patch = format!(r#"kubectl patch pv {names} -p '{{"spec":{{"persistentVolumeReclaimPolicy":"Retain"}}}}'"#);
        let edit =
            Edit::Either(vec![Edit::Set(object.clone(), field.into(), json!(ReclaimPolicy::Retain))], vec![patch]);
        let remedy = Remedy::new(phrase!("fix-retain"), phrase!("cost-billed"), vec![edit]);
        report.add(&object, field.into(), problem, phrase!("finding-reclaim-result")).cured_by([remedy]);
    }
}

fn keeps_data(workload: &Workload) -> bool {
    let set = workload.object.as_ref().and_then(Object::downcast::<StatefulSet>);
    let policies = set.map(|set| [set.spec.claim_retention.when_deleted, set.spec.claim_retention.when_scaled]);
    workload.id.kind == Kind::StatefulSet && !policies.is_some_and(|both| both.contains(&ClaimRetention::Delete))
}
