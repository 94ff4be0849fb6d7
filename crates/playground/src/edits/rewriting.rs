//! Revisions as edits to the YAML from which the cluster starts.

use serde_json::Value;
use skewlab_api::FieldPath;
use skewlab_api::json::Json;
use skewlab_manifest::edit::{self, Change};
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::Mode;

use super::revision::{Revision, last_field};
use super::setup::{Setup, field_set};
use super::{Edited, Refusal, Subject, objects};

/// How many changes a summary names.
const MOST_NAMED: usize = 3;
/// In characters of JSON: how much of a rendered object one patch or value may replace, beyond what changes.
const LARGEST_REPLACED: usize = 400;

pub fn edit(subject: Subject, revisions: &[Revision]) -> Result<Edited, Refusal> {
    let (mut text, mut said, mut removed) = (subject.text.to_owned(), Vec::new(), Vec::new());
    for revision in revisions {
        let id = revision.id();
        if revision.old.is_null() {
            text = edit::append_documents(&text, std::slice::from_ref(&revision.new));
            said.push(phrase!("edit-added", name = format!("{} {}", id.kind, id.name)));
        } else if revision.new.is_null() {
            removed.extend(objects::document(subject.manifests, &id).map(|document| document.origin));
            said.push(phrase!("edit-removed", name = format!("{} {}", id.kind, id.name)));
        } else {
            let summaries;
            (text, summaries) = change(subject, &text, revision)?;
            said.extend(summaries);
        }
    }
    // From the end of the text, so that the origins of the others stay as they are.
    while let Some(last) = removed.iter().copied().max() {
        text = edit::remove_document(&text, last)?;
        removed.retain(|origin| *origin != last);
    }
    said.truncate(MOST_NAMED);
    let mut summary = phrase!("verbatim", text = said);
    if subject.run.step_count() > 0 {
        let setup = Setup::of(subject);
        let is_overridden = |it: &Revision| {
            !it.old.is_null() && it.changes().iter().any(|(path, _)| setup.is_overridden(&it.id(), path))
        };
        summary = match revisions.iter().any(is_overridden) {
            true => phrase!("edit-overridden", edit = summary),
            false => phrase!("edit-replayed", edit = summary),
        };
    }
    Ok(Edited { text, mode: Mode::Setup, summary })
}

fn change(subject: Subject, text: &str, revision: &Revision) -> Result<(String, Vec<Phrase>), Refusal> {
    let id = revision.id();
    let document = objects::document(subject.manifests, &id).ok_or(edit::EditError::NotFound)?;
    let make = |changes: &[(FieldPath, Change)]| -> Result<_, Refusal> {
        let (mut text, mut said) = (text.to_owned(), Vec::new());
        for (path, change) in changes {
            let summary;
            (text, summary) =
                Setup::of(subject).change(&text, document, path, change, words(&id.name, path, change))?;
            said.push(summary);
        }
        Ok((text, said))
    };
    let changes = revision.changes();
    // A rendered object has to be valid after each change, so fields that go together are tried as one.
    make(&changes).or_else(|refusal| match as_one(&changes, &revision.new) {
        Some(whole) if document.origin.is_rendered() => make(&[whole]).map_err(|_| refusal),
        _ => Err(refusal),
    })
}

fn as_one(changes: &[(FieldPath, Change)], new: &Value) -> Option<(FieldPath, Change)> {
    let first = changes.first()?.0.segments();
    let mut above = (1..first.len()).rev().map(|length| FieldPath::from_iter(first[..length].iter().cloned()));
    let shared = above.find(|above| changes.iter().all(|(path, _)| path.starts_with(above)))?;
    let value = shared.get(new).filter(|value| value.to_string().len() <= LARGEST_REPLACED)?.clone();
    Some((shared, Change::Set(value)))
}

fn words(name: &str, path: &FieldPath, change: &Change) -> Phrase {
    let field = last_field(path);
    match change {
        Change::Set(value) if !value.is_object() && !value.is_array() => field_set(name, field, &value.text()),
        Change::Remove => phrase!("edit-field-removed", name = name, field = field),
        _ => phrase!("edit-field-written", name = name, field = field),
    }
}

/// What the revisions take out of the YAML and put in, under the name of each object.
pub fn preview(revisions: &[Revision]) -> String {
    let mut lines = Vec::new();
    for revision in revisions {
        let id = revision.id();
        lines.push(format!("# {} {}", id.kind, id.name));
        for (path, change) in revision.changes() {
            let old = path.get(&revision.old).filter(|old| !old.is_null()).cloned();
            let sides = match change {
                Change::Set(new) => [old, Some(new)],
                Change::Push(item) => [None, Some(vec![item].into())],
                Change::Remove | Change::Flip => [old, None],
            };
            for (sign, value) in ['-', '+'].into_iter().zip(sides) {
                let entry = value.map(|value| Value::from_iter([(last_field(&path), value)]));
                let yaml = edit::append_documents("", entry.as_slice());
                lines.extend(yaml.lines().map(|line| format!("{sign} {line}")));
            }
        }
    }
    lines.join("\n")
}
