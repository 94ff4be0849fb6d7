//! What can be told of a custom resource whose kind is not known.

use serde_json::Value;

/// Operators put a pod's settings no deeper than `spec.cluster.nodes[].template.spec`.
const DEEPEST: usize = 5;

/// Whether a `spec` has containers, an image, replicas or requests.
pub fn asks_for_pods(spec: &Value) -> bool {
    has_sign_of_pods(spec, DEEPEST)
}

fn has_sign_of_pods(value: &Value, depth: usize) -> bool {
    let tells = |name: &str, value: &Value| match name {
        "containers" => value.is_array(),
        "podTemplate" | "podSpec" => value.is_object(),
        "image" | "imageName" => value.is_string() || value["repository"].is_string(),
        "replicas" | "replicaCount" | "instances" | "members" | "size" => value.as_u64().is_some_and(|count| count > 0),
        "requests" | "limits" => !value["cpu"].is_null() || !value["memory"].is_null(),
        _ => false,
    };
    match value {
        Value::Object(fields) if depth > 0 => {
            fields.iter().any(|(name, value)| tells(name, value) || has_sign_of_pods(value, depth - 1))
        }
        Value::Array(items) => items.iter().any(|item| has_sign_of_pods(item, depth)),
        _ => false,
    }
}
