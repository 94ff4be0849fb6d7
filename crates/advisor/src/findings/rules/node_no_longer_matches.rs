//! A running pod's `nodeSelector` or required node affinity does not match its node, usually because a label changed.
//! These rules are checked only as a pod is placed, so it runs on, and its replacement goes elsewhere or stays Pending.
//!
//! A taint that came later is reported only if it leaves the workload no node at all. Cordons and the taints of a failed
//! node are not.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: v1
//! kind: Pod
//! metadata: {name: web}
//! spec:
//!   containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!   nodeSelector: {disk: ssd}
//! ---
//! apiVersion: v1
//! kind: Node
//! metadata: {name: node-a, labels: {disk: ssd}}
//! status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
//! ---
//! apiVersion: skewlab/v1
//! kind: Scenario
//! spec:
//!   steps:
//!   - kubectl label node node-a disk=nvme --overwrite
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: v1
//! kind: Pod
//! metadata: {name: web}
//! spec:
//!   containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!   nodeSelector: {disk: ssd}
//! ---
//! apiVersion: v1
//! kind: Node
//! metadata: {name: node-a, labels: {disk: ssd}}
//! status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
//! ---
//! apiVersion: skewlab/v1
//! kind: Scenario
//! spec:
//!   steps:
//!   - kubectl label node node-a interface=nvme # keeps the label that the pod needs
//! ```

use super::prelude::*;
use crate::survey::{is_passing, untolerated};

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    if workload.is_fixture() {
        return;
    }
    let has_nowhere = || survey.reach(workload).zones.is_empty() && !survey.reach(workload).is_open_ended;
    for (pod, node) in workload.pods.iter().filter_map(|pod| Some((pod, survey.node_of(pod)?))) {
        let (name, labels) = (&node.metadata.name, &node.metadata.labels);
        let unmet = pod.spec.node_selector.iter().find(|(key, value)| labels.get(key) != Some(value));
        let taint = untolerated(&pod.spec, node).filter(|it| it.effect == TaintEffect::NoSchedule && !is_passing(it));
        let (path, why, remedies) = if let Some((key, value)) = unmet {
            let why = phrase!("finding-node-lacks", node = name, label = format!("{key}={value}"));
            let remedies = [remedies::label_node(name, key, value), Some(remedies::drop_selector(workload, key))];
            (workload.in_template("spec.nodeSelector").field(key.as_str()), why, remedies)
        } else if !pod.spec.selects_node(&node.metadata) {
            let why = phrase!("finding-node-unselected", node = name);
            (workload.affinity_path("nodeAffinity", true), why, [remedies::ease_node_affinity(workload), None])
        } else if let Some(taint) =
            taint.filter(|_| workload.id.kind != Kind::Pod && workload.named_node().is_none() && has_nowhere())
        {
            let why = phrase!("finding-node-tainted", node = name, taint = taint);
            (workload.in_template("spec.tolerations"), why, [Some(remedies::tolerate(workload, taint)), None])
        } else {
            continue;
        };
        let consequence = match has_nowhere() {
            true => phrase!("finding-replacement-pending"),
            false => phrase!("finding-replacement-moves"),
        };
        let problem = phrase!("finding-mismatch", pod = &pod.metadata.name, why = why);
        let finding = report.on(workload, path, problem, consequence);
        finding.pods = vec![pod.key()];
        finding.cured_by(remedies::replace_pods(workload, &[pod])).cured_by(remedies.into_iter().flatten());
        return;
    }
}
