//! Sprig's functions for the case of letters.

use super::Flow::Derives;
use super::Parameter::Str;
use super::{Function, function};
use crate::template::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    function("upper", &[Str], Derives, |_, a| Ok(by_letter(a.str(0), |_, c| Some(upper(c))))),
    function("lower", &[Str], Derives, |_, a| Ok(by_letter(a.str(0), |_, c| Some(lower(c))))),
    function("title", &[Str], Derives, |_, a| {
        let parts = |c: char| if c.is_ascii() { !c.is_ascii_alphanumeric() && c != '_' } else { c.is_whitespace() };
        Ok(by_letter(a.str(0), |before, c| Some(if parts(before) { upper(c) } else { c })))
    }),
    function("untitle", &[Str], Derives, |_, a| {
        Ok(by_letter(a.str(0), |before, c| Some(if before.is_whitespace() { lower(c) } else { c })))
    }),
    function("swapcase", &[Str], Derives, |_, a| {
        Ok(by_letter(a.str(0), |_, c| Some(if c.is_uppercase() { lower(c) } else { upper(c) })))
    }),
    function("initials", &[Str], Derives, |_, a| {
        Ok(by_letter(a.str(0), |before, c| (before.is_whitespace() && !c.is_whitespace()).then_some(c)))
    }),
    function("snakecase", &[Str], Derives, |_, a| Ok(joined(a.str(0), '_').into())),
    function("kebabcase", &[Str], Derives, |_, a| Ok(joined(a.str(0), '-').into())),
    function("camelcase", &[Str], Derives, |_, a| Ok(pascal(a.str(0)).into())),
];

/// Go maps one letter to one, so `ß` stays.
fn upper(c: char) -> char {
    Some(c.to_uppercase()).filter(|upper| upper.len() == 1).and_then(|mut upper| upper.next()).unwrap_or(c)
}

fn lower(c: char) -> char {
    c.to_lowercase().next().unwrap_or(c)
}

/// Maps each character, given the one before it.
fn by_letter(text: &str, map: impl Fn(char, char) -> Option<char>) -> Value {
    let pairs = std::iter::once(' ').chain(text.chars()).zip(text.chars());
    String::from_iter(pairs.filter_map(|(before, c)| map(before, c))).into()
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Connector,
    Punctuation,
    Upper,
    Lower,
    Number,
    Other,
}

fn class(c: char) -> Class {
    match c {
        _ if c == '-' || c == '_' || c.is_whitespace() => Class::Connector,
        _ if c.is_ascii_punctuation() && !"$+<=>^`|~".contains(c) => Class::Punctuation,
        _ if c.is_uppercase() => Class::Upper,
        _ if c.is_lowercase() => Class::Lower,
        _ if c.is_numeric() => Class::Number,
        _ => Class::Other,
    }
}

/// `HTTPServer` is `http_server`. A number goes with small letters that follow it, and otherwise with the word before.
fn joined(text: &str, connector: char) -> String {
    use Class::{Connector, Lower, Number, Punctuation, Upper};
    let classes = Vec::from_iter(text.chars().map(class));
    let (mut out, mut follows_number) = (String::new(), false);
    for (at, c) in text.chars().enumerate() {
        let starts_word = match (at.checked_sub(1).map_or(Connector, |before| classes[before]), classes[at]) {
            (Connector | Punctuation, _) | (_, Connector | Punctuation) | (Upper | Number, Lower) => false,
            (Upper, Upper) => classes.get(at + 1) == Some(&Lower),
            (before, this) if before == this => false,
            (_, Number) => !follows_number && classes[at..].iter().find(|class| **class != Number) == Some(&Lower),
            _ => true,
        };
        follows_number = classes[at] == Number || (follows_number && classes[at] == Lower);
        out.extend(starts_word.then_some(connector));
        out.push(if classes[at] == Connector { connector } else { lower(c) });
    }
    out
}

/// `http_server` is `HttpServer`. Of the connectors between two words one is dropped.
fn pascal(text: &str) -> String {
    let is_connector = |c: char| class(c) == Class::Connector;
    let (mut out, mut has_word, mut starts_word, mut is_shouting) = (String::new(), false, true, false);
    for c in text.chars() {
        if is_connector(c) {
            out.push(c);
            starts_word = true;
        } else if starts_word {
            if has_word {
                out.pop();
            }
            out.push(upper(c));
            (has_word, starts_word, is_shouting) = (true, false, c.is_uppercase());
        } else {
            is_shouting &= c.is_uppercase();
            out.push(if is_shouting { lower(c) } else { c });
        }
    }
    out
}
