//! Texts, and which object of which text something is.

use serde::{Deserialize, Serialize};
use skewlab_api::FieldPath;

/// A text, and the name that diagnostics give it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// Which object of which text. It holds no offsets, so it outlives edits that add or remove no earlier object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Origin {
    /// The source's position among those that were read together.
    pub source: usize,
    pub(crate) document: usize,
    /// The position in the document's List, and in a List inside that one.
    pub(crate) items: [Option<u32>; 2],
}

impl Origin {
    /// The object's path in its document.
    pub(crate) fn path(self) -> FieldPath {
        self.items.iter().flatten().fold(FieldPath::root(), |path, &item| path.field("items").index(item as usize))
    }

    /// The origin of an item of the List that is here, unless Lists nest too deep for that.
    pub(crate) fn item(mut self, index: usize) -> Option<Self> {
        *self.items.iter_mut().find(|item| item.is_none())? = Some(index.try_into().ok()?);
        Some(self)
    }
}
