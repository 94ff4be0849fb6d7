//! Trying one remedy: in each way that it can be written, and for every goal that it is meant for.

use std::{cell::OnceCell, rc::Rc, sync::Arc};

use skewlab_api::Key;
use skewlab_commands::Run;
use skewlab_sim::Store;

use super::{
    Fix,
    bystanders::Bystanders,
    diff,
    goal::Goal,
    restarts,
    splice::NewText,
    verify::{Baseline, Candidate, LeftOut},
    write::{Way, Writer, Written},
};
use crate::{findings::Rule, remedies::Remedy};

pub(super) struct Bench<'b> {
    pub run: &'b Run,
    /// The cluster that is to be cured.
    pub store: &'b Store,
    pub baseline: &'b Baseline,
    pub writer: Writer<'b>,
    /// Finding them takes a re-run, which pays only where many remedies are tried.
    bystanders: OnceCell<Option<Bystanders>>,
    first_text: OnceCell<Arc<str>>,
}

/// What the re-run showed of a fix that works.
#[derive(Clone)]
struct Passed {
    /// The rules that find more after it.
    new_findings: Vec<Rule>,
    /// The pods that its steps stopped.
    restarts: Vec<Key>,
}

/// One remedy on the bench.
pub(super) struct Attempt<'a> {
    bench: &'a Bench<'a>,
    remedy: &'a Remedy,
    goals: &'a [&'a Goal],
    /// Two ways may give one text.
    tried: Vec<Tried>,
}

struct Tried {
    written: Rc<Written>,
    /// By goal. `None` until it has been asked.
    verdicts: Vec<Option<Option<Passed>>>,
}

type Found = Option<(Rc<Written>, Passed)>;

/// Whether the findings that a text brings are looked for.
#[derive(Clone, Copy, PartialEq)]
enum Review {
    Wanted,
    Spared,
}

impl<'b> Bench<'b> {
    /// For a few remedies.
    pub fn new(run: &'b Run, store: &'b Store, baseline: &'b Baseline) -> Self {
        Self { bystanders: None.into(), ..Self::for_many(run, store, baseline) }
    }

    pub fn for_many(run: &'b Run, store: &'b Store, baseline: &'b Baseline) -> Self {
        let writer = Writer::new(run, store, baseline.step);
        Self { run, store, baseline, writer, bystanders: OnceCell::new(), first_text: OnceCell::new() }
    }

    pub fn attempt<'a>(&'a self, remedy: &'a Remedy, goals: &'a [&'a Goal]) -> Attempt<'a> {
        Attempt { bench: self, remedy, goals, tried: Vec::new() }
    }

    /// A remedy that has passed as it is written, and by itself stops no pod.
    pub fn fix(&self, remedy: &Remedy, written: &Written) -> Fix {
        let old =
            self.first_text.get_or_init(|| self.run.manifests().sources().next().map_or("", |it| &it.text).into());
        Fix {
            title: remedy.title.clone(),
            cost: remedy.cost.clone(),
            restarts: Vec::new(),
            commands: Vec::new(),
            adds_steps: written.steps > 0,
            diff: diff::between(self.run.manifests(), &written.sources),
            new_findings: Vec::new(),
            text: NewText::new(old, written.sources.first().map_or("", |it| &it.text)),
        }
    }

    fn judge(&self, written: &Written, goals: &[&Goal], review: Review) -> Vec<Option<Passed>> {
        let excerpt = match goals {
            [Goal::Runs { workload, .. }] if written.steps == 0 => {
                let bystanders = self.bystanders.get_or_init(|| Bystanders::of(self.run, self.baseline));
                bystanders.as_ref().and_then(|it| it.excerpt(self.run.manifests(), &written.sources, workload))
            }
            _ => None,
        };
        let nothing = LeftOut::default();
        let (sources, left_out) = excerpt.as_ref().map_or((&written.sources, &nothing), |(text, rest)| (text, rest));
        let Some(rerun) = self.baseline.rerun(self.run, Candidate { sources, steps: written.steps, left_out }) else {
            return vec![None; goals.len()];
        };
        let cured = rerun.cures(goals, &|_| true);
        let tally = (review == Review::Wanted && cured.contains(&true)).then(|| rerun.tally());
        let restarts = (written.steps > 0).then(|| restarts::seen(self.store, rerun.run(), self.baseline.step));
        let passed = |goal: &Goal| Passed {
            new_findings: tally.as_ref().map(|tally| self.baseline.new_findings(goal, tally)).unwrap_or_default(),
            restarts: restarts.clone().unwrap_or_default(),
        };
        goals.iter().zip(cured).map(|(goal, is_cured)| is_cured.then(|| passed(goal))).collect()
    }
}

impl Attempt<'_> {
    /// Whether the remedy could be written into the text, and so was tried.
    pub fn has_rerun(&self) -> bool {
        !self.tried.is_empty()
    }

    /// Whether it is a fix for any of the goals, which takes less than to say what else it does.
    pub fn passes(&mut self) -> bool {
        let ways = self.bench.writer.ways(self.remedy);
        self.first_that_passes(&ways, &|_| true, Review::Spared).iter().any(Option::is_some)
    }

    /// By goal.
    pub fn fixes(&mut self) -> Vec<Option<Fix>> {
        let (bench, remedy, goals) = (self.bench, self.remedy, self.goals);
        let found = self.first_that_passes(&bench.writer.ways(remedy), &|_| true, Review::Wanted);
        // An edit of the start says nothing of how a cluster that runs gets there, so that is tried too.
        let lacks_commands = |at: usize| {
            let written = found[at].as_ref().map(|(written, _)| written);
            written.is_some_and(|it| it.commands.is_none() && (goals[at].is_about_pods() || it.steps > 0))
        };
        let as_steps = self.first_that_passes(&Way::AS_STEPS, &lacks_commands, Review::Spared);
        let mut latest: Option<(Rc<Written>, Fix)> = None;
        let mut fix = |at: usize| {
            let (written, passed) = found[at].as_ref()?;
            let (live, seen) = as_steps[at].as_ref().or(found[at].as_ref())?;
            let restarts = match live.steps == 0 && goals[at].is_about_pods() {
                true => restarts::foreseen(bench.store, remedy),
                false => seen.restarts.clone(),
            };
            latest.take_if(|(known, _)| !Rc::ptr_eq(known, written));
            let (_, plain) = latest.get_or_insert_with(|| (written.clone(), bench.fix(remedy, written)));
            Some(Fix {
                cost: Remedy::both_costs(remedy.cost.clone(), restarts::words(bench.store, &restarts)),
                restarts,
                commands: live.commands.clone().unwrap_or_default(),
                new_findings: passed.new_findings.clone(),
                ..plain.clone()
            })
        };
        (0..goals.len()).map(&mut fix).collect()
    }

    /// By goal, for those that are asked about.
    fn first_that_passes(&mut self, ways: &[Way], is_asked: &dyn Fn(usize) -> bool, review: Review) -> Vec<Found> {
        let (count, mut found) = (self.goals.len(), vec![None; self.goals.len()]);
        for way in ways {
            let open = Vec::from_iter((0..count).filter(|at| is_asked(*at) && found[*at].is_none()));
            if open.is_empty() {
                break;
            }
            let Some(written) = self.bench.writer.write(self.remedy, *way).map(Rc::new) else { continue };
            let known = self.tried.iter().position(|it| it.written.sources == written.sources);
            let Tried { verdicts, .. } = match known {
                Some(index) => &mut self.tried[index],
                None => self.tried.push_mut(Tried { written: written.clone(), verdicts: vec![None; count] }),
            };
            let unjudged = Vec::from_iter(open.iter().copied().filter(|at| verdicts[*at].is_none()));
            if !unjudged.is_empty() {
                let goals = Vec::from_iter(unjudged.iter().map(|at| self.goals[*at]));
                for (at, verdict) in unjudged.into_iter().zip(self.bench.judge(&written, &goals, review)) {
                    verdicts[at] = Some(verdict);
                }
            }
            for at in open {
                found[at] = verdicts[at].clone().flatten().map(|passed| (written.clone(), passed));
            }
        }
        found
    }
}
