//! Private values in a command's arguments.

use super::placeholders::{is_copy_key, names_a_credential};
use super::redact::Redactor;
use super::terraform::is_plain;
use crate::parse_value;

/// Flags whose value is `NAME=VALUE`, with a private value.
const ASSIGNING: &[&str] = &["--from-literal", "--env", "-e", "--set", "--set-string"];
const TERRAFORM_VARIABLE: &[&str] = &["-var", "--var"];
/// Flags whose value is part of a manifest.
const PATCHING: &[&str] = &["-p", "--patch", "--overrides"];
const DATA_KINDS: &[&str] = &["secret", "secrets", "configmap", "configmaps", "cm"];
const READING: &[&str] = &["--from-file", "--from-env-file"];

/// Whether a line that is not known to be a command may be one with a private argument.
pub(super) fn may_be_private(line: &str) -> bool {
    let is_flag = |word: &str| word.starts_with('-') && (names_a_credential(word) || takes_value(split_flag(word).0));
    line.split_whitespace().any(|word| is_flag(word) || matches!(word, "env" | "export" | "annotate"))
        && (line.contains('=') || line.contains(" -"))
}

fn takes_value(flag: &str) -> bool {
    [ASSIGNING, PATCHING, TERRAFORM_VARIABLE].iter().any(|flags| flags.contains(&flag))
        || flag.starts_with("--") && names_a_credential(flag)
}

/// The flag, and its value if that is in the same word.
fn split_flag(word: &str) -> (&str, Option<&str>) {
    match word.split_once('=') {
        _ if word.starts_with("-p{") || word.starts_with("-p[") => ("-p", Some(&word[2..])),
        Some((flag, value)) if word.starts_with('-') => (flag, Some(value)),
        _ => (word, None),
    }
}

/// The files that a command turns into a Secret's or a ConfigMap's data, or into Helm's values.
pub(super) fn data_files(command: &str) -> Vec<String> {
    let words: Vec<&str> = command.split([' ', '=', ',', '\'', '"', '\n']).collect();
    let after_flag = words.iter().skip_while(|word| !READING.contains(word));
    let values = words.windows(2).filter(|pair| words[0] == "helm" && matches!(pair[0], "-f" | "--values"));
    after_flag.chain(values.map(|pair| &pair[1])).map(|word| word.trim_start_matches("./").to_owned()).collect()
}

/// The command with placeholders in it. One that has nothing private comes back letter for letter.
pub(super) fn redact(redactor: &mut Redactor, command: &str) -> String {
    if let Some((first, heredoc)) = command.split_once('\n').filter(|(first, _)| first.contains("<<")) {
        return format!("{}\n{}", redact(redactor, first), redactor.text(heredoc));
    }
    let Some(words) = shlex::split(command) else {
        // With a quote left open there is no telling where the private part ends.
        let kept = command.find(['=', '\'', '"']).filter(|_| may_be_private(command));
        return kept.map_or(command.into(), |kept| {
            format!("{}{}", &command[..kept], redactor.placeholders.of(&command[kept..]))
        });
    };
    let sets_variables =
        words.iter().any(|word| word == "export") || words.windows(2).any(|pair| pair == ["set", "env"]);
    let patches_data = words.iter().any(|word| DATA_KINDS.contains(&word.split('/').next().unwrap_or_default()));
    let flag_value = |redactor: &mut Redactor, flag: &str, value: &str| match flag {
        // A broken patch of a Secret gives no sign of which part is the secret.
        _ if PATCHING.contains(&flag) && patches_data && parse_value(value).is_err() => redactor.placeholders.of(value),
        _ => flag_value(redactor, flag, value),
    };
    let mut waiting_flag = None;
    let mut new = Vec::new();
    for word in &words {
        new.push(match (waiting_flag.take(), split_flag(word)) {
            (Some(flag), _) => flag_value(redactor, flag, word),
            (None, (flag, Some(value))) => format!("{flag}={}", flag_value(redactor, flag, value)),
            (None, (flag, None)) if takes_value(flag) => {
                waiting_flag = Some(flag);
                word.clone()
            }
            _ => assignment(redactor, word, sets_variables),
        });
    }
    if new == words { command.into() } else { new.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ") }
}

fn flag_value(redactor: &mut Redactor, flag: &str, value: &str) -> String {
    match flag {
        _ if PATCHING.contains(&flag) => redactor.text(value),
        _ if ASSIGNING.contains(&flag) => assignment(redactor, value, true),
        _ if TERRAFORM_VARIABLE.contains(&flag) => {
            let is_public = value
                .split_once('=')
                .is_some_and(|(name, value)| redactor.usage.reads_variable(name) || is_plain(value));
            if is_public { value.into() } else { assignment(redactor, value, true) }
        }
        _ if takes_value(flag) => redactor.placeholders.of(value),
        _ => value.into(),
    }
}

/// `NAME=VALUE`, whose value goes if it is known to be private or its name says so. A label or a taint, which has the
/// same form, is never taken for a credential: its name is not in capitals and has no dotted path.
fn assignment(redactor: &mut Redactor, word: &str, is_private: bool) -> String {
    let is_setting = |name: &str| !name.contains('/') && (name.contains('.') || name == name.to_ascii_uppercase());
    match word.split_once('=') {
        Some((name, value))
            if !value.is_empty()
                && (is_private || is_copy_key(name) || is_setting(name) && names_a_credential(name)) =>
        {
            format!("{name}={}", redactor.placeholders.of(value))
        }
        _ => word.into(),
    }
}

fn shell_word(word: &str) -> String {
    let needs_quotes = word.is_empty() || word.contains(|c: char| c.is_whitespace() || "'\"\\{}[]()#$*!".contains(c));
    if needs_quotes { format!("'{}'", word.replace('\'', r"'\''")) } else { word.into() }
}
