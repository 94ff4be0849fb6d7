//! Which pods each budget covers, kept up to date as either changes, so that neither is searched for the other.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use rustc_hash::FxHashMap;
use skewlab_api::{Key, Object, Pod, PodDisruptionBudget, Resource, Str};

use super::{COVERAGE, SyncBudget};
use crate::world::{Change, World};

/// A namespace, and one label that a budget requires there, if it requires any.
type IndexKey = (Str, Option<(Str, Str)>);

#[derive(Clone, Debug, Default)]
pub(super) struct Coverage {
    by_label: FxHashMap<IndexKey, Vec<Rc<PodDisruptionBudget>>>,
    tallies: BTreeMap<Key, Tally>,
    /// By a workload's uid: the budgets that have covered a pod of its.
    concerned: BTreeMap<Str, BTreeSet<Key>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub pods: i32,
    pub healthy: i32,
    /// By the owner's uid: how many of the pods it manages, and one that it has managed.
    owners: BTreeMap<Str, (i32, Rc<Pod>)>,
}

impl Tally {
    pub fn has_bare_pods(&self) -> bool {
        self.pods > self.owners.values().map(|(pods, _)| pods).sum()
    }

    pub fn one_pod_of_each_owner(&self) -> impl Iterator<Item = &Rc<Pod>> {
        self.owners.values().map(|(_, pod)| pod)
    }
}

fn index_key(budget: &PodDisruptionBudget) -> IndexKey {
    let label = budget.spec.selector.as_ref().and_then(|selector| selector.match_labels.iter().next());
    (budget.metadata.namespace.clone(), label.map(|(key, value)| (key.clone(), value.clone())))
}

impl Coverage {
    pub fn covering(&self, pod: &Pod) -> Vec<Key> {
        if self.tallies.is_empty() {
            return Vec::new();
        }
        let labels = pod.metadata.labels.iter().map(|(key, value)| Some((key.clone(), value.clone()))).chain([None]);
        let candidates = labels.filter_map(|label| self.by_label.get(&(pod.metadata.namespace.clone(), label)));
        candidates.flatten().filter(|budget| budget.covers(pod)).map(|budget| budget.key()).collect()
    }

    pub(super) fn tally(&self, budget: &Key) -> &Tally {
        &self.tallies[budget]
    }

    fn count(&mut self, budget: &Key, pod: &Rc<Pod>, step: i32) {
        let tally = self.tallies.entry(budget.clone()).or_default();
        tally.pods += step;
        tally.healthy += step * i32::from(pod.is_ready() && !pod.metadata.is_deleting());
        let Some(owner) = pod.metadata.controller() else { return };
        let (pods, sample) = tally.owners.remove(&owner.uid).unwrap_or((0, pod.clone()));
        if pods == 0 {
            self.concerned.entry(owner.uid.clone()).or_default().insert(budget.clone());
        }
        if pods + step > 0 {
            tally.owners.insert(owner.uid.clone(), (pods + step, sample));
        }
    }
}

pub(super) fn observe(world: &mut World, change: &Change) {
    match change.object() {
        Object::Pod(_) if world.store.budgets.is_empty() || !change.concerns_owners() => {}
        Object::Pod(_) => on_pod(world, change),
        Object::PodDisruptionBudget(_) => on_budget(world, change),
        _ => on_scale(world, change),
    }
}

fn on_pod(world: &mut World, change: &Change) {
    let coverage = &mut world.memory[&COVERAGE];
    let (old, new) = change.sides::<Pod>();
    for (pod, step) in [(old, -1), (new, 1)].into_iter().filter_map(|(pod, step)| Some((pod?, step))) {
        for budget in coverage.covering(pod) {
            coverage.count(&budget, pod, step);
            world.agenda.wake(SyncBudget(budget));
        }
    }
}

fn on_budget(world: &mut World, change: &Change) {
    let coverage = &mut world.memory[&COVERAGE];
    let (old, new) = change.sides::<PodDisruptionBudget>();
    if old.map(|budget| &budget.spec.selector) == new.map(|budget| &budget.spec.selector) {
        return;
    }
    if let Some(old) = old {
        coverage.by_label.entry(index_key(old)).or_default().retain(|each| each.metadata.name != old.metadata.name);
        coverage.tallies.remove(&old.key());
    }
    if let Some(new) = new {
        coverage.by_label.entry(index_key(new)).or_default().push(new.clone());
        coverage.tallies.insert(new.key(), Tally::default());
        let covered = world.store.pods.in_namespace(&new.metadata.namespace).filter(|pod| new.covers(pod));
        covered.for_each(|pod| coverage.count(&new.key(), pod, 1));
    }
}

fn on_scale(world: &mut World, change: &Change) {
    if change.old.as_ref().and_then(Object::replicas) == change.new.as_ref().and_then(Object::replicas) {
        return;
    }
    let workload = change.object();
    let mut owners = Vec::new();
    // A Deployment's pods belong to its ReplicaSets.
    if let Object::Deployment(deployment) = workload {
        owners.extend(world.store.dependents(&deployment.metadata.uid));
    }
    owners.push(workload);
    let concerned = &world.memory[&COVERAGE].concerned;
    for budget in owners.into_iter().filter_map(|owner| concerned.get(&owner.meta().uid)).flatten() {
        world.agenda.wake(SyncBudget(budget.clone()));
    }
}
