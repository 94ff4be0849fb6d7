//! Mistakes that Kubernetes accepts without a word.
//!
//! Each rule has a file in `rules/`, whose doc comment is its section of the manual and ends with a bad and a good
//! manifest, which a test runs. A rule judges outcomes, not fields, and where the input cannot settle a question
//! it stays quiet.

mod places;
mod rules;
mod silence;
mod words;

use std::collections::BTreeMap;

use skewlab_api::{FieldPath, Key, Kind, ObjectId, Resource, sorting::Sort};
use skewlab_commands::Run;
use skewlab_manifest::Severity;
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::{Store, cloud::is_assumed};

pub(crate) use self::places::Definition;
pub use self::{places::Places, rules::Rule, silence::IGNORE};
pub use crate::survey::Effort;
use crate::{
    remedies::Remedy,
    survey::{Survey, Workload},
};

/// What `check` calls a part of the input that Skewlab cannot see into. [`IGNORE`] takes it too.
pub const NOT_MODELLED: &str = "not-modelled";

/// How many of the pods that it concerns a finding names.
const PODS_NAMED: usize = 20;

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: Rule,
    /// The rule's, or a milder one where the harm is less certain.
    pub severity: Severity,
    pub object: ObjectId,
    /// The field at fault. [`Places`] finds it in the text.
    pub path: FieldPath,
    /// Some of the pods that it concerns.
    pub pods: Vec<Key>,
    /// What is wrong.
    pub problem: Phrase,
    /// What will happen.
    pub consequence: Phrase,
    /// What it rests on that the input does not say.
    pub assumption: Option<Phrase>,
    /// Untried. Only [`crate::fixes`] may offer them.
    pub(crate) remedies: Vec<Remedy>,
    pub(crate) proof: Proof,
}

/// What a fix has to show, besides that the finding is gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    Nothing,
    /// More of the workload's pods run.
    PodsRun,
    /// A rollout ends.
    Rollout,
    /// A rollout ends with these seeds too, with which it hung in a trial.
    RolloutWith(Vec<u64>),
    /// These workloads can be at their autoscalers' maximums at once.
    Peak(Vec<ObjectId>),
    /// This many replicas can run.
    Scale(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Review {
    /// The worst first.
    pub findings: Vec<Finding>,
    /// How many more an annotation hides.
    pub silenced: usize,
    /// What was not looked into.
    pub notes: Vec<Phrase>,
}

/// How many findings each rule has.
#[derive(Default)]
pub(crate) struct Tally(BTreeMap<Rule, usize>);

impl Tally {
    pub fn of(&self, rule: Rule) -> usize {
        self.0.get(&rule).copied().unwrap_or(0)
    }
}

impl<'f> Extend<&'f Finding> for Tally {
    fn extend<I: IntoIterator<Item = &'f Finding>>(&mut self, findings: I) {
        findings.into_iter().for_each(|finding| *self.0.entry(finding.rule).or_default() += 1);
    }
}

impl<'f> FromIterator<&'f Finding> for Tally {
    fn from_iter<I: IntoIterator<Item = &'f Finding>>(findings: I) -> Self {
        let mut tally = Self::default();
        tally.extend(findings);
        tally
    }
}

/// Judges the cluster at one moment. `store` is the run's own, or one from [`Store::at`].
pub fn review(run: &Run, store: &Store, effort: Effort) -> Review {
    review_by(Rule::ALL, run, store, effort)
}

pub(crate) fn review_by(rules: &[Rule], run: &Run, store: &Store, effort: Effort) -> Review {
    review_beyond(None, rules, run, store, effort)
}

/// The tally of a quick review of the run's end. A rule that has no more findings than are `known` may be given fewer.
pub(crate) fn tally_beyond(known: &Tally, rules: &[Rule], run: &Run) -> Tally {
    review_beyond(Some(known), rules, run, run.cluster().store(), Effort::Quick).findings.iter().collect()
}

fn review_beyond(known: Option<&Tally>, rules: &[Rule], run: &Run, store: &Store, effort: Effort) -> Review {
    let survey = Survey::new(run, store, effort);
    let mut review = Review::default();
    let is_at_end = store.log().len() == run.cluster().store().log().len();
    for rule in rules.iter().filter(|rule| is_at_end || !rule.plays_on()) {
        rule.check(&survey, &mut Report { rule: *rule, known: known.map(|it| it.of(*rule)), review: &mut review });
    }
    // What Skewlab assumes of an add-on is not the user's to mend. A class is theirs to choose.
    let is_of_addon =
        |id: &ObjectId| id.kind != Kind::StorageClass && store.get(id).is_some_and(|it| is_assumed(it.meta()));
    review.findings.retain(|finding| !is_of_addon(&finding.object));
    review.silenced = review.findings.extract_if(.., |each| survey.silences(&each.object, each.rule)).count();
    review.findings.order_by_key(|finding| finding.severity);
    review
}

impl Finding {
    /// Tells it from the others, and stays the same from one run to the next.
    pub fn id(&self) -> String {
        format!("{} {} {} {}", self.rule.name(), self.object.kind, self.object.key, self.path)
    }

    fn cured_by(&mut self, remedies: impl IntoIterator<Item = Remedy>) -> &mut Self {
        self.remedies.extend(remedies);
        self
    }

    fn proved_by(&mut self, proof: Proof) -> &mut Self {
        self.proof = proof;
        self
    }

    fn at_most(&mut self, severity: Severity) -> &mut Self {
        self.severity = self.severity.max(severity);
        self
    }

    /// For a finding that a real cluster may not share with the starter cluster.
    fn rests_on_nodes(&mut self, survey: &Survey) -> &mut Self {
        self.assumption = survey.is_starter().then(|| phrase!("finding-on-starter"));
        self
    }
}

/// Where one rule puts what it finds.
struct Report<'r> {
    rule: Rule,
    /// If all that is asked is whether it finds more than this many.
    known: Option<usize>,
    review: &'r mut Review,
}

impl Report<'_> {
    fn add(&mut self, object: &ObjectId, path: FieldPath, problem: Phrase, consequence: Phrase) -> &mut Finding {
        let (rule, object, pods, remedies) = (self.rule, object.clone(), Vec::new(), Vec::new());
        self.review.findings.push_mut(Finding {
            rule,
            severity: rule.severity(),
            object,
            path,
            pods,
            problem,
            consequence,
            assumption: None,
            remedies,
            proof: Proof::Nothing,
        })
    }

    fn on(&mut self, workload: &Workload, path: FieldPath, problem: Phrase, consequence: Phrase) -> &mut Finding {
        let finding = self.add(&workload.id, path, problem, consequence);
        finding.pods = workload.pods.iter().take(PODS_NAMED).map(|pod| pod.key()).collect();
        finding
    }
}
