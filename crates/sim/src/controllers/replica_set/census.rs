//! How many pods a ReplicaSet has, kept up to date so that a sync with nothing to create or delete need not count them.

use std::rc::Rc;

use skewlab_api::{Count, LabelSelector, Labels, ObjectMeta, Pod, ReplicaSetSpec, Str, collections::PagedMap};

use crate::world::{Change, Memory, World};

/// By the set's uid. It is dropped when a pod comes, or may have stopped belonging to the set.
static CENSUSES: Memory<PagedMap<Str, Option<Census>>> = Memory::new();

/// Of a set's active pods.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub active: Count,
    /// They have all the template's labels.
    pub labeled: Count,
    pub ready: Count,
}

#[derive(Clone, Debug)]
struct Census {
    /// What the pods were judged by.
    selector: LabelSelector,
    labels: Labels,
    counts: Counts,
}

impl Counts {
    fn add(&mut self, pod: &Pod, labels: &Labels, sign: i32) {
        if pod.is_active() {
            let add = |count: Count, holds: bool| count.wrapping_add_signed(sign * i32::from(holds));
            self.active = add(self.active, true);
            self.labeled = add(self.labeled, labels.is_subset_of(&pod.metadata.labels));
            self.ready = add(self.ready, pod.is_ready());
        }
    }
}

/// Counts the pods of a set that has just claimed them.
pub(super) fn take(world: &mut World, set: &ObjectMeta, spec: &ReplicaSetSpec, pods: &[Rc<Pod>]) -> Counts {
    let (mut counts, labels) = (Counts::default(), spec.template.metadata.labels.clone());
    pods.iter().for_each(|pod| counts.add(pod, &labels, 1));
    // Those that it has created since are alike, and have yet to be claimed.
    let are_its_own = pods.last().is_none_or(|pod| spec.selector.matches(&pod.metadata.labels));
    let census = are_its_own.then(|| Census { selector: spec.selector.clone(), labels, counts });
    *world.memory[&CENSUSES].entry(&set.uid) = census;
    counts
}

/// `None` if the set may have a pod to adopt or to release.
pub(super) fn of(world: &World, set: &ObjectMeta, spec: &ReplicaSetSpec) -> Option<Counts> {
    let census = world.memory[&CENSUSES].get(&set.uid)?.as_ref()?;
    let holds = census.selector == spec.selector
        && census.labels == spec.template.metadata.labels
        && !world.store.unmanaged::<Pod>(&set.namespace).any(|pod| spec.selector.matches(&pod.metadata.labels));
    holds.then_some(census.counts)
}

pub(super) fn on_pod(world: &mut World, change: &Change) {
    let (old, new) = change.sides::<Pod>();
    let stays_put = |old: &&Rc<Pod>| {
        new.is_none_or(|new| {
            new.metadata.owner_references == old.metadata.owner_references && new.metadata.labels == old.metadata.labels
        })
    };
    let Some(old) = old.filter(stays_put) else {
        for owner in old.into_iter().chain(new).filter_map(|pod| pod.metadata.controller()) {
            if let Some(census) = world.memory[&CENSUSES].get_mut(&owner.uid) {
                *census = None;
            }
        }
        return;
    };
    let standing = |pod: &Pod| pod.is_active().then(|| pod.is_ready());
    if standing(old) != new.and_then(|new| standing(new))
        && let Some(owner) = old.metadata.controller()
        && let Some(Some(Census { labels, counts, .. })) = world.memory[&CENSUSES].get_mut(&owner.uid)
    {
        counts.add(old, labels, -1);
        new.inspect(|new| counts.add(new, labels, 1));
    }
}
