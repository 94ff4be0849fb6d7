//! Why a workload lacks ready pods although none waits for the scheduler: it has no pod, only one that is on its way
//! out, or one that does not get ready.

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{Kind, Object, ObjectId, Pod, PodPhase, StrategyType};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::{Cluster, Store};

use super::{Explanation, Line, readiness};
use crate::{census::serves, field::Field, load::workload_of};

/// A workload and all its pods, whatever their state.
pub(crate) struct Family {
    pub id: ObjectId,
    /// Absent where a dump has only its pods.
    pub object: Option<Object>,
    pub pods: Vec<Rc<Pod>>,
}

impl Family {
    /// By kind and name. Mirror pods are part of their node, and are left out.
    pub fn all(store: &Store) -> Vec<Self> {
        let mut members = BTreeMap::<ObjectId, Vec<Rc<Pod>>>::new();
        let kinds = Kind::MODELLED.iter().filter(|kind| **kind != Kind::Pod);
        for object in kinds.flat_map(|kind| store.list(kind)).filter(|object| object.pod_template().is_some()) {
            if object.kind() != Kind::ReplicaSet || object.meta().controller().is_none() {
                members.entry(object.id()).or_default();
            }
        }
        for pod in store.pods.iter().filter(|pod| !pod.is_mirror()) {
            members.entry(workload_of(store, pod)).or_default().push(pod.clone());
        }
        members.into_iter().map(|(id, pods)| Self { object: store.get(&id), id, pods }).collect()
    }

    /// How many ready pods it should have. What runs to an end needs none, nor does what is being deleted.
    pub fn wanted(&self, store: &Store) -> usize {
        let lasting = self.pods.iter().filter(|pod| !pod.runs_to_an_end());
        match &self.object {
            Some(object) if object.meta().is_deleting() || object.runs_to_an_end() => 0,
            Some(Object::Pod(pod)) => usize::from(pod.status.phase != PodPhase::Succeeded),
            // A DaemonSet's pod is meant to go with its node.
            Some(Object::DaemonSet(set)) => {
                let mut nodes = Vec::from_iter(lasting.filter(|it| !is_on_dead_node(store, it)).map(|pod| &pod.node));
                nodes.sort();
                nodes.dedup();
                nodes.len().min(set.status.desired_number_scheduled.max(0) as usize)
            }
            object => match object.as_ref().and_then(Object::replicas) {
                Some(replicas) => replicas.max(0) as usize,
                None => lasting.filter(|pod| pod.is_active() && !self.goes_with_its_node(store, pod)).count(),
            },
        }
    }

    pub fn ready(&self, store: &Store) -> usize {
        self.pods.iter().filter(|pod| serves(pod, store)).count()
    }

    /// Those that have started, should be ready, and are not.
    pub fn unready(&self, store: &Store) -> impl Iterator<Item = &Rc<Pod>> {
        self.pods.iter().filter(move |pod| {
            let should_serve = pod.is_active() && pod.status.phase != PodPhase::Pending && !pod.runs_to_an_end();
            should_serve && !serves(pod, store) && !self.goes_with_its_node(store, pod)
        })
    }

    fn goes_with_its_node(&self, store: &Store, pod: &Pod) -> bool {
        self.id.kind == Kind::DaemonSet && is_on_dead_node(store, pod)
    }

    /// Why it is short, or has no pod. The first line is the cause, and the others are what follows from that.
    pub fn causes(&self, cluster: &Cluster, store: &Store) -> Vec<Line> {
        let about = |pod: &Pod, why: Phrase| Line::from(phrase!("why-about-pod", pod = &pod.metadata.name, why = why));
        if let Some(pod) = self.unready(store).next() {
            let why = readiness::why_unready(cluster, store, pod).unwrap_or(phrase!("why-unready"));
            return [about(pod, why)].into_iter().chain(readiness::held_up(store, pod)).collect();
        }
        let leaving = self.pods.iter().filter(|pod| pod.metadata.is_deleting());
        if let Some((pod, waits)) = leaving.filter_map(|pod| Some((pod, awaited(store, pod)?))).next() {
            return vec![waits, about(pod, readiness::why_terminating(cluster, store, pod))];
        }
        let failed = self.pods.iter().filter(|pod| pod.status.phase == PodPhase::Failed);
        let latest = failed.max_by_key(|pod| pod.metadata.created()).map(|pod| about(pod, readiness::why_failed(pod)));
        let lines =
            Vec::from_iter(self.object.as_ref().and_then(|it| by_its_spec(store, it)).into_iter().chain(latest));
        if lines.is_empty() { vec![self.latest_warning(cluster, store).into()] } else { lines }
    }

    fn latest_warning(&self, cluster: &Cluster, store: &Store) -> Phrase {
        let mut events = cluster.events().iter().filter(|event| event.position <= store.log().len());
        match events.rfind(|event| event.warning && event.object == self.id) {
            Some(event) => phrase!("why-latest-warning", reason = event.reason, message = &event.message),
            None => phrase!("why-no-pod-made"),
        }
    }

    /// The explanation of the pods that it does not have.
    pub fn explain(&self, cluster: &Cluster, store: &Store) -> Explanation {
        let mut remarks = self.causes(cluster, store);
        let summary = remarks.remove(0).words;
        Explanation { remarks, ..Explanation::bare(summary, store.log().len()) }
    }
}

fn is_on_dead_node(store: &Store, pod: &Pod) -> bool {
    pod.node.as_ref().and_then(|node| store.nodes.named(node)).is_some_and(|node| node.down || !node.is_ready())
}

/// Says so if the workload makes no pod in place of this Terminating one until it has gone.
pub(super) fn awaited(store: &Store, pod: &Pod) -> Option<Line> {
    let (id, name) = (workload_of(store, pod), &pod.metadata.name);
    match store.get(&id).filter(|owner| !owner.meta().is_deleting())? {
        Object::Deployment(it) if it.spec.strategy.r#type == StrategyType::Recreate => {
            let is_waiting = i64::from(it.status.updated_replicas) < i64::from(it.spec.replicas);
            is_waiting.then(|| Field::new(id, "spec.strategy.type").says(phrase!("why-recreate-waits", pod = name)))
        }
        Object::StatefulSet(set) => {
            let first = set.spec.ordinals.as_ref().map_or(0, |ordinals| ordinals.start);
            let ordinal: i32 = name.rsplit_once('-')?.1.parse().ok()?;
            (0..set.spec.replicas).contains(&(ordinal - first)).then(|| phrase!("why-name-is-taken", pod = name).into())
        }
        Object::DaemonSet(set) => (set.status.number_ready < set.status.desired_number_scheduled)
            .then(|| phrase!("why-daemon-waits", pod = name).into()),
        _ => None,
    }
}

/// Where the workload itself says why it has no pod.
fn by_its_spec(store: &Store, object: &Object) -> Option<Line> {
    let field = |path| Field::new(object.id(), path);
    Some(match object {
        _ if object.replicas() == Some(0) => {
            match store.autoscaler_of(&object.id()).and_then(|it| it.metadata.controller()) {
                Some(scaler) => phrase!("why-idle", name = &scaler.name, workload = &object.meta().name).into(),
                None => field("spec.replicas").says(phrase!("why-no-replicas")),
            }
        }
        _ if object.as_deployment().is_some_and(|it| it.spec.paused) => {
            field("spec.paused").says(phrase!("why-paused"))
        }
        Object::DaemonSet(it) if it.status.desired_number_scheduled == 0 => {
            field("spec.template.spec").says(phrase!("why-daemon-has-no-node"))
        }
        Object::Job(job) => match job.status.conditions.find("Failed").filter(|failure| failure.holds()) {
            Some(failure) => phrase!("why-job-failed", reason = &failure.reason, message = &failure.message).into(),
            None if job.is_finished() => phrase!("why-job-complete").into(),
            None if job.spec.suspend == Some(true) => field("spec.suspend").says(phrase!("why-job-suspended")),
            None => return None,
        },
        Object::CronJob(it) => field("spec.schedule").says(phrase!("why-cron-job-waits", schedule = &it.spec.schedule)),
        _ => return None,
    })
}
