//! A pod's rules about where it runs.

use std::fmt;

use crate::{LabelSelector, NodeSelector, NodeSelectorTerm, Str, Timestamp, wire::blank_is_none};

wire_enums! {
    pub enum TaintEffect { NoSchedule, PreferNoSchedule, NoExecute, }
    pub enum TolerationOperator { Equal, Exists, }
    pub enum WhenUnsatisfiable { DoNotSchedule, ScheduleAnyway, }
    pub enum InclusionPolicy { Honor, Ignore, }
}

wire_structs! {
    pub struct Affinity {
        pub node_affinity: Option<NodeAffinity>,
        pub pod_affinity: Option<PodAffinity>,
        pub pod_anti_affinity: Option<PodAffinity>,
    }

    pub struct NodeAffinity {
        #[serde(rename = "requiredDuringSchedulingIgnoredDuringExecution")]
        pub required: Option<NodeSelector>,
        #[serde(rename = "preferredDuringSchedulingIgnoredDuringExecution")]
        pub preferred: Vec<PreferredNodeTerm>,
    }

    pub struct PreferredNodeTerm {
        pub weight: i32,
        pub preference: NodeSelectorTerm,
    }

    pub struct PodAffinity {
        #[serde(rename = "requiredDuringSchedulingIgnoredDuringExecution")]
        pub required: Vec<PodAffinityTerm>,
        #[serde(rename = "preferredDuringSchedulingIgnoredDuringExecution")]
        pub preferred: Vec<WeightedPodAffinityTerm>,
    }

    pub struct WeightedPodAffinityTerm {
        pub weight: i32,
        pub pod_affinity_term: PodAffinityTerm,
    }

    #[derive(Hash)]
    pub struct PodAffinityTerm {
        pub label_selector: Option<LabelSelector>,
        pub namespaces: Vec<Str>,
        pub namespace_selector: Option<LabelSelector>,
        pub topology_key: Str,
        pub match_label_keys: Vec<Str>,
        pub mismatch_label_keys: Vec<Str>,
    }

    pub struct SpreadConstraint {
        pub max_skew: i32,
        pub topology_key: Str,
        pub when_unsatisfiable: WhenUnsatisfiable,
        pub label_selector: Option<LabelSelector>,
        pub min_domains: Option<i32>,
        pub node_affinity_policy: Option<InclusionPolicy>,
        pub node_taints_policy: Option<InclusionPolicy>,
        pub match_label_keys: Vec<Str>,
    }

    pub struct Taint {
        pub key: Str,
        pub value: Str,
        pub effect: TaintEffect,
        pub time_added: Option<Timestamp>,
    }

    pub struct Toleration {
        pub key: Str,
        #[serde(deserialize_with = "blank_is_none")]
        pub operator: Option<TolerationOperator>,
        pub value: Str,
        #[serde(deserialize_with = "blank_is_none")]
        pub effect: Option<TaintEffect>,
        pub toleration_seconds: Option<i64>,
    }
}

impl Taint {
    pub fn new(key: &'static str, effect: TaintEffect) -> Self {
        Self { key: Str::new_static(key), effect, ..Self::default() }
    }

    pub fn is_tolerated_by(&self, tolerations: &[Toleration]) -> bool {
        tolerations.iter().any(|toleration| toleration.tolerates(self))
    }

    /// Whether it keeps new pods off the node, rather than only discouraging them.
    pub fn forbids_scheduling(&self) -> bool {
        self.effect != TaintEffect::PreferNoSchedule
    }
}

/// As `kubectl taint` spells it.
impl fmt::Display for Taint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let equals = if self.value.is_empty() { "" } else { "=" };
        write!(f, "{}{equals}{}:{}", self.key, self.value, self.effect)
    }
}

impl Toleration {
    /// Tolerates any value of the key.
    pub fn of(key: &'static str, effect: TaintEffect) -> Self {
        let operator = Some(TolerationOperator::Exists);
        Self { key: Str::new_static(key), operator, effect: Some(effect), ..Self::default() }
    }

    pub fn tolerates(&self, taint: &Taint) -> bool {
        self.effect.is_none_or(|effect| effect == taint.effect)
            && (self.key.is_empty() || self.key == taint.key)
            && (self.operator == Some(TolerationOperator::Exists) || self.value == taint.value)
    }
}
