//! What bears on a pod's place besides the attempt itself.

use std::rc::Rc;

use skewlab_api::{CPU, Kind, MEMORY, Object, ObjectId, Pod, Str, keys};
use skewlab_phrase::{Phrase, phrase};
use skewlab_scheduler::{NodeReport, Plugin, Scheduler, spread_counts};
use skewlab_sim::{Cluster, Store};

use super::{Line, Spread, case::Case, case::spec_of, grid::is_hard, preemption, summary::lead};
use crate::{
    field::Field,
    load::workload_of,
    requests,
    words::{domain_noun, few},
};

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

pub(super) fn of_failure(case: &Case) -> Vec<Line> {
    let mut lines = Vec::from_iter(circular_wait(case));
    let weighed = preemption::weighed(case);
    lines.extend(weighed.is_empty().then(|| preemption::at_higher_priority(case)).flatten());
    lines.extend(weighed);
    lines
}

pub(super) fn of_placement(case: &Case, node: &Str) -> Vec<Line> {
    let mut lines = preemption::weighed(case);
    if let Some(chosen) = case.report.nodes.iter().find(|each| each.name == *node && !each.scores.is_empty()) {
        lines.extend(
            [lost_preference(case, chosen), default_spread(case, chosen), mere_toleration(case, chosen)]
                .into_iter()
                .flatten(),
        );
    }
    lines.extend(
        [CPU, MEMORY].into_iter().filter_map(|resource| requests::sum(&case.pod.spec, resource)).map(Line::from),
    );
    lines
}

/// What has happened since the pod was placed. `then` are its spread constraints as they were counted at the time.
pub(super) fn since(cluster: &Cluster, now: &Store, pod: &Rc<Pod>, then: &[Spread]) -> Vec<Line> {
    let mut lines = Vec::from_iter(scaled_away(cluster, now, pod).map(Line::from));
    if pod.node.is_some() && pod.is_active() {
        lines.extend(skewed_since(cluster, now, pod, then));
        lines.extend(held_by_budget(now, pod));
    }
    lines
}

fn circular_wait(case: &Case) -> Option<Line> {
    let Object::Deployment(deployment) = case.now.get(&workload_of(case.now, case.pod))? else { return None };
    let (surge, unavailable) = deployment.surge_and_unavailable();
    let (status, replicas) = (&deployment.status, deployment.spec.replicas);
    let is_newest = case.now.controller_of(&case.pod.metadata)?.meta().annotations.get(keys::REVISION)
        == deployment.metadata.annotations.get(keys::REVISION);
    (is_newest && surge > 0 && unavailable == 0 && status.updated_replicas < status.replicas).then(|| {
        let written = deployment.spec.strategy.max_unavailable().and_then(|most| serde_json::to_value(most).ok());
        let written = written.map(|most| most.to_string().replace('"', "")).unwrap_or_default();
        let words = phrase!("why-rollout-waits", written = written, replicas = replicas);
        Field::new(ObjectId::of(&*deployment), "spec.strategy.rollingUpdate.maxUnavailable").says(words)
    })
}

fn score(node: &NodeReport, plugin: Plugin) -> Option<i64> {
    node.scores.iter().find(|(scorer, _)| *scorer == plugin).map(|(_, score)| *score)
}

fn lost_preference(case: &Case, chosen: &NodeReport) -> Option<Line> {
    let preferred = case.tried().max_by_key(|node| (score(node, Plugin::NodeAffinity), node.total()))?;
    let gain = score(preferred, Plugin::NodeAffinity)? - score(chosen, Plugin::NodeAffinity)?;
    (gain > 0 && preferred.total() < chosen.total()).then(|| {
        let words = phrase!(
            "why-preference-lost",
            preferred = &preferred.name,
            gain = gain,
            node = &chosen.name,
            purpose = lead(chosen, preferred)
        );
        case.spec.join("affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution").says(words)
    })
}

fn default_spread(case: &Case, chosen: &NodeReport) -> Option<Line> {
    let own =
        score(chosen, Plugin::PodTopologySpread).filter(|_| case.pod.spec.topology_spread_constraints.is_empty())?;
    let matters = case.tried().any(|node| score(node, Plugin::PodTopologySpread).is_some_and(|other| other != own));
    matters.then(|| phrase!("why-default-spread").into())
}

/// The pod tolerates a dedicated node, and went to an ordinary one.
fn mere_toleration(case: &Case, chosen: &NodeReport) -> Option<Line> {
    let is_dedicated = |node: &NodeReport| {
        let mut taints = case.node(&node.name).into_iter().flat_map(|node| &node.spec.taints);
        taints.any(|taint| taint.forbids_scheduling() && !taint.key.starts_with("node.kubernetes.io/"))
    };
    let dedicated: Vec<_> =
        case.tried().filter(|node| node.feasible && is_dedicated(node)).map(|it| &it.name).collect();
    (!dedicated.is_empty() && !is_dedicated(chosen))
        .then(|| case.spec.join("tolerations").says(phrase!("why-toleration-permits", nodes = few(dedicated))))
}

fn skewed_since(cluster: &Cluster, now: &Store, pod: &Pod, then: &[Spread]) -> Vec<Line> {
    if !pod.spec.topology_spread_constraints.iter().any(is_hard) {
        return Vec::new();
    }
    let is_latest = now.log().len() == cluster.store().log().len();
    let earlier = (!is_latest).then(|| Scheduler::of(cluster.scheduler().profiles().clone(), now));
    let counts = spread_counts(earlier.as_ref().unwrap_or(cluster.scheduler()), now, pod);
    let mut lines = Vec::new();
    for count in counts.iter().filter(|it| is_hard(&it.constraint) && it.skew() > it.constraint.max_skew.into()) {
        let (key, most) = (&count.constraint.topology_key, count.constraint.max_skew);
        let field = spec_of(cluster, now, pod).join(&format!("topologySpreadConstraints[{}].maxSkew", count.index));
        let each =
            few(count.domains.iter().map(|(domain, pods)| phrase!("why-count-in", count = *pods, domain = domain)));
        lines.push(field.says(phrase!("why-skewed-since", counts = each, skew = count.skew(), most = most)));
        let counted = then.get(count.index).map_or(usize::MAX, |then| then.domains.len());
        if counted < count.domains.len() {
            let (domains, domain) = (domain_noun(key, counted), domain_noun(key, 1));
            lines.push(phrase!("why-fewer-domains-then", count = counted, domains = domains, domain = domain).into());
        }
    }
    lines
}

fn held_by_budget(now: &Store, pod: &Pod) -> Option<Line> {
    let mut budgets = now.budgets.in_namespace(&pod.metadata.namespace).filter(|budget| budget.covers(pod));
    let budget = budgets.find(|budget| budget.status.disruptions_allowed == 0 && pod.is_ready())?;
    let path = if budget.spec.min_available.is_some() { "spec.minAvailable" } else { "spec.maxUnavailable" };
    let (healthy, needed) = (budget.status.current_healthy, budget.status.desired_healthy);
    let words = phrase!("why-budget-holds", budget = &budget.metadata.name, healthy = healthy, needed = needed);
    Some(Field::new(ObjectId::of(&**budget), path).says(words))
}

/// Why a ReplicaSet that scaled down picked this pod: the first way in which it stood out from one that stayed, in
/// the order of `ActivePodsWithRanks.Less`.
fn scaled_away(cluster: &Cluster, now: &Store, pod: &Pod) -> Option<Phrase> {
    let owner = pod
        .metadata
        .controller()
        .filter(|owner| owner.owner_kind() == Kind::ReplicaSet && pod.metadata.is_deleting())?;
    let message = format!("Deleted pod: {}", pod.metadata.name);
    cluster.events().iter().rfind(|event| event.uid == owner.uid && event.message == message)?;
    let workload = workload_of(now, pod);
    // Those that went in the same instant were still there when the pods were ranked.
    let was_there =
        |other: &&Rc<Pod>| other.is_active() || other.metadata.deletion_timestamp == pod.metadata.deletion_timestamp;
    let family: Vec<_> = now
        .pods
        .in_namespace(&pod.metadata.namespace)
        .filter(was_there)
        .filter(|it| workload_of(now, it) == workload)
        .collect();
    let kept: Vec<_> = family.iter().filter(|it| it.is_active() && it.metadata.controller() == Some(owner)).collect();
    let cost =
        |pod: &Pod| pod.metadata.annotations.value(DELETION_COST).and_then(|cost| cost.parse().ok()).unwrap_or(0_i32);
    let crowd = |pod: &Pod| family.iter().filter(|other| other.node == pod.node).count();
    let own_crowd = crowd(pod);
    // A sample is enough to tell: each of the kept pods ranked behind this one.
    let all_kept = |differs: &dyn Fn(&Pod) -> bool| kept.iter().take(100).all(|other| differs(other));
    let why = match () {
        _ if kept.is_empty() => return Some(phrase!("why-scaled-to-zero")),
        _ if all_kept(&|other| cost(other) > cost(pod)) => phrase!("why-picked-cost"),
        _ if all_kept(&|other| crowd(other) < own_crowd) => phrase!("why-picked-crowd", count = own_crowd),
        _ => phrase!("why-picked-chance"),
    };
    Some(phrase!("why-scaled-away", why = why))
}
