//! CronJobs fire as the clock passes, and make no step endless.

use crate::{lab::Lab, timeline::*, write::*};

/// `fields` are the CronJob's own, and `spec` and `annotations` its pods'.
fn scheduled(fields: &str, spec: &str, annotations: &str) -> String {
    let template = format!("template: {{metadata: {{labels: {{app: report}}, annotations: {{{annotations}}}}}, ");
    cron_job("{}", spec).replace("schedule: '@daily'", fields).replace("template: {", &template)
}

/// Each Job's tick in minutes after the start, with a `+` while it has not ended.
fn jobs(lab: &Lab) -> String {
    let word = |job: &std::rc::Rc<skewlab_api::Job>| {
        let minute =
            job.metadata.name["report-".len()..].parse::<i64>().unwrap() - lab.0.played()[0].began.seconds() / 60;
        format!("{minute}{}", if job.is_finished() { "" } else { "+" })
    };
    Vec::from_iter(lab.store().jobs.iter().map(word)).join(" ")
}

fn after(fields: &str, annotations: &str, steps: &[&str]) -> Lab {
    Lab::new(&[node("a1"), scheduled(fields, "", annotations), scenario(steps)])
}

#[test]
fn the_concurrency_policy_says_what_a_tick_does_beside_an_unfinished_job() {
    for (policy, expected) in [("Allow", "10 20+ 30+ 40+"), ("Forbid", "10 30+"), ("Replace", "40+")] {
        let fields = format!("schedule: '*/10 * * * *', concurrencyPolicy: {policy}");
        assert_eq!(jobs(&after(&fields, "skewlab/runs-for: 25m", &["sleep 41m"])), expected, "{policy}");
    }
    let strict = "schedule: '*/10 * * * *', concurrencyPolicy: Forbid, startingDeadlineSeconds: 60";
    assert_eq!(jobs(&after(strict, "skewlab/runs-for: 25m", &["sleep 41m"])), "10 40+");
}

#[test]
fn history_is_trimmed_with_its_pods() {
    let lab = after("schedule: '@hourly', successfulJobsHistoryLimit: 2", "", &["sleep 5h30m"]);
    assert_eq!((jobs(&lab).as_str(), lab.pods("report").len()), ("240 300", 2));
    assert_eq!(lab.events_of("SawCompletedJob")[0], "Saw completed job: report-29453820, condition: Complete");
}

#[test]
fn resuming_starts_the_latest_missed_tick_at_once() {
    let resume = r#"kubectl patch cronjob report -p '{"spec":{"suspend":false}}'"#;
    let lab = after("schedule: '* * * * *', suspend: true", "", &["sleep 2h30s", resume]);
    assert_eq!((jobs(&lab).as_str(), lab.events_of("TooManyMissedTimes").len()), ("120+", 1));
}

#[test]
fn a_schedule_is_read_in_its_time_zone() {
    let mut lab = after("schedule: '0 9 * * *', timeZone: Asia/Tokyo", "", &["sleep 23h59m"]);
    assert_eq!(jobs(&lab), "");
    lab.step("sleep 1m");
    assert_eq!(jobs(&lab), "1440+");
    assert!(lab.step("kubectl describe jobs").contains("cronjob-scheduled-timestamp: 2026-01-02T09:00:00+09:00"));
    let misspelt = remarks(&[scheduled("schedule: '@daily', timeZone: Asia/Tokio", "", "")]);
    assert!(misspelt.contains("unknown time zone Asia/Tokio") && misspelt.contains("`Asia/Tokyo`"), "{misspelt}");
}

#[test]
fn a_job_made_by_hand_is_not_among_the_active_ones() {
    let steps = ["kubectl create job report-29453760 --from=cronjob/report", "sleep 1m"];
    assert_eq!(jobs(&after("schedule: '* * * * *', concurrencyPolicy: Forbid", "", &steps)), "0+ 1+");
}

#[test]
fn a_long_sleep_ends_as_if_every_tick_had_been_played() {
    for (fields, annotations) in [
        ("schedule: '* * * * *'", "skewlab/runs-for: 150s"),
        ("schedule: '* * * * *'", "skewlab/runs-for: 2130s"),
        ("schedule: '*/2 0-2 * * *'", ""),
        ("schedule: '@every 100s'", ""),
    ] {
        let (at_once, bit_by_bit) =
            (after(fields, annotations, &["sleep 6h"]), after(fields, annotations, &["sleep 20m"; 18]));
        let played = |lab: &Lab| lab.events_of("SuccessfulCreate").len();
        assert_eq!(jobs(&at_once), jobs(&bit_by_bit), "{fields} {annotations}");
        assert!(
            played(&at_once) < played(&bit_by_bit)
                && at_once.assumptions().contains("only its first and its last runs")
        );
    }
    let year = after("schedule: '* * * * *'", "skewlab/runs-for: 90s", &["sleep 365d"]);
    assert_eq!(jobs(&year), "525596 525597 525598 525599+ 525600+");
}

#[test]
fn a_backlog_that_grows_slowly_is_not_taken_for_a_steady_round() {
    let report = scheduled("schedule: '* * * * *'", &asking("cpu: 4"), "skewlab/runs-for: 65s");
    let lab = Lab::new(&[node("a1"), report, scenario(&["sleep 3h"])]);
    assert_eq!(lab.events_of("SuccessfulCreate").len(), 2 * 180);
}

#[test]
fn jobs_that_cannot_run_pile_up_to_a_limit() {
    let mut lab = Lab::new(&[node("a1"), scheduled("schedule: '* * * * *'", &asking("cpu: 9"), "")]);
    let pending = ["sleep 3h", "sleep 365d"].map(|step| {
        lab.step(step);
        lab.pods("report").len()
    });
    assert!(pending == [180, 1000] && lab.assumptions().contains("has 1000 unfinished Jobs"));
}

#[test]
fn pods_that_start_more_slowly_than_they_come_do_not_keep_a_step_going() {
    let mut lab = after("schedule: '* * * * *'", "skewlab/starts-in: 90s", &["sleep 1m"]);
    assert!(lab.seconds() < 20.0 * 60.0);
    let before = jobs(&lab);
    lab.step("sleep 1m");
    assert_ne!(jobs(&lab), before);
}
