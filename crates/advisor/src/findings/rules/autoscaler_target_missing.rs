//! The `scaleTargetRef` of a HorizontalPodAutoscaler or a ScaledObject names no object, so nothing is scaled, not even to
//! the minimum. The finding names a workload that has the name under another kind or API group, or nearly has it.
//!
//! With no such workload it is a notice, as the target may be in other files, or made by an operator. Not reported for a
//! dump, or for a custom resource that nothing resembles.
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
//! metadata: {name: checkout}
//! spec:
//!   scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: chekout}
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
//!   scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: checkout}
//!   maxReplicas: 4
//! ```

use skewlab_api::keda::ScaledObjectSpec;

use super::prelude::*;
use crate::remedies::near::is_misspelling;

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    let store = survey.store;
    for autoscaler in store.autoscalers.iter().filter(|it| it.metadata.controller().is_none()) {
        judge(survey, &ObjectId::of(&**autoscaler), &autoscaler.target(), report);
    }
    for other in store.others() {
        if let Some(spec) = ScaledObjectSpec::of(other) {
            let id = ObjectId { kind: Kind::SCALED_OBJECT, key: other.metadata.key() };
            judge(survey, &id, &spec.scale_target_ref.beside(&other.metadata), report);
        }
    }
}

fn judge(survey: &Survey, id: &ObjectId, target: &ObjectId, report: &mut Report) {
    if survey.store.get(target).is_some() || survey.is_dumped(id) {
        return;
    }
    let (name, path) = (&target.key.name, FieldPath::from("spec.scaleTargetRef"));
    let unscaled = survey.workloads.iter().filter(|it| *it.namespace() == target.key.namespace && it.scaler.is_none());
    let scalable = unscaled.filter_map(|it| it.object.as_ref()).filter(|object| object.replicas().is_some());
    let near = scalable.filter(|it| it.meta().name == *name || is_misspelling(name, &it.meta().name));
    let meant = near.min_by_key(|object| object.meta().name != *name).map(Object::to_json);
    let problem = phrase!("finding-no-target", autoscaler = &id.key.name, kind = &target.kind, target = &target.key);
    let consequence = phrase!("finding-no-target-result");
    let Some(meant) = meant else {
        if !matches!(target.kind, Kind::Other(_)) {
            let finding = report.add(id, path, problem, consequence).at_most(Severity::Notice);
            finding.assumption = Some(phrase!("finding-target-elsewhere"));
        }
        return;
    };
    let fields = [("apiVersion", &meant["apiVersion"]), ("kind", &meant["kind"]), ("name", &meant["metadata"]["name"])];
    let nearest = fields.map(|(_, value)| value.as_str().unwrap_or_default()).join(" ");
    let edits = fields.map(|(field, value)| Edit::Set(id.clone(), path.clone().field(field), value.clone()));
    let remedy = Remedy::new(phrase!("fix-target", target = &nearest), phrase!("cost-if-meant"), edits.into());
    let problem = crate::outage::both(problem, phrase!("finding-nearest-target", nearest = &nearest));
    report.add(id, path, problem, consequence).cured_by([remedy]);
}
