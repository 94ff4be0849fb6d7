//! What the API server refuses, in its own words, each time with a hint.
//!
//! The shape of an object (field names and types) is checked in full. Of the server's rules, those are kept that
//! guard a field which affects placement, and the common ones around them.

mod autoscaling;
mod batch;
mod cluster;
mod containers;
mod cursor;
mod error;
mod extensions;
mod hints;
mod karpenter;
mod metadata;
mod names;
mod placement;
mod pod;
mod resources;
mod scheduler;
mod shape;
mod storage;
mod update;
mod workloads;

use std::borrow::Cow;

use serde_json::Value;

use self::cursor::{At, Report};
pub use self::error::{FieldError, Problem};
pub use self::hints::stray_character;
use crate::{Kind, Str, conversion, defaults, schema};

/// Checks an object as it was written. One with a `uid` comes from a dump, and may hold what admission added to it.
/// An object of a kind that is not modelled passes.
pub fn create(object: &Value) -> Vec<FieldError> {
    create_from(Cow::Borrowed(object))
}

/// As [`create`]. An object that is handed over need not be copied to get its defaults.
pub fn create_from(object: Cow<Value>) -> Vec<FieldError> {
    let is_admitted = object["metadata"]["uid"].as_str().is_some_and(|uid| !uid.is_empty());
    check(object, is_admitted)
}

/// A container's `env` with its defaults, if it has no fault. Neither depends on the rest of the pod, nor that on it.
pub fn environment(mut variables: Value) -> Option<Value> {
    let ty = schema::root("Container")?.structure()?.field("env")?.ty;
    let is_well_typed = Report::on(&variables, true, |root| shape::check(root, ty)).is_empty();
    defaults::normalize(&mut variables, ty);
    (is_well_typed && Report::on(&variables, true, containers::environment).is_empty()).then_some(variables)
}

/// Checks a change to a stored object: the rules of [`create`], and the fields that may not change.
pub fn update(old: &Value, new: &Value) -> Vec<FieldError> {
    let mut errors = check(Cow::Borrowed(new), true);
    if !errors.iter().any(FieldError::is_decoding) {
        errors.extend(Report::on(new, true, |new| update::check(old, new)));
    }
    errors
}

/// Checks the spec of a pod that a controller is about to create with these labels, for a valid template can make an
/// invalid pod. Call it before admission merges `matchLabelKeys` into selectors.
pub fn pod_spec(spec: &Value, labels: &Value) -> Vec<FieldError> {
    Report::on(spec, false, |root| pod::pod(root.get("spec").with(root.value), labels))
}

/// What is wrong with a label's value, in the server's words.
pub fn label_value_faults(value: &str) -> Vec<String> {
    names::Format::LabelValue.faults(value)
}

/// The refusal as kubectl prints it.
pub fn refusal(kind: &str, name: &str, errors: &[FieldError]) -> String {
    match errors {
        [only] => format!("The {kind} {name:?} is invalid: {only}"),
        _ => {
            errors.iter().fold(format!("The {kind} {name:?} is invalid: "), |text, error| format!("{text}\n* {error}"))
        }
    }
}

fn check(object: Cow<Value>, is_admitted: bool) -> Vec<FieldError> {
    let [api_version, kind] = ["apiVersion", "kind"].map(|field| Str::from(object[field].as_str().unwrap_or_default()));
    let kind = kind.as_str();
    let Some(ty) = schema::of_object(&api_version, kind) else { return Vec::new() };
    let mut errors = Report::on(&object, is_admitted, |root| shape::check(root, ty));
    let is_karpenters = Kind::of(&api_version, kind).is_karpenters();
    if is_karpenters {
        errors.retain(|error| karpenter::is_certain(kind, error));
        errors.extend(Report::on(&object, is_admitted, |root| karpenter::amounts(root.get("spec"))));
    } else if schema::catalogue::is_extension(kind) {
        errors.retain(extensions::is_certain);
    }

    // The server stops here if anything is wrong. We go on, so that every fault is shown at once.
    let (written, mut defaulted) = (is_karpenters.then(|| object.clone()), object);
    // Nodes come by the thousand, and their rules depend on no default.
    if kind != "Node" {
        if errors.is_empty() {
            conversion::to_stored_version(defaulted.to_mut());
        }
        defaults::apply(defaulted.to_mut());
    }
    let mut broken_rules = Report::on(&defaulted, is_admitted, |root| rules(kind, root));
    error::drop_consequences(&mut broken_rules, &errors);
    if let Some(written) = written {
        errors.iter_mut().for_each(|error| karpenter::reword(error, &written));
    }
    errors.extend(broken_rules);
    if is_karpenters {
        karpenter::drop_unchecked(&mut errors);
    }
    errors
}

fn rules(kind: &str, root: At) {
    if kind == "KubeSchedulerConfiguration" {
        return scheduler::configuration(root);
    }
    metadata::object(kind, root.get("metadata"));
    status(kind, root.get("status"));
    let spec = root.get("spec");
    match kind {
        "Pod" => pod::pod(spec, &root.value["metadata"]["labels"]),
        "Deployment" => workloads::deployment(spec),
        "ReplicaSet" => workloads::replica_set(spec),
        "ReplicationController" => workloads::replication_controller(spec),
        "StatefulSet" => workloads::stateful_set(spec),
        "DaemonSet" => workloads::daemon_set(spec),
        "Rollout" => extensions::rollout(spec),
        "ScaledObject" => extensions::scaled_object(spec),
        "NodePool" => karpenter::pool(spec),
        "NodeClaim" => karpenter::claim(spec),
        "EC2NodeClass" => karpenter::ec2_class(spec),
        "NodeClass" => karpenter::auto_class(spec),
        "HorizontalPodAutoscaler" => autoscaling::autoscaler(spec),
        "Job" => batch::job(root),
        "CronJob" => batch::cron_job(root),
        "PersistentVolumeClaim" => storage::claim_spec(spec),
        "PersistentVolume" => storage::volume(spec),
        "StorageClass" => storage::class(root),
        "CSINode" => storage::csi_node(spec),
        "CSIStorageCapacity" => storage::capacity(root),
        "Node" => cluster::node(root),
        "Service" => cluster::service(spec),
        "PriorityClass" => cluster::priority_class(root),
        "RuntimeClass" => cluster::runtime_class(root),
        "PodDisruptionBudget" => cluster::budget(spec),
        "ResourceQuota" => cluster::quota(spec),
        "LimitRange" => cluster::limit_range(spec),
        _ => {}
    }
}

/// The server ignores a new object's status, but Skewlab reads it, so it must be one that a cluster could write.
fn status(kind: &str, status: At) {
    let phases: &[&str] = match kind {
        "Pod" => &["Pending", "Running", "Succeeded", "Failed", "Unknown"],
        "PersistentVolumeClaim" => &["Pending", "Bound", "Lost"],
        "PersistentVolume" => &["Pending", "Available", "Bound", "Released", "Failed"],
        _ => &[],
    };
    for (name, field) in status.fields() {
        match name {
            "phase" if !phases.is_empty() => field.one_of(phases),
            "qosClass" => field.one_of(&["Guaranteed", "Burstable", "BestEffort"]),
            "accessModes" => field.items().for_each(|mode| mode.one_of(storage::ACCESS_MODES)),
            _ => field.not_negative(),
        }
    }
}
