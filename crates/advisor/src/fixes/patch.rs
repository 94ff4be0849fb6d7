//! What an edit comes to on one object's JSON, whether that is a document of the text or the live object.

use serde_json::{Value, json};
use skewlab_api::{FieldPath, Segment};

use crate::remedies::Edit;

/// These mean nothing when they are empty, so they go with their last entry.
const SHELLS: [&str; 10] = [
    "affinity",
    "annotations",
    "labels",
    "nodeAffinity",
    "nodeSelector",
    "podAffinity",
    "podAntiAffinity",
    "requiredDuringSchedulingIgnoredDuringExecution",
    "taints",
    "topologySpreadConstraints",
];

pub(super) enum Patch {
    /// The field's parent exists.
    Set(FieldPath, Value),
    /// The list exists.
    Append(FieldPath, Value),
    Remove(FieldPath),
}

fn found<'v>(path: &[Segment], object: &'v Value) -> Option<&'v Value> {
    FieldPath::from_iter(path.iter().cloned()).get(object).filter(|value| !value.is_null())
}

impl Patch {
    /// `path` is the edit's path in this object. `None` if the edit changes nothing there, or cannot be made.
    pub fn of(edit: &Edit, path: &FieldPath, object: &Value) -> Option<Self> {
        let old = found(path.segments(), object);
        match (edit, old) {
            (Edit::Set(.., value), _) => {
                Self::set(path.segments(), value.clone(), object).filter(|_| old != Some(value))
            }
            (Edit::Push(.., item), Some(Value::Array(items))) => {
                (!items.contains(item)).then(|| Self::Append(path.clone(), item.clone()))
            }
            (Edit::Push(.., item), _) => Self::set(path.segments(), json!([item]), object),
            (Edit::Remove(..), Some(_)) => {
                let mut path = path.segments();
                while let [parent @ .., _] = path
                    && matches!(parent.last(), Some(Segment::Field(name)) if SHELLS.contains(&name.as_str()))
                    && found(parent, object).is_some_and(has_one_entry)
                {
                    path = parent;
                }
                Some(Self::Remove(path.iter().cloned().collect()))
            }
            _ => None,
        }
    }

    fn set(path: &[Segment], value: Value, object: &Value) -> Option<Self> {
        match path.split_last()? {
            (Segment::Field(name), parent) if found(parent, object).is_none() => {
                Self::set(parent, json!({name: value}), object)
            }
            (Segment::Index(_), _) if found(path, object).is_none() => None,
            _ => Some(Self::Set(path.iter().cloned().collect(), value)),
        }
    }

    /// Keeps a copy of the object in step, for the edits that follow. Returns the operation as a JSON patch has it.
    pub fn apply(&self, object: &mut Value) -> Option<Value> {
        let (Self::Set(path, _) | Self::Append(path, _) | Self::Remove(path)) = self;
        let pointer = path.pointer();
        if let Self::Append(_, item) = self {
            path.get_mut(object)?.as_array_mut()?.push(item.clone());
            return Some(json!({"op": "add", "path": pointer + "/-", "value": item}));
        }
        let (last, parent) = path.segments().split_last()?;
        let parent = FieldPath::from_iter(parent.iter().cloned()).get_mut(object)?;
        let was_there = match (self, last, parent) {
            (Self::Set(_, value), Segment::Field(name), Value::Object(fields)) => {
                fields.insert(name.clone(), value.clone()).is_some()
            }
            (Self::Set(_, value), Segment::Index(index), Value::Array(items)) => {
                *items.get_mut(*index)? = value.clone();
                true
            }
            (_, Segment::Field(name), Value::Object(fields)) => fields.remove(name).is_some(),
            (_, Segment::Index(index), Value::Array(items)) => !items.remove(*index).is_null(),
            _ => return None,
        };
        Some(match self {
            Self::Set(_, value) => {
                json!({"op": if was_there { "replace" } else { "add" }, "path": pointer, "value": value})
            }
            _ => json!({"op": "remove", "path": pointer}),
        })
    }
}

fn has_one_entry(value: &Value) -> bool {
    value.as_object().map(serde_json::Map::len).or(value.as_array().map(Vec::len)) == Some(1)
}
