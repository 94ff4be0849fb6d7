//! What makes `check` pass and fail, and the forms in which it says so.

#[cfg(unix)]
mod action;
mod formats;
mod input;
#[cfg(unix)]
mod terminal;
mod verdicts;

use serde_json::Value;

use super::{Outcome, json_of, names, one_replica, skewlab};

fn steps(steps: &str) -> String {
    format!("---\n{{apiVersion: skewlab/v1, kind: Scenario, spec: {{steps: [{steps}]}}}}\n")
}

fn report(input: &str) -> Value {
    json_of(&["check", "-"], input)
}
