//! ImageLocality: prefers a node that has the pod's images, the more so the larger and more widespread they are.

use skewlab_api::{PodSpec, Str, format_str};

use super::MAX_SCORE;
use crate::{slot::Slot, snapshot::Snapshot};

/// Images smaller than this in all earn nothing.
const LEAST_BYTES: i64 = 23 << 20;
/// So much for each of the pod's containers earns the top score.
const MOST_BYTES_PER_CONTAINER: i64 = 1000 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Images {
    /// By slot; empty if no node has any of the images.
    bytes: Vec<i64>,
    most_bytes: i64,
}

impl Images {
    /// Follows `sumImageScores` and `scaledImageScore`.
    pub fn new(pod: &PodSpec, snapshot: &Snapshot) -> Self {
        let mut bytes = Vec::new();
        let index = snapshot.images();
        let containers = pod.all_containers().filter(|_| !index.is_empty());
        for (size, holders) in containers.filter_map(|each| index.get(&with_tag(&each.image))) {
            let worth = (*size as f64 * (holders.len() as f64 / snapshot.node_count as f64)) as i64;
            bytes.resize(snapshot.nodes.len(), 0_i64);
            holders.iter().for_each(|slot| bytes[*slot] = bytes[*slot].saturating_add(worth));
        }
        Self { bytes, most_bytes: MOST_BYTES_PER_CONTAINER * pod.all_containers().count().max(1) as i64 }
    }

    pub fn are_nowhere(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Follows `calculatePriority`.
    #[inline]
    pub fn score(&self, slot: Slot) -> i64 {
        let above_least = |bytes: i64| bytes.clamp(LEAST_BYTES, self.most_bytes) - LEAST_BYTES;
        self.bytes.get(slot).map_or(0, |bytes| MAX_SCORE * above_least(*bytes) / above_least(self.most_bytes))
    }
}

/// Follows `normalizedImageName`.
fn with_tag(image: &Str) -> Str {
    if image.rfind(':') <= image.rfind('/') { format_str!("{image}:latest") } else { image.clone() }
}
