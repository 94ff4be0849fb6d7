//! KEDA's ScaledObject, and the HorizontalPodAutoscaler that it stands for.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    CPU, CrossReference, Goal, MEMORY, ObjectMeta, Other, Quantity, Str, Timestamp,
    cron::{Schedule, Zone},
    format_str,
};

pub const API_VERSION: &str = "keda.sh/v1alpha1";
pub const PAUSED: &str = "autoscaling.keda.sh/paused";
pub const PAUSED_REPLICAS: &str = "autoscaling.keda.sh/paused-replicas";

/// The names that KEDA's scalers give to the amount that one pod should handle.
const THRESHOLDS: &str = "threshold value targetValue targetQueryValue queryValue targetMetricValue queueLength \
    lagThreshold listLength messageCount msgBacklogThreshold pendingEntriesCount streamLength lagCount blobCount \
    unprocessedEventThreshold shardCount subscriptionSize targetQueueSize targetWorkflowQueueLength \
    targetPipelinesQueueLength objectCount queueDepth depthThreshold thresholdValue";

/// For the scalers whose threshold may be left out.
const DEFAULT_THRESHOLDS: [(&str, i64); 8] = [
    ("aws-sqs-queue", 5),
    ("azure-queue", 5),
    ("azure-servicebus", 5),
    ("redis", 5),
    ("kafka", 10),
    ("apache-kafka", 10),
    ("gcp-pubsub", 10),
    ("azure-eventhub", 64),
];

wire_structs! {
    pub struct ScaledObjectSpec {
        pub scale_target_ref: CrossReference,
        pub min_replica_count: i32,
        pub max_replica_count: Option<i32>,
        pub idle_replica_count: Option<i32>,
        pub polling_interval: Option<i32>,
        pub cooldown_period: Option<i32>,
        pub initial_cooldown_period: i32,
        pub advanced: Value,
        pub triggers: Vec<Trigger>,
    }

    pub struct Trigger {
        pub r#type: Str,
        pub name: Str,
        pub metric_type: Str,
        pub metadata: BTreeMap<Str, Str>,
    }
}

/// Whether Skewlab reads a number under this key of a trigger's `metadata`.
pub fn is_threshold(key: &str) -> bool {
    key.starts_with("activation") || key == "desiredReplicas" || THRESHOLDS.split(' ').any(|known| known == key)
}

/// `queue`, of the `s0-queue` that KEDA calls its first trigger's metric.
pub fn trigger_name(metric: &str) -> Option<&str> {
    let (number, name) = metric.strip_prefix('s')?.split_once('-')?;
    number.parse::<usize>().is_ok().then_some(name)
}

impl ScaledObjectSpec {
    pub fn of(object: &Other) -> Option<Self> {
        let spec =
            object.rest.get("spec").filter(|_| object.api_version == API_VERSION && object.kind == "ScaledObject");
        Self::deserialize(spec?).ok()
    }

    /// The spec of its HorizontalPodAutoscaler, as KEDA would write it. A trigger with no threshold has no metric.
    ///
    /// Follows `newHPAForScaledObject`.
    pub fn autoscaler(&self, own: &ObjectMeta) -> Value {
        let metric = |(index, trigger): (usize, &Trigger)| {
            let target = match trigger.goal()? {
                Goal::Utilization(percent) => json!({"type": "Utilization", "averageUtilization": percent}),
                Goal::PerPod(amount) => json!({"type": "AverageValue", "averageValue": amount}),
                Goal::Total(amount) => json!({"type": "Value", "value": amount}),
            };
            let name = trigger.metric_name(index);
            Some(match trigger.metadata.get("containerName") {
                _ if !trigger.is_resource() => {
                    let selector = json!({"matchLabels": {"scaledobject.keda.sh/name": own.name}});
                    let source = json!({"metric": {"name": name, "selector": selector}, "target": target});
                    json!({"type": "External", "external": source})
                }
                Some(container) => {
                    let source = json!({"name": name, "container": container, "target": target});
                    json!({"type": "ContainerResource", "containerResource": source})
                }
                None => json!({"type": "Resource", "resource": {"name": name, "target": target}}),
            })
        };
        let mut metrics: Vec<_> = self.triggers.iter().enumerate().filter_map(metric).collect();
        if metrics.is_empty() {
            // Without one, the server would put its default on CPU there. This one never has a value.
            let source =
                json!({"metric": {"name": "unknown"}, "target": {"type": "AverageValue", "averageValue": "1"}});
            metrics.push(json!({"type": "External", "external": source}));
        }
        json!({
            "scaleTargetRef": self.scale_target_ref,
            "minReplicas": self.min_replica_count.max(1),
            "maxReplicas": self.max_replica_count.unwrap_or(100),
            "metrics": metrics,
            "behavior": self.advanced["horizontalPodAutoscalerConfig"]["behavior"],
        })
    }

    pub fn autoscaler_name(&self, own: &ObjectMeta) -> Str {
        let given = self.advanced["horizontalPodAutoscalerConfig"]["name"].as_str();
        given.map_or_else(|| format_str!("keda-hpa-{}", own.name), Str::from)
    }
}

impl Trigger {
    pub fn is_resource(&self) -> bool {
        self.r#type == CPU || self.r#type == MEMORY
    }

    /// KEDA's own names also hold a queue's or a topic's, in a way of each scaler's own.
    pub fn metric_name(&self, index: usize) -> Str {
        match self.name.as_str() {
            _ if self.is_resource() => self.r#type.clone(),
            "" => format_str!("s{index}-{}", self.r#type),
            name => format_str!("s{index}-{name}"),
        }
    }

    /// `None` for a scaler whose threshold Skewlab does not know.
    pub fn goal(&self) -> Option<Goal> {
        if self.r#type == "cron" {
            return self.window(Timestamp::default()).map(|_| Goal::PerPod(Quantity::from_units(1)));
        }
        let written = THRESHOLDS.split(' ').find_map(|key| self.metadata.get(key)?.parse::<Quantity>().ok());
        let default = DEFAULT_THRESHOLDS.iter().find(|(scaler, _)| self.r#type == *scaler);
        let amount = written.or(default.map(|(_, amount)| Quantity::from_units(*amount)));
        let amount = amount.filter(|amount| amount.milli() > 0)?;
        // Before `metricType`, the resource scalers had the same in their metadata.
        let older = self.metadata.get("type").filter(|_| self.is_resource() && self.metric_type.is_empty());
        Some(match older.unwrap_or(&self.metric_type).as_str() {
            "Utilization" => Goal::Utilization(amount.value().try_into().ok()?),
            "Value" => Goal::Total(amount),
            _ => Goal::PerPod(amount),
        })
    }

    /// For a `cron` trigger: the replicas that it asks for at a time, and when that changes.
    ///
    /// Follows `cronScaler.GetMetricsAndActivity`.
    pub fn window(&self, now: Timestamp) -> Option<(Quantity, Timestamp)> {
        let zone = self.metadata.get("timezone").filter(|_| self.r#type == "cron")?;
        let next = |key: &str| Schedule::parse(self.metadata.get(key)?, Zone::named(zone)?).ok()?.next(now);
        let (start, end, replicas) =
            (next("start")?, next("end")?, self.metadata.get("desiredReplicas")?.parse().ok()?);
        Some(if start < end { (Quantity::default(), start) } else { (replicas, end) })
    }

    /// Above this, the trigger is active.
    pub fn activation(&self) -> Quantity {
        let mut written = self.metadata.iter().filter(|(key, _)| key.starts_with("activation"));
        written.find_map(|(_, amount)| amount.parse().ok()).unwrap_or_default()
    }
}
