//! Runs the transformers of one kustomization, in Kustomize's order, and the built-in plugins that it configures.

use skewlab_manifest::rendering::Fault;

use super::config::Config;
use super::field_spec::{self, FieldSpec};
use super::id::Gvk;
use super::loader::Builder;
use super::resource::{CHART_GENERATOR, Resource};
use super::{hash, replacements, settings, transform};
use crate::tree::{Data, Node};

impl Builder<'_> {
    pub(super) fn transform(
        &mut self,
        resources: &mut Vec<Resource>,
        spec: &Node,
        config: &Config,
    ) -> Result<(), Fault> {
        self.old_strategic_patches(resources, spec.items_at("patchesStrategicMerge"))?;
        for entry in spec.items_at("patches") {
            self.patch(resources, entry)?;
        }
        let added: usize = ["namespace", "namePrefix", "nameSuffix"].iter().map(|key| spec.text_at(key).len()).sum();
        self.budget.bytes(resources.len().saturating_mul(added), &spec.origin)?;
        self.budget.steps(resources.len() * 10, &spec.origin)?;
        if let Some(namespace) = spec.filled("namespace") {
            transform::namespace(resources, namespace, config.table("namespace"), spec)?;
        }
        transform::affixes(resources, spec.text_at("namePrefix"), "", config.table("namePrefix"))?;
        transform::affixes(resources, "", spec.text_at("nameSuffix"), config.table("nameSuffix"))?;
        for entry in spec.items_at("labels") {
            let specs = label_fields(entry, config).map_err(|fault| fault.at(entry.origin.place()))?;
            transform::pairs(resources, entry.at("pairs"), &specs, &mut self.budget)?;
        }
        for field in ["commonLabels", "commonAnnotations"] {
            transform::pairs(resources, spec.at(field), config.table(field), &mut self.budget)?;
        }
        for entry in spec.items_at("patchesJson6902") {
            self.old_json_patch(resources, entry, "patch")?;
        }
        for entry in spec.items_at("replicas") {
            self.set_replicas(resources, entry, config.table("replicas"))?;
        }
        for entry in spec.items_at("images").iter().chain(spec.items_at("imageTags")) {
            self.budget.steps(resources.len() * 10, &entry.origin)?;
            transform::image(resources, entry, config.table("images"))?;
        }
        self.replace(resources, spec.items_at("replacements"))
    }

    fn set_replicas(&mut self, resources: &mut [Resource], entry: &Node, specs: &[FieldSpec]) -> Result<(), Fault> {
        self.budget.steps(resources.len(), &entry.origin)?;
        if transform::replicas(resources, entry, specs)? || !self.is_whole() {
            return Ok(());
        }
        let (name, kinds) = (entry.text_at("name"), Vec::from_iter(specs.iter().map(|spec| spec.gvk.kind.as_str())));
        let problem = format!("resource with name {name} does not match a config with the following GVK");
        Err(entry.origin.fault(format!("{problem} [{}]", kinds.join(" "))))
    }

    fn replace(&mut self, resources: &mut [Resource], entries: &[Node]) -> Result<(), Fault> {
        for entry in entries {
            let Some(path) = entry.filled("path") else {
                replacements::apply(resources, entry, self.is_whole(), &mut self.budget)?;
                continue;
            };
            let Some(file) = self.setting(path)? else { continue };
            for mut entry in if file.is_list() { file.items().to_vec() } else { vec![file] } {
                settings::respell(&mut entry, "Replacement")?;
                replacements::apply(resources, &entry, self.is_whole(), &mut self.budget)?;
            }
        }
        Ok(())
    }

    /// An object that `generators`, `transformers` or `validators` names. Any but a built-in one is a program.
    pub(super) fn run_plugin(&mut self, resources: &mut Vec<Resource>, mut plugin: Node) -> Result<(), Fault> {
        if plugin.text_at("apiVersion") != "builtin" {
            let (kind, name) = (plugin.text_at("kind"), plugin.text_at("metadata.name"));
            let fault = plugin.origin.fault(format!("{kind} {name} is a plugin, and Skewlab runs no programs"));
            self.unrendered
                .push(fault.with_hint("Give Skewlab the output of `kustomize build --enable-alpha-plugins`."));
            return Ok(());
        }
        settings::respell(&mut plugin, "Plugin")?;
        self.budget.steps(resources.len() * 10, &plugin.origin)?;
        let (plugin, specs) = (&plugin, &FieldSpec::all_of(plugin.items_at("fieldSpecs"))?);
        match plugin.text_at("kind") {
            "ConfigMapGenerator" => self.generate(resources, "ConfigMapGenerator", plugin, None),
            "SecretGenerator" => self.generate(resources, "SecretGenerator", plugin, None),
            CHART_GENERATOR => self.inflate(resources, plugin, plugin.filled("chartHome"), ""),
            "PatchTransformer" => self.patch(resources, plugin),
            "PatchJson6902Transformer" => self.old_json_patch(resources, plugin, "jsonOp"),
            "PatchStrategicMergeTransformer" => {
                let entries = plugin.items_at("paths").iter().chain(plugin.filled("patches"));
                self.old_strategic_patches(resources, &Vec::from_iter(entries.cloned()))
            }
            "NamespaceTransformer" => {
                let namespace = plugin.filled("metadata.namespace");
                namespace.map_or(Ok(()), |namespace| transform::namespace(resources, namespace, specs, plugin))
            }
            "PrefixTransformer" | "SuffixTransformer" | "PrefixSuffixTransformer" => {
                transform::affixes(resources, plugin.text_at("prefix"), "", specs)?;
                transform::affixes(resources, "", plugin.text_at("suffix"), specs)
            }
            "LabelTransformer" => transform::pairs(resources, plugin.at("labels"), specs, &mut self.budget),
            "AnnotationsTransformer" => transform::pairs(resources, plugin.at("annotations"), specs, &mut self.budget),
            "ImageTagTransformer" => {
                plugin.at("imageTag").map_or(Ok(()), |entry| transform::image(resources, entry, specs))
            }
            "ReplicaCountTransformer" => {
                plugin.at("replica").map_or(Ok(()), |entry| self.set_replicas(resources, entry, specs))
            }
            "ReplacementTransformer" => self.replace(resources, plugin.items_at("replacements")),
            "HashTransformer" => {
                add_hashes(resources);
                Ok(())
            }
            other => {
                self.unrendered.push(plugin.origin.fault(format!("Skewlab does not have the built-in plugin {other}")));
                Ok(())
            }
        }
    }
}

pub(super) fn add_hashes(resources: &mut [Resource]) {
    for resource in resources.iter_mut().filter(|resource| resource.needs_hash) {
        resource.remember_id();
        let name = format!("{}-{}", resource.name(), hash::suffix(&resource.node));
        resource.node.entry("metadata", Data::MAP).set_text("name", name);
    }
}

/// Where an entry of `labels` puts its labels.
fn label_fields(entry: &Node, config: &Config) -> Result<Vec<FieldSpec>, Fault> {
    let mut specs = FieldSpec::all_of(entry.items_at("fields"))?;
    field_spec::extend(&mut specs, config.table("labels"))?;
    if entry.is_set("includeSelectors") {
        field_spec::extend(&mut specs, config.table("commonLabels"))?;
        return Ok(specs);
    } else if entry.is_set("includeTemplates") {
        field_spec::extend(&mut specs, config.table("templateLabels"))?;
    }
    field_spec::extend(&mut specs, &[FieldSpec::new(Gvk::default(), "metadata/labels", true)])?;
    Ok(specs)
}
