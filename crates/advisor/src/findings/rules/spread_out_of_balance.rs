//! The pods of a DoNotSchedule constraint stand further apart than its `maxSkew`, as they can after an outage, a rollout
//! or a scale-down. The rule is checked only as a pod is placed, so nothing moves them back. A
//! ReplicaSet picks the pods that go with no regard to the rule, and if an autoscaler's scale-in did it, the finding says so.
//!
//! Not reported during a rollout or while a replica is Pending, and only domains that the pod can use are compared.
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
//!         labelSelector: {matchLabels: {app: web}}
//!         matchLabelKeys: [pod-template-hash]
//!         nodeTaintsPolicy: Honor
//! ---
//! apiVersion: skewlab/v1
//! kind: Scenario
//! spec:
//!   steps:
//!   - kubectl drain node-c
//!   - kubectl uncordon node-c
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
//!         nodeTaintsPolicy: Honor
//! ---
//! apiVersion: skewlab/v1
//! kind: Scenario
//! spec:
//!   steps:
//!   - kubectl drain node-c
//!   - kubectl uncordon node-c
//!   - kubectl rollout restart deployment web # places them afresh
//! ```

use super::prelude::*;

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    if !workload.is_settled() {
        return;
    }
    for spread in survey.spreads(workload).iter().filter(|spread| spread.is_hard() && spread.strangers == 0) {
        let Some([(fullest, most), (emptiest, least)]) = spread.imbalance() else {
            continue;
        };
        let problem = phrase!(
            "finding-imbalance",
            workload = workload.name(),
            most = most,
            fullest = domain(spread.key(), fullest),
            least = least,
            emptiest = domain(spread.key(), emptiest),
            skew = spread.max_skew(),
        );
        let problem = with_scale_in(survey, workload, spread, problem);
        let consequence = phrase!(
            "finding-stays-so",
            domain = domain(spread.key(), fullest),
            most = most,
            replicas = workload.replicas
        );
        let finding = report.on(workload, spread.path.clone(), problem, consequence);
        finding.cured_by(remedies::rebalance(survey, workload, spread.key(), spread.domains.usable.len()));
    }
}
