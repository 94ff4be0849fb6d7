//! Plays one event on a copy of the run, and reads from the log what it did to each workload.

use std::rc::Rc;

use skewlab_api::{Object, Pod, StrategyType, Timestamp};
use skewlab_commands::{Run, quote};
use skewlab_sim::Store;

use super::{Cell, Column, Install, Outage, Verdict};
use crate::{
    census::{Census, Workload, serves},
    kubectl::{restart_command, scale_command},
    load::workload_of,
};

/// The waits, each taken only while a workload is short and a timer has yet to fire. The first covers the usual 50
/// seconds to notice a dead node and the 300 for which pods tolerate it.
const WAITS: [&str; 5] = ["10m", "1h", "6h", "24h", "720h"];

/// A workload's ready pods through the event.
#[derive(Clone)]
struct Course {
    row: usize,
    target: u32,
    ready: u32,
    lowest: u32,
    /// When it was first whole after its lowest point.
    whole_at: Option<Timestamp>,
    /// When a pod last became ready.
    grew_at: Option<Timestamp>,
}

struct Trial<'a> {
    before: &'a Store,
    census: &'a Census,
    run: Run,
    steps: Vec<String>,
    courses: Vec<Course>,
    /// How far the log has been read.
    position: usize,
    has_halted: bool,
}

/// Returns the steps, and the cell of each row that the event concerns: `only` that one, if given.
pub(super) fn play(
    run: &Run,
    census: &Census,
    column: &Column,
    only: Option<usize>,
    install: Option<&Install>,
) -> (Rc<[String]>, Vec<(usize, Cell)>) {
    let outage = column.outage;
    let mut trial = Trial::new(run, census, outage, only);
    let place = column.places.first().map(|place| quote(place)).unwrap_or_default();
    let workload = only.map(|row| &census.workloads[row]);
    if let Some(install) = install.filter(|_| outage == Outage::Install) {
        trial.run.add_file(&install.file, &install.text);
        install.removals.iter().for_each(|command| trial.step(command.clone()));
    }
    let began = trial.run.cluster().now();
    trial.step(match outage {
        Outage::LoseZone => format!("sim fail-zone {place}"),
        Outage::LoseNode => format!("sim fail-node {place}"),
        Outage::Drain => format!("kubectl drain {place} --ignore-daemonsets --delete-emptydir-data --force"),
        Outage::RollOut => workload.map(|workload| restart_command(&workload.id)).unwrap_or_default(),
        Outage::AddReplica => {
            workload.map(|workload| scale_command(&workload.id, workload.desired as usize + 1)).unwrap_or_default()
        }
        Outage::Install => format!("kubectl apply -f {}", install.map_or("", |install| &install.file)),
    });
    // A drain that gives up is an outcome, and so is a refused installation. Any other command that fails has tried nothing.
    trial.has_halted |= !matches!(outage, Outage::Drain | Outage::Install)
        && trial.run.played().last().is_some_and(|step| step.output.failed);
    for (round, wait) in WAITS.iter().enumerate() {
        let is_unnoticed = round == 0 && matches!(outage, Outage::LoseZone | Outage::LoseNode);
        let is_short =
            trial.courses.iter().any(|course| course.ready < course.target || trial.is_stuck(column, course));
        if is_unnoticed || (is_short && trial.run.cluster().timers().next().is_some()) {
            trial.step(format!("sleep {wait}"));
        }
    }
    let steps: Rc<[String]> = trial.steps.as_slice().into();
    let cell = |course: &Course| (course.row, trial.judge(column, course, began, steps.clone()));
    (steps.clone(), trial.courses.iter().map(cell).collect())
}

impl<'a> Trial<'a> {
    fn new(run: &'a Run, census: &'a Census, outage: Outage, only: Option<usize>) -> Self {
        let concerned = census.workloads.iter().enumerate();
        let concerned = concerned.filter(|(row, each)| only.is_none_or(|only| only == *row) && outage.concerns(each));
        let course = |(row, &Workload { ready, desired, .. })| {
            let target = match outage {
                Outage::AddReplica => desired + 1,
                Outage::Install => desired,
                _ => ready,
            };
            Course { row, target, ready, lowest: ready, whole_at: None, grew_at: None }
        };
        let before = run.cluster().store();
        let (courses, position) = (concerned.map(course).collect(), before.log().len());
        Self { before, census, run: run.clone(), steps: Vec::new(), courses, position, has_halted: false }
    }

    fn step(&mut self, line: String) {
        if !self.has_halted {
            self.has_halted =
                !skewlab_commands::parse(&line).is_ok_and(|command| self.run.play_command(&line, &command).is_ok());
            self.steps.push(line);
            self.read_log();
        }
    }

    /// Counts as the timeline does, at the end of each instant.
    fn read_log(&mut self) {
        let (store, courses) = (self.run.cluster().store(), &mut self.courses);
        // A pod's ReplicaSet may have been made since, or be gone by now.
        let row_of =
            |pod: &Pod| [self.before, store].iter().find_map(|store| self.census.row_of(&workload_of(store, pod)));
        for instant in store.log()[self.position..].chunk_by(|one, next| one.time == next.time) {
            let (time, mut touched) = (instant[0].time, Vec::new());
            for (old, new) in instant.iter().map(|change| change.sides::<Pod>()) {
                let [served, serves] = [old, new].map(|pod| pod.is_some_and(|pod| serves(pod, self.before)));
                let row = new.or(old).filter(|_| served != serves).and_then(|pod| row_of(pod));
                if let Some(at) = row.and_then(|row| courses.binary_search_by_key(&row, |each| each.row).ok()) {
                    courses[at].ready = courses[at].ready.saturating_add_signed(if serves { 1 } else { -1 });
                    courses[at].grew_at = courses[at].grew_at.max(serves.then_some(time));
                    touched.push(at);
                }
            }
            for at in touched {
                let course = &mut courses[at];
                if course.ready < course.lowest {
                    (course.lowest, course.whole_at) = (course.ready, None);
                } else if course.ready >= course.target {
                    course.whole_at.get_or_insert(time);
                }
            }
        }
        self.position = store.log().len();
    }

    /// Whether the workload keeps a drain or its own rollout from ending.
    fn is_stuck(&self, column: &Column, course: &Course) -> bool {
        let (store, workload) = (self.run.cluster().store(), &self.census.workloads[course.row]);
        let rolls = |strategy: &skewlab_api::Strategy| strategy.r#type != StrategyType::OnDelete;
        match (column.outage, store.get(&workload.id)) {
            (Outage::Drain, _) => {
                workload.pods.iter().filter(|pod| pod.node.as_ref() == column.places.first()).any(|pod| {
                    store.pods.get(&pod.metadata.key()).is_some_and(|now| now.metadata.uid == pod.metadata.uid)
                })
            }
            (Outage::RollOut, Some(Object::Deployment(it))) => it.status.updated_replicas < it.status.replicas,
            (Outage::RollOut, Some(Object::StatefulSet(it))) if rolls(&it.spec.update_strategy) => {
                i64::from(it.status.updated_replicas)
                    < i64::from(it.spec.replicas - it.spec.update_strategy.partition())
            }
            (Outage::RollOut, Some(Object::DaemonSet(it))) if rolls(&it.spec.update_strategy) => {
                i64::from(it.status.updated_number_scheduled) < i64::from(it.status.desired_number_scheduled)
            }
            _ => false,
        }
    }

    fn judge(&self, column: &Column, course: &Course, began: Timestamp, steps: Rc<[String]>) -> Cell {
        let (outage, Workload { ready: before, desired, .. }) = (column.outage, &self.census.workloads[course.row]);
        let asks_for_pods = matches!(outage, Outage::AddReplica | Outage::Install);
        let verdict = match () {
            _ if self.has_halted => Verdict::Unknown,
            _ if *before == 0 && !asks_for_pods => Verdict::AlreadyDown,
            _ if course.ready < course.target && (outage != Outage::Drain || !self.is_stuck(column, course)) => {
                Verdict::NeverRecovers
            }
            _ if self.is_stuck(column, course) => Verdict::Stuck,
            _ if asks_for_pods || course.lowest == *before => Verdict::Unharmed,
            _ if course.lowest == 0 => Verdict::GoesDown,
            _ => Verdict::Dips,
        };
        let ended = if outage == Outage::RollOut { course.grew_at } else { course.whole_at };
        let seconds =
            ended.filter(|_| verdict < Verdict::Stuck).map(|at| at.since(began).as_millis().div_ceil(1000) as u64);
        let desired = if outage == Outage::AddReplica { course.target } else { *desired };
        Cell { verdict, desired, lowest: course.lowest, last: course.ready, seconds, steps }
    }
}
