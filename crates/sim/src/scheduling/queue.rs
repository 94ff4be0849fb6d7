//! The scheduling queue: which pod is next, and which changes give a pod that failed another try.

use std::{cmp::Reverse, rc::Rc};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use skewlab_api::{Key, Object, Pod, Resource, sorting::Sort};
use skewlab_scheduler::Scheduler;

use super::line::{Line, Rank};
use crate::world::{Change, Store};

#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    active: Line,
    /// Pods that failed, and whether each awaits company. They return when something changes that might help.
    unschedulable: IndexMap<Key, (Rank, bool), FxBuildHasher>,
    arrivals: u64,
    /// A pod was placed since those that await company last tried.
    company_came: bool,
}

pub(super) fn awaits_node(pod: &Pod, scheduler: &Scheduler) -> bool {
    pod.node.is_none()
        && pod.reserved_node.is_none()
        && pod.is_active()
        && !scheduler.is_gated(pod)
        && !crate::cloud::is_for_fargate(pod)
}

impl Queue {
    /// How many pods wait for their turn.
    pub fn active(&self) -> usize {
        self.active.len()
    }

    /// Every pod that it holds: those that failed by name, and then the others in their turn.
    pub fn pods(&self) -> Vec<&Key> {
        let mut pods = Vec::from_iter(self.unschedulable.keys());
        pods.order();
        let mut active = Vec::from_iter(self.active.iter());
        active.order();
        pods.extend(active.into_iter().map(|(_, key)| key));
        pods
    }

    pub fn pop(&mut self) -> Option<(Rank, Key)> {
        if self.active.is_empty() && std::mem::take(&mut self.company_came) {
            self.retry_all(|_, awaits_company| awaits_company);
        }
        self.active.pop()
    }

    /// Follows `PriorityQueue.AddUnschedulableIfNotPresent`.
    pub fn add_unschedulable(&mut self, key: Key, rank: Rank, awaits_company: bool) {
        self.unschedulable.insert(key, (rank, awaits_company));
    }

    /// Follows `PriorityQueue.MoveAllToActiveOrBackoffQueue`.
    pub fn observe(&mut self, change: &Change, store: &Store, scheduler: &Scheduler) {
        match change.object() {
            Object::Pod(pod) => self.observe_pod(pod, change, scheduler),
            Object::PersistentVolumeClaim(claim) => {
                store.pods_using(&claim.key()).for_each(|pod| self.retry(&pod.key()))
            }
            Object::PersistentVolume(volume) if change.old.is_none() && volume.spec.claim_ref.is_some() => {}
            Object::PersistentVolume(_)
            | Object::StorageClass(_)
            | Object::CsiNode(_)
            | Object::CsiDriver(_)
            | Object::CsiStorageCapacity(_) => {
                self.retry_all(|key, _| store.pods.get(key).is_some_and(|pod| !pod.spec.volumes.is_empty()));
            }
            Object::Node(_) | Object::Namespace(_) => self.retry_all(|_, _| true),
            _ => {}
        }
    }

    fn observe_pod(&mut self, pod: &Pod, change: &Change, scheduler: &Scheduler) {
        let (old, new) = change.sides::<Pod>();
        // A pod that has its node can only make room, and then only for one that has failed.
        if self.unschedulable.is_empty() && old.is_some_and(|old| old.node.is_some()) && pod.node.is_some() {
            return;
        }
        let waits = |pod: Option<&Rc<Pod>>| pod.is_some_and(|pod| awaits_node(pod, scheduler));
        let is_edited = || {
            old.zip(new).is_some_and(|(a, b)| a.metadata.labels != b.metadata.labels || !Rc::ptr_eq(&a.spec, &b.spec))
        };
        match (waits(old), waits(new)) {
            (false, true) => {
                self.arrivals += 1;
                self.active.join((Reverse(pod.priority()), self.arrivals), pod.key());
            }
            (true, true) if is_edited() => self.retry(&pod.key()),
            (true, false) if !self.unschedulable.is_empty() => _ = self.unschedulable.swap_remove(&pod.key()),
            _ => {}
        }
        let (was_on, is_on) = (old.and_then(|pod| pod.occupied_node()), new.and_then(|pod| pod.occupied_node()));
        self.company_came |= was_on.is_none() && is_on.is_some();
        let nominated = |pod: Option<&Rc<Pod>>| pod.is_some_and(|pod| !pod.status.nominated_node_name.is_empty());
        let frees_room = || match was_on {
            Some(_) => is_on != was_on || is_edited(),
            None => nominated(old) && !nominated(new),
        };
        if !self.unschedulable.is_empty() && frees_room() {
            self.retry_all(|_, _| true);
        }
    }

    fn retry(&mut self, key: &Key) {
        if let Some((key, (rank, _))) = self.unschedulable.swap_remove_entry(key) {
            self.active.join(rank, key);
        }
    }

    fn retry_all(&mut self, helped: impl Fn(&Key, bool) -> bool) {
        if self.unschedulable.is_empty() {
            return;
        }
        let retried = self.unschedulable.extract_if(.., |key, (_, awaits_company)| helped(key, *awaits_company));
        retried.for_each(|(key, (rank, _))| self.active.join(rank, key));
    }
}
