//! `KubeSchedulerConfiguration`, as written.

use serde_json::Value;

use crate::{NodeAffinity, SpreadConstraint, Str};

pub const KIND: &str = "KubeSchedulerConfiguration";

wire_enums! {
    pub enum ScoringType { LeastAllocated, MostAllocated, RequestedToCapacityRatio, }
    pub enum SpreadDefaulting { System, List, }
}

wire_structs! {
    pub struct Configuration {
        pub percentage_of_nodes_to_score: Option<i32>,
        pub profiles: Vec<Profile>,
        pub extenders: Vec<Value>,
    }

    pub struct Profile {
        pub scheduler_name: Option<Str>,
        pub percentage_of_nodes_to_score: Option<i32>,
        /// By extension point: `multiPoint`, `filter`, `score` and so on.
        pub plugins: std::collections::BTreeMap<Str, PluginSet>,
        pub plugin_config: Vec<PluginConfig>,
    }

    pub struct PluginSet {
        pub enabled: Vec<Weighted>,
        pub disabled: Vec<Weighted>,
    }

    /// A plugin or a resource.
    pub struct Weighted {
        pub name: Str,
        pub weight: i64,
    }

    pub struct PluginConfig {
        pub name: Str,
        pub args: Value,
    }

    /// The arguments of all built-in plugins; their names do not overlap.
    pub struct PluginArgs {
        pub scoring_strategy: Option<ScoringStrategy>,
        pub ignored_resources: Vec<Str>,
        pub ignored_resource_groups: Vec<Str>,
        pub resources: Vec<Weighted>,
        pub added_affinity: Option<NodeAffinity>,
        pub defaulting_type: SpreadDefaulting,
        pub default_constraints: Vec<SpreadConstraint>,
        pub hard_pod_affinity_weight: Option<i64>,
        pub ignore_preferred_terms_of_existing_pods: bool,
        pub min_candidate_nodes_percentage: Option<i32>,
        pub min_candidate_nodes_absolute: Option<i32>,
    }

    pub struct ScoringStrategy {
        pub r#type: ScoringType,
        pub resources: Vec<Weighted>,
        pub requested_to_capacity_ratio: Option<Shape>,
    }

    pub struct Shape {
        pub shape: Vec<ShapePoint>,
    }

    pub struct ShapePoint {
        pub utilization: i64,
        pub score: i64,
    }
}
