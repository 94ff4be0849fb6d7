//! The board of a large cluster.

use skewlab_view::{Action, Board, Lens, MOST_UNFOLDED_NODES, NodeAction, Nodes, ObjectId, Only};

use super::Page;

/// `shop/web` with 150 replicas, `bank/ledger` with 6, and 100 of `bank/huge`, which fit nowhere.
fn cluster(nodes: usize) -> Page {
    let node = |index| {
        let labels = format!("{{topology.kubernetes.io/zone: zone-{}}}", index % 3);
        let status = "{allocatable: {cpu: 4, pods: 20}}";
        format!(
            "---\n{{apiVersion: v1, kind: Node, metadata: {{name: n{index:03}, labels: {labels}}}, status: {status}}}\n"
        )
    };
    let workload = |(namespace, name, replicas, cpu)| {
        let pod = format!("{{containers: [{{name: a, image: a, resources: {{requests: {{cpu: {cpu}}}}}}}]}}");
        let template = format!("{{metadata: {{labels: {{app: {name}}}}}, spec: {pod}}}");
        format!(
            "---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: {name}, namespace: {namespace}}}\n\
             spec: {{replicas: {replicas}, selector: {{matchLabels: {{app: {name}}}}}, template: {template}}}\n"
        )
    };
    let workloads = [("shop", "web", 150, 1), ("bank", "ledger", 6, 1), ("bank", "huge", 100, 9)].map(workload);
    Page::open(&(0..nodes).map(node).chain(workloads).collect::<String>())
}

fn on_nodes(board: &Board) -> u32 {
    board.nodes().map(|node| node.folded.pods).sum()
}

#[test]
fn up_to_the_threshold_every_pod_is_named() {
    let board = cluster(MOST_UNFOLDED_NODES).board;
    assert_eq!((board.folding.is_some(), board.pods().count(), board.pod_count()), (false, 256, 256));
}

#[test]
fn past_it_counts_stand_for_the_pods_and_add_up() {
    let board = cluster(MOST_UNFOLDED_NODES + 1).board;
    assert_eq!((board.node_count(), board.pod_count(), board.pending_count(), on_nodes(&board)), (81, 256, 100, 156));
    assert!(board.nodes().all(|node| node.pods.is_empty() && node.cpu.figures == format!("{}/4", node.folded.pods)));
    let of = |name| {
        let counts = board.nodes().flat_map(|node| &node.folded.counts);
        counts
            .filter(|count| board.workload(count.colour).unwrap().id.name == name)
            .map(|count| count.pods)
            .sum::<u32>()
    };
    assert_eq!(["web", "ledger"].map(of), [150, 6]);
    assert_eq!((board.pending.len(), board.folding.unwrap().more_pending[0].pods), (4, 96));
}

#[test]
fn the_lens_picks_by_namespace_workload_and_name() {
    let mut page = cluster(90);
    let mut look = |lens| page.playground.look(usize::MAX, lens).unwrap();
    let bank = look(Lens { namespace: "bank".into(), ..Lens::default() });
    assert_eq!((on_nodes(&bank), bank.folding.as_ref().unwrap().matching_pods, bank.zones.len()), (6, 106, 3));

    let ledger = look(Lens { workload: Some(ObjectId::new("Deployment", "bank", "ledger")), ..Lens::default() });
    assert_eq!((ledger.pods().count(), ledger.pending.len()), (6, 0));
    let (pod, place) = ledger.pods().last().unwrap();
    for search in [pod.id.name.to_uppercase(), format!(" {} ", pod.id.key())] {
        let found = look(Lens { search, ..Lens::default() });
        assert_eq!((found.pods().collect::<Vec<_>>(), found.nodes().count()), (vec![(pod, place)], 1));
    }

    let opened = look(Lens { search: "n00".into(), open: vec!["n007".into()], ..Lens::default() });
    assert_eq!(opened.nodes().count(), 10);
    assert!(
        opened.nodes().all(|node| node.pods.len() as u32 == if node.name == "n007" { node.folded.pods } else { 0 })
    );
    assert_eq!(look(Lens { search: "nothing".into(), ..Lens::default() }).nodes().count(), 0);
}

#[test]
fn the_pods_that_a_step_moved_are_named_with_the_node_that_they_left() {
    let mut page = cluster(90);
    let (name, pods) =
        page.board.nodes().map(|node| (node.name.clone(), node.folded.pods)).max_by_key(|(_, pods)| *pods).unwrap();
    let change = page.playground.act(&Action::Nodes(Nodes::One(name.clone()), NodeAction::Drain), None).unwrap();
    let (_, board) = page.playground.edit(&change.splice).unwrap().played.unwrap();
    let moves = &board.folding.as_ref().unwrap().moves;
    assert_eq!(moves.len() as u32, pods);
    assert!(
        moves
            .iter()
            .all(|each| each.from == Some(name.clone()) && board.pods().any(|(pod, _)| pod.id.key() == each.pod))
    );

    let mut only = |only| page.playground.look(usize::MAX, Lens { only: Some(only), ..Lens::default() }).unwrap();
    assert_eq!(only(Only::Changed).nodes().map(|node| node.folded.moved).sum::<u32>(), pods);
    assert_eq!(only(Only::Troubled).nodes().map(|node| &node.name).collect::<Vec<_>>(), [&name]);
}
