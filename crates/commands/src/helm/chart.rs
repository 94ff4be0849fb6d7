//! A chart: a folder of the scenario's files, with templates that are already rendered.

use serde_json::Value;
use skewlab_api::{Key, json::Json, sorting::Sort};
use skewlab_manifest::{
    Source,
    folder::{self, Files},
};
use skewlab_phrase::{Phrase, phrase};

use super::hooks::is_hook;
use crate::kubectl::ResourceType;

/// Of the kinds that Helm sorts, those whose order can change a placement. Others go last.
const INSTALL_ORDER: &str = "PriorityClass Namespace ResourceQuota LimitRange PodDisruptionBudget StorageClass \
    PersistentVolume PersistentVolumeClaim Service DaemonSet Pod ReplicationController ReplicaSet Deployment \
    HorizontalPodAutoscaler StatefulSet Job CronJob";

#[derive(Default)]
pub(crate) struct Chart {
    pub name: String,
    pub version: String,
    pub app_version: String,
    pub objects: Vec<Value>,
    pub hooks: Vec<Value>,
    /// What was passed over or assumed, a sentence each.
    pub notes: Vec<Phrase>,
}

impl Chart {
    /// The folder at `path` or, for a chart of a repository such as `bitnami/thanos`, `thanos` or `charts/thanos`.
    pub fn find(files: &Files, from: &str, path: &str) -> Option<String> {
        let name = path.rsplit('/').next().filter(|name| !path.starts_with('.') && !name.is_empty());
        let places = [path.to_owned()]
            .into_iter()
            .chain(name.into_iter().flat_map(|name| [name.to_owned(), format!("charts/{name}")]));
        places.map(|place| folder::join(from, &place)).find(|place| folder::under(files, place).next().is_some())
    }

    pub fn how_to_supply(path: &str) -> Phrase {
        let name = path.rsplit('/').next().unwrap_or(path);
        phrase!("assumed-no-chart-remedy", name = name)
    }

    pub fn read(files: &Files, path: &str, release: &Key) -> Result<Self, String> {
        let about =
            folder::read(files, &folder::join(path, "Chart.yaml")).map(skewlab_manifest::parse_value).transpose();
        let about = about.map_err(|error| format!("cannot load Chart.yaml: {}", error.message))?.unwrap_or_default();
        let mut chart = Self {
            name: about["name"].text_or(path.rsplit('/').next().unwrap_or_default()),
            version: about["version"].text_or("0.1.0"),
            app_version: about["appVersion"].text(),
            ..Self::default()
        };
        for document in read_templates(files, path)? {
            if is_hook(&document) {
                chart.hooks.push(placed(document, release));
            } else {
                chart.objects.push(claimed(placed(document, release), release));
            }
        }
        let rank =
            |object: &Value| INSTALL_ORDER.split(' ').position(|kind| object["kind"] == kind).unwrap_or(usize::MAX);
        chart.objects.order_by_key(rank);
        Ok(chart)
    }
}

fn read_templates(files: &Files, path: &str) -> Result<Vec<Value>, String> {
    let has_templates =
        folder::under(files, path).any(|(name, _)| name == "Chart.yaml" || name.starts_with("templates/"));
    let is_template = |name: &str| {
        let is_placed =
            if has_templates { name.split('/').any(|part| part == "templates") } else { !name.starts_with("values") };
        is_placed && [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending))
    };
    let templates = folder::under(files, path).filter(|(name, _)| is_template(name));
    let sources: Vec<_> = templates.map(|(name, text)| Source::new(folder::join(path, &name), text)).collect();
    let read = skewlab_manifest::read(&sources);
    // Rendered output may hold `{{` in a ConfigMap or an alerting rule, but it no longer speaks of Helm's own objects.
    let is_unrendered = |line: &str| {
        line.split("{{").skip(1).any(|action| {
            read.has_errors() || [".Values", ".Release", ".Chart", "include "].iter().any(|word| action.contains(word))
        })
    };
    for source in &sources {
        if let Some(index) =
            source.text.lines().position(|line| !line.trim_start().starts_with('#') && is_unrendered(line))
        {
            return Err(format!(
                "{}:{} has `{{{{`, and Skewlab does not render templates. Run `helm template` with your values, and use \
                 what it prints as the chart's template",
                source.name,
                index + 1
            ));
        }
    }
    match read.diagnostics.iter().find(|each| each.is_error()) {
        Some(error) => Err(format!("unable to build kubernetes objects from release manifest: {error}")),
        None => Ok(read.documents.into_iter().map(|document| document.value).collect()),
    }
}

/// The marks by which Helm knows a release's objects: where each goes, its key and its value.
pub(super) fn ownership(release: &Key) -> [(&'static str, &'static str, &str); 3] {
    [
        ("labels", "app.kubernetes.io/managed-by", "Helm"),
        ("annotations", "meta.helm.sh/release-name", &release.name),
        ("annotations", "meta.helm.sh/release-namespace", &release.namespace),
    ]
}

/// The object in its namespace.
fn placed(mut object: Value, release: &Key) -> Value {
    if ResourceType::of_json(&object).namespaced {
        *object.at_mut("metadata.namespace") = object["metadata"]["namespace"].text_or(&release.namespace).into();
    } else {
        object.at_mut("metadata").fields_mut().remove("namespace");
    }
    object
}

/// The object with the release's marks.
fn claimed(mut object: Value, release: &Key) -> Value {
    for (field, key, value) in ownership(release) {
        object.at_mut("metadata").at_mut(field).fields_mut().insert(key.to_owned(), value.into());
    }
    object
}
