//! The outage matrix, cut to what a table can show.

use std::{cell::RefMut, time::Duration};

use skewlab_advisor::outage::{self, Cell, Column, Conditions, Harm, Ordeal, Outage, Tried, Verdict};
use skewlab_api::sorting::Sort;
use skewlab_manifest::edit;
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::age;
use skewlab_view::{
    Change, Chosen, FixTarget, Matrix, MatrixCell, MatrixEvent, Mode, Reply, Setback, Slice, Tone, decode, encode,
};

use super::{CHANGES_PER_SLICE, Progress, change, shown_id};
use crate::played::Played;

const MOST_WORKLOADS: usize = 30;
/// Of zones, of nodes to lose, and of nodes to drain.
const MOST_PLACES: usize = 20;
const MOST_SETBACKS: usize = 30;

fn planned<'p>(played: &Played, progress: &'p Progress, conditions: Conditions) -> RefMut<'p, outage::Matrix> {
    RefMut::map(progress.matrix.borrow_mut(), |matrix| {
        matrix.take_if(|matrix| matrix.conditions != conditions);
        matrix.get_or_insert_with(|| outage::Matrix::plan(&played.run, &Outage::ALL, conditions))
    })
}

pub fn advance(played: &Played, progress: &Progress, conditions: Conditions) -> Slice {
    let (mut matrix, mut work) = (planned(played, progress, conditions), 0);
    while work < CHANGES_PER_SLICE
        && let Some(changes) = matrix.advance()
    {
        work += changes;
    }
    let (done, total) = matrix.progress();
    Slice { done, total, reply: Reply::Outages(shown(played, &matrix)) }
}

pub fn help(played: &Played, progress: &Progress, conditions: Conditions, trials: &[usize]) -> Vec<u8> {
    let matrix = planned(played, progress, conditions);
    encode(&Vec::from_iter(trials.iter().filter_map(|trial| matrix.try_out(*trial))))
}

pub fn hand_in(progress: &Progress, conditions: Conditions, done: &[u8]) -> Option<Vec<usize>> {
    let mut matrix = progress.matrix.borrow_mut();
    let matrix = matrix.as_mut().filter(|matrix| matrix.conditions == conditions)?;
    decode::<Vec<Tried>>(done).into_iter().flatten().for_each(|tried| matrix.accept(tried));
    Some(matrix.open().collect())
}

/// The places of the worst `most`, in their own order.
fn worst(harm: &[Verdict], most: usize) -> Vec<usize> {
    let mut places: Vec<_> = (0..harm.len()).collect();
    places.order_by(|one, other| harm[*other].cmp(&harm[*one]));
    places.truncate(most);
    places.order();
    places
}

fn shown(played: &Played, matrix: &outage::Matrix) -> Matrix {
    let ids: Vec<_> = matrix.workloads().collect();
    let mut harm = vec![Verdict::Unharmed; ids.len()];
    for (row, verdict) in matrix.columns.iter().flat_map(Column::harm) {
        harm[row] = harm[row].max(verdict);
    }
    let (cluster, rows) = (played.run.cluster(), worst(&harm, MOST_WORKLOADS));
    let (mut events, mut first) = (Vec::new(), 0);
    for group in matrix.columns.chunk_by(|one, next| one.outage == next.outage) {
        let harm = group.iter().map(|column| column.harm().map(|(_, it)| it).max().unwrap_or(Verdict::Unharmed));
        for (place, at) in worst(&Vec::from_iter(harm), MOST_PLACES).into_iter().enumerate() {
            let cell = |row: &usize| match matrix.cell(&group[at], *row) {
                Some(cell) => tried(&cell, group[at].outage, *row),
                None if matrix.concerns(&group[at], *row) => MatrixCell::Waiting,
                None => MatrixCell::Unconcerned,
            };
            let (title, cells) = (group[at].title(), rows.iter().map(cell).collect());
            events.push(MatrixEvent { index: first + at, title, starts_group: place == 0, cells });
        }
        first += group.len();
    }
    let (more_workloads, more_events) = (ids.len() - rows.len(), matrix.columns.len() - events.len());
    let (done, total) = matrix.progress();
    let mut setbacks = Vec::from_iter(matrix.setbacks().filter(|_| done == total));
    setbacks.order_by(|one, other| other.harm.cmp(&one.harm));
    let more_setbacks = setbacks.len().saturating_sub(MOST_SETBACKS);
    let notes = [
        (more_setbacks > 0).then(|| phrase!("answers-outages-more-setbacks", count = more_setbacks)),
        (more_workloads > 0).then(|| phrase!("answers-outages-more-workloads", count = more_workloads)),
        (more_events > 0).then(|| phrase!("answers-outages-more-events", count = more_events)),
    ];
    let workloads = rows.iter().map(|row| shown_id(ids[*row])).map(|id| (id.clone(), played.workloads.colour(&id)));
    Matrix {
        workloads: workloads.collect(),
        events,
        verdicts: verdicts(matrix),
        setbacks: setbacks.into_iter().take(MOST_SETBACKS).map(told).collect(),
        has_groups: cluster.cloud().groups().next().is_some() || !cluster.store().node_pools.is_empty(),
        no_new_nodes: matrix.conditions.no_new_nodes,
        notes: notes.into_iter().flatten().collect(),
    }
}

fn told(setback: &outage::Setback) -> Setback {
    let Ordeal { workload, outage, place, conditions } = &setback.ordeal;
    let target = setback.calls_for_fix().then(|| FixTarget::Outage {
        workload: shown_id(workload),
        outage: Outage::ALL.iter().position(|each| each == outage).unwrap_or_default(),
        place: place.as_ref().map(ToString::to_string),
        no_new_nodes: conditions.no_new_nodes,
    });
    let tone = match setback.harm {
        Harm::Fails => Tone::Bad,
        Harm::StaysShort => Tone::Warning,
        Harm::WantsUnknownNode | Harm::NeedsNewNodes => Tone::Neutral,
    };
    Setback { tone, words: setback.words(), details: setback.details(), target }
}

/// A workload that has no ready pod loses none, which is no reason for an all-clear.
fn verdicts(matrix: &outage::Matrix) -> Vec<(Tone, Phrase)> {
    let (failures, down) = (matrix.harmed(Harm::Fails).count(), matrix.already_down());
    let short = matrix.harmed(Harm::WantsUnknownNode).count() - failures;
    let mut verdicts = Vec::new();
    if down > 0 && down == matrix.workloads().len() {
        verdicts.push((Tone::Warning, phrase!("answers-outages-nothing-runs")));
    } else if down > 0 {
        verdicts.push((Tone::Warning, phrase!("answers-outages-some-down", count = down)));
    }
    if failures > 0 {
        verdicts.push((Tone::Bad, phrase!("answers-outages-failures", count = failures)));
    }
    if short > 0 {
        verdicts.push((Tone::Warning, phrase!("answers-outages-short", count = short)));
    }
    if matrix.workloads().len() == 0 {
        verdicts.push((Tone::Neutral, phrase!("inspector-no-workloads")));
    } else if verdicts.is_empty() {
        verdicts.push((Tone::Good, phrase!("answers-outages-survives")));
    }
    verdicts
}

fn tried(cell: &Cell, outage: Outage, workload: usize) -> MatrixCell {
    let time = cell.seconds.map(|seconds| age(Duration::from_secs(seconds)));
    let time = match cell.without_new_nodes {
        Some(_) => time.map(|time| phrase!("answers-outages-with-new-nodes", time = time)),
        None => time,
    };
    let lasting = if cell.harm() == Some(Harm::Fails) { Tone::Bad } else { Tone::Warning };
    let (tone, recovery) = match cell.verdict {
        Verdict::Unharmed => (Tone::Good, time),
        Verdict::AlreadyDown => (Tone::Neutral, None),
        Verdict::Dips => (Tone::Warning, time),
        Verdict::GoesDown => (Tone::Bad, time),
        Verdict::Stuck => (lasting, Some(phrase!("answers-outages-stuck"))),
        Verdict::StaysShort | Verdict::NeverRecovers => (lasting, Some(phrase!("answers-outages-never"))),
        Verdict::Unknown => (Tone::Bad, Some(Phrase::verbatim("?"))),
    };
    let ready = if cell.grows { cell.last } else { cell.lowest };
    MatrixCell::Tried {
        workload,
        tone,
        ready: format!("{ready}/{}", cell.desired),
        recovery,
        words: cell.words(outage),
    }
}

/// The scenario with the cell's steps after its own.
pub fn open(played: &Played, progress: &Progress, event: usize, workload: usize) -> Option<Chosen> {
    let matrix = progress.matrix.borrow();
    let (matrix, mut text) = (matrix.as_ref()?, played.text.clone());
    let column = matrix.columns.get(event)?;
    if let Some(install) = matrix.install().filter(|_| column.outage == Outage::Install) {
        text = edit::set_file(&text, &install.file, &install.text).ok()?;
    }
    let steps = matrix.cell(column, workload)?.steps.to_vec();
    for step in &steps {
        text = edit::append_step(&text, step).ok()?;
    }
    Some(Chosen { change: change(played, &text, Mode::Running, column.title()), steps })
}

/// The scenario without a cell's steps. They begin at the last step that is like their first.
pub fn leave(played: &Played, steps: &[String]) -> Option<Change> {
    let commands = Vec::from_iter(played.run.played()[1..].iter().map(|step| &step.command));
    let mut next = commands.iter().rposition(|command| Some(*command) == steps.first())?;
    let mut found = Vec::new();
    for step in steps {
        if let Some(offset) = commands[next..].iter().position(|command| *command == step) {
            found.push(next + offset);
            next += offset + 1;
        }
    }
    let text = found.into_iter().rev().try_fold(played.text.clone(), |text, index| edit::remove_step(&text, index));
    Some(change(played, &text.ok()?, Mode::Setup, phrase!("answers-outages-left")))
}
