//! `kubernetes_storage_class` and `kubernetes_storage_class_v1`.

use serde_json::json;
use skewlab_api::{Key, Kind, ObjectId, json::Json};
use skewlab_sim::{ApiError, Cluster, DeleteOptions};
use skewlab_terraform::{Done, Error, Request, Value};

use super::text;

fn id_of(attributes: &Value) -> ObjectId {
    ObjectId { kind: Kind::StorageClass, key: Key::global(text(&attributes["id"])) }
}

pub(super) fn read(cluster: &Cluster, attributes: &Value) -> Option<Value> {
    let (live, mut read) = (cluster.store().get(&id_of(attributes))?.to_json(), attributes.clone());
    for (name, field) in [
        ("storage_provisioner", "provisioner"),
        ("reclaim_policy", "reclaimPolicy"),
        ("volume_binding_mode", "volumeBindingMode"),
    ] {
        read.insert(name, &live[field]);
    }
    read.insert("allow_volume_expansion", live["allowVolumeExpansion"] == true);
    Some(read)
}

fn manifest(attributes: &Value) -> serde_json::Value {
    let metadata = attributes.block("metadata").to_json();
    let topologies = attributes["allowed_topologies"].items().iter();
    let topologies: Vec<_> =
        topologies.map(|term| json!({"matchLabelExpressions": term["match_label_expressions"].to_json()})).collect();
    let mut class = json!({
        "apiVersion": "storage.k8s.io/v1",
        "kind": "StorageClass",
        "metadata": {
            "name": metadata["name"],
            "generateName": metadata["generate_name"],
            "labels": metadata["labels"],
            "annotations": metadata["annotations"],
        },
        "provisioner": attributes["storage_provisioner"].to_json(),
        "parameters": attributes["parameters"].to_json(),
        "mountOptions": attributes["mount_options"].to_json(),
        "reclaimPolicy": attributes["reclaim_policy"].to_json(),
        "volumeBindingMode": attributes["volume_binding_mode"].to_json(),
        "allowVolumeExpansion": attributes["allow_volume_expansion"].to_json(),
        "allowedTopologies": topologies,
    });
    // A value that Skewlab cannot know, such as a key's ARN, has become null.
    for field in ["metadata", "parameters"] {
        class.at_mut(field).fields_mut().retain(|_, value| !value.is_null());
    }
    class
}

pub(super) fn change(cluster: &mut Cluster, request: &Request) -> Result<Done, Error> {
    let refused = |error: ApiError| Error::new(error.to_string(), "");
    let id = request.before.map(id_of);
    let Some(mut after) = request.after.cloned() else {
        // It may be gone already.
        _ = id.map(|id| cluster.delete(&id, DeleteOptions::default()));
        return Ok(Done::default());
    };
    let mut wanted = manifest(&after);
    let saved = match id.and_then(|id| cluster.store().get(&id)).map(|live| live.to_json()) {
        None => cluster.create(wanted),
        // The provider sends only these. A new reclaim policy is planned again and again, and never takes effect.
        Some(mut live) => {
            for path in ["metadata.labels", "metadata.annotations", "allowVolumeExpansion"] {
                *live.at_mut(path) = wanted.at_mut(path).take();
            }
            cluster.update(live)
        }
    };
    after.insert("id", saved.map_err(refused)?.meta().name.as_str());
    Ok(read(cluster, &after).unwrap_or(after).into())
}
