//! How far a long run has come, for whoever waits for it. It never reaches a result.

use std::cell::Cell;

/// What is being done, in the order in which a scenario goes through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Counts bytes of the text.
    Reading,
    /// Counts the items of a List.
    Checking,
    /// Counts objects.
    Creating,
    /// Counts the pods that have a node, of those that there are so far.
    Scheduling,
    /// Counts steps.
    Playing,
}

/// Gets the stage, how much of it is done, and out of how much. It is called often, so it has to be quick.
pub type Watcher = fn(Stage, usize, usize);

thread_local! {
    static WATCHER: Cell<Option<Watcher>> = const { Cell::new(None) };
}

pub fn watch(watcher: Watcher) {
    WATCHER.set(Some(watcher));
}

pub fn report(stage: Stage, done: usize, total: usize) {
    if let Some(watcher) = WATCHER.get() {
        watcher(stage, done, total);
    }
}
