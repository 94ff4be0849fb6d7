//! Which nodes have which images.

use rustc_hash::FxHashMap;
use skewlab_api::Str;

use crate::{node_state::NodeState, slot::Slot};

/// For each image name, its size and the nodes that have it.
#[derive(Clone, Debug)]
pub(crate) struct ImageIndex(FxHashMap<Str, (i64, Vec<Slot>)>);

impl ImageIndex {
    pub fn new<'n>(nodes: impl Iterator<Item = &'n NodeState>) -> Self {
        let mut index = FxHashMap::<Str, (i64, Vec<Slot>)>::default();
        for state in nodes {
            for image in state.node.status.images.iter() {
                for name in &image.names {
                    let (_, holders) = index.entry(name.clone()).or_insert((image.size_bytes, Vec::new()));
                    if holders.last() != Some(&state.slot) {
                        holders.push(state.slot);
                    }
                }
            }
        }
        Self(index)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, image: &str) -> Option<&(i64, Vec<Slot>)> {
        self.0.get(image)
    }
}
