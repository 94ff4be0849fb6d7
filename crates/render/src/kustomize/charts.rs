//! `helmCharts`.

use skewlab_api::json::Json;
use skewlab_manifest::folder::join;
use skewlab_manifest::rendering::{Fault, Object, Release, Values};

use super::loader::Builder;
use super::remote::Remote;
use super::resource::{self, CHART_GENERATOR, Generator, Resource};
use super::schema::Schemas;
use super::strategic::Merger;
use crate::helm;
use crate::tree::Node;
use crate::tree::read::{Repeats, Text};

impl Builder<'_> {
    /// `namespace` is that of the nearest kustomization around it that has one.
    pub(super) fn inflate(
        &mut self,
        resources: &mut Vec<Resource>,
        entry: &Node,
        home: Option<&Node>,
        namespace: &str,
    ) -> Result<(), Fault> {
        if self.options.refuses_charts {
            return Err(entry.origin.fault("must specify --enable-helm"));
        }
        let Some(chart) = self.find_chart(entry, home)? else { return Ok(()) };
        let mut release = Release { include_crds: entry.is_set("includeCRDs"), ..Release::of(&chart) };
        if let Some(name) = entry.filled("releaseName").or_else(|| entry.filled("nameTemplate")) {
            release.name = name.text().into();
        }
        if let Some(namespace) = [entry.text_at("namespace"), namespace].into_iter().find(|each| !each.is_empty()) {
            release.namespace = namespace.into();
        }
        release.kube_version = entry.filled("kubeVersion").map(|version| version.text().into());
        release.values = self.chart_values(entry, &chart)?;
        let mut options = self.options.clone();
        options.api_versions.extend(entry.items_at("apiVersions").iter().map(|version| version.text().to_owned()));
        self.budget.kustomization(&entry.origin)?;
        let rendered = helm::render(self.files, &release, &options)?;
        self.unrendered.extend(rendered.unrendered);
        self.warnings.extend(rendered.warnings);
        for object in &rendered.objects {
            let hooks = object.value["metadata"]["annotations"]["helm.sh/hook"].text();
            if entry.is_set("skipHooks") && !hooks.is_empty() || entry.is_set("skipTests") && hooks.contains("test") {
                continue;
            }
            for node in resource::objects(vec![reread(object)?])? {
                self.budget.bytes(node.size(), &entry.origin)?;
                let generator = Some(Generator::of(CHART_GENERATOR, entry));
                self.absorb(resources, Resource { generator, ..node.into() }, "")?;
            }
        }
        Ok(())
    }

    fn find_chart(&mut self, entry: &Node, home: Option<&Node>) -> Result<Option<String>, Fault> {
        let name = entry.filled("name").ok_or_else(|| entry.origin.fault("chart name cannot be empty"))?.text();
        let (repository, version) = (entry.text_at("repo"), entry.text_at("version"));
        let mut home = join(self.folder(), home.map_or("charts", Node::text));
        if !repository.is_empty() && !version.is_empty() {
            home = join(&home, &format!("{name}-{version}"));
        }
        let path = join(&home, name);
        if self.files.is_folder(&path) {
            return Ok(Some(path));
        }
        let remote = Remote::chart(repository, name, version);
        match remote.find(self.options, &entry.origin) {
            Ok(path) => {
                self.warnings.extend(remote.mismatch(self.files, &path, &entry.origin));
                Ok(Some(path))
            }
            Err(_) if repository.is_empty() => {
                Err(entry.origin.fault(format!("no repo specified for pull, no chart found at '{path}'")))
            }
            Err(missing) => {
                self.unrendered.push(missing);
                Ok(None)
            }
        }
    }

    fn chart_values(&mut self, entry: &Node, chart: &str) -> Result<Vec<Values>, Fault> {
        let file = match entry.filled("valuesFile") {
            Some(file) => self.path(file.text(), &file.origin)?,
            None => Some(join(chart, "values.yaml")).filter(|path| self.files.is_file(path)),
        };
        let mut values = Vec::from_iter(file.clone().map(Values::File));
        if let Some(inline) = entry.at("valuesInline").filter(|inline| !inline.is_empty()) {
            let written = match &file {
                Some(file) => self.text_at(file, &entry.origin)?.settings()?.into_iter().find(Node::is_map),
                None => None,
            };
            let written = written.unwrap_or_else(|| Node::map(inline.origin.clone()));
            // The two are merged as a patch is, so a null removes a key and Helm does not see it.
            let mut merger = Merger { schemas: Schemas(None), budget: &mut self.budget };
            let merged = match entry.text_at("valuesMerge") {
                "" | "override" => merger.merge(written, inline)?,
                "merge" => merger.merge(inline.clone(), &written)?,
                "replace" => Some(inline.clone()),
                _ => return Err(entry.origin.fault("valuesMerge must be one of [merge override replace]")),
            };
            values = merged.iter().flat_map(Node::as_values).collect();
        }
        for file in entry.items_at("additionalValuesFiles") {
            values.extend(self.path(file.text(), &file.origin)?.map(Values::File));
        }
        Ok(values)
    }
}

/// Kustomize reads the text that Helm prints, and not as kubectl would.
pub(crate) fn reread(object: &Object) -> Result<Node, Fault> {
    let Some(text) = &object.text else { return Ok(Node::of_object(object)) };
    let documents = Text::of_file(&object.place.file, text.clone()).documents(Repeats::Refused);
    let documents = documents.map_err(|fault| fault.at(object.place.clone()))?;
    let Some(mut node) = documents.into_iter().next() else { return Ok(Node::of_object(object)) };
    node.move_to(object.place.clone().into());
    Ok(node.with_fields_of(object))
}
