//! Every control, in both of its meanings: an action in, and the board that its text gives out.

mod answers;
mod class;
mod cloud;
mod cluster;
mod files;
mod folding;
mod forms;
mod load;
mod meanings;
mod pasting;
mod placing;
mod plans;
mod pools;
mod repositories;
mod resuming;
mod share;
mod sharing;
mod staleness;
mod verdicts;

use std::collections::BTreeMap;

use skewlab_playground::Playground;
use skewlab_view::{Action, Answer, Board, Change, FileTab, Mode, NodeAction, Nodes, Scenario};

const EXAMPLE: &str = include_str!("../../../../public/examples/three-zones.yaml");
const MIGRATION: &str = include_str!("../../../../public/examples/zone-migration.yaml");
const BOTH: [Option<Mode>; 2] = [Some(Mode::Running), Some(Mode::Setup)];

struct Page {
    playground: Playground,
    text: String,
    scenario: Scenario,
    board: Board,
    files: Vec<FileTab>,
}

impl Page {
    #[track_caller]
    fn open(text: &str) -> Self {
        let mut playground = Playground::default();
        let loaded = playground.load(text.into());
        let (scenario, board) = loaded.played.unwrap_or_else(|| panic!("{:?}\n{text}", loaded.problems));
        Self { playground, text: text.into(), scenario, board, files: loaded.files }
    }

    /// Also checks that the change took the meaning asked for, and that the cluster accepted its step.
    #[track_caller]
    fn act(&self, action: Action, mode: Option<Mode>) -> Self {
        let change = self.playground.act(&action, mode).unwrap();
        let page = self.after(&change);
        assert_eq!(change.mode, mode.unwrap_or(change.mode));
        assert_eq!(page.scenario.steps.len() > self.scenario.steps.len(), change.mode == Mode::Running);
        assert_eq!(page.scenario.steps.iter().find(|step| step.failed), None);
        page
    }

    /// Opens the changed text afresh.
    #[track_caller]
    fn after(&self, change: &Change) -> Self {
        Self::open(&change.splice.apply(&self.text).unwrap())
    }

    #[track_caller]
    fn on_node(&self, name: &str, action: NodeAction, mode: Option<Mode>) -> Self {
        self.act(Action::Nodes(Nodes::One(name.into()), action), mode)
    }

    /// Types a command that becomes a step.
    #[track_caller]
    fn run(&self, line: &str) -> Self {
        match self.playground.command(line) {
            Answer::Step(change) => self.after(&change),
            other => panic!("{line}: {other:?}"),
        }
    }

    fn commands(&self) -> Vec<&str> {
        self.scenario.steps.iter().map(|step| &*step.command).collect()
    }

    /// Each pod's name, with its node unless it is Pending.
    fn placements(&self) -> BTreeMap<&str, Option<&str>> {
        self.board.pods().map(|(pod, place)| (&*pod.id.name, place.map(|(_, node)| node))).collect()
    }

    /// `us-east-1a: node-a; us-east-1b: ...`
    fn layout(&self) -> String {
        let zones = self.board.zones.iter().map(|zone| {
            format!("{}:{}", zone.name, zone.nodes.iter().map(|node| format!(" {}", node.name)).collect::<String>())
        });
        zones.collect::<Vec<_>>().join("; ")
    }

    fn node(&self, name: &str) -> &skewlab_view::Node {
        self.board.nodes().find(|node| node.name == name).unwrap()
    }
}
