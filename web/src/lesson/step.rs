//! One step of a lesson: its note, its question, its command, and what came of it.

use leptos::prelude::*;
use skewlab_view::{LessonStep, Outcome, Quiz};

use crate::app::App;
use crate::host::lessons::bring_into_view;
use crate::i18n::t;
use crate::widgets::{Icon, command_text, inline_prose, prose};

pub fn is_worth_a_pause(step: &LessonStep) -> bool {
    step.why.is_some() || step.quiz.is_some()
}

/// `reached` is the index of the last part that shows.
pub fn step(app: App, index: usize, count: usize, step: LessonStep, reached: Memo<usize>) -> impl IntoView {
    let lessons = app.lessons;
    let outcome = Memo::new(move |_| lessons.attempt.read().outcomes.get(index).cloned());
    let has_run = Memo::new(move |_| outcome.read().is_some());
    let choice = Memo::new(move |_| (*lessons.predictions.read().get(index)? as usize).checked_sub(1));
    let LessonStep { command, note, quiz, why } = step;
    let answer = quiz.as_ref().map(|quiz| quiz.answer);
    let must_predict = move || answer.is_some() && choice.get().is_none();
    let run = {
        let command = command.clone();
        move |_| app.run_step(command.clone())
    };
    let go_on = move |_| {
        app.read_past(index);
        bring_into_view(&format!("#lesson-part-{}", index + 1), true);
    };
    let result = move || {
        let Outcome { output, failed, is_astray } = outcome.get()?;
        // The prediction was about what the lesson describes, and something else happened.
        let predicted = if is_astray { None } else { choice.get() };
        let verdict = predicted.zip(answer).map(|(choice, answer)| {
            let (class, words) = match choice == answer {
                true => ("lesson-verdict lesson-right", t!("lesson-right")),
                false => ("lesson-verdict lesson-wrong", t!("lesson-wrong")),
            };
            view! { <p class=class>{words}</p> }
        });
        let astray = is_astray.then(|| view! {
            <p class="lesson-astray">
                {t!("lesson-astray")} " "
                <button type="button" class="link" on:click=move |_| app.rewind_lesson(index + 1, false)>{t!("lesson-rewind")}</button>
            </p>
        });
        Some(view! {
            {(!output.is_empty()).then(|| view! { <pre class="lesson-output" class:lesson-failed=failed lang="en" tabindex="0">{output}</pre> })}
            {verdict}
            {astray}
            {why.as_ref().map(prose)}
        })
    };
    view! {
        <section class="lesson-part" id=format!("lesson-part-{index}") tabindex="-1">
            <h3>{t!("lesson-step", number = index + 1, count = count)}</h3>
            {note.as_ref().map(prose)}
            <p class="lesson-command">{command_text(&command)}</p>
            {quiz.map(|quiz| question(app, index, quiz, choice, outcome))}
            <p class="lesson-buttons" hidden=has_run>
                <button type="button" class="button button-primary" disabled=must_predict on:click=run>{Icon::PLAY.draw()} {t!("lesson-run")}</button>
                <small>{move || if must_predict() { t!("lesson-predict-first") } else { t!("lesson-or-type") }}</small>
            </p>
            <div class="lesson-outcome" id=format!("lesson-outcome-{index}") tabindex="-1" aria-live="polite">{result}</div>
            <p class="lesson-buttons" hidden=move || !has_run.get() || reached.get() != index>
                <button type="button" class="button button-primary" on:click=go_on>{t!("lesson-continue")} {Icon::FORWARD.draw()}</button>
            </p>
        </section>
    }
}

fn question(
    app: App,
    step: usize,
    quiz: Quiz,
    choice: Memo<Option<usize>>,
    outcome: Memo<Option<Outcome>>,
) -> impl IntoView {
    let has_run = move || outcome.read().is_some();
    let is_answered = move || outcome.read().as_ref().is_some_and(|outcome| !outcome.is_astray);
    let Quiz { text, choices, answer } = quiz;
    let choices = choices.iter().enumerate().map(|(index, words)| {
        let is_chosen = move || choice.get() == Some(index);
        let mark = move || match (is_answered(), index == answer) {
            (true, true) => Some(view! { <b class="badge badge-good">{t!("lesson-answer")}</b> }),
            (true, false) if is_chosen() => Some(view! { <b class="badge badge-warn">{t!("lesson-yours")}</b> }),
            _ => None,
        };
        view! {
            <label class="lesson-choice">
                <input type="radio" name=format!("lesson-choice-{step}") prop:checked=is_chosen disabled=has_run on:change=move |_| app.predict(step, index) />
                {inline_prose(words)}
                {mark}
            </label>
        }
    });
    let id = format!("lesson-question-{step}");
    view! {
        <div class="lesson-question" role="radiogroup" aria-labelledby=id.clone()>
            <div id=id.clone()>{prose(&text)}</div>
            {choices.collect_view()}
        </div>
    }
}
