//! Sprig's functions for strings. Lengths and offsets are in bytes, as in Go.

use super::Flow::{Derives, Own, Same};
use super::Parameter::{Any, Int, More, Str};
use super::{Arguments, Function, error, function};
use crate::template::bytes::to_bytes;
use crate::template::trace::{self, breaks};
use crate::template::{Machine, Map, MapType, Mark, Meter, Outcome, Value, format, from_bytes};

pub(super) const FUNCTIONS: &[Function] = &[
    function("hello", &[], Own, |_, _| Ok("Hello!".into())),
    function("toString", &[Any], Same, |_, a| Ok(format::string(&a[0]).into())),
    function("quote", &[Any, More], Same, |_, a| Ok(spaced(a, |value| format::quote(&format::string(value))))),
    function("squote", &[Any, More], Same, |_, a| Ok(spaced(a, |value| format!("'{}'", format::plain(value))))),
    function("cat", &[Any, More], Derives, |_, a| Ok(spaced(a, format::plain))),
    function("indent", &[Int, Str], Own, |m, a| indent(m, a, "")),
    function("nindent", &[Int, Str], Own, |m, a| indent(m, a, "\n")),
    function("trim", &[Str], Own, |m, a| part(m, &a[0], a.str(0).trim())),
    function("trimAll trimall", &[Str, Str], Own, |m, a| {
        m.meter.text(a.str(0).len().saturating_mul(a.str(1).len()) / 64)?;
        part(m, &a[1], a.str(1).trim_matches(|c| a.str(0).contains(c)))
    }),
    function("trimPrefix", &[Str, Str], Own, |m, a| {
        part(m, &a[1], a.str(1).strip_prefix(a.str(0)).unwrap_or(a.str(1)))
    }),
    function("trimSuffix", &[Str, Str], Own, |m, a| {
        part(m, &a[1], a.str(1).strip_suffix(a.str(0)).unwrap_or(a.str(1)))
    }),
    function("nospace", &[Str], Derives, |_, a| Ok(a.str(0).replace(char::is_whitespace, "").into())),
    function("trunc", &[Int, Str], Same, |_, a| {
        let (count, length) = (a.int(0), to_bytes(a.str(1)).len() as i64);
        if count < 0 { slice(a.str(1), (length + count).max(0), length) } else { slice(a.str(1), 0, count.min(length)) }
    }),
    function("substr", &[Int, Int, Str], Derives, |_, a| {
        let (start, end, length) = (a.int(0), a.int(1), to_bytes(a.str(2)).len() as i64);
        slice(a.str(2), start.max(0), if start >= 0 && !(0..=length).contains(&end) { length } else { end })
    }),
    function("abbrev", &[Int, Str], Derives, |_, a| abbreviate(a.str(1), 0, a.int(0))),
    function("abbrevboth", &[Int, Int, Str], Derives, |_, a| abbreviate(a.str(2), a.int(0), a.int(1))),
    function("repeat", &[Int, Str], Derives, |_, a| {
        Meter::fits(a.size(0).saturating_mul(a.str(1).len()))?;
        if a.int(0) < 0 { error("strings: negative Repeat count") } else { Ok(a.str(1).repeat(a.size(0)).into()) }
    }),
    function("replace", &[Str, Str, Str], Derives, |_, a| {
        Meter::fits(a.str(2).matches(a.str(0)).count().saturating_mul(a.str(1).len()))?;
        Ok(a.str(2).replace(a.str(0), a.str(1)).into())
    }),
    function("wrap", &[Int, Str], Derives, |_, a| wrap(a.str(1), a.size(0), "", false)),
    function("wrapWith", &[Int, Str, Str], Derives, |_, a| wrap(a.str(2), a.size(0), a.str(1), true)),
    function("plural", &[Str, Str, Int], Own, |_, a| Ok(a[usize::from(a.int(2) != 1)].clone())),
    function("contains", &[Str, Str], Derives, |_, a| Ok(a.str(1).contains(a.str(0)).into())),
    function("hasPrefix", &[Str, Str], Derives, |_, a| Ok(a.str(1).starts_with(a.str(0)).into())),
    function("hasSuffix", &[Str, Str], Derives, |_, a| Ok(a.str(1).ends_with(a.str(0)).into())),
    function("splitList", &[Str, Str], Derives, |m, a| Ok(Value::strings(split(m, a.str(1), a.str(0), -1)?))),
    function("split", &[Str, Str], Derives, |m, a| Ok(numbered(split(m, a.str(1), a.str(0), -1)?))),
    function("splitn", &[Str, Int, Str], Derives, |m, a| Ok(numbered(split(m, a.str(2), a.str(0), a.int(1))?))),
    function("join", &[Str, Any], Derives, |_, a| {
        let texts = texts(&a[1]);
        Meter::fits(texts.len().saturating_mul(a.str(0).len()))?;
        Ok(Vec::from_iter(texts.iter().filter_map(Value::as_str)).join(a.str(0)).into())
    }),
    function("toStrings", &[Any], Own, |m, a| {
        m.meter.text(m.meter.weigh(&a[0])?)?;
        Ok(Value::strings(texts(&a[0])))
    }),
    function("sortAlpha", &[Any], Own, |m, a| {
        m.meter.text(m.meter.weigh(&a[0])?)?;
        let mut texts = if a[0].is_nil() { vec!["<nil>".into()] } else { texts(&a[0]) };
        texts.sort_by(|a, b| a.as_str().cmp(&b.as_str()));
        Ok(Value::strings(texts))
    }),
];

fn spaced(values: &[Value], write: fn(&Value) -> String) -> Value {
    Vec::from_iter(values.iter().filter(|value| !value.is_nil()).map(write)).join(" ").into()
}

fn indent(machine: &Machine, arguments: &Arguments, start: &str) -> Outcome<Value> {
    let (width, text) = (arguments.size(0), arguments.str(1));
    if arguments.int(0) < 0 {
        return error("strings: negative Repeat count");
    }
    machine.meter.text(width.saturating_mul(breaks(text) as usize + 1).saturating_add(text.len()))?;
    machine.meter.spend(arguments[1].marks().len() / 2)?;
    let margin = format!("\n{}", " ".repeat(width));
    let marks = arguments[1].marks().iter().map(|mark| Mark { line: mark.line + breaks(start), ..*mark });
    let indented = [start, &margin[1..], &text.replace('\n', &margin)].concat();
    Ok(Value { marks: trace::collect(marks.collect()), ..indented.into() })
}

/// A slice of a string, with the marks of its lines.
fn part(machine: &Machine, whole: &Value, part: &str) -> Outcome<Value> {
    let text = whole.as_str().unwrap_or_default();
    machine.meter.text(text.len())?;
    if part.len() == text.len() {
        return Ok(whole.clone());
    }
    let first = breaks(&text[..part.as_ptr().addr() - text.as_ptr().addr()]);
    let lines = first..first + breaks(part) + 1;
    let marks = whole.marks().iter().filter_map(|mark| mark.within(lines.clone()));
    Ok(Value { marks: trace::collect(marks.collect()), ..part.into() })
}

fn slice(text: &str, start: i64, end: i64) -> Outcome<Value> {
    let bytes = to_bytes(text);
    let range = usize::try_from(start).ok().zip(usize::try_from(end).ok());
    match range.and_then(|(start, end)| bytes.get(start..end)) {
        Some(part) => Ok((*from_bytes(part)).into()),
        None => error(format!("runtime error: slice bounds out of range [{start}:{end}]")),
    }
}

fn abbreviate(text: &str, offset: i64, width: i64) -> Outcome<Value> {
    let length = to_bytes(text).len() as i64;
    if width < 4 || (offset > 0 && width < 7) || length <= width {
        return Ok(text.into());
    }
    let offset = offset.min(length - (width - 3));
    let (before, start, end, after) = match offset {
        ..=4 => ("", 0, width - 3, "..."),
        _ if offset + width - 3 < length => ("...", offset, offset + width - 6, "..."),
        _ => ("...", length - (width - 3), length, ""),
    };
    Ok([before, slice(text, start, end)?.as_str().unwrap_or_default(), after].concat().into())
}

fn wrap(text: &str, width: usize, line_break: &str, cuts_words: bool) -> Outcome<Value> {
    let (width, line_break) = (width.max(1), if line_break.is_empty() { "\n" } else { line_break });
    let (bytes, mut wrapped) = (to_bytes(text), Vec::new());
    let mut rest = &bytes[..];
    while rest.len() > width {
        if rest[0] == b' ' {
            rest = &rest[1..];
            continue;
        }
        let (end, next) = match rest[..=width].iter().rposition(|byte| *byte == b' ') {
            Some(space) => (space, space + 1),
            None if cuts_words => (width, width),
            None => match rest.iter().position(|byte| *byte == b' ') {
                Some(space) => (space, space + 1),
                None => break,
            },
        };
        wrapped.extend(rest[..end].iter().chain(line_break.as_bytes()));
        Meter::fits(wrapped.len())?;
        rest = &rest[next..];
    }
    wrapped.extend(rest);
    Ok((*from_bytes(&wrapped)).into())
}

/// Follows `strings.SplitN`.
fn split<'t>(machine: &Machine, text: &'t str, separator: &str, most: i64) -> Outcome<Vec<&'t str>> {
    machine.meter.spend(2 * text.matches(separator).count())?;
    let most = usize::try_from(most).unwrap_or(usize::MAX);
    if !separator.is_empty() {
        return Ok(text.splitn(most, separator).collect());
    }
    let starts = Vec::from_iter(text.char_indices().map(|(at, _)| at).take(most).chain([text.len()]));
    Ok(starts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect())
}

fn numbered(parts: Vec<&str>) -> Value {
    let parts = parts.into_iter().enumerate().map(|(index, part)| (format!("_{index}"), part));
    Map::from_iter(parts).typed(MapType::Strings).into()
}

/// The items of a list, or a single value, as strings. Nil is left out.
fn texts(value: &Value) -> Vec<Value> {
    let items = value.as_list().map_or(std::slice::from_ref(value), |list| list);
    let text = |item: &Value| {
        let text = Value::from(format::string(item));
        Value { marks: trace::dressed(item, &text), ..text }
    };
    items.iter().filter(|item| !item.is_nil()).map(text).collect()
}
