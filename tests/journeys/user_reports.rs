//! Surprises that people reported in public, each rebuilt to show what they saw, with the explanation that they get.

use insta::assert_snapshot;
use skewlab_advisor::{
    fixes::{Target, fixes},
    outage::{Conditions, Harm, Matrix, Outage},
    requests,
};
use skewlab_phrase::Phrase;
use skewlab_scheduler::Plugin;

use crate::{
    findings::PER_REVISION,
    lab::{Lab, check},
    odds::odds_of,
    write::*,
};

const ROLL: &str = "kubectl rollout restart deployment/web";

/// The shapes over the zones that `web` ends in, on forty seeds.
fn shapes(parts: &[String], steps: &[&str]) -> Vec<Vec<usize>> {
    let shape = |seed| {
        let mut lab = Lab::seeded(parts, seed);
        steps.iter().for_each(|step| _ = lab.step(step));
        lab.shape("web")
    };
    (1..=40).map(shape).collect()
}

fn lines(phrases: impl IntoIterator<Item = Phrase>) -> String {
    phrases.into_iter().map(|phrase| phrase.english() + "\n").collect()
}

/// What the outage matrix says of each workload that the event harms.
fn harm(lab: &Lab, outage: Outage) -> String {
    let matrix = Matrix::of(&lab.0, &[outage], Conditions::default());
    lines(matrix.harmed(Harm::WantsUnknownNode).flat_map(|(column, cell)| [column.title(), cell.words(outage)]))
}

/// The findings, and the fixes that were tried and passed for them and for the app's Pending pod.
fn advice(lab: &Lab, app: &str) -> String {
    let tried = |target| {
        let offered = fixes(&lab.0, lab.store(), &target);
        offered
            .iter()
            .map(|fix| format!("  fix: {}. {}\n", fix.title.english(), fix.cost.english()))
            .collect::<String>()
    };
    let mut text = String::new();
    for pod in lab.pods(app).iter().filter(|pod| pod.node.is_none()).take(1) {
        text += &format!("Pending:\n{}", tried(Target::Pod(pod.metadata.key())));
    }
    for finding in lab.findings() {
        let (name, problem, result) = (finding.rule.name(), finding.problem.english(), finding.consequence.english());
        text += &format!("{name}: {problem} {result}\n{}", tried(Target::Finding(finding.id())));
    }
    text
}

fn told_and_advised(lab: &Lab, app: &str) -> String {
    format!("{}\n{}", lab.told(app), advice(lab, app))
}

/// kubernetes#98215
#[test]
fn a_rollout_can_leave_a_hard_spread_skewed_unless_it_counts_by_revision() {
    let setup = |fields| [nodes("a1 b1 c1"), deployment("web", 5, &spread("web", ZONE, fields))];
    assert!(shapes(&setup(""), &[ROLL, ROLL]).contains(&vec![3, 2]));
    assert!(
        shapes(&setup("matchLabelKeys: [pod-template-hash]"), &[ROLL, ROLL]).iter().all(|shape| *shape == [2, 2, 1])
    );
    let rolled = |fields| [setup(fields).concat(), scenario(&[ROLL, ROLL])];
    let skewed = (1..).map(|seed| Lab::seeded(&rolled(""), seed)).find(|lab| lab.shape("web") == [3, 2]).unwrap();
    let by_revision = odds_of(&rolled("matchLabelKeys: [pod-template-hash]"));
    assert_snapshot!(format!("{}\n{}\nWith matchLabelKeys:\n{by_revision}", skewed.told("web"), odds_of(&rolled(""))));
}

/// kubernetes#116118
#[test]
fn a_tainted_control_plane_holds_the_minimum_at_zero() {
    let control = node_with("a0", "", "taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]");
    let setup = |fields| [control.clone(), nodes("a1 a2 a3"), deployment("web", 7, &spread("web", HOST, fields))];
    check(&setup(""), &[], "web", "Pending Pending Pending Pending a1 a2 a3");
    assert_eq!(Lab::new(&setup("nodeTaintsPolicy: Honor")).shape("web"), [7]);
    assert_snapshot!(told_and_advised(&Lab::new(&setup("")), "web"));
}

/// kubernetes#106127
#[test]
fn an_evicted_pod_waits_until_the_drained_node_is_deleted() {
    let setup = [nodes("a1 b1"), deployment("web", 2, &spread("web", HOST, ""))];
    check(&setup, &["kubectl drain b1"], "web", "Pending a1");
    check(&setup, &["kubectl drain b1", "kubectl delete node b1"], "web", "a1 a1");
    assert_snapshot!(Lab::new(&[setup.concat(), scenario(&["kubectl drain b1"])]).told("web"));
}

/// materialize#36516
#[test]
fn pinning_to_fewer_zones_than_min_domains_caps_the_replicas() {
    let spec = format!("nodeSelector: {{pinned: 'true'}}, {}", spread("web", ZONE, "minDomains: 3"));
    let lab = Lab::new(&[
        node_with("a1", "pinned: 'true'", ""),
        node_with("b1", "pinned: 'true'", ""),
        node("c1"),
        deployment("web", 3, &spec),
    ]);
    assert_eq!(lab.places("web"), "Pending a1 b1");
    assert_snapshot!(lab.told("web"));
}

/// gardener#7690
#[test]
fn pods_gather_in_the_zone_that_is_left_and_go_down_with_it_later() {
    let setup = |fields| [nodes("a1 b1"), deployment("web", 2, &spread("web", ZONE, fields))];
    let drill = ["sim move-node b1 a", "kubectl delete node b1"];
    check(&setup("minDomains: 2"), &drill, "web", "Pending a1");
    let after = |steps: &[&str]| {
        let back = format!("  files: {{b1.yaml: {:?}}}\n", node("b1"));
        Lab::new(&[setup(PER_REVISION).concat(), scenario(steps), back])
    };
    let during = advice(&after(&["kubectl delete node b1"]), "web");
    let mut lab = after(&["kubectl delete node b1", "kubectl apply -f b1.yaml", "sleep 1h"]);
    assert_eq!(lab.places("web"), "a1 a1");
    let gathered = lab.pods("web").into_iter().max_by_key(|pod| pod.metadata.created()).unwrap();
    assert_snapshot!(format!("{during}\n{}\n{}", lab.told_of(&gathered.metadata.name), harm(&lab, Outage::LoseZone)));
    lab.step("sim fail-zone a");
    lab.step("sleep 1m");
    assert!(lab.pods("web").iter().all(|pod| !pod.is_ready()));
}

/// cozystack#3358
#[test]
fn a_hard_spread_rejects_every_node_without_the_label() {
    let lab = Lab::new(&[nodes("a1 a2").replace(ZONE, "rack"), deployment("web", 1, &spread("web", ZONE, ""))]);
    let why = lab.why("web");
    assert!(
        why.message
            .unwrap()
            .contains("2 node(s) didn't match pod topology spread constraints (missing required label)")
    );
    assert_snapshot!(lab.told("web"));
}

/// kubernetes#109364
#[test]
fn zone_and_host_rules_on_uneven_zones_leave_no_node_for_the_sixth_replica() {
    let rules = [ZONE, HOST].map(|key| rule("web", key, "DoNotSchedule", "")).join(", ");
    let setup = [nodes("a1 a2 a3 b1 c1"), deployment("web", 6, &format!("topologySpreadConstraints: [{rules}]"))];
    for seed in 1..=8 {
        assert_eq!(Lab::seeded(&setup, seed).shape("web"), [2, 1, 1]);
    }
    let setup = [nodes("a1 a2 a3 b1 b2 c1"), setup[1].clone()];
    for seed in 1..=8 {
        let lab = Lab::seeded(&setup, seed);
        assert_eq!((lab.shape("web"), lab.pods("web").len()), (vec![2, 2, 1], 6));
    }
    assert_snapshot!(Lab::new(&setup).told("web"));
}

/// kubernetes#115911
#[test]
fn a_scale_down_can_empty_a_zone() {
    let setup = [nodes("a1 a2 a3 a4 b1 b2 b3 b4 c1 c2 c3 c4"), deployment("web", 10, &spread("web", ZONE, ""))];
    let shapes = shapes(&setup, &["sleep 1h", "kubectl scale deployment web --replicas=3"]);
    assert!(shapes.contains(&vec![2, 1]) && shapes.contains(&vec![1, 1, 1]));
    let crowded =
        [nodes("a1 b1 c1"), setup[1].clone(), scenario(&["sleep 1h", "kubectl scale deployment web --replicas=3"])];
    let lab = Lab::new(&crowded);
    // The instant in which the pods were picked, when they are still there to be asked about.
    let (log, began) = (lab.store().log(), lab.0.played()[2].began);
    let store = lab.store().at(log.partition_point(|change| change.time <= began));
    let leaving = store.pods.iter().filter(|pod| pod.metadata.is_deleting());
    let why = |pod: &std::rc::Rc<skewlab_api::Pod>| {
        let explanation = skewlab_advisor::explain_in(lab.0.cluster(), &store, &pod.metadata.key()).unwrap();
        format!("{}: {}", pod.node.as_ref().unwrap(), lines(explanation.remarks.into_iter().map(|line| line.words)))
    };
    assert_snapshot!(format!("{}\n{}", leaving.map(why).collect::<String>(), odds_of(&crowded)));
}

/// kubernetes#99630
#[test]
fn default_spreading_pulls_against_a_preference() {
    let prefer = "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: \
                  [{weight: 100, preference: {matchExpressions: [{key: fast, operator: Exists}]}}, \
                  {weight: 90, preference: {matchExpressions: [{key: fair, operator: Exists}]}}]}}";
    let lab = Lab::new(&[
        node_with("a1", "fast: 'true'", ""),
        node_with("b1", "fair: 'true'", ""),
        deployment("web", 2, prefer),
    ]);
    assert_eq!(lab.places("web"), "a1 b1");
    let stray = lab.pods("web").into_iter().find(|pod| pod.node.as_deref() == Some("b1")).unwrap();
    let why = lab.explain(&stray.metadata.key());
    let score = |index: usize, plugin| why.nodes[index].scores.iter().find(|(each, _)| *each == plugin).unwrap().1;
    assert!(score(0, Plugin::NodeAffinity) < score(1, Plugin::NodeAffinity));
    assert_snapshot!(lab.told_of(&stray.metadata.name));
}

/// kubernetes#116891
#[test]
fn anti_affinity_blocks_the_surge_pod() {
    let setup = [nodes("a1 b1 c1"), deployment("web", 3, &required("podAntiAffinity", "web", HOST))];
    check(&setup, &[ROLL], "web", "Pending a1 b1 c1");
    let no_surge = r#"kubectl patch deployment web -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":0,"maxUnavailable":1}}}}'"#;
    check(&setup, &[no_surge, ROLL], "web", "a1 b1 c1");
    let beforehand = harm(&Lab::new(&setup), Outage::RollOut) + &advice(&Lab::new(&setup), "web");
    assert_snapshot!(format!("{beforehand}\n{}", Lab::new(&[setup.concat(), scenario(&[ROLL])]).told("web")));
}

/// autoscaler#1431
#[test]
fn a_disk_stays_in_a_zone_that_has_lost_its_nodes() {
    let member = |name| node_with(name, "eks.amazonaws.com/nodegroup: general", "");
    let lab = Lab::new(&[
        [member("a1"), member("c1"), node_group("minSize: 1, maxSize: 5, zones: [a, c]"), AUTOSCALER.into()].concat(),
        class("WaitForFirstConsumer").replace("provisioner:", "allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [c]}]}], provisioner:"),
        stateful_set("db", 1, ""),
        scenario(&["sim move-node c1 a"]),
    ]);
    assert_eq!(lab.places("db"), "Pending");
    assert_snapshot!(told_and_advised(&lab, "db"));
}

/// eks-workshop#1135
#[test]
fn immediate_binding_picks_the_zone_whose_node_is_full() {
    let setup = |mode| {
        [
            nodes("a1 c1"),
            node("b1").replace("pods: 110", "pods: 1"),
            pod("filler", "nodeName: b1"),
            class(mode),
            stateful_set("db", 1, ""),
        ]
    };
    let why = Lab::new(&setup("Immediate")).why("db");
    assert!(why.message.unwrap().starts_with(
        "0/3 nodes are available: 1 Too many pods, 2 node(s) didn't match PersistentVolume's node affinity."
    ));
    assert_snapshot!(told_and_advised(&Lab::new(&setup("Immediate")), "db"));
    assert_eq!(Lab::new(&setup("WaitForFirstConsumer")).shape("db"), [1]);
}

/// community-edition#5501
#[test]
fn two_disks_in_different_zones_fit_nowhere() {
    let lab = Lab::new(&[
        nodes("a1 b1 c1"),
        class("Immediate"),
        claim("db-0"),
        claim("db-1"),
        pod("web", &mounting(&["db-0", "db-1"])),
    ]);
    assert_snapshot!(lab.told("web"));
}

/// aws-ebs-csi-driver#1728
#[test]
fn the_scheduler_trusts_the_disk_limit_that_the_driver_reports() {
    let reports = |count: u32| {
        format!(
            "---\n{{apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {{name: a1}}, spec: {{drivers: [{{name: ebs.csi.aws.com, nodeID: a1, allocatable: {{count: {count}}}}}]}}}}\n"
        )
    };
    let setup = |limit| [node("a1"), limit, class("WaitForFirstConsumer"), stateful_set("db", 3, "")];
    check(&setup(reports(3)), &[], "db", "a1 a1 a1");
    check(&setup(reports(2)), &[], "db", "Pending a1 a1");
    assert!(Lab::new(&setup(String::new())).assumptions().contains("any number of disks"));
    let lab = Lab::new(&setup(reports(2)));
    assert_snapshot!(format!("{}\nDisk slots: {}", lab.told("db"), lines(requests::disk_slots(lab.store(), "a1"))));
}

/// kubernetes#50464
#[test]
fn a_toleration_permits_a_node_and_does_not_attract_to_it() {
    let dedicated = node_with("a1", "", "taints: [{key: dedicated, effect: NoSchedule}]");
    let setup = |spec| {
        [
            dedicated.clone(),
            node("b1"),
            pod("filler", "nodeName: a1"),
            deployment("web", 1, &format!("tolerations: [{{key: dedicated}}], {spec}")),
        ]
    };
    assert!(Lab::new(&setup("")).why("web").nodes.iter().all(|node| node.feasible));
    check(&setup(""), &[], "web", "b1");
    check(&setup("nodeSelector: {kubernetes.io/hostname: a1}"), &[], "web", "a1");
    assert_snapshot!(Lab::new(&setup("")).told("web"));
}

fn with_init(init: &str) -> String {
    format!("initContainers: [{{name: helper, image: busybox, {init}}}], {}", asking("cpu: 1"))
}

/// kubernetes#124282
#[test]
fn a_finished_init_container_keeps_its_room() {
    let setup = [node("a1"), pod("first", &with_init("resources: {requests: {cpu: 3500m}}"))];
    let mut lab = Lab::new(&setup);
    lab.step("kubectl run second --image=nginx --labels=app=second --overrides='{\"spec\":{\"resources\":{\"requests\":{\"cpu\":\"1\"}}}}'");
    assert!(lab.pods("first")[0].is_ready());
    assert_snapshot!(format!("{}\n{}", lab.told("second"), lab.told("first")));
}

/// istio#47084
#[test]
fn a_sidecar_adds_to_each_replica_and_a_smaller_init_container_does_not() {
    let setup = |policy| {
        [node("a1"), deployment("web", 4, &with_init(&format!("resources: {{requests: {{cpu: 1}}}}, {policy}")))]
    };
    check(&setup(""), &[], "web", "a1 a1 a1 a1");
    check(&setup("restartPolicy: Always"), &[], "web", "Pending Pending a1 a1");
    assert_snapshot!(["restartPolicy: Always", ""].map(|policy| Lab::new(&setup(policy)).told("web")).join("\n"));
}

/// cilium#42816
#[test]
fn a_pod_with_no_requests_finds_its_partners_node_out_of_slots() {
    let spec = format!("{}, {}", asking(""), required("podAffinity", "agent", HOST));
    let small = node("c1").replace("pods: 110", "pods: 17");
    let lab = Lab::new(&[nodes("a1 b1"), small, deployment("agent", 17, "nodeName: c1"), pod("web", &spec)]);
    let why = lab.why("web");
    assert!(why.message.unwrap().contains("1 Too many pods, 2 node(s) didn't match pod affinity rules"));
    assert_snapshot!(lab.told("web"));
}

/// karpenter-provider-aws#4242
#[test]
fn a_daemons_pod_has_no_use_for_another_node() {
    let setup = |spec| {
        [
            nodes("a1 b1"),
            priority("gold", 10),
            pod("full", &format!("nodeName: a1, {}", asking("cpu: 4"))),
            workload("DaemonSet", "agent", "", spec),
        ]
    };
    assert_snapshot!(Lab::new(&setup("")).told("agent"));
    check(&setup("priorityClassName: gold"), &[], "full", "");
}

/// kubernetes#129136
#[test]
fn preemption_takes_a_higher_pod_rather_than_break_a_budget() {
    let sized = |class: &str, more: &str| format!("priorityClassName: {class}, {}, {more}", asking("cpu: 3"));
    let classes = [priority("low", 1), priority("high", 100), priority("top", 1000)].concat();
    let residents = [pod("low", &sized("low", "nodeName: a1")), pod("high", &sized("high", "nodeName: b1"))].concat();
    let setup = |budget| [nodes("a1 b1"), classes.clone(), budget, residents.clone(), pod("top", &sized("top", ""))];
    check(&setup(String::new()), &[], "top", "a1");
    check(&setup(budget("low", "minAvailable: 1")), &[], "top", "b1");
    assert_snapshot!(Lab::new(&setup(budget("low", "minAvailable: 1"))).told("top"));
}

/// kubernetes#66811
#[test]
fn a_drain_never_ends_for_one_replica_that_must_stay() {
    let mut lab = Lab::new(&[nodes("a1 b1"), budget("web", "minAvailable: 1"), deployment("web", 1, "")]);
    let node = lab.places("web");
    assert_snapshot!(format!("{}\n{}", told_and_advised(&lab, "web"), harm(&lab, Outage::Drain)));
    assert!(lab.step(&format!("kubectl drain {node}")).contains("would violate the pod's disruption budget"));
    assert_eq!(lab.places("web"), node);
}

/// autoscaler#4664
#[test]
fn an_empty_dir_keeps_its_node_from_being_removed() {
    let spec = format!("volumes: [{{name: cache, emptyDir: {{}}}}], {}", spread("web", HOST, ""));
    let group = node_group("minSize: 1, maxSize: 3, desiredSize: 2, zones: [us-east-1a]");
    let lab = Lab::new(&[group, AUTOSCALER.into(), deployment("web", 2, &spec), scenario(&["sleep 1h"])]);
    let (cluster, store) = (lab.0.cluster(), lab.store());
    let standings = store
        .nodes
        .iter()
        .filter_map(|node| cluster.autoscaler().node(&node.metadata.name, store.log().len(), cluster.now()));
    assert_snapshot!(lines(standings.flat_map(|standing| {
        use skewlab_advisor::autoscaler::{standing_remedy, standing_words};
        [standing_words(standing, cluster.now()), standing_remedy(standing).unwrap()]
    })));
}

/// containers-roadmap#1453
#[test]
fn a_group_evens_out_its_zones_under_a_running_pod() {
    let member = |name| node_with(name, "eks.amazonaws.com/nodegroup: general", "");
    let group = node_group("minSize: 2, maxSize: 3, zones: [a, b]");
    let lab = Lab::new(&[member("a1"), member("a2"), group, deployment("job", 2, ""), scenario(&["sleep 10m"])]);
    let [removal] = lab.0.cluster().cloud().removals() else { panic!("one node goes") };
    let replacement = lab.pods("job").into_iter().max_by_key(|pod| pod.metadata.created()).unwrap();
    assert_eq!(removal.by, skewlab_sim::cloud::Remover::AutoScalingGroup);
    assert_snapshot!(format!(
        "{} is removed: {}\n\n{}",
        removal.node,
        removal.why,
        lab.told_of(&replacement.metadata.name)
    ));
}

/// kubernetes#130427
#[test]
fn the_one_relevant_node_comes_before_two_hundred_of_other_pools() {
    let others: String = (0..215)
        .map(|index| {
            node_with(&format!("a{index}"), "", &format!("taints: [{{key: pool-{}, effect: NoSchedule}}]", index % 20))
        })
        .collect();
    let spec = format!("nodeSelector: {{pool: web}}, {}", asking("cpu: 3"));
    let lab = Lab::new(&[others, node_with("z1", "pool: web", ""), deployment("web", 2, &spec)]);
    let why = lab.why("web");
    assert!(
        why.message
            .unwrap()
            .starts_with("0/216 nodes are available: 1 Insufficient cpu, 215 node(s) had untolerated taint(s).")
    );
    assert_snapshot!(lab.told("web"));
}
