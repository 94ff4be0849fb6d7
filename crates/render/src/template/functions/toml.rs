//! Helm's `toToml`, laid out as its library does since charts hash the text, and `fromToml`.

use std::fmt::Write;

use super::Flow::Derives;
use super::Parameter::{Any, Str};
use super::{Function, encodings, function, int64};
use crate::template::{Data, Map, Value, format};

pub(super) const FUNCTIONS: &[Function] = &[
    function("toToml mustToToml", &[Any], Derives, |_, a| {
        let mut text = String::new();
        match a[0].as_map() {
            Some(map) => table(map, &mut Vec::new(), &mut text),
            None if a[0].is_nil() => {}
            None => text = inline(&a[0]),
        }
        Ok(text.into())
    }),
    function("fromToml", &[Str], Derives, |m, a| {
        m.meter.parsing(a.str(0), 4)?;
        let read = ::toml::from_str(a.str(0)).map_err(|error| format!("toml: {}", error.message()));
        Ok(encodings::as_map(read.map(|table| from_toml(&table)), ""))
    }),
];

fn from_toml(value: &::toml::Value) -> Value {
    use ::toml::Value as Toml;
    match value {
        Toml::String(text) => text.as_str().into(),
        Toml::Integer(number) => int64(*number),
        Toml::Float(number) => (*number).into(),
        Toml::Boolean(flag) => (*flag).into(),
        Toml::Datetime(time) => time.to_string().into(),
        Toml::Array(items) => Vec::from_iter(items.iter().map(from_toml)).into(),
        Toml::Table(entries) => Map::from_iter(entries.iter().map(|(key, value)| (&**key, from_toml(value)))).into(),
    }
}

/// The tables that a value is written as: itself, or those of a list of nothing else.
fn tables(value: &Value) -> Option<Vec<&Map>> {
    match &value.data {
        Data::Map(map) => Some(vec![map]),
        Data::List(list) if !list.is_empty() => list.iter().map(Value::as_map).collect(),
        _ => None,
    }
}

/// The entries that are not nil, with the tables last.
fn entries(map: &Map) -> Vec<(String, Value)> {
    let is_bare = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    let present = map.snapshot().into_iter().filter(|(_, value)| !value.is_nil());
    let mut entries =
        Vec::from_iter(present.map(|(key, value)| (if is_bare(&key) { (*key).into() } else { quoted(&key) }, value)));
    entries.sort_by_key(|(_, value)| tables(value).is_some());
    entries
}

fn table(map: &Map, path: &mut Vec<String>, out: &mut String) {
    let margin = "  ".repeat(path.len());
    for (key, value) in entries(map) {
        let Some(tables) = tables(&value) else {
            _ = writeln!(out, "{margin}{key} = {}", inline(&value));
            continue;
        };
        path.push(key);
        let (open, close) = if value.as_list().is_some() { ("[[", "]]") } else { ("[", "]") };
        for inner in tables {
            if !out.is_empty() && (path.len() == 1 || value.as_list().is_some()) {
                out.push('\n');
            }
            _ = writeln!(out, "{margin}{open}{}{close}", path.join("."));
            table(inner, path, out);
        }
        path.pop();
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn inline(value: &Value) -> String {
    match &value.data {
        Data::Str(text) => quoted(text),
        Data::List(list) => format!("[{}]", Vec::from_iter(list.iter().map(inline)).join(", ")),
        Data::Map(map) => {
            let entries = entries(map).into_iter().map(|(key, value)| format!("{key} = {}", inline(&value)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        Data::Float(_) if !format::plain(value).contains(['.', 'e']) => format::plain(value) + ".0",
        _ => format::plain(value),
    }
}
