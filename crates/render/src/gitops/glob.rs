//! Patterns for names.

use regex_lite::Regex;

/// `*` stands for `any`, which is a regular expression for one character, and `**` for anything at all.
pub(super) fn glob(pattern: &str, any: &str) -> Option<Regex> {
    let (mut regex, mut characters, mut is_in_braces) = (String::from("(?s)^"), pattern.chars().peekable(), false);
    while let Some(c) = characters.next() {
        is_in_braces = c == '{' || is_in_braces && c != '}';
        regex += &match c {
            '*' if characters.next_if_eq(&'*').is_some() => {
                if characters.next_if_eq(&'/').is_some() { "(?:.*/)?" } else { ".*" }.into()
            }
            '*' => format!("{any}*"),
            '?' => any.into(),
            '{' => "(?:".into(),
            '}' => ")".into(),
            ',' if is_in_braces => "|".into(),
            '[' if characters.next_if_eq(&'!').is_some() => "[^".into(),
            '[' | ']' | '-' => c.into(),
            other => regex_lite::escape(other.encode_utf8(&mut [0; 4])),
        };
    }
    Regex::new(&(regex + "$")).ok()
}
