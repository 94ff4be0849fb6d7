//! Commands that plainly sleep. Of all that a container can run, only those say how long they take.

use std::time::Duration;

use serde_json::Value;

use crate::json::Json;

const SHELLS: [&str; 5] = ["sh", "bash", "ash", "dash", "zsh"];
/// Past one of these, a script's course cannot be read off its text.
const BRANCHES: [&str; 10] = ["if", "while", "until", "for", "case", "function", "{", "(", "exit", "trap"];
const INSTANT: [&str; 6] = ["echo", "printf", "date", "true", "set", ":"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sleep {
    /// [`Duration::MAX`] for `sleep infinity`, and for centuries, which people write to the same end.
    pub time: Duration,
    /// The command does nothing else that takes time, so this is its length and not just the least of it.
    pub is_all: bool,
}

impl Sleep {
    /// Of the words of a container's `command` and `args`, or of an `exec` action's `command`.
    pub fn of_fields<'v>(field: impl Fn(&str) -> Option<&'v Value>) -> Option<Self> {
        let lists = [field("command"), field("args")];
        let words = lists.into_iter().flatten().flat_map(|list| list.items()).filter_map(Value::as_str);
        Self::of(&Vec::from_iter(words))
    }

    /// `sleep 15`, or a shell's `-c` with a script that sleeps before its first branch or loop.
    pub fn of(words: &[&str]) -> Option<Self> {
        let (program, rest) = words.split_first()?;
        if SHELLS.contains(&program_name(program)) {
            let takes_script = |word: &&str| word.starts_with('-') && !word.starts_with("--") && word.contains('c');
            let after = &rest[rest.iter().position(takes_script)? + 1..];
            return Self::of_script(after.iter().find(|word| **word != "--")?);
        }
        Some(Self { time: sleep_time(words)?, is_all: true })
    }

    fn of_script(script: &str) -> Option<Self> {
        let lines = script.lines().filter(|line| !line.trim_start().starts_with('#'));
        let lines = lines.map(|line| line.split_once(" #").map_or(line, |(code, _)| code));
        let (mut total, mut is_all) = (None::<Duration>, true);
        for statement in lines.flat_map(|line| line.split(';')).flat_map(|part| part.split("&&")) {
            let words = Vec::from_iter(statement.split_whitespace().skip_while(|word| *word == "exec"));
            let Some(first) = words.first() else { continue };
            if BRANCHES.contains(first) || statement.contains("()") || statement.contains("<<") {
                is_all &= words == ["exit", "0"];
                break;
            }
            match sleep_time(&words) {
                Some(time) => total = Some(total.unwrap_or_default().saturating_add(time)),
                None => is_all &= INSTANT.contains(first) && !statement.contains('|'),
            }
        }
        Some(Self { time: total?, is_all })
    }

    /// A command that sleeps alike. `rest` is a word that stands for whatever else the original says.
    pub fn command(self, rest: &str) -> [String; 3] {
        let time = if self.time == Duration::MAX { "infinity".into() } else { self.time.as_secs_f64().to_string() };
        ["sh".into(), "-c".into(), format!("sleep {time}{} {rest}", if self.is_all { " #" } else { ";" })]
    }
}

fn program_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn sleep_time(words: &[&str]) -> Option<Duration> {
    let [program, operands @ ..] = words else { return None };
    if program_name(program) != "sleep" || operands.is_empty() {
        return None;
    }
    let time = |word: &str| crate::duration::of_sleep(word.trim_matches(['"', '\'']));
    operands.iter().try_fold(Duration::ZERO, |total, word| Some(total.saturating_add(time(word)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_sleeps_that_are_sure_to_run_count() {
        let scripts = [
            ("sleep 45", Some((45, true))),
            ("echo bye; /bin/sleep 1m && exec sleep 5 # drain", Some((65, true))),
            ("sleep 15 && nginx -s quit", Some((15, false))),
            ("kill ${PID} || true\nsleep 5\nwhile pgrep app; do\n  sleep 1\ndone", Some((5, false))),
            ("until nslookup db; do sleep 2; done", None),
            ("sleep $DELAY", None),
            ("sleep 30 &", None),
            ("# sleep 9", None),
        ];
        for (script, expected) in scripts {
            let found = Sleep::of(&["/bin/bash", "-ec", script]);
            assert_eq!(found.map(|sleep| (sleep.time.as_secs(), sleep.is_all)), expected, "{script}");
        }
        for endless in ["infinity", "999999999999", "3650000d"] {
            assert_eq!(Sleep::of(&["sleep", endless]).map(|sleep| sleep.time), Some(Duration::MAX));
        }
        assert_eq!(Sleep::of(&["/wait-shutdown", "sleep", "5"]), None);
    }

    #[test]
    fn a_sleep_can_be_read_back_from_its_command() {
        for time in [Duration::from_millis(1500), Duration::MAX] {
            for sleep in [true, false].map(|is_all| Sleep { time, is_all }) {
                assert_eq!(Sleep::of(&sleep.command("other").each_ref().map(String::as_str)), Some(sleep));
            }
        }
    }
}
