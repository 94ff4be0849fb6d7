//! The way from a value in the cluster back to the line that put it there.

use std::collections::BTreeMap;

use serde_json::Value;
use skewlab_api::{FieldPath, Object, ObjectId, Str};
use skewlab_commands::Run;
use skewlab_manifest::Span;

/// A value in an object.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub object: ObjectId,
    pub path: FieldPath,
    /// If `path` is a list: the `key` of the item that is meant, as items such as taints change places.
    pub item: Option<Str>,
}

impl Field {
    pub(crate) fn new(object: ObjectId, path: &str) -> Self {
        Self { object, path: path.into(), item: None }
    }

    pub(crate) fn join(&self, rest: &str) -> Self {
        Self { path: self.path.clone().join(&rest.into()), ..self.clone() }
    }

    /// Goes down into a map whose keys may hold dots.
    pub(crate) fn entry(self, key: &str) -> Self {
        Self { path: self.path.field(key), ..self }
    }

    fn path_in(&self, json: &Value) -> Option<FieldPath> {
        let Some(key) = &self.item else { return Some(self.path.clone()) };
        let index = self.path.get(json)?.as_array()?.iter().position(|item| item["key"] == key.as_str())?;
        Some(self.path.clone().index(index))
    }

    fn value_in(&self, object: &Object) -> Option<Value> {
        let json = object.to_json();
        self.path_in(&json)?.get(&json).cloned()
    }
}

/// Finds fields as they stood at one position of a run's log.
pub struct Locator<'a> {
    run: &'a Run,
    /// Where steps made or edited each object, in the log.
    edits: BTreeMap<ObjectId, Vec<usize>>,
}

impl<'a> Locator<'a> {
    pub fn new(run: &'a Run, position: usize) -> Self {
        let mut edits = BTreeMap::<_, Vec<_>>::new();
        for (at, change) in run.cluster().store().log().iter().enumerate().take(position).skip(run.played()[0].position)
        {
            let is_edit = match (&change.old, &change.new) {
                (_, None) => false,
                (None, Some(Object::Pod(pod))) => pod.metadata.controller().is_none(),
                // A controller makes these, and the step that woke it says nothing about them.
                (None, Some(Object::Node(_) | Object::PersistentVolume(_) | Object::PersistentVolumeClaim(_))) => false,
                (Some(old), Some(new)) if new.kind().is_workload() => old.meta().generation != new.meta().generation,
                _ => true,
            };
            if is_edit {
                edits.entry(change.object().id()).or_default().push(at);
            }
        }
        Self { run, edits }
    }

    /// The step that last set the field, or else its place in the object's document.
    pub fn locate(&self, field: &Field) -> Option<Span> {
        let (cluster, manifests) = (self.run.cluster(), self.run.manifests());
        let sets_it = |at: &&usize| {
            let change = &cluster.store().log()[**at];
            change.old.as_ref().is_none_or(|old| field.value_in(old) != field.value_in(change.object()))
        };
        if let Some(at) = self.edits.get(&field.object).and_then(|edits| edits.iter().rfind(sets_it)) {
            let step = self.run.played().partition_point(|step| step.position <= *at);
            let step = manifests.scenario.as_ref()?.steps.get(step.checked_sub(1)?)?;
            // What a controller did while time passed has no line.
            return (step.run.split_whitespace().next() != Some("sleep")).then(|| step.span.clone());
        }
        let document = cluster.written(&field.object)?;
        Some(manifests.locate(document.origin, &field.path_in(&document.value)?))
    }
}
