//! LimitRange: default requests and limits, and bounds on them.

use std::rc::Rc;

use skewlab_api::{LimitRangeItem, ObjectId, PersistentVolumeClaim, Pod, PodSpec, ResourceList, Tables};

use crate::{ApiError, error::aggregate};

fn items<'a>(objects: &'a Tables, namespace: &'a str, r#type: &'a str) -> impl Iterator<Item = &'a LimitRangeItem> {
    let ranges = objects.limit_ranges.in_namespace(namespace);
    ranges.flat_map(|range| &range.spec.limits).filter(move |item| item.r#type == r#type)
}

/// Returns whether the namespace has defaults at all.
pub(super) fn apply_defaults(objects: &Tables, namespace: &str, spec: &mut PodSpec) -> bool {
    let mut any = false;
    for item in items(objects, namespace, "Container") {
        any = true;
        for container in Rc::make_mut(&mut spec.containers).iter_mut().chain(Rc::make_mut(&mut spec.init_containers)) {
            let resources = &mut container.resources;
            for (own, defaults) in
                [(&mut resources.limits, &item.default), (&mut resources.requests, &item.default_request)]
            {
                for (name, amount) in defaults {
                    own.entry(name.clone()).or_insert(*amount);
                }
            }
        }
    }
    any
}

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
    for (name, most) in item.max_limit_request_ratio.iter().filter(|_| limits.is_some()) {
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
