//! A container's `command` and `args`. Any word there may be a password, and Skewlab reads only the autoscaler's.

use serde_json::{Map, Value};

use super::placeholders::{is_among, is_name};
use super::places::Place;
use super::redactor::Redactor;

pub(super) const AUTOSCALER: &str = "cluster-autoscaler";

/// Its flags whose values are read, and are neither numbers, times nor switches.
const NAMING_FLAGS: &str = "namespace status-config-map-name nodes node-group-auto-discovery startup-taint \
    ignore-taint status-taint expander balancing-ignore-label balancing-label cloud-provider";

/// `None` if the container says nothing of what it runs.
pub(super) fn runs_autoscaler(container: &Map<String, Value>) -> Option<bool> {
    let program = container.get("command").and_then(|command| command[0].as_str());
    let image = container.get("image").and_then(Value::as_str);
    let is_it = [program, image].into_iter().flatten().any(|name| name.contains(AUTOSCALER));
    (is_it || image.is_some()).then_some(is_it)
}

impl Redactor {
    pub(super) fn arguments(&mut self, words: &[Value]) -> Value {
        let mut flag_before = String::new();
        let kept = |word: &Value| match word.as_str() {
            Some(words) if self.is_in_autoscaler => {
                // After `sh -c`, one string holds them all.
                let pieces = words.split_inclusive(char::is_whitespace).map(|piece| {
                    let word = piece.trim_end();
                    self.autoscaler_word(word, &mut flag_before) + &piece[word.len()..]
                });
                Value::String(pieces.collect())
            }
            _ => self.value(word, Place::Data),
        };
        words.iter().map(kept).collect()
    }

    fn autoscaler_word(&mut self, word: &str, flag_before: &mut String) -> String {
        let is_program = is_name(word) && word.ends_with(AUTOSCALER);
        if is_program || is_among(r"\ sh /bin/sh bash /bin/bash exec -c", word) || word.is_empty() {
            return word.into();
        }
        let waiting = std::mem::take(flag_before);
        let is_flag = |name: &str| is_name(name) && (name.starts_with("--") || name == "-v");
        match word.split_once('=') {
            Some((flag, value)) if is_flag(flag) => format!("{flag}={}", self.flag_setting(flag, value)),
            None if is_flag(word) => {
                word.clone_into(flag_before);
                word.into()
            }
            _ => self.flag_setting(&waiting, word),
        }
    }

    fn flag_setting(&mut self, flag: &str, value: &str) -> String {
        let bare = value.trim_matches(['"', '\'']);
        let is_figure = bare.len() <= 12 && bare.chars().all(|c| c.is_ascii_digit() || "-.:hms".contains(c));
        let is_switch = is_among("true false t f", &bare.to_lowercase());
        let is_read = is_among(NAMING_FLAGS, &flag.trim_start_matches('-').replace('_', "-"));
        self.placeholders.unless(is_read || is_switch || is_figure && !flag.is_empty(), value)
    }
}
