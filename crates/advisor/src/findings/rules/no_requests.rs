//! A workload's pods request neither CPU nor memory. The scheduler fits them on a node however full it is, no autoscaler
//! makes room for them, and they are the first to be evicted when memory runs short.
//!
//! Limits count as requests, and so do a LimitRange's defaults. One container without requests, beside one that has
//! them, is not reported.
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
//!         resources: {requests: {cpu: 100m, memory: 128Mi}}
//! ```

use super::prelude::*;

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    let (requests, limits) = (workload.requests(), workload.spec().limits());
    let asks = [CPU, MEMORY].iter().any(|it| !(amount_of(&requests, it).is_zero() && amount_of(&limits, it).is_zero()));
    if !asks && !workload.sample.is_mirror() && !survey.may_get_defaults(workload) {
        let path = workload.in_template("spec.containers[0].resources");
        let problem = phrase!("finding-no-requests", workload = workload.name());
        let finding = report.on(workload, path, problem, phrase!("finding-no-requests-result"));
        finding.cured_by([remedies::add_resources(workload, "requests")]);
    }
}
