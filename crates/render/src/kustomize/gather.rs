//! Goes through a kustomization and those that it names, and gathers their objects.

use std::sync::Arc;

use skewlab_manifest::limits;
use skewlab_manifest::rendering::Fault;

use super::config::Config;
use super::loader::{Builder, is_inline, shown};
use super::resource::{self, REPEATED_ID, Resource, check_unique};
use super::{settings, vars};
use crate::tree::Node;
use crate::tree::read::Repeats;

/// What a kustomization hands to the one that names it.
#[derive(Default)]
pub(super) struct Gathered {
    pub resources: Vec<Resource>,
    pub config: Arc<Config>,
    pub vars: Vec<Node>,
}

impl Builder<'_> {
    /// Adds to `gathered`, which is empty except for a component. `namespace` is for charts that name none.
    pub(super) fn gather(&mut self, gathered: &mut Gathered, spec: &Node, namespace: &str) -> Result<(), Fault> {
        let namespace = spec.filled("namespace").map_or(namespace, Node::text);
        self.check_support(spec)?;
        for entry in spec.items_at("resources").iter().chain(spec.items_at("bases")) {
            self.add_resource(gathered, entry, namespace)?;
        }
        check_unique(&gathered.resources, REPEATED_ID)?;
        self.configure(gathered, spec)?;
        self.run_generators(&mut gathered.resources, spec, namespace)?;
        for entry in spec.items_at("components") {
            if let Some(folder) = self.path(entry.text(), &entry.origin)? {
                self.enter(gathered, folder, entry, namespace, true)?;
            }
        }
        self.transform(&mut gathered.resources, spec, &gathered.config)?;
        for field in ["transformers", "validators"] {
            self.run_plugins(&mut gathered.resources, spec.items_at(field))?;
        }
        for var in spec.items_at("vars") {
            self.budget.steps(gathered.resources.len(), &var.origin)?;
            vars::bind(&mut gathered.resources, var)?;
            gathered.vars.push(var.clone());
        }
        Ok(())
    }

    fn check_support(&mut self, spec: &Node) -> Result<(), Fault> {
        for (field, instead) in [("crds", "configurations"), ("helmChartInflationGenerator", "helmCharts")] {
            if let Some(setting) = spec.at(field).filter(|setting| !setting.is_empty()) {
                let fault = setting.origin.fault(format!("Skewlab does not support the field {field}"));
                self.unrendered.push(fault.with_hint(format!("Kustomize can do the same with {instead}.")));
            }
        }
        if let Some(version) = spec.filled("openapi.version").filter(|version| version.text() != "v1.21.2") {
            return Err(version.origin.fault("the specified OpenAPI version is not built in"));
        }
        if let Some(path) = spec.filled("openapi.path").filter(|_| self.openapi.is_none()) {
            self.openapi = self.setting(path)?;
        }
        Ok(())
    }

    fn add_resource(&mut self, gathered: &mut Gathered, entry: &Node, namespace: &str) -> Result<(), Fault> {
        let Some(path) = self.path(entry.text(), &entry.origin)? else { return Ok(()) };
        if !self.files.is_folder(&path) {
            gathered.resources.extend(self.objects(&path, &entry.origin)?.into_iter().map(Resource::from));
            return Ok(());
        }
        let mut base = Gathered::default();
        self.enter(&mut base, path, entry, namespace, false)?;
        gathered.resources.extend(base.resources);
        gathered.vars.extend(base.vars);
        self.merge_config(&mut gathered.config, &base.config, entry)
    }

    fn enter(
        &mut self,
        gathered: &mut Gathered,
        folder: String,
        entry: &Node,
        namespace: &str,
        is_component: bool,
    ) -> Result<(), Fault> {
        self.budget.kustomization(&entry.origin)?;
        let holds = |visited: &&String| folder.is_empty() || format!("{visited}/").starts_with(&format!("{folder}/"));
        if let Some(visited) = self.folders.iter().find(holds) {
            let (folder, visited) = (shown(&folder), shown(visited));
            return Err(entry
                .origin
                .fault(format!("cycle detected: candidate root '{folder}' contains visited root '{visited}'")));
        } else if self.folders.len() >= limits::RENDER_DEPTH {
            return Err(entry
                .origin
                .fault(format!("bases lie inside one another past the limit of {}", limits::RENDER_DEPTH)));
        }
        let placed = |fault: Fault| if fault.place.is_some() { fault } else { fault.at(entry.origin.place()) };
        let spec = self.kustomization(&folder).map_err(placed)?;
        if (spec.text_at("kind") == "Component") != is_component {
            let expected = if is_component { "kind" } else { "kind !=" };
            return Err(entry.origin.fault(format!("expected {expected} 'Component' for path '{folder}'")));
        }
        self.folders.push(folder);
        let result = self.gather(gathered, &spec, namespace);
        self.folders.pop();
        result
    }

    fn configure(&mut self, gathered: &mut Gathered, spec: &Node) -> Result<(), Fault> {
        let mut own = Config::built_in();
        for entry in spec.items_at("configurations") {
            let Some(mut file) = self.setting(entry)? else { continue };
            settings::check(&mut file, "Configuration")?;
            self.merge_config(&mut own, &Arc::new(Config::of(&file)?), entry)?;
        }
        self.merge_config(&mut gathered.config, &own, spec)
    }

    fn merge_config(&mut self, config: &mut Arc<Config>, more: &Arc<Config>, cause: &Node) -> Result<(), Fault> {
        self.budget.steps(more.size().saturating_pow(2) / 256, &cause.origin)?;
        *config = Config::merge(config, more).map_err(|fault| fault.at(cause.origin.place()))?;
        Ok(())
    }

    fn run_generators(&mut self, resources: &mut Vec<Resource>, spec: &Node, namespace: &str) -> Result<(), Fault> {
        for (field, kind) in [("configMapGenerator", "ConfigMapGenerator"), ("secretGenerator", "SecretGenerator")] {
            for entry in spec.items_at(field) {
                self.generate(resources, kind, entry, spec.at("generatorOptions"))?;
            }
        }
        for entry in spec.items_at("helmCharts") {
            self.inflate(resources, entry, spec.filled("helmGlobals.chartHome"), namespace)?;
        }
        self.run_plugins(resources, spec.items_at("generators"))
    }

    /// Each entry is the configuration of plugins, or a file or a kustomization that has it. Inline ones run first.
    fn run_plugins(&mut self, resources: &mut Vec<Resource>, entries: &[Node]) -> Result<(), Fault> {
        let mut plugins = Gathered::default();
        for entry in entries.iter().filter(|entry| is_inline(entry)) {
            let documents = self.inline(entry)?.documents(Repeats::Refused)?;
            plugins.resources.extend(resource::objects(documents)?.into_iter().map(Resource::from));
        }
        for entry in entries.iter().filter(|entry| !is_inline(entry)) {
            self.add_resource(&mut plugins, entry, "")?;
        }
        plugins.resources.into_iter().try_for_each(|plugin| self.run_plugin(resources, plugin.node))
    }
}
