//! What stands in a link for each private value.

use std::collections::BTreeMap;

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

/// Whether a flag's or a variable's name says that its value is a credential.
pub(super) fn names_a_credential(name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace(['-', '_'], "");
    ["password", "passwd", "secret", "token", "apikey", "accesskey", "privatekey"]
        .iter()
        .any(|word| name.contains(word))
}
