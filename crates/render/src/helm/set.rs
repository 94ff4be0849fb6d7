//! `--set a.b[0]=c,d={e,f}`, and its kin.

use serde_json::Value as Json;
use skewlab_api::Segment;
use skewlab_manifest::folder::join;
use skewlab_manifest::rendering::{Fault, Files, SetAs};

use super::values::overlay_value;
use crate::template::{Data, Map, Meter, Value};

/// Helm's own limits.
const LARGEST_INDEX: usize = 65_536;
const DEEPEST: usize = 30;

pub(super) fn apply(values: &Map, kind: SetAs, argument: &str, files: &dyn Files, meter: &Meter) -> Result<(), Fault> {
    let flag = match kind {
        SetAs::Json => "--set-json",
        SetAs::Typed => "--set",
        SetAs::String => "--set-string",
        SetAs::File => "--set-file",
        SetAs::Literal => "--set-literal",
    };
    let failed = |complaint: String| Fault::new(format!("failed parsing {flag} data: {complaint}"));
    let mut reader = Reader { rest: argument, kind, files };
    if kind == SetAs::Json && argument.trim_start().starts_with('{') {
        return reader.json().and_then(|layer| overlay_value(values, &layer)).map_err(failed);
    }
    while !reader.rest.is_empty() {
        let path = reader.path().map_err(failed)?;
        meter
            .spend(path.iter().map(|segment| if let Segment::Index(index) = segment { 2 * index } else { 1 }).sum())?;
        let value = reader.value().map_err(failed)?;
        put(Some(values.clone().into()), &path, value).map_err(failed)?;
    }
    Ok(())
}

/// What `present` becomes with `value` at `path` in it. A map is changed in place.
fn put(present: Option<Value>, path: &[Segment], value: Value) -> Result<Value, String> {
    let Some((first, rest)) = path.split_first() else { return Ok(value) };
    let mismatch = |present: &Value, wanted: &str| {
        let found = if present.is_nil() { "nil" } else { present.type_name() };
        format!("unable to parse key: interface conversion: interface {{}} is {found}, not {wanted}")
    };
    match first {
        Segment::Field(key) => {
            let map = present
                .map(|present| present.as_map().cloned().ok_or_else(|| mismatch(&present, "map[string]interface {}")));
            let map = map.transpose()?.unwrap_or_default();
            if !key.is_empty() {
                map.insert(key.as_str(), put(map.get(key), rest, value)?);
            }
            Ok(map.into())
        }
        Segment::Index(index) => {
            let list =
                present.map(|present| present.as_list().cloned().ok_or_else(|| mismatch(&present, "[]interface {}")));
            let mut items = list.transpose()?.map_or_else(Vec::new, |list| list.to_vec());
            items.resize(items.len().max(index + 1), Value::default());
            let wants_map = matches!(rest.first(), Some(Segment::Field(_)));
            let item = Some(items[*index].clone())
                .filter(|item| if wants_map { item.as_map().is_some() } else { !item.is_nil() });
            items[*index] = put(item, rest, value)?;
            Ok(items.into())
        }
    }
}

struct Reader<'r> {
    rest: &'r str,
    kind: SetAs,
    files: &'r dyn Files,
}

impl Reader<'_> {
    /// Takes the text up to one of `stops`, and that too. In `--set-literal` a comma and a backslash mean nothing.
    fn until(&mut self, stops: &str) -> (String, Option<char>) {
        let is_literal = self.kind == SetAs::Literal;
        let (mut text, mut characters) = (String::new(), self.rest.chars());
        let stop = loop {
            match characters.next() {
                Some(',') if is_literal => text.push(','),
                Some('\\') if !is_literal => text.extend(characters.next()),
                Some(c) if !stops.contains(c) => text.push(c),
                stop => break stop,
            }
        };
        self.rest = characters.as_str();
        (text, stop)
    }

    /// Reads up to and with the `=`.
    fn path(&mut self) -> Result<Vec<Segment>, String> {
        let mut path = Vec::new();
        while path.len() <= DEEPEST {
            let (key, mut stop) = self.until("=[,.");
            match stop {
                None => return Err(format!("key {key:?} has no value")),
                Some(',') => return Err(format!("key {key:?} has no value (cannot end with ,)")),
                _ => path.push(Segment::Field(key)),
            }
            while stop == Some('[') && path.len() <= DEEPEST {
                path.push(Segment::Index(self.index()?));
                let extra;
                (extra, stop) = self.until("[.=");
                if !extra.is_empty() {
                    return Err(format!("unexpected data at end of array index: {extra:?}"));
                }
            }
            if stop == Some('=') {
                return Ok(path);
            }
        }
        Err(format!("value name nested level is greater than maximum supported nested level of {DEEPEST}, its limit"))
    }

    fn index(&mut self) -> Result<usize, String> {
        let (digits, _) = self.until("]");
        match digits.parse::<i64>() {
            Err(_) => Err(format!("error parsing index: strconv.Atoi: parsing {digits:?}: invalid syntax")),
            Ok(index @ ..0) => Err(format!("negative {index} index not allowed")),
            Ok(index) if index > LARGEST_INDEX as i64 => {
                Err(format!("index of {index} is greater than maximum supported index of {LARGEST_INDEX}, its limit"))
            }
            Ok(index) => Ok(index as usize),
        }
    }

    fn value(&mut self) -> Result<Value, String> {
        if self.kind == SetAs::Json {
            return self.json();
        }
        let Some(items) = self.rest.strip_prefix('{').filter(|_| self.kind != SetAs::Literal) else {
            let (text, _) = self.until(",");
            return self.scalar(text);
        };
        self.rest = items;
        let mut items = Vec::new();
        loop {
            let (text, stop) = self.until(",}");
            items.push(self.scalar(text)?);
            if stop.ok_or("list must terminate with '}'")? == '}' {
                self.rest = self.rest.strip_prefix(',').unwrap_or(self.rest);
                return Ok(items.into());
            }
        }
    }

    fn json(&mut self) -> Result<Value, String> {
        let mut stream = serde_json::Deserializer::from_str(self.rest).into_iter::<Json>();
        let json = if self.rest.trim_start().starts_with(',') { None } else { stream.next() };
        let json = json.transpose().map_err(|error| error.to_string())?.unwrap_or_default();
        self.rest = self.rest[stream.byte_offset()..].trim_start();
        self.rest = self.rest.strip_prefix(',').unwrap_or(self.rest);
        Ok(Value::unmarked(&json))
    }

    fn scalar(&self, text: String) -> Result<Value, String> {
        Ok(match (self.kind, text.to_ascii_lowercase().as_str()) {
            (SetAs::File, _) => self.files.text(&join("", &text)).map_err(|why| format!("open {text}: {why}"))?.into(),
            (SetAs::Typed, word @ ("true" | "false")) => (word == "true").into(),
            (SetAs::Typed, "null") => Value::default(),
            (SetAs::Typed, word) if word == "0" || !word.starts_with('0') => {
                word.parse().map_or(text.into(), |number| Data::Int64(number).into())
            }
            _ => text.into(),
        })
    }
}
