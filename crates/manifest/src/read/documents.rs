//! The list of a text's objects, which readings that differ only in their Scenario share.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::Document;

/// A `Vec` that is copied on write.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Documents(Arc<Vec<Document>>);

impl Documents {
    /// Whether the two come from one reading, and so are equal without a look at them.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl From<Vec<Document>> for Documents {
    fn from(documents: Vec<Document>) -> Self {
        Self(documents.into())
    }
}

impl Deref for Documents {
    type Target = Vec<Document>;

    fn deref(&self) -> &Vec<Document> {
        &self.0
    }
}

impl DerefMut for Documents {
    fn deref_mut(&mut self) -> &mut Vec<Document> {
        Arc::make_mut(&mut self.0)
    }
}

impl IntoIterator for Documents {
    type Item = Document;
    type IntoIter = std::vec::IntoIter<Document>;

    fn into_iter(self) -> Self::IntoIter {
        Arc::unwrap_or_clone(self.0).into_iter()
    }
}

impl<'d> IntoIterator for &'d Documents {
    type Item = &'d Document;
    type IntoIter = std::slice::Iter<'d, Document>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
