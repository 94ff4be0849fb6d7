//! The scheduler's queue, and the carrying out of its decisions.

use std::{cmp::Reverse, collections::BTreeMap, rc::Rc};

use skewlab_api::progress::{self, Stage};
use skewlab_api::{ClaimRef, Condition, Deployment, Key, Object, Pod, Resource, Str, Tables, Timestamp, keys};
use skewlab_scheduler::{Candidate, Decision, Failure, Luck, Nomination, Placement, Report, Scheduler};

use crate::{Assumption, Change, Cluster, DeleteOptions, events::Source, shared_status::SharedStatus};

const PODS_BETWEEN_REPORTS: usize = 256;

/// One scheduling cycle. Its workings are not kept: [`Cluster::explain`] works them out again.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub pod: Rc<Pod>,
    pub time: Timestamp,
    /// Where the store's log stood just before.
    pub position: usize,
    pub decision: Decision,
    luck: Luck,
}

/// Higher priority first, then first come.
type Rank = (Reverse<i32>, u64);

#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    active: BTreeMap<Rank, Key>,
    /// Pods that failed, and whether each awaits company. They return when something changes that might help.
    parked: BTreeMap<Key, (Rank, bool)>,
    arrivals: u64,
    /// A pod was placed since those that await company last tried.
    company_came: bool,
    search_start: usize,
    attempts: Vec<Attempt>,
    bound: SharedStatus,
}

impl Queue {
    fn retry(&mut self, key: &Key) {
        if let Some((key, (rank, _))) = self.parked.remove_entry(key) {
            self.active.insert(rank, key);
        }
    }

    fn retry_all(&mut self, helped: impl Fn(&Key, bool) -> bool) {
        let retried = self.parked.extract_if(.., |key, (_, awaits_company)| helped(key, *awaits_company));
        self.active.extend(retried.map(|(key, (rank, _))| (rank, key)));
    }

    fn pop(&mut self) -> Option<(Rank, Key)> {
        if self.active.is_empty() && std::mem::take(&mut self.company_came) {
            self.retry_all(|_, awaits_company| awaits_company);
        }
        self.active.pop_first()
    }
}

impl Cluster {
    fn awaits_node(&self, pod: &Pod) -> bool {
        pod.node.is_none() && pod.reserved_node.is_none() && pod.is_active() && !self.scheduler.is_gated(pod)
    }

    pub(crate) fn tell_queue(&mut self, change: &Change) {
        match change.object() {
            Object::Pod(pod) => self.tell_queue_of_pod(pod, change),
            Object::PersistentVolumeClaim(claim) => {
                self.store.pods_using(&claim.key()).for_each(|pod| self.queue.retry(&pod.key()));
            }
            Object::PersistentVolume(volume) if change.old.is_none() && volume.spec.claim_ref.is_some() => {}
            Object::PersistentVolume(_)
            | Object::StorageClass(_)
            | Object::CsiNode(_)
            | Object::CsiDriver(_)
            | Object::CsiStorageCapacity(_) => {
                let pods = &self.store.pods;
                self.queue.retry_all(|key, _| pods.get(key).is_some_and(|pod| !pod.spec.volumes.is_empty()));
            }
            Object::Node(_) | Object::Namespace(_) => self.queue.retry_all(|_, _| true),
            _ => {}
        }
    }

    fn tell_queue_of_pod(&mut self, pod: &Rc<Pod>, change: &Change) {
        let (old, new) = change.sides::<Pod>();
        let waits = |pod: Option<&Rc<Pod>>| pod.is_some_and(|pod| self.awaits_node(pod));
        let (waited, waits) = (waits(old), waits(new));
        let is_edited =
            old.zip(new).is_some_and(|(a, b)| a.metadata.labels != b.metadata.labels || !Rc::ptr_eq(&a.spec, &b.spec));
        let queue = &mut self.queue;
        match (waited, waits) {
            (false, true) => {
                queue.arrivals += 1;
                queue.active.insert((Reverse(pod.priority()), queue.arrivals), pod.key());
            }
            (true, true) if is_edited => queue.retry(&pod.key()),
            (true, false) => drop(queue.parked.remove(&pod.key())),
            _ => {}
        }
        let (was_on, is_on) = (old.and_then(|pod| pod.occupied_node()), new.and_then(|pod| pod.occupied_node()));
        let nominated = |pod: Option<&Rc<Pod>>| pod.is_some_and(|pod| !pod.status.nominated_node_name.is_empty());
        let frees_room = match was_on {
            Some(_) => is_on != was_on || is_edited,
            None => nominated(old) && !nominated(new),
        };
        if frees_room {
            queue.retry_all(|_, _| true);
        }
        queue.company_came |= was_on.is_none() && is_on.is_some();
    }

    /// A rollout removes old pods while the scheduler places the new ones. Which is first decides whether the old ones
    /// still count toward a spread, so it is left to chance, pod by pod.
    pub(crate) fn race_with_scheduler(&mut self, deployment: &Key) {
        let is_rolling = |each: &Rc<Deployment>| each.status.replicas > each.status.updated_replicas;
        if !self.queue.active.is_empty() && self.store.deployments.get(deployment).is_some_and(is_rolling) {
            let ahead = self.chance.next(&["race", &deployment.namespace, &deployment.name])
                % (self.queue.active.len() as u64 + 1);
            (0..ahead).for_each(|_| _ = self.schedule_next());
        }
    }

    /// Returns false if no pod is waiting for its turn.
    pub(crate) fn schedule_next(&mut self) -> bool {
        let Some((rank, key)) = self.queue.pop() else { return false };
        let Some(pod) = self.store.pods.get(&key).filter(|pod| self.awaits_node(pod)).cloned() else { return true };
        let (waiting, pods) = (self.queue.active.len(), self.store.pods.len());
        if waiting > 0 && waiting.is_multiple_of(PODS_BETWEEN_REPORTS) {
            progress::report(Stage::Scheduling, pods.saturating_sub(waiting), pods);
        }
        let luck = self.luck_of(&pod);
        let mut moved = luck;
        let Some(decision) = self.scheduler.schedule(&self.store, &pod, &mut moved) else {
            self.assumptions.insert(Assumption::NoSuchScheduler(pod.spec.scheduler_name.clone()));
            return true;
        };
        self.queue.search_start = moved.search_start;
        let position = self.store.log().len();
        match &decision {
            Decision::Place(placement) => self.place(&pod, placement),
            Decision::Fail(failure) => {
                self.queue.parked.insert(key, (rank, failure.awaits_company()));
                self.report_failure(&pod, failure);
            }
        }
        self.queue.attempts.push(Attempt { pod, time: self.now, position, decision, luck });
        true
    }

    fn luck_of(&self, pod: &Pod) -> Luck {
        let draw = self.chance.fixed(&["node", &pod.metadata.namespace, &pod.metadata.name, &pod.metadata.uid]);
        Luck { draw, search_start: self.queue.search_start }
    }

    fn place(&mut self, pod: &Rc<Pod>, Placement { node, volumes, .. }: &Placement) {
        if volumes.is_empty() {
            return self.bind(pod, node);
        }
        self.edit(&**pod, |pod| pod.reserved_node = Some(node.clone()));
        for choice in volumes {
            let Some(claim) = self.store.claims.get(&choice.claim).cloned() else { continue };
            match choice.volume.as_ref().and_then(|name| self.store.volumes.named(name)).cloned() {
                Some(volume) => self.edit(&*volume, |volume| {
                    if volume.spec.claim_ref.replace(ClaimRef::to(&claim)).is_none() {
                        volume.metadata.annotations.insert(keys::BOUND_BY_CONTROLLER, "yes");
                    }
                }),
                None => {
                    self.edit(&*claim, |claim| claim.metadata.annotations.insert(keys::SELECTED_NODE, node.clone()))
                }
            }
        }
    }

    fn bind(&mut self, pod: &Pod, node: &Str) {
        let status = self.queue.bound.after(pod, self.now, |status, _, now| {
            status.nominated_node_name = Str::default();
            status.conditions.set(Condition::new("PodScheduled", true), now);
        });
        self.put(Pod { node: Some(node.clone()), reserved_node: None, status, ..pod.clone() });
        Source(&pod.spec.scheduler_name).note(
            self,
            pod,
            "Scheduled",
            ["Successfully assigned ", &pod.metadata.namespace, "/", &pod.metadata.name, " to ", node].concat(),
        );
    }

    /// Binds a pod once its volumes are bound, or sends it back to the queue if they no longer will be.
    pub(crate) fn finish_binding(&mut self, key: &Key) {
        let Some(pod) = self.store.pods.get(key).cloned() else { return };
        let Some(name) = &pod.reserved_node else { return };
        let node = self.store.nodes.named(name);
        // For each claim: whether it is bound, or `None` if it cannot serve on this node.
        let progress = pod.claims().map(|key| {
            let (claim, node) = (self.store.claims.get(&key)?, node?);
            match self.store.volume_of(claim) {
                Some(volume) => volume.is_reachable_from(&node.metadata.labels).then_some(claim.is_fully_bound()),
                None if claim.metadata.annotations.get(keys::SELECTED_NODE) == Some(name) => Some(false),
                None => self.store.volumes_naming(&key).any(|volume| volume.is_reserved_for(claim)).then_some(false),
            }
        });
        match progress.collect::<Option<Vec<_>>>() {
            Some(bound) if bound.contains(&false) => {}
            Some(_) => self.bind(&pod, name),
            None => self.edit(&*pod, |pod| pod.reserved_node = None),
        }
    }

    fn report_failure(&mut self, pod: &Rc<Pod>, Failure { message, nomination, .. }: &Failure) {
        Source(&pod.spec.scheduler_name).warn(self, &**pod, "FailedScheduling", &**message);
        let (condition, now) = (Condition::new("PodScheduled", false).because("Unschedulable", &**message), self.now);
        self.edit(&**pod, |pod| {
            let status = pod.status_mut();
            status.conditions.set(condition, now);
            match nomination {
                Nomination::Keep => {}
                Nomination::Clear => status.nominated_node_name = Str::default(),
                Nomination::Preempt(candidate) => status.nominated_node_name = candidate.node.clone(),
            }
        });
        if let Nomination::Preempt(candidate) = nomination {
            self.preempt(pod, candidate);
        }
    }

    fn preempt(&mut self, pod: &Pod, Candidate { node, victims, .. }: &Candidate) {
        let scheduler = &pod.spec.scheduler_name;
        for victim in victims {
            let why = format!("{scheduler}: preempting to accommodate a higher priority pod");
            let event = format!("Preempted by pod {} on node {node}", pod.metadata.uid);
            Source(scheduler).note(self, &**victim, "Preempted", event);
            self.disrupt(victim, "PreemptionByScheduler", &why, DeleteOptions::default());
        }
        // Lower pods that had preempted here have lost the room that they made.
        let waiting = self.queue.parked.keys().chain(self.queue.active.values());
        let outranked = waiting.filter_map(|key| self.store.pods.get(key));
        let outranked =
            outranked.filter(|other| other.status.nominated_node_name == *node && other.priority() < pod.priority());
        for other in outranked.cloned().collect::<Vec<_>>() {
            self.edit(&*other, |other| other.status_mut().nominated_node_name = Str::default());
        }
    }

    /// Every scheduling cycle so far, in order.
    pub fn attempts(&self) -> &[Attempt] {
        &self.queue.attempts
    }

    /// The pod's last attempt before a position in the log.
    pub fn latest_attempt(&self, pod: &Pod, position: usize) -> Option<&Attempt> {
        let is_it = |attempt: &&Attempt| attempt.position <= position && attempt.pod.metadata.uid == pod.metadata.uid;
        self.queue.attempts.iter().rev().find(is_it)
    }

    /// Works an attempt out again, node by node. Also returns the objects as the scheduler saw them.
    pub fn explain(&self, attempt: &Attempt) -> Option<(Report, Tables)> {
        let (scheduler, objects) = self.scheduler_at(attempt.position);
        let report = scheduler.explain(&objects, &attempt.pod, attempt.luck)?;
        Some((Report { decision: attempt.decision.clone(), ..report }, objects))
    }

    /// One attempt for a pod at a position in the log, as if it had no node yet. Nothing is changed.
    pub fn try_to_place(&self, pod: &Rc<Pod>, position: usize) -> Option<Report> {
        let (mut scheduler, objects) = self.scheduler_at(position);
        scheduler.observe(Some(&Object::Pod(pod.clone())), None);
        let pod = Rc::new(Pod { node: None, reserved_node: None, ..Pod::clone(pod) });
        scheduler.explain(&objects, &pod, self.luck_of(&pod))
    }

    fn scheduler_at(&self, position: usize) -> (Scheduler, Tables) {
        let (mut scheduler, mut objects) = (Scheduler::new(self.scheduler.profiles().clone()), Tables::default());
        for change in self.store.log().iter().take(position) {
            scheduler.observe(change.old.as_ref(), change.new.as_ref());
            match &change.new {
                Some(object) => objects.insert(object.clone()),
                None => objects.remove(&change.object().id()),
            };
        }
        (scheduler, objects)
    }
}
