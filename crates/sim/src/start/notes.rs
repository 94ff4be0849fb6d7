//! Says what the input lacks, and what in it is not modelled.

use std::collections::{BTreeMap, BTreeSet};

use skewlab_api::{FieldPath, Key, Kind, Object, ObjectId, PODS, PodSpec, Str, keda, keys};
use skewlab_manifest::{Diagnostic, Manifests};

use super::Entry;
use crate::{
    scheduling,
    world::{Assumption, World},
};

/// An object's pod spec, and the path to it.
fn pod_spec(object: &Object) -> Option<(&PodSpec, &'static str)> {
    match object {
        Object::Pod(pod) => Some((&pod.spec, "spec")),
        Object::CronJob(_) => Some((&object.pod_template()?.spec, "spec.jobTemplate.spec.template.spec")),
        _ => Some((&object.pod_template()?.spec, "spec.template.spec")),
    }
}

/// Adds to the cluster's assumptions, and returns warnings.
pub(super) fn review(world: &mut World, entries: &[Entry], manifests: &Manifests) -> Vec<Diagnostic> {
    let given: BTreeSet<_> = entries.iter().map(|entry| entry.object.id()).collect();
    let lacks = |kind, key| !given.contains(&ObjectId { kind, key });
    let (mut warnings, mut said) = (Vec::new(), BTreeSet::new());
    let (mut passed_over, mut accounts) = (BTreeMap::<Str, usize>::new(), BTreeSet::new());
    for (Entry { object, is_admitted, .. }, document) in
        entries.iter().filter_map(|entry| Some((entry, entry.document?)))
    {
        // One warning of a sort stands for all the pods of a dump.
        let mut warn = |sort: Str, path: &str, message: String, hint: &str| {
            if said.insert(sort) {
                let span = manifests.locate(manifests.documents[document].origin, &FieldPath::from(path));
                warnings.push(Diagnostic::warning(message).at(span).with_hint(hint));
            }
        };
        let meta = object.meta();
        match object {
            Object::Other(other) if other.api_version == keda::API_VERSION && object.kind().is_scaler() => {}
            Object::Other(other) => *passed_over.entry(other.kind.clone()).or_default() += 1,
            Object::CronJob(_) => world.assume(Assumption::CronJob(meta.key())),
            Object::Node(node) if !node.status.allocatable.contains_key(PODS) => warn(
                "no pod slots".into(),
                "status.allocatable",
                format!("node {} has no pod slots, so nothing can be scheduled on it", meta.name),
                "A real kubelet reports them. Add status.allocatable, such as {cpu: 4, memory: 16Gi, pods: 110}.",
            ),
            Object::Pod(pod) => {
                if let Some(node) = pod.node.as_ref().filter(|node| lacks(Kind::Node, Key::global((*node).clone()))) {
                    let message = format!(
                        "pod {} is on node {node}, which is not in the input; such pods stay where they are",
                        meta.key()
                    );
                    warn(
                        "absent node".into(),
                        "spec.nodeName",
                        message,
                        "Add the output of: kubectl get nodes -o yaml",
                    );
                }
                if let Some(claim) =
                    pod.claims().find(|claim| pod.node.is_some() && lacks(Kind::PersistentVolumeClaim, claim.clone()))
                {
                    let message = format!(
                        "pod {} mounts claim {}, which is not in the input; a replacement for such a pod stays Pending",
                        meta.key(),
                        claim.name
                    );
                    warn(
                        "absent claim".into(),
                        "spec.volumes",
                        message,
                        "Add the output of: kubectl get pvc,pv,sc -A -o yaml",
                    );
                }
            }
            _ => {}
        }
        let Some((spec, path)) = pod_spec(object) else { continue };
        if !spec.node_name.is_empty() || matches!(object, Object::Pod(pod) if pod.node.is_some() && !is_admitted) {
            world.assume(Assumption::KubeletTakesNamedPods);
        }
        let scheduler = &spec.scheduler_name;
        if !scheduling::scheduler(world).profiles().has(scheduler) {
            warn(
                skewlab_api::format_str!("scheduler {scheduler}"),
                &format!("{path}.schedulerName"),
                format!("the scheduler {scheduler} is not modelled, so its pods stay Pending"),
                "If it is a profile of kube-scheduler, add its KubeSchedulerConfiguration. Otherwise remove schedulerName to see what the default scheduler does.",
            );
        }
        let class = &spec.priority_class_name;
        if keys::SYSTEM_PRIORITIES.iter().any(|(name, _)| name == class)
            && lacks(Kind::PriorityClass, Key::global(class.clone()))
        {
            world.assume(Assumption::BuiltInPriorityClass(class.clone()));
        }
        let account =
            spec.rest.get("serviceAccountName").and_then(|name| name.as_str()).filter(|name| *name != "default");
        let account = account.map(|name| meta.sibling(&name.into()));
        accounts.extend(account.filter(|key| {
            let kind = || Kind::Other("ServiceAccount".into());
            lacks(kind(), key.clone())
        }));
    }
    if !accounts.is_empty() {
        world.assume(Assumption::ServiceAccounts(accounts.len()));
    }
    if !passed_over.is_empty() {
        world.assume(Assumption::PassedOver(passed_over.into_iter().collect()));
    }
    warnings
}
