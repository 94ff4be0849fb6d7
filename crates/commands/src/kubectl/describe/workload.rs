//! Describes the kinds that make pods.

use std::rc::Rc;

use serde_json::Value;
use skewlab_api::{
    CompletionMode, CronJob, DaemonSet, Deployment, Job, LabelSelector, ObjectMeta, Pod, PodPhase, ReplicaSet,
    StatefulSet,
    duration::age,
    json::{Json, go_text},
    sorting::Sort,
};
use skewlab_sim::Cluster;

use super::page::{Page, capitalized, date};
use crate::json::{join, or_none, pairs};

impl Page {
    pub fn deployment(&mut self, deployment: &Deployment, json: &Value, cluster: &Cluster) {
        let (spec, status) = (&deployment.spec, &deployment.status);
        self.name(&deployment.metadata);
        self.created(json);
        self.labels_and_annotations(json);
        self.field("Selector", &spec.selector);
        self.line(format!(
            "Replicas:\t{} desired | {} updated | {} total | {} available | {} unavailable",
            spec.replicas,
            status.updated_replicas,
            status.replicas,
            status.available_replicas,
            status.unavailable_replicas
        ));
        self.field("StrategyType", spec.strategy.r#type);
        self.field("MinReadySeconds", spec.min_ready_seconds);
        if let Some((unavailable, surge)) = spec.strategy.max_unavailable().zip(spec.strategy.max_surge()) {
            self.field("RollingUpdateStrategy", format!("{unavailable} max unavailable, {surge} max surge"));
        }
        self.template(&json["spec"]["template"]);
        self.conditions(json);

        let mut sets = cluster.store().owned_by::<ReplicaSet>(&deployment.metadata);
        sets.order_by_key(|set| set.metadata.name.clone());
        let (new, old): (Vec<_>, Vec<_>) = sets.iter().partition(|set| set.has_template(&spec.template));
        let word = |set: &Rc<ReplicaSet>| {
            format!("{} ({}/{} replicas created)", set.metadata.name, set.status.replicas, set.spec.replicas)
        };
        self.field("OldReplicaSets", or_none(join(old.into_iter().map(word), ", ")));
        self.field("NewReplicaSet", or_none(join(new.into_iter().map(word), ", ")));
    }

    pub fn replica_set(&mut self, metadata: &ObjectMeta, selector: &LabelSelector, json: &Value, cluster: &Cluster) {
        self.name(metadata);
        self.field("Selector", selector);
        self.labels_and_annotations(json);
        self.controller(metadata);
        self.field(
            "Replicas",
            format!("{} current / {} desired", json["status"]["replicas"], json["spec"]["replicas"]),
        );
        self.pods(metadata, json, cluster);
        self.conditions(json);
    }

    pub fn stateful_set(&mut self, set: &StatefulSet, json: &Value, cluster: &Cluster) {
        let rolling = &json["spec"]["updateStrategy"]["rollingUpdate"];
        self.name(&set.metadata);
        self.created(json);
        self.field("Selector", &set.spec.selector);
        self.labels_and_annotations(json);
        self.field("Replicas", format!("{} desired | {} total", set.spec.replicas, set.status.replicas));
        self.field("Update Strategy", set.spec.update_strategy.r#type);
        self.optional("  Partition", &rolling["partition"]);
        self.optional("  MaxUnavailable", &rolling["maxUnavailable"]);
        self.pods(&set.metadata, json, cluster);
        self.section("Volume Claims", set.spec.volume_claim_templates.is_empty());
        for template in json["spec"]["volumeClaimTemplates"].items() {
            let (metadata, spec) = (&template["metadata"], &template["spec"]);
            self.field("  Name", metadata["name"].text());
            self.field("  StorageClass", spec["storageClassName"].text());
            self.labels("  Labels", &metadata["labels"]);
            self.labels("  Annotations", &metadata["annotations"]);
            self.field("  Capacity", spec["resources"]["requests"]["storage"].text_or("<default>"));
            self.field("  Access Modes", go_text(&spec["accessModes"]));
        }
    }

    pub fn daemon_set(&mut self, set: &DaemonSet, json: &Value, cluster: &Cluster) {
        let status = &set.status;
        self.name(&set.metadata);
        self.field("Selector", &set.spec.selector);
        self.field("Node-Selector", pairs(&json["spec"]["template"]["spec"]["nodeSelector"]));
        self.labels_and_annotations(json);
        self.line(format!("Desired Number of Nodes Scheduled: {}", status.desired_number_scheduled));
        self.line(format!("Current Number of Nodes Scheduled: {}", status.current_number_scheduled));
        self.line(format!("Number of Nodes Scheduled with Up-to-date Pods: {}", status.updated_number_scheduled));
        self.line(format!("Number of Nodes Scheduled with Available Pods: {}", status.number_available));
        self.line(format!("Number of Nodes Misscheduled: {}", status.number_misscheduled));
        self.pods(&set.metadata, json, cluster);
    }

    pub fn job(&mut self, job: &Job, json: &Value) {
        let (spec, status) = (&json["spec"], &job.status);
        self.name(&job.metadata);
        self.field("Selector", job.spec.selector.clone().unwrap_or_default());
        self.labels_and_annotations(json);
        self.controller(&job.metadata);
        self.optional("Parallelism", &spec["parallelism"]);
        self.field("Completions", spec["completions"].text_or("<unset>"));
        self.optional("Completion Mode", &spec["completionMode"]);
        self.optional("Suspend", &spec["suspend"]);
        self.optional("Backoff Limit", &spec["backoffLimit"]);
        self.optional("TTL Seconds After Finished", &spec["ttlSecondsAfterFinished"]);
        json["status"].get("startTime").inspect(|time| self.field("Start Time", date(time)));
        if let Some((start, end)) = status.start_time.zip(status.completion_time) {
            self.field("Completed At", date(&json["status"]["completionTime"]));
            self.field("Duration", age(end.since(start)));
        }
        spec.get("activeDeadlineSeconds").inspect(|it| self.field("Active Deadline Seconds", format!("{it}s")));
        let ready = status.ready.map(|ready| format!(" ({ready} Ready)")).unwrap_or_default();
        let (active, succeeded, failed) = (status.active, status.succeeded, status.failed);
        self.field("Pods Statuses", format!("{active} Active{ready} / {succeeded} Succeeded / {failed} Failed"));
        if job.spec.completion_mode == Some(CompletionMode::Indexed) {
            self.field("Completed Indexes", or_none(&status.completed_indexes));
        }
        self.template(&spec["template"]);
    }

    pub fn cron_job(&mut self, cron_job: &CronJob, json: &Value) {
        let (spec, status, job) = (&json["spec"], &json["status"], &json["spec"]["jobTemplate"]["spec"]);
        self.name(&cron_job.metadata);
        self.labels_and_annotations(json);
        self.field("Schedule", &cron_job.spec.schedule);
        self.field("Concurrency Policy", spec["concurrencyPolicy"].text());
        self.field("Suspend", capitalized(&spec["suspend"]));
        self.field("Successful Job History Limit", spec["successfulJobsHistoryLimit"].text_or("<unset>"));
        self.field("Failed Job History Limit", spec["failedJobsHistoryLimit"].text_or("<unset>"));
        let deadline = spec.get("startingDeadlineSeconds").map(|seconds| format!("{seconds}s"));
        self.field("Starting Deadline Seconds", deadline.as_deref().unwrap_or("<unset>"));
        let selector = cron_job.spec.job_template.spec.selector.as_ref().map(LabelSelector::to_string);
        self.field("Selector", selector.as_deref().unwrap_or("<unset>"));
        self.field("Parallelism", job["parallelism"].text_or("<unset>"));
        self.field("Completions", job["completions"].text_or("<unset>"));
        self.template(&job["template"]);
        self.field("Last Schedule Time", status.get("lastScheduleTime").map_or("<unset>".to_owned(), date));
        self.field("Active Jobs", or_none(join(status["active"].items().iter().map(|job| job["name"].text()), ", ")));
    }

    /// The count of its pods by phase, and their template.
    fn pods(&mut self, owner: &ObjectMeta, json: &Value, cluster: &Cluster) {
        let pods = cluster.store().owned_by::<Pod>(owner);
        let [running, waiting, succeeded, failed] =
            [PodPhase::Running, PodPhase::Pending, PodPhase::Succeeded, PodPhase::Failed]
                .map(|phase| pods.iter().filter(|pod| pod.status.phase == phase).count());
        self.line(format!(
            "Pods Status:\t{running} Running / {waiting} Waiting / {succeeded} Succeeded / {failed} Failed"
        ));
        self.template(&json["spec"]["template"]);
    }

    fn conditions(&mut self, json: &Value) {
        let conditions = json["status"]["conditions"].items();
        if !conditions.is_empty() {
            self.line("Conditions:");
            self.headers("  ", "Type\tStatus\tReason");
        }
        for condition in conditions {
            let [kind, status, reason] = ["type", "status", "reason"].map(|field| condition[field].text());
            self.line(format!("  {kind} \t{status}\t{reason}"));
        }
    }
}
