//! What is wrong with a run besides Pending pods and findings: a step that failed, a workload that is short of ready
//! pods, a part that is not modelled, or an input with nothing in it to judge.

use std::{
    cell::LazyCell,
    collections::{BTreeMap, BTreeSet},
};

use skewlab_api::{FieldPath, Key, Kind, Object, ObjectId, Pod, PodPhase, Resource};
use skewlab_commands::Run;
use skewlab_manifest::{
    Document, Span,
    expectation::{Check, Expectation},
};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::{Store, cloud::is_assumed};

use crate::{
    explanation::Family,
    findings::{NOT_MODELLED, Places},
    load::id_of,
    refusals::refusals,
    unseen,
};

/// So many lines of a failed command's output are quoted.
const LINES_QUOTED: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    NothingToCheck,
    NotModelled,
    StepFailed,
    NotReady,
}

#[derive(Clone, Debug)]
pub struct Trouble {
    pub sort: Sort,
    pub object: Option<ObjectId>,
    /// Tells it from the others of its sort that have no object.
    pub subject: String,
    pub span: Option<Span>,
    pub problem: Phrase,
    /// The cause, or what to do.
    pub detail: Vec<Phrase>,
    pub pods: Vec<Key>,
}

impl Sort {
    pub const ALL: [Self; 4] = [Self::NothingToCheck, Self::NotModelled, Self::StepFailed, Self::NotReady];

    pub fn name(self) -> &'static str {
        match self {
            Self::NothingToCheck => "nothing-to-check",
            Self::NotModelled => NOT_MODELLED,
            Self::StepFailed => "step-failed",
            Self::NotReady => "workload-not-ready",
        }
    }

    pub fn title(self) -> Phrase {
        match self {
            Self::NothingToCheck => phrase!("trouble-nothing-title"),
            Self::NotModelled => phrase!("trouble-unseen-title"),
            Self::StepFailed => phrase!("trouble-step-title"),
            Self::NotReady => phrase!("trouble-short-title"),
        }
    }
}

impl Trouble {
    fn new(sort: Sort, span: Option<Span>, problem: Phrase, detail: Vec<Phrase>) -> Self {
        Self { sort, object: None, subject: String::new(), span, problem, detail, pods: Vec::new() }
    }
}

/// Each is an error. One-off Jobs should have ended in `run`.
pub fn troubles(run: &Run, places: &Places) -> Vec<Trouble> {
    let unseen = unseen::parts(run).into_iter().map(|part| Trouble {
        object: part.object,
        subject: part.name,
        ..Trouble::new(Sort::NotModelled, part.span, part.words, vec![part.advice])
    });
    let refused = BTreeSet::from_iter(refusals(run.cluster(), run.cluster().store()).into_iter().map(|(id, _)| id));
    let mut found = [
        unseen.collect(),
        failed_steps(run),
        shortfalls(run, places, &refused),
        lost_pods(run, places),
        never_admitted(run),
    ]
    .concat();
    if found.is_empty() && refused.is_empty() {
        found.extend(nothing_to_check(run));
    }
    found
}

/// For a source that is empty, as the output of a command that failed is.
pub fn blank(run: &Run, name: &str) -> Trouble {
    let source = run.manifests().sources().position(|source| source.name == name);
    let span = source.map(|source| run.manifests().span(source, 0..0));
    let (problem, advice) = (phrase!("trouble-blank", name = name), phrase!("trouble-blank-advice"));
    Trouble { subject: name.into(), ..Trouble::new(Sort::NothingToCheck, span, problem, vec![advice]) }
}

fn failed_steps(run: &Run) -> Vec<Trouble> {
    // `fails: false` is an expectation, and is reported as that.
    let is_judged = |it: &Expectation| matches!(&it.check, Check::Output(it) if it.run.is_none() && it.fails.is_some());
    let steps = run.manifests().scenario.iter().flat_map(|scenario| &scenario.steps);
    let played = steps.zip(&run.played()[1..]).zip(1_usize..);
    let failed = played.filter(|((step, played), _)| played.output.failed && !step.expect.iter().any(is_judged));
    let troubles = failed.map(|((step, played), number)| {
        let problem = phrase!("trouble-step", step = number, command = &step.run);
        let detail = vec![Phrase::verbatim(complaint(&played.output.text))];
        Trouble {
            subject: step.run.clone(),
            ..Trouble::new(Sort::StepFailed, Some(step.span.clone()), problem, detail)
        }
    });
    troubles.collect()
}

/// From the last line that begins an error or, if none does, the end. It is one line, without the frame and the code
/// that Terraform prints.
pub(crate) fn complaint(output: &str) -> String {
    let bare = output.lines().map(|line| line.trim_start_matches(['╷', '│', '╵']).trim());
    let is_code = |line: &str| line.split_once(": ").is_some_and(|(number, _)| number.parse::<u32>().is_ok());
    let lines = Vec::from_iter(bare.filter(|line| !line.is_empty() && !is_code(line)));
    let error = lines.iter().rposition(|line| line.starts_with("Error") || line.starts_with("error"));
    let from = error.unwrap_or(lines.len().saturating_sub(LINES_QUOTED));
    lines[from..lines.len().min(from + LINES_QUOTED)].join(" ")
}

/// A workload with a Pending or a refused pod is reported for that, unless another of its pods does not get ready.
fn shortfalls(run: &Run, places: &Places, refused: &BTreeSet<ObjectId>) -> Vec<Trouble> {
    let (cluster, store) = (run.cluster(), run.cluster().store());
    let trouble = |family: Family| {
        let (id, wanted, ready) = (&family.id, family.wanted(store), family.ready(store));
        let pods = Vec::from_iter(family.unready(store).map(|pod| pod.key()));
        let is_pending = family.pods.iter().any(|pod| pod.is_active() && pod.status.phase == PodPhase::Pending);
        let (kind, name) = (&id.kind, &id.key);
        let problem = match &family.object {
            _ if had_failed_before(run, id) => return None,
            Some(object) if is_assumed(object.meta()) => return None,
            Some(Object::Job(job)) if job.status.conditions.holds("Failed") => phrase!("trouble-job", name = name),
            Some(Object::Pod(_)) if ready < wanted && !is_pending => phrase!("trouble-pod", name = name),
            _ if pods.is_empty() && (ready >= wanted || is_pending || refused.contains(id)) => return None,
            _ if ready < wanted => phrase!("trouble-short", kind = kind, name = name, ready = ready, wanted = wanted),
            _ => phrase!("trouble-unready", kind = kind, name = name, count = pods.len()),
        };
        let detail = family.causes(cluster, store).into_iter().map(|line| line.words).collect();
        let span = places.of_field(id, &FieldPath::from("metadata.name"));
        Some(Trouble { object: Some(id.clone()), pods, ..Trouble::new(Sort::NotReady, span, problem, detail) })
    };
    Family::all(store).into_iter().filter_map(trouble).collect()
}

/// A Job or a pod that a dump shows as failed is history, and no doing of these manifests.
fn had_failed_before(run: &Run, id: &ObjectId) -> bool {
    let written = matches!(id.kind, Kind::Job | Kind::Pod).then(|| run.cluster().written(id)).flatten();
    written.map(|document| document.parts(&["status.phase", "status.conditions"])).is_some_and(|object| {
        let status = &object["status"];
        let mut conditions = status["conditions"].as_array().into_iter().flatten();
        status["phase"] == "Failed" || conditions.any(|it| it["type"] == "Failed" && it["status"] == "True")
    })
}

/// Pods that nothing manages, and that the cluster itself took away. They are in no list, and do not come back.
fn lost_pods(run: &Run, places: &Places) -> Vec<Trouble> {
    let store = run.cluster().store();
    let mut last_seen = BTreeMap::new();
    for change in store.log() {
        if let (Some(pod), None) = change.sides::<Pod>()
            && pod.metadata.controller().is_none()
        {
            last_seen.insert(pod.key(), pod);
        }
    }
    let gone = last_seen.into_iter().filter(|(key, pod)| store.pods.get(key).is_none() && !pod.runs_to_an_end());
    let troubles = gone.filter_map(|(key, pod)| {
        let cause = pod.status.conditions.find("DisruptionTarget").filter(|it| it.holds())?;
        let (id, problem) = (ObjectId::of(&**pod), phrase!("trouble-lost-pod", name = &key));
        let detail = vec![Phrase::verbatim(format!("{}: {}", cause.reason, cause.message))];
        let span = places.of_field(&id, &FieldPath::from("metadata.name"));
        Some(Trouble { object: Some(id), ..Trouble::new(Sort::NotReady, span, problem, detail) })
    });
    troubles.collect()
}

/// A workload of the start that a quota or a limit refused whole. The run goes on without it, with only a warning.
fn never_admitted(run: &Run) -> Vec<Trouble> {
    let (manifests, store) = (run.manifests(), run.cluster().store());
    let made = LazyCell::new(|| BTreeSet::from_iter(store.log().iter().map(|change| change.object().id())));
    let trouble = |document: &Document| {
        let id = id_of(&document.parts(&["metadata.name", "metadata.generateName", "metadata.namespace"]));
        if !id.kind.is_workload() || document.name().is_empty() || store.get(&id).is_some() || made.contains(&id) {
            return None;
        }
        let span = Some(manifests.locate(document.origin, &FieldPath::from("metadata.name")));
        let refusal = run.diagnostics().iter().rfind(|it| it.span == span && it.message.contains("refuses"))?;
        let problem = phrase!("trouble-not-admitted", kind = &id.kind, name = &id.key);
        let detail = vec![Phrase::verbatim(&refusal.message)];
        Some(Trouble { object: Some(id), ..Trouble::new(Sort::NotReady, span, problem, detail) })
    };
    manifests.documents.iter().filter_map(trouble).collect()
}

/// Node groups have findings of their own, an autoscaler is tried at its maximum and a CronJob with one Job, and
/// expectations are a test in themselves. Anything else needs a pod to be judged by.
fn nothing_to_check(run: &Run) -> Option<Trouble> {
    let store = run.cluster().store();
    let has_expectations =
        run.manifests().scenario.iter().any(|scenario| {
            !scenario.start.expect.is_empty() || scenario.steps.iter().any(|step| !step.expect.is_empty())
        });
    let has_timed_work = store.cron_jobs.iter().any(|cron_job| cron_job.spec.suspend != Some(true));
    let cloud = run.cluster().cloud();
    let has_groups = cloud.groups().next().is_some() || cloud.cluster().is_some() && !store.nodes.is_empty();
    if has_had_a_pod(store) || has_groups || has_expectations || has_timed_work || !store.autoscalers.is_empty() {
        return None;
    }
    let advice =
        if store.cron_jobs.is_empty() { phrase!("trouble-nothing-advice") } else { phrase!("trouble-nothing-cron") };
    Some(Trouble::new(Sort::NothingToCheck, None, phrase!("trouble-nothing"), vec![advice]))
}

fn has_had_a_pod(store: &Store) -> bool {
    let mut pods = store.log().iter().filter_map(|change| change.object().downcast::<Pod>());
    pods.any(|pod| !is_assumed(&pod.metadata))
}
