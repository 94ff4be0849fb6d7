//! The frame of the page: its bar, its panes, and what floats above them.

mod announcer;
mod editor_pane;
mod environments;
mod file_drop;
mod file_tree;
mod from_cluster;
mod notices;
mod panes;
mod theme;
mod top_bar;

use leptos::ev::{self, KeyboardEvent, MouseEvent};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::answers::Stage;
use crate::app::{App, Pane};
use crate::board::{BoardPane, Working};
use crate::course::CoursePage;
use crate::dock::Dock;
use crate::i18n::{Language, t};
use crate::inspector::Inspector;
use crate::lesson::{LessonPane, Side};
use crate::presenter::Presenter;
use crate::widgets::{Edge, Menu, Menus, Prompt, Prompts, Segment, Splitter, provide_root};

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

fn frame(app: App) -> impl IntoView {
    let (lessons, Side(side)) = (app.lessons, Side::get());
    let title = move || if lessons.shows_course.get() { t!("course-lessons") } else { app.title() };
    Effect::new(move || document().set_title(&format!("{} · Skewlab", title())));
    let side = move || lessons.is_open().then(|| if side.get() == Pane::Lesson { "lesson" } else { "editor" });
    let shows_course = Memo::new(move |_| lessons.shows_course.get());
    let showing = move |pane| move || app.pane.get() == pane;
    view! {
        <div class="shell" class:shell-course=shows_course class:shell-presenting=app.presenting.is_on on:click:capture=drop_second_click>
            <top_bar::TopBar />
            <notices::Alerts />
            <main class="panes" data-side=side>
                <Show when=move || shows_course.get()><CoursePage /></Show>
                <Show when=move || lessons.is_open()>
                    <section class="pane pane-lesson" class:pane-showing=showing(Pane::Lesson) aria-label=t!("lesson")>
                        <LessonPane />
                        <Splitter edge=Edge::Right pane="editor" label=t!("page-editor-width") />
                    </section>
                </Show>
                <section class="pane pane-editor" class:pane-showing=showing(Pane::Editor) aria-label=t!("page-editor")>
                    <editor_pane::EditorPane />
                    <Splitter edge=Edge::Right pane="editor" label=t!("page-editor-width") />
                </section>
                <section class="pane pane-board" class:pane-showing=showing(Pane::Board) aria-label=t!("page-board")>
                    <Stage><BoardPane /></Stage>
                    <Working />
                </section>
                <section class="pane pane-inspector" class:pane-showing=showing(Pane::Inspector) aria-label=t!("page-inspector")>
                    <Inspector />
                    <Splitter edge=Edge::Left pane="inspector" label=t!("page-inspector-width") />
                </section>
                <div class="pane pane-dock" class:pane-showing=showing(Pane::Timeline)>
                    <Dock />
                    <Splitter edge=Edge::Top pane="dock" label=t!("page-timeline-height") />
                </div>
                <Presenter />
                <notices::Toasts />
                <announcer::Announcer />
                <Menu />
            </main>
            <nav class="pane-tabs" aria-label=t!("page-panes")>
                <Show when=move || lessons.is_open()>
                    <Segment choice=app.pane value=Pane::Lesson label=t!("lesson") attr:data-pane="lesson" />
                </Show>
                <Segment choice=app.pane value=Pane::Editor attr:data-pane="editor" label="YAML" />
                <Segment choice=app.pane value=Pane::Board attr:data-pane="board" label=t!("page-board") />
                <Segment choice=app.pane value=Pane::Inspector attr:data-pane="inspector" label=t!("page-inspector") />
                <Segment choice=app.pane value=Pane::Timeline attr:data-pane="timeline" label=t!("page-timeline") />
            </nav>
            <Prompt />
            <file_drop::FileDrop />
        </div>
    }
}

fn closest(event: &web_sys::Event, selector: &str) -> Option<web_sys::Element> {
    event.target()?.dyn_into::<web_sys::Element>().ok()?.closest(selector).ok()?
}

/// A double click is one click on a button that changes the text, unless its clicks are meant to add up.
/// The second would do it twice, or would hit the button that has taken the first one's place.
fn drop_second_click(event: MouseEvent) {
    if event.detail() > 1 && closest(&event, "button.edits:not(.adds-up)").is_some() {
        event.stop_propagation();
    }
}

/// Undo, redo and Escape, wherever the keys are not someone else's.
fn shortcut(app: App, event: &KeyboardEvent) {
    // An empty command line has no typing to undo, and is where the focus is just after a command.
    let is_idle = closest(event, ".command-line textarea:placeholder-shown").is_some();
    let typing =
        !is_idle && closest(event, ".cm-editor, textarea, input:not([type=range], [type=radio]), dialog").is_some();
    if typing || event.default_prevented() || app.lessons.shows_course.get_untracked() {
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
