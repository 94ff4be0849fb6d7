//! The quick way to read a document: one pass that notes where each value is written, and builds none.
//!
//! Values are then made of just the parts that are wanted, so a List's items can be read one at a time. A scan gives
//! up on any text that it is not sure of. The general parsers then read that, and word its errors.

mod bytes;
mod json;
mod recorder;
#[cfg(test)]
mod tests;
mod yaml;

use std::borrow::Cow;
use std::ops::Range;

use serde_json::{Map, Value};
use skewlab_api::json::Json;

use super::scalar;
use crate::text::next_token;

/// A document's values in the order of the text. None of its maps has a key twice.
#[derive(Debug, Default)]
pub(crate) struct Tape {
    tokens: Vec<Token>,
    /// What a general parser has read, each with its key.
    parsed: Vec<(String, Value)>,
    /// Where each of the document's `items` is written.
    pub items: Vec<Range<usize>>,
}

/// A value, with its key if it is in a map.
#[derive(Clone, Copy, Debug)]
struct Token {
    key: Key,
    form: Form,
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Key {
    start: u32,
    length: u16,
    /// It is then a JSON string, with its quotes.
    is_escaped: bool,
}

/// What a token's `start` and `end` are.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    /// They bound a string in the text.
    Verbatim,
    /// They bound a JSON string that has escapes, with its quotes.
    Escaped,
    /// They bound a word without quotes.
    Plain,
    /// The tokens before `end` are inside it.
    Map,
    List,
    /// `start` is an earlier token, whose text this one repeats.
    Repeat,
    /// `start` is a position in [`Tape::parsed`], which also has the key.
    Parsed,
}

impl Tape {
    /// `None` unless the document is a map, and reads without a fault or a repeated key.
    pub fn scan(text: &str, document: Range<usize>) -> Option<Self> {
        u32::try_from(text.len()).ok()?;
        let text = &text[..document.end];
        let start = next_token(text, document.start);
        if text[start..].starts_with('{') { json::scan(text, start) } else { yaml::scan(text, document.start) }
    }

    /// `text` is the one that was scanned.
    pub fn cursor<'t>(&'t self, text: &'t str, id: Id) -> Cursor<'t> {
        let token = &self.tokens[id.0 as usize];
        Cursor { tape: self, text, id: if token.form == Form::Repeat { Id(token.start) } else { id } }
    }
}

/// Names a value on its tape. One that repeats another's text may have that one's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Id(u32);

impl Id {
    pub const ROOT: Self = Self(0);
}

/// A value on a tape. It cannot lead into one that a general parser has read, such as a flow map in YAML.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'t> {
    tape: &'t Tape,
    text: &'t str,
    pub id: Id,
}

impl<'t> Cursor<'t> {
    fn token(self) -> &'t Token {
        &self.tape.tokens[self.id.0 as usize]
    }

    /// Nothing unless the value has this form.
    fn children(self, form: Form) -> impl Iterator<Item = (&'t Token, Self)> {
        let end = if self.token().form == form { self.token().end } else { 0 };
        let mut next = self.id.0 + 1;
        std::iter::from_fn(move || {
            let id = Id(Some(next).filter(|next| *next < end)?);
            let token = &self.tape.tokens[id.0 as usize];
            next = if matches!(token.form, Form::Map | Form::List) { token.end } else { next + 1 };
            Some((token, self.tape.cursor(self.text, id)))
        })
    }

    fn key_of(self, token: &Token) -> Cow<'t, str> {
        if token.form == Form::Parsed {
            return self.tape.parsed[token.start as usize].0.as_str().into();
        }
        let written = &self.text[token.key.start as usize..][..token.key.length.into()];
        if token.key.is_escaped { unescaped(written).unwrap_or_default().into() } else { written.into() }
    }

    pub fn get(self, key: &str) -> Option<Self> {
        let may_be = |token: &Token| {
            usize::from(token.key.length) == key.len() || token.key.is_escaped || token.form == Form::Parsed
        };
        self.children(Form::Map).find(|(token, _)| may_be(token) && self.key_of(token) == key).map(|(_, child)| child)
    }

    pub fn is_list(self) -> bool {
        self.token().form == Form::List
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        self.children(Form::List).map(|(_, item)| item)
    }

    pub fn value(self) -> Value {
        self.without(&[])
    }

    /// The value, less these entries of the maps in it.
    pub fn without(self, left_out: &[Id]) -> Value {
        let &Token { form, start, end, .. } = self.token();
        let written = || &self.text[start as usize..end as usize];
        match form {
            Form::Verbatim => written().into(),
            Form::Escaped => unescaped(written()).unwrap_or_default().into(),
            Form::Plain => scalar::resolve(written()).unwrap_or_else(|| written().into()),
            Form::Parsed => self.tape.parsed[start as usize].1.clone(),
            Form::List => Value::Array(self.items().map(|item| item.without(left_out)).collect()),
            Form::Map => {
                let mut entries = Map::new();
                for (token, child) in self.children(Form::Map).filter(|(_, child)| !left_out.contains(&child.id)) {
                    entries.insert(self.key_of(token).into_owned(), child.without(left_out));
                }
                entries.into()
            }
            Form::Repeat => unreachable!("a cursor is at the token that is repeated"),
        }
    }

    /// Of a map, a value that has what lies at these dotted paths, and perhaps more.
    pub fn with_only(self, paths: &[&str]) -> Value {
        let mut value = Value::Null;
        for path in paths {
            if let Some((length, part)) = self.towards(path) {
                *value.at_mut(&path[..length]) = part.value();
            }
        }
        value
    }

    /// As far as a path can be followed, and how much of it that is. `None` if there is nothing at it.
    fn towards(self, path: &str) -> Option<(usize, Self)> {
        let (field, rest) = path.split_once('.').unwrap_or((path, ""));
        let child = self.get(field)?;
        if rest.is_empty() || child.token().form != Form::Map {
            return Some((field.len(), child));
        }
        child.towards(rest).map(|(length, part)| (field.len() + 1 + length, part))
    }
}

fn unescaped(json: &str) -> Option<String> {
    serde_json::from_str(json).ok()
}
