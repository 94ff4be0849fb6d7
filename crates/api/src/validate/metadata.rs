//! Names, labels, annotations, owners and label selectors.

use super::{
    At, Problem,
    names::Format::{self, Dns1035Label, DnsLabel, DnsSubdomain, LabelValue, PathSegment, QualifiedName},
};
use crate::{schema::catalogue, timing};

const ANNOTATION_BYTES: usize = 256 * 1024;

pub(super) fn object(kind: &str, metadata: At) {
    let format = match kind {
        "Namespace" | "StatefulSet" => DnsLabel,
        "Service" => Dns1035Label,
        "PodDisruptionBudget" => PathSegment,
        _ => DnsSubdomain,
    };
    // The server names a LimitRange that has no name.
    if kind != "LimitRange" || metadata.get("name").is_set() {
        name(metadata, format);
    }
    if let Some(namespace) = metadata.find("namespace")
        && catalogue::find(kind).is_some_and(|built_in| built_in.namespaced)
    {
        namespace.must_be(DnsLabel);
    }

    labels(metadata.get("labels"));
    metadata.find("annotations").into_iter().for_each(annotations);
    metadata.find("ownerReferences").into_iter().for_each(owners);
    if let Some(finalizers) = metadata.find("finalizers") {
        finalizers.items().for_each(|finalizer| finalizer.named(finalizers).must_be(QualifiedName));
    }
}

fn name(metadata: At, format: Format) {
    let (name, prefix) = (metadata.get("name"), metadata.get("generateName"));
    // A prefix may end in a dash, since the server will add to it.
    let generated = || format!("{}a", prefix.text().strip_suffix('-').unwrap_or(prefix.text()));
    if prefix.is_set() && !format.faults(&generated()).is_empty() {
        prefix.must_be(format);
    }
    if !name.text().is_empty() {
        name.must_be(format);
    } else if prefix.text().is_empty() {
        name.required("name or generateName is required").hint("Add `name`, indented under `metadata`.");
    }
}

pub(super) fn labels(labels: At) {
    for (key, value) in labels.entries() {
        value.named(labels).text_must_be(key, QualifiedName);
        value.named(labels).must_be(LabelValue);
    }
}

pub(super) fn annotations(annotations: At) {
    let mut size = 0;
    for (key, value) in annotations.entries() {
        size += key.len() + value.text().len();
        if !QualifiedName.faults(&key.to_lowercase()).is_empty() {
            value.named(annotations).text_must_be(key, QualifiedName);
        }
        if timing::ANNOTATIONS.contains(&key) && timing::parse(value.text()).is_none() {
            let endless = if key == timing::RUNS_FOR { "forever" } else { "never" };
            let is_too_long = crate::duration::is_too_long(value.text());
            value
                .invalid(if is_too_long { crate::duration::PAST_THE_LIMIT } else { "must be a length of time" })
                .hint(format!("Write a number with its unit, such as `45s`, `10m` or `1h30m`, or `{endless}`."));
        }
    }
    if size > ANNOTATION_BYTES {
        annotations.report(Problem::TooLong, format!("may not be more than {ANNOTATION_BYTES} bytes"));
    }
}

fn owners(owners: At) {
    let mut controller = None;
    for owner in owners.items() {
        for (field, word) in [("apiVersion", "version "), ("kind", ""), ("name", ""), ("uid", "")] {
            if owner.get(field).text().is_empty() {
                let missing = owner.get(field).named(owners.get(field));
                missing.invalid(format!("{word}must not be empty")).hint(format!("Give the owner's `{field}`."));
            }
        }
        if owner.get("controller").is_true()
            && let Some(first) = controller.replace(owner)
        {
            let [first, this] = [first, owner].map(|it| format!("{}/{}", it.get("kind").text(), it.get("name").text()));
            let detail = format!(
                "Only one reference can have Controller set to true. \
                Found \"true\" in references for {first} and {this}"
            );
            owner.named(owners).invalid_as(owners.value.clone(), detail).hint("Keep `controller: true` on one owner.");
        }
    }
}

pub(super) fn selector(selector: At) {
    labels(selector.get("matchLabels"));
    for requirement in selector.get("matchExpressions").items() {
        let (operator, values) = (requirement.get("operator"), requirement.get("values"));
        if !operands(operator, values) {
            let hint = operator.choice_hint(&["In", "NotIn", "Exists", "DoesNotExist"]);
            operator.invalid("not a valid selector operator").hint(hint);
        }
        requirement.get("key").must_be(QualifiedName);
        values.items().for_each(|value| value.must_be(LabelValue));
    }
}

/// Checks that a set operator has values and an existence operator none. False if it is neither.
pub(super) fn operands(operator: At, values: At) -> bool {
    match (operator.text(), values.count()) {
        ("In" | "NotIn", 0) => values
            .required("must be specified when `operator` is 'In' or 'NotIn'")
            .hint("List the `values`, or use the operator `Exists` or `DoesNotExist`."),
        ("Exists" | "DoesNotExist", 1..) => values
            .forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
            .hint("Remove `values`, or use the operator `In` or `NotIn`."),
        ("In" | "NotIn" | "Exists" | "DoesNotExist", _) => {}
        _ => return false,
    }
    true
}

/// Whether the selector is well formed.
pub(super) fn is_valid_selector(at: At) -> bool {
    super::Report::on(at.value, false, selector).is_empty()
}
