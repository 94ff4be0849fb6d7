//! When a string needs quotes, so that kubectl reads it back the same.
//!
//! kubectl reads YAML 1.1. General libraries write 1.2, which leaves `yes` and `on` unquoted.

use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    Plain,
    /// Unquoted, it would be taken for YAML's own syntax. Either sort of quote will do.
    ForSyntax,
    /// Unquoted, it would be a boolean, a null, a number or a time. Either sort of quote will do.
    ForType,
    /// Only [double quotes](double_quoted) can hold it.
    ForEscapes,
}

/// For a string on one line. `in_flow` is whether it stands inside brackets or braces.
///
/// ```
/// # use skewlab_api::yaml::{Quoting::*, quoting};
/// let texts = ["1Gi", "a,b", "a: b", "yes", "0644", "12:30", "a\tb"];
/// assert_eq!(texts.map(|text| quoting(text, false)), [Plain, Plain, ForSyntax, ForType, ForType, ForType, ForEscapes]);
/// assert_eq!(quoting("a,b", true), ForSyntax);
/// ```
pub fn quoting(text: &str, in_flow: bool) -> Quoting {
    if !text.chars().all(is_printable) {
        Quoting::ForEscapes
    } else if reads_as_another_type(text) {
        Quoting::ForType
    } else if reads_as_syntax(text) || (in_flow && text.contains([',', '[', ']', '{', '}', '?', ':'])) {
        Quoting::ForSyntax
    } else {
        Quoting::Plain
    }
}

/// Whether a character stands for itself outside double quotes.
pub fn is_printable(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Good for both JSON and YAML.
pub fn double_quoted(text: &str) -> String {
    let escape = |c| if is_printable(c) { c.to_string() } else { format!("\\u{:04X}", u32::from(c)) };
    Value::from(text).to_string().chars().map(escape).collect()
}

pub fn single_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

fn reads_as_syntax(text: &str) -> bool {
    text.starts_with(|c| " #,[]{}&*!|>'\"%@`".contains(c))
        || ["- ", "? ", "---", "..."].iter().any(|start| text.starts_with(start))
        || matches!(text, "-" | "?")
        || text.ends_with([' ', ':'])
        || text.contains(": ")
        || text.contains(" #")
}

/// Whether YAML 1.1 would take it for a boolean, a null, a number or a time.
fn reads_as_another_type(text: &str) -> bool {
    const WORDS: [&str; 12] = ["", "~", "null", "y", "yes", "n", "no", "true", "false", "on", "off", "<<"];
    let bare = text.trim_start_matches(['+', '-']).replace('_', "").to_lowercase();
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let in_radix = |prefix, radix| bare.strip_prefix(prefix).is_some_and(|n| u64::from_str_radix(n, radix).is_ok());
    let date: Vec<_> = text.split(['T', 't', ' ']).next().unwrap_or("").split('-').collect();
    let is_word = |word: &&str| {
        text.eq_ignore_ascii_case(word) && (text == word.to_uppercase() || text.get(1..) == word.get(1..))
    };
    WORDS.iter().any(is_word)
        || [".inf", ".nan"].contains(&bare.as_str())
        || (bare.starts_with(|c: char| c.is_ascii_digit() || c == '.') && bare.parse().is_ok_and(f64::is_finite))
        || in_radix("0x", 16)
        || in_radix("0o", 8)
        || in_radix("0b", 2)
        || (bare.contains(':') && bare.split([':', '.']).all(is_digits) && bare.split(':').skip(1).all(|p| p.len() < 3))
        || (date.len() == 3 && date[0].len() == 4 && date.iter().all(|part| is_digits(part)))
}
