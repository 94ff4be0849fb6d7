//! Remedies for a workload whose pods admission refuses.

use serde_json::json;
use skewlab_api::{FieldPath, LimitRange, Object, ObjectId, Quantity, ResourceQuota, STORAGE, StatefulSet, amount_of};
use skewlab_phrase::phrase;

use super::{Edit, Remedy, add_resources, scale, stop_first};
use crate::survey::{Survey, Workload};

pub(crate) fn remedies(survey: &Survey, workload: &Workload) -> Vec<Remedy> {
    let store = survey.store;
    let spec = workload.spec();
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
        let [requests, limits] = ["requests", "limits"].map(|side| add_resources(workload, side));
        options.extend([requests, limits]);
    }
    options.extend(store.limit_ranges.in_namespace(workload.namespace()).filter_map(|range| widen(range, workload)));
    if workload.must_surge() && workload.pods.len() >= workload.replicas {
        options.extend(stop_first(workload));
    }
    options.extend(scale(workload, workload.pods.len()));
    options
}

/// Raises each of the quota's limits that the missing pods would pass, as `CheckRequest` sums them.
fn raise(quota: &ResourceQuota, workload: &Workload) -> Option<Remedy> {
    let (requests, limits) = (workload.requests(), workload.spec().limits());
    // Blue-green keeps every old pod until all the new ones are there.
    let is_blue_green = matches!(&workload.object, Some(Object::Rollout(it)) if it.spec.strategy.canary.is_none());
    let made = if is_blue_green { workload.current } else { workload.pods.len() };
    let uncreated = workload.replicas.saturating_sub(made).max(1);
    let set = workload.object.as_ref().and_then(Object::downcast::<StatefulSet>);
    let claims = set.map_or(&[][..], |set| &set.spec.volume_claim_templates);
    let mut edits = Vec::new();
    for (name, hard) in &quota.spec.hard {
        let each = match (name.as_str(), name.strip_prefix("limits.")) {
            ("pods" | "count/pods", _) => Quantity::from_units(1),
            (name, _) if name.ends_with("persistentvolumeclaims") => Quantity::from_units(claims.len() as i64),
            (name, _) if name.ends_with("requests.storage") => {
                claims.iter().map(|claim| amount_of(&claim.spec.resources.requests, STORAGE)).sum()
            }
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

/// Moves each of the range's bounds that the pod or one of its containers is outside (`PodValidateLimitFunc`).
fn widen(range: &LimitRange, workload: &Workload) -> Option<Remedy> {
    let spec = workload.spec();
    let mut edits = Vec::new();
    for (index, item) in range.spec.limits.iter().enumerate() {
        let lists = match item.r#type.as_str() {
            "Container" => {
                spec.all_containers().flat_map(|it| [&it.resources.requests, &it.resources.limits]).cloned().collect()
            }
            "Pod" => vec![workload.requests(), spec.limits()],
            _ => continue,
        };
        let bounds = [("max", &item.max), ("default", &item.default), ("min", &item.min)];
        for (field, (resource, bound)) in
            bounds.into_iter().flat_map(|(field, list)| list.iter().map(move |it| (field, it)))
        {
            let amounts = lists.iter().filter_map(|list| list.get(resource));
            let wanted = match field {
                "min" => amounts.min().filter(|least| *least < bound),
                // The default limit only matters to a container that has none, and requests more.
                "default" if spec.all_containers().all(|it| it.resources.limits.contains_key(resource)) => None,
                _ => amounts.max().filter(|most| *most > bound),
            };
            let path = FieldPath::from("spec.limits").index(index).field(field).field(resource.as_str());
            edits.extend(wanted.map(|wanted| Edit::Set(ObjectId::of(range), path, json!(wanted))));
        }
    }
    let title = phrase!("fix-widen-range", range = &range.metadata.name);
    (!edits.is_empty()).then(|| Remedy::new(title, phrase!("cost-range"), edits))
}
