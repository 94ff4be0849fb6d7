//! Remedies for a workload whose pods admission refuses.

use serde_json::json;
use skewlab_api::{FieldPath, ObjectId, Quantity, ResourceQuota, amount_of};
use skewlab_phrase::phrase;

use super::{Edit, Remedy, remedies};
use crate::findings::{Survey, Workload};

pub(super) fn remedies(survey: &Survey, workload: &Workload) -> Vec<Remedy> {
    let (store, spec) = (survey.store, workload.spec());
    let mut options = Vec::new();
    let classes = [
        (
            "priorityClassName",
            Some(&spec.priority_class_name).filter(|it| !it.is_empty() && store.priority_classes.named(it).is_none()),
        ),
        ("runtimeClassName", spec.runtime_class_name.as_ref().filter(|it| store.runtime_classes.named(it).is_none())),
    ];
    for (field, _) in classes.into_iter().filter(|(_, absent)| absent.is_some()) {
        let edit = workload.remove(workload.in_template("spec").field(field));
        options.push(Remedy::new(phrase!("fix-remove", field = field), phrase!("cost-default-class"), vec![edit]));
    }
    let quotas = || store.quotas.in_namespace(workload.namespace());
    options.extend(quotas().filter_map(|quota| raise(quota, workload)).reduce(Remedy::and));
    if quotas().next().is_some() {
        let [requests, limits] = ["requests", "limits"].map(|side| remedies::add_resources(workload, side));
        options.extend([requests, limits]);
    }
    options.extend(remedies::scale(workload, workload.pods.len()));
    options
}

/// Raises each of the quota's limits that the missing pods would pass.
fn raise(quota: &ResourceQuota, workload: &Workload) -> Option<Remedy> {
    let (requests, limits) = (workload.requests(), workload.spec().limits());
    let uncreated = workload.replicas.saturating_sub(workload.pods.len()).max(1);
    let mut edits = Vec::new();
    for (name, hard) in &quota.spec.hard {
        let each = match (name.as_str(), name.strip_prefix("limits.")) {
            ("pods" | "count/pods", _) => Quantity::from_units(1),
            (_, Some(resource)) => amount_of(&limits, resource),
            (name, None) => amount_of(&requests, name.strip_prefix("requests.").unwrap_or(name)),
        };
        let needed =
            std::iter::repeat_n(each, uncreated).fold(amount_of(&quota.status.used, name), |sum, each| sum + each);
        let path = FieldPath::from("spec.hard").field(name.as_str());
        edits.extend((needed > *hard).then(|| Edit::Set(ObjectId::of(quota), path, json!(needed))));
    }
    let title = phrase!("fix-raise-quota", quota = &quota.metadata.name);
    (!edits.is_empty()).then(|| Remedy::new(title, phrase!("cost-quota"), edits))
}
