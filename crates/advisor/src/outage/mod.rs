//! The outage matrix: what becomes of each workload in each of the events that a cluster has to live through.
//!
//! Each trial plays ordinary steps on a copy of the finished run, so a scenario with those steps added shows the same.

mod cell;
mod equivalence;
mod install;
pub(crate) mod needs;
mod obstacle;
mod rollouts;
mod setback;
mod spot;
mod stage;
mod trial;

use std::{cell::OnceCell, collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use skewlab_api::{ObjectId, Str};
use skewlab_commands::Run;
use skewlab_phrase::{Phrase, phrase};

use self::obstacle::held_on;
pub(crate) use self::{
    cell::both,
    obstacle::Obstacle,
    rollouts::{Hang, shares_claim},
    stage::{Stage, has_karpenter},
    trial::{Event, Outcome},
};
pub use self::{
    cell::{Cell, Outage, Verdict},
    install::Install,
    needs::NEEDS,
    setback::{Harm, Ordeal, Setback},
    stage::{Conditions, after_jobs},
};
use crate::{
    census::Workload,
    crew::{Crew, Pieces, Task, replay},
};

/// An explanation replays the run, so further setbacks go without their cause.
const MOST_EXPLAINED: usize = 40;
/// To copy a cluster costs about as much as one change for every so many in its log.
const CHANGES_PER_CHANGE_COPIED: usize = 100;

#[derive(Clone, Debug)]
pub struct Column {
    pub outage: Outage,
    /// The zone; or the node that was tried, and then those that are equivalent to it.
    pub places: Vec<Str>,
    /// Whether each row has a trial of its own.
    is_by_row: bool,
    /// By row. For a zone or a node, the unharmed ones are left out.
    cells: Vec<(usize, Cell)>,
    shared_steps: Option<Arc<[String]>>,
}

pub struct Matrix {
    pub columns: Vec<Column>,
    pub conditions: Conditions,
    stage: Stage,
    install: Option<Install>,
    without_new_nodes: OnceCell<Stage>,
    /// A column, and the row if each has a trial of its own.
    trials: Vec<(usize, Option<usize>)>,
    /// What any trial costs, in changes: the copy, and another try for each Pending pod.
    overhead: usize,
    /// How many trials are in the columns. They go there in order, as the first setbacks are the ones explained.
    entered: usize,
    /// The later ones that have been played already.
    ahead: BTreeMap<usize, Tried>,
    /// By the sort of event, and the row.
    setbacks: BTreeMap<(Outage, usize), Setback>,
    explained: usize,
}

/// What one trial gives, as plain data that another thread or worker can hand in.
#[derive(Serialize, Deserialize)]
pub struct Tried {
    trial: usize,
    steps: Arc<[String]>,
    cells: Vec<(usize, Cell)>,
    /// By row: the budget that holds up a drain.
    held: Vec<(usize, Phrase)>,
    install: Option<Install>,
}

impl Matrix {
    /// All the trials, from where the run stands once its one-off Jobs have ended.
    pub fn of(run: &Run, outages: &[Outage], conditions: Conditions) -> Self {
        let mut matrix = Self::plan(run, outages, conditions);
        while matrix.advance().is_some() {}
        matrix
    }

    /// The same, or as far as it had come when the crew stopped. `run` has played its scenario's steps and no more.
    pub fn by(crew: &dyn Crew, run: &Run, outages: &[Outage], conditions: Conditions) -> Self {
        let (mut matrix, replay) = (Self::plan(run, outages, conditions), replay(run));
        let helper = |pieces: &Pieces<_>| {
            let copy = replay().map(|run| Self::plan(&run, outages, conditions));
            copy.inspect(|copy| pieces.work_off(|trial| copy.try_out(trial)));
        };
        let pieces = Pieces::new(matrix.trials.len());
        let own = |trial| if trial == matrix.entered { matrix.advance().and(None) } else { matrix.try_out(trial) };
        pieces.share(crew, Task::Outages, own, helper).into_iter().flatten().for_each(|tried| matrix.accept(tried));
        while matrix.ahead.contains_key(&matrix.entered) {
            matrix.advance();
        }
        matrix
    }

    /// The rows and columns, with no trial played yet.
    pub fn plan(run: &Run, outages: &[Outage], conditions: Conditions) -> Self {
        let stage = Stage::new(run, conditions);
        let is_by_node = outages.iter().any(|outage| matches!(outage, Outage::LoseNode | Outage::Drain));
        let nodes = if is_by_node { equivalence::classes(stage.store()) } else { Vec::new() };
        let mut columns = Vec::new();
        for &outage in outages.iter().filter(|outage| stage.rows(**outage).next().is_some()) {
            let column =
                |places, is_by_row| Column { outage, places, is_by_row, cells: Vec::new(), shared_steps: None };
            match outage {
                Outage::LoseZone => columns
                    .extend(crate::census::zones(stage.store()).into_iter().map(|zone| column(vec![zone], false))),
                Outage::LoseNode | Outage::Drain => {
                    columns.extend(nodes.iter().map(|class| column(class.clone(), false)))
                }
                Outage::Spot => {
                    columns.extend(spot::places(stage.store()).into_iter().map(|it| column(vec![it], false)))
                }
                Outage::RollOut | Outage::AddReplica => columns.push(column(Vec::new(), true)),
                Outage::Peak => {
                    let autoscaled = stage.rows(outage).filter(|row| stage.is_autoscaled(*row)).count();
                    columns.extend((autoscaled > 1).then(|| column(Vec::new(), true)));
                    columns.extend((autoscaled > 0).then(|| column(Vec::new(), false)));
                }
                Outage::Install => columns.push(column(Vec::new(), false)),
            }
        }
        let mut trials = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            if column.is_by_row {
                let rows = (0..stage.census.workloads.len()).filter(|row| column.concerns(&stage, *row));
                trials.extend(rows.map(|row| (index, Some(row))));
            } else {
                trials.push((index, None));
            }
        }
        let pending = stage.store().pods.iter().filter(|pod| pod.node.is_none()).count();
        let overhead = stage.store().log().len() / CHANGES_PER_CHANGE_COPIED + pending;
        let (install, without_new_nodes, entered, ahead, setbacks, explained) = Default::default();
        Self {
            columns,
            conditions,
            stage,
            install,
            without_new_nodes,
            trials,
            overhead,
            entered,
            ahead,
            setbacks,
            explained,
        }
    }

    /// The trials that are still to be played, each with its title, for a caller that stops at the first that fails.
    pub(crate) fn into_trials(self) -> (Stage, Vec<(Event, Phrase)>) {
        let trial =
            |(index, row): &(usize, Option<usize>)| (self.columns[*index].event(*row), self.columns[*index].title());
        let trials = self.trials[self.entered..].iter().map(trial).collect();
        (self.stage, trials)
    }

    /// Enters one more trial. Returns about how many changes to the store that took, or `None` if none was left.
    pub fn advance(&mut self) -> Option<usize> {
        let event = self.event(self.entered)?;
        let (tried, mut end) = match self.ahead.remove(&self.entered) {
            Some(tried) => (tried, None),
            None => self.play(self.entered).map(|(tried, end)| (tried, Some(end)))?,
        };
        let (Tried { steps, mut cells, held, install, .. }, (index, _)) = (tried, self.trials[self.entered]);
        for (row, cell) in &cells {
            let held = held.iter().find(|(its, _)| its == row).map(|(_, budget)| budget.clone());
            let cause = |stage: &Stage| {
                let (end, id) =
                    (end.get_or_insert_with(|| stage.play_for_harm(&event).run), &stage.census.workloads[*row].id);
                Obstacle::of(end, id)?.words(end, id)
            };
            self.note_setback(index, *row, cell, held, cause);
        }
        let column = &mut self.columns[index];
        if event.place.is_some() {
            cells.retain(|(_, cell)| cell.verdict > Verdict::AlreadyDown);
            column.shared_steps = Some(steps);
        }
        column.cells.extend(cells);
        self.install = install.or(self.install.take());
        self.entered += 1;
        let made = |end: Run| end.cluster().store().log().len() - self.stage.store().log().len();
        Some(end.map_or(0, |end| made(end) + self.overhead) + 1)
    }

    /// The numbers of the trials that nobody has played yet.
    pub fn open(&self) -> impl Iterator<Item = usize> {
        (self.entered..self.trials.len()).filter(|trial| !self.ahead.contains_key(trial))
    }

    /// Plays a trial out of its turn, for this matrix or for a copy of it elsewhere. `None` if there is no such trial.
    pub fn try_out(&self, trial: usize) -> Option<Tried> {
        self.play(trial).map(|(tried, _)| tried)
    }

    /// Keeps it for its turn.
    pub fn accept(&mut self, tried: Tried) {
        if (self.entered..self.trials.len()).contains(&tried.trial) {
            self.ahead.insert(tried.trial, tried);
        }
    }

    fn event(&self, trial: usize) -> Option<Event> {
        self.trials.get(trial).map(|(column, row)| self.columns[*column].event(*row))
    }

    /// With the run at its end.
    fn play(&self, trial: usize) -> Option<(Tried, Run)> {
        let event = self.event(trial)?;
        let mut outcome = self.stage.play_for_harm(&event);
        self.weigh_new_nodes(&event, &mut outcome);
        let Outcome { run, steps, cells, install, .. } = outcome;
        let budget = |row: usize| held_on(event.place.as_ref()?, &run, &self.stage.census.workloads[row].id);
        let stuck = cells.iter().filter(|(_, cell)| cell.verdict == Verdict::Stuck);
        let held = stuck.filter_map(|(row, _)| Some((*row, budget(*row)?))).collect();
        Some((Tried { trial, steps, cells, held, install }, run))
    }

    /// That a pod ended on a new node does not show that it needed one, so the event is played again without any.
    fn weigh_new_nodes(&self, event: &Event, outcome: &mut Outcome) {
        let is_helped = |(row, cell): &&mut (usize, Cell)| {
            outcome.on_new_nodes.contains(row) && !cell.verdict.lasts() && cell.verdict != Verdict::Unknown
        };
        let helped = Vec::from_iter(outcome.cells.iter_mut().filter(is_helped));
        if helped.is_empty() {
            return;
        }
        let without =
            self.without_new_nodes.get_or_init(|| self.stage.clone().without_new_nodes()).play_for_harm(event);
        for (row, cell) in helped {
            cell.without_new_nodes = without.cell(*row).filter(|it| it.verdict.lasts()).map(|it| (it.verdict, it.last));
        }
    }

    fn note_setback(
        &mut self,
        column: usize,
        row: usize,
        cell: &Cell,
        held: Option<Phrase>,
        cause: impl FnOnce(&Stage) -> Option<Phrase>,
    ) {
        let Some(harm) = cell.harm() else { return };
        let (column, workload) = (&self.columns[column], &self.stage.census.workloads[row].id);
        let (outage, event) = (column.outage, column.title());
        let mut others = Vec::new();
        if let Some(known) = self.setbacks.get_mut(&(outage, row)) {
            // What fails at its own peak says no more by failing at everyone's.
            if known.cell.rank() >= cell.rank() || (outage == Outage::Peak && known.harm == harm) {
                known.others.extend((known.harm == harm).then_some(event));
                return;
            }
            if known.harm == harm {
                others = [vec![known.event.clone()], known.others.clone()].concat();
            }
        }
        let is_explained = cell.verdict.lasts() && self.explained < MOST_EXPLAINED;
        self.explained += usize::from(is_explained);
        let place = column.places.first().cloned();
        let cause = held.into_iter().chain(is_explained.then(|| cause(&self.stage)).flatten()).reduce(both);
        let ordeal = Ordeal { workload: workload.clone(), outage, place, conditions: self.conditions };
        self.setbacks.insert((outage, row), Setback { ordeal, harm, event, cell: cell.clone(), cause, others });
    }

    /// How many trials have been played, and how many there are. The last counts only once all are entered.
    pub fn progress(&self) -> (usize, usize) {
        let total = self.trials.len();
        ((self.entered + self.ahead.len()).min(total - usize::from(self.entered < total)), total)
    }

    /// The rows.
    pub fn workloads(&self) -> impl ExactSizeIterator<Item = &ObjectId> {
        self.stage.census.workloads.iter().map(|workload| &workload.id)
    }

    /// Whether the column has a cell in this row, or will have.
    pub fn concerns(&self, column: &Column, row: usize) -> bool {
        row < self.workloads().len() && column.concerns(&self.stage, row)
    }

    /// `None` if the event does not concern the workload, or has not been tried yet.
    pub fn cell(&self, column: &Column, row: usize) -> Option<Cell> {
        if let Ok(found) = column.cells.binary_search_by_key(&row, |(row, _)| *row) {
            return Some(column.cells[found].1.clone());
        }
        let steps = column.shared_steps.clone().filter(|_| self.concerns(column, row))?;
        let Workload { ready, desired, .. } = self.stage.census.workloads[row];
        Some(Cell {
            verdict: if ready == 0 { Verdict::AlreadyDown } else { Verdict::Unharmed },
            desired,
            needs: self.stage.needs(row),
            lowest: ready,
            last: ready,
            grows: false,
            seconds: None,
            without_new_nodes: None,
            wants_unknown_node: false,
            steps,
        })
    }

    /// The cells that do at least this much harm.
    pub fn harmed(&self, least: Harm) -> impl Iterator<Item = (&Column, &Cell)> {
        self.columns.iter().flat_map(move |column| {
            column.cells.iter().filter(move |(_, cell)| cell.harm() >= Some(least)).map(move |(_, cell)| (column, cell))
        })
    }

    /// One for each sort of event and each workload that it does any harm to.
    pub fn setbacks(&self) -> impl Iterator<Item = &Setback> {
        self.setbacks.values()
    }

    /// How many workloads want a pod, and have no ready one before any event.
    pub fn already_down(&self) -> usize {
        self.stage.census.workloads.iter().filter(|workload| workload.ready == 0 && workload.desired > 0).count()
    }

    /// The file that the steps of [`Outage::Install`] read, once that has been tried.
    pub fn install(&self) -> Option<&Install> {
        self.install.as_ref()
    }
}

impl Column {
    fn event(&self, row: Option<usize>) -> Event {
        Event { outage: self.outage, place: self.places.first().cloned(), only: Vec::from_iter(row) }
    }

    fn concerns(&self, stage: &Stage, row: usize) -> bool {
        let is_own_peak = self.outage == Outage::Peak && self.is_by_row;
        stage.concerns(self.outage, row) && (!is_own_peak || stage.is_autoscaled(row))
    }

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
            Outage::Spot if place.is_empty() => phrase!("outage-spot"),
            Outage::Spot => phrase!("outage-spot-in", zone = place),
            Outage::RollOut => phrase!("outage-roll-out"),
            Outage::AddReplica => phrase!("outage-add-replica"),
            Outage::Peak if self.is_by_row => phrase!("outage-peak-alone"),
            Outage::Peak => phrase!("outage-peak"),
            Outage::Install => phrase!("outage-install"),
        };
        match self.places.len() {
            0 | 1 => title,
            nodes => phrase!("outage-or-alike", title = title, others = nodes - 1),
        }
    }
}
