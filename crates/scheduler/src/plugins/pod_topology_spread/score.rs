//! ScheduleAnyway constraints, and the built-in ones for pods that have none.

use std::cell::Cell;

use skewlab_api::{
    Pod, WhenUnsatisfiable, keys,
    scheduler_config::{PluginArgs, SpreadDefaulting},
};

use super::rules::{Rule, Rules, constraints};
use crate::{
    groups::Group,
    plugins::MAX_SCORE,
    slot::{Contender, Slot},
    snapshot::Context,
    topology::Tally,
};

#[derive(Clone, Debug)]
pub(crate) struct SoftSpread {
    rules: Rules,
    /// False only for the built-in constraints, which make do with the labels that a node has.
    needs_every_key: bool,
    /// For each rule, the number of domains that it was last weighed for, and that weight.
    weights: Vec<Cell<Option<(usize, f64)>>>,
}

/// Stands for the raw score of a node that lacks a label, and so takes no part.
const IGNORED: i64 = i64::MIN;

impl SoftSpread {
    /// Follows `PodTopologySpread.PreScore`.
    pub fn new(pod: &Pod, args: &PluginArgs, cx: Context<'_>) -> Option<Self> {
        let constraints = constraints(pod, WhenUnsatisfiable::ScheduleAnyway, args, cx.objects);
        let needs_every_key =
            !pod.spec.topology_spread_constraints.is_empty() || args.defaulting_type != SpreadDefaulting::System;
        let weights = vec![Cell::new(None); constraints.len()];
        (!constraints.is_empty()).then(|| Self {
            rules: Rules::new(pod, constraints, needs_every_key, cx),
            needs_every_key,
            weights,
        })
    }

    pub fn count(&mut self, group: &Group, slot: Slot, change: i64) {
        for rule in &mut self.rules.each {
            if rule.counts(&self.rules.namespace, group, false) {
                rule.add(slot, change);
            }
        }
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.rules.tallies()
    }

    /// Follows `PodTopologySpread.Score` and `PodTopologySpread.NormalizeScore`.
    pub fn score(&self, contenders: &[Contender], scores: &mut Vec<i64>) {
        let rules = &self.rules.each;
        let takes_part = |slot| !self.needs_every_key || rules.iter().all(|rule| rule.tally.at(slot).is_some());
        scores.extend(contenders.iter().map(|each| if takes_part(each.slot) { 0 } else { IGNORED }));
        for (rule, weight) in rules.iter().zip(&self.weights) {
            let taking_part = contenders.iter().zip(&*scores).filter(|(_, raw)| **raw != IGNORED);
            let domains = domains_among(rule, taking_part.map(|(contender, _)| contender));
            if weight.get().is_none_or(|(known, _)| known != domains) {
                weight.set(Some((domains, weight_of_topology(domains))));
            }
        }
        let (mut least, mut most) = (i64::MAX, i64::MIN);
        for (contender, raw) in contenders.iter().zip(&mut *scores).filter(|(_, raw)| **raw != IGNORED) {
            let mut crowding = 0.0;
            for (rule, weight) in rules.iter().zip(&self.weights) {
                if let (Some(pods), Some((_, weight))) = (rule.tally.at(contender.slot), weight.get()) {
                    crowding += penalty(pods, weight, rule.max_skew);
                }
            }
            *raw = rounded(crowding);
            (least, most) = (least.min(*raw), most.max(*raw));
        }
        // The least crowded node gets the top score. The gaps are shares of the largest sum, not of the range.
        let normalize = |raw: i64| if most == 0 { MAX_SCORE } else { MAX_SCORE * (most + least - raw) / most };
        scores.iter_mut().for_each(|score| *score = if *score == IGNORED { 0 } else { normalize(*score) });
    }
}

/// As [`f64::round`], which is a call into the C library on most processors. No sum here is negative.
fn rounded(sum: f64) -> i64 {
    let whole = sum as i64;
    whole + i64::from(sum - whole as f64 >= 0.5)
}

/// What one pod counts for. Many domains hold few pods each, so a pod counts for more there; otherwise a rule on zones
/// would drown one on hosts. The 2 keeps the weight above zero when there is one domain, or none.
///
/// Follows `topologyNormalizingWeight`.
fn weight_of_topology(domains: usize) -> f64 {
    // libm gives the same bits on every target.
    libm::log((domains + 2) as f64)
}

/// `max_skew - 1` is added to every node alike, so it changes no order. It raises the largest sum, which the gaps are
/// divided by: the more skew a rule allows, the less it counts against other plugins. At 1 it adds nothing.
///
/// Follows `scoreForCount`.
fn penalty(pods: i64, weight: f64, max_skew: i64) -> f64 {
    pods as f64 * weight + (max_skew - 1) as f64
}

/// Nodes that lack the label make up one domain together, except for the host name.
///
/// Follows `PodTopologySpread.initPreScoreState`.
fn domains_among<'a>(rule: &Rule, contenders: impl Iterator<Item = &'a Contender>) -> usize {
    let topology = &rule.tally.topology;
    // The first few domains, which are all of them for zones, need only a bit each.
    let (mut singles, mut first, mut further) = (0, 0_u64, Vec::new());
    for contender in contenders {
        match topology.domain(contender.slot) {
            Some(_) if topology.is_per_node() => singles += contender.nodes,
            None if topology.key == keys::HOSTNAME => singles += contender.nodes,
            None => first |= 1,
            Some(domain @ ..63) => first |= 2 << domain,
            Some(domain) => further.push(domain),
        }
    }
    further.sort_unstable();
    further.dedup();
    singles + first.count_ones() as usize + further.len()
}
