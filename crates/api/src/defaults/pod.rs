//! The defaults that a Pod gets and a pod template does not.

use serde_json::Value;

use super::{Object, by_type::copy_entries, child, or};
use crate::{Quantity, is_pod_level_resource};

/// Turns a defaulted template's spec into a pod's: limits become requests, and host networking claims its ports.
pub fn pod_spec(spec: &mut Value) {
    let Some(spec) = spec.as_object_mut() else { return };
    or(spec, "enableServiceLinks", true);
    if let Some(grace) =
        spec.get_mut("terminationGracePeriodSeconds").filter(|grace| grace.as_i64().is_some_and(i64::is_negative))
    {
        *grace = 1.into();
    }
    let host_network = spec.get("hostNetwork") == Some(&Value::Bool(true));
    for list in ["containers", "initContainers"] {
        for container in objects(spec, list) {
            if let Some(Value::Object(resources)) = container.get_mut("resources") {
                copy_entries(resources, "limits", "requests");
            }
            for port in objects(container, "ports").filter(|_| host_network) {
                if let Some(number) = port.get("containerPort").cloned() {
                    or(port, "hostPort", number);
                }
            }
        }
    }
    pod_level_resources(spec);
}

pub(super) fn objects<'o>(parent: &'o mut Object, list: &str) -> impl Iterator<Item = &'o mut Object> + use<'o> {
    parent.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
}

/// A pod with its own limits requests what its containers do together or, failing that, its limit.
fn pod_level_resources(spec: &mut Object) {
    let Some(mut resources) = spec.get("resources").and_then(Value::as_object).cloned() else { return };
    if !resources.contains_key("limits") && !resources.contains_key("requests") {
        return;
    }
    for name in resource_names(spec, "limits").into_iter().filter(|name| name.starts_with("hugepages-")) {
        let is_requested = resources.get("requests").is_some_and(|requests| requests.get(&name).is_some());
        if let Some(total) = container_total(spec, "limits", &name).filter(|_| !is_requested)
            && let Some(limits) = child(&mut resources, "limits")
        {
            or(limits, &name, total.to_string());
        }
    }
    if resources.contains_key("limits") {
        for name in ["cpu", "memory"] {
            if let Some(total) = container_total(spec, "requests", name)
                && let Some(requests) = child(&mut resources, "requests")
            {
                or(requests, name, total.to_string());
            }
        }
        let limits = resources["limits"].as_object().cloned().unwrap_or_default();
        for (name, limit) in limits.into_iter().filter(|(name, _)| is_pod_level_resource(name)) {
            if let Some(requests) = child(&mut resources, "requests") {
                or(requests, &name, limit);
            }
        }
    }
    spec.insert("resources".into(), resources.into());
}

fn containers<'s>(spec: &'s Object, list: &str) -> &'s [Value] {
    spec.get(list).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn resource_names(spec: &Object, side: &str) -> Vec<String> {
    let all = containers(spec, "containers").iter().chain(containers(spec, "initContainers"));
    all.filter_map(|container| container["resources"][side].as_object()).flat_map(Object::keys).cloned().collect()
}

/// The most of a resource that a pod's containers ask for at any one time. `None` if none names it.
pub(crate) fn container_total(spec: &Object, side: &str, resource: &str) -> Option<Quantity> {
    let amount = |container: &Value| Quantity::try_from(container["resources"][side].get(resource)?).ok();
    let add = |a: Option<Quantity>, b: Option<Quantity>| a.into_iter().chain(b).reduce(|a, b| a + b);
    let (mut sidecars, mut start_up) = (None, None);
    for container in containers(spec, "initContainers") {
        let running = add(sidecars, amount(container));
        start_up = start_up.max(running);
        if container["restartPolicy"] == "Always" {
            sidecars = running;
        }
    }
    containers(spec, "containers").iter().map(amount).fold(sidecars, add).max(start_up)
}
