//! The trial of each workload's next rollout.

use skewlab_manifest::Severity;

use super::*;

const PORT: &str = "containers: [{name: main, image: nginx, ports: [{containerPort: 80, hostPort: 80}], \
                    resources: {requests: {cpu: 100m}}}]";

fn with_disk(fields: &str) -> String {
    claim("data") + &workload("Deployment", "web", fields, &mounting(&["data"]))
}

/// As Argo's Rollout. `strategy` is `canary` or `blueGreen`, with its fields.
fn rollout(replicas: u32, strategy: &str, spec: &str) -> String {
    let written = workload("Rollout", "web", &format!("replicas: {replicas}, strategy: {{{strategy}}}"), spec);
    written.replace("apps/v1", "argoproj.io/v1alpha1")
}

#[test]
fn a_new_pod_waits_for_the_disk_that_the_old_one_holds() {
    let cures = ["Roll out with the strategy Recreate", "Roll out with maxSurge 0"];
    let parts = [nodes("a1 a2"), retaining_class(), with_disk("")];
    let finding = fires(Rule::RolloutHangs, &parts, "ReadWriteOnce disk of claim data", &cures);
    assert_eq!((finding.severity, finding.assumption), (Severity::Error, None));
    spares(Rule::RolloutHangs, &[nodes("a1 b1"), retaining_class(), with_disk("")]);
    spares(Rule::RolloutHangs, &[nodes("a1 a2"), retaining_class(), with_disk("strategy: {type: Recreate}")]);
    spares(Rule::RolloutHangs, &[nodes("a1 a2"), retaining_class(), stateful_set("db", 2, "")]);

    let on_starter = fires(Rule::RolloutHangs, &[with_disk("")], "ReadWriteOnce", &cures);
    assert!(on_starter.severity == Severity::Notice && on_starter.assumption.is_some());
}

#[test]
fn a_hang_that_a_tie_decides_comes_with_its_odds() {
    // With no requests and a spread rule that counts nothing, the nodes tie.
    let tie = format!(
        "{}, {}, topologySpreadConstraints: [{}]",
        mounting(&["data"]),
        asking(""),
        rule("x", HOST, "ScheduleAnyway", "")
    );
    let tie = tie.replace("requests: {}", "requests: {cpu: 0, memory: 0}");
    let parts = [nodes("a1 a2"), retaining_class(), claim("data"), deployment("web", 1, &tie)];
    let cures = ["Roll out with the strategy Recreate", "Roll out with maxSurge 0"];
    let finding = fires(Rule::RolloutHangs, &parts, "of 20 seeds, such as seed", &cures);
    assert_eq!(finding.severity, Severity::Warning);
    let hangs = |seed: &u64| {
        let mut lab = Lab::seeded(&parts, *seed);
        lab.step("kubectl rollout restart deployment web");
        lab.pods("web").len() == 2
    };
    let hung = Vec::from_iter((1..=20).filter(hangs));
    assert!(finding.problem.english().ends_with(&format!("{} of 20 seeds, such as seed {}.", hung.len(), hung[0])));
}

#[test]
fn a_new_pod_waits_for_a_host_port() {
    let cures = ["Roll out with maxSurge 0", "Remove hostPort", "Add 1 node"];
    fires(Rule::RolloutHangs, &[nodes("a1 b1 c1"), deployment("web", 3, PORT)], "port 80", &cures);
    spares(Rule::RolloutHangs, &[nodes("a1 b1 c1"), deployment("web", 2, PORT)]);
    spares(Rule::RolloutHangs, &[nodes("a1 b1 c1 d1"), deployment("web", 4, PORT)]);
    spares(Rule::RolloutHangs, &[deployment("web", 3, PORT)]);

    let named = [node("a1"), deployment("web", 1, &format!("nodeName: a1, {PORT}"))];
    fires(Rule::RolloutHangs, &named, "kubelet of a1 rejects", &["Roll out with the strategy Recreate", cures[0]]);

    let surging = "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}";
    fires(Rule::RolloutHangs, &[workload("DaemonSet", "web", surging, PORT)], "port 80", &cures[..2]);
    spares(Rule::RolloutHangs, &[workload("DaemonSet", "web", "", PORT)]);
}

#[test]
fn a_new_pod_waits_for_quota_or_room_unless_a_node_can_come() {
    let cures = ["Raise the quota team", "Roll out with maxSurge 0"];
    fires(Rule::RolloutHangs, &[quota("pods: 3"), deployment("web", 3, "")], "never created", &cures);
    spares(Rule::RolloutHangs, &[quota("pods: 4"), deployment("web", 3, "")]);

    let (web, other) = (deployment("web", 2, &asking("cpu: 3")), deployment("api", 2, ""));
    let full = [nodes("a1 b1"), other.clone(), web.clone()];
    let cures = ["Roll out with maxSurge 0", "Add 1 node", "Lower"];
    assert!(fires(Rule::RolloutHangs, &full, "rollout of web hangs", &cures).assumption.is_some());
    assert_eq!(Lab::new(&full).finding_names(), ["rollout-hangs"]);
    spares(Rule::RolloutHangs, &[node_group("minSize: 2, maxSize: 3, zones: [a]"), AUTOSCALER.into(), other, web]);
}

#[test]
fn a_hang_that_has_a_finding_of_its_own_is_reported_once_and_silenced_by_that_name() {
    let web = deployment("web", 3, &required("podAntiAffinity", "web", HOST));
    assert_eq!(Lab::new(&[nodes("a1 b1 c1"), web.clone()]).finding_names(), ["no-room-to-surge"]);
    let silenced = web.replacen("metadata: {", "metadata: {annotations: {skewlab/ignore: no-room-to-surge}, ", 1);
    assert_eq!(Lab::new(&[nodes("a1 b1 c1"), silenced]).finding_names(), [""; 0]);
}

#[test]
fn argos_rollout_is_tried_and_fixed_in_its_own_fields() {
    let canary = [quota("pods: 3"), rollout(3, "canary: {}", "")];
    fires(Rule::RolloutHangs, &canary, "rollout of web hangs", &["Raise the quota", "Roll out with maxSurge 0"]);
    let blue_green = [quota("pods: 4"), rollout(3, "blueGreen: {activeService: web}", "")];
    fires(Rule::RolloutHangs, &blue_green, "rollout of web hangs", &["Raise the quota"]);

    let apart = [nodes("a1 b1 c1"), rollout(3, "canary: {}", &required("podAntiAffinity", "web", HOST))];
    let cures = ["Roll out with maxSurge 0", "Add rollouts-pod-template-hash"];
    fires(Rule::NoRoomToSurge, &apart, "must keep apart", &cures);
    let wrong_key = [nodes("a1 b1 c1"), rollout(6, "canary: {}", &spread("web", ZONE, PER_REVISION))];
    fires(Rule::RolloutCanEndSkewed, &wrong_key, "counts the old pods", &cures[1..]);
}

#[test]
fn a_rollout_that_borrows_its_template_is_mended_where_that_is_written() {
    let borrower = "---\n{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: web}, spec: {replicas: 2, \
                    strategy: {canary: {}}, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}\n";
    let parts = [deployment("web", 0, &asking("")), borrower.into()];
    let finding = fires(Rule::NoRequests, &parts, "neither CPU nor memory", &["Request 100m"]);
    assert_eq!(Lab::new(&parts).finding_names(), ["no-requests"]);
    assert!(Lab::new(&parts).line_of(&finding).starts_with("resources"));
}
