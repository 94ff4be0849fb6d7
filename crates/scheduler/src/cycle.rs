//! The scheduling cycle, and the choice among its shortcuts.

use std::{collections::VecDeque, rc::Rc};

use skewlab_api::{Object, Pod, Tables, sorting::Sort};

use crate::{
    Candidate, Decision, Failure, NodeReport, Nomination, Profiles, Report, TieBreak,
    cohorts::Order,
    failure::fail,
    filters::Filters,
    journal::Bookmark,
    plan::Plan,
    plugins::pod_topology_spread::{self, SpreadCount},
    profile::Profile,
    sampling,
    search::{Search, search},
    shape::are_replicas,
    shelf::Shelf,
    snapshot::{Context, Snapshot},
};

/// How many templates' plans are kept: enough for a few rollouts that take turns. A plan's age decides the order of
/// its tied nodes, so this is part of what a shared link shows.
const TEMPLATES_KEPT: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Scheduler {
    profiles: Profiles,
    pub(crate) snapshot: Snapshot,
    /// The most recently used last.
    templates: VecDeque<Template>,
    shelf: Shelf,
}

/// What is kept for the replicas of a pod, and for its own next try.
#[derive(Clone, Debug)]
struct Template {
    pod: Rc<Pod>,
    read: Bookmark,
    /// `None` once a pod that has no replicas is placed.
    plan: Option<Rc<Plan>>,
    /// The last replica's.
    failure: Option<Rc<Failure>>,
}

impl Scheduler {
    pub fn new(profiles: Profiles) -> Self {
        Self { profiles, ..Self::default() }
    }

    /// A scheduler that has seen these objects.
    pub fn of(profiles: Profiles, objects: &Tables) -> Self {
        let mut scheduler = Self::new(profiles);
        let nodes = objects.nodes.iter().cloned().map(Object::Node);
        let nodes = nodes.chain(objects.csi_nodes.iter().cloned().map(Object::CsiNode));
        for object in nodes.chain(objects.pods.iter().cloned().map(Object::Pod)) {
            scheduler.observe(None, Some(&object));
        }
        scheduler
    }

    pub fn profiles(&self) -> &Profiles {
        &self.profiles
    }

    /// Must be told of every change to the objects that later calls pass in.
    pub fn observe(&mut self, old: Option<&Object>, new: Option<&Object>) {
        if matches!((old, new), (None, Some(Object::Node(_))) | (Some(Object::Node(_)), None)) {
            // Nothing that is kept outlives this, and it would make the snapshot copy the topologies that it shares.
            self.templates.clear();
            self.shelf = Shelf::default();
        }
        self.snapshot.observe(old, new);
    }

    /// Whether scheduling gates keep the pod out of the queue.
    pub fn is_gated(&self, pod: &Pod) -> bool {
        !pod.spec.scheduling_gates.is_empty()
            && self.profiles.get(&pod.spec.scheduler_name).is_none_or(|profile| profile.honours_gates)
    }

    /// The pods that have preempted on the node, and wait for their victims to leave.
    pub fn nominees(&self, node: &str) -> impl Iterator<Item = &Rc<Pod>> {
        self.snapshot.node(node).into_iter().flat_map(|state| &state.nominees).map(|each| &each.pod)
    }

    /// `None` if no profile has the pod's scheduler name. `is_one_off` says that no other pod is made from the same
    /// template with the same labels, as for a StatefulSet's pod or one that was written out.
    ///
    /// Follows `Scheduler.schedulePod`.
    pub fn schedule(
        &mut self,
        objects: &Tables,
        pod: &Rc<Pod>,
        is_one_off: &dyn Fn() -> bool,
        tie_break: &mut TieBreak,
    ) -> Option<Decision> {
        let (profile, snapshot) = (self.profiles.get(&pod.spec.scheduler_name)?, &self.snapshot);
        let cx = Context { objects, snapshot };
        let mut cycle = Cycle { pod, profile, tie_break, shelf: &mut self.shelf, cx };
        if sampling::enough(profile.percentage_of_nodes, snapshot.node_count).is_some()
            || pod.spec.volumes.iter().any(|volume| volume.ephemeral.is_some())
        {
            return Some(cycle.search());
        } else if !pod.status.nominated_node_name.is_empty() {
            return Some(cycle.as_nominee());
        }

        let templates = &mut self.templates;
        templates.retain(|template| snapshot.journal.reaches_in_epoch(template.read));
        let serving = templates.iter().rposition(|template| are_replicas(&template.pod, pod));
        let (decision, plan) = match serving.and_then(|index| templates.remove(index)) {
            Some(Template { plan: Some(plan), read, failure, .. }) => cycle.again(plan, read, failure),
            _ => match cycle.first(is_one_off()) {
                Ok(planned) => planned,
                Err(unplanned) => return Some(unplanned),
            },
        };
        if templates.len() == TEMPLATES_KEPT {
            templates.pop_front();
        }
        let failure = if let Decision::Fail(failure) = &decision { Some(failure.clone()) } else { None };
        templates.push_back(Template { pod: pod.clone(), read: snapshot.journal.end(), plan, failure });
        Some(decision)
    }

    /// The same cycle with its workings, node by node. Among equally good nodes it may pick another.
    pub fn explain(&self, objects: &Tables, pod: &Rc<Pod>, mut tie_break: TieBreak) -> Option<Report> {
        let cx = Context { objects, snapshot: &self.snapshot };
        let mut filters = Filters::new(pod, self.profiles.get(&pod.spec.scheduler_name)?, cx);
        let candidates = filters.candidates(cx);
        let Search { decision, mut scores, candidates, took_nominated_node } =
            search(&mut filters, &candidates, &mut tie_break, cx);
        scores.order();
        let mut nodes: Vec<_> = Iterator::collect(cx.snapshot.existing().map(|node| {
            let reasons = filters.reasons(node, cx);
            let scored = scores.binary_search_by_key(&node.slot, |(slot, _)| *slot);
            NodeReport {
                name: node.name().clone(),
                feasible: reasons.is_empty() && filters.pod_reason.is_none(),
                scores: scored.map(|index| scores[index].1.clone()).unwrap_or_default(),
                reasons,
            }
        }));
        nodes.order_by(|a, b| a.name.cmp(&b.name));
        let candidates = candidates.into_iter().map(Rc::<Candidate>::unwrap_or_clone).collect();
        Some(Report { decision, pod_reason: filters.pod_reason, nodes, candidates, took_nominated_node })
    }
}

/// The counts behind each spread constraint that the pod itself has.
pub fn spread_counts(scheduler: &Scheduler, objects: &Tables, pod: &Pod) -> Vec<SpreadCount> {
    pod_topology_spread::counts(pod, Context { objects, snapshot: &scheduler.snapshot })
}

/// A decision, and the plan to keep for the pod's template.
type Planned = (Decision, Option<Rc<Plan>>);

/// One pod's turn.
struct Cycle<'a> {
    pod: &'a Rc<Pod>,
    profile: &'a Rc<Profile>,
    tie_break: &'a mut TieBreak,
    shelf: &'a mut Shelf,
    cx: Context<'a>,
}

impl Cycle<'_> {
    fn search(&mut self) -> Decision {
        let mut filters = Filters::new(self.pod, self.profile, self.cx);
        let candidates = filters.candidates(self.cx);
        search(&mut filters, &candidates, self.tie_break, self.cx).decision
    }

    fn as_nominee(&mut self) -> Decision {
        match self.shelf.shape_of(self.pod, self.profile, self.cx) {
            Some(shape) => self.shelf.outlook(&shape, self.profile, self.cx).decide(self.pod, self.tie_break, self.cx),
            None => self.search(),
        }
    }

    /// For a pod whose template has no plan. The error is the decision for one that a plan is of no use to.
    fn first(&mut self, is_one_off: bool) -> Result<Planned, Decision> {
        let cx = self.cx;
        if is_one_off && let Some(shape) = self.shelf.shape_of(self.pod, self.profile, cx) {
            return Ok(match self.shelf.place(self.pod, &shape, self.profile, self.tie_break.draw, cx) {
                Ok(decision) => (decision, None),
                Err(plan) => self.fail(plan),
            });
        }
        let mut filters = Filters::new(self.pod, self.profile, cx);
        let candidates = filters.candidates(cx);
        if candidates.len() <= 1 || !filters.can_follow() {
            return Err(search(&mut filters, &candidates, self.tie_break, cx).decision);
        }
        Ok(self.choose(Rc::new(Plan::new(filters, candidates, Order::Arrival, cx))))
    }

    /// For a pod whose template's plan was last used at `read`, and ended then in this failure or in none.
    fn again(&mut self, mut plan: Rc<Plan>, read: Bookmark, failure: Option<Rc<Failure>>) -> Planned {
        let has_failed = failure.is_some();
        let still_holds = |failure: &Rc<Failure>| {
            read == self.cx.snapshot.journal.end() && !matches!(failure.nomination, Nomination::Preempt(_))
        };
        if let Some(failure) = failure.filter(still_holds) {
            return (Decision::Fail(failure), Some(plan));
        }
        let own = Rc::make_mut(&mut plan);
        own.hand_over(self.pod, self.cx);
        own.filters.pod = self.pod.clone();
        own.catch_up(self.cx);
        if has_failed && let Some(failure) = self.fail_by_outlook(&plan) {
            return (Decision::Fail(failure), Some(plan));
        }
        self.choose(plan)
    }

    fn choose(&mut self, mut plan: Rc<Plan>) -> Planned {
        match Rc::make_mut(&mut plan).choose(self.tie_break.draw, self.cx) {
            Some(decision) => (decision, Some(plan)),
            None => self.fail(plan),
        }
    }

    fn fail(&mut self, mut plan: Rc<Plan>) -> Planned {
        let failure = self.fail_by_outlook(&plan).unwrap_or_else(|| {
            let own = Rc::make_mut(&mut plan);
            own.hand_over(self.pod, self.cx);
            fail(&mut own.filters, self.tie_break.draw, self.cx).0
        });
        (Decision::Fail(failure), Some(plan))
    }

    /// `None` if some node fits, or if the outlook cannot answer for the plan.
    fn fail_by_outlook(&mut self, plan: &Plan) -> Option<Rc<Failure>> {
        let shape = self.shelf.shape_of(self.pod, self.profile, self.cx)?;
        let outlook = self.shelf.outlook(&shape, self.profile, self.cx);
        // A nominee's anti-affinity has given the outlook a tally. The plan must meet it too, as its seating depends on it.
        if !shape.is_aloof && outlook.width() > plan.filters.width() {
            return None;
        }
        outlook.refuse(self.pod, self.tie_break.draw, self.cx)
    }
}
