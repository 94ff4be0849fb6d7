//! A DoNotSchedule zone spread has no `minDomains`, a zone has dropped out of its count, and the pods have gathered in
//! the rest. A zone with no node is not a domain, so the rule sees nothing wrong, and nothing moves the pods back when
//! the zone returns.
//!
//! A zone has dropped out if it had nodes earlier in the scenario, if a node group lists it and has no node there, or
//! if `nodeTaintsPolicy: Honor` hides its failed nodes. It is also reported if there is only one zone to count. A zone
//! that the node groups have left on purpose does not count as lost.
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
//! kind: NodeGroup
//! metadata: {name: general}
//! spec:
//!   instanceType: m5.large
//!   minSize: 2 # one zone has no node
//!   maxSize: 2
//!   zones: [us-east-1a, us-east-1b, us-east-1c]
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
//!         minDomains: 3 # a pod waits for its zone, and does not double up
//! ---
//! apiVersion: skewlab/v1
//! kind: NodeGroup
//! metadata: {name: general}
//! spec:
//!   instanceType: m5.large
//!   minSize: 3
//!   maxSize: 3
//!   zones: [us-east-1a, us-east-1b, us-east-1c]
//! ```

use skewlab_api::sorting::Sort;

use super::prelude::*;
use crate::survey::{is_passing, untolerated};

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    for spread in survey.spreads(workload) {
        let (key, counted) = (spread.key(), &spread.domains.counted);
        if !(spread.is_hard() && is_zone_key(key) && spread.min_domains() == 1 && spread.most() > spread.max_skew()) {
            continue;
        }
        let reach = survey.reach(workload);
        let mut lost: Vec<_> = reach.zones.iter().filter(|zone| !zone.is_empty()).collect();
        let was_its = |node: &&std::rc::Rc<Node>| {
            workload.spec().selects_node(&node.metadata) && untolerated(workload.spec(), node).is_none_or(is_passing)
        };
        lost.extend(survey.departed().iter().filter(was_its).filter_map(|node| node.zone()));
        // A node that is ruled out by another key is no sign of a lost zone.
        let has_node = |zone: &Str| reach.domains(key, workload.spec()).usable.contains(zone);
        lost.retain(|zone| !counted.contains(*zone) && !has_node(zone));
        lost.order();
        lost.dedup();
        let name = workload.name();
        let problem = match (&lost[..], counted.first()) {
            ([], Some(only)) if survey.zone_count() == 1 => phrase!("finding-one-zone", workload = name, zone = only),
            ([], _) => continue,
            _ => phrase!("finding-zone-lost", workload = name, zones = some(&lost)),
        };
        let consequence = phrase!("finding-zone-lost-result", most = spread.most(), left = domains(key, counted.len()));
        let wanted = counted.len() + lost.len().max(1);
        let edits = vec![workload.set(spread.path.clone().field("minDomains"), json!(wanted))];
        let remedy = Remedy::new(phrase!("fix-min-domains", count = wanted), phrase!("cost-waits-in-outage"), edits);
        let with_nodes = remedies::add_nodes_in(survey, workload, &lost).map(|nodes| remedy.clone().and(nodes));
        report.on(workload, spread.path.clone(), problem, consequence).cured_by([remedy]).cured_by(with_nodes);
    }
}
