//! The editor, with the text's problems listed under it.

use leptos::prelude::*;
use skewlab_view::{Problem, Severity};

use crate::app::{App, use_app};
use crate::widgets::count;

#[component]
pub fn EditorPane() -> impl IntoView {
    const LISTED: usize = 200;
    let app = use_app();
    let holder = NodeRef::<leptos::html::Div>::new();
    holder.on_load(move |holder| app.editor().mount(&holder));
    let number = move |severity| app.problems.read().iter().filter(|problem| problem.severity == severity).count();
    let badge = move |severity, class, noun| {
        move || {
            Some(number(severity))
                .filter(|&found| found > 0)
                .map(|found| view! { <span class=class>{count(found, noun)}</span> })
        }
    };
    view! {
        <header class="pane-header">
            <h2>"Scenario"</h2>
            {badge(Severity::Error, "badge badge-bad", "error")}
            {badge(Severity::Warning, "badge badge-warn", "warning")}
            <span class="pane-header-note">"Paste or drop your own YAML"</span>
        </header>
        <div class="editor" node_ref=holder></div>
        <Show when=move || !app.problems.read().is_empty()>
            <ul class="problems" aria-label="Problems">
                {move || app.problems.read().iter().take(LISTED).map(|problem| row(app, problem.clone())).collect_view()}
            </ul>
        </Show>
    }
}

fn row(app: App, Problem { severity, place, message, hint }: Problem) -> impl IntoView {
    let (class, word) = match severity {
        Severity::Error => ("badge badge-bad", "Error"),
        Severity::Warning => ("badge badge-warn", "Warning"),
        Severity::Notice => ("badge", "Note"),
    };
    view! {
        <li>
            <button type="button" on:click=move |_| place.into_iter().for_each(|place| app.reveal(place))>
                <span class=class>{word} {place.map(|place| format!(" · line {}", place.line))}</span>
                " " {message}
                {hint.map(|hint| view! { <small>{hint}</small> })}
            </button>
        </li>
    }
}
