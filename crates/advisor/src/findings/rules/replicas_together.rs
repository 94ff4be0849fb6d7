//! All the replicas of a workload stand on one node, or in one zone, although it could use others, and it has no spread
//! or pod affinity rule at all. The scheduler's default spreading is only a weak preference.
//!
//! Not reported for a workload that asks for its place by node affinity or a shared disk, or on the starter cluster.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 2
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//! ---
//! apiVersion: v1
//! kind: Node
//! metadata: {name: node-a, labels: {kubernetes.io/hostname: node-a}}
//! status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
//! ---
//! apiVersion: v1
//! kind: Node
//! metadata: {name: node-b, labels: {kubernetes.io/hostname: node-b}}
//! status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
//! ---
//! apiVersion: skewlab/v1
//! kind: Scenario
//! spec:
//!   steps:
//!   - kubectl drain node-b
//!   - kubectl uncordon node-b
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 2
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!       topologySpreadConstraints:
//!       - maxSkew: 1
//!         topologyKey: kubernetes.io/hostname
//!         whenUnsatisfiable: DoNotSchedule
//!         labelSelector: {matchLabels: {app: web}}
//!         matchLabelKeys: [pod-template-hash]
//! ---
//! apiVersion: v1
//! kind: Node
//! metadata: {name: node-a, labels: {kubernetes.io/hostname: node-a}}
//! status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
//! ---
//! apiVersion: v1
//! kind: Node
//! metadata: {name: node-b, labels: {kubernetes.io/hostname: node-b}}
//! status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
//! ---
//! apiVersion: skewlab/v1
//! kind: Scenario
//! spec:
//!   steps:
//!   - kubectl drain node-b
//!   - kubectl uncordon node-b
//! ```

use super::prelude::*;

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    if survey.is_starter() || !workload.is_replicated() || !workload.is_settled() || is_drawn(survey, workload) {
        return;
    }
    // Other findings judge the rules that it has.
    if !workload.spec().topology_spread_constraints.is_empty() || !workload.terms().is_empty() {
        return;
    }
    for key in [keys::HOSTNAME, keys::ZONE] {
        let held = survey.occupancy(workload, key);
        let Some((value, _)) = held.iter().find(|(_, count)| **count == workload.replicas) else { continue };
        let usable = &survey.reach(workload).domains(key, workload.spec()).usable;
        if workload.named_node().is_none() && usable.iter().any(|other| other != *value) {
            let (place, replicas) = (domain(key, value), workload.replicas);
            let problem =
                phrase!("finding-together", workload = workload.name(), replicas = replicas, domain = place.clone());
            let consequence = phrase!("finding-stays-so", domain = place, most = replicas, replicas = replicas);
            let finding = report.on(workload, workload.in_template("spec"), problem, consequence);
            finding.cured_by(remedies::add_spread(workload, key));
            return;
        }
    }
}

fn is_drawn(survey: &Survey, workload: &Workload) -> bool {
    let nodes = workload.spec().affinity.as_ref().and_then(|affinity| affinity.node_affinity.as_ref());
    let is_shared = |claim: Key| survey.zonal_disk(&claim).is_some() && survey.store.pods_using(&claim).count() > 1;
    nodes.is_some_and(|nodes| !nodes.preferred.is_empty()) || workload.sample.claims().any(is_shared)
}
