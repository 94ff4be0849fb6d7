//! What sort of file something is, from its name and its content.

use serde_json::Value;
use skewlab_api::json::Json;
use skewlab_api::schema::{self, catalogue};
use skewlab_manifest::parse_values;

use crate::gitops;

/// In bytes. A longer file that begins like a manifest is taken for one, so that a dump is not parsed twice.
const LONG: usize = 256 << 10;

/// The starts of `apiVersion`s that no cluster serves.
const OTHER_TOOLS: [&str; 9] = [
    "skaffold/",
    "backstage.io/",
    "kind.x-k8s.io/",
    "k3d.io/",
    "kpt.dev/",
    "kustomize.config.k8s.io/",
    "builtin",
    "v1alpha",
    "v2",
];

fn ends_with_any(path: &str, endings: &[&str]) -> bool {
    let path = path.to_lowercase();
    endings.iter().any(|ending| path.ends_with(ending))
}

pub(super) fn is_terraform(path: &str) -> bool {
    ends_with_any(path, &[".tf", ".tfvars", ".tf.json", ".tfvars.json"])
}

pub(super) fn is_data(path: &str) -> bool {
    ends_with_any(path, &[".yaml", ".yml", ".json"])
}

/// What is known of a YAML or JSON file that holds objects, or that was meant to.
#[derive(Default)]
pub(super) struct Manifest {
    /// Whether it has an object of Flux or Argo CD that deploys more.
    pub delivers: bool,
    /// The clusters that its Applications go to.
    pub destinations: Vec<String>,
    /// Its workloads and what deploys them, each by kind, namespace and name.
    pub workloads: Vec<String>,
    /// Whether it certainly makes no pod and no node.
    pub is_idle: bool,
    pub is_scenario: bool,
}

impl Manifest {
    /// `None` for a file that is plainly something else.
    pub fn of(path: &str, text: &str) -> Option<Self> {
        let has_key = |key: &str| text.contains(&format!("{key}:")) || text.contains(&format!("\"{key}\""));
        if !has_key("kind") && !has_key("apiVersion") && !has_key("metadata") {
            return None;
        } else if text.len() > LONG && has_key("kind") && has_key("apiVersion") && !text.contains("\"swagger\"") {
            let is_at_top = |line: &str| line.trim_start_matches(['{', '-', ' ', '"']).starts_with("apiVersion");
            if text.lines().filter(|line| !line.starts_with('#')).take(50).any(is_at_top) {
                return Some(Self::default());
            }
        }
        let Ok(documents) = parse_values(path, text) else {
            let begins = |line: &str| {
                ["apiVersion", "kind"].iter().any(|key| line.trim_start_matches(['{', ' ', '\t', '"']).starts_with(key))
            };
            return text.lines().any(begins).then(Self::default);
        };
        let listed = documents.iter().flat_map(|each| {
            each.as_array().or(each["items"].as_array()).map_or(std::slice::from_ref(each), Vec::as_slice)
        });
        let objects = Vec::from_iter(listed.filter(|each| is_object(each)));
        if objects.is_empty() && !documents.iter().any(is_object) {
            return None;
        }
        let id = |object: &&Value| {
            [&object["kind"], &object["metadata"]["namespace"], &object["metadata"]["name"]].map(Json::text).join("/")
        };
        let is_workload =
            |object: &&&Value| schema::pod_spec_path(&object["kind"].text()).is_some() || gitops::delivers(object);
        let applications = objects.iter().filter(|object| gitops::delivers(object) && object["kind"] == "Application");
        Some(Self {
            delivers: objects.iter().any(|object| gitops::delivers(object)),
            destinations: applications.map(|object| gitops::destination(object)).collect(),
            workloads: objects.iter().filter(is_workload).map(id).collect(),
            is_idle: objects.iter().all(|object| is_idle(object)),
            is_scenario: objects.iter().any(|object| object["kind"] == "Scenario"),
        })
    }
}

/// An object that lacks its `apiVersion` or its `kind` is a broken manifest, and not something else.
fn is_object(value: &Value) -> bool {
    let has = |key: &str| !value[key].is_null();
    let version = value["apiVersion"].text();
    let is_for_another_tool =
        value["apiVersion"].is_number() || OTHER_TOOLS.iter().any(|start| version.starts_with(start));
    let signs = [has("apiVersion"), value["kind"].is_string(), has("metadata"), has("spec")];
    !is_for_another_tool && signs.into_iter().filter(|sign| *sign).count() >= 2
}

fn is_idle(object: &Value) -> bool {
    let kind = object["kind"].text();
    let is_built_in = catalogue::find(&kind).is_some_and(|known| object["apiVersion"] == known.api_version);
    is_built_in && kind != "Node" && schema::pod_spec_path(&kind).is_none()
}
