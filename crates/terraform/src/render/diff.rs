//! Two forms of an object, line by line.

use std::{collections::BTreeSet, fmt::Display};

use crate::{Value, schema::Schema, value::Unknown};

/// A resource's attributes that are shown even when they do not change.
const ALWAYS_SHOWN: [&str; 3] = ["id", "name", "tags"];

#[derive(Default)]
pub(super) struct Page {
    pub text: String,
    pub sensitive: BTreeSet<String>,
    /// Whether to say which changes force the replacement.
    pub marks_causes: bool,
    pub shows_all: bool,
}

fn symbol(before: &Value, after: &Value) -> &'static str {
    match (before, after) {
        _ if before == after => "",
        (Value::Null, _) => "+",
        (_, Value::Null) => "-",
        _ => "~",
    }
}

fn names<'v>(before: &'v Value, after: &'v Value) -> BTreeSet<&'v String> {
    before.entries().chain(after.entries()).map(|(name, _)| name).collect()
}

/// A value as HCL.
pub(super) fn literal(value: &Value, depth: usize) -> String {
    let margin = "  ".repeat(depth);
    match value {
        Value::Unknown(Unknown::AfterApply) => "(known after apply)".to_owned(),
        Value::Unknown(Unknown::Outside { origin, .. }) => format!("(from {origin})"),
        Value::List(items) | Value::Set(items) if !items.is_empty() => {
            items.iter().fold("[\n".to_owned(), |text, item| format!("{text}{margin}  {},\n", literal(item, depth + 1)))
                + &margin
                + "]"
        }
        Value::Map(map) | Value::Partial(map, _) if !map.is_empty() => {
            let entry = |text, (key, item)| format!("{text}{margin}  {key:?} = {}\n", literal(item, depth + 1));
            map.iter().fold("{\n".to_owned(), entry) + &margin + "}"
        }
        _ => value.to_json().to_string(),
    }
}

/// Pairs the elements of two lists: equal ones with each other, and the rest with nothing.
fn aligned<'v>(before: &'v [Value], after: &'v [Value]) -> Vec<(&'v Value, &'v Value)> {
    let (mut pairs, mut rest) = (Vec::new(), after);
    for old in before {
        match rest.iter().position(|new| new == old) {
            Some(at) => {
                pairs.extend(rest[..at].iter().map(|new| (&Value::Null, new)).chain([(old, old)]));
                rest = &rest[at + 1..];
            }
            None => pairs.push((old, &Value::Null)),
        }
    }
    pairs.extend(rest.iter().map(|new| (&Value::Null, new)));
    pairs
}

impl Page {
    pub fn line(&mut self, depth: usize, symbol: &str, text: impl Display) {
        self.text += &format!("{}{symbol:>3} {text}\n", "    ".repeat(depth));
    }

    fn hidden(&mut self, depth: usize, count: usize, noun: &str) {
        if count > 0 {
            self.line(depth, "", format!("# ({count} unchanged {noun}{} hidden)", if count == 1 { "" } else { "s" }));
        }
    }

    fn cause(&self, is_fixed: bool, before: &Value, after: &Value) -> &'static str {
        if self.marks_causes && is_fixed && before != after { " # forces replacement" } else { "" }
    }

    pub fn changed_outputs(&mut self, before: &Value, after: &Value) {
        let width = names(before, after).iter().map(|name| name.len()).max().unwrap_or(0);
        for name in names(before, after).into_iter().filter(|name| before[name] != after[name]) {
            self.value(0, &format!("{name:<width$} = "), (&before[name], &after[name]), "", removal(&after[name]));
        }
    }

    /// The attributes of a resource or of a nested block, and then its blocks.
    pub fn body(&mut self, depth: usize, schema: Schema, before: &Value, after: &Value) {
        let (blocks, attributes): (Vec<_>, Vec<_>) =
            names(before, after).into_iter().partition(|name| schema.nested(name).is_some());
        let (width, mut unchanged) = (attributes.iter().map(|name| name.len()).max().unwrap_or(0), 0);
        for name in attributes {
            let (old, new, label) = (&before[name], &after[name], format!("{name:<width$} = "));
            let cause = self.cause(schema.is_fixed(name, new), old, new);
            if old == new && !self.shows_all && !ALWAYS_SHOWN.contains(&name.as_str()) {
                unchanged += 1;
            } else if self.sensitive.contains(name) {
                self.line(depth, symbol(old, new), format!("{label}(sensitive value){cause}"));
            } else {
                self.value(depth, &label, (old, new), cause, removal(new));
            }
        }
        self.hidden(depth, unchanged, "attribute");
        let unchanged =
            blocks.into_iter().map(|name| self.blocks(depth, schema, name, &before[name], &after[name])).sum();
        self.text += if unchanged > 0 { "\n" } else { "" };
        self.hidden(depth, unchanged, "block");
    }

    /// Returns how many are unchanged and left out.
    fn blocks(&mut self, depth: usize, outer: Schema, name: &str, before: &Value, after: &Value) -> usize {
        let cause = self.cause(outer.is_fixed(name, after), before, after);
        let mut pairs = match (before, after) {
            (_, Value::Unknown(_)) => vec![(before, after)],
            (Value::List(old), Value::List(new)) if old.len() == new.len() => old.iter().zip(new).collect(),
            _ => aligned(before.items(), after.items()),
        };
        let unchanged = pairs.extract_if(.., |(old, new)| old == new && !self.shows_all).count();
        self.text += if pairs.is_empty() || self.text.ends_with("{\n") { "" } else { "\n" };
        for (old, new) in pairs {
            if matches!(new, Value::Unknown(_)) {
                self.line(depth, symbol(old, new), format!("{name} {}", literal(new, 0)));
            } else if self.sensitive.contains(name) {
                self.line(depth, symbol(old, new), format!("{name} (sensitive value){cause}"));
            } else if let Some(schema) = outer.nested(name) {
                self.line(depth, symbol(old, new), format!("{name} {{{cause}"));
                self.body(depth + 1, schema, old, new);
                self.line(depth, "", "}");
            }
        }
        unchanged
    }

    /// `ending` follows the value's last line, and `cause` its first.
    fn value(&mut self, depth: usize, label: &str, (before, after): (&Value, &Value), cause: &str, ending: &str) {
        let mark = symbol(before, after);
        let (shape, is_lost) = if after.is_null() {
            (before, false)
        } else if matches!(after, Value::Unknown(_)) {
            (before, true)
        } else {
            (after, false)
        };
        let (inner, ending) = match is_lost && !before.is_null() && before != after {
            true => (&Value::Null, format!(" -> {}{ending}", literal(after, 0))),
            false => (after, ending.to_owned()),
        };
        if !shape.items().is_empty() {
            self.line(depth, mark, format!("{label}[{cause}"));
            self.elements(depth + 1, before, inner);
            self.line(depth, "", format!("]{ending}"));
        } else if shape.entries().next().is_some() {
            self.line(depth, mark, format!("{label}{{{cause}"));
            self.entries(depth + 1, before, inner);
            self.line(depth, "", format!("}}{ending}"));
        } else {
            let text = match mark {
                "+" => literal(after, 0),
                "~" if !is_lost => format!("{} -> {}", literal(before, 0), literal(after, 0)),
                _ => literal(before, 0),
            };
            self.line(depth, mark, format!("{label}{text}{ending}{cause}"));
        }
    }

    /// A list keeps its unchanged elements, because their order matters. A set counts them.
    fn elements(&mut self, depth: usize, before: &Value, after: &Value) {
        let mut pairs = aligned(before.items(), after.items());
        let hides = matches!(after, Value::Set(_)) && before != after;
        let unchanged = pairs.extract_if(.., |(old, new)| hides && old == new).count();
        pairs.into_iter().for_each(|pair| self.value(depth, "", pair, "", ","));
        self.hidden(depth, unchanged, "element");
    }

    fn entries(&mut self, depth: usize, before: &Value, after: &Value) {
        let mut keys = names(before, after);
        let (all, width) = (keys.len(), keys.iter().map(|key| key.len() + 2).max().unwrap_or(0));
        keys.retain(|key| before == after || before[key] != after[key]);
        for key in &keys {
            let ending = if after.is_null() { "" } else { removal(&after[key]) };
            self.value(depth, &format!("{:<width$} = ", format!("{key:?}")), (&before[key], &after[key]), "", ending);
        }
        self.hidden(depth, all - keys.len(), "element");
    }
}

fn removal(after: &Value) -> &'static str {
    if after.is_null() { " -> null" } else { "" }
}
