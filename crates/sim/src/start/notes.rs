//! Says what the input lacks, and what in it is not modelled.

use std::{
    cell::LazyCell,
    collections::{BTreeMap, BTreeSet},
};

use skewlab_api::{
    FieldPath, Key, Kind, Object, ObjectId, PODS, PodSpec, RestartPolicy, Str, keda, keys, spelling::closest, timing,
};
use skewlab_manifest::{Diagnostic, Manifests};

use super::Entry;
use crate::{
    aws::fargate,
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
    let has_fargate_profiles = LazyCell::new(|| {
        manifests.documents.iter().any(|it| it.parts(&["fargateProfiles"])["fargateProfiles"].is_array())
    });
    let mut annotation_warnings = BTreeMap::new();
    let (mut passed_over, mut accounts) = (BTreeMap::<Str, usize>::new(), BTreeSet::new());
    for (Entry { object, .. }, document) in entries.iter().filter_map(|entry| Some((entry, entry.document?))) {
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
            Object::Other(_) if manifests.documents[document].is_followed() => {}
            Object::Other(other) if let Some(record) = super::dump_record(other) => {
                super::blind_spots(&record).into_iter().for_each(|(what, _)| world.assume(what));
            }
            Object::Other(other) => *passed_over.entry(other.kind.clone()).or_default() += 1,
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
        for (path, message, hint) in idle_annotations(object, spec, path) {
            let span = manifests.locate(manifests.documents[document].origin, &path);
            annotation_warnings.entry(message.clone()).or_insert(Diagnostic::warning(message).at(span).with_hint(hint));
        }
        let scheduler = &spec.scheduler_name;
        if scheduler == fargate::SCHEDULER {
            if !*has_fargate_profiles {
                warn(
                    "fargate".into(),
                    &format!("{path}.schedulerName"),
                    format!(
                        "{} is for Fargate, whose profiles are not in the input; no new pod gets a Fargate node",
                        meta.key()
                    ),
                    "Add an eksctl ClusterConfig with the cluster's fargateProfiles.",
                );
            }
        } else if !scheduling::scheduler(world).profiles().has(scheduler) {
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
    warnings.extend(annotation_warnings.into_values());
    warnings
}

/// The annotations on a pod's times that have no effect as they are written: where each is, why, and what to do.
fn idle_annotations(object: &Object, spec: &PodSpec, spec_path: &str) -> Vec<(FieldPath, String, String)> {
    let pod_path = format!("{}metadata.annotations", spec_path.trim_end_matches("spec"));
    let on_pod = object.pod_template().map_or(object.meta(), |template| &template.metadata);
    let mut found = Vec::new();
    for key in on_pod.annotations.keys().filter(|key| key.starts_with("skewlab")) {
        let path = FieldPath::from(pod_path.as_str()).field(key.as_str());
        // The names are compared without their prefix, which would make any two of ours look alike.
        let names = timing::ANNOTATIONS.map(|known| known.trim_start_matches("skewlab/"));
        if key == timing::RUNS_FOR && spec.restart_policy == RestartPolicy::Always {
            let message = format!("{key} has no effect under `restartPolicy: Always`, which starts a container again");
            found.push((path, message, "Use a Job, or `restartPolicy: Never` or `OnFailure`.".into()));
        } else if !timing::ANNOTATIONS.contains(&key.as_str())
            && let Some(meant) = closest(key.rsplit('/').next().unwrap_or(key), names)
        {
            found.push((path, format!("Skewlab has no annotation {key}"), format!("Did you mean `skewlab/{meant}`?")));
        }
    }
    let mut above_pod = vec![("metadata.annotations", object.meta())];
    if let Object::CronJob(cron) = object {
        above_pod.push(("spec.jobTemplate.metadata.annotations", &cron.spec.job_template.metadata));
    }
    for (path, meta) in above_pod {
        let is_misplaced = |key: &&str| meta.annotations.contains_key(key) && !on_pod.annotations.contains_key(key);
        for key in timing::ANNOTATIONS.into_iter().filter(is_misplaced) {
            let message = format!("{key} has no effect on a {}, as it is read on pods", object.kind());
            found.push((FieldPath::from(path).field(key), message, format!("Move it to `{pod_path}`.")));
        }
    }
    found
}
