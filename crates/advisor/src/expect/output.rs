//! Expectations of what a command prints.

use skewlab_commands::Run;
use skewlab_commands::{Command, Output};
use skewlab_manifest::expectation::Printed;
use skewlab_manifest::{Diagnostic, Line};
use skewlab_phrase::{Phrase, phrase};

/// A message quotes this many characters of an output, from its end, where a command says how it ended.
const LONGEST_EXCERPT: usize = 300;

pub(super) fn parse_query(line: &Line) -> Result<Command, Diagnostic> {
    let changes = || {
        let error = Diagnostic::error("an expectation's command may only read").at(line.span.clone());
        error.with_hint("Make it a step, and put the expectation under that.")
    };
    Some(super::parse(line)?).filter(Command::is_read_only).ok_or_else(changes)
}

pub(super) fn latest(run: &Run) -> &Output {
    &run.played()[run.played().len() - 1].output
}

pub(super) fn mismatch(run: &Run, printed: &Printed) -> Option<Phrase> {
    let (command, output) = match printed.run.as_ref().map(|line| (line, parse_query(line))) {
        None => (&run.played().last()?.command, latest(run).clone()),
        Some((line, Ok(query))) => (&line.run, run.try_command(&query).0),
        Some((_, Err(error))) => return Some(Phrase::verbatim(error.message)),
    };
    // A query that fails omits everything, which must not count as a pass.
    let fails = printed.fails.or(printed.run.as_ref().map(|_| false));
    let text = &output.text;
    if fails.is_some_and(|fails| fails != output.failed) {
        return Some(match output.failed {
            true => phrase!("expect-command-failed", command = command, output = excerpt(text)),
            false => phrase!("expect-command-succeeded", command = command),
        });
    }
    if let Some(wanted) = printed.prints.as_ref().filter(|wanted| !text.contains(*wanted)) {
        return Some(phrase!("expect-prints", command = command, wanted = wanted, found = found(text)));
    }
    if let Some(unwanted) = &printed.omits
        && text.contains(unwanted)
    {
        let line = excerpt(text.lines().find(|line| line.contains(unwanted)).unwrap_or(unwanted));
        return Some(phrase!("expect-omits", command = command, unwanted = unwanted, output = line));
    }
    let wanted = printed.equals.as_ref().filter(|wanted| wanted.trim() != text.trim())?;
    Some(phrase!("expect-equals", command = command, wanted = wanted.trim(), found = found(text)))
}

/// A piece of a JSON document, such as the AWS CLI prints, would tell the reader nothing.
fn found(text: &str) -> Phrase {
    match text.trim().lines().count() {
        0 => phrase!("expect-found-nothing"),
        lines @ 2.. if serde_json::from_str::<serde_json::Value>(text).is_ok() => {
            phrase!("expect-found-json", count = lines)
        }
        _ => phrase!("expect-found-text", output = excerpt(text)),
    }
}

/// On one line.
pub(super) fn excerpt(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth_back(LONGEST_EXCERPT) {
        Some((start, _)) => format!("…{}", &line[start..]),
        None => line,
    }
}
