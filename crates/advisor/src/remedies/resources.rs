//! Changes to what a pod requests, and to its limits.

use std::rc::Rc;

use serde_json::json;
use skewlab_api::{
    CPU, Container, FieldPath, MEMORY, Node, Quantity, ResourceList, Resources, Str, amount_of, sorting::Sort,
};
use skewlab_phrase::phrase;

use super::{Remedy, Survey, Workload};
use crate::{load::node_load, words::amount};

/// Only the largest nodes are weighed when a request is cut to fit.
const NODES_WEIGHED: usize = 32;

/// Each container, init containers too, with the path of its `resources`.
pub(crate) fn containers(workload: &Workload) -> impl Iterator<Item = (FieldPath, &Container)> {
    let spec = workload.spec();
    [("spec.containers", &spec.containers), ("spec.initContainers", &spec.init_containers)].into_iter().flat_map(
        |(list, all)| {
            all.iter()
                .enumerate()
                .map(|(index, each)| (workload.in_template(list).index(index).field("resources"), each))
        },
    )
}

/// The path of the `resources` that has the most of a resource: the pod's own, or else a container's.
pub(crate) fn largest_part(workload: &Workload, resource: &str, list: fn(&Resources) -> &ResourceList) -> FieldPath {
    let is_whole = workload.spec().resources.as_ref().is_some_and(|whole| list(whole).contains_key(resource));
    let largest =
        containers(workload).min_by_key(|(_, it)| std::cmp::Reverse(amount_of(list(&it.resources), resource)));
    match largest {
        Some((path, _)) if !is_whole => path,
        _ => workload.in_template("spec.resources"),
    }
}

/// Modest `requests` or `limits` for each container that lacks them.
pub(crate) fn add_resources(workload: &Workload, side: &'static str) -> Remedy {
    let mut edits = Vec::new();
    for (path, Container { resources, .. }) in containers(workload) {
        let own = if side == "limits" { &resources.limits } else { &resources.requests };
        for (resource, modest) in [(CPU, "100m"), (MEMORY, "128Mi")] {
            let value =
                resources.requests.get(resource).filter(|it| !it.is_zero()).map_or(json!(modest), |it| json!(it));
            let path = path.clone().field(side).field(resource);
            edits.extend(amount_of(own, resource).is_zero().then(|| workload.set(path, value)));
        }
    }
    let title = if side == "limits" { phrase!("fix-add-limits") } else { phrase!("fix-add-requests") };
    Remedy::new(title, phrase!("cost-guess"), edits)
}

/// Holds each container's memory limit to a multiple of its request.
pub(crate) fn cap_memory(workload: &Workload, times: i64) -> Remedy {
    let cap = |(path, container): (FieldPath, &Container)| {
        let [request, limit] =
            [&container.resources.requests, &container.resources.limits].map(|it| amount_of(it, MEMORY));
        let most = Quantity::from_bytes(request.value().saturating_mul(times));
        (limit > most && !most.is_zero()).then(|| workload.set(path.field("limits").field(MEMORY), json!(most)))
    };
    Remedy::new(
        phrase!("fix-cap-memory", times = times),
        phrase!("cost-oom"),
        containers(workload).filter_map(cap).collect(),
    )
}

/// In the scheduler's units: millicores, or else whole ones.
fn units(resource: &str, quantity: Quantity) -> i64 {
    if resource == CPU { quantity.milli() } else { quantity.value() }
}

fn quantity(resource: &str, units: i64) -> Quantity {
    match resource {
        CPU => Quantity::from_milli(units),
        _ if resource.contains('/') => Quantity::from_units(units),
        _ => Quantity::from_bytes(units),
    }
}

/// Down to a number that a person would write.
fn rounded(resource: &str, units: i64) -> i64 {
    let steps: &[i64] = match resource {
        CPU => &[100, 25, 5],
        _ if resource.contains('/') => &[],
        _ => &[1 << 30, 1 << 27, 1 << 24, 1 << 20],
    };
    steps.iter().find(|step| units / **step >= 8).map_or(units, |step| units - units % step)
}

/// Cuts the request to the most with which the missing replicas fit on these nodes, and to half of that for when a rule
/// keeps them from filling the nodes.
pub(crate) fn lower_requests(survey: &Survey, workload: &Workload, resource: &Str, nodes: &[Rc<Node>]) -> Vec<Remedy> {
    let of = |list: &ResourceList| units(resource, amount_of(list, resource));
    let asked = of(&workload.requests());
    let mut nodes = Vec::from_iter(nodes);
    nodes.order_by_key(|node| std::cmp::Reverse(of(&node.status.allocatable)));
    let mut rooms = Vec::new();
    let mut wanted = workload.missing() as i64;
    for node in nodes.into_iter().take(NODES_WEIGHED) {
        let own = Vec::from_iter(
            workload.placed().filter(|(_, on)| **on == node.metadata.name).map(|(pod, _)| of(&pod.spec.requests())),
        );
        let free =
            of(&node.status.allocatable).saturating_sub(of(&node_load(survey.store, &node.metadata.name).requests));
        rooms.push(own.iter().fold(free, |room, own| room.saturating_add(*own)).max(0));
        wanted += own.len() as i64;
    }
    let (mut fits, mut too_large) = (0, asked);
    while too_large.saturating_sub(fits) > 1 {
        let middle = fits + (too_large - fits) / 2;
        let held = rooms.iter().fold(0_i64, |held, room| held.saturating_add(room / middle));
        if held >= wanted { fits = middle } else { too_large = middle }
    }
    [fits, fits / 2].into_iter().filter_map(|most| cut_to(workload, resource, rounded(resource, most))).collect()
}

/// Takes what is over from the largest of the running containers, and holds each init container to the new total.
fn cut_to(workload: &Workload, resource: &Str, total: i64) -> Option<Remedy> {
    let of = |it: &Resources| {
        units(resource, it.requests.get(resource).or(it.limits.get(resource)).copied().unwrap_or_default())
    };
    let spec = workload.spec();
    let budget = total - units(resource, amount_of(&spec.overhead, resource));
    let over = spec.lasting_containers().fold(-budget, |sum, each| sum.saturating_add(of(&each.resources)));
    let largest = spec.lasting_containers().max_by_key(|each| of(&each.resources))?;
    let whole = spec.resources.iter().map(|whole| (workload.in_template("spec.resources"), of(whole), budget));
    let parts = containers(workload).map(|(path, each)| {
        let own = of(&each.resources);
        (path, own, if each.name == largest.name { own.saturating_sub(over) } else { budget })
    });
    let mut edits = Vec::new();
    for (path, _, most) in whole.chain(parts).filter(|(_, own, most)| own > most) {
        if most <= 0 {
            return None;
        }
        // An extended resource's request has to equal its limit.
        let sides = ["requests"].into_iter().chain(resource.contains('/').then_some("limits"));
        edits.extend(sides.map(|side| {
            workload.set(path.clone().field(side).field(resource.as_str()), json!(quantity(resource, most)))
        }));
    }
    let new = amount(resource, quantity(resource, total));
    let old = amount(resource, amount_of(&workload.requests(), resource));
    let title = phrase!("fix-lower-request", resource = resource, amount = new);
    Some(Remedy::new(title, phrase!("cost-less-reserved", old = old), edits))
}
