//! A chart among the scenario's files, made ready to install.

use std::collections::BTreeMap;

use serde_json::Value;
use skewlab_api::{Key, json::Json};
use skewlab_manifest::{
    Source,
    folder::{self, Files},
    rendering::{self, Fault, Object, Options, Release, Rendered, Values},
};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::Cluster;

use super::{hooks::is_hook, live, printed};
use crate::{deploy::Revision, kubectl::ResourceType, renderer};

#[derive(Default)]
pub(crate) struct Chart {
    pub about: rendering::Chart,
    /// From `crds/`. They are created once, and belong to no release.
    pub crds: Vec<Value>,
    pub objects: Vec<Value>,
    pub hooks: Vec<Value>,
    /// The dependencies that are not among the files.
    pub missing: Vec<Fault>,
    /// What was passed over or assumed, a sentence each.
    pub notes: Vec<Phrase>,
}

/// Where charts are found.
#[derive(Clone, Copy)]
pub(crate) struct Shelf<'s> {
    pub files: &'s Files,
    /// The paths of charts that would otherwise have to be fetched, by name.
    pub supplied: &'s BTreeMap<String, String>,
}

/// What an upgrade keeps of the values that the release has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reuse {
    /// Those that were given, unless any are given now.
    IfNoneGiven,
    Nothing,
    /// Those that were given, under the new ones.
    Given,
    /// Those too, and the old chart's defaults in place of the new one's.
    All,
}

impl Shelf<'_> {
    /// The folder or archive at `path`. A repository's chart, such as `bitnami/thanos`, may also be supplied by name,
    /// or lie in `thanos` or `charts/thanos`, or be there as `helm pull` leaves it.
    pub fn find(self, from: &str, path: &str) -> Option<String> {
        let is_there = |place: &String| {
            folder::under(self.files, place).next().is_some()
                || (place.ends_with(".tgz") && folder::read(self.files, place).is_some())
        };
        let own = Some(folder::join(from, path)).filter(is_there);
        let name = path.rsplit('/').next().filter(|name| !path.starts_with('.') && !name.is_empty());
        let Some(name) = name.filter(|_| own.is_none()) else { return own };
        let nearby = [name.to_owned(), format!("charts/{name}")].map(|place| folder::join(from, &place));
        let is_pulled = |file: &String| {
            let mut versions = nearby.iter().filter_map(|place| file.strip_prefix(place)?.strip_prefix('-'));
            versions.any(|version| version.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit()))
        };
        let pulled = self.files.keys().map(|file| folder::join("", file)).filter(is_pulled);
        let supplied = self.supplied.get(name).cloned();
        supplied.into_iter().chain(nearby.clone()).chain(pulled).find(is_there)
    }

    pub fn how_to_supply(path: &str) -> Phrase {
        phrase!("assumed-no-chart-remedy", name = path.rsplit('/').next().unwrap_or(path))
    }

    /// The version in a folder's `Chart.yaml`. That of an archive shows only when it is rendered.
    pub fn version(self, path: &str) -> Result<Option<String>, String> {
        if path.ends_with(".tgz") {
            Ok(None)
        } else {
            printed::about(self.files, path).map(|about| Some(about.version))
        }
    }

    /// `helm template`. The cluster gives the time and the seed and, if the release is for it, what it holds.
    pub fn render(self, cluster: &mut Cluster, release: &Release) -> Result<Rendered, String> {
        if let Some(rendered) = printed::read(self.files, &release.chart)? {
            return Ok(rendered);
        }
        let purpose = if release.in_cluster { "helm" } else { "helm template" };
        let mut options = Options {
            seed: cluster.chance().draw(&[purpose, &release.namespace, &release.name]),
            now: cluster.now().seconds(),
            charts: self.supplied.clone(),
            ..Options::default()
        };
        if release.in_cluster {
            (options.live, options.api_versions) =
                (live::objects(cluster.store(), self.files), live::versions(cluster.store()));
        }
        let job = rendering::Job::Chart(release.clone());
        renderer::render(&rendering::Memory::of(self.files), &job, &options).map_err(|fault| explain(&fault))
    }

    pub fn chart(self, cluster: &mut Cluster, release: &Release) -> Result<Chart, String> {
        let Rendered { objects, unrendered, warnings, chart } = self.render(cluster, release)?;
        let notes = warnings.iter().map(|fault| phrase!("assumed-helm-remark", remark = &fault.message)).collect();
        let mut chart = Chart { about: chart.unwrap_or_default(), missing: unrendered, notes, ..Chart::default() };
        if !release.values.is_empty() && chart.about.values.is_null() {
            chart.notes.push(phrase!("assumed-helm-values"));
        }
        let key = Key::new(&release.namespace, &release.name);
        for object in &objects {
            for document in documents(object)? {
                match placed(document, &key) {
                    crd if source(object).is_some_and(|source| !source.contains("/templates/")) => chart.crds.push(crd),
                    hook if is_hook(&hook) => chart.hooks.push(hook),
                    other => chart.objects.push(claimed(other, &key)),
                }
            }
        }
        Ok(chart)
    }
}

impl Reuse {
    /// Makes a release the next revision of one that has these.
    pub fn carry_over(self, current: &Revision, revisions: usize, release: &mut Release) {
        (release.revision, release.include_crds) = (revisions as u32 + 1, false);
        let keeps = self != Self::Nothing && (self != Self::IfNoneGiven || release.values.is_empty());
        if keeps && current.values.entries().next().is_some() {
            release.values.insert(0, Values::Given(Value::clone(&current.values), None));
        }
        release.defaults = (self == Self::All).then(|| Value::clone(&current.computed)).filter(Value::is_object);
    }
}

/// The template that an object comes from, as Helm names it.
pub(super) fn source(object: &Object) -> Option<&str> {
    object.text.as_deref()?.lines().next()?.strip_prefix("# Source: ")
}

/// Helm's message, with the place if it has none, and what to do.
pub(super) fn explain(fault: &Fault) -> String {
    let place = fault.place.as_ref().map(|place| match place.at {
        rendering::At::Line { line, .. } => format!("{}:{line}", place.file),
        rendering::At::Field { .. } => place.file.clone(),
    });
    let place = place.filter(|place| !fault.message.contains(place.rsplit('/').next().unwrap_or_default()));
    let lines = [Some(fault.message.clone()), place.map(|place| format!("See {place}.")), fault.hint.clone()];
    Vec::from_iter(lines.into_iter().flatten()).join("\n")
}

/// An object as a client reads it: checked, and a `List` as its items.
fn documents(object: &Object) -> Result<Vec<Value>, String> {
    let Some(text) = &object.text else { return Ok(vec![object.value.clone()]) };
    let read = skewlab_manifest::read(&[Source::new(&object.place.file, text)]);
    match read.diagnostics.into_iter().find(|each| each.is_error()) {
        None => Ok(read.documents.into_iter().map(|document| document.into_value()).collect()),
        Some(error) => {
            let message = format!("unable to build kubernetes objects from release manifest: {}", error.message);
            Err(explain(&Fault { place: Some(object.place.clone()), message, hint: error.hint }))
        }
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
