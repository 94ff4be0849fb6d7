//! NodeResourcesBalancedAllocation: prefers a node whose resources the pod leaves equally full.

use skewlab_api::scheduler_config::PluginArgs;

use super::{
    MAX_SCORE,
    node_resources_fit::{Scored, scored_resources, usual_requests},
};
use crate::{needs::Amounts, node_state::NodeState};

#[derive(Clone, Debug)]
pub(crate) struct Balance {
    resources: Vec<Scored>,
    /// Set for the [usual resources](usual_requests).
    pub usual: Option<[i64; 2]>,
}

impl Balance {
    /// `None` for a pod that requests none of the resources, which the plugin skips.
    ///
    /// Follows `BalancedAllocation.PreScore`.
    pub fn new(requests: &Amounts, args: &PluginArgs) -> Option<Self> {
        let resources = scored_resources(&args.resources, requests);
        resources.iter().any(|each| each.request > 0).then(|| Self { usual: usual_requests(&resources), resources })
    }

    /// The [score](Self::score) for [`Self::usual`] requests, on a node that has both resources.
    #[inline(always)]
    pub fn usual_score(requests: [i64; 2], node: &NodeState) -> i64 {
        let (capacity, used) = (&node.allocatable.common, &node.requested.common);
        let share = |index: usize| share_of(used[index].saturating_add(requests[index]), capacity[index]);
        score_for(deviation_of_two(share(0), share(1)))
    }

    /// Follows `balancedResourceScorer`.
    pub fn score(&self, node: &NodeState) -> i64 {
        let shares = self.resources.iter().filter_map(|each| {
            let capacity = node.allocatable.get(&each.resource);
            let used = node.requested.get(&each.resource).saturating_add(each.request);
            (capacity > 0).then(|| share_of(used, capacity))
        });
        let mut first = shares.clone();
        // The two formulas agree on paper, but round differently, and the score is truncated.
        let deviation = match (first.next(), first.next(), first.next()) {
            (Some(a), Some(b), None) => deviation_of_two(a, b),
            (_, _, Some(_)) => {
                let count = shares.clone().count() as f64;
                let mean = shares.clone().sum::<f64>() / count;
                (shares.map(|share| (share - mean) * (share - mean)).sum::<f64>() / count).sqrt()
            }
            _ => 0.0,
        };
        score_for(deviation)
    }
}

#[inline]
fn share_of(used: i64, capacity: i64) -> f64 {
    if used < capacity { used as f64 / capacity as f64 } else { 1.0 }
}

#[inline]
fn deviation_of_two(a: f64, b: f64) -> f64 {
    ((a - b) / 2.0).abs()
}

#[inline]
fn score_for(deviation: f64) -> i64 {
    ((1.0 - deviation) * MAX_SCORE as f64) as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plugins::node_resources_fit::Allocation;

    #[test]
    fn the_usual_resources_score_as_any_do() {
        const FIGURES: [i64; 7] = [0, 1, 250, 333, 4000, 7 << 30, 1 << 55];
        let args = PluginArgs::default();
        for code in 0..FIGURES.len().pow(6) {
            let amounts = |first: u32| {
                let figure = |place: u32| FIGURES[code / FIGURES.len().pow(place) % FIGURES.len()];
                let mut amounts = Amounts::default();
                amounts.common = [figure(first), figure(first + 1), 0];
                amounts
            };
            let (requests, allocatable) = (amounts(0), amounts(2));
            let node = NodeState { allocatable, requested: amounts(4), nominal: amounts(4), ..NodeState::default() };
            if !node.has_cpu_and_memory() {
                continue;
            }
            let allocation = Allocation::new(&requests, &args);
            assert_eq!(Allocation::usual_score(allocation.usual.unwrap(), &node), allocation.score(&node));
            if let Some(balance) = Balance::new(&requests, &args) {
                assert_eq!(Balance::usual_score(balance.usual.unwrap(), &node), balance.score(&node));
            }
        }
    }
}
