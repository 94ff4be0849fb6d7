//! Flux's HelmRelease.

use std::sync::Arc;

use serde_json::json;
use sha2::{Digest, Sha256};
use skewlab_manifest::folder::join;
use skewlab_manifest::rendering::{Fault, Files, Object, Release, SetAs, Unread, Values};

use super::Follower;
use super::cluster::Key;
use super::flux::{add_common_metadata, append};
use super::sources::{FLUX_SOURCES, Found, revision};
use crate::kustomize::{self, Builder, Remote};
use crate::tree::Node;

const LONGEST_NAME: usize = 53;

impl Follower<'_> {
    pub(super) fn helm_release(&mut self, key: &Key, object: &Node) -> Result<Vec<Object>, Fault> {
        let Some(settings) = object.at("spec") else { return Ok(Vec::new()) };
        let Some((found, values_files)) = self.find_chart(key, object)? else { return Ok(Vec::new()) };
        let namespace = settings.filled("targetNamespace").map_or(key.namespace.as_str(), Node::text);
        let mut release = Release {
            name: release_name(key, settings),
            namespace: namespace.into(),
            include_crds: settings.text_at("install.crds") != "Skip" && !settings.is_set("install.skipCRDs"),
            values: values_files.iter().map(|file| Values::File(join(&found.root, file))).collect(),
            skip_schema: settings.is_set("install.disableSchemaValidation"),
            ..Release::of(&found.path)
        };
        let missed_before = self.rendered.unrendered.len();
        release.values.extend(self.release_values(key, object)?);
        // `valuesFiles` stand in place of the chart's own values.
        let hidden = if values_files.is_empty() { String::new() } else { join(&found.path, "values.yaml") };
        let is_listed = release.values.contains(&Values::File(hidden.clone()));
        let files = Without { files: self.files, hidden: if is_listed { String::new() } else { hidden } };
        let mut objects = match self.render_chart(&files, release, &[]) {
            Err(_) if self.rendered.unrendered.len() > missed_before => Vec::new(),
            objects => objects?,
        };
        let is_hook = |object: &Object| !object.value["metadata"]["annotations"]["helm.sh/hook"].is_null();
        if settings.at("postRenderers").or(settings.at("commonMetadata")).is_some() {
            let (hooks, others) = objects.into_iter().partition(is_hook);
            objects = [self.post_render(others, settings)?, hooks].concat();
        }
        objects.retain(|object| !is_hook(object) || !settings.is_set("install.disableHooks"));
        objects.iter_mut().for_each(|object| self.cluster.place_in(object, namespace));
        if settings.is_set("install.createNamespace") {
            objects.splice(..0, self.new_namespace(namespace, object));
        }
        Ok(objects)
    }

    /// With the `valuesFiles`, whose paths lead from the root that is given.
    fn find_chart(&mut self, key: &Key, object: &Node) -> Result<Option<(Found, Vec<String>)>, Fault> {
        let referred = object.at("spec.chartRef").map(|reference| key.referred(FLUX_SOURCES, "", reference));
        let source = referred.as_ref().and_then(|referred| self.cluster.node(referred));
        let (owner, chart) = match (&referred, &source) {
            (Some(referred), Some(source)) if referred.kind == "HelmChart" => (referred, source.at("spec")),
            (Some(referred), _) if referred.kind == "ExternalArtifact" => {
                return Ok(self.find_in_source(referred, "", object)?.map(|found| (found, Vec::new())));
            }
            (Some(referred), source) => {
                let (url, version) =
                    source.as_ref().map_or(("", ""), |source| (source.text_at("spec.url"), revision(source)));
                let (registry, name) = url.trim_end_matches('/').rsplit_once('/').unwrap_or(("", &referred.name));
                return Ok(self
                    .supplied(&Remote::chart(registry, name, version), object)
                    .map(|found| (found, Vec::new())));
            }
            (None, _) => (key, object.at("spec.chart.spec")),
        };
        let Some((chart, reference)) = chart.and_then(|chart| Some((chart, chart.at("sourceRef")?))) else {
            self.miss(object, format!("HelmRelease {} names no chart", key.name), "Give it a chart or a chartRef.");
            return Ok(None);
        };
        let (name, source) = (chart.text_at("chart"), owner.referred(FLUX_SOURCES, "HelmRepository", reference));
        let found = if source.kind == "HelmRepository" {
            let repository = self.cluster.node(&source);
            let url = repository.as_ref().map_or("", |repository| repository.text_at("spec.url"));
            self.supplied(&Remote::chart(url, name, chart.text_at("version")), object)
        } else {
            self.find_in_source(&source, name, object)?
        };
        let Some(found) = found else { return Ok(None) };
        let files = chart.filled("valuesFile").into_iter().chain(chart.items_at("valuesFiles")).map(Node::text);
        let is_wanted =
            |file: &&str| !chart.is_set("ignoreMissingValuesFiles") || self.files.is_file(&join(&found.root, file));
        let files = files.filter(is_wanted).map(Into::into).collect();
        Ok(Some((found, files)))
    }

    /// A chart from a registry, if `--chart` says where it is.
    pub(super) fn supplied(&mut self, chart: &Remote, asker: &Node) -> Option<Found> {
        let found = chart.find(self.options, &asker.origin).map_err(|missing| self.rendered.unrendered.push(missing));
        let path = found.ok()?;
        self.rendered.warnings.extend(chart.mismatch(self.files, &path, &asker.origin));
        Some(Found { root: path.clone(), path })
    }

    /// `valuesFrom` in their order, then `values`, and what has a `targetPath` over both.
    fn release_values(&mut self, key: &Key, object: &Node) -> Result<Vec<Values>, Fault> {
        let (mut values, mut targeted) = (Vec::new(), Vec::new());
        for reference in object.items_at("spec.valuesFrom") {
            let source = key.referred("", "ConfigMap", reference);
            let field = reference.filled("valuesKey").map_or("values.yaml", Node::text);
            let value = self.cluster.data(&source).and_then(|mut data| data.remove(field));
            let named = format!("{field} of {} {}/{}", source.kind, source.namespace, source.name);
            match (value, reference.filled("targetPath").map(Node::text)) {
                (None, _) if reference.is_set("optional") => {}
                (Some(Some(value)), None) => values.extend(self.values_in(&value)?),
                (Some(Some(value)), Some(path)) => {
                    let bare = value.text().trim_matches(['"', '\'']);
                    let how = if bare.len() + 2 <= value.text().len() { SetAs::String } else { SetAs::Typed };
                    targeted.push(Values::Set(
                        how,
                        format!("{path}={}", if how == SetAs::String { bare } else { value.text() }),
                    ));
                }
                (_, Some(path)) if source.kind == "Secret" => {
                    self.warn(object, format!("{named} cannot be read here, so {path} is taken to be some string"));
                    targeted.push(Values::Set(SetAs::String, format!("{path}=unknown")));
                }
                _ => {
                    let message =
                        format!("HelmRelease {} takes values from {named}, which cannot be read here", key.name);
                    self.miss(object, message, &format!("Give that {} as one more input, unencrypted.", source.kind));
                }
            }
        }
        // Where there are none yet, this is where a value would go.
        let none = || vec![Values::Given(json!({}), Some(object.origin.key("spec").key("values").place()))];
        values.extend(object.at("spec.values").map_or_else(none, Node::as_values));
        Ok([values, targeted].concat())
    }

    fn post_render(&mut self, objects: Vec<Object>, settings: &Node) -> Result<Vec<Object>, Fault> {
        let mut nodes = objects.iter().map(kustomize::reread).collect::<Result<Vec<_>, _>>()?;
        for renderer in settings.items_at("postRenderers") {
            let (mut spec, mut builder) = (Node::map(renderer.origin.clone()), Builder::new(self.files, self.options));
            append(&mut spec, "patches", renderer.items_at("kustomize.patches"));
            append(&mut spec, "images", renderer.items_at("kustomize.images"));
            nodes = builder.build("", &spec, nodes)?;
            self.take_notes(builder);
        }
        nodes.iter_mut().for_each(|node| add_common_metadata(node, settings));
        Ok(nodes.iter().map(Node::object).collect())
    }
}

fn release_name(key: &Key, settings: &Node) -> String {
    let name = match (settings.filled("releaseName"), settings.filled("targetNamespace")) {
        (Some(name), _) => name.text().to_owned(),
        (None, Some(namespace)) => format!("{}-{}", namespace.text(), key.name),
        (None, None) => key.name.clone(),
    };
    if name.len() <= LONGEST_NAME {
        return name;
    }
    let hash = String::from_iter(Sha256::digest(&name)[..6].iter().map(|byte| format!("{byte:02x}")));
    format!("{}-{hash}", &name[..name.floor_char_boundary(LONGEST_NAME - 13)])
}

/// The files, with one of them empty.
struct Without<'f> {
    files: &'f dyn Files,
    hidden: String,
}

impl Files for Without<'_> {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, Unread> {
        if path == self.hidden { Ok(Arc::default()) } else { self.files.read(path) }
    }

    fn is_file(&self, path: &str) -> bool {
        self.files.is_file(path)
    }

    fn is_folder(&self, path: &str) -> bool {
        self.files.is_folder(path)
    }

    fn under(&self, folder: &str) -> Result<Vec<String>, Unread> {
        self.files.under(folder)
    }
}
