//! Events, as `kubectl get events` lists them. Unlike real ones, they never expire.

use rustc_hash::FxHashMap;
use skewlab_api::{ObjectId, Resource, Str, Timestamp};

use super::{Moment, World};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub object: ObjectId,
    pub uid: Str,
    pub warning: bool,
    pub reason: &'static str,
    pub source: Str,
    pub message: String,
    pub first: Timestamp,
    pub last: Timestamp,
    pub count: u32,
    /// Where the store's log stood when it first happened.
    pub position: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Events {
    pub all: Vec<Event>,
    /// The latest event for each object and reason, which a repeat is merged into.
    latest: FxHashMap<(Str, &'static str), usize>,
}

/// A component that records events.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a>(pub &'a str);

impl Source<'_> {
    pub fn note<T: Resource>(self, world: &mut World, object: &T, reason: &'static str, message: impl Into<String>) {
        self.record(world, (ObjectId::of(object), object.meta().uid.clone()), false, reason, message.into());
    }

    pub fn warn<T: Resource>(self, world: &mut World, object: &T, reason: &'static str, message: impl Into<String>) {
        self.record(world, (ObjectId::of(object), object.meta().uid.clone()), true, reason, message.into());
    }

    /// For what is not in the store, such as a node group: its name, and anything unique to it as a uid.
    pub fn record(
        self,
        world: &mut World,
        (object, uid): (ObjectId, Str),
        warning: bool,
        reason: &'static str,
        message: String,
    ) {
        let Moment { position, time: now } = world.moment();
        let Events { all, latest } = &mut world.events;
        let index = latest.entry((uid.clone(), reason)).or_insert(all.len());
        if let Some(repeated) = all.get_mut(*index).filter(|event| event.message == message) {
            repeated.count += 1;
            repeated.last = now;
            return;
        }
        *index = all.len();
        let source = self.0.into();
        all.push(Event { object, uid, warning, reason, source, message, first: now, last: now, count: 1, position });
    }
}
