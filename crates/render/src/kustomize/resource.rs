//! An object on its way through a build.

use std::collections::BTreeSet;

use skewlab_api::Str;
use skewlab_manifest::rendering::Fault;

use super::id::{Gvk, Id};
use crate::tree::{Data, Node, Scalar};

#[derive(Clone, Debug)]
pub(super) struct Resource {
    pub node: Node,
    /// What it was called before each change, by which patches and references still find it.
    pub earlier: Vec<Id>,
    pub prefixes: Vec<Str>,
    pub suffixes: Vec<Str>,
    pub needs_hash: bool,
    /// The `vars` that take their values from it.
    pub vars: Vec<Str>,
    pub generator: Option<Generator>,
}

/// What made an object, and where that is set up.
#[derive(Clone, Debug)]
pub(super) struct Generator {
    pub kind: &'static str,
    pub file: String,
    /// Only a plugin has one.
    pub name: Str,
}

impl Generator {
    pub fn of(kind: &'static str, entry: &Node) -> Self {
        Self { kind, file: entry.origin.place().file, name: entry.text_at("metadata.name").into() }
    }
}

pub(super) const CHART_GENERATOR: &str = "HelmChartInflationGenerator";

impl From<Node> for Resource {
    fn from(node: Node) -> Self {
        let (earlier, prefixes, suffixes, vars) = Default::default();
        Self { node, earlier, prefixes, suffixes, needs_hash: false, vars, generator: None }
    }
}

impl Resource {
    pub fn id(&self) -> Id {
        Id::of(&self.node)
    }

    pub fn gvk(&self) -> Gvk {
        Gvk::of_object(&self.node)
    }

    pub fn name(&self) -> &str {
        self.node.text_at("metadata.name")
    }

    /// From the first to the present one. Only the kind, the name and the namespace are remembered.
    pub fn ids(&self) -> Vec<Id> {
        let now = self.id();
        let then = |id: &Id| Id { gvk: Gvk { kind: id.gvk.kind.clone(), ..now.gvk.clone() }, ..id.clone() };
        self.earlier.iter().map(then).chain([now.clone()]).collect()
    }

    pub fn first_id(&self) -> Id {
        self.ids().swap_remove(0)
    }

    pub fn was_named(&self, name: &str) -> bool {
        self.name() == name || self.earlier.iter().any(|id| id.name == name)
    }

    pub fn ever_had(&self, id: &Id) -> bool {
        self.was_named(&id.name) && self.ids().contains(id)
    }

    pub fn remember_id(&mut self) {
        self.earlier.push(self.id());
        self.open_annotations();
    }

    /// Kustomize keeps its own notes among the annotations, so from then on a JSON patch can add one.
    pub fn open_annotations(&mut self) {
        let annotations = self.node.entry("metadata", Data::MAP).entry("annotations", Data::MAP);
        if annotations.is_null() {
            annotations.data = Data::MAP;
        }
    }
}

/// Makes every label or annotation a string, as it is written, and removes the map if it is empty.
pub(super) fn stringify_metadata(object: &mut Node, field: &str) {
    let Some(metadata) = object.get_mut("metadata") else { return };
    let Some(map) = metadata.get_mut(field) else { return };
    for (_, value) in map.entries_mut() {
        value.data = Data::Scalar(Scalar::string(value.scalar().map(|scalar| scalar.text.clone()).unwrap_or_default()));
    }
    if map.entries().is_empty() {
        metadata.remove(field);
    }
}

/// The objects among some documents, with lists unpacked.
pub(super) fn objects(documents: Vec<Node>) -> Result<Vec<Node>, Fault> {
    let (mut queue, mut objects) = (std::collections::VecDeque::from(documents), Vec::new());
    while let Some(mut document) = queue.pop_front() {
        let is_list = document.text_at("kind").ends_with("List");
        if document.is_empty() {
            continue;
        } else if document.filled("kind").is_none() {
            return Err(document.origin.fault("missing kind in object"));
        } else if let Some(items) = is_list.then(|| document.remove("items")).flatten() {
            queue.extend(if let Data::List(items) = items.data { items } else { Vec::new() });
        } else if !is_list && document.filled("metadata.name").is_none() {
            return Err(document.origin.fault("missing metadata.name in object"));
        } else if let Some(item) = empty_item(&document) {
            return Err(item.origin.fault(format!("empty item in object {}", Id::of(&document))));
        } else {
            objects.push(document);
        }
    }
    Ok(objects)
}

/// A dash with nothing after it.
fn empty_item(node: &Node) -> Option<&Node> {
    let is_blank = |item: &&Node| item.scalar().is_some_and(|scalar| scalar.is_null() && scalar.text.is_empty());
    node.items().iter().find(is_blank).or_else(|| node.children().find_map(empty_item))
}

/// Refuses two objects with one id. The fault is at the later one.
pub(super) fn check_unique(resources: &[Resource], problem: &str) -> Result<(), Fault> {
    let mut seen = BTreeSet::new();
    let repeated = resources.iter().find(|resource| !seen.insert(resource.id()));
    repeated.map_or(Ok(()), |resource| Err(resource.node.origin.fault(format!("{problem}: {}", resource.id()))))
}

pub(super) const REPEATED_ID: &str = "may not add resource with an already registered id";
