//! Required anti-affinity allows one replica in each node or zone, and the replicas, or a HorizontalPodAutoscaler's
//! minimum, are more than that. The rest stay Pending.
//!
//! Not reported if an autoscaler can add a domain.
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
//!       affinity:
//!         podAntiAffinity:
//!           requiredDuringSchedulingIgnoredDuringExecution:
//!           - topologyKey: topology.kubernetes.io/zone # there are three zones
//!             labelSelector: {matchLabels: {app: web}}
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
//! ```

use super::prelude::*;

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    for (term, room) in survey.exclusive_terms(workload) {
        let (key, replicas) = (&term.term.topology_key, survey.replica_range(workload).0);
        if replicas > room && workload.placed().count() < replicas {
            let problem = phrase!(
                "finding-too-few-domains",
                workload = workload.name(),
                replicas = replicas,
                room = domains(key, room)
            );
            let consequence = phrase!("finding-ceiling", ceiling = room, replicas = replicas);
            let finding = report.on(workload, term.path.clone(), problem, consequence);
            let proof = if workload.replicas > room { Proof::PodsRun } else { Proof::Scale(replicas) };
            finding.proved_by(proof).rests_on_nodes(survey).cured_by(remedies::ease_term(workload, &term));
            finding.cured_by(remedies::scale(workload, room));
        }
    }
}
