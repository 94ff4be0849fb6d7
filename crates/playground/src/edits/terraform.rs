//! Changes to a node group that Terraform manages, which go through its files.

use skewlab_commands::deploy::{FileEdit, GroupEdit, edit_group};
use skewlab_manifest::edit;
use skewlab_phrase::{Phrase, phrase};

use super::running::Addition;
use super::{Refusal, Subject};

pub fn manages(subject: Subject, group: &str) -> bool {
    subject.run.tools().terraform_address(group).is_some()
}

fn file_edit(subject: Subject, group: &str, change: &GroupEdit) -> Result<FileEdit, Refusal> {
    edit_group(subject.run.tools(), subject.run.files(), group, change).map_err(Refusal)
}

/// The edited file is kept under another name, and a step copies it into place.
pub fn addition(subject: Subject, group: &str, change: &GroupEdit) -> Result<Addition, Refusal> {
    let FileEdit { text, draft, copy, plan, apply, .. } = file_edit(subject, group, change)?;
    Ok(Addition { commands: vec![copy, plan, apply], files: vec![(draft, text)] })
}

/// The new text and its summary.
pub fn edit_in_place(subject: Subject, group: &str, change: &GroupEdit) -> Result<(String, Phrase), Refusal> {
    let FileEdit { file, text, .. } = file_edit(subject, group, change)?;
    let written = subject.run.files();
    if subject.run.folder().get(&file) != written.get(&file) {
        return Err(Refusal(phrase!("edit-file-replaced", file = file)));
    }
    Ok((edit::set_file(subject.text, &file, &text)?, phrase!("edit-group-in-file", group = group, file = &file)))
}

pub fn instance_type(name: String) -> GroupEdit {
    GroupEdit { instance_type: Some(name), ..GroupEdit::default() }
}

pub fn zones(zones: &[String]) -> GroupEdit {
    GroupEdit { zones: Some(zones.into()), ..GroupEdit::default() }
}
