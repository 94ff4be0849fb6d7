//! Argo's Rollout and KEDA's ScaledObject. Their operators' rules are kept where a fault would change what runs.

use super::{At, FieldError, Problem, autoscaling, workloads};
use crate::FieldPath;

/// Only the fields that Skewlab reads are listed for these kinds, so an unknown one is a fault in a pod template alone.
pub(super) fn is_certain(error: &FieldError) -> bool {
    error.problem != Problem::UnknownField
        || error.path.segments().starts_with(FieldPath::from("spec.template").segments())
}

pub(super) fn rollout(spec: At) {
    let (strategy, reference) = (spec.get("strategy"), spec.get("workloadRef"));
    match (strategy.get("canary").is_set(), strategy.get("blueGreen").is_set()) {
        (false, false) => strategy
            .required("Rollout has missing field '.spec.strategy.canary or .spec.strategy.blueGreen'")
            .hint("Add `strategy: {canary: {}}`."),
        (true, true) => strategy.forbidden("Multiple Strategies can not be listed").hint("Remove one of the two."),
        _ => {}
    }
    if !reference.is_set() {
        return workloads::replica_set(spec);
    }
    spec.get("replicas").not_negative();
    if reference.get("name").text().is_empty() {
        reference.get("name").required("");
    }
}

pub(super) fn scaled_object(spec: At) {
    let name = spec.get("scaleTargetRef").get("name");
    if name.text().is_empty() {
        name.required("").hint("Name the workload that it scales.");
    }
    if spec.get("triggers").count() == 0 {
        spec.get("triggers").required("no triggers defined in the ScaledObject");
    }
    let [least, most, idle] = ["minReplicaCount", "maxReplicaCount", "idleReplicaCount"].map(|field| spec.get(field));
    [least, idle, spec.get("pollingInterval"), spec.get("cooldownPeriod")].into_iter().for_each(At::not_negative);
    let limit = if most.is_set() { most.int() } else { 100 };
    if limit < least.int().max(1) {
        let detail = format!("MinReplicaCount={} must be less than MaxReplicaCount={limit}", least.int());
        most.invalid_as(limit, detail).hint("Raise `maxReplicaCount`.");
    }
    if idle.is_set() && idle.int() >= least.int() {
        let detail = format!("IdleReplicaCount={} must be less than MinReplicaCount={}", idle.int(), least.int());
        idle.invalid(detail).hint("Raise `minReplicaCount`, or remove `idleReplicaCount`.");
    }
    autoscaling::behavior(spec.get("advanced").get("horizontalPodAutoscalerConfig").get("behavior"));
}
