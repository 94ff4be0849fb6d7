//! What the controllers have to do now, and what they have put off.

use std::collections::{BTreeMap, VecDeque};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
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

/// A time, and the order of arrival.
type Appointment = (Timestamp, u64);

#[derive(Clone, Debug, Default)]
struct Standing {
    is_ready: bool,
    appointment: Option<Appointment>,
    /// An appointment with no timer is part of settling.
    timer: Option<Box<Timer>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    /// Every task so far. The queues hold positions in it.
    tasks: IndexMap<Task, Standing, FxBuildHasher>,
    /// Tasks that sum up the work of others wait in the second queue.
    ready: [VecDeque<usize>; 2],
    later: BTreeMap<Appointment, usize>,
    arrivals: u64,
    unsettled: usize,
}

impl Agenda {
    /// Repeats merge.
    pub fn wake(&mut self, task: Task) {
        let task = self.position(task);
        self.make_ready(task);
    }

    /// A task that runs loses its appointment, and makes a new one if it still needs it.
    pub fn next_ready(&mut self) -> Option<Task> {
        let position = self.ready.iter_mut().find_map(VecDeque::pop_front)?;
        self.cancel(position);
        let (task, standing) = self.tasks.get_index_mut(position)?;
        standing.is_ready = false;
        Some(task.clone())
    }

    /// A task has one appointment, the earliest.
    pub fn put_off(&mut self, task: Task, due: Timestamp, timer: Option<Timer>) {
        let task = self.position(task);
        if self.tasks[task].appointment.is_some_and(|(earlier, _)| earlier <= due) {
            return;
        }
        self.cancel(task);
        self.arrivals += 1;
        self.unsettled += usize::from(timer.is_none());
        let standing = &mut self.tasks[task];
        (standing.appointment, standing.timer) = (Some((due, self.arrivals)), timer.map(Box::new));
        self.later.insert((due, self.arrivals), task);
    }

    pub fn next_appointment(&self) -> Option<Timestamp> {
        self.later.keys().next().map(|(due, _)| *due)
    }

    pub fn wake_due(&mut self, now: Timestamp) {
        while let Some((&(due, _), &task)) = self.later.first_key_value()
            && due <= now
        {
            self.cancel(task);
            self.make_ready(task);
        }
    }

    /// Whether all that is left is timers.
    pub fn is_settled(&self) -> bool {
        self.unsettled == 0
    }

    pub fn timers(&self) -> impl Iterator<Item = &Timer> {
        self.later.values().filter_map(|task| self.tasks[*task].timer.as_deref())
    }

    fn position(&mut self, task: Task) -> usize {
        let entry = self.tasks.entry(task);
        let position = entry.index();
        entry.or_default();
        position
    }

    fn make_ready(&mut self, position: usize) {
        if let Some((task, standing @ Standing { is_ready: false, .. })) = self.tasks.get_index_mut(position) {
            standing.is_ready = true;
            self.ready[usize::from(task.sums_up_others())].push_back(position);
        }
    }

    fn cancel(&mut self, task: usize) {
        let standing = &mut self.tasks[task];
        if let Some(appointment) = standing.appointment.take() {
            self.later.remove(&appointment);
            self.unsettled -= usize::from(standing.timer.take().is_none());
        }
    }
}
