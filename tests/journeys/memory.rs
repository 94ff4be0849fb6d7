//! Limits, OOM kills and the kubelet's evictions.

use skewlab_api::{Pod, PodPhase, QosClass};
use skewlab_commands::pod_status;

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

#[test]
fn a_container_that_is_killed_again_and_again_waits_ever_longer_until_it_has_run_for_ten_minutes() {
    let mut lab = Lab::new(&[node("a1"), pod("hog", &sized("limits: {memory: 1Gi}"))]);
    let mut seconds_down = |pause: &str| {
        lab.step(&format!("sleep {pause}"));
        lab.step("sim use-memory hog 2Gi");
        let step = lab.0.played().last().unwrap();
        step.ended.since(step.began).as_secs() / 10 * 10
    };
    assert_eq!(["0", "0", "9m", "0", "0", "0", "0", "10m"].map(&mut seconds_down), [0, 10, 20, 40, 80, 160, 300, 0]);
    let pods = lab.store().log().iter().filter_map(|change| change.sides::<Pod>().1);
    assert!(pods.map(|pod| pod_status(pod)).any(|status| status == "CrashLoopBackOff"));
}

#[test]
fn a_pod_that_never_restarts_runs_on_while_it_has_another_container() {
    let container = |name, limit| format!("{{name: {name}, image: nginx, resources: {{limits: {{memory: {limit}}}}}}}");
    let spec =
        format!("restartPolicy: Never, containers: [{}, {}]", container("side", "1Gi"), container("main", "2Gi"));
    let mut lab = Lab::new(&[node("a1"), pod("hog", &spec)]);
    let states = ["sim use-memory hog 4Gi"; 2].map(|step| {
        lab.step(step);
        let hog = &lab.pods("hog")[0];
        let ended = hog.status.container_statuses.iter().filter(|each| each.state.terminated.is_some());
        (hog.status.phase, hog.is_ready(), ended.map(|each| each.name.as_str()).collect::<String>())
    });
    assert_eq!(states, [(PodPhase::Running, false, "main".into()), (PodPhase::Failed, false, "sidemain".into())]);
}

#[test]
fn restarts_count_toward_the_backoff_limit_of_a_job_that_restarts_on_failure() {
    let job = format!(
        "---\n{{apiVersion: batch/v1, kind: Job, metadata: {{name: crunch}}, spec: {{backoffLimit: 2, template: \
         {{metadata: {{labels: {{app: crunch}}}}, spec: {{restartPolicy: OnFailure, {}}}}}}}}}\n",
        sized("limits: {memory: 1Gi}")
    );
    let mut lab = Lab::new(&[node("a1"), job]);
    let kill = format!("sim use-memory {} 2Gi", lab.pods("crunch")[0].metadata.name);
    let has_failed = [(); 2].map(|()| {
        lab.step(&kill);
        lab.store().jobs.iter().all(|job| job.status.conditions.holds("Failed"))
    });
    assert_eq!((has_failed, lab.places("crunch").as_str()), ([false, true], ""));
}

#[test]
fn an_eviction_blames_one_container_with_its_own_figures() {
    let container = |name| format!("{{name: {name}, image: nginx, resources: {{requests: {{memory: 1Gi}}}}}}");
    let mut lab = Lab::new(&[node("a1"), pod("hog", &format!("containers: [{}, {}]", container("a"), container("b")))]);
    lab.step("sim use-memory hog 17Gi");
    assert!(lab.pods("hog")[0].status.message.contains("Container a was using 16Gi, request is 1Gi"));
}
