//! Go's values, with as much of their types as a template can tell.

use std::cell::{Ref, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use data_encoding::BASE64;
use serde_json::Value as Json;
use skewlab_api::Segment;
use time::OffsetDateTime;

use super::bytes::to_bytes;
use super::trace::{Mark, Marks};

#[derive(Clone, Default)]
pub(crate) struct Value {
    pub data: Data,
    /// Only scalars, and the empty lists and maps of the values, have any.
    pub marks: Marks,
}

#[derive(Clone, Default)]
pub(crate) enum Data {
    /// What is left of `nil` after a pipeline. It has every field, and each is absent.
    Absent,
    /// `nil` in a map or a list. To ask for its field is an error.
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    Int64(i64),
    Float(f64),
    Str(Rc<str>),
    Bytes(Rc<str>),
    List(List),
    Map(Map),
    Struct(Rc<Struct>),
    Time(OffsetDateTime),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ListType {
    Any,
    Strings,
    Ints,
    Lists,
    ApiVersions,
}

#[derive(Clone)]
pub(crate) struct List {
    pub of: ListType,
    /// A nil slice is empty, but is written as `null`.
    pub is_nil: bool,
    items: Rc<Items>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum MapType {
    #[default]
    Any,
    /// Helm's own type for `.` and `.Values`, which has methods.
    Values,
    Strings,
    Files,
}

/// A clone is the same map, as in Go.
#[derive(Clone, Default)]
pub(crate) struct Map {
    pub of: MapType,
    pub is_nil: bool,
    entries: Rc<Entries>,
}

pub(crate) struct Struct {
    pub type_name: &'static str,
    pub fields: Vec<(&'static str, Value)>,
}

struct Items(Vec<Value>);

#[derive(Default)]
struct Entries(RefCell<BTreeMap<Rc<str>, Value>>);

/// A loop can nest values deeper than the stack, so they are not dropped by recursion.
fn dismantle(mut pending: Vec<Value>) {
    while let Some(value) = pending.pop() {
        match value.data {
            Data::List(list) => pending.extend(Rc::into_inner(list.items).iter_mut().flat_map(|all| all.0.drain(..))),
            Data::Map(map) => {
                pending.extend(Rc::into_inner(map.entries).iter().flat_map(|all| all.0.take().into_values()));
            }
            _ => {}
        }
    }
}

impl Drop for Items {
    fn drop(&mut self) {
        dismantle(std::mem::take(&mut self.0));
    }
}

impl Drop for Entries {
    fn drop(&mut self) {
        let nests = |value: &Value| matches!(value.data, Data::List(_) | Data::Map(_));
        dismantle(self.0.take().into_values().filter(nests).collect());
    }
}

impl std::ops::Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.items.0
    }
}

impl Map {
    pub fn entries(&self) -> Ref<'_, BTreeMap<Rc<str>, Value>> {
        self.entries.0.borrow()
    }

    /// The entries as they are now, for a loop that may change the map.
    pub fn snapshot(&self) -> Vec<(Rc<str>, Value)> {
        self.entries().iter().map(|(key, value)| (key.clone(), value.clone())).collect()
    }

    pub fn get(&self, key: &str) -> Option<Value> {
        self.entries().get(key).cloned()
    }

    /// The map under a key.
    pub fn table(&self, key: &str) -> Option<Map> {
        self.entries().get(key)?.as_map().cloned()
    }

    /// The map at a path with dots.
    pub fn table_at(&self, path: &str) -> Option<Map> {
        path.split('.').try_fold(self.clone(), |map, key| map.table(key))
    }

    /// What is at a path with dots, unless it is a map.
    pub fn leaf_at(&self, path: &str) -> Option<Value> {
        let found = match path.rsplit_once('.') {
            Some((parent, key)) => self.table_at(parent)?.get(key),
            None => self.get(path),
        };
        found.filter(|value| value.as_map().is_none())
    }

    /// What a key that is missing gives.
    pub fn zero(&self) -> Value {
        match self.of {
            MapType::Strings => "".into(),
            MapType::Files => Data::Bytes("".into()).into(),
            MapType::Any | MapType::Values => Value::default(),
        }
    }

    pub fn insert(&self, key: impl Into<Rc<str>>, value: impl Into<Value>) {
        let value = value.into();
        self.entries.0.borrow_mut().insert(key.into(), value);
    }

    pub fn remove(&self, key: &str) {
        self.entries.0.borrow_mut().remove(key);
    }

    pub fn clear(&self) {
        self.entries.0.take();
    }

    /// The same map under another type.
    pub fn typed(&self, of: MapType) -> Self {
        Self { of, ..self.clone() }
    }

    /// Unguarded: [weigh](super::Meter::weigh) it first.
    pub fn deep_copy(&self) -> Self {
        let copy = Self::from_iter(self.entries().iter().map(|(key, value)| (key.clone(), value.deep_copy())));
        Self { of: self.of, is_nil: self.is_nil, ..copy }
    }
}

impl<K: Into<Rc<str>>, V: Into<Value>> FromIterator<(K, V)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
        Self { of: MapType::Any, is_nil: false, entries: Rc::new(Entries(RefCell::new(entries))) }
    }
}

impl Struct {
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|(field, _)| *field == name).map(|(_, value)| value)
    }
}

macro_rules! value_from {
    ($($type:ty: $make:expr,)*) => {$(
        impl From<$type> for Value {
            fn from(from: $type) -> Self {
                Self { data: $make(from), marks: None }
            }
        }
    )*};
}

value_from! {
    Data: std::convert::identity,
    bool: Data::Bool,
    f64: Data::Float,
    Map: Data::Map,
    OffsetDateTime: Data::Time,
    Rc<str>: Data::Str,
    &str: |text: &str| Data::Str(text.into()),
    String: |text: String| Data::Str(text.into()),
    Vec<Value>: |items| Value::list(ListType::Any, items).data,
}

impl Value {
    pub fn list(of: ListType, items: Vec<Value>) -> Self {
        Data::List(List { of, is_nil: false, items: Rc::new(Items(items)) }).into()
    }

    /// A list that Go's code leaves nil if it has nothing to put in it.
    pub fn list_or_nil(of: ListType, items: Vec<Value>) -> Self {
        Data::List(List { of, is_nil: items.is_empty(), items: Rc::new(Items(items)) }).into()
    }

    pub fn strings<T: Into<Value>>(texts: impl IntoIterator<Item = T>) -> Self {
        Self::list(ListType::Strings, texts.into_iter().map(Into::into).collect())
    }

    pub fn structure(type_name: &'static str, fields: Vec<(&'static str, Value)>) -> Self {
        Data::Struct(Rc::new(Struct { type_name, fields })).into()
    }

    /// As Go reads JSON, where every number is a float. `mark` is asked about each leaf.
    pub fn from_json(json: &Json, path: &mut Vec<Segment>, mark: &mut dyn FnMut(&[Segment], &Json) -> Marks) -> Self {
        let mut inside = |segment, json| {
            path.push(segment);
            let value = Self::from_json(json, path, mark);
            path.pop();
            value
        };
        let value: Value = match json {
            Json::Null => Data::Nil.into(),
            Json::Bool(flag) => (*flag).into(),
            Json::Number(number) => number.as_f64().unwrap_or_default().into(),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => {
                Vec::from_iter(items.iter().enumerate().map(|(at, item)| inside(Segment::Index(at), item))).into()
            }
            Json::Object(entries) => {
                let entries = entries.iter().map(|(key, json)| (&**key, inside(Segment::Field(key.clone()), json)));
                Map::from_iter(entries).into()
            }
        };
        if value.is_leaf() { Self { marks: mark(path, json), ..value } } else { value }
    }

    /// As [`Self::from_json`], of what comes from no file.
    pub fn unmarked(json: &Json) -> Self {
        Self::from_json(json, &mut Vec::new(), &mut |_, _| None)
    }

    pub fn marks(&self) -> &[Mark] {
        self.marks.as_deref().unwrap_or_default()
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Data::Str(text) = &self.data { Some(text) } else { None }
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Data::Int(number) | Data::Int64(number) = self.data { Some(number) } else { None }
    }

    pub fn as_list(&self) -> Option<&List> {
        if let Data::List(list) = &self.data { Some(list) } else { None }
    }

    pub fn as_map(&self) -> Option<&Map> {
        if let Data::Map(map) = &self.data { Some(map) } else { None }
    }

    pub fn is_nil(&self) -> bool {
        matches!(self.data, Data::Nil | Data::Absent)
    }

    pub fn is_leaf(&self) -> bool {
        !matches!(self.data, Data::List(_) | Data::Map(_)) || !self.is_true()
    }

    pub fn is_true(&self) -> bool {
        match &self.data {
            Data::Absent | Data::Nil => false,
            Data::Bool(flag) => *flag,
            Data::Int(number) | Data::Int64(number) => *number != 0,
            Data::Float(number) => *number != 0.0,
            Data::Str(text) | Data::Bytes(text) => !text.is_empty(),
            Data::List(list) => !list.is_empty(),
            Data::Map(map) => !map.entries().is_empty(),
            Data::Struct(_) | Data::Time(_) => true,
        }
    }

    /// What `%T` prints.
    pub fn type_name(&self) -> &'static str {
        match &self.data {
            Data::Absent | Data::Nil => "<nil>",
            Data::Bool(_) => "bool",
            Data::Int(_) => "int",
            Data::Int64(_) => "int64",
            Data::Float(_) => "float64",
            Data::Str(_) => "string",
            Data::Bytes(_) => "[]uint8",
            Data::List(list) => match list.of {
                ListType::Any => "[]interface {}",
                ListType::Strings => "[]string",
                ListType::Ints => "[]int",
                ListType::Lists => "[][]interface {}",
                ListType::ApiVersions => "common.VersionSet",
            },
            Data::Map(map) => match map.of {
                MapType::Any => "map[string]interface {}",
                MapType::Values => "common.Values",
                MapType::Strings => "map[string]string",
                MapType::Files => "engine.files",
            },
            Data::Struct(fields) => fields.type_name,
            Data::Time(_) => "time.Time",
        }
    }

    /// What `kindOf` gives.
    pub fn kind(&self) -> &'static str {
        match &self.data {
            Data::Absent | Data::Nil => "invalid",
            Data::Bytes(_) | Data::List(_) => "slice",
            Data::Map(_) => "map",
            Data::Struct(fields) if fields.type_name.starts_with('*') => "ptr",
            Data::Struct(_) | Data::Time(_) => "struct",
            _ => self.type_name(),
        }
    }
}

/// These go all the way down, so [weigh](super::Meter::weigh) the value first.
impl Value {
    pub fn deep_copy(&self) -> Self {
        let data = match &self.data {
            Data::List(list) => {
                Data::List(List { items: Rc::new(Items(list.iter().map(Self::deep_copy).collect())), ..*list })
            }
            Data::Map(map) => Data::Map(map.deep_copy()),
            other => other.clone(),
        };
        Self { data, marks: self.marks.clone() }
    }

    /// Follows `reflect.DeepEqual`, so the types must be the same too.
    pub fn deep_equals(&self, other: &Self) -> bool {
        match (&self.data, &other.data) {
            _ if self.type_name() != other.type_name() => false,
            (Data::Bool(a), Data::Bool(b)) => a == b,
            (Data::Int(a), Data::Int(b)) | (Data::Int64(a), Data::Int64(b)) => a == b,
            (Data::Float(a), Data::Float(b)) => a == b,
            (Data::Str(a), Data::Str(b)) | (Data::Bytes(a), Data::Bytes(b)) => a == b,
            (Data::Time(a), Data::Time(b)) => a == b,
            (Data::List(a), Data::List(b)) => {
                (a.len(), a.is_nil) == (b.len(), b.is_nil) && a.iter().zip(b.iter()).all(|(a, b)| a.deep_equals(b))
            }
            (Data::Map(a), Data::Map(b)) => {
                let (a, b) = (a.entries(), b.entries());
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.0 == b.0 && a.1.deep_equals(b.1))
            }
            (Data::Struct(a), Data::Struct(b)) => a.fields.iter().zip(&b.fields).all(|(a, b)| a.1.deep_equals(&b.1)),
            _ => true,
        }
    }

    /// As Go writes JSON, where a whole float looks like an integer.
    pub fn to_json(&self) -> Json {
        self.to_json_with(&|number| match number {
            _ if number.fract() != 0.0 || number.abs() >= u64::MAX as f64 => number.into(),
            // Past 2^53 Go writes the shortest digits, padded with zeros.
            _ => number.to_string().parse().map_or(Json::Null, Json::Number),
        })
    }

    pub fn to_json_with(&self, float: &dyn Fn(f64) -> Json) -> Json {
        match &self.data {
            Data::Absent | Data::Nil | Data::List(List { is_nil: true, .. }) => Json::Null,
            Data::Bool(flag) => (*flag).into(),
            Data::Int(number) | Data::Int64(number) => (*number).into(),
            Data::Float(number) => float(*number),
            Data::Str(text) => (**text).into(),
            Data::Bytes(text) => BASE64.encode(&to_bytes(text)).into(),
            Data::List(list) => list.iter().map(|item| item.to_json_with(float)).collect(),
            Data::Map(map) if map.is_nil && !self.is_true() => Json::Null,
            Data::Map(map) => map.entries().iter().map(|(key, value)| (&**key, value.to_json_with(float))).collect(),
            Data::Struct(fields) => match fields.field("String") {
                Some(text) => text.to_json_with(float),
                None => {
                    let public = fields.fields.iter().filter(|(name, _)| name.starts_with(char::is_uppercase));
                    public.map(|(name, value)| (*name, value.to_json_with(float))).collect()
                }
            },
            Data::Time(time) => super::functions::layout_time(*time, "2006-01-02T15:04:05.999999999Z07:00").into(),
        }
    }

    /// Visits each leaf, with the number of lists and maps around it.
    pub fn each_leaf(&self, levels: u8, visit: &mut impl FnMut(&Value, u8)) {
        match &self.data {
            _ if self.is_leaf() => visit(self, levels),
            Data::List(list) => list.iter().for_each(|item| item.each_leaf(levels.saturating_add(1), visit)),
            Data::Map(map) => map.entries().values().for_each(|item| item.each_leaf(levels.saturating_add(1), visit)),
            _ => {}
        }
    }
}
