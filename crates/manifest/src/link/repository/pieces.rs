//! Cuts a repository's file into the pieces that may be private. A template is no YAML, so this goes by the line.
//!
//! All that lies between the pieces is punctuation of YAML, or the code of an action. Where a line is taken for what it
//! is not, the cuts fall elsewhere, and still no word of it is outside a piece.

use std::ops::Range;

use crate::link::placeholders::is_among;
use crate::text;

/// Stands for each byte of an action or a variable while the text around it is cut.
const MASK: char = '\u{1}';

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Use {
    Key,
    /// Under this key.
    Value(String),
    /// A string in an action: an argument of this function, counting from 1.
    Argument(String, usize),
    /// In an action.
    Number,
    /// From its `#`.
    Comment,
    /// The words of a comment whose marks have to stay.
    Remark,
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub range: Range<usize>,
    pub used_as: Use,
}

#[derive(Default)]
pub(super) struct Cut {
    pub pieces: Vec<Piece>,
    /// The fields and variables that its code names.
    pub names: Vec<String>,
}

/// In a file that is no template, only what is plainly Helm's is an action, as `tpl` would render it. Variables are
/// Flux's.
pub(super) fn cut(text: &str, is_template: bool, has_variables: bool) -> Cut {
    let (mut cut, mut masked, mut at) = (Cut::default(), String::new(), 0);
    let plain = |part: &str| part.replace(MASK, "\u{2}");
    while let Some(start) = text[at..].find(['{', '$']).map(|offset| at + offset) {
        let mut found = Cut::default();
        let end = action(text, start, &mut found).filter(|end| is_template || is_for_helm(&text[start..*end]));
        let code = end.inspect(|_| cut.pieces.append(&mut found.pieces)).or_else(|| {
            found = Cut::default();
            has_variables.then(|| variable(text, start, &mut found))?
        });
        masked += &plain(&text[at..code.map_or(start + 1, |_| start)]);
        masked.extend(code.into_iter().flat_map(|end| std::iter::repeat_n(MASK, end - start)));
        cut.names.append(&mut found.names);
        at = code.unwrap_or(start + 1);
    }
    masked += &plain(&text[at..]);
    let mut cutter = Cutter { masked: &masked, pieces: cut.pieces, keys: Vec::new(), block: None, brackets: 0 };
    text::lines(&masked, 0..masked.len()).for_each(|line| cutter.line(line));
    Cut { pieces: cutter.pieces, names: cut.names }
}

fn is_for_helm(action: &str) -> bool {
    let first = action.trim_matches(['{', '}', '-']).split_whitespace().next().unwrap_or_default();
    [".Values", ".Release", ".Chart"].iter().any(|object| action.contains(object))
        || is_among("include template if else range with end toYaml .", first)
}

/// The argument of `--set` or one of its kin.
pub(super) fn cut_settings(text: &str) -> Cut {
    let (mut cut, mut at) = (Cut::default(), 0);
    for setting in text.split(',') {
        let (path, value) = setting.split_once('=').unwrap_or(("", setting));
        let (mut key, mut start) = ("", at);
        for part in path.split(['.', '[', ']']) {
            cut.pieces.push(Piece { range: start..start + part.len(), used_as: Use::Key });
            (key, start) = (if part.is_empty() { key } else { part }, start + part.len() + 1);
        }
        at += setting.len();
        cut.pieces.push(Piece { range: at - value.len()..at, used_as: Use::Value(key.into()) });
        at += 1;
    }
    cut.pieces.retain(|piece| !piece.range.is_empty());
    cut
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The end of Flux's `${NAME}`, if one starts here.
fn variable(text: &str, start: usize, cut: &mut Cut) -> Option<usize> {
    let rest = text[start..].strip_prefix("${")?;
    let name = &rest[..rest.find(|c| !is_in_word(c))?];
    rest[name.len()..].starts_with('}').then(|| {
        cut.names.push(name.into());
        start + name.len() + "${}".len()
    })
}

/// The end of the action that starts here, if one does.
fn action(text: &str, start: usize, cut: &mut Cut) -> Option<usize> {
    text[start..].strip_prefix("{{")?;
    // For each open bracket: its function, and how many words it has had.
    let mut calls = vec![("", 0)];
    let mut at = start + 2;
    loop {
        let rest = &text[at..];
        let first = rest.chars().next()?;
        let (function, words) = calls.last_mut()?;
        at += match first {
            '}' if rest.starts_with("}}") => return Some(at + 2),
            '{' => return None,
            '/' if rest.starts_with("/*") => {
                let length = rest[2..].find("*/")?;
                cut.pieces.push(Piece { range: at + 2..at + 2 + length, used_as: Use::Remark });
                length + 4
            }
            '"' | '`' | '\'' => {
                let length = quoted(rest)?;
                literal(text, at + 1..at + length - 1, (function, *words), cut);
                *words += 1;
                length
            }
            '(' => {
                *words += 1;
                calls.push(("", 0));
                1
            }
            ')' => calls.pop().map(|_| 1)?,
            '|' | '=' => {
                (*function, *words) = ("", 0);
                1
            }
            _ if is_in_word(first) || first == '.' || first == '$' => {
                let word = &rest[..rest.find(|c| !is_in_word(c) && c != '.' && c != '$')?];
                if first.is_ascii_digit() {
                    cut.pieces.push(Piece { range: at..at + word.len(), used_as: Use::Number });
                }
                cut.names.extend(word.split('.').skip(1).map(String::from));
                if *words == 0 {
                    *function = word.rsplit('.').next().unwrap_or(word);
                }
                *words += usize::from(!matches!(word, "if" | "else" | "with" | "range"));
                word.len()
            }
            _ if first.is_whitespace() || "-:,".contains(first) => first.len_utf8(),
            _ => return None,
        };
    }
}

/// The length of the string that `text` starts with, quotes included.
fn quoted(text: &str) -> Option<usize> {
    let mut chars = text.char_indices();
    let (_, quote) = chars.next()?;
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' if quote == '"' => _ = chars.next(),
            '\n' if quote != '`' => break,
            _ if c == quote => return Some(at + 1),
            _ => {}
        }
    }
    None
}

/// The verbs of a format stay.
fn literal(text: &str, range: Range<usize>, (function, position): (&str, usize), cut: &mut Cut) {
    let mut push = |range: Range<usize>| {
        let used_as = Use::Argument(function.into(), position);
        cut.pieces.extend((!range.is_empty()).then_some(Piece { range, used_as }));
    };
    let mut start = range.start;
    for (offset, _) in text[range.clone()].match_indices('%').filter(|_| (function, position) == ("printf", 1)) {
        let at = range.start + offset;
        if at >= start && text[at + 1..range.end].starts_with(['s', 'd', 'v', 'q']) {
            push(start..at);
            start = at + 2;
        }
    }
    push(start..range.end);
}

/// The length of the `|-` or the like that begins a string of several lines, if the line goes on with no more.
fn header(text: &str) -> Option<usize> {
    let after = text[1..].trim_start_matches(['-', '+', '2', '4']);
    let rest = after.trim_start_matches([' ', MASK]);
    (text.len() - after.len() <= 3 && (rest.is_empty() || rest.starts_with('#'))).then_some(text.len() - after.len())
}

struct Cutter<'t> {
    masked: &'t str,
    pieces: Vec<Piece>,
    /// Those that the line lies under, each with its column.
    keys: Vec<(usize, &'t str)>,
    /// The indentation of the line that began a string with `|` or `>`. A `#` in that is no comment.
    block: Option<usize>,
    /// How many are open.
    brackets: usize,
}

impl<'t> Cutter<'t> {
    fn line(&mut self, line: text::Line<'t>) {
        let is_blank = line.content().chars().all(|c| c == MASK || c.is_whitespace());
        if is_blank {
            return;
        }
        if self.block.take_if(|indent| line.indent() <= *indent).is_some() || line.content() == "---" {
            self.brackets = 0;
        }
        if matches!(line.content(), "---" | "...") {
            return;
        }
        let (mut at, end) = (line.start, line.start + line.text.len());
        let (mut has_key, mut begins_block) = (false, false);
        loop {
            at = end - self.masked[at..end].trim_start().len();
            let rest = &line.text[at - line.start..];
            let Some(first) = rest.chars().next() else { break };
            at += match first {
                '#' if self.block.is_none() => {
                    self.comment(at..end);
                    break;
                }
                '-' if !has_key && (rest == "-" || rest.starts_with("- ")) => 1,
                '|' | '>' if let Some(length) = header(rest) => {
                    begins_block = true;
                    length
                }
                '[' | '{' => {
                    self.brackets += 1;
                    1
                }
                ']' | '}' | ',' if self.brackets > 0 => {
                    self.brackets -= usize::from(first != ',');
                    1
                }
                '&' | '*' if rest[1..].starts_with(is_in_word) => {
                    let length = rest.find([' ', ',', ']', '}']).unwrap_or(rest.len());
                    self.push(at + 1..at + length, &Use::Value(String::new()));
                    length
                }
                _ => self.scalar(at..end, at - line.start, &mut has_key),
            };
        }
        if begins_block {
            let key = self.keys.last().filter(|_| has_key);
            self.block.get_or_insert(key.map_or(line.indent(), |(column, _)| *column));
        }
    }

    /// Gives its length, with the colon after a key.
    fn scalar(&mut self, range: Range<usize>, column: usize, has_key: &mut bool) -> usize {
        let masked = self.masked;
        let rest = &masked[range.clone()];
        let (in_flow, may_be_key) = (self.brackets > 0, !*has_key || self.brackets > 0);
        let is_colon = |at: usize| {
            let after = rest[at..].strip_prefix(':').filter(|_| may_be_key);
            after.is_some_and(|after| after.starts_with([' ', '\t']) || after.trim_matches(MASK).is_empty())
        };
        let is_comment = |at: usize| self.block.is_none() && rest[at..].starts_with(" #");
        let ends_it =
            |&(at, c): &(usize, char)| at > 0 && (is_colon(at) || is_comment(at) || in_flow && ",]}".contains(c));
        let closed = rest.starts_with(['"', '\'']).then(|| quoted(rest)).flatten();
        let length = closed.unwrap_or_else(|| rest.char_indices().find(ends_it).map_or(rest.len(), |(at, _)| at));
        let quote = usize::from(closed.is_some());
        let inner = range.start + quote..range.start + length - quote;
        let is_key = is_colon(length) || closed.is_some() && in_flow && rest[length..].starts_with(':');
        if !in_flow && is_key {
            self.keys.retain(|(outer, _)| *outer < column);
        }
        if is_key {
            *has_key = true;
            self.keys.push((column, &masked[inner.clone()]));
            self.push(inner, &Use::Key);
        } else {
            let owner = self.keys.iter().rfind(|(outer, _)| *has_key || in_flow || *outer <= column);
            self.push(inner, &Use::Value(owner.map_or("", |(_, key)| key).into()));
        }
        length + usize::from(is_key)
    }

    /// Helm runs an action even in a comment.
    fn comment(&mut self, range: Range<usize>) {
        match self.masked[range.clone()].contains(MASK) {
            true => self.push(range.start + 1..range.end, &Use::Remark),
            false => self.pieces.push(Piece { range, used_as: Use::Comment }),
        }
    }

    /// Each stretch between the actions, without the space around it.
    fn push(&mut self, range: Range<usize>, used_as: &Use) {
        let mut start = range.start;
        for part in self.masked[range].split(MASK) {
            let from = start + part.len() - part.trim_start().len();
            let range = from..from + part.trim().len();
            self.pieces.extend((!range.is_empty()).then(|| Piece { range, used_as: used_as.clone() }));
            start += part.len() + 1;
        }
    }
}
