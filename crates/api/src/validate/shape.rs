//! Field names and types: what the server checks while it decodes an object.

use std::collections::VecDeque;

use serde_json::Value;

use super::{At, Problem, hints};
use crate::{
    Quantity, Segment, Timestamp,
    defaults::is_plain_amount,
    schema::{self, Element, Struct, Type},
    spelling::closest,
};

/// Reports each unknown field and each value of the wrong type.
pub(super) fn check(root: At, ty: Type) {
    walk(root, ty, None);
}

/// The structs around a value, innermost first.
struct Enclosing<'e> {
    structure: &'static Struct,
    field: &'e str,
    outer: Option<&'e Enclosing<'e>>,
}

fn walk(at: At, ty: Type, enclosing: Option<&Enclosing>) {
    match (ty, at.value) {
        (_, Value::Null) | (Type::One(Element::Any), _) => {}
        (Type::List(element), Value::Array(_)) => {
            at.items().for_each(|item| item.scoped(|item| walk(item, Type::One(element), enclosing)));
        }
        (Type::Map(element), Value::Object(_)) => {
            at.entries().for_each(|(_, entry)| walk(entry, Type::One(element), enclosing));
        }
        (Type::One(Element::Struct(_)), Value::Object(_)) => {
            let Some(structure) = ty.structure() else { return };
            for (name, child) in at.fields() {
                match structure.field(name) {
                    Some(field) => walk(child, field.ty, Some(&Enclosing { structure, field: name, outer: enclosing })),
                    None => {
                        let hint = unknown_field_hint(name, structure, enclosing, child);
                        child.report(Problem::UnknownField, "").hint(hint);
                    }
                }
            }
        }
        (Type::One(Element::Quantity), value) if is_plain_amount(value) => {}
        (Type::One(Element::Quantity), Value::String(_) | Value::Number(_)) => {
            if let Err(error) = Quantity::try_from(at.value) {
                at.report(Problem::WrongType, error.to_string()).hint(quantity_hint(at.text()));
            }
        }
        (Type::One(Element::Time), Value::String(text)) => {
            if text.parse::<Timestamp>().is_err() {
                at.report(Problem::WrongType, format!("cannot parse {text:?} as an RFC 3339 time"))
                    .hint("Write it as `2025-01-31T12:00:00Z`, or remove it.");
            }
        }
        (Type::One(Element::String | Element::IntOrString), Value::String(_))
        | (Type::One(Element::Boolean), Value::Bool(_))
        | (Type::One(Element::Number), Value::Number(_)) => {}
        (Type::One(Element::Int64), value) if value.is_i64() => {}
        (Type::One(Element::Int32 | Element::IntOrString), value) if fits_int32(value) => {}
        _ => wrong_type(at, ty),
    }
}

fn fits_int32(value: &Value) -> bool {
    value.as_i64().is_some_and(|number| i32::try_from(number).is_ok())
}

fn wrong_type(at: At, ty: Type) {
    let found = match at.value {
        Value::Bool(_) => "bool".into(),
        Value::Number(number) if matches!(ty, Type::One(Element::Int32 | Element::Int64 | Element::IntOrString)) => {
            format!("number {number}")
        }
        Value::Number(_) => "number".into(),
        Value::String(_) => "string".into(),
        Value::Array(_) => "array".into(),
        Value::Object(_) | Value::Null => "object".into(),
    };
    let wanted = match ty {
        Type::List(_) => "list",
        Type::Map(_) => "map",
        Type::One(Element::Struct(_) | Element::Any) => "object",
        Type::One(Element::String | Element::Time) => "string",
        Type::One(Element::Boolean) => "bool",
        Type::One(Element::Int32) => "int32",
        Type::One(Element::Int64) => "int64",
        Type::One(Element::Number) => "float",
        Type::One(Element::Quantity) => "quantity",
        Type::One(Element::IntOrString) => "int32 or string",
    };
    let detail = format!("cannot unmarshal {found} into a field of type {wanted}");
    at.report(Problem::WrongType, detail).hint(wrong_type_hint(at.value, ty));
}

fn wrong_type_hint(value: &Value, ty: Type) -> String {
    use Element::{Boolean, Int32, Int64, IntOrString};
    let is_past = |number: &serde_json::Number, limit: f64| number.as_f64().is_some_and(|it| it.abs() >= limit);
    if let Some(hint) = value.as_str().and_then(hints::about_text) {
        return hint;
    }
    let hint = match (ty, value) {
        (Type::One(Element::String), Value::Bool(_)) => {
            "Put the value in quotes. Unquoted, YAML reads true, false, yes, no, on, off, y and n as booleans."
        }
        (Type::One(Element::String), Value::Number(_)) => {
            "Put the value in quotes. Unquoted, YAML reads it as a number."
        }
        (Type::One(Int32 | Int64), Value::String(text)) if text.parse::<i64>().is_ok() => {
            "Remove the quotes: this field takes a number."
        }
        (Type::One(Int32 | IntOrString), Value::Number(number)) if is_past(number, i32::MAX.into()) => {
            "The number is past this field's limit of 2147483647."
        }
        (Type::One(Int64), Value::Number(number)) if is_past(number, i64::MAX as f64) => {
            "The number is past this field's limit of 9223372036854775807."
        }
        (Type::One(Int32 | Int64 | IntOrString), Value::Number(_) | Value::String(_)) => {
            "Write a whole number, with no unit."
        }
        (Type::One(Boolean), _) => "Write true or false, without quotes.",
        (Type::List(_), _) => "This field takes a list: begin each item with `- `.",
        (Type::Map(_) | Type::One(Element::Struct(_)), Value::Array(_)) => {
            "This field takes `key: value` lines and not a list: remove the `- `."
        }
        (Type::Map(_) | Type::One(Element::Struct(_)), Value::String(text)) if text.contains([':', '=']) => {
            "Write `key: value` on a line of its own, with a colon and a space after it."
        }
        (Type::Map(_) | Type::One(Element::Struct(_)), _) => "This field takes `key: value` lines, indented under it.",
        _ => "This field takes a single value. Check the indentation, and quote a value that holds `: ` or brackets.",
    };
    hint.into()
}

fn quantity_hint(text: &str) -> String {
    if let Some(hint) = hints::about_text(text) {
        return hint;
    }
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let meant = match unit.trim().to_ascii_lowercase().as_bytes() {
        _ if number.parse::<f64>().is_err() => None,
        [b',', ..] => return "Use a point for decimals and no separator for thousands, as in `0.5` or `500m`.".into(),
        b"core" | b"cores" | b"cpu" | b"cpus" | b"vcpu" => Some(format!("`{number}`")),
        b"mcpu" | b"millicores" => Some(format!("`{number}m`")),
        b"m" if unit.trim() == "m" => Some(format!("`{number}m`")),
        [prefix @ (b'k' | b'm' | b'g' | b't' | b'p'), rest @ ..]
            if ["", "i", "b", "ib"].map(str::as_bytes).contains(&rest) =>
        {
            Some(format!("`{number}{}i`", char::from(prefix.to_ascii_uppercase())))
        }
        _ => None,
    };
    let units = "Units are m, k, M, G, T and Ki, Mi, Gi, Ti, in that case, with no space and no B.";
    meant
        .map_or_else(|| format!("Write a number and a unit. {units}"), |meant| format!("Did you mean {meant}? {units}"))
}

fn unknown_field_hint(name: &str, structure: &'static Struct, enclosing: Option<&Enclosing>, at: At) -> String {
    if let Some(hint) = hints::about_text(name) {
        return hint;
    }
    if name.starts_with(['+', '-']) {
        return "Remove a diff's `+` or `-`. A list item's `-` needs a space after it.".into();
    }
    if name.contains(' ') {
        return "This looks like prose. Remove the line, or make it a comment with `#`.".into();
    }
    if name.ends_with("RequiredDuringExecution") {
        return "Kubernetes has only `…IgnoredDuringExecution`: affinity never evicts a running pod.".into();
    }
    let names = || structure.fields.iter().map(|field| field.name);
    if let Some(meant) = names().find(|known| known.eq_ignore_ascii_case(name)) {
        return format!("Field names are case-sensitive: write `{meant}`.");
    }
    let misspelling = closest(name, names()).map(|meant| format!("Did you mean `{meant}`?"));
    if let Some(hint) = misspelling.or_else(|| proper_place(name, structure, enclosing)) {
        return hint;
    }
    let in_status = matches!(at.path().segments().first(), Some(Segment::Field(top)) if top == "status");
    if in_status || structure.fields.len() > 12 {
        return format!("{} has no such field in Kubernetes 1.34. Correct it or remove it.", structure.name);
    }
    format!("{} has these fields: `{}`.", structure.name, names().collect::<Vec<_>>().join("`, `"))
}

/// Says where a field that exists belongs, looking at the nearest places first, below and above.
fn proper_place(name: &str, structure: &'static Struct, enclosing: Option<&Enclosing>) -> Option<String> {
    let above: Vec<&Enclosing> = std::iter::successors(enclosing, |each| each.outer).collect();
    let below = path_to_field(name, structure);
    let outward = above.iter().position(|each| each.structure.field(name).is_some());
    match (below, outward) {
        (Some(path), outward) if outward.is_none_or(|levels| path.len() <= levels + 1) => {
            Some(format!("`{name}` belongs further in, under `{}`.", path.join(".")))
        }
        (_, Some(levels)) => Some(format!("`{name}` belongs further out, level with `{}`.", above[levels].field)),
        _ => above.iter().find_map(|each| {
            let path = path_to_field(name, each.structure)?.join(".");
            Some(format!("`{name}` belongs under `{path}`, which is level with `{}`.", each.field))
        }),
    }
}

/// The shortest way down from a struct to one that has this field.
fn path_to_field(name: &str, from: &'static Struct) -> Option<Vec<&'static str>> {
    let mut queue = VecDeque::from([(from, Vec::new())]);
    while let Some((structure, path)) = queue.pop_front() {
        if structure.field(name).is_some() {
            return Some(path);
        }
        let is_written = |field: &&schema::Field| !matches!(field.name, "status" | "managedFields");
        for field in structure.fields.iter().filter(is_written).filter(|_| path.len() < 6) {
            queue.extend(field.ty.structure().map(|inner| (inner, [&path[..], &[field.name]].concat())));
        }
    }
    None
}
