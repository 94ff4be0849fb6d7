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
use crate::inspector::Inspector;
use crate::widgets::{Edge, Menu, Menus, Prompt, Prompts, Segment, Splitter};

#[component]
pub fn Shell() -> impl IntoView {
    let app = App::start();
    Menus::provide(app);
    Prompts::provide();
    window_event_listener(ev::keydown, move |event| shortcut(app, &event));
    Effect::new(move || document().set_title(&format!("{} · Skewlab", app.title())));

    let [editor_width, inspector_width, dock_height] = [(); 3].map(|()| RwSignal::new(None::<f64>));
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
                <section class="pane pane-editor" class:pane-showing=showing(Pane::Editor) aria-label="Editor">
                    <editor_pane::EditorPane />
                    <Splitter edge=Edge::Right size=editor_width label="Editor width" />
                </section>
                <section class="pane pane-board" class:pane-showing=showing(Pane::Board) aria-label="Board">
                    <BoardPane />
                </section>
                <section class="pane pane-inspector" class:pane-showing=showing(Pane::Inspector) aria-label="Inspector">
                    <Inspector />
                    <Splitter edge=Edge::Left size=inspector_width label="Inspector width" />
                </section>
                <div class="pane pane-dock" class:pane-showing=showing(Pane::Timeline)>
                    <Dock />
                    <Splitter edge=Edge::Top size=dock_height label="Timeline height" />
                </div>
                <notices::Toasts />
                <Menu />
            </main>
            <nav class="pane-tabs" aria-label="Panes">
                <Segment choice=app.pane value=Pane::Editor label="YAML" />
                <Segment choice=app.pane value=Pane::Board label="Board" />
                <Segment choice=app.pane value=Pane::Inspector label="Inspector" />
                <Segment choice=app.pane value=Pane::Timeline label="Timeline" />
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
