//! A scalar as Kustomize holds it: its text, which gets a type only when the object is printed.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value;
use skewlab_api::Str;
use skewlab_api::yaml::{Quoting, quoting};
use skewlab_manifest::plain_value;

#[derive(Clone, Debug, Default)]
pub(crate) struct Scalar {
    pub text: Str,
    pub tag: Tag,
    /// A value that a patch puts in its place takes the quotes over, and so becomes a string.
    pub is_quoted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tag {
    /// Made by a transformer. Its text decides what it is.
    #[default]
    None,
    /// It stays a string, whatever text it is given.
    String,
    /// Written as a number, a boolean, a time or null.
    Other,
}

impl Scalar {
    pub fn string(text: impl Into<Str>) -> Self {
        Self { text: text.into(), tag: Tag::String, is_quoted: false }
    }

    pub fn plain(text: impl Into<Str>) -> Self {
        let text = text.into();
        let is_string = plain_value(&text).is_none() && timestamp(&text).is_none();
        Self { tag: if is_string { Tag::String } else { Tag::Other }, text, is_quoted: false }
    }

    /// Kustomize writes a folded block out and reads it back, and its writer misjudges where to add a line break.
    pub fn folded(text: &str) -> Self {
        let is_flush = |line: &str| !line.is_empty() && !line.starts_with([' ', '\t']);
        let stays_a_block = !text.contains(" \n") && !text.ends_with(' ');
        let adds_breaks = is_flush(text.trim_start_matches('\n'));
        let (mut rest, mut result) = (text, String::new());
        while let Some(end) = rest.find('\n').filter(|_| stays_a_block) {
            let (line, next) = (&rest[..end], rest[end..].trim_start_matches('\n'));
            let breaks = rest.len() - line.len() - next.len();
            let is_clipped = next.is_empty() && breaks == 1;
            let written = breaks + usize::from(adds_breaks && is_flush(line) && !is_clipped);
            let read = written - usize::from(is_flush(line) && is_flush(next));
            result += line;
            result += &if read == 0 { " ".into() } else { "\n".repeat(read) };
            rest = next;
        }
        Self { is_quoted: true, ..Self::string(result + rest) }
    }

    /// Quoted if a YAML writer would quote it.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::String(text) => Self { is_quoted: quoting(text, false) != Quoting::Plain, ..Self::string(text) },
            other => Self::plain(other.to_string()),
        }
    }

    pub fn is_null(&self) -> bool {
        self.tag != Tag::String && !self.is_quoted && plain_value(&self.text) == Some(Value::Null)
    }

    pub fn value(&self) -> Value {
        let is_typed = self.tag != Tag::String && !self.is_quoted;
        let typed = is_typed.then(|| plain_value(&self.text).or_else(|| timestamp(&self.text).map(Value::from)));
        typed.flatten().unwrap_or_else(|| self.text.as_str().into())
    }
}

/// An unquoted date or time comes out in the full form of RFC 3339.
fn timestamp(text: &str) -> Option<String> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        let date = r"(\d{4})-(0?[1-9]|1[0-2])-(0?[1-9]|[12]\d|3[01])";
        let time = r"([Tt ])(\d\d?):(\d\d?):(\d\d?)(\.\d+)?(Z|[-+]\d\d:\d\d)?";
        Regex::new(&format!("^{date}(?:{time})?$")).expect("it is valid")
    });
    let parts = (text.as_bytes().get(4) == Some(&b'-') && text.as_bytes()[0].is_ascii_digit())
        .then(|| FORM.captures(text))??;
    let part = |index: usize| parts.get(index).map_or("", |part| part.as_str());
    // A zone is needed after a `T`, and not allowed after a space.
    if part(4).eq_ignore_ascii_case("t") == part(9).is_empty() {
        return None;
    }
    let [year, month, day, hour, minute, second] = [1, 2, 3, 5, 6, 7].map(part);
    let fraction = part(8).trim_end_matches('0').trim_end_matches('.');
    let zone = if matches!(part(9), "" | "+00:00" | "-00:00") { "Z" } else { part(9) };
    Some(format!("{year}-{month:0>2}-{day:0>2}T{hour:0>2}:{minute:0>2}:{second:0>2}{fraction}{zone}"))
}
