//! Under the board: the timeline, and the console that adds to it.

mod command_line;
mod console;
mod plot;
mod timeline;

use leptos::prelude::*;

#[component]
pub fn Dock() -> impl IntoView {
    view! {
        <section class="timeline" aria-label="Timeline"><timeline::Timeline /></section>
        <section class="console" aria-label="Console"><console::Console /></section>
    }
}
