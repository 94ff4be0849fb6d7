//! The kubelet's verdict on a pod that names its node.

use crate::{lab::Lab, timeline::*, write::*};

fn named(name: &str, spec: &str) -> String {
    pod(name, &format!("nodeName: a1, {spec}"))
}

#[test]
fn a_pod_is_rejected_for_the_first_of_its_faults() {
    let port = container("ports: [{containerPort: 80, hostPort: 80}], resources: {requests: {cpu: 2}}");
    for (spec, expected) in [
        (asking("cpu: 2"), "a1"),
        (asking("cpu: 3, memory: 20Gi"), "OutOfcpu@a1"),
        (asking("memory: 20Gi"), "OutOfmemory@a1"),
        ("nodeSelector: {disk: ssd}".into(), "NodeAffinity@a1"),
        (port.clone(), "NodePorts@a1"),
        (container("resources: {limits: {example.com/dongle: 1}}"), "a1"),
        (required("podAntiAffinity", "first", HOST), "a1"),
    ] {
        let node = node_with("a1", "", "unschedulable: true, taints: [{key: gpu, effect: NoSchedule}]");
        assert_eq!(Lab::new(&[node, named("first", &port), named("late", &spec)]).places("late"), expected, "{spec}");
    }
    let lab = Lab::new(&[node("a1"), named("first", &asking("cpu: 2")), named("late", &asking("cpu: 3"))]);
    let why = "Node didn't have enough resource: cpu, requested: 3000, used: 2000, capacity: 4000";
    assert_eq!(lab.pods("late")[0].status.message, format!("Pod was rejected: {why}"));
    assert_eq!(lab.events_of("OutOfcpu"), [why]);
    let tainted = node_with("a1", "", "taints: [{key: gpu, effect: NoExecute}]");
    assert_eq!(Lab::new(&[tainted, named("late", "")]).events_of("TaintToleration").len(), 1);
}

#[test]
fn pressure_keeps_out_all_but_critical_pods_and_memory_pressure_only_the_poorest() {
    let places = |pressure: &str| {
        let conditions = format!("status: {{conditions: [{{type: {pressure}, status: 'True'}}], ");
        let vital = format!("priorityClassName: system-node-critical, {}", container(""));
        let pods = [named("poor", &container("")), named("plain", ""), named("vital", &vital)];
        let lab = Lab::new(&[node("a1").replace("status: {", &conditions), pods.concat()]);
        ["poor", "plain", "vital"].map(|app| lab.places(app))
    };
    assert_eq!(places("MemoryPressure"), ["Evicted@a1", "a1", "a1"]);
    assert_eq!(places("DiskPressure"), ["Evicted@a1", "Evicted@a1", "a1"]);
}

#[test]
fn a_critical_pod_takes_the_room_of_those_that_are_not_guaranteed() {
    let guaranteed = named("sure", &container("resources: {limits: {cpu: 2, memory: 1Gi}}"));
    let vital = named("vital", &format!("priorityClassName: system-node-critical, {}", asking("cpu: 1")));
    let lab = Lab::new(&[
        node("a1"),
        guaranteed,
        named("small", &asking("cpu: 500m")),
        named("large", &asking("cpu: 1500m")),
        vital,
    ]);
    let reasons = ["sure", "small", "large", "vital"].map(|app| lab.pods(app)[0].status.reason.clone());
    assert_eq!(reasons, ["", "", "Preempting", ""]);
}

#[test]
fn an_owner_that_would_be_rejected_for_ever_settles_and_gets_in_when_there_is_room() {
    let web = deployment("web", 1, &format!("nodeName: a1, {}", asking("cpu: 3")));
    let mut lab = Lab::new(&[node("a1"), named("first", &asking("cpu: 2")), web]);
    assert_eq!(lab.places("web"), "OutOfcpu@a1 ".repeat(10) + "Pending@a1");
    assert!(matches!(lab.why_unready("web"), (why, false) if why.contains("didn't have enough resource: cpu")));
    lab.step("kubectl delete pod first");
    assert!(lab.places("web").ends_with("OutOfcpu@a1 a1"));
}

#[test]
fn an_owner_of_pods_for_no_node_does_not_make_a_long_sleep_a_loop() {
    let mut lab = Lab::new(&[node("a1"), deployment("web", 1, "nodeName: absent")]);
    lab.step("sleep 24h");
    assert_eq!((lab.events_of("SuccessfulCreate").len(), lab.places("web").as_str()), (11, "Pending@absent"));
}
