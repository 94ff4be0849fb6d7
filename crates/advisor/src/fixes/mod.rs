//! Edits that cure a Pending pod, a finding or an outage.
//!
//! A [`Remedy`] is a guess. It becomes a [`Fix`] only after it has been written into the text, and a re-run of that text
//! has shown that it works and strands nothing else.

#[cfg(feature = "english")]
mod advice;
mod bench;
mod bystanders;
mod diff;
mod goal;
mod live;
mod many;
mod patch;
mod real;
mod restarts;
mod splice;
mod together;
mod verify;
mod write;

use skewlab_api::{Key, ObjectId};
use skewlab_commands::Run;
use skewlab_manifest::Manifests;
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::Store;

#[cfg(feature = "english")]
pub use self::advice::Advice;
use self::{
    bench::Bench,
    goal::{Hunt, Scout},
    splice::NewText,
    verify::Baseline,
};
pub use self::{
    diff::{Hunk, Mark},
    many::{first_cures, fixes_of_each},
};
use crate::{findings::Rule, outage::Ordeal, refusals::refusals};

/// What is to be cured.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A Pending pod.
    Pod(Key),
    /// A workload whose pods admission refuses.
    Workload(ObjectId),
    /// By [`crate::findings::Finding::id`].
    Finding(String),
    /// An event that takes a workload below what it needs, or leaves it short.
    Outage(Ordeal),
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: Phrase,
    /// What it gives up, and the pods that it restarts.
    pub cost: Phrase,
    /// The running pods that it stops.
    pub restarts: Vec<Key>,
    /// What makes it on the real cluster, as lines for a shell. Empty if no commands were found to.
    pub commands: Vec<String>,
    /// Whether it acts on the running cluster, and not only on how the scenario starts.
    pub adds_steps: bool,
    pub diff: Vec<Hunk>,
    /// The rules that find more after it than before.
    pub new_findings: Vec<Rule>,
    text: NewText,
}

impl Fix {
    /// The new text, for a run that was read from one.
    pub fn text(&self) -> &str {
        self.text.get()
    }

    /// Its diff in each of the Scenario's own files, for a run that was read from one text. `None` if it changes more.
    pub fn diff_of_files(&self, manifests: &Manifests) -> Option<Vec<Hunk>> {
        diff::of_files(manifests, self.text())
    }

    /// As `patch -p0` reads it.
    pub fn unified_diff(&self) -> String {
        let of_file = |hunks: &[Hunk]| {
            format!("--- {0}\n+++ {0}\n{1}", hunks[0].file, hunks.iter().map(Hunk::to_string).collect::<String>())
        };
        self.diff.chunk_by(|one, next| one.file == next.file).map(of_file).collect()
    }
}

/// Every fix that passes, the mildest first. `store` is the moment in question: the run's own, or one from [`Store::at`].
/// A fix is judged at the end of that moment's step, and any steps that it adds come there.
pub fn fixes(run: &Run, store: &Store, target: &Target) -> Vec<Fix> {
    let (mut search, mut found) = (Search::new(run, store, target), Vec::new());
    while search.remaining() > 0 {
        found.extend(search.advance(run));
    }
    found
}

/// How a trouble of this moment ends by itself before its step does, if it does. It then needs no fix.
pub fn ends_by_itself(run: &Run, store: &Store, target: &Target) -> Option<Phrase> {
    let later = verify::store_after(run, verify::step_of(run, store));
    match target {
        Target::Pod(key) => match later.pods.get(key).map(|pod| (&pod.node, pod.is_active())) {
            Some((Some(node), _)) => Some(phrase!("fix-needless-placed", node = node)),
            Some((None, true)) => None,
            Some((None, false)) | None => Some(phrase!("fix-needless-gone")),
        },
        Target::Workload(id) => {
            let is_refused = |store| refusals(run.cluster(), store).iter().any(|(refused, _)| refused == id);
            (is_refused(store) && !is_refused(&later)).then(|| phrase!("fix-needless-admitted"))
        }
        Target::Finding(_) | Target::Outage(_) => None,
    }
}

/// [`fixes`], one remedy at a time.
pub struct Search {
    baseline: Baseline,
    /// `None` if the trouble is over by the end of the moment's step.
    hunt: Option<Hunt>,
    /// The numbers of the remedies that are still to be tried.
    open: Vec<usize>,
    has_rerun: bool,
}

/// That a remedy is no fix, as another copy of the search has found.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Refutation {
    remedy: usize,
    has_rerun: bool,
}

impl Search {
    pub fn new(run: &Run, store: &Store, target: &Target) -> Self {
        let step = verify::step_of(run, store);
        let store = verify::store_after(run, step);
        let baseline = Baseline::new(run, step, &store, Rule::ALL);
        let hunt = Scout::new(run, &store, &baseline.findings).hunt(target);
        let open = (0..hunt.as_ref().map_or(0, |hunt| hunt.remedies.len())).collect();
        Self { baseline, hunt, open, has_rerun: false }
    }

    /// How many remedies are still to be tried, at most.
    pub fn remaining(&self) -> usize {
        self.open.len()
    }

    /// The numbers of those remedies, in the order of their turns.
    pub fn open(&self) -> &[usize] {
        &self.open
    }

    /// Whether any remedy could be written into the text, and so was tried.
    pub fn has_rerun(&self) -> bool {
        self.has_rerun
    }

    /// Tries the next remedy. `run` is the one that the search began with.
    pub fn advance(&mut self, run: &Run) -> Option<Fix> {
        let Hunt { goal, remedies } = self.hunt.as_ref().filter(|_| !self.open.is_empty())?;
        let (remedy, goals) = (&remedies[self.open.remove(0)], [goal]);
        let store = verify::store_after(run, self.baseline.step);
        let bench = Bench::new(run, &store, &self.baseline);
        let mut attempt = bench.attempt(remedy, &goals);
        let fix = attempt.fixes().pop().flatten();
        self.has_rerun |= attempt.has_rerun();
        // What is left of its family is only more of the same.
        self.open.retain(|other| fix.is_none() || !remedies[*other].includes(remedy));
        fix
    }

    /// Tries a remedy out of its turn, for a copy of the search elsewhere. `None` if it passes.
    pub fn refute(&self, run: &Run, remedy: usize) -> Option<Refutation> {
        let Hunt { goal, remedies } = self.hunt.as_ref()?;
        let (store, goals) = (verify::store_after(run, self.baseline.step), [goal]);
        let bench = Bench::new(run, &store, &self.baseline);
        let mut attempt = bench.attempt(remedies.get(remedy)?, &goals);
        (!attempt.passes()).then(|| Refutation { remedy, has_rerun: attempt.has_rerun() })
    }

    pub fn accept(&mut self, Refutation { remedy, has_rerun }: Refutation) {
        self.open.retain(|other| *other != remedy);
        self.has_rerun |= has_rerun;
    }
}
