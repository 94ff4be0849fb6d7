//! Describes pods and their templates.

use serde::Deserialize;
use serde_json::Value;
use skewlab_api::{Pod, SpreadConstraint, Timestamp, json::Json, sorting::Sort};

use super::page::{Page, date};
use crate::json::{join, or_none};

impl Page {
    pub fn pod(&mut self, pod: &Pod, json: &Value, now: Timestamp) {
        let (spec, status) = (&json["spec"], &json["status"]);
        self.name(&pod.metadata);
        self.optional("Priority", &spec["priority"]);
        self.optional("Priority Class Name", &spec["priorityClassName"]);
        self.optional("Runtime Class Name", &spec["runtimeClassName"]);
        self.optional("Service Account", &spec["serviceAccountName"]);
        self.list("Node", pod.node.iter().map(|node| format!("{node}/{}", status["hostIP"].text())));
        if pod.status.start_time.is_some() {
            self.field("Start Time", date(&status["startTime"]));
        }
        self.labels_and_annotations(json);
        if pod.metadata.is_deleting() && !pod.is_finished() {
            self.phase(&pod.metadata, pod.status.phase, now);
            let grace = pod.metadata.deletion_grace_period_seconds.unwrap_or(0);
            self.field("Termination Grace Period", format!("{grace}s"));
        } else {
            self.field("Status", pod.status.phase);
        }
        self.optional("Reason", &status["reason"]);
        self.optional("Message", &status["message"]);
        self.optional("SeccompProfile", &spec["securityContext"]["seccompProfile"]["type"]);
        self.field("IP", status["podIP"].text());
        self.section("IPs", status["podIPs"].items().is_empty());
        status["podIPs"].items().iter().for_each(|address| self.field("  IP", address["ip"].text()));
        self.controller(&pod.metadata);
        self.optional("NominatedNodeName", &status["nominatedNodeName"]);
        if pod.spec.resources.is_some() {
            self.line("Resources:");
            self.resources("  ", &spec["resources"]);
        }
        self.containers("", json);
        self.pod_conditions(pod, spec["readinessGates"].items());
        self.volumes("", spec["volumes"].items());
        self.field("QoS Class", pod.status.qos_class.unwrap_or_else(|| pod.spec.qos_class()));
        self.selectors_and_tolerations("", spec);
        self.spread("", spec);
    }

    fn pod_conditions(&mut self, pod: &Pod, gates: &[Value]) {
        let conditions = &pod.status.conditions;
        if !gates.is_empty() {
            self.line("Readiness Gates:\n  Type\tStatus");
        }
        for gate in gates.iter().map(|gate| gate["conditionType"].text()) {
            self.line(format!("  {gate} \t{} ", conditions.find(&gate).map_or("<none>", |found| &found.status)));
        }
        if !conditions.is_empty() {
            self.line("Conditions:\n  Type\tStatus");
        }
        conditions.iter().for_each(|condition| self.line(format!("  {} \t{} ", condition.r#type, condition.status)));
    }

    pub fn template(&mut self, template: &Value) {
        let (metadata, spec) = (&template["metadata"], &template["spec"]);
        self.line("Pod Template:");
        self.labels("  Labels", &metadata["labels"]);
        if !metadata["annotations"].is_null() {
            self.annotations("  Annotations", &metadata["annotations"]);
        }
        self.optional("  Service Account", &spec["serviceAccountName"]);
        self.containers("  ", template);
        self.volumes("  ", spec["volumes"].items());
        self.spread("  ", spec);
        self.optional("  Priority Class Name", &spec["priorityClassName"]);
        self.selectors_and_tolerations("  ", spec);
    }

    fn selectors_and_tolerations(&mut self, indent: &str, spec: &Value) {
        self.labels(&format!("{indent}Node-Selectors"), &spec["nodeSelector"]);
        self.list(&format!("{indent}Tolerations"), spec["tolerations"].items().iter().map(toleration));
    }

    fn spread(&mut self, indent: &str, spec: &Value) {
        let mut rules = Vec::<SpreadConstraint>::deserialize(&spec["topologySpreadConstraints"]).unwrap_or_default();
        rules.order_by(|a, b| a.topology_key.cmp(&b.topology_key));
        let word = |rule: &SpreadConstraint| {
            let SpreadConstraint { topology_key, when_unsatisfiable, max_skew, .. } = rule;
            let selector = rule.label_selector.iter().map(|selector| format!(" for selector {}", or_none(selector)));
            format!("{topology_key}:{when_unsatisfiable} when max skew {max_skew} is exceeded{}", join(selector, ""))
        };
        if !rules.is_empty() {
            self.list(&format!("{indent}Topology Spread Constraints"), rules.iter().map(word));
        }
    }
}

fn toleration(toleration: &Value) -> String {
    let part = |before, field: &str, after| match toleration[field].text() {
        text if text.is_empty() => text,
        text => format!("{before}{text}{after}"),
    };
    let taint = part("", "key", "") + &part("=", "value", "") + &part(":", "effect", "");
    let operator = if toleration["operator"] == "Exists" { " op=Exists" } else { "" };
    format!("{taint}{operator}{}", part(" for ", "tolerationSeconds", "s")).trim_start().to_owned()
}
