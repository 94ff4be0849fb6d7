//! Events, as `kubectl get events` lists them. Unlike real ones, they never expire.
//!
//! Most runs, and nearly all copies of a cluster, are never asked for theirs. So they are listed only when they are read.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
};

use rustc_hash::FxHashMap;
use skewlab_api::{ObjectId, Pod, Resource, Str, Timestamp};

use super::{Moment, World};

/// So many worded events are listed unasked, as they may be repeats that would merge.
const MOST_WORDED: usize = 4096;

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

/// What an event that is no warning says.
pub(crate) struct Note {
    pub object: ObjectId,
    pub uid: Str,
    pub reason: &'static str,
    pub message: String,
}

#[derive(Debug)]
enum Report {
    Worded(Box<Event>),
    Unworded { source: Str, moment: Moment, pod: Rc<Pod>, word: fn(&Pod) -> Note },
}

impl Event {
    fn new(source: Str, Moment { position, time }: Moment, Note { object, uid, reason, message }: Note) -> Self {
        Self { object, uid, warning: false, reason, source, message, first: time, last: time, count: 1, position }
    }
}

#[derive(Clone, Debug, Default)]
struct List {
    all: Vec<Event>,
    /// The latest event for each object and reason, which a repeat is merged into.
    latest: FxHashMap<(Str, &'static str), usize>,
}

impl List {
    fn add(&mut self, event: Event) {
        let index = self.latest.entry((event.uid.clone(), event.reason)).or_insert(self.all.len());
        if let Some(repeated) = self.all.get_mut(*index).filter(|earlier| earlier.message == event.message) {
            repeated.count += 1;
            repeated.last = event.last;
        } else {
            *index = self.all.len();
            self.all.push(event);
        }
    }
}

/// The list as it was last read, and what has been reported since.
#[derive(Debug, Default)]
struct Backlog {
    list: Rc<List>,
    reports: Vec<Report>,
    worded: usize,
}

impl Backlog {
    fn into_list(mut self) -> Rc<List> {
        for report in self.reports {
            Rc::make_mut(&mut self.list).add(match report {
                Report::Worded(event) => *event,
                Report::Unworded { source, moment, pod, word } => Event::new(source, moment, word(&pod)),
            });
        }
        self.list
    }
}

#[derive(Debug, Default)]
pub(crate) struct Events {
    /// Set from a reading until the next report. The backlog is then empty.
    current: OnceCell<Rc<List>>,
    backlog: RefCell<Backlog>,
    /// The reasons of all warnings so far.
    warnings: Vec<&'static str>,
}

impl Clone for Events {
    fn clone(&self) -> Self {
        Self { current: self.list().clone().into(), backlog: RefCell::default(), warnings: self.warnings.clone() }
    }
}

impl Events {
    pub fn all(&self) -> &[Event] {
        &self.list().all
    }

    pub fn has_warned_of(&self, reason: &str) -> bool {
        self.warnings.contains(&reason)
    }

    fn list(&self) -> &Rc<List> {
        self.current.get_or_init(|| self.backlog.take().into_list())
    }

    fn report(&mut self, report: Report) {
        let backlog = self.backlog.get_mut();
        if let Some(list) = self.current.take() {
            backlog.list = list;
        }
        backlog.worded += usize::from(matches!(report, Report::Worded(_)));
        backlog.reports.push(report);
        if backlog.worded == MOST_WORDED {
            self.list();
        }
    }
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
        if warning && !world.events.has_warned_of(reason) {
            world.events.warnings.push(reason);
        }
        let event = Event::new(self.0.into(), world.moment(), Note { object, uid, reason, message });
        world.events.report(Report::Worded(Box::new(Event { warning, ..event })));
    }

    /// For what happens to every pod. `word` is called only if the events are read.
    pub fn note_of(self, world: &mut World, pod: Rc<Pod>, word: fn(&Pod) -> Note) {
        let moment = world.moment();
        world.events.report(Report::Unworded { source: self.0.into(), moment, pod, word });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::world::{Chance, Hooks};

    static HOOKS: LazyLock<Hooks> = LazyLock::new(Hooks::default);

    fn told(world: &World) -> Vec<(&str, u32)> {
        world.events().iter().map(|event| (event.message.as_str(), event.count)).collect()
    }

    #[test]
    fn events_keep_their_order_and_merge_whenever_they_are_read_or_copied() {
        let (mut world, pod) = (World::new(&HOOKS, Chance::new(1, 1), Timestamp::default()), Rc::<Pod>::default());
        let word = |pod: &Pod| Note { object: ObjectId::of(pod), uid: "".into(), reason: "B", message: "b".into() };
        Source("test").note(&mut world, &*pod, "A", "a");
        Source("test").note_of(&mut world, pod.clone(), word);
        let mut copy = world.clone();
        (0..=MOST_WORDED).for_each(|_| Source("test").note(&mut world, &*pod, "A", "a"));
        Source("test").warn(&mut copy, &*pod, "C", "c");
        Source("test").note_of(&mut copy, pod, word);

        assert_eq!(told(&world), [("a", MOST_WORDED as u32 + 2), ("b", 1)]);
        assert_eq!(told(&copy), [("a", 1), ("b", 2), ("c", 1)]);
        assert_eq!([world.has_warned_of("C"), copy.has_warned_of("C"), copy.has_warned_of("A")], [false, true, false]);
    }
}
