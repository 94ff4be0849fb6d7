//! Commands that take virtual time, or that no real control plane can judge.

use std::time::Duration;

use crate::Terminal;

const TEN_MINUTES: Duration = Duration::from_secs(600);

#[test]
fn sleep_moves_the_clock() {
    let mut terminal = Terminal::open();
    for (time, seconds) in [("90", 90), ("1.5m", 90), ("1h30m", 5400), ("1m 30s", 90), ("0", 0), ("1d", 86_400)] {
        let start = terminal.cluster.now();
        terminal.succeed(&format!("sleep {time}"));
        assert_eq!(terminal.cluster.now().since(start).as_secs(), seconds, "{time}");
    }
    assert_eq!(terminal.succeed("kubectl events --for deploy/web"), "No events found in default namespace.\n");
}

#[test]
fn a_drain_that_a_budget_blocks_stops_after_ten_minutes() {
    let (text, time) = Terminal::open().fail("kubectl drain node-a --pod-selector app=store");
    assert_eq!(time, TEN_MINUTES);
    assert!(text.contains("would wait for ever for its disruption budget"), "{text}");
    assert_eq!(text.matches("will retry after 5s").count(), 4, "{text}");
}

#[test]
fn a_drain_that_makes_progress_outlasts_ten_minutes() {
    let mut terminal = Terminal::open();
    terminal.succeed("kubectl patch nodes node-a node-b --subresource=status -p 'status: {allocatable: {pods: 200}}'");
    terminal.succeed("kubectl create deployment many --image=x --replicas=130");
    terminal.succeed("kubectl create pdb many --selector=app=many --max-unavailable=1");
    terminal.succeed("kubectl taint node node-b dedicated-");
    let start = terminal.cluster.now();
    let text = terminal.succeed("kubectl drain node-a --pod-selector app=many");
    assert_eq!(text.matches(" evicted\n").count(), 130);
    assert!(terminal.cluster.now().since(start) > TEN_MINUTES);
}

#[test]
fn a_drain_cannot_finish_on_a_failed_node() {
    let mut terminal = Terminal::open();
    terminal.succeed("sim fail-node node-a");
    let (text, time) = terminal.fail("kubectl drain node-a --pod-selector app=web --timeout=1m");
    assert_eq!(time, Duration::from_secs(60));
    assert!(text.contains("in namespace \"default\" to terminate: context deadline exceeded"), "{text}");
    let text = terminal.succeed("kubectl drain node-a --pod-selector app=web --skip-wait-for-delete-timeout=10");
    assert!(text.ends_with("node/node-a drained\n"), "{text}");
}

#[test]
fn deleting_a_claim_in_use_stops_after_ten_minutes_and_stays_asked_for() {
    let mut terminal = Terminal::open();
    let (text, time) = terminal.fail("kubectl delete pvc data-store-0");
    assert_eq!(time, TEN_MINUTES);
    assert!(text.contains("would wait for ever for persistentvolumeclaims/data-store-0 to be deleted"), "{text}");
    assert!(terminal.succeed("kubectl get pvc data-store-0").contains("Terminating"));
}

#[test]
fn rollout_status_ends_with_the_progress_deadline_or_else_gives_up() {
    let mut terminal = Terminal::open();
    terminal.succeed("kubectl set resources deploy/web sts/store --requests=cpu=50");
    let (text, _) = terminal.fail("kubectl rollout status deploy/web");
    assert!(text.ends_with("error: deployment \"web\" exceeded its progress deadline\n"), "{text}");
    let (text, time) = terminal.fail("kubectl rollout status sts/store");
    assert!(text.contains("would wait for ever for the rollout"), "{text}");
    assert_eq!(time, TEN_MINUTES);
}

#[test]
fn two_restarts_in_a_row_are_two_rollouts() {
    let mut terminal = Terminal::open();
    terminal.succeed("kubectl scale deploy web --replicas=0");
    terminal.succeed("kubectl rollout restart deploy web");
    terminal.succeed("kubectl rollout restart deploy web");
    assert_eq!(terminal.succeed("kubectl get rs -o name").lines().count(), 3);
}

#[test]
fn a_zone_fails_and_recovers() {
    let mut terminal = Terminal::open();
    assert_eq!(terminal.succeed("sim fail-zone b"), "node/node-b failed\n");
    terminal.succeed("kubectl wait --for=condition=Ready=Unknown node/node-b --timeout=2m");
    assert!(terminal.succeed("kubectl get node node-b").contains("NotReady"));
    assert_eq!(terminal.succeed("sim recover b"), "node/node-b recovered\n");
    terminal.succeed("kubectl wait --for=condition=Ready node/node-b");
    assert_eq!(terminal.fail("sim fail-zone c").0, "error: no node is in zone \"c\"\n");
}

#[test]
fn a_moved_node_stands_in_its_new_zone() {
    let mut terminal = Terminal::open();
    assert_eq!(terminal.succeed("sim move-node node/node-b a"), "node/node-b moved to a\n");
    assert_eq!(
        terminal.succeed("kubectl get no -l topology.kubernetes.io/zone=a -o name"),
        "node/node-a\nnode/node-b\n"
    );
}

#[test]
fn top_shows_requests_until_memory_is_used() {
    let mut terminal = Terminal::open();
    terminal.succeed("sim use-memory bare 3Gi");
    let nodes = terminal.succeed("kubectl top nodes --sort-by=memory");
    let expected = "\
        NAME     CPU(cores)   CPU(%)   MEMORY(bytes)   MEMORY(%)   \n\
        node-a   200m         5%       3328Mi          21%         \n\
        node-b   50m          2%       256Mi           3%          \n\
        Note: Skewlab takes use to equal requests";
    assert!(nodes.starts_with(expected), "{nodes}");
    assert!(terminal.succeed("kubectl top pod --sort-by=memory --no-headers").starts_with("bare "));
    assert_eq!(terminal.fail("kubectl top pod big").0, "error: Metrics not available for pod default/big\n");
}

#[test]
fn events_of_one_second_sort_in_the_order_they_happened() {
    let text = Terminal::open().succeed("kubectl get events --sort-by=.lastTimestamp");
    let places =
        ["Scaled up replica set web", "Created pod: web", "assigned default/web"].map(|it| text.find(it).unwrap());
    assert!(places.is_sorted(), "{text}");
}

#[test]
fn a_fault_in_a_file_is_located_and_the_sound_objects_are_applied() {
    let mut terminal = Terminal::open();
    let file = "{apiVersion: v1, kind: Namespace, metadata: {name: ok}}\n---\n\
        apiVersion: v1\nkind: Pod\nmetadata: {name: p}\n\
        spec:\n  nodeSelecter: {}\n  containers: [{name: a, image: b}]\n";
    terminal.files.insert("bad.yaml".into(), file.into());
    let (text, _) = terminal.fail("kubectl apply -f bad.yaml");
    assert!(text.starts_with("namespace/ok created\nbad.yaml:7:3: error: "), "{text}");
}

#[test]
fn applying_what_the_scenario_started_with_changes_nothing() {
    let mut terminal = Terminal::open();
    let (_, objects) = include_str!("cluster.yaml").split_once("\n---\n").unwrap();
    terminal.files.insert("all.yaml".into(), objects.into());
    let pods = terminal.succeed("kubectl get pods -A -o name");
    let text = terminal.succeed("kubectl apply -f all.yaml");
    assert!(
        text.contains("poddisruptionbudget.policy/store configured\n"),
        "kubectl always resends a budget's selector"
    );
    assert!(text.contains("deployment.apps/web unchanged\n") && !text.contains("Warning"), "{text}");
    assert_eq!(terminal.succeed("kubectl get pods -A -o name"), pods);
}
