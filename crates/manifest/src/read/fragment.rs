//! Says what a document is, when it is not a Kubernetes object.

use serde_json::{Map, Value};
use skewlab_api::schema::catalogue;
use skewlab_api::spelling::closest;
use skewlab_api::validate::stray_character;

const OF_POD_SPEC: &[&str] = &[
    "affinity",
    "containers",
    "initContainers",
    "nodeAffinity",
    "nodeSelector",
    "podAffinity",
    "podAntiAffinity",
    "priorityClassName",
    "tolerations",
    "topologySpreadConstraints",
    "volumes",
];
const WHOLE_OBJECT: &str = "Paste the whole object, from `apiVersion` and `kind` down.";

/// The message and the hint for a value that lacks `kind` or `apiVersion`.
pub(super) fn explain(value: &Value) -> (String, String) {
    let fragment = |what: &str| format!("this is a fragment, not a whole object: {what} with no `kind`");
    match value {
        Value::Object(fields) => match fields.get("kind").and_then(Value::as_str).filter(|kind| !kind.is_empty()) {
            Some(kind) => {
                let version = catalogue::find(kind).map_or("...", |built_in| built_in.api_version);
                let hint = misspelt(fields, "apiVersion").unwrap_or_else(|| format!("Add `apiVersion: {version}`."));
                (format!("this {kind} has no `apiVersion`"), hint)
            }
            None => (fragment("a map"), misspelt(fields, "kind").unwrap_or_else(|| guess(fields).into())),
        },
        Value::Array(items) if items.iter().any(|item| item.get("kind").is_some()) => (
            "this is a bare list of objects, which kubectl does not read".into(),
            "Separate the objects with `---`, or put them under `items` in a `kind: List`.".into(),
        ),
        Value::Array(_) => (fragment("a list"), WHOLE_OBJECT.into()),
        _ => {
            let text = value.as_str().unwrap_or_default();
            let hint = match stray_character(text) {
                Some((_, hint)) => hint,
                None if text.starts_with("NAME") => "This is kubectl's table. Add `-o yaml` to the command.".into(),
                None => "Paste manifests as YAML or JSON, or make this text a comment with `#`.".into(),
            };
            ("this is plain text, not a Kubernetes object with a `kind`".into(), hint)
        }
    }
}

fn misspelt(fields: &Map<String, Value>, wanted: &str) -> Option<String> {
    let found = closest(wanted, fields.keys().map(|key| key.trim()))?;
    let stray = fields.keys().filter(|key| key.trim() == found).find_map(|key| stray_character(key));
    Some(match stray {
        Some((_, hint)) => hint,
        None if found == wanted => format!("Give `{wanted}` a value, which must be a string."),
        None => format!("Write `{found}` as `{wanted}`."),
    })
}

fn guess(fields: &Map<String, Value>) -> &'static str {
    let has = |names: &[&str]| names.iter().any(|name| fields.contains_key(*name));
    if fields.keys().all(|key| key.starts_with(|c: char| c.is_ascii_digit())) && !fields.is_empty() {
        "The lines seem to have been copied with their numbers. Remove those."
    } else if has(&["replicaCount", "fullnameOverride", "nameOverride", "global"]) {
        "These look like a Helm chart's values. Give the chart's folder, and these with -f."
    } else if has(OF_POD_SPEC) {
        "It looks like part of a pod spec. Put it in a Deployment under `spec.template.spec`, or in a Pod under `spec`."
    } else if has(&["Name", "Labels"]) {
        "This looks like the output of `kubectl describe`. Paste that of `kubectl get -o yaml`."
    } else if has(&["services"]) {
        "This looks like a Docker Compose file, which Kubernetes does not read."
    } else if has(&["resources", "bases", "patches"]) && !fields.get("resources").is_some_and(Value::is_object) {
        "This looks like a kustomization. Paste what `kubectl kustomize` prints for it."
    } else if has(&["apiVersion"]) {
        "Add `kind`, level with `apiVersion`."
    } else {
        WHOLE_OBJECT
    }
}

pub(super) fn unknown_kind_hint(kind: &str) -> String {
    match (kind, stray_character(kind)) {
        (_, Some((_, hint))) => hint,
        ("PodSecurityPolicy", _) => "Kubernetes dropped this kind in 1.25. Remove the object.".into(),
        ("Config", _) => "This is a kubeconfig, which holds credentials and no objects. Remove it.".into(),
        _ => "Kubernetes 1.34 has no such kind. A custom resource's `apiVersion` begins with its own domain.".into(),
    }
}
