//! Nodes, workloads, rules, the console and the timeline.

use skewlab_view::{Action, Answer, DiskState, Mode, NodeAction, Nodes, ObjectId, RuleId, Subject};

use crate::{BOTH, EXAMPLE, Page};

const SHOP: &str = include_str!("../../../../tests/browser/fixtures/shop.yaml");

fn deployment(name: &str) -> ObjectId {
    ObjectId::new("Deployment", "default", name)
}

fn flip(workload: ObjectId) -> Action {
    Action::FlipSpread(RuleId { workload, index: 0 })
}

fn move_node(node: &str, zone: &str) -> Action {
    Action::MoveNode { node: node.into(), zone: zone.into() }
}

#[test]
fn the_example_shows_its_counts_and_gauges() {
    let page = Page::open(EXAMPLE);
    let rule = &page.board.rules[0];
    assert_eq!((rule.counts.iter().map(|(_, pods)| *pods).collect::<Vec<_>>(), rule.skew), (vec![2, 2, 1], 1));
    let small = page.node("node-c");
    assert_eq!([&small.cpu, &small.memory, &small.slots].map(|gauge| &*gauge.figures), ["1/1", "3/4Gi", "2/11"]);
}

#[test]
fn any_first_drag_strands_a_disk() {
    for (node, zone) in [("node-a", "us-east-1c"), ("node-b", "us-east-1a"), ("node-c", "us-east-1b")] {
        let page = Page::open(EXAMPLE).act(move_node(node, zone), None);
        let left: Vec<_> = page.board.zones.iter().flat_map(|zone| &zone.disks).map(|disk| disk.state).collect();
        assert_eq!(left, [DiskState::Stranded], "{node}");
    }
}

#[test]
fn a_node_goes_to_no_zone_and_back() {
    for mode in BOTH {
        let page = Page::open(EXAMPLE).act(move_node("node-c", ""), mode);
        assert!(page.layout().ends_with("; : node-c"), "{}", page.layout());
        assert_eq!(page.act(move_node("node-c", "us-east-1c"), mode).layout(), Page::open(EXAMPLE).layout());
    }
}

#[test]
fn a_spread_flip_and_its_reverse_keep_min_domains() {
    for mode in BOTH {
        let soft = Page::open(SHOP).act(flip(deployment("shop")), mode);
        assert_eq!((soft.board.rules[0].hard, soft.board.pending.len()), (false, 0));
        let hard = soft.act(flip(deployment("shop")), mode);
        // Three zones are fewer than minDomains, so skew is measured from zero.
        let fullest = hard.board.rules[0].counts.iter().map(|(_, pods)| *pods).max();
        assert_eq!((hard.board.rules[0].hard, Some(hard.board.rules[0].skew)), (true, fullest));
    }
}

#[test]
fn a_job_is_replaced_to_flip_its_rule() {
    let job = "{apiVersion: batch/v1, kind: Job, metadata: {name: work}, spec: {template: {spec: {restartPolicy: Never,
        containers: [{name: a, image: a}],
        topologySpreadConstraints: [{maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule}]}}}}";
    for mode in BOTH {
        let page = Page::open(job);
        assert_eq!(page.board.pending.len(), 1);
        assert_eq!(page.act(flip(ObjectId::new("Job", "default", "work")), mode).board.pending, []);
    }
}

#[test]
fn flipping_the_starter_class_writes_the_starter_out_and_keeps_it_the_default() {
    for mode in BOTH {
        let action = || Action::FlipBinding { class: "skewlab-default".into() };
        let once = Page::open(SHOP).act(action(), mode);
        assert!(once.text.contains("kind: Node"));
        assert_eq!((once.board.classes[0].waits, once.board.classes[0].is_default), (false, true));
        let twice = once.act(action(), mode).board.classes;
        assert_eq!((twice.len(), twice[0].waits, twice[0].is_default), (1, true, true));
    }
}

#[test]
fn nodes_are_added_and_zones_removed() {
    for mode in BOTH {
        let add = |page: Page, zone: &str| page.act(Action::AddNode { zone: zone.into() }, mode);
        let page = add(add(Page::open(EXAMPLE), "us-east-1a"), "us-east-1d");
        assert_eq!(
            page.layout(),
            "us-east-1a: node-a node-a2; us-east-1b: node-b; us-east-1c: node-c; us-east-1d: node-d"
        );
        let page = page.act(Action::Nodes(Nodes::Zone("us-east-1a".into()), NodeAction::Delete), mode);
        assert_eq!(page.board.nodes().map(|node| &*node.name).collect::<Vec<_>>(), ["node-b", "node-c", "node-d"]);
    }
}

#[test]
fn each_item_of_a_nodes_menu_works_and_can_be_reversed() {
    for mode in BOTH {
        let page = Page::open(EXAMPLE).on_node("node-a", NodeAction::Drain, mode);
        assert_eq!((page.node("node-a").cordoned, page.node("node-a").pods.len()), (true, 0));
        assert!(!page.on_node("node-a", NodeAction::Uncordon, mode).node("node-a").cordoned);

        let page = Page::open(EXAMPLE).on_node("node-a", NodeAction::Taint("gpu=yes:NoExecute".into()), mode);
        assert_eq!(
            (&page.node("node-a").taints[..], page.node("node-a").pods.len()),
            (&["gpu=yes:NoExecute".into()][..], 0)
        );
        assert!(page.on_node("node-a", NodeAction::Taint("gpu-".into()), mode).node("node-a").taints.is_empty());

        let page = Page::open(EXAMPLE).on_node("node-a", NodeAction::Label("ssd=true".into()), mode);
        let facts = page.playground.inspect(usize::MAX, &Subject::Node("node-a".into())).unwrap().facts;
        assert!(facts.iter().any(|fact| fact.values.iter().any(|value| value.english() == "ssd=true")));

        let page = Page::open(EXAMPLE).on_node("node-a", NodeAction::Fail, mode).act(Action::Sleep(60), None);
        assert!(!page.node("node-a").ready);
        let page = page.on_node("node-a", NodeAction::Recover, mode);
        assert_eq!((page.node("node-a").ready, page.node("node-a").taints.len()), (true, 0));
    }
}

#[test]
fn on_automatic_a_stepper_adds_a_step_once_a_step_has_set_the_replicas() {
    let more = || Action::Scale { workload: deployment("web"), by: 1 };
    let edited = Page::open(EXAMPLE).act(more(), None);
    assert_eq!(edited.text, EXAMPLE.replace("replicas: 6", "replicas: 7"));
    let stepped = edited.act(more(), Some(Mode::Running)).act(more(), None);
    assert_eq!(stepped.scenario.steps[1].command, "kubectl scale deployment web --replicas=9");
}

#[test]
fn what_would_break_the_text_is_refused() {
    let page = Page::open(EXAMPLE);
    let node = |action| Action::Nodes(Nodes::One("node-a".into()), action);
    for (action, cause) in [
        (node(NodeAction::Taint("a=b:Never".into())), "Never"),
        (node(NodeAction::Label("no-value".into())), "=VALUE"),
        (Action::AddNode { zone: "not a zone".into() }, "not a zone"),
    ] {
        for mode in BOTH {
            let outcome = page.playground.act(&action, mode).map(|change| page.after(&change).scenario.steps);
            // A real cluster would refuse the command too, so a failed step is as good an answer.
            let refusal = outcome.map_or_else(
                |refusal| refusal.english(),
                |steps| steps.into_iter().find(|step| step.failed).unwrap().output,
            );
            assert!(refusal.contains(cause), "{action:?}: {refusal}");
        }
    }
}

#[test]
fn only_a_command_that_changes_something_becomes_a_step() {
    let page = Page::open(EXAMPLE);
    let is_step = |line| matches!(page.playground.command(line), Answer::Step(_));
    assert!(
        !is_step("kubectl get pods") && !is_step("kubectl cordon node-a --dry-run=server") && !is_step("kubectl frob")
    );
    assert!(!is_step("kubectl rollout status statefulset/db"));
    assert!(is_step("kubectl rollout status deployment/web"), "it waits for a pod that never comes, so time passes");
    assert!(is_step("kubectl cordon node-a"));
}

#[test]
fn the_plot_agrees_with_the_board_at_every_moment() {
    let page =
        Page::open(EXAMPLE).act(Action::Restart(deployment("web")), None).on_node("node-b", NodeAction::Fail, None);
    let page = page.act(Action::Sleep(600), None).on_node("node-b", NodeAction::Recover, None);
    let timeline = &page.scenario.timeline;
    for moment in 0..=timeline.last() {
        for workload in page.playground.show(moment).unwrap().workloads {
            let point =
                timeline.series.iter().find(|series| series.name == workload.id.name).unwrap().at(moment).unwrap();
            assert_eq!((point.ready, point.desired), (workload.ready, workload.desired), "moment {moment}");
        }
    }
    let dips = timeline.series.iter().find(|series| series.name == "db").unwrap().dips();
    let length = timeline.millis(dips[0].until.unwrap()) - timeline.millis(dips[0].from);
    assert_eq!((dips.len(), dips[0].lowest), (1, 2));
    assert!((550_000..560_000).contains(&length), "from the end of the 50 s of grace until it is back: {length}");
}

#[test]
fn a_pod_that_a_quota_refuses_is_shown_with_the_event() {
    let quota = "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: few}, spec: {hard: {pods: 2}}}\n";
    let board = Page::open(&format!("{SHOP}{quota}")).board;
    assert_eq!((board.pods().count(), &board.refused[0].workload), (2, &deployment("shop")));
    assert!(board.refused[0].message.contains("exceeded quota: few"));
}

#[test]
fn a_disk_leads_to_the_claim_template_that_made_it() {
    let page = Page::open(EXAMPLE);
    let disk = Subject::Disk(page.node("node-a").disks[0].id.clone());
    let place = page.playground.inspect(usize::MAX, &disk).unwrap().source.unwrap();
    let template = EXAMPLE.lines().position(|line| line.contains("volumeClaimTemplates")).unwrap() + 2;
    assert_eq!(place.line, template);
}

#[test]
fn the_pages_limit_is_the_engines() {
    assert_eq!(skewlab_view::TEXT_LIMIT, skewlab_manifest::limits::PAGE_TEXT);
}

#[test]
fn a_drain_that_a_bare_pod_stops_is_a_new_failure() {
    let bare = "---\n{apiVersion: v1, kind: Pod, metadata: {name: bare}, spec: {nodeName: node-a, containers: [{name: a, image: a}]}}\n";
    let page = Page::open(&format!("{EXAMPLE}{bare}")).run("kubectl cordon node-c");
    let drain = Action::Nodes(Nodes::One("node-a".into()), NodeAction::Drain);
    let drained = page.after(&page.playground.act(&drain, None).unwrap());
    let (number, step) = drained.scenario.new_failure(&page.scenario.steps).unwrap();
    assert_eq!(number, 2);
    assert!(step.complaint().contains("declare no controller"), "{}", step.complaint());

    let shorter = drained.after(&drained.playground.act(&Action::RemoveStep(0), None).unwrap());
    assert_eq!(shorter.scenario.new_failure(&drained.scenario.steps), None, "it failed before");
    let twice = drained.after(&drained.playground.act(&drain, None).unwrap());
    assert_eq!(twice.scenario.new_failure(&drained.scenario.steps).map(|(number, _)| number), Some(3));
}

#[test]
fn the_nodes_with_no_zone_fail_and_recover_together() {
    for mode in BOTH {
        let page = Page::open(EXAMPLE).act(move_node("node-b", ""), mode).act(move_node("node-c", ""), mode);
        let on_all = |page: &Page, action| page.act(Action::Nodes(Nodes::Zone(String::new()), action), mode);
        let are_up = |page: &Page| page.board.nodes().map(|node| node.ready && !node.down).collect::<Vec<_>>();
        let failed = on_all(&page, NodeAction::Fail);
        assert_eq!(are_up(&failed), [true, false, false]);
        assert_eq!(are_up(&on_all(&failed, NodeAction::Recover)), [true; 3]);
        assert!(on_all(&page, NodeAction::Drain).board.nodes().map(|node| node.cordoned).eq([false, true, true]));
    }
}

#[test]
fn a_blank_scenario_has_no_problem() {
    assert_eq!(skewlab_playground::Playground::default().load(String::new()).problems, []);
}

fn reason(page: &Page, workload: &str) -> String {
    page.board.pending.iter().find(|pod| pod.workload.name == workload).unwrap().reason.as_ref().unwrap().english()
}

#[test]
fn the_tray_blames_a_zone_with_no_node_whatever_else_the_other_nodes_lack() {
    let page = Page::open(EXAMPLE).act(move_node("node-b", "us-east-1a"), None);
    assert_eq!(reason(&page, "db"), "its disk is in us-east-1b, which has no node");
}

#[test]
fn the_tray_leads_with_the_cause_that_decides() {
    assert_eq!(reason(&Page::open(EXAMPLE), "web"), "spread too uneven; not enough CPU");
    let drained = reason(&Page::open(EXAMPLE).run("kubectl drain node-a"), "db");
    assert!(drained.starts_with("disk in another zone") && drained.contains("cordoned"), "{drained}");
}
