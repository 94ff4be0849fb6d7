//! YAML, JSON, base 64 and hashes.

use std::ops::Range;

use data_encoding::{BASE32, BASE64, BASE64_MIME_PERMISSIVE, Encoding, HEXLOWER};
use serde_json::Value as Json;
use sha2::Digest;
use skewlab_api::Segment;
use skewlab_manifest::printed::{self, Lines};

use super::Flow::{Derives, Own, Same};
use super::Parameter::{Any, Str};
use super::{Function, error, function};
use crate::template::bytes::to_bytes;
use crate::template::trace;
use crate::template::{Failure, Finder, Machine, Map, Mark, Meter, Outcome, Value, from_bytes};
use crate::yaml::{self, Layout, Step};

pub(super) const FUNCTIONS: &[Function] = &[
    function("toYaml mustToYaml", &[Any], Own, |m, a| to_yaml(m, &a[0])),
    function("toYamlPretty", &[Any], Own, |m, a| write_yaml(m, &a[0], Layout::Pretty)),
    function("toJson mustToJson", &[Any], Same, |_, a| Ok(for_html(&a[0].to_json().to_string()).into())),
    function("toPrettyJson mustToPrettyJson", &[Any], Same, |_, a| {
        Ok(for_html(&format!("{:#}", a[0].to_json())).into())
    }),
    function("toRawJson mustToRawJson", &[Any], Same, |_, a| Ok(a[0].to_json().to_string().into())),
    function("fromYaml", &[Str], Own, |m, a| Ok(as_map(read_yaml(m, &a[0])?, THROUGH_JSON))),
    function("fromYamlArray", &[Str], Own, |m, a| Ok(as_list(read_yaml(m, &a[0])?, THROUGH_JSON))),
    function("fromJson", &[Str], Own, |m, a| Ok(as_map(read_json(m, &a[0])?, ""))),
    function("fromJsonArray", &[Str], Own, |m, a| Ok(as_list(read_json(m, &a[0])?, ""))),
    function("mustFromJson", &[Str], Own, |m, a| read_json(m, &a[0])?.or_else(error)),
    function("b64enc", &[Str], Derives, |_, a| Ok(BASE64.encode(&to_bytes(a.str(0))).into())),
    function("b64dec", &[Str], Derives, |_, a| Ok(decode(&BASE64_MIME_PERMISSIVE, 64, a.str(0)))),
    function("b32enc", &[Str], Derives, |_, a| Ok(BASE32.encode(&to_bytes(a.str(0))).into())),
    function("b32dec", &[Str], Derives, |_, a| Ok(decode(&BASE32, 32, a.str(0)))),
    function("sha1sum", &[Str], Derives, |_, a| Ok(hash::<sha1::Sha1>(a.str(0)))),
    function("sha256sum", &[Str], Derives, |_, a| Ok(hash::<sha2::Sha256>(a.str(0)))),
    function("sha512sum", &[Str], Derives, |_, a| Ok(hash::<sha2::Sha512>(a.str(0)))),
    function("adler32sum", &[Str], Derives, |_, a| Ok(adler2::adler32_slice(&to_bytes(a.str(0))).to_string().into())),
];

const THROUGH_JSON: &str = "error unmarshaling JSON: while decoding JSON: ";

fn hash<Hash: Digest>(text: &str) -> Value {
    HEXLOWER.encode(&Hash::digest(to_bytes(text))).into()
}

/// Sprig returns the error as if it were the text.
fn decode(encoding: &Encoding, base: u8, text: &str) -> Value {
    let stray = text.find(|c: char| !c.is_ascii_alphanumeric() && !"+/=\r\n".contains(c));
    match encoding.decode(text.replace(['\r', '\n'], "").as_bytes()) {
        Ok(bytes) => (*from_bytes(&bytes)).into(),
        Err(error) => format!("illegal base{base} data at input byte {}", stray.unwrap_or(error.position)).into(),
    }
}

fn for_html(json: &str) -> String {
    let escape = |json: String, c: char| json.replace(c, &format!("\\u{:04x}", u32::from(c)));
    ['<', '>', '&', '\u{2028}', '\u{2029}'].into_iter().filter(|c| json.contains(*c)).fold(json.to_owned(), escape)
}

pub(in crate::template) fn to_yaml(machine: &Machine, value: &Value) -> Outcome<Value> {
    write_yaml(machine, value, Layout::Kubernetes)
}

fn write_yaml(machine: &Machine, value: &Value, layout: Layout) -> Outcome<Value> {
    machine.meter.text(machine.meter.weigh(value)?)?;
    let json = if layout == Layout::Pretty { value.to_json_with(&Json::from) } else { value.to_json() };
    let mut marks = Vec::new();
    let mut text = yaml::write(&json, layout, &mut |path, lines| {
        let leaf = path.iter().try_fold(value.clone(), |value, step| match step {
            Step::Key(key) => value.as_map()?.get(key),
            Step::Index(index) => value.as_list()?.get(*index).cloned(),
        });
        let settings = leaf.iter().flat_map(Value::marks).filter_map(|mark| mark.source.straight());
        let (line, lines, levels) = (lines.start as u32, lines.len() as u32, path.len() as u8);
        marks.extend(settings.map(|straight| Mark { line, lines, source: straight.inside(levels) }));
    });
    machine.meter.spend(marks.len() / 2)?;
    Meter::fits(text.len())?;
    text.pop();
    Ok(Value { marks: trace::collect(marks), ..text.into() })
}

/// A value, or the complaint that Helm hands to the template in its place.
type Read = Result<Value, String>;

fn read_yaml(machine: &Machine, source: &Value) -> Outcome<Read> {
    let text = source.as_str().unwrap_or_default();
    machine.meter.parsing(text, 4)?;
    match printed::value(text) {
        Ok(json) => marked(machine, source, &json).map(Ok),
        Err(misread) if misread.problem.contains("limit") => Err(Failure::limit(misread.problem)),
        Err(misread) => {
            Ok(Err(format!("error converting YAML to JSON: yaml: line {}: {}", misread.line + 1, misread.problem)))
        }
    }
}

fn read_json(machine: &Machine, source: &Value) -> Outcome<Read> {
    let text = source.as_str().unwrap_or_default();
    machine.meter.parsing(text, 4)?;
    match serde_json::from_str(text) {
        Ok(json) => marked(machine, source, &json).map(Ok),
        Err(error) if error.is_eof() => Ok(Err("unexpected end of JSON input".into())),
        Err(error) => {
            let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
            let found = line.get(error.column().saturating_sub(1)..).and_then(|rest| rest.chars().next());
            Ok(Err(format!("invalid character {:?} looking for beginning of value", found.unwrap_or(' '))))
        }
    }
}

/// Gives each leaf the setting that it holds, so that settings outlast a trip through text.
fn marked(machine: &Machine, source: &Value, json: &Json) -> Outcome<Value> {
    if !source.marks().iter().any(|mark| mark.source.straight().is_some()) {
        return Ok(Value::unmarked(json));
    }
    let text = source.as_str().unwrap_or_default();
    let finder = Finder::new(&machine.settings, text, source.marks(), &machine.meter)?;
    let lines = if text.contains('\n') { printed::lines(text) } else { Lines { range: 0..1, inside: Vec::new() } };
    // Each leaf looks through its siblings.
    machine.meter.spend(lines.range.len().saturating_pow(2) / 1024)?;
    Ok(Value::from_json(json, &mut Vec::new(), &mut |path, leaf| {
        finder.straight(&lines_at(&lines, path), path, leaf).and_then(|straight| straight.marks_of(leaf))
    }))
}

fn lines_at(mut lines: &Lines, path: &[Segment]) -> Range<usize> {
    for segment in path {
        let found = match segment {
            Segment::Index(index) => lines.inside.get(*index),
            Segment::Field(_) => lines.inside.iter().rfind(|(key, _)| key == segment),
        };
        let Some((_, inner)) = found else { break };
        lines = inner;
    }
    lines.range.clone()
}

fn mismatch(value: &Value, prefix: &str, wanted: &str) -> String {
    let found = match value.kind() {
        "slice" => "array",
        "map" => "object",
        "float64" => "number",
        other => other,
    };
    format!("{prefix}json: cannot unmarshal {found} into Go value of type {wanted}")
}

pub(super) fn as_map(read: Read, prefix: &str) -> Value {
    let complaint = match read {
        Ok(value) if value.is_nil() => return Map::default().into(),
        Ok(value) if value.as_map().is_some() => return value,
        Ok(value) => mismatch(&value, prefix, "map[string]interface {}"),
        Err(complaint) => complaint,
    };
    Map::from_iter([("Error", complaint)]).into()
}

fn as_list(read: Read, prefix: &str) -> Value {
    let complaint = match read {
        Ok(value) if value.is_nil() => None,
        Ok(value) if value.as_list().is_some() => return value,
        Ok(value) => Some(mismatch(&value, prefix, "[]interface {}")),
        Err(complaint) => Some(complaint),
    };
    Vec::from_iter(complaint.map(Value::from)).into()
}
