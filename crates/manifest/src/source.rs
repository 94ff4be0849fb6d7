//! Texts, and which object of which text something is.

use serde::{Deserialize, Serialize};
use skewlab_api::FieldPath;

use crate::Deploy;

/// A text, and the name that diagnostics give it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
    pub purpose: Purpose,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Its objects are in the cluster from the start, unless it is Terraform or comes with that.
    #[default]
    Manifests,
    /// It is the file at this path of a repository, and is read only by the renderer.
    File(String),
    /// It has no text, and stands for the command line's arguments.
    Deploy(Deploy),
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), purpose: Purpose::Manifests }
    }

    pub fn is_manifests(&self) -> bool {
        self.purpose == Purpose::Manifests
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
    /// In place of a source. `document` then counts the rendered objects.
    const RENDERED: usize = u32::MAX as usize;

    /// A whole document of a text that is edited by itself, counted as in [`parse_values`](crate::parse_values).
    pub fn of_document(document: usize) -> Self {
        Self { document, ..Self::default() }
    }

    pub(crate) fn rendered(index: usize) -> Self {
        Self { source: Self::RENDERED, ..Self::of_document(index) }
    }

    /// Whether the renderer made the object, which then stands in no text.
    pub fn is_rendered(self) -> bool {
        self.source == Self::RENDERED
    }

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
