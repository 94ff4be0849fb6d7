//! What must hold after any sequence of commands. The rules are checked here the slow and obvious way, with none of the
//! scheduler's code.

use std::{collections::BTreeMap, rc::Rc};

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use skewlab_api::{InclusionPolicy, Node, Pod, PodAffinityTerm, Quantity, Str, WhenUnsatisfiable, amount_of};
use skewlab_scheduler::{Decision, Scheduler, TieBreak};
use skewlab_sim::{Attempt, Store};

use crate::{lab::Lab, write::*};

const NODES: [&str; 6] = ["a1", "a2", "b1", "b2", "c1", "c2"];
const APPS: [&str; 3] = ["api", "web", "db"];

fn rules(app: &'static str) -> impl Strategy<Value = String> {
    let soft = |side| {
        format!(
            "affinity: {{{side}: {{preferredDuringSchedulingIgnoredDuringExecution: \
             [{{weight: 50, podAffinityTerm: {{topologyKey: {HOST}, labelSelector: {{matchLabels: {{app: web}}}}}}}}]}}}}"
        )
    };
    let both = [rule(app, ZONE, "DoNotSchedule", ""), rule(app, HOST, "ScheduleAnyway", "")].join(", ");
    let placement = select(vec![
        "nodeSelector: {}".to_owned(),
        spread(app, ZONE, ""),
        spread(app, HOST, "nodeTaintsPolicy: Honor"),
        spread(app, ZONE, "minDomains: 3"),
        format!("topologySpreadConstraints: [{both}]"),
        required("podAntiAffinity", app, HOST),
        required("podAffinity", "api", ZONE),
        soft("podAffinity"),
        soft("podAntiAffinity"),
        format!("nodeSelector: {{{ZONE}: a}}"),
    ]);
    (placement, select(vec!["100m", "700m", "1500m"]), select(vec!["", "priorityClassName: gold"])).prop_map(
        |(placement, cpu, class)| format!("{}, {placement}, {class}", asking(&format!("cpu: {cpu}, memory: 1Gi"))),
    )
}

fn setup() -> impl Strategy<Value = Vec<String>> {
    let mode = select(vec!["Immediate", "WaitForFirstConsumer"]);
    (rules("api"), rules("web"), rules("db"), [1..7_u32, 1..9, 1..4], mode).prop_map(
        |(api, web, db, replicas, mode)| {
            let workloads = [
                deployment("api", replicas[0], &api),
                deployment("web", replicas[1], &web),
                stateful_set("db", replicas[2], &db),
            ];
            let budgets = [budget("web", "maxUnavailable: 1"), budget("db", "minAvailable: 1")];
            vec![
                nodes(&NODES.join(" ")),
                class(mode),
                priority("gold", 10),
                budgets.concat(),
                workload("DaemonSet", "agent", "", ""),
                workloads.concat(),
            ]
        },
    )
}

fn command() -> impl Strategy<Value = String> {
    let forms = vec![
        "kubectl drain NODE --ignore-daemonsets --timeout=30s",
        "kubectl uncordon NODE",
        "kubectl delete node NODE",
        "kubectl taint node NODE fault=x:NoExecute",
        "kubectl taint node NODE spot=x:PreferNoSchedule",
        "kubectl taint node NODE fault-",
        "kubectl label node NODE topology.kubernetes.io/zone=ZONE --overwrite",
        "kubectl scale WORKLOAD --replicas=COUNT",
        "kubectl rollout restart WORKLOAD",
        "kubectl rollout undo WORKLOAD",
        "kubectl rollout restart daemonset/agent",
        "kubectl label pod db-COUNT app=stray --overwrite",
        "kubectl delete pods -l app=APP --wait=false",
        "kubectl delete pvc data-db-0 --wait=false",
        "sim move-node NODE ZONE",
        "sim fail-node NODE",
        "sim fail-zone ZONE",
        "sim recover ZONE",
        "sim use-memory db-0 20Gi",
        "sleep 7m",
    ];
    (select(forms), select(&NODES[..]), select(vec!["a", "b", "c"]), select(&APPS[..]), 0..9_u32).prop_map(
        |(form, node, zone, app, count)| {
            let workload = format!("{}/{app}", if app == "db" { "statefulset" } else { "deployment" });
            let words =
                [("NODE", node), ("ZONE", zone), ("WORKLOAD", &workload), ("APP", app), ("COUNT", &count.to_string())];
            words.iter().fold(form.to_owned(), |line, (blank, word)| line.replace(blank, word))
        },
    )
}

fn residents(store: &Store) -> Vec<(&Rc<Pod>, &Rc<Node>)> {
    store.pods.iter().filter_map(|pod| Some((pod, store.nodes.named(pod.occupied_node()?)?))).collect()
}

fn check_room(pod: &Pod, node: &Node, store: &Store) {
    let here = residents(store).into_iter().filter(|(_, at)| at.metadata.name == node.metadata.name);
    let specs: Vec<_> = here.map(|(other, _)| &other.spec).chain([&pod.spec]).collect();
    for resource in ["cpu", "memory"] {
        let requested: Quantity =
            specs.iter().map(|spec| amount_of(&spec.containers[0].resources.requests, resource)).sum();
        assert!(requested <= node.status.allocatable[resource], "{resource} on {}", node.metadata.name);
    }
}

fn check_spread(pod: &Pod, node: &Node, store: &Store) {
    let hard = pod
        .spec
        .topology_spread_constraints
        .iter()
        .filter(|rule| rule.when_unsatisfiable == WhenUnsatisfiable::DoNotSchedule);
    for rule in hard {
        let domain = |node: &Node| node.metadata.labels[&rule.topology_key].clone();
        let takes_part =
            |node: &Node| rule.node_taints_policy != Some(InclusionPolicy::Honor) || bears_taints(pod, node);
        let mut counts: BTreeMap<Str, i32> =
            store.nodes.iter().filter(|node| takes_part(node)).map(|node| (domain(node), 0)).collect();
        for (other, at) in residents(store) {
            if takes_part(at)
                && !other.metadata.is_deleting()
                && rule.label_selector.as_ref().unwrap().matches(&other.metadata.labels)
            {
                *counts.get_mut(&domain(at)).unwrap() += 1;
            }
        }
        let floor =
            if (counts.len() as i32) < rule.min_domains.unwrap_or(1) { 0 } else { *counts.values().min().unwrap() };
        assert!(counts[&domain(node)] + 1 - floor <= rule.max_skew, "skew {counts:?}");
    }
}

fn check_affinity(pod: &Pod, node: &Node, store: &Store) {
    let terms = |pod: &Pod, anti: bool| {
        let side = pod
            .spec
            .affinity
            .as_ref()
            .and_then(|all| if anti { all.pod_anti_affinity.clone() } else { all.pod_affinity.clone() });
        side.unwrap_or_default().required
    };
    let is_about =
        |term: &PodAffinityTerm, pod: &Pod| term.label_selector.as_ref().unwrap().matches(&pod.metadata.labels);
    let is_near = |term: &PodAffinityTerm, at: &Node| {
        at.metadata.labels[&term.topology_key] == node.metadata.labels[&term.topology_key]
    };
    for (other, at) in residents(store) {
        assert!(!terms(pod, true).iter().any(|term| is_about(term, other) && is_near(term, at)));
        assert!(!terms(other, true).iter().any(|term| is_about(term, pod) && is_near(term, at)));
    }
    for term in terms(pod, false) {
        let partners: Vec<_> = residents(store).into_iter().filter(|(other, _)| is_about(&term, other)).collect();
        assert!(partners.iter().any(|(_, at)| is_near(&term, at)) || (partners.is_empty() && is_about(&term, pod)));
    }
}

fn bears_taints(pod: &Pod, node: &Node) -> bool {
    node.spec.taints.iter().all(|taint| !taint.forbids_scheduling() || taint.is_tolerated_by(&pod.spec.tolerations))
}

/// The placement broke no hard rule, and the indexed path decided as a node-by-node search does.
fn check_attempt(lab: &Lab, Attempt { pod, position, decision, .. }: &Attempt) {
    let store = lab.store().at(*position);
    let plain = Scheduler::of(Default::default(), &store).explain(&store, pod, TieBreak::default()).unwrap();
    match (decision, &plain.decision) {
        (Decision::Fail(ours), Decision::Fail(plain)) => assert_eq!(ours.message, plain.message),
        (Decision::Place(ours), Decision::Place(best)) => {
            let report = |name: &Str| plain.nodes.iter().find(|node| node.name == *name).unwrap();
            assert!(report(&ours.node).feasible);
            assert_eq!((report(&ours.node).total(), ours.tied), (report(&best.node).total(), best.tied));

            let node = store.nodes.named(&ours.node).unwrap();
            assert!(bears_taints(pod, node) && pod.spec.selects_node(&node.metadata));
            let mut disks = pod.claims().filter_map(|claim| store.volume_of(store.claims.get(&claim).unwrap()));
            assert!(disks.all(|disk| disk.zones() == [node.zone().unwrap().as_str()]));
            check_room(pod, node, &store);
            check_spread(pod, node, &store);
            check_affinity(pod, node, &store);
        }
        differing => panic!("{differing:?}"),
    }
}

/// A ready pod that was evicted left as many ready as its budget asks.
fn check_eviction(lab: &Lab, position: usize) {
    let (Some(old), Some(new)) = lab.store().log()[position].sides::<Pod>() else { return };
    let is_evicted =
        new.status.conditions.find("DisruptionTarget").is_some_and(|why| why.reason == "EvictionByEvictionAPI");
    if is_evicted && old.is_ready() && old.is_active() && !new.is_active() {
        let (store, app) = (lab.store().at(position + 1), &new.metadata.labels["app"]);
        let ready = store
            .pods
            .iter()
            .filter(|pod| pod.metadata.labels["app"] == *app && pod.is_ready() && pod.is_active())
            .count();
        let least = match app.as_str() {
            "web" => store.deployments.get(&new.metadata.sibling(app)).unwrap().spec.replicas - 1,
            "db" => 1,
            _ => 0,
        };
        assert!(ready as i32 >= least, "{app} has {ready} ready");
    }
}

/// Controllers keep running counts, which must equal a count from scratch.
fn check_counts(store: &Store) {
    let count = |app: &str, holds: &dyn Fn(&Pod) -> bool| {
        store.pods.iter().filter(|pod| pod.metadata.labels["app"] == app && holds(pod)).count() as i32
    };
    for set in store.stateful_sets.iter() {
        let is_updated = |pod: &Pod| {
            !pod.metadata.is_deleting() && pod.metadata.labels["controller-revision-hash"] == set.status.update_revision
        };
        let counted = [count("db", &|_| true), count("db", &Pod::is_ready), count("db", &is_updated)];
        assert_eq!(
            [set.status.replicas, set.status.ready_replicas as i32, set.status.updated_replicas as i32],
            counted
        );
    }
    for set in store.daemon_sets.iter() {
        assert_eq!(set.status.current_number_scheduled + set.status.number_misscheduled, count("agent", &|_| true));
    }
    for budget in store.budgets.iter() {
        let is_healthy = |pod: &Pod| pod.is_ready() && !pod.metadata.is_deleting();
        assert_eq!(budget.status.current_healthy, count(&budget.metadata.name, &is_healthy));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 64, ..Default::default() })]

    #[test]
    fn any_commands_keep_the_rules(parts in setup(), steps in prop::collection::vec(command(), 1..10), seed in 1..1000_u64) {
        let play = || {
            let mut lab = Lab::seeded(&parts, seed);
            let transcript: Vec<_> = steps.iter().map(|step| lab.step(step)).collect();
            (lab, transcript)
        };
        let ((lab, transcript), (again, transcript_again)) = (play(), play());
        prop_assert_eq!((lab.store().to_list(), transcript), (again.store().to_list(), transcript_again));

        lab.0.played().iter().for_each(|step| check_counts(&lab.store().at(step.position)));
        lab.0.cluster().attempts().iter().for_each(|attempt| check_attempt(&lab, attempt));
        for (position, change) in lab.store().log().iter().enumerate() {
            check_eviction(&lab, position);
            if let (Some(old), Some(new)) = change.sides::<skewlab_api::PersistentVolume>() {
                prop_assert_eq!(old.zones(), new.zones());
            }
        }
        // Nothing is left Pending that a further attempt would place.
        for pod in lab.store().pods.iter().filter(|pod| pod.node.is_none()) {
            let retry = lab.0.cluster().try_to_place(pod, usize::MAX).unwrap();
            prop_assert!(matches!(retry.decision, Decision::Fail(_)), "{} could be placed", pod.metadata.name);
        }
    }
}
