//! A pod's containers: names, ports, mounts and probes.

use std::collections::BTreeSet;

use super::{At, Problem, names::Format::DnsLabel, resources};

pub(super) const PROTOCOLS: &[&str] = &["SCTP", "TCP", "UDP"];
const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];

pub(super) fn all(spec: At, volumes: &BTreeSet<String>) {
    let (containers, init_containers) = (spec.get("containers"), spec.get("initContainers"));
    if containers.count() == 0 {
        containers.required("").hint("A pod needs at least one container, with a `name` and an `image`.");
    }
    let (mut names, mut host_ports) = (BTreeSet::new(), BTreeSet::new());
    for each in containers.items() {
        container(each, volumes);
        each.get("name").unique(&mut names, each.get("name").text());
    }
    containers.items().for_each(|each| claim_host_ports(each, &mut host_ports));
    for each in init_containers.items() {
        container(each, volumes);
        each.get("name").unique(&mut names, each.get("name").text());
        // Init containers run one at a time, so each has the node's ports to itself.
        claim_host_ports(each, &mut BTreeSet::new());

        for field in PROBES.into_iter().chain(["lifecycle"]).filter_map(|name| each.find(name)) {
            if each.get("restartPolicy").text() != "Always" {
                field.forbidden("may not be set for init containers without restartPolicy=Always");
            }
        }
    }
}

fn container(container: At, volumes: &BTreeSet<String>) {
    container.get("name").is_required_as(DnsLabel);
    if container.get("image").text().is_empty() {
        container.get("image").required("");
    }
    ports(container.get("ports"));
    environment(container.get("env"));
    mounts(container.get("volumeMounts"), volumes);
    container.get("imagePullPolicy").one_of(&["Always", "IfNotPresent", "Never"]);
    resources::of_container(container.get("resources"));
}

pub(super) fn environment(variables: At) {
    for variable in variables.items() {
        if variable.get("name").text().is_empty() {
            variable.get("name").required("");
        }
        if let Some(source) = variable.find("valueFrom").filter(|_| variable.get("value").is_set()) {
            source
                .invalid_as("", "may not be specified when `value` is not empty")
                .hint("Keep `value` or `valueFrom`.");
        }
    }
}

pub(super) fn port_number(port: At) {
    if !(1..=65535).contains(&port.int()) {
        port.invalid_as(port.int(), "must be between 1 and 65535, inclusive").hint("Write a port from 1 to 65535.");
    }
}

fn ports(ports: At) {
    let mut names = BTreeSet::new();
    for port in ports.items() {
        if let Some(name) = port.find("name") {
            port_name(name);
            name.unique(&mut names, name.text());
        }
        match port.get("containerPort") {
            number if number.int() == 0 => _ = number.required(""),
            number => port_number(number),
        }
        port.find("hostPort").map(port_number);
        port.get("protocol").one_of(PROTOCOLS);
    }
}

fn port_name(name: At) {
    let text = name.text();
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    let rules = [
        (text.len() <= 15, "must be no more than 15 characters"),
        (text.chars().all(is_allowed), "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)"),
        (text.contains(|c: char| c.is_ascii_lowercase()), "must contain at least one letter (a-z)"),
        (!text.contains("--"), "must not contain consecutive hyphens"),
        (!text.starts_with('-') && !text.ends_with('-'), "must not begin or end with a hyphen"),
    ];
    for (_, fault) in rules.into_iter().filter(|(holds, _)| !holds) {
        name.invalid(fault).hint("A port's name is short and in lower case, such as `http` or `metrics`.");
    }
}

fn claim_host_ports(container: At, taken: &mut BTreeSet<String>) {
    for port in container.get("ports").items() {
        if let Some(number) = port.find("hostPort") {
            let (protocol, address) = (port.get("protocol").text(), port.get("hostIP").text());
            number.unique(taken, format!("{protocol}/{address}/{}", number.int()));
        }
    }
}

fn mounts(mounts: At, volumes: &BTreeSet<String>) {
    let mut paths = BTreeSet::new();
    for mount in mounts.items() {
        let (name, path) = (mount.get("name"), mount.get("mountPath"));
        if name.text().is_empty() {
            name.required("");
        }
        if !volumes.contains(name.text()) {
            name.report(Problem::NotFound(name.text().into()), "")
                .hint("Name one of the pod's `volumes` or, in a StatefulSet, of its `volumeClaimTemplates`.");
        }
        if path.text().is_empty() {
            path.required("");
        }
        if !paths.insert(path.text()) {
            path.invalid("must be unique").hint("Mount each volume at a path of its own.");
        }
    }
}
