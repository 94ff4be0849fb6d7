//! The presenter's panel, beside a board that fills the screen. `web/js/presenter.ts` has its keys, and sizes both.

mod slide;

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::closure::Closure;

use crate::app::{App, Slide, use_app};
use crate::host::teaching::{attend_presenter, leave_presenter, toggle_full_screen};
use crate::i18n::t;
use crate::widgets::{Icon, IconButton};

#[component]
pub fn PresentButton() -> impl IntoView {
    let app = use_app();
    view! { <IconButton class:for-text=true icon=Icon::SCREEN label=t!("presenter-start") attr:id="present" on:click=move |_| app.present() /> }
}

#[component]
pub fn Presenter() -> impl IntoView {
    let app = use_app();
    let is_on = Memo::new(move |_| app.presenting.is_on.get());
    move || is_on.get().then(|| panel(app))
}

fn panel(app: App) -> AnyView {
    let (shown, shows_console) = (app.presenting.shown, RwSignal::new(false));
    let panel = NodeRef::<html::Section>::new();
    let turn = Closure::<dyn Fn(i32)>::new(move |by: i32| app.turn_slides(by as isize)).into_js_value();
    panel.on_load(move |panel| attend_presenter(&panel, turn));
    on_cleanup(leave_presenter);
    // It names what the next key will show, so that no answer comes unasked.
    let next = Memo::new(move |_| {
        let (deck, at) = shown.get()?;
        Some(match *deck.slides.get(at + 1)? {
            Slide::After(_) if matches!(deck.slides[at], Slide::Before(_)) => t!("lesson-run"),
            Slide::Answer(step) if deck.steps[step].quiz.is_some() => t!("presenter-show-answer"),
            Slide::Answer(_) => t!("presenter-show-why"),
            Slide::Challenge(1..) => t!("lesson-show-hint"),
            Slide::Solution => t!("lesson-run-solution"),
            _ => t!("lesson-continue"),
        })
    });
    let form = move || {
        let (deck, _) = shown.get()?;
        let has_words = deck.introduction.is_some() || deck.slides.len() > deck.steps.len() + 1;
        Some(if has_words { "words" } else { "commands" })
    };
    let share_done = move || shown.get().map_or(0.0, |(deck, at)| at as f64 / (deck.slides.len().max(2) - 1) as f64);
    view! {
        <section class="presenter" data-form=form aria-label=t!("presenter") node_ref=panel>
            <header>
                <h2>{move || app.title()}</h2>
                <IconButton
                    icon=Icon::TERMINAL
                    class:presenter-console=true
                    label=t!("presenter-console")
                    attr:aria-pressed=move || shows_console.get().to_string()
                    on:click=move |_| shows_console.update(|shows| *shows = !*shows)
                />
                <IconButton icon=Icon::EXPAND label=t!("presenter-full-screen") on:click=|_| toggle_full_screen() />
                <IconButton icon=Icon::CLOSE class:presenter-leave=true label=t!("presenter-leave") on:click=move |_| app.stop_presenting() />
            </header>
            <div class="slide" tabindex="0" role="group" aria-label=t!("presenter-slide") aria-live="polite">
                {move || shown.get().map(|(deck, at)| slide::slide(app, &deck, deck.slides[at]))}
            </div>
            <footer>
                <IconButton icon=Icon::BACK label=t!("presenter-back") on:click=move |_| app.turn_slides(-1) />
                <progress value=move || share_done().to_string() aria-label=t!("lesson-progress")></progress>
                <button type="button" class="button button-primary" aria-disabled=move || next.read().is_none().to_string() on:click=move |_| app.turn_slides(1)>
                    {move || next.get().unwrap_or_else(|| t!("presenter-end"))} {Icon::FORWARD.draw()}
                </button>
            </footer>
        </section>
    }
    .into_any()
}
