//! The memory limits on a node add up to twice its memory or more, or one pod's limit is more than the whole node. The
//! scheduler counts only requests. If the pods use what their limits allow, the node runs out first, and the kubelet or
//! the kernel ends pods that are within their limits.
//!
//! It is reported on the workload whose limits stand furthest above its requests, and not on the starter cluster.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers:
//!       - name: web
//!         image: web
//!         resources: {requests: {memory: 1Gi}, limits: {memory: 32Gi}}
//! ---
//! apiVersion: v1
//! kind: Node
//! metadata: {name: node-a}
//! status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers:
//!       - name: web
//!         image: web
//!         resources: {requests: {memory: 1Gi}, limits: {memory: 2Gi}}
//! ---
//! apiVersion: v1
//! kind: Node
//! metadata: {name: node-a}
//! status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
//! ```

use std::collections::BTreeMap;

use super::prelude::*;
use crate::words::amount;

/// One node's limits.
#[derive(Default)]
struct Promise<'s> {
    total: Quantity,
    largest: Quantity,
    /// The workload with the most bytes between its requests and its limits here.
    boldest: Option<(Quantity, &'s Workload)>,
}

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    if survey.is_starter() {
        return;
    }
    let mut by_node = BTreeMap::<&Str, Promise>::new();
    for workload in &survey.workloads {
        let mut gaps = BTreeMap::<&Str, Quantity>::new();
        let sizes = |spec: &PodSpec| (amount_of(&spec.limits(), MEMORY), amount_of(&spec.requests(), MEMORY));
        let usual = sizes(workload.spec());
        for (pod, node) in workload.placed() {
            let is_usual = std::rc::Rc::ptr_eq(&pod.spec.containers, &workload.spec().containers);
            let (limit, request) = if is_usual { usual } else { sizes(&pod.spec) };
            if limit.is_zero() {
                continue;
            }
            let promise = by_node.entry(node).or_default();
            promise.total = promise.total + limit;
            promise.largest = promise.largest.max(limit);
            let gap = gaps.entry(node).or_default();
            *gap = *gap + limit - request;
            if promise.boldest.is_none_or(|(most, _)| *gap > most) {
                promise.boldest = Some((*gap, workload));
            }
        }
    }
    let mut reported = std::collections::BTreeSet::new();
    for (name, Promise { total, largest, boldest }) in by_node {
        let Some((node, (gap, workload))) = survey.store.nodes.named(name).zip(boldest) else { continue };
        let memory = amount_of(&node.status.allocatable, MEMORY);
        let is_over = !memory.is_zero() && !gap.is_zero() && (total >= memory + memory || largest > memory);
        if !is_over || !reported.insert(&workload.id) {
            continue;
        }
        let problem = phrase!(
            "finding-memory",
            node = name,
            limits = amount(MEMORY, total),
            memory = amount(MEMORY, memory),
            workload = workload.name(),
        );
        let path =
            remedies::largest_part(workload, MEMORY, |resources| &resources.limits).field("limits").field(MEMORY);
        let finding = report.on(workload, path, problem, phrase!("finding-memory-result"));
        finding.cured_by([2, 1].map(|times| remedies::cap_memory(workload, times)));
    }
}
