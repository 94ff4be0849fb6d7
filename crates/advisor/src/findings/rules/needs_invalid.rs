//! The annotation `skewlab/needs` is neither a whole number nor a percentage of up to 100, so outages are judged as if it
//! were not there. It is also reported if it asks for more pods than the workload, or its autoscaler's minimum, has.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web, annotations: {skewlab/needs: most}}
//! spec:
//!   replicas: 3
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web, annotations: {skewlab/needs: "2"}}
//! spec:
//!   replicas: 3
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//! ```

use super::prelude::*;
use crate::outage::{NEEDS, needs};

pub(super) fn check_workload(_: &Survey, workload: &Workload, report: &mut Report) {
    let Some((value, is_own)) = needs::written(workload.object.as_ref(), Some(&workload.sample)) else { return };
    let (name, replicas) = (workload.name(), workload.scaler.as_ref().map_or(workload.replicas, Scaler::least));
    let (problem, consequence) = match needs::parse(value) {
        None => (phrase!("finding-needs", workload = name, value = value), phrase!("finding-needs-result")),
        Some(IntOrPercent::Int(count)) if count as usize > replicas && replicas > 0 => (
            phrase!("finding-needs-more", workload = name, count = count, replicas = replicas),
            phrase!("finding-needs-more-result"),
        ),
        Some(_) => return,
    };
    let annotations = if is_own { "metadata.annotations".into() } else { workload.in_template("metadata.annotations") };
    let path = annotations.field(NEEDS);
    let remedy = Remedy::new(
        phrase!("fix-remove", field = NEEDS),
        phrase!("cost-usual-need"),
        vec![workload.remove(path.clone())],
    );
    report.on(workload, path, problem, consequence).cured_by([remedy]);
}
