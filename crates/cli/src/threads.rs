//! The threads that share a check's outages and fixes.
//!
//! Each has to play the scenario for itself first, and then holds a cluster of its own. So one is started only for work
//! that is seen to take much longer than that, and only if there is the memory.

use std::{
    cell::Cell,
    num::NonZero,
    thread,
    time::{Duration, Instant},
};

use skewlab_advisor::crew::{Crew, Helper, Pile, Task};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::{interrupt, progress};

/// Work that ends within this time is not worth a thread.
const MOMENT: Duration = Duration::from_millis(250);
/// A thread's share of the work takes at least this many times as long as it does to get ready.
const LEAST_GAIN: f64 = 4.0;
/// That of a program's first thread.
const STACK: usize = 8 << 20;

pub struct Threads {
    /// In all, if the user has said.
    asked: Option<NonZero<usize>>,
    began: Instant,
    /// How long the scenario took to play.
    playing: Cell<Duration>,
}

impl Threads {
    /// Just before the scenario is played.
    pub fn new(asked: Option<NonZero<usize>>) -> Self {
        progress::follow_engine();
        Self { asked, began: Instant::now(), playing: Cell::default() }
    }

    /// How many threads should be working, this one among them. `None` while it is too soon to tell.
    fn wanted(&self, spent: Duration, (done, total): (usize, usize)) -> Option<usize> {
        let most = match self.asked {
            Some(asked) => asked.get(),
            None => {
                let useful = worthwhile(self.playing.get(), spent, done, total)?;
                useful.min(thread::available_parallelism().map_or(1, NonZero::get)).min(1 + copies_that_fit())
            }
        };
        Some(most.min(total - done))
    }
}

/// How many threads the rest of the work would pay for, if that is more than one.
fn worthwhile(playing: Duration, spent: Duration, done: usize, total: usize) -> Option<usize> {
    let setup = playing.max(MOMENT.div_f64(LEAST_GAIN));
    let left = spent.as_secs_f64() * (total - done) as f64 / done.max(1) as f64;
    Some((left / (LEAST_GAIN * setup.as_secs_f64())) as usize)
        .filter(|count| *count > 1 && spent >= playing.max(MOMENT))
}

/// How many more processes as large as this one would fit in half of the memory that is free.
fn copies_that_fit() -> usize {
    let Ok(pid) = sysinfo::get_current_pid() else { return 0 };
    let mut system = System::new();
    system.refresh_memory();
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[pid]),
        false,
        ProcessRefreshKind::nothing().with_memory(),
    );
    let allowed = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    let own = system.process(pid).map_or(0, sysinfo::Process::memory);
    (system.available_memory().min(allowed) / 2).checked_div(own).unwrap_or(0) as usize
}

impl Crew for Threads {
    fn has_played(&self) {
        self.playing.set(self.began.elapsed());
        interrupt::defer();
        progress::announce("Looking for problems");
    }

    fn is_stopped(&self) -> bool {
        interrupt::is_asked()
    }

    fn work(&self, task: Task, pile: &Pile, next: &mut dyn FnMut() -> bool, mut helper: Option<Helper<'_>>) {
        let title = match task {
            Task::Outages => "Trying outages",
            Task::Cures => "Looking for cures",
            Task::Remedies => "Looking for fixes",
            Task::Fixes => "Verifying fixes",
        };
        let began = Instant::now();
        thread::scope(|scope| {
            while !self.is_stopped() {
                progress::show(title, pile.progress());
                if let Some(work) = helper
                    && let Some(count) = self.wanted(began.elapsed(), pile.progress())
                {
                    for _ in 1..count {
                        // What a thread that the system refuses would have done is left for the others.
                        _ = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work);
                    }
                    helper = None;
                }
                if !next() {
                    break;
                }
            }
            pile.close();
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_start_only_for_work_that_far_outlasts_playing_the_scenario() {
        let threads = |playing, spent, done, total| {
            worthwhile(Duration::from_millis(playing), Duration::from_millis(spent), done, total)
        };
        assert_eq!(threads(10, 100, 1, 1000), None, "too soon to tell");
        assert_eq!(threads(10, 300, 50, 100), None, "nearly done");
        assert_eq!(threads(1000, 1000, 20, 100), None, "little more than the scenario itself");
        assert_eq!(threads(1000, 1000, 4, 100), Some(6));
    }
}
