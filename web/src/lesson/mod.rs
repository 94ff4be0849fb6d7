//! The lesson player. The lesson unfolds down the pane: predict, run, see why, and at last a challenge.

mod challenge;
mod step;

use std::sync::Arc;

use leptos::prelude::*;

pub use self::challenge::checklist;
use crate::app::{App, OpenLesson, Pane, Purpose, use_app};
use crate::i18n::t;
use crate::widgets::{Icon, IconButton, Item, Menus, Segment, lasting, prose};

/// Which of the lesson and the editor has the left column of a wide screen.
#[derive(Clone, Copy)]
pub struct Side(pub RwSignal<Pane>);

impl Side {
    pub fn get() -> Self {
        lasting(|| {
            let app = use_app();
            let shows_lesson = || crate::host::shows_pane("lesson");
            let side = RwSignal::new(if shows_lesson() { Pane::Lesson } else { Pane::Editor });
            Effect::new(move || {
                if let pane @ (Pane::Lesson | Pane::Editor) = app.pane.get() {
                    side.set(if shows_lesson() { pane } else { Pane::Editor });
                }
            });
            Self(side)
        })
    }
}

#[component]
pub fn SideSwitch() -> impl IntoView {
    let Side(side) = Side::get();
    // The other pane has a switch of its own, which takes over the focus.
    let refocus = |_| crate::host::lessons::bring_into_view(".side-switch [aria-pressed=true]", true);
    view! {
        <div class="segments side-switch" role="group" aria-label=t!("lesson-side") on:click=refocus>
            <Segment choice=side value=Pane::Lesson label=t!("lesson") />
            <Segment choice=side value=Pane::Editor label="YAML" />
        </div>
    }
}

/// Above the editor, while its text has something for a reader.
#[component]
pub fn LessonOffer() -> impl IntoView {
    let app = use_app();
    let is_offered = Memo::new(move |_| app.scenario.read().has_words && !app.lessons.is_open());
    view! {
        <p class="lesson-offer" hidden=move || !is_offered.get()>
            {Icon::BOOK.draw()}
            <span>{t!("lesson-offer")}</span>
            <button type="button" class="button button-primary" on:click=move |_| app.play_text_as_lesson()>{t!("lesson-play")}</button>
        </p>
    }
}

#[component]
pub fn LessonPane() -> impl IntoView {
    let app = use_app();
    move || app.lessons.open.get().filter(|open| open.purpose != Purpose::Presented).map(|open| player(app, open))
}

fn player(app: App, open: Arc<OpenLesson>) -> impl IntoView {
    let (lessons, menus) = (app.lessons, expect_context::<Menus>());
    let (count, has_challenge) = (open.lesson.steps.len(), open.lesson.challenge.is_some());
    let done = Memo::new(move |_| lessons.attempt.read().outcomes.len());
    let is_finished = Memo::new(move |_| lessons.attempt.read().is_finished);
    // The index of the last part that shows. What follows a result waits until the reader has taken that in.
    let reached = Memo::new({
        let open = open.clone();
        move |_| match done.get().checked_sub(1).and_then(|latest| open.lesson.steps.get(latest)) {
            Some(step) if step::is_worth_a_pause(step) && lessons.read_past.get() < done.get() => {
                let has_more = done.get() < count || (has_challenge && !is_finished.get());
                done.get() - usize::from(has_more)
            }
            _ => done.get(),
        }
    });
    let steps = open.lesson.steps.iter().cloned().enumerate().map(|(index, each)| {
        view! { <Show when=move || { reached.get() >= index }>{step::step(app, index, count, each.clone(), reached)}</Show> }
    });
    let challenge = open.lesson.challenge.clone().map(|it| {
        view! { <Show when=move || reached.get() == count>{challenge::challenge(app, count, it.clone())}</Show> }
    });
    let (is_own, key) = (open.purpose == Purpose::Own, StoredValue::new(open.key()));
    let student = if let Purpose::Reviewed { name, .. } = &open.purpose { Some(name.clone()) } else { None };
    let open_menu = move |event| {
        let mut items = Vec::new();
        if is_own {
            items.push(Item::new(t!("hand-in"), move || app.hand_in()));
            items.push(Item::new(t!("lesson-restart"), move || app.restart_lesson()));
        }
        // An embed has no way back from the playground.
        if !crate::host::is_embed() {
            items.push(Item::new(t!("lesson-keep"), move || app.replace_text(&app.editor().text())));
            items.push(Item::new(t!("presenter-start"), move || app.present()));
        }
        menus.open(&event, t!("lesson-actions"), items);
    };
    let parts = count + usize::from(has_challenge);
    let progress = move || (done.get() + usize::from(has_challenge && is_finished.get())).to_string();
    view! {
        <header class="pane-header">
            <SideSwitch />
            <progress max=parts.max(1).to_string() value=progress aria-label=t!("lesson-progress")></progress>
            <IconButton icon=Icon::MORE label=t!("lesson-actions") attr:aria-haspopup="menu" on:click=open_menu />
        </header>
        {student.map(|name| view! {
            <p class="lesson-offer">
                <span>{t!("hand-in-of", name = name)}</span>
                <a class="button" href="#hand-ins">{t!("class-title")}</a>
            </p>
        })}
        <article class="lesson" tabindex="0" aria-label=untrack(|| app.title())>
            <header>
                {move || place_in_course(app, &key.get_value()).filter(|_| is_own)}
                <h2 class="lesson-title" tabindex="-1">{untrack(|| app.title())}</h2>
            </header>
            {open.lesson.introduction.as_ref().map(prose)}
            {steps.collect_view()}
            {challenge}
            {move || (is_own && is_finished.get()).then(|| ending(app, &key.get_value()))}
        </article>
    }
}

fn place_in_course(app: App, id: &str) -> Option<impl IntoView + use<>> {
    let words = app.lessons.all_courses().iter().find_map(|course| {
        let lessons = course.lessons();
        let at = lessons.iter().position(|listed| listed.id() == id)?;
        Some(t!("lesson-place", course = course.title(), number = at + 1, count = lessons.len()))
    })?;
    Some(view! { <a class="lesson-course" href="#course">{Icon::BACK.draw()} {words}</a> })
}

fn ending(app: App, id: &str) -> impl IntoView + use<> {
    let next = app.lessons.listed().into_iter().skip_while(|listed| listed.id() != id).nth(1);
    let next = next.map(|next| {
        view! { <a class="lesson-next" href=next.href()><span><small>{t!("lesson-next")}</small> {next.name()}</span> {Icon::FORWARD.draw()}</a> }
    });
    view! {
        <footer class="lesson-ending">
            <h3>{Icon::CHECK.draw()} {t!("lesson-finished")}</h3>
            {next}
            <p class="lesson-buttons">
                <button type="button" class="button" aria-haspopup="dialog" on:click=move |_| app.hand_in()>{t!("hand-in")}</button>
                <a class="button" href="#course">{t!("lesson-all")}</a>
                <button type="button" class="button" on:click=move |_| app.restart_lesson()>{t!("lesson-restart")}</button>
            </p>
        </footer>
    }
}
