//! Scans block YAML whose keys and values are simple and take one line each, as nearly all of kubectl's do.
//!
//! Any other entry of a map or a list goes to the general parser by itself, with the lines that are indented under it.

use std::ops::Range;

use serde_json::Value;

use super::bytes::{self, byte};
use super::recorder::{DEEPEST, Place, Recorder};
use super::{Form, Key, Tape};
use crate::syntax::{self, AliasBudget, scalar};

/// In bytes. The parser stops looking for a key's colon after 1,024.
const LONGEST_KEY: usize = 512;

pub(super) fn scan(text: &str, start: usize) -> Option<Tape> {
    let mut scanner = Scanner { text, line: start, at: start, recorder: Recorder::new(text) };
    scanner.go_to_code(start)?;
    let first = scanner.key()?;
    scanner.map(Key::default(), Place::default(), first)?;
    scanner.column().is_none().then(|| scanner.recorder.finish())
}

struct Scanner<'t> {
    text: &'t str,
    /// Where the present line starts. At the end of the text, both are that.
    line: usize,
    at: usize,
    recorder: Recorder<'t>,
}

/// A scalar of printable ASCII on one line, with no escape in it.
struct Simple {
    form: Form,
    /// Without quotes.
    content: Range<usize>,
    /// Of what follows it.
    next: usize,
}

/// Up to the first character that the parser may refuse, or take for the end of a line.
fn comment_length(comment: &str) -> usize {
    let is_unusual = |c: char| c.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c);
    comment.find(is_unusual).unwrap_or(comment.len())
}

impl Scanner<'_> {
    /// `None` at the end of the text, which is less than any other.
    fn column(&self) -> Option<usize> {
        (self.at < self.text.len()).then(|| self.at - self.line)
    }

    fn is_blank(&self, at: usize) -> bool {
        matches!(byte(self.text, at), b' ' | b'\n' | b'\r') || at == self.text.len()
    }

    fn is_at_dash(&self) -> bool {
        byte(self.text, self.at) == b'-' && self.is_blank(self.at + 1)
    }

    /// The start of the next line, if only space and a comment come before that.
    #[inline(always)]
    fn next_line(&self, from: usize) -> Option<usize> {
        let mut at = bytes::past_spaces(self.text, from);
        if byte(self.text, at) == b'#' && (at == self.line || self.is_blank(at - 1)) {
            at += comment_length(&self.text[at..]);
        }
        match &self.text.as_bytes()[at..] {
            [b'\n', ..] => Some(at + 1),
            [b'\r', b'\n', ..] => Some(at + 2),
            [] => Some(at),
            _ => None,
        }
    }

    /// Goes from the start of a line past blank lines and comments.
    #[inline(always)]
    fn go_to_code(&mut self, mut line: usize) -> Option<()> {
        loop {
            (self.line, self.at) = (line, bytes::past_spaces(self.text, line));
            match byte(self.text, self.at) {
                b'\n' | b'\r' | b'#' => line = self.next_line(self.at)?,
                _ if self.at == self.text.len() => {
                    self.line = self.at;
                    return Some(());
                }
                _ => return Some(()),
            }
        }
    }

    #[inline(always)]
    fn simple(&self, start: usize) -> Option<Simple> {
        let text = self.text;
        match byte(text, start) {
            quote @ (b'"' | b'\'') => {
                let mark = |word| bytes::equal(word, quote) | bytes::equal(word, b'\\') | bytes::unprintable(word);
                let end = bytes::find(text, start + 1, mark);
                let simple = Simple { form: Form::Verbatim, content: start + 1..end, next: end + 1 };
                return (byte(text, end) == quote).then_some(simple);
            }
            first if first.is_ascii_alphanumeric() => {}
            // Three of these at the start of a line end a document.
            b'-' | b'.' if start == self.line => return None,
            b'-' if !self.is_blank(start + 1) => {}
            b'.' | b'/' | b'_' | b'$' => {}
            _ => return None,
        }
        let mark = |word| bytes::equal(word, b':') | bytes::equal(word, b'#') | bytes::unprintable(word);
        let mut next = start;
        loop {
            next = bytes::find(text, next + 1, mark);
            match byte(text, next) {
                b':' if !self.is_blank(next + 1) => {}
                b'#' if byte(text, next - 1) != b' ' => {}
                _ => break,
            }
        }
        let length = text.as_bytes()[start..next].trim_ascii_end().len();
        Some(Simple { form: Form::Plain, content: start..start + length, next })
    }

    /// The key that begins here, if it is a simple string.
    fn key(&self) -> Option<Simple> {
        self.simple(self.at).filter(|key| {
            byte(self.text, key.next) == b':'
                && self.is_blank(key.next + 1)
                && key.next - self.at <= LONGEST_KEY
                && (key.form == Form::Verbatim || scalar::resolve(&self.text[key.content.clone()]).is_none())
        })
    }

    /// Gives its token. The scanner is at its `first` key.
    fn map(&mut self, key: Key, place: Place, first: Simple) -> Option<usize> {
        let (open, column) = (self.recorder.open(key, Form::Map, place)?, self.column()?);
        let mut name = Some(first);
        loop {
            let start = self.at;
            let is_read = match name {
                Some(name) => self.entry(place, column, name)?,
                None => false,
            };
            if !is_read {
                self.parsed_entry(place, column, start)?;
            }
            if self.column() != Some(column) || self.is_at_dash() {
                return self.recorder.close(open);
            }
            name = self.key();
        }
    }

    /// False if it has to be parsed.
    fn entry(&mut self, map: Place, column: usize, name: Simple) -> Option<bool> {
        let (key, after) = (Key::at(name.content.clone(), false)?, name.next + 1);
        let name = &self.text[name.content];
        let Some(below) = self.next_line(after) else {
            let is_read = self.in_line(key, map, column, bytes::past_spaces(self.text, after))?;
            if is_read {
                self.recorder.entry(map, name);
            }
            return Some(is_read);
        };
        self.go_to_code(below)?;
        if self.has_left(column) {
            self.recorder.entry(map, name);
            self.recorder.push(key, Form::Plain, 0..0);
            return Some(true);
        }
        let first = self.key();
        if first.is_none() && !self.is_at_dash() {
            return Some(false);
        }
        let place = self.recorder.entry(map, name);
        if let Some((token, end)) = self.recorder.recall(place, column, below) {
            self.go_to_code(end)?;
            if self.line == end && self.has_left(column) {
                self.recorder.push(key, Form::Repeat, token..0);
                return Some(true);
            }
            self.go_to_code(below)?;
        }
        let token = match first {
            Some(first) => self.map(key, place, first)?,
            None => self.list(key, place)?,
        };
        self.recorder.remember(place, column, below..self.line, token);
        Some(true)
    }

    /// Whether this line is past the value of a key at `column`. A list need not be indented under its key.
    fn has_left(&self, column: usize) -> bool {
        self.column() < Some(column) || self.column() == Some(column) && !self.is_at_dash()
    }

    fn list(&mut self, key: Key, place: Place) -> Option<usize> {
        let (open, column) = (self.recorder.open(key, Form::List, place)?, self.column()?);
        let mut index = 0;
        while self.column() == Some(column) && self.is_at_dash() {
            let (line, dash) = (self.line, self.at);
            self.at = bytes::past_spaces(self.text, dash + 1);
            if let Some(first) = self.key() {
                self.map(Key::default(), place.item(index), first)?;
            } else if !self.in_line(Key::default(), place, column, self.at)? {
                self.parsed_item(column, dash)?;
            }
            self.recorder.item(place, line..self.line);
            index += 1;
        }
        self.recorder.close(open)
    }

    /// Reads a value that takes the rest of its line, in a map or a list at `column`. False if it has to be parsed.
    fn in_line(&mut self, key: Key, around: Place, column: usize, start: usize) -> Option<bool> {
        let empty = |form| Some(Simple { form, content: 0..0, next: start + 2 });
        let value = match &self.text.as_bytes()[start..] {
            [b'{', b'}', ..] => empty(Form::Map),
            [b'[', b']', ..] => empty(Form::List),
            _ => self.simple(start),
        };
        let Some((below, value)) = value.and_then(|value| Some((self.next_line(value.next)?, value))) else {
            return Some(false);
        };
        self.go_to_code(below)?;
        if self.column() > Some(column) {
            return Some(false);
        }
        if matches!(value.form, Form::Map | Form::List) {
            let open = self.recorder.open(key, value.form, around)?;
            self.recorder.close(open)?;
        } else {
            self.recorder.push(key, value.form, value.content);
        }
        Some(true)
    }

    fn parsed_entry(&mut self, map: Place, column: usize, start: usize) -> Option<()> {
        let Value::Object(mut entries) = self.parse(column, start, ["before: 0", "after: 0"])? else { return None };
        // A merge could bring more keys, or those of the neighbours.
        let is_alone = entries.remove("before").and(entries.remove("after")).is_some() && entries.len() == 1;
        let (name, value) = entries.into_iter().next().filter(|_| is_alone)?;
        self.recorder.entry(map, &name);
        self.recorder.push_parsed(name, value);
        Some(())
    }

    fn parsed_item(&mut self, column: usize, dash: usize) -> Option<()> {
        let Value::Array(items) = self.parse(column, dash, ["- 0"; 2])? else { return None };
        let [_, item, _] = <[Value; 3]>::try_from(items).ok()?;
        self.recorder.push_parsed(String::new(), item);
        Some(())
    }

    /// Parses the entry at `start` between two others, so that it means what it does in the text, and goes past it.
    fn parse(&mut self, column: usize, start: usize, [before, after]: [&str; 2]) -> Option<Value> {
        let text = self.text;
        let mut awaits_colon = text[start..].starts_with("? ");
        let mut end = start;
        while end < text.len() {
            end = text[end..].find('\n').map_or(text.len(), |length| end + length + 1);
            let code = bytes::past_spaces(text, end);
            match byte(text, code) {
                b'\n' | b'\r' | b'#' => {}
                _ if code - end > column || code == text.len() => {}
                b':' if code - end == column && awaits_colon => awaits_colon = false,
                _ => break,
            }
        }
        self.go_to_code(end)?;
        let (entry, margin) = (&text[start..end], " ".repeat(column));
        let ending = if entry.ends_with(['\n', '\r']) { "" } else { "\n" };
        let alone = [&margin, before, "\n", &margin, entry, ending, &margin, after].concat();
        // With no budget, an alias is a fault.
        let parsed = syntax::yaml::value(&alone, 0..alone.len(), &mut AliasBudget(0)).ok()?;
        let may_merge = entry.starts_with(['<', '?', '&', '!']) && entry.contains("<<");
        let is_sure = !parsed.repeats_a_key && !may_merge && syntax::yaml::measure(&parsed.value).1 < DEEPEST;
        is_sure.then_some(parsed.value)
    }
}
