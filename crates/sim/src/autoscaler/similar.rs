//! Which groups are alike enough to be kept at the same size.

use skewlab_api::{Labels, MEMORY, ResourceList, Str, amount_of, keys};

use super::{flags::Flags, template::Template, utilization::requests_of};
use crate::cloud::GROUP_LABEL;

const IGNORED_LABELS: [&str; 14] = [
    keys::HOSTNAME,
    keys::ZONE,
    keys::REGION,
    keys::BETA_ZONE,
    keys::BETA_REGION,
    keys::EBS_ZONE,
    keys::AWS_ZONE_ID,
    GROUP_LABEL,
    "alpha.eksctl.io/instance-id",
    "alpha.eksctl.io/nodegroup-name",
    "beta.kubernetes.io/fluentd-ds-ready",
    "k8s.amazonaws.com/eniConfig",
    "kops.k8s.io/instancegroup",
    "lifecycle",
];

pub(super) fn are_similar(a: &Template, b: &Template, flags: &Flags) -> bool {
    let (ours, theirs) = (&a.node.metadata.labels, &b.node.metadata.labels);
    if !flags.balancing_labels.is_empty() {
        return flags.balancing_labels.iter().all(|key| ours.contains_key(key) && ours.get(key) == theirs.get(key));
    }
    let is_ignored = |key: &Str| IGNORED_LABELS.contains(&key.as_str()) || flags.balancing_ignores.contains(key);
    let agrees = |key: &Str| {
        ours.get(key) == theirs.get(key) || is_left_out(key, ours, theirs) || is_left_out(key, theirs, ours)
    };
    let capacity_tolerance = |resource: &str| if resource == MEMORY { flags.memory_tolerance } else { 0.0 };
    ours.keys().chain(theirs.keys()).all(|key| is_ignored(key) || agrees(key))
        && are_close(a.capacity(), b.capacity(), capacity_tolerance)
        && are_close(&a.node.status.allocatable, &b.node.status.allocatable, |_| flags.allocatable_tolerance)
        && are_close(&free(a), &free(b), |_| flags.free_tolerance)
}

/// Whether it is a label that every real node has, missing from a node that was evidently written by hand while
/// the other is complete.
fn is_left_out(key: &str, labels: &Labels, other: &Labels) -> bool {
    let is_complete = |labels: &Labels| {
        labels.contains_key("eks.amazonaws.com/capacityType") && labels.contains_key("beta.kubernetes.io/os")
    };
    let domain = key.split_once('/').map_or("", |(domain, _)| domain);
    !labels.contains_key(key)
        && !is_complete(labels)
        && is_complete(other)
        && ["kubernetes.io", "beta.kubernetes.io", "node.kubernetes.io", "eks.amazonaws.com"].contains(&domain)
}

fn free(template: &Template) -> ResourceList {
    let taken = requests_of(&template.pods);
    let allocatable = template.node.status.allocatable.iter();
    allocatable.map(|(resource, amount)| (resource.clone(), *amount - amount_of(&taken, resource))).collect()
}

/// The tolerance is a share of the larger amount.
fn are_close(a: &ResourceList, b: &ResourceList, tolerance: impl Fn(&str) -> f64) -> bool {
    a.keys().eq(b.keys())
        && a.iter().zip(b.values()).all(|((resource, a), b)| {
            let (a, b) = (a.milli() as f64, b.milli() as f64);
            (a - b).abs() <= a.max(b) * tolerance(resource)
        })
}
