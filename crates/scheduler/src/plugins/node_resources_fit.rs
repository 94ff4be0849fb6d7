//! NodeResourcesFit: the pod's requests must fit what is left, and how full it leaves the node is scored.

use skewlab_api::{
    CPU, MEMORY, Str,
    scheduler_config::{PluginArgs, ScoringType, ShapePoint, Weighted},
};

use super::MAX_SCORE;
use crate::{
    Objections, Reason, Rejected,
    needs::{Amounts, ResourceName},
    node_state::NodeState,
};

/// A shape's scores run from 0 to 10.
const SHAPE_SCALE: i64 = MAX_SCORE / 10;

#[derive(Clone, Debug)]
pub(crate) struct Fit {
    requests: Vec<(ResourceName, i64)>,
    /// The same as [`Amounts::common`], with the least number for a resource that it does not ask for; if it asks for
    /// no other.
    common: Option<[i64; 3]>,
}

impl Fit {
    pub fn new(requests: &Amounts, args: &PluginArgs) -> Self {
        let ignored = |name: &Str| {
            let group = name.split_once('/').map(|(group, _)| group).filter(|group| !group.ends_with("kubernetes.io"));
            group.is_some_and(|group| {
                args.ignored_resources.contains(name) || args.ignored_resource_groups.iter().any(|each| each == group)
            })
        };
        let counted = requests.iter().filter(|(name, _)| !matches!(name, ResourceName::Other(name) if ignored(name)));
        let counted: Vec<_> = counted.collect();
        let is_common = counted.iter().all(|(name, _)| matches!(name, ResourceName::Common(_)));
        let common = is_common.then(|| requests.common.map(|amount| if amount == 0 { i64::MIN } else { amount }));
        Self { requests: counted, common }
    }

    /// Whether [`Self::check`] has no objection.
    #[inline]
    pub fn admits(&self, node: &NodeState) -> bool {
        let Some(common) = &self.common else {
            let mut rejected = Rejected::default();
            self.check(node, &mut rejected);
            return !rejected.0;
        };
        let fits = |index: usize| common[index] <= node.allocatable.common[index] - node.requested.common[index];
        node.free_slots > 0 && (0..common.len()).all(fits)
    }

    /// Follows `fitsRequest`.
    pub fn check(&self, node: &NodeState, objections: &mut impl Objections) {
        if node.residents.len() as i64 >= node.pod_slots {
            objections.add(|| Reason::TooManyPods { slots: node.pod_slots });
        }
        for &(ref resource, requested) in &self.requests {
            let (used, allocatable) = (node.requested.get(resource), node.allocatable.get(resource));
            if requested > allocatable - used {
                objections.add(|| Reason::Insufficient { resource: resource.name(), requested, used, allocatable });
            }
        }
    }
}

/// A resource that a score looks at, with the pod's request for it.
#[derive(Clone, Debug)]
pub(super) struct Scored {
    pub resource: ResourceName,
    pub weight: i64,
    pub request: i64,
}

/// CPU and memory unless others are configured. An extended resource counts only for a pod that asks for it.
pub(super) fn scored_resources(configured: &[Weighted], requests: &Amounts) -> Vec<Scored> {
    let mut resources: Vec<_> = configured.iter().map(|each| ((&each.name).into(), each.weight.max(1))).collect();
    if resources.is_empty() {
        resources = [CPU, MEMORY].map(|name| ((&Str::new_static(name)).into(), 1)).into();
    }
    let scored =
        resources.into_iter().map(|(resource, weight)| Scored { request: requests.get(&resource), resource, weight });
    scored.filter(|each| each.request > 0 || !matches!(each.resource, ResourceName::Other(_))).collect()
}

/// The requests for CPU and memory, if those alone are scored, and equally. Nearly all profiles have it so.
pub(super) fn usual_requests(resources: &[Scored]) -> Option<[i64; 2]> {
    match resources {
        [
            Scored { resource: ResourceName::Common(0), weight: 1, request: cpu },
            Scored { resource: ResourceName::Common(1), weight: 1, request: memory },
        ] => Some([*cpu, *memory]),
        _ => None,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Allocation {
    /// Set for the default strategy on the [usual resources](usual_requests).
    pub usual: Option<[i64; 2]>,
    strategy: ScoringType,
    shape: Vec<ShapePoint>,
    resources: Vec<Scored>,
}

impl Allocation {
    pub fn new(requests: &Amounts, args: &PluginArgs) -> Self {
        let strategy = args.scoring_strategy.clone().unwrap_or_default();
        let resources = scored_resources(&strategy.resources, requests);
        Self {
            usual: usual_requests(&resources).filter(|_| strategy.r#type == ScoringType::LeastAllocated),
            resources,
            shape: strategy.requested_to_capacity_ratio.unwrap_or_default().shape,
            strategy: strategy.r#type,
        }
    }

    /// The [score](Self::score) for [`Self::usual`] requests, on a node that has both resources.
    #[inline(always)]
    pub fn usual_score(requests: [i64; 2], node: &NodeState) -> i64 {
        let (capacity, used) = (&node.allocatable.common, &node.nominal.common);
        let free_share = |index: usize| {
            let used = (used[index].max(0) as u64 + requests[index] as u64).min(capacity[index] as u64);
            (capacity[index] as u64 - used) * MAX_SCORE as u64 / capacity[index] as u64
        };
        ((free_share(0) + free_share(1)) / 2) as i64
    }

    /// Follows `leastResourceScorer`, `mostResourceScorer` and `requestedToCapacityRatioScorer`.
    pub fn score(&self, node: &NodeState) -> i64 {
        let (mut sum, mut weights) = (0, 0);
        for Scored { resource, weight, request } in &self.resources {
            let capacity = node.allocatable.get(resource);
            if capacity == 0 {
                continue;
            }
            let used = node.nominal.get(resource).saturating_add(*request).clamp(0, capacity);
            let score = match self.strategy {
                ScoringType::LeastAllocated => (capacity - used) * MAX_SCORE / capacity,
                ScoringType::MostAllocated => used * MAX_SCORE / capacity,
                ScoringType::RequestedToCapacityRatio => match self.along_shape(used * 100 / capacity) {
                    0 => continue,
                    score => score,
                },
            };
            sum += score * weight;
            weights += weight;
        }
        match self.strategy {
            _ if weights == 0 => 0,
            // This mean alone is rounded to the nearest, and not down.
            ScoringType::RequestedToCapacityRatio => (2 * sum + weights) / (2 * weights),
            _ => sum / weights,
        }
    }

    /// Straight lines between the points, and level beyond the ends.
    ///
    /// Follows `BuildBrokenLinearFunction`.
    fn along_shape(&self, utilization: i64) -> i64 {
        let next = self.shape.partition_point(|point| point.utilization < utilization);
        match (next.checked_sub(1).map(|index| &self.shape[index]), self.shape.get(next)) {
            (Some(from), Some(to)) => {
                let rise = (to.score - from.score) * SHAPE_SCALE * (utilization - from.utilization);
                from.score * SHAPE_SCALE + rise / (to.utilization - from.utilization)
            }
            (Some(end), None) | (None, Some(end)) => end.score * SHAPE_SCALE,
            (None, None) => 0,
        }
    }
}
