//! Lenient reading and writing of objects as JSON, where what is absent is empty.

use serde_json::{Map, Value};

use crate::{Key, Kind, ObjectId};

pub trait Json {
    /// A scalar as it is printed; empty for null.
    fn text(&self) -> String;
    fn text_or(&self, absent: &str) -> String;
    fn items(&self) -> &[Value];
    fn entries(&self) -> impl Iterator<Item = (&String, &Value)>;
    /// A list's items, or an object's values.
    fn children(&self) -> impl Iterator<Item = &Value>;
    /// The fields of an object, which this becomes if it is anything else.
    fn fields_mut(&mut self) -> &mut Map<String, Value>;
    /// The value at a dotted path, made if it is absent. Unlike indexing, this cannot panic.
    fn at_mut(&mut self, path: &str) -> &mut Value;
    fn id(&self) -> ObjectId;
}

impl Json for Value {
    fn text(&self) -> String {
        self.text_or("")
    }

    fn text_or(&self, absent: &str) -> String {
        match self {
            Value::Null => absent.to_owned(),
            Value::String(text) => if text.is_empty() { absent } else { text }.to_owned(),
            other => other.to_string(),
        }
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn entries(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.as_object().into_iter().flatten()
    }

    fn children(&self) -> impl Iterator<Item = &Value> {
        self.items().iter().chain(self.entries().map(|(_, child)| child))
    }

    fn fields_mut(&mut self) -> &mut Map<String, Value> {
        if !self.is_object() {
            *self = Map::new().into();
        }
        self.as_object_mut().expect("it was just made an object")
    }

    fn at_mut(&mut self, path: &str) -> &mut Value {
        path.split('.').fold(self, |value, field| value.fields_mut().entry(field).or_insert(Value::Null))
    }

    fn id(&self) -> ObjectId {
        let metadata = &self["metadata"];
        ObjectId { kind: Kind::of_json(self), key: Key::new(metadata["namespace"].text(), metadata["name"].text()) }
    }
}

/// As Go's `%v` prints decoded JSON: `[map[key:value]]`.
pub fn go_text(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(go_text)).join(" ")),
        Value::Object(fields) => {
            let entries = fields.iter().map(|(key, value)| format!("{key}:{}", go_text(value)));
            format!("map[{}]", Vec::from_iter(entries).join(" "))
        }
        Value::Null => "<nil>".to_owned(),
        scalar => scalar.text(),
    }
}
