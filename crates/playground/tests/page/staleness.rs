//! Actions from the board of an earlier moment.

use skewlab_view::{Action, DiskState, Mode, NodeAction, Nodes, ObjectId, RuleId};

use crate::{EXAMPLE, MIGRATION, Page};

/// The action on the board of `earlier`, a page whose steps `page` has too.
fn refusal(page: &Page, earlier: &Page, action: &Action) -> Option<String> {
    let outcome = page.playground.act_from(earlier.scenario.timeline.last(), action, Some(Mode::Running));
    outcome.err().map(|refusal| refusal.english())
}

#[test]
fn a_claim_that_was_made_again_is_not_deleted_for_the_stranded_one() {
    let zones = vec!["us-east-1a".into(), "us-east-1b".into()];
    let stranded = Page::open(MIGRATION).act(Action::SetGroupZones { group: "stateful".into(), zones }, None);
    let disk = &stranded.board.zones[2].disks[0];
    assert_eq!(disk.state, DiskState::Stranded);
    let give_up = Action::GiveUpDisk { volume: disk.id.name.clone() };
    let refusal = refusal(&stranded.act(give_up.clone(), None), &stranded, &give_up).unwrap();
    assert!(refusal.starts_with(&format!("{} has since been replaced", disk.label)), "{refusal}");
}

#[test]
fn a_claim_that_is_no_longer_stranded_is_not_deleted() {
    let stranded = Page::open(EXAMPLE).run("kubectl drain node-a");
    let give_up = Action::GiveUpDisk { volume: stranded.board.zones[0].disks[0].id.name.clone() };
    assert_eq!(refusal(&stranded.run("sleep 1"), &stranded, &give_up), None);
    assert!(refusal(&stranded.run("kubectl uncordon node-a"), &stranded, &give_up).unwrap().contains("has changed"));
}

#[test]
fn an_action_is_refused_only_if_its_object_is_no_longer_the_one_that_was_shown() {
    let start = Page::open(EXAMPLE);
    let web = || ObjectId::new("Deployment", "default", "web");
    let flip_spread = Action::FlipSpread(RuleId { workload: web(), index: 0 });
    let flip_binding = Action::FlipBinding { class: "gp3".into() };
    let moved = start.run("sim move-node node-a us-east-1b");
    let made_again = start.run("kubectl delete deployment web").run("kubectl create deployment web --image=other");
    for (action, later) in [
        (Action::DeletePod(ObjectId::new("Pod", "default", "db-0")), &start.run("kubectl delete pod db-0")),
        (Action::Nodes(Nodes::One("node-a".into()), NodeAction::Drain), &moved),
        (Action::Nodes(Nodes::Zone("us-east-1b".into()), NodeAction::Delete), &moved),
        (Action::MoveNode { node: "node-a".into(), zone: "us-east-1c".into() }, &moved),
        (Action::Scale { workload: web(), by: 1 }, &made_again),
        (Action::Restart(web()), &made_again),
        (flip_spread.clone(), &start.act(flip_spread, Some(Mode::Running))),
        (flip_binding.clone(), &start.act(flip_binding, Some(Mode::Running))),
    ] {
        let refused = refusal(later, &start, &action);
        assert!(refused.as_ref().is_some_and(|words| words.contains("Go to the end")), "{action:?}: {refused:?}");
        assert_eq!(refusal(later, later, &action), None, "{action:?}");
        assert_eq!(refusal(&start.run("kubectl cordon node-c"), &start, &action), None, "{action:?}");
    }
}
