//! The defaults of HorizontalPodAutoscalers and ScaledObjects.

use serde_json::{Value, json};

use super::{Object, child, or};

pub(super) fn fill(type_name: &str, object: &mut Object) {
    match type_name {
        "HorizontalPodAutoscaler" | "HorizontalPodAutoscalerV1" => or(object, "spec", Object::new()),
        "HorizontalPodAutoscalerSpecV1" => {
            or(object, "minReplicas", 1);
            or(object, "targetCPUUtilizationPercentage", 80);
        }
        "HorizontalPodAutoscalerSpec" => {
            or(object, "minReplicas", 1);
            let target = json!({"type": "Utilization", "averageUtilization": 80});
            or(object, "metrics", json!([{"type": "Resource", "resource": {"name": "cpu", "target": target}}]));
        }
        "HorizontalPodAutoscalerBehavior" => {
            let policy = |unit: &str, value: i32| json!({"type": unit, "value": value, "periodSeconds": 15});
            if let Some(up) = rules(object, "scaleUp", json!([policy("Pods", 4), policy("Percent", 100)])) {
                or(up, "stabilizationWindowSeconds", 0);
            }
            // The way down has its window from the controller.
            rules(object, "scaleDown", json!([policy("Percent", 100)]));
        }
        "ScaledObjectTarget" => {
            or(object, "apiVersion", "apps/v1");
            or(object, "kind", "Deployment");
        }
        _ => {}
    }
}

fn rules<'o>(behavior: &'o mut Object, direction: &str, policies: Value) -> Option<&'o mut Object> {
    let rules = child(behavior, direction)?;
    // `tolerance` is behind a feature gate that is off in 1.34, so the server drops it.
    rules.retain(|name, value| !value.is_null() && name != "tolerance");
    or(rules, "selectPolicy", "Max");
    or(rules, "policies", policies);
    Some(rules)
}
