//! Private values in a command's arguments.

use skewlab_api::spelling::closest;

use super::arguments;
use super::placeholders::{is_copy_key, is_plain, names_a_credential};
use super::redact::Redactor;
use crate::{parse_value, syntax};

const DATA_KINDS: &[&str] = &["secret", "secrets", "configmap", "configmaps", "cm"];

/// What a flag's value is.
#[derive(Clone, Copy, PartialEq)]
enum Carries {
    /// `NAME=VALUE`, with a private value.
    Assignment,
    TerraformVariable,
    /// Part of a manifest.
    Patch,
    Credential,
    /// The name of a file that becomes a Secret's or a ConfigMap's data.
    DataFile,
}

/// A flag that is mistyped is refused when it runs, but its value is as private as ever.
fn carried_by(flag: &str) -> Option<Carries> {
    let name = flag.strip_prefix('-')?.replace('-', "");
    Some(match closest(&name, ["fromliteral", "fromfile", "fromenvfile"]).unwrap_or(&name) {
        "fromliteral" | "env" | "e" | "set" | "setstring" => Carries::Assignment,
        "fromfile" | "fromenvfile" => Carries::DataFile,
        "var" => Carries::TerraformVariable,
        "p" | "patch" | "overrides" => Carries::Patch,
        _ if flag.starts_with("--") && names_a_credential(flag) => Carries::Credential,
        _ => return None,
    })
}

/// Whether a line that is not known to be a command may be one with a private argument.
pub(super) fn may_be_private(line: &str) -> bool {
    let is_flag = |word: &str| word.starts_with('-') && (names_a_credential(word) || takes_value(split_flag(word).0));
    line.split_whitespace().any(|word| is_flag(word) || matches!(word, "env" | "export" | "annotate"))
        && (line.contains('=') || line.contains(" -"))
        || line.contains("kubectl ") && line.contains(" -- ")
}

/// Whether a string that is not a step holds a command with a private argument.
pub(super) fn is_quoted_in(text: &str) -> bool {
    text.contains("kubectl ") && !text.starts_with(['{', '[']) && !text.contains('\n') && may_be_private(text)
}

fn takes_value(flag: &str) -> bool {
    carried_by(flag).is_some_and(|value| value != Carries::DataFile)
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
    let after_flag = words.iter().skip_while(|word| carried_by(word) != Some(Carries::DataFile));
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
        return redactor.placeholders.after(command, kept.unwrap_or(command.len()));
    };
    let sets_variables =
        words.iter().any(|word| word == "export") || words.windows(2).any(|pair| pair == ["set", "env"]);
    let patches_data = words.iter().any(|word| DATA_KINDS.contains(&word.split('/').next().unwrap_or_default()));
    let is_patch = |word: &str| word.starts_with(['{', '[']) && words.iter().any(|word| word == "patch");
    // What follows `--` is a container's command.
    let dashes = words.iter().position(|word| word == "--").filter(|_| !arguments::mentions_autoscaler(command));
    let mut waiting_flag = None;
    let mut new = Vec::new();
    for (index, word) in words.iter().enumerate() {
        new.push(match (waiting_flag.take(), split_flag(word)) {
            _ if let Some(dashes) = dashes.filter(|dashes| index > *dashes) => {
                redactor.placeholders.after(word, arguments::public_length(word, index == dashes + 1))
            }
            (Some(flag), _) => flag_value(redactor, flag, word, patches_data),
            (None, (flag, Some(value))) => format!("{flag}={}", flag_value(redactor, flag, value, patches_data)),
            _ if is_patch(word) => patch(redactor, word, patches_data),
            (None, (flag, None)) if takes_value(flag) => {
                waiting_flag = Some(flag);
                word.clone()
            }
            _ => assignment(redactor, word, sets_variables),
        });
    }
    if new == words { command.into() } else { new.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ") }
}

fn flag_value(redactor: &mut Redactor, flag: &str, value: &str, patches_data: bool) -> String {
    match carried_by(flag) {
        Some(Carries::Patch) => patch(redactor, value, patches_data),
        Some(Carries::Assignment) => assignment(redactor, value, true),
        Some(Carries::TerraformVariable) => {
            let is_public = value
                .split_once('=')
                .is_some_and(|(name, value)| redactor.usage.reads_variable(name) || is_plain(value));
            if is_public { value.into() } else { assignment(redactor, value, true) }
        }
        Some(Carries::Credential) => redactor.placeholders.of(value),
        Some(Carries::DataFile) | None => value.into(),
    }
}

/// A broken patch gives no sign of which part is private. JSON that lacks a quote is often still YAML.
fn patch(redactor: &mut Redactor, patch: &str, patches_data: bool) -> String {
    let is_broken = || parse_value(patch).is_err() || patch.contains("\":") && !syntax::is_json(patch, 0..patch.len());
    let may_be_private = patches_data || ["env", "args", "command"].iter().any(|key| patch.contains(key));
    if may_be_private && is_broken() { redactor.placeholders.of(patch) } else { redactor.text(patch) }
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
