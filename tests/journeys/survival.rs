//! What `check --survive` says: what a workload needs, new nodes, peak load, and the fixes of an outage.

use skewlab_advisor::{
    check::{Category, Options, Problem, check},
    outage::{Conditions, Matrix, Outage, Verdict},
};
use skewlab_manifest::{Severity, read_text};

use crate::{findings::PER_REVISION, lab::Lab, write::*};

const LOSSES: [Outage; 3] = [Outage::LoseZone, Outage::LoseNode, Outage::Drain];

fn problems_with(parts: &[String], options: &Options) -> Vec<Problem> {
    let mut problems = check(read_text(&parts.concat()), options).unwrap().problems;
    problems.retain(|problem| matches!(problem.category, Category::Outage(_)));
    problems
}

fn problems(parts: &[String], outages: &[Outage]) -> Vec<Problem> {
    problems_with(parts, &Options { survive: outages.into(), fixes: true, ..Options::default() })
}

fn severities(parts: &[String], outages: &[Outage]) -> Vec<Severity> {
    problems(parts, outages).iter().map(|problem| problem.severity).collect()
}

/// The one problem has this severity, says this, and its fixes' titles begin so. None of them leaves an error.
#[track_caller]
fn reports(parts: &[String], outage: Outage, severity: Severity, said: &str, cures: &[&str]) {
    let found = problems(parts, &[outage]);
    let [problem] = &found[..] else { panic!("{found:#?}") };
    assert!(problem.severity == severity && problem.to_string().contains(said), "{problem}");
    let titles = Vec::from_iter(problem.fixes.iter().map(|fix| fix.title.english()));
    assert!(
        titles.len() == cures.len() && titles.iter().zip(cures).all(|(it, cure)| it.starts_with(cure)),
        "{titles:#?}"
    );
    for fix in &problem.fixes {
        let left = problems_with(&[fix.text().into()], &Options { survive: vec![outage], ..Options::default() });
        assert!(left.iter().all(|it| it.severity > severity), "{}: {}", fix.title.english(), left[0]);
    }
}

fn needing(value: &str, workload: String) -> String {
    workload.replacen("metadata: {", &format!("metadata: {{annotations: {{skewlab/needs: '{value}'}}, "), 1)
}

fn three_zones(sizes: &str) -> String {
    node_group(&format!("{sizes}, zones: [a, b, c]"))
}

#[test]
fn a_database_with_a_member_in_each_zone_keeps_its_majority() {
    let db = stateful_set("db", 3, &required("podAntiAffinity", "db", ZONE)) + &budget("db", "maxUnavailable: 1");
    for cluster in [nodes("a1 b1 c1") + &class("WaitForFirstConsumer"), String::new()] {
        assert_eq!(severities(&[cluster, db.clone()], &LOSSES), [Severity::Notice; 3]);
    }
}

#[test]
fn two_of_three_members_in_one_zone_lose_it() {
    let db = stateful_set("db", 3, &required("podAntiAffinity", "db", HOST));
    let parts = [nodes("a1 a2 b1"), class("WaitForFirstConsumer"), db.clone()];
    let said = "does not survive \"Lose zone a\". It falls to 1 of 3 ready, below the 2 that it needs";
    reports(&parts, Outage::LoseZone, Severity::Error, said, &[]);
    let content = [nodes("a1 a2 b1"), class("WaitForFirstConsumer"), needing("1", db)];
    assert_eq!(severities(&content, &[Outage::LoseZone]), [Severity::Notice]);
}

#[test]
fn the_annotation_gives_a_number_or_a_share_and_zero_accepts_an_outage() {
    let web = deployment("web", 6, &spread("web", ZONE, &format!("nodeTaintsPolicy: Honor, {PER_REVISION}")));
    let fails = |value| !problems(&[nodes("a1 b1 c1"), needing(value, web.clone())], &[Outage::LoseZone]).is_empty();
    assert_eq!(["4", "5", "66%", "67%", "many"].map(fails), [false, true, false, true, false]);
    let lone = needing("0", stateful_set("admin", 1, ""));
    assert_eq!(severities(&[nodes("a1 b1"), class("WaitForFirstConsumer"), lone.clone()], &LOSSES), []);
    let held = [nodes("a1 b1"), class("WaitForFirstConsumer"), lone, budget("admin", "minAvailable: 1")];
    assert_eq!(severities(&held, &LOSSES), [Severity::Error], "a drain that never ends harms more than the workload");
}

#[test]
fn staying_short_is_a_warning_if_an_edit_cures_it() {
    let web = deployment("web", 3, &spread("web", ZONE, PER_REVISION));
    let said = "An edit cures it: Set nodeTaintsPolicy to Honor.";
    let cures = ["Set nodeTaintsPolicy", "Change the spread rule", "Set maxSkew to 2"];
    reports(&[nodes("a1 b1 c1"), web.clone()], Outage::LoseZone, Severity::Warning, said, &cures);
    reports(&[web], Outage::LoseZone, Severity::Warning, "The same goes for \"Lose zone us-east-1b\" and", &cures);
}

#[test]
fn the_size_of_the_starter_cluster_is_held_against_nobody() {
    let web = deployment("web", 3, &required("podAntiAffinity", "web", HOST));
    assert_eq!(severities(std::slice::from_ref(&web), &[Outage::Drain, Outage::RollOut]), [Severity::Notice; 2]);
    let own = [nodes("a1 b1 c1"), web];
    assert_eq!(severities(&own, &[Outage::Drain, Outage::RollOut]), [Severity::Warning, Severity::Error]);
    let large = workload("Deployment", "web", "", &asking("cpu: 2")) + &horizontal_autoscaler("web", 2, 20);
    reports(&[large], Outage::Peak, Severity::Notice, "needs another node for \"Peak load\"", &[]);
}

#[test]
fn what_is_not_survived_gets_fixes() {
    let (cluster, error) = (nodes("a1 b1 c1"), Severity::Error);
    let lone = [cluster.clone(), deployment("web", 1, "")];
    reports(&lone, Outage::LoseZone, error, "drops to zero", &["Scale to 2 replicas; Add a spread", "Scale to 2"]);
    reports(&lone, Outage::Drain, error, "drops to zero", &["Scale to 2 replicas; Add a budget", "Scale to 2"]);
    let recreated = [cluster.clone(), workload("Deployment", "web", "replicas: 2, strategy: {type: Recreate}", "")];
    reports(&recreated, Outage::RollOut, error, "drops to zero", &["Roll out with maxSurge 1"]);
    let held = [cluster.clone(), deployment("web", 2, ""), budget("web", "minAvailable: 2")];
    reports(&held, Outage::Drain, error, "Budget web holds pod web-", &["Set the budget to", "Scale to 3"]);
    let scaled = [cluster, workload("Deployment", "web", "", ""), horizontal_autoscaler("web", 1, 4)];
    reports(
        &scaled,
        Outage::LoseNode,
        error,
        "drops to zero",
        &["Set minReplicas of web to 2; Add", "Set minReplicas"],
    );
}

#[test]
fn surviving_by_new_nodes_is_said_and_can_be_ruled_out() {
    let parts = [three_zones("minSize: 3, maxSize: 6"), AUTOSCALER.into(), deployment("web", 3, &asking("cpu: 3"))];
    let said =
        "gets through \"Lose zone a\" only because new nodes arrive. It falls to 2 of 3 ready, and has recovered after";
    reports(&parts, Outage::LoseZone, Severity::Notice, said, &[]);
    let options = Options { survive: vec![Outage::LoseZone], no_new_nodes: true, fixes: true, ..Options::default() };
    let problem = problems_with(&parts, &options).remove(0);
    assert!(problem.severity == Severity::Warning && problem.message.contains("it stays at 2"), "{problem}");
    assert_eq!(problem.steps[..4], ["sim no-capacity a", "sim no-capacity b", "sim no-capacity c", "sim fail-zone a"]);
    assert!(problem.fixes.iter().any(|fix| fix.title.english().starts_with("Raise the minimum size")), "{problem}");

    let roomy = [three_zones("minSize: 3, maxSize: 3"), deployment("web", 3, "")];
    assert_eq!(severities(&roomy, &LOSSES), [], "a pod that only happens to land on the new node does not need it");
}

#[test]
fn a_zone_can_run_out_of_one_instance_type_or_of_all() {
    let group = "---\n{apiVersion: skewlab/v1, kind: NodeGroup, metadata: {name: general}, \
                 spec: {instanceType: m5.large, minSize: 1, maxSize: 4, zones: [a]}}\n";
    let nodes_after = |steps: &[&str]| {
        let mut lab = Lab::new(&[group.into()]);
        let grow =
            "aws eks update-nodegroup-config --cluster-name c --nodegroup-name general --scaling-config desiredSize=2";
        [&steps[..1], &[grow], &steps[1..]].concat().into_iter().for_each(|step| _ = lab.step(step));
        lab.store().nodes.len()
    };
    assert_eq!(nodes_after(&["sim no-capacity a"]), 1);
    assert_eq!(nodes_after(&["sim no-capacity a m5.large"]), 1);
    assert_eq!(nodes_after(&["sim no-capacity a c5.large"]), 2);
    assert_eq!(nodes_after(&["sim no-capacity a", "sim recover a"]), 2);
}

#[test]
fn peak_load_is_tried_alone_and_together() {
    let scaled =
        |name, most| workload("Deployment", name, "", &asking("cpu: 1")) + &horizontal_autoscaler(name, 1, most);
    let matrix_of = |most| {
        let lab = Lab::new(&[nodes("a1 b1"), scaled("api", 6), scaled("web", most)]);
        let matrix = Matrix::of(&lab.0, &[Outage::Peak], Conditions::default());
        let ready = |column| Vec::from_iter((0..2).map(|row| matrix.cell(column, row).unwrap().last));
        Vec::from_iter(matrix.columns.iter().map(ready))
    };
    assert_eq!([matrix_of(2), matrix_of(6), matrix_of(9)], [[[6, 2], [6, 2]], [[6, 6], [6, 2]], [[6, 7], [6, 2]]]);
    let parts = [three_zones("minSize: 1, maxSize: 2"), AUTOSCALER.into(), scaled("web", 12)];
    let said = "asks for 12 pods, and it gets no further than 8";
    let cures = ["Raise the maximum size of general to 3", "Set maxReplicas of web to 8"];
    reports(&parts, Outage::Peak, Severity::Error, said, &cures);
}

#[test]
fn an_autoscaled_workload_is_judged_on_its_minimum_and_a_scale_in_is_no_loss() {
    let web = workload("Deployment", "web", "", &spread("web", ZONE, "").replace("DoNotSchedule", "ScheduleAnyway"));
    let parts = [nodes("a1 b1 c1"), web, horizontal_autoscaler("web", 3, 10), budget("web", "minAvailable: 2")];
    assert_eq!(severities(&parts, &LOSSES), []);
    let ebbing = [parts.concat(), scenario(&["sim load web cpu=2", "sleep 10m", "sim load web cpu=10m"])];
    assert_eq!(severities(&ebbing, &LOSSES), []);
}

#[test]
fn a_rollout_meets_every_event_with_its_own_template_or_a_borrowed_one() {
    let own = workload("Rollout", "web", "replicas: 3, strategy: {canary: {}}", "");
    let borrower = "---\n{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: web}, spec: {replicas: 3, \
                    strategy: {canary: {}}, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}\n";
    for web in [own.replace("apps/v1", "argoproj.io/v1alpha1"), deployment("web", 0, "") + borrower] {
        let matrix = Matrix::of(&Lab::new(&[nodes("a1 b1 c1"), web]).0, &Outage::ALL, Conditions::default());
        assert_eq!((matrix.workloads().len(), matrix.columns.len()), (1, 12));
        for column in &matrix.columns {
            let cell = matrix.cell(column, 0).unwrap();
            assert!(cell.verdict <= Verdict::Dips && cell.seconds.is_some(), "{:?}: {cell:?}", column.outage);
        }
    }
}

#[test]
fn a_job_is_no_service_and_has_ended_when_the_event_comes() {
    let parts = [nodes("a1 b1"), job("migrate", "migrate", &asking("cpu: 3")), deployment("web", 2, &asking("cpu: 2"))];
    let matrix = Matrix::of(&Lab::new(&parts).0, &[Outage::Drain], Conditions::default());
    assert_eq!(Vec::from_iter(matrix.workloads().map(|id| id.key.name.as_str())), ["web"]);
    let cells = Vec::from_iter(matrix.columns.iter().map(|column| matrix.cell(column, 0).unwrap()));
    assert!(cells.iter().all(|cell| cell.last == 2 && cell.steps[0].starts_with("sleep ")), "{cells:?}");
}

#[test]
fn times_have_the_pods_own_start_and_stop() {
    let slow = "containers: [{name: main, image: nginx, readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 90}, \
                lifecycle: {preStop: {sleep: {seconds: 20}}}}]";
    let seconds = |fields: &str, outage| {
        let setup = [nodes("a1 b1"), workload("Deployment", "web", fields, slow), budget("web", "maxUnavailable: 1")];
        let matrix = Matrix::of(&Lab::new(&setup).0, &[outage], Conditions::default());
        let cell = matrix.cell(&matrix.columns[0], 0).unwrap();
        assert!(matches!(cell.verdict, Verdict::Dips | Verdict::GoesDown), "{cell:?}");
        cell.seconds.unwrap()
    };
    let taken = [
        (seconds("replicas: 2", Outage::LoseNode), 440),
        (seconds("replicas: 2, strategy: {type: Recreate}", Outage::RollOut), 110),
        // The budget lets the node's two pods go only one after the other.
        (seconds("replicas: 4", Outage::Drain), 180),
    ];
    assert!(taken.iter().all(|(seconds, least)| (*least..least + 30).contains(seconds)), "{taken:?}");
}
