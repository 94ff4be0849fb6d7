//! The words in which placements are explained.

use insta::assert_snapshot;
use serde_json::{Value, json};
use skewlab_advisor::{Fit, Locator, report::Report};
use skewlab_api::Key;
use skewlab_commands::Run;
use skewlab_manifest::read_text;

use crate::{lab::Lab, write::*};

#[test]
fn a_node_lists_every_rule_that_it_fails() {
    let tainted = node_with("a1", "", "taints: [{key: gpu, value: 'yes', effect: NoSchedule}]");
    let lab =
        Lab::new(&[tainted, node("b1"), pod("web", &format!("nodeSelector: {{pool: fast}}, {}", asking("cpu: 8")))]);
    assert_snapshot!(lab.told("web"));
}

#[test]
fn a_placed_pod_is_explained_as_the_cluster_stood_then() {
    let mut lab = Lab::new(&[
        nodes("a1 b1"),
        pod("heavy", &format!("nodeName: a1, {}", asking("cpu: 2, memory: 8Gi"))),
        pod("web", ""),
    ]);
    lab.step("kubectl delete pod heavy");
    lab.step("kubectl cordon b1");
    assert_eq!(
        lab.why("web").summary.english(),
        "b1 scored highest of the 2 nodes that fit: 497 against 447 for a1, mostly for how full its CPU and memory would be."
    );
}

#[test]
fn a_tie_is_called_chance() {
    let lab = Lab::new(&[nodes("a1 b1 c1"), pod("web", "")]);
    assert!(lab.why("web").summary.english().contains("picked by chance from 3 nodes"));
}

#[test]
fn an_earlier_moment_has_its_own_explanation() {
    let mut lab = Lab::new(&[node_with("a1", "", "unschedulable: true"), pod("web", "")]);
    lab.step("kubectl uncordon a1");
    let then =
        skewlab_advisor::explain(lab.0.cluster(), lab.0.played()[0].position, &Key::new("default", "web")).unwrap();
    assert_eq!(then.summary.english(), "Its only possible node, a1, does not fit: it is cordoned.");
    assert_eq!(lab.why("web").summary.english(), "a1 was the only node that fit, so nothing was scored.");
}

#[test]
fn a_gated_pod_names_its_gates() {
    let lab = Lab::new(&[node("a1"), pod("web", "schedulingGates: [{name: example.com/quota}]")]);
    assert_eq!(
        lab.why("web").summary.english(),
        "The scheduler does not look at it until its scheduling gates are removed: example.com/quota."
    );
}

#[test]
fn each_fault_leads_to_its_line_or_to_the_step_that_set_it() {
    let text = "\
apiVersion: v1
kind: Node
metadata: {name: a1}
spec:
  taints:
  - {key: soft, effect: PreferNoSchedule}
  - {key: gpu, effect: NoSchedule}
status: {allocatable: {cpu: 4, pods: 9}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeSelector:
        example.com/pool: fast
      containers:
      - {name: small, image: a, resources: {requests: {cpu: 1}}}
      - {name: large, image: a, resources: {requests: {cpu: 7}}}
";
    let steps =
        scenario(&["kubectl taint node a1 soft-", "kubectl taint node a1 late:NoSchedule", "kubectl cordon a1"]);
    let parts = [text.to_owned(), steps];
    let (lab, text) = (Lab::new(&parts), parts.concat());
    let why = lab.why("web");
    let locator = Locator::new(&lab.0, why.position);
    let line = |fault: &skewlab_advisor::Fault| text.lines().nth(locator.locate(fault.field.as_ref()?)?.line - 1);
    assert_snapshot!(
        Vec::from_iter(why.nodes[0].faults.iter().map(|it| format!("{}\n{}", it.words.english(), line(it).unwrap())))
            .join("\n")
    );
}

#[test]
fn another_pods_anti_affinity_is_traced_to_that_pod() {
    let lab = Lab::new(&[node("a1"), pod("db", &required("podAntiAffinity", "web", HOST)), pod("web", "")]);
    let fault = &lab.why("web").nodes[0].faults[0];
    assert_eq!(fault.words.english(), "the anti-affinity of db keeps this pod away from this node");
    assert_eq!(fault.field.as_ref().unwrap().object.key.name, "db");
}

#[test]
fn pods_that_a_quota_refuses_are_explained_by_their_workload() {
    let over = Lab::new(&[node("a1"), quota("requests.cpu: 250m"), deployment("web", 3, "")]);
    let unsaid = Lab::new(&[node("a1"), quota("limits.memory: 1Gi"), class("Immediate"), stateful_set("db", 1, "")]);
    assert_snapshot!(format!("{}\n{}", over.told_of("web"), unsaid.told_of("db-0")));
    let admitted = Lab::new(&[node("a1"), deployment("web", 1, "")]);
    assert_eq!(Report::of(&admitted.0, "web", false).unwrap().explanation.node.as_deref(), Some("a1"));
}

/// A cluster whose db-0 is Pending for want of room beside its disk, dumped without some kinds.
fn dumped_without(kinds: &str, frozen: bool) -> Value {
    let system = pod("agent", &format!("nodeName: b1, {}", asking("cpu: 4")))
        .replace("labels:", "namespace: kube-system, labels:");
    let csi = "---\n{apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: b1}, spec: {drivers: []}}\n";
    let lab = Lab::new(&[nodes("a1 b1 c1"), csi.into(), system, class("Immediate"), stateful_set("db", 1, "")]);
    let list = lab.store().to_list();
    let is_kept =
        |item: &&Value| !kinds.split(' ').any(|kind| item["kind"] == kind || item["metadata"]["namespace"] == kind);
    let items = Vec::from_iter(list["items"].as_array().unwrap().iter().filter(is_kept));
    let manifests = read_text(&json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string());
    let run = if frozen { Run::frozen(manifests, None) } else { Run::play(manifests, None) }.unwrap();
    Report::of(&run, "db-0", frozen).unwrap().to_json()
}

#[test]
fn a_dump_is_told_what_it_lacks_and_a_whole_one_is_not() {
    for frozen in [true, false] {
        assert_eq!(dumped_without("", frozen)["gaps"], json!([]));
    }
    let cases = [
        ("PersistentVolumeClaim", true),
        ("PersistentVolume", true),
        ("PersistentVolume", false),
        ("kube-system", true),
        ("Node", true),
        ("CSINode", true),
    ];
    assert_snapshot!(String::from_iter(cases.map(|(kinds, frozen)| {
        let told = dumped_without(kinds, frozen);
        format!("without {kinds}, frozen {frozen}: {}\n{:#}\n", told["summary"], told["gaps"])
    })));
}

#[test]
fn a_node_is_crowded_if_only_other_pods_are_in_the_way() {
    let tainted = node_with("c1", "", "taints: [{key: gpu, effect: NoSchedule}]");
    let lab = Lab::new(&[
        nodes("a1 b1"),
        tainted,
        pod("full", &format!("nodeName: b1, {}", asking("cpu: 2"))),
        pod("web", &asking("cpu: 3")),
    ]);
    let fits = skewlab_advisor::fits(lab.0.cluster(), lab.store().log().len(), &lab.pods("web")[0]);
    assert_eq!(fits, [("a1".into(), Fit::Fits), ("b1".into(), Fit::Crowded), ("c1".into(), Fit::Barred)]);
}

#[test]
fn a_pod_that_has_a_node_and_does_not_start_says_what_holds_it() {
    let on = |name, node| pod(name, &format!("nodeSelector: {{{HOST}: {node}}}, {}", mounting(&["data"])));
    let mut lab = Lab::new(&[nodes("a1 a2"), class("Immediate"), claim("data"), on("first", "a1"), on("second", "a2")]);
    let (first, second) = (lab.why("first"), lab.why("second"));
    assert!(first.summary.english().starts_with("a1 was the only node"));
    assert!(second.summary.english().starts_with("It has node a2, and cannot start there: Multi-Attach error"));
    assert!(second.remarks[0].words.english().starts_with("a2 was the only node"));
    lab.step("sim fail-node a2");
    assert!(lab.why("second").summary.english().contains("node a2, which is down"));
    let stray = Lab::new(&[node("a1"), pod("stray", "nodeName: b1")]);
    assert!(stray.why("stray").summary.english().contains("node b1, which is not in the cluster"));
}

#[test]
fn a_claim_that_is_being_deleted_is_not_said_to_lack_a_volume() {
    let web = deployment("web", 1, &mounting(&["data"]));
    let mut lab = Lab::new(&[nodes("a1"), class("Immediate"), claim("data"), web]);
    lab.step("kubectl delete pvc data --wait=false");
    lab.step("kubectl scale deployment/web --replicas=2");
    let pending = lab.pods("web").into_iter().find(|pod| pod.node.is_none()).unwrap();
    let reason = skewlab_advisor::pending_reason(lab.0.cluster(), lab.store().log().len(), &pending);
    assert_eq!(reason.english(), "claim being deleted");
}
