//! Spans and diagnostics in the editor's terms.

use skewlab_manifest::{Diagnostic, Severity, Span};
use skewlab_view::{Place, Problem, utf16_length};

/// More than anyone mends at a sitting; the rest show once these are gone.
const MOST_PROBLEMS: usize = 1000;

pub fn place(text: &str, span: &Span) -> Place {
    Cursor { text, bytes: 0, units: 0 }.place(span)
}

/// Counts from the last place that it was asked for, so that many places cost one pass over the text.
struct Cursor<'t> {
    text: &'t str,
    bytes: usize,
    units: usize,
}

impl Cursor<'_> {
    fn place(&mut self, span: &Span) -> Place {
        if span.source == Span::HELD {
            let from = span.column.saturating_sub(1);
            return Place { file: Some(span.file.clone()), line: span.line, from, to: from + span.range.len() };
        }
        Place { file: None, line: span.line, from: self.go_to(span.range.start), to: self.go_to(span.range.end) }
    }

    fn go_to(&mut self, bytes: usize) -> usize {
        let bytes = self.text.floor_char_boundary(bytes);
        let way = utf16_length(&self.text[bytes.min(self.bytes)..bytes.max(self.bytes)]);
        self.units = if bytes < self.bytes { self.units - way } else { self.units + way };
        self.bytes = bytes;
        self.units
    }
}

/// Errors first.
pub fn problems(text: &str, diagnostics: &[Diagnostic]) -> Vec<Problem> {
    let (errors, others): (Vec<_>, Vec<_>) = diagnostics.iter().partition(|found| found.severity == Severity::Error);
    let mut cursor = Cursor { text, bytes: 0, units: 0 };
    let problem = |found: &Diagnostic| Problem {
        severity: severity(found.severity),
        place: found.span.as_ref().map(|span| cursor.place(span)),
        message: found.message.clone(),
        hint: found.hint.clone(),
    };
    errors.into_iter().chain(others).take(MOST_PROBLEMS).map(problem).collect()
}

pub fn severity(severity: Severity) -> skewlab_view::Severity {
    match severity {
        Severity::Error => skewlab_view::Severity::Error,
        Severity::Warning => skewlab_view::Severity::Warning,
        Severity::Notice => skewlab_view::Severity::Notice,
    }
}
