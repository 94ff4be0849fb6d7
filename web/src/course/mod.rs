//! The course page: the site's lessons and those that came by link, and how far the reader has come.

use leptos::html;
use leptos::prelude::*;

use crate::app::{App, Toast, use_app};
use crate::host::lessons::{Course, Listed, bring_into_view, forget_linked, forget_progress, is_finished, is_started};
use crate::i18n::t;
use crate::widgets::{Icon, IconButton, Modal};

#[component]
pub fn CoursePage() -> impl IntoView {
    let app = use_app();
    let shows_class = Memo::new(move |_| app.lessons.shows_class.get());
    move || if shows_class.get() { class_page(app).into_any() } else { lessons_page(app).into_any() }
}

/// `web/js/class` fills it.
fn class_page(app: App) -> impl IntoView {
    let page = NodeRef::<html::Div>::new();
    page.on_load(move |page| app.show_class(page.into()));
    view! { <div class="course-page class-page" node_ref=page></div> }
}

fn lessons_page(app: App) -> impl IntoView {
    let lessons = app.lessons;
    app.list_courses();
    let asks_to_forget = RwSignal::new(false);
    let forget = move || {
        forget_progress();
        lessons.courses.notify();
        app.toast.set(Some(Toast::Done(t!("course-forgotten"))));
    };
    bring_into_view(".course-page h2", !crate::host::is_embed());
    let trouble = move || match lessons.courses.get() {
        None => view! { <span class="spinner"></span> }.into_any(),
        Some(Err(fault)) => {
            let retry = move |_| {
                lessons.courses.set(None);
                app.list_courses();
            };
            view! {
                <p class="course-fault" role="alert">
                    {t!("course-broken", fault = fault)} " "
                    <button type="button" class="button" on:click=retry>{t!("lesson-try-again")}</button>
                </p>
            }
            .into_any()
        }
        Some(Ok(_)) => ().into_any(),
    };
    view! {
        <div class="course-page">
            <header>
                <h2 tabindex="-1">{t!("course-title")}</h2>
                <p>{t!("course-pitch")}</p>
                {move || way_in(&Vec::from_iter(lessons.all_courses().iter().flat_map(Course::lessons)))}
            </header>
            {trouble}
            <div class="courses">{move || lessons.all_courses().iter().map(|each| course(app, each)).collect_view()}</div>
            <footer>
                <span>{t!("course-kept")}</span>
                <button type="button" class="link" on:click=move |_| asks_to_forget.set(true)>{t!("course-forget")}</button>
                <span class="course-for-trainers">{t!("course-for-trainers")} " " <a class="link" href="#hand-ins">{t!("class-title")}</a></span>
            </footer>
            {move || asks_to_forget.get().then(|| view! {
                <Modal title=t!("course-forget") button=t!("course-forget-button") on_submit=forget>
                    <p class="course-warning">{t!("course-forget-warning")}</p>
                </Modal>
            })}
        </div>
    }
}

fn finished(lessons: &[Listed]) -> usize {
    lessons.iter().filter(|listed| is_finished(&listed.id())).count()
}

/// The lesson to go on with: one that is under way, or else the first that is not finished.
fn way_in(lessons: &[Listed]) -> Option<impl IntoView + use<>> {
    let mut left = lessons.iter().filter(|listed| !is_finished(&listed.id()));
    let under_way = left.clone().find(|listed| is_started(&listed.id()));
    let (done, count) = (finished(lessons), lessons.len());
    let next = under_way.or(left.next()).map(|next| {
        let words = match (done, under_way) {
            (0, None) => t!("course-start", lesson = next.name()),
            _ => t!("course-continue", lesson = next.name()),
        };
        view! { <a class="button button-primary" href=next.href()>{words} {Icon::FORWARD.draw()}</a> }
    });
    (count > 0).then(
        || view! { <p class="course-way-in">{next} <span>{t!("course-tally", done = done, count = count)}</span></p> },
    )
}

fn course(app: App, course: &Course) -> impl IntoView + use<> {
    let lessons = course.lessons();
    let (done, count) = (finished(&lessons), lessons.len());
    view! {
        <section class="course">
            <header>
                <h3>{course.title()}</h3>
                <small>{format!("{done}/{count}")}</small>
                <progress max=count.max(1).to_string() value=done.to_string() aria-label=course.title()></progress>
            </header>
            <p>{course.summary()}</p>
            <ol>{lessons.iter().map(|listed| lesson(app, listed)).collect_view()}</ol>
        </section>
    }
}

fn lesson(app: App, listed: &Listed) -> impl IntoView + use<> {
    let is_done = is_finished(&listed.id());
    let state = match is_done {
        true => Some(("unseen", t!("course-finished"))),
        false => is_started(&listed.id()).then(|| ("badge", t!("course-started"))),
    };
    let id = listed.id();
    let remove = move |_| {
        forget_linked(&id);
        app.lessons.courses.notify();
        app.toast.set(Some(Toast::Done(t!("course-removed"))));
        bring_into_view(".course-page h2", true);
    };
    let label = t!("course-remove", lesson = listed.name());
    view! {
        <li>
            <a href=listed.href()>
                <span class="tick" class:tick-done=is_done>{Icon::CHECK.draw()}</span>
                <span>{listed.name()}</span>
                {state.map(|(class, words)| view! { " " <span class=class>{words}</span> })}
            </a>
            {listed.is_linked().then(|| view! { <IconButton icon=Icon::CLOSE label=label on:click=remove /> })}
        </li>
    }
}
