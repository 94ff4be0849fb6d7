//! How many new nodes some pods need: largest first, each on a node already opened if one will do.

use std::{collections::BTreeSet, rc::Rc};

use skewlab_api::{CPU, MEMORY, Pod, Str, amount_of, format_str, keys, sorting::Sort};
use skewlab_scheduler::{Misfit, Reason, Trial};

use super::template::Template;
use crate::world::Store;

/// Pods of one controller that the scheduler cannot tell apart. Never empty.
pub(crate) type Batch = Vec<Rc<Pod>>;

pub(crate) fn are_alike(a: &Pod, b: &Pod) -> bool {
    let owner = |pod: &Pod| pod.metadata.controller().map(|owner| owner.uid.clone());
    owner(a).is_some()
        && owner(a) == owner(b)
        && a.metadata.labels == b.metadata.labels
        && (Rc::ptr_eq(&a.spec, &b.spec) || a.spec == b.spec)
        && a.spec.volumes.iter().all(|volume| volume.ephemeral.is_none())
}

/// Follows `BuildPodGroups`.
pub(crate) fn batches(mut pods: Vec<Rc<Pod>>) -> Vec<Batch> {
    pods.order_by_key(|pod| (pod.metadata.controller().map(|owner| owner.name.clone()), pod.metadata.labels.clone()));
    pods.chunk_by(|a, b| are_alike(a, b)).map(<[_]>::to_vec).collect()
}

#[derive(Default)]
pub(crate) struct Packing {
    opened: Vec<Str>,
    /// The nodes that took a pod.
    used: BTreeSet<Str>,
    pub pods: Vec<Rc<Pod>>,
}

impl Packing {
    pub fn nodes(&self) -> usize {
        self.opened.iter().filter(|name| self.used.contains(*name)).count()
    }

    fn record(&mut self, pod: &Rc<Pod>, node: Str) {
        self.used.insert(node);
        self.pods.push(pod.clone());
    }
}

/// Places the pod on the first of the nodes that takes it, going round from one of them.
pub(crate) fn place_from(trial: &mut Trial, pod: &Rc<Pod>, nodes: &[Str], first: usize) -> Option<usize> {
    let order = (first..nodes.len()).chain(0..first).map(|index| (index, &nodes[index]));
    let index = trial.first_fit(pod, order)?;
    trial.place(pod, &nodes[index]);
    Some(index)
}

/// Opens at most `limit` nodes, and leaves the trial as it was.
///
/// Follows `BinpackingNodeEstimator.Estimate`.
pub(crate) fn pack(
    trial: &mut Trial,
    store: &Store,
    mut batches: Vec<&Batch>,
    template: &Template,
    limit: usize,
) -> Packing {
    let size = |batch: &Batch| {
        let requests = batch[0].spec.requests();
        let share = |resource| match amount_of(&template.node.status.allocatable, resource).milli() {
            0 => 0.0,
            all => amount_of(&requests, resource).milli() as f64 / all as f64,
        };
        share(CPU) + share(MEMORY)
    };
    // The bits of floats that are not negative sort as the numbers do.
    batches.order_by_key(|batch| std::cmp::Reverse(size(batch).to_bits()));
    let (checkpoint, mut packing) = (trial.checkpoint(), Packing::default());
    for batch in batches {
        let (mut pods, mut cursor) = (batch.iter().peekable(), 0);
        while let Some(index) = pods.peek().and_then(|pod| place_from(trial, pod, &packing.opened, cursor)) {
            pods.next().into_iter().for_each(|pod| packing.record(pod, packing.opened[index].clone()));
            cursor = index;
        }
        for pod in pods {
            let Some(node) = find_room(trial, store, pod, &mut packing, template, limit) else { break };
            trial.place(pod, &node);
            packing.record(pod, node);
        }
    }
    trial.revert(checkpoint);
    packing
}

/// The node opened last, or else a new one.
///
/// Follows `BinpackingNodeEstimator.tryToScheduleOnNewNodes`.
fn find_room(
    trial: &mut Trial,
    store: &Store,
    pod: &Rc<Pod>,
    packing: &mut Packing,
    template: &Template,
    limit: usize,
) -> Option<Str> {
    if let Some(last) = packing.opened.last() {
        let Err(misfit) = trial.check(pod, last) else { return Some(last.clone()) };
        // A new, empty node would only lower the floor of a spread over hosts, so any other node is tried first.
        if matches!(&misfit, Misfit::Node(reasons) if matches!(reasons[..], [Reason::TooSkewed { .. }]))
            && pod.spec.topology_spread_constraints.iter().any(|rule| rule.topology_key == keys::HOSTNAME)
        {
            let existing = store.nodes.iter().map(|node| &node.metadata.name);
            let others = packing.opened.iter().chain(existing).map(|name| (name, name));
            if let Some(other) = trial.first_fit(pod, others) {
                return Some(other.clone());
            }
        }
        if !packing.used.contains(last) {
            return None;
        }
    }
    if packing.opened.len() >= limit {
        return None;
    }
    let name = format_str!("template-node-e-{}", packing.opened.len());
    template.add_to(trial, &name);
    packing.opened.push(name.clone());
    trial.check(pod, &name).ok().map(|()| name)
}
