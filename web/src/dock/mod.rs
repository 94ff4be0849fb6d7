//! Under the board: the timeline, and the console that adds to it.

mod command_line;
mod console;
mod plot;
mod timeline;

use leptos::prelude::*;

use crate::i18n::t;

#[component]
pub fn Dock() -> impl IntoView {
    view! {
        <section class="timeline" aria-label=t!("page-timeline")><timeline::Timeline /></section>
        <section class="console" aria-label=t!("page-console")><console::Console /></section>
    }
}
