//! A pod requests more of one resource than any node that it may use has in all, the nodes that a group could launch
//! included. No eviction and no further node of those sizes can help. A pod reserves the larger of its running containers
//! and its biggest init container.
//!
//! Not reported in a cluster with Karpenter, which picks sizes itself.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers:
//!       - name: web
//!         image: web
//!         resources: {requests: {cpu: 2}} # an m5.large has 1.93 for pods
//! ---
//! apiVersion: skewlab/v1
//! kind: NodeGroup
//! metadata: {name: general}
//! spec:
//!   instanceType: m5.large
//!   minSize: 1
//!   maxSize: 1
//!   zones: [us-east-1a]
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers:
//!       - name: web
//!         image: web
//!         resources: {requests: {cpu: 900m}} # and a rollout has room for a second
//! ---
//! apiVersion: skewlab/v1
//! kind: NodeGroup
//! metadata: {name: general}
//! spec:
//!   instanceType: m5.large
//!   minSize: 1
//!   maxSize: 1
//!   zones: [us-east-1a]
//! ```

use super::prelude::*;
use crate::words::amount;

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    let requests = workload.requests();
    let runs = || workload.placed().any(|(pod, _)| pod.spec == workload.sample.spec || pod.spec.requests() == requests);
    let is_due = workload.replicas > 0 || workload.id.kind == Kind::CronJob;
    if workload.is_fixture() || !is_due || workload.sample.node.is_some() || runs() {
        return;
    }
    let reach = survey.reach(workload);
    if reach.largest.is_empty() || reach.is_open_ended {
        return;
    }
    let mut beyond = requests.iter().filter(|(resource, asked)| **asked > amount_of(&reach.largest, resource));
    let Some((resource, asked)) = beyond.next() else {
        return;
    };
    let largest = amount_of(&reach.largest, resource);
    let problem = phrase!(
        "finding-too-large",
        workload = workload.name(),
        resource = resource,
        asked = amount(resource, *asked),
        largest = amount(resource, largest),
    );
    let path = remedies::largest_part(workload, resource, |resources| &resources.requests).field("requests");
    let finding = report.on(workload, path.field(resource.as_str()), problem, phrase!("finding-no-node-accepts"));
    let proof = if workload.replicas > 0 { Proof::PodsRun } else { Proof::Nothing };
    finding.proved_by(proof).rests_on_nodes(survey).cured_by(remedies::lower_requests(
        survey,
        workload,
        resource,
        &reach.usable,
    ));
}
