//! The editor, with the text's problems listed under it.

use leptos::prelude::*;
use skewlab_view::{Problem, Severity};

use crate::app::{App, use_app};
use crate::widgets::{Icon, IconButton, Prompts, Question, count, keyed};

#[component]
pub fn EditorPane() -> impl IntoView {
    const LISTED: usize = 200;
    let app = use_app();
    let holder = NodeRef::<leptos::html::Div>::new();
    holder.on_load(move |holder| app.editor().mount(&holder));
    let file_holder = NodeRef::<leptos::html::Div>::new();
    file_holder.on_load(move |holder| app.file_editor().mount(&holder));
    let shows_file = move || app.files.open.read().is_some();
    let prompts: Prompts = expect_context();
    let add_file = move |_| {
        let help = "Its name. Steps such as terraform apply and kubectl apply -f can read it.";
        let question = Question { title: "Add a file".into(), help, suggestion: "main.tf".into(), button: "Add file" };
        prompts.ask(question, move |name| app.add_file(name));
    };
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
            <span class="pane-header-note">"Paste or drop your own"</span>
            <IconButton icon=Icon::PLUS label="Add a file for steps to read" on:click=add_file />
        </header>
        <Show when=move || !app.files.all.read().is_empty()>
            <div class="file-tabs" role="group" aria-label="Files">
                {tab(app, None)}
                {keyed(move || app.files.all.read().iter().map(|file| file.name.clone()).collect(), String::clone, move |name| tab(app, Some(name.get_untracked())))}
            </div>
        </Show>
        <div class="editor" hidden=shows_file node_ref=holder></div>
        <div class="editor" hidden=move || !shows_file() node_ref=file_holder></div>
        <Show when=move || !app.problems.read().is_empty()>
            <ul class="problems" aria-label="Problems">
                {move || app.problems.read().iter().take(LISTED).map(|problem| row(app, problem.clone())).collect_view()}
            </ul>
        </Show>
    }
}

fn tab(app: App, name: Option<String>) -> impl IntoView {
    let (label, name) = (name.clone().unwrap_or_else(|| "scenario.yaml".into()), StoredValue::new(name));
    let is_open = move || (*app.files.open.read() == *name.read_value()).to_string();
    view! { <button type="button" aria-pressed=is_open on:click=move |_| app.show_file(name.get_value())>{label}</button> }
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
