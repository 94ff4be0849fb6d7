//! Topology domains as small numbers, and counts per domain.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use skewlab_api::Str;

use crate::{node_state::NodeState, slot::Slot};

pub(crate) type Domain = usize;

/// How one label divides the nodes. A domain keeps its number when its last node has left.
#[derive(Clone, Debug)]
pub(crate) struct Topology {
    pub key: Str,
    /// Nodes that share a value still get a domain each.
    pub apart: bool,
    domain_of: Vec<u32>,
    /// Each domain's value, and how many nodes it has.
    domains: Vec<(Str, usize)>,
    by_value: FxHashMap<Str, Domain>,
    /// How many nodes have the label, and how many domains have a node.
    labelled: usize,
    occupied: usize,
}

const UNLABELLED: u32 = u32::MAX;

impl Topology {
    pub fn new(key: &Str, nodes: &[NodeState], apart: bool) -> Self {
        let (domain_of, domains, by_value) = Default::default();
        let mut topology = Self { key: key.clone(), apart, domain_of, domains, by_value, labelled: 0, occupied: 0 };
        nodes.iter().for_each(|state| topology.update(state));
        topology
    }

    fn value_for<'a>(&self, state: &'a NodeState) -> Option<&'a Str> {
        state.node.metadata.labels.get(&self.key).filter(|_| state.exists)
    }

    pub fn is_right_about(&self, state: &NodeState) -> bool {
        self.domain(state.slot).map(|domain| self.value(domain)) == self.value_for(state)
    }

    /// Follows a node that has come, gone or been relabelled.
    pub fn update(&mut self, state: &NodeState) {
        if let Some(old) = self.domain(state.slot) {
            self.domain_of[state.slot] = UNLABELLED;
            self.domains[old].1 -= 1;
            self.labelled -= 1;
            self.occupied -= usize::from(self.domains[old].1 == 0);
        }
        let Some(value) = self.value_for(state) else { return };
        let next = self.domains.len();
        let new = if self.apart { next } else { *self.by_value.entry(value.clone()).or_insert(next) };
        if new == next {
            self.domains.push((value.clone(), 0));
        }
        self.domain_of.resize(self.domain_of.len().max(state.slot + 1), UNLABELLED);
        self.domain_of[state.slot] = new as u32;
        self.labelled += 1;
        self.occupied += usize::from(self.domains[new].1 == 0);
        self.domains[new].1 += 1;
    }

    /// No two nodes share a domain, as with the host name.
    #[inline]
    pub fn is_per_node(&self) -> bool {
        self.labelled == self.occupied
    }

    pub fn labelled_nodes(&self) -> usize {
        self.labelled
    }

    /// The domains that have a node.
    pub fn occupied(&self) -> impl Iterator<Item = Domain> {
        (0..self.domains.len()).filter(|domain| self.domains[*domain].1 > 0)
    }

    #[inline]
    pub fn domain(&self, slot: Slot) -> Option<Domain> {
        self.domain_of.get(slot).filter(|domain| **domain != UNLABELLED).map(|domain| *domain as Domain)
    }

    pub fn value(&self, domain: Domain) -> &Str {
        &self.domains[domain].0
    }

    /// One more than the highest number of a domain.
    pub fn domains(&self) -> usize {
        self.domains.len()
    }
}

/// A number for each domain of a topology.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub topology: Rc<Topology>,
    counts: Vec<i64>,
}

impl Tally {
    pub fn new(topology: Rc<Topology>) -> Self {
        Self { counts: vec![0; topology.domains()], topology }
    }

    /// `None` if the node lacks the label.
    #[inline]
    pub fn at(&self, slot: Slot) -> Option<i64> {
        self.topology.domain(slot).map(|domain| self.counts[domain])
    }

    pub fn of(&self, domain: Domain) -> i64 {
        self.counts[domain]
    }

    /// Returns the domain's new count.
    #[inline]
    pub fn add(&mut self, slot: Slot, amount: i64) -> Option<i64> {
        let count = &mut self.counts[self.topology.domain(slot)?];
        *count += amount;
        Some(*count)
    }

    pub fn value_at(&self, slot: Slot) -> Option<Str> {
        self.topology.domain(slot).map(|domain| self.topology.value(domain).clone())
    }

    /// Adds a digit to each node's address, such that nodes with equal addresses have equal [marks](Self::mark), and
    /// returns the digit's base. An address that cannot tell becomes [`u32::MAX`], and stays so.
    pub fn extend(&self, addresses: &mut [u32]) -> u32 {
        let (topology, is_per_node) = (&*self.topology, self.topology.is_per_node());
        let base = if is_per_node { 2 } else { topology.domains() as u32 + 1 };
        let add_digit = |address: &mut u32, digit: u32| {
            *address = (u64::from(*address) * u64::from(base) + u64::from(digit)).min(u32::MAX.into()) as u32;
        };
        let (known, unknown) = addresses.split_at_mut(topology.domain_of.len());
        let nodes = known.iter_mut().zip(&topology.domain_of);
        if is_per_node {
            let digit = |pods: &i64| if *pods == 0 { 1 } else { u32::MAX };
            nodes.for_each(|(address, domain)| add_digit(address, self.counts.get(*domain as usize).map_or(0, digit)));
        } else {
            // This makes a zero of `UNLABELLED`.
            nodes.for_each(|(address, domain)| add_digit(address, domain.wrapping_add(1)));
        }
        unknown.iter_mut().for_each(|address| add_digit(address, 0));
        base
    }

    /// Nodes with equal marks have equal counts, and a node's mark changes only when its own pods do.
    #[inline]
    pub fn mark(&self, slot: Slot) -> i64 {
        match self.topology.domain(slot) {
            None => i64::MIN,
            Some(domain) if self.topology.is_per_node() => self.counts[domain],
            Some(domain) => domain as i64,
        }
    }
}
