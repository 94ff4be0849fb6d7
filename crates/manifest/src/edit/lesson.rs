//! The part of a lesson that its reader works on.

use serde_json::json;

use super::steps::{with_new_scenario, with_terraform_as_files};
use super::{EditError, remove_document};

/// The manifests, and then a Scenario with only the title, the seed, the files and the commands of the first `steps`
/// steps. It gives away no answer, and holds no goal for the reader to edit.
///
/// ```
/// let lesson = "{apiVersion: skewlab/v1, kind: Scenario, spec: {steps: [{run: sleep 1, why: Secret}, sleep 2]}}";
/// let text = skewlab_manifest::edit::without_lesson(lesson, 1).unwrap();
/// assert!(text.contains("sleep 1") && !text.contains("Secret") && !text.contains("sleep 2"));
/// ```
pub fn without_lesson(text: &str, steps: usize) -> Result<String, EditError> {
    let text = &with_terraform_as_files(text)?;
    let Some(scenario) = crate::read_text(text).scenario else { return Ok(text.into()) };
    let mut spec = json!({});
    if let Some(title) = &scenario.title {
        title.translations().for_each(|(language, words)| spec["title"][language] = words.into());
    }
    if scenario.seed != crate::Scenario::default().seed {
        spec["seed"] = scenario.seed.into();
    }
    if scenario.name_seed != scenario.seed {
        spec["nameSeed"] = scenario.name_seed.into();
    }
    if steps > 0 {
        spec["steps"] = scenario.steps.iter().take(steps).map(|step| step.run.as_str()).collect();
    }
    scenario.files.iter().for_each(|(name, content)| spec["files"][name] = content.as_str().into());

    // The line that tells an editor of the schema would point nowhere.
    let manifests = remove_document(text, scenario.origin)?;
    let lines = manifests.split_inclusive('\n').filter(|line| !line.starts_with("# yaml-language-server:"));
    let name = if scenario.name.is_empty() { "lesson" } else { &scenario.name };
    Ok(with_new_scenario(&lines.collect::<String>(), name, spec))
}
