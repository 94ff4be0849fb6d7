//! A workload as people think of it: one template, a number of replicas, and the pods that there are.

use std::{cell::OnceCell, collections::BTreeMap, rc::Rc};

use skewlab_api::{
    FieldPath, Key, Kind, Labels, Object, ObjectId, ObjectMeta, Pod, PodAffinityTerm, PodSpec, ResourceList, Str, keys,
};
use skewlab_sim::Store;

use super::{Scaler, reach::Reach, spread::Spread};
use crate::load::{template_holder, workload_of};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub(crate) struct Workload {
    pub id: ObjectId,
    /// A dump may hold the pods without it.
    pub object: Option<Object>,
    /// Neither finished nor on their way out.
    pub pods: Vec<Rc<Pod>>,
    /// A pod of the current template, as admission left it; failing that, the template itself.
    pub sample: Rc<Pod>,
    pub replicas: usize,
    /// How many of the pods are of the current template.
    pub current: usize,
    pub scaler: Option<Scaler>,
    /// The object in which its template is written.
    pub template_holder: ObjectId,
    /// A Deployment, or a Rollout as one.
    deployment: Option<Rc<skewlab_api::Deployment>>,
    pub(super) reach: OnceCell<Rc<Reach>>,
    pub(super) spreads: OnceCell<Vec<Spread>>,
}

/// A pod affinity or anti-affinity term, and where it is written.
pub(crate) struct Term<'w> {
    pub term: &'w PodAffinityTerm,
    pub repels: bool,
    pub is_required: bool,
    pub path: FieldPath,
    workload: &'w Workload,
}

/// Sorted by kind and name.
pub(crate) fn workloads(store: &Store) -> Vec<Workload> {
    let mut pods_by_owner = BTreeMap::<ObjectId, Vec<Rc<Pod>>>::new();
    for pod in store.pods.iter().filter(|pod| pod.is_active()) {
        pods_by_owner.entry(workload_of(store, pod)).or_default().push(pod.clone());
    }
    let lenders =
        Vec::from_iter(store.rollouts.iter().map(|rollout| template_holder(store, &ObjectId::of(&**rollout))));
    use Kind::{CronJob, DaemonSet, Deployment, Job, ReplicaSet, ReplicationController, Rollout, StatefulSet};
    for kind in [Deployment, Rollout, StatefulSet, DaemonSet, ReplicaSet, ReplicationController, Job, CronJob] {
        for object in store.list(&kind) {
            let is_spent = match &object {
                Object::ReplicaSet(set) => set.metadata.controller().is_some() || set.spec.replicas == 0,
                // The Rollout that has taken its template answers for that.
                Object::Deployment(it) => it.spec.replicas == 0 && lenders.contains(&object.id()),
                // Any other Job's template is run again by the next installation.
                Object::Job(job) => job.is_finished() && job.metadata.controller().is_some(),
                _ => false,
            };
            if !is_spent && !object.meta().is_deleting() {
                pods_by_owner.entry(object.id()).or_default();
            }
        }
    }
    let mut deleted = deleted_jobs(store);
    deleted.keys().for_each(|id| _ = pods_by_owner.entry(id.clone()).or_default());
    let mut scalers = BTreeMap::from_iter(store.autoscalers.iter().rev().map(|it| (it.target(), Scaler::new(it))));
    let workload = |(id, pods)| {
        let object = store.get(&id).filter(|object| !matches!(object, Object::Other(_))).or(deleted.remove(&id));
        Some(Workload { scaler: scalers.remove(&id), ..Workload::new(store, id, object, pods)? })
    };
    pods_by_owner.into_iter().filter_map(workload).collect()
}

/// The one-off Jobs that were deleted once they had ended, as a hook is, or one with a time to live.
fn deleted_jobs(store: &Store) -> BTreeMap<ObjectId, Object> {
    let removed = store.log().iter().filter(|change| change.new.is_none()).map(|change| change.object());
    let is_over =
        |it: &&Object| matches!(it, Object::Job(job) if job.is_finished() && job.metadata.controller().is_none());
    removed.filter(is_over).map(|job| (job.id(), job.clone())).collect()
}

fn revision_key(kind: &Kind) -> &'static str {
    if *kind == Kind::Rollout { keys::ROLLOUT_HASH } else { keys::POD_TEMPLATE_HASH }
}

/// The label and value that mark the pods of the current template, for the kinds that roll out. A Deployment's
/// are those of `FindNewReplicaSet`.
fn current_mark(store: &Store, object: &Object) -> Option<(&'static str, Option<Str>)> {
    if let Object::StatefulSet(owner) = object {
        return Some((keys::CONTROLLER_REVISION_HASH, Some(owner.status.update_revision.clone())));
    }
    let (owner, key) = (object.as_deployment()?, revision_key(&object.kind()));
    if let Object::Rollout(rollout) = object {
        return Some((key, Some(rollout.status.current_pod_hash.clone())));
    }
    let sets = store.owned_by::<skewlab_api::ReplicaSet>(&owner.metadata);
    let newest = sets.iter().find(|set| set.has_template(&owner.spec.template));
    Some((key, newest.and_then(|set| set.spec.template.metadata.labels.get(key)).cloned()))
}

impl Workload {
    fn new(store: &Store, id: ObjectId, object: Option<Object>, pods: Vec<Rc<Pod>>) -> Option<Self> {
        let mark = object.as_ref().and_then(|object| current_mark(store, object));
        let is_current =
            |pod: &&Rc<Pod>| mark.as_ref().is_none_or(|(key, value)| pod.metadata.labels.get(key) == value.as_ref());
        let newest = pods.iter().filter(is_current).max_by_key(|pod| pod.metadata.created());
        let sample = newest.cloned().or_else(|| {
            let template = object.as_ref()?.pod_template().filter(|template| !template.spec.containers.is_empty())?;
            let metadata = ObjectMeta { namespace: id.key.namespace.clone(), ..template.metadata.clone() };
            Some(Rc::new(Pod { metadata, spec: template.spec.clone(), ..Pod::default() }))
        })?;
        let wanted = match &object {
            Some(Object::DaemonSet(set)) => Some(set.status.desired_number_scheduled),
            Some(Object::Job(job)) if pods.is_empty() => {
                Some((job.spec.suspend != Some(true) && !job.is_finished()).into())
            }
            object => object.as_ref().and_then(Object::replicas),
        };
        let replicas = wanted.map_or(pods.len(), |wanted| wanted.max(0) as usize);
        let current = pods.iter().filter(is_current).count();
        Some(Self {
            template_holder: template_holder(store, &id),
            deployment: object.as_ref().and_then(Object::as_deployment),
            id,
            object,
            pods,
            sample,
            replicas,
            current,
            scaler: None,
            reach: OnceCell::new(),
            spreads: OnceCell::new(),
        })
    }

    /// Whether it is a Job that has ended, of which only the template is left to judge.
    pub fn is_over(&self) -> bool {
        matches!(&self.object, Some(Object::Job(job)) if job.is_finished())
    }

    /// The label that tells the revisions of a Deployment or a Rollout apart.
    pub fn revision_key(&self) -> &'static str {
        revision_key(&self.id.kind)
    }

    pub fn name(&self) -> &Str {
        &self.id.key.name
    }

    pub fn namespace(&self) -> &Str {
        &self.id.key.namespace
    }

    pub fn spec(&self) -> &PodSpec {
        &self.sample.spec
    }

    pub fn labels(&self) -> &Labels {
        &self.sample.metadata.labels
    }

    /// With limits standing in for the requests that are left out, as `SetDefaults_Pod` has them do.
    pub fn requests(&self) -> ResourceList {
        self.spec().requests_with(|container| {
            let mut list = container.resources.limits.clone();
            list.extend(container.resources.requests.clone());
            list
        })
    }

    /// Whether its pods belong to their nodes, and so neither spread nor move.
    pub fn is_fixture(&self) -> bool {
        self.id.kind == Kind::DaemonSet || self.sample.is_mirror()
    }

    /// Whether it runs several replicas so that one can be lost.
    pub fn is_replicated(&self) -> bool {
        use Kind::{Deployment, ReplicaSet, ReplicationController, Rollout, StatefulSet};
        self.replicas > 1
            && matches!(self.id.kind, Deployment | Rollout | StatefulSet | ReplicaSet | ReplicationController)
    }

    /// Whether each replica has a node, and no rollout is under way.
    pub fn is_settled(&self) -> bool {
        [self.pods.len(), self.current, self.placed().count()] == [self.replicas; 3]
    }

    /// The pods that have a node, each with the node's name.
    pub fn placed(&self) -> impl Iterator<Item = (&Rc<Pod>, &Str)> {
        self.pods.iter().filter_map(|pod| Some((pod, pod.node.as_ref()?)))
    }

    /// How many more pods have to find a node; at least one.
    pub fn missing(&self) -> usize {
        (self.replicas.max(self.pods.len()) - self.placed().count()).max(1)
    }

    pub fn pending(&self) -> impl Iterator<Item = &Rc<Pod>> {
        self.pods.iter().filter(|pod| pod.node.is_none())
    }

    pub fn deployment(&self) -> Option<&Rc<skewlab_api::Deployment>> {
        self.deployment.as_ref()
    }

    /// Whether a rollout has to start a new pod before it may stop an old one (`ResolveFenceposts`).
    pub fn must_surge(&self) -> bool {
        self.deployment().is_some_and(|each| matches!(each.surge_and_unavailable(), (1.., 0)))
    }

    /// Whether a rollout has started a new pod, and waits for it before it stops an old one.
    pub fn is_surging(&self) -> bool {
        (self.must_surge() || self.id.kind == Kind::DaemonSet) && self.pods.len() > self.replicas
    }

    /// The path of a field of its pods, such as `metadata.labels`.
    pub fn in_template(&self, field: &str) -> FieldPath {
        let template = match self.id.kind {
            Kind::Pod => "",
            Kind::CronJob => "spec.jobTemplate.spec.template",
            _ => "spec.template",
        };
        FieldPath::from(template).join(&field.into())
    }

    pub fn constraint_path(&self, index: usize) -> FieldPath {
        self.in_template("spec.topologySpreadConstraints").index(index)
    }

    /// The required or the preferred part of `nodeAffinity`, `podAffinity` or `podAntiAffinity`.
    pub fn affinity_path(&self, side: &str, is_required: bool) -> FieldPath {
        self.in_template("spec.affinity").field(side).field(if is_required { REQUIRED } else { PREFERRED })
    }

    pub fn terms(&self) -> Vec<Term<'_>> {
        let Some(affinity) = &self.spec().affinity else { return Vec::new() };
        let mut terms = Vec::new();
        for (repels, side) in [(false, &affinity.pod_affinity), (true, &affinity.pod_anti_affinity)] {
            let Some(side) = side else { continue };
            let mut add = |term, is_required, index| {
                let item = self.affinity_path(side_name(repels), is_required).index(index);
                let path = if is_required { item } else { item.field("podAffinityTerm") };
                terms.push(Term { term, repels, is_required, path, workload: self });
            };
            side.required.iter().enumerate().for_each(|(index, term)| add(term, true, index));
            side.preferred.iter().enumerate().for_each(|(index, each)| add(&each.pod_affinity_term, false, index));
        }
        terms
    }

    /// The claims that its pods keep from one pod to the next, each with a pod that mounts it.
    pub fn lasting_claims(&self) -> impl Iterator<Item = (&Rc<Pod>, Key)> {
        self.pods.iter().flat_map(|pod| {
            let sources = pod.spec.volumes.iter().filter_map(|volume| volume.persistent_volume_claim.as_ref());
            sources.map(move |source| (pod, pod.metadata.sibling(&source.claim_name)))
        })
    }
}

fn side_name(repels: bool) -> &'static str {
    if repels { "podAntiAffinity" } else { "podAffinity" }
}

impl Term<'_> {
    pub fn side(&self) -> &'static str {
        side_name(self.repels)
    }

    /// As `getNamespacesFromPodAffinityTerm`, with the term's `namespaceSelector`.
    pub fn looks_in(&self, namespace: &Str, store: &Store) -> bool {
        match &self.term.namespace_selector {
            None if self.term.namespaces.is_empty() => namespace == self.workload.namespace(),
            _ if self.term.namespaces.contains(namespace) => true,
            selector => selector.as_ref().is_some_and(|selector| selector.matches(&store.namespace_labels(namespace))),
        }
    }

    /// As `AffinityTerm.Matches`.
    pub fn covers(&self, pod: &Pod, store: &Store) -> bool {
        self.term.label_selector.as_ref().is_some_and(|selector| selector.matches(&pod.metadata.labels))
            && self.looks_in(&pod.metadata.namespace, store)
    }

    /// Whether it is about the workload's own replicas, all of them.
    pub fn is_about_itself(&self, store: &Store) -> bool {
        let Workload { sample, pods, .. } = self.workload;
        let mut alike = pods.iter().filter(|pod| pod.metadata.controller() == sample.metadata.controller());
        self.term.mismatch_label_keys.is_empty()
            && self.covers(sample, store)
            && alike.all(|pod| self.covers(pod, store))
    }
}
