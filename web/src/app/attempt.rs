//! What a reader does within a lesson. Each move is a change to the text, and is judged from the run that follows.

use leptos::prelude::*;
use skewlab_view::{Attempt, LessonRequest, Request};

use super::{App, Pane, Purpose, Toast};
use crate::host::lessons::{bring_into_view, mark_finished};
use crate::i18n::t;

impl App {
    pub(super) fn judge_each_run(self) {
        Effect::new(move || {
            self.scenario.track();
            if self.lessons.open.read_untracked().is_some() {
                self.enqueue(self.judge(false));
            }
        });
    }

    async fn judge(self, by_button: bool) {
        let (lessons, revision) = (self.lessons, Some(self.revision()));
        let Some(open) = lessons.open.get_untracked().filter(|_| lessons.judged.get_value() != revision) else {
            return;
        };
        let request = Request::Lesson(LessonRequest::Judge(open.source.clone()));
        let Some(attempt) = self.ask::<Option<Attempt>>(&request).await.flatten() else { return };
        lessons.judged.set_value(revision);
        if attempt.is_finished && open.purpose == Purpose::Own {
            mark_finished(&open.key());
        }
        let (done, before) = (attempt.outcomes.len(), lessons.attempt.get_untracked());
        // The button that had the focus goes. Someone who is typing keeps theirs.
        if attempt.is_finished && !before.is_finished && open.lesson.challenge.is_some() {
            bring_into_view(".lesson-passed", by_button);
            if self.pane.get_untracked() == Pane::Editor {
                self.toast.set(Some(Toast::Done(t!("lesson-passed"))));
            }
        } else if done > before.outcomes.len() {
            bring_into_view(&format!("#lesson-outcome-{}", done - 1), by_button);
        }
        // A change after the last step is a go at the challenge, and Undo is a way back.
        let has_moved_on = done == open.lesson.steps.len() && self.scenario.read_untracked().steps.len() > done;
        lessons
            .read_past
            .update(|read| *read = if has_moved_on && done == before.outcomes.len() { done } else { done.min(*read) });
        lessons.attempt.set(attempt);
        self.save_attempt();
    }

    pub fn predict(self, step: usize, choice: usize) {
        self.lessons.predictions.update(|predictions| {
            predictions.resize(predictions.len().max(step + 1), 0);
            predictions[step] = choice as u32 + 1;
        });
        self.save_attempt();
    }

    /// Makes a step of what was typed if it does what the lesson's next step does, even if it only reads and so would
    /// be none. Only a job may call this.
    pub async fn run_if_next_step(self, typed: &str) -> bool {
        let Some(open) = self.lessons.open.get_untracked() else { return false };
        self.judge(false).await;
        let Some(next) = open.lesson.steps.get(self.lessons.attempt.read_untracked().outcomes.len()) else {
            return false;
        };
        let request = Request::Lesson(LessonRequest::Matches { typed: typed.into(), command: next.command.clone() });
        let is_next = self.ask_about_text(&request).await == Some(true);
        if is_next {
            self.append_now(None, vec![typed.into()]).await;
        }
        is_next
    }

    /// Goes on from a step's result.
    pub fn read_past(self, step: usize) {
        self.lessons.read_past.set(step + 1);
        self.save_attempt();
    }

    pub fn run_step(self, command: String) {
        // A double click is one click.
        if !std::mem::replace(&mut *self.lessons.awaited.write_value(), true) {
            self.append(None, vec![command]);
        }
    }

    /// Drops the reader's own changes, and keeps the lesson's first `steps` steps.
    pub fn rewind_lesson(self, steps: usize, with_solution: bool) {
        let Some(open) = self.lessons.open.get_untracked() else { return };
        let solution = open.lesson.challenge.iter().filter(|_| with_solution).flat_map(|it| &it.solution);
        let commands = open.lesson.steps.iter().take(steps).map(|step| &step.command).chain(solution);
        self.lessons.awaited.set_value(true);
        self.append(Some(open.lesson.start.clone()), commands.cloned().collect());
    }

    pub fn restart_lesson(self) {
        self.lessons.begin(Vec::new());
        self.rewind_lesson(0, false);
        bring_into_view(".lesson-title", true);
    }

    /// Adds steps to `text`, or else to the editor's, as one change that Undo takes back.
    fn append(self, text: Option<String>, commands: Vec<String>) {
        self.enqueue(self.append_now(text, commands));
    }

    async fn append_now(self, text: Option<String>, commands: Vec<String>) {
        let text = text.unwrap_or_else(|| self.editor().text());
        let request = Request::Lesson(LessonRequest::Append { text, commands });
        match self.ask_about_text::<Result<String, String>>(&request).await {
            // The editor of a read-only embed takes no change, yet its reader may go through the steps.
            Some(Ok(text)) if crate::host::is_read_only() => {
                self.editor().open(&text, "scenario.yaml");
                self.replay();
            }
            Some(Ok(text)) => {
                self.editor().change(&text, false);
                self.play_at_once();
            }
            Some(Err(refusal)) => self.toast.set(Some(Toast::Refused(refusal))),
            None => {}
        }
        self.enqueue(async move {
            self.judge(self.lessons.awaited.get_value()).await;
            self.lessons.awaited.set_value(false);
            self.save_attempt();
        });
    }
}
