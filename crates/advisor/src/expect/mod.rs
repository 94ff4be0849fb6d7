//! Holds a run to its scenario's expectations, and judges a lesson's challenge.

mod census;
mod challenge;
mod items;
mod names;
mod output;

use std::rc::Rc;

use skewlab_commands::Run;
use skewlab_commands::{Command, ParseError};
use skewlab_manifest::expectation::{Check, Expectation};
use skewlab_manifest::{Challenge, Diagnostic, Line, Manifests, Scenario, Span};
use skewlab_phrase::{Phrase, phrase};

pub use self::challenge::{Progress, judge};

/// What [`verify`] found.
#[derive(Debug)]
pub struct Report {
    /// After the last step, without the challenge's solution.
    pub run: Run,
    /// How many expectations there are, the goals' included.
    pub checked: usize,
    pub failures: Vec<Failure>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub span: Span,
    /// When, what was expected and what was found.
    pub message: Phrase,
}

/// Plays a scenario and checks every expectation. A challenge must fail untouched, and pass with its solution.
///
/// # Errors
/// As [`Run::play`]; and for [`problems`], and for an expectation that could only hold because it names nothing.
pub fn verify(manifests: impl Into<Rc<Manifests>>, seed: Option<u64>) -> Result<Report, Vec<Diagnostic>> {
    let (manifests, plain) = (manifests.into(), Scenario::default());
    let scenario = manifests.scenario.as_ref().unwrap_or(&plain);
    let mut errors = problems(scenario);
    let mut run = Run::start(manifests.clone(), seed).map_err(|found| [found, errors.clone()].concat())?;
    let mut failures = Vec::new();
    if errors.is_empty() {
        for (step, expectations) in by_step(scenario).enumerate() {
            run.play_until(step)?;
            failures.extend(failures_of(&run, expectations, step).map(|Failure { span, message }| Failure {
                span,
                message: match step {
                    0 => phrase!("expect-at-start", problem = message),
                    _ => phrase!("expect-after-step", step = step, problem = message),
                },
            }));
        }
        let solved = scenario.challenge.as_ref().map(|it| try_out(&run, it, &mut failures, &mut errors)).transpose()?;
        by_step(scenario).for_each(|each| errors.extend(names::unknown(solved.as_ref().unwrap_or(&run), each)));
    }
    if !errors.is_empty() {
        return Err([run.diagnostics(), &errors].concat());
    }
    Ok(Report { run, checked: all(scenario).count(), failures })
}

/// Why the run's latest step does not meet these expectations. Empty if it does.
pub fn unmet(run: &Run, expectations: &[Expectation]) -> Vec<Phrase> {
    failures_of(run, expectations, run.played().len() - 1).map(|failure| failure.message).collect()
}

/// The errors in the commands of a scenario's expectations and challenge. Those of its steps are the run's to report.
pub fn problems(scenario: &Scenario) -> Vec<Diagnostic> {
    let lines =
        scenario.challenge.iter().flat_map(|it| it.goals.iter().flat_map(|goal| &goal.after).chain(&it.solution));
    let mut errors: Vec<_> = lines.filter_map(|line| parse(line).err()).collect();
    for expectation in all(scenario) {
        if let Check::Output(printed) = &expectation.check {
            errors.extend(printed.run.as_ref().and_then(|line| output::parse_query(line).err()));
        }
    }
    errors
}

/// Returns the run with the solution played.
fn try_out(
    run: &Run,
    challenge: &Challenge,
    failures: &mut Vec<Failure>,
    errors: &mut Vec<Diagnostic>,
) -> Result<Run, Vec<Diagnostic>> {
    let first = run.played().len();
    if challenge.goals.iter().all(|goal| challenge::attempt(run, goal, first).1.is_empty()) {
        failures.push(Failure { span: challenge.span.clone(), message: phrase!("expect-passed-untouched") });
    }
    let (mut solved, mut refused, mut missed) = (run.clone(), Vec::new(), Vec::new());
    for line in &challenge.solution {
        solved.play_command(&line.run, &parse(line).map_err(|error| vec![error])?)?;
        let printed = output::latest(&solved);
        if printed.failed {
            let message =
                phrase!("expect-command-failed", command = &line.run, output = output::excerpt(&printed.text));
            refused.push(Failure { span: line.span.clone(), message });
        }
    }
    for goal in &challenge.goals {
        let (tried, unmet) = challenge::attempt(&solved, goal, first);
        errors.extend(names::unknown(&tried, &goal.expect));
        missed.extend(unmet);
    }
    // A solution may run into an error on purpose. If it misses a goal, though, that error is the likely cause.
    if !missed.is_empty() {
        failures.extend(refused.into_iter().chain(missed).map(|Failure { span, message }| Failure {
            span,
            message: phrase!("expect-after-solution", problem = message),
        }));
    }
    Ok(solved)
}

/// `throughout` and `sometime` look at every moment from the beginning of step `first`, where 0 is the start.
fn failures_of<'a>(run: &'a Run, expectations: &'a [Expectation], first: usize) -> impl Iterator<Item = Failure> + 'a {
    let since = census::Since {
        position: run.played().iter().take(first).next_back().map_or(0, |before| before.position),
        time: run.played().get(first).map_or(run.cluster().now(), |step| step.began),
    };
    expectations.iter().filter_map(move |Expectation { check, span }| {
        let message = match check {
            Check::Objects(census) => census::mismatch(run.cluster(), census, since),
            Check::Output(printed) => output::mismatch(run, printed),
        };
        Some(Failure { span: span.clone(), message: message? })
    })
}

/// The start's expectations, and then each step's.
fn by_step(scenario: &Scenario) -> impl Iterator<Item = &Vec<Expectation>> {
    std::iter::once(&scenario.start.expect).chain(scenario.steps.iter().map(|step| &step.expect))
}

fn all(scenario: &Scenario) -> impl Iterator<Item = &Expectation> {
    let goals = scenario.challenge.iter().flat_map(|challenge| &challenge.goals);
    by_step(scenario).chain(goals.map(|goal| &goal.expect)).flatten()
}

fn parse(line: &Line) -> Result<Command, Diagnostic> {
    let error = |ParseError { message, hint }| Diagnostic { hint, ..Diagnostic::error(message).at(line.span.clone()) };
    skewlab_commands::parse(&line.run).map_err(error)
}
