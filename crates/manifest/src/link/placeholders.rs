//! What stands in a link for each private value.

use std::collections::BTreeMap;

use crate::syntax::scalar;

/// What each placeholder begins with.
pub const PLACEHOLDER: &str = "redacted";

/// Numbers values in the order that they are met, so a placeholder says nothing of its value but which others equal it.
#[derive(Default)]
pub(super) struct Placeholders(BTreeMap<String, usize>);

impl Placeholders {
    /// Letters and digits in groups of four: valid as base64, as a label value and as a plain YAML string.
    pub fn of(&mut self, value: &str) -> String {
        let next = self.0.len() + 1;
        let number = *self.0.entry(value.into()).or_insert(next);
        if number < 10_000 { format!("{PLACEHOLDER}{number:04}") } else { format!("{PLACEHOLDER}{number:08}") }
    }

    /// The first `kept` bytes of a text, and a placeholder for the rest if there is any.
    pub fn after(&mut self, text: &str, kept: usize) -> String {
        let (public, private) = text.split_at(kept);
        if private.is_empty() { text.into() } else { format!("{public}{}", self.of(private)) }
    }

    /// How many distinct values have been replaced.
    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// Whether a key's map holds a Secret's or a ConfigMap's values.
pub(super) fn is_data_key(key: &str) -> bool {
    ["data", "stringData", "binaryData", "encryptedData"].iter().any(|known| key.eq_ignore_ascii_case(known))
}

/// Whether a key's list or map holds environment variables, as `env` does and as charts' and operators' keys do.
pub(super) fn is_environment_key(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    ["env", "envs", "envvars", "environment"].iter().any(|ending| key.ends_with(ending))
}

/// Whether an annotation holds a copy of its whole object.
pub(super) fn is_copy_key(key: &str) -> bool {
    key.contains("last-applied") || matches!(key, "kapp.k14s.io/original" | "objectset.rio.cattle.io/applied")
}

const CREDENTIALS: [&str; 7] = ["password", "passwd", "secret", "token", "apikey", "accesskey", "privatekey"];

fn letters_of(name: &str) -> String {
    name.to_ascii_lowercase().replace(['-', '_'], "")
}

/// Whether a flag's or a variable's name says that its value is a credential.
pub(super) fn names_a_credential(name: &str) -> bool {
    let name = letters_of(name);
    CREDENTIALS.iter().any(|word| name.contains(word))
}

/// Whether a field holds a credential itself, as `adminPassword` does and `secretName` does not.
pub(super) fn is_credential(key: &str, value: &str) -> bool {
    let name = letters_of(key);
    CREDENTIALS.iter().any(|word| name.ends_with(word)) && !key.contains('/') && !is_plain(value)
}

/// Whether a text could be the name of a variable or a key of a ConfigMap.
pub(super) fn is_bare_word(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.' | '/'))
}

/// Says nothing, and may have to convert to a number or a bool.
pub(super) fn is_plain(value: &str) -> bool {
    scalar::resolve(value).is_some_and(|value| value.is_boolean()) || value.len() <= 3 && value.parse::<f32>().is_ok()
}
