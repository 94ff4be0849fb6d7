//! JSON as `kubectl get -o json` prints it.

use std::io;

use serde::Serialize;
use serde_json::{
    Serializer, Value,
    ser::{Formatter, PrettyFormatter},
};

/// With a final newline.
pub fn to_json_text(value: &Value) -> String {
    nested("", value, 0) + "\n"
}

/// A `List`, piece by piece, so that a large one is never whole in memory.
pub fn json_list(items: impl Iterator<Item = Value>) -> impl Iterator<Item = String> {
    let items =
        items.enumerate().map(|(index, item)| nested(if index == 0 { "\n        " } else { ",\n        " }, &item, 2));
    let (head, tail) = ("{\n    \"apiVersion\": \"v1\",\n    \"items\": [", "\n    ],\n    \"kind\": \"List\"\n}\n");
    [head.to_owned()].into_iter().chain(items).chain([tail.to_owned()])
}

/// `lead`, then the value as it is indented `depth` levels inside a document.
fn nested(lead: &str, value: &Value, depth: usize) -> String {
    let mut formatter = PrettyFormatter::with_indent(b"    ");
    (0..depth).try_for_each(|_| formatter.begin_array(&mut io::sink())).expect("a sink takes anything");
    let mut bytes = Vec::with_capacity(4096);
    bytes.extend_from_slice(lead.as_bytes());
    value.serialize(&mut Serializer::with_formatter(&mut bytes, formatter)).expect("JSON can be written to memory");
    let mut text = String::from_utf8(bytes).expect("JSON is UTF-8");
    // Go escapes what HTML would read.
    for (plain, escaped) in [('<', "\\u003c"), ('>', "\\u003e"), ('&', "\\u0026")] {
        if text.contains(plain) {
            text = text.replace(plain, escaped);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_list_in_pieces_is_the_list_printed_whole() {
        let items = [json!({"a": [1, {"b": "<x> & y\n"}], "c": {}}), json!({"d": []})];
        let whole = to_json_text(&json!({"apiVersion": "v1", "items": items, "kind": "List"}));
        assert_eq!(String::from_iter(json_list(items.into_iter())), whole);
        assert!(whole.contains(r#""b": "\u003cx\u003e \u0026 y\n""#), "{whole}");
    }
}
