//! Finds annotations that look as if they were meant for the autoscaler, and that it will not heed.

use std::time::Duration;

use serde_json::Value;
use skewlab_api::{FieldPath, schema, spelling::closest};

use super::{
    Remark,
    flags::FlagValue,
    marks::{DAEMON_POD, SAFE_TO_EVICT, SAFE_TO_EVICT_VOLUMES, SCALE_DOWN_DISABLED, SCALE_UP_DELAY},
};

#[derive(Clone, Copy)]
enum Takes {
    Truth,
    Time,
    Names,
}

/// Each annotation that exists, the kind on which it is read, and its values.
const REAL: [(&str, &str, Takes); 9] = [
    (SAFE_TO_EVICT, "Pod", Takes::Truth),
    (SAFE_TO_EVICT_VOLUMES, "Pod", Takes::Names),
    (SCALE_UP_DELAY, "Pod", Takes::Time),
    (DAEMON_POD, "Pod", Takes::Truth),
    (SCALE_DOWN_DISABLED, "Node", Takes::Truth),
    ("cluster-autoscaler.kubernetes.io/enable-ds-eviction", "Pod", Takes::Truth),
    ("cluster-autoscaler.kubernetes.io/consume-provisioning-request", "Pod", Takes::Names),
    ("cluster-autoscaler.kubernetes.io/provisioning-class-name", "Pod", Takes::Names),
    ("cluster-autoscaler.kubernetes.io/last-updated", "ConfigMap", Takes::Names),
];

/// Whether a label's or an annotation's key is in the autoscaler's domain, or a slip away from it.
pub(super) fn is_addressed_to_autoscaler(key: &str) -> bool {
    key.strip_prefix("cluster-autoscaler").is_some_and(|rest| rest.starts_with(['.', '/']))
}

/// The remarks on an object and on its pod template, each with the field that it is about.
pub(super) fn review(object: &Value) -> Vec<(FieldPath, Remark)> {
    let kind = object["kind"].as_str().unwrap_or("");
    let template = schema::pod_spec_path(kind).and_then(|path| path.strip_suffix(".spec"));
    let places = [Some(("metadata".to_owned(), kind)), template.map(|path| (format!("{path}.metadata"), "Pod"))];
    let mut remarks = Vec::new();
    for (metadata, holder) in places.into_iter().flatten() {
        for map in ["annotations", "labels"] {
            let entries =
                metadata.split('.').fold(object, |value, field| &value[field])[map].as_object().into_iter().flatten();
            for (key, value) in entries.filter(|(key, _)| is_addressed_to_autoscaler(key)) {
                let remark = match map {
                    "labels" => on_label(key),
                    _ => on_annotation(key, value.as_str().unwrap_or(""), holder, template),
                };
                remarks.extend(remark.map(|remark| (FieldPath::from(metadata.as_str()).field(map).field(key), remark)));
            }
        }
    }
    remarks
}

fn on_label(key: &str) -> Option<Remark> {
    REAL.iter().any(|(real, ..)| *real == key).then(|| Remark {
        message: format!("{key} has no effect as a label"),
        hint: "The autoscaler reads it only as an annotation.".into(),
    })
}

fn on_annotation(key: &str, value: &str, holder: &str, template: Option<&str>) -> Option<Remark> {
    let Some((_, reader, takes)) = REAL.iter().find(|(real, ..)| *real == key) else {
        return Some(Remark { message: format!("Cluster Autoscaler has no annotation {key}"), hint: instead_of(key) });
    };
    if *reader != holder {
        let hint = match template.filter(|_| *reader == "Pod") {
            Some(path) => format!("The autoscaler reads it on pods. Move it to {path}.metadata.annotations."),
            None => format!("The autoscaler reads it only on a {reader}."),
        };
        return Some(Remark { message: format!("the annotation {key} has no effect on a {holder}"), hint });
    }
    let expected = match takes {
        Takes::Truth if !matches!(value, "true" | "false") => "exactly \"true\" or \"false\"",
        Takes::Time if Duration::read(value).is_none() => Duration::EXPECTED,
        Takes::Names if value.contains(' ') && key == SAFE_TO_EVICT_VOLUMES => "names with commas and no spaces",
        _ => return None,
    };
    Some(Remark {
        message: format!("the autoscaler does not understand {value:?} in the annotation {key}"),
        hint: format!("It takes {expected}."),
    })
}

fn instead_of(key: &str) -> String {
    fn name(key: &str) -> &str {
        key.rsplit('/').next().unwrap_or(key)
    }
    let near = closest(name(key), REAL.iter().map(|(real, ..)| name(real)));
    match near {
        Some(near) => format!("Did you mean cluster-autoscaler.kubernetes.io/{near}?"),
        None if name(key).starts_with("scale-down-") => "It has no effect. Times and thresholds are set by flags, or \
            for one group by the tags under k8s.io/cluster-autoscaler/node-template/autoscaling-options/."
            .into(),
        None => "It has no effect.".into(),
    }
}
