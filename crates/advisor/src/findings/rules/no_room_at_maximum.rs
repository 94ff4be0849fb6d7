//! An autoscaler's maximum is more pods than can run. It looks at neither room nor Pending pods, so nothing shows until
//! the load comes. Each maximum is tried alone, and then those that fit are tried all at once, with the node groups
//! growing as far as Cluster Autoscaler takes them. A quota or a rule can be the limit too.
//!
//! On the starter cluster, and with Karpenter, a lack of nodes is only noted, as the input does not say how many there
//! can be. The page stops trying after 400 pods and `check` after 50,000. Not reported for a workload that is short already.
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
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 1200m}}}]
//! ---
//! apiVersion: autoscaling/v2
//! kind: HorizontalPodAutoscaler
//! metadata: {name: web}
//! spec:
//!   scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
//!   minReplicas: 2
//!   maxReplicas: 10
//! ---
//! apiVersion: skewlab/v1
//! kind: NodeGroup
//! metadata: {name: general}
//! spec:
//!   instanceType: m5.large
//!   zones: [us-east-1a, us-east-1b, us-east-1c]
//!   minSize: 2
//!   maxSize: 4 # each node holds one pod
//! ---
//! apiVersion: skewlab/v1
//! kind: ClusterAutoscaler
//! metadata: {name: default}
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
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 1200m}}}]
//! ---
//! apiVersion: autoscaling/v2
//! kind: HorizontalPodAutoscaler
//! metadata: {name: web}
//! spec:
//!   scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
//!   minReplicas: 2
//!   maxReplicas: 10
//! ---
//! apiVersion: skewlab/v1
//! kind: NodeGroup
//! metadata: {name: general}
//! spec:
//!   instanceType: m5.large
//!   zones: [us-east-1a, us-east-1b, us-east-1c]
//!   minSize: 2
//!   maxSize: 10
//! ---
//! apiVersion: skewlab/v1
//! kind: ClusterAutoscaler
//! metadata: {name: default}
//! ```

use super::prelude::*;
use crate::outage::{Cell, Conditions, Event, Obstacle, Outage, Outcome, Stage, Verdict, both};

/// Copying a cluster costs about as much as making one pod for every so many changes in its log.
const CHANGES_PER_POD: usize = 200;

#[derive(Clone, Copy)]
struct Scaled<'s> {
    row: usize,
    workload: &'s Workload,
    scaler: &'s Scaler,
}

impl Scaled<'_> {
    fn growth(&self) -> usize {
        self.scaler.most().saturating_sub(self.workload.replicas)
    }
}

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    if survey.store.autoscalers.is_empty() {
        return;
    }
    let stage = Stage::new(survey.run, Conditions::default());
    let scaled = survey.workloads.iter().filter_map(|workload| {
        let row = stage.census.row_of(&workload.id).filter(|row| stage.is_whole(*row))?;
        Some(Scaled { row, workload, scaler: workload.scaler.as_ref()? }).filter(|it| it.growth() > 0)
    });
    let mut allowance = survey.effort.pods();
    let mut spend = |pods: usize| allowance.checked_sub(pods).map(|left| allowance = left).is_some();
    let (mut all, mut untried): (Vec<_>, Vec<_>) = scaled.partition(|it| spend(it.growth()));
    let play =
        |some: &[Scaled]| stage.play(&Event::of_rows(Outage::Peak, &Vec::from_iter(some.iter().map(|it| it.row))));
    let mut together = (!all.is_empty()).then(|| play(&all));
    if together.take_if(|outcome| outcome.cells.iter().any(|(_, cell)| cell.verdict == Verdict::Unknown)).is_some() {
        untried.append(&mut all);
    }
    if let Some(outcome) = &together {
        let wanting = all.iter().filter(|it| outcome.cell(it.row).is_some_and(|cell| cell.wants_unknown_node));
        let names = Vec::from_iter(wanting.map(|it| it.workload.name()));
        report
            .review
            .notes
            .extend((!names.is_empty()).then(|| phrase!("finding-peak-unjudged", workloads = some(&names))));
    }
    // What fits among the others fits alone.
    if let Some(outcome) = together.as_ref().filter(|_| all.len() > 1) {
        let (before, copy) = (all.len(), survey.store.log().len() / CHANGES_PER_POD);
        all.retain(|it| {
            if shortfall(outcome, it).is_none() {
                return true;
            }
            if !spend(copy + it.growth()) {
                untried.push(*it);
                return false;
            }
            describe(survey, &play(&[*it]), &[*it], report).is_none()
        });
        if all.len() < before {
            together = (all.len() > 1).then(|| play(&all));
        }
    }
    if let Some(outcome) = together {
        describe(survey, &outcome, &all, report);
    }
    untried.retain(|it| !survey.silences(&it.scaler.id, report.rule));
    report.review.notes.extend((!untried.is_empty()).then(|| phrase!("finding-peaks-untried", count = untried.len())));
}

/// The workload's cell, if it stays short for a reason that the input shows.
fn shortfall<'o>(outcome: &'o Outcome, scaled: &Scaled) -> Option<(&'o Cell, Obstacle)> {
    let cell = outcome.cell(scaled.row).filter(|cell| cell.verdict.lasts() && !cell.wants_unknown_node)?;
    Some((cell, Obstacle::of(&outcome.run, &scaled.workload.id).filter(|it| !matches!(it, Obstacle::Lingers(_)))?))
}

/// One finding, on the first that stays short when all of `loaded` are at their maximums. `None` if none does.
fn describe(survey: &Survey, outcome: &Outcome, loaded: &[Scaled], report: &mut Report) -> Option<()> {
    let short = Vec::from_iter(loaded.iter().filter_map(|it| Some((it, shortfall(outcome, it)?))));
    let (Scaled { workload, scaler, .. }, (cell, obstacle)) = short.first()?;
    let (name, field, most, fit) = (workload.name(), scaler.most_field(), cell.desired, cell.last);
    let problem = match loaded {
        [_] => phrase!("finding-peak", workload = name, field = field, most = most, fit = fit),
        _ => {
            let names = some(&Vec::from_iter(loaded.iter().map(|it| it.workload.name())));
            phrase!("finding-peaks", workloads = names, workload = name, field = field, most = most, fit = fit)
        }
    };
    let result = phrase!("finding-peak-result");
    let consequence = obstacle.words(&outcome.run, &workload.id).into_iter().fold(result, both);
    let finding = report.add(&scaler.id, Scaler::path(field), problem, consequence);
    finding.proved_by(Proof::Peak(loaded.iter().map(|it| it.workload.id.clone()).collect()));
    match obstacle {
        Obstacle::Unplaced(_) if obstacle.wants_node(&outcome.run) => finding.assumption = fixed_nodes(survey),
        Obstacle::Unplaced(_) | Obstacle::Disk { .. } => _ = finding.rests_on_nodes(survey),
        Obstacle::Refused(_) | Obstacle::Rejected(_) | Obstacle::Lingers(_) => {}
    }
    let lowered = short.iter().filter_map(|(it, (cell, _))| remedies::lower_maximum(it.scaler, cell.last as usize));
    finding
        .cured_by(remedies::ordeal::lift(obstacle, Outage::Peak, &outcome.run, &workload.id))
        .cured_by(lowered.reduce(Remedy::and));
    Some(())
}
