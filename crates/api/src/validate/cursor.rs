//! A position in the object under check, which knows its own path and so can report a fault in one call.

use std::{
    cell::{RefCell, RefMut},
    collections::BTreeSet,
    fmt::Write,
};

use serde_json::Value;

use super::{FieldError, Problem, error::quoted, hints};
use crate::{FieldPath, Quantity, Segment, spelling::closest};

/// How a position was reached from its parent.
#[derive(Clone, Copy)]
enum Descent<'v> {
    Field(&'v str),
    Index(usize),
    /// A map's key, which the server shows in brackets.
    Key(&'v str),
}

/// A step, and the two positions that it continues: the place in the object, and the name in the message.
#[derive(Clone, Copy)]
struct Link<'v> {
    step: Descent<'v>,
    place: Option<usize>,
    name: Option<usize>,
}

/// The faults found in one object. Paths are spelled out only for those.
pub(super) struct Report<'v> {
    trail: RefCell<Vec<Link<'v>>>,
    errors: RefCell<Vec<FieldError>>,
    is_admitted: bool,
}

impl Report<'_> {
    /// Runs `check` from the top of `value`, and returns what it reported.
    pub(super) fn on(value: &Value, is_admitted: bool, check: impl FnOnce(At)) -> Vec<FieldError> {
        let report = Report { trail: RefCell::new(Vec::with_capacity(128)), errors: RefCell::default(), is_admitted };
        check(At { value, place: None, name: None, report: &report });
        report.errors.take()
    }
}

/// A value, or the place where one is missing. A missing or ill-typed value reads as its type's zero.
#[derive(Clone, Copy)]
pub(super) struct At<'v> {
    pub value: &'v Value,
    place: Option<usize>,
    name: Option<usize>,
    report: &'v Report<'v>,
}

/// Moving about.
impl<'v> At<'v> {
    fn down(self, step: Descent<'v>, value: &'v Value) -> Self {
        let mut trail = self.report.trail.borrow_mut();
        let id = Some(trail.len());
        trail.push(Link { step, place: self.place, name: self.name });
        Self { value, place: id, name: id, ..self }
    }

    pub fn get(self, field: &'v str) -> Self {
        self.down(Descent::Field(field), &self.value[field])
    }

    /// The field, if it is set.
    pub fn find(self, field: &'v str) -> Option<Self> {
        self.value.get(field).filter(|value| !value.is_null()).map(|value| self.down(Descent::Field(field), value))
    }

    pub fn key(self, key: &'v str) -> Self {
        self.down(Descent::Key(key), &self.value[key])
    }

    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        let items = self.value.as_array().map_or(&[][..], Vec::as_slice);
        items.iter().enumerate().map(move |(index, item)| self.down(Descent::Index(index), item))
    }

    /// A map's entries, named as `map[key]`.
    pub fn entries(self) -> impl Iterator<Item = (&'v str, Self)> {
        self.members(Descent::Key)
    }

    /// An object's fields, named as `object.field`.
    pub fn fields(self) -> impl Iterator<Item = (&'v str, Self)> {
        self.members(Descent::Field)
    }

    fn members(self, step: fn(&'v str) -> Descent<'v>) -> impl Iterator<Item = (&'v str, Self)> {
        let members = self.value.as_object().into_iter().flatten();
        members.map(move |(key, value)| (key.as_str(), self.down(step(key), value)))
    }

    /// The same place, under the name that the server gives to faults in it.
    pub fn named(self, other: Self) -> Self {
        Self { name: other.name, ..self }
    }

    /// The same place and name, holding another value.
    pub fn with(self, value: &'v Value) -> Self {
        Self { value, ..self }
    }

    /// The top of the object, as a place and a name.
    pub fn root(self) -> Self {
        Self { place: None, name: None, ..self }
    }

    /// Runs `check` and then forgets the positions that it visited, which keeps the trail short.
    pub fn scoped(self, check: impl FnOnce(Self)) {
        let length = self.report.trail.borrow().len();
        check(self);
        self.report.trail.borrow_mut().truncate(length);
    }

    fn steps(self, from: Option<usize>, parent: fn(&Link) -> Option<usize>) -> Vec<Descent<'v>> {
        let trail = self.report.trail.borrow();
        let mut steps: Vec<_> =
            std::iter::successors(from, |&id| parent(&trail[id])).map(|id| trail[id].step).collect();
        steps.reverse();
        steps
    }

    pub fn path(self) -> FieldPath {
        let segment = |step| match step {
            Descent::Field(name) | Descent::Key(name) => Segment::Field(name.into()),
            Descent::Index(index) => Segment::Index(index),
        };
        self.steps(self.place, |link| link.place).into_iter().map(segment).collect()
    }

    /// The name that the server gives to this position.
    pub fn field_name(self) -> String {
        self.steps(self.name, |link| link.name).into_iter().fold(String::new(), |mut name, step| {
            _ = match step {
                Descent::Field(field) if name.is_empty() => write!(name, "{field}"),
                Descent::Field(field) => write!(name, ".{field}"),
                Descent::Index(index) => write!(name, "[{index}]"),
                Descent::Key(key) => write!(name, "[{key}]"),
            };
            name
        })
    }
}

/// Reading.
impl<'v> At<'v> {
    pub fn is_set(self) -> bool {
        !self.value.is_null()
    }

    pub fn text(self) -> &'v str {
        self.value.as_str().unwrap_or_default()
    }

    pub fn int(self) -> i64 {
        self.value.as_i64().unwrap_or_default()
    }

    pub fn is_true(self) -> bool {
        *self.value == true
    }

    pub fn quantity(self) -> Option<Quantity> {
        Some(self.value).filter(|value| !value.is_null()).and_then(|value| Quantity::try_from(value).ok())
    }

    /// The number of items or entries.
    pub fn count(self) -> usize {
        match self.value {
            Value::Array(items) => items.len(),
            Value::Object(entries) => entries.len(),
            _ => 0,
        }
    }

    /// Whether the object has been through admission, and so may hold what only admission can put there.
    pub fn is_admitted(self) -> bool {
        self.report.is_admitted
    }
}

/// A fault just reported, whose general hint can be replaced with a better one.
pub(super) struct Reported<'v>(RefMut<'v, FieldError>);

impl Reported<'_> {
    pub fn hint(mut self, hint: impl Into<String>) {
        self.0.hint = hint.into();
    }
}

/// Reporting.
impl<'v> At<'v> {
    pub fn report(self, problem: Problem, detail: impl Into<String>) -> Reported<'v> {
        let path = self.path();
        let hint = hints::general(&problem, &path);
        let error = FieldError { path, field: self.field_name(), problem, detail: detail.into(), hint };
        let mut errors = self.report.errors.borrow_mut();
        let position = errors.len();
        errors.push(error);
        Reported(RefMut::map(errors, |errors| &mut errors[position]))
    }

    pub fn required(self, detail: impl Into<String>) -> Reported<'v> {
        self.report(Problem::Required, detail)
    }

    pub fn forbidden(self, detail: impl Into<String>) -> Reported<'v> {
        self.report(Problem::Forbidden, detail)
    }

    /// Reports the value that is here. A missing one shows as the empty string.
    pub fn invalid(self, detail: impl Into<String>) -> Reported<'v> {
        self.invalid_as(if self.is_set() { self.value.clone() } else { "".into() }, detail)
    }

    pub fn invalid_as(self, shown: impl Into<Value>, detail: impl Into<String>) -> Reported<'v> {
        self.report(Problem::Invalid(shown.into()), detail)
    }

    /// Reports a string that is none of `choices`.
    pub fn one_of(self, choices: &[&str]) {
        if !choices.contains(&self.text()) {
            let listed: Vec<String> = choices.iter().map(|choice| quoted(choice)).collect();
            let detail = format!("supported values: {}", listed.join(", "));
            self.report(Problem::Unsupported(self.text().into()), detail).hint(self.choice_hint(choices));
        }
    }

    /// As [`Self::one_of`], but says of a missing value that it is required.
    pub fn required_one_of(self, choices: &[&str]) {
        if self.text().is_empty() {
            self.required("").hint(self.choice_hint(choices));
        } else {
            self.one_of(choices);
        }
    }

    pub fn choice_hint(self, choices: &[&str]) -> String {
        hints::about_text(self.text()).unwrap_or_else(|| match closest(self.text(), choices.iter().copied()) {
            Some(meant) => format!("Kubernetes spells it `{meant}`."),
            None => format!("Write one of `{}`.", choices.join("`, `")),
        })
    }

    pub fn not_negative(self) {
        if self.int() < 0 {
            self.invalid("must be greater than or equal to 0").hint("Write 0 or more.");
        }
    }

    /// Reports `identity` if it was seen before.
    pub fn unique(self, seen: &mut BTreeSet<String>, identity: impl Into<String>) {
        if let Some(repeated) = seen.replace(identity.into()) {
            self.report(Problem::Duplicate(repeated.into()), "");
        }
    }
}
