//! The answers that take re-runs. Each request does a slice of the work, so that others can come between.

mod comparison;
mod findings;
mod matrix;
mod odds;

use std::cell::{OnceCell, RefCell};

use skewlab_advisor::{odds::Odds, outage::Matrix};
use skewlab_phrase::Phrase;
use skewlab_view::{Change, Choice, Chosen, Mode, ObjectId, Question, Reply, Slice, Splice};

pub use self::comparison::pin;
use crate::played::Played;

/// A slice ends once its runs have held this many changes, or with its first run if that holds more.
const CHANGES_PER_SLICE: usize = 1500;

/// The work done so far for one text.
#[derive(Default)]
pub struct Progress {
    searches: RefCell<Vec<findings::Search>>,
    matrix: RefCell<Option<Matrix>>,
    odds: RefCell<Option<Odds>>,
    can_end_skewed: OnceCell<Vec<skewlab_api::ObjectId>>,
    /// With the pinned text.
    pinned_odds: RefCell<Option<(String, Odds)>>,
}

pub fn answer(played: &Played, progress: &Progress, question: Question) -> Option<Slice> {
    let whole = |reply| Slice { done: 1, total: 1, reply };
    Some(match question {
        Question::Findings => whole(Reply::Findings(findings::findings(played))),
        Question::Fixes(target) => findings::fixes(played, progress, target)?,
        Question::Outages => matrix::advance(played, progress),
        Question::Odds { runs, pinned } => odds::advance(played, progress, runs, pinned),
        Question::Comparison { moment, pinned } => {
            whole(Reply::Comparison(comparison::compare(&pinned, &played.at(moment))?))
        }
    })
}

/// `None` if no answer about this text has offered the choice.
pub fn choose(played: &Played, progress: &Progress, choice: &Choice) -> Option<Chosen> {
    let change = match choice {
        Choice::Cell { event, workload } => return matrix::open(played, progress, *event, *workload),
        Choice::Leave(steps) => matrix::leave(played, steps),
        Choice::Fix { target, index } => findings::apply(played, progress, target, *index),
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
