//! The address of a value inside an object.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One step of a [`FieldPath`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Segment {
    /// An item of a list.
    Index(usize),
    /// A field of an object, or a key of a map.
    Field(String),
}

/// The address of a value inside an object, such as `spec.containers[0].name`.
///
/// ```
/// # use skewlab_api::FieldPath;
/// let zone = FieldPath::from("items[2].metadata.labels").field("topology.kubernetes.io/zone");
/// assert_eq!(zone.segments().len(), 5);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FieldPath(Vec<Segment>);

impl FieldPath {
    /// The object itself.
    pub fn root() -> Self {
        Self::default()
    }

    /// Goes down into a field or a map's key, which may hold dots.
    #[must_use]
    pub fn field(mut self, name: impl Into<String>) -> Self {
        self.0.push(Segment::Field(name.into()));
        self
    }

    /// As [`Self::field`], and leaves this path as it is.
    #[must_use]
    pub fn at(&self, name: &str) -> Self {
        self.clone().field(name)
    }

    /// Goes down into a list's item.
    #[must_use]
    pub fn index(mut self, index: usize) -> Self {
        self.0.push(Segment::Index(index));
        self
    }

    /// Goes down along a relative path.
    #[must_use]
    pub fn join(mut self, rest: &FieldPath) -> Self {
        self.0.extend_from_slice(&rest.0);
        self
    }

    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// As a JSON patch has it.
    pub fn pointer(&self) -> String {
        let step = |segment: &Segment| match segment {
            Segment::Field(name) => format!("/{}", name.replace('~', "~0").replace('/', "~1")),
            Segment::Index(index) => format!("/{index}"),
        };
        self.0.iter().map(step).collect()
    }

    /// Whether this path is `ancestor` or lies under it.
    pub fn starts_with(&self, ancestor: &FieldPath) -> bool {
        self.0.starts_with(&ancestor.0)
    }

    /// The value at this path.
    pub fn get<'v>(&self, root: &'v Value) -> Option<&'v Value> {
        self.0.iter().try_fold(root, |value, segment| match segment {
            Segment::Field(name) => value.get(name),
            Segment::Index(index) => value.get(index),
        })
    }

    /// The value at this path, to change.
    pub fn get_mut<'v>(&self, root: &'v mut Value) -> Option<&'v mut Value> {
        self.0.iter().try_fold(root, |value, segment| match segment {
            Segment::Field(name) => value.get_mut(name),
            Segment::Index(index) => value.get_mut(index),
        })
    }
}

/// Splits at dots and `[N]`. A key that holds a dot is added with [`FieldPath::field`].
impl From<&str> for FieldPath {
    fn from(text: &str) -> Self {
        let segment = |part: &str| match part.strip_suffix(']') {
            Some(inner) => inner.parse().map_or_else(|_| Segment::Field(inner.into()), Segment::Index),
            None => Segment::Field(part.into()),
        };
        text.split(['.', '[']).filter(|part| !part.is_empty()).map(segment).collect()
    }
}

impl FromIterator<Segment> for FieldPath {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        Self(segments.into_iter().collect())
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(position, segment)| match segment {
            Segment::Field(name) if position == 0 => f.write_str(name),
            Segment::Field(name) => write!(f, ".{name}"),
            Segment::Index(index) => write!(f, "[{index}]"),
        })
    }
}
