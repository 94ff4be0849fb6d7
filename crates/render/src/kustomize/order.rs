//! The order in which objects are printed.

use skewlab_manifest::rendering::Fault;

use super::id::{Gvk, or};
use super::resource::Resource;
use crate::tree::Node;

const FIRST: &str = "Namespace ResourceQuota StorageClass CustomResourceDefinition ServiceAccount PodSecurityPolicy \
    Role ClusterRole RoleBinding ClusterRoleBinding ConfigMap Secret Endpoints Service LimitRange PriorityClass \
    PersistentVolume PersistentVolumeClaim Deployment StatefulSet CronJob PodDisruptionBudget";
const LAST: &str = "MutatingWebhookConfiguration ValidatingWebhookConfiguration";

/// The kinds that come before and after all others.
pub(super) struct Order<'k> {
    first: Vec<&'k str>,
    last: Vec<&'k str>,
}

impl Default for Order<'_> {
    fn default() -> Self {
        Self { first: FIRST.split(' ').collect(), last: LAST.split(' ').collect() }
    }
}

impl Order<'_> {
    pub fn key(&self, gvk: &Gvk) -> (usize, String) {
        let position = |kinds: &[&str]| kinds.iter().position(|kind| *kind == gvk.kind);
        let late = position(&self.last).map(|position| self.first.len() + 1 + position);
        let rank = late.or_else(|| position(&self.first)).unwrap_or(self.first.len());
        // Kubernetes' own Namespace comes before any other group's.
        let no_group = if gvk.kind == "Namespace" { "" } else { "~G" };
        (rank, format!("{}_{}_{}", or(&gvk.group, no_group), or(&gvk.version, "~V"), or(&gvk.kind, "~K")))
    }
}

pub(super) fn sort(resources: &mut [Resource], options: Option<&Node>) -> Result<(), Fault> {
    let mut order = Order::default();
    if let Some(options) = options {
        match (options.text_at("order"), options.at("legacySortOptions")) {
            ("fifo", None) => return Ok(()),
            ("legacy", None) => {}
            ("legacy", Some(kinds)) => {
                let kinds = |key| kinds.items_at(key).iter().map(Node::text).collect();
                order = Order { first: kinds("orderFirst"), last: kinds("orderLast") };
            }
            ("fifo", Some(kinds)) => {
                let problem = "is set but the selected sort order is 'fifo', not 'legacy'";
                return Err(kinds.origin.fault(format!("the field 'sortOptions.legacySortOptions' {problem}")));
            }
            _ => return Err(options.origin.fault("the field 'sortOptions.order' must be one of [fifo, legacy]")),
        }
    }
    resources.sort_by_cached_key(|resource| {
        let namespace = or(resource.node.text_at("metadata.namespace"), "~X");
        (order.key(&resource.gvk()), format!("{namespace}|{}", resource.name()))
    });
    Ok(())
}
