//! Keeps the page in step with the worker.
//!
//! One loop does all the asking, one request at a time. It always sends the latest text first, so every other
//! request is about the text in the editor, and it skips whatever has been overtaken.

use std::collections::VecDeque;
use std::mem::{replace, take};
use std::pin::Pin;
use std::time::Duration;

use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;
use skewlab_view::{Lens, Progress, Request, decode, encode};
use wasm_bindgen::JsCast;

use super::{Alert, App, Toast};
use crate::i18n::t;

pub(super) const PAUSE_IN_TYPING: Duration = Duration::from_millis(200);
/// In milliseconds. A text that plays faster than this is played at every keystroke, and any other at a pause.
const QUICK_LOAD: f64 = 50.0;
/// In milliseconds: how long a run of overtaken text may go on at least. Stopping it loses all that the worker keeps.
const PATIENCE: f64 = 400.0;
/// How long a request takes before the page says so, and offers to cancel it.
const NOTICEABLE: Duration = Duration::from_millis(400);

type Job = Pin<Box<dyn Future<Output = ()>>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Wait {
    /// With the worker's latest word, once there is one.
    Working(Option<Progress>),
    Cancelled,
}

#[derive(Default)]
pub struct Work {
    /// Counts the changes to the text.
    revision: u64,
    /// The latest change came from the keyboard, so more may follow.
    pub is_typed: bool,
    /// The revision that the worker is playing now.
    pub playing: Option<u64>,
    /// In milliseconds.
    pub latest_load: f64,
    /// Since the worker was last given a whole text.
    pub longest_load: f64,
    pub worker_has_text: bool,
    /// The worker died or was stopped. It gets the text again only when the user does something.
    worker_is_lost: bool,
    text_due: bool,
    board_due: bool,
    pub lens_due: bool,
    pub details_due: bool,
    link_due: bool,
    pub prepare_due: bool,
    jobs: VecDeque<Job>,
    idle_jobs: VecDeque<Job>,
    /// Nobody waits for the job in hand.
    is_idling: bool,
    progress: Option<Progress>,
    driving: bool,
}

impl App {
    pub(super) fn work<T>(self, change: impl FnOnce(&mut Work) -> T) -> T {
        change(&mut self.work.write_value())
    }

    pub(super) fn revision(self) -> u64 {
        self.work(|work| work.revision)
    }

    /// In milliseconds: about what it takes a worker to play the text from its start.
    pub fn longest_load(self) -> f64 {
        self.work(|work| work.longest_load)
    }

    /// Runs `then` after `delay`, unless the text has changed by then.
    pub(super) fn when_still(self, delay: Duration, then: impl FnOnce() + 'static) {
        let revision = self.revision();
        set_timeout(move || (self.revision() == revision).then(then).unwrap_or_default(), delay);
    }

    pub(super) fn text_typed(self) {
        let is_quick = self.work(|work| work.latest_load < QUICK_LOAD);
        self.text_changed(if is_quick { Duration::ZERO } else { PAUSE_IN_TYPING });
        self.work(|work| work.is_typed = true);
    }

    /// Says that the latest change was a control's, and no keystroke.
    pub(super) fn play_at_once(self) {
        self.work(|work| work.is_typed = false);
        self.drive();
    }

    /// Plays the text once it has stood still for `delay`.
    pub(super) fn text_changed(self, delay: Duration) {
        let (overtaken, patience) = self.work(|work| {
            work.revision += 1;
            (work.text_due, work.is_typed, work.link_due) = (true, false, false);
            work.idle_jobs.clear();
            (work.playing, PATIENCE.max(work.longest_load / 4.0))
        });
        self.busy.set(true);
        self.wait.update(|wait| _ = wait.take_if(|wait| *wait == Wait::Cancelled));
        self.can_undo.set(self.editor().can_undo());
        self.can_redo.set(self.editor().can_redo());
        match delay {
            Duration::ZERO => self.drive(),
            _ => self.when_still(delay, move || self.drive()),
        }
        let stop_if_playing = move || {
            if self.work(|work| work.playing) == overtaken {
                self.host().engine.stop();
            }
        };
        if overtaken.is_some() {
            set_timeout(stop_if_playing, Duration::from_millis(patience as u64));
        }
    }

    pub(super) fn refresh_board(self) {
        self.work(|work| work.board_due = true);
        self.drive();
    }

    pub(super) fn refresh_details(self) {
        self.work(|work| work.details_due = true);
        self.drive();
    }

    pub(super) fn refresh_link(self) {
        self.work(|work| work.link_due = true);
        self.drive();
    }

    /// Changes the search and the filters of a folded board.
    pub fn look(self, change: impl FnOnce(&mut Lens)) {
        let mut lens = self.lens.get_untracked();
        change(&mut lens);
        if lens != *self.lens.read_untracked() {
            self.lens.set(lens);
            self.work(|work| work.lens_due = true);
            self.drive();
        }
    }

    /// Runs `job` in its turn. Only jobs may [`ask`](Self::ask).
    pub fn enqueue(self, job: impl Future<Output = ()> + 'static) {
        self.work(|work| work.jobs.push_back(Box::pin(job)));
        self.drive();
    }

    /// Runs `job` when nothing else is due, unless the text changes or the worker is lost first.
    /// The user's next change waits for it to end, so a long task goes in slices, each of which queues the next.
    pub fn when_idle(self, job: impl Future<Output = ()> + 'static) {
        if !self.work(|work| work.worker_is_lost) {
            self.work(|work| work.idle_jobs.push_back(Box::pin(job)));
            self.drive();
        }
    }

    pub(super) fn drive(self) {
        if self.work(|work| replace(&mut work.driving, true)) {
            return;
        }
        // Looking around does not start again what the user cancelled.
        if self.wait.get_untracked() != Some(Wait::Cancelled) || self.work(|work| !work.jobs.is_empty()) {
            self.work(|work| work.text_due |= work.worker_is_lost);
        }
        spawn_local(async move {
            while let Some(job) = self.work(|work| self.next_job(work)) {
                job.await;
            }
            self.work(|work| work.driving = false);
        });
    }

    fn next_job(self, work: &mut Work) -> Option<Job> {
        work.is_idling = false;
        Some(if take(&mut work.text_due) {
            work.worker_is_lost = false;
            Box::pin(self.load())
        } else if let Some(job) = work.jobs.pop_front() {
            job
        } else if work.worker_is_lost {
            return None;
        } else if take(&mut work.board_due) {
            Box::pin(self.fetch_board())
        } else if take(&mut work.lens_due) {
            Box::pin(self.fetch_look())
        } else if take(&mut work.details_due) {
            Box::pin(self.fetch_details())
        } else if take(&mut work.link_due) {
            Box::pin(self.fetch_link())
        } else if take(&mut work.prepare_due) {
            work.is_idling = true;
            Box::pin(async move { self.ask(&Request::Prepare).await.unwrap_or_default() })
        } else {
            work.is_idling = true;
            work.idle_jobs.pop_front()?
        })
    }

    /// `None` if the worker was stopped or died; a death is reported.
    pub async fn ask<T: DeserializeOwned>(self, request: &Request) -> Option<T> {
        let outcome = self.call(request).await.and_then(|reply| match reply {
            Some(bytes) => decode(&bytes).map(Some).ok_or_else(|| t!("page-engine-version")),
            None => Ok(None),
        });
        outcome.unwrap_or_else(|cause| {
            self.lose_worker();
            self.alert.set(Some(Alert::Crash(cause)));
            None
        })
    }

    /// The reply's bytes, none if the worker was stopped, or why it died.
    async fn call(self, request: &Request) -> Result<Option<Vec<u8>>, String> {
        let say_so = move || {
            if self.work(|work| !work.is_idling || work.text_due || !work.jobs.is_empty()) {
                self.wait.set(Some(Wait::Working(self.work(|work| work.progress))));
            }
        };
        let timer = set_interval_with_handle(say_so, NOTICEABLE);
        let reply = self.host().engine.call(encode(request)).await;
        timer.into_iter().for_each(|timer| timer.clear());
        self.work(|work| work.progress = None);
        if matches!(self.wait.get_untracked(), Some(Wait::Working(_))) {
            self.wait.set(None);
        }
        let reply = reply.map_err(|error| String::from(error.unchecked_into::<js_sys::Error>().message()))?;
        let bytes = reply.dyn_into::<Uint8Array>().ok().map(|bytes| bytes.to_vec());
        if bytes.is_none() {
            self.lose_worker();
        }
        Ok(bytes)
    }

    /// The text is not sent again until the user does something, as it may be what killed the worker.
    fn lose_worker(self) {
        self.work(|work| {
            (work.worker_is_lost, work.worker_has_text) = (true, false);
            work.idle_jobs.clear();
        });
        if self.work(|work| !work.text_due) {
            self.busy.set(false);
        }
    }

    pub(super) fn on_progress(self, bytes: &[u8]) {
        let progress = decode(bytes);
        self.work(|work| work.progress = progress);
        if matches!(self.wait.get_untracked(), Some(Wait::Working(_))) {
            self.wait.set(Some(Wait::Working(progress)));
        }
    }

    /// Stops the worker, whatever it is doing, and drops what was waiting for it.
    pub fn cancel(self) {
        let was_due = self.work(|work| {
            work.jobs.clear();
            take(&mut work.text_due)
        });
        self.wait.set(Some(Wait::Cancelled));
        self.lessons.awaited.set_value(false);
        if was_due {
            self.stale.set(true);
        }
        self.host().engine.stop();
    }

    /// For replies that hold a change to the text, which anything typed in the meantime would spoil.
    pub async fn ask_about_text<T: DeserializeOwned>(self, request: &Request) -> Option<T> {
        let revision = self.revision();
        let reply = self.ask(request).await?;
        if self.revision() != revision {
            self.toast.set(Some(Toast::Refused(t!("page-text-overtaken"))));
            return None;
        }
        Some(reply)
    }

    /// Plays the text again, after a crash.
    pub fn replay(self) {
        self.text_changed(Duration::ZERO);
    }
}
