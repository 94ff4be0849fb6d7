//! Each limit refuses by name, and what is only long, such as a sleep, is not refused.

use serde_json::{Value, json};
use skewlab_commands::Run;
use skewlab_manifest::read_text;

use crate::{lab::Lab, write::*};

fn scenario(steps: &[&str], files: Value) -> String {
    format!(
        "---\n{}\n",
        json!({"apiVersion": "skewlab/v1", "kind": "Scenario", "spec": {"steps": steps, "files": files}})
    )
}

#[track_caller]
fn assert_refused(parts: &[String], words: &str) {
    let diagnostics = Run::play(read_text(&parts.concat()), None).map(drop).expect_err("it is past a limit");
    let refusal = diagnostics.into_iter().find(|each| each.is_error()).unwrap().message;
    assert!(refusal.contains(words), "{refusal}");
}

#[test]
fn two_billion_pods_are_refused_from_a_job_or_a_step_too() {
    let job = "---\n{apiVersion: batch/v1, kind: Job, metadata: {name: web}, spec: {parallelism: 2000000000, template: \
               {spec: {restartPolicy: Never, containers: [{name: main, image: nginx}]}}}}\n";
    let scale = |kind| scenario(&[&format!("kubectl scale {kind}/web --replicas=2000000000")], json!({}));
    for text in [
        job.into(),
        deployment("web", 1, "") + &scale("deployment"),
        stateful_set("web", 1, "") + &scale("statefulset"),
    ] {
        assert_refused(&[text], "limit of 300000 pods");
    }
}

#[test]
fn far_more_pods_than_slots_are_refused_before_they_are_made() {
    let three = nodes("a1 b1 c1");
    let group = node_group("zones: [a], minSize: 1, desiredSize: 1, maxSize: 3") + AUTOSCALER;
    let scale = scenario(&["kubectl scale deployment/web --replicas=250000"], json!({}));
    let batch = job("web", "web", "").replace("spec: {template", "spec: {parallelism: 250000, template");
    assert_refused(&[three.clone(), deployment("web", 250_000, "")], "Most are for the Deployment default/web");
    for parts in [
        [three.clone(), deployment("web", 250_000, "")],
        [three.clone(), deployment("web", 250_000, "nodeName: a1")],
        [three.clone(), stateful_set("web", 250_000, "")],
        [three.clone(), batch],
        [three.clone(), deployment("web", 1, "") + &scale],
        [three, deployment("web", 1, "") + &horizontal_autoscaler("web", 250_000, 250_000)],
        [group, deployment("web", 250_000, "")],
    ] {
        assert_refused(
            &parts,
            "250000 pods, and its nodes can have slots for 330: that is past the limit of 50000 pods",
        );
    }
}

#[test]
fn a_number_or_a_time_that_is_too_large_names_its_limit() {
    for (step, limit) in [
        ("sleep 3650000d", "292 years"),
        ("sleep 100000d 100000d", "292 years"),
        ("sleep infinity", "292 years"),
        ("kubectl drain a1 --timeout=99999999h", "292 years"),
        ("kubectl scale deployment/web --replicas=99999999999", "2147483647"),
        ("sim load web cpu=1e30", "9223372036854775807"),
    ] {
        assert_refused(&[node("a1"), scenario(&[step], json!({}))], &format!("limit of {limit}"));
    }
    assert_refused(&[node("a1"), scenario(&["sleep 100000d"; 30], json!({}))], "limit, the end of the year 9999");
    assert_refused(&[node_group("maxSize: 99999999999")], "limit of 4294967295");
    assert_refused(&[cron_job("{}", "").replace("@daily", "@every 99999999h")], "limit of 292 years");
    let annotated = pod("web", "").replace("labels:", "annotations: {skewlab/starts-in: 3650000d}, labels:");
    assert_refused(&[annotated], "limit of 292 years");

    let too_many = read_text(&workload("Deployment", "web", "replicas: 99999999999", ""));
    assert!(too_many.diagnostics[0].hint.as_ref().unwrap().contains("limit of 2147483647"));
}

#[test]
fn anchors_inside_anchors_are_refused_before_they_are_copied() {
    let nested = |depth: usize| format!("{}{}", "&a [".repeat(depth), "]".repeat(depth));
    let thing = |depth| format!("{{apiVersion: example.com/v1, kind: Thing, spec: [{0}, {0}]}}", nested(depth));
    assert!(!read_text(&thing(10)).has_errors());
    assert_refused(&[thing(11)], "anchors lie inside one another past the limit of 10");
}

#[test]
fn terraform_past_a_limit_stops_the_scenario() {
    let output = |value: String| format!("output \"o\" {{\n  value = {value}\n}}\n");
    for (text, limit) in [
        (
            "resource \"aws_iam_user\" \"all\" { count = 2000000000 }".into(),
            "2000 resource instances on main.tf line 1",
        ),
        (output("[".repeat(1000)), "64 nested levels on main.tf line 2"),
        (output(format!("var.x{}", ".a".repeat(1000))), "100 attributes and indexes in a row"),
    ] {
        assert_refused(&[scenario(&["terraform plan"], json!({"main.tf": text}))], &format!("limit of {limit}"));
    }
}

#[test]
fn paths_and_patches_that_multiply_are_stopped() {
    let mut lab = Lab::new(&[node("a1")]);
    let patch = |operations: Vec<Value>| format!("kubectl patch node a1 --type=json -p '{}'", json!(operations));
    let copy = |index| json!({"op": "copy", "from": "/status", "path": format!("/status/a{index}")});
    let sink = [
        json!({"op": "add", "path": "/b", "value": {}}),
        json!({"op": "move", "from": "/status", "path": "/b/a"}),
        json!({"op": "move", "from": "/b", "path": "/status"}),
    ];
    for line in [
        format!("kubectl get nodes -o jsonpath='{{{}}}'", "...".repeat(300)),
        format!("kubectl get nodes -o jsonpath='{}'", "{range ......}".repeat(30)),
        patch((0..60).map(copy).collect()),
        patch(sink.iter().cycle().take(600).cloned().collect()),
    ] {
        let output = lab.step(&line);
        assert!(output.contains("the limit of"), "{output:.300}");
    }
    let doubling = format!("aws eks list-nodegroups --cluster-name c --query '[a]{}'", ".[[],[],[],[]]".repeat(10));
    assert!(skewlab_commands::parse(&doubling).is_err());
}

#[test]
fn an_autoscaler_that_adds_and_removes_a_node_for_ever_names_its_group() {
    // The tag promises a label that the group's nodes do not get, and none stays long enough to show it.
    // The taint keeps off the pods of EKS's add-ons, which would give a node a reason to stay.
    let cloud = "---\n{apiVersion: skewlab/v1, kind: ClusterAutoscaler, metadata: {name: default}, \
        spec: {args: [--scale-down-unneeded-time=0s, --scale-down-delay-after-add=0s]}}\n---\n\
        {apiVersion: eksctl.io/v1alpha5, kind: ClusterConfig, metadata: {name: c, region: us-east-1}, managedNodeGroups: \
        [{name: spare, minSize: 0, desiredCapacity: 0, maxSize: 1, propagateASGTags: true, \
        taints: [{key: gpu, effect: NoSchedule}], tags: {k8s.io/cluster-autoscaler/node-template/label/pool: gpu}}]}\n";
    let train = pod("train", "nodeSelector: {pool: gpu}, tolerations: [{key: gpu, operator: Exists}]");
    let parts = [node("a1"), cloud.into(), train, scenario(&["sleep 100000h"], json!({}))];
    assert_refused(
        &parts,
        "The group spare gains and loses nodes again and again. The pods in the loop are default/train",
    );
}

#[test]
fn years_of_waiting_are_not_polled_through() {
    let mut lab = Lab::new(&[node("a1"), deployment("web", 1, ""), budget("web", "minAvailable: 1")]);
    for step in
        ["sleep 100000h", "kubectl drain a1 --timeout=100000h", "kubectl wait --for=delete pod --all --timeout=100000h"]
    {
        lab.step(step);
        let played = lab.0.played().last().unwrap();
        assert_eq!(played.ended.since(played.began).as_secs() / 3600, 100_000, "{step}");
    }
}
