//! Finds the hand-ins in whatever a trainer was sent: files, and links amid a chat, a sheet or a mail.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use skewlab_api::sorting::Sort;
use skewlab_phrase::{Phrase, phrase};

use super::hand_in::{HandIn, KIND, LINK_START, label};
use super::marks::Marks;

const SUM_DIGITS: usize = 8;

/// A hand-in, or what was sent in place of one. Its marks then say what is wrong with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// The file, and for a link its line.
    pub source: String,
    pub hand_in: Option<HandIn>,
    /// Its place among the lessons, once that has been chosen.
    pub lesson: Option<usize>,
    pub marks: Marks,
}

impl Entry {
    fn new(source: String, found: Result<HandIn, Phrase>) -> Self {
        match found {
            Ok(hand_in) => Self { source, hand_in: Some(hand_in), ..Self::default() },
            Err(fault) => Self { source, marks: Marks::unchecked(fault), ..Self::default() },
        }
    }
}

/// At least one entry, so that no file is passed over in silence.
pub fn search(file: &str, text: &str) -> Vec<Entry> {
    let whole = |found| Entry::new(file.into(), found);
    if text.contains('\0') {
        return vec![whole(Err(phrase!("class-is-no-text")))];
    }
    let mut entries: Vec<_> = files_in(text).into_iter().map(whole).collect();
    let unwrapped = Unwrapped::of(text);
    let mut links = unwrapped.hand_ins();
    if entries.is_empty() && links.is_empty() && text.contains("kind: Scenario") {
        return vec![whole(Err(phrase!("class-is-a-scenario")))];
    }
    links.extend(unwrapped.other_links());
    links.order_by_key(|(at, _)| *at);
    for (at, found) in links {
        let line = unwrapped.line_at(at);
        let mut entry = Entry::new(format!("{file}:{}", line + 1), found);
        if entry.hand_in.is_none() {
            entry.marks.notes.extend(unwrapped.words_before(line).map(|words| phrase!("class-after", words = words)));
        }
        entries.push(entry);
    }
    if entries.is_empty() { vec![whole(Err(phrase!("class-is-none")))] } else { entries }
}

/// Each hand-in that is there as JSON, whatever stands around it.
fn files_in(text: &str) -> Vec<Result<HandIn, Phrase>> {
    let (mut found, mut done) = (Vec::new(), 0);
    for (kind, marker) in text.match_indices(&format!("\"{KIND}\"")) {
        let Some(before) = text.get(done..kind) else { continue };
        let whole = before.rmatch_indices('{').find_map(|(at, _)| {
            let mut values = serde_json::Deserializer::from_str(&text[done + at..]).into_iter::<Value>();
            let value = values.next()?.ok().filter(|value| value["kind"] == KIND)?;
            Some((at, value, done + at + values.byte_offset()))
        });
        if let Some((at, value, end)) = whole {
            found.extend(remains_in(&before[..at]).into_iter().chain([HandIn::from_json(value)]));
            done = end;
        } else {
            found.push(Err(phrase!("class-is-cut-off")));
            done = kind + marker.len();
        }
    }
    found.extend(remains_in(&text[done..]));
    found
}

/// A file's kind comes after its attempt, and may be gone with its end.
fn remains_in(text: &str) -> Option<Result<HandIn, Phrase>> {
    text.contains("\"attempt\":").then(|| Err(phrase!("class-is-cut-off")))
}

/// A text without what mail and chats put into a long link: line ends, quote marks, escapes and hidden breaks.
struct Unwrapped<'a> {
    text: String,
    /// Each of the original's lines, with where it starts in `text`.
    lines: Vec<(usize, &'a str)>,
}

impl<'a> Unwrapped<'a> {
    fn of(original: &'a str) -> Self {
        let (mut text, mut lines) = (String::new(), Vec::new());
        for line in original.lines().flat_map(|line| line.split('\r')) {
            lines.push((text.len(), line));
            let bare = line.trim_start_matches(['>', ' ']).trim_end().trim_end_matches('=').replace("<wbr>", "");
            text.extend(bare.chars().filter(|c| !c.is_whitespace() && !matches!(c, '\\' | '\u{ad}' | '\u{200b}')));
        }
        Self { text, lines }
    }

    /// From 0.
    fn line_at(&self, at: usize) -> usize {
        self.lines.partition_point(|(start, _)| *start <= at) - 1
    }

    /// What follows each `#` that has this after it. A mail's filter may have escaped the `#`, even twice.
    fn fragments(&self, start: &'static str) -> impl Iterator<Item = (usize, &str)> {
        let is_fragment = |at: usize| ["#", "%23", "%2523"].iter().any(|mark| self.text[..at].ends_with(mark));
        let found = self.text.match_indices(start).filter(move |(at, _)| is_fragment(*at));
        found.map(|(at, start)| (at, &self.text[at + start.len()..]))
    }

    fn hand_ins(&self) -> Vec<(usize, Result<HandIn, Phrase>)> {
        let mut links = Vec::new();
        for (at, rest) in self.fragments(LINK_START) {
            let (version, rest) = word(rest);
            let (data, rest) = word(rest);
            let sum = rest.get(..SUM_DIGITS).filter(|sum| sum.bytes().all(|digit| digit.is_ascii_hexdigit()));
            let number = version.strip_prefix('v').and_then(|number| number.parse::<u32>().ok());
            let found = match (number, sum) {
                (Some(1), Some(sum)) => HandIn::from_link(data, sum),
                (Some(2..), Some(_)) => Err(phrase!("class-is-newer")),
                _ => Err(phrase!("link-is-cut-off")),
            };
            // A page that links to it shows its beginning once more, as the link's text.
            let is_echo = links.last().is_some_and(|(before, whole, _): &(usize, &str, _)| {
                self.line_at(*before) == self.line_at(at) && whole.starts_with(data)
            });
            if !is_echo {
                links.push((at, data, found));
            }
        }
        links.into_iter().map(|(at, _, found)| (at, found)).collect()
    }

    /// What a student sends who copies the address bar, or the link of Share.
    fn other_links(&self) -> impl Iterator<Item = (usize, Result<HandIn, Phrase>)> {
        let found = self.fragments("v1.").chain(self.fragments("lesson="));
        found.map(|(at, _)| (at, Err(phrase!("class-is-another-link"))))
    }

    /// What may say whose link it is: the words before it on its line, or else the line above.
    fn words_before(&self, line: usize) -> Option<String> {
        let own = self.lines[line].1;
        let before = &own[..["http", "#"].iter().filter_map(|start| own.find(start)).min().unwrap_or(0)];
        let above = line.checked_sub(1).map(|above| self.lines[above].1).filter(|above| !above.contains('#'));
        [Some(before), above].into_iter().flatten().map(label).find(|words| words.contains(char::is_alphanumeric))
    }
}

/// The base64url that a text begins with, and what follows the dot after that.
fn word(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '_')).unwrap_or(text.len());
    (&text[..end], text[end..].strip_prefix('.').unwrap_or_default())
}
