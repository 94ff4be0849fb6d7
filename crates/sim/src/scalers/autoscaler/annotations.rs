//! Finds annotations that look as if they were meant for the autoscaler, and that it will not heed.

use std::time::Duration;

use serde_json::Value;
use skewlab_api::{FieldPath, schema, spelling::closest};
use skewlab_phrase::{Phrase, phrase};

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

/// All that [`review`] reads.
pub(super) const REVIEWED: &[&str] =
    &["metadata.annotations", "metadata.labels", "spec.template.metadata", "spec.jobTemplate.spec.template.metadata"];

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
#[derive(Clone, Debug, PartialEq, Eq)]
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
        expected: Phrase,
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
        Takes::Truth if !matches!(value, "true" | "false") => phrase!("takes-exact-truth"),
        Takes::Time if Duration::read(value).is_none() => Duration::takes(),
        Takes::Names if value.contains(' ') && key == SAFE_TO_EVICT_VOLUMES => phrase!("takes-names"),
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
            Self::IsLabel => phrase!("remark-label", key = key),
            Self::Unknown { .. } => phrase!("remark-unknown-annotation", key = key),
            Self::Misplaced { .. } => phrase!("remark-misplaced", key = key, kind = holder),
            Self::Value { .. } => phrase!("remark-annotation-value", value = format!("{value:?}"), key = key),
        };
        let hint = match (self, template) {
            (Self::IsLabel, _) => phrase!("remark-label-hint"),
            (Self::Unknown { meant: Some(meant) }, _) => phrase!("remark-meant", name = meant),
            (Self::Unknown { .. }, _) if last_part(key).starts_with("scale-down-") => phrase!("remark-set-by-flags"),
            (Self::Unknown { .. }, _) => phrase!("remark-no-effect"),
            (Self::Misplaced { reader: "Pod" }, Some(path)) => phrase!("remark-move-to-template", path = path),
            (Self::Misplaced { reader }, _) => phrase!("remark-read-only-on", kind = reader),
            (Self::Value { expected }, _) => phrase!("remark-takes", values = expected),
        };
        Remark { message, hint }
    }
}
