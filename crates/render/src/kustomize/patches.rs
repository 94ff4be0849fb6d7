//! Finds the objects that a patch is for, in each of the ways to write one.

use skewlab_manifest::rendering::Fault;

use super::id::Id;
use super::json_patch;
use super::loader::{Builder, is_inline};
use super::resource::{self, REPEATED_ID, Resource, check_unique, stringify_metadata};
use super::schema::Schemas;
use super::select::Selector;
use super::strategic::Merger;
use crate::tree::read::{Repeats, Text};
use crate::tree::{Data, Node};

/// What a patch may change besides.
#[derive(Clone, Copy, Default)]
struct Allowed {
    name: bool,
    kind: bool,
}

impl Builder<'_> {
    /// The text of an entry that has either a `path` or the patch itself.
    fn patch_text(&mut self, entry: &Node, inline: &str) -> Result<Option<Text>, Fault> {
        match (entry.filled("path"), entry.filled(inline)) {
            (Some(path), None) => self.text(path),
            (None, Some(patch)) => self.inline(patch).map(Some),
            (None, None) => Err(entry.origin.fault(format!("must specify one of {inline} and path"))),
            (Some(_), Some(_)) => Err(entry.origin.fault(format!("{inline} and path can't be set at the same time"))),
        }
    }

    /// An entry of `patches`, which may be of either sort.
    pub(super) fn patch(&mut self, resources: &mut Vec<Resource>, entry: &Node) -> Result<(), Fault> {
        self.budget.steps(resources.len(), &entry.origin)?;
        let Some(text) = self.patch_text(entry, "patch")? else { return Ok(()) };
        let text = if entry.filled("patch").is_some() { text.trimmed() } else { text };
        let documents = text.documents(Repeats::FirstCounts)?;
        if documents.first().is_some_and(|first| !first.items().is_empty()) {
            return self.apply_json_patch(resources, entry, &text, true);
        }
        let allowed =
            Allowed { name: entry.is_set("options.allowNameChange"), kind: entry.is_set("options.allowKindChange") };
        let mut patches = resource::objects(documents)?;
        let Some(target) = entry.at("target") else {
            return patches.iter().try_for_each(|patch| self.merge_into_its_object(resources, patch, allowed));
        };
        if patches.len() > 1 {
            let problem =
                "Multiple Strategic-Merge Patches in one `patches` entry is not allowed to set `patches.target` field";
            return Err(target.origin.fault(problem));
        }
        let (selector, Some(patch)) = (Selector::of(target)?, patches.first_mut()) else { return Ok(()) };
        stringify_both(patch);
        for mut resource in std::mem::take(resources) {
            if selector.selects(&resource) {
                patch.set_text("apiVersion", resource.node.text_at("apiVersion"));
                if !self.merge(&mut resource, patch, allowed)? {
                    continue;
                }
            }
            resources.push(resource);
        }
        if allowed.name || allowed.kind { check_unique(resources, REPEATED_ID) } else { Ok(()) }
    }

    /// The entries of `patchesStrategicMerge`.
    pub(super) fn old_strategic_patches(
        &mut self,
        resources: &mut Vec<Resource>,
        entries: &[Node],
    ) -> Result<(), Fault> {
        let mut patches = Vec::new();
        for entry in entries {
            let text = if is_inline(entry) { Some(self.inline(entry)?) } else { self.text(entry)? };
            let Some(text) = text else { continue };
            patches.extend(resource::objects(text.documents(Repeats::FirstCounts)?)?);
        }
        if let Some(first) = entries.first().filter(|_| patches.is_empty() && self.is_whole()) {
            return Err(first.origin.fault("patch appears to be empty"));
        }
        for mut patch in patches {
            stringify_both(&mut patch);
            self.merge_into_its_object(resources, &patch, Allowed::default())?;
        }
        Ok(())
    }

    /// An entry of `patchesJson6902`, or a transformer, in which the patch has another key.
    pub(super) fn old_json_patch(
        &mut self,
        resources: &mut [Resource],
        entry: &Node,
        inline: &str,
    ) -> Result<(), Fault> {
        if entry.filled("target.name").is_none() {
            return Err(entry.origin.fault("must specify the target name"));
        }
        self.budget.steps(resources.len(), &entry.origin)?;
        self.patch_text(entry, inline)?.map_or(Ok(()), |text| self.apply_json_patch(resources, entry, &text, false))
    }

    fn apply_json_patch(
        &mut self,
        resources: &mut [Resource],
        entry: &Node,
        text: &Text,
        remembers_ids: bool,
    ) -> Result<(), Fault> {
        let target = entry.at("target").ok_or_else(|| entry.origin.fault("must specify a target for JSON patch"))?;
        let (selector, documents) = (Selector::of(target)?, text.settings()?);
        let operations = documents.first().map(Node::items).filter(|operations| !operations.is_empty());
        let operations = operations.ok_or_else(|| entry.origin.fault("the patch is not a list of operations"))?;
        for resource in resources.iter_mut().filter(|resource| selector.selects(resource)) {
            if remembers_ids {
                resource.remember_id();
            }
            json_patch::apply(&mut resource.node, operations, &mut self.budget)?;
            stringify_metadata(&mut resource.node, "annotations");
            if !resource.earlier.is_empty() || resource.generator.is_some() {
                resource.open_annotations();
            }
        }
        Ok(())
    }

    fn merge_into_its_object(
        &mut self,
        resources: &mut Vec<Resource>,
        patch: &Node,
        allowed: Allowed,
    ) -> Result<(), Fault> {
        self.budget.steps(resources.len(), &patch.origin)?;
        let id = Id::of(patch);
        let found = Vec::from_iter((0..resources.len()).filter(|index| resources[*index].ever_had(&id)));
        match found[..] {
            [index] if self.merge(&mut resources[index], patch, allowed)? => {}
            [index] => _ = resources.remove(index),
            [] if !self.is_whole() => {}
            [] => {
                let mut fault = patch.origin.fault(format!("no resource matches strategic merge patch \"{id}\""));
                let near = resources.iter().find(|each| each.was_named(&id.name) && each.gvk().kind == id.gvk.kind);
                fault.hint =
                    near.map(|near| format!("There is {}. The apiVersion and the namespace must agree.", near.id()));
                return Err(fault);
            }
            _ => {
                return Err(patch
                    .origin
                    .fault(format!("multiple matches for Id {id}; failed to find unique target for patch")));
            }
        }
        Ok(())
    }

    /// Says whether the object is still there.
    fn merge(&mut self, resource: &mut Resource, patch: &Node, allowed: Allowed) -> Result<bool, Fault> {
        if allowed.name || allowed.kind {
            resource.remember_id();
        }
        let kept = [
            ("apiVersion", false),
            ("kind", allowed.kind),
            ("metadata.name", allowed.name),
            ("metadata.namespace", false),
        ];
        let kept = kept.into_iter().filter(|(_, may_change)| !may_change);
        let kept = Vec::from_iter(kept.map(|(path, _)| (path, resource.node.filled(path).cloned())));
        let old = std::mem::replace(&mut resource.node, Node::map(patch.origin.clone()));
        let mut merger = Merger { schemas: Schemas(self.openapi.as_ref()), budget: &mut self.budget };
        let Some(mut new) = merger.merge(old, patch)? else { return Ok(false) };
        for (path, value) in kept {
            let (map, key) = match path.split_once('.') {
                Some((map, key)) => (new.entry(map, Data::MAP), key),
                None => (&mut new, path),
            };
            match value {
                Some(value) => map.set(key, value),
                None => _ = map.remove(key),
            }
        }
        resource.node = new;
        Ok(true)
    }
}

/// So `null` does not delete a label here, but becomes its text.
fn stringify_both(patch: &mut Node) {
    stringify_metadata(patch, "labels");
    stringify_metadata(patch, "annotations");
}
