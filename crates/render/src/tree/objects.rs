//! Between trees and the values and objects that the rest of Skewlab has.

use serde_json::{Value, json};
use skewlab_api::{FieldPath, Segment, Str};
use skewlab_manifest::rendering::{At, Object, Place, Values};

use super::origin::Step;
use super::{Data, Node, Origin, Scalar};

impl Node {
    pub fn of_value(value: &Value, origin: Origin) -> Self {
        let data = match value {
            Value::Array(items) => {
                Data::List(items.iter().enumerate().map(|(at, item)| Self::of_value(item, origin.index(at))).collect())
            }
            Value::Object(fields) => {
                let entry = |(key, value): (&String, _)| (Str::from(key), Self::of_value(value, origin.key(key)));
                let mut entries = Vec::from_iter(fields.iter().map(entry));
                entries.sort_by(|a, b| a.0.cmp(&b.0));
                Data::Map(entries)
            }
            scalar => Data::Scalar(Scalar::of(scalar)),
        };
        Self { data, origin }
    }

    pub fn value(&self) -> Value {
        match &self.data {
            Data::Scalar(scalar) => scalar.value(),
            Data::List(items) => items.iter().map(Self::value).collect(),
            Data::Map(entries) => entries.iter().map(|(key, child)| (key.as_str(), child.value())).collect(),
        }
    }

    pub fn of_object(object: &Object) -> Self {
        Self::of_value(&object.value, object.place.clone().into()).with_fields_of(object)
    }

    /// Takes the places of an object's fields.
    pub fn with_fields_of(mut self, object: &Object) -> Self {
        let mut fields = Vec::from_iter(&object.fields);
        fields.sort_by_key(|(path, _)| path.segments().len());
        for (path, place) in fields {
            let field = path.segments().iter().try_fold(&mut self, |node, segment| match segment {
                Segment::Field(key) => node.get_mut(key),
                Segment::Index(index) => node.items_mut().get_mut(*index),
            });
            if let Some(field) = field {
                field.move_to(place.clone().into());
            }
        }
        self
    }

    /// Says that this, with all that is inside it, is written there.
    pub fn move_to(&mut self, origin: Origin) {
        self.items_mut().iter_mut().enumerate().for_each(|(index, item)| item.move_to(origin.index(index)));
        self.entries_mut().for_each(|(key, child)| child.move_to(origin.key(key.clone())));
        self.origin = origin;
    }

    pub fn object(&self) -> Object {
        let mut object = Object::new(self.value(), self.origin.place());
        self.find_fields_from_elsewhere(&mut Vec::new(), &mut object.fields);
        object
    }

    /// As a chart's values. Those that are written elsewhere, as in a patch, are given again with their own place.
    pub fn as_values(&self) -> Vec<Values> {
        let whole = self.object();
        let layer = |(path, place): &(FieldPath, Place)| {
            let mut value = path.get(&whole.value)?.clone();
            for segment in path.segments().iter().rev() {
                let Segment::Field(key) = segment else { return None };
                value = json!({ key: value });
            }
            let mut place = place.clone();
            if let At::Field { path: written, .. } = &mut place.at {
                *written = written.segments().strip_suffix(path.segments())?.iter().cloned().collect();
            }
            Some(Values::Given(value, Some(place)))
        };
        let layers = Vec::from_iter(whole.fields.iter().filter_map(layer));
        [Values::Given(whole.value, Some(whole.place))].into_iter().chain(layers).collect()
    }

    fn find_fields_from_elsewhere(&self, path: &mut Vec<Step>, found: &mut Vec<(FieldPath, Place)>) {
        let items = self.items().iter().enumerate().map(|(index, item)| (Step::Index(index), item));
        for (step, child) in items.chain(self.entries().iter().map(|(key, child)| (Step::Key(key.clone()), child))) {
            let is_from_elsewhere = !child.origin.follows_from(&self.origin, &step);
            path.push(step);
            if is_from_elsewhere {
                found.push((path.iter().map(Segment::from).collect(), child.origin.place()));
            }
            child.find_fields_from_elsewhere(path, found);
            path.pop();
        }
    }
}
