//! The report as SARIF 2.1.0, which code hosts show on a change's lines.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use skewlab_advisor::check::{Category, Problem, Report};
use skewlab_manifest::Severity;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn log(report: &Report) -> Value {
    let mut categories = Vec::from_iter(report.problems.iter().map(|problem| problem.category));
    categories.sort();
    categories.dedup();
    let rule = |category: &Category| {
        json!({
            "id": category.name(),
            "shortDescription": {"text": category.title()},
            "defaultConfiguration": {"level": level(*category)},
        })
    };
    let first_file = report.run.manifests().sources().next().map_or("", |source| &source.name);
    let results = report.problems.iter().map(|problem| {
        json!({
            "ruleId": problem.category.name(),
            "ruleIndex": categories.partition_point(|category| *category < problem.category),
            "level": level(problem.category),
            "message": {"text": message(problem)},
            "locations": [location(problem, first_file)],
        })
    });
    let notes = Vec::from_iter(report.notes.iter().map(|note| json!({"level": "note", "message": {"text": note}})));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "Skewlab",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Vec::from_iter(categories.iter().map(rule)),
            }},
            "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": notes}],
            "columnKind": "unicodeCodePoints",
            "results": Vec::from_iter(results),
        }],
    })
}

fn level(category: Category) -> &'static str {
    match category.severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Notice => "note",
    }
}

/// Braces mark placeholders in SARIF, unless they are doubled.
fn message(problem: &Problem) -> String {
    let fixes = problem.fixes.iter().map(|fix| format!("Fix: {}. {}", fix.title.english(), fix.cost.english()));
    let sentences = [&problem.message].into_iter().chain(&problem.detail).chain(&problem.assumption).cloned();
    Vec::from_iter(sentences.chain(fixes)).join(" ").replace('{', "{{").replace('}', "}}")
}

/// Code hosts refuse a result with no file, so what a command made is put at the top of the first one.
fn location(problem: &Problem, first_file: &str) -> Value {
    let (file, line, column) = problem.span.as_ref().map_or((first_file, 1, 1), |it| (&it.file, it.line, it.column));
    let path = file.replace(std::path::MAIN_SEPARATOR, "/");
    let uri = utf8_percent_encode(path.trim_start_matches("./"), ESCAPED).to_string();
    let uri = if uri.starts_with('/') { format!("file://{uri}") } else { uri };
    let objects = problem.object.iter().map(|id| json!({"fullyQualifiedName": format!("{} {}", id.kind, id.key)}));
    json!({
        "physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line, "startColumn": column}},
        "logicalLocations": Vec::from_iter(objects),
    })
}
