//! Argo CD's ApplicationSet, as far as the files can tell what it generates.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use skewlab_api::json::Json;
use skewlab_manifest::folder::join;
use skewlab_manifest::parse_value;
use skewlab_manifest::rendering::{Fault, Object};

use super::cluster::Key;
use super::glob::glob;
use super::{Follower, MOST_DELIVERIES};
use crate::kustomize::{Budget, Remote};
use crate::tree::{Data, Node, Scalar};

/// What the set uses that Skewlab cannot evaluate.
type Unsupported = String;

impl Follower<'_> {
    pub(super) fn application_set(&mut self, key: &Key, set: &Node) -> Result<Vec<Object>, Fault> {
        self.applications(key, set).or_else(|what| {
            let message = format!("ApplicationSet {} uses {what}, which Skewlab cannot evaluate", key.name);
            self.miss(set, message, "Give Skewlab the output of `argocd appset generate -o yaml` in its place.");
            Ok(Vec::new())
        })
    }

    fn applications(&mut self, key: &Key, set: &Node) -> Result<Vec<Object>, Unsupported> {
        if set.at("spec.templatePatch").is_some() {
            return Err("templatePatch".into());
        }
        let template = set.at("spec.template").ok_or("no template")?;
        let (mut applications, mut budget) = (Vec::new(), Budget::default());
        for generator in set.items_at("spec.generators") {
            for parameters in self.generate(generator, set)? {
                let mut application = budget.copy(template, 0, &set.origin).map_err(|fault| fault.message)?;
                fill(&mut application, &parameters, &mut budget)?;
                application.set_text("apiVersion", set.text_at("apiVersion"));
                application.set_text("kind", "Application");
                application.entry("metadata", Data::MAP).set_text("namespace", &key.namespace);
                applications.push(application.object());
            }
        }
        Ok(applications)
    }

    fn generate(&mut self, generator: &Node, set: &Node) -> Result<Vec<Value>, Unsupported> {
        let [(name, settings)] = generator.entries() else { return Err("a generator with a selector".into()) };
        let is_given = |field: &&str| settings.at(field).is_some_and(|value| !value.is_empty());
        if let Some(field) = ["template", "elementsYaml", "pathParamPrefix", "values"].into_iter().find(is_given) {
            return Err(format!("{field} in a generator"));
        }
        match (name.as_str(), settings.items_at("generators")) {
            ("list", _) => Ok(settings.items_at("elements").iter().map(Node::value).collect()),
            ("git", _) => self.generate_from_git(settings, set),
            ("matrix", [first, second]) => {
                let mut all = Vec::new();
                for outer in self.generate(first, set)? {
                    let mut second = second.clone();
                    fill(&mut second, &outer, &mut Budget::default())?;
                    for mut inner in self.generate(&second, set)? {
                        inner.fields_mut().extend(outer.entries().map(|(key, value)| (key.clone(), value.clone())));
                        all.push(inner);
                    }
                    if all.len() > MOST_DELIVERIES {
                        return Err(format!("a matrix past the limit of {MOST_DELIVERIES} applications"));
                    }
                }
                Ok(all)
            }
            (other, _) => Err(format!("the {other} generator")),
        }
    }

    fn generate_from_git(&mut self, settings: &Node, set: &Node) -> Result<Vec<Value>, Unsupported> {
        let is_for_files = settings.at("directories").is_none();
        let rules = settings.items_at(if is_for_files { "files" } else { "directories" });
        let (excluded, included): (Vec<_>, Vec<_>) = rules.iter().partition(|rule| rule.is_set("exclude"));
        let matches = |rule: &Node, path: &str| {
            glob(&join("", rule.text_at("path")), if is_for_files { "." } else { "[^/]" })
                .is_some_and(|it| it.is_match(path))
        };
        let mut found = BTreeSet::new();
        for rule in included {
            let fixed = rule.text_at("path").split(['*', '?', '[', '{']).next().unwrap_or("");
            let (url, folder) = (settings.text_at("repoURL"), fixed.rsplit_once('/').map_or("", |(folder, _)| folder));
            let remote = Remote::git(url, settings.text_at("revision"), folder);
            let Some(place) = self.find(&remote, url, folder, set).map_err(|fault| fault.message)? else { continue };
            let files = self.files.visible(&place.path).unwrap_or_default();
            let files = files.iter().map(|file| file[place.root.len()..].trim_start_matches('/'));
            let folders = files.clone().flat_map(|file| file.match_indices('/').map(|(end, _)| &file[..end]));
            let paths: BTreeSet<_> = if is_for_files { files.collect() } else { folders.collect() };
            let paths = paths
                .into_iter()
                .filter(|path| matches(rule, path) && !excluded.iter().any(|rule| matches(rule, path)));
            found.extend(paths.map(|path| (path.to_owned(), join(&place.root, path))));
        }
        let mut all = Vec::new();
        for (path, whole) in found {
            let (folder, file) =
                if is_for_files { path.rsplit_once('/').unwrap_or((".", &path)) } else { (&*path, "") };
            let content =
                if is_for_files { parse_value(&self.files.text(&whole).unwrap_or_default()) } else { Ok(json!({})) };
            let content = content.map_err(|_| format!("the broken file {whole}"))?;
            for mut parameters in content.as_array().cloned().unwrap_or_else(|| vec![content]) {
                parameters.fields_mut().insert("path".into(), path_parameters(folder, file));
                all.push(parameters);
            }
        }
        Ok(all)
    }
}

fn path_parameters(folder: &str, file: &str) -> Value {
    let normalized = |name: &str| name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
    let base = folder.rsplit('/').next().unwrap_or("");
    json!({
        "path": folder, "basename": base, "basenameNormalized": normalized(base),
        "filename": file, "filenameNormalized": normalized(file), "segments": Vec::from_iter(folder.split('/')),
    })
}

fn fill(node: &mut Node, parameters: &Value, budget: &mut Budget) -> Result<(), Unsupported> {
    node.items_mut().iter_mut().try_for_each(|item| fill(item, parameters, budget))?;
    node.entries_mut().try_for_each(|(_, child)| fill(child, parameters, budget))?;
    let (mut rest, mut text) = (node.text(), String::new());
    while let Some((before, (action, after))) = rest.split_once("{{").and_then(|(a, b)| Some((a, b.split_once("}}")?)))
    {
        let value = parameter(action.trim(), parameters).ok_or_else(|| format!("{{{{{action}}}}}"))?;
        budget.bytes(value.len(), &node.origin).map_err(|fault| fault.message)?;
        text = text + before + &value;
        rest = after;
    }
    if rest.len() < node.text().len() {
        node.data = Data::Scalar(Scalar::string(text + rest));
    }
    Ok(())
}

/// `a.b`, `.a.b`, `path[1]` or `index .a.b 1`.
fn parameter(action: &str, parameters: &Value) -> Option<String> {
    let path = match action.strip_prefix("index ") {
        Some(indexed) => indexed.replace(' ', ".").replace('"', ""),
        None => action.replace("path[", "path.segments.").replace(']', ""),
    };
    let path = path.trim_start_matches('.');
    let value = parameters.get(path).or_else(|| parameters.pointer(&format!("/{}", path.replace('.', "/"))))?;
    let value = if path == "path" && value.is_object() { &value["path"] } else { value };
    (!value.is_object() && !value.is_array()).then(|| value.text())
}
