//! The words in which placements are explained.

use skewlab_api::Key;

use crate::{lab::Lab, write::*};

#[test]
fn a_node_lists_every_rule_that_it_fails() {
    let tainted = node_with("a1", "", "taints: [{key: gpu, value: 'yes', effect: NoSchedule}]");
    let lab =
        Lab::new(&[tainted, node("b1"), pod("web", &format!("nodeSelector: {{pool: fast}}, {}", asking("cpu: 8")))]);
    let why = lab.why("web");
    assert_eq!(why.summary, "It asks for 8 CPU; the largest node has 4 CPU.");
    assert_eq!(why.nodes[1].name, "a1");
    assert_eq!(
        why.nodes[1].reasons,
        [
            "It has the taint gpu=yes:NoSchedule, which the pod does not tolerate.",
            "The nodeSelector wants pool=fast, and it has no such label.",
            "The pod asks for 8 CPU, and it has only 4 CPU in all.",
        ]
    );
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
        lab.why("web").summary,
        "b1 scored highest of the 2 nodes that fit: 497 against 447 for a1, mostly for how full its CPU and memory would be."
    );
}

#[test]
fn a_tie_is_called_chance() {
    let lab = Lab::new(&[nodes("a1 b1 c1"), pod("web", "")]);
    assert!(lab.why("web").summary.contains("picked by chance from 3 nodes"));
}

#[test]
fn an_earlier_moment_has_its_own_explanation() {
    let mut lab = Lab::new(&[node_with("a1", "", "unschedulable: true"), pod("web", "")]);
    lab.step("kubectl uncordon a1");
    let then =
        skewlab_advisor::explain(lab.0.cluster(), lab.0.played()[0].position, &Key::new("default", "web")).unwrap();
    assert_eq!(then.summary, "Its only possible node, a1, does not fit. It is cordoned.");
    assert_eq!(lab.why("web").summary, "a1 was the only node that fit, so nothing was scored.");
}

#[test]
fn a_gated_pod_names_its_gates() {
    let lab = Lab::new(&[node("a1"), pod("web", "schedulingGates: [{name: example.com/quota}]")]);
    assert_eq!(
        lab.why("web").summary,
        "The scheduler does not look at it until its scheduling gates are removed: example.com/quota."
    );
}
