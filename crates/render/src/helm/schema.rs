//! Holds the values to each chart's `values.schema.json`.
//!
//! The libraries for JSON Schema bring an HTTP client or a URL parser with them, and are several times the size of
//! this crate. `format` and the `unevaluated` keywords are not checked.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use percent_encoding::percent_decode_str;
use regex_lite::Regex;
use serde_json::{Map as Entries, Value as Json};
use skewlab_manifest::rendering::{Fault, Place};

use super::chart::Chart;
use super::{json_of, start_of};
use crate::template::{Machine, Map, Meter, Outcome, Value, regex};

/// Returns a warning for each schema that refers to one elsewhere.
pub(super) fn check(chart: &Chart, values: &Map, machine: &Machine) -> Result<Vec<Fault>, Fault> {
    let mut report = Report::default();
    report.add(chart, values, machine)?;
    if report.text.is_empty() {
        return Ok(report.warnings);
    }
    let message =
        format!("values don't meet the specifications of the schema(s) in the following chart(s):{}", report.text);
    Err(Fault { place: report.place, message, hint: None })
}

#[derive(Default)]
struct Report {
    text: String,
    /// Of the first value that is wrong.
    place: Option<Place>,
    warnings: Vec<Fault>,
}

impl Report {
    fn add(&mut self, chart: &Chart, values: &Map, machine: &Machine) -> Result<(), Fault> {
        if let Some((path, text)) = &chart.content.schema {
            let root: Json = serde_json::from_str(text).map_err(|error| {
                Fault::new(format!("unable to validate schema: {error}")).at(Place::line(path, error.line().max(1), 1))
            })?;
            let json = json_of(values, machine)?;
            let mut checker = Checker::new(&root, &machine.meter);
            let misses = checker.misses(&root, &json, "").map_err(|failure| Fault::from(failure).at(start_of(path)))?;
            if let Some((pointer, _)) = misses.first() {
                _ = write!(self.text, "\n{}:", chart.metadata.name);
                self.place.get_or_insert_with(|| {
                    place_of(values.clone().into(), pointer, machine).unwrap_or_else(|| start_of(path))
                });
            }
            misses.iter().for_each(|(pointer, complaint)| _ = write!(self.text, "\n- at '{pointer}': {complaint}"));
            self.warnings.extend(checker.elsewhere.first().map(|address| {
                Fault::new(format!("the values are not checked against {address}, since nothing is fetched"))
                    .at(start_of(path))
            }));
        }
        let mut subcharts =
            chart.subcharts.iter().filter_map(|inner| Some((inner, values.table(&inner.metadata.name)?)));
        subcharts.try_for_each(|(inner, values)| self.add(inner, &values, machine))
    }
}

fn place_of(values: Value, pointer: &str, machine: &Machine) -> Option<Place> {
    let value = pointer.split('/').skip(1).try_fold(values, |value, key| match value.as_list() {
        Some(items) => items.get(key.parse::<usize>().ok()?).cloned(),
        None => value.as_map()?.get(&key.replace("~1", "/").replace("~0", "~")),
    })?;
    Some(machine.settings.place(value.marks().first()?.source.straight()?))
}

/// JSON pointers, each with what is wrong there.
type Misses = Vec<(String, String)>;

struct Checker<'s> {
    root: &'s Json,
    meter: &'s Meter,
    /// Before the draft of 2019, nothing beside a `$ref` counts.
    is_old: bool,
    depth: usize,
    patterns: BTreeMap<String, Option<Regex>>,
    elsewhere: BTreeSet<String>,
}

fn type_of(value: &Json) -> &'static str {
    match value {
        Json::Null => "null",
        Json::Bool(_) => "boolean",
        Json::Number(_) => "number",
        Json::String(_) => "string",
        Json::Array(_) => "array",
        Json::Object(_) => "object",
    }
}

/// A list's items, or a single one.
fn each(json: &Json) -> &[Json] {
    json.as_array().map_or(if json.is_null() { &[] } else { std::slice::from_ref(json) }, Vec::as_slice)
}

fn listed<'j>(items: impl IntoIterator<Item = &'j Json>) -> String {
    let shown = |item: &Json| item.as_str().map_or_else(|| item.to_string(), |text| format!("'{text}'"));
    Vec::from_iter(items.into_iter().map(shown)).join(", ")
}

/// The first of the bounds on a number or a size that a value is past.
fn past_bound(schema: &Json, value: &Json) -> Option<String> {
    let (size, least, most) = match value {
        Json::Number(number) => (number.as_f64()?, "minimum", "maximum"),
        Json::String(text) => (text.chars().count() as f64, "minLength", "maxLength"),
        Json::Array(items) => (items.len() as f64, "minItems", "maxItems"),
        Json::Object(entries) => (entries.len() as f64, "minProperties", "maxProperties"),
        _ => return None,
    };
    let bounds = [
        (least, Ordering::is_lt as fn(Ordering) -> bool),
        (most, Ordering::is_gt),
        ("exclusiveMinimum", Ordering::is_le),
        ("exclusiveMaximum", Ordering::is_ge),
    ];
    bounds[..if value.is_number() { 4 } else { 2 }].iter().find_map(|(keyword, is_past)| {
        let bound = schema[keyword].as_f64()?;
        is_past(size.partial_cmp(&bound)?).then(|| format!("{keyword}: got {size}, want {bound}"))
    })
}

impl<'s> Checker<'s> {
    fn new(root: &'s Json, meter: &'s Meter) -> Self {
        let is_old = root["$schema"].as_str().is_some_and(|draft| draft.contains("draft-0"));
        Self { root, meter, is_old, depth: 0, patterns: BTreeMap::new(), elsewhere: BTreeSet::new() }
    }

    fn misses(&mut self, schema: &Json, value: &Json, at: &str) -> Outcome<Misses> {
        if !schema.is_object() {
            return Ok(Vec::from_iter((*schema == false).then(|| (at.into(), "false schema".into()))));
        }
        self.meter.spend(4)?;
        Meter::check_nesting(self.depth)?;
        self.depth += 1;
        let referred = self.referred(schema);
        let mut misses = self.misses(referred.unwrap_or(&Json::Null), value, at)?;
        if !(self.is_old && schema.get("$ref").is_some()) {
            misses.extend(self.complaint(schema, value).map(|complaint| (at.into(), complaint)));
            misses.extend(self.combinations(schema, value, at)?);
            match value {
                Json::Object(entries) => misses.extend(self.properties(schema, entries, at)?),
                Json::Array(items) => misses.extend(self.items(schema, items, at)?),
                _ => {}
            }
        }
        self.depth -= 1;
        Ok(misses)
    }

    fn fits(&mut self, schema: &Json, value: &Json) -> Outcome<bool> {
        Ok(self.misses(schema, value, "")?.is_empty())
    }

    fn referred(&mut self, schema: &Json) -> Option<&'s Json> {
        let address = schema["$ref"].as_str()?;
        let pointer = address.strip_prefix('#').map(|pointer| percent_decode_str(pointer).decode_utf8_lossy());
        let found = pointer.and_then(|pointer| self.root.pointer(&pointer));
        self.elsewhere.extend(found.is_none().then(|| address.to_owned()));
        found
    }

    /// A pattern that cannot be compiled matches all.
    fn matches(&mut self, pattern: &str, text: &str) -> bool {
        let compiled = self.patterns.entry(pattern.into()).or_insert_with(|| regex(pattern).ok());
        compiled.as_ref().is_none_or(|compiled| compiled.is_match(text))
    }

    fn complaint(&mut self, schema: &Json, value: &Json) -> Option<String> {
        let types = each(&schema["type"]);
        let is_of =
            |name: &Json| *name == type_of(value) || (*name == "integer" && value.is_number() && !value.is_f64());
        let multiple = schema["multipleOf"].as_f64().zip(value.as_f64());
        Some(if !types.is_empty() && !types.iter().any(is_of) {
            format!(
                "got {}, want {}",
                type_of(value),
                Vec::from_iter(types.iter().filter_map(Json::as_str)).join(" or ")
            )
        } else if let Some(only) = schema.get("const").filter(|only| *only != value) {
            format!("value must be {}", listed([only]))
        } else if let Some(allowed) = schema["enum"].as_array().filter(|allowed| !allowed.contains(value)) {
            format!("value must be {}{}", if allowed.len() > 1 { "one of " } else { "" }, listed(allowed))
        } else if let (Some(pattern), Some(text)) = (schema["pattern"].as_str(), value.as_str())
            && !self.matches(pattern, text)
        {
            format!("'{text}' does not match pattern '{pattern}'")
        } else if let Some((unit, number)) =
            multiple.filter(|(unit, it)| (it / unit - (it / unit).round()).abs() > 1e-9)
        {
            format!("multipleOf: got {number}, want {unit}")
        } else {
            past_bound(schema, value)?
        })
    }

    fn combinations(&mut self, schema: &Json, value: &Json, at: &str) -> Outcome<Misses> {
        let mut misses = Vec::new();
        for part in each(&schema["allOf"]) {
            misses.extend(self.misses(part, value, at)?);
        }
        for (keyword, allowed) in [("anyOf", 1..=usize::MAX), ("oneOf", 1..=1), ("not", 0..=0)] {
            let parts = each(&schema[keyword]);
            let fitting: usize =
                parts.iter().map(|part| self.fits(part, value).map(usize::from)).sum::<Outcome<_>>()?;
            if !parts.is_empty() && !allowed.contains(&fitting) {
                misses.push((at.into(), format!("'{keyword}' failed")));
            }
        }
        if let Some(condition) = schema.get("if") {
            let branch = if self.fits(condition, value)? { "then" } else { "else" };
            misses.extend(self.misses(&schema[branch], value, at)?);
        }
        for keyword in ["dependencies", "dependentSchemas"] {
            let dependents = schema[keyword].as_object().into_iter().flatten();
            for (_, part) in dependents.filter(|(key, _)| value.get(key).is_some()) {
                misses.extend(self.misses(part, value, at)?);
            }
        }
        Ok(misses)
    }

    fn properties(&mut self, schema: &Json, entries: &Entries<String, Json>, at: &str) -> Outcome<Misses> {
        let (mut misses, mut unknown, mut required) =
            (Vec::new(), Vec::new(), Vec::from_iter(each(&schema["required"])));
        for (key, value) in entries {
            self.meter.spend(1)?;
            let patterns = schema["patternProperties"].as_object().into_iter().flatten();
            let mut parts =
                Vec::from_iter(patterns.filter(|(pattern, _)| self.matches(pattern, key)).map(|part| part.1));
            parts.extend(schema["properties"].get(key));
            match &schema["additionalProperties"] {
                Json::Bool(false) if parts.is_empty() => unknown.push(Json::from(key.as_str())),
                additional if parts.is_empty() => parts.push(additional),
                _ => {}
            }
            for part in parts {
                misses.extend(self.misses(
                    part,
                    value,
                    &format!("{at}/{}", key.replace('~', "~0").replace('/', "~1")),
                )?);
            }
            if !self.fits(&schema["propertyNames"], &key.as_str().into())? {
                misses.push((at.into(), format!("invalid propertyName '{key}'")));
            }
            required.extend(each(&schema["dependentRequired"][key]).iter().chain(each(&schema["dependencies"][key])));
        }
        required.retain(|key| key.as_str().is_some_and(|key| !entries.contains_key(key)));
        if !required.is_empty() {
            let noun = if required.len() == 1 { "property" } else { "properties" };
            misses.push((at.into(), format!("missing {noun} {}", listed(required))));
        }
        if !unknown.is_empty() {
            misses.push((at.into(), format!("additional properties {} not allowed", listed(&unknown))));
        }
        Ok(misses)
    }

    fn items(&mut self, schema: &Json, items: &[Json], at: &str) -> Outcome<Misses> {
        let (leading, others) = match &schema["items"] {
            Json::Array(leading) => (&leading[..], &schema["additionalItems"]),
            others => (each(&schema["prefixItems"]), others),
        };
        let (mut misses, mut seen, mut contains) = (Vec::new(), BTreeMap::new(), schema.get("contains").is_none());
        for (index, item) in items.iter().enumerate() {
            self.meter.spend(1)?;
            misses.extend(self.misses(leading.get(index).unwrap_or(others), item, &format!("{at}/{index}"))?);
            contains = contains || self.fits(&schema["contains"], item)?;
            if schema["uniqueItems"] == true
                && let Some(earlier) = seen.insert(item.to_string(), index)
            {
                misses.push((at.into(), format!("items at {earlier} and {index} are equal")));
            }
        }
        misses.extend((!contains).then(|| (at.into(), "no items match contains schema".into())));
        Ok(misses)
    }
}
