//! Alerts, which stay, and toasts, which pass. Screen readers announce both.

use std::time::Duration;

use leptos::prelude::*;
use skewlab_view::Mode;

use crate::app::{Alert, App, Toast, use_app};
use crate::i18n::t;
use crate::widgets::{Icon, IconButton};

/// A button's label, and what it does.
type Retry = (String, fn(App));

#[component]
pub fn Alerts() -> impl IntoView {
    let app = use_app();
    move || {
        let (text, retry): (_, Option<Retry>) = match app.alert.get()? {
            Alert::BadLink(fault) => (t!("page-bad-link", fault = fault), None),
            Alert::BadLesson(fault) => (fault, None),
            Alert::Crash(cause) => (t!("page-crash", cause = cause), Some((t!("page-run-again"), App::replay))),
            Alert::LessonNotLoaded(fault) => (fault, Some((t!("lesson-try-again"), App::retry_lesson))),
        };
        Some(view! {
            <div class="alert" role="alert">
                {Icon::WARNING.draw()}
                <p>{text}</p>
                {retry.map(|(label, retry)| view! { <button type="button" class="button" on:click=move |_| retry(app)>{label}</button> })}
                <IconButton icon=Icon::CLOSE label=t!("page-dismiss") on:click=move |_| app.alert.set(None) />
            </div>
        })
    }
}

#[component]
pub fn Toasts() -> impl IntoView {
    const SHOWN_FOR: Duration = Duration::from_secs(6);
    let app = use_app();
    Effect::new(move |timer: Option<Option<TimeoutHandle>>| {
        timer.flatten().inspect(|timer| timer.clear());
        app.toast.read().as_ref()?;
        set_timeout_with_handle(move || app.toast.set(None), SHOWN_FOR).ok()
    });
    let toast = move || {
        Some(match app.toast.get()? {
            Toast::Changed { mode, summary } => {
                let what = match mode {
                    Mode::Running => t!("page-changed-running"),
                    Mode::Setup => t!("page-changed-setup"),
                };
                view! { <p class="toast"><b>{what}</b> <code>{summary}</code></p> }.into_any()
            }
            Toast::Failed { step, complaint } => {
                let what = t!("page-step-failed", number = step);
                view! { <p class="toast toast-failed"><b>{what}</b> <code>{complaint}</code></p> }.into_any()
            }
            Toast::Done(text) => view! { <p class="toast">{text}</p> }.into_any(),
            Toast::Refused(text) => {
                view! { <p class="toast toast-refused">{Icon::WARNING.draw()} {text}</p> }.into_any()
            }
        })
    };
    view! { <div class="toasts" role="status">{toast}</div> }
}
