//! Values as text that kubectl reads back the same.

use serde_json::{Map, Value};
use skewlab_api::sorting::Sort;
use skewlab_api::yaml::{Quoting, double_quoted, is_printable, quoting, single_quoted};

/// Fields in the order that people write them.
fn ordered(fields: &Map<String, Value>) -> Vec<(&String, &Value)> {
    const FIRST: [&str; 6] = ["apiVersion", "kind", "metadata", "name", "title", "steps"];
    let mut fields: Vec<_> = fields.iter().collect();
    fields.order_by_key(|(name, _)| FIRST.iter().position(|first| first == name).unwrap_or(FIRST.len()));
    fields
}

/// A string on one line, in as few quotes as will do.
pub(crate) fn string(text: &str, in_flow: bool) -> String {
    match quoting(text, in_flow) {
        Quoting::Plain => text.into(),
        Quoting::ForSyntax | Quoting::ForType if text.contains(['"', '\\']) => single_quoted(text),
        _ => double_quoted(text),
    }
}

/// A value on one line, inside or outside brackets.
pub(crate) fn inline(value: &Value, in_flow: bool, is_json: bool) -> String {
    let text = |text: &str, in_flow| if is_json { double_quoted(text) } else { string(text, in_flow) };
    match value {
        Value::String(value) => text(value, in_flow),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| inline(item, true, is_json)).collect::<Vec<_>>().join(", "))
        }
        Value::Object(fields) => {
            let entry = |(name, value): (&String, _)| format!("{}: {}", text(name, true), inline(value, true, is_json));
            format!("{{{}}}", ordered(fields).into_iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

/// What follows the colon of a key that stands in `column`.
pub(crate) fn after_colon(value: &Value, column: usize) -> String {
    match value {
        Value::Array(items) if !items.is_empty() => format!("\n{:column$}{}", "", block(value, column)),
        Value::Object(fields) if !fields.is_empty() => format!("\n{:column$}  {}", "", block(value, column + 2)),
        _ => format!(" {}", block(value, column + 2)),
    }
}

/// A value laid out by indentation, whose first line the caller has begun and whose others start in `column`.
pub(crate) fn block(value: &Value, column: usize) -> String {
    let lines: Vec<String> = match value {
        Value::Array(items) if !items.is_empty() => {
            items.iter().map(|item| format!("- {}", block(item, column + 2))).collect()
        }
        Value::Object(fields) if !fields.is_empty() => {
            let entry = |(name, value): (&String, _)| format!("{}:{}", string(name, false), after_colon(value, column));
            ordered(fields).into_iter().map(entry).collect()
        }
        Value::String(text) => return literal(text, column).unwrap_or_else(|| string(text, false)),
        _ => return inline(value, false, false),
    };
    lines.join(&format!("\n{:column$}", ""))
}

/// A string of several lines after a `|`, if that form can hold it.
pub(crate) fn literal(text: &str, column: usize) -> Option<String> {
    let (header, body) = text.strip_suffix('\n').map_or(("|-", text), |body| ("|", body));
    let fits = text.contains('\n')
        && body.starts_with(|c: char| !c.is_whitespace())
        && !body.ends_with(char::is_whitespace)
        && body.chars().all(|c| is_printable(c) || c == '\n' || c == '\t');
    fits.then(|| format!("{header}\n{}", indented(body, column)))
}

/// Moves each line that is not empty to the right.
pub(crate) fn indented(text: &str, columns: usize) -> String {
    let line = |line: &str| {
        if line.trim_matches(['\r', '\n']).is_empty() { line.into() } else { format!("{:columns$}{line}", "") }
    };
    text.split_inclusive('\n').map(line).collect()
}
