//! The scenario's files, and their versions.
//!
//! What a step has read has to stay in the text as it was read, or the past would change. So an edit of such a file,
//! `web.yaml`, is kept beside it as the draft `edit-2/web.yaml`. Applying it is the step `cp edit-2/web.yaml web.yaml`,
//! followed by the command that reads it.

mod readers;

use std::collections::BTreeMap;

use skewlab_commands::quote;
use skewlab_manifest::Manifests;
use skewlab_manifest::edit::{self, EditError};
use skewlab_manifest::folder::Files;
use skewlab_view::{File, FileTab};

pub struct Folder<'m> {
    files: &'m Files,
    steps: Vec<&'m str>,
    /// For each file that has any: the names that its later versions are kept under, by their numbers.
    versions: BTreeMap<&'m str, BTreeMap<u32, &'m str>>,
}

/// An edit that no step has applied.
pub struct Draft<'m> {
    pub file: &'m str,
    pub kept_as: &'m str,
    pub text: &'m str,
}

impl Draft<'_> {
    /// The step that puts it in its file's place.
    pub fn copy_command(&self) -> String {
        copy_command(self.kept_as, self.file)
    }
}

fn copy_command(version: &str, file: &str) -> String {
    format!("cp {} {}", quote(version), quote(file))
}

/// The number and the file in `edit-2/web.yaml`.
fn as_version(name: &str) -> Option<(u32, &str)> {
    let (number, file) = name.strip_prefix("edit-")?.split_once('/')?;
    Some((number.parse().ok()?, file))
}

impl<'m> Folder<'m> {
    pub fn of(manifests: &'m Manifests) -> Self {
        static NONE: Files = Files::new();
        let scenario = manifests.scenario.as_ref();
        let files = scenario.map_or(&NONE, |scenario| &scenario.files);
        let steps = scenario.iter().flat_map(|scenario| &scenario.steps).map(|step| step.run.as_str()).collect();
        let mut versions = BTreeMap::<_, BTreeMap<_, _>>::new();
        for name in files.keys() {
            if let Some((number, file)) = as_version(name).filter(|(_, file)| files.contains_key(*file)) {
                versions.entry(file).or_default().insert(number, name.as_str());
            }
        }
        Self { files, steps, versions }
    }

    /// A file's versions share one tab, which shows the latest.
    pub fn tabs(&self) -> Vec<FileTab> {
        let tab = |name: &String| {
            let text = self.draft(name).map_or(&*self.files[self.in_place(name)], |draft| draft.text);
            FileTab { file: File { name: name.clone(), text: text.into() }, unapplied: self.applying(name) }
        };
        self.files.keys().filter(|name| !self.is_in_another_tab(name)).map(tab).collect()
    }

    fn is_in_another_tab(&self, name: &str) -> bool {
        as_version(name).is_some_and(|(_, file)| {
            let is_copied = self.files.contains_key(file) && self.copying_step(name, file).is_some();
            is_copied || self.draft(file).is_some_and(|draft| draft.kept_as == name)
        })
    }

    fn copying_step(&self, version: &str, file: &str) -> Option<usize> {
        let copy = copy_command(version, file);
        self.steps.iter().rposition(|step| *step == copy)
    }

    /// The version that the steps have put in the file's place, or else the file itself.
    fn in_place<'n>(&'n self, file: &'n str) -> &'n str {
        let versions = self.versions.get(file).into_iter().flat_map(BTreeMap::values);
        let copied = versions.filter_map(|version| Some((self.copying_step(version, file)?, *version)));
        copied.max().map_or(file, |(_, version)| version)
    }

    pub fn draft(&self, file: &str) -> Option<Draft<'m>> {
        let (file, versions) = self.versions.get_key_value(file)?;
        let (_, kept_as) = versions.last_key_value()?;
        let is_used = self.steps.iter().any(|step| step.contains(&quote(kept_as)));
        (!is_used).then(|| Draft { file, kept_as, text: &self.files[*kept_as] })
    }

    /// The drafts of the files that a command would read.
    pub fn drafts_for(&self, command: &str) -> Vec<Draft<'m>> {
        let read = self.versions.keys().filter(|file| readers::reads(command, file, self.files));
        read.filter_map(|file| self.draft(file)).collect()
    }

    /// The steps that apply a file's draft, if it has one. The drafts of what else they read are applied with it.
    pub fn applying(&self, file: &str) -> Option<Vec<String>> {
        let own = self.draft(file)?;
        let again = readers::apply_again(&self.steps, file, self.files);
        let others = again.first().map(|command| self.drafts_for(command)).unwrap_or_default();
        let others = others.iter().filter(|draft| draft.file != file);
        Some(std::iter::once(&own).chain(others).map(Draft::copy_command).chain(again).collect())
    }

    /// The scenario's `text` with a file written, so that the steps so far do what they did.
    pub fn write(&self, text: &str, File { name, text: content }: &File) -> Result<String, EditError> {
        let in_place = self.in_place(name);
        let is_unchanged = self.files.get(in_place) == Some(content);
        match self.draft(name) {
            Some(draft) if is_unchanged => edit::remove_file(text, draft.kept_as),
            Some(draft) => edit::set_file(text, draft.kept_as, content),
            None if is_unchanged => Ok(text.into()),
            None if self.has_been_read(name) => edit::set_file(text, &self.next_version(name), content),
            None => edit::set_file(text, name, content),
        }
    }

    /// The scenario's `text` with a file written, so that the steps which read it replay with the new content.
    pub fn rewrite(&self, text: &str, File { name, text: content }: &File) -> Result<String, EditError> {
        let text = edit::set_file(text, self.in_place(name), content)?;
        match self.draft(name) {
            Some(draft) => edit::remove_file(&text, draft.kept_as),
            None => Ok(text),
        }
    }

    fn has_been_read(&self, file: &str) -> bool {
        let is_reader = |step: &&str| readers::changes_something(step) && readers::reads(step, file, self.files);
        self.files.contains_key(file) && (self.in_place(file) != file || self.steps.iter().any(is_reader))
    }

    fn next_version(&self, file: &str) -> String {
        let latest = self.versions.get(file).and_then(|versions| versions.keys().last().copied());
        format!("edit-{}/{file}", latest.unwrap_or(1).saturating_add(1))
    }
}
