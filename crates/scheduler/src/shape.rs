//! All that the plugins read of a pod. Pods of one shape share the scheduler's work, even if they share no template.

use std::rc::Rc;

use skewlab_api::{LabelSelector, Pod, PodSpec, Str, WhenUnsatisfiable};

use crate::{
    Plugin,
    groups::{IDENTITY_LABELS, label_hash, reads_identity, terms},
    needs::{Needs, asks_the_same},
    plugins::{inter_pod_affinity::has_required_terms, node_affinity, pod_topology_spread},
    profile::Profile,
    snapshot::Context,
    storage::Storage,
};

/// Whether the pods are replicas of one template, which takes no look at their specs.
pub(crate) fn are_replicas(a: &Pod, b: &Pod) -> bool {
    Rc::ptr_eq(&a.spec, &b.spec)
        && a.metadata.labels == b.metadata.labels
        && a.metadata.owner_references == b.metadata.owner_references
        && a.metadata.namespace == b.metadata.namespace
}

#[derive(Debug)]
pub(crate) struct Shape {
    pub pod: Rc<Pod>,
    pub storage: Storage,
    /// No filter reads its labels, or counts the pods of other nodes for it.
    pub is_aloof: bool,
    /// Differs between most shapes that are not [alike](Self::is_like).
    digest: u64,
    needs: Rc<Needs>,
    /// What the default spread constraints select, if the pod has none of its own.
    siblings: Option<LabelSelector>,
    /// Whether some selector tells the pods of a StatefulSet apart.
    has_identity: bool,
}

impl Shape {
    /// `None` for a pod that is a case to itself.
    pub fn of(pod: &Rc<Pod>, profile: &Profile, cx: Context<'_>) -> Option<Self> {
        let (spec, groups) = (&pod.spec, &cx.snapshot.groups);
        if cx.snapshot.node_count <= 1 || Needs::depend_on_status(pod) || node_affinity::named_nodes(spec).is_some() {
            return None;
        }
        let storage = Storage::new(pod, profile, cx);
        if !(storage.faults.is_empty() && storage.ignores_other_pods(cx)) {
            return None;
        }
        let own = &spec.topology_spread_constraints;
        let siblings = own.is_empty().then(|| pod_topology_spread::siblings(pod, cx.objects));
        let spreads = if own.is_empty() { &profile.args(Plugin::PodTopologySpread).default_constraints } else { own };
        let is_aloof = spreads.iter().all(|each| each.when_unsatisfiable != WhenUnsatisfiable::DoNotSchedule)
            && !has_required_terms(spec)
            && !groups.may_repel(&pod.metadata.labels);

        let of_terms = terms(spec.affinity.as_deref()).flat_map(|term| &term.label_selector);
        let mut selectors = own.iter().flat_map(|each| &each.label_selector).chain(of_terms).chain(&siblings);
        let has_identity = groups.terms_read_identity
            || selectors.any(reads_identity)
            || own.iter().flat_map(|each| &each.match_label_keys).any(|key| IDENTITY_LABELS.contains(&key.as_str()));
        let digest = telling_labels(pod, has_identity).map(label_hash).fold(0, u64::wrapping_add);
        let needs = cx.snapshot.needs(pod);
        Some(Self { pod: pod.clone(), storage, is_aloof, digest, needs, siblings, has_identity })
    }

    /// Whether every filter and every score treats the two the same.
    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        self.digest == other.digest && self.is_placed_like(other)
    }

    /// Whether every filter, and preemption, treats the two the same.
    #[inline]
    pub fn is_filtered_like(&self, other: &Self) -> bool {
        let are_aloof = self.is_aloof && other.is_aloof;
        (are_aloof || self.digest == other.digest)
            && self.wants_the_same_nodes(other)
            && (are_aloof || self.is_aloof == other.is_aloof && self.keeps_the_same_company(other))
    }

    fn is_placed_like(&self, other: &Self) -> bool {
        fn images(spec: &PodSpec) -> impl Iterator<Item = &Str> {
            spec.all_containers().map(|container| &container.image)
        }
        let (ours, theirs) = (&self.pod.spec, &other.pod.spec);
        self.wants_the_same_nodes(other)
            && self.keeps_the_same_company(other)
            && asks_the_same(ours, theirs)
            && images(ours).eq(images(theirs))
    }

    fn wants_the_same_nodes(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.pod.spec, &other.pod.spec);
        self.needs == other.needs
            && (ours.priority, ours.preemption_policy) == (theirs.priority, theirs.preemption_policy)
            && ours.scheduler_name == theirs.scheduler_name
            && ours.node_selector == theirs.node_selector
            && ours.required_node_affinity() == theirs.required_node_affinity()
            && ours.tolerations == theirs.tolerations
            && self.storage.is_like(&other.storage)
    }

    fn keeps_the_same_company(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.pod, &other.pod);
        ours.metadata.namespace == theirs.metadata.namespace
            && self.has_identity == other.has_identity
            && telling_labels(ours, self.has_identity).eq(telling_labels(theirs, other.has_identity))
            && self.siblings == other.siblings
            && ours.spec.affinity == theirs.spec.affinity
            && ours.spec.topology_spread_constraints == theirs.spec.topology_spread_constraints
    }
}

fn telling_labels(pod: &Pod, with_identity: bool) -> impl Iterator<Item = (&Str, &Str)> {
    pod.metadata.labels.iter().filter(move |(key, _)| with_identity || !IDENTITY_LABELS.contains(&key.as_str()))
}
