//! Editing one document of a long text, at the cost of that document alone.

use std::ops::Range;

use skewlab_api::FieldPath;

use super::{Change, EditError};
use crate::{Manifests, Origin, text};

impl Manifests {
    /// As [`Change::make`], for a text that differs from the object's source at most in that object.
    pub fn change(&self, text: &str, origin: Origin, path: &FieldPath, change: &Change) -> Result<String, EditError> {
        let alone = || {
            let Range { start, end } = self.range_of(origin)?;
            let end = (end + text.len()).checked_sub(self.sources().nth(origin.source)?.text.len())?;
            let own = text.get(start..end)?;
            // Edits write the line ending that the text begins with.
            if text::line_break(text) != "\n" || own.contains('\r') || text::column(text, start) != 0 {
                return None;
            }
            Some([&text[..start], &change.make(own, Origin::default(), path).ok()?, &text[end..]].concat())
        };
        alone().map_or_else(|| change.make(text, origin, path), Ok)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::{edit::Change, read_text};

    #[test]
    fn a_document_changes_alone_as_it_does_in_its_text() {
        let forms = [
            "# First\napiVersion: v1\nkind: Node\nmetadata:\n    name: NAME # kept\n    labels: {a: b}\n\n# Last\n",
            "{apiVersion: v1, kind: Node, metadata: {name: NAME}}\n",
            "{\"apiVersion\": \"v1\", \"kind\": \"Node\", \"metadata\": {\"name\": \"NAME\"}}\n",
            "  apiVersion: v1\n  kind: Node\n  metadata:\n    name: NAME\n",
            "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: Node, metadata: {name: NAME}}\n",
        ];
        let changes = [
            ("metadata.labels.c", Change::Set(json!("d"))),
            ("spec.taints", Change::Push(json!({"key": "k", "effect": "NoSchedule"}))),
            ("metadata.labels", Change::Remove),
        ];
        let documents = Vec::from_iter(forms.iter().zip('a'..).map(|(it, name)| it.replace("NAME", &name.to_string())));
        let whole = documents.join("---\n");
        for text in [whole.replace('\n', "\r\n"), documents[..4].join("---\n").trim_end().into(), whole] {
            let manifests = read_text(&text);
            assert!(manifests.documents.len() >= 4);
            for origin in manifests.documents.iter().map(|document| document.origin) {
                changes.iter().fold(text.clone(), |text, (path, change)| {
                    let changed = change.make(&text, origin, &(*path).into());
                    assert_eq!(manifests.change(&text, origin, &(*path).into(), change), changed);
                    changed.unwrap()
                });
            }
        }
    }
}
