//! What the controllers have to do now, and what they have put off.

use std::{
    any::{Any, TypeId},
    collections::{BTreeMap, VecDeque},
    fmt::Debug,
    hash::{BuildHasher, Hash},
    rc::Rc,
};

use rustc_hash::FxBuildHasher;
use skewlab_api::{
    ObjectId, Timestamp,
    collections::{Pages, Positions},
};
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

#[derive(Clone, Debug)]
struct Entry {
    task: Rc<dyn AnyTask>,
    sums_up_others: bool,
    is_ready: bool,
    /// A time, and a place in that time's batch.
    appointment: Option<(Timestamp, u32)>,
    /// An appointment with no timer is part of settling.
    timer: Option<Rc<Timer>>,
}

/// The appointments of one instant, in the order of their making. A cancelled one leaves a gap.
#[derive(Clone, Debug, Default)]
struct Batch {
    tickets: Vec<Option<Ticket>>,
    gaps: usize,
}

impl Batch {
    fn tickets(&self) -> impl Iterator<Item = Ticket> {
        self.tickets.iter().flatten().copied()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    /// Every task so far. A ticket is a position in it.
    tasks: Pages<Entry>,
    by_hash: Rc<Positions>,
    /// Tasks that sum up the work of others wait in the second queue.
    ready: [VecDeque<Ticket>; 2],
    /// No batch is all gaps.
    later: BTreeMap<Timestamp, Batch>,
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
        self.latest = Some(ticket);
        let entry = &mut self.tasks[ticket.0];
        entry.is_ready = false;
        let task = entry.task.clone();
        if entry.appointment.is_some() {
            self.cancel(ticket);
        }
        Some(task)
    }

    /// A task has one appointment, the earliest.
    pub fn put_off(&mut self, task: impl Task, due: Timestamp, timer: Option<Timer>) {
        let ticket = self.ticket(task);
        self.book(ticket, due, timer);
    }

    pub fn next_appointment(&self) -> Option<Timestamp> {
        self.later.keys().next().copied()
    }

    pub fn wake_due(&mut self, now: Timestamp) {
        while let Some(batch) = self.later.first_entry().filter(|batch| *batch.key() <= now) {
            for ticket in batch.remove().tickets() {
                self.end_appointment(ticket);
                self.wake_by(ticket);
            }
        }
    }

    /// Whether all that is left is timers.
    pub fn is_settled(&self) -> bool {
        self.unsettled == 0
    }

    /// The latest appointment that is not a timer.
    pub fn last_unsettled(&self) -> Option<Timestamp> {
        let is_awaited = |batch: &Batch| batch.tickets().any(|ticket| self.tasks[ticket.0].timer.is_none());
        self.later.iter().rfind(|(_, batch)| is_awaited(batch)).map(|(due, _)| *due)
    }

    pub fn timers(&self) -> impl Iterator<Item = &Timer> {
        self.later.values().flat_map(Batch::tickets).filter_map(|ticket| self.tasks[ticket.0].timer.as_deref())
    }

    pub fn ticket<T: Task>(&mut self, task: T) -> Ticket {
        let is_it = |other: &dyn Any| other.downcast_ref() == Some(&task);
        if let Some(latest) = self.latest
            && is_it(&*self.tasks[latest.0].task)
        {
            return latest;
        }
        let hash = FxBuildHasher.hash_one((TypeId::of::<T>(), &task));
        let ticket = self.find(hash, &is_it).unwrap_or_else(|| self.add(hash, Rc::new(task), T::SUMS_UP_OTHERS));
        self.latest = Some(ticket);
        ticket
    }

    fn find(&self, hash: u64, is_it: &dyn Fn(&dyn Any) -> bool) -> Option<Ticket> {
        self.by_hash.find(hash, |position| is_it(&*self.tasks[position].task)).map(Ticket)
    }

    fn add(&mut self, hash: u64, task: Rc<dyn AnyTask>, sums_up_others: bool) -> Ticket {
        let position = self.tasks.push(Entry { task, sums_up_others, is_ready: false, appointment: None, timer: None });
        Rc::make_mut(&mut self.by_hash).insert(hash, position);
        Ticket(position)
    }

    fn book(&mut self, ticket: Ticket, due: Timestamp, timer: Option<Timer>) {
        match self.tasks[ticket.0].appointment {
            Some((earlier, _)) if earlier <= due => return,
            Some(_) => self.cancel(ticket),
            None => {}
        }
        self.unsettled += usize::from(timer.is_none());
        let (entry, batch) = (&mut self.tasks[ticket.0], self.later.entry(due).or_default());
        entry.appointment = Some((due, batch.tickets.len() as u32));
        entry.timer = timer.map(Rc::new);
        batch.tickets.push(Some(ticket));
    }

    fn cancel(&mut self, ticket: Ticket) {
        let Some((due, place)) = self.end_appointment(ticket) else { return };
        let batch = self.later.get_mut(&due).expect("an appointment is in its batch");
        batch.tickets[place as usize] = None;
        batch.gaps += 1;
        if batch.gaps == batch.tickets.len() {
            self.later.remove(&due);
        }
    }

    /// Leaves its batch to the caller.
    fn end_appointment(&mut self, ticket: Ticket) -> Option<(Timestamp, u32)> {
        let entry = &mut self.tasks[ticket.0];
        let appointment = entry.appointment.take()?;
        self.unsettled -= usize::from(entry.timer.take().is_none());
        Some(appointment)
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
