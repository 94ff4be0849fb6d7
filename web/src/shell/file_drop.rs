//! Files dropped anywhere on the page.

use leptos::ev::{self, DragEvent};
use leptos::prelude::*;

use crate::app::use_app;
use crate::i18n::t;
use crate::widgets::lasting;

fn carries_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
}

#[derive(Clone, Copy)]
struct Dropping {
    hovering: RwSignal<bool>,
    adding: RwSignal<bool>,
}

fn watch_drops() -> Dropping {
    let app = use_app();
    let (hovering, adding) = (RwSignal::new(false), RwSignal::new(false));
    window_event_listener(ev::dragover, move |event| {
        if carries_files(&event) {
            event.prevent_default();
            hovering.set(true);
        }
    });
    window_event_listener(ev::dragleave, move |event| {
        if event.related_target().is_none() {
            hovering.set(false);
            adding.set(false);
        }
    });
    window_event_listener(ev::drop, move |event| {
        if let Some(data) = event.data_transfer()
            && let Some(files) = data.files().filter(|files| files.length() > 0)
        {
            event.prevent_default();
            if !app.open_folder(&data, adding.get_untracked()) {
                app.open_files(files, adding.get_untracked());
            }
        }
        hovering.set(false);
        adding.set(false);
    });
    Dropping { hovering, adding }
}

#[component]
pub fn FileDrop() -> impl IntoView {
    let Dropping { hovering, adding } = lasting(watch_drops);
    let target = move |adds: bool, title: String, note: String| {
        view! {
            <div class:file-drop-target=move || adding.get() == adds on:dragenter=move |_| adding.set(adds)>
                <b>{title}</b> {note}
            </div>
        }
    };
    view! {
        <div class="file-drop" hidden=move || !hovering.get()>
            {target(false, t!("page-drop-open"), t!("page-drop-open-note"))}
            {target(true, t!("page-drop-add"), t!("page-add-files-note"))}
        </div>
    }
}
