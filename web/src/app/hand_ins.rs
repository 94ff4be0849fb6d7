//! The page's side of hand-ins. Their dialog and the trainer's table are in `web/js/class`, which loads on demand.

use leptos::prelude::*;
use leptos::task::spawn_local;
use skewlab_view::{File, Lesson, Request, Words, encode};
use wasm_bindgen::prelude::*;

use super::lessons::{OpenLesson, Purpose};
use super::{App, Toast};
use crate::host::lessons::message_of;
use crate::host::teaching::{self, Reviewed};
use crate::i18n::t;

/// The `Encode` of `web/js/class/protocol.ts`.
fn encoder() -> JsValue {
    Closure::<dyn Fn(String) -> Vec<u8>>::new(|request| encode(&Request::Class(request))).into_js_value()
}

impl App {
    /// What a call into the part gave, unless the part could not be loaded.
    fn unless_failed(self, outcome: Result<JsValue, JsValue>) -> Option<JsValue> {
        let say_so = |error| self.toast.set(Some(Toast::Refused(t!("hand-in-failed", cause = message_of(error)))));
        outcome.map_err(say_so).ok()
    }

    pub fn hand_in(self) {
        self.send_file();
        // It takes its turn as a job, so that the text has the latest change.
        self.enqueue(async move {
            let Some(open) = self.lessons.open.get_untracked() else { return };
            let (attempt, choices) = (self.editor().text(), self.lessons.predictions.get_untracked());
            spawn_local(async move {
                let id = open.id.as_deref().unwrap_or_default();
                self.unless_failed(teaching::open_hand_in(encoder(), id, &open.source, &attempt, choices).await);
            });
        });
    }

    pub fn show_class(self, page: web_sys::HtmlElement) {
        spawn_local(async move { _ = self.unless_failed(teaching::show_class(encoder(), &page).await) });
    }

    /// Takes files to the trainer's table if most of them are hand-ins, and says whether it did.
    pub(super) fn take_hand_ins(self, files: &[File]) -> bool {
        const LONGEST: usize = 8 << 20;
        let is_one = |text: &str| text.len() < LONGEST && (text.contains("\"HandIn\"") || text.contains("#hand-in.v"));
        let count = files.iter().filter(|file| is_one(&file.text)).count();
        if count == 0 || 2 * count < files.len() {
            return false;
        }
        let (names, texts) = files.iter().map(|file| (file.name.clone(), file.text.clone())).unzip();
        spawn_local(async move { _ = self.unless_failed(teaching::add_to_class(encoder(), names, texts).await) });
        true
    }

    /// Shows the attempt in a hand-in's link, or in a row of the table. False if there is none, and the table says why.
    pub(super) async fn review(self, route: &str) -> bool {
        let reply = self.unless_failed(teaching::reviewed(encoder(), route).await);
        let Some(found) = reply.filter(JsValue::is_object).map(Reviewed::unchecked_from_js) else { return false };
        let source = found.source();
        // Without its lesson there is the cluster to see, and no step or goal to tick off.
        let lesson = self.read_lesson(&source).await.unwrap_or_else(|_| Lesson {
            is_for_a_reader: true,
            title: Some(Words([(); 3].map(|()| found.title()))),
            introduction: Some(Words([(); 3].map(|()| t!("class-lesson-unknown")))),
            start: found.attempt(),
            steps: Vec::new(),
            challenge: None,
        });
        let purpose = Purpose::Reviewed { name: found.name(), attempt: found.attempt(), choices: found.choices() };
        self.enter(OpenLesson { id: None, source, lesson, purpose }).await;
        true
    }
}
