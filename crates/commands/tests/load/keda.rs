//! KEDA's ScaledObjects.

use crate::{Lab, deployment};

const QUEUE: &str =
    "{type: aws-sqs-queue, name: jobs, metadata: {queueURL: x, queueLength: '10', activationQueueLength: '5'}}";

fn scaled_object(trigger: &str, more: &str) -> String {
    format!(
        "{{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {{name: web}}, \
          spec: {{scaleTargetRef: {{name: web}}, triggers: [{trigger}], {more}}}}}"
    )
}

#[test]
fn a_queue_wakes_its_worker_sizes_it_and_lets_it_sleep_after_the_cool_down() {
    let mut lab = Lab::start(&[&scaled_object(QUEUE, "cooldownPeriod: 120"), &deployment("")]);
    assert!(lab.ready() == 0 && lab.assumes("assumed-keda-idle"));
    lab.run("sim load web jobs=5");
    assert_eq!(lab.ready(), 0);
    lab.run("sim load web jobs=60");
    assert_eq!(lab.sizes(), [1, 0, 1, 4, 6]);
    assert!(lab.run("kubectl get hpa keda-hpa-web").contains("10/10 (avg)"));
    lab.play(&["sim load web jobs=0", "sleep 60s"]);
    assert_eq!(lab.ready(), 6);
    lab.run("sleep 60s");
    assert_eq!(lab.ready(), 0);
}

#[test]
fn a_minimum_holds_and_a_resource_trigger_never_sleeps() {
    assert_eq!(Lab::start(&[&deployment("replicas: 0"), &scaled_object(QUEUE, "minReplicaCount: 3")]).ready(), 3);
    let cpu = "{type: cpu, metricType: Utilization, metadata: {value: '50'}}";
    let mut lab = Lab::start(&[&deployment(""), &scaled_object(cpu, "maxReplicaCount: 5")]);
    assert_eq!(lab.ready(), 1);
    lab.run("sim load web cpu=9");
    assert_eq!(lab.ready(), 5);
}

#[test]
fn an_idle_count_is_below_the_minimum() {
    let mut lab = Lab::start(&[&deployment(""), &scaled_object(QUEUE, "minReplicaCount: 3, idleReplicaCount: 0")]);
    lab.run("sim load web jobs=6");
    assert_eq!(lab.sizes(), [1, 0, 3]);
}

#[test]
fn its_autoscaler_goes_with_it_and_with_a_pause() {
    let mut lab = Lab::start(&[&deployment(""), &scaled_object(QUEUE, "minReplicaCount: 2")]);
    let autoscalers = |lab: &Lab| lab.0.cluster().store().autoscalers.len();
    lab.run("kubectl annotate scaledobject web autoscaling.keda.sh/paused-replicas=5");
    assert_eq!((lab.ready(), autoscalers(&lab)), (5, 0));
    lab.run("kubectl annotate so web autoscaling.keda.sh/paused-replicas-");
    assert_eq!(autoscalers(&lab), 1);
    lab.run("kubectl delete scaledobject web");
    assert_eq!(autoscalers(&lab), 0);
}

#[test]
fn a_trigger_that_is_not_modelled_is_said_and_puts_nothing_to_sleep() {
    let lab =
        Lab::start(&[&deployment("replicas: 2"), &scaled_object("{type: external, metadata: {scalerAddress: x}}", "")]);
    assert!(lab.ready() == 2 && lab.assumes("assumed-keda-trigger"));
}

#[test]
fn a_dump_that_says_active_keeps_its_pods() {
    let active =
        scaled_object(QUEUE, "").replace("spec: {", "status: {conditions: [{type: Active, status: 'True'}]}, spec: {");
    assert_eq!(Lab::start(&[&deployment("replicas: 7"), &active]).ready(), 7);
}

#[test]
fn a_cron_trigger_asks_for_its_replicas_while_its_window_is_open() {
    // The clock starts at midnight in UTC, which is 08:00 here.
    let office =
        "{type: cron, metadata: {timezone: Asia/Taipei, start: 0 9 * * *, end: 0 17 * * *, desiredReplicas: '4'}}";
    let mut lab = Lab::start(&[&deployment(""), &scaled_object(office, "")]);
    let ready_after = ["sleep 55m", "sleep 10m", "sleep 7h", "sleep 2h", "sleep 16h"].map(|line| {
        lab.run(line);
        lab.ready()
    });
    assert_eq!(ready_after, [0, 4, 4, 0, 4]);
}
