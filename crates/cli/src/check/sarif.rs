//! The report as SARIF 2.1.0, which code hosts show on a change's lines.

use std::{collections::HashMap, path::Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use skewlab_advisor::check::{Category, Problem, Report, Reports};
use skewlab_api::digest::fnv1a;
use skewlab_manifest::{Manifests, Severity, Span};

use super::manual;
use crate::input::STDIN;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn log(reports: &Reports, stdin_name: &str, has_baseline: bool) -> Value {
    let mut all = Vec::new();
    for report in &reports.0 {
        all.extend(report.problems.iter().map(|problem| (report, problem, "new")));
        all.extend(report.known.iter().map(|problem| (report, problem, "unchanged")));
    }
    let mut categories = Vec::from_iter(all.iter().map(|(_, problem, _)| problem.category));
    categories.sort();
    categories.dedup();
    let (mut results, mut namesakes) = (Vec::new(), HashMap::new());
    for (report, problem, state) in all {
        let hash = fnv1a([report.in_environment(&problem.id).as_bytes()]);
        let occurrence = namesakes.entry(hash).and_modify(|count| *count += 1).or_insert(1);
        let mut result = json!({
            "ruleId": problem.category.name(),
            "ruleIndex": categories.partition_point(|category| *category < problem.category),
            "level": level(problem.severity),
            "message": {"text": message(report, problem)},
            "locations": [location(problem, report.run.manifests(), stdin_name)],
            "partialFingerprints": {"skewlabProblem/v1": format!("{hash:016x}:{occurrence}")},
        });
        if has_baseline {
            result["baselineState"] = state.into();
        }
        results.push(result);
    }
    let notes = reports.0.iter().flat_map(|report| report.notes.iter().map(|note| report.in_environment(note)));
    let notification = |level, text: String| json!({"level": level, "message": {"text": literal(&text)}});
    let interruptions = reports.0.iter().filter_map(|report| Some(report.in_environment(&report.interruption()?)));
    let notes = notes.map(|note| notification("note", note));
    let notes = Vec::from_iter(interruptions.map(|it| notification("error", it)).chain(notes));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "Skewlab",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Vec::from_iter(categories.into_iter().map(rule)),
            }},
            "invocations": [{"executionSuccessful": reports.is_complete(), "toolExecutionNotifications": notes}],
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    })
}

fn rule(category: Category) -> Value {
    let help = manual::section(category).unwrap_or_else(|| category.title());
    let first_paragraph = help.split("\n\n").next().unwrap_or_default().replace('\n', " ");
    json!({
        "id": category.name(),
        "shortDescription": {"text": category.title()},
        "fullDescription": {"text": first_paragraph},
        "help": {"text": help, "markdown": help},
        "defaultConfiguration": {"level": level(category.severity())},
    })
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Notice => "note",
    }
}

fn message(report: &Report, problem: &Problem) -> String {
    let fixes = problem.fixes.iter().map(|fix| format!("Fix: {}. {}", fix.title.english(), fix.cost.english()));
    let sentences = [&problem.message].into_iter().chain(&problem.detail).chain(&problem.assumption).cloned();
    literal(&report.in_environment(&Vec::from_iter(sentences.chain(fixes)).join(" ")))
}

/// In a message, braces mark a placeholder unless they are doubled, and `[text](target)` is a link.
fn literal(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}").replace("](", "\\](")
}

/// Code hosts refuse a result with no file, so what a command made is put at the top of the first one.
fn location(problem: &Problem, manifests: &Manifests, stdin_name: &str) -> Value {
    let span = problem.span.clone().unwrap_or_else(|| manifests.span(0, 0..0));
    let end = match span.source {
        Span::HELD => Span { column: span.column + span.range.len(), ..span.clone() },
        source => manifests.span(source, span.range.end..span.range.end),
    };
    let template = (span.file == stdin_name).then(|| template_of(&span, manifests)).flatten();
    let (file, [line, column, end_line, end_column]) = match template {
        // Which of its lines made this one cannot be told from what Helm prints.
        Some(template) => (template, [1; 4]),
        None if span.file == STDIN => ("stdin".into(), [span.line, span.column, end.line, end.column]),
        None => (span.file.clone(), [span.line, span.column, end.line, end.column]),
    };
    let region = json!({"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column});
    let path = file.replace(std::path::MAIN_SEPARATOR, "/");
    let uri = utf8_percent_encode(path.trim_start_matches("./"), ESCAPED).to_string();
    let uri = if uri.starts_with('/') { format!("file://{uri}") } else { uri };
    let objects = problem.object.iter().map(|id| json!({"fullyQualifiedName": format!("{} {}", id.kind, id.key)}));
    json!({
        "physicalLocation": {"artifactLocation": {"uri": uri}, "region": region},
        "logicalLocations": Vec::from_iter(objects),
    })
}

/// The file in the `# Source:` comment that `helm template` puts above a document of standard input. It begins with
/// the chart's name, which gives way to the chart's folder if standard input is named after one.
fn template_of(span: &Span, manifests: &Manifests) -> Option<String> {
    let above = manifests.sources().nth(span.source)?.text.get(..span.range.start)?;
    let mut own_lines = above.lines().rev().take_while(|line| !line.starts_with("---"));
    let template = own_lines.find_map(|line| line.strip_prefix("# Source: "))?.trim();
    if span.file == STDIN {
        return Some(template.into());
    }
    let folder = Some(Path::new(&span.file)).filter(|path| path.is_dir())?;
    Some(folder.join(template.split_once('/')?.1).to_string_lossy().into())
}
