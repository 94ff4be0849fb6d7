//! The fixes of many problems of one run, with no re-run made twice.

use std::collections::BTreeMap;

use skewlab_commands::Run;
use skewlab_phrase::Phrase;

use super::{
    Fix, Target,
    bench::Bench,
    goal::{BEARING_ON_OUTAGES, Hunt, Scout},
    together::{self, Place},
    verify::Baseline,
};
use crate::{
    crew::{Crew, Pieces, Task, replay},
    findings::{Finding, Rule},
    outage::Ordeal,
    remedies::Remedy,
};

/// Remedies of which one that passes spares the later ones, with all the hunts that have just these.
struct Family<'f> {
    remedies: Vec<&'f Remedy>,
    /// Each with the numbers that it has for those remedies.
    hunts: Vec<(usize, Vec<usize>)>,
}

/// Plays the run again, and lets its one-off Jobs end.
fn replay_to_the_end(run: &Run) -> impl Fn() -> Option<Run> + Sync {
    let replay = replay(run);
    move || replay().and_then(|mut run| run.finish_jobs().is_ok().then_some(run))
}

fn baseline_of(run: &Run, rules: &'static [Rule]) -> Baseline {
    Baseline::new(run, run.played().len() - 1, run.cluster().store(), rules)
}

/// For each target what [`fixes`](super::fixes) gives, and whether the crew saw that through. `run` has played all its
/// steps and its Jobs, and `findings` are those of a thorough review of it.
pub fn fixes_of_each(run: &Run, targets: &[&Target], findings: &[Finding], crew: &dyn Crew) -> (Vec<Vec<Fix>>, bool) {
    let mut all = vec![Vec::new(); targets.len()];
    if targets.is_empty() || crew.is_stopped() {
        return (all, targets.is_empty());
    }
    let (store, baseline) = (run.cluster().store(), baseline_of(run, Rule::ALL));
    let scout = Scout::new(run, store, &baseline.findings).knowing(findings);
    let hunts = Pieces::new(targets.len()).keep(crew, Task::Remedies, |at| scout.hunt(targets[at]));
    let is_scouted = hunts.len() == targets.len();
    let (owners, hunts): (Vec<_>, Vec<_>) =
        hunts.into_iter().enumerate().filter_map(|(at, it)| Some((at, it?))).unzip();

    let bench = Bench::for_many(run, store, &baseline);
    let (passed, families, replay) = (together::fixes(&bench, &hunts, crew), families(&hunts), replay_to_the_end(run));
    let helper = |pieces: &Pieces<_>| {
        let Some(run) = replay() else { return };
        let baseline = baseline_of(&run, Rule::ALL);
        let bench = Bench::for_many(&run, run.cluster().store(), &baseline);
        pieces.work_off(|at| families[at].fixes(&bench, &hunts, &passed));
    };
    let own = |at: usize| families[at].fixes(&bench, &hunts, &passed);
    let found = Pieces::new(families.len()).share(crew, Task::Fixes, own, helper);
    let is_complete = is_scouted && found.len() == families.len();
    for ((hunt, _), fix) in BTreeMap::from_iter(found.into_iter().flatten()) {
        all[owners[hunt]].push(fix);
    }
    (all, is_complete)
}

/// The title of the first fix for each outage, up to the one before which the crew stopped. They are spared the search
/// for what else the fix brings. `run` has played all its steps and its Jobs.
pub fn first_cures(run: &Run, ordeals: &[&Ordeal], crew: &dyn Crew) -> Vec<Option<Phrase>> {
    if ordeals.is_empty() || crew.is_stopped() {
        return Vec::new();
    }
    let replay = replay_to_the_end(run);
    let helper = |pieces: &Pieces<_>| {
        replay().inspect(|run| with_cure_finder(run, |cure| pieces.work_off(|at| cure(ordeals[at]))));
    };
    with_cure_finder(run, |cure| Pieces::new(ordeals.len()).share(crew, Task::Cures, |at| cure(ordeals[at]), helper))
}

fn with_cure_finder<T>(run: &Run, work: impl FnOnce(&dyn Fn(&Ordeal) -> Option<Phrase>) -> T) -> T {
    let (store, baseline) = (run.cluster().store(), baseline_of(run, &BEARING_ON_OUTAGES));
    let (scout, bench) = (Scout::new(run, store, &baseline.findings), Bench::new(run, store, &baseline));
    work(&|ordeal| {
        let Hunt { goal, remedies } = scout.hunt(&Target::Outage(ordeal.clone()))?;
        remedies.into_iter().find(|remedy| bench.attempt(remedy, &[&goal]).passes()).map(|remedy| remedy.title)
    })
}

/// Many problems have a remedy in common, such as one more node.
fn families(hunts: &[Hunt]) -> Vec<Family<'_>> {
    let (mut families, mut alike) = (Vec::<Family>::new(), BTreeMap::<_, Vec<usize>>::new());
    for (number, hunt) in hunts.iter().enumerate() {
        for numbers in kin(&hunt.remedies) {
            let remedies = Vec::from_iter(numbers.iter().map(|at| &hunt.remedies[*at]));
            let subject = remedies[0].edits.iter().find_map(|edit| Some(edit.subject()?.0));
            let candidates = alike.entry((&remedies[0].title, subject)).or_default();
            let known = candidates.iter().copied().find(|at| families[*at].remedies == remedies);
            let at = known.unwrap_or_else(|| {
                candidates.push(families.len());
                families.push(Family { remedies, hunts: Vec::new() });
                families.len() - 1
            });
            families[at].hunts.push((number, numbers));
        }
    }
    families
}

/// The remedies' numbers, in sets of which none can spare a remedy of another.
fn kin(remedies: &[Remedy]) -> Vec<Vec<usize>> {
    let mut sets = Vec::<Vec<usize>>::new();
    for (number, remedy) in remedies.iter().enumerate() {
        let related = sets.extract_if(.., |set| set.iter().any(|earlier| remedy.includes(&remedies[*earlier])));
        let set = std::collections::BTreeSet::from_iter(related.flatten().chain([number]));
        sets.push(set.into_iter().collect());
    }
    sets
}

impl Family<'_> {
    /// `passed` are those that need no re-run of their own.
    fn fixes(&self, bench: &Bench, hunts: &[Hunt], passed: &BTreeMap<Place, Fix>) -> Vec<(Place, Fix)> {
        let mut found = Vec::new();
        // By hunt, the remedies that have passed.
        let mut successes = vec![Vec::<&Remedy>::new(); self.hunts.len()];
        for (turn, remedy) in self.remedies.iter().enumerate() {
            let place = |at: usize| (self.hunts[at].0, self.hunts[at].1[turn]);
            let wanted = (0..self.hunts.len()).filter(|at| !successes[*at].iter().any(|it| remedy.includes(it)));
            let (known, open): (Vec<_>, Vec<_>) = wanted.partition(|at| passed.contains_key(&place(*at)));
            let goals = Vec::from_iter(open.iter().map(|at| &hunts[self.hunts[*at].0].goal));
            let tried = open.into_iter().zip(bench.attempt(remedy, &goals).fixes());
            let known = known.into_iter().map(|at| (at, passed[&place(at)].clone()));
            for (at, fix) in known.chain(tried.filter_map(|(at, fix)| Some((at, fix?)))) {
                successes[at].push(remedy);
                found.push((place(at), fix));
            }
        }
        found
    }
}
