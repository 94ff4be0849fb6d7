//! A lesson's challenge: goals that tick themselves off as the cluster changes, hints, and a solution.

use leptos::prelude::*;
use skewlab_view::{Challenge, Words};

use crate::app::App;
use crate::host::lessons::bring_into_view;
use crate::i18n::{say, t};
use crate::widgets::{Icon, command_text, inline_prose, prose};

/// `steps` is how many steps come before it.
pub fn challenge(app: App, steps: usize, Challenge { task, goals, hints, solution, why }: Challenge) -> impl IntoView {
    let lessons = app.lessons;
    let is_passed = Memo::new(move |_| lessons.attempt.read().is_finished);
    let (hint_count, has_solution) = (hints.len(), !solution.is_empty());
    let hints = hints.iter().enumerate().map(|(index, hint)| view! {
        <div class="lesson-aside" id=format!("lesson-hint-{index}") tabindex="-1" hidden=move || { lessons.hints_shown.get() <= index }>
            <h4>{t!("lesson-hint", number = index + 1, count = hint_count)}</h4>
            {prose(hint)}
        </div>
    });
    let show_hint = move |_| {
        bring_into_view(&format!("#lesson-hint-{}", lessons.hints_shown.get()), true);
        *lessons.hints_shown.write() += 1;
    };
    let show_solution = move |_| {
        lessons.shows_solution.set(true);
        bring_into_view("#lesson-solution", true);
    };
    let passed = move || {
        is_passed.get().then(|| {
            view! {
                <div class="lesson-outcome lesson-passed" tabindex="-1">
                    <p class="lesson-verdict lesson-right">{t!("lesson-passed")}</p>
                    {why.as_ref().map(prose)}
                </div>
            }
        })
    };
    view! {
        <section class="lesson-part" id=format!("lesson-part-{steps}") tabindex="-1">
            <h3>{t!("lesson-challenge")}</h3>
            {prose(&task)}
            {checklist(app, &goals)}
            <small hidden=is_passed>{t!("lesson-any-route")}</small>
            {hints.collect_view()}
            <div class="lesson-aside" id="lesson-solution" tabindex="-1" hidden=move || !lessons.shows_solution.get()>
                <h4>{t!("lesson-solution")}</h4>
                {solution.into_iter().map(|command| view! { <p class="lesson-command">{command_text(&command)}</p> }).collect_view()}
                <p class="lesson-buttons">
                    <button type="button" class="button" on:click=move |_| app.rewind_lesson(steps, true)>{Icon::PLAY.draw()} {t!("lesson-run-solution")}</button>
                    <small>{t!("lesson-solution-note")}</small>
                </p>
            </div>
            <p class="lesson-buttons">
                <button type="button" class="button" hidden=move || { is_passed.get() || lessons.hints_shown.get() >= hint_count } on:click=show_hint>
                    {t!("lesson-show-hint")}
                </button>
                <button type="button" class="button" hidden=move || !has_solution || lessons.shows_solution.get() on:click=show_solution>
                    {t!("lesson-show-solution")}
                </button>
                <button type="button" class="button button-quiet" on:click=move |_| app.rewind_lesson(steps, false)>
                    {Icon::UNDO.draw()} {t!("lesson-rewind")}
                </button>
            </p>
            <div class="lesson-outcome" aria-live="polite">{passed}</div>
        </section>
    }
}

pub fn checklist(app: App, goals: &[Words]) -> AnyView {
    let count = goals.len();
    let tally = Memo::new(move |_| {
        let met = app.lessons.attempt.read().goals.iter().filter(|unmet| unmet.is_empty()).count();
        if app.stale.get() { t!("lesson-goals-stale") } else { t!("lesson-goals-met", met = met, count = count) }
    });
    view! {
        <div class="lesson-goals">
            <ul>{goals.iter().enumerate().map(|(index, words)| goal(app, index, words)).collect_view()}</ul>
            <p role="status">{tally}</p>
        </div>
    }
    .into_any()
}

fn goal(app: App, index: usize, words: &Words) -> impl IntoView + use<> {
    let unmet = Memo::new(move |_| app.lessons.attempt.read().goals.get(index).cloned());
    let is_met = move || unmet.read().as_ref().is_some_and(Vec::is_empty);
    let state = move || if is_met() { t!("lesson-goal-met") } else { t!("lesson-goal-unmet") };
    view! {
        <li class:lesson-goal-met=is_met>
            <span class="tick" class:tick-done=is_met role="img" aria-label=state>{Icon::CHECK.draw()}</span>
            <div>
                {inline_prose(words)}
                <small>{move || unmet.read().as_ref().and_then(|unmet| unmet.first()).map(say)}</small>
            </div>
        </li>
    }
}
