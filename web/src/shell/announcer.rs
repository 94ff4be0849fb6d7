//! Tells screen readers what the board shows after each change, which others see at a glance.

use leptos::prelude::*;

use crate::app::use_app;
use crate::i18n::t;

#[component]
pub fn Announcer() -> impl IntoView {
    let app = use_app();
    let summary = move || {
        let (board, moved) = (app.board.read(), app.moved.read().len());
        (!board.zones.is_empty()).then(|| {
            let (pods, nodes) = (board.pod_count(), board.node_count());
            t!("page-board-summary", pods = pods, nodes = nodes, pending = board.pending_count(), moved = moved)
        })
    };
    view! { <p class="unseen" aria-live="polite" aria-atomic="true">{summary}</p> }
}
