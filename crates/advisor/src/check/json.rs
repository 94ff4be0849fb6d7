//! The report as JSON. Its fields are kept for ever; the wording in them is not.

use serde_json::{Value, json};
use skewlab_api::ObjectId;

use super::{Category, Problem, Report, Reports};
use crate::{fixes::Fix, troubles::Sort};

impl Reports {
    pub fn to_json(&self) -> Value {
        let reports = || self.0.iter();
        let listed = |of: fn(&Report) -> &[Problem]| {
            Vec::from_iter(reports().flat_map(|report| of(report).iter().map(|it| it.to_json(&report.environment))))
        };
        let mut assumptions = Vec::new();
        for sentence in reports().flat_map(|it| it.run.cluster().assumptions()).map(|it| it.phrase().english()) {
            if !assumptions.contains(&sentence) {
                assumptions.push(sentence);
            }
        }
        let named = || reports().filter(|report| !report.environment.is_empty());
        let mut json = json!({
            "version": 1,
            "passed": self.passed(),
            "problems": listed(|report| &report.problems),
            "known": listed(|report| &report.known),
            "environments": Vec::from_iter(named().map(|it| json!({"name": it.environment, "passed": it.passed()}))),
            "expectations": reports().map(|report| report.expectations).sum::<usize>(),
            "silenced": reports().map(|report| report.silenced).sum::<usize>(),
            "notes": Vec::from_iter(reports().flat_map(|report| report.notes.iter().map(|it| report.in_environment(it)))),
            "assumptions": assumptions,
        });
        if !self.is_complete() {
            json["unfinished"] =
                reports().flat_map(|it| it.unfinished.iter().map(|part| it.in_environment(part))).collect();
        }
        json
    }
}

impl Report {
    /// The sentence with the environment's name before it, if it has one.
    pub fn in_environment(&self, sentence: &str) -> String {
        if self.environment.is_empty() { sentence.into() } else { format!("{}: {sentence}", self.environment) }
    }
}

pub(crate) fn object_json(id: &ObjectId) -> Value {
    json!({"kind": id.kind.name(), "namespace": Some(&id.key.namespace).filter(|it| !it.is_empty()), "name": id.key.name})
}

impl Problem {
    pub(crate) fn to_json(&self, environment: &str) -> Value {
        json!({
            "type": match self.category {
                Category::Trouble(Sort::NothingToCheck | Sort::NotModelled) => "input",
                Category::Trouble(Sort::StepFailed) => "step",
                Category::Trouble(Sort::NotReady) => "workload",
                Category::Pending | Category::NeverCreated => "pending",
                Category::Finding(_) => "finding",
                Category::Expectation => "expectation",
                Category::Outage(_) => "outage",
            },
            "name": self.category.name(),
            "id": self.id,
            "environment": Some(environment).filter(|name| !name.is_empty()),
            "severity": self.severity,
            "object": self.object.as_ref().map(object_json),
            "position": self.span.as_ref().map(|it| json!({"file": it.file, "line": it.line, "column": it.column})),
            "message": self.message,
            "detail": self.detail,
            "assumption": self.assumption,
            "pods": Vec::from_iter(self.pods.iter().map(ToString::to_string)),
            "steps": self.steps,
            "fixes": Vec::from_iter(self.fixes.iter().map(Fix::to_json)),
        })
    }
}
