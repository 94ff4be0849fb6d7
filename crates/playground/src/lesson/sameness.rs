//! Whether a reader's command is a lesson's step in other words. Both are played, and their effects compared.

use serde_json::Value;
use skewlab_api::keys::LAST_APPLIED;
use skewlab_commands::Run;

/// Whether `typed`, played next, leaves what `command` would. Where that changes no object, as a command that reads or
/// is refused, the two must also print the same.
pub fn does_the_same(run: &Run, typed: &str, command: &str) -> bool {
    if typed.split_whitespace().eq(command.split_whitespace()) {
        return true;
    }
    let (Some(own), Some(wanted)) = (after(run, typed), after(run, command)) else { return false };
    let [own_output, wanted_output] = [&own, &wanted].map(|run| run.played().last().map(|played| &played.output));
    let wanted_objects = objects(&wanted);
    let has_same_effect = objects(&own) == wanted_objects
        && own.folder() == wanted.folder()
        && own_output.map(|output| output.failed) == wanted_output.map(|output| output.failed);
    let says_the_same = own_output == wanted_output && own.cluster().now() >= wanted.cluster().now();
    has_same_effect && (says_the_same || wanted_objects != objects(run))
}

fn after(run: &Run, line: &str) -> Option<Run> {
    let mut copy = run.clone();
    copy.play_command(line, &skewlab_commands::parse(line).ok()?).ok()?;
    Some(copy)
}

fn objects(run: &Run) -> Vec<Value> {
    let mut all: Vec<_> = run.cluster().store().all().map(|object| object.to_json()).collect();
    all.iter_mut().for_each(forget_how);
    all
}

/// Takes out what says only when, or by which command, an object came to be as it is.
fn forget_how(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(forget_how),
        Value::Object(fields) => {
            let is_time = |key: &str| {
                key == "timeAdded"
                    || key.ends_with("Time")
                    || matches!(key, "startedAt" | "finishedAt" | "creationTimestamp")
            };
            fields.retain(|key, _| !is_time(key) && key != LAST_APPLIED);
            fields.values_mut().for_each(forget_how);
            fields.retain(|key, value| key != "annotations" || value.as_object().is_none_or(|left| !left.is_empty()));
        }
        _ => {}
    }
}
