//! A workload has several replicas, and its `nodeName`, `nodeSelector`, node affinity, affinity to itself or to a
//! single pod, or one shared disk ties them all to one node or one zone of a cluster that has more. Losing that one
//! takes them all.
//!
//! Not reported for one workload of a set with one in each zone, which is recognized by a shared Service or `app`
//! label.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 3
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!       nodeSelector: {topology.kubernetes.io/zone: us-east-1a}
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 3
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!       nodeSelector: {topology.kubernetes.io/region: us-east-1}
//! ```

use super::prelude::*;
use crate::survey::Term;

const APP_LABELS: [&str; 3] = ["app", "app.kubernetes.io/name", "k8s-app"];

struct Pin {
    key: &'static str,
    value: Str,
    path: FieldPath,
    /// The field or the claim that ties them.
    by: String,
    can_be_removed: bool,
}

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    if !workload.is_replicated() || survey.store.nodes.len() < 2 {
        return;
    }
    let pin =
        by_node_rules(survey, workload).or_else(|| by_affinity(survey, workload)).or_else(|| by_disk(survey, workload));
    let Some(Pin { key, value, path, by, can_be_removed }) = pin else { return };
    if key == keys::ZONE && (survey.zone_count() < 2 || has_sibling_elsewhere(survey, workload, &value)) {
        return;
    }
    let (place, replicas) = (domain(key, &value), workload.replicas);
    let problem =
        phrase!("finding-pinned", workload = workload.name(), replicas = replicas, domain = place.clone(), by = &by);
    let edits = vec![workload.remove(path.clone())];
    let remedy = Remedy::new(phrase!("fix-remove", field = &by), phrase!("cost-any-node"), edits);
    let finding = report.on(workload, path, problem, phrase!("finding-pinned-result", domain = place));
    finding.cured_by(can_be_removed.then_some(remedy));
}

fn by_node_rules(survey: &Survey, workload: &Workload) -> Option<Pin> {
    let spec = workload.spec();
    let is_universal = |key: &&Str| matches!(key.as_str(), "kubernetes.io/os" | "kubernetes.io/arch");
    let selected = spec.node_selector.keys().filter(|key| !is_universal(key));
    let selected = selected.min_by_key(|key| !(is_zone_key(key) || *key == keys::HOSTNAME));
    let (path, by) = match selected {
        _ if workload.named_node().is_some() => (workload.in_template("spec.nodeName"), "nodeName".into()),
        Some(key) => (workload.in_template("spec.nodeSelector").field(key.as_str()), format!("nodeSelector {key}")),
        None => spec
            .required_node_affinity()
            .map(|_| (workload.affinity_path("nodeAffinity", true), "nodeAffinity".into()))?,
    };
    let reach = survey.reach(workload);
    let names_place = selected.is_none_or(|key| is_zone_key(key) || key == keys::HOSTNAME);
    let (key, value) = match (&reach.selected[..], reach.zones.first()) {
        // Karpenter may bring the next node of a pool anywhere.
        _ if reach.is_open_ended && !(names_place && selected.is_some()) => return None,
        ([only], _) if reach.launchable.is_empty() => (keys::HOSTNAME, only.metadata.name.clone()),
        (_, Some(zone)) if reach.zones.len() == 1 && !zone.is_empty() => (keys::ZONE, zone.clone()),
        _ => return None,
    };
    // If the rules leave out no node, it is taints that narrow the choice.
    (reach.selected.len() < survey.store.nodes.len()).then_some(Pin { key, value, path, by, can_be_removed: true })
}

/// The first replica draws the others, or all follow a partner that has a single pod.
fn by_affinity(survey: &Survey, workload: &Workload) -> Option<Pin> {
    let follows_one = |term: &Term| {
        let Some(selector) = &term.term.label_selector else { return false };
        let partners = survey.matching(selector, &|namespace| term.looks_in(namespace, survey.store));
        matches!(partners[..], [only] if survey.replica_range(only).1 == 1 && !only.is_fixture())
    };
    let draws = |term: &Term| term.is_required && !term.repels;
    let mut terms = workload.terms().into_iter().filter(draws);
    let term = terms.find(|term| term.is_about_itself(survey.store) || follows_one(term))?;
    let key = [keys::HOSTNAME, keys::ZONE].into_iter().find(|key| *key == term.term.topology_key)?;
    let held = survey.occupancy(workload, key);
    let value = held.keys().next().filter(|_| held.len() == 1)?;
    Some(Pin { key, value: (*value).clone(), path: term.path, by: "podAffinity".into(), can_be_removed: true })
}

fn by_disk(survey: &Survey, workload: &Workload) -> Option<Pin> {
    let mut volumes = workload.object.as_ref()?.pod_template()?.spec.volumes.iter().enumerate();
    volumes.find_map(|(index, volume)| {
        let claim = workload.sample.claim_of(volume).filter(|_| volume.ephemeral.is_none())?;
        // A StatefulSet's claim template takes the place of a volume of its name.
        let is_shared = workload.pods.iter().all(|pod| pod.claims().any(|each| each == claim));
        let (_, zone) = survey.zonal_disk(&claim).filter(|_| is_shared)?;
        let (path, by) =
            (workload.in_template("spec.volumes").index(index), format!("PersistentVolumeClaim {}", claim.name));
        Some(Pin { key: keys::ZONE, value: zone.into(), path, by, can_be_removed: false })
    })
}

fn has_sibling_elsewhere(survey: &Survey, workload: &Workload, zone: &Str) -> bool {
    let services =
        survey.store.services.in_namespace(workload.namespace()).map(|service| service.spec.selector.clone());
    let apps = APP_LABELS.iter().filter_map(|key| Some(Labels::default().with(*key, workload.labels().value(key)?)));
    let mut shared = services.filter(|labels| !labels.is_empty() && labels.is_subset_of(workload.labels())).chain(apps);
    shared.any(|labels| {
        let siblings = survey.matching(&labels.into(), &|namespace| namespace == workload.namespace());
        let mut pods = siblings.iter().flat_map(|sibling| &sibling.pods);
        pods.any(|pod| survey.node_of(pod).and_then(|node| node.zone()).is_some_and(|other| other != zone))
    })
}
