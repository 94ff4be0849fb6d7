//! How large nodes are, and how much pods ask for.

use std::rc::Rc;

use skewlab_api::{CPU, MEMORY, Node, Pod, ResourceList, add_resources, amount_of};

/// Something for each of the two resources that bound a cluster: by default, cores and bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CpuAndMemory<T = i64> {
    pub cpu: T,
    pub memory: T,
}

impl<T> CpuAndMemory<T> {
    pub fn zip_with<U, V>(self, other: CpuAndMemory<U>, combine: impl Fn(T, U) -> V) -> CpuAndMemory<V> {
        CpuAndMemory { cpu: combine(self.cpu, other.cpu), memory: combine(self.memory, other.memory) }
    }

    /// The names of the resources of which this holds.
    pub fn where_it_is(self, holds: impl Fn(T) -> bool) -> Vec<&'static str> {
        let named = [(CPU, self.cpu), (MEMORY, self.memory)].into_iter();
        named.filter_map(|(name, value)| holds(value).then_some(name)).collect()
    }
}

pub(crate) fn size_of(node: &Node) -> CpuAndMemory {
    let capacity = capacity_of(node);
    CpuAndMemory { cpu: amount_of(capacity, CPU).value(), memory: amount_of(capacity, MEMORY).value() }
}

pub(crate) fn total_size<'n>(nodes: impl Iterator<Item = &'n Node>) -> CpuAndMemory {
    nodes.map(size_of).fold(CpuAndMemory::default(), |sum, size| sum.zip_with(size, i64::saturating_add))
}

/// A node that was written by hand often has only `allocatable`.
pub(crate) fn capacity_of(node: &Node) -> &ResourceList {
    if node.status.capacity.is_empty() { &node.status.allocatable } else { &node.status.capacity }
}

pub(crate) fn requests_of<'p>(pods: impl IntoIterator<Item = &'p Rc<Pod>>) -> ResourceList {
    let mut total = ResourceList::new();
    pods.into_iter().for_each(|pod| add_resources(&mut total, &pod.spec.requests()));
    total
}
