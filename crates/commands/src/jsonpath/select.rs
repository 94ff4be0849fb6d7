//! What a path selects, and what a template prints.

use std::cell::Cell;

use serde_json::Value;
use skewlab_api::json::Json;

use super::{Comparison, Path, Piece, Segment, Template};
use crate::json::join;

/// A path may visit this many values, and [`VISITS_PER_VALUE`] more for each that the object has.
const VISITS: usize = 100_000;
const VISITS_PER_VALUE: usize = 50;
const BYTES_PER_VISIT: usize = 16;

/// Unions, ranges and `..` multiply, so a short path could otherwise run for years.
struct Effort<'r> {
    root: &'r Value,
    spent: Cell<usize>,
    /// Worked out only once the least that it can be is spent.
    limit: Cell<usize>,
}

impl<'r> Effort<'r> {
    fn on(root: &'r Value) -> Self {
        Self { root, spent: Cell::new(0), limit: Cell::new(VISITS) }
    }

    fn spend(&self, visits: usize) -> Result<(), String> {
        fn size(value: &Value) -> usize {
            1 + value.as_str().map_or(0, str::len) / BYTES_PER_VISIT + value.children().map(size).sum::<usize>()
        }
        self.spent.set(self.spent.get().saturating_add(visits));
        if self.spent.get() > self.limit.get() {
            self.limit.set(size(self.root).saturating_mul(VISITS_PER_VALUE).saturating_add(VISITS));
        }
        let refusal = || format!("the path passes the limit of {VISITS_PER_VALUE} visits to each value");
        if self.spent.get() > self.limit.get() { Err(refusal()) } else { Ok(()) }
    }
}

impl Template {
    pub fn render(&self, value: &Value) -> Result<String, String> {
        self.write(value, &Effort::on(value))
    }

    fn write(&self, value: &Value, effort: &Effort) -> Result<String, String> {
        let paid_for = |text: String| effort.spend(1 + text.len() / BYTES_PER_VISIT).map(|()| text);
        let write_piece = |piece: &Piece| match piece {
            Piece::Text(text) => paid_for(text.clone()),
            Piece::Values(path) => {
                let texts = path.follow(value, effort)?.into_iter().map(|value| paid_for(value.text()));
                Ok(join(texts.collect::<Result<Vec<_>, _>>()?, " "))
            }
            Piece::Range(path, body) => {
                path.follow(value, effort)?.into_iter().map(|item| body.write(item, effort)).collect()
            }
        };
        self.0.iter().map(write_piece).collect()
    }
}

impl Path {
    pub fn select<'a>(&'a self, root: &'a Value) -> Result<Vec<&'a Value>, String> {
        self.follow(root, &Effort::on(root))
    }

    fn follow<'a>(&'a self, from: &'a Value, effort: &Effort) -> Result<Vec<&'a Value>, String> {
        effort.spend(1)?;
        self.0.iter().try_fold(vec![from], |values, step| step.select(&values, effort))
    }
}

impl Segment {
    fn select<'a>(&'a self, values: &[&'a Value], effort: &Effort) -> Result<Vec<&'a Value>, String> {
        let mut selected = Vec::new();
        if let Self::Union(paths) = self {
            for path in paths {
                for value in values {
                    selected.extend(path.follow(value, effort)?);
                }
            }
            return Ok(selected);
        }
        for &value in values {
            let (items, before) = (value.items(), selected.len());
            let length = items.len() as i64;
            let resolve = |index: i64, limit: i64| match if index < 0 { index + length } else { index } {
                at if (0..limit).contains(&at) => Ok(at as usize),
                at => Err(format!("array index out of bounds: index {at}, length {length}")),
            };
            match self {
                Self::Field(name) => selected.extend(value.get(name)),
                Self::Children => selected.extend(value.children()),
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
                        let holds = match (left.follow(item, effort)?.first(), comparison) {
                            (Some(left), Some(comparison)) => comparison.holds(left, item, effort)?,
                            (left, _) => left.is_some(),
                        };
                        selected.extend(holds.then_some(item));
                    }
                }
                Self::Union(_) => {}
            }
            effort.spend(1 + selected.len() - before)?;
        }
        Ok(selected)
    }
}

impl Comparison {
    fn holds(&self, left: &Value, item: &Value, effort: &Effort) -> Result<bool, String> {
        let order = match (left, self.right.follow(item, effort)?.first()) {
            (_, None) => return Ok(false),
            (Value::String(a), Some(Value::String(b))) => Some(a.cmp(b)),
            (Value::Bool(a), Some(Value::Bool(b))) => Some(a.cmp(b)),
            (Value::Number(a), Some(Value::Number(b))) => a.as_f64().partial_cmp(&b.as_f64()),
            _ => None,
        };
        Ok(self.accepted.contains(&order.ok_or("incompatible types for comparison")?))
    }
}

fn descend<'a>(value: &'a Value, found: &mut Vec<&'a Value>) {
    found.extend(value.children().next().map(|_| value));
    value.children().for_each(|child| descend(child, found));
}
