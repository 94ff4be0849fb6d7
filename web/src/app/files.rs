//! The scenario's files, each of which has a tab in the editor. What is typed there is written back into the text.

use std::time::Duration;

use leptos::prelude::*;
use skewlab_phrase::Phrase;
use skewlab_view::{Action, Change, File, Request};

use super::{App, Toast};
use crate::host::Editor;
use crate::i18n::say;

#[derive(Clone, Copy, Default)]
pub struct Files {
    pub all: RwSignal<Vec<File>>,
    /// The name on the tab that is showing, unless that is the scenario's own.
    pub open: RwSignal<Option<String>>,
    /// Typed, and waiting for a pause.
    unsent: StoredValue<Option<File>>,
    /// How many writes are on their way into the text.
    in_flight: StoredValue<usize>,
}

impl App {
    pub fn file_editor(self) -> Editor {
        self.host().file_editor
    }

    pub fn show_file(self, name: Option<String>) {
        self.send_file();
        let files = self.files.all.read_untracked();
        if let Some(file) = files.iter().find(|file| Some(&file.name) == name.as_ref()) {
            self.file_editor().open(&file.text, &file.name);
        }
        self.files.open.set(name);
    }

    pub fn add_file(self, name: String) {
        if self.files.all.read_untracked().iter().all(|file| file.name != name) {
            self.send_file();
            self.files.all.write().push(File { name: name.clone(), text: String::new() });
            self.files.unsent.set_value(Some(File { name: name.clone(), text: String::new() }));
        }
        self.show_file(Some(name));
    }

    pub(super) fn on_file_edit(self) {
        const PAUSE_IN_TYPING: Duration = Duration::from_millis(250);
        let file = self.files.open.get_untracked().map(|name| File { name, text: self.file_editor().text() });
        self.files.unsent.set_value(file.clone());
        let send_if_still = move || {
            if *self.files.unsent.read_value() == file {
                self.send_file();
            }
        };
        set_timeout(send_if_still, PAUSE_IN_TYPING);
    }

    fn send_file(self) {
        let Some(file) = self.files.unsent.write_value().take() else { return };
        *self.files.in_flight.write_value() += 1;
        self.enqueue(async move {
            let request = Request::Act { action: Action::SetFile(file), mode: None };
            match self.ask_about_text::<Result<Change, Phrase>>(&request).await {
                Some(Ok(Change { splice, .. })) => self.editor().splice(splice.from, splice.to, &splice.insert),
                Some(Err(refusal)) => self.toast.set(Some(Toast::Refused(say(&refusal)))),
                None => {}
            }
            *self.files.in_flight.write_value() -= 1;
        });
    }

    /// Takes the files of a text that has just been read, as after Undo, unless newer typing is still to reach it.
    pub(super) fn show_files(self, files: Vec<File>) {
        if self.files.unsent.read_value().is_some() || self.files.in_flight.get_value() > 0 {
            return;
        }
        let open = self.files.open.get_untracked();
        match files.iter().find(|file| Some(&file.name) == open.as_ref()) {
            Some(file) if file.text != self.file_editor().text() => self.file_editor().open(&file.text, &file.name),
            Some(_) => {}
            None => self.files.open.set(None),
        }
        self.files.all.set(files);
    }
}
