//! A PodDisruptionBudget allows no eviction even with every replica ready, such as `minAvailable: 1` for one replica, or
//! `maxUnavailable: 0`. Eviction starts no spare pod first, so a drain never ends, a node group's update fails, and the
//! autoscaler keeps the node.
//!
//! Not reported for a budget that is only used up for now, that selects no pod or only a DaemonSet's, or whose workload a
//! HorizontalPodAutoscaler keeps larger.

use super::prelude::*;

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    for budget in survey.store.budgets.iter().filter(|budget| budget.status.disruptions_allowed == 0) {
        let Some(selector) = &budget.spec.selector else { continue };
        let mut covered = survey.matching(selector, &|namespace| *namespace == budget.metadata.namespace);
        covered.retain(|workload| workload.replicas > 0);
        let size = |workload: &&Workload| match workload.pods.iter().filter(|pod| budget.covers(pod)).count() {
            some if some < workload.pods.len() && workload.is_settled() => some,
            _ => survey.replica_range(workload).0,
        };
        let pods = i32::try_from(covered.iter().map(size).sum::<usize>()).unwrap_or(i32::MAX);
        let (field, value) = match (&budget.spec.max_unavailable, &budget.spec.min_available) {
            _ if covered.iter().all(|workload| workload.is_fixture()) => continue,
            (Some(most), _) if most.of_rounded_up(pods) == 0 => ("maxUnavailable", most),
            (None, Some(least)) if least.of_rounded_up(pods) >= pods => ("minAvailable", least),
            _ => continue,
        };
        let (id, path) = (ObjectId::of(&**budget), FieldPath::from("spec").field(field));
        let problem =
            phrase!("finding-budget", budget = &budget.metadata.name, field = field, value = value, pods = pods);
        let mut edits = vec![Edit::Set(id.clone(), "spec.maxUnavailable".into(), json!(1))];
        edits.extend(budget.spec.min_available.is_some().then(|| Edit::Remove(id.clone(), path.clone())));
        let allow = Remedy::new(phrase!("fix-allow-one"), phrase!("cost-one-down", replicas = pods), edits);
        let grow = match (&covered[..], &budget.spec.min_available) {
            ([only], Some(IntOrPercent::Int(least))) => remedies::scale(only, *least as usize + 1),
            _ => None,
        };
        let finding = report.add(&id, path, problem, phrase!("finding-budget-result"));
        finding.pods = covered.iter().filter_map(|workload| Some(workload.pods.first()?.key())).collect();
        finding.cured_by([allow]).cured_by(grow);
    }
}
