//! What turns the autoscaler on and off, and what is said about flags and annotations.

use super::*;

/// `command` is the container's `command` and `args`.
fn pasted(command: &str) -> Setup {
    let Setup(text) = Setup::workers("", &["idle"]);
    let without_document = text.splitn(3, "---\n").last().unwrap().to_owned();
    Setup(without_document).with(&format!(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: ca, namespace: kube-system}}, spec: {{selector: \
          {{matchLabels: {{app: ca}}}}, template: {{metadata: {{labels: {{app: ca}}}}, spec: {{nodeName: base, containers: \
          [{{name: ca, image: 'registry.example/autoscaling/cluster-autoscaler:v1.34.0', {command}}}]}}}}}}}}"
    ))
}

#[test]
fn a_pasted_deployment_gives_its_flags_however_they_are_written() {
    for command in [
        "command: [./cluster-autoscaler, --v=4, --stderrthreshold=info, --cloud-provider=aws, --scale-down-unneeded-time=1m]",
        "command: [/cluster-autoscaler], args: [--scale-down-unneeded-time, 1m, --logtostderr, -v, '4']",
        "args: [--scale_down_unneeded_time=1m, '--node-group-auto-discovery=asg:tag=a,b']",
        "command: [/bin/sh, -c, 'exec ./cluster-autoscaler --scale-down-unneeded-time=\"1m\"']",
    ] {
        let mut lab = pasted(command).start();
        assert_eq!(lab.warnings(), NONE, "{command}");
        assert_eq!(lab.run("sleep 1m").removed(), ["idle"], "{command}");
    }
}

#[test]
fn it_follows_its_deployment() {
    let mut lab = pasted("args: [--scale-down-enabled=false]").start();
    assert_eq!(lab.run("sleep 1h").keep("idle"), &Keep::ScaleDownOff);
    let patch = r#"[{"op": "replace", "path": "/spec/template/spec/containers/0/args", "value": ["--no-such-flag"]}]"#;
    lab.run(&format!("kubectl -n kube-system patch deployment ca --type=json -p '{patch}'"));
    assert!(matches!(lab.standing("idle"), Standing::Unneeded { .. }));
    assert!(lab.cluster().assumptions().any(|each| each.phrase().english().contains("has no flag --no-such-flag")));

    lab.run("kubectl -n kube-system scale deployment ca --replicas=0");
    assert_eq!((lab.cluster().autoscaler().is_running(), lab.cluster().timers().count()), (false, 0));
    assert_eq!(lab.run("sleep 1h").removed(), NONE);
    lab.run("kubectl -n kube-system scale deployment ca --replicas=1");
    assert_eq!(lab.run("sleep 9m").removed(), NONE);
    assert_eq!(lab.run("sleep 1m").removed(), ["idle"]);
    assert!(!lab.run("kubectl -n kube-system delete deployment ca").cluster().autoscaler().is_running());
}

#[test]
fn kubectl_can_edit_and_delete_the_document() {
    let mut lab = Setup::workers("", &["idle"]).start();
    lab.run(r#"kubectl patch clusterautoscaler default --type=merge -p '{"spec": {"args": ["--nodes=1:5:workers"]}}'"#);
    assert!(matches!(
        lab.standing("idle"),
        Standing::Kept { why: Keep::AtMinimum { .. } | Keep::OthersGoFirst { .. }, .. }
    ));
    assert!(!lab.run("kubectl delete clusterautoscaler default").cluster().autoscaler().is_running());
}

#[test]
fn a_quiet_step_takes_no_time_and_a_change_waits_for_one_scan() {
    let mut lab = Setup::workers("", &["idle"]).start();
    assert_eq!(lab.run("kubectl get nodes").elapsed(), Duration::from_secs(10));
    assert_eq!(lab.run("sleep 3s").run("kubectl label node idle a=b").elapsed(), Duration::from_secs(20));
}

#[test]
fn a_flag_that_does_nothing_here_gets_a_warning() {
    for (flags, expected) in [
        (
            "--scale-down-uneeded-time=1m",
            "has no flag --scale-down-uneeded-time\n  hint: Did you mean --scale-down-unneeded-time?",
        ),
        ("--scale-down-unneeded-time=10", "\"10\" is not a value that Skewlab can use"),
        ("--expander=price", "price does not work on AWS"),
        ("--enable-proactive-scaleup", "--enable-proactive-scaleup is not modelled"),
        ("--scale-down-enabled false", "passes over the argument \"false\""),
        ("--nodes=1:2:nobody", "names nobody, which is not a node group"),
        ("--expander=priority", "there is no ConfigMap cluster-autoscaler-priority-expander"),
    ] {
        let warnings = Setup::workers(flags, &[]).start().warnings();
        assert!(
            matches!(&warnings[..], [only] if only.starts_with("scenario.yaml:2:") && only.contains(expected)),
            "{warnings:?}"
        );
    }
}

#[test]
fn extreme_flags_do_not_break_the_clock() {
    for flags in [
        "--scan-interval=0s --scale-down-unneeded-time=0s --unremovable-node-recheck-timeout=0s",
        "--scan-interval=2000000h --max-graceful-termination-sec=-9223372036854775808",
        "--max-scale-down-parallelism=18446744073709551615 --scale-down-unneeded-time=2000000h --scan-interval=1ms",
    ] {
        let guard = annotation("safe-to-evict", "false");
        let setup = Setup::workers(flags, &["guarded", "plain"]).pod("db-0", "guarded", "1", &guard, "");
        let mut lab = setup.pod("web-0", "plain", "1", "", "").start();
        assert_eq!(lab.run("sleep 2100000h").removed(), ["plain"], "{flags}");
    }
}

#[test]
fn a_malformed_document_is_an_error() {
    for (spec, expected) in [("{flags: []}", "unknown field \"flags\""), ("{args: --v=4}", "not a list of strings")] {
        let text = format!("{{apiVersion: skewlab/v1, kind: ClusterAutoscaler, metadata: {{name: a}}, spec: {spec}}}");
        let errors = Run::start(skewlab_manifest::read_text(&text), None).unwrap_err();
        assert!(errors[0].is_error() && errors[0].message.contains(expected), "{errors:?}");
    }
}

#[test]
fn an_annotation_that_it_will_not_heed_gets_a_warning() {
    let warnings = |name| recorded::play(name, 1).warnings().join("\n");
    assert!(warnings("made-up-unneeded-time-annotation").contains("has no annotation"));
    assert!(warnings("annotation-on-owner-only").contains("Move it to spec.template.metadata.annotations."));
    assert!(warnings("scale-down-disabled").contains("has no effect as a label"));
    assert_eq!(warnings("safe-to-evict-false"), "");
    for (name, value, expected) in
        [("safe-to-evict", "False", "It takes exactly"), ("safe-to-evcit", "false", "Did you mean")]
    {
        let lab = Setup::workers("", &["only"]).pod("web-0", "only", "1", &annotation(name, value), "").start();
        assert!(lab.warnings()[0].contains(expected), "{:?}", lab.warnings());
        assert!(matches!(lab.standing("only"), Standing::Unneeded { .. }));
    }
}
