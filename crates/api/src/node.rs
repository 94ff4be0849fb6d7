//! Nodes, and the small cluster-wide kinds that placement reads.

use std::rc::Rc;

use crate::{
    Conditions, Labels, ObjectMeta, PreemptionPolicy, ResourceList, Rest, Str, Taint, TaintEffect, Toleration, keys,
};

wire_structs! {
    pub struct Node {
        pub metadata: ObjectMeta,
        pub spec: NodeSpec,
        pub status: NodeStatus,
        /// The machine is dead, whether or not the control plane has noticed. The API does not show it.
        #[serde(skip)]
        pub down: bool,
    }

    pub struct NodeSpec {
        pub unschedulable: bool,
        pub taints: Vec<Taint>,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct NodeStatus {
        pub capacity: ResourceList,
        pub allocatable: ResourceList,
        pub conditions: Conditions,
        pub images: Rc<Vec<NodeImage>>,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct NodeImage {
        pub names: Vec<Str>,
        pub size_bytes: i64,
    }

    pub struct Namespace {
        pub metadata: ObjectMeta,
        #[serde(flatten)]
        pub rest: Rest,
    }

    /// Its selector feeds the scheduler's default spreading.
    pub struct Service {
        pub metadata: ObjectMeta,
        pub spec: ServiceSpec,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct ServiceSpec {
        pub selector: Labels,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct PriorityClass {
        pub metadata: ObjectMeta,
        pub value: i32,
        pub global_default: bool,
        pub preemption_policy: PreemptionPolicy,
        pub description: Str,
    }

    pub struct RuntimeClass {
        pub metadata: ObjectMeta,
        pub handler: Str,
        pub overhead: Option<Overhead>,
        pub scheduling: Option<RuntimeScheduling>,
    }

    pub struct Overhead {
        pub pod_fixed: ResourceList,
    }

    pub struct RuntimeScheduling {
        pub node_selector: Labels,
        pub tolerations: Vec<Toleration>,
    }
}

impl Node {
    pub fn zone(&self) -> Option<&Str> {
        [keys::ZONE, keys::BETA_ZONE, keys::EBS_ZONE].into_iter().find_map(|key| self.metadata.labels.get(key))
    }

    /// Region and zone as Kubernetes' own components group nodes: the older label wins, and both may be empty.
    pub fn failure_domain(&self) -> (&str, &str) {
        let label = |old, new| self.metadata.labels.value(old).or(self.metadata.labels.value(new)).unwrap_or("");
        (label(keys::BETA_REGION, keys::REGION), label(keys::BETA_ZONE, keys::ZONE))
    }

    /// A node that reports no Ready condition counts as Ready.
    pub fn is_ready(&self) -> bool {
        self.status.conditions.find("Ready").is_none_or(|ready| ready.holds())
    }

    pub fn has_taint(&self, key: &str, effect: TaintEffect) -> bool {
        self.spec.taints.iter().any(|taint| taint.key == key && taint.effect == effect)
    }
}
