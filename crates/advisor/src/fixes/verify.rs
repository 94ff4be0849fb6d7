//! The re-run that decides whether a remedy is offered. One re-run can answer for any number of goals.

use std::{
    borrow::Cow,
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use skewlab_api::{Key, Object, ObjectId, Resource};
use skewlab_commands::Run;
use skewlab_manifest::{Manifests, Source};
use skewlab_sim::Store;

use super::goal::{self, Goal};
use crate::{
    dumped::is_dump,
    findings::{Finding, Rule, Tally, review_by, tally_beyond},
    refusals::refusals,
    survey::{Effort, workloads},
};

/// An edit to the start changes the ties and races that follow, and could pass by chance alone. On a run of up to this
/// many changes it has to pass with further seeds too.
const SMALL_RUN: usize = 5_000;
const FURTHER_SEEDS: u64 = 3;

/// How things stand without a fix.
pub(super) struct Baseline {
    /// The step at whose end the trouble is judged; 0 is the start.
    pub step: usize,
    /// Whether that is the last step, and no Job has yet to end. A re-run is then judged once its Jobs have ended too.
    is_after_jobs: bool,
    is_at_end: bool,
    seed: u64,
    pub after_step: Census,
    at_end: Census,
    outdated: usize,
    /// Those that are applied, with and without the fix.
    pub rules: &'static [Rule],
    /// After that step.
    pub findings: Vec<Finding>,
    tally: Tally,
    /// The commands that fail as it is.
    failing: Vec<String>,
}

/// A text with a remedy in it.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'c> {
    pub sources: &'c [Source],
    /// How many steps it adds.
    pub steps: usize,
    pub left_out: &'c LeftOut,
}

/// The [bystanders](super::bystanders) that a text goes without.
#[derive(Default)]
pub(super) struct LeftOut {
    pub workloads: BTreeSet<ObjectId>,
    /// How many changes to the store they make.
    pub changes: usize,
}

/// A candidate, played up to the end of its own steps, where it strands nothing.
pub(super) struct Rerun<'r> {
    baseline: &'r Baseline,
    original: &'r Run,
    candidate: Candidate<'r>,
    manifests: Rc<Manifests>,
    scene: Scene,
}

/// A run, and what has been read from it.
struct Scene {
    run: Run,
    census: Census,
    outdated: usize,
    /// The ids of each rule's findings, and how many those are.
    findings: RefCell<BTreeMap<Rule, (BTreeSet<String>, usize)>>,
}

pub(super) type Census = BTreeMap<ObjectId, Standing>;

#[derive(PartialEq)]
pub(super) struct Standing {
    /// How many pods it is short of, or has that do not run.
    lack: usize,
    pending: Vec<Key>,
    /// Admission, or a pod that does not run, keeps some from being created.
    is_incomplete: bool,
    /// How many of its pods are of an earlier template.
    outdated: usize,
    /// It runs to an end, so it is no loss if it has gone.
    ends: bool,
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

pub(super) fn census(run: &Run, store: &Store) -> Census {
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
            ends: workload.object.as_ref().is_some_and(Object::runs_to_an_end),
        };
        census.insert(workload.id, standing);
    }
    census
}

fn outdated(census: &Census) -> usize {
    census.values().map(|standing| standing.outdated).sum()
}

impl Baseline {
    /// `store` is the cluster after the step.
    pub fn new(run: &Run, step: usize, store: &Store, rules: &'static [Rule]) -> Self {
        let findings = review_by(rules, run, store, Effort::Quick).findings;
        let failing = run.played().iter().filter(|step| step.output.failed).map(|step| step.command.clone()).collect();
        let (after_step, at_end) = (census(run, store), census(run, run.cluster().store()));
        let is_at_end = step + 1 == run.played().len();
        Self {
            step,
            is_after_jobs: is_at_end && !run.cluster().has_jobs_to_finish(),
            is_at_end,
            seed: run.seed(),
            outdated: outdated(&after_step),
            after_step,
            at_end,
            rules,
            tally: findings.iter().collect(),
            findings,
            failing,
        }
    }

    /// `None` if the text cannot be played, or strands something.
    pub fn rerun<'r>(&'r self, original: &'r Run, candidate: Candidate<'r>) -> Option<Rerun<'r>> {
        let reread = if let [only] = candidate.sources { original.manifests().reread(&only.text) } else { None };
        let manifests = Rc::new(reread.unwrap_or_else(|| skewlab_manifest::read(candidate.sources)));
        let run = match original.played().len() == self.step + 1 && original.leads_to(&manifests) {
            true => {
                let mut run = original.clone();
                run.resume(manifests.clone()).ok()?;
                run
            }
            false => Run::start(manifests.clone(), Some(self.seed)).ok()?,
        };
        let scene = Scene::of(self.play_on(run, candidate.steps)?);
        let is_harmless = !strands(&self.after_step, &scene.census, candidate.left_out);
        is_harmless.then_some(Rerun { baseline: self, original, candidate, manifests, scene })
    }

    /// The rules that find more after a fix for this goal, given the [tally](Rerun::tally) of its re-run.
    pub fn new_findings(&self, goal: &Goal, tally: &Tally) -> Vec<Rule> {
        let is_comparable = |rule: &Rule| self.is_at_end || !rule.plays_on();
        Rule::ALL.iter().copied().filter(is_comparable).filter(|it| tally.of(*it) > self.count(*it, goal)).collect()
    }

    /// The goal's own finding may be one that only a thorough review has.
    fn count(&self, rule: Rule, goal: &Goal) -> usize {
        self.tally.of(rule).max((goal.rule() == Some(rule)).into())
    }

    fn play_on(&self, mut run: Run, steps: usize) -> Option<Run> {
        run.play_until(self.step + steps).ok()?;
        if self.is_after_jobs {
            run.finish_jobs().ok()?;
        }
        Some(run)
    }

    /// Whether a step fails that does not fail without the fix. What the run shows after that proves nothing.
    fn breaks_a_step(&self, run: &Run) -> bool {
        let mut excused = self.failing.clone();
        run.played().iter().filter(|step| step.output.failed).any(|step| {
            let excuse = excused.iter().position(|command| *command == step.command);
            excuse.map(|at| excused.swap_remove(at)).is_none()
        })
    }

    fn is_cured(&self, scene: &Scene, goal: &Goal) -> bool {
        let Scene { run, census, .. } = scene;
        match goal {
            Goal::Rolls(workload, _) => goal::rolls(run, workload),
            Goal::Peaks(workloads) => goal::peaks(run, workloads),
            Goal::Endures(ordeal, harm) => goal::endures(run, ordeal, *harm),
            Goal::Gone { rule, id, waits, .. } => {
                let lack = |census: &Census, id| census.get(id).map_or(0, |standing| standing.lack);
                // A new template ends the finding, but cures nothing while its rollout hangs.
                waits.as_ref().is_none_or(|id| lack(census, id) < lack(&self.after_step, id))
                    && scene.outdated <= self.outdated
                    && scene.is_rid_of(*rule, id, self.count(*rule, goal))
            }
            Goal::Runs { workload, pod } => {
                let Some((before, after)) = self.after_step.get(workload).zip(census.get(workload)) else {
                    return self.after_step.get(workload).is_some_and(|before| before.ends);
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

impl Scene {
    fn of(run: Run) -> Self {
        let census = census(&run, run.cluster().store());
        Self { outdated: outdated(&census), census, run, findings: RefCell::default() }
    }

    /// Whether the finding is gone, and its rule finds fewer than it did.
    fn is_rid_of(&self, rule: Rule, id: &str, before: usize) -> bool {
        let mut findings = self.findings.borrow_mut();
        let (ids, count) = findings.entry(rule).or_insert_with(|| {
            let found = review_by(&[rule], &self.run, self.run.cluster().store(), Effort::Quick).findings;
            (found.iter().map(Finding::id).collect(), found.len())
        });
        *count < before && !ids.contains(id)
    }
}

impl Rerun<'_> {
    pub fn run(&self) -> &Run {
        &self.scene.run
    }

    /// For each goal, whether the text cures it and breaks no step. A run that `is_telling` refuses proves nothing.
    pub fn cures(&self, goals: &[&Goal], is_telling: &dyn Fn(&Run) -> bool) -> Vec<bool> {
        let baseline = self.baseline;
        let is_cured = |goal: &&Goal| baseline.is_cured(&self.scene, goal) && self.passes_trial(goal).is_some();
        let mut cured = Vec::from_iter(goals.iter().map(is_cured));
        let Some(changes) = (cured.contains(&true) && is_telling(self.run())).then(|| self.play_to_end()).flatten()
        else {
            return vec![false; goals.len()];
        };
        let seeds = Vec::from_iter(goals.iter().map(|goal| self.further_seeds(goal, changes)));
        for seed in BTreeSet::from_iter(seeds.iter().flatten().copied()) {
            let asked = Vec::from_iter((0..goals.len()).filter(|at| cured[*at] && seeds[*at].contains(&seed)));
            if asked.is_empty() {
                continue;
            }
            let other = Run::start(self.manifests.clone(), Some(seed)).ok();
            let other = other.and_then(|run| baseline.play_on(run, self.candidate.steps));
            let is_broken = other.as_ref().is_some_and(|run| baseline.breaks_a_step(run));
            // Pods' names go with the seed, so a step may fail without the fix too. Such a seed can judge nothing.
            let unfixed = || Run::play(self.original.manifests().clone(), Some(seed));
            if is_broken && unfixed().is_ok_and(|run| baseline.breaks_a_step(&run)) {
                continue;
            }
            let scene = other.filter(|run| !is_broken && is_telling(run)).map(Scene::of);
            for at in asked {
                cured[at] = scene.as_ref().is_some_and(|scene| baseline.is_cured(scene, goals[at]));
            }
        }
        cured
    }

    /// How many findings each rule has, as far as it takes to tell which have more than before.
    pub fn tally(&self) -> Tally {
        let Baseline { rules, findings, tally, .. } = self.baseline;
        let mut counts = tally_beyond(tally, rules, self.run());
        counts.extend(findings.iter().filter(|it| self.candidate.left_out.workloads.contains(&it.object)));
        counts
    }

    /// `None` unless the workload is whole after the goal's command, if it has one.
    fn passes_trial(&self, goal: &Goal) -> Option<()> {
        let Goal::Gone { trial: Some((workload, line)), .. } = goal else { return Some(()) };
        let (mut trial, line) = (self.run().clone(), &self.run().addressed(line));
        trial.play_command(line, &skewlab_commands::parse(line).ok()?).ok()?;
        let is_whole = || census(&trial, trial.cluster().store()).get(workload).is_some_and(|it| it.lack == 0);
        (!self.baseline.breaks_a_step(&trial) && is_whole()).then_some(())
    }

    /// How many changes the whole scenario makes. `None` if a later step strands something, or any step breaks.
    fn play_to_end(&self) -> Option<usize> {
        let (mut run, left_out) = (Cow::Borrowed(self.run()), self.candidate.left_out);
        if run.played().len() <= run.step_count() {
            run.to_mut().play_until(usize::MAX).ok()?;
            if strands(&self.baseline.at_end, &census(&run, run.cluster().store()), left_out) {
                return None;
            }
        }
        (!self.baseline.breaks_a_step(&run)).then(|| run.cluster().store().log().len() + left_out.changes)
    }

    fn further_seeds(&self, goal: &Goal, changes: usize) -> Vec<u64> {
        let Baseline { seed: own, step, .. } = *self.baseline;
        match goal {
            Goal::Rolls(_, hung) if hung.iter().any(|seed| *seed != own) => {
                hung.iter().copied().filter(|seed| *seed != own).take(FURTHER_SEEDS as usize).collect()
            }
            _ if changes > SMALL_RUN => Vec::new(),
            // Added steps answer what this seed led to, such as which disk is stranded, so no other seed can judge them.
            // A dump starts alike with any seed.
            _ if self.candidate.steps > 0 && !(step == 0 && is_dump(self.run())) => Vec::new(),
            _ => (1..=FURTHER_SEEDS).map(|offset| own.wrapping_add(offset)).collect(),
        }
    }
}

/// Whether any workload lacks more than it did, or has gone.
fn strands(before: &Census, after: &Census, left_out: &LeftOut) -> bool {
    let has_gone = |id| !after.contains_key(id) && !left_out.workloads.contains(id);
    after.iter().any(|(id, standing)| standing.lack > before.get(id).map_or(0, |before| before.lack))
        || before.iter().any(|(id, standing)| !standing.ends && has_gone(id))
}
