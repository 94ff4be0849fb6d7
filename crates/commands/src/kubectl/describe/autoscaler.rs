//! `kubectl describe hpa`

use serde_json::Value;
use skewlab_api::{Goal, HorizontalPodAutoscaler, Metric, ScalingPolicy, ScalingRules};

use super::page::Page;
use crate::kubectl::print::reading;

impl Page {
    pub fn autoscaler(
        &mut self,
        HorizontalPodAutoscaler { metadata, spec, status }: &HorizontalPodAutoscaler,
        json: &Value,
    ) {
        let target = &spec.scale_target_ref;
        self.name(metadata);
        self.labels_and_annotations(json);
        self.created(json);
        self.field("Reference", format!("{}/{}", target.kind, target.name));
        self.field("Metrics", "( current / target )");
        for (index, metric) in spec.metrics.iter().enumerate() {
            let current = status.current_metrics.get(index);
            let [measured, goal] = reading(metric, current);
            let average = metric.utilization().and(current).and_then(|it| it.source()?.current.as_ref()?.average_value);
            let average = average.map(|amount| format!(" ({amount})")).unwrap_or_default();
            self.field(&format!("  {}", title(metric)), format!("{measured}{average} / {goal}"));
        }
        self.field("Min replicas", spec.min_replicas);
        self.field("Max replicas", spec.max_replicas);
        if let Some(behavior) = &spec.behavior {
            self.line("Behavior:");
            self.scaling_rules("Up", &behavior.scale_up);
            self.scaling_rules("Down", &behavior.scale_down);
        }
        let sizes = format!("{} current / {} desired", status.current_replicas, status.desired_replicas);
        self.field(&format!("{} pods", target.kind), sizes);
        if !status.conditions.is_empty() {
            self.line("Conditions:");
            self.headers("  ", "Type\tStatus\tReason\tMessage");
        }
        for each in status.conditions.iter() {
            self.line(format!("  {}\t{}\t{}\t{}", each.r#type, each.status, each.reason, each.message));
        }
    }

    fn scaling_rules(&mut self, direction: &str, rules: &ScalingRules) {
        self.line(format!("  Scale {direction}:"));
        if let Some(seconds) = rules.stabilization_window_seconds {
            self.line(format!("    Stabilization Window: {seconds} seconds"));
        }
        self.line(format!("    Select Policy: {}\n    Policies:", rules.select_policy));
        for ScalingPolicy { r#type, value, period_seconds } in &rules.policies {
            self.line(format!("      - Type: {type}\tValue: {value}\tPeriod: {period_seconds} seconds"));
        }
    }
}

fn title(metric: &Metric) -> String {
    let name = metric.name();
    let kind = if let Some(Goal::PerPod(_)) = metric.goal() { "target average value" } else { "target value" };
    let share = if metric.utilization().is_some() { "  (as a percentage of request)" } else { "" };
    match (metric.object.as_ref().and_then(|source| source.described_object.as_ref()), metric.container()) {
        (Some(object), _) => format!("{name:?} on {}/{} ({kind})", object.kind, object.name),
        (_, Some(container)) => format!("resource {name} of container {container:?} on pods{share}"),
        _ if metric.external.is_some() => format!("{name:?} ({kind})"),
        _ if metric.pods.is_some() => format!("{name:?} on pods"),
        _ => format!("resource {name} on pods{share}"),
    }
}
