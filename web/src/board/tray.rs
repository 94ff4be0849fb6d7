//! The tray under the board, for what has no place on it.

use leptos::prelude::*;
use skewlab_view::Refused;

use super::chips;
use crate::app::use_app;
use crate::widgets::hue;

#[component]
pub fn Tray() -> impl IntoView {
    let app = use_app();
    let pending = move || app.board.read().pending.len();
    let is_clear = move || pending() == 0 && app.board.read().refused.is_empty();
    view! {
        <div class="tray" class:tray-clear=is_clear data-pending="">
            <h3>"Pending" <span class="badge" class:badge-warn=move || !is_clear()>{pending}</span></h3>
            <div class="tray-items">
                {chips::pods(move || app.board.read().pending.clone())}
                {move || app.board.read().refused.iter().cloned().map(refused).collect_view()}
                <Show when=move || is_clear() && app.board.read().pods().next().is_some()>
                    <p>"Every pod has a node."</p>
                </Show>
                {chips::disks(move || app.board.read().loose_disks.clone())}
            </div>
        </div>
    }
}

/// Stands where the pod would be, had admission let it be created.
fn refused(Refused { workload, colour, message }: Refused) -> impl IntoView {
    view! {
        <p class="tray-refused tinted" style=("--hue", hue(colour)) tabindex="0">
            <b>{workload.name} ": pod never created"</b>
            <code>{message}</code>
        </p>
    }
}
