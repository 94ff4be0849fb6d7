//! Reads the Scenario's values by their paths, and reports each fault where it is written.

use serde_json::Value;
use skewlab_api::FieldPath;
use skewlab_api::spelling::closest;

use crate::file::Part;
use crate::read::Reader;
use crate::{Diagnostic, LANGUAGES, Line, Origin, Span, Text};

pub(super) struct Fields<'r, 'f, 'v> {
    pub reader: &'r mut Reader<'f>,
    pub root: &'v Value,
    pub origin: Origin,
}

impl<'v> Fields<'_, '_, 'v> {
    /// Whether the field is written, even with no value.
    pub fn has(&self, path: &FieldPath) -> bool {
        path.get(self.root).is_some()
    }

    pub fn value(&self, path: &FieldPath) -> &'v Value {
        path.get(self.root).unwrap_or(&Value::Null)
    }

    pub fn span(&self, path: &FieldPath) -> Span {
        self.reader.files[self.origin.source].locate(self.origin, path, Part::Value)
    }

    pub fn refuse(&mut self, path: &FieldPath, fault: &str, hint: &str) {
        self.reader.refuse(self.origin, path.clone(), format!("Scenario: {path} {fault}"), hint);
    }

    pub fn refuse_type(&mut self, path: &FieldPath, wanted: &str) {
        self.refuse(path, "has a value of the wrong type", &format!("It takes {wanted}."));
    }

    /// The field, if it is set and of the type that `convert` takes.
    pub fn typed<T>(&mut self, path: &FieldPath, convert: fn(&'v Value) -> Option<T>, wanted: &str) -> Option<T> {
        let converted = convert(Some(self.value(path)).filter(|value| !value.is_null())?);
        if converted.is_none() {
            self.refuse_type(path, wanted);
        }
        converted
    }

    pub fn string(&mut self, path: &FieldPath) -> Option<String> {
        self.typed(path, Value::as_str, "a string. Put it in quotes").map(String::from)
    }

    /// A string, or a whole number as its digits. Any other scalar may have lost its spelling, as `yes` and `1.10` do.
    pub fn word(&mut self, path: &FieldPath) -> Option<String> {
        self.value(path).as_i64().map(|number| number.to_string()).or_else(|| self.string(path))
    }

    /// The path of each item of a list.
    pub fn items(&mut self, path: &FieldPath, each: &str) -> Vec<FieldPath> {
        let items = self.typed(path, Value::as_array, &format!("a list, with `- ` before each {each}"));
        (0..items.map_or(0, Vec::len)).map(|index| path.clone().index(index)).collect()
    }

    /// Refuses any other field, and returns whether there is a map at all.
    pub fn only(&mut self, path: &FieldPath, known: &[&str]) -> bool {
        let Some(fields) = self.typed(path, Value::as_object, "`key: value` lines, indented under it") else {
            return false;
        };
        for name in fields.keys().filter(|name| !known.contains(&name.as_str())) {
            let hint = match closest(name, known.iter().copied()) {
                Some(meant) => format!("Did you mean `{meant}`?"),
                None if name == "expect" && known.contains(&"steps") => "Put it under `start`, or in a step.".into(),
                None => format!("The fields here are `{}`.", known.join("`, `")),
            };
            let field = path.at(name);
            let error = Diagnostic::error(format!("Scenario: unknown field \"{field}\"")).with_hint(hint);
            self.reader.report_at(self.origin, field, Part::Key, error);
        }
        true
    }

    /// Refuses a map in which any of these is absent, null or an empty list.
    pub fn require(&mut self, path: &FieldPath, names: &[&str]) {
        for field in names.iter().map(|name| path.at(name)) {
            let value = self.value(&field);
            if value.is_null() || value.as_array().is_some_and(Vec::is_empty) {
                self.refuse(&field, "is missing or empty", &format!("Needed here: `{}`.", names.join("`, `")));
            }
        }
    }

    pub fn text(&mut self, path: &FieldPath) -> Option<Text> {
        if !self.value(path).is_object() {
            return self.word(path).map(|text| Text::from(text.as_str()));
        }
        self.only(path, &LANGUAGES);
        let text = Text::new(LANGUAGES.map(|language| self.word(&path.at(language))));
        if self.value(path).as_object().is_some_and(|fields| fields.values().all(Value::is_null)) {
            self.refuse(path, "has no text", "Write a string, or one for each language, such as `en: Hello`.");
        }
        text
    }

    /// A list in which no item is left out, since the others are known by their numbers.
    pub fn texts(&mut self, path: &FieldPath, each: &str) -> Vec<Text> {
        let mut texts = Vec::new();
        for item in self.items(path, each) {
            if self.value(&item).is_null() {
                self.refuse(&item, "has no text", "Write it, or remove the `-`.");
            }
            texts.extend(self.text(&item));
        }
        texts
    }

    pub fn line(&mut self, path: &FieldPath, what: &str) -> Option<Line> {
        let Some(run) = self.value(path).as_str().map(str::trim).filter(|run| !run.is_empty()) else {
            let hint = "Write a command, or `run: COMMAND`. \
                A command that holds `: ` needs quotes, or `>-` and a line of its own.";
            self.reader.refuse(self.origin, path.clone(), format!("Scenario: {what} is not a command"), hint);
            return None;
        };
        Some(Line { run: run.into(), span: self.span(path) })
    }

    pub fn lines(&mut self, path: &FieldPath) -> Vec<Line> {
        self.items(path, "command").iter().filter_map(|item| self.line(item, &item.to_string())).collect()
    }
}
