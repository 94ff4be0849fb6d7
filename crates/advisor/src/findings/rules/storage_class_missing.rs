//! Bound claims name a StorageClass that made their disks and no longer exists. A bound disk does not need its class, so
//! restarts work and nothing shows. A new replica, a new claim or a fresh install stays Pending, and no disk can be
//! resized.
//!
//! Not reported for volumes that were made by hand, whose class is only a name, or for a dump that has no StorageClass
//! at all.

use std::collections::BTreeMap;

use super::prelude::*;

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    let store = survey.store;
    let mut orphans = BTreeMap::<&str, Vec<_>>::new();
    for claim in store.claims.iter().filter(|claim| !claim.class_name().is_empty() && store.class_of(claim).is_none()) {
        let driver = store.volume_of(claim).and_then(|volume| volume.metadata.annotations.get(keys::PROVISIONED_BY));
        if let Some(driver) = driver {
            orphans.entry(claim.class_name()).or_default().push((claim, driver));
        }
    }
    let has_classes = || survey.run.manifests().documents.iter().any(|document| document.kind() == "StorageClass");
    for (class, claims) in orphans {
        let (claim, driver) = claims[0];
        if survey.is_dumped(&ObjectId::of(&**claim)) && !has_classes() {
            continue;
        }
        let problem = phrase!("finding-class-missing", class = class, count = claims.len(), claim = &claim.key());
        let (object, path) = remedies::class_field(survey, claim);
        let finding = report.add(&object, path, problem, phrase!("finding-class-missing-result"));
        finding.cured_by([remedies::add_class(class, driver, false)]);
    }
}
