//! A Deployment's DoNotSchedule constraint counts the old revision's pods with the new, and is checked only as a pod is
//! placed. Once the old pods are gone, the new ones can stand further apart than `maxSkew` allows.
//! `matchLabelKeys: [pod-template-hash]` counts each revision alone; for Argo's Rollout the label is
//! `rollouts-pod-template-hash`.
//!
//! Reported only if that happened in a trial: up to ten rollouts of the Deployment alone, on up to 36 of its nodes with
//! the room that other pods leave. The page stops trying after 400 replaced pods and `check` after 50,000, and both say
//! how many Deployments they left out.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 6
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!       topologySpreadConstraints:
//!       - maxSkew: 1
//!         topologyKey: topology.kubernetes.io/zone
//!         whenUnsatisfiable: DoNotSchedule
//!         labelSelector: {matchLabels: {app: web}}
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 6
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!       topologySpreadConstraints:
//!       - maxSkew: 1
//!         topologyKey: topology.kubernetes.io/zone
//!         whenUnsatisfiable: DoNotSchedule
//!         labelSelector: {matchLabels: {app: web}}
//!         matchLabelKeys: [pod-template-hash] # counts each revision alone
//! ```

use std::{collections::BTreeMap, rc::Rc};

use serde_json::Value;
use skewlab_commands::Run;

use super::prelude::*;
use crate::{load::node_load, survey::Spread};

const MOST_NODES: usize = 36;
const MOST_ROLLOUTS: usize = 10;
/// A large Deployment gets fewer rollouts, but at least one.
const PODS_PER_DEPLOYMENT: usize = 120;

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    let (mut budget, mut untried) = (survey.effort.pods(), 0);
    for workload in survey.workloads.iter().filter(|workload| rolls_gradually(workload)) {
        let Some(spread) = survey.spreads(workload).iter().find(|spread| is_exposed(survey, workload, spread)) else {
            continue;
        };
        let rollouts = (PODS_PER_DEPLOYMENT / workload.replicas).clamp(1, MOST_ROLLOUTS);
        if rollouts * workload.replicas > budget || spread.domains.usable.len() > MOST_NODES {
            untried += usize::from(!survey.silences(&workload.id, report.rule));
            continue;
        }
        let outcome = trial(survey, workload, spread, rollouts);
        budget -= outcome.as_ref().map_or(rollouts, |(rollout, _)| *rollout) * workload.replicas;
        let Some((rollout, counts)) = outcome else { continue };
        let problem = phrase!("finding-rollout", workload = workload.name());
        let consequence = phrase!(
            "finding-rollout-result",
            rollout = rollout,
            counts = Vec::from_iter(counts.iter().map(ToString::to_string)).join("/"),
            domains = domains(spread.key(), counts.len()),
            skew = spread.max_skew(),
        );
        let exposed =
            survey.spreads(workload).iter().filter(|each| each.is_hard() && !each.tells_revisions_apart(workload));
        let add_key =
            |each: &Spread| workload.push(each.path.clone().field("matchLabelKeys"), json!(workload.revision_key()));
        let remedy = Remedy::new(
            phrase!("fix-revisions-apart", key = workload.revision_key()),
            phrase!("cost-none"),
            exposed.map(add_key).collect(),
        );
        report.on(workload, spread.path.clone(), problem, consequence).rests_on_nodes(survey).cured_by([remedy]);
    }
    report.review.notes.extend((untried > 0).then(|| phrase!("finding-rollouts-untried", count = untried)));
}

fn rolls_gradually(workload: &Workload) -> bool {
    workload.deployment().is_some_and(|each| each.spec.strategy.r#type == StrategyType::RollingUpdate)
        && workload.is_replicated()
        && workload.is_settled()
        && workload.lasting_claims().next().is_none()
        && workload.spec().scheduler_name == keys::DEFAULT_SCHEDULER
}

/// While some domain is always empty, no domain passes `maxSkew`, whichever pods are counted.
fn is_exposed(survey: &Survey, workload: &Workload, spread: &Spread) -> bool {
    let surge = workload.deployment().map_or(0, |each| each.surge_and_unavailable().0.max(0) as usize);
    spread.is_hard()
        && !spread.constraint.match_label_keys.iter().any(|key| workload.labels().contains_key(key))
        && spread.strangers == 0
        && spread.domains.closed.is_empty()
        && spread.max_skew() < workload.replicas
        && (2..workload.replicas + surge).contains(&spread.domains.usable.len())
        && !(survey.is_starter() && spread.key() == keys::HOSTNAME)
}

/// The first rollout that ends skewed, counting from 1, and each domain's pods after it.
fn trial(survey: &Survey, workload: &Workload, spread: &Spread, rollouts: usize) -> Option<(usize, Vec<usize>)> {
    let mut items = nodes(survey, workload, spread.key());
    items.push(deployment(workload)?);
    let text = json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string();
    let mut run = Run::start(skewlab_manifest::read_text(&text), None).ok()?;
    let restart = format!("kubectl rollout restart deployment trial -n {}", workload.namespace());
    let steps = [skewlab_commands::parse("sleep 1h").ok()?, skewlab_commands::parse(&restart).ok()?];
    for rollout in 1..=rollouts {
        steps.iter().try_for_each(|step| run.play_command("", step)).ok()?;
        let store = run.cluster().store();
        let mut counts = vec![0; spread.domains.usable.len()];
        for pod in store.pods.iter() {
            let domain = store.nodes.named(pod.node.as_ref()?)?.metadata.labels.get(spread.key())?;
            counts[spread.domains.usable.iter().position(|each| each == domain)?] += 1;
        }
        if counts.iter().max()? - counts.iter().min()? > spread.max_skew() {
            return Some((rollout, counts));
        }
    }
    None
}

/// The same number of nodes from each domain, at most, with the room that the other workloads leave.
fn nodes(survey: &Survey, workload: &Workload, key: &Str) -> Vec<Value> {
    let reach = survey.reach(workload);
    let each = MOST_NODES / reach.domains(key, workload.spec()).usable.len().clamp(1, MOST_NODES);
    let (mut taken, requests) = (BTreeMap::<Str, usize>::new(), workload.requests());
    let mut is_taken = |node: &Node| {
        let Some(domain) = node.metadata.labels.get(key) else { return false };
        let count = taken.entry(domain.clone()).or_default();
        *count += 1;
        *count <= each
    };
    let copy = |node: &Rc<Node>| {
        let name = &node.metadata.name;
        let (load, mut room) = (node_load(survey.store, name), node.status.allocatable.clone());
        let own = workload.placed().filter(|(_, on)| *on == name).count();
        (0..own).for_each(|_| add_resources(&mut room, &requests));
        for (resource, left) in &mut room {
            let pods = Quantity::from_units(load.pods.saturating_sub(own) as i64);
            let used = if resource == PODS { pods } else { amount_of(&load.requests, resource) };
            *left = (*left - used).max(Quantity::default());
        }
        let metadata = json!({"name": name, "labels": node.metadata.labels});
        json!({"apiVersion": "v1", "kind": "Node", "metadata": metadata, "status": {"allocatable": room}})
    };
    reach.usable.iter().filter(|node| is_taken(node)).map(copy).collect()
}

/// The Deployment, with only what decides where its pods go.
fn deployment(workload: &Workload) -> Option<Value> {
    let DeploymentSpec { replicas, selector, template, strategy, .. } = &workload.deployment()?.spec;
    // Keys that the workload's pods lack count for nothing, and would count for the trial's.
    let mut constraints = template.spec.topology_spread_constraints.to_vec();
    constraints.iter_mut().for_each(|each| each.match_label_keys.retain(|key| workload.labels().contains_key(key)));
    let requests = workload.requests();
    let spec = json!({
        "containers": [{"name": "main", "image": "main", "resources": {"requests": requests, "limits": requests}}],
        "affinity": template.spec.affinity,
        "topologySpreadConstraints": constraints,
        "terminationGracePeriodSeconds": template.spec.termination_grace_period_seconds,
    });
    let template = json!({"metadata": {"labels": template.metadata.labels}, "spec": spec});
    Some(json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": "trial", "namespace": workload.namespace()},
        "spec": {"replicas": replicas, "selector": selector, "strategy": strategy, "template": template},
    }))
}
