//! An annotation that is meant for Cluster Autoscaler does nothing: it is on the workload and not on its pod template, it
//! is written as a label, its name is made up or misspelt, its value is not exactly `"true"` or `"false"`, or it is
//! `safe-to-evict: "false"` on a DaemonSet's pods. The autoscaler removes the node as if it were not there.
//!
//! It is reported whether or not the input has an autoscaler. A misplaced copy of an annotation that is also in the right
//! place is not.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata:
//!   name: web
//!   annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "false"} # not on the pods
//! spec:
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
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
//!     metadata:
//!       labels: {app: web}
//!       annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "false"}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//! ```

use skewlab_sim::autoscaler::{Flaw, SAFE_TO_EVICT, flaw, is_addressed_to_autoscaler};

use super::prelude::*;

/// Metadata that the autoscaler might read.
struct Holder<'a> {
    object: &'a ObjectId,
    meta: &'a ObjectMeta,
    path: FieldPath,
    kind: &'a str,
    /// The metadata of the object's pods, and its path.
    pods: Option<(&'a ObjectMeta, FieldPath)>,
}

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    for workload in survey.judged() {
        let (object, template) = (&workload.id, workload.object.as_ref().and_then(Object::pod_template));
        let (meta, path) =
            (template.map_or(&workload.sample.metadata, |it| &it.metadata), workload.in_template("metadata"));
        if let Some(owner) = workload.object.as_ref().filter(|_| template.is_some()) {
            let (kind, pods) = (object.kind.name(), Some((meta, path.clone())));
            if let Object::CronJob(cron) = owner {
                let (meta, path) = (&cron.spec.job_template.metadata, "spec.jobTemplate.metadata".into());
                judge(&Holder { object, meta, path, kind: "Job", pods: pods.clone() }, report);
            }
            judge(&Holder { object, meta: owner.meta(), path: "metadata".into(), kind, pods }, report);
        }
        judge(&Holder { object, meta, path, kind: "Pod", pods: None }, report);
    }
    for found in
        [Kind::Node, Kind::Namespace, Kind::PodDisruptionBudget].iter().flat_map(|kind| survey.store.list(kind))
    {
        let object = &found.id();
        judge(
            &Holder { object, meta: found.meta(), path: "metadata".into(), kind: object.kind.name(), pods: None },
            report,
        );
    }
}

fn judge(holder: &Holder, report: &mut Report) {
    for (map, entries) in [("annotations", &holder.meta.annotations), ("labels", &holder.meta.labels)] {
        for (key, value) in entries.iter().filter(|(key, _)| is_addressed_to_autoscaler(key)) {
            let path = holder.path.clone().field(map).field(key.as_str());
            let Some((problem, better)) = diagnose(holder, key, value, map == "labels") else { continue };
            let remove = Edit::Remove(holder.object.clone(), path.clone());
            let remedy = match better {
                Some((place, value)) => {
                    let title = phrase!("fix-annotation", field = &place, value = &value);
                    let is_elsewhere = place != path;
                    let edits = [Edit::Set(holder.object.clone(), place, json!(value))];
                    let edits = edits.into_iter().chain(is_elsewhere.then_some(remove)).collect();
                    Remedy::new(title, phrase!("cost-annotation-works"), edits)
                }
                None => Remedy::new(phrase!("fix-remove", field = key), phrase!("cost-not-protected"), vec![remove]),
            };
            report.add(holder.object, path, problem, phrase!("finding-annotation-result")).cured_by([remedy]);
        }
    }
}

/// What is wrong, and the place and value at which the annotation would work.
fn diagnose(
    holder: &Holder,
    key: &Str,
    value: &Str,
    is_label: bool,
) -> Option<(skewlab_phrase::Phrase, Option<(FieldPath, String)>)> {
    let is_daemon = holder.object.kind == Kind::DaemonSet;
    let (readers, readers_path) = holder.pods.clone().unwrap_or((holder.meta, holder.path.clone()));
    let reader = if holder.pods.is_some() { "Pod" } else { holder.kind };
    let at = |key: &str, value: &str| {
        let works = flaw(key, value, false, reader).is_none() && !(is_daemon && key == SAFE_TO_EVICT);
        works.then(|| (readers_path.clone().field("annotations").field(key), value.to_owned()))
    };
    Some(match flaw(key, value, is_label, holder.kind) {
        None if is_daemon && key == SAFE_TO_EVICT && value == "false" => {
            (phrase!("finding-annotation-daemon", key = key), None)
        }
        None => return None,
        Some(Flaw::IsLabel | Flaw::Misplaced { .. })
            if readers.annotations.get(key) == Some(value) && at(key, value).is_some() =>
        {
            return None;
        }
        Some(Flaw::IsLabel) => (phrase!("finding-annotation-label", key = key), at(key, value)),
        Some(Flaw::Misplaced { reader }) => {
            (phrase!("finding-annotation-misplaced", key = key, holder = holder.kind, reader = reader), at(key, value))
        }
        Some(Flaw::Unknown { meant }) => {
            let problem = phrase!("finding-annotation-unknown", key = key, nearest = meant.unwrap_or("none"));
            (problem, meant.and_then(|meant| at(meant, value)))
        }
        Some(Flaw::Value { .. }) => (
            phrase!("finding-annotation-value", key = key, value = value),
            at(key, &value.to_lowercase().replace(' ', "")),
        ),
    })
}
