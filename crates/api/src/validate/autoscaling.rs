//! HorizontalPodAutoscalers.

use super::{
    At,
    names::Format::{DnsLabel, PathSegment},
};

/// Each type of metric, and the field that has its source.
const SOURCES: [(&str, &str); 5] = [
    ("Object", "object"),
    ("External", "external"),
    ("Pods", "pods"),
    ("Resource", "resource"),
    ("ContainerResource", "containerResource"),
];

pub(super) fn autoscaler(spec: At) {
    let (least, most) = (spec.get("minReplicas"), spec.get("maxReplicas"));
    if least.int() < 1 {
        least
            .invalid("must be greater than or equal to 1")
            .hint("Kubernetes 1.34 does not scale to zero by itself. Write 1 or more, or use KEDA.");
    }
    if most.int() < 1 {
        most.invalid_as(most.int(), "must be greater than 0").hint("Write the most replicas that it may ask for.");
    }
    if most.int() < least.int() {
        most.invalid_as(most.int(), "must be greater than or equal to `minReplicas`").hint("Raise `maxReplicas`.");
    }
    let target = spec.get("scaleTargetRef");
    reference(target);
    // An object that is there already keeps what an older server let through.
    if !spec.is_admitted() {
        target_version(target);
    }
    let metrics = spec.get("metrics");
    metrics.items().for_each(metric);
    if least.int() == 0 && !metrics.items().any(|each| matches!(each.get("type").text(), "Object" | "External")) {
        metrics.forbidden("must specify at least one Object or External metric to support scaling to zero replicas");
    }
    behavior(spec.get("behavior"));
}

pub(super) fn target_version(target: At) {
    let version = target.get("apiVersion");
    match version.text().split('/').collect::<Vec<_>>()[..] {
        [_, _, _, ..] => drop(version.invalid(format!("unexpected GroupVersion string: {}", version.text()))),
        [_] | ["", _] if target.get("kind").text() != "ReplicationController" => {
            version.invalid("apiVersion must specify API group").hint("Write the workload's, such as `apps/v1`.");
        }
        _ => {}
    }
}

fn reference(reference: At) {
    ["kind", "name"].into_iter().for_each(|field| reference.get(field).is_required_as(PathSegment));
}

fn metric(metric: At) {
    let kind = metric.get("type");
    if kind.text().is_empty() {
        kind.required("must specify a metric source type");
    }
    kind.one_of(&["ContainerResource", "External", "Object", "Pods", "Resource"]);
    let given: Vec<_> = SOURCES.iter().filter_map(|(kind, field)| Some((*kind, metric.find(field)?))).collect();
    if let Some((kind, first)) = given.first() {
        source(kind, *first);
    }
    let Some((_, field)) = SOURCES.iter().find(|(known, _)| *known == kind.text()) else { return };
    if !metric.get(field).is_set() {
        metric.get(field).required("must populate information for the given metric source");
    }
    for (_, other) in given.iter().filter(|(other, _)| given.len() > 1 && *other != kind.text()) {
        other.forbidden("must populate the given metric source only");
    }
}

fn source(kind: &str, source: At) {
    let needs = |at: At, detail: &str, format| match at.text() {
        "" => drop(at.required(detail)),
        _ => at.must_be(format),
    };
    let is_resource = kind.ends_with("Resource");
    if kind == "Object" {
        reference(source.get("describedObject"));
    }
    if !is_resource {
        needs(source.get("metric").get("name"), "must specify a metric name", PathSegment);
    } else if source.get("name").text().is_empty() {
        source.get("name").required("must specify a resource name");
    } else if kind == "ContainerResource" {
        super::resources::container_resource_name(source.get("name").text(), source.get("name"));
    }
    if kind == "ContainerResource" {
        needs(source.get("container"), "must specify a container", DnsLabel);
    }
    let target = source.get("target");
    goal(target);
    let [total, per_pod, percent] = ["value", "averageValue", "averageUtilization"].map(|field| target.get(field));
    match (kind, total.is_set(), per_pod.is_set(), percent.is_set()) {
        (_, _, false, false) if is_resource => {
            percent.required("must set either a target raw value or a target utilization")
        }
        (_, _, true, true) if is_resource => {
            per_pod.forbidden("may not set both a target raw value and a target utilization")
        }
        ("Pods", _, false, _) => per_pod.required("must specify a positive target averageValue"),
        ("Object", false, false, _) => per_pod.required("must set either a target value or averageValue"),
        ("External", false, false, _) => {
            per_pod.required("must set either a target value for metric or a per-pod target")
        }
        ("External", true, true, _) => {
            total.forbidden("may not set both a target value for metric and a per-pod target")
        }
        _ => return,
    };
}

fn goal(target: At) {
    let kind = target.get("type");
    if kind.text().is_empty() {
        kind.required("must specify a metric target type");
    }
    let kinds = ["Utilization", "Value", "AverageValue"];
    if !kinds.contains(&kind.text()) {
        kind.invalid("must be either Utilization, Value, or AverageValue").hint(kind.choice_hint(&kinds));
    }
    for amount in ["value", "averageValue"].map(|field| target.get(field)) {
        if amount.quantity().is_some_and(|amount| amount.is_zero() || amount.is_negative()) {
            amount.invalid("must be positive").hint("Write more than 0.");
        }
    }
    if let Some(percent) = target.find("averageUtilization").filter(|percent| percent.int() < 1) {
        percent.invalid("must be greater than 0").hint("Write a percentage of the request, such as 70.");
    }
}

pub(super) fn behavior(behavior: At) {
    let at_most = |at: At, most: i64| {
        if at.int() > most {
            at.invalid(format!("must be less than or equal to {most}")).hint(format!("Write {most} or less."));
        }
    };
    for rules in ["scaleUp", "scaleDown"].into_iter().filter_map(|direction| behavior.find(direction)) {
        let window = rules.get("stabilizationWindowSeconds");
        if window.int() < 0 {
            window.invalid("must be greater than or equal to zero").hint("Write 0 or more.");
        }
        at_most(window, 3600);
        rules.get("selectPolicy").one_of(&["Disabled", "Max", "Min"]);
        if rules.get("policies").count() == 0 {
            rules.get("policies").required("must specify at least one Policy").hint("Add one, or remove `policies`.");
        }
        for policy in rules.get("policies").items() {
            policy.get("type").one_of(&["Percent", "Pods"]);
            for number in
                ["value", "periodSeconds"].map(|field| policy.get(field)).into_iter().filter(|at| at.int() < 1)
            {
                number.invalid_as(number.int(), "must be greater than zero").hint("Write 1 or more.");
            }
            at_most(policy.get("periodSeconds"), 1800);
        }
    }
}
