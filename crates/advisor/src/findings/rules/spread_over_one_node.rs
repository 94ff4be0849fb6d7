//! A DoNotSchedule spread over nodes has one node to count, and no `minDomains`. One domain is never skewed, so every
//! replica goes there. No pod is ever Pending, and an autoscaler has no reason to add a second node.
//!
//! Reported only if an autoscaler could add one. For zones, see `min-domains-missing`.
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
//!         topologyKey: kubernetes.io/hostname
//!         whenUnsatisfiable: DoNotSchedule
//!         labelSelector: {matchLabels: {app: web}}
//!         matchLabelKeys: [pod-template-hash]
//! ---
//! apiVersion: skewlab/v1
//! kind: NodeGroup
//! metadata: {name: general}
//! spec:
//!   instanceType: m5.large
//!   zones: [us-east-1a, us-east-1b, us-east-1c]
//!   minSize: 1
//!   maxSize: 4
//! ---
//! apiVersion: skewlab/v1
//! kind: ClusterAutoscaler
//! metadata: {name: default}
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
//!         topologyKey: kubernetes.io/hostname
//!         whenUnsatisfiable: DoNotSchedule
//!         labelSelector: {matchLabels: {app: web}}
//!         matchLabelKeys: [pod-template-hash]
//!         minDomains: 2 # a pod waits, and brings a node
//! ---
//! apiVersion: skewlab/v1
//! kind: NodeGroup
//! metadata: {name: general}
//! spec:
//!   instanceType: m5.large
//!   zones: [us-east-1a, us-east-1b, us-east-1c]
//!   minSize: 1
//!   maxSize: 4
//! ---
//! apiVersion: skewlab/v1
//! kind: ClusterAutoscaler
//! metadata: {name: default}
//! ```

use super::prelude::*;

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    for spread in survey.spreads(workload).iter().filter(|spread| spread.is_hard() && !is_zone_key(spread.key())) {
        let (key, counted, reach) = (spread.key(), &spread.domains.counted, survey.reach(workload));
        let Some(only) = counted.first().filter(|_| counted.len() == 1) else { continue };
        let mut coming = reach.launchable.iter().filter_map(|it| survey.launchable[*it].1.metadata.labels.get(key));
        let has_second = reach.can_grow && (key == keys::HOSTNAME || coming.any(|value| value != only));
        if has_second && workload.is_replicated() && spread.min_domains() == 1 && spread.most() > spread.max_skew() {
            let problem = phrase!("finding-one-node", workload = workload.name(), domain = domain(key, only));
            let consequence = phrase!("finding-one-node-result", most = spread.most());
            let edits = vec![workload.set(spread.path.clone().field("minDomains"), json!(2))];
            let remedy = Remedy::new(phrase!("fix-min-domains", count = 2), phrase!("cost-nodes", count = 1), edits);
            report.on(workload, spread.path.clone(), problem, consequence).cured_by([remedy]);
        }
    }
}
