//! Which groups are alike enough to be kept at the same size.

use skewlab_api::{Labels, MEMORY, Node, ResourceList, Str, amount_of, keys};

use super::{Autoscaler, description, flags::Flags};
use crate::{
    aws::labels,
    cloud::{Cloud, GroupSpec},
    scalers::shared::{size::requests_of, template::Template},
};

const IGNORED_LABELS: [&str; 7] = [
    keys::HOSTNAME,
    keys::ZONE,
    keys::REGION,
    keys::BETA_ZONE,
    keys::BETA_REGION,
    "beta.kubernetes.io/fluentd-ds-ready",
    "kops.k8s.io/instancegroup",
];

/// Labels that differ between managed groups that are alike in all that a pod could care about. The last is only on a
/// group that has no node.
const OWN_TO_EACH: [&str; 4] = [labels::TEMPLATE_ID, labels::TEMPLATE_VERSION, labels::IMAGE, "nodegroup-name"];

/// Those of EKS's labels that alone keep the two from being similar.
pub(super) fn spoilers(a: &Template, b: &Template, flags: &Flags) -> Vec<&'static str> {
    let (ours, theirs) = (&a.node.metadata.labels, &b.node.metadata.labels);
    let counts = |key: &&str| ours.get(key) != theirs.get(key) && flags.balancing_ignores.iter().all(|it| it != key);
    let differing = Vec::from_iter(OWN_TO_EACH.into_iter().filter(counts));
    if !flags.balances || differing.is_empty() || are_similar(a, b, flags) {
        return Vec::new();
    }
    let mut lenient = flags.clone();
    lenient.balancing_ignores.extend(differing.iter().copied().map(Str::from));
    if are_similar(a, b, &lenient) { differing } else { Vec::new() }
}

impl Autoscaler {
    /// The labels that `--balancing-ignore-label` has to name before it balances the groups of these two nodes.
    pub fn spoilers(&self, a: &Node, b: &Node) -> Vec<&'static str> {
        let [a, b] = [a, b].map(|node| Template { node: node.clone(), pods: Vec::new(), model: None });
        self.flags().map(|flags| spoilers(&a, &b, &flags)).unwrap_or_default()
    }

    /// The same while neither group has a node.
    pub fn spoilers_from_zero(&self, cloud: &Cloud, a: &GroupSpec, b: &GroupSpec) -> Vec<&'static str> {
        self.spoilers(&description::node_of(cloud, a), &description::node_of(cloud, b))
    }
}

/// Follows `IsCloudProviderNodeInfoSimilar`.
pub(super) fn are_similar(a: &Template, b: &Template, flags: &Flags) -> bool {
    let (ours, theirs) = (&a.node.metadata.labels, &b.node.metadata.labels);
    if !flags.balancing_labels.is_empty() {
        return flags.balancing_labels.iter().all(|key| ours.contains_key(key) && ours.get(key) == theirs.get(key));
    }
    let is_ignored = |key: &Str| {
        IGNORED_LABELS.iter().chain(&labels::IGNORED_IN_BALANCING).any(|ignored| ignored == key)
            || flags.balancing_ignores.contains(key)
    };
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
    let is_complete =
        |labels: &Labels| labels.contains_key(labels::CAPACITY_TYPE) && labels.contains_key(keys::BETA_OS);
    let domain = key.split_once('/').map_or("", |(domain, _)| domain);
    !labels.contains_key(key)
        && !is_complete(labels)
        && is_complete(other)
        && ["kubernetes.io", "beta.kubernetes.io", "node.kubernetes.io", labels::EKS_DOMAIN].contains(&domain)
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
