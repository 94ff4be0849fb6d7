//! A number between a minus and a plus.

use leptos::prelude::*;

use super::{Icon, IconButton};

/// `labels` name the minus and the plus; `step` gets -1 or 1.
pub fn stepper(
    [fewer, more]: [String; 2],
    value: impl Fn() -> u32 + Copy + Send + Sync + 'static,
    step: impl Fn(i32) + Copy + Send + Sync + 'static,
) -> impl IntoView {
    view! {
        <span class="stepper">
            <IconButton icon=Icon::MINUS label=fewer attr:disabled=move || value() == 0 on:click=move |_| step(-1) />
            <b>{value}</b>
            <IconButton icon=Icon::PLUS label=more on:click=move |_| step(1) />
        </span>
    }
}
