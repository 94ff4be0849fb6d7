//! Topology domains as small numbers, and counts per domain.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use skewlab_api::Str;

use crate::{node_state::NodeState, slot::Slot};

pub(crate) type Domain = usize;

/// How one label divides the nodes.
#[derive(Debug)]
pub(crate) struct Topology {
    pub key: Str,
    domain_of: Vec<u32>,
    values: Vec<Str>,
    /// No two nodes share a domain, as with the host name.
    pub per_node: bool,
}

const UNLABELLED: u32 = u32::MAX;

impl Topology {
    /// With `apart`, nodes that share a value still get a domain each.
    pub fn new(key: &Str, nodes: &[NodeState], apart: bool) -> Self {
        let (mut values, mut known, mut per_node) = (Vec::new(), FxHashMap::default(), true);
        let mut domain = |state: &NodeState| {
            let value = state.node.metadata.labels.get(key).filter(|_| state.exists)?;
            let next = values.len() as u32;
            let domain = if apart { next } else { *known.entry(value.clone()).or_insert(next) };
            if domain == next {
                values.push(value.clone());
            } else {
                per_node = false;
            }
            Some(domain)
        };
        let domain_of = nodes.iter().map(|state| domain(state).unwrap_or(UNLABELLED)).collect();
        Self { key: key.clone(), domain_of, values, per_node }
    }

    #[inline]
    pub fn domain(&self, slot: Slot) -> Option<Domain> {
        self.domain_of.get(slot).filter(|domain| **domain != UNLABELLED).map(|domain| *domain as Domain)
    }

    pub fn value(&self, domain: Domain) -> &Str {
        &self.values[domain]
    }

    pub fn domains(&self) -> usize {
        self.values.len()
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
    pub fn add(&mut self, slot: Slot, amount: i64) -> Option<i64> {
        let count = &mut self.counts[self.topology.domain(slot)?];
        *count += amount;
        Some(*count)
    }

    pub fn value_at(&self, slot: Slot) -> Option<Str> {
        self.topology.domain(slot).map(|domain| self.topology.value(domain).clone())
    }

    /// Nodes with equal marks have equal counts, and a node's mark changes only when its own pods do.
    #[inline]
    pub fn mark(&self, slot: Slot) -> i64 {
        match self.topology.domain(slot) {
            None => i64::MIN,
            Some(domain) if self.topology.per_node => self.counts[domain],
            Some(domain) => domain as i64,
        }
    }
}
