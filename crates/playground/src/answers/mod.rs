//! The answers that take re-runs. Each request does a slice of the work, so that others can come between.

mod capacity;
mod comparison;
mod dry_run;
mod findings;
mod matrix;
mod odds;
mod rivals;
mod sharing;

use std::{
    borrow::Cow,
    cell::{OnceCell, RefCell},
};

use skewlab_advisor::{
    odds::Odds,
    outage::{Conditions, Matrix, after_jobs},
    plan::Planner,
};
use skewlab_commands::Run;
use skewlab_phrase::Phrase;
use skewlab_view::{Change, Choice, Chosen, Mode, ObjectId, Question, Reply, Rivals, Slice, Splice};

pub use self::{
    comparison::pin,
    rivals::rivals,
    sharing::{hand_in, help, helpers},
};
use crate::played::Played;

/// A slice ends once its runs have made this many changes.
const CHANGES_PER_SLICE: usize = 1500;

/// The work done so far for one text.
#[derive(Default)]
pub struct Progress {
    searches: RefCell<Vec<findings::Search>>,
    /// Only if a one-off Job had yet to end.
    after_jobs: OnceCell<Option<Run>>,
    matrix: RefCell<Option<Matrix>>,
    capacity: RefCell<Option<Planner>>,
    odds: RefCell<Option<Odds>>,
    can_end_skewed: OnceCell<Vec<skewlab_api::ObjectId>>,
    rivals: OnceCell<Result<Box<Rivals>, Phrase>>,
    /// With the pinned text.
    pinned_odds: RefCell<Option<(String, Odds)>>,
}

impl Progress {
    /// The run as findings and outages judge it.
    fn judged<'r>(&'r self, played: &'r Played) -> &'r Run {
        let ended = || if let Cow::Owned(run) = after_jobs(&played.run) { Some(run) } else { None };
        self.after_jobs.get_or_init(ended).as_ref().unwrap_or(&played.run)
    }
}

pub fn answer(played: &Played, progress: &Progress, question: Question) -> Option<Slice> {
    let whole = |reply| Slice { done: 1, total: 1, reply };
    Some(match question {
        Question::Findings => whole(Reply::Findings(findings::findings(played, progress))),
        Question::Fixes(target) => findings::fixes(played, progress, target)?,
        Question::Outages { no_new_nodes } => matrix::advance(played, progress, Conditions { no_new_nodes }),
        Question::Capacity(question) => capacity::advance(played, progress, question),
        Question::Odds { runs, pinned } => odds::advance(played, progress, runs, pinned),
        Question::Rivals => {
            whole(Reply::Rivals(progress.rivals.get_or_init(|| rivals::rivals(played).map(Box::new)).clone()))
        }
        Question::DryRun => whole(Reply::DryRun(dry_run::dry_run(played)?)),
        Question::Comparison { moment, pinned } => {
            whole(Reply::Comparison(comparison::compare(&pinned, &played.at(moment))?))
        }
    })
}

/// `None` if no answer about this text has offered the choice.
pub fn choose(played: &Played, progress: &Progress, choice: &Choice) -> Option<Chosen> {
    let change = match choice {
        Choice::Cell { event, workload } => return matrix::open(played, progress, *event, *workload),
        Choice::Layout(step) => return capacity::open(played, progress, step),
        Choice::Leave(steps) => matrix::leave(played, steps),
        Choice::Fix { target, index } => findings::apply(played, progress, target, *index),
        Choice::Rival(side) => rivals::open(played, progress.rivals.get()?.as_ref().ok()?.sides.get(*side)?),
        Choice::Seed(seed) => odds::open(played, *seed),
        Choice::Restart(workload) => odds::restart(played, progress, workload),
    };
    Some(Chosen { change: change?, steps: Vec::new() })
}

fn change(played: &Played, text: &str, mode: Mode, summary: Phrase) -> Change {
    Change { splice: Splice::between(&played.text, text), mode, summary }
}

fn shown_id(id: &skewlab_api::ObjectId) -> ObjectId {
    ObjectId::new(id.kind.name(), &id.key.namespace, &id.key.name)
}

/// With its namespace, unless that is the default one.
fn label(id: &ObjectId) -> Phrase {
    Phrase::verbatim(if id.namespace == "default" { id.name.clone() } else { id.key() })
}
