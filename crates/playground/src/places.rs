//! Spans and diagnostics in the editor's terms.

use skewlab_manifest::{Diagnostic, Severity, Span};
use skewlab_view::{Place, Problem};

/// More than anyone mends at a sitting; the rest show once these are gone.
const MOST_PROBLEMS: usize = 1000;

pub fn place(text: &str, span: &Span) -> Place {
    let units = |bytes: usize| {
        let before = &text[..text.floor_char_boundary(bytes)];
        if before.is_ascii() { before.len() } else { before.encode_utf16().count() }
    };
    Place { line: span.line, from: units(span.range.start), to: units(span.range.end) }
}

/// Errors first.
pub fn problems(text: &str, diagnostics: &[Diagnostic]) -> Vec<Problem> {
    let (errors, others): (Vec<_>, Vec<_>) = diagnostics.iter().partition(|found| found.severity == Severity::Error);
    let problem = |found: &Diagnostic| Problem {
        severity: match found.severity {
            Severity::Error => skewlab_view::Severity::Error,
            Severity::Warning => skewlab_view::Severity::Warning,
            Severity::Notice => skewlab_view::Severity::Notice,
        },
        place: found.span.as_ref().map(|span| place(text, span)),
        message: found.message.clone(),
        hint: found.hint.clone(),
    };
    errors.into_iter().chain(others).take(MOST_PROBLEMS).map(problem).collect()
}
