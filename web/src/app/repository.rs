//! A folder in the page: opening it, choosing an environment, and the rendered result.

use leptos::prelude::*;
use leptos::task::spawn_local;
use skewlab_phrase::Phrase;
use skewlab_view::{Action, Environment, File, Opened, Repository, Request, TEXT_LIMIT};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use super::{App, Pane, Toast};
use crate::host::{self, Editor, Folder};
use crate::i18n::{say, t};

#[derive(Clone, Copy, Default)]
pub struct Repositories {
    /// That of the text, if it has one.
    pub open: RwSignal<Option<Repository>>,
    /// Whether the editor's pane shows the rendered objects, and not their files.
    pub shows_rendered: RwSignal<bool>,
    /// Whether the next text that is read is a new one, or has another environment.
    is_new: StoredValue<bool>,
}

impl App {
    pub fn rendered_editor(self) -> Editor {
        self.host().rendered_editor
    }

    /// `chosen` is a `DataTransfer` or a `FileList`. False if it has only loose files.
    pub fn open_folder(self, chosen: &JsValue, add: bool) -> bool {
        let Some(reading) = host::folder_in(chosen, TEXT_LIMIT as f64) else { return false };
        spawn_local(async move {
            match JsFuture::from(reading).await {
                Ok(folder) => self.enqueue(self.take_folder(folder.unchecked_into(), add)),
                Err(error) => {
                    let cause = error.unchecked_into::<js_sys::Error>().message().into();
                    self.toast.set(Some(Toast::Refused(cause)));
                }
            }
        });
        true
    }

    async fn take_folder(self, folder: Folder, add: bool) {
        let files: Vec<_> =
            folder.paths().into_iter().zip(folder.texts()).map(|(name, text)| File { name, text }).collect();
        if self.take_hand_ins(&files) {
            return;
        }
        let request = Request::OpenFolder { name: folder.name(), files, add };
        match self.ask_about_text::<Result<Opened, Phrase>>(&request).await {
            Some(Ok(Opened { text, passed_over })) => {
                if add {
                    self.editor().change(&text, true)
                } else {
                    self.replace_text(&text)
                }
                self.expect_new_repository();
                let said = || Toast::Done(t!("repository-passed-over", count = passed_over));
                self.toast.set((passed_over > 0).then(said));
            }
            Some(Err(refusal)) => self.toast.set(Some(Toast::Refused(say(&refusal)))),
            None => {}
        }
    }

    pub(super) fn expect_new_repository(self) {
        self.repository.is_new.set_value(true);
    }

    /// Takes that of a text that has just been read. A new one opens at the file that people edit.
    pub(super) fn show_repository(self, repository: Option<Repository>) {
        if std::mem::take(&mut *self.repository.is_new.write_value()) {
            let is_showing_a_file = self.repository.open.read_untracked().is_some();
            if repository.is_some() || is_showing_a_file {
                self.show_file(repository.as_ref().and_then(|repository| repository.main_file.clone()));
            }
            if repository.as_ref().is_some_and(|repository| repository.asks) {
                self.pane.set(Pane::Editor);
            }
        }
        if *self.repository.open.read_untracked() != repository {
            self.repository.open.set(repository);
        }
        let shows_rendered = self.repository.shows_rendered.get_untracked();
        self.show_rendered(shows_rendered && self.repository.open.read_untracked().is_some());
    }

    pub fn show_rendered(self, shows: bool) {
        if self.repository.shows_rendered.get_untracked() != shows {
            self.repository.shows_rendered.set(shows);
        }
        if shows {
            self.send_file();
            self.enqueue(async move {
                let text = self.ask::<String>(&Request::Rendered).await;
                if let Some(text) = text.filter(|text| *text != self.rendered_editor().text()) {
                    self.rendered_editor().show(&text, "rendered.yaml");
                }
            });
        }
    }

    pub fn with_environments(self, then: impl FnOnce(Vec<Environment>) + 'static) {
        self.enqueue(async move {
            match self.ask::<Result<Vec<Environment>, Phrase>>(&Request::Environments).await {
                Some(Ok(environments)) => then(environments),
                Some(Err(fault)) => self.toast.set(Some(Toast::Refused(say(&fault)))),
                None => {}
            }
        });
    }

    pub fn deploy(self, environment: Environment) {
        self.act(Action::Deploy(environment));
        self.expect_new_repository();
    }
}
