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

/// What ends a text's lines: `\r` only if it has no `\n`.
pub(crate) fn line_separator(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

/// The line that begins at `start`, unless the text ends there.
pub(crate) fn line_at(text: &str, start: usize, separator: char) -> Option<Line<'_>> {
    let raw = text[start..].split_inclusive(separator).next()?;
    Some(Line { start, next: start + raw.len(), text: raw.trim_end_matches(['\n', '\r']) })
}

/// The lines of a part of `text`.
pub(crate) fn lines(text: &str, range: Range<usize>) -> impl Iterator<Item = Line<'_>> + Clone {
    let (text, separator) = (&text[..range.end], line_separator(&text[range.clone()]));
    std::iter::successors(line_at(text, range.start, separator), move |line| line_at(text, line.next, separator))
}

/// The first line from the one at `start` on that does not begin with a space, in a text whose lines end with `\n`.
pub(crate) fn next_unindented_line(text: &str, start: usize) -> usize {
    const BLOCK: usize = 64;
    let is_start = |(before, byte): (&u8, &u8)| (*before == b'\n') & (*byte != b' ');
    let (bytes, mut at) = (text.as_bytes(), start.saturating_sub(1));
    // With no branch inside a block, the compiler looks at many bytes at once.
    while let Some(block) = bytes[at..].first_chunk::<{ BLOCK + 1 }>()
        && !block[..BLOCK].iter().zip(&block[1..]).fold(false, |found, pair| found | is_start(pair))
    {
        at += BLOCK;
    }
    bytes[at..].iter().zip(bytes[at..].iter().skip(1)).position(is_start).map_or(text.len(), |length| at + length + 1)
}

/// Tells the line of any offset, from a count of the lines before each block of the text.
#[derive(Clone, Debug)]
pub(crate) struct LineCounts {
    separator: char,
    before_block: Vec<usize>,
}

impl LineCounts {
    const BLOCK: usize = 2048;

    pub fn of(text: &str) -> Self {
        let mut counts = Self { separator: line_separator(text), before_block: vec![0] };
        let mut total = 0;
        for block in text.as_bytes().chunks(Self::BLOCK) {
            total += counts.endings_in(block);
            counts.before_block.push(total);
        }
        counts
    }

    /// Sums of single bytes let the compiler look at many at once.
    fn endings_in(&self, bytes: &[u8]) -> usize {
        let count = |part: &[u8]| part.iter().map(|byte| u8::from(*byte == self.separator as u8)).sum::<u8>();
        bytes.chunks(128).map(|part| usize::from(count(part))).sum()
    }

    /// The line's number, from 1, and its start. The end of the text is on its last line.
    pub fn line(&self, text: &str, offset: usize) -> (usize, usize) {
        let before = &text[..offset];
        let before = before.strip_suffix(self.separator).filter(|_| offset == text.len()).unwrap_or(before);
        let block = before.len() / Self::BLOCK;
        let endings = self.before_block[block] + self.endings_in(&before.as_bytes()[block * Self::BLOCK..]);
        (endings + 1, before.rfind(self.separator).map_or(0, |at| at + 1))
    }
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn lines_are_found_in_blocks_as_they_are_one_by_one(
            pieces in prop::collection::vec(prop::sample::select(&["\n ", "\r\n ", "\r", "\n", "é", "a", " "][..]), 0..40),
            times in 1..200_usize,
        ) {
            let text = String::from_iter(pieces.iter().map(|piece| piece.repeat(if piece.len() > 1 { times } else { 1 })));
            let (counts, all) = (LineCounts::of(&text), Vec::from_iter(lines(&text, 0..text.len())));
            for (index, line) in all.iter().enumerate().step_by(7) {
                prop_assert_eq!(counts.line(&text, line.start + line.text.len()), (index + 1, line.start));
                let unindented = all[index + 1..].iter().find(|later| !later.text.starts_with(' '));
                let expected = unindented.map_or(text.len(), |later| later.start);
                prop_assert!(!text.contains('\n') || next_unindented_line(&text, line.next) == expected);
            }
            prop_assert_eq!(counts.line(&text, text.len()).0, all.len().max(1));
        }
    }
}
