//! The odds of the text's outcomes, and of the pinned text's.

use std::rc::Rc;

use skewlab_advisor::odds::{self, Subject};
use skewlab_api::sorting::Sort;
use skewlab_manifest::{edit, read_text};
use skewlab_phrase::phrase;
use skewlab_view::{Change, Mode, Odds, OddsOutcome, OddsSubject, Reply, Slice};

use super::{CHANGES_PER_SLICE, change, label, shown_id};
use crate::played::Played;

const MOST_SUBJECTS: usize = 40;
const MOST_OUTCOMES: usize = 8;

pub fn advance(played: &Played, runs: u32, pinned: Option<String>) -> Slice {
    let (mut own, mut other) = (played.answers.odds.borrow_mut(), played.answers.pinned_odds.borrow_mut());
    let own = own.get_or_insert_with(|| odds::Odds::new(Rc::new(played.run.manifests().clone())));
    let pinned = pinned.filter(|text| *text != played.text);
    if other.as_ref().map(|(text, _)| text) != pinned.as_ref() {
        *other = pinned.map(|text| {
            let odds = odds::Odds::new(Rc::new(read_text(&text)));
            (text, odds)
        });
    }
    let mut all: Vec<_> = [own].into_iter().chain(other.as_mut().map(|(_, odds)| odds)).collect();
    let mut work = 0_usize;
    while let Some(behind) =
        all.iter_mut().min_by_key(|odds| odds.runs()).filter(|it| it.runs() < runs && work < CHANGES_PER_SLICE)
    {
        work = work.saturating_add(behind.advance().max(1));
    }
    let done = all.iter().map(|odds| odds.runs().min(runs)).min().unwrap_or(0);
    Slice {
        done: done as usize,
        total: runs as usize,
        reply: Reply::Odds(shown(played, all[0], all.get(1).map(|it| &**it))),
    }
}

fn shown(played: &Played, odds: &odds::Odds, pinned: Option<&odds::Odds>) -> Odds {
    let subject = |subject: &Subject| {
        let (title, colour) = match subject {
            Subject::Run => (phrase!("answers-odds-run"), None),
            Subject::Nodes => (phrase!("answers-odds-nodes"), None),
            Subject::Workload(id) => (label(&shown_id(id)), Some(played.workloads.colour(&shown_id(id)))),
        };
        let all = odds.outcomes(subject);
        let outcome = |&odds::Outcome { ending, runs, seed }: &odds::Outcome| OddsOutcome {
            words: ending.words.clone(),
            is_trouble: ending.trouble.is_some(),
            runs,
            seed,
        };
        let other_runs = all.iter().skip(MOST_OUTCOMES).map(|outcome| outcome.runs).sum();
        OddsSubject { title, colour, outcomes: all.iter().take(MOST_OUTCOMES).map(outcome).collect(), other_runs }
    };
    let mut subjects: Vec<_> = odds.subjects().map(subject).collect();
    subjects.order_by_key(|it| (it.outcomes.len() == 1, !it.outcomes.iter().any(|outcome| outcome.is_trouble)));
    let omitted = subjects.len().saturating_sub(MOST_SUBJECTS);
    subjects.truncate(MOST_SUBJECTS);
    let troubles = |odds: &odds::Odds| odds.troubles().into_iter().take(MOST_OUTCOMES);
    let pinned_troubles = pinned.filter(|it| it.runs() > 0).map(|it| troubles(it).map(|(words, _)| words).collect());
    Odds { runs: odds.runs(), troubles: troubles(odds).collect(), pinned_troubles, subjects, omitted }
}

pub fn open(played: &Played, seed: u64) -> Option<Change> {
    let name_seed = played.run.manifests().scenario.as_ref().map_or(1, |scenario| scenario.name_seed);
    let text = edit::set_seed(&played.text, seed, name_seed).ok()?;
    Some(change(played, &text, Mode::Setup, skewlab_phrase::Phrase::verbatim(format!("seed: {seed}"))))
}
