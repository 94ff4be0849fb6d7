//! Affinity, tolerations and topology spread.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    At, metadata,
    names::Format::{DnsLabel, DnsSubdomain, LabelValue, QualifiedName},
};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";
pub(super) const EFFECTS: &[&str] = &["NoSchedule", "PreferNoSchedule", "NoExecute"];
pub(super) const WHEN_UNSATISFIABLE: &[&str] = &["DoNotSchedule", "ScheduleAnyway"];

pub(super) fn affinity(affinity: At) {
    if let Some(rules) = affinity.find("nodeAffinity") {
        node_affinity(rules);
    }
    for rules in ["podAffinity", "podAntiAffinity"].into_iter().filter_map(|side| affinity.find(side)) {
        rules.get(REQUIRED).items().for_each(pod_affinity_term);
        for preference in rules.get(PREFERRED).items() {
            weight(preference.get("weight"));
            pod_affinity_term(preference.get("podAffinityTerm"));
        }
    }
}

pub(super) fn node_affinity(rules: At) {
    if let Some(required) = rules.find(REQUIRED) {
        node_selector(required);
    }
    for preference in rules.get(PREFERRED).items() {
        weight(preference.get("weight"));
        node_selector_term(preference.get("preference"), false);
    }
}

fn weight(weight: At) {
    if !(1..=100).contains(&weight.int()) {
        weight
            .invalid_as(weight.int(), "must be in the range 1-100")
            .hint("Give the preference a `weight` of 1 to 100.");
    }
}

pub(super) fn node_selector(selector: At) {
    let terms = selector.get("nodeSelectorTerms");
    if terms.count() == 0 {
        terms.required("must have at least one node selector term");
    }
    // Older servers let any text through as a value, and a stored object keeps what it has.
    terms.items().for_each(|term| node_selector_term(term, !term.is_admitted()));
}

fn node_selector_term(term: At, checks_values: bool) {
    for requirement in term.get("matchExpressions").items() {
        let (operator, values) = (requirement.get("operator"), requirement.get("values"));
        if matches!(operator.text(), "Gt" | "Lt") {
            if values.count() != 1 {
                values
                    .required("must be specified single value when `operator` is 'Lt' or 'Gt'")
                    .hint("List one value.");
            }
        } else if !metadata::operands(operator, values) {
            let hint = operator.choice_hint(&["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"]);
            operator.invalid("not a valid selector operator").hint(hint);
        }
        requirement.get("key").must_be(QualifiedName);
        values.items().filter(|_| checks_values).for_each(|value| value.must_be(LabelValue));
    }
    for requirement in term.get("matchFields").items() {
        let (key, operator, values) = (requirement.get("key"), requirement.get("operator"), requirement.get("values"));
        if !matches!(operator.text(), "In" | "NotIn") {
            operator.invalid("not a valid selector operator").hint(operator.choice_hint(&["In", "NotIn"]));
        } else if values.count() != 1 {
            values
                .required("must be only one value when `operator` is 'In' or 'NotIn' for node field selector")
                .hint("List one node here, and add a term for each further node.");
        }
        if key.text() == "metadata.name" {
            values.items().for_each(|value| value.must_be(DnsSubdomain));
        } else {
            key.invalid("not a valid field selector key")
                .hint("`matchFields` knows only `metadata.name`. For a label, use `matchExpressions`.");
        }
    }
}

fn pod_affinity_term(term: At) {
    metadata::selector(term.get("labelSelector"));
    metadata::selector(term.get("namespaceSelector"));
    term.get("namespaces").items().for_each(|name| name.named(term.get("namespace")).must_be(DnsLabel));
    label_keys(term, "matchLabelKeys");
    label_keys(term, "mismatchLabelKeys");
    let mismatched: Vec<&str> = term.get("mismatchLabelKeys").items().map(At::text).collect();
    for key in term.get("matchLabelKeys").items().filter(|key| mismatched.contains(&key.text())) {
        key.invalid("exists in both matchLabelKeys and mismatchLabelKeys")
            .hint("Keep the key in one of the two lists.");
    }
    let key = term.get("topologyKey");
    if key.text().is_empty() {
        missing_topology_key(key);
    }
    key.must_be(QualifiedName);
}

fn missing_topology_key(key: At) {
    key.required("can not be empty")
        .hint("Add `topologyKey`: `kubernetes.io/hostname` for nodes, `topology.kubernetes.io/zone` for zones.");
}

fn label_keys<'v>(rule: At<'v>, list: &'v str) {
    let keys = rule.get(list);
    if keys.count() > 0 && !rule.get("labelSelector").is_set() {
        keys.forbidden("must not be specified when labelSelector is not set").hint("Add a `labelSelector`, even `{}`.");
    } else {
        keys.items().for_each(|key| key.must_be(QualifiedName));
    }
}

/// The server adds each of `matchLabelKeys` that a pod has as a label to the selector, which may not have it yet. So
/// this refuses a Pod, and lets its template pass.
pub(super) fn merged_label_keys(spec: At, labels: &Value) {
    let sides = ["podAffinity", "podAntiAffinity"].map(|side| spec.get("affinity").get(side));
    let terms = sides.into_iter().flat_map(|side| {
        side.get(REQUIRED)
            .items()
            .chain(side.get(PREFERRED).items().map(|preference| preference.get("podAffinityTerm")))
    });
    for rule in terms.chain(spec.get("topologySpreadConstraints").items()) {
        let selector = rule.get("labelSelector");
        for key in rule.get("matchLabelKeys").named(rule).items() {
            let uses =
                selector.get("matchExpressions").items().filter(|each| each.get("key").text() == key.text()).count()
                    + usize::from(selector.get("matchLabels").key(key.text()).is_set())
                    + usize::from(labels.get(key.text()).is_some());
            if uses > 1 {
                key.invalid("exists in both matchLabelKeys and labelSelector")
                    .hint("Keep the key in one place. `matchLabelKeys` is for labels such as `pod-template-hash`.");
            }
        }
    }
}

pub(super) fn tolerations(tolerations: At) {
    for toleration in tolerations.items() {
        let [key, operator, value, effect] = ["key", "operator", "value", "effect"].map(|name| toleration.get(name));
        if !key.text().is_empty() {
            key.must_be(QualifiedName);
        } else if operator.text() != "Exists" {
            operator
                .invalid("operator must be Exists when `key` is empty, which means \"match all values and all keys\"")
                .hint("Name the taint's `key`, or write `operator: Exists` to tolerate every taint.");
        }
        if toleration.get("tolerationSeconds").is_set() && effect.text() != "NoExecute" {
            effect.invalid("effect must be 'NoExecute' when `tolerationSeconds` is set").hint(
                "Only NoExecute evicts a running pod, so only it can be tolerated for a time. \
                Remove `tolerationSeconds`.",
            );
        }
        match operator.text() {
            "" | "Equal" => value.named(operator).must_be(LabelValue),
            "Exists" if value.text().is_empty() => {}
            "Exists" => value
                .named(operator)
                .invalid("value must be empty when `operator` is 'Exists'")
                .hint("Remove `value`, or write `operator: Equal`."),
            _ => operator.one_of(&["Equal", "Exists"]),
        }
        if !effect.text().is_empty() {
            effect.one_of(EFFECTS);
        }
    }
}

pub(super) fn spread(constraints: At) {
    let pair = |rule: At| format!("{{{}, {}}}", rule.get("topologyKey").text(), rule.get("whenUnsatisfiable").text());
    let pairs: Vec<String> = constraints.items().map(pair).collect();
    let mut later: Vec<bool> = {
        let mut seen = BTreeSet::new();
        pairs.iter().rev().map(|pair| !seen.insert(pair)).collect()
    };
    for (constraint, pair) in constraints.items().zip(&pairs) {
        positive(constraint.get("maxSkew"));
        if constraint.get("topologyKey").text().is_empty() {
            missing_topology_key(constraint.get("topologyKey"));
        }
        let action = constraint.get("whenUnsatisfiable");
        action.one_of(WHEN_UNSATISFIABLE);
        if later.pop() == Some(true) {
            constraint
                .named(constraint.get("{topologyKey, whenUnsatisfiable}"))
                .report(super::Problem::Duplicate(pair.as_str().into()), "")
                .hint("A pod may have one constraint for each pair of `topologyKey` and `whenUnsatisfiable`.");
        }
        if let Some(domains) = constraint.find("minDomains") {
            positive(domains);
            if action.text() != "DoNotSchedule" {
                domains
                    .invalid(format!(
                        "can only use minDomains if whenUnsatisfiable=DoNotSchedule, not {}",
                        action.text()
                    ))
                    .hint("Remove `minDomains`, or write `whenUnsatisfiable: DoNotSchedule`.");
            }
        }
        for policy in ["nodeAffinityPolicy", "nodeTaintsPolicy"].into_iter().filter_map(|name| constraint.find(name)) {
            policy.one_of(&["Honor", "Ignore"]);
        }
        label_keys(constraint, "matchLabelKeys");
        metadata::selector(constraint.get("labelSelector"));
    }
}

fn positive(number: At) {
    if number.int() <= 0 {
        number.invalid_as(number.int(), "must be greater than zero").hint("Write 1 or more.");
    }
}
