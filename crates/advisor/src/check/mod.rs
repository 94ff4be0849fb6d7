//! All that is wrong with a scenario, in English, as `skewlab check` and the npm package give it.

mod json;
mod text;

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{FieldPath, Key, ObjectId, Pod, PodPhase, Resource, Str};
use skewlab_commands::Run;
use skewlab_manifest::{Diagnostic, Manifests, Severity, Span};
use skewlab_phrase::{Phrase, phrase};

use crate::{
    autoscaler, expect,
    explanation::explain,
    explanation::stalled,
    findings::{Effort, Places, Rule, review},
    fixes::{Fix, Target, fixes},
    load::workload_of,
    outage::{Matrix, Outage},
    refusals::refusals,
};

/// An explanation replays the run, so further groups of Pending pods get the scheduler's own message alone.
const MOST_EXPLAINED: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: Option<u64>,
    /// Leaves out Pending pods and findings, for a scenario that fails on purpose.
    pub expectations_only: bool,
    /// The events that every workload has to live through.
    pub survive: Vec<Outage>,
    pub ignore: Vec<Rule>,
    /// Looks for fixes too, which takes a few re-runs for each problem.
    pub fixes: bool,
}

pub struct Report {
    /// After the last step.
    pub run: Run,
    pub problems: Vec<Problem>,
    /// How many expectations were checked.
    pub expectations: usize,
    /// How many findings an annotation or an option hides.
    pub silenced: usize,
    /// What was not looked into.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    /// A pod that does not run.
    Pending,
    /// A pod that admission refuses.
    NeverCreated,
    Finding(Rule),
    Expectation,
    Outage(Outage),
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub category: Category,
    pub object: Option<ObjectId>,
    pub span: Option<Span>,
    pub message: String,
    /// What will happen; for a Pending pod, the scheduler's message.
    pub detail: Option<String>,
    pub assumption: Option<String>,
    pub pods: Vec<Key>,
    /// The commands that bring an outage about.
    pub steps: Vec<String>,
    pub fixes: Vec<Fix>,
}

impl Category {
    /// A finding's name, or one like it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pending => "pod-pending",
            Self::NeverCreated => "pod-never-created",
            Self::Finding(rule) => rule.name(),
            Self::Expectation => "expectation-failed",
            Self::Outage(Outage::LoseZone) => "survive-zone",
            Self::Outage(Outage::LoseNode) => "survive-node",
            Self::Outage(Outage::Drain) => "survive-drain",
            Self::Outage(Outage::RollOut) => "survive-rollout",
            Self::Outage(Outage::AddReplica) => "survive-replica",
            Self::Outage(Outage::Install) => "survive-install",
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Pending => "A pod is Pending".into(),
            Self::NeverCreated => "Admission refuses a workload's pods".into(),
            Self::Finding(rule) => rule.title().english(),
            Self::Expectation => "An expectation of the scenario fails".into(),
            Self::Outage(_) => "A workload drops to zero or never recovers".into(),
        }
    }

    pub fn severity(self) -> Severity {
        if let Self::Finding(rule) = self { rule.severity() } else { Severity::Error }
    }
}

impl Problem {
    fn new(category: Category, object: Option<ObjectId>, span: Option<Span>, message: String) -> Self {
        let (detail, assumption, pods, steps, fixes) = Default::default();
        Self { category, object, span, message, detail, assumption, pods, steps, fixes }
    }
}

/// Plays the scenario, and judges the cluster after its last step.
///
/// # Errors
/// For bad input, as [`expect::verify`].
pub fn check(manifests: impl Into<Rc<Manifests>>, options: &Options) -> Result<Report, Vec<Diagnostic>> {
    let expect::Report { run, checked, failures } = expect::verify(manifests, options.seed)?;
    let failed = |it: expect::Failure| Problem::new(Category::Expectation, None, Some(it.span), it.message.english());
    let places = Places::new(&run, run.cluster().store());
    let problems = failures.into_iter().map(failed).collect();
    let mut checker = Checker { run: &run, options, places, problems, silenced: 0, notes: Vec::new() };
    if !options.expectations_only {
        checker.pending();
        checker.never_created();
        checker.findings();
    }
    checker.outages();
    let Checker { problems, silenced, notes, .. } = checker;
    Ok(Report { run, problems, expectations: checked, silenced, notes })
}

fn sentences<'p>(phrases: impl Iterator<Item = &'p Phrase>) -> Option<String> {
    Some(Vec::from_iter(phrases.map(Phrase::english)).join(" ")).filter(|text| !text.is_empty())
}

struct Checker<'c> {
    run: &'c Run,
    options: &'c Options,
    places: Places<'c>,
    problems: Vec<Problem>,
    silenced: usize,
    notes: Vec<String>,
}

impl Checker<'_> {
    /// A problem of a whole workload, which rests on the nodes that it runs on.
    fn on(&self, category: Category, workload: &ObjectId, message: String) -> Problem {
        let span = self.places.of_field(workload, &FieldPath::from("metadata.name"));
        let assumption = self.run.starter().map(|_| phrase!("finding-on-starter").english());
        Problem { assumption, ..Problem::new(category, Some(workload.clone()), span, message) }
    }

    fn fixes(&self, target: Target) -> Vec<Fix> {
        if self.options.fixes { fixes(self.run, self.run.cluster().store(), &target) } else { Vec::new() }
    }

    /// One problem for the pods of a workload that wait for one reason.
    fn pending(&mut self) {
        let (cluster, store) = (self.run.cluster(), self.run.cluster().store());
        let mut groups = BTreeMap::<(ObjectId, Option<&Str>), Vec<&Rc<Pod>>>::new();
        for pod in store.pods.iter().filter(|pod| pod.is_active() && pod.status.phase == PodPhase::Pending) {
            let refusal = pod.status.conditions.find("PodScheduled").filter(|condition| !condition.holds());
            groups.entry((workload_of(store, pod), refusal.map(|it| &it.message))).or_default().push(pod);
        }
        for (index, ((workload, said), pods)) in groups.into_iter().enumerate() {
            let key = pods[0].key();
            let is_explained = pods[0].node.is_none() && index < MOST_EXPLAINED;
            let explanation = is_explained.then(|| explain(cluster, store.log().len(), &key)).flatten();
            let why = match &pods[0].node {
                Some(node) => sentences(stalled(cluster, store, pods[0]).iter())
                    .or_else(|| Some(format!("It has node {node}, and has not started."))),
                None => {
                    let prospect = cluster.autoscaler().pod(&key, store.log().len(), cluster.now());
                    let of_autoscaler = prospect.map(autoscaler::prospect_words).unwrap_or_default();
                    sentences(explanation.iter().map(|it| &it.summary).chain(&of_autoscaler))
                }
            };
            let subject = match pods.len() - 1 {
                0 => format!("Pod {key} is Pending."),
                more => format!("Pod {key} is Pending, and so {} {more} more.", if more == 1 { "is" } else { "are" }),
            };
            let problem =
                self.on(Category::Pending, &workload, why.map_or(subject.clone(), |why| format!("{subject} {why}")));
            self.problems.push(Problem {
                assumption: sentences(explanation.iter().flat_map(|it| &it.gaps)).or(problem.assumption),
                detail: said.map(Str::to_string),
                pods: pods.iter().map(|pod| pod.key()).collect(),
                fixes: self.fixes(Target::Pod(key)),
                ..problem
            });
        }
    }

    fn never_created(&mut self) {
        for (workload, said) in refusals(self.run.cluster(), self.run.cluster().store()) {
            let message = format!("{} {} lacks pods that the cluster refuses to create.", workload.kind, workload.key);
            let problem = self.on(Category::NeverCreated, &workload, message);
            let fixes = self.fixes(Target::Workload(workload));
            self.problems.push(Problem { detail: Some(said), assumption: None, fixes, ..problem });
        }
    }

    fn findings(&mut self) {
        let mut review = review(self.run, self.run.cluster().store(), Effort::Thorough);
        let ignored = review.findings.extract_if(.., |finding| self.options.ignore.contains(&finding.rule)).count();
        self.silenced = review.silenced + ignored;
        self.notes.extend(review.notes.iter().map(|note| note.english()));
        for finding in review.findings {
            let (category, span) = (Category::Finding(finding.rule), self.places.of(&finding));
            self.problems.push(Problem {
                fixes: self.fixes(Target::Finding(finding.id())),
                detail: Some(finding.consequence.english()),
                assumption: finding.assumption.map(|assumption| assumption.english()),
                pods: finding.pods,
                ..Problem::new(category, Some(finding.object), span, finding.problem.english())
            });
        }
    }

    fn outages(&mut self) {
        let asked = Vec::from_iter(Outage::ALL.into_iter().filter(|outage| self.options.survive.contains(outage)));
        if asked.is_empty() {
            return;
        }
        let matrix = Matrix::of(self.run, &asked);
        for outage in asked.into_iter().filter(|outage| matrix.columns.iter().all(|it| it.outage != *outage)) {
            let name = Category::Outage(outage).name();
            self.notes.push(format!("{name} had nothing to try: there is no such zone, node or workload."));
        }
        for (column, workload, cell) in matrix.failures() {
            let (event, words) = (column.title().english(), cell.words(column.outage).english());
            let message = format!("{} {} does not survive \"{event}\". {words}", workload.kind, workload.key);
            let problem = self.on(Category::Outage(column.outage), workload, message);
            self.problems.push(Problem { steps: cell.steps.to_vec(), ..problem });
        }
    }
}
