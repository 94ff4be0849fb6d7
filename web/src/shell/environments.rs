//! Which environment of a repository is deployed, and the switch between its files and what they render.

use leptos::html;
use leptos::prelude::*;
use skewlab_view::Environment;
use wasm_bindgen::JsCast;

use crate::app::use_app;
use crate::i18n::t;
use crate::widgets::{Icon, Item, Menus};

fn label(Environment { name, path, values, .. }: &Environment) -> String {
    match values {
        Some(file) => format!("{name} + {}", file.strip_prefix(path).unwrap_or(file).trim_start_matches('/')),
        None => name.clone(),
    }
}

#[component]
pub fn EnvironmentBar() -> impl IntoView {
    let (app, menus, button) = (use_app(), expect_context::<Menus>(), NodeRef::<html::Button>::new());
    let name = move || {
        let name = app.repository.open.read().as_ref().map(|repository| repository.name.clone());
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| t!("repository-none-chosen"))
    };
    let open_menu = move |_| {
        app.with_environments(move |environments| {
            let item = |environment: Environment| {
                let (label, tool) = (label(&environment), environment.tool.clone());
                Item::new(label, move || app.deploy(environment.clone())).noting(tool)
            };
            if let Some(button) = button.get_untracked() {
                let items = environments.into_iter().map(item).collect();
                menus.open_at(button.unchecked_into(), t!("repository-environments"), items);
            }
        });
    };
    let side = move |rendered: bool, label: String| {
        let is_showing = move || (app.repository.shows_rendered.get() == rendered).to_string();
        view! { <button type="button" aria-pressed=is_showing on:click=move |_| app.show_rendered(rendered)>{label}</button> }
    };
    view! {
        <div class="environment-bar">
            <button type="button" class="button edits" aria-haspopup="menu" title=t!("repository-environments") node_ref=button on:click=open_menu>
                {Icon::FOLDER.draw()} <span>{name}</span> {Icon::CHEVRON.draw()}
            </button>
            <div class="segments" role="group" aria-label=t!("repository-sides")>
                {side(false, t!("repository-source"))} {side(true, t!("repository-rendered"))}
            </div>
        </div>
    }
}

/// In the editor's place, until one is chosen.
#[component]
pub fn EnvironmentChoice() -> impl IntoView {
    let app = use_app();
    let all = RwSignal::new(Vec::<Environment>::new());
    app.with_environments(move |environments| _ = all.try_set(environments));
    let choice = move |environment: Environment| {
        let (label, tool) = (label(&environment), environment.tool.clone());
        view! {
            <li>
                <button type="button" class="edits" on:click=move |_| app.deploy(environment.clone())>
                    <span>{label}</span> " " <small>{tool}</small>
                </button>
            </li>
        }
    };
    view! {
        <div class="environment-choice">
            <h3>{t!("repository-which")}</h3>
            <p>{t!("repository-which-note")}</p>
            <ul>{move || all.get().into_iter().map(choice).collect_view()}</ul>
        </div>
    }
}
