//! What the board says when it does not show the text: that it is working on it, was cancelled, or cannot run all of it.

use leptos::prelude::*;
use skewlab_view::{Progress, Stage};

use crate::app::{Pane, Wait, use_app};
use crate::i18n::{say, t};
use crate::widgets::Icon;

#[component]
pub fn Stale() -> impl IntoView {
    let app = use_app();
    let is_cancelled = Memo::new(move |_| app.wait.get() == Some(Wait::Cancelled));
    let words = move || match (is_cancelled.get(), app.board.read().zones.is_empty()) {
        (true, _) => t!("board-cancelled"),
        (false, true) => t!("board-none-yet"),
        (false, false) => t!("board-stale"),
    };
    let show_error = move || {
        let place = app.problems.read().first().filter(|_| !is_cancelled.get())?.place.clone();
        let show = move |_| place.as_ref().map_or_else(|| app.pane.set(Pane::Editor), |place| app.reveal(place));
        Some(view! { <button type="button" class="link" on:click=show>{t!("board-show-error")}</button> })
    };
    let run_again = move || {
        let button = || view! { <button type="button" class="link" on:click=move |_| app.replay()>{t!("board-run-again")}</button> };
        is_cancelled.get().then(button)
    };
    view! {
        <Show when=move || app.stale.get() || is_cancelled.get()>
            <p class="board-stale-note" role="status">{Icon::WARNING.draw()} {words} {show_error} {run_again}</p>
        </Show>
    }
}

/// A board that lacks pods or nodes of the real cluster says so before anything else.
#[component]
pub fn Unseen() -> impl IntoView {
    let app = use_app();
    let unseen = Memo::new(move |_| app.scenario.read().unseen.clone());
    move || {
        let (words, place) = unseen.read().first().cloned().filter(|_| !app.stale.get())?;
        let more =
            Some(unseen.read().len() - 1).filter(|more| *more > 0).map(|more| t!("board-unseen-more", count = more));
        let show = place.map(|place| {
            view! { <button type="button" class="link" on:click=move |_| app.reveal(&place)>{t!("board-unseen-show")}</button> }
        });
        Some(view! {
            <p class="board-stale-note board-unseen" role="status">
                {Icon::WARNING.draw()} <span><b>{t!("board-unseen")}</b> " " {say(&words)} " " {more}</span> {show}
            </p>
        })
    }
}

#[component]
pub fn Working() -> impl IntoView {
    let app = use_app();
    let progress = Memo::new(move |_| match app.wait.get() {
        Some(Wait::Working(progress)) => progress,
        _ => None,
    });
    let stage = Memo::new(move |_| match progress.get().map(|progress| progress.stage) {
        None => t!("board-progress-waiting"),
        Some(Stage::Reading) => t!("board-progress-reading"),
        Some(Stage::Checking) => t!("board-progress-checking"),
        Some(Stage::Creating) => t!("board-progress-creating"),
        Some(Stage::Scheduling) => t!("board-progress-scheduling"),
        Some(Stage::Playing) => t!("board-progress-playing"),
    });
    let percent =
        move || progress.get().map(|Progress { done, total, .. }| (done as u64 * 100 / total.max(1) as u64).min(100));
    let figures = move || match progress.get()? {
        Progress { stage: Stage::Reading, .. } => Some(format!("{}%", percent()?)),
        Progress { done, total, .. } => Some(t!("board-progress-count", done = done, total = total)),
    };
    view! {
        <Show when=move || matches!(app.wait.get(), Some(Wait::Working(_)))>
            <div class="working">
                <b role="status">{stage}</b>
                <small>{figures}</small>
                <progress aria-label=t!("board-progress") max="100" value=percent></progress>
                <button type="button" class="button" on:click=move |_| app.cancel()>{t!("board-cancel")}</button>
            </div>
        </Show>
    }
}
