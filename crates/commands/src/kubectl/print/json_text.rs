//! JSON as `kubectl get -o json` prints it.

use std::{fmt::Write, ops::Range};

use serde_json::Value;

const INDENT: &str = "    ";
/// How many levels inside a `List` its items are.
pub(super) const ITEM_DEPTH: usize = 2;

/// With a final newline.
pub fn to_json_text(value: &Value) -> String {
    nested(value, 0) + "\n"
}

/// A `List`, piece by piece, so that a large one is never whole in memory.
pub fn json_list(items: impl Iterator<Item = Value>) -> impl Iterator<Item = String> {
    list_of(items.map(|item| nested(&item, ITEM_DEPTH)))
}

/// The same, of items that are text already.
pub(super) fn list_of(items: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let lead = |index| if index == 0 { "\n        " } else { ",\n        " };
    let items = items.enumerate().flat_map(move |(index, item)| [lead(index).to_owned(), item]);
    let (head, tail) = ("{\n    \"apiVersion\": \"v1\",\n    \"items\": [", "\n    ],\n    \"kind\": \"List\"\n}\n");
    [head.to_owned()].into_iter().chain(items).chain([tail.to_owned()])
}

/// The value as it is indented `depth` levels inside a document.
pub(super) fn nested(value: &Value, depth: usize) -> String {
    nested_with_places(value, depth, &[]).0
}

/// Also where in the text some of the value's own `parts` are, in the order of the text.
pub(super) fn nested_with_places(value: &Value, depth: usize, parts: &[&Value]) -> (String, Vec<Range<usize>>) {
    let line_start = ["\n", &INDENT.repeat(depth)].concat();
    let mut writer = Writer { text: String::with_capacity(2048), line_start, parts, places: Vec::new() };
    writer.value(value);
    (writer.text, writer.places)
}

/// Go also escapes what HTML would read.
pub(super) fn push_string(text: &mut String, string: &str) {
    let is_special = |byte| matches!(byte, ..b' ' | b'"' | b'\\' | b'<' | b'>' | b'&');
    if string.bytes().any(is_special) {
        let escaped = Value::from(string).to_string();
        text.push_str(&escaped.replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026"));
    } else {
        text.push('"');
        text.push_str(string);
        text.push('"');
    }
}

struct Writer<'v> {
    text: String,
    /// A line break, and the present indentation.
    line_start: String,
    parts: &'v [&'v Value],
    places: Vec<Range<usize>>,
}

impl Writer<'_> {
    fn value(&mut self, value: &Value) {
        let start = self.text.len();
        match value {
            Value::String(string) => push_string(&mut self.text, string),
            Value::Array(items) if !items.is_empty() => self.members(['[', ']'], items.iter().map(|item| (None, item))),
            Value::Object(fields) if !fields.is_empty() => {
                self.members(['{', '}'], fields.iter().map(|(name, field)| (Some(name), field)));
            }
            _ => write!(self.text, "{value}").expect("a string takes anything"),
        }
        if self.parts.iter().any(|part| std::ptr::eq(*part, value)) {
            self.places.push(start..self.text.len());
        }
    }

    fn members<'m>(&mut self, [open, close]: [char; 2], all: impl Iterator<Item = (Option<&'m String>, &'m Value)>) {
        self.line_start.push_str(INDENT);
        for (index, (name, member)) in all.enumerate() {
            self.text.push(if index == 0 { open } else { ',' });
            self.text.push_str(&self.line_start);
            if let Some(name) = name {
                push_string(&mut self.text, name);
                self.text.push_str(": ");
            }
            self.value(member);
        }
        self.line_start.truncate(self.line_start.len() - INDENT.len());
        self.text.push_str(&self.line_start);
        self.text.push(close);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn it_is_laid_out_as_serde_lays_it_out() {
        let value = json!({"a": [1, -2.5, null, true, [], [{}]], "b\"": {"c": "\u{1}\t\\é\u{7f}"}});
        let expected = serde_json::to_string_pretty(&value).unwrap().replace("  ", INDENT);
        assert_eq!(to_json_text(&value), expected + "\n");
    }

    #[test]
    fn a_list_in_pieces_is_the_list_printed_whole() {
        let items = [json!({"a": [1, {"b": "<x> & y\n"}], "c": {}}), json!({"d": []})];
        let whole = to_json_text(&json!({"apiVersion": "v1", "items": items, "kind": "List"}));
        assert_eq!(String::from_iter(json_list(items.into_iter())), whole);
        assert!(whole.contains(r#""b": "\u003cx\u003e \u0026 y\n""#), "{whole}");
    }
}
