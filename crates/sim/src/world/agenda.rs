//! What the controllers have to do now, and what they have put off.

use std::{
    any::{Any, TypeId},
    collections::{BTreeMap, VecDeque},
    fmt::Debug,
    hash::{BuildHasher, Hash},
    rc::Rc,
};

use indexmap::{
    IndexMap,
    map::{RawEntryApiV1, raw_entry_v1::RawEntryMut},
};
use rustc_hash::FxBuildHasher;
use skewlab_api::{ObjectId, Timestamp};
use skewlab_phrase::{Phrase, phrase};

use super::World;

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

/// A piece of work, as plain data: which controller is to look at what. Equal tasks are one task.
pub(crate) trait Task: Debug + Eq + Hash + 'static {
    /// Such a task runs after the others, so that it reads their results once and up to date.
    const SUMS_UP_OTHERS: bool = false;

    fn run(&self, world: &mut World);
}

/// A [`Task`] of any type.
pub(crate) trait AnyTask: Any + Debug {
    fn run(&self, world: &mut World);
}

impl<T: Task> AnyTask for T {
    fn run(&self, world: &mut World) {
        Task::run(self, world);
    }
}

/// Stands for a task, to wake it by later.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ticket(usize);

/// A time, and the order of arrival.
type Appointment = (Timestamp, u64);

#[derive(Clone, Debug, Default)]
struct Entry {
    sums_up_others: bool,
    is_ready: bool,
    appointment: Option<Appointment>,
    /// An appointment with no timer is part of settling.
    timer: Option<Box<Timer>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    /// Every task so far. A ticket is a position in it.
    tasks: IndexMap<Rc<dyn AnyTask>, Entry, FxBuildHasher>,
    /// Tasks that sum up the work of others wait in the second queue.
    ready: [VecDeque<Ticket>; 2],
    later: BTreeMap<Appointment, Ticket>,
    arrivals: u64,
    unsettled: usize,
    /// The task that was last run or asked for. Most lookups are for it: a task puts itself off, and the pods that it
    /// makes wake it.
    latest: Option<Ticket>,
}

impl Agenda {
    /// Tasks run in the order in which they were woken. Repeats merge.
    pub fn wake(&mut self, task: impl Task) {
        let ticket = self.ticket(task);
        self.wake_by(ticket);
    }

    pub fn wake_by(&mut self, ticket: Ticket) {
        let entry = &mut self.tasks[ticket.0];
        if !entry.is_ready {
            entry.is_ready = true;
            self.ready[usize::from(entry.sums_up_others)].push_back(ticket);
        }
    }

    /// A task that runs loses its appointment, and makes a new one if it still needs it.
    pub fn next_ready(&mut self) -> Option<Rc<dyn AnyTask>> {
        let ticket = self.ready.iter_mut().find_map(VecDeque::pop_front)?;
        self.cancel(ticket);
        self.latest = Some(ticket);
        let (task, entry) = self.tasks.get_index_mut(ticket.0)?;
        entry.is_ready = false;
        Some(task.clone())
    }

    /// A task has one appointment, the earliest.
    pub fn put_off(&mut self, task: impl Task, due: Timestamp, timer: Option<Timer>) {
        let ticket = self.ticket(task);
        self.book(ticket, due, timer);
    }

    pub fn next_appointment(&self) -> Option<Timestamp> {
        self.later.keys().next().map(|(due, _)| *due)
    }

    pub fn wake_due(&mut self, now: Timestamp) {
        while let Some((&(due, _), &ticket)) = self.later.first_key_value()
            && due <= now
        {
            self.cancel(ticket);
            self.wake_by(ticket);
        }
    }

    /// Whether all that is left is timers.
    pub fn is_settled(&self) -> bool {
        self.unsettled == 0
    }

    /// The latest appointment that is not a timer.
    pub fn last_unsettled(&self) -> Option<Timestamp> {
        self.later.iter().rfind(|(_, ticket)| self.tasks[ticket.0].timer.is_none()).map(|((due, _), _)| *due)
    }

    pub fn timers(&self) -> impl Iterator<Item = &Timer> {
        self.later.values().filter_map(|ticket| self.tasks[ticket.0].timer.as_deref())
    }

    pub fn ticket<T: Task>(&mut self, task: T) -> Ticket {
        let is_it = |other: &dyn Any| other.downcast_ref() == Some(&task);
        if let Some(latest) = self.latest
            && self.tasks.get_index(latest.0).is_some_and(|(other, _)| is_it(&**other))
        {
            return latest;
        }
        let hash = FxBuildHasher.hash_one((TypeId::of::<T>(), &task));
        let ticket = self.find(hash, &is_it).unwrap_or_else(|| self.add(hash, Rc::new(task), T::SUMS_UP_OTHERS));
        self.latest = Some(ticket);
        ticket
    }

    fn find(&self, hash: u64, is_it: &dyn Fn(&dyn Any) -> bool) -> Option<Ticket> {
        self.tasks.raw_entry_v1().index_from_hash(hash, |task| is_it(&**task)).map(Ticket)
    }

    fn add(&mut self, hash: u64, task: Rc<dyn AnyTask>, sums_up_others: bool) -> Ticket {
        let ticket = Ticket(self.tasks.len());
        if let RawEntryMut::Vacant(place) = self.tasks.raw_entry_mut_v1().from_hash(hash, |_| false) {
            place.insert_hashed_nocheck(hash, task, Entry { sums_up_others, ..Entry::default() });
        }
        ticket
    }

    fn book(&mut self, ticket: Ticket, due: Timestamp, timer: Option<Timer>) {
        if self.tasks[ticket.0].appointment.is_some_and(|(earlier, _)| earlier <= due) {
            return;
        }
        self.cancel(ticket);
        self.arrivals += 1;
        self.unsettled += usize::from(timer.is_none());
        let entry = &mut self.tasks[ticket.0];
        entry.appointment = Some((due, self.arrivals));
        entry.timer = timer.map(Box::new);
        self.later.insert((due, self.arrivals), ticket);
    }

    fn cancel(&mut self, ticket: Ticket) {
        let entry = &mut self.tasks[ticket.0];
        if let Some(appointment) = entry.appointment.take() {
            self.later.remove(&appointment);
            self.unsettled -= usize::from(entry.timer.take().is_none());
        }
    }
}

#[cfg(test)]
mod tests {
    use skewlab_api::{Key, Kind};

    use super::*;

    #[derive(Debug, PartialEq, Eq, Hash)]
    struct Look(u8);

    #[derive(Debug, PartialEq, Eq, Hash)]
    struct Sum(u8);

    impl Task for Look {
        fn run(&self, _: &mut World) {}
    }

    impl Task for Sum {
        const SUMS_UP_OTHERS: bool = true;

        fn run(&self, _: &mut World) {}
    }

    fn ready(agenda: &mut Agenda) -> String {
        Vec::from_iter(std::iter::from_fn(|| agenda.next_ready()).map(|task| format!("{task:?}"))).join(" ")
    }

    fn at(second: i64) -> Timestamp {
        Timestamp::from_millis(second * 1000)
    }

    #[test]
    fn tasks_run_in_the_order_of_their_first_waking_and_sums_after_them() {
        let mut agenda = Agenda::default();
        agenda.wake(Sum(1));
        [2, 1, 2].into_iter().for_each(|number| agenda.wake(Look(number)));
        assert_eq!(ready(&mut agenda), "Look(2) Look(1) Sum(1)");
        agenda.wake(Look(1));
        assert_eq!(ready(&mut agenda), "Look(1)");
    }

    #[test]
    fn a_task_keeps_its_earliest_appointment_and_equal_times_go_by_arrival() {
        let mut agenda = Agenda::default();
        for (number, second) in [(1, 9), (2, 5), (1, 5), (2, 7), (3, 6)] {
            agenda.put_off(Look(number), at(second), None);
        }
        assert_eq!(agenda.next_appointment(), Some(at(5)));
        agenda.wake_due(at(5));
        assert_eq!(ready(&mut agenda), "Look(2) Look(1)");
        agenda.wake_due(at(60));
        assert_eq!(ready(&mut agenda), "Look(3)");
    }

    #[test]
    fn a_timer_does_not_hold_up_settling_and_a_task_that_runs_loses_its_appointment() {
        let mut agenda = Agenda::default();
        let object = ObjectId { kind: Kind::Node, key: Key::global("a") };
        let timer = Timer { due: at(50), object, what: phrase!("timer-unreachable") };
        agenda.put_off(Look(1), at(50), Some(timer.clone()));
        assert!(agenda.is_settled());
        agenda.put_off(Look(2), at(1), None);
        assert!(!agenda.is_settled());

        agenda.wake(Look(2));
        assert_eq!(ready(&mut agenda), "Look(2)");
        assert!(agenda.is_settled());
        assert_eq!(Vec::from_iter(agenda.timers()), [&timer]);
    }
}
