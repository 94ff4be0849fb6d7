//! What chance decides: a scenario is played with many seeds, and each workload's outcomes are counted.
//!
//! These are the odds of the model, in which ties and races are fair draws.

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{Kind, ObjectId, Str, WhenUnsatisfiable, sorting::Sort};
use skewlab_commands::Run;
use skewlab_manifest::Manifests;
use skewlab_phrase::{Phrase, phrase};
use skewlab_scheduler::spread_counts;
use skewlab_sim::Store;

use crate::{
    census::{Census, Workload, serves, zones},
    words::few,
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// The run as a whole, if it ends in an error.
    Run,
    Workload(ObjectId),
    /// How many nodes each zone ends with.
    Nodes,
}

/// How one run ended for one subject.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    pub words: Phrase,
    /// What is wrong with it, as the rest of "2 runs in 3 …".
    pub trouble: Option<Phrase>,
}

#[derive(Clone, Debug)]
pub struct Outcome<'a> {
    pub ending: &'a Ending,
    pub runs: u32,
    /// The first that ends so.
    pub seed: u64,
}

pub struct Odds {
    manifests: Rc<Manifests>,
    runs: u32,
    /// How many runs had each ending, and the first seed that did.
    tallies: BTreeMap<Subject, BTreeMap<Ending, (u32, u64)>>,
}

impl Odds {
    pub fn new(manifests: Rc<Manifests>) -> Self {
        Self { manifests, runs: 0, tallies: BTreeMap::new() }
    }

    /// Plays the next seed, counting from 1. Returns the number of changes in the run, as a measure of the work.
    pub fn advance(&mut self) -> usize {
        self.runs += 1;
        let seed = self.runs.into();
        let (endings, work) = match Run::play(self.manifests.clone(), Some(seed)) {
            Ok(run) => (endings(&run), run.cluster().store().log().len()),
            Err(_) => {
                let ending = Ending { words: phrase!("odds-error"), trouble: Some(phrase!("odds-trouble-error")) };
                (vec![(Subject::Run, ending)], usize::MAX)
            }
        };
        for (subject, ending) in endings {
            self.tallies.entry(subject).or_default().entry(ending).or_insert((0, seed)).0 += 1;
        }
        work
    }

    pub fn runs(&self) -> u32 {
        self.runs
    }

    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.tallies.keys()
    }

    /// The likeliest first.
    pub fn outcomes(&self, subject: &Subject) -> Vec<Outcome<'_>> {
        let tally = self.tallies.get(subject).into_iter().flatten();
        let mut outcomes: Vec<_> = tally.map(|(ending, &(runs, seed))| Outcome { ending, runs, seed }).collect();
        outcomes.order_by(|one, other| other.runs.cmp(&one.runs));
        outcomes
    }

    /// Each trouble that some run has, as "2 runs in 3 leave store-1 Pending", with a seed that shows it. The
    /// likeliest first.
    pub fn troubles(&self) -> Vec<(Phrase, u64)> {
        let mut troubles = BTreeMap::<&Phrase, (u32, u64)>::new();
        for (ending, (runs, seed)) in self.tallies.values().flatten() {
            if let Some(trouble) = &ending.trouble {
                troubles.entry(trouble).or_insert((0, *seed)).0 += runs;
            }
        }
        let mut troubles = Vec::from_iter(troubles);
        troubles.order_by(|(_, one), (_, other)| other.0.cmp(&one.0));
        let sentence = |(trouble, (runs, seed)): (&Phrase, (u32, u64))| {
            let (share, trouble) = (share(runs, self.runs), trouble.clone());
            (phrase!("odds-headline", share = share, trouble = trouble), seed)
        };
        troubles.into_iter().map(sentence).collect()
    }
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
    let (store, zones) = (run.cluster().store(), zones(run.cluster().store()));
    let of_workload = |workload: &Workload| (Subject::Workload(workload.id.clone()), ending(run, workload, &zones));
    let mut endings: Vec<_> = Census::of(store).workloads.iter().map(of_workload).collect();
    let nodes_in = |zone: &Str| {
        let count = store.nodes.iter().filter(|node| !node.down && node.zone() == Some(zone)).count();
        phrase!("why-count-in", count = count, domain = zone)
    };
    if !zones.is_empty() {
        let words = phrase!("verbatim", text = Vec::from_iter(zones.iter().map(nodes_in)));
        endings.push((Subject::Nodes, Ending { words, trouble: None }));
    }
    endings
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

fn ending(run: &Run, workload: &Workload, zones: &[Str]) -> Ending {
    let (store, Workload { id, pods, ready, desired, .. }) = (run.cluster().store(), workload);
    let (name, shape) = (&id.key.name, shape(store, workload, zones));
    let pending: Vec<_> = pods.iter().filter(|pod| pod.node.is_none()).map(|pod| &pod.metadata.name).collect();
    let spread = pods
        .iter()
        .max_by_key(|pod| pod.metadata.created())
        .filter(|it| !it.spec.topology_spread_constraints.is_empty());
    let counts = spread.map(|pod| spread_counts(run.cluster().scheduler(), store, pod)).unwrap_or_default();
    let is_skewed = counts.iter().any(|count| {
        count.constraint.when_unsatisfiable == WhenUnsatisfiable::DoNotSchedule
            && count.skew() > count.constraint.max_skew.into()
    });
    // Only these pods have the same names in every run.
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
    Ending { words, trouble }
}
