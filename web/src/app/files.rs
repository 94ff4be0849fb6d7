//! The scenario's files, each of which opens in the editor. What is typed there is written back into the text.

use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use skewlab_phrase::Phrase;
use skewlab_view::{Action, Change, File, FileTab, Problem, Request};

use super::{App, Toast};
use crate::host::{self, Editor};
use crate::i18n::say;

#[derive(Clone, Copy, Default)]
pub struct Files {
    pub all: RwSignal<Vec<FileTab>>,
    /// The name on the tab that is showing, unless that is the scenario's own.
    pub open: RwSignal<Option<String>>,
    /// All that the editors mark, in whichever file.
    pub(super) marked: StoredValue<Vec<Problem>>,
    /// Typed, and waiting for a pause.
    unsent: StoredValue<Option<File>>,
    /// What was last typed or added, whether or not it has reached the text.
    latest: StoredValue<Option<File>>,
    /// How many writes are on their way into the text.
    in_flight: StoredValue<usize>,
}

impl Files {
    fn is_text_behind(self) -> bool {
        self.unsent.read_value().is_some() || self.in_flight.get_value() > 0
    }

    /// The commands that would apply the file whose tab is showing, if it has been edited since a step read it.
    pub fn unapplied(self) -> Option<Vec<String>> {
        let open = self.open.get()?;
        self.all.read().iter().find(|tab| tab.file.name == open)?.unapplied.clone()
    }
}

/// Counts a write as over once its job has ended, or has been dropped by Cancel.
struct Flight(StoredValue<usize>);

impl Drop for Flight {
    fn drop(&mut self) {
        *self.0.write_value() -= 1;
    }
}

impl App {
    pub fn file_editor(self) -> Editor {
        self.host().file_editor
    }

    pub fn show_file(self, name: Option<String>) {
        self.send_file();
        self.show_rendered(false);
        let is_named = |tab: &&FileTab| Some(&tab.file.name) == name.as_ref();
        let file = self.files.all.read_untracked().iter().find(is_named).map(|tab| tab.file.clone());
        // Opening it again would lose its history.
        let is_open = |file: &File| *self.files.open.read_untracked() == name && file.text == self.file_editor().text();
        if let Some(file) = file.as_ref().filter(|file| !is_open(file)) {
            self.file_editor().open(&file.text, &file.name);
        }
        self.files.open.set(file.map(|file| file.name));
        self.mark_problems(&self.files.marked.get_value());
    }

    pub fn add_file(self, name: String) {
        if self.files.all.read_untracked().iter().all(|tab| tab.file.name != name) {
            self.send_file();
            self.write_file(File { name: name.clone(), text: String::new() });
        }
        self.show_file(Some(name));
    }

    pub(super) fn on_file_edit(self) {
        const PAUSE_IN_TYPING: Duration = Duration::from_millis(250);
        let Some(name) = self.files.open.get_untracked() else { return };
        let file = File { name, text: self.file_editor().text() };
        if self.files.all.read_untracked().iter().any(|tab| tab.file == file) {
            return;
        }
        self.write_file(file.clone());
        // The board follows a repository's files as it does the scenario's own text.
        if self.repository.open.read_untracked().is_some() && self.files.in_flight.get_value() == 0 {
            return self.send_file();
        }
        let send_if_still = move || {
            if self.files.unsent.read_value().as_ref() == Some(&file) {
                self.send_file();
            }
        };
        set_timeout(send_if_still, PAUSE_IN_TYPING);
    }

    /// Its tab has the content at once, and the text once it has been [sent](Self::send_file).
    fn write_file(self, file: File) {
        self.files.all.update(|tabs| match tabs.iter_mut().find(|tab| tab.file.name == file.name) {
            Some(tab) => tab.file = file.clone(),
            None => tabs.push(FileTab { file: file.clone(), unapplied: None }),
        });
        self.files.latest.set_value(Some(file.clone()));
        self.files.unsent.set_value(Some(file));
    }

    /// Only the worker can write a file into the text, and a page that is going cannot wait for it.
    pub(super) fn keep_typing_over_reloads(self) {
        window_event_listener(ev::pagehide, move |_| {
            if let Some(file) = self.files.latest.get_value().filter(|_| self.files.is_text_behind()) {
                host::keep_typed_file(&file.name, &file.text);
            }
        });
        if let Ok([name, text]) = <[String; 2]>::try_from(host::take_typed_file()) {
            self.enqueue(async move {
                self.write_file(File { name: name.clone(), text });
                self.show_file(Some(name));
            });
        }
    }

    pub fn send_file(self) {
        let Some(file) = self.files.unsent.write_value().take() else { return };
        *self.files.in_flight.write_value() += 1;
        let flight = Flight(self.files.in_flight);
        let request =
            Request::Act { action: Action::SetFile(file), mode: self.mode.get_untracked(), moment: usize::MAX };
        self.enqueue(async move {
            match self.ask_about_text::<Result<Change, Phrase>>(&request).await {
                Some(Ok(Change { splice, .. })) => self.editor().splice(splice.from, splice.to, &splice.insert),
                Some(Err(refusal)) => self.toast.set(Some(Toast::Refused(say(&refusal)))),
                None => {}
            }
            drop(flight);
            if self.repository.open.read_untracked().is_some() {
                self.send_file();
            }
        });
    }

    /// Takes the files of a text that has just been read, as after Undo, unless newer typing is still to reach it.
    pub(super) fn show_files(self, files: Vec<FileTab>) {
        if self.files.is_text_behind() {
            return;
        }
        let changed = self.changed_in_repository(&files);
        changed.iter().for_each(|file| self.show_file(Some(file.name.clone())));
        self.files.all.set(files);
        if let Some(file) = changed {
            return self.file_editor().change(&file.text, true);
        }
        let (files, open) = (self.files.all.get_untracked(), self.files.open.get_untracked());
        match files.iter().map(|tab| &tab.file).find(|file| Some(&file.name) == open.as_ref()) {
            Some(file) if file.text != self.file_editor().text() => self.file_editor().open(&file.text, &file.name),
            Some(_) => {}
            None => self.files.open.set(None),
        }
    }

    /// The one file that a control has edited, or Undo. It is shown, unless the user is looking at something else.
    fn changed_in_repository(self, files: &[FileTab]) -> Option<File> {
        let is_on_a_file =
            self.files.open.read_untracked().is_some() && !self.repository.shows_rendered.get_untracked();
        let before = self.files.all.read_untracked();
        let is_same_repository = self.repository.open.read_untracked().is_some() && before.len() == files.len();
        let mut changed = before.iter().zip(files).filter(|(old, new)| old.file != new.file);
        let (old, new) = changed.next()?;
        let is_alone = changed.next().is_none() && old.file.name == new.file.name;
        (is_on_a_file && is_same_repository && is_alone).then(|| new.file.clone())
    }
}
