//! Plays scenarios, and describes the outcome in a line.

use std::{collections::BTreeMap, path::PathBuf, rc::Rc};

use skewlab_api::{Key, Pod, Resource};
use skewlab_commands::Run;
use skewlab_manifest::read_text;
use skewlab_sim::Store;

pub fn recorded(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../recorded").join(name)
}

pub struct Lab(pub Run);

impl Lab {
    #[track_caller]
    pub fn new(parts: &[String]) -> Self {
        Self::seeded(parts, 1)
    }

    #[track_caller]
    pub fn seeded(parts: &[String], seed: u64) -> Self {
        match Run::play(read_text(&parts.concat()), Some(seed)) {
            Ok(run) => Self(run),
            Err(diagnostics) => panic!("{}", Vec::from_iter(diagnostics.iter().map(ToString::to_string)).join("\n")),
        }
    }

    /// Plays a command as the next step, and returns what it printed.
    #[track_caller]
    pub fn step(&mut self, line: &str) -> String {
        self.0.play_command(line, &skewlab_commands::parse(line).unwrap()).unwrap();
        self.0.played().last().unwrap().output.text.clone()
    }

    pub fn store(&self) -> &Store {
        self.0.cluster().store()
    }

    pub fn pods(&self, app: &str) -> Vec<Rc<Pod>> {
        self.store().pods.iter().filter(|pod| pod.metadata.labels.value("app") == Some(app)).cloned().collect()
    }

    /// Such as `Pending a1 a1 b1`: the node of each of an app's pods, or its status unless it is simply running.
    pub fn places(&self, app: &str) -> String {
        let place = |pod: &Rc<Pod>| match (skewlab_commands::pod_status(pod), &pod.node) {
            (status, Some(node)) if status == "Running" => node.to_string(),
            (status, Some(node)) => format!("{status}@{node}"),
            (status, None) => status,
        };
        let mut places: Vec<_> = self.pods(app).iter().map(place).collect();
        places.sort();
        places.join(" ")
    }

    /// How many of an app's pods each zone has, the fullest first.
    pub fn shape(&self, app: &str) -> Vec<usize> {
        let mut counts = BTreeMap::<_, usize>::new();
        for node in self.pods(app).iter().filter_map(|pod| self.store().nodes.named(pod.node.as_ref()?)) {
            *counts.entry(node.zone().cloned()).or_default() += 1;
        }
        let mut counts: Vec<_> = counts.into_values().collect();
        counts.sort_by(|a, b| b.cmp(a));
        counts
    }

    pub fn taints(&self, node: &str) -> Vec<String> {
        self.store().nodes.named(node).unwrap().spec.taints.iter().map(ToString::to_string).collect()
    }

    pub fn explain(&self, key: &Key) -> skewlab_advisor::Explanation {
        skewlab_advisor::explain(self.0.cluster(), self.store().log().len(), key).unwrap()
    }

    /// The explanation of an app's Pending pod, or else of its first.
    pub fn why(&self, app: &str) -> skewlab_advisor::Explanation {
        self.explain(&self.pods(app).iter().min_by_key(|pod| pod.node.is_some()).unwrap().key())
    }

    /// What `skewlab explain` prints for an app's Pending pod, or else for its first.
    pub fn told(&self, app: &str) -> String {
        self.told_of(&self.pods(app).iter().min_by_key(|pod| pod.node.is_some()).unwrap().metadata.name)
    }

    pub fn told_of(&self, pod: &str) -> String {
        skewlab_advisor::report::Report::of(&self.0, pod, false).unwrap().to_text()
    }

    pub fn assumptions(&self) -> String {
        Vec::from_iter(self.0.cluster().assumptions().map(|assumption| assumption.phrase().english())).join("\n")
    }
}

/// Plays several seeds, so that a lucky tie cannot pass the test.
#[track_caller]
pub fn check(parts: &[String], steps: &[&str], app: &str, expected: &str) {
    for seed in 1..=8 {
        let mut lab = Lab::seeded(parts, seed);
        steps.iter().for_each(|step| _ = lab.step(step));
        assert_eq!(lab.places(app), expected, "seed {seed}");
    }
}
