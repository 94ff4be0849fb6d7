//! Edits of whole documents.

use serde_json::Value;

use super::{Draft, EditError, document_at};
use crate::layout::Layout;
use crate::render;
use crate::text::{self, Line, line_break, line_start};
use crate::{Origin, syntax};

/// Removes an object: its item in a List, or else its document with the comments in that and one `---`.
pub fn remove_document(text: &str, origin: Origin) -> Result<String, EditError> {
    if !origin.path().segments().is_empty() {
        return Ok(Draft::open(text, origin)?.remove(&origin.path())?.text);
    }
    let mut range = document_at(text, origin)?;
    let is_separator = |line: &Line| line.content() == "---";
    if let Some(before) = text::lines(text, 0..range.start).last().filter(is_separator) {
        range.start = before.start;
    } else if let Some(after) = text::lines(text, range.end..text.len()).next().filter(is_separator) {
        // The comments at the very top are about the file, and not about its first object.
        range = line_start(text, text::next_token(text, range.start)).max(range.start)..after.next;
    }
    Ok(text::splice(text, vec![(range, String::new())]))
}

/// Adds objects after the last document, inside its fence if it has one. After JSON they are JSON too.
pub fn append_documents(text: &str, objects: &[Value]) -> String {
    let ends_in_json = Layout::of(text).documents.pop().is_some_and(|last| syntax::is_json(text, last));
    let written: Vec<String> = match ends_in_json {
        true => objects.iter().map(|object| format!("{object:#}")).collect(),
        false => objects.iter().map(|object| render::block(object, 0)).collect(),
    };
    let separator = if ends_in_json { "" } else { "---\n" };
    append(text, separator, &written.join(&format!("\n{separator}")))
}

/// Adds YAML, comments and all, after the last document.
pub fn append_text(text: &str, yaml: &str) -> String {
    append(text, "---\n", yaml.strip_prefix("---\n").unwrap_or(yaml))
}

fn append(text: &str, separator: &str, new: &str) -> String {
    if new.trim().is_empty() {
        return text.into();
    }
    let last = Layout::of(text).documents.pop();
    let end = last.as_ref().map_or(text.len(), |last| last.end);
    let first_line = last.and_then(|last| text::lines(text, last).find(Line::is_code));
    let separator = if first_line.is_some() { separator } else { "" };
    let finish = if end == 0 || text[..end].ends_with(['\n', '\r']) { "" } else { "\n" };
    let margin = first_line.map_or(0, |line| line.indent());
    let added = render::indented(&format!("{finish}{separator}{}\n", new.trim_end()), margin);
    text::splice(text, vec![(end..end, added.replace("\r\n", "\n").replace('\n', line_break(text)))])
}
