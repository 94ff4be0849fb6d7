//! Hooks of Helm and Argo CD: in rendered output, under `kubectl apply`, and in `helm` steps.

use serde_json::json;

use crate::{lab::Lab, timeline::*, write::*};

fn hook(name: &str, annotations: &str, spec: &str) -> String {
    batch_job(name, "", spec).replacen("metadata: {", &format!("metadata: {{annotations: {{{annotations}}}, "), 1)
}

fn helm_hook(name: &str, events: &str) -> String {
    hook(name, &format!("helm.sh/hook: '{events}'"), "")
}

/// The apps whose pods were made in the start or the last step, in order, with `-` for each that succeeded.
fn course(lab: &Lab) -> String {
    let from = lab.0.played().iter().rev().nth(1).map_or(0, |before| before.position);
    let words = lab.store().log()[from..].iter().filter_map(|change| match change.sides::<skewlab_api::Pod>() {
        (None, Some(pod)) => pod.metadata.labels.value("app"),
        (Some(old), Some(new))
            if old.status.phase != new.status.phase && new.status.phase.to_string() == "Succeeded" =>
        {
            Some("-")
        }
        _ => None,
    });
    Vec::from_iter(words).join(" ")
}

fn with_chart(chart: &[String]) -> Lab {
    let files = json!({"app/templates/all.yaml": chart.concat()});
    Lab::new(&[
        node("a1"),
        format!("---\n{}\n", json!({"apiVersion": "skewlab/v1", "kind": "Scenario", "spec": {"files": files}})),
    ])
}

fn chart() -> Vec<String> {
    vec![
        deployment("web", 1, ""),
        helm_hook("notify", "post-install, post-upgrade"),
        helm_hook("migrate", "pre-install,pre-upgrade"),
        hook(
            "secrets",
            "helm.sh/hook: pre-install, helm.sh/hook-weight: '-5', helm.sh/hook-delete-policy: hook-succeeded",
            "",
        ),
        helm_hook("undo", "pre-rollback"),
        helm_hook("farewell", "pre-delete"),
        annotated(&pod("probe", "restartPolicy: Never"), "helm.sh/hook: test"),
    ]
}

#[test]
fn the_start_is_an_installation_whose_hooks_run_one_at_a_time() {
    let lab = Lab::new(&[node("a1"), chart().concat()]);
    assert_eq!(course(&lab), "secrets - migrate - web notify -");
    assert_eq!([lab.places("secrets"), lab.places("migrate")], ["", "Completed@a1"]);
    assert!(lab.assumptions().contains("do not run: Job undo, Job farewell and Pod probe."));
}

#[test]
fn a_daemon_set_that_is_a_hook_goes_when_its_phase_is_over() {
    let marks = "metadata: {annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}, ";
    let puller = workload("DaemonSet", "puller", "", "").replacen("metadata: {", marks, 1);
    let lab = Lab::new(&[node("a1"), deployment("web", 1, ""), puller, helm_hook("wait", "pre-install")]);
    assert_eq!((course(&lab).as_str(), lab.places("puller").as_str()), ("puller wait - web", ""));
}

#[test]
fn argo_cds_hooks_go_by_phase_and_wave() {
    let argo = |name, phase, wave| {
        hook(name, &format!("argocd.argoproj.io/hook: {phase}, argocd.argoproj.io/sync-wave: '{wave}'"), "")
    };
    let unnamed = argo("smoke", "PostSync", 0).replace("name: smoke", "generateName: smoke-");
    let hooks = [
        unnamed,
        argo("early", "Sync", -1),
        argo("b", "PreSync", 1),
        argo("c", "PreSync", 0),
        argo("x", "SyncFail", 0),
        argo("z", "Skip", 0),
    ];
    assert_eq!(
        course(&Lab::new(&[node("a1"), deployment("web", 1, ""), hooks.concat()])),
        "c - b - early - web smoke -"
    );
}

#[test]
fn a_hook_that_cannot_end_is_a_warning_at_the_start_and_fails_a_release() {
    let chart = [deployment("web", 1, ""), hook("migrate", "helm.sh/hook: pre-install", &asking("cpu: 9"))];
    assert!(remarks(&[node("a1"), chart.concat()]).contains("warning: the hook Job migrate does not run to its end"));
    let mut lab = with_chart(&chart);
    let said = lab.step("helm install app ./app --timeout 1m");
    assert!(said.contains("INSTALLATION FAILED: failed pre-install: timed out waiting for the condition"), "{said}");
    assert_eq!((course(&lab).as_str(), lab.seconds()), ("migrate", 60.0));
    assert!(lab.step("helm list").contains("failed"));
}

#[test]
fn each_helm_command_runs_the_hooks_of_its_occasion() {
    let mut lab = with_chart(&chart());
    for (step, expected) in [
        ("helm install app ./app", "secrets - migrate - web notify -"),
        ("helm upgrade app ./app", "migrate - notify -"),
        ("helm upgrade app ./app --no-hooks", ""),
        ("helm rollback app", "undo -"),
        ("helm test app", "probe -"),
        ("helm uninstall app", "farewell -"),
    ] {
        let said = lab.step(step);
        assert_eq!((course(&lab).as_str(), said.contains("Error")), (expected, false), "{step}: {said}");
    }
    assert_eq!(["web", "secrets", "migrate"].map(|app| lab.places(app)), ["", "", "Completed@a1"]);
}

#[test]
fn kubectl_knows_no_hooks_so_it_creates_them_all_and_they_end() {
    let mut lab = with_chart(&chart());
    lab.step("kubectl apply -f app/templates");
    assert_eq!(course(&lab), "web notify migrate secrets undo farewell probe - - - - - -");
}

#[test]
fn a_run_time_that_is_only_assumed_does_not_time_a_release_out() {
    let work = batch_job("work", "", "");
    let has_failed = [work.clone(), annotated(&work, "skewlab/runs-for: 6m")]
        .map(|job| with_chart(&[job]).step("helm install app ./app --wait --wait-for-jobs").contains("Error"));
    assert_eq!(has_failed, [false, true]);
}
