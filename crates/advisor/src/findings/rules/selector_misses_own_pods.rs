//! A spread constraint's selector matches other pods, but not the ones that carry it, as happens when a block is copied
//! from another workload. Placing a replica then changes no count, so all of them may go to one domain.
//!
//! Not reported for a single replica, or if another constraint on the same key does count the workload's own pods.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 3
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!       topologySpreadConstraints:
//!       - maxSkew: 1
//!         topologyKey: topology.kubernetes.io/zone
//!         whenUnsatisfiable: DoNotSchedule
//!         labelSelector: {matchLabels: {app: api}} # copied from api
//!         matchLabelKeys: [pod-template-hash]
//! ---
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: api}
//! spec:
//!   selector: {matchLabels: {app: api}}
//!   template:
//!     metadata: {labels: {app: api}}
//!     spec:
//!       containers: [{name: api, image: api, resources: {requests: {cpu: 100m}}}]
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 3
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!       topologySpreadConstraints:
//!       - maxSkew: 1
//!         topologyKey: topology.kubernetes.io/zone
//!         whenUnsatisfiable: DoNotSchedule
//!         labelSelector: {matchLabels: {app: web}}
//!         matchLabelKeys: [pod-template-hash]
//! ```

use super::prelude::*;
use crate::remedies::near::{Mended, as_written};

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    for (index, constraint) in workload.spec().topology_spread_constraints.iter().enumerate() {
        let selector = constraint.label_selector.as_ref().map(|it| as_written(it, &constraint.match_label_keys));
        let Some(selector) = selector.as_ref().filter(|it| !it.matches(workload.labels())) else { continue };
        let others = survey.matching(selector, &|namespace| namespace == workload.namespace());
        if let Some(other) = others.first()
            && workload.is_replicated()
            && others.iter().all(|other| other.id != workload.id)
            && !survey.spreads(workload).iter().any(|spread| *spread.key() == constraint.topology_key)
        {
            let path = workload.constraint_path(index).field("labelSelector");
            let mended = Mended::to_own(workload, &path, Some(selector));
            let problem = phrase!(
                "finding-selector-misses",
                workload = workload.name(),
                selector = selector,
                other = other.name(),
                nearest = mended.as_ref().map_or("none", |mended| &mended.labels),
            );
            let finding = report.on(workload, path, problem, phrase!("finding-selector-misses-result"));
            finding.cured_by(mended.map(|mended| mended.remedy));
        }
    }
}
