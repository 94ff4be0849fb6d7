//! All that is wrong with a scenario, in English, as `skewlab check` and the npm package give it.

mod baseline;
mod cron_jobs;
mod json;
mod markdown;
mod outages;
mod problem;
mod text;

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{FieldPath, ObjectId, Pod, PodPhase, Resource, Str};
use skewlab_commands::Run;
use skewlab_manifest::{Diagnostic, Manifests, Severity};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::cloud::is_assumed;

pub(crate) use self::json::object_json;
pub use self::{
    baseline::Baseline,
    problem::{Category, Problem},
};
use crate::{
    autoscaler,
    crew::{Alone, Crew},
    expect,
    explanation::explain,
    explanation::stalled,
    findings::{Effort, Finding, Places, review},
    fixes::{Target, fixes_of_each},
    load::workload_of,
    outage::Outage,
    refusals::refusals,
    troubles::{self, Trouble},
};

/// An explanation replays the run, so further groups of Pending pods get the scheduler's own message alone.
const MOST_EXPLAINED: usize = 20;

#[derive(Clone, Debug)]
pub struct Options {
    pub seed: Option<u64>,
    /// Leaves out all but expectations and outages, for a scenario that fails on purpose.
    pub expectations_only: bool,
    /// The events that every workload has to live through.
    pub survive: Vec<Outage>,
    /// Plays those events with no node arriving.
    pub no_new_nodes: bool,
    /// Of [`Category::ignorable`].
    pub ignore: Vec<Category>,
    /// Looks for fixes too, which takes a few re-runs for each problem.
    pub fixes: bool,
    /// The mildest severity that fails the check.
    pub fail_on: Severity,
    pub baseline: Option<Baseline>,
    /// The name of the environment that is checked, where a repository has several.
    pub environment: String,
    /// The sources that were expected to hold something, and are empty.
    pub blank: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        let (seed, expectations_only, survive, ignore, fixes, baseline, environment, blank) = Default::default();
        let (no_new_nodes, fail_on) = (false, Severity::Warning);
        Self { seed, expectations_only, survive, no_new_nodes, ignore, fixes, fail_on, baseline, environment, blank }
    }
}

/// Of one environment.
pub struct Report {
    /// Empty if there is only one.
    pub environment: String,
    /// After the last step, once one-off Jobs have ended.
    pub run: Run,
    pub problems: Vec<Problem>,
    /// Those that the baseline has too.
    pub known: Vec<Problem>,
    /// How many expectations were checked.
    pub expectations: usize,
    /// How many findings an annotation or an option hides.
    pub silenced: usize,
    /// What was not looked into.
    pub notes: Vec<String>,
    /// What it had yet to do when it was interrupted, such as "the search for fixes". With any, it does not pass.
    pub unfinished: Vec<String>,
    pub fail_on: Severity,
    findings: Vec<Finding>,
}

/// Of each environment. It passes if they all do.
pub struct Reports(pub Vec<Report>);

impl Report {
    pub fn passed(&self) -> bool {
        self.is_complete() && self.problems.iter().all(|problem| problem.severity > self.fail_on)
    }

    pub fn is_complete(&self) -> bool {
        self.unfinished.is_empty()
    }

    /// Gives each problem its fixes.
    pub fn seek_fixes(&mut self, crew: &dyn Crew) {
        let targets = Vec::from_iter(self.problems.iter().filter_map(|problem| problem.target.as_ref()));
        let (all, is_complete) = fixes_of_each(&self.run, &targets, &self.findings, crew);
        let curable = self.problems.iter_mut().filter(|problem| problem.target.is_some());
        curable.zip(all).for_each(|(problem, fixes)| problem.fixes = fixes);
        self.unfinished.extend((!is_complete).then(|| "the search for fixes".into()));
    }
}

impl Reports {
    pub fn passed(&self) -> bool {
        self.0.iter().all(Report::passed)
    }

    pub fn is_complete(&self) -> bool {
        self.0.iter().all(Report::is_complete)
    }
}

/// Plays the scenario, and judges the cluster after its last step.
///
/// # Errors
/// For bad input, as [`expect::verify`].
pub fn check(manifests: impl Into<Rc<Manifests>>, options: &Options) -> Result<Report, Vec<Diagnostic>> {
    let mut report = examine(manifests, options, &Alone)?;
    if options.fixes {
        report.seek_fixes(&Alone);
    }
    Ok(report)
}

/// [`check`] up to the [search for fixes](Report::seek_fixes), or up to where the crew stops.
///
/// # Errors
/// As [`check`].
pub fn examine(
    manifests: impl Into<Rc<Manifests>>,
    options: &Options,
    crew: &dyn Crew,
) -> Result<Report, Vec<Diagnostic>> {
    let expect::Report { run: as_left, checked, failures } = expect::verify(manifests, options.seed)?;
    let mut run = as_left.clone();
    run.finish_jobs()?;
    crew.has_played();
    let mut checker = Checker::new(&run, &as_left, options);
    options.blank.iter().for_each(|name| checker.trouble(troubles::blank(&run, name)));
    failures.into_iter().for_each(|failure| checker.failed_expectation(failure));
    if !options.expectations_only {
        let is_said = |it: &Trouble| it.sort == troubles::Sort::NothingToCheck && !options.blank.is_empty();
        let found = troubles::troubles(&run, &checker.places);
        found.into_iter().filter(|it| !is_said(it)).for_each(|trouble| checker.trouble(trouble));
        checker.pending();
        checker.never_created();
        checker.cron_jobs();
        match crew.is_stopped() {
            true => checker.unfinished.push("the findings".into()),
            false => checker.findings(),
        }
    }
    checker.outages(crew);
    let Checker { problems, known, silenced, notes, unfinished, findings, .. } = checker;
    let (environment, fail_on, expectations) = (options.environment.clone(), options.fail_on, checked);
    Ok(Report { environment, run, problems, known, expectations, silenced, notes, unfinished, fail_on, findings })
}

/// Only what is wrong with the workloads of a run as it stands: pods that are Pending, refused or not ready.
pub(crate) fn workloads_of(run: &Run, options: &Options) -> Vec<Problem> {
    let mut checker = Checker::new(run, run, options);
    let found = troubles::troubles(run, &checker.places);
    found.into_iter().filter(|it| it.sort == troubles::Sort::NotReady).for_each(|trouble| checker.trouble(trouble));
    checker.pending();
    checker.never_created();
    checker.problems
}

fn sentences<'p>(phrases: impl Iterator<Item = &'p Phrase>) -> Option<String> {
    Some(Vec::from_iter(phrases.map(Phrase::english)).join(" ")).filter(|text| !text.is_empty())
}

struct Checker<'c> {
    /// Once one-off Jobs have ended.
    run: &'c Run,
    /// As the last step left it.
    as_left: &'c Run,
    options: &'c Options,
    places: Places<'c>,
    problems: Vec<Problem>,
    known: Vec<Problem>,
    silenced: usize,
    notes: Vec<String>,
    unfinished: Vec<String>,
    findings: Vec<Finding>,
}

impl<'c> Checker<'c> {
    fn new(run: &'c Run, as_left: &'c Run, options: &'c Options) -> Self {
        let (problems, known, silenced, notes, unfinished, findings) = Default::default();
        Self {
            run,
            as_left,
            options,
            places: Places::new(run, run.cluster().store()),
            problems,
            known,
            silenced,
            notes,
            unfinished,
            findings,
        }
    }

    /// A problem of a whole workload, which rests on the nodes that it runs on.
    fn on(&self, category: Category, workload: &ObjectId, message: String) -> Problem {
        let span = self.places.of_field(workload, &FieldPath::from("metadata.name"));
        let assumption = self.run.starter().map(|_| phrase!("finding-on-starter").english());
        Problem { assumption, ..Problem::new(category, Some(workload.clone()), span, message) }
    }

    /// `subject` tells the problem from others of its category and object, and `target` is what a fix has to cure.
    fn add(&mut self, mut problem: Problem, subject: &str, target: Option<Target>) {
        let (options, store) = (self.options, self.run.cluster().store());
        problem.id = baseline::id(store, &problem, subject);
        if options.ignore.contains(&problem.category) {
            self.silenced += 1;
        } else if options.baseline.as_ref().is_some_and(|baseline| baseline.has(&options.environment, &problem)) {
            self.known.push(problem);
        } else {
            self.problems.push(Problem { target, ..problem });
        }
    }

    fn trouble(&mut self, Trouble { sort, object, subject, span, problem, detail, pods }: Trouble) {
        let problem = Problem::new(Category::Trouble(sort), object, span, problem.english());
        self.add(Problem { detail: sentences(detail.iter()), pods, ..problem }, &subject, None);
    }

    fn failed_expectation(&mut self, expect::Failure { span, message }: expect::Failure) {
        let manifests = self.run.manifests();
        let written = manifests.sources().nth(span.source).and_then(|source| source.text.get(span.range.clone()));
        let mut steps = manifests.scenario.iter().flat_map(|scenario| &scenario.steps);
        let step = steps.find(|step| step.expect.iter().any(|it| it.span == span)).map_or("", |step| &step.run);
        let subject = format!("{step} {}", written.unwrap_or_default());
        self.add(Problem::new(Category::Expectation, None, Some(span), message.english()), &subject, None);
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
                    let of_karpenter = crate::karpenter::failure::why_waiting(cluster, pods[0], store.log().len());
                    sentences(explanation.iter().map(|it| &it.summary).chain(&of_autoscaler).chain(&of_karpenter))
                }
            };
            let subject = match pods.len() - 1 {
                0 => format!("Pod {key} is Pending."),
                more => format!("Pod {key} is Pending, and so {} {more} more.", if more == 1 { "is" } else { "are" }),
            };
            let problem =
                self.on(Category::Pending, &workload, why.map_or(subject.clone(), |why| format!("{subject} {why}")));
            let problem = Problem {
                assumption: sentences(explanation.iter().flat_map(|it| &it.gaps)).or(problem.assumption),
                detail: said.map(Str::to_string),
                pods: pods.iter().map(|pod| pod.key()).collect(),
                ..problem
            };
            if is_assumed(&pods[0].metadata) {
                // The input may be only a part of the cluster, and does not say how the add-on is really set.
                let assumption = Some(phrase!("check-assumed-pod").english());
                self.add(Problem { severity: Severity::Notice, assumption, ..problem }, "", None);
            } else {
                self.add(problem, "", Some(Target::Pod(key)));
            }
        }
    }

    fn never_created(&mut self) {
        for (workload, said) in refusals(self.run.cluster(), self.run.cluster().store()) {
            let message = format!("{} {} lacks pods that the cluster refuses to create.", workload.kind, workload.key);
            let problem = self.on(Category::NeverCreated, &workload, message);
            self.add(Problem { detail: Some(said), assumption: None, ..problem }, "", Some(Target::Workload(workload)));
        }
    }

    fn findings(&mut self) {
        let store = self.run.cluster().store();
        let review = review(self.run, store, Effort::Thorough);
        self.silenced += review.silenced;
        self.notes.extend(review.notes.iter().map(|note| note.english()));
        self.findings.clone_from(&review.findings);
        for finding in review.findings {
            let (category, span) = (Category::Finding(finding.rule), self.places.of(&finding));
            let (subject, target) =
                (baseline::lasting_path(store, &finding.object, &finding.path), Target::Finding(finding.id()));
            let problem = Problem {
                severity: finding.severity,
                detail: Some(finding.consequence.english()),
                assumption: finding.assumption.map(|assumption| assumption.english()),
                pods: finding.pods,
                ..Problem::new(category, Some(finding.object), span, finding.problem.english())
            };
            self.add(problem, &subject, Some(target));
        }
    }
}
