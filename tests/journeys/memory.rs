//! Limits, OOM kills and the kubelet's evictions.

use skewlab_api::QosClass;

use crate::{lab::Lab, write::*};

fn sized(resources: &str) -> String {
    format!("containers: [{{name: main, image: nginx, resources: {{{resources}}}}}]")
}

#[test]
fn limits_decide_the_class_of_service_and_play_no_part_in_placement() {
    let pods = [
        ("none", ""),
        ("some", "requests: {memory: 1Gi}, limits: {memory: 900Gi}"),
        ("all", "limits: {cpu: 1, memory: 1Gi}"),
    ];
    let lab = Lab::new(&[node("a1"), pods.map(|(name, resources)| pod(name, &sized(resources))).concat()]);
    let classes = pods.map(|(name, _)| lab.pods(name)[0].status.qos_class.unwrap());
    assert_eq!(classes, [QosClass::BestEffort, QosClass::Burstable, QosClass::Guaranteed]);
    assert_eq!(lab.places("some"), "a1");
}

#[test]
fn a_pod_past_its_limit_is_killed_and_restarted_in_place() {
    let mut lab = Lab::new(&[node("a1"), pod("hog", &sized("limits: {memory: 1Gi}"))]);
    lab.step("sim use-memory hog 1Gi");
    assert_eq!(lab.pods("hog")[0].status.container_statuses[0].restart_count, 0);
    lab.step("sim use-memory hog 1025Mi");
    let hog = &lab.pods("hog")[0];
    let container = &hog.status.container_statuses[0];
    assert_eq!(
        (container.restart_count, container.last_state.terminated.as_ref().unwrap().reason.as_str()),
        (1, "OOMKilled")
    );
    assert!(hog.is_ready() && lab.taints("a1").is_empty());
}

#[test]
fn a_pod_that_never_restarts_fails_when_it_is_killed() {
    let mut lab =
        Lab::new(&[node("a1"), pod("hog", &format!("restartPolicy: Never, {}", sized("limits: {memory: 1Gi}")))]);
    lab.step("sim use-memory hog 2Gi");
    assert_eq!(lab.places("hog"), "OOMKilled@a1");
}

#[test]
fn the_kubelet_evicts_pods_above_their_requests_by_priority_then_by_excess() {
    let pods = [("modest", ""), ("small", ""), ("large", ""), ("vital", "priorityClassName: gold")];
    let pods = pods.map(|(name, spec)| pod(name, &format!("{}, {spec}", asking("memory: 1Gi"))));
    let mut lab = Lab::new(&[node("a1"), priority("gold", 100), pods.concat()]);
    let survivors = |lab: &Lab| {
        Vec::from_iter(lab.store().pods.iter().filter(|pod| pod.is_active()).map(|pod| pod.metadata.name.clone()))
    };
    for step in ["sim use-memory small 2Gi", "sim use-memory large 4Gi", "sim use-memory vital 9Gi"] {
        lab.step(step);
    }
    assert_eq!(survivors(&lab).len(), 4);
    lab.step("sim use-memory vital 10Gi");
    assert_eq!(survivors(&lab), ["modest", "small", "vital"]);
    assert_eq!(lab.pods("large")[0].status.reason, "Evicted");
    lab.step("sim use-memory vital 16Gi");
    assert_eq!(survivors(&lab), ["modest"]);
}

#[test]
fn memory_pressure_keeps_new_pods_off_for_five_minutes() {
    let mut lab = Lab::new(&[node("a1"), deployment("web", 1, "")]);
    let name = lab.pods("web")[0].metadata.name.clone();
    lab.step(&format!("sim use-memory {name} 17Gi"));
    lab.step("sleep 299");
    assert_eq!(lab.taints("a1"), ["node.kubernetes.io/memory-pressure:NoSchedule"]);
    assert_eq!(lab.pods("web").iter().filter(|pod| pod.node.is_none()).count(), 1);
    lab.step("sleep 1");
    assert!(lab.taints("a1").is_empty() && lab.pods("web").iter().any(|pod| pod.is_ready()));
}
