//! Replays a hand-in's attempt, and holds it to a lesson as the lesson player does.

use serde::{Deserialize, Serialize};
use skewlab_advisor::unseen;
use skewlab_commands::Run;
use skewlab_manifest::{Scenario, edit, read_text};
use skewlab_phrase::{Arg, Phrase, phrase};
use skewlab_view::Attempt;

use super::fingerprints::fingerprint;
use super::hand_in::HandIn;
use super::outline::Outline;
use super::setup;
use crate::lesson;

const MOST_CHANGES_NAMED: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Every step was run, and every goal is met.
    Passed,
    NotPassed,
    /// It ends before the lesson's last step, so its goals have not come up.
    Unfinished,
    #[default]
    NotChecked,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    pub verdict: Verdict,
    pub goals: Vec<GoalMark>,
    /// One for each of the lesson's questions.
    pub predictions: Vec<PredictionMark>,
    pub notes: Vec<Phrase>,
    /// Of the attempt without its private values, so that its file and its link have the same.
    pub fingerprint: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GoalMark {
    /// `None` for no verdict.
    pub met: Option<bool>,
    /// Why it is not met.
    pub why: Option<Phrase>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PredictionMark {
    /// From 1.
    pub choice: Option<u32>,
    /// `None` for no verdict.
    pub right: Option<bool>,
}

impl Verdict {
    pub fn words(self) -> Phrase {
        match self {
            Self::Passed => phrase!("class-passed"),
            Self::NotPassed => phrase!("class-not-passed"),
            Self::Unfinished => phrase!("class-unfinished"),
            Self::NotChecked => phrase!("class-not-checked"),
        }
    }
}

impl GoalMark {
    pub fn words(&self) -> Option<Phrase> {
        self.met.map(|met| if met { phrase!("class-met") } else { phrase!("class-not-met") })
    }
}

impl PredictionMark {
    pub fn words(self) -> Option<Phrase> {
        self.right.map(|right| if right { phrase!("class-right") } else { phrase!("class-wrong") })
    }
}

impl Marks {
    pub fn unchecked(why: Phrase) -> Self {
        Self { notes: vec![why], ..Self::default() }
    }
}

/// It takes as long as the attempt does, which its author decides. Call it where it can be stopped.
pub fn mark(hand_in: &HandIn, outline: &Outline) -> Marks {
    let linked = setup::linked(&hand_in.attempt);
    let marks = replay(hand_in, &linked, outline).unwrap_or_else(Marks::unchecked);
    Marks { fingerprint: fingerprint([linked.as_str()]), ..marks }
}

fn replay(hand_in: &HandIn, linked: &str, outline: &Outline) -> Result<Marks, Phrase> {
    let run = Run::play(read_text(&hand_in.attempt), None).map_err(|found| {
        let error = found.iter().find(|each| each.is_error());
        phrase!("class-does-not-run", error = error.map_or("", |error| error.message.as_str()))
    })?;
    if let Some(part) = newly_unseen(&run, outline) {
        return Err(phrase!("class-unseen", part = part));
    }
    let lesson = setup::in_words_of(&run, &outline.text);
    let attempt = lesson::judge(&run, &lesson);
    let (done, count) = (attempt.outcomes.len(), lesson.steps.len());
    let is_this_version = outline.versions.contains(&hand_in.lesson.version);
    let (verdict, note) = match (done == count, is_this_version) {
        (true, _) => (
            if attempt.is_finished { Verdict::Passed } else { Verdict::NotPassed },
            (!is_this_version).then(|| phrase!("class-other-version")),
        ),
        (false, true) => (Verdict::Unfinished, Some(phrase!("class-stopped", done = done, count = count))),
        (false, false) => (Verdict::NotChecked, Some(phrase!("class-other-steps"))),
    };
    let goals = (0..outline.goals.len()).map(|goal| match attempt.goals.get(goal) {
        Some(unmet) => GoalMark { met: Some(unmet.is_empty()), why: unmet.first().cloned() },
        None => GoalMark::default(),
    });
    let notes = [note, changed_setup(linked, outline), ran_solution(&run, &lesson)];
    let mut marks =
        Marks { verdict, goals: goals.collect(), notes: notes.into_iter().flatten().collect(), ..Marks::default() };
    mark_predictions(&mut marks, hand_in, outline, &attempt);
    Ok(marks)
}

/// A part that is not modelled and would have made pods or nodes, unless the lesson itself has it.
fn newly_unseen(run: &Run, outline: &Outline) -> Option<Phrase> {
    let own = Some(unseen::parts(run)).filter(|parts| !parts.is_empty())?;
    let known = Run::play(read_text(&outline.text), None).map(|lesson| unseen::parts(&lesson)).unwrap_or_default();
    let is_new = |part: &unseen::Unseen| known.iter().all(|it| (&it.object, &it.name) != (&part.object, &part.name));
    own.into_iter().find(is_new).map(|part| part.words)
}

fn mark_predictions(marks: &mut Marks, hand_in: &HandIn, outline: &Outline, attempt: &Attempt) {
    let choices = outline.choices(hand_in);
    for (number, asked) in (1_usize..).zip(&outline.questions) {
        let choice = Some(choices[asked.step]).filter(|choice| *choice > 0);
        let outcome = attempt.outcomes.get(asked.step);
        if choice.is_some() && outcome.is_some_and(|outcome| outcome.is_astray) {
            marks.notes.push(phrase!("class-astray", number = number));
        }
        let counts = outcome.is_some_and(|outcome| !outcome.is_astray);
        let right = choice.filter(|_| counts).map(|choice| choice == asked.answer);
        marks.predictions.push(PredictionMark { choice, right });
    }
    if marks.predictions.iter().filter(|mark| mark.choice.is_some()).count() < hand_in.predictions.len() {
        marks.notes.push(phrase!("class-other-questions"));
    }
}

/// The editor is a fair route, so this changes no verdict. The trainer should know of it all the same.
fn changed_setup(linked: &str, outline: &Outline) -> Option<Phrase> {
    let start = edit::without_lesson(&outline.text, usize::MAX).ok()?;
    let changes = setup::changes(&setup::linked(&start), linked);
    let more = changes.len().saturating_sub(MOST_CHANGES_NAMED);
    let mut parts: Vec<Arg> = changes.into_iter().take(MOST_CHANGES_NAMED).map(Arg::from).collect();
    parts.extend((more > 0).then(|| phrase!("share-others", count = more).into()));
    (!parts.is_empty()).then(|| phrase!("class-changed-setup", parts = parts))
}

/// As the button under a lesson's solution leaves it.
fn ran_solution(run: &Run, lesson: &Scenario) -> Option<Phrase> {
    let solution = &lesson.challenge.as_ref().filter(|challenge| !challenge.solution.is_empty())?.solution;
    let own = run.played().iter().skip(1 + lesson.steps.len()).map(|played| &played.command);
    own.eq(solution.iter().map(|line| &line.run)).then(|| phrase!("class-ran-solution"))
}
