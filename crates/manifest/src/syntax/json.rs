//! A document that is strict JSON. Any other is left to the YAML parser, which also words the error.

use std::cell::Cell;
use std::fmt;
use std::ops::Range;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::{Entry, Node, Parsed, Shape, Style, scalar};
use crate::text::next_token;

/// Where the JSON would begin, after any comments.
fn start(text: &str, document: &Range<usize>) -> Option<usize> {
    Some(next_token(&text[..document.end], document.start)).filter(|&start| text[start..document.end].starts_with('{'))
}

pub(crate) fn is_json(text: &str, document: Range<usize>) -> bool {
    value(text, document).is_some()
}

pub(super) fn value(text: &str, document: Range<usize>) -> Option<Parsed> {
    let mut deserializer = serde_json::Deserializer::from_str(&text[start(text, &document)?..document.end]);
    let repeats_a_key = Cell::new(false);
    let value = ValueSeed(&repeats_a_key).deserialize(&mut deserializer).ok()?;
    deserializer.end().ok()?;
    Some(Parsed { value, repeats_a_key: repeats_a_key.get() })
}

/// Builds a value as the YAML path does: it notes a repeated key, and reads `3.0` as `3`.
#[derive(Clone, Copy)]
struct ValueSeed<'r>(&'r Cell<bool>);

impl<'de> DeserializeSeed<'de> for ValueSeed<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueSeed<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(scalar::float(number).unwrap_or_default())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| access.next_element_seed(self).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut entries = Map::new();
        while let Some(key) = access.next_key()? {
            if entries.insert(key, access.next_value_seed(self)?).is_some() {
                self.0.set(true);
            }
        }
        Ok(entries.into())
    }
}

pub(super) fn outline(text: &str, document: Range<usize>) -> Option<Node> {
    let start = start(text, &document).filter(|_| is_json(text, document.clone()))?;
    node(text, start)
}

/// Outlines the value at `start`, which is known to be valid JSON.
fn node(text: &str, start: usize) -> Option<Node> {
    let after_punctuation = |offset: usize| text.len() - text[offset..].trim_start_matches(is_filler).len();
    let first = *text.as_bytes().get(start)?;
    let (shape, end) = match first {
        b'{' | b'[' => {
            let (mut entries, mut items) = (Vec::new(), Vec::new());
            let mut offset = after_punctuation(start + 1);
            while !text[offset..].starts_with(['}', ']']) {
                let child = node(text, offset)?;
                offset = after_punctuation(child.range.end);
                if first == b'[' {
                    items.push(child);
                    continue;
                }
                let value = node(text, offset)?;
                offset = after_punctuation(value.range.end);
                entries.push(Entry { key: child.scalar()?.into(), key_range: child.range, is_merge: false, value });
            }
            (if first == b'[' { Shape::Sequence(items) } else { Shape::Mapping(entries) }, offset + 1)
        }
        b'"' => {
            let mut strings = serde_json::Deserializer::from_str(&text[start..]).into_iter::<String>();
            (Shape::Scalar(strings.next()?.ok()?), start + strings.byte_offset())
        }
        _ => {
            let end = start + text[start..].find(|c| is_filler(c) || matches!(c, '}' | ']'))?;
            (Shape::Scalar(text[start..end].into()), end)
        }
    };
    let style = match first {
        b'{' | b'[' => Style::Flow,
        b'"' => Style::Quoted,
        _ => Style::Plain,
    };
    Some(Node { range: start..end, style, shape })
}

fn is_filler(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\r' | ',' | ':')
}
