//! Nodes and zones that fail, move and come back.

use crate::{
    lab::{Lab, check},
    write::*,
};

const UNREACHABLE: [&str; 2] =
    ["node.kubernetes.io/unreachable:NoSchedule", "node.kubernetes.io/unreachable:NoExecute"];

/// One pod of `app` on `a1`, and an empty node `b1`.
fn one_pod_on_a1(workload: String) -> Lab {
    let mut lab = Lab::new(&[node("a1"), node_with("b1", "", "unschedulable: true"), workload]);
    lab.step("kubectl uncordon b1");
    lab
}

#[test]
fn a_dead_node_is_noticed_after_50_seconds_and_loses_its_pods_300_later() {
    let mut lab = one_pod_on_a1(deployment("web", 1, ""));
    lab.step("sim fail-node a1");
    lab.step("sleep 49");
    assert!(lab.taints("a1").is_empty() && lab.pods("web")[0].is_ready());
    lab.step("sleep 1");
    assert_eq!(lab.taints("a1"), UNREACHABLE);
    assert!(!lab.pods("web")[0].is_ready());
    lab.step("sleep 299");
    assert_eq!(lab.places("web"), "a1");
    lab.step("sleep 1");
    assert_eq!(lab.places("web"), "Terminating@a1 b1");
}

#[test]
fn a_node_that_returns_in_time_keeps_its_pods() {
    let mut lab = one_pod_on_a1(deployment("web", 1, ""));
    let uid = lab.pods("web")[0].metadata.uid.clone();
    for step in ["sim fail-node a1", "sleep 5m", "sim recover a1", "sleep 1h"] {
        lab.step(step);
    }
    assert!(lab.taints("a1").is_empty() && lab.pods("web")[0].is_ready());
    assert_eq!((lab.places("web").as_str(), &lab.pods("web")[0].metadata.uid), ("a1", &uid));
}

#[test]
fn a_stateful_pod_stays_terminating_until_its_node_is_dealt_with() {
    for way_out in [
        "kubectl delete node a1",
        "kubectl taint node a1 node.kubernetes.io/out-of-service=gone:NoExecute",
        "sim recover a1",
    ] {
        let mut lab = one_pod_on_a1(workload("StatefulSet", "db", "replicas: 1", ""));
        for step in ["sim fail-node a1", "sleep 2h", "kubectl cordon a1"] {
            lab.step(step);
        }
        assert_eq!(lab.places("db"), "Terminating@a1");
        lab.step(way_out);
        assert_eq!(lab.places("db"), "b1", "{way_out}");
    }
}

#[test]
fn a_daemon_stays_on_an_unreachable_node() {
    check(
        &[nodes("a1 b1"), workload("DaemonSet", "agent", "", "")],
        &["sim fail-node a1", "sleep 1h"],
        "agent",
        "a1 b1",
    );
}

#[test]
fn a_whole_zone_is_tainted_one_node_every_ten_seconds() {
    let mut lab = Lab::new(&[nodes("a1 a2 a3 b1")]);
    lab.step("sim fail-zone a");
    let tainted = ["sleep 50", "sleep 10", "sleep 10"].map(|step| {
        lab.step(step);
        ["a1", "a2", "a3"].iter().filter(|node| lab.taints(node) == UNREACHABLE).count()
    });
    assert_eq!(tainted, [1, 2, 3]);
}

#[test]
fn nothing_is_evicted_from_a_small_zone_that_is_mostly_down_or_a_cluster_that_is_all_down() {
    let setup = [nodes("a1 a2 a3 a4 b1"), deployment("web", 1, &format!("nodeSelector: {{{HOST}: a1}}"))];
    check(&setup, &["sim fail-node a1", "sim fail-node a2", "sim fail-node a3", "sleep 1h"], "web", "a1");
    check(&setup, &["sim fail-zone a", "sim fail-zone b", "sleep 1h"], "web", "a1");
    check(
        &setup,
        &["sim fail-zone a", "sim fail-zone b", "sleep 1h", "sim recover b", "sleep 6m"],
        "web",
        "Pending Terminating@a1",
    );
}

#[test]
fn a_moved_node_loses_its_pods_whatever_their_budget_and_the_disk_stays_behind() {
    let setup = [
        node("a1"),
        class("WaitForFirstConsumer"),
        budget("db", "maxUnavailable: 0"),
        stateful_set("db", 1, ""),
        workload("DaemonSet", "agent", "", ""),
    ];
    check(&setup, &["sim move-node a1 b"], "db", "Pending");
    check(&setup, &["sim move-node a1 b"], "agent", "a1");
    check(&setup, &["sim move-node a1 b", "sim move-node a1 a"], "db", "a1");
}

#[test]
fn a_jobs_pod_is_replaced_and_counted_as_a_failure() {
    let job = "---\n{apiVersion: batch/v1, kind: Job, metadata: {name: crunch}, spec: {backoffLimit: 1, template: \
               {metadata: {labels: {app: crunch}}, spec: {restartPolicy: Never, containers: [{name: main, image: nginx}]}}}}\n";
    let setup = [node("a1"), job.to_owned()];
    check(&setup, &["sim move-node a1 b"], "crunch", "a1");
    check(&setup, &["sim move-node a1 b", "sim move-node a1 c"], "crunch", "");
}

#[test]
fn a_stuck_rollout_passes_its_deadline_after_ten_minutes() {
    let mut lab = Lab::new(&[node("a1"), deployment("web", 1, "")]);
    lab.step("kubectl set resources deployment web --requests=cpu=9");
    let reason = ["sleep 599", "sleep 1"].map(|step| {
        lab.step(step);
        lab.store().deployments.iter().next().unwrap().status.conditions.find("Progressing").unwrap().reason.clone()
    });
    assert_eq!(reason, ["ReplicaSetUpdated", "ProgressDeadlineExceeded"]);
}

#[test]
fn a_node_that_was_not_ready_becomes_unreachable_even_where_evictions_have_stopped() {
    let mut lab = Lab::new(&[nodes("a1 a2 a3 a4 b1")]);
    lab.step(r#"kubectl patch node a1 --subresource=status -p '{"status":{"conditions":[{"type":"Ready","status":"False"}]}}'"#);
    assert!(lab.taints("a1").contains(&"node.kubernetes.io/not-ready:NoExecute".into()));
    for step in ["sim fail-node a2", "sim fail-node a3", "sleep 1m", "sim fail-node a1", "sleep 50"] {
        lab.step(step);
    }
    assert_eq!((lab.taints("a1"), lab.taints("a2").len()), (UNREACHABLE.map(String::from).to_vec(), 1));
}

#[test]
fn a_selector_on_the_former_name_of_a_nodes_system_still_matches() {
    let setup =
        [node_with("a1", "kubernetes.io/os: linux", ""), pod("old", "nodeSelector: {beta.kubernetes.io/os: linux}")];
    check(&setup, &[], "old", "a1");
}

#[test]
fn a_pod_that_a_finalizer_keeps_fails_when_its_node_is_deleted() {
    let mut lab =
        Lab::new(&[node("a1"), pod("kept", "").replace("name: kept", "name: kept, finalizers: [example.com/hold]")]);
    lab.step("kubectl delete node a1");
    assert!(lab.pods("kept")[0].is_finished());
}
