//! The cluster's state, and the loop that moves its clock.

use std::{collections::BTreeSet, rc::Rc, time::Duration};

use skewlab_api::{Object, ObjectId, Resource, Tabled, Timestamp};
use skewlab_manifest::limits;
use skewlab_phrase::Phrase;
use skewlab_scheduler::{Profiles, Scheduler};

use crate::{
    Assumption, Event, Store, Timer,
    admission::AdmittedTemplates,
    agenda::Agenda,
    autoscaler::Autoscaler,
    chance::Chance,
    cloud::Cloud,
    controllers::{Memory, Task},
    events::Events,
    loops::StepBudget,
    scheduling::Queue,
    start::Input,
};

pub(crate) fn too_many(what: &str, limit: usize) -> String {
    format!("the scenario asks for more than the limit of {limit} {what}")
}

#[derive(Clone, Debug)]
pub struct Cluster {
    pub(crate) store: Store,
    pub(crate) now: Timestamp,
    pub(crate) chance: Chance,
    pub(crate) agenda: Agenda,
    pub(crate) events: Events,
    pub(crate) scheduler: Scheduler,
    pub(crate) queue: Queue,
    pub(crate) memory: Memory,
    pub(crate) cloud: Cloud,
    pub(crate) autoscaler: Autoscaler,
    pub(crate) templates: AdmittedTemplates,
    pub(crate) input: Rc<Input>,
    pub(crate) assumptions: BTreeSet<Assumption>,
    /// The limit that stopped the cluster for good.
    halted: Option<String>,
    pub(crate) budget: StepBudget,
}

impl Cluster {
    pub(crate) fn new(profiles: Profiles, chance: Chance, now: Timestamp) -> Self {
        Self {
            store: Store::default(),
            now,
            chance,
            agenda: Agenda::default(),
            events: Events::default(),
            scheduler: Scheduler::new(profiles),
            queue: Queue::default(),
            memory: Memory::default(),
            cloud: Cloud::default(),
            autoscaler: Autoscaler::default(),
            templates: AdmittedTemplates::default(),
            input: Rc::default(),
            assumptions: BTreeSet::new(),
            halted: None,
            budget: StepBudget::default(),
        }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn now(&self) -> Timestamp {
        self.now
    }

    pub fn events(&self) -> &[Event] {
        &self.events.all
    }

    pub fn scheduler(&self) -> &Scheduler {
        &self.scheduler
    }

    pub fn cloud(&self) -> &Cloud {
        &self.cloud
    }

    pub fn autoscaler(&self) -> &Autoscaler {
        &self.autoscaler
    }

    /// Whether a PodDisruptionBudget covers the pod.
    pub fn has_budget(&self, pod: &skewlab_api::Pod) -> bool {
        !self.memory.budgets.covering(pod).is_empty()
    }

    /// A UUID that the seed gives, for a request to a service.
    pub fn draw_uid(&mut self, kind: &str, namespace: &str, name: &str) -> skewlab_api::Str {
        self.chance.uid(kind, namespace, name)
    }

    pub fn assume(&mut self, assumption: Assumption) {
        self.assumptions.insert(assumption);
    }

    /// The next number that the seed gives for this purpose.
    pub fn draw(&mut self, purpose: &[&str]) -> u64 {
        self.chance.next(purpose)
    }

    /// The soonest first.
    pub fn timers(&self) -> impl Iterator<Item = &Timer> {
        self.agenda.timers()
    }

    pub fn assumptions(&self) -> impl Iterator<Item = &Assumption> {
        self.assumptions.iter()
    }

    /// The limit that the cluster ran into, after which nothing more happens in it.
    pub fn halted(&self) -> Option<&str> {
        self.halted.as_deref()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.chance.shuffle(items);
    }

    pub fn sleep(&mut self, time: Duration) {
        self.wait_until(time, |_| false);
    }

    /// Runs the cluster until `done`, which is asked whenever the controllers have nothing left to do at an instant.
    /// Returns false if the time ran out first.
    pub fn wait_until(&mut self, timeout: Duration, mut done: impl FnMut(&Cluster) -> bool) -> bool {
        let deadline = self.now + timeout;
        loop {
            self.work();
            if done(self) {
                return true;
            }
            if !self.advance(deadline) {
                self.now = deadline;
                return false;
            }
        }
    }

    /// Runs the cluster until all that is left is waiting on a timer.
    pub fn settle(&mut self) {
        self.work();
        while !self.agenda.is_settled() && self.advance(Timestamp::from_millis(i64::MAX)) {
            self.work();
        }
    }

    /// Does all that can be done without the clock moving. As a rule the scheduler takes a pod only when no controller has
    /// work, so that it sees what they have done.
    pub fn work(&mut self) {
        while self.halted.is_none() {
            match self.agenda.next_ready() {
                Some(task) => {
                    if let Task::Deployment(key) = &task {
                        self.race_with_scheduler(key);
                    }
                    task.run(self);
                }
                None if self.schedule_next() => {}
                None => break,
            }
            self.halt_if_looping();
        }
    }

    fn advance(&mut self, deadline: Timestamp) -> bool {
        let next = self.agenda.next_appointment().filter(|due| *due <= deadline && self.halted.is_none());
        let Some(due) = next else { return false };
        self.now = self.now.max(due);
        self.agenda.wake_due(self.now);
        true
    }

    /// Stops the cluster for good, for a reason that names a limit.
    pub fn halt(&mut self, reason: String) {
        self.halted.get_or_insert(reason);
    }

    /// Stops the cluster if this many more pods would pass the limit.
    pub(crate) fn has_room_for(&mut self, pods: usize) -> bool {
        let fits = self.store.pods.len().saturating_add(pods) <= limits::PODS;
        if !fits {
            self.halt(too_many("pods", limits::PODS));
        }
        fits
    }

    pub(crate) fn has_room_for_node(&mut self) -> bool {
        let fits = self.store.nodes.len() < limits::NODES;
        if !fits {
            self.halt(too_many("nodes", limits::NODES));
        }
        fits
    }

    /// Stores an object, with no checks.
    pub(crate) fn put(&mut self, object: impl Into<Object>) {
        let object = object.into();
        self.write(&object.id(), Some(object));
    }

    pub(crate) fn remove(&mut self, id: &ObjectId) {
        self.write(id, None);
    }

    /// Changes the stored form of an object, if it is still there and the edit makes a difference.
    pub(crate) fn edit<T: Tabled>(&mut self, object: &T, edit: impl FnOnce(&mut T)) {
        let Some(old) = T::table(&self.store).get(&object.key()) else { return };
        let mut new = T::clone(old);
        edit(&mut new);
        if new != **old {
            self.put(new);
        }
    }

    fn write(&mut self, id: &ObjectId, new: Option<Object>) {
        if let Some(change) = self.store.record(id, new, self.now) {
            self.scheduler.observe(change.old.as_ref(), change.new.as_ref());
            self.announce(&change);
        }
    }

    /// Runs the task at `due` as a part of settling. Returns true, and does nothing, if that time has come.
    pub(crate) fn has_waited(&mut self, task: Task, due: Timestamp) -> bool {
        if due > self.now {
            self.agenda.put_off(task, due, None);
        }
        due <= self.now
    }

    /// As [`Self::has_waited`], for a wait that settling does not sit out.
    pub(crate) fn timer_has_fired<T: Resource>(
        &mut self,
        task: Task,
        due: Timestamp,
        object: &T,
        what: Phrase,
    ) -> bool {
        if due > self.now {
            self.agenda.put_off(task, due, Some(Timer { due, object: ObjectId::of(object), what }));
        }
        due <= self.now
    }
}
