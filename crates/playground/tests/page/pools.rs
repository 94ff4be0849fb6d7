//! Karpenter on the board, its dry run, and the Cluster Autoscaler beside it.

use skewlab_phrase::Phrase;
use skewlab_view::{Action, Afterwards, Board, Choice, Question, Reply, Rivals, Selection};

use crate::{EXAMPLE, MIGRATION, Page};

const SALE: &str = include_str!("../../../../public/examples/after-the-sale.yaml");
const SHOP: &str = include_str!("../../../../docs/guides/maintenance/shop.yaml");
/// Its pods need a label that they name only as a topology key.
const RACKS: &str = "apiVersion: skewlab/v1
kind: NodeGroup
metadata: {name: one}
spec: {instanceType: m5.large, zones: [us-east-1a], minSize: 1, desiredSize: 1, maxSize: 3, labels: {rack: one}}
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata: {name: two}
spec: {instanceType: m5.large, zones: [us-east-1a], minSize: 1, desiredSize: 1, maxSize: 3, labels: {rack: two}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
      topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}
";

fn cost(board: &Board) -> u64 {
    board.cost.as_ref().unwrap().total()
}

fn rivals(page: &mut Page) -> Result<Box<Rivals>, Phrase> {
    let (Reply::Rivals(rivals), _) = page.answer(Question::Rivals) else { panic!("another reply") };
    rivals
}

#[test]
fn a_pool_is_a_band_whose_cost_is_that_of_its_nodes() {
    let board = Page::open(SALE).board;
    let [pool] = &board.pools[..] else { panic!("{:?}", board.pools) };
    assert_eq!((pool.zones.len(), &pool.fault), (3, &None));
    assert!(board.zones.iter().all(|zone| zone.pooled == [("general".to_owned(), 1)]));
    assert_eq!(pool.cents, board.nodes().map(|node| node.machine.as_ref().unwrap().cents.unwrap()).sum::<u64>());
    assert_eq!(pool.limits, [("cpu 24/64".to_owned(), false)]);
}

#[test]
fn the_dry_run_comes_true_and_its_replacements_are_seen_on_their_way() {
    let mut page = Page::open(SALE);
    let (Reply::DryRun(dry_run), _) = page.answer(Question::DryRun) else { panic!("another reply") };
    assert_eq!((dry_run.moves.len(), dry_run.blockers.len()), (2, 1));
    assert!(dry_run.blockers[0].words.english().contains("do-not-disrupt"));

    let later = page.act(Action::Sleep(dry_run.seconds.unwrap()), None);
    assert_eq!([cost(&page.board), cost(&later.board)], dry_run.cents);
    let boards = (0..later.scenario.timeline.moments.len()).map(|moment| later.playground.show(moment).unwrap());
    let is_replacing = |board: Board| {
        let leaves = board.nodes().any(|node| node.standing.as_ref().is_some_and(|standing| standing.is_leaving));
        leaves && board.zones.iter().flat_map(|zone| &zone.launching).any(|it| it.purpose.english().contains("replace"))
    };
    assert!(boards.into_iter().any(is_replacing));
}

#[test]
fn each_rival_keeps_the_pods_and_shows_on_the_board_as_it_was_told() {
    for text in [SALE, SHOP, EXAMPLE, MIGRATION, RACKS] {
        let mut page = Page::open(text);
        let rivals = rivals(&mut page).unwrap_or_else(|why| panic!("{}", why.english()));
        for (at, side) in rivals.sides.iter().enumerate() {
            let board = page.choose(Choice::Rival(at)).board;
            assert_eq!((Some(cost(&board)), board.node_count(), board.pending.len()), (side.cents, side.nodes, 0));
            assert_eq!(board.pod_count(), page.board.pod_count(), "{}", side.name);
            assert_eq!([board.pools.is_empty(), board.groups.is_empty()], [at == 0, at == 1], "{}", side.name);
        }
    }
}

#[test]
fn nodes_of_another_cloud_are_not_compared() {
    let node = "{apiVersion: v1, kind: Node, metadata: {name: a, labels: {node.kubernetes.io/instance-type: e2-standard-4}}, \
                status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}}";
    assert!(rivals(&mut Page::open(node)).unwrap_err().english().contains("no instance type stands for the node a"));
}

#[test]
fn a_selection_is_drained_by_its_label() {
    let drained = |text, selection| {
        let page = Page::open(text).act(Action::DrainEach(selection, Afterwards::Replaced), None);
        page.commands().last().unwrap().replace('\'', "")
    };
    assert_eq!(drained(SHOP, Selection::All), "sim drain-each --replace");
    assert_eq!(
        drained(SHOP, Selection::Group("main".into())),
        "sim drain-each -l eks.amazonaws.com/nodegroup=main --replace"
    );
    assert_eq!(
        drained(SALE, Selection::Group("general".into())),
        "sim drain-each -l karpenter.sh/nodepool=general --replace"
    );
}
