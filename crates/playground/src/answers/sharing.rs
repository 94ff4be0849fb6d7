//! Lets further workers, which have played the same text, do parts of an answer.
//!
//! They get parts from the far end, and the first worker goes on from the near one. It waits for none of them: a part
//! that has not come back by its turn is done there too. So the answer is the same with any number of workers.

use skewlab_advisor::outage::Conditions;
use skewlab_view::Question;

use super::{Progress, findings, matrix, odds};
use crate::played::Played;

/// In bytes: what a worker holds besides a scenario, and what that adds for each byte of text and each change.
const EMPTY_WORKER: u64 = 64 << 20;
const PER_BYTE: u64 = 8;
const PER_CHANGE: u64 = 4 << 10;

/// How many further workers could share the question within this many bytes.
pub fn helpers(played: &Played, question: &Question, memory: u64) -> usize {
    let changes = played.run.cluster().store().log().len() as u64;
    let each = EMPTY_WORKER + PER_BYTE * played.text.len() as u64 + PER_CHANGE * changes;
    let is_shared = matches!(question, Question::Fixes(_) | Question::Outages { .. } | Question::Odds { .. });
    if is_shared { (memory / each) as usize } else { 0 }
}

/// Takes in what a helper has done, and gives the numbers of the parts that are still open, in order.
pub fn hand_in(progress: &Progress, question: &Question, done: &[u8]) -> Vec<usize> {
    match question {
        Question::Fixes(target) => findings::hand_in(progress, target, done),
        &Question::Outages { no_new_nodes } => matrix::hand_in(progress, Conditions { no_new_nodes }, done),
        Question::Odds { runs, pinned } => odds::hand_in(progress, *runs, pinned.as_deref(), done),
        _ => None,
    }
    .unwrap_or_default()
}

/// Does some parts, for another worker to [take in](hand_in).
pub fn help(played: &Played, progress: &Progress, question: Question, parts: &[usize]) -> Vec<u8> {
    match question {
        Question::Fixes(target) => findings::help(played, progress, target, parts).unwrap_or_default(),
        Question::Outages { no_new_nodes } => matrix::help(played, progress, Conditions { no_new_nodes }, parts),
        Question::Odds { pinned, .. } => odds::help(played, progress, pinned, parts),
        _ => Vec::new(),
    }
}
