//! Lessons as the page plays them. A reader's progress is read off the run, so Undo takes it back too.

mod sameness;

use skewlab_advisor::expect;
use skewlab_commands::Run;
use skewlab_manifest::{Diagnostic, LANGUAGES, Scenario, Text, edit, read_text};
use skewlab_view::{Attempt, Challenge, Lesson, LessonRequest, LessonStep, Outcome, Quiz, Words, encode};

use self::sameness::does_the_same;

/// `run` is that of the text in the editor, unless it has errors.
pub fn handle(request: LessonRequest, run: Option<&Run>) -> Vec<u8> {
    match request {
        LessonRequest::Open(text) => encode(&open(&text)),
        LessonRequest::Append { text, commands } => encode(&append(text, &commands)),
        LessonRequest::Matches { typed, command } => {
            encode(&run.is_some_and(|run| does_the_same(run, &typed, &command)))
        }
        LessonRequest::Judge(text) => encode(&run.zip(read_text(&text).scenario).map(|(run, it)| judge(run, &it))),
    }
}

pub fn words(text: &Text) -> Words {
    Words(LANGUAGES.map(|language| text.get(language).into()))
}

/// Whether there is anything for the lesson player to show.
pub fn has_words(scenario: &Scenario) -> bool {
    scenario.is_lesson() || scenario.steps.iter().any(|step| step.note.is_some() || step.why.is_some())
}

pub fn open(text: &str) -> Result<Lesson, String> {
    let manifests = read_text(text);
    let mut errors: Vec<_> = manifests.diagnostics.iter().filter(|found| found.is_error()).cloned().collect();
    let scenario = manifests.scenario.unwrap_or_default();
    errors.extend(expect::problems(&scenario));
    errors.extend(scenario.steps.iter().filter_map(|step| {
        skewlab_commands::parse(&step.run).err().map(|error| Diagnostic::error(error.to_string()).at(step.span.clone()))
    }));
    if let Some(Diagnostic { span, message, hint, .. }) = errors.first() {
        let line = span.as_ref().map(|span| format!("line {}: ", span.line)).unwrap_or_default();
        return Err(format!("{line}{message}{}", hint.as_ref().map(|hint| format!(". {hint}")).unwrap_or_default()));
    }
    if scenario.steps.is_empty() && !scenario.is_lesson() {
        return Err("it has no Scenario with a note, a step or a challenge".into());
    }
    let steps = scenario.steps.iter().map(|step| LessonStep {
        command: step.run.clone(),
        note: step.note.as_ref().map(words),
        quiz: step.question.as_ref().map(|question| Quiz {
            text: words(&question.text),
            choices: question.choices.iter().map(words).collect(),
            answer: question.answer,
        }),
        why: step.why.as_ref().map(words),
    });
    Ok(Lesson {
        is_for_a_reader: scenario.is_lesson(),
        title: scenario.title.as_ref().map(words),
        introduction: scenario.start.note.as_ref().map(words),
        start: edit::without_lesson(text, 0).map_err(|error| error.to_string())?,
        steps: steps.collect(),
        challenge: scenario.challenge.as_ref().map(|challenge| Challenge {
            task: words(&challenge.task),
            goals: challenge.goals.iter().map(|goal| words(&goal.text)).collect(),
            hints: challenge.hints.iter().map(words).collect(),
            solution: challenge.solution.iter().map(|line| line.run.clone()).collect(),
            why: challenge.why.as_ref().map(words),
        }),
    })
}

fn append(text: String, commands: &[String]) -> Result<String, String> {
    commands.iter().try_fold(text, |text, command| edit::append_step(&text, command).map_err(|error| error.to_string()))
}

/// The lesson's steps count in their order, in whatever words, and whatever the reader did between them.
pub fn judge(run: &Run, lesson: &Scenario) -> Attempt {
    let mut attempt = Attempt::default();
    let Ok(mut replay) = Run::start(run.manifests().clone(), Some(run.seed())) else { return attempt };
    let mut as_typed = lesson.clone();
    let last = run.played().len() - 1;
    for (number, played) in run.played().iter().enumerate().skip(1) {
        let Some(step) = as_typed.steps.get_mut(attempt.outcomes.len()) else { break };
        let counts = does_the_same(&replay, &played.command, &step.run);
        if replay.play_until(number).is_err() || !counts {
            continue;
        }
        // An edit of the YAML, made for the challenge, does not put the steps before the latest in doubt.
        let is_in_doubt = number == last || number > attempt.outcomes.len() + 1;
        step.run.clone_from(&played.command);
        attempt.outcomes.push(Outcome {
            output: played.output.text.clone(),
            failed: played.output.failed,
            is_astray: is_in_doubt && !expect::unmet(&replay, &step.expect).is_empty(),
        });
    }
    if attempt.outcomes.len() < lesson.steps.len() {
        return attempt;
    }
    let progress = expect::judge(run, &as_typed);
    if progress.is_passed() && last == lesson.steps.len() {
        // A cure in the starting setup is meant to change what the steps do.
        attempt.outcomes.iter_mut().for_each(|outcome| outcome.is_astray = false);
    }
    Attempt { is_finished: lesson.challenge.is_none() || progress.is_passed(), goals: progress.goals, ..attempt }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_that_passes_the_challenge_is_not_astray() {
        let lesson = include_str!("../../../../public/lessons/max-skew.yaml");
        let judge_with = |rule| {
            let text = edit::without_lesson(lesson, usize::MAX).unwrap().replace("- maxSkew: 1", rule);
            let attempt = judge(&Run::play(read_text(&text), None).unwrap(), &read_text(lesson).scenario.unwrap());
            (attempt.is_finished, attempt.outcomes.last().unwrap().is_astray)
        };
        assert_eq!(judge_with("- maxSkew: 2"), (true, false));
        assert_eq!(judge_with("- maxSkew: 3"), (false, true));
    }

    const LESSON: &str = include_str!("../../../../tests/browser/fixtures/lesson.yaml");
    const DRAIN: &str = "kubectl drain node-b --ignore-daemonsets";

    /// For each of the lesson's steps that counts, whether it is astray; and whether the lesson is finished.
    fn judged(commands: &[&str]) -> (Vec<bool>, bool) {
        let commands: Vec<_> = commands.iter().map(|command| command.to_string()).collect();
        let text = append(edit::without_lesson(LESSON, 0).unwrap(), &commands).unwrap();
        let attempt = judge(&Run::play(read_text(&text), None).unwrap(), &read_text(LESSON).scenario.unwrap());
        (attempt.outcomes.iter().map(|outcome| outcome.is_astray).collect(), attempt.is_finished)
    }

    #[test]
    fn a_step_counts_in_other_words() {
        let own_words = ["k drain --force node/node-b", "kubectl get no", "kubectl uncordon node-b"];
        assert_eq!(judged(&own_words), (vec![false, false], true));
    }

    #[test]
    fn a_command_that_does_something_else_does_not_count() {
        for other in ["kubectl cordon node-b", "kubectl drain node-a", "kubectl drain node-x", "sleep 5"] {
            assert_eq!(judged(&[other]), (vec![], false), "{other}");
        }
        assert_eq!(judged(&[DRAIN, "kubectl get pods", "kubectl get nodes -o name"]), (vec![false], false));
    }

    #[test]
    fn a_step_that_was_spoiled_stays_astray_after_later_ones() {
        let early = "kubectl scale deployment web --replicas=1";
        assert_eq!(judged(&[early, DRAIN, "kubectl get nodes"]), (vec![true, false], false));
        assert_eq!(judged(&["kubectl get nodes", DRAIN]), (vec![false], false));
    }
}
