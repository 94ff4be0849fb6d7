//! Requests, limits, and the names and amounts of resources.

use serde_json::Value;

use super::{At, names::Format::QualifiedName};
use crate::{
    Quantity,
    defaults::{container_total, is_plain_amount},
    spelling::closest,
};

const OF_CONTAINERS: &[&str] = &["cpu", "memory", "ephemeral-storage"];
/// What a quota counts in whole numbers.
const COUNTED: &[&str] = &[
    "pods",
    "resourcequotas",
    "services",
    "replicationcontrollers",
    "secrets",
    "configmaps",
    "persistentvolumeclaims",
    "services.nodeports",
    "services.loadbalancers",
];

fn is_huge_pages(name: &str) -> bool {
    name.starts_with("hugepages-")
}

fn is_native(name: &str) -> bool {
    !name.contains('/') || name.contains("kubernetes.io/")
}

fn is_extended(name: &str) -> bool {
    !is_native(name) && !name.starts_with("requests.") && QualifiedName.faults(&format!("requests.{name}")).is_empty()
}

fn is_of_containers(name: &str) -> bool {
    OF_CONTAINERS.contains(&name) || is_huge_pages(name)
}

pub(super) fn is_of_quotas(name: &str) -> bool {
    let amount = name.strip_prefix("requests.").or(name.strip_prefix("limits.").filter(|rest| !is_huge_pages(rest)));
    is_of_containers(amount.unwrap_or(name)) || name == "requests.storage" || COUNTED.contains(&name)
}

pub(super) fn is_overcommittable(name: &str) -> bool {
    is_native(name) && !is_huge_pages(name)
}

fn name_hint(name: &str) -> String {
    match closest(name, OF_CONTAINERS.iter().copied()) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => "Use `cpu`, `memory`, `ephemeral-storage`, or a name with a domain such as `nvidia.com/gpu`.".into(),
    }
}

/// Checks the name of any resource. True if it is well formed.
pub(super) fn name(name: &str, at: At) -> bool {
    at.text_must_be(name, QualifiedName);
    let is_well_formed = QualifiedName.faults(name).is_empty();
    if is_well_formed && !name.contains('/') && !is_of_quotas(name) && name != "storage" {
        at.invalid_as(name, "must be a standard resource type or fully qualified").hint(name_hint(name));
    }
    is_well_formed
}

pub(super) fn container_resource_name(resource: &str, at: At) {
    name(resource, at);
    if !resource.contains('/') && !is_of_containers(resource) {
        at.invalid_as(resource, "must be a standard resource for containers").hint(name_hint(resource));
    } else if !is_native(resource) && !is_extended(resource) {
        at.invalid_as(resource, "doesn't follow extended resource name standard").hint(name_hint(resource));
    }
}

fn pod_resource_name(resource: &str, at: At) {
    if name(resource, at) && !matches!(resource, "cpu" | "memory") && !is_huge_pages(resource) {
        at.report(super::Problem::Unsupported(resource.into()), r#"supported values: "cpu", "hugepages-", "memory""#)
            .hint("Ask for this resource in a container instead.");
    }
}

pub(super) fn amount(name: &str, at: At) {
    if is_plain_amount(at.value) {
        return;
    }
    let Some(quantity) = at.quantity() else { return };
    if quantity < Quantity::default() {
        at.invalid_as(quantity.to_string(), "must be greater than or equal to 0").hint("Write 0 or more.");
    }
    if quantity.milli() % 1000 != 0 && (COUNTED.contains(&name) || is_extended(name)) {
        at.invalid_as(quantity.to_string(), "must be an integer").hint(format!("`{name}` comes in whole units only."));
    }
}

/// A container's `resources`.
pub(super) fn of_container(resources: At) {
    requirements(resources, resources.get("requests"), resources.get("limits"), container_resource_name);
}

/// A pod's `overhead`, which the server checks as if it were limits.
pub(super) fn overhead(overhead: At) {
    requirements(
        overhead,
        overhead.with(&Value::Null),
        overhead.named(overhead.get("limits")),
        container_resource_name,
    );
}

fn requirements<'v>(resources: At, requests: At<'v>, limits: At<'v>, check_name: fn(&str, At)) {
    let entry = |name: &str, at: At| {
        check_name(name, at);
        amount(name, at);
        whole_pages(name, at);
    };
    limits.entries().for_each(|(name, at)| entry(name, at));
    for (name, at) in requests.entries() {
        entry(name, at);
        match (at.quantity(), limits.key(name).quantity()) {
            (Some(request), Some(limit)) if request != limit && !is_overcommittable(name) => at
                .named(requests)
                .invalid(format!("must be equal to {name} limit of {limit}"))
                .hint(format!("`{name}` cannot be overcommitted: make the request and the limit the same.")),
            (Some(request), Some(limit)) if request > limit => at
                .named(requests)
                .invalid(format!("must be less than or equal to {name} limit of {limit}"))
                .hint("Lower the request or raise the limit. Mind the units: `m` is a thousandth, `M` a million."),
            (_, None) if !is_overcommittable(name) => at
                .named(limits)
                .required("Limit must be set for non overcommitable resources")
                .hint(format!("Add `{name}` under `limits`, with the same amount.")),
            _ => {}
        }
    }
    let names = || limits.entries().chain(requests.entries()).map(|(name, _)| name);
    if names().any(is_huge_pages) && !names().any(|name| matches!(name, "cpu" | "memory")) {
        resources.forbidden("HugePages require cpu or memory").hint("Also ask for `cpu` or `memory`.");
    }
}

fn whole_pages(name: &str, at: At) {
    let (Some(size), Some(quantity)) = (name.strip_prefix("hugepages-"), at.quantity()) else { return };
    let size = size.parse::<Quantity>().ok().filter(|size| size.value() > 0 && size.milli() % 1000 == 0);
    if size.is_none_or(|size| quantity.value() % size.value() != 0) {
        at.invalid(format!("{quantity} is not positive integer multiple of {name}")).hint("Ask for whole pages.");
    }
}

/// A pod's own `resources`, which must cover those of its containers.
pub(super) fn of_pod(spec: At) {
    let (Some(resources), Some(fields)) = (spec.find("resources"), spec.value.as_object()) else { return };
    if let Some(claims) = resources.find("claims") {
        claims.forbidden("claims may not be set for Resources at pod-level");
    }
    let (requests, limits) = (resources.get("requests"), resources.get("limits"));
    requirements(resources, requests, limits, pod_resource_name);
    let covers = |side: &str, name: &str, at: At| {
        if let Some(total) = container_total(fields, side, name).filter(|&total| Some(total) > at.quantity()) {
            at.invalid(format!("must be greater than or equal to aggregate container {side} of {total}"))
                .hint(format!("Raise the pod's {side}, or lower those of its containers."));
        }
    };
    requests.entries().for_each(|(name, at)| covers("requests", name, at));
    limits.entries().filter(|(name, _)| is_huge_pages(name)).for_each(|(name, at)| covers("limits", name, at));
    let containers = spec.get("containers");
    for (container, named) in containers.items().zip(containers.named(resources.get("containers")).items()) {
        for (name, at) in container.get("resources").get("limits").entries() {
            if let Some(limit) = limits.key(name).quantity().filter(|&limit| at.quantity() > Some(limit)) {
                at.named(named.key(name).get("limits"))
                    .invalid(format!("must be less than or equal to pod limits of {limit}"))
                    .hint("Lower the container's limit, or raise the pod's.");
            }
        }
    }
}
