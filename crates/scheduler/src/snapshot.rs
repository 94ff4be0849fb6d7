//! The scheduler's picture of nodes and the pods on them, kept up to date one change at a time.

use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use rustc_hash::FxHashMap;
use skewlab_api::{CsiNode, MigratedPlugin, Node, Object, PODS, Pod, PodSpec, Str, Tables, Volume, amount_of};

use crate::{
    groups::Groups,
    images::ImageIndex,
    journal::{Journal, Move},
    needs::{Amounts, Needs, asks_the_same},
    node_state::{NodeState, Resident},
    slot::Slot,
    topology::Topology,
};

/// What is derived from the nodes alone, on demand.
#[derive(Clone, Debug, Default)]
struct NodeIndexes {
    topologies: RefCell<Vec<Rc<Topology>>>,
    images: OnceCell<Rc<ImageIndex>>,
    existing: OnceCell<Rc<[Slot]>>,
}

/// A copy shares the pods and the indexes with its original, so it costs little for each node and group.
#[derive(Clone, Debug, Default)]
pub(crate) struct Snapshot {
    pub nodes: Vec<NodeState>,
    pub node_count: usize,
    pub groups: Groups,
    pub journal: Journal,
    /// Rises with every change to a PodDisruptionBudget.
    pub budget_revision: u64,
    /// The most disks that the pods of one node have had, and the fewest that a CSINode has allowed.
    most_disks: usize,
    lowest_disk_limit: Option<usize>,
    /// How many residents have each priority.
    priorities: BTreeMap<i32, i64>,
    slots: Rc<FxHashMap<Str, Slot>>,
    indexes: NodeIndexes,
    last_needs: RefCell<Option<(Rc<PodSpec>, Rc<Needs>)>>,
}

/// All that a plugin may read.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub objects: &'a Tables,
    pub snapshot: &'a Snapshot,
}

impl Snapshot {
    pub fn existing(&self) -> impl Iterator<Item = &NodeState> {
        self.nodes.iter().filter(|state| state.exists)
    }

    /// In ascending order.
    pub fn existing_slots(&self) -> Rc<[Slot]> {
        self.indexes.existing.get_or_init(|| self.existing().map(|node| node.slot).collect()).clone()
    }

    pub fn node(&self, name: &str) -> Option<&NodeState> {
        self.slots.get(name).map(|slot| &self.nodes[*slot]).filter(|state| state.exists)
    }

    pub fn lowest_priority(&self) -> Option<i32> {
        self.priorities.keys().next().copied()
    }

    /// Whether every node, with its nominees, is sure to be able to attach this many more disks.
    #[inline]
    pub fn has_room_for_disks(&self, disks: usize) -> bool {
        self.lowest_disk_limit.is_none_or(|limit| self.most_disks + disks <= limit)
    }

    pub fn topology(&self, key: &Str, apart: bool) -> Rc<Topology> {
        let mut known = self.indexes.topologies.borrow_mut();
        if let Some(topology) = known.iter().find(|each| each.apart == apart && each.key == *key) {
            return topology.clone();
        }
        let topology = Rc::new(Topology::new(key, &self.nodes, apart));
        known.push(topology.clone());
        topology
    }

    pub fn images(&self) -> &ImageIndex {
        self.indexes.images.get_or_init(|| Rc::new(ImageIndex::new(self.existing())))
    }

    /// Pods that ask the same arrive in a row, so remembering the last one saves nearly all the work.
    pub fn needs(&self, pod: &Pod) -> Rc<Needs> {
        if Needs::depend_on_status(pod) {
            return Rc::new(Needs::of(pod));
        }
        match &mut *self.last_needs.borrow_mut() {
            Some((spec, needs)) if Rc::ptr_eq(spec, &pod.spec) || asks_the_same(spec, &pod.spec) => needs.clone(),
            last => last.insert((pod.spec.clone(), Rc::new(Needs::of(pod)))).1.clone(),
        }
    }

    /// `old` must be the very object that an earlier call passed as `new`.
    pub fn observe(&mut self, old: Option<&Object>, new: Option<&Object>) {
        match new.or(old) {
            Some(Object::Pod(_)) => self.observe_pod(old.and_then(Object::downcast), new.and_then(Object::downcast)),
            Some(Object::Node(node)) => self.observe_node(node, new.is_some()),
            Some(Object::CsiNode(node)) => self.observe_disk_limits(node),
            // Of an owner, the scheduler reads only the selector, which cannot change.
            Some(Object::ReplicaSet(_) | Object::StatefulSet(_)) if old.is_some() && new.is_some() => {}
            Some(Object::Deployment(_) | Object::DaemonSet(_) | Object::Job(_) | Object::ResourceQuota(_)) => {}
            Some(Object::Rollout(_) | Object::HorizontalPodAutoscaler(_)) | None => {}
            Some(Object::NodePool(_) | Object::NodeClaim(_) | Object::Ec2NodeClass(_) | Object::AutoNodeClass(_)) => {}
            Some(Object::PodDisruptionBudget(_)) => self.budget_revision += 1,
            // What these mean for a pod is a part of its shape.
            Some(Object::PersistentVolumeClaim(_) | Object::PersistentVolume(_)) => self.journal.end_epoch(),
            Some(Object::ReplicaSet(_) | Object::StatefulSet(_) | Object::Service(_)) => self.journal.end_epoch(),
            Some(Object::ControllerRevision(_) | Object::CronJob(_) | Object::Other(_)) => self.journal.end_epoch(),
            Some(_) => self.end_era(),
        }
    }

    fn end_era(&mut self) {
        self.journal.end_era(self.node_count);
    }

    fn slot(&mut self, name: &Str) -> Slot {
        if let Some(slot) = self.slots.get(name) {
            return *slot;
        }
        let slot = self.nodes.len();
        self.nodes.push(NodeState { slot, ..NodeState::default() });
        Rc::make_mut(&mut self.slots).insert(name.clone(), slot);
        self.end_era();
        slot
    }

    fn observe_node(&mut self, node: &Rc<Node>, exists: bool) {
        let slot = self.slot(&node.metadata.name);
        let state = &mut self.nodes[slot];
        let (old, existed) = (std::mem::replace(&mut state.node, node.clone()), state.exists);
        if exists == existed && looks_the_same(&old, node) {
            return self.journal.end_epoch();
        }
        self.node_count = self.node_count + usize::from(exists) - usize::from(existed);
        state.exists = exists;
        state.is_open = !node.spec.unschedulable && node.spec.taints.is_empty();
        state.allocatable = Amounts::of(&node.status.allocatable);
        state.pod_slots = amount_of(&node.status.allocatable, PODS).value();
        state.free_slots = state.pod_slots.saturating_sub(state.residents.len() as i64);

        for topology in self.indexes.topologies.get_mut().iter_mut().filter(|each| !each.is_right_about(state)) {
            Rc::make_mut(topology).update(state);
        }
        if exists != existed {
            self.indexes.existing.take();
        }
        if old.status.images != node.status.images || exists != existed && !node.status.images.is_empty() {
            self.indexes.images.take();
        }
        self.end_era();
    }

    fn observe_disk_limits(&mut self, node: &CsiNode) {
        let limits = node.spec.drivers.iter().filter_map(|driver| driver.allocatable.as_ref()?.count);
        self.lowest_disk_limit = limits.map(|limit| limit.max(0) as usize).chain(self.lowest_disk_limit).min();
        self.end_era();
    }

    fn observe_pod(&mut self, old: Option<&Rc<Pod>>, new: Option<&Rc<Pod>>) {
        if let (Some(old), Some(new)) = (old, new)
            && let Some(node) = old.occupied_node()
            && new.occupied_node() == Some(node)
            && counts_the_same(old, new)
        {
            let slot = self.slot(node);
            let state = &mut self.nodes[slot];
            let Some(index) = state.position(old) else { return };
            if state.residents[index].needs.ports.is_empty() {
                state.revision += 1;
                Rc::make_mut(&mut state.residents)[index].pod = new.clone();
                return;
            }
        }
        if let Some(old) = old {
            self.remove_pod(old);
        }
        if let Some(new) = new {
            self.add_pod(new);
        }
    }

    fn add_pod(&mut self, pod: &Rc<Pod>) {
        let Some(node) = pod.occupied_node().or_else(|| nominated_node(pod)) else { return };
        let (slot, placed) = (self.slot(node), pod.occupied_node().is_some());
        let disks = pod.spec.volumes.iter().filter(|volume| may_be_a_disk(volume)).count();
        let resident = Resident { pod: pod.clone(), needs: self.needs(pod), group: self.groups.intern(pod), disks };
        self.record(&resident, slot, placed.into());
        let state = &mut self.nodes[slot];
        if placed {
            state.add(resident);
        } else {
            state.nominees.push(resident);
        }
        if disks > 0 {
            let on_node = state.residents.iter().chain(&state.nominees).map(|each| each.disks).sum();
            self.most_disks = self.most_disks.max(on_node);
        }
    }

    fn remove_pod(&mut self, pod: &Rc<Pod>) {
        let Some(node) = pod.occupied_node().or_else(|| nominated_node(pod)) else { return };
        let slot = self.slot(node);
        let state = &mut self.nodes[slot];
        if let Some(resident) = state.remove(pod) {
            self.record(&resident, slot, -1);
        } else if let Some(index) = state.nominees.iter().position(|each| Rc::ptr_eq(&each.pod, pod)) {
            let nominee = state.nominees.remove(index);
            self.record(&nominee, slot, 0);
        }
    }

    fn record(&mut self, resident: &Resident, slot: Slot, change: i64) {
        self.journal.push(Move { group: resident.group, slot, change });
        self.nodes[slot].revision += 1;
        self.groups.count(resident.group, slot, change);
        let count = self.priorities.entry(resident.pod.priority()).or_default();
        *count += change;
        if *count == 0 {
            self.priorities.remove(&resident.pod.priority());
        }
    }
}

fn may_be_a_disk(volume: &Volume) -> bool {
    volume.persistent_volume_claim.is_some() || volume.ephemeral.is_some() || MigratedPlugin::of(&volume.rest).is_some()
}

/// Whether the two agree in all that the plugins read.
fn looks_the_same(old: &Node, new: &Node) -> bool {
    old.metadata.labels == new.metadata.labels
        && old.spec.unschedulable == new.spec.unschedulable
        && old.spec.taints == new.spec.taints
        && old.status.allocatable == new.status.allocatable
        && old.status.images == new.status.images
}

fn nominated_node(pod: &Pod) -> Option<&Str> {
    Some(&pod.status.nominated_node_name).filter(|node| !node.is_empty() && pod.node.is_none() && pod.is_active())
}

fn counts_the_same(old: &Pod, new: &Pod) -> bool {
    Rc::ptr_eq(&old.spec, &new.spec)
        && old.metadata.labels == new.metadata.labels
        && old.metadata.is_deleting() == new.metadata.is_deleting()
        && !Needs::depend_on_status(old)
        && !Needs::depend_on_status(new)
}
