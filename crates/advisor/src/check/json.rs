//! The report as JSON. Its fields are kept for ever; the wording in them is not.

use serde_json::{Value, json};

use super::{Category, Problem, Report};
use crate::fixes::Fix;

impl Report {
    pub fn to_json(&self) -> Value {
        json!({
            "version": 1,
            "passed": self.problems.is_empty(),
            "problems": Vec::from_iter(self.problems.iter().map(problem)),
            "expectations": self.expectations,
            "silenced": self.silenced,
            "notes": self.notes,
            "assumptions": Vec::from_iter(self.run.cluster().assumptions().map(|each| each.phrase().english())),
        })
    }
}

fn problem(problem: &Problem) -> Value {
    let object = problem.object.as_ref().map(|id| {
        json!({"kind": id.kind.name(), "namespace": Some(&id.key.namespace).filter(|it| !it.is_empty()), "name": id.key.name})
    });
    json!({
        "type": match problem.category {
            Category::Pending | Category::NeverCreated => "pending",
            Category::Finding(_) => "finding",
            Category::Expectation => "expectation",
            Category::Outage(_) => "outage",
        },
        "name": problem.category.name(),
        "severity": problem.category.severity(),
        "object": object,
        "position": problem.span.as_ref().map(|it| json!({"file": it.file, "line": it.line, "column": it.column})),
        "message": problem.message,
        "detail": problem.detail,
        "assumption": problem.assumption,
        "pods": Vec::from_iter(problem.pods.iter().map(ToString::to_string)),
        "steps": problem.steps,
        "fixes": Vec::from_iter(problem.fixes.iter().map(fix)),
    })
}

fn fix(fix: &Fix) -> Value {
    json!({
        "title": fix.title.english(),
        "cost": fix.cost.english(),
        "addsSteps": fix.adds_steps,
        "newFindings": Vec::from_iter(fix.new_findings.iter().map(|rule| rule.name())),
        "diff": fix.unified_diff(),
    })
}
