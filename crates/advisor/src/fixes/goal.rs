//! What a fix has to achieve, and the remedies that may.

use std::{cell::OnceCell, collections::BTreeMap};

use skewlab_api::{Key, Kind, ObjectId, sorting::Sort};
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

/// Each remedy takes up to a few re-runs, so a search tries no more than this many changes to the store make.
const CHANGES_PER_SEARCH: usize = 1_000_000;
const FEWEST_REMEDIES: usize = 3;
const MOST_REMEDIES: usize = 24;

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
        object: ObjectId,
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

/// A goal, and the remedies to try for it, the mildest first.
pub(super) struct Hunt {
    pub goal: Goal,
    pub remedies: Vec<Remedy>,
}

/// Finds the hunts for the troubles of one moment.
pub(super) struct Scout<'s> {
    survey: Survey<'s>,
    /// Those of a quick review.
    findings: &'s [Finding],
    by_id: BTreeMap<String, &'s Finding>,
    thorough: OnceCell<Vec<Finding>>,
}

impl<'s> Scout<'s> {
    pub fn new(run: &'s Run, store: &'s Store, findings: &'s [Finding]) -> Self {
        let by_id = findings.iter().rev().map(|finding| (finding.id(), finding)).collect();
        Self { survey: Survey::new(run, store, Effort::Quick), findings, by_id, thorough: OnceCell::new() }
    }

    /// With the findings of a thorough review, which it then need not make.
    pub fn knowing(mut self, thorough: &'s [Finding]) -> Self {
        thorough.iter().for_each(|finding| _ = self.by_id.entry(finding.id()).or_insert(finding));
        self
    }

    /// `None` if there is no such trouble.
    pub fn hunt(&self, target: &Target) -> Option<Hunt> {
        let (goal, mut remedies) = self.goal(target)?;
        remedies.order_by_key(|remedy| remedy.is_last_resort);
        let affordable = CHANGES_PER_SEARCH / self.survey.run.cluster().store().log().len().max(1);
        remedies.truncate(affordable.clamp(FEWEST_REMEDIES, MOST_REMEDIES));
        Some(Hunt { goal, remedies })
    }

    fn goal(&self, target: &Target) -> Option<(Goal, Vec<Remedy>)> {
        let Self { survey: survey @ Survey { run, store, .. }, findings, .. } = self;
        Some(match target {
            Target::Pod(key) => {
                let pod = store.pods.get(key).filter(|pod| pod.node.is_none() && pod.is_active())?;
                let workload = workload_of(store, pod);
                let remedies = pending::remedies(survey, survey.workload(&workload)?, pod);
                (Goal::Runs { workload, pod: Some(key.clone()) }, remedies)
            }
            Target::Workload(id) => {
                (Goal::Runs { workload: id.clone(), pod: None }, refused::remedies(survey, survey.workload(id)?))
            }
            Target::Finding(id) => {
                let thorough = || self.thorough.get_or_init(|| review(run, store, Effort::Thorough).findings);
                let finding = self.by_id.get(id).copied().or_else(|| thorough().iter().find(|it| it.id() == *id))?;
                (Goal::of_finding(store, finding), finding.remedies.clone())
            }
            Target::Outage(asked) => {
                let (cell, outcome) = asked.trials(run).find(|(cell, _)| cell.harm() >= Some(Harm::StaysShort))?;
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
                remedies.extend(ordeal::remedies(survey, workload, asked, &cell, &outcome.run));
                let mut titles = std::collections::BTreeSet::new();
                remedies.retain(|remedy| titles.insert(remedy.title.clone()));
                (Goal::Endures(asked.clone(), cell.harm()?), remedies)
            }
        })
    }
}

impl Goal {
    /// Whether the trouble is that pods do not run.
    pub fn is_about_pods(&self) -> bool {
        matches!(self, Self::Runs { .. })
    }

    /// That of the finding which has to go.
    pub fn rule(&self) -> Option<Rule> {
        if let Self::Gone { rule, .. } = self { Some(*rule) } else { None }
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
        Self::Gone { rule: finding.rule, id: finding.id(), object: object.clone(), trial, waits }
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
