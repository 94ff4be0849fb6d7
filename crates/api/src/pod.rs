//! Pods.

use std::rc::Rc;

use serde_json::Value;

use crate::{
    Affinity, ClaimTemplate, Conditions, Count, Key, Labels, NodeSelector, ObjectMeta, QosClass, Quantity,
    ResourceList, Resources, Rest, SpreadConstraint, Str, Timestamp, Toleration, format_str, keys, wire::blank_is_none,
};

wire_enums! {
    pub enum PodPhase { Pending, Running, Succeeded, Failed, Unknown, }
    pub enum RestartPolicy { Always, OnFailure, Never, }
    pub enum PreemptionPolicy { PreemptLowerPriority, Never, }

    #[serde(rename_all = "UPPERCASE")]
    pub enum Protocol { Tcp, Udp, Sctp, }
}

wire_structs! {
    pub struct Pod {
        pub metadata: ObjectMeta,
        /// Shared between the replicas of a template.
        pub spec: Rc<PodSpec>,
        /// `spec.nodeName`, kept apart so that binding a pod does not copy its spec.
        #[serde(skip)]
        pub node: Option<Str>,
        /// The node that the scheduler holds for the pod while its volumes are made. The API does not show it.
        #[serde(skip)]
        pub reserved_node: Option<Str>,
        /// Set by `sim use-memory`. The API does not show it.
        #[serde(skip)]
        pub memory_use: Option<Quantity>,
        pub status: Rc<PodStatus>,
    }

    pub struct PodTemplate {
        pub metadata: ObjectMeta,
        pub spec: Rc<PodSpec>,
    }

    pub struct PodSpec {
        pub containers: Rc<Vec<Container>>,
        pub init_containers: Rc<Vec<Container>>,
        pub resources: Option<Resources>,
        pub overhead: ResourceList,
        pub volumes: Vec<Volume>,
        /// Set in templates only; a pod's own is [`Pod::node`].
        pub node_name: Str,
        pub node_selector: Labels,
        pub affinity: Option<Rc<Affinity>>,
        pub tolerations: Vec<Toleration>,
        pub topology_spread_constraints: Vec<SpreadConstraint>,
        pub scheduler_name: Str,
        pub scheduling_gates: Vec<SchedulingGate>,
        pub readiness_gates: Vec<ReadinessGate>,
        pub priority_class_name: Str,
        pub priority: Option<i32>,
        pub preemption_policy: Option<PreemptionPolicy>,
        pub runtime_class_name: Option<Str>,
        pub restart_policy: RestartPolicy,
        pub termination_grace_period_seconds: Option<i64>,
        pub active_deadline_seconds: Option<i64>,
        pub host_network: bool,
        pub hostname: Str,
        pub subdomain: Str,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct SchedulingGate {
        pub name: Str,
    }

    pub struct ReadinessGate {
        pub condition_type: Str,
    }

    pub struct Container {
        pub name: Str,
        pub image: Str,
        pub resources: Resources,
        pub ports: Vec<ContainerPort>,
        pub restart_policy: Option<RestartPolicy>,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct ContainerPort {
        pub name: Str,
        pub container_port: i32,
        pub host_port: Count,
        #[serde(rename = "hostIP")]
        pub host_ip: Str,
        pub protocol: Protocol,
    }

    pub struct Volume {
        pub name: Str,
        pub persistent_volume_claim: Option<ClaimSource>,
        pub ephemeral: Option<EphemeralSource>,
        /// The source, when it is not a claim: `emptyDir`, `configMap` and so on.
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct ClaimSource {
        pub claim_name: Str,
        pub read_only: bool,
    }

    pub struct EphemeralSource {
        pub volume_claim_template: Rc<ClaimTemplate>,
    }

    pub struct PodStatus {
        pub phase: PodPhase,
        pub reason: Str,
        pub message: Str,
        pub conditions: Conditions,
        pub start_time: Option<Timestamp>,
        pub nominated_node_name: Str,
        #[serde(deserialize_with = "blank_is_none")]
        pub qos_class: Option<QosClass>,
        pub container_statuses: Vec<ContainerStatus>,
        pub init_container_statuses: Vec<ContainerStatus>,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct ContainerStatus {
        pub name: Str,
        pub image: Str,
        pub ready: Option<bool>,
        pub started: Option<bool>,
        pub restart_count: i32,
        pub state: ContainerState,
        pub last_state: ContainerState,
        /// What the container has been given, which differs from its spec during a resize.
        pub resources: Option<Resources>,
        pub allocated_resources: ResourceList,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct ContainerState {
        pub waiting: Option<Box<StateDetails>>,
        pub running: Option<Box<StateDetails>>,
        pub terminated: Option<Box<StateDetails>>,
    }

    pub struct StateDetails {
        pub reason: Str,
        pub message: Str,
        pub exit_code: Option<i32>,
        pub started_at: Option<Timestamp>,
        pub finished_at: Option<Timestamp>,
    }
}

impl PodPhase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pending => "Pending",
            Self::Running => "Running",
            Self::Succeeded => "Succeeded",
            Self::Failed => "Failed",
            Self::Unknown => "Unknown",
        }
    }
}

impl Pod {
    pub fn priority(&self) -> i32 {
        self.spec.priority.unwrap_or(0)
    }

    /// Succeeded or Failed: it holds nothing on its node.
    pub fn is_finished(&self) -> bool {
        matches!(self.status.phase, PodPhase::Succeeded | PodPhase::Failed)
    }

    /// Neither finished nor on its way out, so its owner counts it as a replica.
    pub fn is_active(&self) -> bool {
        !self.is_finished() && !self.metadata.is_deleting()
    }

    pub fn is_ready(&self) -> bool {
        self.status.conditions.holds("Ready")
    }

    pub fn ready_since(&self) -> Option<Timestamp> {
        let ready = self.status.conditions.find("Ready").filter(|ready| ready.holds())?;
        Some(ready.last_transition_time.unwrap_or_default())
    }

    /// The API's copy of a pod that a kubelet runs from a file.
    pub fn is_mirror(&self) -> bool {
        self.metadata.annotations.contains_key(keys::MIRROR_POD)
    }

    /// The node whose room the pod takes in the scheduler's eyes.
    pub fn occupied_node(&self) -> Option<&Str> {
        self.node.as_ref().or(self.reserved_node.as_ref()).filter(|_| !self.is_finished())
    }

    /// The claim behind one of the pod's volumes. An ephemeral volume's is named after the pod.
    pub fn claim_of(&self, volume: &Volume) -> Option<Key> {
        let name = match (&volume.persistent_volume_claim, &volume.ephemeral) {
            (Some(source), _) => source.claim_name.clone(),
            (None, Some(_)) => format_str!("{}-{}", self.metadata.name, volume.name),
            (None, None) => return None,
        };
        Some(self.metadata.sibling(&name))
    }

    pub fn claims(&self) -> impl Iterator<Item = Key> {
        self.spec.volumes.iter().filter_map(|volume| self.claim_of(volume))
    }

    pub fn status_mut(&mut self) -> &mut PodStatus {
        Rc::make_mut(&mut self.status)
    }
}

impl PodSpec {
    pub fn all_containers(&self) -> impl Iterator<Item = &Container> {
        self.init_containers.iter().chain(self.containers.iter())
    }

    /// Sidecars and ordinary containers: those that run for the pod's whole life.
    pub fn lasting_containers(&self) -> impl Iterator<Item = &Container> {
        self.init_containers.iter().filter(|container| container.is_sidecar()).chain(self.containers.iter())
    }

    pub fn required_node_affinity(&self) -> Option<&NodeSelector> {
        self.affinity.as_ref()?.node_affinity.as_ref()?.required.as_ref()
    }

    /// Whether both `nodeSelector` and required node affinity allow the node.
    pub fn selects_node(&self, node: &ObjectMeta) -> bool {
        self.node_selector.is_subset_of(&node.labels)
            && self.required_node_affinity().is_none_or(|required| required.matches(&node.name, &node.labels))
    }
}

impl Container {
    /// Meaningful for an init container only.
    pub fn is_sidecar(&self) -> bool {
        self.restart_policy == Some(RestartPolicy::Always)
    }
}

impl Volume {
    /// The settings of a source that is not a claim, by its field name.
    pub fn source(&self, field: &str) -> Option<&Value> {
        self.rest.get(field)
    }
}
