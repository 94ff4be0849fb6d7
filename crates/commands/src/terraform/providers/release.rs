//! `helm_release`.

use std::time::Duration;

use skewlab_api::Key;
use skewlab_phrase::phrase;
use skewlab_sim::Cluster;
use skewlab_terraform::{Done, Error, Request, Value};

use super::{Job, World, at_once, text};
use crate::{
    deploy::Releases,
    helm::{Chart, Operation, Settings},
};

fn key_of(attributes: &Value) -> Key {
    Key::new(text(&attributes["namespace"]), text(&attributes["name"]))
}

fn is_on(attributes: &Value, name: &str) -> bool {
    attributes[name].truth() == Some(true)
}

pub(super) fn read(releases: &Releases, attributes: &Value) -> Option<Value> {
    let key = key_of(attributes);
    let revisions = &releases.get(&key)?.revisions;
    let (latest, mut read) = (revisions.last()?, attributes.clone());
    let facts = [
        ("chart", latest.chart.as_str()),
        ("name", &key.name),
        ("namespace", &key.namespace),
        ("version", &latest.version),
    ];
    let mut metadata = Value::map(facts);
    metadata.insert("revision", revisions.len());
    read.insert("metadata", metadata);
    read.insert("id", key.name.as_str());
    read.insert("status", latest.status.to_string());
    if !latest.version.is_empty() {
        read.insert("version", latest.version.as_str());
    }
    Some(read)
}

/// `None` for a chart that is only in a repository.
fn chart(world: &World, arguments: &Value) -> Result<Option<Chart>, Error> {
    let path = text(&arguments["chart"]);
    let read = match Chart::find(world.files, world.folder, &path) {
        Some(folder) => Chart::read(world.files, &folder, &key_of(arguments)).map(Some),
        None if path.starts_with('.') => {
            Err(format!("path {path:?} not found. {}", Chart::how_to_supply(&path).english()))
        }
        None => Ok(None),
    };
    read.map_err(|why| Error::new("Error loading chart", why))
}

/// A folder's chart has the version in its Chart.yaml. Terraform sees no other change to the folder.
pub(super) fn prepare(world: &World, arguments: &mut Value) -> Result<(), Error> {
    if arguments["chart"].text().is_some()
        && let Some(chart) = chart(world, arguments)?.filter(|_| arguments["version"].is_null())
    {
        arguments.insert("version", chart.version);
    }
    Ok(())
}

fn settings(attributes: &Value) -> Settings {
    Settings {
        wait: is_on(attributes, "wait"),
        wait_for_jobs: is_on(attributes, "wait_for_jobs"),
        timeout: Duration::from_secs(attributes["timeout"].whole().unwrap_or_default().unsigned_abs()),
        atomic: is_on(attributes, "atomic"),
        no_hooks: is_on(attributes, "disable_webhooks"),
        take_ownership: is_on(attributes, "take_ownership"),
    }
}

fn uninstall(cluster: &mut Cluster, releases: &mut Releases, before: &Value) -> Job {
    let Ok(mut operation) = Operation::uninstall(cluster, releases, &key_of(before), settings(before)) else {
        return at_once(Done::default());
    };
    Box::new(move |cluster, releases| {
        let error = operation.poll(cluster, releases)?.err().map(|why| Error::new("Error uninstalling release", why));
        Some(Done { error, ..Done::default() })
    })
}

pub(super) fn start(world: &mut World, request: &Request) -> Result<Job, Error> {
    let Some(after) = request.after.cloned() else {
        return Ok(uninstall(world.cluster, world.releases, request.before.unwrap_or(&Value::Null)));
    };
    let (key, path) = (key_of(&after), text(&after["chart"]));
    let mut chart = chart(world, &after)?.unwrap_or_else(|| {
        let note = phrase!("assumed-no-chart", path = &path, remedy = Chart::how_to_supply(&path));
        Chart { name: path.clone(), notes: vec![note], ..Chart::default() }
    });
    chart.version = after["version"].text().unwrap_or(chart.version);
    if !chart.objects.is_empty()
        && ["values", "set", "set_list", "set_sensitive"].iter().any(|name| !after[name].is_null())
    {
        chart.notes.push(phrase!("assumed-helm-values"));
    }
    let mut warnings: Vec<_> =
        chart.notes.iter().map(|note| Error::new("What Skewlab assumed", note.english())).collect();

    let (is_new, is_version_2) = (request.before.is_none(), world.uses_helm_provider_2);
    let refused = move |why: String| match (is_version_2, is_new) {
        (true, _) => Error::new(why, ""),
        (false, true) => Error::new("installation failed", why),
        (false, false) => Error::new("Error upgrading chart", format!("Upgrade failed: {why}")),
    };
    let has_failed = read(world.releases, &after).map(|live| live["status"] == "failed".into());
    let takes_over =
        has_failed.is_some_and(|has_failed| is_on(&after, "upgrade_install") || has_failed && is_on(&after, "replace"));
    let begin = if is_new && !takes_over { Operation::install } else { Operation::upgrade };
    let mut operation = begin(world.cluster, world.releases, &key, chart, settings(&after)).map_err(refused)?;
    Ok(Box::new(move |cluster, releases| {
        let (outcome, live) = (operation.poll(cluster, releases)?, read(releases, &after));
        let (attributes, error) = match outcome {
            Ok(()) => (live, None),
            Err(why) if is_new && live.is_some() => {
                let warning = format!(
                    "Helm release {:?} was created but has a failed status. Use the `helm` command to investigate the \
                     error, correct it, then run Terraform again.",
                    key.name
                );
                warnings.push(Error::new(warning, ""));
                // Version 2 keeps the release as tainted. Version 3 forgets it, so its name is then in use.
                if is_version_2 {
                    (live, Some(refused(why)))
                } else {
                    (None, Some(Error::new("Helm release error", why)))
                }
            }
            Err(why) => (None, Some(refused(why))),
        };
        Some(Done { attributes, warnings: std::mem::take(&mut warnings), error })
    }))
}
