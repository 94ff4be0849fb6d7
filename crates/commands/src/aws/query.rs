//! `--query`, for the part of JMESPath that picks fields, and `--output text`.

use serde_json::Value;

use crate::{ParseError, flags::invalid};

const MAX_STEPS: usize = 64;
/// Each `[a,b]` or `{A:a,B:b}` may multiply the size of the answer.
const MAX_GROWTH: usize = 10_000;

pub(super) struct Query(Vec<Selection>);

enum Selection {
    Field(String),
    Index(usize),
    /// `[*]`: the rest applies to each item.
    Each,
    /// `[]`: as `Each`, once the lists so far are merged into one.
    Flatten,
    List(Vec<Query>),
    Object(Vec<(String, Query)>),
}

impl Query {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let compact: String = text.split_whitespace().collect();
        let mut rest = compact.as_str();
        let is_small = compact.matches(['.', '[', '{']).count() <= MAX_STEPS;
        let query = is_small
            .then(|| Self::read(&mut rest))
            .flatten()
            .filter(|query| rest.is_empty() && query.growth() <= MAX_GROWTH);
        let supported = "fields, [N], [], [*], .[a,b] and .{A:a}; filters, pipes and functions are not supported";
        query.ok_or_else(|| invalid("query", text, supported))
    }

    fn read(rest: &mut &str) -> Option<Self> {
        let mut steps = Vec::new();
        while steps.is_empty() || rest.starts_with('[') || eat(rest, ".") {
            steps.push(if eat(rest, "[]") {
                Selection::Flatten
            } else if eat(rest, "[*]") {
                Selection::Each
            } else if eat(rest, "{") {
                let entry = |rest: &mut &str| Some((name(rest).filter(|_| eat(rest, ":"))?, Self::read(rest)?));
                Selection::Object(separated(rest, "}", entry)?)
            } else if !eat(rest, "[") {
                Selection::Field(name(rest)?)
            } else if rest.starts_with(|first: char| first.is_ascii_digit()) {
                Selection::Index(name(rest).filter(|_| eat(rest, "]"))?.parse().ok()?)
            } else {
                Selection::List(separated(rest, "]", Self::read)?)
            });
        }
        Some(Self(steps))
    }

    fn growth(&self) -> usize {
        let of_step = |step: &Selection| match step {
            Selection::List(queries) => queries.iter().map(Self::growth).sum(),
            Selection::Object(entries) => entries.iter().map(|(_, query)| query.growth()).sum(),
            _ => 1,
        };
        self.0.iter().map(of_step).fold(1, |growth, step| growth.saturating_mul(step).min(MAX_GROWTH + 1))
    }

    pub fn select(&self, value: &Value) -> Value {
        let mut stretches = self.0.split(|step| matches!(step, Selection::Flatten));
        let first = follow(stretches.next().unwrap_or_default(), value);
        stretches.fold(first, |so_far, steps| {
            let merged = so_far.as_array().map(|lists| lists.iter().flat_map(super::shorthand::items));
            merged.map_or(Value::Null, |items| project(steps, items))
        })
    }
}

fn follow(steps: &[Selection], value: &Value) -> Value {
    let Some((step, rest)) = steps.split_first().filter(|_| !value.is_null()) else { return value.clone() };
    match step {
        Selection::Field(name) => follow(rest, &value[name]),
        Selection::Index(index) => follow(rest, &value[index]),
        Selection::Each | Selection::Flatten => {
            value.as_array().map_or(Value::Null, |items| project(rest, items.iter()))
        }
        Selection::List(queries) => follow(rest, &queries.iter().map(|query| query.select(value)).collect()),
        Selection::Object(entries) => {
            follow(rest, &entries.iter().map(|(key, query)| (key.as_str(), query.select(value))).collect())
        }
    }
}

fn project<'a>(steps: &[Selection], items: impl Iterator<Item = &'a Value>) -> Value {
    items.map(|item| follow(steps, item)).filter(|result| !result.is_null()).collect()
}

fn eat(rest: &mut &str, mark: &str) -> bool {
    rest.strip_prefix(mark).map(|after| *rest = after).is_some()
}

fn name(rest: &mut &str) -> Option<String> {
    let (name, after) = match rest.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?,
        None => rest.split_at(rest.find(|each: char| !each.is_alphanumeric() && each != '_').unwrap_or(rest.len())),
    };
    *rest = after;
    (!name.is_empty()).then(|| name.to_owned())
}

fn separated<T>(rest: &mut &str, end: &str, item: impl Fn(&mut &str) -> Option<T>) -> Option<Vec<T>> {
    let mut items = vec![item(rest)?];
    while eat(rest, ",") {
        items.push(item(rest)?);
    }
    eat(rest, end).then_some(items)
}

/// A line of scalars with tabs between for each list or object, and what is nested in it below, under its key.
pub(super) fn to_text(value: &Value) -> String {
    let mut lines = Vec::new();
    add_lines(value, None, &mut lines);
    lines.join("\n")
}

fn add_lines(value: &Value, key: Option<&str>, lines: &mut Vec<String>) {
    let children: Vec<_> = match value {
        Value::Array(items) => items.iter().map(|item| (key, item)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, value)| (Some(key.as_str()), value)).collect(),
        _ => vec![(None, value)],
    };
    let (nested, scalars): (Vec<_>, Vec<_>) = children.into_iter().partition(|(_, it)| it.is_array() || it.is_object());
    let cell = |(_, scalar): &(_, &Value)| match scalar {
        Value::String(text) => text.clone(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Null => "None".into(),
        number => number.to_string(),
    };
    let per_line = if value.is_array() && key.is_some() { 1 } else { usize::MAX };
    for row in scalars.chunks(per_line) {
        lines.push(key.map(str::to_uppercase).into_iter().chain(row.iter().map(cell)).collect::<Vec<_>>().join("\t"));
    }
    nested.into_iter().for_each(|(key, child)| add_lines(child, key, lines));
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_query_selects_as_jmespath_does() {
        let answer = json!({"V": [{"id": "a", "on": [{"n": 1}, {"n": 2}]}, {"id": "b", "on": []}]});
        let select = |text| Query::parse(text).unwrap().select(&answer);
        assert_eq!(select("V[0].id"), json!("a"));
        assert_eq!(select("V[*].on[*].n"), json!([[1, 2], []]));
        assert_eq!(select("V[].on[].n"), json!([1, 2]));
        assert_eq!(select("V[].{ID: id, N: on[0].n}"), json!([{"ID": "a", "N": 1}, {"ID": "b", "N": null}]));
        assert_eq!(to_text(&select("V[].[id, on[1].n]")), "a\t2\nb\tNone");
        assert_eq!(to_text(&json!({"nodegroups": ["x", "y"]})), "NODEGROUPS\tx\nNODEGROUPS\ty");
        for unsupported in ["", "V[?id=='a']", "length(V)", "V | [0]", "V.", "V[", &"[".repeat(9999)] {
            assert!(Query::parse(unsupported).is_err(), "{unsupported}");
        }
    }
}
