//! The engine's word of its progress, in the page's terms.

use std::cell::Cell;

use skewlab_api::progress::{self, Stage as Engine};
use skewlab_view::{Progress, Stage};

thread_local! {
    static WATCHER: Cell<fn(Progress)> = const { Cell::new(drop) };
}

/// `watcher` is called often, from within the requests that this thread handles.
pub fn watch_progress(watcher: fn(Progress)) {
    WATCHER.set(watcher);
    progress::watch(|stage, done, total| {
        let stage = match stage {
            Engine::Reading => Stage::Reading,
            Engine::Checking => Stage::Checking,
            Engine::Creating => Stage::Creating,
            Engine::Scheduling => Stage::Scheduling,
            Engine::Playing => Stage::Playing,
        };
        WATCHER.get()(Progress { stage, done, total });
    });
}
