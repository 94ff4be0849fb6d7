//! A command that plainly sleeps. Skewlab reads how long it takes, and the rest of it is private.

use serde_json::{Map, Value, json};
use skewlab_api::sleep::Sleep;

use super::places::Place;
use super::redactor::Redactor;

impl Redactor {
    /// Puts a command that sleeps alike in place of a container's or an `exec` action's. Any `args` after it are then
    /// those of a shell's script, and change nothing.
    pub(super) fn keep_sleep(&mut self, place: Place, written: &Map<String, Value>, kept: &mut Map<String, Value>) {
        if matches!(place, Place::Struct(structure) if matches!(structure.name, "Container" | "ExecAction"))
            && !self.is_in_autoscaler
            && let Some(sleep) = Sleep::of_fields(|field| written.get(field))
            && let Some(field) =
                ["command", "args"].into_iter().find(|field| written.get(*field).is_some_and(Value::is_array))
        {
            kept.insert(field.into(), json!(sleep.command(&self.placeholders.of(&written[field].to_string()))));
        }
    }

    /// The end of a step's line, which after `--` is a container's command.
    pub(super) fn container_words(&mut self, words: &[String]) -> Vec<String> {
        let words = Vec::from_iter(words.iter().map(String::as_str));
        match words.strip_prefix(&["--"]).and_then(Sleep::of) {
            Some(sleep) => {
                ["--".into()].into_iter().chain(sleep.command(&self.placeholders.of(&words.join(" ")))).collect()
            }
            None => words.iter().map(|word| self.placeholders.unless(*word == "--", word)).collect(),
        }
    }
}
