//! The output of `kubectl get -o json`, whole or in part, pasted back in.

use serde_json::{Value, json};
use skewlab_api::{Str, Timestamp};

use crate::{lab::Lab, write::*};

fn original() -> Lab {
    let web = format!("priorityClassName: gold, {}", spread("web", ZONE, "matchLabelKeys: [pod-template-hash]"));
    let workloads = [deployment("web", 3, &web), stateful_set("db", 2, ""), workload("DaemonSet", "agent", "", "")];
    let mut lab =
        Lab::new(&[nodes("a1 b1 c1"), class("WaitForFirstConsumer"), priority("gold", 10), workloads.concat()]);
    for step in
        ["kubectl set image deployment/web main=nginx:2", "kubectl set image statefulset/db main=nginx:2", "sleep 72h"]
    {
        lab.step(step);
    }
    lab
}

/// The original's objects of these kinds, under another seed.
fn pasted(kinds: &str) -> Lab {
    dump_of(&original(), kinds)
}

fn dump_of(lab: &Lab, kinds: &str) -> Lab {
    let list = lab.store().to_list();
    let wanted = |item: &&Value| kinds.split(' ').any(|kind| item["kind"] == kind);
    let items: Vec<_> = list["items"].as_array().unwrap().iter().filter(wanted).collect();
    Lab::seeded(&[json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string()], 7)
}

fn pods(lab: &Lab) -> Vec<(Str, Option<Str>)> {
    lab.store().pods.iter().map(|pod| (pod.metadata.uid.clone(), pod.node.clone())).collect()
}

const STORAGE: &str = "PersistentVolumeClaim PersistentVolume StorageClass";

#[test]
fn no_pod_is_doubled_moved_or_replaced_whichever_owners_are_there() {
    for owners in [
        "",
        "Deployment StatefulSet DaemonSet",
        "ReplicaSet",
        "Deployment ReplicaSet StatefulSet DaemonSet ControllerRevision",
    ] {
        assert_eq!(pods(&pasted(&format!("Node Pod {STORAGE} {owners}"))), pods(&original()), "{owners}");
    }
}

#[test]
fn pods_without_owners_are_replaced_and_a_daemons_only_on_its_node() {
    let mut lab = pasted(&format!("Node Pod {STORAGE}"));
    let before = lab.places("db");
    lab.step("kubectl delete pods --all");
    assert_eq!([lab.places("web"), lab.places("agent"), lab.places("db")], ["a1 b1 c1", "a1 b1 c1", &before]);
    assert!(pods(&lab).iter().all(|pod| !pods(&original()).contains(pod)));
    lab.step("kubectl delete node c1");
    assert_eq!((lab.shape("web"), lab.places("agent").as_str()), (vec![2, 1], "a1 b1"));
}

#[test]
fn a_pod_below_the_partition_keeps_a_template_that_only_pods_show() {
    let mut canary = original();
    canary.step(r#"kubectl patch sts db -p '{"spec":{"updateStrategy":{"rollingUpdate":{"partition":1}}}}'"#);
    canary.step("kubectl set image statefulset/db main=nginx:3");
    let mut lab = dump_of(&canary, &format!("Node Pod StatefulSet {STORAGE}"));
    assert!(lab.assumptions().contains("StatefulSet default/db has pods of a revision"), "{}", lab.assumptions());
    let images = "kubectl get pods -l app=db -o jsonpath={.items[*].spec.containers[0].image}";
    lab.step("kubectl delete pods -l app=db");
    assert_eq!(lab.step(images), "nginx:2 nginx:3");
    lab.step("kubectl rollout undo statefulset/db");
    assert_eq!((lab.step(images).as_str(), lab.places("db")), ("nginx:2 nginx:2", canary.places("db")));
}

#[test]
fn a_claim_without_its_volume_stays_in_its_pods_zone() {
    let mut lab = pasted("Node Pod PersistentVolumeClaim");
    assert!(lab.assumptions().contains("The volume of claim default/data-db-0 is not in the input"));
    let node = lab.pods("db")[0].node.clone().unwrap();
    lab.step(&format!("sim move-node {node} z"));
    assert!(lab.places("db").starts_with("Pending"));
}

#[test]
fn a_bound_volume_without_its_claim_is_not_reclaimed() {
    assert_eq!(pasted("Node PersistentVolume").store().volumes.len(), 2);
}

#[test]
fn what_a_dump_lacks_is_said() {
    let lab = pasted("Pod");
    let said = Vec::from_iter(lab.0.diagnostics().iter().map(ToString::to_string)).concat();
    assert!(said.contains("kubectl get nodes") && said.contains("kubectl get pvc"), "{said}");
}

#[test]
fn the_clock_starts_at_the_newest_timestamp() {
    let pod = pod("web", "").replace("name: web,", "name: web, creationTimestamp: '2031-05-06T07:08:09Z',");
    assert_eq!(Lab::new(&[node("a1"), pod]).0.played()[0].began, "2031-05-06T07:08:09Z".parse::<Timestamp>().unwrap());
}

#[test]
fn a_mirror_pod_comes_back_under_its_name_on_its_node() {
    let mirror = pod("etcd", "nodeName: a1")
        .replace("name: etcd,", "name: etcd, uid: u1, annotations: {kubernetes.io/config.mirror: x},");
    let mut lab = Lab::new(&[nodes("a1 b1"), mirror]);
    lab.step("kubectl delete pod etcd");
    assert_eq!(lab.places("etcd"), "a1");
    assert_ne!(lab.pods("etcd")[0].metadata.uid, "u1");
}
