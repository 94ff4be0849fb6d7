//! What the board says when it does not show the text: that it is working on it, was cancelled, or cannot run it.

use leptos::prelude::*;
use skewlab_view::{Progress, Stage};

use crate::app::{Pane, Wait, use_app};
use crate::i18n::t;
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
