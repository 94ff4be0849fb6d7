//! How a workload's pods stand under its rules that keep them apart.

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{FieldPath, InclusionPolicy, Node, SpreadConstraint, Str, WhenUnsatisfiable};

use super::{
    Survey, Term, Workload,
    reach::{Domains, untolerated},
};

/// A spread constraint that counts the workload's own pods.
pub(crate) struct Spread {
    pub index: usize,
    pub constraint: SpreadConstraint,
    pub path: FieldPath,
    pub domains: Rc<Domains>,
    /// The matching pods of each counted domain that has any.
    pub counts: BTreeMap<Str, usize>,
    /// How many pods of other workloads it counts too, or is to.
    pub strangers: usize,
}

impl Spread {
    pub fn key(&self) -> &Str {
        &self.constraint.topology_key
    }

    pub fn is_hard(&self) -> bool {
        self.constraint.when_unsatisfiable == WhenUnsatisfiable::DoNotSchedule
    }

    pub fn max_skew(&self) -> usize {
        self.constraint.max_skew.max(1) as usize
    }

    pub fn min_domains(&self) -> usize {
        self.constraint.min_domains.unwrap_or(1).max(1) as usize
    }

    /// Whether each revision of the workload is counted on its own.
    pub fn tells_revisions_apart(&self, workload: &Workload) -> bool {
        self.constraint.match_label_keys.iter().any(|key| key == workload.revision_key())
    }

    pub fn count(&self, domain: &str) -> usize {
        self.counts.get(domain).copied().unwrap_or(0)
    }

    pub fn most(&self) -> usize {
        self.counts.values().copied().max().unwrap_or(0)
    }

    /// The fullest domain and the emptiest usable one, if they differ by more than `maxSkew`.
    pub fn imbalance(&self) -> Option<[(&Str, usize); 2]> {
        let usable = || self.domains.usable.iter().map(|domain| (domain, self.count(domain)));
        let (fullest, most) = self.counts.iter().rev().max_by_key(|(_, count)| **count)?;
        // Where domains outnumber pods, an empty one comes up soon.
        let emptiest = usable().find(|(_, count)| *count == 0).or_else(|| usable().min_by_key(|(_, count)| *count))?;
        (*most > emptiest.1 + self.max_skew()).then_some([(fullest, *most), emptiest])
    }
}

impl Survey<'_> {
    pub fn spreads<'w>(&self, workload: &'w Workload) -> &'w [Spread] {
        workload.spreads.get_or_init(|| {
            if workload.is_fixture() {
                return Vec::new();
            }
            let indexes = 0..workload.spec().topology_spread_constraints.len();
            indexes.filter_map(|index| self.spread(workload, index)).collect()
        })
    }

    /// Counts as `calPreFilterState` does.
    fn spread(&self, workload: &Workload, index: usize) -> Option<Spread> {
        let spec = workload.spec();
        let constraint = &spec.topology_spread_constraints[index];
        let selector = constraint.label_selector.as_ref();
        let selector = selector.filter(|selector| !selector.is_empty() && selector.matches(workload.labels()))?;
        let siblings = spec.topology_spread_constraints.iter();
        let siblings = siblings.filter(|other| other.when_unsatisfiable == constraint.when_unsatisfiable);
        let needed: Vec<_> = siblings.map(|other| other.topology_key.as_str()).collect();
        let by_affinity = constraint.node_affinity_policy != Some(InclusionPolicy::Ignore);
        let by_taints = constraint.node_taints_policy == Some(InclusionPolicy::Honor);
        // As `nodeLabelsMatchSpreadConstraints` and `matchNodeInclusionPolicies`.
        let is_counted = |node: &&Rc<Node>| {
            needed.iter().all(|key| node.metadata.labels.contains_key(key))
                && (!by_affinity || spec.selects_node(&node.metadata))
                && (!by_taints || untolerated(spec, node).is_none())
        };
        let key = &constraint.topology_key;
        let variant = format!("{by_affinity} {by_taints} {}", needed.join(" "));
        let mut nodes = self.store.nodes.iter().filter(is_counted);
        let domains = self.reach(workload).domains_among(key, variant, spec, &mut nodes);

        let mut counts = BTreeMap::new();
        let mut strangers = 0;
        for other in self.matching(selector, &|namespace| namespace == workload.namespace()) {
            strangers += if other.id == workload.id { 0 } else { other.replicas.max(1) };
            let pods = other.pods.iter().filter(|pod| selector.matches(&pod.metadata.labels));
            for node in pods.filter_map(|pod| self.node_of(pod)).filter(is_counted) {
                *counts.entry(node.metadata.labels.get(key)?.clone()).or_default() += 1;
            }
        }
        let path = workload.constraint_path(index);
        Some(Spread { index, constraint: constraint.clone(), path, domains, counts, strangers })
    }

    /// How many of the workload's pods each value of the key has.
    pub fn occupancy(&self, workload: &Workload, key: &str) -> BTreeMap<&Str, usize> {
        let mut counts = BTreeMap::new();
        for value in workload.pods.iter().filter_map(|pod| self.node_of(pod)?.metadata.labels.get(key)) {
            *counts.entry(value).or_default() += 1;
        }
        counts
    }

    /// Each required anti-affinity term that allows one replica per domain, with the number of domains that have one
    /// or could. A term is left out if that number is not fixed: a node lacks the key, or more nodes would come.
    pub fn exclusive_terms<'w>(&self, workload: &'w Workload) -> Vec<(Term<'w>, usize)> {
        let with_room = |term: Term<'w>| {
            let reach = self.reach(workload);
            let key = &term.term.topology_key;
            let domains = reach.domains(key, workload.spec());
            let held = self.occupancy(workload, key).keys().filter(|value| !domains.usable.contains(**value)).count();
            let mut coming = reach.launchable.iter().filter_map(|it| self.launchable[*it].1.metadata.labels.get(key));
            let grows = reach.can_grow && (reach.is_open_ended || coming.any(|value| !domains.usable.contains(value)));
            let room = domains.usable.len() + held;
            (room > 0 && domains.unlabelled.is_empty() && !grows).then_some((term, room))
        };
        let is_exclusive =
            |term: &Term| term.repels && term.is_required && !workload.is_fixture() && term.is_about_itself(self.store);
        workload.terms().into_iter().filter(is_exclusive).filter_map(with_room).collect()
    }
}
