//! A DoNotSchedule constraint counts a domain in which the pod can use no node: a control-plane node, or one that is
//! cordoned or has failed. `nodeTaintsPolicy` defaults to `Ignore`, so that domain holds the minimum down, and the
//! others can take only `maxSkew` more.
//!
//! Reported once the replicas, or a HorizontalPodAutoscaler's maximum, reach that ceiling, or would pass it when the
//! pods that are still in that domain are replaced.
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
//! ---
//! apiVersion: skewlab/v1
//! kind: Scenario
//! spec:
//!   steps:
//!   - kubectl cordon node-c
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
//!         nodeTaintsPolicy: Honor # leaves the cordoned zone out
//! ---
//! apiVersion: skewlab/v1
//! kind: Scenario
//! spec:
//!   steps:
//!   - kubectl cordon node-c
//! ```

use super::prelude::*;
use crate::survey::untolerated;

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    for spread in survey.spreads(workload).iter().filter(|spread| spread.is_hard()) {
        let (closed, usable) = (&spread.domains.closed, &spread.domains.usable);
        let Some((value, node)) = closed.iter().min_by_key(|(value, _)| spread.count(value)) else { continue };
        let each = spread.count(value) + spread.max_skew();
        let beyond: usize = spread
            .counts
            .iter()
            .map(|(at, count)| count.saturating_sub(if usable.contains(at) { each } else { 0 }))
            .sum();
        let ceiling = usable.len().saturating_mul(each).saturating_add(beyond);
        let reach = survey.reach(workload);
        if usable.is_empty() || workload.replicas == 0 || (spread.key() == keys::HOSTNAME && reach.can_grow) {
            continue;
        }
        // What the others can take once the unusable domain's own pods have left it.
        let lasting = usable.len().saturating_mul(spread.max_skew());
        let replicas = survey.replica_range(workload).1;
        let mut coming =
            reach.launchable.iter().filter_map(|it| survey.launchable[*it].1.metadata.labels.get(spread.key()));
        let reopens = reach.is_open_ended || coming.any(|launched| launched == value);
        let is_full = workload.replicas == ceiling;
        let (consequence, proof) = if workload.replicas > ceiling {
            (phrase!("finding-ceiling", ceiling = ceiling, replicas = workload.replicas), Proof::PodsRun)
        } else if is_full && workload.must_surge() && spread.constraint.match_label_keys.is_empty() {
            (phrase!("finding-rollout-hangs"), Proof::Rollout)
        } else if reopens {
            continue;
        } else if spread.count(value) > 0 && workload.replicas > lasting {
            (phrase!("finding-ceiling-later", ceiling = lasting, replicas = workload.replicas), Proof::Rollout)
        } else if replicas > 1 && replicas >= ceiling {
            (phrase!("finding-ceiling-reached", ceiling = ceiling), Proof::Scale(ceiling + 1))
        } else {
            continue;
        };
        let (name, counted) = (workload.name(), domain(spread.key(), value));
        let mut remedy = remedies::honor_taints(workload, spread.index);
        let why = match untolerated(workload.spec(), node) {
            _ if !workload.spec().selects_node(&node.metadata) => {
                let edits = vec![workload.remove(spread.path.clone().field("nodeAffinityPolicy"))];
                remedy = Remedy::new(phrase!("fix-honor-affinity"), phrase!("cost-none"), edits);
                phrase!("finding-node-unselected", node = &node.metadata.name)
            }
            Some(taint) if !node.spec.unschedulable => {
                phrase!("finding-node-tainted", node = &node.metadata.name, taint = taint)
            }
            _ => phrase!("finding-node-cordoned", node = &node.metadata.name),
        };
        let problem = phrase!("finding-unusable-domain", workload = name, domain = counted, why = why);
        let finding = report.on(workload, spread.path.clone(), problem, consequence).proved_by(proof);
        finding.cured_by([remedy]).cured_by(node.spec.unschedulable.then(|| remedies::uncordon(node)));
        finding.cured_by([remedies::soften_spread(workload, spread.index, spread.key())]);
    }
}
