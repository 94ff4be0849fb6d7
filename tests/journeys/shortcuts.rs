//! Each of the scheduler's shortcuts decides as the plain path does, in crowded clusters where pods preempt and wait.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use skewlab_api::{Pod, Tables, keys};
use skewlab_scheduler::{Decision, Scheduler, TieBreak};
use skewlab_sim::Attempt;

use crate::{lab::Lab, write::*};

const NODES: [&str; 7] = ["a1", "a2", "a3", "b1", "b2", "c1", "c2"];
const WORKLOADS: [&str; 5] =
    ["deployment/api", "deployment/web", "statefulset/db", "statefulset/log", "statefulset/kv"];

fn rules(app: &'static str) -> impl Strategy<Value = String> {
    let both = [rule(app, ZONE, "DoNotSchedule", ""), rule(app, HOST, "ScheduleAnyway", "")].join(", ");
    let placement = select(vec![
        "nodeSelector: {}".to_owned(),
        "tolerations: [{operator: Exists}]".to_owned(),
        format!("nodeSelector: {{{ZONE}: a}}"),
        spread(app, ZONE, ""),
        spread(app, ZONE, &format!("matchLabelKeys: [{}]", keys::POD_INDEX)),
        format!("topologySpreadConstraints: [{both}]"),
        required("podAntiAffinity", app, HOST),
        required("podAntiAffinity", "db", ZONE),
        required("podAntiAffinity", "db", HOST).replace("app: db", &format!("{}: db-1", keys::STATEFUL_POD_NAME)),
        required("podAffinity", "api", ZONE),
        prefers("podAffinity", "log"),
        prefers("podAntiAffinity", app),
    ]);
    let requests = select(vec!["cpu: 300m", "cpu: 1, memory: 1Gi", "cpu: 1500m, memory: 9Gi", "cpu: 2500m"]);
    let class = select(vec!["", "", "priorityClassName: silver", "priorityClassName: gold"]);
    (placement, requests, class)
        .prop_map(|(placement, requests, class)| format!("{}, {placement}, {class}", asking(requests)))
}

fn extra() -> impl Strategy<Value = String> {
    let disk_limit = |node: &str| {
        format!(
            "---\n{{apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {{name: {node}}}, \
             spec: {{drivers: [{{name: ebs.csi.aws.com, nodeID: {node}, allocatable: {{count: 2}}}}]}}}}\n"
        )
    };
    let service_of_one = format!(
        "---\n{{apiVersion: v1, kind: Service, metadata: {{name: log-2}}, \
         spec: {{ports: [{{port: 80}}], selector: {{{}: log-2}}}}}}\n",
        keys::STATEFUL_POD_NAME
    );
    select(vec![String::new(), budget("web", "maxUnavailable: 1"), NODES.map(disk_limit).concat(), service_of_one])
}

fn setup() -> impl Strategy<Value = Vec<String>> {
    let specs = [rules("api"), rules("web"), rules("db"), rules("log"), rules("kv"), rules("loose")];
    (specs, extra()).prop_map(|([api, web, db, log, kv, loose], extra)| {
        let at_once = "replicas: 5, podManagementPolicy: Parallel";
        let written_out = |index| pod("loose", &loose).replace("name: loose", &format!("name: loose-{index}"));
        vec![
            nodes(&NODES.join(" ")) + &class("WaitForFirstConsumer") + &extra,
            priority("silver", 5) + &priority("gold", 10),
            deployment("api", 3, &api) + &deployment("web", 9, &web),
            stateful_set("db", 3, &db).replace("replicas: 3", at_once),
            workload("StatefulSet", "log", at_once, &log) + &stateful_set("kv", 3, &kv),
            (0..5).map(written_out).collect(),
        ]
    })
}

fn command() -> impl Strategy<Value = String> {
    let forms = vec![
        "kubectl scale WORKLOAD --replicas=COUNT",
        "kubectl scale WORKLOAD --replicas=12",
        "kubectl rollout restart WORKLOAD",
        "kubectl delete pods --field-selector spec.nodeName=NODE --wait=false",
        "kubectl cordon NODE",
        "kubectl delete node NODE",
        "kubectl taint node NODE spot=x:PreferNoSchedule",
        "kubectl label node NODE topology.kubernetes.io/zone-",
    ];
    (select(forms), select(&WORKLOADS[..]), select(&NODES[..]), 0..9_u32).prop_map(|(form, workload, node, count)| {
        form.replace("WORKLOAD", workload).replace("NODE", node).replace("COUNT", &count.to_string())
    })
}

fn is_one_off(pod: &Pod) -> bool {
    pod.metadata.generate_name.is_empty() || pod.metadata.labels.contains_key(keys::STATEFUL_POD_NAME)
}

/// Two schedulers follow the run. One shares a plan among the pods of a shape, and the other makes one for each pod.
fn check_attempts(lab: &Lab, draw: u64) {
    let (mut sharing, mut unsharing, mut objects) = (Scheduler::default(), Scheduler::default(), Tables::default());
    let (log, mut read) = (lab.store().log().to_vec(), 0);
    for Attempt { pod, position, .. } in lab.0.cluster().attempts() {
        for change in &log[std::mem::replace(&mut read, *position)..*position] {
            sharing.observe(change.old.as_ref(), change.new.as_ref());
            unsharing.observe(change.old.as_ref(), change.new.as_ref());
            match &change.new {
                Some(object) => objects.insert(object.clone()),
                None => objects.remove(&change.object().id()),
            };
        }
        let tie_break = TieBreak { draw: draw.wrapping_add(*position as u64), ..TieBreak::default() };
        let ours = sharing.schedule(&objects, pod, &|| is_one_off(pod), &mut { tie_break }).unwrap();
        assert_eq!(Some(&ours), unsharing.schedule(&objects, pod, &|| false, &mut { tie_break }).as_ref());

        let plain = sharing.explain(&objects, pod, tie_break).unwrap();
        match (&ours, &plain.decision) {
            // A plan has the tied nodes in an order of its own.
            (Decision::Place(ours), Decision::Place(best)) if pod.status.nominated_node_name.is_empty() => {
                let report = |name: &str| plain.nodes.iter().find(|node| node.name == name).unwrap();
                assert!(report(&ours.node).feasible);
                assert_eq!((report(&ours.node).total(), ours.tied), (report(&best.node).total(), best.tied));
                assert_eq!(ours.volumes, best.volumes);
            }
            (ours, plain) => assert_eq!(ours, plain, "{}", pod.metadata.name),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 16, ..Default::default() })]

    #[test]
    fn shapes_and_outlooks_decide_as_a_search_does(parts in setup(), steps in prop::collection::vec(command(), 1..6), draw: u64) {
        let mut lab = Lab::new(&parts);
        // Pods that preempt each other for ever are stopped by a limit, and what came before still counts.
        let is_played = |step: &String| lab.0.play_command(step, &skewlab_commands::parse(step).unwrap()).is_ok();
        steps.iter().all(is_played);
        check_attempts(&lab, draw);
    }
}
