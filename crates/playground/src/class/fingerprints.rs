//! What tells one version of a lesson from another. Hand-ins store these, so the way they are made must not change.

use serde_json::Value;
use skewlab_api::digest::fnv1a;
use skewlab_manifest::{Scenario, parse_values};

/// Comments, layout, translations, explanations and the right answers count for none of them.
pub(super) struct Fingerprints {
    /// Of the setup, the steps' commands and what the goals check.
    pub version: String,
    /// For each step with a question: of its words and its choices, the setup, and the commands up to it.
    pub questions: Vec<String>,
}

impl Fingerprints {
    pub fn of(text: &str, scenario: &Scenario) -> Self {
        let (mut so_far, mut goals) = (Vec::new(), Vec::new());
        for document in parse_values("lesson.yaml", text).unwrap_or_default() {
            if document["kind"] != "Scenario" {
                so_far.push(document.to_string());
                continue;
            }
            let spec = &document["spec"];
            so_far.extend(["seed", "nameSeed", "ties", "deploy", "files"].map(|field| spec[field].to_string()));
            let written = spec["challenge"]["goals"].as_array().into_iter().flatten();
            goals.extend(written.flat_map(|goal| [&goal["after"], &goal["expect"]]).map(Value::to_string));
        }
        let mut questions = Vec::new();
        for step in &scenario.steps {
            so_far.push(step.run.clone());
            if let Some(question) = &step.question {
                let words = [&question.text].into_iter().chain(&question.choices).map(|text| text.english());
                questions.push(fingerprint(so_far.iter().map(String::as_str).chain(words)));
            }
        }
        Self { version: fingerprint(so_far.iter().chain(&goals).map(String::as_str)), questions }
    }
}

/// Of the texts' words, however those are spaced.
pub(super) fn fingerprint<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let words = texts.into_iter().flat_map(|text| text.split_whitespace().chain(["\n"]));
    format!("{:016x}", fnv1a(words.flat_map(|word| [word.as_bytes(), b" "])))
}
