//! LimitRange: default requests and limits, and bounds on them.

use std::rc::Rc;

use skewlab_api::{
    Container, LimitRangeItem, ObjectId, PersistentVolumeClaim, Pod, PodSpec, ResourceList, Str, Tables, format_str,
};

use crate::world::{ApiError, aggregate};

pub(super) const ANNOTATION: &str = "kubernetes.io/limit-ranger";

fn items<'a>(objects: &'a Tables, namespace: &'a str, r#type: &'a str) -> impl Iterator<Item = &'a LimitRangeItem> {
    let ranges = objects.limit_ranges.in_namespace(namespace);
    ranges.flat_map(|range| &range.spec.limits).filter(move |item| item.r#type == r#type)
}

/// Returns what was set, as the annotation that tells the pod's reader so; `None` if nothing was.
///
/// Follows `mergePodResourceRequirements`.
pub(super) fn apply_defaults(objects: &Tables, namespace: &str, spec: &mut PodSpec) -> Option<Str> {
    let mut said = Vec::new();
    for item in items(objects, namespace, "Container") {
        for (containers, sort) in [(&mut spec.containers, "container"), (&mut spec.init_containers, "init container")] {
            for Container { name, resources, .. } in Rc::make_mut(containers) {
                let sides = [
                    ("request", &mut resources.requests, &item.default_request),
                    ("limit", &mut resources.limits, &item.default),
                ];
                for (side, own, defaults) in sides {
                    let missing: ResourceList =
                        defaults.clone().into_iter().filter(|(resource, _)| !own.contains_key(resource)).collect();
                    if !missing.is_empty() {
                        said.push(format!(
                            "{} {side} for {sort} {name}",
                            Vec::from_iter(missing.keys().cloned()).join(", ")
                        ));
                        own.extend(missing);
                    }
                }
            }
        }
    }
    (!said.is_empty()).then(|| format_str!("LimitRanger plugin set: {}", said.join("; ")))
}

/// Follows `PodValidateLimitFunc`.
pub(super) fn check_pod(objects: &Tables, pod: &Pod) -> Result<(), ApiError> {
    let (namespace, mut faults) = (&pod.metadata.namespace, Vec::new());
    for item in items(objects, namespace, "Container") {
        for container in pod.spec.containers.iter().chain(pod.spec.init_containers.iter()) {
            check(item, &container.resources.requests, Some(&container.resources.limits), &mut faults);
        }
    }
    for item in items(objects, namespace, "Pod") {
        let spec = PodSpec { overhead: ResourceList::new(), ..PodSpec::clone(&pod.spec) };
        check(item, &spec.requests(), Some(&spec.limits()), &mut faults);
    }
    verdict(ObjectId::of(pod), faults)
}

/// Follows `PersistentVolumeClaimValidateLimitFunc`.
pub(super) fn check_claim(objects: &Tables, claim: &PersistentVolumeClaim) -> Result<(), ApiError> {
    let mut faults = Vec::new();
    for item in items(objects, &claim.metadata.namespace, "PersistentVolumeClaim") {
        check(item, &claim.spec.resources.requests, None, &mut faults);
    }
    verdict(ObjectId::of(claim), faults)
}

fn verdict(id: ObjectId, faults: Vec<String>) -> Result<(), ApiError> {
    if faults.is_empty() { Ok(()) } else { Err(ApiError::OverLimit(id, aggregate(faults))) }
}

/// A claim has no `limits`, and is judged by its request alone.
///
/// Follows `minConstraint`, `maxConstraint` and `limitRequestRatioConstraint`.
fn check(item: &LimitRangeItem, requests: &ResourceList, limits: Option<&ResourceList>, faults: &mut Vec<String>) {
    let scope = &item.r#type;
    let amounts = |name| (requests.get(name), limits.and_then(|limits| limits.get(name)));
    for (name, least) in &item.min {
        let but = match amounts(name) {
            (None, _) => ".  No request is specified".to_owned(),
            (Some(request), _) if request < least => format!(", but request is {request}"),
            (_, Some(limit)) if limit < least => format!(", but limit is {limit}"),
            _ => continue,
        };
        faults.push(format!("minimum {name} usage per {scope} is {least}{but}"));
    }
    for (name, most) in &item.max {
        let but = match amounts(name) {
            (_, None) if limits.is_some() => ".  No limit is specified".to_owned(),
            (None, None) => ".  No request is specified".to_owned(),
            (_, Some(limit)) if limit > most => format!(", but limit is {limit}"),
            (Some(request), _) if request > most => format!(", but request is {request}"),
            _ => continue,
        };
        faults.push(format!("maximum {name} usage per {scope} is {most}{but}"));
    }
    if limits.is_none() {
        return;
    }
    for (name, most) in &item.max_limit_request_ratio {
        let (request, limit) = amounts(name);
        let but = match (request.map_or(0, |each| each.milli()) as f64, limit.map_or(0, |each| each.milli()) as f64) {
            (0.0, _) => "no request is specified or request is 0".to_owned(),
            (_, 0.0) => "no limit is specified or limit is 0".to_owned(),
            (request, limit) if limit / request * 1000.0 > most.milli() as f64 => {
                format!("provided ratio is {:.6}", limit / request)
            }
            _ => continue,
        };
        faults.push(format!("{name} max limit to request ratio per {scope} is {most}, but {but}"));
    }
}
