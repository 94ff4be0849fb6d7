//! A Deployment or a Rollout with required anti-affinity has a replica in every domain, and its `maxUnavailable` comes to zero, as
//! the default 25% does below four replicas. The next rollout hangs: the new pod waits for an old one to leave, and no
//! old one leaves until the new one is ready.
//!
//! Not reported if an autoscaler can add a domain, if `matchLabelKeys` tells revisions apart, or for the starter
//! cluster's number of nodes. Other causes are found by `rollout-hangs`.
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
//!   replicas: 3
//!   strategy:
//!     rollingUpdate: {maxSurge: 0, maxUnavailable: 1} # stops an old pod first
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!       affinity:
//!         podAntiAffinity:
//!           requiredDuringSchedulingIgnoredDuringExecution:
//!           - topologyKey: topology.kubernetes.io/zone
//!             labelSelector: {matchLabels: {app: web}}
//! ```

use super::prelude::*;

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    if !workload.must_surge() {
        return;
    }
    let is_blocking = |(term, room): &(crate::survey::Term, usize)| {
        *room == workload.replicas
            && term.term.match_label_keys.is_empty()
            && !(survey.is_starter() && term.term.topology_key == keys::HOSTNAME)
    };
    let Some((term, room)) = survey.exclusive_terms(workload).into_iter().find(is_blocking) else { return };
    let problem =
        phrase!("finding-no-surge", workload = workload.name(), room = domains(&term.term.topology_key, room));
    let edits = vec![workload.push(term.path.clone().field("matchLabelKeys"), json!(workload.revision_key()))];
    let apart = Remedy::new(
        phrase!("fix-revisions-apart", key = workload.revision_key()),
        phrase!("cost-revisions-share"),
        edits,
    );
    let finding = report.on(workload, term.path.clone(), problem, phrase!("finding-rollout-hangs"));
    finding.proved_by(Proof::Rollout).rests_on_nodes(survey).cured_by(remedies::stop_first(workload)).cured_by([apart]);
}
