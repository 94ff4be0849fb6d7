//! From where the parser gave up to what the person did. The two are often a line or more apart.

use std::ops::Range;

use skewlab_api::validate::stray_character;

use super::{Node, Style, SyntaxError};
use crate::text::is_yaml;
use crate::text::{self, Line};

struct Cause {
    offset: usize,
    hint: String,
}

fn cause(offset: usize, hint: &str) -> Option<Cause> {
    Some(Cause { offset, hint: hint.into() })
}

/// `problem` is the parser's wording, and `context` where the construct that it was reading began.
pub(super) fn explain(text: &str, document: Range<usize>, problem: &str, offset: usize, context: usize) -> SyntaxError {
    let code: Vec<Line> = text::lines(text, document.clone()).filter(Line::is_code).collect();
    let reached = &code[..code.partition_point(|line| line.start <= offset)];
    let nearby = &reached[reached.len().saturating_sub(3)..];
    let Cause { offset, hint } = None
        .or_else(|| tab(nearby))
        .or_else(|| decoration(reached))
        .or_else(|| template(text, nearby, &code))
        .or_else(|| broken_json(text, &document, code.first()))
        .or_else(|| nearby.iter().rev().find_map(stray))
        .or_else(|| unclosed(text, context, offset, reached))
        .or_else(|| nearby.iter().rev().take(2).find_map(|line| slip(line, offset)))
        .or_else(|| reached.first().filter(|line| !is_yaml(line.content())).and_then(|line| slip(line, offset)))
        .unwrap_or_else(|| at_the_fault(text, offset.min(code.last().map_or(offset, |line| line.content_range().end))));
    SyntaxError {
        range: offset..text::line_end(text, offset),
        message: format!("invalid YAML or JSON: {problem}"),
        hint,
    }
}

fn tab(nearby: &[Line]) -> Option<Cause> {
    let offset = nearby.iter().rev().find_map(|line| {
        let margin = line.text.len() - line.text.trim_start_matches([' ', '\t', '-']).len();
        let is_json = line.content().starts_with(['"', '{', '}', '[', ']']);
        Some(line.start + line.text[..margin].find('\t').filter(|_| !is_json)?)
    })?;
    cause(offset, "There is a tab here. YAML is indented with spaces only.")
}

/// Marks that a viewer, a diff or a shell put at the start of lines.
fn decoration(reached: &[Line]) -> Option<Cause> {
    let (first, last) = (reached.first()?, reached.last()?);
    if let Some(line) = reached.iter().find(|line| line.text.starts_with("<<<<<<<")) {
        return cause(line.start, "This is a merge conflict. Keep one side, and remove the marks.");
    }
    let hint = match first.content().chars().next()? {
        '0'..='9' => "The lines seem to have been copied with their numbers. Remove those.",
        '>' => "The lines begin with `>`, as in a quotation or a shell's prompt. Remove that from each.",
        _ if last.text.starts_with(['+', '@']) || first.text.starts_with(['+', '@']) => {
            return cause(last.start, "This looks like a diff. Paste the file itself, without the `+` and `-` marks.");
        }
        _ => return None,
    };
    cause(first.content_range().start, hint)
}

fn template(text: &str, nearby: &[Line], code: &[Line]) -> Option<Cause> {
    let action = |line: &Line| Some(line.start + line.text.find("{{").or(line.text.find("{%"))?);
    // Braces far from the fault count only where they cannot be part of a string.
    let directive = || code.iter().find(|line| line.content().starts_with("{{-")).and_then(action);
    let offset = nearby.iter().rev().find_map(action).or_else(directive)?;
    let is_quoted = text[text::line_start(text, offset)..offset].matches(['"', '\'']).count() % 2 == 1;
    let hint = "This is a template that has not been rendered. Give the chart's folder, or fill it in.";
    cause(offset, hint).filter(|_| !is_quoted)
}

fn broken_json(text: &str, document: &Range<usize>, first: Option<&Line>) -> Option<Cause> {
    let start = first?.content_range().start;
    let json = Some(&text[start..document.end]).filter(|json| json.starts_with('{'))?;
    json[1..].trim_start().starts_with('"').then_some(())?;
    let error = serde_json::from_str::<serde::de::IgnoredAny>(json).err()?;
    let line = text::lines(text, start..document.end).take(error.line()).filter(Line::is_code).last()?;
    if let Some(found) = stray(&line) {
        return Some(found);
    }
    let offset = line.start + line.text.floor_char_boundary(error.column().saturating_sub(1));
    let reason = error.to_string();
    let reason = reason.split(" at line").next().unwrap_or_default();
    let advice = if error.is_eof() { "The text seems to be cut off." } else { "Check commas, quotes and brackets." };
    cause(offset, &format!("As JSON: {reason}. {advice}"))
}

/// A look-alike character in a line's code. After a sound `key: ` it is only part of the value.
fn stray(line: &Line) -> Option<Cause> {
    let code = line.text.split(" #").next().unwrap_or_default();
    let (offset, hint) = stray_character(code)?;
    let is_in_value = code[..offset].contains(": ") && !code[..offset].contains(['[', '{', '"', '\'']);
    (!is_in_value || code[offset..].contains(": ")).then_some(Cause { offset: line.start + offset, hint })
}

fn unclosed(text: &str, context: usize, offset: usize, reached: &[Line]) -> Option<Cause> {
    let spans_lines = text[context.min(offset)..offset].contains(['\n', '\r']);
    match text[context..].chars().next() {
        Some('"' | '\'') if spans_lines => return cause(context, "This quote is never closed."),
        Some('[' | '{') if spans_lines => {
            return cause(context, "This bracket is not closed, or a comma is missing in it.");
        }
        _ => {}
    }
    // A quote left open swallows lines up to the next one, and the parser stumbles only there.
    let opened = |line: &Line| {
        let (key, value) = line.text.split_once(": ")?;
        let quote = value.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
        (value.matches(quote).count() == 1).then_some(line.start + key.len() + 2)
    };
    let (last, earlier) = reached.split_last()?;
    let previous_quote = earlier.iter().rfind(|line| line.text.contains(['"', '\'']))?;
    cause(opened(previous_quote).filter(|_| last.text.contains(['"', '\'']))?, "This quote is never closed.")
}

/// A line that is not `key: value`, or is more than that.
fn slip(line: &Line, fault: usize) -> Option<Cause> {
    let range = line.content_range();
    let content = line.content().trim_start_matches("- ");
    let is_item = content.len() < range.len();
    let hint = if matches!(content, "..." | "…") || content.starts_with("//") {
        "This is not YAML. Remove the line, or make it a comment with `#`."
    } else if content.starts_with("--") {
        "A separator is exactly `---`, alone at the start of its line."
    } else if content.starts_with('-') {
        "A list item needs a space after its `-`."
    } else if is_yaml(content) {
        let first_colon = range.end - content.len() + content.find(':')?;
        let is_second_colon =
            fault > first_colon && fault < range.end && line.text[fault - line.start..].starts_with(':');
        return cause(fault, "A value that holds `: ` needs quotes. If this is a new key, give it a line of its own.")
            .filter(|_| is_second_colon);
    } else if is_item {
        return cause(range.start, "An item that holds `: ` needs quotes, or `>-` and a line of its own.")
            .filter(|_| content.contains(": ") && (range.start..range.end).contains(&fault));
    } else if content.split_once(':').is_some_and(|(key, rest)| !key.contains(' ') && !rest.starts_with(' ')) {
        "A key needs a space after its colon."
    } else if content.split(' ').count() > 2 && !content.contains('=') {
        "This line looks like prose. Remove it, or make it a comment with `#`."
    } else {
        "This line has no `key: value`. Is a colon missing?"
    };
    cause(range.start, hint)
}

fn at_the_fault(text: &str, offset: usize) -> Cause {
    let hint = match text[offset..].chars().next() {
        Some('*') => {
            "An alias needs an anchor (`&name`) earlier in the same document. Quote a value that begins with `*`."
        }
        Some('@' | '`' | '%' | '!' | '&') => "Put quotes around a value that begins with this character.",
        Some('\\') => "In double quotes a backslash begins an escape. Double it, or use single quotes.",
        Some('<') => "`<<` takes an alias of a map, as in `<<: *defaults`.",
        Some(':') | None => {
            "Check this line's indentation: keys of one map must line up, and a key with a value has no children."
        }
        _ if text::begins_line(text, offset) => {
            "Check this line's indentation: it must line up with the keys or list items beside it."
        }
        _ => "Check the quotes and brackets on this line.",
    };
    Cause { offset, hint: hint.into() }
}

pub(super) fn control_character(text: &str, document: Range<usize>) -> SyntaxError {
    let is_refused = |c: char| c.is_control() && !"\t\n\r\u{85}".contains(c) || "\u{feff}\u{fffe}\u{ffff}".contains(c);
    let (offset, found) = text[document.clone()].char_indices().find(|&(_, c)| is_refused(c)).unwrap_or((0, '\0'));
    let hint = match found {
        '\0' => "This is a binary file, or UTF-16 without a byte-order mark. Save it as UTF-8.",
        '\x1b' => "These are a terminal's colour codes. Copy the text again with colours off.",
        _ => "Delete the character, which most editors do not show.",
    };
    let start = document.start + offset;
    SyntaxError {
        range: start..text.ceil_char_boundary(start + 1),
        message: format!("control characters are not allowed (U+{:04X})", u32::from(found)),
        hint: hint.into(),
    }
}

/// Finds indentation made of look-alike spaces. YAML takes those as part of the key, so the document may well parse,
/// into nonsense.
pub(crate) fn damaged_indentation(text: &str, document: Range<usize>, root: Option<&Node>) -> Option<SyntaxError> {
    let mut strings = Vec::new();
    if let Some(root) = root {
        root.visit(&mut |node| {
            strings.extend(node.scalar().filter(|_| node.style != Style::Plain).map(|_| &node.range))
        });
    }
    let is_in_string = |line: &Line| {
        strings[..strings.partition_point(|range| range.start < line.start)]
            .last()
            .is_some_and(|range| range.end > line.start)
    };
    text::lines(text, document).filter(|line| line.is_code() && !is_in_string(line)).find_map(|line| {
        let (offset, hint) = stray_character(&line.text[..line.indent()])?;
        Some(SyntaxError {
            range: line.start + offset..line.start + line.indent(),
            message: "the indentation is not made of ordinary spaces".into(),
            hint,
        })
    })
}
