//! One node and the pods on it, with their sums.

use std::rc::Rc;

use skewlab_api::{Node, Pod, Str};

use crate::{
    groups::GroupId,
    needs::{Amounts, HostPort, Needs},
    slot::Slot,
};

/// A pod on a node, or nominated to one.
#[derive(Clone, Debug)]
pub(crate) struct Resident {
    pub pod: Rc<Pod>,
    pub needs: Rc<Needs>,
    pub group: GroupId,
    /// How many of its volumes may be disks that its node attaches.
    pub disks: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct NodeState {
    pub slot: Slot,
    /// Pods may name a node that is not there.
    pub exists: bool,
    /// It has no taint and no cordon, which spares most plugins a look at the node itself.
    pub is_open: bool,
    pub node: Rc<Node>,
    pub allocatable: Amounts,
    pub pod_slots: i64,
    pub requested: Amounts,
    pub nominal: Amounts,
    /// A set, as upstream's is: if two pods were forced onto one port, it counts as free once either has left.
    pub ports: Vec<HostPort>,
    /// Copies of the snapshot share them until they change.
    pub residents: Rc<Vec<Resident>>,
    /// How many more residents there is a slot for.
    pub free_slots: i64,
    /// Rises with every change to its pods.
    pub revision: u64,
    /// Pods that have preempted here and wait for their victims to leave.
    pub nominees: Vec<Resident>,
}

impl NodeState {
    pub fn name(&self) -> &Str {
        &self.node.metadata.name
    }

    #[inline]
    pub fn has_cpu_and_memory(&self) -> bool {
        self.allocatable.common[0] > 0 && self.allocatable.common[1] > 0
    }

    pub fn position(&self, pod: &Rc<Pod>) -> Option<usize> {
        self.residents.iter().position(|each| Rc::ptr_eq(&each.pod, pod))
    }

    pub fn add(&mut self, resident: Resident) {
        self.requested.add(&resident.needs.requests, 1);
        self.nominal.add(&resident.needs.nominal, 1);
        self.ports.extend_from_slice(&resident.needs.ports);
        self.free_slots -= 1;
        Rc::make_mut(&mut self.residents).push(resident);
    }

    pub fn remove(&mut self, pod: &Rc<Pod>) -> Option<Resident> {
        let index = self.position(pod)?;
        let resident = Rc::make_mut(&mut self.residents).swap_remove(index);
        self.free_slots += 1;
        self.requested.add(&resident.needs.requests, -1);
        self.nominal.add(&resident.needs.nominal, -1);
        self.ports.retain(|port| !resident.needs.ports.contains(port));
        Some(resident)
    }
}
