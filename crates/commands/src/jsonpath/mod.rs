//! kubectl's dialect of JSONPath, in which a field that is absent selects nothing.

mod select;

use std::cmp::Ordering;

use serde_json::Value;

use crate::ParseError;

/// How deep ranges, filters and unions may nest.
const MAX_DEPTH: usize = 32;

/// Text with `{paths}` in it.
#[derive(Clone)]
pub(crate) struct Template(Vec<Piece>);

#[derive(Clone)]
enum Piece {
    Text(String),
    Values(Path),
    Range(Path, Template),
}

#[derive(Clone)]
pub(crate) struct Path(Vec<Segment>);

#[derive(Clone)]
enum Segment {
    Field(String),
    Children,
    Descendants,
    Index(i64),
    Slice { start: Option<i64>, end: Option<i64>, stride: usize },
    Union(Vec<Path>),
    Filter(Path, Option<Comparison>),
    Literal(Value),
}

#[derive(Clone)]
struct Comparison {
    accepted: &'static [Ordering],
    right: Path,
}

fn syntax_error(text: &str, problem: &str) -> ParseError {
    ParseError::new(format!("error parsing jsonpath {text}, {problem}"))
        .with_hint("write it as '{.items[*].metadata.name}', in single quotes")
}

/// Where the first of these characters stands outside quotes and brackets.
fn find_outside(text: &str, wanted: &[char]) -> Option<usize> {
    let (mut depth, mut quote, mut is_escaped) = (0, None, false);
    for (at, c) in text.char_indices() {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            _ if quote.is_some() => quote = quote.filter(|&mark| mark != c),
            _ if depth == 0 && wanted.contains(&c) => return Some(at),
            '"' | '\'' => quote = Some(c),
            '[' | '(' => depth += 1,
            ']' | ')' => depth -= 1,
            _ => {}
        }
    }
    None
}

impl Template {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::read(&mut { text }, 0).map_err(|problem| syntax_error(text, &problem))
    }

    fn read(rest: &mut &str, depth: usize) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while let Some((text, tail)) = rest.split_once('{') {
            pieces.push(Piece::Text(text.to_owned()));
            let end = find_outside(tail, &['}']).ok_or("unclosed action")?;
            *rest = &tail[end + 1..];
            let action = tail[..end].trim();
            match action.strip_prefix("range") {
                Some(path) => pieces.push(Piece::Range(Path::read(path, depth)?, Self::read(rest, depth + 1)?)),
                None if action == "end" && depth > 0 => return Ok(Self(pieces)),
                None => pieces.push(Piece::Values(Path::read(action, depth)?)),
            }
        }
        pieces.push(Piece::Text(std::mem::take(rest).to_owned()));
        Ok(Self(pieces))
    }
}

impl Path {
    /// One path, whose braces and first dot may be left out, as in columns and `--sort-by`.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let bare = text.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(text);
        let dotted = if bare.starts_with(['.', '$', '[']) { bare.to_owned() } else { format!(".{bare}") };
        Self::read(&dotted, 0).map_err(|problem| syntax_error(text, &problem))
    }

    fn read(text: &str, depth: usize) -> Result<Self, String> {
        if depth > MAX_DEPTH {
            return Err(format!("nesting is past the limit of {MAX_DEPTH}"));
        }
        let mut rest = text.trim();
        if let Some(literal) = literal(rest) {
            return Ok(Self(vec![Segment::Literal(literal)]));
        }
        let mut steps = Vec::new();
        rest = rest.trim_start_matches(['$', '@']);
        while !rest.is_empty() {
            if let Some(tail) = rest.strip_prefix('[') {
                let end = find_outside(tail, &[']']).ok_or("unterminated array")?;
                steps.push(Segment::in_brackets(tail[..end].trim(), depth + 1)?);
                rest = &tail[end + 1..];
                continue;
            }
            rest = rest.strip_prefix('.').ok_or_else(|| format!("unrecognized identifier {rest}"))?;
            if let Some(tail) = rest.strip_prefix('.') {
                steps.push(Segment::Descendants);
                rest = tail;
            }
            let (name, tail) = rest.split_at(find_outside(rest, &['.', '[', ' ', ',']).unwrap_or(rest.len()));
            match name {
                "" => {}
                "*" => steps.push(Segment::Children),
                _ => steps.push(Segment::Field(name.replace('\\', ""))),
            }
            rest = tail;
        }
        Ok(Self(steps))
    }
}

fn literal(text: &str) -> Option<Value> {
    match text.strip_prefix('\'').and_then(|inner| inner.strip_suffix('\'')) {
        Some(inner) => serde_json::from_str(&format!("\"{inner}\"")).ok().or(Some(inner.into())),
        None => serde_json::from_str(text).ok().filter(|value: &Value| !value.is_array() && !value.is_object()),
    }
}

impl Segment {
    fn in_brackets(text: &str, depth: usize) -> Result<Self, String> {
        if let Some(test) = text.strip_prefix("?(").and_then(|test| test.strip_suffix(')')) {
            return Self::filter(test, depth);
        }
        if let Some(comma) = find_outside(text, &[',']) {
            let parts = [&text[..comma], &text[comma + 1..]].map(|part| Path::read(&format!("[{part}]"), depth));
            return parts.into_iter().collect::<Result<_, _>>().map(Self::Union);
        }
        if let Some(name) = text.strip_prefix('\'').and_then(|name| name.strip_suffix('\'')) {
            return Ok(Self::Union(vec![Path::read(&format!(".{name}"), depth)?]));
        }
        let invalid = || format!("invalid array index {text}");
        let number = |part: &str| (!part.is_empty()).then(|| part.parse().map_err(|_| invalid())).transpose();
        let bounds = if text == "*" { ":" } else { text }.split(':').map(number).collect::<Result<Vec<_>, _>>()?;
        match bounds[..] {
            [index] => Ok(Self::Index(index.unwrap_or(0))),
            [start, end] | [start, end, None] => Ok(Self::Slice { start, end, stride: 1 }),
            [start, end, Some(stride @ 1..=0xffff)] => Ok(Self::Slice { start, end, stride: stride as usize }),
            _ => Err(invalid()),
        }
    }

    fn filter(test: &str, depth: usize) -> Result<Self, String> {
        use Ordering::*;
        const SIGNS: [char; 4] = ['!', '<', '>', '='];
        let Some(at) = find_outside(test, &SIGNS) else { return Ok(Self::Filter(Path::read(test, depth)?, None)) };
        let right = test[at..].trim_start_matches(SIGNS);
        let accepted: &[Ordering] = match &test[at..test.len() - right.len()] {
            "==" => &[Equal],
            "!=" => &[Less, Greater],
            "<" => &[Less],
            "<=" => &[Less, Equal],
            ">" => &[Greater],
            ">=" => &[Greater, Equal],
            other => return Err(format!("unrecognized filter operator {other}")),
        };
        let comparison = Comparison { accepted, right: Path::read(right, depth)? };
        Ok(Self::Filter(Path::read(&test[..at], depth)?, Some(comparison)))
    }
}
