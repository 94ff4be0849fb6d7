//! The controllers' specs.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::json;

use super::{At, Problem, metadata, names::Format::DnsLabel, pod, storage};
use crate::{LabelSelector, Labels};

const MISSES_TEMPLATE: &str = "`selector` does not match template `labels`";

pub(super) fn replica_set(spec: At) {
    counts(spec, &["replicas", "minReadySeconds", "revisionHistoryLimit"]);
    selector(spec, "deployment");
    long_running(spec.get("template"), "ReplicaSet", None);
}

pub(super) fn deployment(spec: At) {
    replica_set(spec);
    let strategy = spec.get("strategy");
    let rolling = strategy.get("rollingUpdate");
    match strategy.get("type").text() {
        "Recreate" if rolling.is_set() => rolling
            .forbidden("may not be specified when strategy `type` is 'Recreate'")
            .hint("Remove `rollingUpdate`. In a patch, set it to null."),
        "RollingUpdate" => {
            let unavailable = rolling.get("maxUnavailable");
            if let (Some(0), Some(0)) = (share(unavailable), int_or_percent(rolling.get("maxSurge"))) {
                unavailable.invalid("may not be 0 when `maxSurge` is 0").hint("Raise one, or no rollout could start.");
            }
        }
        _ => strategy.get("type").named(strategy).one_of(&["Recreate", "RollingUpdate"]),
    }
    let deadline = spec.get("progressDeadlineSeconds");
    deadline.not_negative();
    if deadline.int() <= spec.get("minReadySeconds").int() {
        deadline.invalid("must be greater than minReadySeconds").hint("Raise `progressDeadlineSeconds`.");
    }
}

pub(super) fn replication_controller(spec: At) {
    counts(spec, &["replicas", "minReadySeconds"]);
    let (selector, template) = (spec.get("selector"), spec.get("template"));
    if selector.count() == 0 {
        selector.required("");
    }
    if !template.is_set() {
        template.required("");
        return;
    }
    selects_template(&json!({"matchLabels": selector.value}), template);
    long_running(template, "ReplicationController", None);
}

pub(super) fn stateful_set(spec: At) {
    let policy = spec.get("podManagementPolicy");
    either(policy, policy, ["OrderedReady", "Parallel"]);
    let strategy = spec.get("updateStrategy");
    either(strategy.get("type"), strategy, ["RollingUpdate", "OnDelete"]);
    let rolling = strategy.get("rollingUpdate");
    rolling.get("partition").not_negative();
    if rolling.is_set() && strategy.get("type").text() == "OnDelete" {
        rolling.invalid("only allowed for updateStrategy 'RollingUpdate'").hint("Remove `rollingUpdate`.");
    }
    spec.get("persistentVolumeClaimRetentionPolicy").fields().for_each(|(_, when)| when.one_of(&["Retain", "Delete"]));
    counts(spec, &["replicas", "minReadySeconds"]);
    spec.get("ordinals").get("start").not_negative();
    if !spec.is_admitted() && !spec.get("serviceName").text().is_empty() {
        spec.get("serviceName").must_be(DnsLabel);
    }
    let claims = spec.get("volumeClaimTemplates");
    let volumes = spec.get("template").get("spec").get("volumes");
    for (claim, as_volume) in claims.items().zip(claims.named(volumes).items()) {
        storage::claim_spec(claim.get("spec"));
        claim.get("metadata").get("name").named(as_volume.get("name")).is_required_as(DnsLabel);
    }
    selector(spec, "statefulset");
    let names = claims.items().map(|claim| claim.get("metadata").get("name").text().to_owned()).collect();
    long_running(spec.get("template"), "StatefulSet", Some(&names));
}

fn either<'v>(value: At<'v>, named: At<'v>, choices: [&str; 2]) {
    if !choices.contains(&value.text()) {
        let detail = format!("must be '{}' or '{}'", choices[0], choices[1]);
        value.named(named).invalid(detail).hint(value.choice_hint(&choices));
    }
}

pub(super) fn daemon_set(spec: At) {
    counts(spec, &["minReadySeconds", "revisionHistoryLimit"]);
    selector(spec, "daemonset");
    long_running(spec.get("template"), "DaemonSet", None);
    let strategy = spec.get("updateStrategy");
    strategy.get("type").named(strategy).one_of(&["RollingUpdate", "OnDelete"]);
    if strategy.get("type").text() == "RollingUpdate" {
        let [unavailable, surge] = ["maxUnavailable", "maxSurge"].map(|name| strategy.get("rollingUpdate").get(name));
        match (share(unavailable), share(surge)) {
            (Some(0), Some(0)) => unavailable.required("cannot be 0 when maxSurge is 0").hint("Raise one of the two."),
            (Some(1..), Some(1..)) => {
                surge.invalid("may not be set when maxUnavailable is non-zero").hint("Add `maxUnavailable: 0`.");
            }
            _ => {}
        }
    }
}

pub(super) fn counts<'v>(spec: At<'v>, fields: &[&'v str]) {
    fields.iter().for_each(|field| spec.get(field).not_negative());
}

fn selector(spec: At, owner: &str) {
    let selector = spec.get("selector");
    if !selector.is_set() {
        let labels = spec.get("template").get("metadata").get("labels");
        let missing = match owner {
            "daemonset" => selector.named(labels).invalid_as(labels.value.clone(), MISSES_TEMPLATE),
            _ => selector.required(""),
        };
        return missing.hint("Add `selector: {matchLabels: ...}`, with the labels of the template.");
    }
    metadata::selector(selector);
    if selector.count() == 0 {
        selector.invalid(format!("empty selector is invalid for {owner}")).hint("Add `matchLabels`.");
    }
    if metadata::is_valid_selector(selector) {
        selects_template(selector.value, spec.get("template"));
    }
}

pub(super) fn selects_template(selector: &serde_json::Value, template: At) {
    let labels = template.get("metadata").get("labels");
    let decoded = if labels.is_set() { Labels::deserialize(labels.value).ok() } else { Some(Labels::default()) };
    if let (Ok(selector), Some(decoded)) = (LabelSelector::deserialize(selector), decoded)
        && !selector.matches(&decoded)
    {
        labels
            .invalid_as(labels.value.clone(), MISSES_TEMPLATE)
            .hint("The template must carry every label that `spec.selector` asks for.");
    }
}

/// The template of a controller that keeps its pods running.
fn long_running(template: At, owner: &str, claims: Option<&BTreeSet<String>>) {
    pod::template(template, claims);
    let spec = template.get("spec");
    if spec.get("restartPolicy").text() != "Always" {
        spec.get("restartPolicy")
            .report(Problem::Unsupported(spec.get("restartPolicy").text().into()), "supported values: \"Always\"")
            .hint("Remove `restartPolicy`. For pods that run to an end, use a Job.");
    }
    if let Some(deadline) = spec.find("activeDeadlineSeconds") {
        deadline.forbidden(format!("activeDeadlineSeconds in {owner} is not Supported"));
    }
}

/// Checks a count or a percentage, and returns its number.
fn int_or_percent(at: At) -> Option<i64> {
    if !at.value.is_string() {
        at.not_negative();
        return at.value.as_i64();
    }
    let digits = at.text().strip_suffix('%').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
    let percent = digits.and_then(|digits| digits.parse::<i32>().ok());
    if percent.is_none() {
        let detail = "a valid percent string must be a numeric string followed by an ending '%' \
            (e.g. '1%',  or '93%', regex used for validation is '[0-9]+%')";
        at.invalid(detail).hint("Write a whole number without quotes, or a percentage such as `25%`.");
    }
    percent.map(i64::from)
}

/// As [`int_or_percent`], for a part of a whole.
pub(super) fn share(at: At) -> Option<i64> {
    let number = int_or_percent(at);
    if at.value.is_string() && number > Some(100) {
        at.invalid("must not be greater than 100%").hint("Write 100% or less.");
    }
    number
}
