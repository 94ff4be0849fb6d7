//! Scans strict JSON.

use std::borrow::Cow;
use std::ops::Range;

use serde_json::Value;

use super::bytes::{self, byte};
use super::recorder::{Place, Recorder};
use super::{Form, Key, Tape, unescaped};
use crate::syntax::scalar;

pub(super) fn scan(text: &str, start: usize) -> Option<Tape> {
    let mut scanner = Scanner { text, at: start, recorder: Recorder::new(text) };
    scanner.value(Key::default(), Place::default())?;
    scanner.peek();
    (scanner.at == text.len()).then(|| scanner.recorder.finish())
}

struct Scanner<'t> {
    text: &'t str,
    at: usize,
    recorder: Recorder<'t>,
}

#[derive(Clone, Copy, PartialEq)]
enum Escapes {
    None,
    /// Only those that every writer uses, so that equal strings have equal texts.
    Usual,
    Other,
}

impl Scanner<'_> {
    /// Goes to the next byte that is not space.
    #[inline(always)]
    fn peek(&mut self) -> u8 {
        loop {
            match byte(self.text, self.at) {
                b' ' | b'\n' | b'\r' | b'\t' => self.at = bytes::past_spaces(self.text, self.at + 1),
                other => return other,
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, wanted: u8) -> bool {
        let is_there = self.peek() == wanted;
        self.at += usize::from(is_there);
        is_there
    }

    fn value(&mut self, key: Key, place: Place) -> Option<()> {
        match self.peek() {
            b'"' => match self.string()? {
                (quoted, Escapes::None) => self.recorder.push(key, Form::Verbatim, quoted.start + 1..quoted.end - 1),
                (quoted, _) => self.recorder.push(key, Form::Escaped, quoted),
            },
            bracket @ (b'{' | b'[') => {
                let start = self.at;
                // Most of those in `managedFields` are empty.
                let may_repeat = byte(self.text, start + 1) != b'}';
                if let Some((token, end)) = may_repeat.then(|| self.recorder.recall(place, 0, start)).flatten() {
                    self.recorder.push(key, Form::Repeat, token..0);
                    self.at = end;
                    return Some(());
                }
                self.at += 1;
                let token = if bracket == b'{' { self.map(key, place)? } else { self.list(key, place)? };
                self.recorder.remember(place, 0, start..self.at, token);
            }
            _ => self.word(key)?,
        }
        Some(())
    }

    fn map(&mut self, key: Key, place: Place) -> Option<usize> {
        let open = self.recorder.open(key, Form::Map, place)?;
        let mut has_more = self.peek() != b'}';
        while has_more {
            let (quoted, escapes) = if self.peek() == b'"' { self.string()? } else { return None };
            let inner = quoted.start + 1..quoted.end - 1;
            let name = match escapes {
                Escapes::Other => in_usual_escapes(&self.text[quoted.clone()])?.into(),
                _ => Cow::from(&self.text[inner.clone()]),
            };
            let key = if escapes == Escapes::None { Key::at(inner, false) } else { Key::at(quoted, true) }?;
            let place = self.recorder.entry(place, &name);
            self.take(b':').then_some(())?;
            self.value(key, place)?;
            has_more = self.take(b',');
        }
        self.take(b'}').then_some(())?;
        self.recorder.close(open)
    }

    fn list(&mut self, key: Key, place: Place) -> Option<usize> {
        let open = self.recorder.open(key, Form::List, place)?;
        let (mut has_more, mut index) = (self.peek() != b']', 0);
        while has_more {
            self.peek();
            let start = self.at;
            self.value(Key::default(), place.item(index))?;
            self.recorder.item(place, start..self.at);
            (has_more, index) = (self.take(b','), index + 1);
        }
        self.take(b']').then_some(())?;
        self.recorder.close(open)
    }

    /// The string that begins here, with its quotes.
    #[inline(always)]
    fn string(&mut self) -> Option<(Range<usize>, Escapes)> {
        let (start, mut escapes) = (self.at, Escapes::None);
        let mark = |word| bytes::equal(word, b'"') | bytes::equal(word, b'\\') | bytes::control(word);
        let mut at = bytes::find(self.text, start + 1, mark);
        while byte(self.text, at) == b'\\' {
            escapes = match byte(self.text, at + 1) {
                b'"' | b'\\' | b'b' | b'f' | b'n' | b'r' | b't' if escapes != Escapes::Other => Escapes::Usual,
                0 => return None,
                _ => Escapes::Other,
            };
            at = bytes::find(self.text, at + 2, mark);
        }
        self.at = at + 1;
        let is_whole = byte(self.text, at) == b'"';
        (is_whole && (escapes != Escapes::Other || unescaped(&self.text[start..self.at]).is_some()))
            .then_some((start..self.at, escapes))
    }

    fn word(&mut self, key: Key) -> Option<()> {
        let start = self.at;
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        self.at += self.text.as_bytes()[start..].iter().take_while(is_in_word).count();
        let word = &self.text[start..self.at];
        let is_count = matches!(word.as_bytes(), [b'0'] | [b'1'..=b'9', ..])
            && word.len() < 19
            && word.bytes().all(|byte| byte.is_ascii_digit());
        if is_count || matches!(word, "true" | "false" | "null") {
            self.recorder.push(key, Form::Plain, start..self.at);
            return Some(());
        }
        let number: Value = serde_json::from_str(word).ok()?;
        let number = if number.is_f64() { scalar::float(number.as_f64()?)? } else { number };
        let name = &self.text[key.start as usize..][..key.length.into()];
        self.recorder.push_parsed(if key.is_escaped { unescaped(name)? } else { name.into() }, number);
        Some(())
    }
}

/// What is between a string's quotes, as most writers would have it.
fn in_usual_escapes(quoted: &str) -> Option<String> {
    let usual = Value::from(unescaped(quoted)?).to_string();
    Some(usual[1..usual.len() - 1].into())
}
