//! A spread constraint's `minDomains` is more than the domains that the pod's node affinity and the cluster leave it.
//! The minimum is then taken as zero, so each domain holds at most `maxSkew` pods and further replicas stay Pending.
//!
//! Not reported while the replicas fit under that ceiling, or if an autoscaler can add a node.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 4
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
//!         minDomains: 4 # there are three zones
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 4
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
//!         minDomains: 3
//! ```

use super::prelude::*;

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    for spread in survey.spreads(workload) {
        let eligible = spread.domains.counted.len();
        let ceiling = eligible.saturating_mul(spread.max_skew());
        if (1..spread.min_domains()).contains(&eligible)
            && workload.replicas > ceiling
            && !survey.reach(workload).can_grow
        {
            let (name, found) = (workload.name(), domains(spread.key(), eligible));
            let problem = phrase!("finding-min-domains", workload = name, wanted = spread.min_domains(), found = found);
            let consequence = phrase!("finding-ceiling", ceiling = ceiling, replicas = workload.replicas);
            let finding = report.on(workload, spread.path.clone().field("minDomains"), problem, consequence);
            finding.proved_by(Proof::PodsRun).rests_on_nodes(survey).cured_by([remedies::lower_min_domains(
                workload,
                spread.index,
                eligible,
            )]);
        }
    }
}
