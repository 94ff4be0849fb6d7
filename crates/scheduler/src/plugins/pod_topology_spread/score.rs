//! ScheduleAnyway constraints, and the built-in ones for pods that have none.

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
}

impl SoftSpread {
    /// Follows `PodTopologySpread.PreScore`.
    pub fn new(pod: &Pod, args: &PluginArgs, cx: Context<'_>) -> Option<Self> {
        let constraints = constraints(pod, WhenUnsatisfiable::ScheduleAnyway, args, cx.objects);
        let needs_every_key =
            !pod.spec.topology_spread_constraints.is_empty() || args.defaulting_type != SpreadDefaulting::System;
        (!constraints.is_empty())
            .then(|| Self { rules: Rules::new(pod, constraints, needs_every_key, cx), needs_every_key })
    }

    pub fn count(&mut self, group: &Group, slot: Slot, change: i64) {
        for rule in &mut self.rules.each {
            if rule.included[slot] && rule.counts(&self.rules.namespace, group, false) {
                rule.tally.add(slot, change);
            }
        }
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.rules.tallies()
    }

    /// Follows `PodTopologySpread.Score` and `PodTopologySpread.NormalizeScore`.
    pub fn scores(&self, contenders: &[Contender]) -> Vec<i64> {
        let takes_part = |each: &&Contender| {
            !self.needs_every_key || self.rules.each.iter().all(|rule| rule.tally.at(each.slot).is_some())
        };
        let mut crowding = vec![0.0; contenders.len()];
        for rule in &self.rules.each {
            let weight = weight_of_topology(domains_among(rule, contenders.iter().filter(takes_part)));
            for (sum, contender) in crowding.iter_mut().zip(contenders) {
                if let Some(pods) = rule.tally.at(contender.slot) {
                    *sum += penalty(pods, weight, rule.max_skew);
                }
            }
        }
        let raw = crowding.iter().zip(contenders).map(|(sum, each)| takes_part(&each).then(|| sum.round() as i64));
        let (least, most) = (raw.clone().flatten().min().unwrap_or(0), raw.clone().flatten().max().unwrap_or(0));
        // The least crowded node gets the top score. The gaps are shares of the largest sum, not of the range.
        let normalize = |raw: i64| if most == 0 { MAX_SCORE } else { MAX_SCORE * (most + least - raw) / most };
        raw.map(|raw| raw.map_or(0, normalize)).collect()
    }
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
    let (mut singles, mut shared) = (0, Vec::new());
    for contender in contenders {
        match topology.domain(contender.slot) {
            Some(_) if topology.per_node => singles += contender.nodes,
            None if topology.key == keys::HOSTNAME => singles += contender.nodes,
            domain => shared.push(domain.unwrap_or(usize::MAX)),
        }
    }
    shared.sort_unstable();
    shared.dedup();
    singles + shared.len()
}
