//! What a template can learn of the cluster, through `lookup` and `.Capabilities`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use skewlab_api::{Object, json::Json};
use skewlab_manifest::folder::Files;
use skewlab_sim::Store;

/// The objects of the kinds that a chart may ask for. An archive may ask for any, though none asks for pods.
pub(super) fn objects(store: &Store, files: &Files) -> Vec<Value> {
    let has_archive = files.keys().any(|name| name.ends_with(".tgz"));
    if !has_archive && !files.values().any(|text| text.contains("lookup")) {
        return Vec::new();
    }
    let wants_pods = files.values().any(|text| text.contains("lookup") && text.contains("\"Pod\""));
    let wanted = store.all().filter(|object| wants_pods || !matches!(object, Object::Pod(_)));
    wanted.map(|object| as_served(object.to_json())).collect()
}

/// The server moves a Secret's `stringData` into its `data`.
fn as_served(mut object: Value) -> Value {
    if object["kind"] == "Secret" {
        let plain = object.fields_mut().remove("stringData").unwrap_or_default();
        for (key, text) in plain.entries() {
            object.at_mut("data").fields_mut().insert(key.clone(), BASE64_STANDARD.encode(text.text()).into());
        }
    }
    object
}

/// What the cluster's CustomResourceDefinitions add to its API.
pub(super) fn versions(store: &Store) -> Vec<String> {
    let definitions = store.others().map(|other| Object::Other(other.clone()));
    let definitions = definitions.filter(|object| object.kind().name() == "CustomResourceDefinition");
    definitions.flat_map(|definition| skewlab_manifest::rendering::served_by(&definition.to_json())).collect()
}
