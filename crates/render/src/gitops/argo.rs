//! Argo CD's Application.

use serde_json::Value;
use skewlab_api::json::Json;
use skewlab_manifest::folder::join;
use skewlab_manifest::rendering::{Fault, Object, Release, SetAs, Values};

use super::Follower;
use super::cluster::{Key, group_of};
use super::flux::{append, set_image};
use super::glob::glob;
use super::sources::Found;
use crate::kustomize::{self, Builder, Remote};
use crate::tree::read::Text;
use crate::tree::{Data, Node};

pub(crate) const IN_CLUSTER: &str = "in-cluster";

/// The cluster that an Application goes to.
pub(crate) fn destination(application: &Value) -> String {
    let destination = &application["spec"]["destination"];
    let server = destination["server"].text_or(&destination["name"].text_or(IN_CLUSTER));
    if server.contains("//kubernetes.default") {
        IN_CLUSTER
    } else {
        server.trim_start_matches("https://").trim_end_matches('/')
    }
    .into()
}

fn sources(application: &Node) -> Vec<&Node> {
    let several = Vec::from_iter(application.items_at("spec.sources"));
    let one = application.at("spec.source").or(application.at("spec.sourceHydrator.drySource"));
    if several.is_empty() { one.into_iter().collect() } else { several }
}

fn remote(source: &Node, path: &str) -> Remote {
    Remote::git(source.text_at("repoURL"), source.text_at("targetRevision"), path)
}

impl Follower<'_> {
    pub(super) fn application(&mut self, key: &Key, application: &Node) -> Result<Vec<Object>, Fault> {
        let mut objects = Vec::new();
        for source in sources(application) {
            objects.extend(self.source(key, application, source)?);
        }
        if sources(application).is_empty() {
            self.miss(application, format!("Application {} has no source", key.name), "Argo CD refuses it.");
        }
        let namespace = application.text_at("spec.destination.namespace");
        objects.iter_mut().for_each(|object| self.cluster.place_in(object, namespace));

        // An app of apps goes to the cluster that has Argo CD, wherever its apps go.
        let stays_with_argo = |object: &Object| {
            let kind = object.value["kind"].text();
            group_of(&object.value) == "argoproj.io" && kind.starts_with("App")
                || matches!(&*kind, "Namespace" | "Secret")
        };
        if !objects.iter().all(stays_with_argo) && !self.is_surveying {
            let (wanted, chosen) = (destination(&application.value()), &mut self.destination);
            if *chosen.get_or_insert_with(|| wanted.clone()) != wanted {
                let others = chosen.as_deref().unwrap_or("");
                let message =
                    format!("Application {} goes to the cluster {wanted}, and others go to {others}", key.name);
                self.miss(
                    application,
                    message,
                    "Skewlab has one cluster at a time. Give it that Application or its path alone.",
                );
                return Ok(Vec::new());
            }
        }
        if application
            .items_at("spec.syncPolicy.syncOptions")
            .iter()
            .any(|option| option.text() == "CreateNamespace=true")
        {
            objects.splice(..0, self.new_namespace(namespace, application));
        }
        Ok(objects)
    }

    fn source(&mut self, key: &Key, application: &Node, source: &Node) -> Result<Vec<Object>, Fault> {
        let (url, path, version) =
            (source.text_at("repoURL"), source.text_at("path"), source.text_at("targetRevision"));
        let chart = match (source.filled("chart"), url.contains("://")) {
            (Some(chart), true) => Some(Remote::chart(url, chart.text(), version)),
            (Some(chart), false) => Some(Remote::chart(&format!("oci://{url}"), chart.text(), version)),
            (None, _) if path.is_empty() && source.filled("ref").is_some() => return Ok(Vec::new()),
            (None, _) => url
                .rsplit_once('/')
                .filter(|_| url.starts_with("oci://"))
                .map(|(at, name)| Remote::chart(at, name, version)),
        };
        let found = match &chart {
            Some(chart) => self.supplied(chart, application),
            None => self.find(&remote(source, path), url, path, application)?,
        };
        let (Some(found), name) = (found, &key.name) else {
            // Its values files belong to it all the same.
            return if self.is_surveying { self.mention_values(application, source) } else { Ok(Vec::new()) };
        };
        let source = &self.with_overrides(source, &found.path, name)?;
        if source.at("plugin").is_some() && !self.is_surveying {
            let message = format!("Application {name} is made by a plugin, and Skewlab runs no programs");
            self.miss(application, message, &format!("Give Skewlab the output of `argocd app manifests {name}`."));
            Ok(Vec::new())
        } else if chart.is_some()
            || self.files.is_file(&join(&found.path, "Chart.yaml")) && source.at("kustomize").is_none()
        {
            self.chart_source(name, application, source, &found)
        } else if source.at("directory").is_none_or(Node::is_empty)
            && !kustomize::files_in(self.files, &found.path).is_empty()
        {
            self.kustomize_source(source, &found.path)
        } else {
            self.directory_source(application, source, &found.path)
        }
    }

    fn mention_values(&mut self, application: &Node, source: &Node) -> Result<Vec<Object>, Fault> {
        for file in source.items_at("helm.valueFiles").iter().filter(|file| file.text().starts_with('$')) {
            let nowhere = Found { root: String::new(), path: String::new() };
            self.values_file(application, file.text(), &nowhere)?
                .into_iter()
                .for_each(|path| _ = self.files.read(&path));
        }
        Ok(Vec::new())
    }

    /// The folder may hold files that change the Application's settings, as Image Updater writes them.
    fn with_overrides(&self, source: &Node, folder: &str, name: &str) -> Result<Node, Fault> {
        let mut source = source.clone();
        for path in
            [".argocd-source.yaml".into(), format!(".argocd-source-{name}.yaml")].map(|file| join(folder, &file))
        {
            let text = self.files.is_file(&path).then(|| self.files.text(&path).ok()).flatten().unwrap_or_default();
            for file in Text::of_file(&path, text).settings()? {
                for (tool, settings) in file.entries() {
                    settings
                        .entries()
                        .iter()
                        .for_each(|(key, value)| source.entry(tool, Data::MAP).set(key, value.clone()));
                }
            }
        }
        Ok(source)
    }

    fn chart_source(
        &mut self,
        name: &str,
        application: &Node,
        source: &Node,
        found: &Found,
    ) -> Result<Vec<Object>, Fault> {
        let none = Node::map(source.origin.key("helm"));
        let settings = source.at("helm").unwrap_or(&none);
        let namespace = settings.filled("namespace").or(application.filled("spec.destination.namespace"));
        let mut release = Release {
            name: settings.filled("releaseName").map_or(name, Node::text).into(),
            namespace: namespace.map_or("default", Node::text).into(),
            include_crds: !settings.is_set("skipCrds"),
            kube_version: settings.filled("kubeVersion").map(|version| version.text().into()),
            skip_schema: settings.is_set("skipSchemaValidation"),
            ..Release::of(&found.path)
        };
        for file in settings.items_at("valueFiles") {
            let Some(path) = self.values_file(application, file.text(), found)? else { return Ok(Vec::new()) };
            if self.files.is_file(&path) || !settings.is_set("ignoreMissingValueFiles") {
                release.values.push(Values::File(path));
            }
        }
        match (settings.at("valuesObject"), settings.filled("values")) {
            (Some(values), _) => release.values.extend(values.as_values()),
            (None, Some(text)) => release.values.extend(self.values_in(text)?),
            (None, None) => {}
        }
        for parameter in settings.items_at("parameters") {
            let (how, value) = (
                if parameter.is_set("forceString") { SetAs::String } else { SetAs::Typed },
                parameter.text_at("value"),
            );
            let is_list = value.starts_with('{') && value.ends_with('}');
            let value = if is_list { value.into() } else { value.replace("\\,", ",").replace(',', "\\,") };
            let value = value.replace("$ARGOCD_APP_NAMESPACE", &release.namespace).replace("$ARGOCD_APP_NAME", name);
            release.values.push(Values::Set(how, format!("{}={value}", parameter.text_at("name"))));
        }
        for parameter in settings.items_at("fileParameters") {
            let Some(path) = self.values_file(application, parameter.text_at("path"), found)? else {
                return Ok(Vec::new());
            };
            release.values.push(Values::Set(SetAs::File, format!("{}={path}", parameter.text_at("name"))));
        }
        self.render_chart(self.files, release, settings.items_at("apiVersions"))
    }

    /// A path leads from the chart, from the root if it begins with a slash, or from the source that `$name` names.
    fn values_file(&mut self, application: &Node, path: &str, chart: &Found) -> Result<Option<String>, Fault> {
        if let Some(remote) = Remote::of_entry(path) {
            return Ok(self.supplied(&remote, application).map(|found| found.path));
        }
        let Some((name, inside)) = path.strip_prefix('$').and_then(|path| path.split_once('/')) else {
            return Ok(Some(join(if path.starts_with('/') { &chart.root } else { &chart.path }, path)));
        };
        let source = sources(application).into_iter().find(|source| source.text_at("ref") == name);
        let source = source
            .ok_or_else(|| application.origin.fault(format!("no source has the ref {name} that {path} names")))?;
        // The file itself may be optional, so its top folder shows whether this is the repository.
        let top = inside.split('/').next().unwrap_or("");
        let found = self.find(&remote(source, top), source.text_at("repoURL"), top, application)?;
        Ok(found.map(|found| join(&found.root, inside)))
    }

    fn kustomize_source(&mut self, source: &Node, folder: &str) -> Result<Vec<Object>, Fault> {
        let mut builder = Builder::new(self.files, self.options);
        let mut spec = builder.kustomization(folder)?;
        source.at("kustomize").into_iter().for_each(|settings| amend(&mut spec, settings));
        let nodes = builder.build(folder, &spec, Vec::new())?;
        self.take_notes(builder);
        Ok(nodes.iter().map(Node::object).collect())
    }

    fn directory_source(&mut self, application: &Node, source: &Node, folder: &str) -> Result<Vec<Object>, Fault> {
        let [include, exclude] =
            ["directory.include", "directory.exclude"].map(|field| glob(source.filled(field)?.text(), "."));
        let unread = |path: &str, why| application.origin.fault(format!("cannot read {path}: {why}"));
        let mut objects = Vec::new();
        for path in self.files.under(folder).map_err(|why| unread(folder, why))? {
            let inside = path[folder.len()..].trim_start_matches('/');
            let matches = |pattern: &regex_lite::Regex| pattern.is_match(inside);
            let is_in_reach = source.is_set("directory.recurse") || !inside.contains('/');
            if !is_in_reach || !include.as_ref().is_none_or(matches) || exclude.as_ref().is_some_and(matches) {
                continue;
            } else if path.ends_with(".jsonnet") {
                let hint = "Give Skewlab the output of `argocd app manifests`.";
                self.miss(application, format!("{path} is Jsonnet, which Skewlab cannot evaluate"), hint);
            } else if [".yaml", ".yml", ".json"].iter().any(|end| path.ends_with(end)) {
                let text = self.files.text(&path).map_err(|why| unread(&path, why))?;
                // As in Argo CD, a file that does not look like a manifest is passed over.
                if text.contains("apiVersion") && text.contains("kind") && !text.contains("+argocd:skip-file-rendering")
                {
                    let documents = Text::of_file(&path, text).settings()?;
                    let listed = documents
                        .iter()
                        .flat_map(|each| each.at("items").map_or(std::slice::from_ref(each), Node::items));
                    objects.extend(
                        listed.filter(|each| each.at("metadata").and(each.at("kind")).is_some()).map(Node::object),
                    );
                }
            }
        }
        Ok(objects)
    }
}

/// What Argo CD does with `kustomize edit` before it builds.
fn amend(spec: &mut Node, settings: &Node) {
    for field in ["namePrefix", "nameSuffix", "namespace"] {
        settings.filled(field).into_iter().for_each(|value| spec.set(field, value.clone()));
    }
    for field in ["patches", "components", "replicas"] {
        append(spec, field, settings.items_at(field));
    }
    for (key, value) in settings.entries_at("commonAnnotations") {
        spec.entry("commonAnnotations", Data::MAP).set(key, value.clone());
    }
    if let Some(pairs) = settings.at("commonLabels") {
        let mut labels = Node::map(pairs.origin.clone());
        labels.set("pairs", pairs.clone());
        labels.set_text("includeSelectors", (!settings.is_set("labelWithoutSelector")).to_string());
        labels.set_text("includeTemplates", settings.text_at("labelIncludeTemplates"));
        append(spec, "labels", [&labels]);
    }
    for image in settings.items_at("images") {
        let (old, new) = image.text().split_once('=').unwrap_or((image.text(), image.text()));
        let ((name, ..), (new_name, tag, digest)) = (kustomize::split_image(old), kustomize::split_image(new));
        let mut entry = Node::map(image.origin.clone());
        let fields = [("name", name), ("newName", new_name), ("newTag", tag), ("digest", digest)];
        fields
            .into_iter()
            .filter(|(_, text)| !matches!(*text, "" | "*"))
            .for_each(|(key, text)| entry.set_text(key, text));
        set_image(spec, &entry);
    }
}
