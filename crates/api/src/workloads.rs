//! The kinds that make pods.

use std::rc::Rc;

use crate::{
    ClaimTemplate, Condition, Conditions, Count, IntOrPercent, LabelSelector, Labels, ObjectMeta, PodTemplate, Rest,
    Str, Timestamp, keys,
};

wire_enums! {
    /// Deployments know the first two; StatefulSets and DaemonSets, the first and the last.
    pub enum StrategyType { RollingUpdate, Recreate, OnDelete, }
    pub enum PodManagementPolicy { OrderedReady, Parallel, }
    pub enum ClaimRetention { Retain, Delete, }
    pub enum CompletionMode { NonIndexed, Indexed, }
    pub enum ConcurrencyPolicy { Allow, Forbid, Replace, }
}

wire_structs! {
    pub struct Strategy {
        pub r#type: StrategyType,
        pub rolling_update: Option<RollingUpdate>,
    }

    pub struct RollingUpdate {
        pub max_surge: Option<IntOrPercent>,
        pub max_unavailable: Option<IntOrPercent>,
        pub partition: Option<i32>,
    }

    pub struct Deployment {
        pub metadata: ObjectMeta,
        pub spec: DeploymentSpec,
        pub status: DeploymentStatus,
    }

    pub struct DeploymentSpec {
        pub replicas: i32,
        pub selector: LabelSelector,
        pub template: PodTemplate,
        pub strategy: Strategy,
        pub min_ready_seconds: Count,
        pub paused: bool,
        pub progress_deadline_seconds: Option<i32>,
        pub revision_history_limit: Option<i32>,
    }

    pub struct DeploymentStatus {
        pub observed_generation: Count,
        pub replicas: Count,
        pub updated_replicas: Count,
        pub ready_replicas: Count,
        pub available_replicas: Count,
        pub unavailable_replicas: Count,
        pub conditions: Conditions,
    }

    pub struct ReplicaSet {
        pub metadata: ObjectMeta,
        pub spec: ReplicaSetSpec,
        pub status: ReplicaSetStatus,
    }

    pub struct ReplicaSetSpec {
        pub replicas: i32,
        pub selector: LabelSelector,
        pub template: PodTemplate,
        pub min_ready_seconds: Count,
    }

    pub struct ReplicaSetStatus {
        pub observed_generation: Count,
        pub replicas: i32,
        pub fully_labeled_replicas: Count,
        pub ready_replicas: Count,
        pub available_replicas: Count,
        pub conditions: Conditions,
    }

    pub struct ReplicationController {
        pub metadata: ObjectMeta,
        pub spec: ReplicationControllerSpec,
        pub status: ReplicaSetStatus,
    }

    pub struct ReplicationControllerSpec {
        pub replicas: i32,
        pub selector: Labels,
        pub template: PodTemplate,
        pub min_ready_seconds: Count,
    }

    pub struct StatefulSet {
        pub metadata: ObjectMeta,
        pub spec: StatefulSetSpec,
        pub status: StatefulSetStatus,
    }

    pub struct StatefulSetSpec {
        pub replicas: i32,
        pub selector: LabelSelector,
        pub template: PodTemplate,
        pub service_name: Str,
        pub volume_claim_templates: Vec<ClaimTemplate>,
        pub pod_management_policy: PodManagementPolicy,
        pub update_strategy: Strategy,
        pub min_ready_seconds: Count,
        pub revision_history_limit: Option<i32>,
        #[serde(rename = "persistentVolumeClaimRetentionPolicy")]
        pub claim_retention: ClaimRetentionPolicy,
        pub ordinals: Option<Ordinals>,
    }

    pub struct ClaimRetentionPolicy {
        pub when_deleted: ClaimRetention,
        pub when_scaled: ClaimRetention,
    }

    pub struct Ordinals {
        pub start: i32,
    }

    pub struct StatefulSetStatus {
        pub observed_generation: Count,
        pub replicas: i32,
        pub ready_replicas: Count,
        pub available_replicas: i32,
        pub current_replicas: Count,
        pub updated_replicas: Count,
        pub current_revision: Str,
        pub update_revision: Str,
    }

    pub struct DaemonSet {
        pub metadata: ObjectMeta,
        pub spec: DaemonSetSpec,
        pub status: DaemonSetStatus,
    }

    pub struct DaemonSetSpec {
        pub selector: LabelSelector,
        pub template: PodTemplate,
        pub update_strategy: Strategy,
        pub min_ready_seconds: Count,
        pub revision_history_limit: Option<i32>,
    }

    pub struct DaemonSetStatus {
        pub observed_generation: Count,
        pub desired_number_scheduled: i32,
        pub current_number_scheduled: i32,
        pub number_misscheduled: i32,
        pub number_ready: i32,
        pub number_available: Count,
        pub number_unavailable: Count,
        pub updated_number_scheduled: Count,
    }

    /// One template that a StatefulSet or DaemonSet has had.
    pub struct ControllerRevision {
        pub metadata: ObjectMeta,
        pub revision: i64,
        pub data: RevisionData,
    }

    pub struct RevisionData {
        pub spec: RevisionSpec,
    }

    pub struct RevisionSpec {
        pub template: PodTemplate,
    }

    pub struct Job {
        pub metadata: ObjectMeta,
        pub spec: JobSpec,
        pub status: JobStatus,
    }

    pub struct JobSpec {
        pub parallelism: Option<i32>,
        pub completions: Option<i32>,
        pub completion_mode: Option<CompletionMode>,
        pub suspend: Option<bool>,
        pub backoff_limit: Option<i32>,
        pub active_deadline_seconds: Option<i64>,
        pub ttl_seconds_after_finished: Option<i64>,
        pub pod_replacement_policy: Str,
        pub manual_selector: Option<bool>,
        pub selector: Option<LabelSelector>,
        pub template: PodTemplate,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct JobStatus {
        pub active: Count,
        pub ready: Option<i32>,
        pub terminating: Option<i32>,
        pub succeeded: Count,
        pub failed: Count,
        /// Such as `0,3-5`.
        pub completed_indexes: Str,
        pub failed_indexes: Option<Str>,
        /// Empty once the controller has looked, since it counts each pod at once.
        pub uncounted_terminated_pods: Option<Rest>,
        pub start_time: Option<Timestamp>,
        pub completion_time: Option<Timestamp>,
        pub conditions: Conditions,
    }

    pub struct CronJob {
        pub metadata: ObjectMeta,
        pub spec: CronJobSpec,
        pub status: CronJobStatus,
    }

    pub struct CronJobSpec {
        pub schedule: Str,
        pub time_zone: Option<Str>,
        pub suspend: Option<bool>,
        pub concurrency_policy: ConcurrencyPolicy,
        pub starting_deadline_seconds: Option<i64>,
        pub successful_jobs_history_limit: Option<i32>,
        pub failed_jobs_history_limit: Option<i32>,
        pub job_template: JobTemplate,
    }

    pub struct CronJobStatus {
        /// Shared, because the log keeps every version of a list that can grow long.
        pub active: Vec<Rc<JobReference>>,
        pub last_schedule_time: Option<Timestamp>,
        pub last_successful_time: Option<Timestamp>,
    }

    pub struct JobReference {
        pub api_version: Str,
        pub kind: Str,
        pub namespace: Str,
        pub name: Str,
        pub uid: Str,
    }

    pub struct JobTemplate {
        pub metadata: ObjectMeta,
        pub spec: JobSpec,
    }
}

impl Strategy {
    pub fn max_surge(&self) -> Option<&IntOrPercent> {
        self.rolling_update.as_ref()?.max_surge.as_ref()
    }

    pub fn max_unavailable(&self) -> Option<&IntOrPercent> {
        self.rolling_update.as_ref()?.max_unavailable.as_ref()
    }

    pub fn partition(&self) -> i32 {
        self.rolling_update.as_ref().and_then(|update| update.partition).unwrap_or(0)
    }
}

impl Deployment {
    /// How many pods a rolling update may add, and how many it may lack. If both round to zero, it may lack one.
    pub fn surge_and_unavailable(&self) -> (i32, i32) {
        let DeploymentSpec { strategy, replicas, .. } = &self.spec;
        if strategy.r#type != StrategyType::RollingUpdate {
            return (0, 0);
        }
        let surge = strategy.max_surge().map_or(0, |surge| surge.of_rounded_up(*replicas));
        let unavailable = strategy.max_unavailable().map_or(0, |most| most.of_rounded_down(*replicas));
        (surge, unavailable.max((surge == 0).into()).min(*replicas))
    }
}

impl ReplicaSet {
    /// Its place in its Deployment's history; zero if it has none.
    pub fn revision(&self) -> i64 {
        self.metadata.annotations.value(keys::REVISION).and_then(|text| text.parse().ok()).unwrap_or(0)
    }

    /// Whether this is the ReplicaSet for a Deployment's template.
    pub fn has_template(&self, template: &PodTemplate) -> bool {
        let own = &self.spec.template;
        let labels =
            own.metadata.labels.iter().filter(|(key, _)| *key != keys::POD_TEMPLATE_HASH && *key != keys::ROLLOUT_HASH);
        own.spec == template.spec
            && labels.eq(template.metadata.labels.iter())
            && ObjectMeta { labels: template.metadata.labels.clone(), ..own.metadata.clone() } == template.metadata
    }
}

impl Job {
    /// Its condition `Complete` or `Failed`.
    pub fn ending(&self) -> Option<&Condition> {
        self.status.conditions.iter().find(|each| each.holds() && matches!(each.r#type.as_str(), "Complete" | "Failed"))
    }

    pub fn is_finished(&self) -> bool {
        self.ending().is_some()
    }

    /// The controller that it is left to, such as Kueue's, if that is not Kubernetes' own.
    pub fn external_manager(&self) -> Option<&str> {
        self.spec.rest.get("managedBy")?.as_str().filter(|name| *name != "kubernetes.io/job-controller")
    }
}
