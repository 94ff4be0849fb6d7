//! Reads a document's fields by type, and notes each mistake at its path.

use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use skewlab_api::{FieldPath, Str, spelling::closest, validate};
use skewlab_manifest::{Diagnostic, Severity, limits};

use crate::{
    aws::InstanceType,
    cloud::{GroupSpec, Sizes, api::instance_type_hint},
};

pub(super) struct Notes {
    kind: String,
    list: RefCell<Vec<(FieldPath, Diagnostic)>>,
}

impl Notes {
    pub fn new(kind: &str) -> Self {
        Self { kind: kind.into(), list: RefCell::default() }
    }

    pub fn into_list(self) -> Vec<(FieldPath, Diagnostic)> {
        self.list.into_inner()
    }

    fn add(&self, severity: Severity, path: FieldPath, message: &str, hint: &str) {
        let mut note = Diagnostic::new(severity, format!("{}: {message}", self.kind));
        note.hint = (!hint.is_empty()).then(|| hint.into());
        self.list.borrow_mut().push((path, note));
    }
}

/// A place in a document, which may hold nothing.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub value: &'a Value,
    pub path: FieldPath,
    notes: &'a Notes,
}

impl<'a> Field<'a> {
    pub fn root(value: &'a Value, notes: &'a Notes) -> Self {
        Self { value, path: FieldPath::root(), notes }
    }

    pub fn get(&self, name: &str) -> Self {
        Self { value: &self.value[name], path: self.path.clone().field(name), notes: self.notes }
    }

    pub fn is_set(&self) -> bool {
        !self.value.is_null()
    }

    /// `complaint` continues a sentence that begins with the field's path.
    pub fn say(&self, severity: Severity, complaint: &str, hint: &str) {
        self.notes.add(severity, self.path.clone(), &format!("{} {complaint}", self.path), hint);
    }

    pub fn refuse(&self, complaint: &str, hint: &str) {
        self.say(Severity::Error, complaint, hint);
    }

    pub fn warn(&self, complaint: &str, hint: &str) {
        self.say(Severity::Warning, complaint, hint);
    }

    fn typed<T>(&self, convert: impl FnOnce(&'a Value) -> Option<T>, wanted: &str) -> Option<T> {
        let converted = convert(self.value);
        if converted.is_none() && self.is_set() {
            self.refuse("has a value of the wrong type", &format!("It takes {wanted}."));
        }
        converted
    }

    pub fn text(&self) -> Option<Str> {
        self.typed(|value| value.as_str().map(Str::from), "a string")
    }

    pub fn count(&self) -> Option<u32> {
        if self.value.as_f64().is_some_and(|number| number > u32::MAX.into()) {
            self.refuse(&format!("is past the limit of {}", u32::MAX), "");
            return None;
        }
        self.typed(|value| value.as_u64()?.try_into().ok(), "a whole number, 0 or more, without quotes")
    }

    pub fn is_true(&self) -> bool {
        self.typed(Value::as_bool, "true or false") == Some(true)
    }

    pub fn items(&self) -> Vec<Self> {
        let items = self.typed(Value::as_array, "a list, such as [a, b]").into_iter().flatten().enumerate();
        items.map(|(index, value)| Self { value, path: self.path.clone().index(index), notes: self.notes }).collect()
    }

    pub fn texts(&self) -> Vec<Str> {
        self.items().iter().filter_map(Self::text).collect()
    }

    pub fn entries(&self) -> Vec<(&'a str, Self)> {
        let fields = self.typed(Value::as_object, "`key: value` lines, indented under it");
        fields.into_iter().flatten().map(|(name, _)| (name.as_str(), self.get(name))).collect()
    }

    /// `known` has spaces between its names. `synonyms` pairs another tool's name for a field with this one's.
    pub fn has_only(&self, known: &str, synonyms: &[(&str, &str)], severity: Severity) {
        let known = || known.split_whitespace();
        for (name, field) in self.entries().into_iter().filter(|(name, _)| !known().any(|each| each == *name)) {
            let synonym = synonyms.iter().find(|(other, _)| *other == name).map(|(_, own)| *own);
            let hint = match synonym.or_else(|| closest(name, known())) {
                Some(meant) => format!("Did you mean `{meant}`?"),
                None => format!("The fields here are `{}`.", known().collect::<Vec<_>>().join("`, `")),
            };
            field.say(severity, "is not a known field", &hint);
        }
    }

    /// Takes `value` as a Node's `section.part`, and notes here what the API server would refuse of it there.
    pub fn as_part_of_node<T: DeserializeOwned + Default>(&self, [section, part]: [&str; 2], value: &Value) -> T {
        let mut node = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "node"}});
        node[section][part] = value.clone();
        for mut fault in validate::create(&node) {
            let below = fault.path.segments().iter().skip(2);
            let path = below.fold(self.path.clone(), |path, segment| match segment {
                skewlab_api::Segment::Field(name) => path.field(name.clone()),
                skewlab_api::Segment::Index(index) => path.index(*index),
            });
            fault.field = path.to_string();
            self.notes.add(Severity::Error, path, &fault.to_string(), &fault.hint);
        }
        serde_json::from_value(value.clone()).unwrap_or_default()
    }

    /// A group's name, which its nodes carry as a label's value.
    pub fn group_name(&self) -> Str {
        let name = self.text().unwrap_or_default();
        if name.is_empty() && (!self.is_set() || self.value.is_string()) {
            self.refuse("is required", "Give the group a name.");
        }
        name
    }

    /// The name of one that is in the table.
    pub fn instance_type(&self) -> Option<Str> {
        let name = self.text()?;
        if InstanceType::named(&name).is_none() {
            self.refuse(&format!("is {name:?}, which Skewlab does not know"), &instance_type_hint(&name));
        }
        Some(name)
    }

    /// On the field that holds the sizes. A desired size that was not written is left unchecked: it counts nodes.
    pub fn check_sizes(&self, group: &GroupSpec, desired_field: &str) {
        let Sizes { min, max, desired } = group.sizes;
        let (written, hint) = (self.get(desired_field), format!("Keep minSize <= {desired_field} <= maxSize."));
        if max < min.max(group.managed.into()) {
            self.get("maxSize")
                .refuse(&format!("is {max}, but must be at least 1 and at least minSize ({min})"), &hint);
        } else if written.is_set() && !(min..=max).contains(&desired) {
            written.refuse(&format!("is {desired}, outside minSize ({min}) and maxSize ({max})"), &hint);
        } else if desired as usize > limits::NODES {
            let field = if written.is_set() { written } else { self.get("minSize") };
            field.refuse(&format!("is past the limit of {} nodes", limits::NODES), "");
        }
    }
}
