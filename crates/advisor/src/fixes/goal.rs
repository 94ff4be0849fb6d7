//! What a fix has to achieve, and the remedies that may.

use skewlab_api::{Key, Kind, ObjectId};
use skewlab_commands::Run;
use skewlab_sim::Store;

use super::Target;
use crate::{
    findings::{Finding, Proof, Rule, review},
    kubectl::{restart_command, scale_command},
    load::workload_of,
    outage::{Conditions, Event, Harm, Ordeal, Outage, Stage, Verdict},
    remedies::{Remedy, ordeal, pending, refused},
    survey::{Effort, Survey},
};

/// The findings whose cure can also be that of an outage.
pub(super) const BEARING_ON_OUTAGES: [Rule; 9] = [
    Rule::SelectorMatchesNothing,
    Rule::SelectorMissesOwnPods,
    Rule::TopologyKeyMissing,
    Rule::SpreadOutOfBalance,
    Rule::NoRoomToSurge,
    Rule::ReplicasPinned,
    Rule::LongToleration,
    Rule::BudgetAllowsNoDisruption,
    Rule::BudgetSelectsJob,
];

pub(super) enum Goal {
    Runs {
        workload: ObjectId,
        pod: Option<Key>,
    },
    Gone {
        rule: Rule,
        id: String,
        /// A workload, and a command after which it has to be whole.
        trial: Option<(ObjectId, String)>,
        /// A workload of which more pods have to run.
        waits: Option<ObjectId>,
    },
    /// The workload's rollout ends, also with these seeds, with which it hung.
    Rolls(ObjectId, Vec<u64>),
    /// The workloads reach their autoscalers' maximums, all at once.
    Peaks(Vec<ObjectId>),
    /// The events do less harm than this.
    Endures(Ordeal, Harm),
}

impl Goal {
    /// `None` if there is no such trouble in `store`, of which `findings` are the quick ones.
    pub fn of(run: &Run, store: &Store, target: &Target, findings: &[Finding]) -> Option<(Self, Vec<Remedy>)> {
        let survey = || Survey::new(run, store, Effort::Quick);
        Some(match target {
            Target::Pod(key) => {
                let pod = store.pods.get(key).filter(|pod| pod.node.is_none() && pod.is_active())?;
                let (workload, survey) = (workload_of(store, pod), survey());
                let remedies = pending::remedies(&survey, survey.workload(&workload)?, pod);
                (Self::Runs { workload, pod: Some(key.clone()) }, remedies)
            }
            Target::Workload(id) => {
                let survey = survey();
                (Self::Runs { workload: id.clone(), pod: None }, refused::remedies(&survey, survey.workload(id)?))
            }
            Target::Finding(id) => {
                let is_it = |finding: &Finding| finding.id() == *id;
                let thorough = || review(run, store, Effort::Thorough).findings.into_iter().find(is_it);
                let finding = findings.iter().find(|finding| is_it(finding)).cloned().or_else(thorough)?;
                (Self::of_finding(store, &finding), finding.remedies)
            }
            Target::Outage(asked) => {
                let (cell, outcome) = asked.trials(run).find(|(cell, _)| cell.harm() >= Some(Harm::StaysShort))?;
                let survey = survey();
                let workload = survey.workload(&asked.workload)?;
                let is_about_it = |finding: &&Finding| {
                    let budget = (finding.object.kind == Kind::PodDisruptionBudget && asked.outage == Outage::Drain)
                        .then(|| store.budgets.get(&finding.object.key));
                    BEARING_ON_OUTAGES.contains(&finding.rule)
                        && (finding.object == workload.id
                            || budget.flatten().is_some_and(|it| it.covers(&workload.sample)))
                };
                let mut remedies =
                    Vec::from_iter(findings.iter().filter(is_about_it).flat_map(|it| it.remedies.clone()));
                remedies.extend(ordeal::remedies(&survey, workload, asked, &cell, &outcome.run));
                let mut titles = std::collections::BTreeSet::new();
                remedies.retain(|remedy| titles.insert(remedy.title.clone()));
                (Self::Endures(asked.clone(), cell.harm()?), remedies)
            }
        })
    }

    fn of_finding(store: &Store, finding: &Finding) -> Self {
        let object = &finding.object;
        let command = match &finding.proof {
            Proof::RolloutWith(seeds) => return Self::Rolls(object.clone(), seeds.clone()),
            Proof::Peak(workloads) => return Self::Peaks(workloads.clone()),
            Proof::Rollout => Some(restart_command(store, object)),
            Proof::Scale(replicas) => Some(scale_command(object, *replicas)),
            Proof::Nothing | Proof::PodsRun => None,
        };
        let trial = command.map(|command| (object.clone(), command));
        let waits = (finding.proof == Proof::PodsRun).then(|| object.clone());
        Self::Gone { rule: finding.rule, id: finding.id(), trial, waits }
    }
}

pub(super) fn rolls(run: &Run, workload: &ObjectId) -> bool {
    let stage = Stage::for_rollouts(run);
    stage.census.row_of(workload).filter(|row| stage.is_whole(*row)).is_some_and(|row| {
        let outcome = stage.play(&Event::of_rows(Outage::RollOut, &[row]));
        outcome.cell(row).is_some_and(|cell| !cell.verdict.lasts() && cell.verdict != Verdict::Unknown)
    })
}

/// `workloads` are in order.
pub(super) fn peaks(run: &Run, workloads: &[ObjectId]) -> bool {
    let stage = Stage::new(run, Conditions::default());
    let rows: Option<Vec<_>> = workloads.iter().map(|id| stage.census.row_of(id)).collect();
    rows.is_some_and(|rows| {
        let outcome = stage.play(&Event::of_rows(Outage::Peak, &rows));
        outcome.cells.iter().all(|(_, cell)| cell.harm() < Some(Harm::StaysShort))
    })
}

pub(super) fn endures(run: &Run, ordeal: &Ordeal, harm: Harm) -> bool {
    let mut cells = ordeal.trials(run).map(|(cell, _)| cell).peekable();
    cells.peek().is_some() && cells.all(|cell| cell.verdict != Verdict::AlreadyDown && cell.harm() < Some(harm))
}
