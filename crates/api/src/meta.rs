//! What every object has: a name, labels, owners and conditions.

use std::{collections::BTreeMap, fmt, ops::Deref, rc::Rc};

use serde::{Deserialize, Serialize, Serializer};

use crate::{Count, Kind, Rest, Str, Timestamp, wire::Omit};

/// Labels or annotations. Copies share their entries until one changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "BTreeMap<Str, Str>")]
pub struct Labels(Option<Rc<BTreeMap<Str, Str>>>);

impl Labels {
    pub fn insert(&mut self, key: impl Into<Str>, value: impl Into<Str>) {
        let (key, value) = (key.into(), value.into());
        if self.get(&key) != Some(&value) {
            Rc::make_mut(self.0.get_or_insert_default()).insert(key, value);
        }
    }

    pub fn remove(&mut self, key: &str) {
        if self.contains_key(key) {
            *self = self.iter().filter(|(other, _)| *other != key).map(|(k, v)| (k.clone(), v.clone())).collect();
        }
    }

    pub fn with(mut self, key: impl Into<Str>, value: impl Into<Str>) -> Self {
        self.insert(key, value);
        self
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.get(key).map(Str::as_str)
    }

    /// Whether every entry here is also in `other`, as a `nodeSelector` demands.
    pub fn is_subset_of(&self, other: &Self) -> bool {
        self.is_copy_of(other) || self.iter().all(|(key, value)| other.get(key) == Some(value))
    }

    /// A quick test for equality, which the replicas of a template pass.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        std::ptr::eq(&**self, &**other)
    }
}

impl Deref for Labels {
    type Target = BTreeMap<Str, Str>;

    fn deref(&self) -> &Self::Target {
        static EMPTY: BTreeMap<Str, Str> = BTreeMap::new();
        self.0.as_deref().unwrap_or(&EMPTY)
    }
}

impl From<BTreeMap<Str, Str>> for Labels {
    fn from(entries: BTreeMap<Str, Str>) -> Self {
        Self((!entries.is_empty()).then(|| Rc::new(entries)))
    }
}

impl Serialize for Labels {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<K: Into<Str>, V: Into<Str>> FromIterator<(K, V)> for Labels {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut labels = BTreeMap::new();
        labels.extend(entries.into_iter().map(|(key, value)| (key.into(), value.into())));
        labels.into()
    }
}

impl Omit for Labels {
    fn omitted(&self) -> bool {
        self.is_empty()
    }
}

/// Names an object among those of its kind. The namespace of a cluster-wide object is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub namespace: Str,
    pub name: Str,
}

impl Key {
    pub fn new(namespace: impl Into<Str>, name: impl Into<Str>) -> Self {
        Self { namespace: namespace.into(), name: name.into() }
    }

    pub fn global(name: impl Into<Str>) -> Self {
        Self::new(Str::default(), name)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.namespace.is_empty() { f.write_str(&self.name) } else { write!(f, "{}/{}", self.namespace, self.name) }
    }
}

wire_structs! {
    pub struct ObjectMeta {
        pub name: Str,
        pub generate_name: Str,
        pub namespace: Str,
        pub uid: Str,
        pub generation: Count,
        pub creation_timestamp: Option<Timestamp>,
        pub deletion_timestamp: Option<Timestamp>,
        pub deletion_grace_period_seconds: Option<i64>,
        pub labels: Labels,
        pub annotations: Labels,
        pub owner_references: Rc<Vec<OwnerReference>>,
        pub finalizers: Vec<Str>,
    }

    pub struct OwnerReference {
        pub api_version: Str,
        pub kind: Str,
        pub name: Str,
        pub uid: Str,
        pub controller: bool,
        pub block_owner_deletion: bool,
    }

    pub struct Condition {
        pub r#type: Str,
        pub status: Str,
        pub reason: Str,
        pub message: Str,
        pub last_transition_time: Option<Timestamp>,
        pub last_update_time: Option<Timestamp>,
        #[serde(flatten)]
        pub rest: Rest,
    }
}

impl ObjectMeta {
    pub fn key(&self) -> Key {
        Key::new(self.namespace.clone(), self.name.clone())
    }

    /// The key of another object in this one's namespace.
    pub fn sibling(&self, name: &Str) -> Key {
        Key::new(self.namespace.clone(), name.clone())
    }

    pub fn is_deleting(&self) -> bool {
        self.deletion_timestamp.is_some()
    }

    pub fn created(&self) -> Timestamp {
        self.creation_timestamp.unwrap_or_default()
    }

    /// The one owner that manages this object.
    pub fn controller(&self) -> Option<&OwnerReference> {
        self.owner_references.iter().find(|owner| owner.controller)
    }
}

impl OwnerReference {
    /// An operator's kind may share a built-in kind's name, so the group counts too.
    pub fn owner_kind(&self) -> Kind {
        Kind::of(&self.api_version, &self.kind)
    }
}

impl Condition {
    pub fn new(r#type: &'static str, holds: bool) -> Self {
        let status = Str::new_static(if holds { "True" } else { "False" });
        Self { r#type: Str::new_static(r#type), status, ..Self::default() }
    }

    pub fn because(self, reason: impl Into<Str>, message: impl Into<Str>) -> Self {
        Self { reason: reason.into(), message: message.into(), ..self }
    }

    pub fn holds(&self) -> bool {
        self.status == "True"
    }
}

/// An object's conditions, at most one of each type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions(Vec<Condition>);

impl Conditions {
    #[inline]
    pub fn find(&self, r#type: &str) -> Option<&Condition> {
        self.iter().find(|condition| condition.r#type.as_str() == r#type)
    }

    #[inline]
    pub fn holds(&self, r#type: &str) -> bool {
        self.find(r#type).is_some_and(Condition::holds)
    }

    /// The transition time moves only if the status does.
    pub fn set(&mut self, mut condition: Condition, now: Timestamp) {
        condition.last_transition_time = Some(now);
        match self.0.iter_mut().find(|old| old.r#type == condition.r#type) {
            Some(old) if old.status == condition.status => {
                *old = Condition { last_transition_time: old.last_transition_time, ..condition };
            }
            Some(old) => *old = condition,
            None => self.0.push(condition),
        }
    }

    pub fn remove(&mut self, r#type: &str) {
        self.0.retain(|condition| condition.r#type != r#type);
    }
}

impl Deref for Conditions {
    type Target = [Condition];

    fn deref(&self) -> &[Condition] {
        &self.0
    }
}

impl Omit for Conditions {
    fn omitted(&self) -> bool {
        self.is_empty()
    }
}

/// A count, or a share of some total such as `25%`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum IntOrPercent {
    Int(i32),
    Percent(Str),
}

impl IntOrPercent {
    pub fn of_rounded_up(&self, total: i32) -> i32 {
        self.of(total, 99)
    }

    pub fn of_rounded_down(&self, total: i32) -> i32 {
        self.of(total, 0)
    }

    fn of(&self, total: i32, bias: i64) -> i32 {
        match self {
            Self::Int(count) => *count,
            Self::Percent(text) => {
                let percent: i32 = text.trim_end_matches('%').parse().unwrap_or(0);
                ((i64::from(percent) * i64::from(total) + bias) / 100).try_into().unwrap_or(i32::MAX)
            }
        }
    }
}

impl fmt::Display for IntOrPercent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(count) => count.fmt(f),
            Self::Percent(text) => text.fmt(f),
        }
    }
}
