//! DoNotSchedule constraints.

use std::collections::BTreeMap;

use skewlab_api::{Pod, WhenUnsatisfiable, scheduler_config::PluginArgs};

use super::rules::{Rules, constraints};
use crate::{Objections, Reason, groups::Group, slot::Slot, snapshot::Context, topology::Tally};

#[derive(Clone, Debug)]
pub(crate) struct HardSpread {
    rules: Rules,
    /// One for each rule.
    levels: Vec<Levels>,
}

#[derive(Clone, Debug)]
struct Levels {
    /// How many domains hold each number of pods, which keeps the minimum at hand.
    domains_holding: BTreeMap<i64, usize>,
    emptiest: i64,
    domains: usize,
    selects_incoming_pod: bool,
}

fn lowest(domains_holding: &BTreeMap<i64, usize>) -> i64 {
    domains_holding.first_key_value().map_or(0, |(pods, _)| *pods)
}

impl HardSpread {
    /// Follows `PodTopologySpread.calPreFilterState`.
    pub fn new(pod: &Pod, args: &PluginArgs, cx: Context<'_>) -> Self {
        let rules = Rules::new(pod, constraints(pod, WhenUnsatisfiable::DoNotSchedule, args, cx.objects), true, cx);
        let levels = rules.each.iter().map(|rule| {
            let (domains, mut domains_holding) = (rule.domains(), BTreeMap::new());
            for run in domains.chunk_by(|a, b| rule.tally.of(*a) == rule.tally.of(*b)) {
                *domains_holding.entry(rule.tally.of(run[0])).or_default() += run.len();
            }
            let selects_incoming_pod = rule.selector.as_ref().is_some_and(|each| each.matches(&pod.metadata.labels));
            Levels { emptiest: lowest(&domains_holding), domains_holding, domains: domains.len(), selects_incoming_pod }
        });
        Self { levels: levels.collect(), rules }
    }

    /// Returns whether any rule counts the pod.
    ///
    /// Follows `PodTopologySpread.updateWithPod`.
    pub fn count(&mut self, group: &Group, slot: Slot, change: i64, supposing: bool) -> bool {
        let mut is_counted = false;
        for (rule, Levels { domains_holding, emptiest, .. }) in self.rules.each.iter_mut().zip(&mut self.levels) {
            if rule.counts(&self.rules.namespace, group, supposing)
                && let Some(now) = rule.add(slot, change)
            {
                *domains_holding.entry(now).or_default() += 1;
                match domains_holding.get_mut(&(now - change)) {
                    Some(others @ 2..) => *others -= 1,
                    _ => drop(domains_holding.remove(&(now - change))),
                }
                (*emptiest, is_counted) = (lowest(domains_holding), true);
            }
        }
        is_counted
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.rules.tallies()
    }

    /// Follows `PodTopologySpread.Filter` and `preFilterState.minMatchNum`.
    #[inline]
    pub fn check(&self, slot: Slot, objections: &mut impl Objections) {
        for (rule, levels) in self.rules.each.iter().zip(&self.levels) {
            let key = || rule.tally.topology.key.clone();
            let Some(holds) = rule.tally.at(slot) else {
                objections.add(|| Reason::NoTopologyLabel { key: key() });
                continue;
            };
            let (domains, min_domains, max_skew) = (levels.domains, rule.min_domains, rule.max_skew);
            // With too few domains, the missing ones count as empty.
            let floor = if domains >= min_domains { levels.emptiest } else { 0 };
            let would_hold = holds + i64::from(levels.selects_incoming_pod);
            if would_hold - floor > max_skew {
                objections.add(|| {
                    let domain = rule.tally.value_at(slot).unwrap_or_default();
                    Reason::TooSkewed { key: key(), domain, would_hold, floor, max_skew, domains, min_domains }
                });
            }
        }
    }
}
