//! A Job's own rules for what counts as a failure and as success.

use serde_json::Value;
use skewlab_api::{Job, Pod, Resource, json::Json};

use super::indexes::Indexes;

pub(super) fn setting(job: &Job, field: &str) -> Option<i64> {
    job.spec.rest.get(field)?.as_i64()
}

fn rules<'j>(job: &'j Job, policy: &str) -> &'j [Value] {
    job.spec.rest.get(policy).map_or(&[], |policy| policy["rules"].items())
}

/// The action of the first rule that a failed pod matches, and the match in the controller's words.
///
/// Follows `matchPodFailurePolicy`.
pub(super) fn on_failure<'j>(job: &'j Job, pod: &Pod) -> (&'j str, String) {
    for (index, rule) in rules(job, "podFailurePolicy").iter().enumerate() {
        if let Some(what) = by_exit_code(&rule["onExitCodes"], pod).or(by_condition(&rule["onPodConditions"], pod)) {
            let action = rule["action"].as_str().unwrap_or_default();
            return (action, format!("{what} matching {action} rule at index {index}"));
        }
    }
    ("Count", String::new())
}

fn by_exit_code(rule: &Value, pod: &Pod) -> Option<String> {
    let containers = pod.status.container_statuses.iter().chain(&pod.status.init_container_statuses);
    let mut meant = containers.filter(|each| rule["containerName"].as_str().is_none_or(|name| each.name == name));
    meant.find_map(|container| {
        let code = container.state.terminated.as_ref()?.exit_code.filter(|code| *code != 0)?;
        let is_listed = rule["values"].items().iter().any(|value| *value == code);
        (rule["operator"] == if is_listed { "In" } else { "NotIn" })
            .then(|| format!("Container {} for pod {} failed with exit code {code}", container.name, pod.key()))
    })
}

fn by_condition(patterns: &Value, pod: &Pod) -> Option<String> {
    patterns.items().iter().find_map(|pattern| {
        let condition = pod.status.conditions.find(pattern["type"].as_str()?)?;
        (pattern["status"] == condition.status.as_str())
            .then(|| format!("Pod {} has condition {}", pod.key(), condition.r#type))
    })
}

/// The first rule of the `successPolicy` that is met.
///
/// Follows `matchSuccessPolicy`.
pub(super) fn success_rule(job: &Job, completed: &Indexes) -> Option<usize> {
    rules(job, "successPolicy").iter().position(|rule| {
        let least = rule["succeededCount"].as_i64();
        let Some(listed) = rule["succeededIndexes"].as_str() else {
            return least.is_some_and(|least| completed.count() >= least.max(1));
        };
        let mut needed = Indexes::default();
        needed.add_listed(listed);
        completed.count_among(&needed) >= least.unwrap_or(needed.count()).max(1)
    })
}
