//! The Scenario object: a title, a seed, steps and the files that they can see.

use std::collections::BTreeMap;

use serde_json::Value;
use skewlab_api::FieldPath;
use skewlab_api::spelling::closest;

use super::Reader;
use crate::source::Part;
use crate::{Diagnostic, Origin, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub name: String,
    pub title: Option<String>,
    pub seed: u64,
    pub steps: Vec<Step>,
    pub files: BTreeMap<String, String>,
    pub origin: Origin,
}

/// The scenario that plain manifests stand for.
impl Default for Scenario {
    fn default() -> Self {
        let (steps, files) = Default::default();
        Self { name: String::new(), title: None, seed: 1, steps, files, origin: Origin::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The command.
    pub run: String,
    /// Where the command is written.
    pub span: Span,
    pub note: Option<String>,
}

pub(super) fn read(reader: &mut Reader, value: &Value, origin: Origin) {
    if let Some(first) = &reader.scenario {
        let first = reader.files[first.origin.source].locate(first.origin, &"kind".into(), Part::Value);
        let hint = format!("The first is at {first}. Move these steps into it, or run the two apart.");
        return reader.refuse(origin, "kind", "there may be only one Scenario".into(), hint);
    }
    let mut fields = Fields { reader, root: value, origin };
    fields.only("", &["apiVersion", "kind", "metadata", "spec"]);
    fields.only("metadata", &["name", "namespace", "labels", "annotations"]);
    fields.only("spec", &["title", "seed", "steps", "files"]);
    let seed = fields.typed(&"spec.seed".into(), Value::as_u64, "a whole number, 0 or more");
    let steps = fields.typed(&"spec.steps".into(), Value::as_array, "a list, with `- ` before each command");
    let files = fields.typed(&"spec.files".into(), Value::as_object, "a map from file names to their text");
    let scenario = Scenario {
        name: fields.text(&"metadata.name".into()).unwrap_or_default(),
        title: fields.text(&"spec.title".into()),
        seed: seed.unwrap_or(Scenario::default().seed),
        steps: steps.into_iter().flatten().enumerate().filter_map(|(index, step)| fields.step(index, step)).collect(),
        files: files.into_iter().flatten().filter_map(|(name, _)| Some((name.clone(), fields.file(name)?))).collect(),
        origin,
    };
    reader.scenario = Some(scenario);
}

struct Fields<'r, 'f, 'v> {
    reader: &'r mut Reader<'f>,
    root: &'v Value,
    origin: Origin,
}

impl<'v> Fields<'_, '_, 'v> {
    /// The field, if it is set and of the type that `convert` takes.
    fn typed<T>(&mut self, path: &FieldPath, convert: fn(&'v Value) -> Option<T>, wanted: &str) -> Option<T> {
        let converted = convert(path.get(self.root).filter(|value| !value.is_null())?);
        if converted.is_none() {
            let message = format!("Scenario: {path} has a value of the wrong type");
            self.reader.refuse(self.origin, path.clone(), message, format!("It takes {wanted}."));
        }
        converted
    }

    fn text(&mut self, path: &FieldPath) -> Option<String> {
        self.typed(path, Value::as_str, "a string. Put it in quotes").map(String::from)
    }

    fn file(&mut self, name: &str) -> Option<String> {
        let path = FieldPath::from("spec.files").field(name);
        self.typed(&path, Value::as_str, "the file's text. Put `|` after the colon").map(String::from)
    }

    fn only(&mut self, path: &str, known: &[&str]) {
        let path = FieldPath::from(path);
        let fields = self.typed(&path, Value::as_object, "`key: value` lines, indented under it");
        for name in fields.into_iter().flat_map(|fields| fields.keys()).filter(|name| !known.contains(&name.as_str())) {
            let hint = match closest(name, known.iter().copied()) {
                Some(meant) => format!("Did you mean `{meant}`?"),
                None => format!("The fields here are `{}`.", known.join("`, `")),
            };
            let field = path.clone().field(name);
            let error = Diagnostic::error(format!("Scenario: unknown field \"{field}\"")).with_hint(hint);
            self.reader.report_at(self.origin, field, Part::Key, error);
        }
    }

    fn step(&mut self, index: usize, step: &Value) -> Option<Step> {
        let (mut path, mut note) = (FieldPath::from("spec.steps").index(index), None);
        if let Some(fields) = step.as_object().filter(|fields| fields.contains_key("run")) {
            for name in fields.keys().filter(|name| !matches!(name.as_str(), "run" | "note")) {
                let warning = Diagnostic::warning(format!("a step's `{name}` is passed over"))
                    .with_hint("A step has `run` and `note`.");
                self.reader.report_at(self.origin, path.clone().field(name), Part::Key, warning);
            }
            note = self.text(&path.clone().field("note"));
            path = path.field("run");
        }
        let Some(run) = path.get(self.root).and_then(Value::as_str).map(str::trim).filter(|run| !run.is_empty()) else {
            let hint = "Write a command, or `run: COMMAND`. \
                A command that holds `: ` needs quotes, or `>-` and a line of its own.";
            self.reader.refuse(self.origin, path, format!("Scenario: step {} is not a command", index + 1), hint);
            return None;
        };
        let span = self.reader.files[self.origin.source].locate(self.origin, &path, Part::Value);
        Some(Step { run: run.into(), span, note })
    }
}
