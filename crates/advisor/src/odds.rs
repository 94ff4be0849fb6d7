//! What chance decides: a scenario is played with many seeds, and each workload's outcomes are counted.
//!
//! These are the odds of the model, in which ties and races are fair draws.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use serde::{Deserialize, Serialize};
use skewlab_api::{Key, Kind, ObjectId, Pod, Resource, Str, WhenUnsatisfiable, sorting::Sort};
use skewlab_commands::Run;
use skewlab_manifest::Manifests;
use skewlab_phrase::{Phrase, phrase};
use skewlab_scheduler::spread_counts;
use skewlab_sim::Store;

use crate::{
    census::{Census, Workload, serves, zones},
    words::few,
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Subject {
    /// The run as a whole, if it ends in an error or a step of it fails.
    Run,
    Workload(#[serde(with = "by_names")] ObjectId),
    /// How many nodes each zone ends with.
    Nodes,
}

/// How one run ended for one subject.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ending {
    pub words: Phrase,
    /// What is wrong with it, as the rest of "2 runs in 3 …".
    pub trouble: Option<Phrase>,
    /// It has no trouble, and nor has the run.
    pub is_sound: bool,
}

#[derive(Clone, Debug)]
pub struct Outcome<'a> {
    pub ending: &'a Ending,
    pub runs: u32,
    /// The first that ends so.
    pub seed: u64,
}

#[derive(Clone, Copy)]
struct Tally {
    runs: u32,
    first_seed: u64,
}

/// What one seed gives, as plain data that another worker can hand in.
#[derive(Serialize, Deserialize)]
pub struct Sample {
    seed: u32,
    /// The steps that failed, with their commands. `None` if the run ended in an error.
    failed: Option<Vec<(usize, String)>>,
    endings: Vec<(Subject, Ending)>,
}

mod by_names {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use skewlab_api::{Key, Kind, ObjectId};

    pub fn serialize<S: Serializer>(ObjectId { kind, key }: &ObjectId, to: S) -> Result<S::Ok, S::Error> {
        [kind.api_version(), kind.name(), &key.namespace, &key.name].serialize(to)
    }

    pub fn deserialize<'d, D: Deserializer<'d>>(from: D) -> Result<ObjectId, D::Error> {
        let [version, kind, namespace, name] = <[String; 4]>::deserialize(from)?;
        Ok(ObjectId { kind: Kind::of(&version, &kind), key: Key::new(namespace, name) })
    }
}

pub struct Odds {
    manifests: Rc<Manifests>,
    /// The steps that fail with the scenario's own seed and with every other so far. They are part of its story.
    always_failing: Vec<usize>,
    /// The steps that name a pod whose name goes with the seed.
    naming_pods: Vec<usize>,
    runs: u32,
    /// The later seeds that have been played already.
    ahead: BTreeMap<u32, Sample>,
    tallies: BTreeMap<Subject, BTreeMap<Ending, Tally>>,
}

impl Odds {
    /// `run` has played all its steps.
    pub fn new(run: &Run) -> Self {
        let manifests = Rc::new(run.manifests().clone());
        Self {
            manifests,
            always_failing: failed_steps(run),
            naming_pods: steps_naming_pods(run),
            runs: 0,
            ahead: BTreeMap::new(),
            tallies: BTreeMap::new(),
        }
    }

    /// Counts the next seed, from 1. Returns how many changes to the store that took, as a measure of the work.
    pub fn advance(&mut self) -> usize {
        let seed = self.runs + 1;
        let (Sample { failed, mut endings, .. }, work) =
            self.ahead.remove(&seed).map_or_else(|| self.play(seed), |it| (it, 1));
        let Some(failed) = failed else {
            self.count(vec![(Subject::Run, Ending::new(phrase!("odds-error"), Some(phrase!("odds-trouble-error"))))]);
            return work;
        };
        if self.always_failing.extract_if(.., |step| failed.iter().all(|(other, _)| other != step)).count() > 0 {
            // It is chance that fails the step after all, so the runs so far were excused in error.
            self.runs = 0;
            self.tallies.clear();
        } else {
            if let Some((step, command)) = failed.iter().find(|(step, _)| !self.always_failing.contains(step)) {
                self.spoil(&mut endings, *step, command);
            }
            self.count(endings);
        }
        work
    }

    /// The seeds up to this one that nobody has played yet.
    pub fn open(&self, last: u32) -> impl Iterator<Item = u32> {
        (self.runs + 1..=last).filter(|seed| !self.ahead.contains_key(seed))
    }

    /// Plays a seed out of its turn, for a copy of these odds elsewhere.
    pub fn try_out(&self, seed: u32) -> Sample {
        self.play(seed).0
    }

    /// Keeps it for its turn.
    pub fn accept(&mut self, sample: Sample) {
        if sample.seed > self.runs {
            self.ahead.insert(sample.seed, sample);
        }
    }

    fn play(&self, seed: u32) -> (Sample, usize) {
        let Ok(run) = Run::play(self.manifests.clone(), Some(seed.into())) else {
            return (Sample { seed, failed: None, endings: Vec::new() }, usize::MAX);
        };
        let failed = failed_steps(&run).into_iter().map(|step| (step, run.played()[step].command.clone())).collect();
        (Sample { seed, failed: Some(failed), endings: endings(&run) }, run.cluster().store().log().len())
    }

    /// What a run shows after a step has failed is not what the scenario asks about.
    fn spoil(&self, endings: &mut Vec<(Subject, Ending)>, step: usize, command: &str) {
        for (_, ending) in endings.iter_mut() {
            ending.words = phrase!("odds-after-failure", ending = ending.words.clone(), step = step);
            ending.is_sound = false;
        }
        let trouble = match self.naming_pods.contains(&step) {
            true => phrase!("odds-trouble-step-names-pod", step = step),
            false => phrase!("odds-trouble-step", step = step),
        };
        let words = phrase!("odds-step-fails", step = step, command = command);
        endings.push((Subject::Run, Ending::new(words, Some(trouble))));
    }

    fn count(&mut self, endings: Vec<(Subject, Ending)>) {
        self.runs += 1;
        for (subject, ending) in endings {
            let first = Tally { runs: 0, first_seed: self.runs.into() };
            self.tallies.entry(subject).or_default().entry(ending).or_insert(first).runs += 1;
        }
    }

    pub fn runs(&self) -> u32 {
        self.runs
    }

    /// The steps, counting from 1, that have failed in every run. They make no run unsound.
    pub fn always_failing(&self) -> &[usize] {
        &self.always_failing
    }

    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.tallies.keys()
    }

    /// The likeliest first.
    pub fn outcomes(&self, subject: &Subject) -> Vec<Outcome<'_>> {
        let tallies = self.tallies.get(subject).into_iter().flatten();
        let mut outcomes: Vec<_> =
            tallies.map(|(ending, tally)| Outcome { ending, runs: tally.runs, seed: tally.first_seed }).collect();
        outcomes.order_by(|one, other| other.runs.cmp(&one.runs));
        outcomes
    }

    /// Each trouble that some run has, as "2 runs in 3 leave store-1 Pending", with a seed that shows it. The
    /// likeliest first.
    pub fn troubles(&self) -> Vec<(Phrase, u64)> {
        let mut troubles = BTreeMap::<(&Phrase, &Subject), Tally>::new();
        for (subject, endings) in &self.tallies {
            for (ending, tally) in endings {
                let Some(trouble) = &ending.trouble else { continue };
                troubles.entry((trouble, subject)).or_insert(Tally { runs: 0, ..*tally }).runs += tally.runs;
            }
        }
        let mut troubles = Vec::from_iter(troubles);
        troubles.order_by(|(_, one), (_, other)| other.runs.cmp(&one.runs));
        let sentence = |((trouble, _), tally): ((&Phrase, _), Tally)| {
            let share = share(tally.runs, self.runs);
            (phrase!("odds-headline", share = share, trouble = trouble.clone()), tally.first_seed)
        };
        troubles.into_iter().map(sentence).collect()
    }
}

impl Ending {
    fn new(words: Phrase, trouble: Option<Phrase>) -> Self {
        Self { words, is_sound: trouble.is_none(), trouble }
    }
}

fn failed_steps(run: &Run) -> Vec<usize> {
    run.played().iter().enumerate().filter(|(_, step)| step.output.failed).map(|(number, _)| number).collect()
}

fn steps_naming_pods(run: &Run) -> Vec<usize> {
    let made = run.cluster().store().log().iter().filter(|change| change.old.is_none());
    let pods = made.filter_map(|change| change.object().downcast::<Pod>());
    let is_generated = |pod: &&Rc<Pod>| {
        let is_dumped = run.cluster().origin(&ObjectId::of(&***pod)).is_some();
        !is_dumped && pod.metadata.controller().is_some_and(|owner| owner.owner_kind() != Kind::StatefulSet)
    };
    let names = BTreeSet::from_iter(pods.filter(is_generated).map(|pod| pod.metadata.name.as_str()));
    let names_one = |step: &usize| run.played()[*step].command.split([' ', '/']).any(|word| names.contains(word));
    (1..run.played().len()).filter(names_one).collect()
}

/// The nearest simple fraction, if one lies within the sample's own error.
fn share(hits: u32, runs: u32) -> Phrase {
    let (hit, all) = (f64::from(hits), f64::from(runs));
    let error = (hit * (all - hit) / all).sqrt();
    let miss = |&(part, of): &(u32, u32)| (f64::from(part) * all / f64::from(of) - hit).abs();
    let nearest = |denominators: &[u32]| {
        let fractions = denominators.iter().flat_map(|of| (1..*of).map(move |part| (part, *of)));
        fractions.min_by(|one, other| miss(one).total_cmp(&miss(other))).filter(|fraction| miss(fraction) <= error)
    };
    match [&[2, 3, 4, 5][..], &[10], &[20]].into_iter().find_map(nearest) {
        _ if hits == runs => phrase!("odds-share-all", runs = runs),
        Some((part, of)) => phrase!("odds-share-about", part = part, of = of),
        None => phrase!("odds-share", hits = hits, runs = runs),
    }
}

fn endings(run: &Run) -> Vec<(Subject, Ending)> {
    let store = run.cluster().store();
    let (census, zones) = (Census::of(store), zones(store));
    let mut endings = Vec::new();
    for workload in &census.workloads {
        endings.push((Subject::Workload(workload.id.clone()), ending(run, &census, workload, &zones)));
    }
    let nodes_in = |zone: &Str| {
        let count = store.nodes.iter().filter(|node| !node.down && node.zone() == Some(zone)).count();
        phrase!("why-count-in", count = count, domain = zone)
    };
    if !zones.is_empty() {
        let words = phrase!("verbatim", text = Vec::from_iter(zones.iter().map(nodes_in)));
        endings.push((Subject::Nodes, Ending::new(words, None)));
    }
    endings
}

/// With its namespace, unless that is the default one.
fn short_key(key: &Key) -> String {
    if key.namespace == "default" { key.name.to_string() } else { key.to_string() }
}

/// With its kind too, if only that tells it from another.
fn label(census: &Census, id: &ObjectId) -> String {
    let is_namesake = |kind: &Kind| {
        *kind != id.kind && census.row_of(&ObjectId { kind: kind.clone(), key: id.key.clone() }).is_some()
    };
    let name = short_key(&id.key);
    if Kind::MODELLED.iter().any(is_namesake) { format!("{} {name}", id.kind) } else { name }
}

/// The pods in each zone, the fullest first: which zone is which seldom matters, and would hide what does.
fn shape(store: &Store, workload: &Workload, zones: &[Str]) -> Vec<usize> {
    let mut counts = vec![0; zones.len()];
    for pod in workload.pods.iter().filter(|pod| serves(pod, store)) {
        let zone = pod.node.as_ref().and_then(|node| store.nodes.named(node)?.zone());
        if let Some(at) = zone.and_then(|zone| zones.binary_search(zone).ok()) {
            counts[at] += 1;
        }
    }
    counts.order_by(|one, other| other.cmp(one));
    counts
}

fn ending(run: &Run, census: &Census, workload: &Workload, zones: &[Str]) -> Ending {
    let Workload { id, pods, ready, desired, .. } = workload;
    let store = run.cluster().store();
    let name = &label(census, id);
    let shape = shape(store, workload, zones);
    let pending: Vec<_> = pods.iter().filter(|pod| pod.node.is_none()).map(|pod| short_key(&pod.key())).collect();
    let spread = pods
        .iter()
        .max_by_key(|pod| pod.metadata.created())
        .filter(|it| !it.spec.topology_spread_constraints.is_empty());
    let counts = spread.map(|pod| spread_counts(run.cluster().scheduler(), store, pod)).unwrap_or_default();
    let is_skewed = counts.iter().any(|count| {
        count.constraint.when_unsatisfiable == WhenUnsatisfiable::DoNotSchedule
            && count.skew() > count.constraint.max_skew.into()
    });
    // Only these pods can be told from their siblings.
    let (flaw, trouble) = if !pending.is_empty() && matches!(id.kind, Kind::StatefulSet | Kind::Pod) {
        let pods = few(pending);
        (phrase!("odds-named-pending", pods = pods.clone()), Some(phrase!("odds-trouble-named-pending", pods = pods)))
    } else if !pending.is_empty() {
        (phrase!("odds-pending", count = pending.len()), Some(phrase!("odds-trouble-pending", workload = name)))
    } else if ready < desired {
        (
            phrase!("odds-ready", ready = *ready, desired = *desired),
            Some(phrase!("odds-trouble-short", workload = name)),
        )
    } else if is_skewed {
        (phrase!("odds-skewed"), Some(phrase!("odds-trouble-skewed", workload = name)))
    } else if *desired > 1 && id.kind != Kind::DaemonSet && matches!(shape[..], [(1..), 0, ..]) {
        (phrase!("odds-one-zone"), Some(phrase!("odds-trouble-one-zone", workload = name)))
    } else {
        (phrase!("odds-all-ready"), None)
    };
    let words = match shape.len() {
        0 | 1 => flaw,
        _ => {
            phrase!("odds-ending", shape = Vec::from_iter(shape.iter().map(usize::to_string)).join(" / "), state = flaw)
        }
    };
    Ending::new(words, trouble)
}
