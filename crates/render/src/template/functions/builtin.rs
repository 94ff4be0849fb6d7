//! The functions that Go's templates have by themselves, and Sprig's for choices and types.

use std::cmp::Ordering;
use std::fmt::Write;

use super::Flow::{Derives, Own};
use super::Parameter::{Any, Bool, More, Str};
use super::{Arguments, Function, error, function, int, paths};
use crate::template::bytes::to_bytes;
use crate::template::{Data, Machine, Outcome, Value, format};

pub(super) const FUNCTIONS: &[Function] = &[
    // Their arguments are evaluated only as far as needed, so here the last one decides.
    function("and or", &[Any, Any, More], Own, |_, a| Ok(a[a.len() - 1].clone())),
    function("not empty", &[Any], Own, |_, a| Ok((!a[0].is_true()).into())),
    function("eq", &[Any, Any, More], Own, |m, a| equals_any(m, a).map(Value::from)),
    function("ne", &[Any, Any], Own, |m, a| Ok((!equals_any(m, a)?).into())),
    function("lt", &[Any, Any], Derives, |_, a| Ok((order(a)? == Some(Ordering::Less)).into())),
    function("le", &[Any, Any], Derives, |_, a| Ok(order(a)?.is_some_and(Ordering::is_le).into())),
    function("gt", &[Any, Any], Derives, |_, a| Ok(order(a)?.is_none_or(Ordering::is_gt).into())),
    function("ge", &[Any, Any], Derives, |_, a| Ok((order(a)? != Some(Ordering::Less)).into())),
    function("len", &[Any], Own, |_, a| length(&a[0])),
    function("index", &[Any, Any, More], Own, |_, a| index(a)),
    function("call", &[Any, Any, More], Own, |_, a| error(format!("non-function of type {}", a[0].type_name()))),
    function("print", &[Any, More], Derives, |_, a| Ok(format::print(a).into())),
    function("println", &[Any, More], Derives, |_, a| {
        Ok((Vec::from_iter(a.iter().map(format::plain)).join(" ") + "\n").into())
    }),
    function("printf", &[Str, Any, More], Derives, |m, a| Ok(format::printf(a.str(0), &a[1..], &m.meter)?.into())),
    function("html", &[Any, More], Derives, |_, a| Ok(html(&operands(a)).into())),
    function("js", &[Any, More], Derives, |_, a| Ok(javascript(&operands(a)).into())),
    function("urlquery", &[Any, More], Derives, |_, a| Ok(paths::escape(&operands(a), " ").replace(' ', "+").into())),
    function("default", &[Any, Any, More], Own, |_, a| {
        Ok(a.get(1).filter(|given| given.is_true()).unwrap_or(&a[0]).clone())
    }),
    function("coalesce", &[Any, More], Own, |_, a| {
        Ok(a.iter().find(|value| value.is_true()).cloned().unwrap_or_default())
    }),
    function("all", &[Any, More], Own, |_, a| Ok(a.iter().all(|value| value.is_true()).into())),
    function("any", &[Any, More], Own, |_, a| Ok(a.iter().any(|value| value.is_true()).into())),
    function("ternary", &[Any, Any, Bool], Own, |_, a| Ok(a[usize::from(!a[2].is_true())].clone())),
    function("typeOf", &[Any], Own, |_, a| Ok(a[0].type_name().into())),
    function("typeIs", &[Str, Any], Own, |_, a| Ok((a[1].type_name() == a.str(0)).into())),
    function("typeIsLike", &[Str, Any], Own, |_, a| {
        Ok([a[1].type_name(), a[1].type_name().trim_start_matches('*')].contains(&a.str(0)).into())
    }),
    function("kindOf", &[Any], Own, |_, a| Ok(a[0].kind().into())),
    function("kindIs", &[Str, Any], Own, |_, a| Ok((a[1].kind() == a.str(0)).into())),
    function("deepEqual", &[Any, Any], Derives, |_, a| Ok(a[0].deep_equals(&a[1]).into())),
    function("deepCopy mustDeepCopy", &[Any], Own, |m, a| {
        if a[0].is_nil() {
            return error("reflect: call of reflect.Value.Type on zero Value");
        }
        m.meter.weigh(&a[0]).map(|_| a[0].deep_copy())
    }),
];

fn is_basic(value: &Value) -> bool {
    matches!(value.data, Data::Bool(_) | Data::Int(_) | Data::Int64(_) | Data::Float(_) | Data::Str(_))
}

fn incompatible<T>(a: &Value, b: &Value) -> Outcome<T> {
    error(format!("incompatible types for comparison: {} and {}", a.type_name(), b.type_name()))
}

fn equals(a: &Value, b: &Value) -> Outcome<bool> {
    match (a.as_int(), b.as_int()) {
        (Some(a), Some(b)) => Ok(a == b),
        _ if a.is_nil() || b.is_nil() => Ok(a.is_nil() && b.is_nil()),
        _ if a.kind() != b.kind() && (is_basic(a) || is_basic(b)) => incompatible(a, b),
        _ if matches!(a.kind(), "map" | "slice") || a.kind() != b.kind() => {
            error(format!("non-comparable type: {}", b.type_name()))
        }
        _ => Ok(a.deep_equals(b)),
    }
}

fn equals_any(machine: &mut Machine, arguments: &Arguments) -> Outcome<bool> {
    if arguments.len() < 2 {
        return error("missing argument for comparison");
    }
    let first = &arguments[0];
    machine.meter.text(first.as_str().map_or(0, str::len))?;
    for other in &arguments[1..] {
        if equals(first, other)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn order(arguments: &Arguments) -> Outcome<Option<Ordering>> {
    let (a, b) = (&arguments[0], &arguments[1]);
    match (&a.data, &b.data) {
        (Data::Int(a) | Data::Int64(a), Data::Int(b) | Data::Int64(b)) => Ok(a.partial_cmp(b)),
        (Data::Float(a), Data::Float(b)) => Ok(a.partial_cmp(b)),
        (Data::Str(a), Data::Str(b)) => Ok(a.partial_cmp(b)),
        _ if is_basic(a) && is_basic(b) && a.kind() != b.kind() => incompatible(a, b),
        _ => error("invalid type for comparison"),
    }
}

fn length(value: &Value) -> Outcome<Value> {
    let length = match &value.data {
        Data::Str(text) | Data::Bytes(text) => to_bytes(text).len(),
        Data::List(list) => list.len(),
        Data::Map(map) => map.entries().len(),
        Data::Nil | Data::Absent => return error("len of nil pointer"),
        _ => return error(format!("len of type {}", value.type_name())),
    };
    Ok(int(length as i64))
}

fn index(arguments: &Arguments) -> Outcome<Value> {
    let mut item = arguments[0].clone();
    if item.is_nil() {
        return error("index of untyped nil");
    }
    for key in &arguments[1..] {
        let position = |length: usize| match key.as_int() {
            None if key.is_nil() => error("cannot index slice/array with nil"),
            None => error(format!("cannot index slice/array with type {}", key.type_name())),
            Some(at) if at == length as i64 => error("reflect: slice index out of range"),
            Some(at) if !(0..length as i64).contains(&at) => error(format!("index out of range: {at}")),
            Some(at) => Ok(at as usize),
        };
        item = match (&item.data, key.as_str()) {
            (Data::Map(map), Some(key)) => map.get(key).unwrap_or_else(|| map.zero()),
            (Data::Map(_), None) if key.is_nil() => return error("value is nil; should be of type string"),
            (Data::Map(_), None) => return error(format!("value has type {}; should be string", key.type_name())),
            (Data::List(list), _) => list[position(list.len())?].clone(),
            (Data::Str(text) | Data::Bytes(text), _) => {
                let bytes = to_bytes(text);
                int(bytes[position(bytes.len())?].into())
            }
            (Data::Nil | Data::Absent, _) => return error("index of nil pointer"),
            _ => return error(format!("can't index item of type {}", item.type_name())),
        };
    }
    Ok(item)
}

/// The text that an escaping function works on.
fn operands(values: &[Value]) -> String {
    let printable = |value: &Value| if value.is_nil() { format::printed(value).into() } else { value.clone() };
    format::print(&Vec::from_iter(values.iter().map(printable)))
}

fn html(text: &str) -> String {
    let entities = [('&', "&amp;"), ('"', "&#34;"), ('\'', "&#39;"), ('<', "&lt;"), ('>', "&gt;"), ('\0', "\u{fffd}")];
    entities.into_iter().fold(text.to_owned(), |text, (c, entity)| text.replace(c, entity))
}

fn javascript(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            '\\' | '\'' | '"' => out.extend(['\\', c]),
            _ if "<>&=".contains(c) || !format::is_printable(c) => _ = write!(out, "\\u{:04X}", u32::from(c)),
            _ => out.push(c),
        }
    }
    out
}
