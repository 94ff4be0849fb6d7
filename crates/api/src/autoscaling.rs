//! HorizontalPodAutoscalers, in the shape of `autoscaling/v2`.

use crate::{Conditions, Count, ObjectMeta, PodSpec, Quantity, Str, Timestamp};

wire_enums! {
    pub enum SelectPolicy { Max, Min, Disabled, }
    pub enum ScalingUnit { Pods, Percent, }
}

wire_structs! {
    pub struct HorizontalPodAutoscaler {
        pub metadata: ObjectMeta,
        pub spec: AutoscalerSpec,
        pub status: AutoscalerStatus,
    }

    pub struct AutoscalerSpec {
        pub scale_target_ref: CrossReference,
        pub min_replicas: i32,
        pub max_replicas: i32,
        pub metrics: Vec<Metric>,
        pub behavior: Option<Behavior>,
    }

    pub struct AutoscalerStatus {
        pub last_scale_time: Option<Timestamp>,
        pub current_replicas: Count,
        pub desired_replicas: i32,
        pub current_metrics: Readings,
        pub conditions: Conditions,
    }

    pub struct CrossReference {
        pub api_version: Str,
        pub kind: Str,
        pub name: Str,
    }

    /// What to measure, in a spec, or what was measured, in a status. Only the source that `type` names is set.
    pub struct Metric {
        pub r#type: Option<Str>,
        pub resource: Option<MetricSource>,
        pub container_resource: Option<MetricSource>,
        pub pods: Option<MetricSource>,
        pub object: Option<MetricSource>,
        pub external: Option<MetricSource>,
    }

    /// The fields of all five kinds of source.
    pub struct MetricSource {
        /// Of a resource.
        pub name: Str,
        pub container: Str,
        pub metric: Option<MetricName>,
        pub described_object: Option<CrossReference>,
        pub target: Option<MetricValue>,
        pub current: Option<MetricValue>,
    }

    pub struct MetricName {
        pub name: Str,
        /// The server does not check it.
        pub selector: serde_json::Value,
    }

    pub struct MetricValue {
        pub r#type: Str,
        pub value: Option<Quantity>,
        pub average_value: Option<Quantity>,
        pub average_utilization: Option<i32>,
    }

    pub struct Behavior {
        pub scale_up: ScalingRules,
        pub scale_down: ScalingRules,
    }

    pub struct ScalingRules {
        pub stabilization_window_seconds: Option<i32>,
        pub select_policy: SelectPolicy,
        pub policies: Vec<ScalingPolicy>,
    }

    pub struct ScalingPolicy {
        pub r#type: ScalingUnit,
        pub value: i32,
        pub period_seconds: i32,
    }
}

/// The metrics as they were last read, in the order of the spec's. The API writes none as `null`.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Readings(Option<Vec<Metric>>);

impl crate::wire::Omit for Readings {}

impl Readings {
    pub fn get(&self, index: usize) -> Option<&Metric> {
        self.0.as_ref()?.get(index)
    }

    /// One that could not be read has only an empty type.
    pub fn push(&mut self, reading: Option<Metric>) {
        let failed = || Metric { r#type: Some(Str::default()), ..Metric::default() };
        self.0.get_or_insert_default().push(reading.unwrap_or_else(failed));
    }
}

/// What a metric is held to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// A percentage of the pods' requests.
    Utilization(i32),
    PerPod(Quantity),
    Total(Quantity),
}

impl CrossReference {
    /// Empty for the core group.
    pub fn group(&self) -> &str {
        self.api_version.split_once('/').map_or("", |(group, _)| group)
    }
}

impl Metric {
    pub fn source(&self) -> Option<&MetricSource> {
        [&self.resource, &self.container_resource, &self.pods, &self.object, &self.external]
            .into_iter()
            .flatten()
            .next()
    }

    pub fn source_mut(&mut self) -> Option<&mut MetricSource> {
        let Self { resource, container_resource, pods, object, external, .. } = self;
        [resource, container_resource, pods, object, external].into_iter().flatten().next()
    }

    /// The resource's name, or the metric's.
    pub fn name(&self) -> &str {
        self.source().map_or("", |source| source.metric.as_ref().map_or(&source.name, |metric| &metric.name))
    }

    /// The one container that is measured, if it is not the whole pod.
    pub fn container(&self) -> Option<&Str> {
        self.container_resource.as_ref().map(|source| &source.container)
    }

    /// Which value is set decides, whatever the target's `type` says. Only an Object metric goes by that.
    pub fn goal(&self) -> Option<Goal> {
        let target = self.source()?.target.as_ref()?;
        let (total, per_pod) = (target.value.map(Goal::Total), target.average_value.map(Goal::PerPod));
        match self {
            Self { object: Some(_), .. } if target.r#type == "Value" => total,
            Self { external: Some(_), .. } => per_pod.or(total),
            Self { object: None, pods: None, .. } => per_pod.or(target.average_utilization.map(Goal::Utilization)),
            _ => per_pod,
        }
    }

    /// The resource, and perhaps the container, of a metric that is relative to requests.
    pub fn utilization(&self) -> Option<(&Str, Option<&Str>)> {
        matches!(self.goal()?, Goal::Utilization(_)).then_some((&self.source()?.name, self.container()))
    }

    /// What a utilization is relative to, in thousandths, or else the first container that has no such request.
    ///
    /// Follows `calculateRequests`.
    pub fn request_of<'p>(&self, pod: &'p PodSpec) -> Result<i64, &'p Str> {
        let (resource, only) = (self.name(), self.container());
        let whole = pod.resources.as_ref().and_then(|whole| whole.requests.get(resource));
        if let (Some(whole), None) = (whole, only) {
            return Ok(whole.milli());
        }
        let mut measured = pod.lasting_containers().filter(|each| only.is_none_or(|name| each.name == *name));
        measured.try_fold(0_i64, |sum, each| {
            Ok(sum.saturating_add(each.resources.requests.get(resource).ok_or(&each.name)?.milli()))
        })
    }
}
