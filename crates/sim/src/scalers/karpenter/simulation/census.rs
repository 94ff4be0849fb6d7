//! Where the pods that a rule counts are running. It is counted once, and each question starts from it.
//!
//! Follows `Topology.countDomains` and `updateInverseAffinities`.

use std::{collections::BTreeMap, rc::Rc};

use rustc_hash::FxHashMap;
use skewlab_api::{Pod, Str, Tables};

use super::{Host, rule::Rule};

#[derive(Debug)]
pub(super) struct Census {
    pub rule: Rule,
    /// By domain.
    pub pods: BTreeMap<Str, i32>,
    /// By domain: the nodes that count and are not leaving. Empty for a rule by host, which has no use for it.
    pub nodes: BTreeMap<Str, i32>,
}

/// The active pods that have a node, so arranged that a selector need not be tried on each.
#[derive(Debug, Default)]
pub(super) struct Population {
    /// Pods with the same labels in one namespace: one of them, and the host of each.
    cohorts: Vec<(Rc<Pod>, Vec<usize>)>,
    by_label: FxHashMap<(Str, Str), Vec<usize>>,
}

impl Population {
    pub fn of(hosts: &[Host]) -> Self {
        let (mut population, mut known) = (Self::default(), FxHashMap::default());
        for (at, host) in hosts.iter().enumerate() {
            for pod in host.pods.iter().filter(|pod| pod.is_active()) {
                let identity = (pod.metadata.labels.identity(), &pod.metadata.namespace);
                let cohort = *known.entry(identity).or_insert_with(|| population.add(pod));
                population.cohorts[cohort].1.push(at);
            }
        }
        population
    }

    fn add(&mut self, pod: &Rc<Pod>) -> usize {
        let cohort = self.cohorts.len();
        for (key, value) in pod.metadata.labels.iter() {
            self.by_label.entry((key.clone(), value.clone())).or_default().push(cohort);
        }
        self.cohorts.push((pod.clone(), Vec::new()));
        cohort
    }

    /// The host of each pod that the rule selects.
    fn selected_by(&self, rule: &Rule) -> Vec<usize> {
        let labels = rule.selector.iter().flat_map(|selector| selector.match_labels.iter());
        let having =
            labels.map(|(key, value)| self.by_label.get(&(key.clone(), value.clone())).map_or(&[][..], Vec::as_slice));
        let candidates =
            having.min_by_key(|cohorts| cohorts.len()).map_or_else(|| (0..self.cohorts.len()).collect(), Vec::from);
        let cohorts = candidates.into_iter().map(|cohort| &self.cohorts[cohort]).filter(|(pod, _)| rule.selects(pod));
        cohorts.flat_map(|(_, hosts)| hosts.iter().copied()).collect()
    }
}

fn tally<'h>(rule: &Rule, hosts: impl Iterator<Item = &'h Host>) -> BTreeMap<Str, i32> {
    let mut counts = BTreeMap::new();
    for domain in hosts.filter_map(|host| rule.counted_domain(host)) {
        *counts.entry(domain.clone()).or_default() += 1;
    }
    counts
}

impl Census {
    /// Most rules differ only in their selectors, so the nodes are taken from one of the `earlier` if that will do.
    pub fn take<'c>(
        rule: Rule,
        hosts: &[Host],
        population: &Population,
        mut earlier: impl Iterator<Item = &'c Self>,
    ) -> Self {
        if rule.is_inverse {
            // Any that a running pod has is among the repulsions already.
            return Self { rule, pods: BTreeMap::new(), nodes: BTreeMap::new() };
        }
        let pods = tally(&rule, population.selected_by(&rule).into_iter().map(|at| &hosts[at]));
        let staying = hosts.iter().filter(|host| host.node.is_some() && !host.is_leaving);
        let nodes = match rule.is_by_host() {
            true => BTreeMap::new(),
            false => earlier
                .find(|other| !other.rule.is_inverse && other.rule.divides_nodes_as(&rule))
                .map_or_else(|| tally(&rule, staying), |other| other.nodes.clone()),
        };
        Self { rule, pods, nodes }
    }

    /// The required anti-affinity of the pods that have a node.
    pub fn repulsions(hosts: &[Host], objects: &Tables) -> Vec<Self> {
        let (mut all, mut by_rule) = (Vec::<Self>::new(), FxHashMap::default());
        let mut by_template = FxHashMap::<_, Vec<usize>>::default();
        for (host, pod) in hosts.iter().flat_map(|host| host.pods.iter().map(move |pod| (host, pod))) {
            let Some(affinity) = &pod.spec.affinity else { continue };
            let own = by_template.entry((Rc::as_ptr(affinity), &pod.metadata.namespace)).or_insert_with(|| {
                let index_of = |rule| {
                    *by_rule.entry(rule).or_insert_with_key(|rule: &Rule| {
                        all.push(Self { rule: rule.clone(), pods: BTreeMap::new(), nodes: BTreeMap::new() });
                        all.len() - 1
                    })
                };
                Rule::repulsions(pod, objects).map(index_of).collect()
            });
            for index in own {
                let Self { rule, pods, .. } = &mut all[*index];
                if let Some(domain) = rule.domain_of(host) {
                    *pods.entry(domain.clone()).or_default() += 1;
                }
            }
        }
        all
    }
}
