//! PodTopologySpread: keeps a selector's pods even over the domains of a topology.

mod filter;
mod rules;
mod score;

use skewlab_api::{Pod, SpreadConstraint, Str, WhenUnsatisfiable, sorting::Sort};

pub(crate) use self::{filter::HardSpread, rules::siblings, score::SoftSpread};
use crate::snapshot::Context;

/// One of a pod's spread constraints, as the scheduler would count it for a further pod like it.
#[derive(Clone, Debug, PartialEq)]
pub struct SpreadCount {
    /// Its place in the pod's `topologySpreadConstraints`.
    pub index: usize,
    pub constraint: SpreadConstraint,
    /// The domains that count, sorted by name, with their matching pods.
    pub domains: Vec<(Str, i64)>,
}

impl SpreadCount {
    /// The count that skew is measured from: the emptiest domain's, or zero if there are too few domains.
    pub fn floor(&self) -> i64 {
        if (self.domains.len() as i64) < self.constraint.min_domains.unwrap_or(1).into() {
            return 0;
        }
        self.domains.iter().map(|(_, count)| *count).min().unwrap_or(0)
    }

    pub fn skew(&self) -> i64 {
        self.domains.iter().map(|(_, count)| count - self.floor()).max().unwrap_or(0)
    }
}

/// The counts behind each constraint that the pod itself has.
pub(crate) fn counts(pod: &Pod, cx: Context<'_>) -> Vec<SpreadCount> {
    let mut counts = Vec::new();
    for mode in [WhenUnsatisfiable::DoNotSchedule, WhenUnsatisfiable::ScheduleAnyway] {
        let written = pod.spec.topology_spread_constraints.iter().enumerate();
        let written = written.filter(|(_, constraint)| constraint.when_unsatisfiable == mode);
        let rules = rules::Rules::new(pod, written.clone().map(|(_, each)| each.clone()).collect(), true, cx);
        for ((index, constraint), rule) in written.zip(&rules.each) {
            let tally = &rule.tally;
            let named =
                rule.domains().into_iter().map(|domain| (tally.topology.value(domain).clone(), tally.of(domain)));
            let mut domains: Vec<_> = named.collect();
            domains.order();
            counts.push(SpreadCount { index, constraint: constraint.clone(), domains });
        }
    }
    counts.order_by_key(|count| count.index);
    counts
}
