//! Jobs run to their end.

use crate::{lab::Lab, timeline::*, write::*};

fn status(lab: &mut Lab) -> String {
    lab.step("kubectl get job work -o jsonpath='{.status.succeeded}/{.status.failed} {.status.conditions[*].reason}'")
}

#[test]
fn a_jobs_pod_runs_five_minutes_unless_it_says_otherwise() {
    for (fields, annotations, expected) in [
        ("", "", "0 1/1 Running, 300 0/1 Completed"),
        ("", "skewlab/runs-for: 2h", "0 1/1 Running, 7200 0/1 Completed"),
        ("", "skewlab/runs-for: forever", "0 1/1 Running"),
        ("command: [sh, -c, 'date; sleep 40']", "", "0 1/1 Running, 40 0/1 Completed"),
        ("command: [sh, -c, 'sleep 40; ./migrate']", "", "0 1/1 Running, 300 0/1 Completed"),
        ("command: [sleep, infinity]", "", "0 1/1 Running"),
    ] {
        let mut lab = Lab::new(&[node("a1"), annotated(&batch_job("work", "", &container(fields)), annotations)]);
        assert_eq!(lab.places("work"), "a1");
        lab.step("sleep 3h");
        assert_eq!(lab.life_of("work"), expected, "{fields} {annotations}");
    }
}

#[test]
fn a_finished_pod_gives_back_its_room_and_quota_and_its_sidecar_stops() {
    let spec = format!("initContainers: [{{name: proxy, image: envoy, restartPolicy: Always}}], {}", asking("cpu: 3"));
    let mut lab = Lab::new(&[
        node("a1"),
        quota("pods: 2"),
        batch_job("work", "", &spec),
        deployment("web", 2, &asking("cpu: 2")),
    ]);
    assert_eq!(lab.places("web"), "Pending");
    assert!(lab.step("kubectl wait --for=condition=complete job/work --timeout=6m").contains("condition met"));
    assert_eq!(lab.places("web"), "a1 a1");
    assert!(lab.step("kubectl get pods -l app=work").contains("0/2     Completed"));
}

#[test]
fn a_job_runs_no_more_pods_than_it_is_owed() {
    let mut lab = Lab::new(&[node("a1"), batch_job("work", "completions: 5, parallelism: 3", "")]);
    let active = ["sleep 0", "sleep 5m", "sleep 6m"].map(|step| {
        lab.step(step);
        lab.pods("work").iter().filter(|pod| pod.is_active()).count()
    });
    assert_eq!((active, status(&mut lab).as_str()), ([3, 2, 0], "5/ CompletionsReached CompletionsReached"));
}

#[test]
fn pods_that_the_job_itself_deletes_are_no_failures_however_slowly_they_stop() {
    let work = batch_job("work", "parallelism: 2, backoffLimit: 0, podReplacementPolicy: Failed", "");
    let mut lab = Lab::new(&[node("a1"), annotated(&work, "skewlab/stops-in: 20s")]);
    for patch in [r#""parallelism":1"#, r#""suspend":true"#, r#""suspend":false"#] {
        lab.step(&format!("kubectl patch job work -p '{{\"spec\":{{{patch}}}}}'"));
    }
    lab.step("sleep 5m");
    assert_eq!(status(&mut lab), "1/ JobResumed CompletionsReached CompletionsReached");
}

#[test]
fn a_deleted_pod_that_finishes_within_its_grace_period_has_succeeded() {
    let work = batch_job("work", "podReplacementPolicy: Failed", "terminationGracePeriodSeconds: 600");
    let mut lab = Lab::new(&[node("a1"), annotated(&work, "skewlab/stops-in: never")]);
    lab.step("kubectl delete pods --all");
    assert_eq!((lab.seconds(), status(&mut lab).as_str()), (300.0, "1/ CompletionsReached CompletionsReached"));
}

#[test]
fn a_jobs_own_rules_decide_what_a_lost_pod_means() {
    let rule = |action, pattern| format!("podFailurePolicy: {{rules: [{{action: {action}, {pattern}}}]}}");
    let (disrupted, indexed) =
        ("onPodConditions: [{type: DisruptionTarget}]", "completionMode: Indexed, completions: 2");
    for (fields, expected) in [
        ("backoffLimit: 0".into(), "/1 BackoffLimitExceeded"),
        (format!("backoffLimit: 0, {}", rule("Ignore", disrupted)), "1/ CompletionsReached"),
        (rule("FailJob", "onExitCodes: {operator: In, values: [143]}"), "/1 PodFailurePolicy"),
        (rule("FailJob", "onExitCodes: {operator: In, values: [42]}"), "1/1 CompletionsReached"),
        (format!("{indexed}, backoffLimitPerIndex: 0"), "1/1 FailedIndexes"),
        (format!("{indexed}, backoffLimitPerIndex: 1"), "2/1 CompletionsReached"),
        (format!("{indexed}, successPolicy: {{rules: [{{succeededIndexes: '0'}}]}}"), "1/1 SuccessPolicy"),
    ] {
        let mut lab = Lab::new(&[node("a1"), batch_job("work", &fields, "")]);
        for step in ["kubectl drain a1", "kubectl uncordon a1", "sleep 20m"] {
            lab.step(step);
        }
        assert!(status(&mut lab).starts_with(expected), "{fields}: {}", status(&mut lab));
    }
}

#[test]
fn a_dumps_running_job_ends_like_any_other_and_keeps_what_it_had_done() {
    let work = batch_job("work", "completionMode: Indexed, completions: 2", "");
    let mut original = Lab::new(&[node("a1"), work]);
    for step in ["sleep 9m", "kubectl create namespace later"] {
        original.step(step);
    }
    let mut lab = Lab::new(&[original.store().to_list().to_string()]);
    assert_eq!(lab.places("work"), "Completed@a1 a1");
    lab.step("sleep 5m");
    assert_eq!((lab.places("work").as_str(), &status(&mut lab)[..3]), ("Completed@a1 Completed@a1", "2/ "));
}

#[test]
fn finishing_jobs_runs_those_that_can_end_and_no_cron_job() {
    let endless = annotated(&batch_job("endless", "", ""), "skewlab/runs-for: forever");
    let once = annotated(&pod("once", "restartPolicy: Never"), "skewlab/runs-for: 30h");
    let jobs = [batch_job("work", "completions: 3", ""), batch_job("huge", "", &asking("cpu: 9")), endless, once];
    let mut lab = Lab::new(&[node("a1"), jobs.concat(), cron_job("{}", "")]);
    lab.0.finish_jobs().unwrap();
    let places = ["work", "huge", "endless", "once"].map(|app| lab.places(app));
    assert_eq!(places, ["Completed@a1 Completed@a1 Completed@a1", "Pending", "a1", "Completed@a1"]);
    assert_eq!((lab.store().jobs.len(), lab.0.played().len(), lab.0.cluster().has_jobs_to_finish()), (3, 1, false));
}
