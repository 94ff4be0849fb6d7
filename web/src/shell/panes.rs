//! The buttons that hide the panes around the board on a wide screen, and bring them back.

use leptos::prelude::*;

use crate::app::{Pane, use_app};
use crate::host::panes;
use crate::i18n::t;
use crate::widgets::{Icon, IconButton};

#[component]
pub fn PaneToggles() -> impl IntoView {
    let (app, changed) = (use_app(), Trigger::new());
    let name = move |pane| match pane {
        Pane::Lesson | Pane::Editor if app.lessons.is_open() => "lesson",
        Pane::Lesson | Pane::Editor => "editor",
        Pane::Inspector => "inspector",
        Pane::Timeline => "dock",
        Pane::Board => "board",
    };
    let set_closed = move |pane, is_closed| {
        if panes::is_closed(name(pane)) != is_closed {
            panes::set_closed(name(pane), is_closed);
            changed.notify();
        }
    };
    // Whatever leads to a pane, such as a click on a pod, opens it.
    Effect::watch(move || app.pane.get(), move |pane, _, _: Option<()>| set_closed(*pane, false), false);
    let toggle = move |(pane, icon, label): (Pane, Icon, &str)| {
        let is_open = move || {
            changed.track();
            !panes::is_closed(name(pane))
        };
        view! {
            <IconButton
                icon=icon
                label=t!(label)
                attr:data-toggles=move || name(pane)
                attr:aria-pressed=move || is_open().to_string()
                on:click=move |_| set_closed(pane, is_open())
            />
        }
    };
    let toggles = [
        (Pane::Editor, Icon::PANE_LEFT, "page-pane-left"),
        (Pane::Timeline, Icon::PANE_BOTTOM, "page-pane-bottom"),
        (Pane::Inspector, Icon::PANE_RIGHT, "page-pane-right"),
    ];
    view! { <div class="pane-toggles for-text">{toggles.map(toggle).collect_view()}</div> }
}
