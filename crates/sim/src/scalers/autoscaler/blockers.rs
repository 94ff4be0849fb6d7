//! Which pods keep a node from being drained. The order of the rules is upstream's, and it decides.

use std::{collections::BTreeMap, rc::Rc, time::Duration};

use skewlab_api::{Key, Kind, ObjectId, Pod, PodDisruptionBudget, Resource, Str, Timestamp};

use super::{
    Blocker,
    flags::Flags,
    marks::{self, SAFE_TO_EVICT, SAFE_TO_EVICT_VOLUMES},
};
use crate::{server::DEFAULT_GRACE_SECONDS, world::World};

/// How long past its grace period a pod is still expected to go.
const LONG_TERMINATING: Duration = Duration::from_secs(30);

/// When a pod that is still terminating stops counting.
///
/// Follows `IsPodLongTerminating`.
pub(super) fn forgotten_at(pod: &Pod) -> Option<Timestamp> {
    let grace = pod.spec.termination_grace_period_seconds.unwrap_or(DEFAULT_GRACE_SECONDS);
    Some(pod.metadata.deletion_timestamp?.plus_seconds(grace) + LONG_TERMINATING)
}

pub(super) fn is_forgotten(pod: &Pod, now: Timestamp) -> bool {
    forgotten_at(pod).is_some_and(|time| time <= now)
}

/// The rules, and how much of each budget the drains planned so far have spent.
pub(super) struct Rules<'a> {
    world: &'a World,
    flags: &'a Flags,
    spent: BTreeMap<Key, i32>,
}

impl<'a> Rules<'a> {
    pub fn new(world: &'a World, flags: &'a Flags) -> Self {
        Self { world, flags, spent: BTreeMap::new() }
    }

    /// Those of a node's pods that need a new place, or the first that may not be moved.
    ///
    /// Follows `GetPodsToMove`.
    pub fn pods_to_move(&self, pods: &[Rc<Pod>]) -> Result<Vec<Rc<Pod>>, (Key, Blocker)> {
        let mut moving = Vec::new();
        for pod in pods.iter().filter(|pod| !pod.is_mirror() && !is_forgotten(pod, self.world.now)) {
            self.judge(pod).map_err(|blocker| (pod.key(), blocker))?;
            moving.extend((!marks::is_daemon(pod)).then(|| pod.clone()));
        }
        Ok(moving)
    }

    /// Returns whether the budgets let all the pods go at once.
    pub fn spend(&mut self, pods: &[Rc<Pod>]) -> bool {
        let mut at_once = true;
        for budget in pods.iter().flat_map(|pod| budgets_of(self.world, pod)) {
            at_once &= self.left_in(budget) > 0;
            *self.spent.entry(budget.key()).or_default() += 1;
        }
        at_once
    }

    fn left_in(&self, budget: &PodDisruptionBudget) -> i32 {
        budget.status.disruptions_allowed.saturating_sub(self.spent.get(&budget.key()).copied().unwrap_or(0))
    }

    /// Follows `Rules.Drainable`.
    fn judge(&self, pod: &Pod) -> Result<(), Blocker> {
        let (flags, safe_to_evict) = (self.flags, pod.metadata.annotations.value(SAFE_TO_EVICT));
        if flags.spares_custom_controllers {
            self.check_owner(pod)?;
        }
        if marks::is_daemon(pod) || safe_to_evict == Some("true") {
            return Ok(());
        }
        let owner = pod.metadata.controller().ok_or(Blocker::NoController)?;
        let is_known = matches!(owner.kind.as_str(), "ReplicaSet" | "StatefulSet" | "Job" | "ReplicationController");
        if flags.spares_custom_controllers && !is_known {
            return Err(Blocker::CustomController { kind: owner.kind.clone() });
        }
        if flags.spares_system_pods
            && pod.metadata.namespace == "kube-system"
            && budgets_of(self.world, pod).next().is_none()
        {
            let until = pod.metadata.created() + flags.system_pod_timeout;
            return if until <= self.world.now { Ok(()) } else { Err(Blocker::SystemPod { until }) };
        }
        if safe_to_evict == Some("false") {
            return Err(Blocker::NotSafeToEvict);
        }
        if flags.spares_local_storage
            && let Some(volumes) = blocking_volumes(pod)
        {
            return Err(Blocker::LocalStorage { volumes });
        }
        match budgets_of(self.world, pod).find(|budget| self.left_in(budget) < 1) {
            Some(budget) => {
                Err(Blocker::Budget { budget: budget.key(), spent_elsewhere: budget.status.disruptions_allowed > 0 })
            }
            None => Ok(()),
        }
    }

    /// An owner that the input leaves out is taken to exist, and to be as large as its pods are many.
    fn check_owner(&self, pod: &Pod) -> Result<(), Blocker> {
        let Some(owner) = pod.metadata.controller() else { return Ok(()) };
        let id = ObjectId { kind: owner.owner_kind(), key: pod.metadata.sibling(&owner.name) };
        let is_counted = matches!(id.kind, Kind::ReplicaSet | Kind::ReplicationController);
        if !is_counted && !matches!(id.kind, Kind::StatefulSet | Kind::Job | Kind::DaemonSet) {
            return Ok(());
        }
        let replicas = match self.world.store.get(&id) {
            Some(found) => found.replicas().unwrap_or(0),
            None => *self.world.input.absent.get(&owner.uid).ok_or(Blocker::ControllerGone { owner: id })?,
        };
        if is_counted && i64::from(replicas) < self.flags.min_replicas {
            return Err(Blocker::TooFewReplicas { replicas, least: self.flags.min_replicas });
        }
        Ok(())
    }
}

fn budgets_of<'a>(world: &'a World, pod: &'a Pod) -> impl Iterator<Item = &'a Rc<PodDisruptionBudget>> {
    world.store.budgets.in_namespace(&pod.metadata.namespace).filter(|budget| budget.covers(pod))
}

/// All the pod's local volumes, if its annotation leaves out any of them.
///
/// Follows `HasBlockingLocalStorage`.
fn blocking_volumes(pod: &Pod) -> Option<Vec<Str>> {
    let local = pod.spec.volumes.iter().filter(|volume| {
        volume.source("hostPath").is_some() || volume.source("emptyDir").is_some_and(|dir| dir["medium"] != "Memory")
    });
    let local: Vec<_> = local.map(|volume| volume.name.clone()).collect();
    let released = pod.metadata.annotations.value(SAFE_TO_EVICT_VOLUMES).unwrap_or("");
    local.iter().any(|name| released.split(',').all(|each| each != name)).then_some(local)
}
