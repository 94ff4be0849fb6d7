//! What a pod asks for in all, from its containers, sidecars and overhead.

use std::collections::BTreeMap;

use crate::{Quantity, Rest, Str};

pub const CPU: &str = "cpu";
pub const MEMORY: &str = "memory";
pub const EPHEMERAL_STORAGE: &str = "ephemeral-storage";
pub const PODS: &str = "pods";
pub const STORAGE: &str = "storage";

pub type ResourceList = BTreeMap<Str, Quantity>;

wire_enums! {
    pub enum QosClass { BestEffort, Burstable, Guaranteed, }
}

wire_structs! {
    pub struct Resources {
        pub requests: ResourceList,
        pub limits: ResourceList,
        #[serde(flatten)]
        pub rest: Rest,
    }
}

/// Zero if the list does not name the resource.
pub fn amount_of(list: &ResourceList, resource: &str) -> Quantity {
    list.get(resource).copied().unwrap_or_default()
}

pub fn add_resources(total: &mut ResourceList, more: &ResourceList) {
    for (name, amount) in more {
        total.entry(name.clone()).and_modify(|sum| *sum = *sum + *amount).or_insert(*amount);
    }
}

pub fn raise_resources(peak: &mut ResourceList, other: &ResourceList) {
    for (name, amount) in other {
        peak.entry(name.clone()).and_modify(|most| *most = (*most).max(*amount)).or_insert(*amount);
    }
}

/// Whether `spec.resources` may set this resource for the whole pod.
pub fn is_pod_level_resource(name: &str) -> bool {
    name == CPU || name == MEMORY || name.starts_with("hugepages-")
}
