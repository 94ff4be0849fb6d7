//! Every fix that is offered on a generated scenario works. The judge here shares no code with the one that lets a fix
//! through: it reads the objects as `kubectl get -o json` gives them.

use std::{cell::Cell, collections::BTreeMap};

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};
use serde_json::Value;
use skewlab_advisor::findings::{Finding, Rule};

use super::*;

const APPS: [&str; 2] = ["web", "db"];

fn any_workload(app: &'static str) -> impl Strategy<Value = String> {
    let rules = select(vec![
        String::new(),
        spread(app, ZONE, ""),
        spread(app, HOST, "nodeAffinityPolicy: Ignore"),
        spread(app, ZONE, "minDomains: 4"),
        spread(&app.to_uppercase(), ZONE, ""),
        spread(app, "rack", ""),
        required("podAntiAffinity", app, HOST),
        required("podAntiAffinity", app, ZONE),
        required("podAntiAffinity", "web", HOST),
        required("podAffinity", "db", HOST),
        "nodeSelector: {disk: ssd}".into(),
        "tolerations: [{operator: Exists}]".into(),
    ]);
    (rules, select(vec!["100m", "1500m", "3", "5"]), 1..=4_u32, any::<bool>()).prop_map(
        move |(rules, cpu, replicas, has_disks)| {
            let spec = format!("{}, {rules}", asking(&format!("cpu: {cpu}")));
            if has_disks { stateful_set(app, replicas, &spec) } else { deployment(app, replicas, &spec) }
        },
    )
}

fn any_scenario() -> impl Strategy<Value = String> {
    let tainted = node_with("c1", "disk: ssd", "taints: [{key: team, effect: NoSchedule}]");
    let clusters = select(vec![nodes("a1 b1"), nodes("a1 b1 c1"), nodes("a1 a2 b1") + &tainted]);
    let extras = select(vec![
        String::new(),
        budget("web", "minAvailable: 100%"),
        node_group("minSize: 1, maxSize: 2, zones: [a, b]"),
    ]);
    let steps = select(vec![
        "sleep 1",
        "kubectl drain a1",
        "sim move-node a1 b",
        "kubectl delete node b1",
        "kubectl taint node a1 team=db:NoExecute",
        "kubectl rollout restart deployment",
    ]);
    let classes = select(vec!["Immediate", "WaitForFirstConsumer"]);
    (clusters, extras, classes, any_workload("db"), any_workload("web"), steps).prop_map(
        |(cluster, extra, mode, db, web, step)| {
            ["# Kept by every fix\n".into(), cluster, extra, class(mode), db, web, scenario(&[step, "sleep 2m"])]
                .concat()
        },
    )
}

struct Cluster(Vec<Value>);

impl Cluster {
    fn of(lab: &Lab) -> Self {
        Self(lab.store().to_list()["items"].as_array().unwrap().clone())
    }

    fn all(&self, kind: &'static str) -> impl Iterator<Item = &Value> {
        self.0.iter().filter(move |item| item["kind"] == kind)
    }

    fn pods(&self, app: &str) -> Vec<&Value> {
        self.all("Pod").filter(|pod| pod["metadata"]["labels"]["app"] == app).collect()
    }

    fn workload(&self, app: &str) -> &Value {
        self.all("Deployment").chain(self.all("StatefulSet")).find(|item| item["metadata"]["name"] == app).unwrap()
    }

    /// The replicas that do not run, or else the pods that a rollout cannot place.
    fn lack(&self, app: &str) -> u64 {
        let (pods, wanted) = (self.pods(app), self.workload(app)["spec"]["replicas"].as_u64().unwrap());
        wanted.max(pods.len() as u64) - pods.iter().filter(|pod| pod["status"]["phase"] == "Running").count() as u64
    }

    /// The app's pods in each domain of a key that has a node with no taint.
    fn counts(&self, app: &str, key: &str) -> Vec<usize> {
        let mut counts = BTreeMap::<_, usize>::new();
        for node in self.all("Node").filter(|node| node["spec"]["taints"].is_null()) {
            let here = self.pods(app).iter().filter(|pod| pod["spec"]["nodeName"] == node["metadata"]["name"]).count();
            *counts.entry(node["metadata"]["labels"][key].to_string()).or_default() += here;
        }
        counts.into_values().collect()
    }

    fn is_even(&self, app: &str) -> bool {
        let rule = &self.workload(app)["spec"]["template"]["spec"]["topologySpreadConstraints"][0];
        let counts = self.counts(app, rule["topologyKey"].as_str().unwrap());
        counts.iter().max().unwrap() - counts.iter().min().unwrap() <= 1
    }
}

/// Brings about what the finding warned of, or looks at what it was about.
fn is_cured(finding: &Finding, before: &Cluster, mut lab: Lab) -> bool {
    let (app, cluster) = (finding.object.key.name.as_str(), Cluster::of(&lab));
    let spec = || cluster.workload(app)["spec"]["template"]["spec"].to_string();
    let mut after = |command: &str| {
        lab.step(command);
        Cluster::of(&lab)
    };
    let target = format!("{} {app}", finding.object.kind.name().to_lowercase());
    let restart = format!("kubectl rollout restart {target}");
    match finding.rule {
        Rule::ImmediateBinding => cluster.all("StorageClass").all(|it| it["volumeBindingMode"] != "Immediate"),
        Rule::ReclaimPolicyDelete => {
            let has_set = |volume: &&Value| volume["status"]["phase"] == "Bound";
            cluster
                .all("PersistentVolume")
                .filter(has_set)
                .all(|it| it["spec"]["persistentVolumeReclaimPolicy"] == "Retain")
        }
        Rule::BudgetAllowsNoDisruption => {
            cluster.lack(app) > 0
                || cluster.all("PodDisruptionBudget").all(|it| it["status"]["disruptionsAllowed"] == 1)
        }
        Rule::SelectorMatchesNothing => !spec().contains(&app.to_uppercase()),
        Rule::LongToleration => {
            cluster.pods(app).iter().all(|pod| pod.to_string().contains("\"tolerationSeconds\":300"))
        }
        Rule::SpreadOutOfBalance => cluster.is_even(app),
        Rule::RolloutCanEndSkewed => (0..3).map(|_| after(&restart)).all(|it| it.lack(app) > 0 || it.is_even(app)),
        Rule::NoRoomToSurge => after(&restart).lack(app) == 0,
        Rule::ReplicasTogether => cluster.counts(app, HOST).iter().filter(|count| **count > 0).count() > 1,
        Rule::ReplicasPinned => !spec().contains("nodeSelector") && !spec().contains("podAffinity"),
        Rule::MoreReplicasThanDomains | Rule::MinDomainsUnreachable | Rule::RequestTooLarge => {
            cluster.lack(app) < before.lack(app)
        }
        Rule::UnusableDomainCounted if finding.consequence.id == "finding-ceiling-reached" => {
            after(&format!("kubectl scale {target} --replicas={}", cluster.pods(app).len() + 1)).lack(app) == 0
        }
        Rule::UnusableDomainCounted => cluster.lack(app) < before.lack(app) || after(&restart).lack(app) == 0,
        Rule::MinDomainsMissing => spec().contains("minDomains"),
        Rule::GroupMayLeaveZone | Rule::MultiZoneGroup => {
            lab.0.cluster().cloud().groups().any(|group| group.spec.sizes.min as usize >= group.spec.zones.len())
        }
        _ => lab.findings().iter().all(|left| left.id() != finding.id()),
    }
}

#[test]
fn every_offered_fix_works_and_strands_nothing() {
    let cases = std::env::var("PROPTEST_CASES").map_or(10, |cases| cases.parse().unwrap());
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 16, ..Config::default() };
    let (pending, cured, for_findings) = (Cell::new(0), Cell::new(0), Cell::new(0));
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&any_scenario(), |text| {
        let lab = Lab::new(&[text]);
        let before = Cluster::of(&lab);
        let apply = |fix: &Fix| {
            let fixed = Lab::new(&[fix.text().into()]);
            let after = Cluster::of(&fixed);
            assert!(
                fix.text().starts_with("# Kept by every fix\n")
                    && !fix.diff.is_empty()
                    && !fix.cost.english().is_empty()
            );
            assert!(
                APPS.iter().all(|app| after.lack(app) <= before.lack(app)),
                "{} strands a pod",
                fix.title.english()
            );
            (fixed, after)
        };
        for app in APPS {
            let Some(pod) = lab.pods(app).into_iter().find(|pod| pod.node.is_none()) else { continue };
            let offered = lab.fixes(app);
            pending.set(pending.get() + 1);
            cured.set(cured.get() + usize::from(!offered.is_empty()));
            for fix in &offered {
                let (_, after) = apply(fix);
                let is_it = |it: &&Value| it["metadata"]["name"] == pod.metadata.name.as_str();
                let runs = after.pods(app).into_iter().find(is_it).is_some_and(|it| it["status"]["phase"] == "Running");
                prop_assert!(after.lack(app) == 0 || runs, "{} leaves {app} Pending", fix.title.english());
            }
        }
        for finding in lab.findings() {
            for fix in fixes(&lab.0, lab.store(), &Target::Finding(finding.id())) {
                for_findings.set(for_findings.get() + 1);
                prop_assert!(
                    is_cured(&finding, &before, apply(&fix).0),
                    "{} leaves {}",
                    fix.title.english(),
                    finding.id()
                );
            }
        }
        Ok(())
    });
    outcome.unwrap();
    let (pending, cured, for_findings) = (pending.get(), cured.get(), for_findings.get());
    println!("{cured} of {pending} Pending pods have a fix; {for_findings} fixes for findings");
    assert!(cured * 2 > pending && for_findings > 10, "{cured} of {pending}; {for_findings}");
}
