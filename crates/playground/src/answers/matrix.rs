//! The outage matrix, cut to what a table can show.

use std::time::Duration;

use skewlab_advisor::outage::{self, Cell, Column, Outage, Verdict};
use skewlab_api::sorting::Sort;
use skewlab_manifest::edit;
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::age;
use skewlab_view::{Change, Chosen, Matrix, MatrixCell, MatrixEvent, Mode, Reply, Slice, Tone};

use super::{CHANGES_PER_SLICE, Progress, change, shown_id};
use crate::played::Played;

const MOST_WORKLOADS: usize = 30;
/// Of zones, of nodes to lose, and of nodes to drain.
const MOST_PLACES: usize = 20;

pub fn advance(played: &Played, progress: &Progress) -> Slice {
    let mut matrix = progress.matrix.borrow_mut();
    let matrix = matrix.get_or_insert_with(|| outage::Matrix::plan(&played.run, &Outage::ALL));
    for _ in 0..CHANGES_PER_SLICE.div_ceil(played.run.cluster().store().log().len().max(1)) {
        matrix.advance(&played.run);
    }
    let (done, total) = matrix.progress();
    Slice { done, total, reply: Reply::Outages(shown(played, matrix)) }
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
    let rows = worst(&harm, MOST_WORKLOADS);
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
    let notes = [
        (more_workloads > 0).then(|| phrase!("answers-outages-more-workloads", count = more_workloads)),
        (more_events > 0).then(|| phrase!("answers-outages-more-events", count = more_events)),
    ];
    let workloads = rows.iter().map(|row| shown_id(ids[*row])).map(|id| (id.clone(), played.workloads.colour(&id)));
    Matrix {
        workloads: workloads.collect(),
        events,
        verdicts: verdicts(matrix),
        notes: notes.into_iter().flatten().collect(),
    }
}

/// A workload that has no ready pod loses none, which is no reason for an all-clear.
fn verdicts(matrix: &outage::Matrix) -> Vec<(Tone, Phrase)> {
    let (failures, down) = (matrix.failures().count(), matrix.already_down());
    let mut verdicts = Vec::new();
    if down > 0 && down == matrix.workloads().len() {
        verdicts.push((Tone::Warning, phrase!("answers-outages-nothing-runs")));
    } else if down > 0 {
        verdicts.push((Tone::Warning, phrase!("answers-outages-some-down", count = down)));
    }
    if failures > 0 {
        verdicts.push((Tone::Bad, phrase!("answers-outages-failures", count = failures)));
    } else if matrix.workloads().len() == 0 {
        verdicts.push((Tone::Neutral, phrase!("inspector-no-workloads")));
    } else if down == 0 {
        verdicts.push((Tone::Good, phrase!("answers-outages-survives")));
    }
    verdicts
}

fn tried(cell: &Cell, outage: Outage, workload: usize) -> MatrixCell {
    let time = cell.seconds.map(|seconds| age(Duration::from_secs(seconds)));
    let (tone, recovery) = match cell.verdict {
        Verdict::Unharmed => (Tone::Good, time),
        Verdict::AlreadyDown => (Tone::Neutral, None),
        Verdict::Dips => (Tone::Warning, time),
        Verdict::GoesDown => (Tone::Bad, time),
        Verdict::Stuck => (Tone::Bad, Some(phrase!("answers-outages-stuck"))),
        Verdict::NeverRecovers => (Tone::Bad, Some(phrase!("answers-outages-never"))),
        Verdict::Unknown => (Tone::Bad, Some(Phrase::verbatim("?"))),
    };
    // These two begin short of pods by their nature, so it is their end that tells.
    let ready = if matches!(outage, Outage::AddReplica | Outage::Install) { cell.last } else { cell.lowest };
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
