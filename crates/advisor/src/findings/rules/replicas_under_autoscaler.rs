//! A workload that an autoscaler sizes has `replicas` in its manifest. Each `kubectl apply`, Helm upgrade or GitOps sync
//! puts it back to that number, whatever the load, and the autoscaler has to scale up again.
//!
//! Not reported for a dump, in which every workload has the field, for `replicas: 0`, which switches a
//! HorizontalPodAutoscaler off, or if the autoscaler's bounds allow only that number.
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
//! ---
//! apiVersion: autoscaling/v2
//! kind: HorizontalPodAutoscaler
//! metadata: {name: web}
//! spec:
//!   scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
//!   minReplicas: 3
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
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//! ---
//! apiVersion: autoscaling/v2
//! kind: HorizontalPodAutoscaler
//! metadata: {name: web}
//! spec:
//!   scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
//!   minReplicas: 3
//!   maxReplicas: 10
//! ```

use super::prelude::*;
use crate::findings::Places;

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    if survey.store.autoscalers.is_empty() {
        return;
    }
    let places = Places::new(survey.run, survey.store);
    for (workload, scaler) in survey.judged().filter_map(|workload| Some((workload, workload.scaler.as_ref()?))) {
        let definitions = places.definitions(&workload.id);
        let written = definitions.last().filter(|it| !it.is_stand_in()).map(|it| &it.document.value);
        let written = written.filter(|manifest| manifest["metadata"]["uid"].is_null());
        let Some(replicas) = written.and_then(|manifest| manifest["spec"]["replicas"].as_u64()) else { continue };
        if (replicas == 0 && !scaler.is_kedas)
            || [scaler.least(), scaler.most()].iter().all(|it| *it as u64 == replicas)
        {
            continue;
        }
        let (name, path) = (workload.name(), FieldPath::from("spec.replicas"));
        let problem = phrase!(
            "finding-replicas-set",
            workload = name,
            replicas = replicas,
            kind = &scaler.id.kind,
            autoscaler = &scaler.id.key.name,
        );
        let edits = vec![workload.remove(path.clone())];
        let remedy = Remedy::new(phrase!("fix-remove", field = "replicas"), phrase!("cost-replicas-removed"), edits);
        report
            .on(workload, path, problem, phrase!("finding-replicas-set-result", replicas = replicas))
            .cured_by([remedy]);
    }
}
