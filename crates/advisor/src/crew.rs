//! Sharing work that comes in independent pieces. A run's objects cannot cross threads, so each thread plays the
//! scenario itself. What the pieces give is put in their order, whoever did them.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

use skewlab_commands::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// The trials of the outage matrix.
    Outages,
    /// Whether an edit cures each shortage.
    Cures,
    /// What might cure each problem.
    Remedies,
    /// The re-runs of those remedies.
    Fixes,
}

/// Does pieces on another thread until none is left.
pub type Helper<'h> = &'h (dyn Fn() + Sync);

/// Whoever waits for the work: it decides on threads, shows progress, and can call a halt.
pub trait Crew {
    /// The scenario has been played, which is what a helper has to do too before it is of use.
    fn has_played(&self) {}

    fn is_stopped(&self) -> bool {
        false
    }

    /// Calls `next`, which does one piece, until that returns false or the crew is stopped. Any number of threads may
    /// run the helper meanwhile, and all have ended when this returns.
    fn work(&self, _task: Task, _pile: &Pile, next: &mut dyn FnMut() -> bool, _helper: Option<Helper<'_>>) {
        while !self.is_stopped() && next() {}
    }
}

/// Does everything, on the caller's thread.
pub struct Alone;

impl Crew for Alone {}

/// The pieces of one task, which are handed out in order.
pub struct Pile {
    count: usize,
    begun: AtomicUsize,
    done: AtomicUsize,
}

impl Pile {
    /// How many pieces are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.done.load(Ordering::Relaxed), self.count)
    }

    /// No further piece is begun.
    pub fn close(&self) {
        self.begun.fetch_max(self.count, Ordering::Relaxed);
    }
}

/// A pile, and what its pieces have given.
pub(crate) struct Pieces<T> {
    pile: Pile,
    results: Mutex<Vec<Option<T>>>,
}

impl<T: Send> Pieces<T> {
    pub fn new(count: usize) -> Self {
        let pile = Pile { count, begun: AtomicUsize::new(0), done: AtomicUsize::new(0) };
        Self { pile, results: Mutex::new(std::iter::repeat_with(|| None).take(count).collect()) }
    }

    /// What each piece gives, up to the one before which the crew stopped. `helper` gets ready on its own thread, and
    /// then calls [`Self::work_off`].
    pub fn share(
        self,
        crew: &dyn Crew,
        task: Task,
        mut own: impl FnMut(usize) -> T,
        helper: impl Fn(&Self) + Sync,
    ) -> Vec<T> {
        crew.work(task, &self.pile, &mut || self.do_next(&mut own), Some(&|| helper(&self)));
        self.into_results()
    }

    /// The same with no helper.
    pub fn keep(self, crew: &dyn Crew, task: Task, mut own: impl FnMut(usize) -> T) -> Vec<T> {
        crew.work(task, &self.pile, &mut || self.do_next(&mut own), None);
        self.into_results()
    }

    pub fn work_off(&self, mut work: impl FnMut(usize) -> T) {
        while self.do_next(&mut work) {}
    }

    fn do_next(&self, work: &mut dyn FnMut(usize) -> T) -> bool {
        let piece = self.pile.begun.fetch_add(1, Ordering::Relaxed);
        if piece < self.pile.count {
            let result = work(piece);
            self.results.lock().unwrap_or_else(PoisonError::into_inner)[piece] = Some(result);
            self.pile.done.fetch_add(1, Ordering::Relaxed);
        }
        piece < self.pile.count
    }

    fn into_results(self) -> Vec<T> {
        let results = self.results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.into_iter().map_while(|result| result).collect()
    }
}

/// Plays all the steps of a run again, on whichever thread calls it.
pub(crate) fn replay(run: &Run) -> impl Fn() -> Option<Run> + Sync {
    let (manifests, seed) = (run.manifests(), run.seed());
    move || Run::play(manifests.clone(), Some(seed)).ok()
}
