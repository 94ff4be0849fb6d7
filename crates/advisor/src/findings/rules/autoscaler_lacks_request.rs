//! An autoscaler aims at a utilization, which is a share of the pods' requests, and a container has no request for that
//! resource. One such container, a sidecar too, fails the whole metric. An autoscaler with no `metrics` aims at 80% of CPU.
//! With no other metric it never scales, and with others it never scales in.
//!
//! A limit counts as a request, and so do a LimitRange's default and a request of the whole pod.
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
//!       containers: [{name: web, image: web, resources: {requests: {memory: 128Mi}}}] # none for CPU
//! ---
//! apiVersion: autoscaling/v2
//! kind: HorizontalPodAutoscaler
//! metadata: {name: web}
//! spec:
//!   scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
//!   minReplicas: 2
//!   maxReplicas: 10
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
//!       containers: [{name: web, image: web, resources: {requests: {memory: 128Mi, cpu: 100m}}}]
//! ---
//! apiVersion: autoscaling/v2
//! kind: HorizontalPodAutoscaler
//! metadata: {name: web}
//! spec:
//!   scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
//!   minReplicas: 2
//!   maxReplicas: 10
//! ```

use super::prelude::*;

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    let Some(scaler) = workload.scaler.as_ref().filter(|_| !survey.may_get_defaults(workload)) else { return };
    let (spec, metrics) = (workload.spec(), &scaler.autoscaler.spec.metrics);
    let mut failing = Vec::new();
    for (resource, only) in metrics.iter().filter_map(Metric::utilization) {
        let has_it = |it: &Resources| it.requests.contains_key(resource) || it.limits.contains_key(resource);
        let lacks_it = |(_, container): &(FieldPath, &Container)| {
            spec.lasting_containers().any(|lasting| lasting.name == container.name)
                && only.is_none_or(|name| container.name == *name)
                && !has_it(&container.resources)
        };
        let lacking = Vec::from_iter(remedies::containers(workload).filter(lacks_it));
        let has_one_as_a_whole = only.is_none() && spec.resources.as_ref().is_some_and(has_it);
        if !lacking.is_empty() && !has_one_as_a_whole {
            failing.push((resource, lacking));
        }
    }
    let Some((resource, lacking)) = failing.first() else { return };
    let problem = phrase!(
        "finding-lacks-request",
        autoscaler = &scaler.id.key.name,
        resource = *resource,
        workload = workload.name(),
        containers = some(&Vec::from_iter(lacking.iter().map(|(_, container)| &container.name))),
    );
    let consequence = match failing.len() == metrics.len() {
        true => phrase!("finding-lacks-request-never"),
        false => phrase!("finding-lacks-request-never-in"),
    };
    let mut edits = Vec::new();
    for (resource, lacking) in &failing {
        let modest = json!(if *resource == CPU { "100m" } else { "128Mi" });
        let request = |(path, _): &(FieldPath, _)| path.clone().field("requests").field(resource.as_str());
        edits.extend(lacking.iter().map(|each| workload.set(request(each), modest.clone())));
    }
    let remedy = Remedy::new(phrase!("fix-add-missing-requests"), phrase!("cost-guess"), edits);
    report.on(workload, lacking[0].0.clone(), problem, consequence).cured_by([remedy]);
}
