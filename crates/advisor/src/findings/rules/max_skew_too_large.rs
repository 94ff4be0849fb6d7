//! A DoNotSchedule constraint's `maxSkew` is at least the number of pods that it counts, so it is met even with all of
//! them in one domain.
//!
//! Not reported for a single replica, if a HorizontalPodAutoscaler may raise the replicas past `maxSkew`, or for nodes
//! if a rule for zones already keeps the replicas apart.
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
//!       - maxSkew: 3 # allows 3 / 0 / 0
//!         topologyKey: topology.kubernetes.io/zone
//!         whenUnsatisfiable: DoNotSchedule
//!         labelSelector: {matchLabels: {app: web}}
//!         matchLabelKeys: [pod-template-hash]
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
use crate::survey::Spread;

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    for spread in survey.spreads(workload).iter().filter(|spread| spread.is_hard() && workload.is_replicated()) {
        let pods = survey.replica_range(workload).1 + spread.strangers;
        let keeps_zones_apart = |other: &Spread| other.is_hard() && is_zone_key(other.key()) && other.max_skew() < pods;
        let is_covered = spread.key() == keys::HOSTNAME && survey.spreads(workload).iter().any(keeps_zones_apart);
        if spread.max_skew() >= pods && !is_covered {
            let path = spread.path.clone().field("maxSkew");
            let problem =
                phrase!("finding-max-skew", workload = workload.name(), skew = spread.max_skew(), pods = pods);
            let consequence = phrase!("finding-max-skew-result", domain = domains(spread.key(), 1));
            let remedy = remedies::tighten_spread(workload, spread.index);
            report.on(workload, path, problem, consequence).cured_by([remedy]);
        }
    }
}
