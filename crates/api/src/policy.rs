//! Budgets, quotas and limit ranges.

use crate::{Conditions, Count, IntOrPercent, LabelSelector, ObjectMeta, Operator, Pod, ResourceList, Rest, Str};

wire_enums! {
    pub enum UnhealthyPodEviction { IfHealthyBudget, AlwaysAllow, }

    pub enum QuotaScope {
        Terminating,
        NotTerminating,
        BestEffort,
        NotBestEffort,
        PriorityClass,
        CrossNamespacePodAffinity,
        VolumeAttributesClass,
    }
}

wire_structs! {
    pub struct PodDisruptionBudget {
        pub metadata: ObjectMeta,
        pub spec: BudgetSpec,
        pub status: BudgetStatus,
    }

    pub struct BudgetSpec {
        pub selector: Option<LabelSelector>,
        pub min_available: Option<IntOrPercent>,
        pub max_unavailable: Option<IntOrPercent>,
        pub unhealthy_pod_eviction_policy: Option<UnhealthyPodEviction>,
    }

    pub struct BudgetStatus {
        pub observed_generation: Count,
        pub disruptions_allowed: i32,
        pub current_healthy: i32,
        pub desired_healthy: i32,
        pub expected_pods: i32,
        pub disrupted_pods: crate::Labels,
        pub conditions: Conditions,
    }

    pub struct ResourceQuota {
        pub metadata: ObjectMeta,
        pub spec: QuotaSpec,
        pub status: QuotaStatus,
    }

    pub struct QuotaSpec {
        pub hard: ResourceList,
        pub scopes: Vec<QuotaScope>,
        pub scope_selector: Option<ScopeSelector>,
    }

    pub struct ScopeSelector {
        pub match_expressions: Vec<ScopeRequirement>,
    }

    pub struct ScopeRequirement {
        pub scope_name: QuotaScope,
        pub operator: Operator,
        pub values: Vec<Str>,
    }

    pub struct QuotaStatus {
        pub hard: ResourceList,
        pub used: ResourceList,
    }

    pub struct LimitRange {
        pub metadata: ObjectMeta,
        pub spec: LimitRangeSpec,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct LimitRangeSpec {
        pub limits: Vec<LimitRangeItem>,
    }

    pub struct LimitRangeItem {
        /// `Container`, `Pod`, `PersistentVolumeClaim`, or a name of somebody's own.
        pub r#type: Str,
        pub min: ResourceList,
        pub max: ResourceList,
        pub default: ResourceList,
        pub default_request: ResourceList,
        pub max_limit_request_ratio: ResourceList,
    }
}

impl PodDisruptionBudget {
    pub fn covers(&self, pod: &Pod) -> bool {
        self.metadata.namespace == pod.metadata.namespace
            && self.spec.selector.as_ref().is_some_and(|selector| selector.matches(&pod.metadata.labels))
    }
}
