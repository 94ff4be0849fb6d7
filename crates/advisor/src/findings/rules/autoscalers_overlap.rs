//! Several autoscalers are about the same pods: they have one target, as a HorizontalPodAutoscaler that was left beside a
//! ScaledObject has, or one target's selector also matches another's pods. Each then reports `AmbiguousSelector`, and none
//! follows the load.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: checkout}
//! spec:
//!   selector: {matchLabels: {app: checkout}}
//!   template:
//!     metadata: {labels: {app: checkout}}
//!     spec:
//!       containers: [{name: main, image: checkout, resources: {requests: {cpu: 100m}}}]
//! ---
//! apiVersion: autoscaling/v2
//! kind: HorizontalPodAutoscaler
//! metadata: {name: by-cpu}
//! spec:
//!   scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: checkout}
//!   maxReplicas: 4
//! ---
//! apiVersion: autoscaling/v2
//! kind: HorizontalPodAutoscaler
//! metadata: {name: by-memory}
//! spec:
//!   scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: checkout}
//!   maxReplicas: 4
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: checkout}
//! spec:
//!   selector: {matchLabels: {app: checkout}}
//!   template:
//!     metadata: {labels: {app: checkout}}
//!     spec:
//!       containers: [{name: main, image: checkout, resources: {requests: {cpu: 100m}}}]
//! ---
//! apiVersion: autoscaling/v2
//! kind: HorizontalPodAutoscaler
//! metadata: {name: checkout}
//! spec:
//!   scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: checkout} # one may have several metrics
//!   maxReplicas: 4
//! ```

use std::collections::BTreeMap;

use super::prelude::*;
use crate::kubectl::named;

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    // Those that overlap end their messages with the same list.
    let mut groups = BTreeMap::<&str, Vec<Scaler>>::new();
    for autoscaler in survey.store.autoscalers.iter() {
        let refusal = autoscaler.status.conditions.find("ScalingActive").filter(|it| it.reason == "AmbiguousSelector");
        if let Some(list) = refusal.and_then(|refusal| refusal.message.rsplit('[').next()) {
            groups.entry(list).or_default().push(Scaler::new(autoscaler));
        }
    }
    for group in groups.into_values().filter(|group| group.len() > 1) {
        // What KEDA makes would only be made again.
        let Some(spare) = group.iter().max_by_key(|scaler| !scaler.is_kedas) else { continue };
        let names = Vec::from_iter(group.iter().map(|scaler| &scaler.autoscaler.metadata.name));
        let problem = phrase!("finding-autoscalers-overlap", autoscalers = some(&names));
        let has_one_target = group.iter().all(|scaler| scaler.autoscaler.target() == spare.autoscaler.target());
        let remedy = (has_one_target && !spare.is_kedas).then(|| {
            let delete = Edit::Command(format!("kubectl delete {}", named("hpa", &spare.id.key)));
            let title = phrase!("fix-delete-autoscaler", autoscaler = &spare.id.key.name);
            Remedy::new(title, phrase!("cost-other-autoscaler"), vec![delete])
        });
        let consequence = phrase!("finding-autoscalers-overlap-result");
        report.add(&spare.id, "spec.scaleTargetRef".into(), problem, consequence).cured_by(remedy);
    }
}
