//! A service's PodDisruptionBudget also selects the pods of a Job or a CronJob, as happens when a chart gives all its
//! pods the same labels. `maxUnavailable` and a percentage are worked out from the owners' replicas, and a Job has none.
//! The budget then allows no eviction at all for as long as one such pod exists, also after it has completed.
//!
//! It is a warning if the Job was deleted when it ended. Under a whole-number `minAvailable` it is a notice: the budget
//! works, but counts the Job's running pods as the service's. Not reported for a budget that selects only Jobs.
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
//! apiVersion: batch/v1
//! kind: CronJob
//! metadata: {name: report}
//! spec:
//!   schedule: '@daily'
//!   jobTemplate:
//!     spec:
//!       template:
//!         metadata: {labels: {app: web}}
//!         spec:
//!           restartPolicy: Never
//!           containers: [{name: report, image: web, resources: {requests: {cpu: 100m}}}]
//! ---
//! apiVersion: policy/v1
//! kind: PodDisruptionBudget
//! metadata: {name: web}
//! spec:
//!   maxUnavailable: 1
//!   selector: {matchLabels: {app: web}}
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
//! ---
//! apiVersion: batch/v1
//! kind: CronJob
//! metadata: {name: report}
//! spec:
//!   schedule: '@daily'
//!   jobTemplate:
//!     spec:
//!       template:
//!         metadata: {labels: {app: web}}
//!         spec:
//!           restartPolicy: Never
//!           containers: [{name: report, image: web, resources: {requests: {cpu: 100m}}}]
//! ---
//! apiVersion: policy/v1
//! kind: PodDisruptionBudget
//! metadata: {name: web}
//! spec:
//!   maxUnavailable: 1
//!   selector:
//!     matchLabels: {app: web}
//!     matchExpressions: [{key: batch.kubernetes.io/job-name, operator: DoesNotExist}]
//! ```

use std::collections::BTreeMap;

use super::prelude::*;

/// Kubernetes gives them to each pod of a Job.
const JOB_LABELS: [&str; 4] =
    ["batch.kubernetes.io/job-name", "batch.kubernetes.io/controller-uid", "job-name", "controller-uid"];

/// A Job or a CronJob, by the labels of its pods.
struct Batch {
    labels: Labels,
    /// It has ended, and has been deleted with its pods.
    is_gone: bool,
}

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    if survey.store.budgets.is_empty() {
        return;
    }
    let batches = batches(survey);
    for budget in survey.store.budgets.iter() {
        let Some(selector) = &budget.spec.selector else { continue };
        let is_here = |namespace: &Str| *namespace == budget.metadata.namespace;
        let selected = Vec::from_iter(
            batches.iter().filter(|(id, it)| is_here(&id.key.namespace) && selector.matches(&it.labels)),
        );
        let Some((job, batch)) = selected.iter().min_by_key(|(_, batch)| batch.is_gone) else { continue };
        let mut services = survey.matching(selector, &is_here);
        services.retain(|it| it.replicas > 0 && it.id.kind != Kind::Job && it.id.kind != Kind::Pod && !it.is_fixture());
        let Some(service) = services.first() else { continue };
        let field = if budget.spec.max_unavailable.is_some() { "maxUnavailable" } else { "minAvailable" };
        let (consequence, severity) = match (&budget.spec.max_unavailable, &budget.spec.min_available) {
            (None, None) => continue,
            (None, Some(IntOrPercent::Int(_))) => {
                (phrase!("finding-budget-job-counts", workload = service.name()), Severity::Notice)
            }
            _ if batch.is_gone => (phrase!("finding-budget-job-runs", field = field), Severity::Warning),
            _ => (phrase!("finding-budget-job-result", field = field), Severity::Error),
        };
        let (id, name) = (ObjectId::of(&**budget), &budget.metadata.name);
        let problem = phrase!(
            "finding-budget-job",
            budget = name,
            workload = service.name(),
            kind = &job.kind,
            job = &job.key.name
        );
        let tells_apart = |(key, value): &(&Str, &Str)| {
            services.iter().all(|service| service.labels().get(key) == Some(*value))
                && selected.iter().all(|(_, batch)| batch.labels.get(key) != Some(*value))
        };
        let own = service.own_selector().unwrap_or_default();
        let by_label = own.match_labels.iter().find(tells_apart).map(|(key, value)| {
            let edit =
                Edit::Set(id.clone(), FieldPath::from("spec.selector.matchLabels").field(key.as_str()), json!(value));
            Remedy::new(
                phrase!("fix-narrow-budget", label = format!("{key}={value}")),
                phrase!("cost-job-evicted"),
                vec![edit],
            )
        });
        let no_job = json!({"key": JOB_LABELS[0], "operator": "DoesNotExist"});
        let edits = vec![Edit::Push(id.clone(), "spec.selector.matchExpressions".into(), no_job)];
        let finding = report.add(&id, "spec.selector".into(), problem, consequence).at_most(severity);
        finding.cured_by(by_label).cured_by([Remedy::new(
            phrase!("fix-exclude-jobs"),
            phrase!("cost-job-evicted"),
            edits,
        )]);
    }
}

/// Those that have pods, will have some, or had some in this run.
fn batches(survey: &Survey) -> BTreeMap<ObjectId, Batch> {
    let store = survey.store;
    let mut batches = BTreeMap::new();
    let mut add = |object: &Object, is_gone| {
        let Some(template) = object.pod_template().filter(|_| object.meta().controller().is_none()) else { return };
        let mut labels = template.metadata.labels.clone();
        for key in JOB_LABELS.into_iter().filter(|key| !template.metadata.labels.contains_key(key)) {
            labels.insert(key, object.meta().name.clone());
        }
        batches.insert(object.id(), Batch { labels, is_gone });
    };
    for workload in survey.workloads.iter().filter(|it| matches!(it.id.kind, Kind::Job | Kind::CronJob)) {
        let is_gone = store.get(&workload.id).is_none();
        workload.object.iter().filter(|_| is_gone || !workload.is_over()).for_each(|object| add(object, is_gone));
    }
    for pod in store.pods.iter() {
        let Some(owner) = pod.metadata.controller().filter(|owner| owner.owner_kind() == Kind::Job) else { continue };
        let cron = store.controller_of(&pod.metadata).and_then(|job| store.controller_of(job.meta()));
        let id = cron.map_or(ObjectId { kind: Kind::Job, key: pod.metadata.sibling(&owner.name) }, |cron| cron.id());
        batches.insert(id, Batch { labels: pod.metadata.labels.clone(), is_gone: false });
    }
    batches
}
