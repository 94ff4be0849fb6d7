//! The text that the cluster began from.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use skewlab_api::{ObjectId, Resource, Str, TaintEffect};
use skewlab_manifest::{Document, Manifests};

/// What the cluster has to remember about the text that it began from.
#[derive(Debug, Default)]
pub(crate) struct Input {
    pub manifests: Option<Rc<Manifests>>,
    /// Each object's document, and its uid.
    pub documents: BTreeMap<ObjectId, (usize, Str)>,
    /// The uids that objects refer to and that the input does not hold; for an owner, with the number of its pods.
    pub absent: BTreeMap<Str, i32>,
    /// By the node's uid: taints that no controller put there, and that none takes away.
    pub listed_taints: BTreeSet<(Str, Str, TaintEffect)>,
}

impl Input {
    /// The document that the text has for an object of this name, and the uid that the object got.
    pub fn document(&self, id: &ObjectId) -> Option<(&Document, &Str)> {
        let (index, uid) = self.documents.get(id)?;
        Some((&self.manifests.as_ref()?.documents[*index], uid))
    }

    /// The object's document, if it is the very object that was written there.
    pub fn document_of(&self, object: &impl Resource) -> Option<&Document> {
        self.document(&ObjectId::of(object)).filter(|(_, uid)| **uid == object.meta().uid).map(|(document, _)| document)
    }

    pub fn is_from_a_dump(&self, object: &impl Resource) -> bool {
        self.document_of(object).is_some_and(Document::is_dumped)
    }
}
