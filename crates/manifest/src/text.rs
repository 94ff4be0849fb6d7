//! Lines and columns of a text, by byte offset.

use skewlab_api::sorting::Sort;
use std::ops::Range;

/// The text's own line ending.
pub(crate) fn line_break(text: &str) -> &'static str {
    match text.find('\n') {
        Some(at) if text[..at].ends_with('\r') => "\r\n",
        None if text.contains('\r') => "\r",
        _ => "\n",
    }
}

/// One line, without its ending.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'t> {
    pub start: usize,
    /// Where the next line starts.
    pub next: usize,
    pub text: &'t str,
}

impl<'t> Line<'t> {
    /// The line without the space around it.
    pub fn content(&self) -> &'t str {
        self.text.trim()
    }

    /// The bytes of space before the content.
    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }

    pub fn content_range(&self) -> Range<usize> {
        let start = self.start + self.indent();
        start..start + self.content().len()
    }

    /// Whether the line is neither blank nor a comment.
    pub fn is_code(&self) -> bool {
        !self.content().is_empty() && !self.content().starts_with('#')
    }
}

/// The lines of a part of `text`.
pub(crate) fn lines(text: &str, range: Range<usize>) -> impl Iterator<Item = Line<'_>> + Clone {
    let part = &text[range.clone()];
    part.split_inclusive(if part.contains('\n') { '\n' } else { '\r' }).scan(range.start, |start, raw| {
        let line = Line { start: *start, next: *start + raw.len(), text: raw.trim_end_matches(['\n', '\r']) };
        *start = line.next;
        Some(line)
    })
}

pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind(['\n', '\r', '\u{feff}']).map_or(0, |at| text.ceil_char_boundary(at + 1))
}

/// Where the line's ending begins.
pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(['\n', '\r']).map_or(text.len(), |at| offset + at)
}

/// From 0, in characters.
pub(crate) fn column(text: &str, offset: usize) -> usize {
    text[line_start(text, offset)..offset].chars().count()
}

/// Whether only space comes before `offset` on its line.
pub(crate) fn begins_line(text: &str, offset: usize) -> bool {
    text[line_start(text, offset)..offset].trim().is_empty()
}

/// The first offset from `offset` on that is in neither space nor a comment.
pub(crate) fn next_token(text: &str, mut offset: usize) -> usize {
    loop {
        offset = text.len() - text[offset..].trim_start_matches([' ', '\t', '\n', '\r']).len();
        if !text[offset..].starts_with('#') {
            return offset;
        }
        offset = line_end(text, offset);
    }
}

/// `text` with each range replaced. Of ranges that overlap, the one that starts first counts.
pub(crate) fn splice(text: &str, mut replacements: Vec<(Range<usize>, String)>) -> String {
    replacements.order_by_key(|(range, _)| range.start);
    let (mut out, mut done) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in replacements {
        if range.start >= done {
            out.extend([&text[done..range.start], &replacement]);
        }
        done = done.max(range.end);
    }
    out + &text[done..]
}

/// A comment with the space before it or, if it stands alone, its whole line. No more is taken than lies `within`.
pub(crate) fn with_its_space(text: &str, comment: Range<usize>, within: &Range<usize>) -> Range<usize> {
    let start = text[..comment.start].trim_end_matches([' ', '\t']).len();
    let after = &text[comment.end..];
    let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| after.starts_with(ending)).unwrap_or_default();
    let takes_line = begins_line(text, comment.start) && line_start(text, comment.start) >= within.start;
    start.max(within.start)..(comment.end + if takes_line { ending.len() } else { 0 }).min(within.end)
}

/// Whether a line begins as a manifest's lines do, and as prose does not.
pub(crate) fn is_yaml(content: &str) -> bool {
    let content = content.trim_start_matches("- ");
    let key = content.split_once(':').filter(|(_, rest)| rest.is_empty() || rest.starts_with([' ', '\t']));
    content.starts_with('{')
        || key.is_some_and(|(key, _)| {
            key.starts_with(|c: char| c.is_ascii_lowercase() || c == '"' || c == '\'') && !key.trim_end().contains(' ')
        })
}
