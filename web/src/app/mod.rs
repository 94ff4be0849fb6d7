//! The page's state, and what can be done to it. The editor's text is the source; the rest follows from it.

mod attempt;
mod documents;
mod driver;
mod files;
mod hand_ins;
mod lessons;
mod linking;
mod options;
mod playing;
mod presenting;
mod repository;

use std::collections::BTreeSet;

use leptos::prelude::*;
use skewlab_phrase::Phrase;
use skewlab_view::{Action, Board, Change, Details, Lens, Link, Mode, Place, Problem, Request, Scenario, Subject};
use wasm_bindgen::closure::Closure;

pub use documents::{EKS_EXAMPLE, EXAMPLE, KARPENTER_EXAMPLE, LOAD_EXAMPLE, save_file};
pub use driver::Wait;
pub use lessons::{OpenLesson, Purpose};
pub use presenting::{Deck, Slide};

use crate::host::{Drafts, Editor, Engine};
use crate::i18n::{pick, say, t};

/// The part of the page that a narrow screen shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Lesson,
    Editor,
    Board,
    Inspector,
    Timeline,
}

/// A passing word on what has just happened.
#[derive(Clone, PartialEq)]
pub enum Toast {
    Changed {
        mode: Mode,
        summary: String,
    },
    /// The change was made, and a step now fails.
    Failed {
        step: usize,
        complaint: String,
    },
    Done(String),
    Refused(String),
}

/// Something wrong that stays on screen until it is dismissed or mended.
#[derive(Clone, PartialEq)]
pub enum Alert {
    BadLink(String),
    BadLesson(String),
    /// A download failed, and may work the next time.
    LessonNotLoaded(String),
    Crash(String),
}

#[derive(Clone)]
struct Host {
    editor: Editor,
    file_editor: Editor,
    rendered_editor: Editor,
    engine: Engine,
    /// Makes the link to a long text, which would hold up the other.
    linker: Engine,
    drafts: Drafts,
}

#[derive(Clone, Copy)]
pub struct App {
    pub scenario: RwSignal<Scenario>,
    pub board: RwSignal<Board>,
    pub problems: RwSignal<Vec<Problem>>,
    /// Whether look-alike characters may be the cause of them.
    pub is_repairable: RwSignal<bool>,
    pub files: files::Files,
    pub repository: repository::Repositories,
    pub lessons: lessons::Lessons,
    pub presenting: presenting::Presenting,
    /// The text has errors, so the board is that of the last good text.
    pub stale: RwSignal<bool>,
    /// The board does not show the text yet.
    pub busy: RwSignal<bool>,
    /// What to show of a request that takes long, or that the user cancelled.
    pub wait: RwSignal<Option<Wait>>,
    /// The search and the filters of a folded board. [`App::look`] changes it.
    pub lens: RwSignal<Lens>,
    /// `None` while that of a long text is being made.
    pub link: RwSignal<Option<Link>>,
    pub moment: RwSignal<usize>,
    pub selected: RwSignal<Option<Subject>>,
    pub details: RwSignal<Option<Details>>,
    /// The pods that the latest change moved, as `namespace/name`.
    pub moved: RwSignal<BTreeSet<String>>,
    /// Zones whose last node was dragged away. They stay on the board so that it can be dragged back.
    pub emptied_zones: RwSignal<BTreeSet<String>>,
    /// Notifies when another scenario takes this one's place.
    pub replaced: Trigger,
    /// The switch. `None` leaves each control its own default.
    pub mode: RwSignal<Option<Mode>>,
    pub pane: RwSignal<Pane>,
    pub toast: RwSignal<Option<Toast>>,
    pub alert: RwSignal<Option<Alert>>,
    pub can_undo: RwSignal<bool>,
    pub can_redo: RwSignal<bool>,
    /// Whether the text has been changed since it was opened.
    edited: StoredValue<bool>,
    /// The fragment that the draft is kept under. `None` until the first text has been opened.
    filed_under: StoredValue<Option<String>>,
    host: StoredValue<Option<Host>, LocalStorage>,
    work: StoredValue<driver::Work, LocalStorage>,
}

pub fn use_app() -> App {
    expect_context()
}

impl App {
    pub fn start() -> Self {
        let app = Self {
            scenario: RwSignal::default(),
            board: RwSignal::default(),
            problems: RwSignal::default(),
            is_repairable: RwSignal::default(),
            files: files::Files::default(),
            repository: repository::Repositories::default(),
            lessons: lessons::Lessons::new(),
            presenting: presenting::Presenting::default(),
            stale: RwSignal::default(),
            busy: RwSignal::new(true),
            wait: RwSignal::default(),
            lens: RwSignal::default(),
            link: RwSignal::default(),
            moment: RwSignal::default(),
            selected: RwSignal::default(),
            details: RwSignal::default(),
            moved: RwSignal::default(),
            emptied_zones: RwSignal::default(),
            replaced: Trigger::new(),
            mode: RwSignal::default(),
            pane: RwSignal::new(Pane::Board),
            toast: RwSignal::default(),
            alert: RwSignal::default(),
            can_undo: RwSignal::default(),
            can_redo: RwSignal::default(),
            edited: StoredValue::default(),
            filed_under: StoredValue::default(),
            host: StoredValue::new_local(None),
            work: StoredValue::new_local(driver::Work::default()),
        };
        let on_change = Closure::<dyn Fn()>::new(move || app.on_edit()).into_js_value();
        let editor = Editor::new(on_change);
        editor.set_before_replacing(Closure::<dyn Fn()>::new(move || app.before_replacing()).into_js_value());
        let on_change = Closure::<dyn Fn()>::new(move || app.on_file_edit()).into_js_value();
        let file_editor = Editor::new(on_change);
        let engine = Engine::new();
        engine.set_on_progress(
            Closure::<dyn Fn(Vec<u8>)>::new(move |bytes: Vec<u8>| app.on_progress(&bytes)).into_js_value(),
        );
        let rendered_editor = Editor::new(Closure::<dyn Fn()>::new(|| {}).into_js_value());
        let (linker, drafts) = (Engine::new(), Drafts::new());
        app.host.set_value(Some(Host { editor, file_editor, rendered_editor, engine, linker, drafts }));
        provide_context(app);
        app.follow_address_bar();
        app.keep_typing_over_reloads();
        app.judge_each_run();
        app.keep_slides_with_text();
        app
    }

    fn host(self) -> Host {
        self.host.get_value().expect("the host is set as the page starts")
    }

    pub fn editor(self) -> Editor {
        self.host().editor
    }

    fn on_edit(self) {
        self.edited.set_value(true);
        self.text_typed();
    }

    pub fn undo(self) {
        self.editor().undo();
        self.toast.set(None);
        self.play_at_once();
    }

    pub fn redo(self) {
        self.editor().redo();
        self.play_at_once();
    }

    pub fn act(self, action: Action) {
        self.send_file();
        self.enqueue(self.act_now(action));
    }

    /// For a job that has its turn already.
    pub fn act_now(self, action: Action) -> impl Future<Output = ()> {
        let (mode, moment) = (self.mode.get_untracked(), self.moment_seen());
        async move {
            match self.ask_about_text::<Result<Change, Phrase>>(&Request::Act { action, mode, moment }).await {
                Some(Ok(change)) => self.apply(change),
                Some(Err(refusal)) => self.toast.set(Some(Toast::Refused(say(&refusal)))),
                None => {}
            }
        }
    }

    /// The moment for a request to act from. The last stays the last while earlier clicks add their steps.
    pub fn moment_seen(self) -> usize {
        untrack(|| if self.moment.get() < self.last_moment() { self.moment.get() } else { usize::MAX })
    }

    /// Makes the change, and says how it went once it has been played.
    pub fn apply(self, Change { splice, mode, summary }: Change) {
        if self.refuses_changes() {
            return;
        }
        let steps_before = self.scenario.read_untracked().steps.clone();
        self.editor().splice(splice.from, splice.to, &splice.insert);
        self.play_at_once();
        let revision = self.revision();
        self.enqueue(async move {
            if self.revision() != revision || self.stale.get_untracked() {
                return;
            }
            let toast = match self.scenario.read_untracked().new_failure(&steps_before) {
                Some((step, failed)) => Toast::Failed { step, complaint: failed.complaint().into() },
                None => Toast::Changed { mode, summary: say(&summary) },
            };
            self.toast.set(Some(toast));
        });
    }

    pub fn select(self, subject: Option<Subject>) {
        if subject.is_some() {
            self.pane.set(Pane::Inspector);
        }
        self.selected.set(subject);
        self.show_selection_in_address();
        self.refresh_details();
    }

    pub fn is_selected(self, subject: &Subject) -> bool {
        self.selected.with(|selected| selected.as_ref() == Some(subject))
    }

    pub fn last_moment(self) -> usize {
        self.scenario.with(|scenario| scenario.timeline.last())
    }

    pub fn go_to(self, moment: usize) {
        self.moment.set(moment.min(untrack(|| self.last_moment())));
        self.refresh_board();
    }

    pub fn reveal(self, place: &Place) {
        self.pane.set(Pane::Editor);
        self.scroll_to(place);
    }

    /// As [`Self::reveal`], and leaves the panes as they are.
    pub fn scroll_to(self, place: &Place) {
        self.show_file(place.file.clone());
        let Some((editor, from, to)) = self.in_editor(place) else { return };
        // The editor can scroll only once its pane is showing.
        request_animation_frame(move || editor.reveal(from, to));
    }

    /// The editor that has a place, and its offsets in that. `None` if it is in a file that is not open.
    fn in_editor(self, Place { file, line, from, to }: &Place) -> Option<(Editor, usize, usize)> {
        if file.is_none() {
            return Some((self.editor(), *from, *to));
        }
        let editor = (*self.files.open.read_untracked() == *file).then(|| self.file_editor())?;
        let (from, to) = (editor.offset_at(*line, *from), editor.offset_at(*line, *to));
        Some((editor, from, to))
    }

    pub fn title(self) -> String {
        self.given_title().unwrap_or_else(|| t!("page-untitled"))
    }

    pub fn given_title(self) -> Option<String> {
        match &*self.lessons.open.read() {
            Some(open) => open.lesson.title.as_ref().map(pick).or_else(|| open.id.clone()),
            None => self.scenario.read().title.as_ref().map(pick),
        }
    }
}
