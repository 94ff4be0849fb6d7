//! All of an autoscaler's metrics together, and the words for each when it decides or fails.

use serde::Deserialize;
use skewlab_api::{
    CPU, CrossReference, Goal, LabelSelector, MEMORY, Metric, Object, PodPhase, Quantity, Resource, Timestamp,
};
use skewlab_phrase::phrase;

use super::{
    beat_after, keda,
    look::Look,
    look_again,
    proposal::{Proposal, Scene, end_of_warm_up, first_whole_sample},
    sync_soon,
};
use crate::{
    kubelet::load::{self, Meter},
    world::World,
};

/// A metric that could not be read.
struct Failure {
    reason: &'static str,
    /// For its own event, and for the condition.
    cause: String,
    /// For the event that sums up.
    summary: String,
}

/// The largest proposal, and the metric that made it.
///
/// Follows `HorizontalController.computeReplicasForMetrics`.
pub(super) fn propose(
    world: &mut World,
    look: &mut Look,
    target: &Object,
    selector: &LabelSelector,
) -> Result<(i32, String), String> {
    let (autoscaler, now) = (look.autoscaler, look.now);
    let (namespace, current) = (&autoscaler.metadata.namespace, look.status.current_replicas as i32);
    let mut scene = Scene { meter: Meter::new(world, Some(namespace)), pods: Vec::new(), current, now };
    if load::is_any_in(world, namespace) {
        let pods = world.store.pods.in_namespace(namespace).filter(|pod| selector.matches(&pod.metadata.labels));
        scene.pods.extend(pods.map(|pod| &**pod));
    }
    let (mut best, mut failures) = (None::<(i32, String)>, Vec::new());
    for metric in &autoscaler.spec.metrics {
        let mut status = None;
        match read(world, &scene, look, target, metric) {
            Ok(Proposal { replicas, mut measured }) => {
                if metric.name() == MEMORY {
                    measured.average_value = measured.average_value.map(in_bytes);
                }
                if let Some(source) = status.insert(metric.clone()).source_mut() {
                    (source.target, source.current) = (None, Some(measured));
                }
                if best.as_ref().is_none_or(|(most, _)| *most == 0 || replicas > *most) {
                    best = Some((replicas, title(metric)));
                }
            }
            Err(failure) => failures.push(failure),
        }
        look.status.current_metrics.push(status);
    }

    // With no change to any pod, time alone can make one count that did not.
    let reads_cpu = autoscaler.spec.metrics.iter().any(|metric| metric.name() == CPU);
    let running = scene.pods.iter().filter(|pod| reads_cpu && pod.is_active() && pod.status.phase == PodPhase::Running);
    let awaits_sample = running.clone().any(|pod| first_whole_sample(pod, now).is_some());
    let warm = running.filter(|pod| !pod.is_ready()).filter_map(|pod| end_of_warm_up(pod, now)).min();
    if awaits_sample {
        sync_soon(world, &autoscaler.key());
    } else if let Some(time) = warm {
        let due = beat_after(autoscaler, Timestamp::from_millis(time.millis() - 1));
        look_again(world, &autoscaler.key(), due, phrase!("timer-hpa-looks"));
    }
    if load::of(world, &target.id()).is_none() {
        world.assume(phrase!("assumed-no-load"));
    }

    failures.iter().for_each(|failure| look.warn(world, failure.reason, &failure.cause));
    match (best, failures.first()) {
        (Some((replicas, metric)), failure) if failure.is_none() || replicas >= current => {
            let message = format!("the HPA was able to successfully calculate a replica count from {metric}");
            look.set("ScalingActive", true, "ValidMetricFound", message);
            Ok((replicas, metric))
        }
        (_, failure) => {
            let Failure { reason, cause, summary } = failure.ok_or("the autoscaler has no metric")?;
            look.set(
                "ScalingActive",
                false,
                reason,
                format!("the HPA was unable to compute the replica count: {cause}"),
            );
            let (invalid, all) = (failures.len(), autoscaler.spec.metrics.len());
            Err(format!("invalid metrics ({invalid} invalid out of {all}), first error is: {summary}"))
        }
    }
}

/// Follows `HorizontalController.computeReplicasForMetric`.
fn read(world: &World, scene: &Scene, look: &Look, target: &Object, metric: &Metric) -> Result<Proposal, Failure> {
    let (name, namespace) = (metric.name(), &target.meta().namespace);
    let failure = |reason, what: &str, cause: String| Failure {
        reason,
        summary: format!("failed to get {what}: {cause}"),
        cause,
    };
    let Some(goal) = metric.goal() else {
        let cause = "invalid object metric source: neither a value target nor an average value target was set";
        return Err(failure("FailedGetObjectMetric", "object metric value", cause.into()));
    };
    let by_pods = |if_none: String| if scene.has_samples(metric) { scene.by_pods(metric, goal) } else { Err(if_none) };
    let by_value = || {
        let given = load::of(world, &target.id()).and_then(|load| load.amount(name));
        let value = given.or_else(|| keda::value_of(world, look.autoscaler, name))?;
        Some(scene.by_value(value, goal, existing(target)))
    };
    match metric {
        Metric { pods: Some(_), .. } => {
            by_pods(format!("unable to get metric {name}: no metrics returned from custom metrics API"))
                .map_err(|cause| failure("FailedGetPodsMetric", "pods metric value", cause))
        }
        Metric { object: Some(source), .. } => by_value().ok_or_else(|| {
            let CrossReference { kind, name: object, .. } = source.described_object.clone().unwrap_or_default();
            let cause = format!(
                "unable to get metric {name}: {kind} on {namespace} {object}/unable to fetch metrics from custom \
                 metrics API: the custom metrics API server returned 0 results when we asked for exactly one"
            );
            let what = match goal {
                Goal::PerPod(_) => format!("object metric value: failed to get {name} object metric"),
                _ => "object metric value".into(),
            };
            failure("FailedGetObjectMetric", &what, cause)
        }),
        Metric { external: Some(_), .. } => by_value().ok_or_else(|| {
            let metric = format!("{namespace}/{name}/{}", go_selector(metric));
            let cause =
                format!("unable to get external metric {metric}: no metrics returned from external metrics API");
            let what = match goal {
                Goal::PerPod(_) => format!("{name} external metric value: failed to get {name} external metric"),
                _ => format!("{name} external metric value: failed to get external metric {name}"),
            };
            failure("FailedGetExternalMetric", &what, cause)
        }),
        _ => {
            let (reason, what) = match metric.container() {
                Some(container) => ("FailedGetContainerResourceMetric", format!("{container} container metric value")),
                None => ("FailedGetResourceMetric", format!("{name} resource metric value")),
            };
            let measure = if metric.utilization().is_some() { "utilization" } else { "usage" };
            let none = "no metrics returned from resource metrics API";
            by_pods(format!("unable to get metrics for resource {name}: {none}"))
                .map_err(|why| failure(reason, &what, format!("failed to get {name} {measure}: {why}")))
        }
    }
}

/// As `150Mi`, if it is a whole number of bytes.
fn in_bytes(amount: Quantity) -> Quantity {
    Some(Quantity::from_bytes(amount.value())).filter(|whole| *whole == amount).unwrap_or(amount)
}

/// The workload's `status.replicas`.
fn existing(target: &Object) -> i32 {
    match target {
        Object::ReplicaSet(set) => set.status.replicas,
        Object::ReplicationController(set) => set.status.replicas,
        Object::StatefulSet(set) => set.status.replicas,
        _ => target.as_deployment().map_or(0, |deployment| deployment.status.replicas as i32),
    }
}

/// How an event or a condition names the metric.
fn title(metric: &Metric) -> String {
    let name = metric.name();
    let described = metric.object.as_ref().and_then(|source| source.described_object.as_ref());
    match (metric.goal(), described) {
        _ if metric.pods.is_some() => format!("pods metric {name}"),
        (Some(Goal::Total(_)), Some(object)) => format!("{} metric {name}", object.kind),
        _ if metric.object.is_some() || metric.external.is_some() => {
            format!("external metric {name}({})", go_selector(metric))
        }
        (Some(Goal::Utilization(_)), _) if metric.container().is_some() => {
            format!("{name} container resource utilization (percentage of request)")
        }
        (Some(Goal::Utilization(_)), _) => format!("{name} resource utilization (percentage of request)"),
        _ => format!("{name} resource"),
    }
}

/// A metric's selector, as Go prints one.
fn go_selector(metric: &Metric) -> String {
    let selector =
        metric.source().and_then(|source| LabelSelector::deserialize(&source.metric.as_ref()?.selector).ok());
    let Some(LabelSelector { match_labels, match_expressions }) = selector else { return "nil".into() };
    let labels: String = match_labels.iter().map(|(key, value)| format!("{key}: {value},")).collect();
    let expression = |each: &skewlab_api::Requirement| {
        format!(
            "LabelSelectorRequirement{{Key:{},Operator:{},Values:[{}],}},",
            each.key,
            each.operator,
            each.values.join(" ")
        )
    };
    let expressions: String = match_expressions.iter().map(expression).collect();
    format!(
        "&LabelSelector{{MatchLabels:map[string]string{{{labels}}},\
         MatchExpressions:[]LabelSelectorRequirement{{{expressions}}},}}"
    )
}
