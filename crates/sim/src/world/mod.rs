//! What every part of the cluster acts on: the store and its log, the clock, chance, events, assumptions and the agenda.
//!
//! The world knows no controller. A controller brings its own [`Task`]s, keeps what it remembers in a [`Memory`], and
//! says in [`Hook`]s what wakes it.

mod agenda;
mod assumption;
mod chance;
mod error;
mod events;
mod history;
mod hooks;
mod index;
mod input;
mod memory;
mod shared_status;
mod store;
mod words;

use std::{collections::BTreeSet, rc::Rc};

use skewlab_api::{Key, Kind, Object, ObjectId, ObjectMeta, OwnerReference, Pod, Resource, Str, Tabled, Timestamp};
use skewlab_manifest::limits;
use skewlab_phrase::Phrase;

pub use self::{
    agenda::Timer,
    assumption::Assumption,
    chance::Chance,
    error::ApiError,
    events::Event,
    store::{Change, Store},
    words::age,
};
pub(crate) use self::{
    agenda::{Agenda, Task, Ticket},
    chance::revision_hash,
    error::{aggregate, resource_name},
    events::{Note, Source},
    history::{History, Moment},
    hooks::{Hook, Hooks, Notice},
    input::Input,
    memory::Memory,
    shared_status::SharedStatus,
};
use self::{events::Events, memory::Memories};

/// Counting a cluster's pod slots takes a look at every node.
const PODS_BETWEEN_COUNTS: usize = 1000;

pub(crate) fn too_many(what: &str, limit: usize) -> String {
    format!("the scenario asks for more than the limit of {limit} {what}")
}

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub store: Store,
    pub now: Timestamp,
    pub chance: Chance,
    pub agenda: Agenda,
    pub memory: Memories,
    pub input: Rc<Input>,
    events: Events,
    assumptions: BTreeSet<Assumption>,
    /// The limit that stopped the cluster for good.
    halted: Option<String>,
    hooks: &'static Hooks,
    /// The owners and the namespace that last woke a task, and that task. Replicas change one after another.
    latest_owner: Option<(Rc<Vec<OwnerReference>>, Str, Ticket)>,
}

impl World {
    pub fn new(hooks: &'static Hooks, chance: Chance, now: Timestamp) -> Self {
        Self {
            store: Store::default(),
            now,
            chance,
            agenda: Agenda::default(),
            memory: Memories::default(),
            input: Rc::default(),
            events: Events::default(),
            assumptions: BTreeSet::new(),
            halted: None,
            hooks,
            latest_owner: None,
        }
    }

    /// Where the clock started.
    pub fn began(&self) -> Timestamp {
        self.store.log().first().map_or(self.now, |change| change.time)
    }

    pub fn events(&self) -> &[Event] {
        self.events.all()
    }

    pub fn has_warned_of(&self, reason: &str) -> bool {
        self.events.has_warned_of(reason)
    }

    pub fn assume(&mut self, assumption: impl Into<Assumption>) {
        self.assumptions.insert(assumption.into());
    }

    /// For one that another takes the place of.
    pub fn retract(&mut self, assumption: impl Into<Assumption>) {
        self.assumptions.remove(&assumption.into());
    }

    pub fn assumptions(&self) -> impl Iterator<Item = &Assumption> {
        self.assumptions.iter()
    }

    pub fn halted(&self) -> Option<&str> {
        self.halted.as_deref()
    }

    /// Stops the cluster for good, for a reason that names a limit.
    pub fn halt(&mut self, reason: String) {
        self.halted.get_or_insert(reason);
    }

    /// Stops the cluster if this many more pods would pass the limit.
    pub fn has_room_for(&mut self, pods: usize) -> bool {
        let (before, total) = (self.store.pods.len(), self.store.pods.len().saturating_add(pods));
        if total > limits::PODS {
            self.halt(too_many("pods", limits::PODS));
        } else if total > limits::PODS_BEYOND_SLOTS && total / PODS_BETWEEN_COUNTS > before / PODS_BETWEEN_COUNTS {
            self.announce(Notice::ManyPods(total));
        }
        self.halted.is_none()
    }

    pub fn has_room_for_node(&mut self) -> bool {
        let fits = self.store.nodes.len() < limits::NODES;
        if !fits {
            self.halt(too_many("nodes", limits::NODES));
        }
        fits
    }

    /// Stores an object, with no checks.
    pub fn put(&mut self, object: impl Into<Object>) {
        self.put_object(object.into());
    }

    fn put_object(&mut self, object: Object) {
        let change = self.store.put(object, self.now);
        self.show_watchers(&change);
    }

    pub fn remove(&mut self, id: &ObjectId) {
        if let Some(change) = self.store.delete(id, self.now) {
            self.show_watchers(&change);
        }
    }

    /// Changes the stored form of an object, if it is still there and the edit makes a difference.
    pub fn edit<T: Tabled>(&mut self, object: &T, edit: impl FnOnce(&mut T)) {
        let Some(old) = self.store.namesake(&T::KIND, object.meta()).and_then(Object::downcast::<T>) else { return };
        let mut new = old.clone();
        edit(Rc::make_mut(&mut new));
        if *new != **old {
            self.put_object(new.into_object());
        }
    }

    /// Every watcher has seen the change when this returns, and saw the store just as the change left it.
    fn show_watchers(&mut self, change: &Change) {
        for watch in self.hooks.watchers_of(change) {
            watch(self, change);
        }
    }

    pub fn announce(&mut self, notice: Notice<'_>) {
        for hear in self.hooks.listeners() {
            hear(self, notice);
        }
    }

    /// Puts an object that is not modelled to the parts that give it a meaning.
    pub fn call_webhooks(&mut self, object: &Object) -> Result<(), ApiError> {
        self.hooks.webhooks().iter().try_for_each(|admit| admit(self, object))
    }

    pub fn mutate(&self, pod: &mut Pod) {
        self.hooks.mutators().iter().for_each(|mutate| mutate(self, pod));
    }

    /// Wakes the controller that [manages](Hook::Manages) the object's kind, if one does.
    pub fn wake_manager(&mut self, ObjectId { kind, key }: ObjectId) {
        if let Some(ticket) = self.manager_ticket(&kind, key) {
            self.agenda.wake_by(ticket);
        }
    }

    /// The same for the object's controlling owner.
    pub fn wake_owner(&mut self, meta: &ObjectMeta) {
        if let Some((owners, namespace, ticket)) = &self.latest_owner
            && Rc::ptr_eq(owners, &meta.owner_references)
            && *namespace == meta.namespace
        {
            return self.agenda.wake_by(*ticket);
        }
        let Some(owner) = meta.controller() else { return };
        if let Some(ticket) = self.manager_ticket(&owner.owner_kind(), meta.sibling(&owner.name)) {
            self.latest_owner = Some((meta.owner_references.clone(), meta.namespace.clone(), ticket));
            self.agenda.wake_by(ticket);
        }
    }

    fn manager_ticket(&mut self, kind: &Kind, key: Key) -> Option<Ticket> {
        Some(self.hooks.manager_of(kind)?(&mut self.agenda, key))
    }

    /// Runs the task at `due` as a part of settling. Returns true, and does nothing, if that time has come.
    pub fn has_waited(&mut self, task: impl Task, due: Timestamp) -> bool {
        if due > self.now {
            self.agenda.put_off(task, due, None);
        }
        due <= self.now
    }

    /// As [`Self::has_waited`], for a wait that settling does not sit out.
    pub fn timer_has_fired<T: Resource>(&mut self, task: impl Task, due: Timestamp, object: &T, what: Phrase) -> bool {
        if due > self.now {
            self.agenda.put_off(task, due, Some(Timer { due, object: ObjectId::of(object), what }));
        }
        due <= self.now
    }

    pub fn moment(&self) -> Moment {
        Moment { position: self.store.log().len(), time: self.now }
    }

    /// A moment with a position of its own, for a change that writes nothing to the store. It logs a write that changes
    /// nothing; otherwise a step that only deletes a disk would end at the same position as the step before.
    pub fn new_moment(&mut self) -> Moment {
        if let Some(unchanged) = self.store.namespaces.named("default").cloned().map(Object::Namespace) {
            self.store.put(unchanged, self.now);
        }
        self.moment()
    }
}
