//! The sums behind a pod's request and a node's gauges.

use std::collections::BTreeSet;

use skewlab_api::{Container, Pod, PodSpec, Quantity, amount_of, sorting::Sort};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::Store;

use crate::words::{amount, asked, few};

fn of(container: &Container, resource: &str) -> Quantity {
    amount_of(&container.resources.requests, resource)
}

fn is_for_whole_pod(spec: &PodSpec, resource: &str) -> bool {
    spec.resources.as_ref().is_some_and(|whole| whole.requests.contains_key(resource))
}

fn lasting(spec: &PodSpec, resource: &str) -> Quantity {
    spec.lasting_containers().fold(amount_of(&spec.overhead, resource), |sum, each| sum + of(each, resource))
}

/// The init container that asks for more than all that runs after it, and so decides `PodRequests`, with its place.
fn setter<'a>(spec: &'a PodSpec, resource: &str) -> Option<(usize, &'a Container)> {
    let plain = spec.init_containers.iter().enumerate().filter(|(_, each)| !each.is_sidecar());
    let largest = plain.max_by_key(|(_, each)| of(each, resource))?;
    (!is_for_whole_pod(spec, resource) && amount_of(&spec.requests(), resource) > lasting(spec, resource))
        .then_some(largest)
}

/// The `requests` in the pod's spec that count most toward the resource.
pub(crate) fn path_of_largest(spec: &PodSpec, resource: &str) -> String {
    let largest = spec.containers.iter().enumerate().rev().max_by_key(|(_, each)| of(each, resource));
    match setter(spec, resource) {
        _ if is_for_whole_pod(spec, resource) => "resources.requests".into(),
        Some((index, _)) => format!("initContainers[{index}].resources.requests"),
        None => format!("containers[{}].resources.requests", largest.map_or(0, |(index, _)| index)),
    }
}

/// How the containers make up the pod's request. `None` if one container is all there is to it.
pub(crate) fn sum(spec: &PodSpec, resource: &str) -> Option<Phrase> {
    let said = |quantity| amount(resource, quantity);
    let total = asked(resource, said(amount_of(&spec.requests(), resource)));
    if let Some((_, init)) = setter(spec, resource) {
        return Some(phrase!(
            "why-request-by-init",
            total = total,
            container = &init.name,
            lasting = said(lasting(spec, resource))
        ));
    }
    let asking = |each: &&Container| !of(each, resource).is_zero() && !is_for_whole_pod(spec, resource);
    let part = |each: &Container| match spec.containers.iter().any(|other| other.name == each.name) {
        true => phrase!("why-part", name = &each.name, amount = said(of(each, resource))),
        false => phrase!("why-part-sidecar", name = &each.name, amount = said(of(each, resource))),
    };
    let mut parts: Vec<_> = spec.lasting_containers().filter(asking).map(part).collect();
    let overhead = spec.overhead.get(resource).filter(|_| !parts.is_empty());
    parts.extend(overhead.map(|overhead| phrase!("why-part", name = "overhead", amount = said(*overhead))));
    let plain: Vec<_> = spec.init_containers.iter().filter(|each| !each.is_sidecar()).filter(asking).collect();
    match plain[..] {
        [] => (parts.len() > 1).then(|| phrase!("why-request-sum", total = total, parts = parts)),
        _ => Some(phrase!(
            "why-request-sum-over-init",
            total = total,
            parts = parts,
            init = few(plain.iter().map(|it| &it.name))
        )),
    }
}

/// Each of the pods that request the resource, the largest first, with the init container that sets it if one does.
pub fn largest<'a>(pods: impl Iterator<Item = &'a Pod>, resource: &str) -> Vec<Phrase> {
    let mut asking: Vec<_> = pods.map(|pod| (amount_of(&pod.spec.requests(), resource), pod)).collect();
    asking.retain(|(request, pod)| !request.is_zero() && !pod.is_finished());
    asking.order_by(|one, other| other.0.cmp(&one.0));
    let part = |(request, pod): (Quantity, &Pod)| {
        let (name, amount) = (&pod.metadata.name, amount(resource, request));
        match setter(&pod.spec, resource) {
            Some((_, init)) => phrase!("why-part-by-init", name = name, amount = amount, container = &init.name),
            None => phrase!("why-part", name = name, amount = amount),
        }
    };
    asking.into_iter().map(part).collect()
}

/// For each driver that reports a limit on the node, how many of its disks are attached.
pub fn disk_slots(store: &Store, node: &str) -> Vec<Phrase> {
    let mut disks = BTreeSet::new();
    let claims = store.pods_on(node).filter(|pod| !pod.is_finished()).flat_map(|pod| pod.claims());
    disks.extend(claims.filter_map(|key| store.volume_of(store.claims.get(&key)?)?.disk()));
    let drivers = store.csi_nodes.named(node).into_iter().flat_map(|each| &each.spec.drivers);
    let slots = drivers.filter_map(|driver| {
        let used = disks.iter().filter(|(name, _)| *name == driver.name).count();
        Some(phrase!("why-disk-slots", used = used, limit = driver.allocatable.as_ref()?.count?, driver = &driver.name))
    });
    slots.collect()
}
