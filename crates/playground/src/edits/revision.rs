//! An object as it is and as it is to be, apart from how the change is written down.

use serde_json::Value;
use skewlab_api::json::Json;
use skewlab_api::{FieldPath, Segment};
use skewlab_manifest::edit::Change;
use skewlab_view::ObjectId;

/// The side on which the object does not exist is null.
#[derive(Clone, PartialEq)]
pub struct Revision {
    pub old: Value,
    pub new: Value,
}

impl Revision {
    /// Of the objects that differ. Those past the end of `old` are new.
    pub fn between(old: &[Value], new: &[Value]) -> Vec<Self> {
        let old = old.iter().chain(std::iter::repeat(&Value::Null));
        let changed = old.zip(new).filter(|(old, new)| old != new);
        changed.map(|(old, new)| Self { old: old.clone(), new: new.clone() }).collect()
    }

    pub fn id(&self) -> ObjectId {
        id_in(if self.new.is_null() { &self.old } else { &self.new })
    }

    /// The smallest changes that make it, so that all else keeps its comments.
    pub fn changes(&self) -> Vec<(FieldPath, Change)> {
        let mut found = Vec::new();
        differences(&self.old, &self.new, FieldPath::root(), &mut found);
        found
    }
}

pub fn id_in(object: &Value) -> ObjectId {
    let (kind, metadata) = (object["kind"].text(), &object["metadata"]);
    let is_global = ["Node", "NodeGroup", "StorageClass"].contains(&kind.as_str());
    let namespace = if is_global { String::new() } else { metadata["namespace"].text_or("default") };
    ObjectId { kind, namespace, name: metadata["name"].text() }
}

fn differences(old: &Value, new: &Value, path: FieldPath, found: &mut Vec<(FieldPath, Change)>) {
    match (old, new) {
        _ if old == new => {}
        (_, Value::Null) => found.push((path, Change::Remove)),
        // What stays comes first, so that no map is empty on the way.
        (Value::Object(had), Value::Object(has)) if !had.is_empty() => {
            for name in has.keys().chain(had.keys().filter(|name| !has.contains_key(*name))) {
                differences(&old[name], &new[name], path.at(name), found);
            }
        }
        (Value::Array(had), Value::Array(has)) if !had.is_empty() => {
            let same = had.iter().zip(has).take_while(|(old, new)| old == new).count();
            if had.len() == has.len() {
                (same..had.len()).for_each(|at| differences(&had[at], &has[at], path.clone().index(at), found));
            } else if same == had.len() {
                found.extend(has[same..].iter().map(|item| (path.clone(), Change::Push(item.clone()))));
            } else if had[same + 1..] == has[same..] {
                found.push((path.index(same), Change::Remove));
            } else {
                found.push((path, Change::Set(new.clone())));
            }
        }
        _ => found.push((path, Change::Set(new.clone()))),
    }
}

/// The name of the last field on a path.
pub fn last_field(path: &FieldPath) -> &str {
    let mut names = path.segments().iter().rev();
    names.find_map(|it| if let Segment::Field(name) = it { Some(name.as_str()) } else { None }).unwrap_or_default()
}

/// A place in one of a list of objects.
#[derive(Clone)]
pub struct Spot {
    object: usize,
    pub path: FieldPath,
}

impl Spot {
    pub fn of(object: usize) -> Self {
        Self { object, path: FieldPath::root() }
    }

    /// The pod, or the template of the pods, of a workload.
    pub fn pod_of(object: usize, objects: &[Value]) -> Self {
        Self::of(object).at(match objects[object]["kind"].as_str() {
            Some("Pod") => "",
            Some("CronJob") => "spec.jobTemplate.spec.template",
            _ => "spec.template",
        })
    }

    /// Goes down along a dotted path.
    pub fn at(&self, path: &str) -> Self {
        Self { path: self.path.clone().join(&path.into()), ..*self }
    }

    /// Goes down to a map's key, which may hold dots.
    pub fn entry(&self, key: &str) -> Self {
        Self { path: self.path.at(key), ..*self }
    }

    pub fn items(&self, objects: &[Value]) -> Vec<Self> {
        let item = |index| Self { path: self.path.clone().index(index), ..*self };
        (0..self.get(objects).items().len()).map(item).collect()
    }

    pub fn key(&self) -> String {
        format!("{}:{}", self.object, self.path)
    }

    pub fn get<'v>(&self, objects: &'v [Value]) -> &'v Value {
        self.path.get(&objects[self.object]).unwrap_or(&Value::Null)
    }

    /// Makes the maps above it that are missing. Null removes it.
    pub fn set(&self, objects: &mut [Value], value: Value) {
        if value.is_null() {
            return self.remove(objects);
        }
        let slot = self.path.segments().iter().try_fold(&mut objects[self.object], |above, segment| match segment {
            Segment::Field(name) => Some(above.fields_mut().entry(name).or_insert(Value::Null)),
            Segment::Index(index) => above.get_mut(index),
        });
        if let Some(slot) = slot {
            *slot = value;
        }
    }

    pub fn push(&self, objects: &mut [Value], item: Value) {
        let longer = self.get(objects).items().iter().cloned().chain([item]).collect();
        self.set(objects, longer);
    }

    /// The lists and maps that it leaves empty go too: an empty term of a node affinity would match no node.
    pub fn remove(&self, objects: &mut [Value]) {
        let Some((last, above)) = self.path.segments().split_last() else {
            objects[self.object] = Value::Null;
            return;
        };
        let parent = Self { path: above.iter().cloned().collect(), ..*self };
        let is_emptied = match (parent.path.get_mut(&mut objects[self.object]), last) {
            (Some(Value::Object(fields)), Segment::Field(name)) => fields.remove(name).is_some() && fields.is_empty(),
            (Some(Value::Array(items)), &Segment::Index(index)) if index < items.len() => {
                items.remove(index);
                items.is_empty()
            }
            _ => false,
        };
        if is_emptied && above.len() > 1 {
            parent.remove(objects);
        }
    }
}
