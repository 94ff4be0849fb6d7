//! The re-run that decides whether a remedy is offered.

use std::{borrow::Cow, collections::BTreeMap, rc::Rc};

use skewlab_api::{Key, ObjectId, Resource};
use skewlab_commands::Run;
use skewlab_manifest::Manifests;
use skewlab_sim::Store;

use super::{Target, write::Written};
use crate::{
    findings::{Finding, Proof, Rule, review},
    kubectl::{restart_command, scale_command},
    load::workload_of,
    refusals::refusals,
    remedies::{Remedy, pending, refused},
    survey::{Effort, Survey, workloads},
};

/// An edit to the start changes the ties and races that follow, and could pass by chance alone. On a run of up to this
/// many changes it has to pass with further seeds too.
const SMALL_RUN: usize = 5_000;
const FURTHER_SEEDS: u64 = 3;

/// How things stand without a fix.
pub(super) struct Baseline {
    /// The step at whose end the trouble is judged; 0 is the start.
    pub step: usize,
    seed: u64,
    goal: Goal,
    after_step: Census,
    at_end: Census,
    /// After that step.
    findings: Vec<Rule>,
    /// The commands that fail as it is.
    failing: Vec<String>,
}

enum Goal {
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
}

type Census = BTreeMap<ObjectId, Standing>;

#[derive(Default)]
struct Standing {
    /// How many pods it is short of, or has that do not run.
    lack: usize,
    pending: Vec<Key>,
    /// Admission, or a pod that does not run, keeps some from being created.
    is_incomplete: bool,
    /// How many of its pods are of an earlier template.
    outdated: usize,
}

/// The step that a moment is part of.
pub(super) fn step_of(run: &Run, moment: &Store) -> usize {
    let (played, position) = (run.played(), moment.log().len());
    if position == run.cluster().store().log().len() {
        return played.len() - 1;
    }
    played.partition_point(|step| step.position < position)
}

pub(super) fn store_after(run: &Run, step: usize) -> Cow<'_, Store> {
    let (store, position) = (run.cluster().store(), run.played()[step].position);
    if position == store.log().len() { Cow::Borrowed(store) } else { Cow::Owned(store.at(position)) }
}

fn census(run: &Run, store: &Store) -> Census {
    let (mut census, refused) = (Census::new(), refusals(run.cluster(), store));
    for workload in workloads(store) {
        let ready = workload.pods.iter().filter(|pod| pod.is_ready()).count();
        // A rollout may be refused a pod while the old ones are all there.
        let wanted =
            workload.replicas.max(workload.pods.len() + usize::from(refused.iter().any(|(id, _)| *id == workload.id)));
        let standing = Standing {
            lack: wanted - ready,
            pending: workload.pending().map(|pod| pod.key()).collect(),
            is_incomplete: workload.pods.len() < wanted,
            outdated: workload.pods.len() - workload.current,
        };
        census.insert(workload.id, standing);
    }
    census
}

fn findings_now(run: &Run) -> Vec<Finding> {
    review(run, run.cluster().store(), Effort::Quick).findings
}

impl Baseline {
    /// With the remedies to try. `None` if the trouble is over by the end of the moment's step.
    pub fn new(run: &Run, moment: &Store, target: &Target) -> Option<(Self, Vec<Remedy>)> {
        let (played, last) = (run.played(), run.cluster().store());
        let step = step_of(run, moment);
        let store = &*store_after(run, step);
        let findings = review(run, store, Effort::Quick).findings;
        let survey = || Survey::new(run, store, Effort::Quick);
        let (goal, remedies) = match target {
            Target::Pod(key) => {
                let pod = store.pods.get(key).filter(|pod| pod.node.is_none() && pod.is_active())?;
                let (workload, survey) = (workload_of(store, pod), survey());
                let remedies = pending::remedies(&survey, survey.workload(&workload)?, pod);
                (Goal::Runs { workload, pod: Some(key.clone()) }, remedies)
            }
            Target::Workload(id) => {
                let survey = survey();
                (Goal::Runs { workload: id.clone(), pod: None }, refused::remedies(&survey, survey.workload(id)?))
            }
            Target::Finding(id) => {
                let is_it = |finding: &Finding| finding.id() == *id;
                let thorough = || review(run, store, Effort::Thorough).findings.into_iter().find(is_it);
                let finding = findings.iter().find(|finding| is_it(finding)).cloned().or_else(thorough)?;
                let object = &finding.object;
                let command = match finding.proof {
                    Proof::Rollout => Some(restart_command(object)),
                    Proof::Scale(replicas) => Some(scale_command(object, replicas)),
                    Proof::Nothing | Proof::PodsRun => None,
                };
                let trial = command.map(|command| (object.clone(), command));
                let waits = (finding.proof == Proof::PodsRun).then(|| object.clone());
                (Goal::Gone { rule: finding.rule, id: id.clone(), trial, waits }, finding.remedies)
            }
        };
        let mut findings = Vec::from_iter(findings.iter().map(|finding| finding.rule));
        if let Goal::Gone { rule, .. } = goal
            && !findings.contains(&rule)
        {
            findings.push(rule);
        }
        let failing = played.iter().filter(|step| step.output.failed).map(|step| step.command.clone()).collect();
        let (after_step, at_end) = (census(run, store), census(run, last));
        Some((Self { step, seed: run.seed(), goal, after_step, at_end, findings, failing }, remedies))
    }

    /// `None` unless the new text cures the trouble, strands nothing and breaks no step. Otherwise the rules that find
    /// more in it.
    pub fn check(&self, original: &Run, written: &Written) -> Option<Vec<Rule>> {
        let manifests = Rc::new(skewlab_manifest::read(&written.sources));
        let mut run = self.play(&manifests, written, self.seed)?;
        let (then, findings) = (census(&run, run.cluster().store()), findings_now(&run));
        if !self.is_cured(&run, &then, &findings) || strands(&self.after_step, &then) {
            return None;
        }
        if let Goal::Gone { trial: Some((workload, line)), .. } = &self.goal {
            let mut trial = run.clone();
            trial.play_command(line, &skewlab_commands::parse(line).ok()?).ok()?;
            if self.breaks_a_step(&trial) {
                return None;
            }
            census(&trial, trial.cluster().store()).get(workload).filter(|standing| standing.lack == 0)?;
        }
        if run.played().len() <= run.step_count() {
            run.play_until(usize::MAX).ok()?;
            if strands(&self.at_end, &census(&run, run.cluster().store())) {
                return None;
            }
        }
        if self.breaks_a_step(&run) {
            return None;
        }
        // Added steps answer what this seed led to, such as which disk is stranded, so no other seed can judge them.
        if written.steps == 0 && run.cluster().store().log().len() <= SMALL_RUN {
            for seed in (1..=FURTHER_SEEDS).map(|offset| self.seed.wrapping_add(offset)) {
                let other = self.play(&manifests, written, seed)?;
                if self.breaks_a_step(&other) {
                    // Pods' names go with the seed, so a step may fail without the fix too. Such a seed can judge nothing.
                    let unfixed = Run::play(original.manifests().clone(), Some(seed)).ok()?;
                    if self.breaks_a_step(&unfixed) {
                        continue;
                    }
                    return None;
                }
                let findings = if matches!(self.goal, Goal::Gone { .. }) { findings_now(&other) } else { Vec::new() };
                let census = census(&other, other.cluster().store());
                if !self.is_cured(&other, &census, &findings) {
                    return None;
                }
            }
        }
        Some(Rule::ALL.iter().copied().filter(|rule| self.change_in(*rule, &findings).is_gt()).collect())
    }

    /// Whether a step fails that does not fail without the fix. What the run shows after that proves nothing.
    fn breaks_a_step(&self, run: &Run) -> bool {
        let mut excused = self.failing.clone();
        run.played().iter().filter(|step| step.output.failed).any(|step| {
            let excuse = excused.iter().position(|command| *command == step.command);
            excuse.map(|at| excused.swap_remove(at)).is_none()
        })
    }

    fn play(&self, manifests: &Rc<Manifests>, written: &Written, seed: u64) -> Option<Run> {
        let mut run = Run::start(manifests.clone(), Some(seed)).ok()?;
        run.play_until(self.step + written.steps).ok()?;
        Some(run)
    }

    fn change_in(&self, rule: Rule, findings: &[Finding]) -> std::cmp::Ordering {
        let before = self.findings.iter().filter(|each| **each == rule).count();
        findings.iter().filter(|finding| finding.rule == rule).count().cmp(&before)
    }

    fn is_cured(&self, run: &Run, census: &Census, findings: &[Finding]) -> bool {
        match &self.goal {
            Goal::Gone { rule, id, waits, .. } => {
                let lack = |census: &Census, id| census.get(id).map_or(0, |standing| standing.lack);
                // A new template ends the finding, but cures nothing while its rollout hangs.
                let outdated = |census: &Census| census.values().map(|standing| standing.outdated).sum::<usize>();
                waits.as_ref().is_none_or(|id| lack(census, id) < lack(&self.after_step, id))
                    && outdated(census) <= outdated(&self.after_step)
                    && self.change_in(*rule, findings).is_lt()
                    && findings.iter().all(|finding| finding.id() != *id)
            }
            Goal::Runs { workload, pod } => {
                let Some((before, after)) = self.after_step.get(workload).zip(census.get(workload)) else {
                    return false;
                };
                // The pods of a StatefulSet can each wait for a disk of their own.
                let store = run.cluster().store();
                let is_bound = |claim: Key| store.claims.get(&claim).is_some_and(|it| store.volume_of(it).is_some());
                let has_disk = |key: &Key| store.pods.get(key).is_some_and(|pod| pod.claims().any(is_bound));
                let pod = pod.as_ref().and_then(|key| store.pods.get(key));
                let runs_alone = workload.kind == skewlab_api::Kind::StatefulSet
                    && pod.is_some_and(|pod| pod.is_ready())
                    && after.pending.iter().all(|key| before.pending.contains(key) && has_disk(key));
                after.lack < before.lack && (runs_alone || (after.pending.is_empty() && !after.is_incomplete))
            }
        }
    }
}

/// Whether any workload lacks more than it did, or has gone.
fn strands(before: &Census, after: &Census) -> bool {
    after.iter().any(|(id, standing)| standing.lack > before.get(id).map_or(0, |before| before.lack))
        || before.keys().any(|id| !after.contains_key(id))
}
