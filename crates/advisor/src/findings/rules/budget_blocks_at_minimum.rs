//! A PodDisruptionBudget allows an eviction now, and none once an autoscaler has scaled its workload in to `minReplicas`.
//! Drains then hang in quiet hours, which is when nodes are updated and removed. A workload that is at its minimum
//! already gets `budget-allows-no-disruption`.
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
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//! ---
//! apiVersion: autoscaling/v2
//! kind: HorizontalPodAutoscaler
//! metadata: {name: web}
//! spec:
//!   scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
//!   minReplicas: 2
//!   maxReplicas: 4
//! ---
//! apiVersion: policy/v1
//! kind: PodDisruptionBudget
//! metadata: {name: web}
//! spec:
//!   minAvailable: 2 # as many as minReplicas
//!   selector: {matchLabels: {app: web}}
//! ---
//! apiVersion: skewlab/v1
//! kind: Scenario
//! spec:
//!   steps:
//!   - sim load web peak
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
//!   minReplicas: 2
//!   maxReplicas: 4
//! ---
//! apiVersion: policy/v1
//! kind: PodDisruptionBudget
//! metadata: {name: web}
//! spec:
//!   maxUnavailable: 1
//!   selector: {matchLabels: {app: web}}
//! ---
//! apiVersion: skewlab/v1
//! kind: Scenario
//! spec:
//!   steps:
//!   - sim load web peak
//! ```

use super::{
    budget_allows_no_disruption::{allow_one, closing_field, enough_for},
    prelude::*,
};

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    if survey.store.autoscalers.is_empty() {
        return;
    }
    for budget in survey.store.budgets.iter() {
        let Some(selector) = &budget.spec.selector else { continue };
        let mut covered = survey.matching(selector, &|namespace| *namespace == budget.metadata.namespace);
        // At zero only KEDA's autoscaler will act again.
        covered.retain(|it| it.replicas > 0 || it.scaler.as_ref().is_some_and(|scaler| scaler.is_kedas));
        let Some((workload, scaler)) = covered.iter().find_map(|it| Some((it, it.scaler.as_ref()?))) else { continue };
        let total = |size: &dyn Fn(&Workload) -> usize| {
            i32::try_from(covered.iter().map(|it| size(it)).sum::<usize>()).unwrap_or(i32::MAX)
        };
        let (now, pods) =
            (total(&|it| it.replicas), total(&|it| it.scaler.as_ref().map_or(it.replicas, Scaler::least)));
        let is_closed_now = now > 0 && closing_field(budget, now).is_some();
        let Some((field, value)) = closing_field(budget, pods).filter(|_| !is_closed_now) else { continue };
        let problem = phrase!(
            "finding-budget-at-minimum",
            budget = &budget.metadata.name,
            field = field,
            value = value,
            workload = workload.name(),
            bound = scaler.least_field(),
            least = scaler.least(),
        );
        let enough = enough_for(budget, pods).map(|enough| scaler.least() + enough - pods as usize);
        let path = FieldPath::from("spec").field(field);
        let finding = report.add(&ObjectId::of(&**budget), path, problem, phrase!("finding-budget-at-minimum-result"));
        finding.cured_by([allow_one(budget, pods)]).cured_by(enough.map(|least| remedies::set_minimum(scaler, least)));
    }
}
