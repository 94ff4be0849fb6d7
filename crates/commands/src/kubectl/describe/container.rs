//! Describes containers.

use serde_json::Value;
use skewlab_api::{
    json::{Json, go_text},
    sorting::Sort,
};

use super::page::{Page, capitalized, date};
use crate::json::{join, or_none};

impl Page {
    /// Those of a pod, or with an indent those of a template.
    pub fn containers(&mut self, indent: &str, pod: &Value) {
        let lists = [
            ("Init Containers", "initContainers", "initContainerStatuses"),
            ("Containers", "containers", "containerStatuses"),
        ];
        for (label, field, statuses) in lists.into_iter().filter(|list| !pod["spec"][list.1].is_null()) {
            self.line(format!("{indent}{label}:"));
            for container in pod["spec"][field].items() {
                self.line(format!("  {:.1}{}:", indent, container["name"].text()));
                let status = pod["status"][statuses].items().iter().find(|status| status["name"] == container["name"]);
                self.container(container, status, pod);
            }
        }
    }

    fn container(&mut self, container: &Value, status: Option<&Value>, pod: &Value) {
        status.inspect(|status| self.field("    Container ID", status["containerID"].text()));
        self.field("    Image", container["image"].text());
        status.inspect(|status| self.field("    Image ID", status["imageID"].text()));
        let ports = container["ports"].items();
        for (label, field) in [("Port", "containerPort"), ("Host Port", "hostPort")] {
            let word = |port: &Value| {
                let name = port["name"].as_str().map(|name| format!(" ({name})")).unwrap_or_default();
                format!("{}/{}{name}", port[field].text_or("0"), port["protocol"].text())
            };
            let plural = if ports.len() > 1 { "s" } else { "" };
            self.field(&format!("    {label}{plural}"), or_none(join(ports.iter().map(word), ", ")));
        }
        for (label, words) in [("Command", &container["command"]), ("Args", &container["args"])] {
            if !words.items().is_empty() {
                let lines = join(words.items().iter().map(Json::text), "\n").replace('\n', "\n      ");
                self.line(format!("    {label}:\n      {lines}"));
            }
        }
        if let Some(status) = status {
            self.state("    State", &status["state"]);
            if !status["lastState"]["terminated"].is_null() {
                self.state("    Last State", &status["lastState"]);
            }
            self.field("    Ready", capitalized(&status["ready"]));
            self.field("    Restart Count", status["restartCount"].text_or("0"));
        }
        self.resources("    ", &container["resources"]);
        for kind in ["Liveness", "Readiness", "Startup"] {
            if let Some(settings) = container.get(format!("{}Probe", kind.to_lowercase())) {
                self.field(&format!("    {kind}"), probe(settings));
            }
        }
        self.environment(container, pod);
        self.mounts(container["volumeMounts"].items());
    }

    fn state(&mut self, label: &str, state: &Value) {
        let names = [("Running", "running"), ("Terminated", "terminated")];
        let (name, field) =
            names.into_iter().find(|(_, field)| !state[field].is_null()).unwrap_or(("Waiting", "waiting"));
        let details = &state[field];
        self.field(label, name);
        self.optional("      Reason", &details["reason"]);
        if field == "terminated" {
            self.optional("      Message", &details["message"]);
            self.field("      Exit Code", details["exitCode"].text_or("0"));
        }
        if field != "waiting" {
            self.field("      Started", date(&details["startedAt"]));
        }
        if field == "terminated" {
            self.field("      Finished", date(&details["finishedAt"]));
        }
    }

    pub fn resources(&mut self, indent: &str, resources: &Value) {
        for (label, amounts) in [("Limits", &resources["limits"]), ("Requests", &resources["requests"])] {
            self.amounts(indent, label, amounts);
        }
    }

    pub fn amounts(&mut self, indent: &str, label: &str, amounts: &Value) {
        if amounts.entries().next().is_some() {
            self.line(format!("{indent}{label}:"));
        }
        amounts.entries().for_each(|(name, amount)| self.field(&format!("{indent}  {name}"), amount.text()));
    }

    fn environment(&mut self, container: &Value, pod: &Value) {
        if !container["envFrom"].is_null() {
            self.line("    Environment Variables from:");
        }
        for from in container["envFrom"].items() {
            let (kind, source) =
                from.get("secretRef").map_or(("ConfigMap", &from["configMapRef"]), |it| ("Secret", it));
            let prefix = from["prefix"].as_str().map(|prefix| format!(" with prefix '{prefix}'")).unwrap_or_default();
            self.line(format!(
                "      {}\t{kind}{prefix}\tOptional: {}",
                source["name"].text(),
                source["optional"] == true
            ));
        }
        self.section("    Environment", container["env"].items().is_empty());
        for variable in container["env"].items() {
            self.field(&format!("      {}", variable["name"].text()), variable_value(variable, container, pod));
        }
    }

    fn mounts(&mut self, mounts: &[Value]) {
        self.section("    Mounts", mounts.is_empty());
        let mut mounts: Vec<_> = mounts.iter().collect();
        mounts.order_by_key(|mount| mount["mountPath"].as_str());
        for mount in mounts {
            let access = if mount["readOnly"] == true { "ro" } else { "rw" };
            let inside = mount.get("subPath").map(|path| format!(",path={path}")).unwrap_or_default();
            self.line(format!("      {} from {} ({access}{inside})", mount["mountPath"].text(), mount["name"].text()));
        }
    }
}

fn variable_value(variable: &Value, container: &Value, pod: &Value) -> String {
    let keyed = |source: &Value, place| {
        let (key, name) = (source["key"].text(), source["name"].text());
        format!("<set to the key '{key}' {place} '{name}'>\tOptional: {}", source["optional"] == true)
    };
    match variable["valueFrom"].entries().next().map(|(kind, source)| (kind.as_str(), source)) {
        Some(("secretKeyRef", source)) => keyed(source, "in secret"),
        Some(("configMapKeyRef", source)) => keyed(source, "of config map"),
        Some(("fieldRef", source)) => {
            let path = source["fieldPath"].text();
            let value = path.strip_prefix("metadata.").map(|field| pod["metadata"][field].text()).unwrap_or_default();
            format!("{value} ({}:{path})", source["apiVersion"].text_or("v1"))
        }
        Some(("resourceFieldRef", source)) => {
            let resource = source["resource"].text();
            format!("{} ({resource})", exposed_amount(&resource, &source["divisor"], container))
        }
        _ => variable["value"].text().replace('\n', "\n      \t"),
    }
}

/// What the downward API gives for a resource such as `limits.cpu`.
fn exposed_amount(resource: &str, divisor: &Value, container: &Value) -> String {
    let milli =
        |value: &Value| skewlab_api::Quantity::try_from(value).map_or(0, |amount| amount.milli().unsigned_abs());
    let (side, name) = resource.split_once('.').unwrap_or_default();
    match milli(&container["resources"][side][name]).div_ceil(Some(milli(divisor)).filter(|&d| d > 0).unwrap_or(1000)) {
        0 if side == "limits" => "node allocatable".to_owned(),
        amount => amount.to_string(),
    }
}

fn probe(probe: &Value) -> String {
    let address = |target: &Value| format!("{}:{}", target["host"].text(), target["port"].text());
    let action = if let Some(http) = probe.get("httpGet") {
        let path = http["path"].text();
        let scheme = http["scheme"].text_or("HTTP").to_lowercase();
        format!("http-get {scheme}://{}/{}", address(http), path.strip_prefix('/').unwrap_or(&path))
    } else if let Some(tcp) = probe.get("tcpSocket") {
        format!("tcp-socket {}", address(tcp))
    } else if let Some(grpc) = probe.get("grpc") {
        format!("grpc <pod>:{} {}", grpc["port"], grpc["service"].text())
    } else {
        format!("exec {}", go_text(&probe["exec"]["command"]))
    };
    let [delay, timeout, period, success, failure] =
        ["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"]
            .map(|field| probe[field].text_or("0"));
    format!("{action} delay={delay}s timeout={timeout}s period={period}s #success={success} #failure={failure}")
}
