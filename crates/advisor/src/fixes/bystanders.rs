//! Pending workloads that a re-run can go without, as no edit to one other workload could get them a node.
//!
//! The queue is served in order. So a pod is placed only after each earlier one of its priority that is no harder to
//! place. If those ask for more than all the nodes have, it never is, and a pod that has no node is in nobody's way.

use std::{collections::BTreeMap, ops::Range};

use skewlab_api::{
    CPU, Kind, MEMORY, ObjectId, Quantity, ResourceList, WhenUnsatisfiable, amount_of, keys, sorting::Sort,
};
use skewlab_commands::Run;
use skewlab_manifest::{Manifests, Source};
use skewlab_scheduler::{Decision, Reason};

use super::{
    splice::{Splice, spliced},
    verify::{Baseline, Candidate, LeftOut, census},
};
use crate::{
    findings::{Finding, review_by},
    load::workload_of,
    survey::{Effort, Survey, Workload},
};

/// With fewer, the re-runs are hardly shorter.
const FEWEST: usize = 8;

pub(super) struct Bystanders {
    /// The Deployments that only lack room for any of their pods, in the order of the text.
    waiting: Vec<Waiting>,
    /// How many changes to the store the bystanders make.
    changes: usize,
}

struct Waiting {
    id: ObjectId,
    source: usize,
    /// Takes its document out of the text.
    cut: Splice,
    is_bystander: bool,
}

/// One of those, as the queue has it.
struct Queued<'q> {
    workload: &'q Workload,
    requests: ResourceList,
    /// The positions in the log at which its first pod and its last were first tried.
    arrival: Range<usize>,
}

impl Bystanders {
    pub fn of(run: &Run, baseline: &Baseline) -> Option<Self> {
        let survey = Survey::new(run, run.cluster().store(), Effort::Quick);
        // A step can add nodes, an autoscaler adds them for Pending pods, and a quota counts those.
        if run.step_count() > 0 || survey.has_scaler() || !survey.store.quotas.is_empty() {
            return None;
        }
        let (mut waiting, mut ahead) = (Vec::new(), Vec::new());
        for queued in queue(&survey) {
            let id = queued.workload.id.clone();
            let origin = run.cluster().origin(&id);
            let Some((origin, range)) = origin.and_then(|it| Some((it, run.manifests().range_of(it)?))) else {
                continue;
            };
            let is_bystander = is_out_of_reach(&survey, &queued, &ahead);
            ahead.extend((!is_bystander).then_some(queued));
            waiting.push(Waiting { id, source: origin.source, cut: Splice { range, new: "\n".into() }, is_bystander });
        }
        waiting.order_by_key(|it| (it.source, it.cut.range.start));
        let mut bystanders = Self { waiting, changes: 0 };
        (bystanders.all().count() >= FEWEST).then_some(())?;
        bystanders.changes = bystanders.changes_spared(run, baseline)?;
        Some(bystanders)
    }

    /// The written sources without the bystanders. `None` unless all that has changed is this waiting workload.
    pub fn excerpt(&self, old: &Manifests, written: &[Source], edited: &ObjectId) -> Option<(Vec<Source>, LeftOut)> {
        let own = self.waiting.iter().find(|it| it.id == *edited)?;
        let edit = Splice::within(old, written, own.source, &own.cut.range)?;
        let concerned = self.waiting.iter().filter(|it| it.is_bystander || it.id == *edited);
        let splices = Vec::from_iter(concerned.map(|it| (it.source, if it.id == *edited { &edit } else { &it.cut })));
        let workloads = self.all().map(|it| it.id.clone()).filter(|id| id != edited).collect();
        Some((spliced(old, &splices), LeftOut { workloads, changes: self.changes }))
    }

    fn all(&self) -> impl Iterator<Item = &Waiting> {
        self.waiting.iter().filter(|it| it.is_bystander)
    }

    /// `None` if the rest does not come out as it did with them, as when a budget or a rule selects their pods.
    fn changes_spared(&self, run: &Run, baseline: &Baseline) -> Option<usize> {
        let sources = &spliced(run.manifests(), &Vec::from_iter(self.all().map(|it| (it.source, &it.cut))));
        let left_out = &LeftOut { workloads: self.all().map(|it| it.id.clone()).collect(), changes: 0 };
        let rerun = baseline.rerun(run, Candidate { sources, steps: 0, left_out })?;
        let (rest, is_kept) = (rerun.run(), |id: &ObjectId| !left_out.workloads.contains(id));
        let (store, before) = (rest.cluster().store(), run.cluster().store());
        let findings = review_by(baseline.rules, rest, store, Effort::Quick).findings;
        let earlier = baseline.findings.iter().filter(|it| is_kept(&it.object));
        let is_alike = census(rest, store).iter().eq(baseline.after_step.iter().filter(|(id, _)| is_kept(id)))
            && store.pods.iter().all(|pod| before.pods.get(&pod.metadata.key()).is_some_and(|it| it.node == pod.node))
            && findings.iter().map(Finding::id).eq(earlier.map(Finding::id));
        before.log().len().checked_sub(store.log().len()).filter(|_| is_alike)
    }
}

/// The Deployments whose pods have no rule that could fail, and have never had room, in the order of the queue.
fn queue<'q>(survey: &'q Survey) -> Vec<Queued<'q>> {
    let (store, mut arrivals) = (survey.store, BTreeMap::<ObjectId, Option<Range<usize>>>::new());
    let mut seen = std::collections::BTreeSet::new();
    for attempt in survey.run.cluster().attempts().iter() {
        let arrival = arrivals.entry(workload_of(store, &attempt.pod)).or_insert(Some(attempt.position..0));
        if !lacked_only_room(&attempt.decision) {
            *arrival = None;
        } else if let Some(arrival) = arrival.as_mut().filter(|_| seen.insert(&attempt.pod.metadata.uid)) {
            arrival.end = attempt.position;
        }
    }
    let lowest = store.pods.iter().map(|pod| pod.priority()).min();
    let terms = survey.workloads.iter().flat_map(Workload::terms);
    let repelling = Vec::from_iter(terms.filter(|term| term.repels && term.is_required));
    let queued = |workload: &'q Workload| {
        let arrival = arrivals.get(&workload.id)?.clone()?;
        let is_plain = has_no_rule(workload)
            && Some(workload.sample.priority()) == lowest
            && !repelling.iter().any(|term| term.covers(&workload.sample, store));
        is_plain.then(|| Queued { workload, requests: workload.spec().requests(), arrival })
    };
    let mut queue = Vec::from_iter(survey.workloads.iter().filter_map(queued));
    queue.order_by_key(|it| it.arrival.start);
    queue
}

fn lacked_only_room(decision: &Decision) -> bool {
    let Decision::Fail(failure) = decision else { return false };
    let is_about_room = |reason: &Reason| matches!(reason, Reason::Insufficient { .. } | Reason::TooManyPods { .. });
    failure.causes.as_ref().is_ok_and(|causes| causes.iter().any(is_about_room))
}

fn has_no_rule(workload: &Workload) -> bool {
    let spec = workload.spec();
    let is_soft = |it: &skewlab_api::SpreadConstraint| it.when_unsatisfiable != WhenUnsatisfiable::DoNotSchedule;
    workload.id.kind == Kind::Deployment
        && workload.scaler.is_none()
        && [workload.pending().count(), workload.current] == [workload.replicas; 2]
        && spec.scheduler_name == keys::DEFAULT_SCHEDULER
        && spec.node_selector.is_empty()
        && spec.affinity.is_none()
        && spec.topology_spread_constraints.iter().all(is_soft)
        && spec.lasting_containers().flat_map(|container| container.ports.iter()).all(|port| port.host_port == 0)
        && workload.sample.claims().next().is_none()
}

/// Whether the pods before it that are no harder to place overfill the nodes, even if one workload of them is edited.
fn is_out_of_reach(survey: &Survey, queued: &Queued, ahead: &[Queued]) -> bool {
    let is_no_harder = |other: &&Queued| {
        other.arrival.end < queued.arrival.start
            && other.requests.iter().all(|(resource, amount)| *amount <= amount_of(&queued.requests, resource))
            && queued.workload.spec().tolerations.iter().all(|it| other.workload.spec().tolerations.contains(it))
    };
    let easier = Vec::from_iter(ahead.iter().filter(is_no_harder));
    // The trial of a rollout with a disk may double the nodes.
    let copies = if survey.store.claims.is_empty() { 1 } else { 2 };
    [CPU, MEMORY].into_iter().any(|resource| {
        let milli = |amount: Quantity| i128::from(amount.milli());
        let asked = || easier.iter().map(|it| milli(amount_of(&it.requests, resource)) * it.workload.replicas as i128);
        let room = survey.store.nodes.iter().map(|node| milli(amount_of(&node.status.allocatable, resource)));
        asked().sum::<i128>() - asked().max().unwrap_or(0) > copies * room.sum::<i128>()
    })
}
