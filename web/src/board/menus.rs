//! What the menus of nodes, zones and pods offer.

use leptos::prelude::*;
use skewlab_view::{Action, Node, NodeAction, Nodes, ObjectId, Workload, Zone};

use crate::app::{App, use_app};
use crate::widgets::{Item, Prompts, Question};

#[derive(Clone, Copy)]
pub struct NodeMenus {
    app: App,
    prompts: Prompts,
}

impl NodeMenus {
    pub fn new() -> Self {
        Self { app: use_app(), prompts: expect_context() }
    }

    pub fn for_node(self, name: &str) -> Vec<Item> {
        let (app, board) = (self.app, self.app.board.read_untracked());
        let nodes: Vec<&Node> = board.nodes().filter(|node| node.name == name).collect();
        let mut items = self.shared(&Nodes::One(name.into()), name, &nodes, "Delete");
        let elsewhere = board.zones.iter().filter(|zone| zone.nodes.iter().all(|node| node.name != name));
        for (index, zone) in elsewhere.filter(|zone| !zone.name.is_empty()).enumerate() {
            let (node, zone) = (name.to_owned(), zone.name.clone());
            let action = Action::MoveNode { node: node.clone(), zone: zone.clone() };
            let item = Item::new(format!("Move to {zone}"), move || app.move_node(node.clone(), zone.clone()));
            items.push(if index == 0 { item.starting_group() } else { item }.previewing(action));
        }
        items
    }

    pub fn for_zone(self, zone: &Zone) -> Vec<Item> {
        let (app, name) = (self.app, zone.name.clone());
        let mut items = vec![Item::action(app, "Add a node", Action::AddNode { zone: name.clone() })];
        if !zone.nodes.is_empty() {
            let nodes: Vec<&Node> = zone.nodes.iter().collect();
            items.extend(self.shared(
                &Nodes::Zone(name),
                &format!("every node in {}", zone.name),
                &nodes,
                "Remove zone",
            ));
        } else if zone.disks.is_empty() {
            items.push(Item::new("Remove zone", move || app.emptied_zones.update(|zones| _ = zones.remove(&name))));
        }
        items
    }

    fn shared(self, target: &Nodes, words: &str, nodes: &[&Node], delete: &str) -> Vec<Item> {
        let item = |label: &str, action| Item::action(self.app, label, Action::Nodes(target.clone(), action));
        let offered = |applies: fn(&Node) -> bool| nodes.iter().any(|node| applies(node));
        let taint = Question {
            title: format!("Taint {words}"),
            help: "key=value:Effect, where Effect is NoSchedule, PreferNoSchedule or NoExecute. End it with - to remove it.".into(),
            suggestion: "dedicated=batch:NoSchedule".into(),
            button: "Taint".into(),
        };
        let label = Question {
            title: format!("Label {words}"),
            help: "key=value, or key- to remove it.".into(),
            suggestion: "disktype=ssd".into(),
            button: "Label".into(),
        };
        let items = [
            offered(|node| !node.cordoned).then(|| item("Cordon", NodeAction::Cordon)),
            offered(|node| node.cordoned).then(|| item("Uncordon", NodeAction::Uncordon)),
            Some(item("Drain", NodeAction::Drain)),
            Some(self.asking("Taint…", taint, target.clone(), NodeAction::Taint)),
            Some(self.asking("Label…", label, target.clone(), NodeAction::Label)),
            offered(|node| node.ready && !node.down).then(|| item("Fail", NodeAction::Fail).starting_group()),
            offered(|node| node.down || !node.ready).then(|| item("Recover", NodeAction::Recover).starting_group()),
            Some(item(delete, NodeAction::Delete)),
        ];
        items.into_iter().flatten().collect()
    }

    fn asking(self, label: &str, question: Question, target: Nodes, action: fn(String) -> NodeAction) -> Item {
        let example = Action::Nodes(target.clone(), action(question.suggestion.clone()));
        let ask = move || {
            let target = target.clone();
            self.prompts
                .ask(question.clone(), move |answer| self.app.act(Action::Nodes(target.clone(), action(answer))));
        };
        Item::new(label, ask).previewing(example)
    }
}

pub fn for_pod(app: App, id: &ObjectId) -> Vec<Item> {
    let board = app.board.read_untracked();
    let owner = board.pods().find(|(pod, _)| pod.id == *id).map(|(pod, _)| &pod.workload);
    let workload = board.workloads.iter().find(|workload| Some(&workload.id) == owner);
    let mut items = vec![Item::action(app, "Delete pod", Action::DeletePod(id.clone()))];
    items.extend(workload.into_iter().flat_map(|workload| for_workload(app, workload)));
    items
}

fn for_workload(app: App, workload: &Workload) -> Vec<Item> {
    let scale = |label, by| Item::action(app, label, Action::Scale { workload: workload.id.clone(), by });
    let items = [
        workload.restartable.then(|| Item::action(app, "Restart workload", Action::Restart(workload.id.clone()))),
        workload.scalable.then(|| scale("Scale up", 1)),
        (workload.scalable && workload.desired > 0).then(|| scale("Scale down", -1)),
    ];
    items.into_iter().flatten().collect()
}
