//! Declares types in the API's JSON conventions: camelCase names, and empty fields left out.

use std::{cell::OnceCell, collections::BTreeMap, rc::Rc, sync::Arc};

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::Str;

/// A number that the API leaves out when it is zero. Signed numbers are always written.
pub type Count = u32;

/// The fields of an object that the simulation does not read, in the order of their names. Objects can share each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Map<String, Value>")]
pub struct Rest(Option<Rc<Vec<Rc<Field>>>>);

#[derive(Debug)]
struct Field {
    name: String,
    value: OnceCell<Value>,
    /// What the value is made from when it is first asked for.
    json: Option<Arc<str>>,
}

impl Field {
    fn new(name: String, value: Value) -> Self {
        Self { name, value: value.into(), json: None }
    }

    fn value(&self) -> &Value {
        self.value.get_or_init(|| self.json.as_deref().and_then(|json| json.parse().ok()).unwrap_or_default())
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && match (&self.json, &other.json) {
                (Some(own), Some(other)) => own == other,
                _ => self.value() == other.value(),
            }
    }
}

impl Eq for Field {}

impl Rest {
    fn fields(&self) -> &[Rc<Field>] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn get(&self, field: &str) -> Option<&Value> {
        self.fields().iter().find(|each| each.name == field).map(|each| each.value())
    }

    pub fn insert(&mut self, field: &str, value: Value) {
        self.put(Field::new(field.to_owned(), value));
    }

    /// Keeps a large value as the text that [`Value`] prints, which takes a twentieth of the room, until it is read.
    pub fn insert_json(&mut self, field: &str, json: Arc<str>) {
        self.put(Field { name: field.to_owned(), value: OnceCell::new(), json: Some(json) });
    }

    fn put(&mut self, field: Field) {
        let fields = Rc::make_mut(self.0.get_or_insert_default());
        match fields.binary_search_by(|each| each.name.cmp(&field.name)) {
            Ok(index) => fields[index] = field.into(),
            Err(index) => fields.insert(index, field.into()),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.fields().iter().map(|field| (&field.name, field.value()))
    }

    /// Drops its own copy of each field that `other` has too.
    pub fn share_with(&mut self, other: &Self) {
        let Some(fields) = &mut self.0 else { return };
        for field in Rc::make_mut(fields) {
            if let Some(same) = other.fields().iter().find(|each| *each == field) {
                *field = same.clone();
            }
        }
    }
}

impl From<Map<String, Value>> for Rest {
    fn from(fields: Map<String, Value>) -> Self {
        let field = |(name, value)| Rc::new(Field::new(name, value));
        Self((!fields.is_empty()).then(|| Rc::new(fields.into_iter().map(field).collect())))
    }
}

impl Serialize for Rest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// Whether the API leaves a field with this value out of its JSON.
pub(crate) trait Omit {
    fn omitted(&self) -> bool {
        false
    }
}

macro_rules! omit_when {
    ($([$($generic:ident),*] $type:ty => $test:expr;)*) => {$(
        impl<$($generic),*> Omit for $type {
            fn omitted(&self) -> bool {
                $test(self)
            }
        }
    )*};
}

omit_when! {
    [T] Option<T> => Option::is_none;
    [T] Vec<T> => Vec::is_empty;
    [K, V] BTreeMap<K, V> => BTreeMap::is_empty;
    [] Str => Str::is_empty;
    [] Value => Value::is_null;
    [] bool => |value: &bool| !value;
    [] Count => |count: &Count| *count == 0;
}

impl Omit for i32 {}
impl Omit for i64 {}
impl Omit for Rest {}

impl<T: Omit> Omit for Rc<T> {
    fn omitted(&self) -> bool {
        T::omitted(self)
    }
}

/// `Eq` lets an `Rc` compare by address first, which is what makes comparing copies cheap.
macro_rules! wire_structs {
    ($($(#[$outer:meta])* pub struct $name:ident { $($(#[$inner:meta])* pub $field:ident: $type:ty,)* })*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        $(#[$outer])*
        pub struct $name {
            $($(#[$inner])* #[serde(skip_serializing_if = "crate::wire::Omit::omitted")] pub $field: $type,)*
        }

        impl $crate::wire::Omit for $name {}
    )*};
}

/// The first variant is the default, and `Display` gives the API's spelling.
macro_rules! wire_enums {
    ($($(#[$outer:meta])* pub enum $name:ident { $(#[$mark:meta])* $first:ident, $($(#[$inner:meta])* $variant:ident,)* })*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        $(#[$outer])*
        pub enum $name {
            #[default]
            #[serde(alias = "")]
            $(#[$mark])*
            $first,
            $($(#[$inner])* $variant,)*
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                serde::Serialize::serialize(self, f)
            }
        }

        impl $crate::wire::Omit for $name {}
    )*};
}

/// Reads an optional enum, which the API also lets people leave unset by writing `""`.
pub(crate) fn blank_is_none<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: serde::Deserializer<'de>,
    T: Deserialize<'de>,
{
    let text = Option::<Str>::deserialize(deserializer)?.filter(|text| !text.is_empty());
    text.map(|text| T::deserialize(serde::de::value::StrDeserializer::new(&text))).transpose()
}
