//! What the plan for a change of a group's zones says of pods.

use skewlab_phrase::Phrase;
use skewlab_view::{Action, Mode};

use crate::Page;

const GROUP: &str = "{apiVersion: skewlab/v1, kind: NodeGroup, metadata: {name: pool},
  spec: {instanceType: m5.large, zones: [us-east-1a, us-east-1b], minSize: 2, desiredSize: 2, maxSize: 2}}";
const IN_B: &str = "nodeSelector: {topology.kubernetes.io/zone: us-east-1b}";

fn pod_spec(cpu: &str, rules: &str) -> String {
    format!("{{containers: [{{name: a, image: a, resources: {{requests: {{cpu: {cpu}}}}}}}], {rules}}}")
}

fn workload(kind: &str, name: &str, replicas: u32, spec: &str) -> String {
    format!(
        "{{apiVersion: apps/v1, kind: {kind}, metadata: {{name: {name}}}, spec: {{replicas: {replicas},
          selector: {{matchLabels: {{app: {name}}}}}, template: {{metadata: {{labels: {{app: {name}}}}}, spec: {spec}}}}}}}"
    )
}

/// What the plan to leave zone b would leave Pending, by the first word of each name, and what it would lose.
fn leaving_b(documents: &[String], mode: Mode) -> (Vec<String>, Vec<String>) {
    let page = Page::open(&format!("{GROUP}\n---\n{}\n", documents.join("\n---\n")));
    let action = Action::SetGroupZones { group: "pool".into(), zones: vec!["us-east-1a".into()] };
    let plan = page.playground.plan(usize::MAX, &action, Some(mode)).unwrap();
    let first_word = |pod: &Phrase| pod.english().split(['-', ':']).next().unwrap().to_owned();
    (plan.pending.iter().map(first_word).collect(), plan.lost.iter().map(Phrase::english).collect())
}

#[test]
fn a_pod_that_would_go_pending_is_named_though_another_would_get_a_node() {
    let documents = [
        workload("Deployment", "pinned", 1, &pod_spec("1500m", IN_B)),
        workload("Deployment", "other", 2, &pod_spec("1500m", "")),
    ];
    for mode in [Mode::Running, Mode::Setup] {
        assert_eq!(leaving_b(&documents, mode), (vec!["pinned".into()], vec![]));
    }
}

#[test]
fn a_pod_that_was_pending_before_is_not_blamed() {
    let huge = workload("Deployment", "huge", 2, &pod_spec("64", ""));
    for mode in [Mode::Running, Mode::Setup] {
        assert_eq!(leaving_b(std::slice::from_ref(&huge), mode), (vec![], vec![]));
        let both = [huge.clone(), workload("Deployment", "pinned", 1, &pod_spec("1", IN_B))];
        assert_eq!(leaving_b(&both, mode), (vec!["pinned".into()], vec![]));
    }
}

#[test]
fn pods_that_nothing_makes_again_are_lost() {
    let bare = format!("{{apiVersion: v1, kind: Pod, metadata: {{name: bare}}, spec: {}}}", pod_spec("100m", IN_B));
    let in_order = workload("StatefulSet", "queue", 3, &pod_spec("100m", IN_B));
    let (pending, lost) = leaving_b(&[bare, in_order], Mode::Running);
    assert_eq!(pending, ["queue"]);
    assert_eq!(lost, ["bare, for good: no controller makes it again", "queue: 2 pods that are not made again"]);
}
