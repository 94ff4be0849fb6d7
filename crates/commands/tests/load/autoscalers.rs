//! HorizontalPodAutoscalers, and `sim load`. The recorded stories hold their rules to the real controller.

use crate::{Lab, deployment};

const HALF: &str = "{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}";

fn autoscaler(metrics: &str, more: &str) -> String {
    format!(
        "{{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {{name: web}}, spec: {{maxReplicas: 20, \
          scaleTargetRef: {{apiVersion: apps/v1, kind: Deployment, name: web}}, metrics: [{metrics}], {more}}}}}"
    )
}

#[test]
fn without_a_load_it_holds_its_bounds_and_undoes_a_scale() {
    let mut lab = Lab::start(&[&autoscaler(HALF, "minReplicas: 3"), &deployment("")]);
    assert_eq!((lab.history(), lab.ready()), (vec![(0, 1), (15, 3)], 3));
    assert!(lab.assumes("assumed-no-load"));
    for line in ["kubectl scale deploy web --replicas=1", "kubectl scale deploy web --replicas=30", "sleep 1h"] {
        lab.run(line);
    }
    assert_eq!(lab.sizes(), [1, 3, 1, 3, 30, 20]);
    lab.run("kubectl scale deploy web --replicas=0");
    assert!(lab.run("kubectl describe hpa web").contains("ScalingDisabled"));
    assert_eq!(lab.ready(), 0);
}

#[test]
fn the_way_up_depends_on_whether_there_is_a_behavior() {
    for (more, sizes) in [("", &[1, 4, 8, 16, 20][..]), ("behavior: {}", &[1, 5, 10, 20])] {
        let mut lab = Lab::start(&[&deployment(""), &autoscaler(HALF, more)]);
        lab.run("sim load web cpu=50");
        assert_eq!(lab.sizes(), sizes);
    }
}

#[test]
fn the_way_down_is_a_timer_that_counts_from_the_last_high_proposal_however_long_it_stood() {
    let mut lab = Lab::start(&[&deployment(""), &autoscaler(HALF, "minReplicas: 2")]);
    lab.run("sim load web cpu=2");
    assert_eq!(lab.ready(), 8);
    lab.run("sleep 2h");
    let dropped = lab.0.cluster().now();
    lab.run("sim load web cpu=100m");
    let timer = lab.0.cluster().timers().next().expect("the window is a timer").clone();
    assert_eq!((lab.ready(), timer.due.since(dropped).as_secs(), &*timer.what.id), (8, 300, "timer-hpa-scales"));
    lab.run("sleep 5m");
    assert_eq!((lab.ready(), lab.0.cluster().timers().count()), (2, 0));
}

#[test]
fn a_policy_paces_the_way_down() {
    let behavior =
        "behavior: {scaleDown: {stabilizationWindowSeconds: 0, policies: [{type: Pods, value: 2, periodSeconds: 60}]}}";
    let mut lab = Lab::start(&[&deployment("replicas: 6"), &autoscaler(HALF, behavior)]);
    lab.run("sim load web cpu=100m");
    lab.run("sleep 10m");
    assert_eq!(lab.history(), [(0, 6), (30, 4), (90, 2), (150, 1)]);
}

#[test]
fn pending_pods_keep_it_from_running_away() {
    let node =
        "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 2, memory: 64Gi, pods: 110}}}";
    let mut lab = Lab::start(&[node, &deployment(""), &autoscaler(HALF, "")]);
    lab.run("sim load web cpu=2");
    lab.run("sleep 30m");
    assert_eq!((lab.sizes(), lab.ready()), (vec![1, 4, 8], 4));
}

#[test]
fn a_limit_caps_what_a_pod_can_show_of_the_demand() {
    let limited = deployment("").replace("resources: {", "resources: {limits: {cpu: 500m}, ");
    let mut lab = Lab::start(&[&limited, &autoscaler(HALF, "")]);
    lab.run("sim load web cpu=2");
    assert_eq!(lab.sizes(), [1, 2, 4, 8]);
}

#[test]
fn a_resource_that_the_load_does_not_name_is_idle_and_a_metric_is_missing() {
    let memory = HALF.replace("cpu", "memory");
    let queue = "{type: External, external: {metric: {name: queue}, target: {type: AverageValue, averageValue: 30}}}";
    for (second, last) in [(memory.as_str(), 1), (queue, 8)] {
        let mut lab = Lab::start(&[&deployment(""), &autoscaler(&format!("{HALF}, {second}"), "")]);
        lab.play(&["sim load web cpu=2", "sim load web cpu=100m", "sleep 10m"]);
        assert_eq!(lab.ready(), last, "{second}");
    }
}

#[test]
fn version_one_is_the_same_autoscaler_with_what_its_annotations_hold() {
    let old = r#"{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: web, annotations: {
        autoscaling.alpha.kubernetes.io/metrics: '[{"type":"Pods","pods":{"metricName":"rps","targetAverageValue":"10"}}]',
        autoscaling.alpha.kubernetes.io/behavior: '{"ScaleUp":{"Policies":[{"Type":"Pods","Value":9,"PeriodSeconds":15}]}}'}},
        spec: {maxReplicas: 20, targetCPUUtilizationPercentage: 50, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}"#;
    let mut lab = Lab::start(&[&deployment(""), old]);
    lab.run("sim load web cpu=2 rps=120");
    assert_eq!(lab.sizes(), [1, 10, 12]);
    assert!(lab.run("kubectl get hpa").contains("10/10, cpu: 33%/50%"));
}

#[test]
fn the_peak_is_the_maximum_until_another_load_is_set() {
    let mut lab = Lab::start(&[&deployment(""), &autoscaler(HALF, "")]);
    lab.run("sim load deploy/web peak");
    assert_eq!(lab.sizes(), [1, 20]);
    lab.play(&["sleep 1h", "sim load default/web cpu=1", "sleep 6m"]);
    assert_eq!(lab.sizes(), [1, 20, 4]);
}

#[test]
fn a_load_keeps_the_amounts_that_it_does_not_name_and_shows_in_top() {
    let mut lab = Lab::start(&[&deployment("replicas: 4")]);
    lab.run("sim load web cpu=1 memory=2Gi");
    assert_eq!(lab.run("sim load web cpu=3"), "deployment/web has a load of cpu=3 memory=2Gi\n");
    assert_eq!(lab.run("kubectl top pods").matches("750m         512Mi").count(), 4);
    lab.run("sim load web none");
    assert_eq!(lab.run("kubectl top pods").matches("500m         1024Mi").count(), 4);
}

#[test]
fn a_load_that_can_do_nothing_says_why() {
    let mut lab = Lab::start(&[&deployment(""), &autoscaler(HALF, "")]);
    assert!(
        lab.run("sim load web cpus=2").contains("no autoscaler of deployment/web reads cpus. Its metrics are cpu.")
    );
    assert!(lab.attempt("sim load web -n shop cpu=2").0.contains("there is one with -n default"));
    lab.run("kubectl delete hpa web");
    assert_eq!(
        lab.attempt("sim load web peak"),
        ("error: deployment/web has no autoscaler, and so no maximum\n".into(), true)
    );
    for line in ["sim load web", "sim load web cpu", "sim load web cpu=-1", "sim load web cpu=50%"] {
        assert!(skewlab_commands::parse(line).is_err(), "{line}");
    }
}

#[test]
fn scaling_in_takes_no_heed_of_a_spread() {
    let node = |name: &str, zone: &str| {
        format!(
            "{{apiVersion: v1, kind: Node, metadata: {{name: {name}, labels: {{topology.kubernetes.io/zone: {zone}}}}}, \
              status: {{allocatable: {{cpu: 64, memory: 256Gi, pods: 110}}}}}}"
        )
    };
    let spread = "spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, \
        whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}], containers";
    let nodes = [node("a1", "a"), node("a2", "a"), node("a3", "a"), node("b1", "b")];
    let web = deployment("").replace("spec: {containers", spread);
    let mut lab = Lab::start(&[&nodes.join("\n---\n"), &web, &autoscaler(HALF, "")]);
    lab.play(&["sim load web cpu=1500m", "sim load web cpu=750m", "sleep 6m"]);
    // The pods that share a node go first, and all of zone b's do.
    assert_eq!((lab.ready(), lab.0.cluster().store().pods_on("b1").count()), (3, 0));
}
