//! A workload's next rollout never ends. Most often its `maxUnavailable` comes to zero, as the default 25% does below
//! four replicas, so no old pod goes until a new one is ready. The new one then waits for what an old one holds: a
//! ReadWriteOnce disk, a host port, the last of a quota, or room on a node.
//!
//! Reported only if that happened in a trial of each Deployment, Rollout, StatefulSet and DaemonSet whose pods are all
//! ready. Where chance may decide, it is tried with up to 20 seeds, and if only some hang it is a warning that gives the
//! odds. The page stops trying after 400 pods and `check` after 10,000, and both say how many workloads they left out.
//!
//! Not reported where another finding has the cause. On the starter cluster, and with Karpenter, a pod that only lacks a
//! node does not count. A disk is tried with a second starter node in each zone, and is then a notice.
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
//! apiVersion: v1
//! kind: ResourceQuota
//! metadata: {name: team}
//! spec:
//!   hard: {pods: 3} # none to spare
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
//!   strategy:
//!     rollingUpdate: {maxSurge: 0, maxUnavailable: 1} # stops an old pod first
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//! ---
//! apiVersion: v1
//! kind: ResourceQuota
//! metadata: {name: team}
//! spec:
//!   hard: {pods: 3}
//! ```

use std::collections::BTreeSet;

use skewlab_commands::Run;

use super::{Rule, prelude::*};
use crate::{
    outage::{Hang, Obstacle, Outage, Stage, both, shares_claim},
    survey::Effort,
};

const MOST_SEEDS: u64 = 20;
/// For `check`. A rollout costs some three times what making its pods did.
const MOST_PODS: usize = 10_000;
/// In a cluster of more pods, further seeds are only for a rollout that hung or has a disk.
const SMALL_CLUSTER: usize = 60;
/// Copying or replaying a cluster costs about as much as replacing one pod for every so many changes in its log.
const CHANGES_PER_POD_COPIED: usize = 200;
const CHANGES_PER_POD_REPLAYED: usize = 10;

/// A workload's rollouts, one with each seed.
struct Record<'w> {
    workload: &'w Workload,
    tried: usize,
    /// The seeds with which it hung, and how it did with the first.
    hung: Vec<u64>,
    first: Option<Hang>,
}

/// How many more pods the trials may make.
#[derive(Clone, Copy)]
struct Allowance(usize);

impl Allowance {
    fn spend(&mut self, pods: usize) -> bool {
        self.0.checked_sub(pods).map(|left| self.0 = left).is_some()
    }
}

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    let explains = |finding: &&crate::findings::Finding| {
        matches!(finding.proof, Proof::Rollout | Proof::PodsRun) || finding.rule == Rule::NodeNoLongerMatches
    };
    let explained = BTreeSet::from_iter(report.review.findings.iter().filter(explains).map(|it| &it.object));
    let workloads = survey.judged().filter(|it| it.replicas > 0 && it.is_settled() && !explained.contains(&it.id));
    let mut records =
        Vec::from_iter(workloads.map(|workload| Record { workload, tried: 0, hung: Vec::new(), first: None }));
    if records.is_empty() {
        return;
    }
    let stage = Stage::for_rollouts(survey.run);
    records.retain(|record| row_of(&stage, record.workload).is_some());
    sorting::Sort::order_by_key(&mut records[..], |record| !record.workload.must_surge());
    let mut allowance = Allowance(survey.effort.pods().min(MOST_PODS));
    if report.known.is_some_and(|known| most_hangs(&stage, &records, allowance) <= known) {
        return;
    }
    try_each(&stage, &mut records, &mut allowance);
    let untried = records.iter().filter(|it| it.tried == 0 && !survey.silences(&it.workload.id, report.rule)).count();
    report.review.notes.extend((untried > 0).then(|| phrase!("finding-next-rollouts-untried", count = untried)));

    records.retain(|record| record.first.is_some() || (record.tried > 0 && is_chancy(survey, record.workload)));
    let replay = survey.store.log().len() / CHANGES_PER_POD_REPLAYED;
    for seed in (1..=MOST_SEEDS).filter(|seed| *seed != survey.run.seed()).take(MOST_SEEDS as usize - 1) {
        if records.is_empty() || !allowance.spend(replay) {
            break;
        }
        if let Some(run) = with_seed(survey.run, seed) {
            try_each(&Stage::for_rollouts(&run), &mut records, &mut allowance);
        }
    }
    records.iter().for_each(|record| _ = describe(survey, record, report));
}

fn row_of(stage: &Stage, workload: &Workload) -> Option<usize> {
    stage.census.row_of(&workload.id).filter(|row| stage.concerns(Outage::RollOut, *row) && stage.is_whole(*row))
}

/// How many of the workloads the trials could show to hang. Each of those takes a copy of the cluster.
fn most_hangs(stage: &Stage, records: &[Record], mut allowance: Allowance) -> usize {
    let tried = records.iter().filter(|record| allowance.spend(record.workload.replicas)).count();
    let copies = allowance.0.checked_div(stage.store().log().len() / CHANGES_PER_POD_COPIED);
    tried.min(copies.unwrap_or(tried))
}

fn try_each(stage: &Stage, records: &mut [Record], allowance: &mut Allowance) {
    let rows = Vec::from_iter(
        records.iter().map(|it| row_of(stage, it.workload).filter(|_| allowance.spend(it.workload.replicas))),
    );
    let slow = stage.slow_to_roll(&Vec::from_iter(rows.iter().flatten().copied()));
    let copy = stage.store().log().len() / CHANGES_PER_POD_COPIED;
    for (record, row) in records.iter_mut().zip(rows).filter_map(|(record, row)| Some((record, row?))) {
        let is_slow = slow.contains(&row);
        if is_slow && !allowance.spend(copy) {
            continue;
        }
        record.tried += 1;
        if let Some(hang) = is_slow.then(|| stage.hang_of(row)).flatten() {
            record.hung.push(stage.run.seed());
            record.first.get_or_insert(hang);
        }
    }
}

/// Whether a tie between nodes can decide that the rollout hangs.
fn is_chancy(survey: &Survey, workload: &Workload) -> bool {
    let has_hard_rule = || {
        survey.spreads(workload).iter().any(|spread| spread.is_hard())
            || workload.terms().iter().any(|it| it.is_required)
    };
    let is_small = !survey.is_starter() && survey.store.pods.len() <= SMALL_CLUSTER;
    shares_claim(&workload.id, &workload.sample)
        || (survey.effort == Effort::Thorough && is_small && workload.must_surge() && has_hard_rule())
}

/// The same steps with another seed. `None` if one of them then ends otherwise, as one that names a pod does.
fn with_seed(run: &Run, seed: u64) -> Option<Run> {
    let mut other = Run::start(run.manifests().clone(), Some(seed)).ok()?;
    for step in &run.played()[1..] {
        other.play_command(&step.command, &skewlab_commands::parse(&step.command).ok()?).ok()?;
        other.played().last().filter(|again| again.output.failed == step.output.failed)?;
    }
    Some(other)
}

fn describe(survey: &Survey, Record { workload, tried, hung, first }: &Record, report: &mut Report) -> Option<()> {
    let Hang { outcome, obstacle } = first.as_ref()?;
    // A dump may lack the class that admission asks for.
    if matches!(obstacle, Obstacle::Refused(message) if !message.contains("quota") && survey.is_dumped(&workload.id)) {
        return None;
    }
    let (name, is_certain) = (workload.name(), hung.len() == *tried);
    let problem = match is_certain {
        true => phrase!("finding-hangs", workload = name),
        false => {
            phrase!("finding-may-hang", workload = name, hung = hung.len(), tried = *tried, seed = hung[0].to_string())
        }
    };
    let cause = obstacle.words(&outcome.run, &workload.id)?;
    let consequence = if workload.must_surge() { both(cause, phrase!("finding-old-pods-stay")) } else { cause };
    let path = if workload.deployment().is_some() { "spec.strategy" } else { "spec.updateStrategy" };
    let is_only_counted = report.known.is_some();
    let finding = report.on(workload, path.into(), problem, consequence).proved_by(Proof::RolloutWith(hung.clone()));
    if is_only_counted {
        return Some(());
    }
    finding.cured_by(remedies::ordeal::lift(obstacle, Outage::RollOut, &outcome.run, &workload.id));
    if !is_certain {
        finding.at_most(Severity::Warning);
    }
    match obstacle {
        Obstacle::Disk { .. } if survey.is_starter() => {
            finding.at_most(Severity::Notice).assumption = Some(phrase!("finding-on-twin-nodes"));
        }
        Obstacle::Unplaced(_) if obstacle.wants_node(&outcome.run) => finding.assumption = fixed_nodes(survey),
        _ => {}
    }
    Some(())
}
