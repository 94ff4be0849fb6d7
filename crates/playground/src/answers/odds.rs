//! The odds of the text's outcomes, and of the pinned text's.

use skewlab_advisor::findings::{Effort, Rule, review};
use skewlab_advisor::odds::{self, Sample, Subject};
use skewlab_advisor::restart_command;
use skewlab_api::sorting::Sort;
use skewlab_commands::Run;
use skewlab_manifest::{edit, read_text};
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Change, Mode, ObjectId, Odds, OddsOutcome, OddsSubject, Reply, Slice, decode, encode};

use super::{CHANGES_PER_SLICE, Progress, change, label, shown_id};
use crate::played::Played;

const MOST_SUBJECTS: usize = 40;
const MOST_OUTCOMES: usize = 8;

/// Gives `work` the odds of the text, and then those of the pinned one if that is another.
fn with_odds<T>(
    played: &Played,
    progress: &Progress,
    pinned: Option<String>,
    work: impl FnOnce(&mut [&mut odds::Odds]) -> T,
) -> T {
    let (mut own, mut other) = (progress.odds.borrow_mut(), progress.pinned_odds.borrow_mut());
    let own = own.get_or_insert_with(|| odds::Odds::new(&played.run));
    let pinned = pinned.filter(|text| *text != played.text);
    if other.as_ref().map(|(text, _)| text) != pinned.as_ref() {
        *other = pinned.and_then(|text| {
            let odds = odds::Odds::new(&Run::play(read_text(&text), None).ok()?);
            Some((text, odds))
        });
    }
    work(&mut Vec::from_iter([own].into_iter().chain(other.as_mut().map(|(_, odds)| odds))))
}

pub fn help(played: &Played, progress: &Progress, pinned: Option<String>, seeds: &[usize]) -> Vec<u8> {
    let samples = |odds: &&mut odds::Odds| Vec::from_iter(seeds.iter().map(|seed| odds.try_out(*seed as u32)));
    with_odds(played, progress, pinned, |all| encode(&Vec::from_iter(all.iter().map(samples))))
}

pub fn hand_in(progress: &Progress, runs: u32, pinned: Option<&str>, done: &[u8]) -> Option<Vec<usize>> {
    let (mut own, mut other) = (progress.odds.borrow_mut(), progress.pinned_odds.borrow_mut());
    let (own, other) = (own.as_mut()?, other.as_mut().filter(|(text, _)| Some(text.as_str()) == pinned));
    let all = [&mut *own].into_iter().chain(other.map(|(_, odds)| odds));
    for (odds, samples) in all.zip(decode::<Vec<Vec<Sample>>>(done).unwrap_or_default()) {
        samples.into_iter().for_each(|sample| odds.accept(sample));
    }
    Some(own.open(runs).map(|seed| seed as usize).collect())
}

pub fn advance(played: &Played, progress: &Progress, runs: u32, pinned: Option<String>) -> Slice {
    with_odds(played, progress, pinned, |all| advance_all(played, progress, runs, all))
}

fn advance_all(played: &Played, progress: &Progress, runs: u32, all: &mut [&mut odds::Odds]) -> Slice {
    let mut work = 0_usize;
    while let Some(behind) =
        all.iter_mut().min_by_key(|odds| odds.runs()).filter(|it| it.runs() < runs && work < CHANGES_PER_SLICE)
    {
        work = work.saturating_add(behind.advance().max(1));
    }
    // The last seed counts only once all have been counted.
    let left = |odds: &&mut odds::Odds| odds.open(runs).count().max((odds.runs() < runs).into());
    Slice {
        done: runs as usize - all.iter().map(left).max().unwrap_or(0),
        total: runs as usize,
        reply: Reply::Odds(shown(played, progress, all[0], all.get(1).map(|it| &**it))),
    }
}

fn shown(played: &Played, progress: &Progress, odds: &odds::Odds, pinned: Option<&odds::Odds>) -> Odds {
    let subject = |subject: &Subject| {
        let (title, colour) = match subject {
            Subject::Run => (phrase!("answers-odds-run"), None),
            Subject::Nodes => (phrase!("answers-odds-nodes"), None),
            Subject::Workload(id) => (label(&shown_id(id)), Some(played.workloads.colour(&shown_id(id)))),
        };
        let all = odds.outcomes(subject);
        let outcome = |&odds::Outcome { ending, runs, seed }: &odds::Outcome| OddsOutcome {
            words: ending.words.clone(),
            is_trouble: !ending.is_sound,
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
    let is_calm = |id: &&skewlab_api::ObjectId| {
        odds.outcomes(&Subject::Workload((*id).clone())).iter().all(|outcome| outcome.ending.is_sound)
    };
    let restart = |id| {
        let id = shown_id(id);
        (phrase!("answers-odds-can-skew", workload = label(&id)), id)
    };
    let always_fails = |step: &usize| phrase!("answers-odds-always-fails", step = *step);
    Odds {
        runs: odds.runs(),
        troubles: troubles(odds).collect(),
        failures: odds.always_failing().iter().take(MOST_OUTCOMES).map(always_fails).collect(),
        restarts: can_end_skewed(played, progress).iter().filter(is_calm).take(MOST_OUTCOMES).map(restart).collect(),
        pinned_troubles,
        subjects,
        omitted,
    }
}

/// The Deployments whose trouble no run shows until they roll out.
fn can_end_skewed<'p>(played: &Played, progress: &'p Progress) -> &'p [skewlab_api::ObjectId] {
    progress.can_end_skewed.get_or_init(|| {
        let findings = review(&played.run, played.run.cluster().store(), Effort::Quick).findings.into_iter();
        findings.filter(|finding| finding.rule == Rule::RolloutCanEndSkewed).map(|finding| finding.object).collect()
    })
}

pub fn restart(played: &Played, progress: &Progress, workload: &ObjectId) -> Option<Change> {
    let id = can_end_skewed(played, progress).iter().find(|id| shown_id(id) == *workload)?;
    let command = restart_command(played.run.cluster().store(), id);
    let text = edit::append_step(&played.text, &command).ok()?;
    Some(change(played, &text, Mode::Running, Phrase::verbatim(command)))
}

pub fn open(played: &Played, seed: u64) -> Option<Change> {
    let name_seed = played.run.manifests().scenario.as_ref().map_or(1, |scenario| scenario.name_seed);
    let text = edit::set_seed(&played.text, seed, name_seed).ok()?;
    Some(change(played, &text, Mode::Setup, Phrase::verbatim(format!("seed: {seed}"))))
}
