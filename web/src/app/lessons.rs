//! Going into a lesson and out of it. Meanwhile the user's own text is set aside, and the editor holds the attempt.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use skewlab_phrase::Phrase;
use skewlab_view::{Attempt, Lesson, LessonRequest, Link, Request};
use wasm_bindgen::JsCast;

use super::documents::show_fragment;
use super::{Alert, App, Pane};
use crate::host::lessons::{self as store, Course, Listed, message_of};
use crate::host::{self, teaching};
use crate::i18n::{pick, say, t};

/// A longer text is not read twice only to learn that it is no lesson. If it is one, the editor offers to play it.
const LONGEST_PLAYED_AT_ONCE: usize = 1 << 20;

#[derive(Clone, PartialEq)]
pub struct OpenLesson {
    /// Absent unless it is hosted.
    pub id: Option<String>,
    pub source: String,
    pub lesson: Lesson,
    pub purpose: Purpose,
}

/// Only the reader's own attempt is resumed and kept.
#[derive(Clone, PartialEq)]
pub enum Purpose {
    Own,
    Presented,
    /// A student's hand-in, with the choice made at each step.
    Reviewed {
        name: String,
        attempt: String,
        choices: Vec<u32>,
    },
}

impl OpenLesson {
    pub(super) fn own(id: Option<String>, source: String, lesson: Lesson) -> Self {
        Self { id, source, lesson, purpose: Purpose::Own }
    }

    /// Its name on the course page and in the reader's progress.
    pub fn key(&self) -> String {
        self.id.clone().unwrap_or_else(|| store::fingerprint_of(&self.source))
    }
}

/// The user's own text, while a lesson has the editor.
struct SetAside {
    text: String,
    edited: bool,
}

#[derive(Clone, Copy)]
pub struct Lessons {
    pub open: RwSignal<Option<Arc<OpenLesson>>>,
    /// Whether the course page covers the panes.
    pub shows_course: RwSignal<bool>,
    /// Whether the trainer's table of hand-ins stands in its place.
    pub shows_class: RwSignal<bool>,
    /// `None` until the index has been read.
    pub courses: RwSignal<Option<Result<Vec<Course>, String>>, LocalStorage>,
    pub attempt: RwSignal<Attempt>,
    /// For each step, the reader's choice, from 1, or 0 for none.
    pub predictions: RwSignal<Vec<u32>>,
    /// How many steps the reader has read to the end of.
    pub read_past: RwSignal<usize>,
    pub hints_shown: RwSignal<usize>,
    pub shows_solution: RwSignal<bool>,
    /// One of the player's buttons changed the text, and the result is not in yet.
    pub(super) awaited: StoredValue<bool>,
    /// The revision of the text that `attempt` is of.
    pub(super) judged: StoredValue<Option<u64>>,
    set_aside: StoredValue<Option<SetAside>>,
}

impl Lessons {
    pub(super) fn new() -> Self {
        Self {
            open: RwSignal::default(),
            shows_course: RwSignal::default(),
            shows_class: RwSignal::default(),
            courses: RwSignal::new_local(None),
            attempt: RwSignal::default(),
            predictions: RwSignal::default(),
            read_past: RwSignal::default(),
            hints_shown: RwSignal::default(),
            shows_solution: RwSignal::default(),
            awaited: StoredValue::default(),
            judged: StoredValue::default(),
            set_aside: StoredValue::default(),
        }
    }

    pub fn is_open(self) -> bool {
        self.open.read().is_some()
    }

    /// Whether the address bar names a lesson or the course page, and is to be left so.
    pub(super) fn hold_address(self) -> bool {
        untrack(|| self.is_open() || self.shows_course.get())
    }

    /// Every hosted lesson, in the order of the index.
    pub fn listed(self) -> Vec<Listed> {
        self.courses.read().iter().flatten().flatten().flat_map(Course::lessons).collect()
    }

    /// The lessons that came by link, and then the site's courses.
    pub fn all_courses(self) -> Vec<Course> {
        store::linked_course().into_iter().chain(self.courses.get().into_iter().flatten().flatten()).collect()
    }

    pub(super) fn begin(self, predictions: Vec<u32>) {
        self.predictions.set(predictions);
        self.read_past.set(0);
        self.hints_shown.set(0);
        self.shows_solution.set(false);
    }

    async fn read_index(self) {
        let courses = store::read_courses().await.map_err(message_of);
        let courses = courses.map(|list| js_sys::Array::from(&list).iter().map(JsCast::unchecked_into).collect());
        self.courses.set(Some(courses));
    }
}

impl App {
    /// Follows `#lesson=ID`, `#course` and the fragments of hand-ins, and leaves them for any other fragment.
    /// Gives whether a text is showing, or `None` if the fragment has yet to be opened.
    pub(super) async fn follow_lesson_route(self, fragment: &str) -> Option<bool> {
        let (route, was_away) = (fragment.split('&').next().unwrap_or_default(), self.lessons.hold_address());
        let id = route.strip_prefix("lesson=");
        let is_review = route.starts_with("hand-in.") || route.starts_with("hand-in=");
        let is_class = is_review || route == "hand-ins";
        let is_ours = route == "course" || is_class || id.is_some();
        self.set_presenting(teaching::is_presenting());
        if is_ours {
            // A run that ended after the click has put its own link there.
            show_fragment(fragment, true);
        }
        if let Some(id) = id {
            let id = js_sys::decode_uri_component(id).map_or_else(|_| id.into(), String::from);
            let Err(fault) = self.open_hosted(&id).await else { return Some(true) };
            self.alert.set(Some(Alert::LessonNotLoaded(t!("lesson-broken", name = id, fault = fault))));
        }
        self.toast.set(None);
        if is_review && self.review(route).await {
            return Some(true);
        }
        if is_ours {
            self.set_presenting(false);
        }
        if is_class {
            show_fragment("hand-ins", false);
        }
        self.leave_lesson();
        self.lessons.shows_class.set(is_class);
        self.lessons.shows_course.set(is_ours);
        let own = self.filed_under.get_value();
        if is_ours {
            return Some(own.is_some());
        }
        // The text that was set aside has its private values, which its link lacks.
        (was_away && own.is_some_and(|own| route.is_empty() || own == route)).then_some(false)
    }

    /// Follows the address again.
    pub fn retry_lesson(self) {
        self.alert.set(None);
        self.enqueue(async move { _ = self.follow_lesson_route(&host::fragment()).await });
    }

    /// Reads the index, and then the files of those lessons that it gives no title.
    pub fn list_courses(self) {
        spawn_local(async move {
            self.lessons.read_index().await;
            for listed in untrack(|| self.lessons.listed()).into_iter().filter(|listed| listed.title().is_none()) {
                let Some(source) = listed.read().await.ok().and_then(|source| source.as_string()) else { continue };
                self.enqueue(async move {
                    if let Ok(Lesson { title: Some(title), .. }) = self.read_lesson(&source).await {
                        listed.entitle(&pick(&title));
                        self.lessons.courses.notify();
                    }
                });
            }
        });
    }

    pub(super) async fn read_lesson(self, source: &str) -> Result<Lesson, String> {
        let request = Request::Lesson(LessonRequest::Open(source.into()));
        self.ask(&request).await.unwrap_or_else(|| Err(t!("lesson-engine-stopped")))
    }

    async fn open_hosted(self, id: &str) -> Result<(), String> {
        let find = || untrack(|| self.lessons.listed()).into_iter().find(|listed| listed.id() == id);
        if find().is_none() {
            self.lessons.read_index().await;
        }
        self.lessons.courses.get_untracked().transpose()?;
        let listed = find().ok_or_else(|| t!("lesson-not-listed"))?;
        let source = listed.read().await.map_err(message_of)?.as_string().unwrap_or_default();
        if teaching::take_edit() {
            self.replace_text(&source);
            return Ok(());
        }
        let lesson = self.read_lesson(&source).await?;
        self.enter(OpenLesson::own(Some(id.into()), source, lesson)).await;
        Ok(())
    }

    /// For the text of the address bar's link. A lesson joins the course page. Only a job may call this.
    pub async fn play_if_lesson(self, text: &str) -> bool {
        if text.len() > LONGEST_PLAYED_AT_ONCE || teaching::take_edit() {
            return false;
        }
        let Some(lesson) = self.read_lesson(text).await.ok().filter(|it| it.is_for_a_reader) else { return false };
        store::keep_linked(text, &host::fragment(), lesson.title.iter().flat_map(|title| title.0.clone()).collect());
        self.enter(OpenLesson::own(None, text.into(), lesson)).await;
        true
    }

    /// Plays what is in the editor, as an author does to try it.
    pub fn play_text_as_lesson(self) {
        self.enqueue(async move {
            let source = self.editor().text();
            match self.read_lesson(&source).await {
                Ok(lesson) => self.enter(OpenLesson::own(None, source, lesson)).await,
                Err(fault) => {
                    let name = untrack(|| self.title());
                    self.alert.set(Some(Alert::BadLesson(t!("lesson-broken", name = name, fault = fault))));
                }
            }
        });
    }

    pub(super) async fn enter(self, mut open: OpenLesson) {
        store::load_markdown().await;
        let lessons = self.lessons;
        self.save_draft();
        if lessons.open.read_untracked().is_none() && self.filed_under.read_value().is_some() {
            lessons.set_aside.set_value(Some(SetAside { text: self.editor().text(), edited: self.edited.get_value() }));
        }
        if open.purpose == Purpose::Own && self.presenting.is_on.get_untracked() {
            open.purpose = Purpose::Presented;
        }
        let is_resumed = self.take_up(&open).await;
        lessons.attempt.set(Attempt::default());
        lessons.awaited.set_value(false);
        lessons.open.set(Some(Arc::new(open)));
        lessons.shows_course.set(false);
        self.pane.set(Pane::Lesson);
        self.start_afresh();
        if let Some(steps) = host::linked_step().filter(|_| !is_resumed && !self.presenting.is_on.get_untracked()) {
            self.rewind_lesson(steps, false);
            // No one pressed a button, so an embed must not take its host's focus.
            lessons.awaited.set_value(false);
        }
        store::bring_into_view(".lesson-title", !host::is_embed());
    }

    /// Puts the attempt to go on with in the editor. False if that is the lesson's bare start.
    async fn take_up(self, open: &OpenLesson) -> bool {
        let lessons = self.lessons;
        let (saved, carried) = match &open.purpose {
            Purpose::Own => (store::saved_attempt(&open.source), self.carried_attempt().await),
            Purpose::Presented => (None, None),
            Purpose::Reviewed { attempt, choices, .. } => {
                self.editor().open(attempt, "scenario.yaml");
                lessons.begin(choices.clone());
                lessons.read_past.set(open.lesson.steps.len());
                return true;
            }
        };
        self.editor().open(&saved.as_ref().map_or_else(|| open.lesson.start.clone(), |it| it.text()), "scenario.yaml");
        lessons.begin(Vec::new());
        if let Some((_, text)) = &carried {
            // As a change, so that Undo brings back the attempt that this browser had.
            self.editor().change(text, false);
        }
        let Some(resumed) = carried.map(|(attempt, _)| attempt).or(saved) else { return false };
        lessons.predictions.set(resumed.predictions());
        lessons.read_past.set(resumed.read_past());
        true
    }

    /// The work that an embed has sent along in the address, and its text.
    async fn carried_attempt(self) -> Option<(store::SavedAttempt, String)> {
        let carried = store::take_carried_attempt()?;
        match self.ask::<Result<String, Phrase>>(&Request::OpenLink(carried.text())).await? {
            Ok(text) => Some((carried, text)),
            Err(fault) => {
                self.alert.set(Some(Alert::BadLink(say(&fault))));
                None
            }
        }
    }

    /// The address of the whole page. In a lesson it carries the reader's work, which a frame cannot store.
    pub fn whole_page(self) -> String {
        let (lessons, address) = (self.lessons, host::whole_page());
        let predictions = lessons.predictions.read();
        match (&*self.link.read(), lessons.open.get()) {
            (Some(Link::Ready { fragment, .. }), Some(open)) if self.is_begun(&open) => {
                address + &store::carrying_attempt(fragment, &predictions, lessons.read_past.get())
            }
            _ => address,
        }
    }

    fn is_begun(self, open: &OpenLesson) -> bool {
        self.editor().text() != open.lesson.start || !self.lessons.predictions.read_untracked().is_empty()
    }

    /// Keeps the attempt, and puts the user's own text back.
    pub(super) fn leave_lesson(self) {
        if !self.save_attempt() {
            return;
        }
        self.lessons.open.set(None);
        if self.presenting.shown.read_untracked().is_some() {
            self.set_presenting(true);
        }
        let own = self.lessons.set_aside.write_value().take();
        self.editor().open(own.as_ref().map_or("", |own| &own.text), "scenario.yaml");
        self.edited.set_value(own.is_some_and(|own| own.edited));
        self.pane.set(Pane::Board);
        self.start_afresh();
    }

    /// False if no lesson is open.
    pub(super) fn save_attempt(self) -> bool {
        let Some(open) = self.lessons.open.get_untracked() else { return false };
        if open.purpose != Purpose::Own {
            return true;
        }
        let text = self.is_begun(&open).then(|| self.editor().text());
        let (predictions, read_past) =
            (self.lessons.predictions.get_untracked(), self.lessons.read_past.get_untracked());
        store::save_attempt(open.id.as_deref(), &open.source, text.as_deref(), &predictions, read_past);
        true
    }
}
