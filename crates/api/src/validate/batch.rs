//! Jobs and CronJobs.

use super::{
    At, Problem, metadata,
    names::Format::{DnsLabel, LabelValue},
    pod,
    workloads::{counts, selects_template},
};
use crate::{
    cron::{Schedule, Zone},
    spelling::closest,
};

pub(super) fn job(job: At) {
    let spec = job.get("spec");
    job_spec(spec);
    let name = job.get("metadata").get("name");
    let last_host = format!("{}-{}", name.text(), spec.get("completions").int().saturating_sub(1));
    let names_hosts = spec.get("completionMode").text() == "Indexed" && spec.get("completions").int() > 0;
    if names_hosts && name.is_set() && !DnsLabel.faults(&last_host).is_empty() {
        name.invalid(format!("will not able to create pod with invalid DNS label: {last_host}"))
            .hint("An indexed Job's name becomes its pods' host names: keep it short, and without dots.");
    }
    let given = spec.get("selector");
    metadata::selector(given);
    if spec.get("manualSelector").is_true() {
        if !given.is_set() {
            given.required("");
        }
        selects_template(given.value, spec.get("template"));
    } else if !job.is_admitted() {
        // The Job's name becomes a label of its pods.
        name.named(spec.get("template").get("labels")).must_be(LabelValue);
        if given.get("matchLabels").count() + given.get("matchExpressions").count() > 0 {
            given.invalid("`selector` not auto-generated").hint("Remove `selector`: the server makes a Job's own.");
        }
    }
}

fn job_spec(spec: At) {
    counts(spec, &["parallelism", "completions", "activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished"]);
    spec.find("completionMode").inspect(|mode| mode.one_of(&["NonIndexed", "Indexed"]));
    if spec.get("completionMode").text() == "Indexed" && !spec.get("completions").is_set() {
        spec.get("completions").required("when completion mode is Indexed");
    }
    spec.find("managedBy").map(manager);
    let has_rules = spec.get("podFailurePolicy").is_set();
    let replacements: &[_] = if has_rules { &["Failed"] } else { &["Failed", "TerminatingOrFailed"] };
    spec.find("podReplacementPolicy").inspect(|policy| policy.one_of(replacements));
    pod::template(spec.get("template"), None);
    let policy = spec.get("template").get("spec").get("restartPolicy");
    if policy.text() == "Always" {
        policy
            .required("valid values: \"OnFailure\", \"Never\"")
            .hint("Give a Job's pods `restartPolicy: Never` or `OnFailure`.");
    } else {
        policy.one_of(&["OnFailure", "Never"]);
    }
}

fn manager(name: At) {
    if name.text().is_empty() {
        name.required("");
    } else if name.text().split_once('/').is_none_or(|(domain, path)| domain.is_empty() || path.is_empty()) {
        name.invalid("must be a domain-prefixed path (such as \"acme.io/foo\")")
            .hint("Begin it with a domain and a slash.");
    }
    if name.text().len() > 63 {
        name.report(Problem::TooLong, "may not be more than 63 bytes");
    }
}

pub(super) fn cron_job(cron_job: At) {
    let (name, spec) = (cron_job.get("metadata").get("name"), cron_job.get("spec"));
    schedule(spec.get("schedule"));
    spec.find("timeZone").map(time_zone);
    counts(spec, &["startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"]);
    spec.get("concurrencyPolicy").one_of(&["Allow", "Forbid", "Replace"]);
    let job = spec.get("jobTemplate").get("spec");
    job_spec(job);
    if let Some(selector) = job.find("selector") {
        selector.invalid("`selector` will be auto-generated").hint("Remove `selector`.");
    }
    if name.text().len() > 52 {
        name.invalid("must be no more than 52 characters").hint("Shorten it: each Job's name is 11 characters longer.");
    }
}

fn schedule(schedule: At) {
    if schedule.text().is_empty() {
        schedule.required("");
    } else if let Err(fault) = Schedule::parse(schedule.text(), Zone::default()) {
        schedule.invalid(fault).hint("Write minute, hour, day, month and weekday, such as `0 3 * * *`.");
    } else if !schedule.is_admitted() {
        no_zone_in(schedule);
    }
}

/// An old CronJob may keep its zone in its schedule.
pub(super) fn no_zone_in(schedule: At) {
    if schedule.text().contains("TZ") {
        schedule
            .invalid("cannot use TZ or CRON_TZ in schedule, use timeZone field instead")
            .hint("Move the zone's name to `timeZone`.");
    }
}

fn time_zone(zone: At) {
    let name = zone.text();
    if Zone::named(name).is_none() {
        let names = Zone::names();
        let meant = closest(name, names.iter().map(String::as_str)).unwrap_or("Europe/Berlin");
        let fault = match name {
            "" => "timeZone must be nil or non-empty string".into(),
            "Local" => "timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones".into(),
            _ => format!("unknown time zone {name}"),
        };
        zone.invalid(fault).hint(format!("Write a name of the tz database, such as `{meant}`."));
    }
}
