//! Judges a challenge by the cluster's state, whichever way the reader brought it about.

use std::borrow::Cow;

use skewlab_commands::Run;
use skewlab_manifest::expectation::{Check, Expectation};
use skewlab_manifest::{Goal, Scenario};
use skewlab_phrase::{Phrase, phrase};

use super::{Failure, failures_of, output, parse};

/// How far a reader is with a challenge.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// For each goal, why it is not met. Empty if it is.
    pub goals: Vec<Vec<Phrase>>,
    /// Set if one of the lesson's own steps is gone: to undo the trouble is no way to cure it.
    pub missing_step: Option<Phrase>,
}

impl Progress {
    pub fn is_passed(&self) -> bool {
        self.missing_step.is_none() && !self.goals.is_empty() && self.goals.iter().all(Vec::is_empty)
    }
}

/// Holds a reader's run, of whatever text, to the lesson's challenge. The lesson's steps must be among its own, in order.
pub fn judge(run: &Run, lesson: &Scenario) -> Progress {
    let (mut first, mut missing_step) = (1, None);
    for step in &lesson.steps {
        match run.played()[first..].iter().position(|played| played.command == step.run) {
            Some(offset) => first += offset + 1,
            None => _ = missing_step.get_or_insert_with(|| phrase!("expect-missing-step", command = &step.run)),
        }
    }
    let unmet = |goal: &Goal| {
        // What a trial finds is not what the board shows.
        let word = |Failure { message, .. }| match goal.after.is_empty() {
            true => message,
            false => phrase!("expect-in-trial", problem = message),
        };
        attempt(run, goal, first).1.into_iter().map(word).collect()
    };
    Progress {
        goals: lesson.challenge.iter().flat_map(|challenge| &challenge.goals).map(unmet).collect(),
        missing_step,
    }
}

/// Plays a goal's trial on a copy, and returns that with what is unmet. The challenge began with step `first`.
pub(super) fn attempt<'r>(run: &'r Run, goal: &Goal, first: usize) -> (Cow<'r, Run>, Vec<Failure>) {
    let mut tried = Cow::Borrowed(run);
    for (index, line) in goal.after.iter().enumerate() {
        let played =
            parse(line).map_err(|error| vec![error]).and_then(|it| tried.to_mut().play_command(&line.run, &it));
        // A trial that is refused, as when its node has been deleted, has shown nothing.
        let may_fail = index + 1 == goal.after.len() && goal.expect.iter().any(expects_failure);
        let refusal = match played {
            Ok(()) => Some(output::latest(&tried)).filter(|it| it.failed && !may_fail).map(|it| it.text.clone()),
            Err(errors) => errors.last().map(|error| error.message.clone()),
        };
        if let Some(refusal) = refusal {
            let message = phrase!("expect-command-failed", command = &line.run, output = output::excerpt(&refusal));
            return (tried, vec![Failure { span: line.span.clone(), message }]);
        }
    }
    let first = if goal.after.is_empty() { first } else { run.played().len() };
    let failures = failures_of(&tried, &goal.expect, first).collect();
    (tried, failures)
}

fn expects_failure(expectation: &Expectation) -> bool {
    matches!(&expectation.check, Check::Output(printed) if printed.run.is_none() && printed.fails == Some(true))
}
