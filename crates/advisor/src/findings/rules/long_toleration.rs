//! A workload's pods tolerate an unreachable or not-ready node for more than ten minutes, or for ever, as a bare
//! `operator: Exists` does. The default is five minutes. When their node dies they stay bound to it for that long, and
//! nothing replaces them.
//!
//! Not reported for pods that could not move anyway: a DaemonSet's, a pod with no owner, and one tied to its node by name
//! or by a local volume.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!       tolerations:
//!       - key: node.kubernetes.io/unreachable
//!         operator: Exists
//!         effect: NoExecute
//!         tolerationSeconds: 3600
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!       tolerations:
//!       - key: node.kubernetes.io/unreachable
//!         operator: Exists
//!         effect: NoExecute
//!         tolerationSeconds: 300
//! ```

use super::prelude::*;

const MOST_SECONDS: i64 = 600;
const DEFAULT_SECONDS: i64 = 300;
const TAINTS: [&str; 2] = [keys::TAINT_UNREACHABLE, keys::TAINT_NOT_READY];

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    let tolerations = &workload.spec().tolerations;
    // Only the first toleration that matches counts (`GetMatchingTolerations`).
    let mut long = Vec::from_iter(TAINTS.into_iter().filter_map(|key| {
        let index = tolerations.iter().position(|each| each.tolerates(&Taint::new(key, TaintEffect::NoExecute)))?;
        tolerations[index].toleration_seconds.is_none_or(|seconds| seconds > MOST_SECONDS).then_some((index, key))
    }));
    long.dedup_by_key(|(index, _)| *index);
    let Some(&(index, taint)) = long.first() else { return };
    if !can_move(survey, workload) {
        return;
    }
    let (list, name) = (workload.in_template("spec.tolerations"), workload.name());
    let (problem, consequence) = match tolerations[index].toleration_seconds {
        Some(seconds) => (
            phrase!("finding-toleration", workload = name, taint = taint, seconds = seconds),
            phrase!("finding-toleration-result", minutes = seconds / 60),
        ),
        None => (
            phrase!("finding-toleration-endless", workload = name, taint = taint),
            phrase!("finding-toleration-endless-result"),
        ),
    };
    let mut edits = Vec::new();
    for &(index, _) in &long {
        let (toleration, path) = (&tolerations[index], list.clone().index(index));
        if toleration.effect.is_some() {
            edits.push(workload.set(path.field("tolerationSeconds"), json!(DEFAULT_SECONDS)));
        } else {
            // Only a NoExecute toleration may have a time, so the other effects need one of their own.
            edits.push(workload.set(path.field("effect"), json!(TaintEffect::NoSchedule)));
        }
    }
    let cost = match long.iter().any(|(index, _)| tolerations[*index].key.is_empty()) {
        true => phrase!("cost-evicted-by-any"),
        false => phrase!("cost-evicted-sooner"),
    };
    let remedy = Remedy::new(phrase!("fix-toleration-seconds"), cost, edits);
    report.on(workload, list.index(index), problem, consequence).cured_by([remedy]);
}

fn can_move(survey: &Survey, workload: &Workload) -> bool {
    let is_local = |claim: Key| {
        let volume = survey.store.claims.get(&claim).and_then(|claim| survey.store.volume_of(claim));
        volume.is_some_and(|volume| volume.required_nodes().is_some() && volume.zones().is_empty())
    };
    !workload.is_fixture()
        && workload.id.kind != Kind::Pod
        && workload.named_node().is_none()
        && !workload.spec().node_selector.contains_key(keys::HOSTNAME)
        && !workload.sample.claims().any(is_local)
}
