//! The annotation that silences findings.

use skewlab_api::{Object, ObjectId, Str};

use super::Rule;
use crate::survey::{Survey, group_id};

/// Its value is the findings' names, with commas between.
pub const IGNORE: &str = "skewlab/ignore";

/// A tag's value may not hold a comma, so spaces do as well.
pub(super) fn names(value: &str) -> impl Iterator<Item = &str> {
    value.split(|each: char| each == ',' || each.is_whitespace()).filter(|name| !name.is_empty())
}

impl Survey<'_> {
    /// Whether the object, its pods or its namespace ask not to hear of the rule.
    pub fn silences(&self, id: &ObjectId, rule: Rule) -> bool {
        let object = self.store.get(id).or_else(|| self.workload(id)?.object.clone());
        let namespace = self.store.namespaces.named(&id.key.namespace);
        let holders = [
            object.as_ref().map(Object::meta),
            object.as_ref().and_then(Object::pod_template).map(|template| &template.metadata),
            self.workload(id).map(|workload| &workload.sample.metadata),
            namespace.map(|namespace| &namespace.metadata),
        ];
        let annotations = holders.into_iter().flatten().filter_map(|meta| meta.annotations.value(IGNORE));
        annotations.chain(self.group_annotations(id)).flat_map(names).any(|name| name == rule.name())
    }

    /// A group has it as a tag, or on the NodeGroup or ClusterConfig that declares it.
    pub(super) fn group_annotations(&self, id: &ObjectId) -> Vec<&str> {
        let Some(group) = self.groups.iter().find(|group| group_id(&group.spec.name) == *id) else { return Vec::new() };
        let document = self.run.manifests().documents.iter().find(|document| Some(document.origin) == group.origin);
        let annotation = document.and_then(|document| document.value["metadata"]["annotations"][IGNORE].as_str());
        annotation.into_iter().chain(group.spec.tags.get(IGNORE).map(Str::as_str)).collect()
    }
}
