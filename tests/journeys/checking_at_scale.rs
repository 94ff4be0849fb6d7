//! Each way in which a check saves work gives what the plain way does.

use std::{cell::Cell, collections::BTreeMap, thread};

use skewlab_advisor::{
    check::{Options, Reports, check, examine},
    crew::{Alone, Crew, Helper, Pile, Task},
    findings::{Effort, Rule, review},
    fixes::{Fix, Target, fixes, fixes_of_each},
    outage::Outage,
    workload_of,
};
use skewlab_api::{
    Resource,
    progress::{self, Stage},
};
use skewlab_manifest::read_text;

use crate::{lab::Lab, write::*};

thread_local! {
    static CREATED: Cell<usize> = const { Cell::new(0) };
    /// How many objects the smallest of the runs started with.
    static SMALLEST: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// With a measure of how many objects it created in all its runs.
fn counted<T>(work: impl FnOnce() -> T) -> (T, usize) {
    CREATED.set(0);
    SMALLEST.set(usize::MAX);
    progress::watch(|stage, _, total| {
        if stage == Stage::Creating {
            CREATED.set(CREATED.get() + 1);
            SMALLEST.set(SMALLEST.get().min(total));
        }
    });
    (work(), CREATED.get())
}

fn told(fixes: &[Fix]) -> Vec<String> {
    fixes.iter().map(|fix| format!("{:#}\n{}", fix.to_json(), fix.text())).collect()
}

fn tally(lab: &Lab) -> BTreeMap<Rule, usize> {
    let mut counts = BTreeMap::new();
    let findings = review(&lab.0, lab.store(), Effort::Quick).findings;
    findings.iter().for_each(|finding| *counts.entry(finding.rule).or_default() += 1);
    counts
}

/// The fixes of all the problems at once are those of each alone. Gives them, and the share of the work that was left.
#[track_caller]
fn at_once(parts: &[String]) -> (Vec<Fix>, f64) {
    let lab = Lab::new(parts);
    let (run, store) = (&lab.0, lab.store());
    let findings = review(run, store, Effort::Thorough).findings;
    let pending = store.pods.iter().filter(|pod| pod.node.is_none());
    let pending = BTreeMap::from_iter(pending.map(|pod| (workload_of(store, pod), Target::Pod(pod.key()))));
    let targets = Vec::from_iter(pending.into_values().chain(findings.iter().map(|it| Target::Finding(it.id()))));
    let (alone, plain) = counted(|| Vec::from_iter(targets.iter().map(|target| fixes(run, store, target))));
    let ((all, is_complete), short) = counted(|| fixes_of_each(run, &Vec::from_iter(&targets), &findings, &Alone));
    assert!(is_complete);
    for ((target, alone), shared) in targets.iter().zip(&alone).zip(&all) {
        assert_eq!(told(shared), told(alone), "{target:?}");
    }
    (all.concat(), short as f64 / plain as f64)
}

fn many(count: usize, each: impl Fn(&str) -> String) -> String {
    (0..count).map(|number| each(&format!("w{number}"))).collect()
}

fn mistyped(name: &str, spec: &str) -> String {
    let rule = rule(&format!("{name}x"), ZONE, "ScheduleAnyway", "");
    deployment(name, 2, &format!("topologySpreadConstraints: [{rule}], {spec}"))
}

#[test]
fn fixes_that_cannot_interact_share_one_rerun() {
    let (fixes, work) = at_once(&[nodes("a1 b1 c1"), many(10, |name| mistyped(name, ""))]);
    assert_eq!(fixes.len(), 10);
    assert!(work < 0.2, "{work}");
}

#[test]
fn a_fix_that_brings_a_finding_says_so_among_others_that_do_not() {
    let hard = deployment("web", 6, &spread("wbe", ZONE, ""));
    let (fixes, work) = at_once(&[nodes("a1 b1 c1"), many(10, |name| mistyped(name, "")), hard]);
    let brought = Vec::from_iter(fixes.iter().flat_map(|fix| &fix.new_findings));
    assert_eq!((fixes.len(), brought), (11, vec![&Rule::RolloutCanEndSkewed]));
    assert!(work < 0.5, "{work}");
}

#[test]
fn fixes_are_tried_alone_where_workloads_meet() {
    let crowd = deployment("crowd", 1, &asking("cpu: 2500m"));
    let follower = deployment("follower", 1, &required("podAffinity", "w0", ZONE));
    for other in [crowd, follower] {
        let (fixes, work) = at_once(&[nodes("a1 b1 c1"), many(8, |name| mistyped(name, "")), other]);
        assert!(fixes.len() >= 8 && work > 0.9, "{} {work}", fixes.len());
    }
}

#[test]
fn a_rerun_goes_without_the_pending_workloads_that_are_out_of_reach() {
    // Two run, and the next four ask for more than the node has even if one of them is edited.
    let workloads = many(14, |name| deployment(name, 1, &asking("cpu: 1700m")));
    // It comes last, and is no bystander, as it is smaller than those.
    let lab = Lab::new(&[node("a1"), workloads, deployment("small", 1, &asking("cpu: 650m"))]);
    let (run, store) = (&lab.0, lab.store());
    for app in ["w2", "w13", "small"] {
        let target = Target::Pod(lab.pods(app)[0].key());
        let (alone, _) = counted(|| fixes(run, store, &target));
        assert!(SMALLEST.get() >= 16 && alone[0].title.english().starts_with("Lower"), "{app}");
        let ((shared, _), _) = counted(|| fixes_of_each(run, &[&target], &[], &Alone));
        assert!(SMALLEST.get() < 16, "{app}: {}", SMALLEST.get());
        assert_eq!(told(&shared[0]), told(&alone), "{app}");
    }
}

#[test]
fn a_fix_brings_just_the_findings_of_which_a_review_has_more() {
    let full = |name: &str| deployment(name, 2, &asking("cpu: 2"));
    let mut seen = Vec::new();
    // Every rollout that there is hangs already, or none does.
    for running in
        [full("w0"), workload("Deployment", "w0", "replicas: 2, strategy: {type: Recreate}", &asking("cpu: 2"))]
    {
        let parts = [node("a1"), running, full("late")];
        let before = tally(&Lab::new(&parts));
        for fix in at_once(&parts).0 {
            let after = tally(&Lab::new(&[fix.text().into()])).into_iter();
            let more = after.filter(|(rule, count)| *count > before.get(rule).copied().unwrap_or(0));
            assert_eq!(fix.new_findings, Vec::from_iter(more.map(|(rule, _)| rule)), "{}", fix.title.english());
            seen.push(fix.new_findings.contains(&Rule::RolloutHangs));
        }
    }
    assert!(seen.contains(&true) && seen.contains(&false));
}

#[test]
fn the_live_scheduler_tries_a_pod_as_a_replayed_one_does() {
    let web = deployment("web", 7, &format!("{}, {}", asking("cpu: 2"), spread("web", ZONE, "")));
    let mut lab = Lab::new(&[nodes("a1 a2 b1 c1"), web, scenario(&["kubectl delete node a1", "sleep 2m"])]);
    let (pods, position) = (lab.pods("web"), lab.store().log().len());
    let tried =
        |lab: &Lab| Vec::from_iter(pods.iter().map(|pod| format!("{:?}", lab.0.cluster().try_to_place(pod, position))));
    let live = tried(&lab);
    lab.step("kubectl cordon b1");
    assert_eq!(tried(&lab), live);
}

/// Does the first piece of each task, and leaves the rest to three helpers.
struct Delegating;

impl Crew for Delegating {
    fn work(&self, _: Task, _: &Pile, next: &mut dyn FnMut() -> bool, helper: Option<Helper<'_>>) {
        next();
        match helper {
            Some(helper) => thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(helper)))),
            None => while next() {},
        }
    }
}

/// Stops after this many pieces.
struct Impatient(Cell<usize>);

impl Crew for Impatient {
    fn is_stopped(&self) -> bool {
        self.0.get() == 0
    }

    fn work(&self, _: Task, _: &Pile, next: &mut dyn FnMut() -> bool, _: Option<Helper<'_>>) {
        while !self.is_stopped() && next() {
            self.0.set(self.0.get() - 1);
        }
    }
}

fn checked_by(crew: &dyn Crew, text: &str, options: &Options) -> Reports {
    let mut report = examine(read_text(text), options, crew).unwrap();
    report.seek_fixes(crew);
    Reports(vec![report])
}

#[test]
fn helpers_give_the_report_that_one_thread_does() {
    let text = [
        nodes("a1 b1 c1"),
        class("WaitForFirstConsumer"),
        stateful_set("db", 3, ""),
        deployment("web", 3, &asking("cpu: 2")),
        deployment("lone", 1, ""),
        budget("lone", "minAvailable: 1"),
        deployment("big", 1, &asking("cpu: 3")),
        job("setup", "setup", ""),
        scenario(&["kubectl scale deploy lone --replicas=1"]),
    ];
    let options = Options { survive: Outage::ALL.into(), fixes: true, seed: Some(7), ..Options::default() };
    let alone = Reports(vec![check(read_text(&text.concat()), &options).unwrap()]);
    for said in ["An edit cures it", "fix: ", "A new pod stays Pending", "survive-drain"] {
        assert!(alone.to_string().contains(said), "no {said} in {alone}");
    }
    assert_eq!(checked_by(&Delegating, &text.concat(), &options).to_json(), alone.to_json());
}

#[test]
fn a_check_that_stops_anywhere_says_so_and_does_not_pass() {
    let text = [nodes("a1 b1 c1"), class("WaitForFirstConsumer"), stateful_set("db", 3, "")].concat();
    let options = Options { survive: vec![Outage::LoseZone], ..Options::default() };
    let mut unfinished = Vec::new();
    for pieces in 0.. {
        let reports = checked_by(&Impatient(Cell::new(pieces)), &text, &options);
        if reports.is_complete() {
            assert!(reports.passed() && reports.to_json()["unfinished"].is_null());
            break;
        }
        let json = reports.to_json();
        assert!(!reports.passed() && json["passed"] == false, "{json}");
        assert!(reports.to_markdown().starts_with("## Skewlab: the check is incomplete"));
        assert!(reports.to_string().contains("was interrupted") && !reports.to_string().contains("passes"));
        unfinished.push((json["unfinished"][0].as_str().unwrap().to_owned(), reports.0[0].problems.len()));
    }
    let expected = [
        ("the findings", 0),
        ("2 of the 3 outages", 2),
        ("1 of the 3 outages", 2),
        ("the search for what cures a shortage", 2),
        ("the search for fixes", 2),
    ];
    unfinished.dedup();
    assert_eq!(unfinished, expected.map(|(what, problems)| (what.to_owned(), problems)));
}
