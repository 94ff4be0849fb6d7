//! What the menus of nodes, zones and pods offer.

use leptos::prelude::*;
use skewlab_view::{Action, Node, NodeAction, Nodes, ObjectId, Workload, Zone};

use super::building::Building;
use super::carry::Carry;
use super::drag::Drag;
use crate::app::{App, use_app};
use crate::i18n::t;
use crate::widgets::{Item, Prompts, Question, lasting};

#[derive(Clone, Copy)]
pub struct NodeMenus {
    app: App,
    prompts: Prompts,
    drag: Drag,
    building: Building,
    pub(super) carry: Carry,
}

impl NodeMenus {
    pub fn new() -> Self {
        lasting(|| {
            let (drag, building, carry) = (Drag::of_page(), Building::of_page(), Carry::of_page());
            Self { app: use_app(), prompts: expect_context(), drag, building, carry }
        })
    }

    pub fn for_node(self, name: &str) -> Vec<Item> {
        let board = self.app.board.read_untracked();
        let nodes: Vec<&Node> = board.nodes().filter(|node| node.name == name).collect();
        let mut items = self.shared(
            &Nodes::One(name.into()),
            name,
            Some(&*nodes).filter(|nodes| !nodes.is_empty()),
            t!("menu-delete"),
        );
        items.extend(self.building.item(t!("form-resize"), ObjectId::new("Node", "", name)).map(Item::starting_group));
        let elsewhere = board.zones.iter().filter(|zone| zone.nodes.iter().all(|node| node.name != name));
        for (index, zone) in elsewhere.filter(|zone| !zone.name.is_empty()).enumerate() {
            let (node, zone) = (name.to_owned(), zone.name.clone());
            let action = Action::MoveNode { node: node.clone(), zone: zone.clone() };
            let item = Item::new(t!("menu-move-to", zone = &zone), move || {
                self.drag.move_node(node.clone(), zone.clone(), false)
            });
            items.push(if index == 0 { item.starting_group() } else { item }.previewing(action));
        }
        items
    }

    pub fn for_zone(self, zone: &Zone) -> Vec<Item> {
        let (app, name) = (self.app, zone.name.clone());
        let mut items = vec![Item::action(app, t!("menu-add-node"), Action::AddNode { zone: name.clone() })];
        let can_launch = app.board.with_untracked(|board| !board.groups.is_empty() || !board.pools.is_empty());
        if can_launch && !name.is_empty() {
            items.push(match zone.lacks_capacity {
                true => Item::action(
                    app,
                    t!("menu-capacity-back"),
                    Action::Nodes(Nodes::Zone(name.clone()), NodeAction::Recover),
                ),
                false => Item::action(app, t!("menu-no-capacity"), Action::RunOut { zone: name.clone() }),
            });
        }
        if zone.node_count > 0 {
            let nodes: Vec<&Node> = zone.nodes.iter().collect();
            let words =
                if name.is_empty() { t!("menu-every-zoneless-node") } else { t!("menu-every-node", zone = &name) };
            items.extend(self.shared(
                &Nodes::Zone(name),
                &words,
                Some(&*nodes).filter(|nodes| nodes.len() == zone.node_count),
                t!("menu-remove-zone"),
            ));
        } else if zone.disks.is_empty() {
            items.push(Item::new(t!("menu-remove-zone"), move || {
                app.emptied_zones.update(|zones| _ = zones.remove(&name))
            }));
        }
        items
    }

    /// `nodes` is `None` if a filter hides some, and then everything is offered.
    fn shared(self, target: &Nodes, words: &str, nodes: Option<&[&Node]>, delete: String) -> Vec<Item> {
        let item = |label: String, action| Item::action(self.app, label, Action::Nodes(target.clone(), action));
        let offered = |applies: fn(&Node) -> bool| nodes.is_none_or(|nodes| nodes.iter().any(|node| applies(node)));
        let is_named = *target != Nodes::Zone(String::new());
        let taint = Question {
            title: t!("menu-taint-title", nodes = words),
            help: t!("menu-taint-help"),
            suggestion: "dedicated=batch:NoSchedule".into(),
            button: t!("menu-taint"),
        };
        let label = Question {
            title: t!("menu-label-title", nodes = words),
            help: t!("menu-label-help"),
            suggestion: "disktype=ssd".into(),
            button: t!("menu-label"),
        };
        let items = [
            offered(|node| !node.cordoned).then(|| item(t!("menu-cordon"), NodeAction::Cordon)),
            offered(|node| node.cordoned).then(|| item(t!("menu-uncordon"), NodeAction::Uncordon)),
            Some(item(t!("menu-drain"), NodeAction::Drain)),
            Some(self.asking(taint, target.clone(), NodeAction::Taint)),
            Some(self.asking(label, target.clone(), NodeAction::Label)),
            offered(|node| node.ready && !node.down).then(|| item(t!("menu-fail"), NodeAction::Fail).starting_group()),
            offered(|node| node.down || !node.ready)
                .then(|| item(t!("menu-recover"), NodeAction::Recover).starting_group()),
            (offered(|node| node.machine.as_ref().is_some_and(|machine| machine.is_spot)) && is_named)
                .then(|| Item::action(self.app, t!("menu-interrupt"), Action::Interrupt(target.clone()))),
            Some(item(delete, NodeAction::Delete)),
        ];
        items.into_iter().flatten().collect()
    }

    fn asking(self, question: Question, target: Nodes, action: fn(String) -> NodeAction) -> Item {
        let label = format!("{}…", question.button);
        let example = Action::Nodes(target.clone(), action(question.suggestion.clone()));
        let ask = move || {
            let target = target.clone();
            self.prompts
                .ask(question.clone(), move |answer| self.app.act(Action::Nodes(target.clone(), action(answer))));
        };
        Item::new(label, ask).previewing(example)
    }

    pub fn for_pod(self, id: &ObjectId) -> Vec<Item> {
        let (app, pod) = (self.app, id.clone());
        let board = app.board.read_untracked();
        let owner = board.pods().find(|(pod, _)| pod.id == *id).map(|(pod, _)| &pod.workload);
        let workload = board.workloads.iter().find(|workload| Some(&workload.id) == owner);
        let mut items = vec![Item::action(app, t!("menu-delete-pod"), Action::DeletePod(id.clone()))];
        items.extend(workload.into_iter().flat_map(|workload| for_workload(app, workload)));
        items.push(Item::new(t!("placing-menu"), move || self.carry.choose_for(pod.clone())).starting_group());
        items.extend(
            workload.and_then(|it| self.building.item(t!("form-edit-menu", name = &it.id.name), it.id.clone())),
        );
        items
    }
}

fn for_workload(app: App, workload: &Workload) -> Vec<Item> {
    let scale = |label, by| Item::action(app, label, Action::Scale { workload: workload.id.clone(), by });
    let items = [
        workload.restartable.then(|| Item::action(app, t!("menu-restart"), Action::Restart(workload.id.clone()))),
        workload.scalable.then(|| scale(t!("menu-scale-up"), 1)),
        (workload.scalable && workload.desired > 0).then(|| scale(t!("menu-scale-down"), -1)),
    ];
    items.into_iter().flatten().collect()
}
