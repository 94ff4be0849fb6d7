//! Argo's Rollout, which is taken to roll as a Deployment.

use crate::{
    Conditions, Count, Deployment, DeploymentSpec, DeploymentStatus, IntOrPercent, LabelSelector, ObjectMeta,
    PodTemplate, Rest, RollingUpdate, Str, Strategy, StrategyType,
};

wire_structs! {
    pub struct Rollout {
        pub metadata: ObjectMeta,
        pub spec: RolloutSpec,
        pub status: RolloutStatus,
    }

    pub struct RolloutSpec {
        pub replicas: i32,
        pub selector: LabelSelector,
        /// With a `workloadRef`, the controller keeps a copy of that workload's here.
        pub template: PodTemplate,
        pub workload_ref: Option<WorkloadRef>,
        pub strategy: RolloutStrategy,
        pub min_ready_seconds: Count,
        pub paused: bool,
        pub progress_deadline_seconds: Option<i32>,
        pub revision_history_limit: Option<i32>,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct WorkloadRef {
        pub api_version: Str,
        pub kind: Str,
        pub name: Str,
        /// `never`, `onsuccess` or `progressively`.
        pub scale_down: Str,
    }

    pub struct RolloutStrategy {
        pub canary: Option<Canary>,
        pub blue_green: Option<Rest>,
    }

    pub struct Canary {
        pub max_surge: Option<IntOrPercent>,
        pub max_unavailable: Option<IntOrPercent>,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct RolloutStatus {
        /// A number, as text.
        pub observed_generation: Str,
        pub current_pod_hash: Str,
        pub phase: Str,
        pub replicas: Count,
        pub updated_replicas: Count,
        pub ready_replicas: Count,
        pub available_replicas: Count,
        pub conditions: Conditions,
    }
}

impl Rollout {
    /// A canary keeps its `maxSurge` and `maxUnavailable`. Blue-green makes all the new pods before an old one goes.
    pub fn as_deployment(&self) -> Deployment {
        let Self { metadata, spec, status } = self.clone();
        let percent = |text| Some(IntOrPercent::Percent(Str::new_static(text)));
        let (max_surge, max_unavailable) = match spec.strategy.canary {
            Some(canary) => (canary.max_surge.or(percent("25%")), canary.max_unavailable.or(percent("25%"))),
            None => (percent("100%"), Some(IntOrPercent::Int(0))),
        };
        let rolling_update = Some(RollingUpdate { max_surge, max_unavailable, partition: None });
        let status = DeploymentStatus {
            observed_generation: status.observed_generation.parse().unwrap_or(0),
            replicas: status.replicas,
            updated_replicas: status.updated_replicas,
            ready_replicas: status.ready_replicas,
            available_replicas: status.available_replicas,
            unavailable_replicas: status.replicas.saturating_sub(status.available_replicas),
            conditions: status.conditions,
        };
        let spec = DeploymentSpec {
            replicas: spec.replicas,
            selector: spec.selector,
            template: spec.template,
            strategy: Strategy { r#type: StrategyType::RollingUpdate, rolling_update },
            min_ready_seconds: spec.min_ready_seconds,
            paused: spec.paused,
            progress_deadline_seconds: spec.progress_deadline_seconds.or(Some(600)),
            revision_history_limit: spec.revision_history_limit.or(Some(10)),
        };
        Deployment { metadata, spec, status }
    }
}
