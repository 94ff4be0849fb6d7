//! Scale-down.

use skewlab_sim::autoscaler::Blocker;

use super::*;

#[test]
fn removal_is_a_timer_that_falls_on_a_scan() {
    let mut lab = Setup::workers("", &["idle"]).start();
    let now = lab.cluster().now();
    assert!(matches!(lab.standing("idle"), Standing::Unneeded { due, pods: 0, .. } if *due == now.plus_seconds(600)));
    let timers: Vec<_> = lab.cluster().timers().map(|timer| (timer.object.key.name.as_str(), timer.due)).collect();
    assert_eq!(timers, [("idle", now.plus_seconds(600))]);
    let taints = &lab.cluster().store().nodes.named("idle").unwrap().spec.taints;
    assert_eq!(taints[0].key, "DeletionCandidateOfClusterAutoscaler");
    assert_eq!(lab.run("sleep 599s").removed(), NONE);
    assert_eq!(lab.run("sleep 1s").removal_times(), [10 + 600 + 5]);
}

#[test]
fn an_earlier_moment_can_be_looked_up() {
    let mut lab = Setup::workers("", &["idle"]).start();
    lab.run(&format!("kubectl annotate node idle {CA}/scale-down-disabled=true"));
    lab.run(&format!("kubectl annotate node idle {CA}/scale-down-disabled-")).run("sleep 1h");
    let at = |step: &skewlab_commands::Played| lab.cluster().autoscaler().node("idle", step.position, step.ended);
    let standings: Vec<_> = lab.0.played().iter().map(at).collect();
    let [Some(Standing::Unneeded { .. }), Some(Standing::Kept { why, .. }), Some(Standing::Unneeded { .. }), None] =
        standings[..]
    else {
        panic!("{standings:?}")
    };
    assert_eq!(*why, Keep::Annotated);
}

#[test]
fn one_busy_scan_restarts_the_clock() {
    let pinned = "nodeSelector: {kubernetes.io/hostname: idle}";
    let mut lab = Setup::workers("", &["idle"]).deployment("job", 0, "3", pinned).start();
    lab.run("sleep 9m").run("kubectl scale deployment job --replicas=1");
    assert_eq!(lab.keep("idle"), &Keep::Busy { resource: "cpu", share: 0.75, threshold: 0.5 });
    assert!(lab.cluster().store().nodes.named("idle").unwrap().spec.taints.is_empty());
    assert_eq!(lab.run("kubectl scale deployment job --replicas=0").run("sleep 9m").removed(), NONE);
    assert_eq!(lab.run("sleep 1m").removed(), ["idle"]);
}

/// kubernetes/autoscaler#4664.
#[test]
fn a_kept_node_names_its_pod_and_the_annotation_that_frees_it() {
    let volumes = "volumes: [{name: tmp, emptyDir: {}}, {name: logs, hostPath: {path: /var/log}}]";
    let mut lab = Setup::workers("", &["local"]).pod("web-0", "local", "1", "", volumes).start();
    let standing = lab.run("sleep 100000h").standing("local").clone();
    let by = Blocker::LocalStorage { volumes: vec!["tmp".into(), "logs".into()] };
    assert_eq!(
        standing,
        Standing::Kept { why: Keep::Blocked { pod: Key::new("default", "web-0"), by }, recheck: None }
    );
    let annotate = |names| format!("kubectl annotate --overwrite pod web-0 '{CA}/safe-to-evict-local-volumes={names}'");
    assert_eq!(lab.run(&annotate("tmp, logs")).run("sleep 1h").removed(), NONE);
    assert_eq!(lab.run(&annotate("tmp,logs")).run("sleep 16m").removed(), ["local"]);
}

#[test]
fn a_blocked_node_is_rechecked_every_five_minutes_however_long_nothing_happens() {
    let guard = annotation("safe-to-evict", "false");
    let mut lab = Setup::workers("", &["guarded"]).pod("db-0", "guarded", "1", &guard, "").start();
    assert_eq!(lab.cluster().timers().count(), 0);
    lab.run("sleep 1000h1m").run(&format!("kubectl annotate pod db-0 {CA}/safe-to-evict-"));
    assert!(matches!(lab.standing("guarded"), Standing::Kept { recheck: Some(_), .. }));
    // The first scan, the recheck after the change, the unneeded time and the taint's delay; then the pod stops.
    let evicted = 10 + 3_600_000 + 300 + 600 + 5;
    let removed = lab.run("sleep 1h").removal_times()[0];
    assert!((evicted..=evicted + 1).contains(&removed), "{removed}");
}

#[test]
fn a_system_pod_protects_its_node_for_an_hour() {
    let mut lab = Setup::workers("", &["system"]).pod("dns-0", "system", "1", "namespace: kube-system", "").start();
    assert_eq!(lab.run("sleep 69m").removed(), NONE);
    assert_eq!(lab.run("sleep 2m").removed(), ["system"]);
}

#[test]
fn owners_are_judged_by_kind_and_size() {
    let outcome = |flags, kind: &str| {
        let Setup(text) = Setup::workers(flags, &["only"]).pod("web-0", "only", "1", "", "");
        match Setup(text.replace("apps/v1, kind: ReplicaSet", kind)).start().standing("only") {
            Standing::Unneeded { .. } => "unneeded",
            Standing::Kept { why: Keep::Blocked { by: Blocker::CustomController { .. }, .. }, .. } => {
                "custom controller"
            }
            Standing::Kept { why: Keep::Blocked { by: Blocker::TooFewReplicas { .. }, .. }, .. } => "too few replicas",
            other => panic!("{other:?}"),
        }
    };
    let rollout = "argoproj.io/v1alpha1, kind: Rollout";
    assert_eq!(outcome("", rollout), "custom controller");
    assert_eq!(outcome("--skip-nodes-with-custom-controller-pods=false", rollout), "unneeded");
    assert_eq!(outcome("", "batch/v1, kind: Job"), "unneeded");
    assert_eq!(outcome("--min-replica-count=2", "apps/v1, kind: ReplicaSet"), "too few replicas");
}

#[test]
fn expendable_pods_neither_count_nor_block() {
    let mut lab = Setup::workers("", &["only"])
        .with("{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: filler}, value: -11}")
        .pod("filler-0", "only", "4", &annotation("safe-to-evict", "false"), "priorityClassName: filler")
        .start();
    assert_eq!(lab.run("sleep 11m").events("ScaleDownEmpty")[0], "Scale-down: removing empty node \"only\"");
}

#[test]
fn ignored_daemons_leave_both_sides_of_the_fraction() {
    let setup = |flags, cpu| {
        Setup::workers(flags, &["only"]).workload("DaemonSet", "agent", "", "2", "").pod("web-0", "only", cpu, "", "")
    };
    let ignore = "--ignore-daemonsets-utilization";
    assert!(matches!(setup("", "1").start().standing("only"), Standing::Kept { why: Keep::Busy { .. }, .. }));
    assert!(matches!(setup(ignore, "1").start().standing("only"), Standing::Unneeded { .. }));
    assert_eq!(
        setup(ignore, "1500m").start().keep("only"),
        &Keep::Busy { resource: "cpu", share: 0.75, threshold: 0.5 }
    );
}

#[test]
fn a_gpu_node_counts_only_its_gpus() {
    let Setup(text) = Setup::workers("", &["gpu"]).pod("web-0", "gpu", "4", "", "");
    let lab = Setup(text.replace("cpu: 4, memory: 16Gi", "nvidia.com/gpu: 1, cpu: 4, memory: 16Gi")).start();
    assert!(matches!(lab.standing("gpu"), Standing::Unneeded { .. }));
}

#[test]
fn a_budget_blocks_or_lets_one_node_go_at_a_time() {
    let setup = |rule| {
        let setup = Setup::workers("", &["one", "two"]).budget("web", rule);
        setup.pod("web-0", "one", "1", "", "").pod("web-1", "two", "1", "", "")
    };
    assert_eq!(setup("minAvailable: 2").start().run("sleep 1h").removed(), NONE);
    let mut lab = setup("minAvailable: 1").start();
    assert_eq!(lab.run("sleep 11m").removed().len(), 1);
    assert_eq!(lab.run("sleep 20m").removed().len(), 2);
}

#[test]
fn the_first_scan_does_not_catch_the_pods_of_the_start_still_starting() {
    let setup = Setup::workers("--scan-interval=100ms", &["only"]).budget("web", "maxUnavailable: 1");
    assert!(matches!(setup.pod("web-0", "only", "1", "", "").start().standing("only"), Standing::Unneeded { .. }));
}

#[test]
fn safe_to_evict_does_not_get_past_a_budget() {
    let free = annotation("safe-to-evict", "true");
    let mut lab =
        Setup::workers("", &["only"]).budget("web", "minAvailable: 1").pod("web-0", "only", "1", &free, "").start();
    assert_eq!(lab.run("sleep 11m").standing("only"), &Standing::Removing);
    lab.run("sleep 100000h");
    assert!(matches!(lab.keep("only"), Keep::Blocked { by: Blocker::EvictionRefused, .. }));
    let spec = &lab.cluster().store().nodes.named("only").unwrap().spec;
    assert!(!spec.unschedulable && spec.taints.is_empty());
    assert_eq!(lab.run("kubectl delete pdb web").run("sleep 11m").removed(), ["only"]);
}

#[test]
fn two_nodes_cannot_both_count_on_each_other() {
    let setup =
        Setup::with_flags("").group("workers", 0, 5, "").node("one", "workers", "a").node("two", "workers", "a");
    let setup = setup.pod("web-0", "one", "1", "", "").pod("web-1", "two", "1", "", "");
    let gone: Vec<_> = (1..=8).map(|seed| setup.start_with_seed(seed).run("sleep 2h").removed().join("+")).collect();
    assert_eq!(std::collections::BTreeSet::from_iter(gone), ["one", "two"].map(String::from).into());
}

#[test]
fn a_drained_node_still_counts_as_a_spread_domain() {
    let spread = "topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, \
                  whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]";
    let setup = Setup::with_flags("").group("in-a", 0, 5, "").group("in-b", 0, 5, "zones: [us-east-1b]");
    let mut lab = setup.node("a", "in-a", "a").node("b", "in-b", "b").deployment("web", 2, "1", spread).start();
    assert_eq!(lab.run("sleep 1h").removed(), NONE);
    assert!(matches!(lab.standing("a"), Standing::Kept { why: Keep::NowhereToGo { .. }, .. }));
}

#[test]
fn only_as_many_count_down_as_the_minimum_lets_go() {
    let setup = Setup::with_flags("").group("workers", 2, 5, "");
    let mut lab = ["x", "u", "z"].iter().fold(setup, |setup, name| setup.node(name, "workers", "a")).start();
    let doomed: Vec<_> =
        ["x", "u", "z"].into_iter().filter(|name| matches!(lab.standing(name), Standing::Unneeded { .. })).collect();
    assert_eq!(doomed.len(), 1);
    assert_eq!(lab.run("sleep 1h").removed(), doomed);
}

#[test]
fn ten_empty_nodes_go_at_once_and_drains_go_one_by_one() {
    let names: Vec<_> = (0..12).map(|index| format!("n{index}")).collect();
    let Setup(text) = Setup::workers("", &names.iter().map(String::as_str).collect::<Vec<_>>());
    let times = Setup(text.replace("maxSize: 10", "maxSize: 20")).start().run("sleep 11m").removal_times();
    assert_eq!(times, [[615; 10].as_slice(), &[625; 2]].concat());

    let two = |flags| Setup::workers(flags, &["x", "u"]).pod("a-0", "x", "1", "", "").pod("b-0", "u", "1", "", "");
    let gap = |flags| {
        let times = two(flags).start().run("sleep 1h").removal_times();
        (times[1] - times[0] + 1) / 10 * 10
    };
    assert_eq!([gap("--max-drain-parallelism=2"), gap(""), gap("--scale-down-delay-after-delete=5m")], [0, 10, 300]);
}

#[test]
fn a_cool_down_covers_all_groups_unless_it_is_local() {
    let removal = |flags| {
        let setup = Setup::workers(flags, &["idle"]).group("batch", 0, 1, "labels: {role: batch}");
        let mut lab = setup.deployment("job", 0, "3", "nodeSelector: {role: batch}").start();
        lab.run("sleep 5m").run("kubectl scale deployment job --replicas=1");
        let Standing::Unneeded { due, cooling_down, .. } = *lab.standing("idle") else { panic!() };
        let time = lab.run("sleep 1h").cluster().cloud().removals()[0].time;
        assert_eq!(time, due.plus_seconds(5));
        (lab.removal_times()[0], cooling_down)
    };
    assert_eq!(removal(""), (320 + 600 + 5, true));
    assert_eq!(removal("--scale-down-delay-type-local"), (10 + 600 + 5, false));
}

#[test]
fn a_pod_that_lands_before_the_taint_takes_hold_calls_the_removal_off() {
    let mut lab = Setup::workers("--node-delete-delay-after-taint=5m", &["idle"])
        .deployment("late", 0, "1", "nodeName: idle")
        .start();
    lab.run("sleep 11m").run("kubectl scale deployment late --replicas=1").run("sleep 5m");
    assert_eq!(lab.removed(), NONE);
    assert!(lab.events("ScaleDownFailed")[0].starts_with("node is not empty"));
}

#[test]
fn nothing_happens_while_most_nodes_are_unready() {
    let mut lab = Setup::workers("--scale-down-unneeded-time=2m", &["v", "w", "x", "u"])
        .group("other", 0, 1, "zones: [us-east-1b]")
        .node("sound", "other", "b")
        .start();
    lab.run("sim fail-zone us-east-1a").run("sleep 4m");
    assert_eq!((lab.keep("sound"), lab.removed().len()), (&Keep::ClusterUnhealthy, 0));
}

/// aws/containers-roadmap#1453.
#[test]
fn the_group_and_not_the_autoscaler_ends_a_protected_node_to_even_out_its_zones() {
    let guard = annotation("safe-to-evict", "false");
    let mut lab = Setup::with_flags("")
        .group("workers", 0, 5, "zones: [us-east-1a, us-east-1b]")
        .node("a1", "workers", "a")
        .node("a2", "workers", "a")
        .node("idle", "workers", "b")
        .pod("job-0", "a1", "3", &guard, "")
        .pod("job-1", "a2", "3", &guard, "")
        .start();
    lab.run("sleep 15m");
    let removals: Vec<_> = lab.cluster().cloud().removals().iter().map(|each| (&each.node[..1], each.by)).collect();
    assert_eq!(removals, [("i", Remover::Autoscaler), ("a", Remover::AutoScalingGroup)]);
}
