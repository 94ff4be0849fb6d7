//! Go's regular expressions and globs, in the syntax of the library that runs them.

use regex_lite::{Regex, RegexBuilder};

use super::failure::{Failure, Outcome};

/// Bytes of a compiled pattern.
const LARGEST: usize = 1 << 20;

pub(crate) fn regex(pattern: &str) -> Outcome<Regex> {
    RegexBuilder::new(&translate(pattern)?).size_limit(LARGEST).build().map_err(|error| match error.to_string() {
        cause if cause.contains("limit") || cause.contains("too much nesting") => {
            Failure::limit(format!("the regular expression `{pattern}` is past the limit on its size"))
        }
        cause => Failure::new(format!("error parsing regexp: {cause}: `{pattern}`")),
    })
}

/// At most about how many states a pattern has, each of which a search may visit for every character.
pub(super) fn states(pattern: &str) -> usize {
    let counts = pattern.split('{').skip(1).filter_map(|after| Some(after.split_once('}')?.0));
    let counts = counts.filter_map(|counts| counts.split(',').filter_map(|count| count.parse::<usize>().ok()).max());
    counts.fold(pattern.len() + 8, |states, count| states.saturating_mul(count.max(1))).min(LARGEST / 32)
}

/// Go takes a brace that repeats nothing, `[`, `&&` and `--` in a class, and `\<` as themselves.
fn translate(pattern: &str) -> Outcome<String> {
    let (mut out, mut rest) = (String::new(), pattern);
    // Where the items of the open class begin, in `out`.
    let mut class = None;
    while let Some(c) = rest.chars().next() {
        let mut taken = c.len_utf8();
        let after = &rest[taken..];
        match (c, class) {
            ('\\', _) => taken += escape(after, class.is_some(), &mut out)?,
            ('[', None) => {
                taken += usize::from(after.starts_with('^'));
                out += &rest[..taken];
                class = Some(out.len());
            }
            ('[', Some(_)) if after.starts_with(':') && after.contains(":]") => {
                taken = rest.find(":]").map_or(taken, |end| end + 2);
                out += &rest[..taken];
            }
            (']', Some(start)) if out.len() > start => {
                out.push(c);
                class = None;
            }
            ('-', Some(start)) if out.len() == start || is_after_set(&out) || after.starts_with(']') => out += "\\-",
            ('[' | ']' | '&' | '~', Some(_)) | ('}', None) => out.extend(['\\', c]),
            ('{', None) => match after.split_once('}').filter(|(counts, _)| is_repetition(counts)) {
                Some((counts, _)) => {
                    taken += counts.len() + 1;
                    out += &rest[..taken];
                }
                None => out += "\\{",
            },
            _ => out.push(c),
        }
        rest = &rest[taken..];
    }
    Ok(out)
}

/// Whether a hyphen that comes next cannot make a range.
fn is_after_set(class: &str) -> bool {
    let is_range = class.chars().rev().nth(1) == Some('-') && class.chars().rev().nth(2) != Some('\\');
    is_range || ["\\w", "\\d", "\\s", "\\W", "\\D", "\\S", ":]", "-"].iter().any(|end| class.ends_with(end))
}

fn is_repetition(counts: &str) -> bool {
    let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
    !least.is_empty() && least.bytes().chain(most.bytes()).all(|byte| byte.is_ascii_digit())
}

/// Translates what follows a backslash, and returns its length.
fn escape(after: &str, in_class: bool, out: &mut String) -> Outcome<usize> {
    let Some(c) = after.chars().next() else {
        return Err(Failure::new("error parsing regexp: trailing backslash at end of expression: ``"));
    };
    match c {
        'p' | 'P' => return Err(Failure::unsupported("Unicode classes such as \\pL in a regular expression")),
        'Q' if !in_class => {
            let (literal, _) = after[1..].split_once("\\E").unwrap_or((&after[1..], ""));
            *out += &regex_lite::escape(literal);
            return Ok((literal.len() + 3).min(after.len()));
        }
        'x' if after[1..].starts_with('{') => {
            let length = after.find('}').map_or(1, |end| end + 1);
            out.extend(["\\", &after[..length]]);
            return Ok(length);
        }
        '<' | '>' | '_' | ' ' => out.push(c),
        _ => out.extend(['\\', c]),
    }
    Ok(c.len_utf8())
}

/// A pattern for paths, with `*`, `**`, `?`, `[a-z]` and, if asked for, `{a,b}`.
pub(crate) fn glob(pattern: &str, has_braces: bool) -> Option<Regex> {
    let (mut out, mut characters, mut open) = (String::from("(?s)^"), pattern.chars().peekable(), 0);
    while let Some(c) = characters.next() {
        match c {
            '*' if characters.next_if_eq(&'*').is_some() => out += ".*",
            '*' => out += "[^/]*",
            '?' => out += "[^/]",
            '[' => {
                out += if characters.next_if_eq(if has_braces { &'!' } else { &'^' }).is_some() { "[^" } else { "[" };
                let items = characters.by_ref().take_while(|c| *c != ']');
                out.extend(items.map(|c| if c == '-' { "-".into() } else { regex_lite::escape(&c.to_string()) }));
                out.push(']');
            }
            '{' if has_braces => (out, open) = (out + "(?:", open + 1),
            ',' if open > 0 => out.push('|'),
            '}' if open > 0 => (out, open) = (out + ")", open - 1),
            '\\' => out += &regex_lite::escape(&characters.next()?.to_string()),
            _ => out += &regex_lite::escape(&c.to_string()),
        }
    }
    RegexBuilder::new(&(out + "$")).size_limit(LARGEST).build().ok()
}
