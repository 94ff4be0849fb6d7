//! Budgets beside Jobs and autoscalers, Jobs that have ended, and what a workload says that it needs.

use skewlab_advisor::outage::after_jobs;
use skewlab_manifest::Severity;

use super::*;

fn ended(parts: &[String]) -> Lab {
    Lab(after_jobs(&Lab::new(parts).0).into_owned())
}

#[test]
fn a_budget_that_also_selects_a_jobs_pods_allows_nothing() {
    let with = |batch: String, fields| [deployment("web", 3, ""), batch, budget("web", fields)];
    let cures = ["Leave the pods of Jobs out"];
    let running = with(job("report", "web", ""), "maxUnavailable: 1");
    assert_eq!(fires(Rule::BudgetSelectsJob, &running, "those of Job report", &cures).severity, Severity::Error);
    let lab = ended(&running);
    assert_eq!((lab.finding_names(), lab.places("web").contains("Completed")), (vec!["budget-selects-job"], true));
    let fix = fixes(&lab.0, lab.store(), &Target::Finding(lab.findings()[0].id())).remove(0);
    assert_eq!(ended(&[fix.text().into()]).store().budgets.iter().next().unwrap().status.disruptions_allowed, 1);

    let cron = cron_job("{}", "").replace("template: {", "template: {metadata: {labels: {app: web}}, ");
    fires(Rule::BudgetSelectsJob, &with(cron.clone(), "minAvailable: 50%"), "those of CronJob report", &cures);
    assert_eq!(
        fires(Rule::BudgetSelectsJob, &with(cron, "minAvailable: 2"), "counts as", &cures).severity,
        Severity::Notice
    );
    let tidy = job("report", "web", "").replacen("spec: {", "spec: {ttlSecondsAfterFinished: 0, ", 1);
    assert_eq!(ended(&with(tidy, "maxUnavailable: 1")).findings()[0].severity, Severity::Warning);
    spares(Rule::BudgetSelectsJob, &with(job("report", "report", ""), "maxUnavailable: 1"));
    spares(Rule::BudgetSelectsJob, &[job("report", "web", ""), budget("web", "maxUnavailable: 1")]);
}

#[test]
fn a_label_that_only_the_service_has_is_the_first_fix() {
    let web = deployment("web", 3, "").replace("app: web", "app: web, part: api");
    let parts = [web, job("report", "web", ""), budget("web", "maxUnavailable: 1")];
    fires(Rule::BudgetSelectsJob, &parts, "Job report", &["Add part=api", "Leave the pods of Jobs out"]);
}

#[test]
fn a_budget_is_held_against_the_autoscalers_minimum() {
    let at = |least, fields| {
        workload("Deployment", "web", "", "") + &horizontal_autoscaler("web", least, 6) + &budget("web", fields)
    };
    let busy = || scenario(&["sim load web peak"]);
    let cures = ["Set the budget to maxUnavailable 1", "Set minReplicas of web to 3"];
    fires(Rule::BudgetAllowsNoDisruption, &[at(2, "minAvailable: 2")], "That is the minReplicas", &cures);
    fires(Rule::BudgetBlocksAtMinimum, &[at(2, "minAvailable: 2"), busy()], "at 2 replicas", &cures);
    fires(
        Rule::BudgetBlocksAtMinimum,
        &[at(1, "minAvailable: 80%"), busy()],
        "80%",
        &[cures[0], "Set minReplicas of web to 5"],
    );
    spares(Rule::BudgetBlocksAtMinimum, &[at(2, "minAvailable: 2")]);
    assert_eq!(Lab::new(&[at(3, "minAvailable: 2"), busy()]).finding_names(), [""; 0]);
}

#[test]
fn a_job_that_has_ended_is_judged_by_its_template_unless_it_is_from_a_dump() {
    let lab = ended(&[job("migrate", "migrate", &asking(""))]);
    assert_eq!(lab.finding_names(), ["no-requests"]);
    assert_eq!(fixes(&lab.0, lab.store(), &Target::Finding(lab.findings()[0].id())).len(), 1);
    let tidy = job("migrate", "migrate", &asking("")).replacen("spec: {", "spec: {ttlSecondsAfterFinished: 0, ", 1);
    let gone = ended(std::slice::from_ref(&tidy));
    assert_eq!((gone.store().jobs.len(), gone.finding_names()), (0, vec!["no-requests"]));
    let silenced = tidy.replacen("metadata: {", "metadata: {annotations: {skewlab/ignore: no-requests}, ", 1);
    assert_eq!(ended(&[silenced]).finding_names(), [""; 0]);
    assert_eq!(Lab::new(&[lab.store().to_list().to_string()]).finding_names(), [""; 0]);
}

#[test]
fn what_a_workload_needs_has_to_be_a_number_or_a_percentage_that_it_can_have() {
    let needing = |value: &str| {
        [deployment("web", 3, "").replacen(
            "metadata: {",
            &format!("metadata: {{annotations: {{skewlab/needs: '{value}'}}, "),
            1,
        )]
    };
    for value in ["most", "-1", "1.5", "101%", ""] {
        fires(Rule::NeedsInvalid, &needing(value), "neither a number of pods", &["Remove skewlab/needs"]);
    }
    fires(Rule::NeedsInvalid, &needing("4"), "asks for 4 pods, and it is sure of only 3", &["Remove skewlab/needs"]);
    ["0", "3", "100%"].into_iter().for_each(|value| spares(Rule::NeedsInvalid, &needing(value)));
}
