//! One module per plugin, under upstream's name. Each prepares once for a pod and is then asked about nodes.

pub(crate) mod balanced_allocation;
pub(crate) mod image_locality;
pub(crate) mod inter_pod_affinity;
pub(crate) mod node_affinity;
pub(crate) mod node_name;
pub(crate) mod node_ports;
pub(crate) mod node_resources_fit;
pub(crate) mod node_unschedulable;
pub(crate) mod node_volume_limits;
pub(crate) mod pod_topology_spread;
pub(crate) mod taint_toleration;
pub(crate) mod volume_binding;
pub(crate) mod volume_restrictions;
pub(crate) mod volume_zone;

/// The top of every plugin's scale, before weighting.
const MAX_SCORE: i64 = 100;

/// Rescales so that the largest score is [`MAX_SCORE`]; all zeros stay zero.
///
/// Follows `DefaultNormalizeScore`.
pub(crate) fn scale_to_largest(scores: &mut [i64]) {
    if let Some(largest) = scores.iter().copied().max().filter(|largest| *largest > 0) {
        scores.iter_mut().for_each(|score| *score = MAX_SCORE * *score / largest);
    }
}
