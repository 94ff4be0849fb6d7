//! A change that may cure something, apart from how it is written down.

use std::borrow::Cow;

use serde_json::Value;
use skewlab_api::{FieldPath, ObjectId};
use skewlab_manifest::GroupEdit;
use skewlab_phrase::{Phrase, phrase};

use crate::survey::Workload;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Remedy {
    pub title: Phrase,
    pub cost: Phrase,
    pub edits: Vec<Edit>,
    /// It gives up data, replicas or a rule as a whole, and so comes after the others.
    pub is_last_resort: bool,
    /// The title's id, for each remedy that it is made of. Remedies with one id are one idea in several strengths.
    parts: Vec<Cow<'static, str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    Set(ObjectId, FieldPath, Value),
    /// Adds an item to a list, which need not exist.
    Push(ObjectId, FieldPath, Value),
    Remove(ObjectId, FieldPath),
    /// A new object.
    Add(Value),
    /// An object that takes the place of the one of its name.
    Recreate(Value),
    Resize(ObjectId, GroupEdit),
    /// Replaces text on the line of an argument in the object's Terraform.
    Argument {
        object: ObjectId,
        argument: &'static str,
        old: &'static str,
        new: String,
    },
    /// Something that happens, and is no state to start from.
    Command(String),
    /// Edits to the text, or else commands that say it better than a patch would.
    Either(Vec<Edit>, Vec<String>),
}

impl Edit {
    /// The object and the field, for an edit of one.
    pub fn subject(&self) -> Option<(&ObjectId, &FieldPath)> {
        match self {
            Self::Set(object, path, _) | Self::Push(object, path, _) | Self::Remove(object, path) => {
                Some((object, path))
            }
            Self::Either(edits, _) => edits.first()?.subject(),
            _ => None,
        }
    }
}

impl Remedy {
    pub fn new(title: Phrase, cost: Phrase, edits: Vec<Edit>) -> Self {
        Self { parts: vec![title.id.clone()], title, cost, edits, is_last_resort: false }
    }

    #[must_use]
    pub fn last_resort(self) -> Self {
        Self { is_last_resort: true, ..self }
    }

    /// Both together.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self {
            title: phrase!("fix-both", first = self.title, second = other.title),
            cost: Self::both_costs(self.cost, other.cost),
            edits: [self.edits, other.edits].concat(),
            is_last_resort: self.is_last_resort || other.is_last_resort,
            parts: [self.parts, other.parts].concat(),
        }
    }

    pub fn both_costs(first: Phrase, second: Phrase) -> Phrase {
        let is_free = |cost: &Phrase| *cost == phrase!("cost-none");
        match (first, second) {
            (first, second) if is_free(&first) || first == second => second,
            (first, second) if is_free(&second) => first,
            (first, second) => phrase!("cost-both", first = first, second = second),
        }
    }

    /// The objects whose pod template it changes.
    pub fn changed_templates(&self) -> Vec<&ObjectId> {
        let subjects = self.edits.iter().filter_map(Edit::subject);
        subjects.filter(|(_, path)| path.starts_with(&"spec.template".into())).map(|(object, _)| object).collect()
    }

    pub fn lowers_requests(&self) -> bool {
        self.parts.iter().any(|part| part == "fix-lower-request")
    }

    /// Whether this does all that the other does, in some strength.
    pub fn includes(&self, other: &Self) -> bool {
        other.parts.iter().all(|part| self.parts.contains(part))
    }
}

impl Workload {
    pub fn set(&self, path: FieldPath, value: Value) -> Edit {
        Edit::Set(self.holder_of(&path), path, value)
    }

    pub fn push(&self, list: FieldPath, item: Value) -> Edit {
        Edit::Push(self.holder_of(&list), list, item)
    }

    pub fn remove(&self, path: FieldPath) -> Edit {
        Edit::Remove(self.holder_of(&path), path)
    }

    fn holder_of(&self, path: &FieldPath) -> ObjectId {
        if path.starts_with(&"spec.template".into()) { &self.template_holder } else { &self.id }.clone()
    }
}
