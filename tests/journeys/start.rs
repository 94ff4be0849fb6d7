//! What happens before the first step, and what is assumed for it.

use skewlab_commands::Run;
use skewlab_manifest::read_text;

use crate::{
    lab::{Lab, check},
    write::*,
};

fn said(parts: &[String]) -> String {
    let diagnostics =
        Run::play(read_text(&parts.concat()), None).map_or_else(|all| all, |run| run.diagnostics().to_vec());
    Vec::from_iter(diagnostics.iter().map(ToString::to_string)).join("\n")
}

#[test]
fn manifests_without_nodes_get_the_starter_cluster() {
    let lab = Lab::new(&[stateful_set("db", 3, &spread("db", ZONE, ""))]);
    assert_eq!(lab.places("db"), "node-a node-b node-c");
    assert!(lab.assumptions().contains("starter cluster"));
    assert!(lab.store().claims.iter().all(|claim| claim.class_name() == "skewlab-default"));
}

#[test]
fn the_starter_class_gives_way_to_a_default_in_the_input() {
    let lab = Lab::new(&[class("Immediate"), claim("data")]);
    assert_eq!(lab.store().claims.iter().next().unwrap().class_name(), "gp3");
}

#[test]
fn a_step_that_makes_a_node_rules_out_the_starter_cluster() {
    let file = serde_json::to_string(&node("a1")).unwrap();
    let scenario = format!(
        "---\n{{apiVersion: skewlab/v1, kind: Scenario, metadata: {{name: s}}, spec: {{steps: [kubectl apply -f n.yaml], files: {{n.yaml: {file}}}}}}}\n"
    );
    check(&[scenario, deployment("web", 2, "")], &[], "web", "a1 a1");
}

#[test]
fn workloads_start_in_file_order_whatever_their_kind_and_wherever_the_nodes_stand() {
    let parts = [deployment("first", 1, &asking("cpu: 3")), pod("second", &asking("cpu: 3")), node("a1")];
    check(&parts, &[], "first", "a1");
    check(&parts, &[], "second", "Pending");
}

#[test]
fn a_class_that_is_named_but_absent_is_absent() {
    let lab = Lab::new(&[stateful_set("db", 1, "").replace("accessModes", "storageClassName: fast, accessModes")]);
    assert_eq!(
        lab.why("db").summary.english(),
        "No node can take it: claim data-db-0 has no volume, as its StorageClass fast does not exist."
    );
    assert!(lab.assumptions().contains("StorageClass fast is named but not in the input"));
}

#[test]
fn an_unknown_scheduler_is_warned_of_and_schedules_nothing() {
    let parts = [node("a1"), deployment("web", 1, "schedulerName: volcano")];
    assert!(said(&parts).contains("warning: the scheduler volcano is not modelled"));
    check(&parts, &[], "web", "Pending");
}

#[test]
fn a_pod_that_admission_refuses_is_an_error_at_its_line() {
    let said = said(&[node("a1"), pod("web", "priorityClassName: gold")]);
    assert!(
        said.starts_with("scenario.yaml:4:") && said.contains("no PriorityClass with name gold was found"),
        "{said}"
    );
}

#[test]
fn a_quota_shows_where_its_pods_would_be() {
    let lab = Lab::new(&[node("a1"), quota("pods: 1"), deployment("web", 2, "")]);
    let [(workload, message)] = &skewlab_advisor::refusals(lab.0.cluster(), lab.store())[..] else {
        panic!("one refusal")
    };
    assert_eq!(workload.key.name, "web");
    assert!(
        message.ends_with("is forbidden: exceeded quota: team, requested: pods=1, used: pods=1, limited: pods=1"),
        "{message}"
    );
}

#[test]
fn chance_decides_which_node_gets_the_daemon_that_a_quota_allows() {
    let parts = [nodes("a1 b1 c1"), quota("pods: 1"), workload("DaemonSet", "agent", "", "")];
    let places: std::collections::BTreeSet<_> =
        (1..=20).map(|seed| Lab::seeded(&parts, seed).places("agent")).collect();
    assert_eq!(Vec::from_iter(places), ["a1", "b1", "c1"]);
}

#[test]
fn too_many_pods_are_refused_before_any_is_made() {
    for kind in ["Deployment", "StatefulSet"] {
        assert!(said(&[workload(kind, "web", "replicas: 2000000000", "")]).contains("limit of 300000 pods"), "{kind}");
    }
}

#[test]
fn an_edit_to_one_workload_leaves_every_pods_name_alone() {
    let names = |value: &str| {
        let spec = format!("containers: [{{name: main, image: nginx, env: [{{name: KEY, value: {value}}}]}}]");
        let lab = Lab::new(&[nodes("a1 b1 c1"), deployment("api", 4, &spec), deployment("web", 2, "")]);
        Vec::from_iter(lab.store().pods.iter().map(|pod| (pod.metadata.name.clone(), pod.node.clone())))
    };
    assert_eq!(names("secret"), names("placeholder"));
}

#[test]
fn a_search_that_stops_early_scores_only_a_hundred_nodes() {
    let config = "---\n{apiVersion: kubescheduler.config.k8s.io/v1, kind: KubeSchedulerConfiguration, percentageOfNodesToScore: 10}\n";
    let fleet: String = (0..150).map(|index| node(&format!("a{index}"))).collect();
    let scored =
        |parts: &[String]| Lab::new(parts).why("web").nodes.iter().filter(|node| !node.scores.is_empty()).count();
    assert_eq!(scored(&[fleet.clone(), pod("web", "")]), 150);
    assert_eq!(scored(&[fleet, pod("web", ""), config.to_owned()]), 100);
}
