//! One object of a text. That of a dump stays on its tape until someone asks for all of it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use serde_json::Value;
use skewlab_api::Str;

use crate::syntax::tape::{Cursor, Id, Tape};
use crate::{Origin, Source, rendering};

/// What the simulation does with an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A kind that affects placement. The object is valid.
    Modelled,
    /// A built-in kind that does not affect placement, such as a ConfigMap.
    PassedOver,
    /// A custom resource.
    Custom,
    /// A NodeGroup, a ClusterAutoscaler, Prices an eksctl ClusterConfig or a kind config.
    Cloud,
}

/// One object, as it was written: without defaults. One of an older version of its kind has been converted.
#[derive(Debug, PartialEq)]
pub struct Document {
    pub value: Content,
    pub origin: Origin,
    pub role: Role,
}

/// An object's [`Value`]. For a dumped one that is built on first use, and is several times as large as its text. So
/// whatever looks at every document asks for [`Document::parts`].
///
/// It is not `Clone`, so that `clone` gives the value.
pub struct Content {
    heading: Heading,
    whole: OnceLock<Value>,
    taped: Option<Taped>,
}

/// What names an object. A field that is absent, or no string, is empty.
#[derive(Clone)]
pub(super) struct Heading {
    pub api_version: Str,
    pub kind: Str,
    pub name: Str,
    pub namespace: Str,
    pub is_dumped: bool,
}

/// Where an object is on a tape.
#[derive(Clone)]
pub(super) struct Taped {
    pub source: Arc<Source>,
    pub tape: Arc<Tape>,
    pub id: Id,
    /// What [`Document::lean`] leaves out.
    pub left_out: Vec<Id>,
    pub environments: Vec<Environment>,
}

/// The `env` of one container of a dumped pod. It is often most of the pod, and the same in all its replicas.
#[derive(Clone, Debug)]
pub struct Environment {
    pub is_of_init_container: bool,
    pub container: usize,
    /// It is valid, and has its defaults.
    pub json: Arc<str>,
}

impl Heading {
    pub fn of(object: &Value) -> Self {
        let (metadata, text) = (&object["metadata"], |value: &Value| Str::from(value.as_str().unwrap_or_default()));
        Self {
            api_version: text(&object["apiVersion"]),
            kind: text(&object["kind"]),
            name: text(&metadata["name"]),
            namespace: text(&metadata["namespace"]),
            is_dumped: metadata["uid"].is_string(),
        }
    }

    /// Such as `Deployment "web"`.
    pub fn title(&self) -> String {
        if self.name.is_empty() { self.kind.to_string() } else { format!("{} {:?}", self.kind, self.name) }
    }

    /// The items of a `PodList` do not say what they are.
    pub fn complete(&self, mut object: Value) -> Value {
        for (field, text) in [("apiVersion", &self.api_version), ("kind", &self.kind)] {
            if object.get(field).is_none() {
                object[field] = text.as_str().into();
            }
        }
        object
    }
}

impl Taped {
    fn cursor(&self) -> Cursor<'_> {
        self.tape.cursor(&self.source.text, self.id)
    }
}

impl Content {
    pub(super) fn whole(heading: Heading, value: Value) -> Self {
        Self { heading, whole: value.into(), taped: None }
    }

    pub(super) fn taped(heading: Heading, taped: Taped) -> Self {
        Self { heading, whole: OnceLock::new(), taped: Some(taped) }
    }
}

impl Deref for Content {
    type Target = Value;

    fn deref(&self) -> &Value {
        let build = || self.taped.as_ref().map(|taped| self.heading.complete(taped.cursor().value()));
        self.whole.get_or_init(|| build().unwrap_or_default())
    }
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value::fmt(self, f)
    }
}

impl Clone for Document {
    fn clone(&self) -> Self {
        let heading = self.value.heading.clone();
        let value = match &self.value.taped {
            Some(taped) => Content::taped(heading, taped.clone()),
            None => Content::whole(heading, self.value.clone()),
        };
        Self { value, ..*self }
    }
}

impl Document {
    pub fn api_version(&self) -> &str {
        &self.value.heading.api_version
    }

    pub fn kind(&self) -> &str {
        &self.value.heading.kind
    }

    /// Empty if the object has only a `generateName`.
    pub fn name(&self) -> &str {
        &self.value.heading.name
    }

    /// Empty if the object names none.
    pub fn namespace(&self) -> &str {
        &self.value.heading.namespace
    }

    /// Whether it has a uid, and so comes from a cluster.
    pub fn is_dumped(&self) -> bool {
        self.value.heading.is_dumped
    }

    /// As [`rendering::is_followed`].
    pub fn is_followed(&self) -> bool {
        !self.is_dumped() && rendering::is_followed(&self.value)
    }

    pub(super) fn title(&self) -> String {
        self.value.heading.title()
    }

    /// The object with its `apiVersion`, its `kind` and what lies at these dotted paths. The rest may be missing.
    pub fn parts(&self, paths: &[&str]) -> Cow<'_, Value> {
        match &self.value.taped {
            Some(taped) => Cow::Owned(self.value.heading.complete(taped.cursor().with_only(paths))),
            None => Cow::Borrowed(&*self.value),
        }
    }

    /// The object without its [`environments`](Self::environments), and perhaps without its `managedFields`.
    pub fn lean(&self) -> Value {
        match &self.value.taped {
            Some(taped) => self.value.heading.complete(taped.cursor().without(&taped.left_out)),
            None => self.value.clone(),
        }
    }

    pub fn environments(&self) -> &[Environment] {
        self.value.taped.as_ref().map_or(&[], |taped| &taped.environments)
    }

    pub fn into_value(mut self) -> Value {
        self.value.whole.take().unwrap_or_else(|| self.value.clone())
    }
}
