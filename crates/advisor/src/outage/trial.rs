//! Plays one event on a copy of the run, and reads from the log what it did to each workload.

use std::{rc::Rc, sync::Arc};

use skewlab_api::{Object, ObjectId, Pod, Str, StrategyType, Timestamp};
use skewlab_commands::{Run, quote};
use skewlab_sim::{Change, Cluster, Store};

use super::{
    Cell, Install, Obstacle, Outage, Verdict,
    stage::{Stage, play_line},
};
use crate::{
    census::{Workload, serves},
    kubectl::{peak_command, restart_command, scale_command},
    load::workload_of,
};

/// The waits, each taken only while a workload is short and a timer has yet to fire. The first covers the usual 50
/// seconds to notice a dead node and the 300 for which pods tolerate it.
const WAITS: [&str; 5] = ["10m", "1h", "6h", "24h", "720h"];

#[derive(Clone, Debug)]
pub(crate) struct Event {
    pub outage: Outage,
    /// The zone or the node.
    pub place: Option<Str>,
    /// The rows that it is played for, in order. With none, it is for all that it concerns.
    pub only: Vec<usize>,
}

pub(crate) struct Outcome {
    /// When all has been waited for.
    pub run: Run,
    pub steps: Arc<[String]>,
    /// By row.
    pub cells: Vec<(usize, Cell)>,
    /// The rows that had a pod get ready on a node that arrived meanwhile.
    pub on_new_nodes: Vec<usize>,
    pub install: Option<Install>,
}

/// A workload's ready pods through the event.
#[derive(Clone)]
struct Course {
    row: usize,
    grows: bool,
    target: u32,
    ready: u32,
    lowest: u32,
    /// When it was first whole after its lowest point.
    whole_at: Option<Timestamp>,
    /// When a pod last became ready.
    grew_at: Option<Timestamp>,
    is_on_new_node: bool,
    /// Whether it has gained or lost a ready pod, or been scaled.
    is_touched: bool,
}

struct Trial<'a> {
    stage: &'a Stage,
    event: &'a Event,
    run: Run,
    steps: Vec<String>,
    courses: Vec<Course>,
    /// How far the log has been read.
    position: usize,
    has_halted: bool,
}

impl Event {
    pub fn of_rows(outage: Outage, rows: &[usize]) -> Self {
        Self { outage, place: None, only: rows.to_vec() }
    }
}

impl Outcome {
    pub fn cell(&self, row: usize) -> Option<&Cell> {
        Some(&self.cells[self.cells.binary_search_by_key(&row, |(row, _)| *row).ok()?].1)
    }
}

/// Whether the workload has pods of an earlier template that its controller is to replace.
pub(super) fn is_rolling(store: &Store, workload: &ObjectId) -> bool {
    let rolls = |strategy: &skewlab_api::Strategy| strategy.r#type != StrategyType::OnDelete;
    match store.get(workload) {
        Some(Object::StatefulSet(it)) if rolls(&it.spec.update_strategy) => {
            i64::from(it.status.updated_replicas) < i64::from(it.spec.replicas - it.spec.update_strategy.partition())
        }
        Some(Object::DaemonSet(it)) if rolls(&it.spec.update_strategy) => {
            i64::from(it.status.updated_number_scheduled) < i64::from(it.status.desired_number_scheduled)
        }
        object => {
            object.and_then(|it| it.as_deployment()).is_some_and(|it| it.status.updated_replicas < it.status.replicas)
        }
    }
}

fn has_more_to_come(cluster: &Cluster) -> bool {
    cluster.timers().next().is_some() || cluster.disruption().next_turn().is_some()
}

impl Stage {
    pub fn play(&self, event: &Event) -> Outcome {
        self.play_for(event, false)
    }

    /// For a zone or a node, there may then be no cell for a workload that is unharmed or was already down.
    pub fn play_for_harm(&self, event: &Event) -> Outcome {
        self.play_for(event, event.place.is_some())
    }

    fn play_for(&self, event: &Event, only_harm: bool) -> Outcome {
        let (mut trial, outage) = (Trial::new(self, event), event.outage);
        let install = (outage == Outage::Install).then(|| Install::of(&self.run, &self.census));
        if let Some(install) = &install {
            trial.run.add_file(&install.file, &install.text);
            install.removals.iter().for_each(|command| trial.step(command.clone()));
        }
        let began = trial.run.cluster().now();
        for command in trial.commands(install.as_ref()) {
            trial.step(command);
            // A drain that gives up is an outcome, and so is a refused installation. Any other command that fails has
            // tried nothing.
            trial.has_halted |= !matches!(outage, Outage::Drain | Outage::Install)
                && trial.run.played().last().is_some_and(|step| step.output.failed);
        }
        for (round, wait) in WAITS.iter().enumerate() {
            let is_unnoticed = round == 0 && matches!(outage, Outage::LoseZone | Outage::LoseNode | Outage::Spot);
            let is_short = |course: &Course| course.ready < course.target || trial.is_stuck(course);
            if is_unnoticed || (has_more_to_come(trial.run.cluster()) && trial.courses.iter().any(is_short)) {
                trial.step(format!("sleep {wait}"));
            }
        }
        let steps: Arc<[String]> = trial.steps.as_slice().into();
        let is_wanted = |it: &&Course| !only_harm || it.is_touched || trial.has_halted || trial.is_stuck(it);
        let judged = |course: &Course| (course.row, trial.judge(course, began, steps.clone()));
        let cells = trial.courses.iter().filter(is_wanted).map(judged).collect();
        let on_new_nodes = trial.courses.iter().filter(|it| it.is_on_new_node).map(|it| it.row).collect();
        Outcome { run: trial.run, steps, cells, on_new_nodes, install }
    }
}

impl<'a> Trial<'a> {
    fn new(stage: &'a Stage, event: &'a Event) -> Self {
        let course = |row: usize| {
            let Workload { ready, desired, .. } = stage.census.workloads[row];
            let (grows, target) = match event.outage {
                Outage::AddReplica => (true, desired + 1),
                Outage::Install => (true, desired),
                // The target then follows what the autoscaler asks for.
                Outage::Peak if stage.is_autoscaled(row) => (true, desired),
                _ => (false, ready),
            };
            let (whole_at, grew_at, is_on_new_node, is_touched) = Default::default();
            Course { row, grows, target, ready, lowest: ready, whole_at, grew_at, is_on_new_node, is_touched }
        };
        let courses = match &event.only[..] {
            [] => stage.rows(event.outage).map(course).collect(),
            rows => rows.iter().copied().map(course).collect(),
        };
        let (run, steps, position) = (stage.run.clone(), stage.steps.clone(), stage.store().log().len());
        Self { stage, event, run, steps, courses, position, has_halted: false }
    }

    fn commands(&self, install: Option<&Install>) -> Vec<String> {
        let place = self.event.place.as_ref().map(|place| quote(place)).unwrap_or_default();
        let each = self.courses.iter().map(|course| (course, &self.stage.census.workloads[course.row].id));
        match self.event.outage {
            Outage::LoseZone => vec![format!("sim fail-zone {place}")],
            Outage::LoseNode => vec![format!("sim fail-node {place}")],
            Outage::Drain => vec![format!("kubectl drain {place} --ignore-daemonsets --delete-emptydir-data --force")],
            Outage::Spot => vec![super::spot::command(self.stage.store(), self.event.place.as_ref())],
            Outage::RollOut => each.map(|(_, id)| restart_command(self.stage.store(), id)).collect(),
            Outage::AddReplica => each.map(|(course, id)| scale_command(id, course.target as usize)).collect(),
            Outage::Peak => each.filter(|(course, _)| course.grows).map(|(_, id)| peak_command(id)).collect(),
            Outage::Install => Vec::from_iter(install.map(|install| format!("kubectl apply -f {}", install.file))),
        }
    }

    fn step(&mut self, line: String) {
        if !self.has_halted {
            self.has_halted = !play_line(&mut self.run, &line);
            self.steps.push(line);
            self.read_log();
        }
    }

    /// Counts as the timeline does, at the end of each instant.
    fn read_log(&mut self) {
        let (store, before, census) = (self.run.cluster().store(), self.stage.store(), &self.stage.census);
        let (courses, outage) = (&mut self.courses, self.event.outage);
        let place_of = |courses: &[Course], row: usize| courses.binary_search_by_key(&row, |each| each.row).ok();
        // A pod's ReplicaSet may have been made since, or be gone by now.
        let row_of = |pod: &Pod| [before, store].iter().find_map(|store| census.row_of(&workload_of(store, pod)));
        for instant in store.log().since(self.position).chunk_by(|one, next| one.time == next.time) {
            let (time, mut touched) = (instant[0].time, Vec::new());
            for change in instant {
                if let Some((id, replicas)) = rescaling(change)
                    && let Some(at) = census.row_of(&id).and_then(|row| place_of(courses, row))
                {
                    // What an autoscaler takes away is no loss.
                    let course = &mut courses[at];
                    course.target = if course.grows { replicas } else { course.target.min(replicas) };
                    touched.push(at);
                }
                let (old, new) = change.sides::<Pod>();
                let [served, serves] = [old, new].map(|pod| pod.is_some_and(|pod| serves(pod, before)));
                let Some(pod) = new.or(old).filter(|_| served != serves) else { continue };
                if let Some(at) = row_of(pod).and_then(|row| place_of(courses, row)) {
                    let course = &mut courses[at];
                    course.ready = course.ready.saturating_add_signed(if serves { 1 } else { -1 });
                    course.grew_at = course.grew_at.max(serves.then_some(time));
                    course.is_on_new_node |= pod.node.as_ref().is_some_and(|node| before.nodes.named(node).is_none());
                    touched.push(at);
                }
            }
            for at in touched {
                let course = &mut courses[at];
                course.is_touched = true;
                if course.ready >= course.target {
                    course.whole_at.get_or_insert(time);
                } else if course.ready < course.lowest || matches!(outage, Outage::Drain | Outage::Spot) {
                    // A drain under a budget takes one pod after another, and lasts until the last is back.
                    (course.lowest, course.whole_at) = (course.lowest.min(course.ready), None);
                }
            }
        }
        self.position = store.log().len();
    }

    /// Whether the workload keeps a drain or its own rollout from ending.
    fn is_stuck(&self, course: &Course) -> bool {
        let (store, workload) = (self.run.cluster().store(), &self.stage.census.workloads[course.row]);
        let is_still_there =
            |pod: &Rc<Pod>| store.pods.get(&pod.metadata.key()).is_some_and(|now| now.metadata.uid == pod.metadata.uid);
        match self.event.outage {
            Outage::Drain => workload.pods.iter().filter(|pod| pod.node == self.event.place).any(is_still_there),
            Outage::RollOut => course.ready < course.target || is_rolling(store, &workload.id),
            _ => false,
        }
    }

    fn judge(&self, course: &Course, began: Timestamp, steps: Arc<[String]>) -> Cell {
        let Course { grows, lowest, ready: last, .. } = *course;
        let Workload { id, ready: before, desired, .. } = &self.stage.census.workloads[course.row];
        let (outage, needs) = (self.event.outage, self.stage.needs(course.row));
        let (is_short, is_below_need) = (last < course.target, lowest < needs.min(*before));
        let verdict = match () {
            _ if self.has_halted => Verdict::Unknown,
            _ if *before == 0 && !grows => Verdict::AlreadyDown,
            _ if self.is_stuck(course) && (outage == Outage::Drain || !(is_short && is_below_need)) => Verdict::Stuck,
            _ if is_short && (grows || is_below_need) => Verdict::NeverRecovers,
            _ if is_short => Verdict::StaysShort,
            _ if grows || lowest == *before => Verdict::Unharmed,
            _ if is_below_need => Verdict::GoesDown,
            _ => Verdict::Dips,
        };
        let ended = if grows || outage == Outage::RollOut { course.grew_at } else { course.whole_at };
        let is_over = !verdict.lasts() && verdict != Verdict::Unknown;
        let seconds = ended.filter(|_| is_over).map(|at| at.since(began).as_millis().div_ceil(1000) as u64);
        let wants_unknown_node = verdict.lasts()
            && self.stage.has_unknown_nodes()
            && Obstacle::of(&self.run, id).is_some_and(|obstacle| obstacle.wants_node(&self.run));
        let desired = if grows { course.target } else { *desired };
        Cell {
            verdict,
            desired,
            needs,
            lowest,
            last,
            grows,
            seconds,
            without_new_nodes: None,
            wants_unknown_node,
            steps,
        }
    }
}

/// The workload whose `replicas` the change sets, and their new number.
fn rescaling(change: &Change) -> Option<(ObjectId, u32)> {
    let (old, new) = (change.old.as_ref()?, change.new.as_ref()?);
    let replicas = new.replicas().filter(|replicas| Some(*replicas) != old.replicas())?;
    Some((new.id(), replicas.unsigned_abs()))
}

#[cfg(test)]
mod tests {
    use super::{super::Conditions, *};

    #[test]
    fn the_cells_that_are_left_out_are_those_with_no_harm() {
        let workload = |(name, cpu)| {
            format!(
                "---\n{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: {name}}}, spec: {{selector: \
                 {{matchLabels: {{app: {name}}}}}, template: {{metadata: {{labels: {{app: {name}}}}}, spec: \
                 {{containers: [{{name: main, image: a, resources: {{requests: {{cpu: {cpu}}}}}}}]}}}}}}}}\n"
            )
        };
        let budget = "---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: held}, \
                      spec: {minAvailable: 1, selector: {matchLabels: {app: held}}}}";
        let text = [("held", 1), ("large", 3), ("small", 1), ("down", 9)].map(workload).concat() + budget;
        let stage = Stage::new(&Run::play(skewlab_manifest::read_text(&text), None).unwrap(), Conditions::default());
        for outage in [Outage::LoseNode, Outage::Drain] {
            for node in stage.store().nodes.iter() {
                let event = Event { outage, place: Some(node.metadata.name.clone()), only: Vec::new() };
                let mut all = stage.play(&event).cells;
                assert_eq!(all.len(), 4);
                all.retain(|(_, cell)| cell.verdict > Verdict::AlreadyDown);
                assert_eq!(stage.play_for_harm(&event).cells, all);
            }
        }
    }
}
