//! A spread constraint or a term of pod affinity, as the pods that it counts and the label that it groups them by.

use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
};

use skewlab_api::{
    InclusionPolicy, LabelSelector, Pod, PodAffinityTerm, SpreadConstraint, Str, Tables, Taint, Toleration, keys,
};

use super::{Host, TopologyKind};
use crate::scalers::karpenter::Requirements;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rule {
    pub kind: TopologyKind,
    /// It counts the pods that have the term, and binds those that it selects.
    pub is_inverse: bool,
    pub key: Str,
    pub namespaces: Vec<Str>,
    pub selector: Option<LabelSelector>,
    pub max_skew: i32,
    pub min_domains: i32,
    /// Only nodes that meet one of these count. Empty if all do.
    nodes: Vec<Requirements>,
    /// With `nodeTaintsPolicy: Honor`.
    tolerations: Option<Vec<Toleration>>,
}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, self.is_inverse, &self.key, &self.namespaces, &self.selector).hash(state);
    }
}

impl Rule {
    /// The server has already merged `matchLabelKeys` into the selector.
    pub fn spread(spread: &SpreadConstraint, pod: &Pod, required: &[Requirements]) -> Self {
        let heeds_affinity = spread.node_affinity_policy != Some(InclusionPolicy::Ignore);
        let heeds_taints = spread.node_taints_policy == Some(InclusionPolicy::Honor);
        Self {
            kind: TopologyKind::Spread,
            is_inverse: false,
            key: spread.topology_key.clone(),
            namespaces: vec![pod.metadata.namespace.clone()],
            selector: spread.label_selector.clone(),
            max_skew: spread.max_skew,
            min_domains: spread.min_domains.unwrap_or(0),
            nodes: if heeds_affinity { required.to_vec() } else { Vec::new() },
            tolerations: heeds_taints.then(|| pod.spec.tolerations.clone()),
        }
    }

    pub fn affinity(kind: TopologyKind, term: &PodAffinityTerm, pod: &Pod, objects: &Tables) -> Self {
        let mut namespaces = term.namespaces.clone();
        match &term.namespace_selector {
            Some(selector) => {
                let selected = objects.namespaces.iter().filter(|it| selector.matches(&it.metadata.labels));
                namespaces.extend(selected.map(|it| it.metadata.name.clone()));
            }
            None if namespaces.is_empty() => namespaces.push(pod.metadata.namespace.clone()),
            None => {}
        }
        Self {
            kind,
            is_inverse: false,
            key: term.topology_key.clone(),
            namespaces,
            selector: term.label_selector.clone(),
            max_skew: i32::MAX,
            min_domains: 0,
            nodes: Vec::new(),
            tolerations: None,
        }
    }

    /// The pod's required anti-affinity, turned round.
    pub fn repulsions(pod: &Pod, objects: &Tables) -> impl Iterator<Item = Self> {
        let apart = pod.spec.affinity.iter().filter_map(|affinity| affinity.pod_anti_affinity.as_ref());
        let inverse =
            |term| Self { is_inverse: true, ..Self::affinity(TopologyKind::AntiAffinity, term, pod, objects) };
        apart.flat_map(|apart| &apart.required).map(inverse)
    }

    pub fn is_by_host(&self) -> bool {
        self.key == keys::HOSTNAME
    }

    /// Whether the two count the same nodes, in the same domains.
    pub fn divides_nodes_as(&self, other: &Self) -> bool {
        self.key == other.key && self.nodes == other.nodes && self.tolerations == other.tolerations
    }

    pub fn selects(&self, pod: &Pod) -> bool {
        self.namespaces.contains(&pod.metadata.namespace)
            && self.selector.as_ref().is_some_and(|selector| selector.matches(&pod.metadata.labels))
    }

    fn puts_up_with(&self, taints: &[Taint]) -> bool {
        self.tolerations.as_ref().is_none_or(|own| taints.iter().all(|taint| taint.is_tolerated_by(own)))
    }

    /// Whether the domains of a pool with these taints count, for the pod that first has the rule.
    ///
    /// Follows `TopologyDomainGroup.ForEachDomain`.
    pub fn counts_pool(&self, taints: &[Taint], pod: &Pod) -> bool {
        let ignores_taints = self.kind == TopologyKind::Spread && self.tolerations.is_none();
        ignores_taints || taints.iter().all(|taint| taint.is_tolerated_by(&pod.spec.tolerations))
    }

    /// Whether a pod on a claim with these taints and requirements counts.
    pub fn counts_claim(&self, taints: &[Taint], requirements: &Requirements) -> bool {
        let is_met = |wanted| requirements.can_meet(wanted, &BTreeSet::new());
        self.puts_up_with(taints) && (self.nodes.is_empty() || self.nodes.iter().any(is_met))
    }

    /// The domain of a host, whether or not it counts.
    pub fn domain_of<'h>(&self, host: &'h Host) -> Option<&'h Str> {
        if self.is_by_host() { Some(&host.hostname) } else { host.labels.get(&self.key) }
    }

    /// The domain in which a pod on this host counts, if it does.
    ///
    /// Follows `TopologyNodeFilter.Matches`.
    pub fn counted_domain<'h>(&self, host: &'h Host) -> Option<&'h Str> {
        let is_met = |wanted: &Requirements| wanted.unmet_by(&host.labels).is_none();
        let counts = self.puts_up_with(&host.taints) && (self.nodes.is_empty() || self.nodes.iter().any(is_met));
        self.domain_of(host).filter(|_| counts)
    }
}
