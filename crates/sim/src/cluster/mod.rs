//! The cluster as its users hold it: what can be read of it, and the loop that runs its tasks and moves its clock.

mod calls;
mod disruption;
mod jobs;
mod karpenter;
mod pod_limit;
mod step_budget;
mod wiring;

use std::{rc::Rc, time::Duration};

use serde_json::Value;
use skewlab_api::{ObjectId, Pod, Quantity, Tables, Timestamp};
use skewlab_manifest::{Document, Origin};
use skewlab_phrase::Phrase;
use skewlab_scheduler::{Profiles, Report, Scheduler};

use self::step_budget::StepBudget;
use crate::{
    cloud::Cloud,
    controllers::cron_job::pace,
    kubelet::{
        self,
        load::{self, LoadChange, Meter},
    },
    scalers::{
        autoscaler::Autoscaler,
        karpenter::disruption::{pause_disruption, resume_disruption, review_nodes},
    },
    scheduling::{self, Attempt, explain},
    world::{Assumption, Chance, Event, Store, Timer, World},
};

/// Settling that takes longer than this goes on without CronJobs, whose pods could otherwise keep it going for ever.
const SETTLING_WITH_CRON_JOBS: Duration = Duration::from_secs(15 * 60);

#[derive(Clone, Debug)]
pub struct Cluster {
    world: World,
    budget: StepBudget,
}

impl Cluster {
    /// With no object at all.
    pub(crate) fn new(profiles: Profiles, chance: Chance, now: Timestamp) -> Self {
        let mut world = World::new(&wiring::HOOKS, chance, now);
        scheduling::configure(&mut world, profiles);
        Self { world, budget: StepBudget::default() }
    }

    /// For the start, which fills the store in ways that no call can.
    pub(crate) fn world(&mut self) -> &mut World {
        &mut self.world
    }

    pub fn store(&self) -> &Store {
        &self.world.store
    }

    pub fn now(&self) -> Timestamp {
        self.world.now
    }

    pub fn events(&self) -> &[Event] {
        self.world.events()
    }

    /// Whether any of the events is a warning with this reason. It costs far less than reading them.
    pub fn has_warned_of(&self, reason: &str) -> bool {
        self.world.has_warned_of(reason)
    }

    pub fn scheduler(&self) -> &Scheduler {
        scheduling::scheduler(&self.world)
    }

    pub fn cloud(&self) -> &Cloud {
        Cloud::of(&self.world)
    }

    pub fn autoscaler(&self) -> &Autoscaler {
        Autoscaler::of(&self.world)
    }

    /// The soonest first.
    pub fn timers(&self) -> impl Iterator<Item = &Timer> {
        self.world.agenda.timers()
    }

    pub fn assumptions(&self) -> impl Iterator<Item = &Assumption> {
        self.world.assumptions()
    }

    /// The limit that the cluster ran into, after which nothing more happens in it.
    pub fn halted(&self) -> Option<&str> {
        self.world.halted()
    }

    /// Where the text has an object of this name.
    pub fn origin(&self, id: &ObjectId) -> Option<Origin> {
        self.written(id).map(|document| document.origin)
    }

    /// The document that the text has for an object of this name.
    pub fn written(&self, id: &ObjectId) -> Option<&Document> {
        self.world.input.document(id).map(|(document, _)| document)
    }

    /// What was written for an object of the start, which counts as applied. A dump's object has its annotation.
    pub fn last_applied(&self, id: &ObjectId) -> Option<&Value> {
        let (document, uid) = self.world.input.document(id)?;
        let is_same = self.store().get(id).is_some_and(|object| object.meta().uid == *uid);
        (is_same && !document.is_dumped()).then(|| &*document.value)
    }

    /// A running pod is taken to use what it requests, until it is told otherwise.
    pub fn memory_in_use(&self, pod: &Pod) -> Quantity {
        kubelet::eviction::memory_in_use(pod)
    }

    /// Every change of a workload's demand so far, in order.
    pub fn loads(&self) -> &[LoadChange] {
        load::history(&self.world)
    }

    /// What the pods of the workloads that have a load are using.
    pub fn meter(&self) -> Meter<'_> {
        Meter::new(&self.world, None)
    }

    /// Every scheduling cycle so far, in order.
    pub fn attempts(&self) -> &[Attempt] {
        scheduling::attempts(&self.world)
    }

    /// The pod's last attempt before a position in the log.
    pub fn latest_attempt(&self, pod: &Pod, position: usize) -> Option<&Attempt> {
        explain::latest_attempt(&self.world, pod, position)
    }

    /// Works an attempt out again, node by node. Also returns the objects as the scheduler saw them.
    pub fn explain(&self, attempt: &Attempt) -> Option<(Report, Tables)> {
        explain::explain(&self.world, attempt)
    }

    /// One attempt for a pod at a position in the log, as if it had no node yet. Nothing is changed.
    pub fn try_to_place(&self, pod: &Rc<Pod>, position: usize) -> Option<Report> {
        explain::try_to_place(&self.world, pod, position)
    }

    /// A client leaves things to the same seed as the cluster does.
    pub fn chance(&mut self) -> &mut Chance {
        &mut self.world.chance
    }

    /// Adds to the assumptions what a client took for granted.
    pub fn assume(&mut self, sentence: Phrase) {
        self.world.assume(sentence);
    }

    /// Stops the cluster for good, for a reason that names a limit.
    pub fn halt(&mut self, reason: String) {
        self.world.halt(reason);
    }

    /// Renews the budget of changes, past which the cluster is taken never to settle.
    pub fn begin_step(&mut self) {
        self.budget = StepBudget::new(&self.world);
    }

    /// The command that was to make the cluster has ended, so Karpenter waits no longer.
    pub fn stop_awaiting_cluster(&mut self) {
        crate::cloud::await_cluster(&mut self.world, false);
    }

    pub fn sleep(&mut self, time: Duration) {
        self.wait_until(time, |_| false);
    }

    /// Runs the cluster until `done`, which is asked whenever the controllers have nothing left to do at an instant.
    /// Returns false if the time ran out first.
    pub fn wait_until(&mut self, timeout: Duration, mut done: impl FnMut(&Cluster) -> bool) -> bool {
        let deadline = self.world.now + timeout;
        pace::begin_wait(&mut self.world, deadline);
        resume_disruption(&mut self.world);
        let is_done = loop {
            self.work();
            if done(self) {
                pace::end_wait(&mut self.world);
                break true;
            }
            if !self.advance(deadline) {
                self.world.now = deadline;
                break false;
            }
        };
        pause_disruption(&mut self.world);
        is_done
    }

    /// Runs the cluster until all that is left is waiting on a timer.
    pub fn settle(&mut self) {
        let horizon = self.now() + SETTLING_WITH_CRON_JOBS;
        pace::hold_from(&mut self.world, Some(horizon));
        self.run_until_settled();
        pace::hold_from(&mut self.world, None);
    }

    /// When the last of what settling now waits for is due, such as a pod's slow start.
    pub fn busy_until(&self) -> Option<Timestamp> {
        self.world.agenda.last_unsettled()
    }

    fn run_until_settled(&mut self) {
        self.work();
        while !self.world.agenda.is_settled() && self.advance(Timestamp::from_millis(i64::MAX)) {
            self.work();
        }
        review_nodes(&mut self.world);
        self.work();
    }

    /// Does all that can be done without the clock moving. As a rule the scheduler takes a pod only when no controller has
    /// work, so that it sees what they have done.
    pub fn work(&mut self) {
        let world = &mut self.world;
        while world.halted().is_none() {
            match world.agenda.next_ready() {
                Some(task) => task.run(world),
                None if scheduling::schedule_next(world) => {}
                None => break,
            }
            self.budget.halt_if_looping(world);
        }
    }

    fn advance(&mut self, deadline: Timestamp) -> bool {
        let world = &mut self.world;
        let next = world.agenda.next_appointment().filter(|due| *due <= deadline && world.halted().is_none());
        let Some(due) = next else { return false };
        world.now = world.now.max(due);
        world.agenda.wake_due(world.now);
        true
    }
}
