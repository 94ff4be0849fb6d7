//! From an older version of a kind to the one that is stored.

use serde_json::{Value, json};

use crate::json::Json;

/// Where `autoscaling/v1` keeps what only `v2` can say.
pub const METRICS: &str = "autoscaling.alpha.kubernetes.io/metrics";
pub const BEHAVIOR: &str = "autoscaling.alpha.kubernetes.io/behavior";

/// Converts a valid object. Most are left as they are.
pub fn to_stored_version(object: &mut Value) {
    if object["apiVersion"] == "autoscaling/v1" && object["kind"] == "HorizontalPodAutoscaler" {
        autoscaler(object);
    }
}

/// Follows `Convert_v1_HorizontalPodAutoscaler_To_autoscaling_HorizontalPodAutoscaler`.
fn autoscaler(object: &mut Value) {
    let annotated = |key: &str| -> Value {
        serde_json::from_str(object["metadata"]["annotations"][key].as_str().unwrap_or_default()).unwrap_or_default()
    };
    let mut metrics: Vec<Value> = annotated(METRICS).items().iter().map(metric).collect();
    let behavior = lower_camel(annotated(BEHAVIOR));
    let spec = object.at_mut("spec").fields_mut();
    if let Some(percent) = spec.remove("targetCPUUtilizationPercentage").filter(|percent| !percent.is_null()) {
        let target = json!({"type": "Utilization", "averageUtilization": percent});
        metrics.push(json!({"type": "Resource", "resource": {"name": "cpu", "target": target}}));
    }
    if !metrics.is_empty() {
        spec.insert("metrics".into(), metrics.into());
    }
    if behavior.is_object() {
        spec.insert("behavior".into(), behavior);
    }
    if let Some(Value::Object(annotations)) = object.pointer_mut("/metadata/annotations") {
        annotations.retain(|key, _| !key.starts_with("autoscaling.alpha.kubernetes.io/"));
    }
    if let Some(Value::Object(status)) = object.get_mut("status") {
        status.remove("currentCPUUtilizationPercentage");
    }
    object["apiVersion"] = "autoscaling/v2".into();
}

fn metric(old: &Value) -> Value {
    let field = first_lower(&old["type"].text());
    let source = &old[&field];
    let targets = [
        ("targetAverageUtilization", "Utilization", "averageUtilization"),
        ("targetAverageValue", "AverageValue", "averageValue"),
        ("averageValue", "AverageValue", "averageValue"),
        ("targetValue", "Value", "value"),
    ];
    let target = targets.into_iter().find(|(old, ..)| !source[old].is_null());
    let mut new = json!({"target": target.map(|(old, kind, new)| json!({"type": kind, new: source[old]}))});
    let moves = [
        ("name", "name"),
        ("container", "container"),
        ("target", "describedObject"),
        ("metricName", "metric.name"),
        ("selector", "metric.selector"),
        ("metricSelector", "metric.selector"),
    ];
    for (from, to) in moves.into_iter().filter(|(from, _)| !source[from].is_null()) {
        *new.at_mut(to) = source[from].clone();
    }
    json!({"type": old["type"], field: new})
}

/// The annotation spells its fields as Go does.
fn lower_camel(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(lower_camel).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, value)| (first_lower(&key), lower_camel(value))).collect()
        }
        scalar => scalar,
    }
}

fn first_lower(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_ascii_lowercase()).into_iter().chain(letters).collect()
}
