//! The frame of the page: its bar, its panes, and what floats above them.

mod editor_pane;
mod file_drop;
mod notices;
mod theme;
mod top_bar;

use leptos::ev::{self, KeyboardEvent};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::app::{App, Pane};
use crate::board::BoardPane;
use crate::dock::Dock;
use crate::i18n::{Language, t};
use crate::inspector::Inspector;
use crate::widgets::{Edge, Menu, Menus, Prompt, Prompts, Segment, Splitter, lasting, provide_root};

#[component]
pub fn Shell() -> impl IntoView {
    let app = App::start();
    Menus::provide(app);
    Prompts::provide();
    provide_root();
    let language = Language::provide();
    window_event_listener(ev::keydown, move |event| shortcut(app, &event));
    // Words are plain strings, so another language means another frame.
    view! { <For each=move || [language.tag()] key=String::clone children=move |_| frame(app) /> }
}

/// The sizes that the splitters were dragged to.
#[derive(Clone, Copy, Default)]
struct Sizes([RwSignal<Option<f64>>; 3]);

fn frame(app: App) -> impl IntoView {
    Effect::new(move || document().set_title(&format!("{} · Skewlab", app.title())));
    let Sizes([editor_width, inspector_width, dock_height]) = lasting(Sizes::default);
    let pixels = |size: RwSignal<Option<f64>>| move || size.get().map(|size| format!("{size}px"));
    let showing = move |pane| move || app.pane.get() == pane;
    view! {
        <div class="shell">
            <top_bar::TopBar />
            <notices::Alerts />
            <main
                class="panes"
                style=("--editor-width", pixels(editor_width))
                style=("--inspector-width", pixels(inspector_width))
                style=("--dock-height", pixels(dock_height))
            >
                <section class="pane pane-editor" class:pane-showing=showing(Pane::Editor) aria-label=t!("page-editor")>
                    <editor_pane::EditorPane />
                    <Splitter edge=Edge::Right size=editor_width label=t!("page-editor-width") />
                </section>
                <section class="pane pane-board" class:pane-showing=showing(Pane::Board) aria-label=t!("page-board")>
                    <BoardPane />
                </section>
                <section class="pane pane-inspector" class:pane-showing=showing(Pane::Inspector) aria-label=t!("page-inspector")>
                    <Inspector />
                    <Splitter edge=Edge::Left size=inspector_width label=t!("page-inspector-width") />
                </section>
                <div class="pane pane-dock" class:pane-showing=showing(Pane::Timeline)>
                    <Dock />
                    <Splitter edge=Edge::Top size=dock_height label=t!("page-timeline-height") />
                </div>
                <notices::Toasts />
                <Menu />
            </main>
            <nav class="pane-tabs" aria-label=t!("page-panes")>
                <Segment choice=app.pane value=Pane::Editor label="YAML" />
                <Segment choice=app.pane value=Pane::Board label=t!("page-board") />
                <Segment choice=app.pane value=Pane::Inspector label=t!("page-inspector") />
                <Segment choice=app.pane value=Pane::Timeline label=t!("page-timeline") />
            </nav>
            <Prompt />
            <file_drop::FileDrop />
        </div>
    }
}

/// Undo, redo and Escape, wherever the keys are not someone else's.
fn shortcut(app: App, event: &KeyboardEvent) {
    let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
    let typing =
        target.and_then(|target| target.closest(".cm-editor, input:not([type=range]), dialog").ok()?).is_some();
    if typing || event.default_prevented() {
        return;
    }
    match (event.ctrl_key() || event.meta_key(), event.key().to_lowercase().as_str()) {
        (true, "z") if !event.shift_key() => app.undo(),
        (true, "z" | "y") => app.redo(),
        (false, "escape") => app.select(None),
        _ => return,
    }
    event.prevent_default();
}
