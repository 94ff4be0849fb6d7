//! NodeResourcesBalancedAllocation: prefers a node whose resources the pod leaves equally full.

use skewlab_api::scheduler_config::PluginArgs;

use super::{
    MAX_SCORE,
    node_resources_fit::{Scored, scored_resources},
};
use crate::{needs::Amounts, node_state::NodeState};

#[derive(Clone, Debug)]
pub(crate) struct Balance {
    resources: Vec<Scored>,
}

impl Balance {
    /// `None` for a pod that requests none of the resources, which the plugin skips.
    ///
    /// Follows `BalancedAllocation.PreScore`.
    pub fn new(requests: &Amounts, args: &PluginArgs) -> Option<Self> {
        let resources = scored_resources(&args.resources, requests);
        resources.iter().any(|each| each.request > 0).then_some(Self { resources })
    }

    /// Follows `balancedResourceScorer`.
    #[inline]
    pub fn score(&self, node: &NodeState) -> i64 {
        let shares = self.resources.iter().filter_map(|each| {
            let capacity = node.allocatable.get(&each.resource);
            let used = node.requested.get(&each.resource).saturating_add(each.request);
            (capacity > 0).then(|| (used as f64 / capacity as f64).min(1.0))
        });
        let mut first = shares.clone();
        // The two formulas agree on paper, but round differently, and the score is truncated.
        let deviation = match (first.next(), first.next(), first.next()) {
            (Some(a), Some(b), None) => ((a - b) / 2.0).abs(),
            (_, _, Some(_)) => {
                let count = shares.clone().count() as f64;
                let mean = shares.clone().sum::<f64>() / count;
                (shares.map(|share| (share - mean) * (share - mean)).sum::<f64>() / count).sqrt()
            }
            _ => 0.0,
        };
        ((1.0 - deviation) * MAX_SCORE as f64) as i64
    }
}
