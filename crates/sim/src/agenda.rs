//! What the controllers have to do now, and what they have put off.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};
use skewlab_api::{ObjectId, Timestamp};
use skewlab_phrase::{Phrase, phrase};

use crate::controllers::Task;

/// Something that happens only once the clock is made to reach it.
#[derive(Clone, Debug, PartialEq)]
pub struct Timer {
    pub due: Timestamp,
    pub object: ObjectId,
    /// What will happen to the object, as the rest of a sentence: is evicted, as its toleration runs out.
    pub what: Phrase,
}

impl Timer {
    /// The whole sentence, with the object named as the caller names objects.
    pub fn phrase(&self, object: String) -> Phrase {
        phrase!("timer", object = object, what = self.what.clone())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    /// Tasks that sum up the work of others wait in the second queue.
    ready: [VecDeque<Task>; 2],
    is_ready: FxHashSet<Task>,
    /// By time, then in order of arrival. An entry with no timer is part of settling.
    later: BTreeMap<(Timestamp, u64), (Task, Option<Timer>)>,
    when: FxHashMap<Task, (Timestamp, u64)>,
    arrivals: u64,
    unsettled: usize,
}

impl Agenda {
    /// Repeats merge.
    pub fn wake(&mut self, task: Task) {
        if self.is_ready.insert(task.clone()) {
            self.ready[usize::from(task.sums_up_others())].push_back(task);
        }
    }

    /// A task that runs loses its appointment, and makes a new one if it still needs it.
    pub fn next_ready(&mut self) -> Option<Task> {
        let task = self.ready.iter_mut().find_map(VecDeque::pop_front)?;
        self.is_ready.remove(&task);
        self.cancel(&task);
        Some(task)
    }

    /// A task has one appointment, the earliest.
    pub fn put_off(&mut self, task: Task, due: Timestamp, timer: Option<Timer>) {
        if self.when.get(&task).is_some_and(|(earlier, _)| *earlier <= due) {
            return;
        }
        self.cancel(&task);
        self.arrivals += 1;
        self.unsettled += usize::from(timer.is_none());
        self.when.insert(task.clone(), (due, self.arrivals));
        self.later.insert((due, self.arrivals), (task, timer));
    }

    pub fn next_appointment(&self) -> Option<Timestamp> {
        self.later.keys().next().map(|(due, _)| *due)
    }

    pub fn wake_due(&mut self, now: Timestamp) {
        while let Some(((due, _), (task, _))) = self.later.first_key_value()
            && *due <= now
        {
            let task = task.clone();
            self.cancel(&task);
            self.wake(task);
        }
    }

    /// Whether all that is left is timers.
    pub fn is_settled(&self) -> bool {
        self.unsettled == 0
    }

    pub fn timers(&self) -> impl Iterator<Item = &Timer> {
        self.later.values().filter_map(|(_, timer)| timer.as_ref())
    }

    fn cancel(&mut self, task: &Task) {
        if let Some((_, timer)) = self.when.remove(task).and_then(|at| self.later.remove(&at)) {
            self.unsettled -= usize::from(timer.is_none());
        }
    }
}
