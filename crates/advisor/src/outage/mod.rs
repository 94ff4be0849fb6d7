//! The outage matrix: what becomes of each workload in each of the events that a cluster has to live through.
//!
//! Each trial plays ordinary steps on a copy of the finished run, so a scenario with those steps added shows the same.

mod equivalence;
mod install;
mod trial;

use std::{collections::VecDeque, rc::Rc, time::Duration};

use skewlab_api::{Kind, Object, ObjectId, Str};
use skewlab_commands::Run;
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::age;

pub use self::install::Install;
use crate::census::{Census, Workload};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outage {
    LoseZone,
    LoseNode,
    Drain,
    RollOut,
    AddReplica,
    /// The workloads and their disks are deleted, and made again from their manifests.
    Install,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It never had fewer ready pods than before, and got those that the event asks for.
    Unharmed,
    /// It had no ready pod to lose.
    AlreadyDown,
    Dips,
    /// It has no ready pod for a while.
    GoesDown,
    /// It keeps its pods, but the drain or the rollout never ends.
    Stuck,
    NeverRecovers,
    /// The cluster refused the command, or ran into one of Skewlab's limits.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub verdict: Verdict,
    /// How many pods the workload asks for.
    pub desired: u32,
    /// The fewest that were ready at once.
    pub lowest: u32,
    /// How many were ready in the end.
    pub last: u32,
    /// From the event until it was whole again, or until a rollout, a replica or an installation was ready.
    pub seconds: Option<u64>,
    /// The commands that show it, to follow the scenario's own. Those of [`Outage::Install`] need [`Matrix::install`].
    pub steps: Rc<[String]>,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub outage: Outage,
    /// The zone; or the node that was tried, and then those that are equivalent to it.
    pub places: Vec<Str>,
    /// By row. Where one trial serves all the rows, the unharmed ones are left out.
    cells: Vec<(usize, Cell)>,
    shared_steps: Option<Rc<[String]>>,
}

pub struct Matrix {
    pub columns: Vec<Column>,
    census: Census,
    install: Option<Install>,
    /// A column, and the row if each has a trial of its own.
    waiting: VecDeque<(usize, Option<usize>)>,
    trials: usize,
}

impl Outage {
    pub const ALL: [Self; 6] =
        [Self::LoseZone, Self::LoseNode, Self::Drain, Self::RollOut, Self::AddReplica, Self::Install];

    /// A DaemonSet's pod is meant to go with its node, so only its own events say anything about it.
    fn concerns(self, Workload { id, object, .. }: &Workload) -> bool {
        match (self, object) {
            (Self::LoseZone | Self::LoseNode | Self::Drain, _) => id.kind != Kind::DaemonSet,
            (Self::RollOut, Some(Object::Deployment(deployment))) => !deployment.spec.paused,
            (Self::RollOut, object) => matches!(object, Some(Object::StatefulSet(_) | Object::DaemonSet(_))),
            (Self::AddReplica, object) => object.as_ref().is_some_and(|object| object.replicas().is_some()),
            (Self::Install, object) => object.as_ref().is_some_and(install::takes_part),
        }
    }
}

impl Matrix {
    /// All the trials, from where the run stands.
    pub fn of(run: &Run, outages: &[Outage]) -> Self {
        let mut matrix = Self::plan(run, outages);
        while matrix.advance(run) {}
        matrix
    }

    /// The rows and columns, with no trial played yet.
    pub fn plan(run: &Run, outages: &[Outage]) -> Self {
        let store = run.cluster().store();
        let census = Census::of(store);
        let nodes = equivalence::classes(store);
        let (mut columns, mut waiting) = (Vec::new(), VecDeque::new());
        for &outage in outages {
            let rows = || (0..census.workloads.len()).filter(|row| outage.concerns(&census.workloads[*row]));
            let all_places = match outage {
                _ if rows().next().is_none() => Vec::new(),
                Outage::LoseZone => crate::census::zones(store).into_iter().map(|zone| vec![zone]).collect(),
                Outage::LoseNode | Outage::Drain => nodes.clone(),
                Outage::RollOut | Outage::AddReplica | Outage::Install => vec![Vec::new()],
            };
            for places in all_places {
                match outage {
                    Outage::RollOut | Outage::AddReplica => {
                        waiting.extend(rows().map(|row| (columns.len(), Some(row))))
                    }
                    _ => waiting.push_back((columns.len(), None)),
                }
                columns.push(Column { outage, places, cells: Vec::new(), shared_steps: None });
            }
        }
        Self { columns, census, install: None, trials: waiting.len(), waiting }
    }

    /// Plays one trial on the run that was planned for. Returns false if none was left.
    pub fn advance(&mut self, run: &Run) -> bool {
        let Some((column, row)) = self.waiting.pop_front() else { return false };
        let column = &mut self.columns[column];
        if column.outage == Outage::Install {
            self.install = Some(Install::of(run, &self.census));
        }
        let (steps, mut cells) = trial::play(run, &self.census, column, row, self.install.as_ref());
        if !column.places.is_empty() {
            cells.retain(|(_, cell)| cell.verdict > Verdict::AlreadyDown);
            column.shared_steps = Some(steps);
        }
        column.cells.extend(cells);
        true
    }

    /// How many trials have been played, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.trials - self.waiting.len(), self.trials)
    }

    /// The rows.
    pub fn workloads(&self) -> impl ExactSizeIterator<Item = &ObjectId> {
        self.census.workloads.iter().map(|workload| &workload.id)
    }

    /// Whether the column has a cell in this row, or will have.
    pub fn concerns(&self, column: &Column, row: usize) -> bool {
        self.census.workloads.get(row).is_some_and(|workload| column.outage.concerns(workload))
    }

    /// `None` if the event does not concern the workload, or has not been tried yet.
    pub fn cell(&self, column: &Column, row: usize) -> Option<Cell> {
        if let Ok(found) = column.cells.binary_search_by_key(&row, |(row, _)| *row) {
            return Some(column.cells[found].1.clone());
        }
        let steps = column.shared_steps.clone().filter(|_| self.concerns(column, row))?;
        let Workload { ready, desired, .. } = self.census.workloads[row];
        let verdict = if ready == 0 { Verdict::AlreadyDown } else { Verdict::Unharmed };
        Some(Cell { verdict, desired, lowest: ready, last: ready, seconds: None, steps })
    }

    /// Where a workload drops to zero or never recovers, or a drain or rollout never ends.
    pub fn failures(&self) -> impl Iterator<Item = (&Column, &ObjectId, &Cell)> {
        self.columns.iter().flat_map(move |column| {
            let failed = column.cells.iter().filter(|(_, cell)| cell.verdict.is_failure());
            failed.map(move |(row, cell)| (column, &self.census.workloads[*row].id, cell))
        })
    }

    /// How many workloads have no ready pod before any event.
    pub fn already_down(&self) -> usize {
        self.census.workloads.iter().filter(|workload| workload.ready == 0).count()
    }

    /// The file that the steps of [`Outage::Install`] read, once that has been tried.
    pub fn install(&self) -> Option<&Install> {
        self.install.as_ref()
    }
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        self >= Self::GoesDown
    }
}

impl Column {
    /// The rows that the event did any harm to, and how much.
    pub fn harm(&self) -> impl Iterator<Item = (usize, Verdict)> {
        self.cells.iter().map(|(row, cell)| (*row, cell.verdict)).filter(|(_, verdict)| *verdict > Verdict::AlreadyDown)
    }

    pub fn title(&self) -> Phrase {
        let place = self.places.first().map_or("", Str::as_str);
        let title = match self.outage {
            Outage::LoseZone => phrase!("outage-lose-zone", zone = place),
            Outage::LoseNode => phrase!("outage-lose-node", node = place),
            Outage::Drain => phrase!("outage-drain", node = place),
            Outage::RollOut => phrase!("outage-roll-out"),
            Outage::AddReplica => phrase!("outage-add-replica"),
            Outage::Install => phrase!("outage-install"),
        };
        match self.places.len() {
            0 | 1 => title,
            nodes => phrase!("outage-or-alike", title = title, others = nodes - 1),
        }
    }
}

impl Cell {
    /// What happens to the workload, in a sentence.
    pub fn words(&self, outage: Outage) -> Phrase {
        let Self { desired, lowest, last, .. } = *self;
        let time = age(Duration::from_secs(self.seconds.unwrap_or(0)));
        match (self.verdict, outage) {
            (Verdict::Unknown, _) => phrase!("outage-unknown"),
            (Verdict::AlreadyDown, _) => phrase!("outage-already-down"),
            (Verdict::Unharmed, Outage::RollOut) => {
                phrase!("outage-rolls", lowest = lowest, desired = desired, time = time)
            }
            (Verdict::Unharmed, Outage::AddReplica) => phrase!("outage-grows", time = time),
            (Verdict::Unharmed, Outage::Install) => phrase!("outage-installs", time = time),
            (Verdict::Unharmed, _) => phrase!("outage-unharmed"),
            (Verdict::Dips, _) => phrase!("outage-dips", lowest = lowest, desired = desired, time = time),
            (Verdict::GoesDown, _) => phrase!("outage-goes-down", time = time),
            (Verdict::Stuck, Outage::Drain) => phrase!("outage-drain-stuck", last = last, desired = desired),
            (Verdict::Stuck, _) => phrase!("outage-rollout-stuck", last = last, desired = desired),
            (Verdict::NeverRecovers, Outage::AddReplica) => {
                phrase!("outage-never-grows", last = last, desired = desired)
            }
            (Verdict::NeverRecovers, Outage::Install) => {
                phrase!("outage-never-installs", last = last, desired = desired)
            }
            (Verdict::NeverRecovers, _) => phrase!("outage-never", lowest = lowest, last = last, desired = desired),
        }
    }
}
