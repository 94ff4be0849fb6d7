//! What a control does while the switch is left on automatic.

use skewlab_view::{Action, Mode, NodeAction, ObjectId, RuleId};

use crate::{EXAMPLE, Page};

const PINNED: &str = include_str!("../../../../tests/browser/fixtures/pinned.yaml");

fn flip_binding(class: &str) -> Action {
    Action::FlipBinding { class: class.into() }
}

fn flip_spread(name: &str) -> Action {
    Action::FlipSpread(RuleId { workload: ObjectId::new("Deployment", "default", name), index: 0 })
}

fn one_more(name: &str) -> Action {
    Action::Scale { workload: ObjectId::new("Deployment", "default", name), by: 1 }
}

fn pending(page: &Page, workload: &str) -> usize {
    page.board.pending.iter().filter(|pod| pod.workload.name == workload).count()
}

#[test]
fn a_field_that_is_left_to_its_default_is_edited_as_one_that_is_written() {
    let written = PINNED
        .replace("aws.com\n", "aws.com\nvolumeBindingMode: Immediate\n")
        .replace("checkout-api}\nspec:\n", "checkout-api}\nspec:\n  replicas: 1\n");
    for text in [PINNED, &written] {
        let page = Page::open(text);
        assert_eq!((pending(&page, "ledger"), pending(&page, "checkout-api")), (2, 1));
        let page = page.act(flip_binding("ebs"), None);
        assert_eq!((pending(&page, "ledger"), page.node("one").disks.len()), (0, 3));
        let page = page.act(one_more("checkout-api"), None);
        assert_eq!(pending(&page, "checkout-api"), 2);
        let page = page.act(flip_spread("checkout-api"), None);
        assert_eq!((page.board.pending.len(), page.commands()), (0, vec![]));
    }
}

#[test]
fn a_default_is_not_taken_for_the_work_of_a_step() {
    let page = Page::open(PINNED).run("sleep 1");
    let summary =
        |page: &Page| page.playground.act(&one_more("checkout-api"), Some(Mode::Setup)).unwrap().summary.english();
    assert_eq!(summary(&page), "checkout-api replicas: 2, and the steps were replayed from the start");
    let scaled = page.run("kubectl scale deployment checkout-api --replicas=4");
    assert_eq!(summary(&scaled), "checkout-api replicas: 2, until a step changes it");
}

#[test]
fn a_node_that_is_added_after_a_drag_changes_nothing_but_what_was_pending() {
    let dragged = Page::open(EXAMPLE).act(Action::MoveNode { node: "node-b".into(), zone: "us-east-1a".into() }, None);
    let added = dragged.act(Action::AddNode { zone: "us-east-1b".into() }, None);
    let (before, after) = (dragged.placements(), added.placements());
    assert_eq!((before["db-0"], after["db-0"]), (None, Some("node-b2")));
    assert!(before.iter().all(|(pod, node)| node.is_none() || after[pod] == *node), "{before:?}\n{after:?}");
}

#[test]
fn once_there_are_steps_no_control_puts_a_pod_on_a_cordoned_node() {
    let cordoned = Page::open(EXAMPLE).on_node("node-a", NodeAction::Cordon, None);
    let add_class = Action::AddStorageClass { class: "fast".into() };
    for action in [one_more("web"), flip_spread("web"), add_class, Action::AddNode { zone: "us-east-1d".into() }] {
        let page = cordoned.act(action.clone(), None);
        assert_eq!(page.commands().len(), 2, "{action:?}");
        let was_there = |pod: &skewlab_view::Pod| cordoned.node("node-a").pods.iter().any(|old| old.id == pod.id);
        assert!(page.node("node-a").pods.iter().all(was_there), "{action:?}");
    }
}

#[test]
fn the_binding_mode_shows_only_by_replaying_and_says_so() {
    let page = Page::open(PINNED).run("kubectl cordon three");
    assert!(page.board.classes[0].is_of_setup);
    let change = page.playground.act(&flip_binding("ebs"), None).unwrap();
    assert!(change.summary.english().ends_with("replayed from the start"));
    assert_eq!((change.mode, pending(&page.after(&change), "ledger")), (Mode::Setup, 0));

    let replaced = page.act(flip_binding("ebs"), Some(Mode::Running));
    assert!(!replaced.board.classes[0].is_of_setup);
    assert_eq!(replaced.playground.act(&flip_binding("ebs"), None).unwrap().mode, Mode::Running);
}

#[test]
fn the_rule_of_dumped_pods_is_flipped_by_replaying_as_no_step_could_patch_their_workload() {
    let dumped = "{apiVersion: v1, kind: Pod, metadata: {name: lone-1, ownerReferences: [
        {apiVersion: apps/v1, kind: ReplicaSet, name: lone, uid: a, controller: true}]},
      spec: {containers: [{name: a, image: a}],
        topologySpreadConstraints: [{maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule}]}}";
    let page = Page::open(dumped).run("sleep 1");
    assert_eq!(pending(&page, "lone"), 1);
    assert_eq!(pending(&page.act(Action::FlipSpread(page.board.rules[0].id.clone()), None), "lone"), 0);
}
