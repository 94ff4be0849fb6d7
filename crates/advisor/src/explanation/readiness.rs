//! A pod that has a node and does not serve: why, and what waits for it.

use skewlab_api::{Object, ObjectId, Pod, PodManagementPolicy, PodPhase, StrategyType, UnhealthyPodEviction, keys};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::{Cluster, Store, Unready};

use super::Line;
use crate::{field::Field, load::workload_of};

/// The name of the pod's node, if that has failed, which the control plane may not have noticed.
fn dead_node<'s>(now: &'s Store, pod: &Pod) -> Option<&'s str> {
    let node = now.nodes.named(pod.node.as_ref()?).filter(|node| node.down || !node.is_ready())?;
    Some(node.metadata.name.as_str())
}

/// The kubelet knows only the present, so at an earlier moment this is what keeps the pod unready to the end.
pub(super) fn unready(cluster: &Cluster, pod: &Pod) -> Option<Unready> {
    let latest = cluster.store().pods.get(&pod.metadata.key()).filter(|it| it.metadata.uid == pod.metadata.uid)?;
    let is_as_then = pod.node.is_some() && !pod.is_ready() && pod.status.phase == latest.status.phase;
    cluster.why_unready(latest).filter(|_| is_as_then)
}

/// Why a pod that has started does not serve, and will not unless something else changes.
pub(super) fn why_unready(cluster: &Cluster, now: &Store, pod: &Pod) -> Option<Phrase> {
    if !pod.is_active() || pod.status.phase == PodPhase::Pending {
        return None;
    }
    match dead_node(now, pod) {
        Some(node) => Some(phrase!("why-on-dead-node", node = node)),
        None => unready(cluster, pod).map(|unready| unready.why),
    }
}

/// Whether the pod has a node, and does not get ready there however long it is given.
pub(super) fn is_never_ready(cluster: &Cluster, now: &Store, pod: &Pod) -> bool {
    let stays_unready = || unready(cluster, pod).is_some_and(|unready| unready.ready_at.is_none());
    pod.is_active() && !pod.runs_to_an_end() && (dead_node(now, pod).is_some() || stays_unready())
}

pub(super) fn why_terminating(cluster: &Cluster, now: &Store, pod: &Pod) -> Phrase {
    match dead_node(now, pod) {
        Some(node) => phrase!("why-terminating-on-dead-node", node = node),
        None => cluster.why_terminating(pod).unwrap_or(phrase!("why-terminating")),
    }
}

pub(super) fn why_failed(pod: &Pod) -> Phrase {
    match pod.status.reason.as_str() {
        "" => phrase!("why-pod-failed"),
        reason => phrase!("why-pod-failed-for", reason = reason, message = pod.status.message.trim_end()),
    }
}

/// What waits for a pod that is not ready: its workload's rollout or later pods, and drains.
pub(super) fn held_up(now: &Store, pod: &Pod) -> Vec<Line> {
    if pod.is_ready() {
        // Its node has failed, and nobody has noticed yet.
        return Vec::new();
    }
    rollout(now, pod).into_iter().chain(drains(now, pod)).collect()
}

fn rollout(now: &Store, pod: &Pod) -> Option<Line> {
    let id = workload_of(now, pod);
    let is_rolling = |strategy: StrategyType| strategy == StrategyType::RollingUpdate;
    let owner = now.get(&id)?;
    match (owner.as_deployment(), owner) {
        (Some(it), _) if is_rolling(it.spec.strategy.r#type) && !it.spec.paused => {
            let revision = now.controller_of(&pod.metadata)?.meta().annotations.get(keys::REVISION).cloned();
            let old = it.status.replicas.saturating_sub(it.status.updated_replicas);
            (old > 0 && revision.as_ref() == it.metadata.annotations.get(keys::REVISION)).then(|| {
                let words = phrase!("why-blocks-rollout", old = old, most = it.surge_and_unavailable().1);
                Field::new(id, "spec.strategy.rollingUpdate.maxUnavailable").says(words)
            })
        }
        (_, Object::StatefulSet(set)) => {
            let is_ordered = set.spec.pod_management_policy == PodManagementPolicy::OrderedReady;
            let old = i64::from(set.status.replicas) - i64::from(set.status.updated_replicas);
            if is_ordered && set.status.replicas < set.spec.replicas {
                let words = phrase!("why-blocks-later-pods", count = set.spec.replicas - set.status.replicas);
                return Some(Field::new(id, "spec.podManagementPolicy").says(words));
            }
            (is_rolling(set.spec.update_strategy.r#type) && old > i64::from(set.spec.update_strategy.partition()))
                .then(|| phrase!("why-blocks-update", old = old).into())
        }
        (_, Object::DaemonSet(set)) if is_rolling(set.spec.update_strategy.r#type) => {
            let old = i64::from(set.status.desired_number_scheduled) - i64::from(set.status.updated_number_scheduled);
            (old > 0).then(|| phrase!("why-blocks-update", old = old).into())
        }
        _ => None,
    }
}

fn drains(now: &Store, pod: &Pod) -> Vec<Line> {
    let mut budgets = now.budgets.in_namespace(&pod.metadata.namespace).filter(|budget| budget.covers(pod));
    let Some(budget) = budgets.find(|budget| budget.status.disruptions_allowed == 0) else { return Vec::new() };
    let (name, healthy, needed) = (&budget.metadata.name, budget.status.current_healthy, budget.status.desired_healthy);
    let field = |path| Field::new(ObjectId::of(&**budget), path);
    let mut lines = Vec::new();
    // A budget that would allow nothing with every pod ready has only itself to blame.
    if healthy > 0 && budget.status.expected_pods > needed {
        let path = if budget.spec.min_available.is_some() { "spec.minAvailable" } else { "spec.maxUnavailable" };
        lines.push(field(path).says(phrase!("why-spends-budget", budget = name, healthy = healthy, needed = needed)));
    }
    let is_let_go = budget.spec.unhealthy_pod_eviction_policy == Some(UnhealthyPodEviction::AlwaysAllow);
    if pod.status.phase == PodPhase::Running && !pod.is_ready() && healthy < needed && !is_let_go {
        let words = phrase!("why-unready-not-evicted", budget = name, healthy = healthy, needed = needed);
        lines.push(field("spec.unhealthyPodEvictionPolicy").says(words));
    }
    lines
}

/// For a ready pod whose budget allows nothing: the pod of that budget that will never be ready.
pub(super) fn spender(cluster: &Cluster, now: &Store, pod: &Pod) -> Option<Line> {
    let mut budgets = now.budgets.in_namespace(&pod.metadata.namespace).filter(|budget| budget.covers(pod));
    let budget =
        budgets.find(|it| it.status.disruptions_allowed == 0 && it.status.expected_pods > it.status.desired_healthy)?;
    let mut covered = now.pods.in_namespace(&pod.metadata.namespace).filter(|other| budget.covers(other));
    let other = covered.find(|other| !other.is_ready() && is_never_ready(cluster, now, other))?;
    Some(phrase!("why-budget-spent-by", budget = &budget.metadata.name, pod = &other.metadata.name).into())
}
