//! Node groups, and the disks that they leave behind.

use skewlab_view::{Action, DiskState, GroupSize, Mode};

use crate::{BOTH, MIGRATION, Page};

const EKSCTL: &str = "
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: prod, region: us-east-1}
managedNodeGroups:
- {name: other, instanceType: m5.large, desiredCapacity: 1}
- name: stateful
  instanceType: m5.large
  desiredCapacity: 3
  labels: {role: db}
  taints: [{key: dedicated, value: db, effect: NoSchedule}, {key: bare, effect: NoExecute}]
";

fn two_zones() -> Action {
    Action::SetGroupZones { group: "stateful".into(), zones: vec!["us-east-1a".into(), "us-east-1b".into()] }
}

fn stateful_nodes(page: &Page) -> Vec<(&str, &skewlab_view::Node)> {
    let nodes = page.board.zones.iter().flat_map(|zone| zone.nodes.iter().map(|node| (&*zone.name, node)));
    nodes.filter(|(_, node)| node.group.as_ref().is_some_and(|group| group.starts_with("stateful"))).collect()
}

#[test]
fn a_group_leaves_a_zone_and_keeps_its_size_and_taints() {
    for (text, mode) in [MIGRATION, EKSCTL].into_iter().flat_map(|text| BOTH.map(|mode| (text, mode))) {
        let before = Page::open(text);
        let after = before.act(two_zones(), mode);
        let nodes = stateful_nodes(&after);
        assert_eq!(nodes.len(), 3);
        assert!(
            nodes
                .iter()
                .all(|(zone, node)| *zone != "us-east-1c" && node.taints == stateful_nodes(&before)[0].1.taints)
        );
    }
}

#[test]
fn a_size_pushes_the_others_along() {
    for (text, mode) in [MIGRATION, EKSCTL].into_iter().flat_map(|text| BOTH.map(|mode| (text, mode))) {
        let resize = |size, by| Action::ResizeGroup { group: "stateful".into(), size, by };
        let page = Page::open(text).act(resize(GroupSize::Desired, 3), mode).act(resize(GroupSize::Max, -2), mode);
        let group = page.board.groups.iter().find(|group| group.name == "stateful").unwrap();
        assert_eq!((group.desired, group.max, stateful_nodes(&page).len()), (4, 4, 4));
    }
}

#[test]
fn only_the_running_cluster_has_a_disk_to_strand() {
    let page = Page::open(MIGRATION);
    let stranded = |mode| page.playground.plan(usize::MAX, &two_zones(), Some(mode)).unwrap().stranded.len();
    assert_eq!([Mode::Running, Mode::Setup].map(stranded), [1, 0]);
}

#[test]
fn a_disk_is_billed_until_it_is_deleted_in_the_cloud() {
    let left = |page: &Page| page.board.zones[2].disks.first().cloned();
    let orphaned = |page: &Page| page.board.cost.as_ref().unwrap().orphaned_disks;
    let page = Page::open(MIGRATION).act(two_zones(), None);
    let volume = left(&page).unwrap().id.name;
    let page = page.act(Action::GiveUpDisk { volume: volume.clone() }, None);
    assert_eq!((page.board.pending.len(), orphaned(&page)), (0, 800));

    let page = page.run(&format!("kubectl delete pv {volume}"));
    let disk = left(&page).unwrap();
    assert_eq!((disk.state, disk.label.starts_with("vol-"), orphaned(&page)), (DiskState::Orphaned, true, 800));
    let page = page.act(Action::DeleteOrphan(disk.id), None);
    assert_eq!((left(&page), orphaned(&page)), (None, 0));
}

#[test]
fn a_group_with_no_nodes_still_pays_for_its_disks() {
    let page = Page::open(MIGRATION);
    let disks = page.board.cost.as_ref().unwrap().disks;
    let page = page.act(Action::ResizeGroup { group: "stateful".into(), size: GroupSize::Desired, by: -3 }, None);
    let page = page.act(Action::Sleep(1200), None);
    assert_eq!((page.board.node_count(), disks), (0, 2400));
    assert_eq!(page.board.cost.map(|cost| (cost.nodes, cost.disks)), Some((0, disks)));
}

#[test]
fn a_terraform_group_is_changed_through_its_file_and_a_fixed_name_fails_the_plan() {
    let recorded = include_str!("../../../../tests/recorded/eks/three-zones-to-two.yaml");
    let mut text = recorded.to_owned();
    while let Ok(shorter) = skewlab_manifest::edit::remove_step(&text, first_apply(recorded) + 1) {
        text = shorter;
    }
    let page = Page::open(&text);
    let zones = page.board.groups[0].zones[..2].to_vec();
    let action = Action::SetGroupZones { group: "monitoring".into(), zones: zones.clone() };
    let plan = page.playground.plan(usize::MAX, &action, None).unwrap();
    assert!(plan.lines[1].english().contains("must be replaced"), "{:?}", plan.lines);
    assert!(plan.failure.unwrap().contains("409"));

    // A disk of the scenario lies in the third zone, so Helm now times out, and that step fails.
    let in_setup = |page: &Page, action| page.after(&page.playground.act(&action, Some(Mode::Setup)).unwrap());
    let edited = in_setup(&page, action);
    assert_eq!(edited.board.groups[0].zones, zones);
    let resize = Action::ResizeGroup { group: "monitoring".into(), size: GroupSize::Max, by: 1 };
    assert_eq!(in_setup(&edited, resize).board.groups[0].max, 4);
}

fn first_apply(text: &str) -> usize {
    let steps = skewlab_manifest::read_text(text).scenario.unwrap().steps;
    steps.iter().position(|step| step.run.starts_with("terraform apply")).unwrap()
}
