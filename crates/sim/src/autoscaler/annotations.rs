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

/// Whether a label's or an annotation's key is in the autoscaler's domain, is a slip away from it, or has the name of
/// one of its protections under another domain.
pub fn is_addressed_to_autoscaler(key: &str) -> bool {
    key.strip_prefix("cluster-autoscaler").is_some_and(|rest| rest.starts_with(['.', '/']))
        || [SAFE_TO_EVICT, SCALE_DOWN_DISABLED].map(last_part).contains(&last_part(key))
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
                let value = value.as_str().unwrap_or("");
                let remark =
                    flaw(key, value, map == "labels", holder).map(|it| it.remark(key, value, holder, template));
                remarks.extend(remark.map(|remark| (FieldPath::from(metadata.as_str()).field(map).field(key), remark)));
            }
        }
    }
    remarks
}

/// Why the autoscaler does not heed a label or an annotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    IsLabel,
    /// There is no such annotation. `meant` is the real one that it resembles.
    Unknown {
        meant: Option<&'static str>,
    },
    /// It is read only on this other kind.
    Misplaced {
        reader: &'static str,
    },
    Value {
        expected: &'static str,
    },
}

/// Judges a key that is addressed to the autoscaler, on an object of the kind `holder`.
pub fn flaw(key: &str, value: &str, is_label: bool, holder: &str) -> Option<Flaw> {
    let real = REAL.iter().find(|(real, ..)| *real == key);
    if is_label {
        return real.map(|_| Flaw::IsLabel);
    }
    let Some((_, reader, takes)) = real else {
        let keys = || REAL.iter().map(|(real, ..)| *real);
        let near = closest(last_part(key), keys().map(last_part));
        return Some(Flaw::Unknown { meant: keys().find(|real| Some(last_part(real)) == near) });
    };
    let expected = match takes {
        _ if *reader != holder => return Some(Flaw::Misplaced { reader }),
        Takes::Truth if !matches!(value, "true" | "false") => "exactly \"true\" or \"false\"",
        Takes::Time if Duration::read(value).is_none() => Duration::EXPECTED,
        Takes::Names if value.contains(' ') && key == SAFE_TO_EVICT_VOLUMES => "names with commas and no spaces",
        _ => return None,
    };
    Some(Flaw::Value { expected })
}

fn last_part(key: &str) -> &str {
    key.rsplit('/').next().unwrap_or(key)
}

impl Flaw {
    fn remark(self, key: &str, value: &str, holder: &str, template: Option<&str>) -> Remark {
        let message = match self {
            Self::IsLabel => format!("{key} has no effect as a label"),
            Self::Unknown { .. } => format!("Cluster Autoscaler has no annotation {key}"),
            Self::Misplaced { .. } => format!("the annotation {key} has no effect on a {holder}"),
            Self::Value { .. } => format!("the autoscaler does not understand {value:?} in the annotation {key}"),
        };
        let hint = match (self, template) {
            (Self::IsLabel, _) => "The autoscaler reads it only as an annotation.".into(),
            (Self::Unknown { meant: Some(meant) }, _) => format!("Did you mean {meant}?"),
            (Self::Unknown { .. }, _) if last_part(key).starts_with("scale-down-") => {
                "It has no effect. Times and thresholds are set by flags, or for one group by the tags under \
                 k8s.io/cluster-autoscaler/node-template/autoscaling-options/."
                    .into()
            }
            (Self::Unknown { .. }, _) => "It has no effect.".into(),
            (Self::Misplaced { reader: "Pod" }, Some(path)) => {
                format!("The autoscaler reads it on pods. Move it to {path}.metadata.annotations.")
            }
            (Self::Misplaced { reader }, _) => format!("The autoscaler reads it only on a {reader}."),
            (Self::Value { expected }, _) => format!("It takes {expected}."),
        };
        Remark { message, hint }
    }
}
