//! What an unquoted word means in kubectl's YAML 1.1, where `no` is false and `0644` is 420.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Number, Value};

/// The value of a plain scalar, or `None` if it is a string.
pub(crate) fn resolve(text: &str) -> Option<Value> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => Some(true.into()),
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => Some(false.into()),
        _ if text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.')) => number(text),
        _ => None,
    }
}

fn number(text: &str) -> Option<Value> {
    let text =
        if text.starts_with('.') || !text.contains('_') { Cow::from(text) } else { text.replace('_', "").into() };
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if let Some(magnitude) = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+')) {
        let signed = if text.starts_with('-') { -i128::from(magnitude) } else { magnitude.into() };
        if let Some(number) = Number::from_i128(signed) {
            return Some(number.into());
        }
    }
    // Rust would also take `inf` and `nan`.
    let is_decimal = unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    text.parse().ok().filter(|_| is_decimal).and_then(float)
}

/// kubectl writes `3.0` as `3` before the server sees it.
pub(super) fn float(number: f64) -> Option<Value> {
    let is_whole = number.fract() == 0.0 && number.abs() < i64::MAX as f64;
    if is_whole { Some((number as i64).into()) } else { Number::from_f64(number).map(Value::Number) }
}

/// The value of a scalar, given its tag and whether it was written plain.
pub(super) fn value(text: String, tag: Option<&str>, is_plain: bool) -> Value {
    if tag == Some("tag:yaml.org,2002:binary")
        && let Ok(bytes) = BASE64_STANDARD.decode(text.replace(char::is_whitespace, ""))
    {
        return String::from_utf8_lossy(&bytes).into();
    }
    let resolves = match tag.map(|tag| tag.strip_prefix("tag:yaml.org,2002:")) {
        None => is_plain,
        Some(name) => matches!(name, Some("int" | "float" | "bool" | "null")),
    };
    resolves.then(|| resolve(&text)).flatten().unwrap_or(Value::String(text))
}

/// A key is always a string in the end, so the key `on` becomes `"true"`.
pub(super) fn key(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn words_mean_what_they_do_to_kubectl() {
        let cases = json!({
            "off": false, "Y": true, "~": null, "0644": 420, "0o17": 15, "0x1F": 31, "-0b11": -3, "1_000": 1000,
            "08": 8, "+5": 5, "3.0": 3, ".5": 0.5, "1e3": 1000, "5.": 5,
        });
        for (text, expected) in cases.as_object().unwrap() {
            assert_eq!(resolve(text).as_ref(), Some(expected), "{text}");
        }
        for text in ["yEs", "500m", "1.2.3", "12:30", "2024-01-01", "-inf", "0x", "0x+1", "-", ".", "1e", "1e999"] {
            assert_eq!(resolve(text), None, "{text}");
        }
    }
}
