//! kubectl's dialect of JSONPath, in which a field that is absent selects nothing.

use std::cmp::Ordering;

use serde_json::Value;

use super::json::{Json, join};
use crate::commands::ParseError;

/// How deep ranges, filters and unions may nest.
const MAX_DEPTH: usize = 32;

/// Text with `{paths}` in it.
#[derive(Clone)]
pub(in crate::commands) struct Template(Vec<Piece>);

#[derive(Clone)]
enum Piece {
    Text(String),
    Values(Path),
    Range(Path, Template),
}

#[derive(Clone)]
pub(in crate::commands) struct Path(Vec<Step>);

#[derive(Clone)]
enum Step {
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

    pub fn render(&self, value: &Value) -> Result<String, String> {
        let render_piece = |piece: &Piece| match piece {
            Piece::Text(text) => Ok(text.clone()),
            Piece::Values(path) => Ok(join(path.select(value)?.into_iter().map(Json::text), " ")),
            Piece::Range(path, body) => path.select(value)?.into_iter().map(|item| body.render(item)).collect(),
        };
        self.0.iter().map(render_piece).collect()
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
            return Ok(Self(vec![Step::Literal(literal)]));
        }
        let mut steps = Vec::new();
        rest = rest.trim_start_matches(['$', '@']);
        while !rest.is_empty() {
            if let Some(tail) = rest.strip_prefix('[') {
                let end = find_outside(tail, &[']']).ok_or("unterminated array")?;
                steps.push(Step::in_brackets(tail[..end].trim(), depth + 1)?);
                rest = &tail[end + 1..];
                continue;
            }
            rest = rest.strip_prefix('.').ok_or_else(|| format!("unrecognized identifier {rest}"))?;
            if let Some(tail) = rest.strip_prefix('.') {
                steps.push(Step::Descendants);
                rest = tail;
            }
            let (name, tail) = rest.split_at(find_outside(rest, &['.', '[', ' ', ',']).unwrap_or(rest.len()));
            match name {
                "" => {}
                "*" => steps.push(Step::Children),
                _ => steps.push(Step::Field(name.replace('\\', ""))),
            }
            rest = tail;
        }
        Ok(Self(steps))
    }

    pub fn select<'a>(&'a self, root: &'a Value) -> Result<Vec<&'a Value>, String> {
        self.0.iter().try_fold(vec![root], |values, step| step.select(&values))
    }
}

fn literal(text: &str) -> Option<Value> {
    match text.strip_prefix('\'').and_then(|inner| inner.strip_suffix('\'')) {
        Some(inner) => serde_json::from_str(&format!("\"{inner}\"")).ok().or(Some(inner.into())),
        None => serde_json::from_str(text).ok().filter(|value: &Value| !value.is_array() && !value.is_object()),
    }
}

impl Step {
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

    fn select<'a>(&'a self, values: &[&'a Value]) -> Result<Vec<&'a Value>, String> {
        let mut selected = Vec::new();
        if let Self::Union(paths) = self {
            for path in paths {
                for value in values {
                    selected.extend(path.select(value)?);
                }
            }
            return Ok(selected);
        }
        for &value in values {
            let items = value.items();
            let length = items.len() as i64;
            let resolve = |index: i64, limit: i64| match if index < 0 { index + length } else { index } {
                at if (0..limit).contains(&at) => Ok(at as usize),
                at => Err(format!("array index out of bounds: index {at}, length {length}")),
            };
            match self {
                Self::Field(name) => selected.extend(value.get(name)),
                Self::Children => selected.extend(children(value)),
                Self::Descendants => descend(value, &mut selected),
                Self::Literal(literal) => selected.push(literal),
                Self::Index(_) | Self::Slice { .. } if !value.is_array() && !value.is_null() => {
                    return Err("the value is not array or slice".to_owned());
                }
                Self::Index(index) => selected.push(&items[resolve(*index, length)?]),
                Self::Slice { start, end, stride } => {
                    let start = resolve(start.unwrap_or(0), length + 1)?;
                    let end = resolve(end.unwrap_or(length), length + 1)?;
                    selected.extend(items.iter().take(end).skip(start).step_by(*stride));
                }
                Self::Filter(left, comparison) => {
                    for item in items {
                        let holds = match (left.select(item)?.first(), comparison) {
                            (Some(left), Some(comparison)) => comparison.holds(left, item)?,
                            (left, _) => left.is_some(),
                        };
                        selected.extend(holds.then_some(item));
                    }
                }
                Self::Union(_) => {}
            }
        }
        Ok(selected)
    }
}

impl Comparison {
    fn holds(&self, left: &Value, item: &Value) -> Result<bool, String> {
        let order = match (left, self.right.select(item)?.first()) {
            (_, None) => return Ok(false),
            (Value::String(a), Some(Value::String(b))) => Some(a.cmp(b)),
            (Value::Bool(a), Some(Value::Bool(b))) => Some(a.cmp(b)),
            (Value::Number(a), Some(Value::Number(b))) => a.as_f64().partial_cmp(&b.as_f64()),
            _ => None,
        };
        Ok(self.accepted.contains(&order.ok_or("incompatible types for comparison")?))
    }
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    value.items().iter().chain(value.entries().map(|(_, child)| child))
}

fn descend<'a>(value: &'a Value, found: &mut Vec<&'a Value>) {
    found.extend(children(value).next().map(|_| value));
    children(value).for_each(|child| descend(child, found));
}
