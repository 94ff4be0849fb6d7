//! A PodDisruptionBudget allows no eviction even with every replica ready, such as `minAvailable: 1` for one replica,
//! or `maxUnavailable: 0`. Eviction starts no spare pod first, so a drain never ends, a node group's update fails, and
//! the autoscaler keeps the node. So it is, too, for a pod that two budgets select, and for pods with no owner under
//! `maxUnavailable` or a percentage.
//!
//! Not reported for a budget that is only used up for now, that selects no pod or only a DaemonSet's, or whose workload
//! an autoscaler keeps larger. One that is larger only for now is `budget-blocks-at-minimum`.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: policy/v1
//! kind: PodDisruptionBudget
//! metadata: {name: web}
//! spec:
//!   selector: {matchLabels: {app: web}}
//!   minAvailable: 1 # of one replica
//! ---
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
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
//! apiVersion: policy/v1
//! kind: PodDisruptionBudget
//! metadata: {name: web}
//! spec:
//!   selector: {matchLabels: {app: web}}
//!   minAvailable: 1
//! ---
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 2
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//! ```

use std::collections::BTreeMap;

use super::prelude::*;
use crate::{kubectl::named, outage::both};

/// A fix adds fewer replicas than this.
const MOST_ADDED: i32 = 10;

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    check_overlaps(survey, report);
    for budget in survey.store.budgets.iter().filter(|budget| budget.status.disruptions_allowed == 0) {
        let Some(selector) = &budget.spec.selector else { continue };
        let mut covered = survey.matching(selector, &|namespace| *namespace == budget.metadata.namespace);
        covered.retain(|workload| workload.replicas > 0);
        let size = |workload: &&Workload| match workload.pods.iter().filter(|pod| budget.covers(pod)).count() {
            some if some < workload.pods.len() && workload.is_settled() => some,
            _ => survey.replica_range(workload).0,
        };
        let pods = i32::try_from(covered.iter().map(size).sum::<usize>()).unwrap_or(i32::MAX);
        if covered.iter().all(|workload| workload.is_fixture()) {
            continue;
        }
        let Some((field, value)) = closing_field(budget, pods) else {
            check_owners(budget, &covered, report);
            continue;
        };
        let (name, path) = (&budget.metadata.name, FieldPath::from("spec").field(field));
        let mut problem = phrase!("finding-budget", budget = name, field = field, value = value, pods = pods);
        if let [only] = covered[..]
            && let Some(scaler) = only.scaler.as_ref().filter(|scaler| scaler.least() == pods as usize)
        {
            let at_minimum =
                phrase!("finding-budget-is-minimum", field = scaler.least_field(), autoscaler = &scaler.id.key.name);
            problem = both(problem, at_minimum);
        }
        let grow = if let [only] = covered[..] {
            enough_for(budget, pods).and_then(|it| remedies::scale(only, it))
        } else {
            None
        };
        let finding = report.add(&ObjectId::of(&**budget), path, problem, phrase!("finding-budget-result"));
        finding.pods = covered.iter().filter_map(|workload| Some(workload.pods.first()?.key())).collect();
        finding.cured_by([allow_one(budget, pods)]).cured_by(grow);
    }
}

/// The field that allows no eviction when there are this many pods, all ready.
pub(super) fn closing_field(budget: &PodDisruptionBudget, pods: i32) -> Option<(&'static str, &IntOrPercent)> {
    match (&budget.spec.max_unavailable, &budget.spec.min_available) {
        (Some(most), _) => (most.of_rounded_up(pods) == 0).then_some(("maxUnavailable", most)),
        (None, Some(least)) => (least.of_rounded_up(pods) >= pods).then_some(("minAvailable", least)),
        (None, None) => None,
    }
}

/// The next number of pods of which the budget lets one go.
pub(super) fn enough_for(budget: &PodDisruptionBudget, pods: i32) -> Option<usize> {
    let from = budget.spec.min_available.as_ref()?.of_rounded_up(pods).max(pods);
    (from..from.saturating_add(MOST_ADDED)).find(|more| closing_field(budget, *more).is_none()).map(|it| it as usize)
}

pub(super) fn allow_one(budget: &PodDisruptionBudget, pods: i32) -> Remedy {
    let id = ObjectId::of(budget);
    let mut edits = vec![Edit::Set(id.clone(), "spec.maxUnavailable".into(), json!(1))];
    edits.extend(budget.spec.min_available.is_some().then(|| Edit::Remove(id, "spec.minAvailable".into())));
    Remedy::new(phrase!("fix-allow-one"), phrase!("cost-one-down", replicas = pods), edits)
}

/// `maxUnavailable` and a percentage are worked out from the owners' replicas, and a bare pod has no owner
/// (`getExpectedPodCount`).
fn check_owners(budget: &PodDisruptionBudget, covered: &[&Workload], report: &mut Report) {
    let field = match (&budget.spec.max_unavailable, &budget.spec.min_available) {
        (None, None | Some(IntOrPercent::Int(_))) => return,
        (None, Some(_)) => "minAvailable",
        (Some(_), _) => "maxUnavailable",
    };
    if covered.iter().all(|workload| workload.id.kind == Kind::Pod) {
        let problem = phrase!("finding-budget-bare", budget = &budget.metadata.name, field = field);
        let path = FieldPath::from("spec").field(field);
        let finding = report.add(&ObjectId::of(budget), path, problem, phrase!("finding-budget-result"));
        finding.pods = covered.iter().map(|workload| workload.sample.key()).collect();
    }
}

/// The eviction API refuses a pod that two budgets select, whatever they allow (`EvictionREST.Create`).
fn check_overlaps(survey: &Survey, report: &mut Report) {
    let mut first_of = BTreeMap::new();
    for budget in survey.store.budgets.iter() {
        let Some(selector) = &budget.spec.selector else { continue };
        let covered = survey.matching(selector, &|namespace| *namespace == budget.metadata.namespace);
        let pods = covered.iter().filter(|workload| !workload.is_fixture()).flat_map(|workload| &workload.pods);
        let mut shared = None;
        for pod in pods.filter(|pod| budget.covers(pod)) {
            let first = *first_of.entry(&pod.metadata.uid).or_insert(&budget.metadata.name);
            shared = shared.or((*first != budget.metadata.name).then_some((first, pod)));
        }
        let Some((other, pod)) = shared else { continue };
        let name = &budget.metadata.name;
        let problem = phrase!("finding-budgets-overlap", budget = name, other = other, pod = &pod.metadata.name);
        let finding =
            report.add(&ObjectId::of(&**budget), "spec.selector".into(), problem, phrase!("finding-budget-result"));
        finding.pods = vec![pod.key()];
        let delete = Edit::Command(format!("kubectl delete {}", named("pdb", &budget.key())));
        let title = phrase!("fix-delete-budget", budget = name);
        finding.cured_by([Remedy::new(title, phrase!("cost-other-budget", budget = other), vec![delete])]);
    }
}
