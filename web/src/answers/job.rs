//! Has the worker answer a question in slices, between the things that the user is waiting for.

use leptos::prelude::*;
use skewlab_view::{Question, Reply, Request, Slice};

use super::helpers::Helpers;
use crate::app::{App, Wait};
use crate::i18n::t;

#[derive(Clone, Copy)]
pub struct Job {
    app: App,
    question: Memo<Option<Question>>,
    /// The latest, which stays in view until there is one about the current text.
    slice: RwSignal<Option<Slice>>,
    is_current: RwSignal<bool>,
    is_stopped: RwSignal<bool>,
    /// Tells a slice that its question is no longer the one.
    turn: StoredValue<u32>,
    helpers: Helpers,
}

impl Job {
    /// Starts over whenever the question or the text changes.
    pub fn following(app: App, question: Signal<Option<Question>>) -> Self {
        let question = Memo::new(move |_| question.get());
        let job = Self {
            app,
            question,
            slice: RwSignal::default(),
            is_current: RwSignal::default(),
            is_stopped: RwSignal::default(),
            turn: StoredValue::default(),
            helpers: Helpers::new(app),
        };
        let is_cancelled = Memo::new(move |_| app.wait.get() == Some(Wait::Cancelled));
        Effect::new(move || {
            app.scenario.track();
            question.track();
            job.is_current.set(false);
            job.is_stopped.set(false);
        });
        Effect::new(move || {
            app.scenario.track();
            let turn = job.turn.get_value().wrapping_add(1);
            job.turn.set_value(turn);
            job.helpers.dismiss();
            let is_held = app.busy.get() || app.stale.get() || job.is_stopped.get() || is_cancelled.get();
            match question.get() {
                Some(question) if !is_held => job.next(question, turn),
                Some(_) => {}
                None => job.slice.set(None),
            }
        });
        job
    }

    fn next(self, question: Question, turn: u32) {
        let is_wanted = move || self.turn.get_value() == turn;
        self.app.when_idle(async move {
            if is_wanted()
                && let Some(slice) = self.app.ask::<Option<Slice>>(&Request::Answer(question.clone())).await
                && is_wanted()
            {
                let goes_on = slice.as_ref().filter(|slice| slice.done < slice.total).map(|it| (it.done, it.total));
                self.slice.set(slice);
                self.is_current.set(true);
                let Some(counts) = goes_on else { return self.helpers.dismiss() };
                self.helpers.consider(&question, counts).await;
                self.next(question, turn);
            }
        });
    }

    pub fn reply(self) -> Option<Reply> {
        self.slice.read().as_ref().map(|slice| slice.reply.clone())
    }

    /// Whether the reply is about another text or question than the current one.
    pub fn is_outdated(self) -> bool {
        let is_awaited = self.question.read().is_some() && !self.is_current.get();
        is_awaited || self.app.busy.get() || self.app.stale.get()
    }

    pub fn is_done(self) -> bool {
        !self.is_outdated() && self.slice.read().as_ref().is_none_or(|slice| slice.done >= slice.total)
    }

    /// A bar with a button that stops and resumes, for as long as there is work left.
    pub fn progress(self) -> AnyView {
        let counts = move || {
            let slice = self.slice.read();
            slice.as_ref().filter(|_| !self.is_outdated()).map_or((0, 0), |slice| (slice.done, slice.total))
        };
        let is_halted = move || self.is_stopped.get() || self.app.wait.get() == Some(Wait::Cancelled);
        let toggle = move |_| match self.app.wait.get_untracked() {
            Some(Wait::Cancelled) => self.app.replay(),
            _ => self.is_stopped.update(|is_stopped| *is_stopped = !*is_stopped),
        };
        let figures =
            move || Some(counts()).filter(|(_, total)| *total > 0).map(|(done, total)| format!("{done}/{total}"));
        view! {
            <div class="job" hidden=move || self.is_done() || self.app.stale.get()>
                <progress aria-label=t!("answers-progress") value=move || counts().0 max=move || counts().1.max(1)></progress>
                <small>{figures}</small>
                <button type="button" class="button" on:click=toggle>
                    {move || if is_halted() { t!("answers-resume") } else { t!("answers-stop") }}
                </button>
            </div>
        }
        .into_any()
    }

    /// Holds the reply's view, which can be read but not used while it is outdated.
    pub fn frame(self, body: AnyView) -> AnyView {
        let state = move || if self.is_done() { "done" } else { "working" };
        view! { <div class="job-reply" data-job=state inert=move || self.is_outdated()>{body}</div> }.into_any()
    }
}
