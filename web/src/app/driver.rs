//! Keeps the page in step with the worker.
//!
//! One loop does all the asking, one request at a time. It always sends the latest text first, so every other
//! request is about the text in the editor, and it skips whatever has been overtaken.

use std::collections::VecDeque;
use std::mem::take;
use std::pin::Pin;
use std::time::Duration;

use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;
use skewlab_view::{Board, Loaded, Problem, Request, Severity, decode, encode, moves};
use wasm_bindgen::JsCast;

use super::{Alert, App, Toast};
use crate::host;

/// How long a run of overtaken text may go on. Stopping it costs a new worker, so short ones are left to finish.
const PATIENCE: Duration = Duration::from_millis(400);

type Job = Pin<Box<dyn Future<Output = ()>>>;

#[derive(Default)]
pub struct Work {
    /// Counts the changes to the text.
    revision: u64,
    /// The revision that the worker is playing now.
    playing: Option<u64>,
    text_due: bool,
    board_due: bool,
    details_due: bool,
    /// The worker was replaced, and has yet to be given the text.
    worker_is_blank: bool,
    jobs: VecDeque<Job>,
    driving: bool,
}

impl App {
    fn work<T>(self, change: impl FnOnce(&mut Work) -> T) -> T {
        change(&mut self.work.write_value())
    }

    fn revision(self) -> u64 {
        self.work(|work| work.revision)
    }

    /// Plays the text once it has stood still for `delay`.
    pub(super) fn text_changed(self, delay: Duration) {
        let (revision, overtaken) = self.work(|work| {
            work.revision += 1;
            work.text_due = true;
            (work.revision, work.playing)
        });
        self.busy.set(true);
        self.can_undo.set(self.editor().can_undo());
        self.can_redo.set(self.editor().can_redo());
        let play_if_still = move || {
            if self.revision() == revision {
                self.drive();
            }
        };
        set_timeout(play_if_still, delay);
        let stop_if_playing = move || {
            if overtaken.is_some() && self.work(|work| work.playing) == overtaken {
                self.host().engine.stop();
            }
        };
        set_timeout(stop_if_playing, PATIENCE);
    }

    pub(super) fn refresh_board(self) {
        self.work(|work| work.board_due = true);
        self.drive();
    }

    pub(super) fn refresh_details(self) {
        self.work(|work| work.details_due = true);
        self.drive();
    }

    /// Runs `job` in its turn. Only jobs may [`ask`](Self::ask).
    pub fn enqueue(self, job: impl Future<Output = ()> + 'static) {
        self.work(|work| work.jobs.push_back(Box::pin(job)));
        self.drive();
    }

    pub(super) fn drive(self) {
        if self.work(|work| std::mem::replace(&mut work.driving, true)) {
            return;
        }
        self.work(|work| work.text_due |= take(&mut work.worker_is_blank));
        spawn_local(async move {
            while let Some(job) = self.work(|work| self.next_job(work)) {
                job.await;
            }
            self.work(|work| work.driving = false);
        });
    }

    fn next_job(self, work: &mut Work) -> Option<Job> {
        if take(&mut work.text_due) {
            Some(Box::pin(self.load()))
        } else if let Some(job) = work.jobs.pop_front() {
            Some(job)
        } else if take(&mut work.board_due) {
            Some(Box::pin(self.fetch_board()))
        } else if take(&mut work.details_due) {
            Some(Box::pin(self.fetch_details()))
        } else {
            None
        }
    }

    /// `None` if the worker was stopped or died; a death is reported.
    pub async fn ask<T: DeserializeOwned>(self, request: &Request) -> Option<T> {
        let cause = match self.host().engine.call(encode(request)).await {
            Ok(reply) => match decode(&reply.dyn_into::<Uint8Array>().ok()?.to_vec()) {
                Some(reply) => return Some(reply),
                None => "it is of another version than the page, so reload".into(),
            },
            Err(error) => error.unchecked_into::<js_sys::Error>().message().into(),
        };
        // The text is not sent again until the user does something, as it may be what killed the worker.
        self.work(|work| work.worker_is_blank = true);
        self.alert.set(Some(Alert::Crash(cause)));
        None
    }

    /// For replies that hold a new text, which would wipe out anything typed in the meantime.
    pub async fn ask_about_text<T: DeserializeOwned>(self, request: &Request) -> Option<T> {
        let revision = self.revision();
        let reply = self.ask(request).await?;
        if self.revision() != revision {
            self.toast.set(Some(Toast::Refused("The text changed in the meantime. Try that again.".into())));
            return None;
        }
        Some(reply)
    }

    /// Plays the text again, after a crash.
    pub fn replay(self) {
        self.text_changed(Duration::ZERO);
    }

    async fn load(self) {
        let revision = self.revision();
        self.save_draft();
        self.work(|work| work.playing = Some(revision));
        let loaded: Option<Loaded> = self.ask(&Request::Load(self.editor().text())).await;
        self.work(|work| work.playing = None);
        if self.revision() != revision {
            return;
        }
        self.busy.set(false);
        self.stale.set(loaded.as_ref().is_none_or(|loaded| loaded.played.is_none()));
        let Some(Loaded { problems, played, link, files }) = loaded else { return };
        self.alert.update(|alert| drop(alert.take_if(|alert| matches!(alert, Alert::Crash(_)))));
        self.show_problems(problems);
        self.show_files(files);
        if let Some((scenario, board)) = played {
            self.moment.set(scenario.timeline.last());
            self.scenario.set(scenario);
            self.show_board(board);
        }
        self.show_link(link);
    }

    async fn fetch_board(self) {
        if let Some(Some(board)) = self.ask(&Request::Show(self.moment.get_untracked())).await {
            self.show_board(board);
        }
    }

    async fn fetch_details(self) {
        let details = match self.selected.get_untracked() {
            Some(subject) => self.ask(&Request::Inspect { moment: self.moment.get_untracked(), subject }).await,
            None => None,
        };
        self.details.set(details.flatten());
    }

    fn show_board(self, board: Board) {
        let moves = self.board.with_untracked(|before| {
            let is_first = before.zones.is_empty();
            if is_first { Vec::new() } else { moves(before, &board) }
        });
        let (moved, origins): (Vec<_>, Vec<_>) =
            moves.into_iter().map(|step| (step.pod, step.from.unwrap_or_default())).unzip();
        host::remember_places();
        self.moved.set(moved.iter().cloned().collect());
        self.board.set(board);
        request_animation_frame(move || host::glide(moved, origins));
        self.work(|work| work.details_due = true);
    }

    fn show_problems(self, problems: Vec<Problem>) {
        let editor = self.editor();
        for Problem { severity, place, message, hint } in &problems {
            let Some(place) = place else { continue };
            let severity = match severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
                Severity::Notice => "info",
            };
            let message = hint.as_ref().map_or_else(|| message.clone(), |hint| format!("{message}\n{hint}"));
            editor.add_problem(place.from, place.to, severity, &message);
        }
        editor.show_problems();
        self.problems.set(problems);
    }
}
