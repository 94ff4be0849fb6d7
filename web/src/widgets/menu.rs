//! The one pop-up menu. Items that change the cluster show their command, so that people see what to type.

use std::rc::Rc;

use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::prelude::*;
use skewlab_view::{Action, Mode, Request};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::elements;
use crate::app::{App, use_app};

#[derive(Clone)]
pub struct Item {
    label: String,
    note: String,
    /// Its command becomes the note.
    previewed: Option<Action>,
    starts_group: bool,
    run: Rc<dyn Fn()>,
}

impl Item {
    pub fn new(label: impl Into<String>, run: impl Fn() + 'static) -> Self {
        Self { label: label.into(), note: String::new(), previewed: None, starts_group: false, run: Rc::new(run) }
    }

    pub fn action(app: App, label: impl Into<String>, action: Action) -> Self {
        let previewed = action.clone();
        Self::new(label, move || app.act(action.clone())).previewing(previewed)
    }

    pub fn previewing(self, action: Action) -> Self {
        Self { previewed: Some(action), ..self }
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn starting_group(self) -> Self {
        Self { starts_group: true, ..self }
    }
}

#[derive(Clone)]
struct Open {
    label: String,
    opener: HtmlElement,
    items: Vec<Item>,
}

#[derive(Clone, Copy)]
pub struct Menus {
    app: App,
    open: RwSignal<Option<Open>, LocalStorage>,
    /// One for each item that has an action to preview.
    commands: RwSignal<Vec<String>>,
}

impl Menus {
    pub fn provide(app: App) {
        provide_context(Self { app, open: RwSignal::new_local(None), commands: RwSignal::default() });
    }

    /// Opens the menu at the element whose handler got `event`.
    pub fn open(self, event: &MouseEvent, label: impl Into<String>, items: Vec<Item>) {
        event.prevent_default();
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
        if let Some(opener) = target.and_then(|target| target.closest("button, header").ok()?) {
            self.open_at(opener.unchecked_into(), label, items);
        }
    }

    pub fn open_at(self, opener: HtmlElement, label: impl Into<String>, items: Vec<Item>) {
        let actions: Vec<Action> = items.iter().filter_map(|item| item.previewed.clone()).collect();
        if !actions.is_empty() && self.app.refuses_changes() {
            return;
        }
        self.commands.set(Vec::new());
        self.open.set(Some(Open { label: label.into(), opener, items }));
        if !actions.is_empty() {
            self.app.enqueue(async move {
                self.commands.set(self.app.ask(&Request::Preview(actions)).await.unwrap_or_default());
            });
        }
    }

    fn close(self) {
        if let Some(open) = self.open.try_update(Option::take).flatten() {
            _ = open.opener.focus();
        }
    }
}

#[component]
pub fn Menu() -> impl IntoView {
    let menus: Menus = expect_context();
    move || menus.open.get().map(|open| popup(menus, open))
}

fn popup(menus: Menus, Open { label, opener, items }: Open) -> impl IntoView {
    let shows_commands = use_app().mode.get_untracked() != Some(Mode::Setup);
    let list = NodeRef::<leptos::html::Div>::new();
    list.on_load(move |list| {
        place(&list, &opener);
        focus_item(|_, _| 0);
    });
    let on_key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "ArrowDown" => focus_item(|at, count| (at + 1) % count),
            "ArrowUp" => focus_item(|at, count| (at + count - 1) % count),
            "Home" => focus_item(|_, _| 0),
            "End" => focus_item(|_, count| count - 1),
            "Escape" | "Tab" => menus.close(),
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    };
    let mut previews = 0..;
    let items = items.into_iter().map(|Item { label, note, previewed, starts_group, run }| {
        let preview = previewed.and_then(|_| previews.next()).filter(|_| shows_commands);
        let command = preview
            .map(|at| view! { <code aria-hidden="true">{move || menus.commands.read().get(at).cloned()}</code> });
        let choose = move |_| {
            menus.close();
            run();
        };
        view! {
            <button type="button" role="menuitem" class:menu-group=starts_group on:click=choose>
                <span>{label}</span>
                {command}
                {(!note.is_empty()).then(|| view! { <small>{note}</small> })}
            </button>
        }
    });
    view! {
        <div class="menu-backdrop" on:click=move |_| menus.close()></div>
        <div class="menu" role="menu" aria-label=label node_ref=list on:keydown=on_key>{items.collect_view()}</div>
    }
}

/// Under the opener, and moved as far as it takes to stay on screen.
fn place(list: &HtmlElement, opener: &HtmlElement) {
    const MARGIN: f64 = 8.0;
    let Some(screen) = document().document_element() else { return };
    let (at, size) = (opener.get_bounding_client_rect(), list.get_bounding_client_rect());
    let left = at.left().min(f64::from(screen.client_width()) - size.width() - MARGIN).max(MARGIN);
    let top = (at.bottom() + 4.0).min(f64::from(screen.client_height()) - size.height() - MARGIN).max(MARGIN);
    _ = list.style().set_property("inset", &format!("{top}px auto auto {left}px"));
}

/// `pick` gets the focused item's index and the number of items.
fn focus_item(pick: impl Fn(usize, usize) -> usize) {
    let items = elements("[role=menuitem]");
    let focused = document().active_element();
    let at = items.iter().position(|item| Some(&**item) == focused.as_ref()).unwrap_or(0);
    if !items.is_empty() {
        _ = items[pick(at, items.len())].focus();
    }
}
