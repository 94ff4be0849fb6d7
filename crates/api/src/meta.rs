//! What every object has: a name, labels, owners and conditions.

use std::{cmp::Ordering, fmt, ops::Deref, rc::Rc};

use serde::{Deserialize, Serialize};

use crate::{Count, Kind, Labels, Rest, Str, Timestamp, wire::Omit};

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

    /// The order of two objects' keys.
    #[inline]
    pub fn cmp_keys(&self, other: &Self) -> Ordering {
        if self.namespace == other.namespace {
            self.name.cmp(&other.name)
        } else {
            self.namespace.cmp(&other.namespace)
        }
    }

    pub fn is_deleting(&self) -> bool {
        self.deletion_timestamp.is_some()
    }

    pub fn created(&self) -> Timestamp {
        self.creation_timestamp.unwrap_or_default()
    }

    /// The one owner that manages this object.
    #[inline]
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
