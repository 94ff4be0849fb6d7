//! Splits a line into words as a POSIX shell does, and refuses what only a shell could run.

use std::{iter::Peekable, str::Chars};

use crate::ParseError;

/// Writes a word so that a shell, and [`parse`](super::parse), read it back as it is.
///
/// ```
/// # use skewlab_commands::quote;
/// assert_eq!(quote("node-a"), "node-a");
/// assert_eq!(quote("it's $HOME"), r"'it'\''s $HOME'");
/// ```
pub fn quote(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:=,@%+".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

pub(crate) fn split(line: &str) -> Result<Vec<String>, ParseError> {
    let line = line.trim_start();
    let mut chars = line.strip_prefix("$ ").unwrap_or(line).chars().peekable();
    let (mut words, mut word) = (Vec::new(), None::<String>);
    let mut has_ended = false;
    while let Some(c) = chars.next() {
        match c {
            _ if c.is_whitespace() => {
                words.extend(word.take());
                has_ended |= c == '\n' && !words.is_empty();
            }
            '#' if word.is_none() => while chars.next_if(|&c| c != '\n').is_some() {},
            _ if has_ended => return Err(several_commands()),
            '\\' => {
                chars.next_if_eq(&'\r');
                match chars.next() {
                    None | Some('\n') => {}
                    // YAML folds a continued line into a backslash and a space.
                    Some(' ') if word.is_none() => {}
                    Some(escaped) => word.get_or_insert_default().push(escaped),
                }
            }
            '\'' | '"' => read_quoted(c, &mut chars, word.get_or_insert_default())?,
            _ => {
                refuse_expansion(c, &mut chars)?;
                refuse_operator(c, &mut chars)?;
                word.get_or_insert_default().push(c);
            }
        }
    }
    words.extend(word);
    Ok(words)
}

fn read_quoted(mark: char, chars: &mut Peekable<Chars>, word: &mut String) -> Result<(), ParseError> {
    while let Some(c) = chars.next() {
        match c {
            _ if c == mark => return Ok(()),
            _ if mark == '\'' => word.push(c),
            '\\' => word.extend(chars.next_if(|c| "\"\\$`\n".contains(*c)).or(Some(c)).filter(|&c| c != '\n')),
            _ => {
                refuse_expansion(c, chars)?;
                word.push(c);
            }
        }
    }
    Err(ParseError::new(format!("the quote {mark} is never closed")))
}

fn refuse_expansion(c: char, rest: &mut Peekable<Chars>) -> Result<(), ParseError> {
    let starts_name = rest.peek().is_some_and(|&c| c.is_ascii_alphabetic() || "_({".contains(c));
    if c == '`' || (c == '$' && starts_name) {
        return Err(ParseError::new("shell variables and substitutions are not supported")
            .with_hint("write the value itself, or select with -l; for a literal $, use single quotes"));
    }
    Ok(())
}

fn refuse_operator(c: char, rest: &mut Peekable<Chars>) -> Result<(), ParseError> {
    let (message, hint) = match (c, rest.peek().copied()) {
        (';' | '&', _) | ('|', Some('|')) => return Err(several_commands()),
        ('|', _) => {
            let hint = match rest.collect::<String>().split_whitespace().next() {
                Some("grep" | "egrep") => "filter with -l or --field-selector, or pick fields with -o jsonpath",
                Some("sort") => "order the rows with --sort-by",
                _ => "pick fields with -o jsonpath='{.items[*].metadata.name}' or -o custom-columns",
            };
            ("pipes are not supported", hint)
        }
        ('<', Some(next)) if next.is_alphabetic() => {
            ("this looks like a <placeholder>", "put a real name in its place")
        }
        ('<' | '>', _) => {
            ("redirection is not supported", "put manifests under the scenario's spec.files and name them with -f")
        }
        ('‘' | '’' | '“' | '”', _) => ("the line has curly quotes", "retype them as ' or \""),
        ('–' | '—', _) => ("the line has a typographic dash", "retype it as - or --"),
        _ => return Ok(()),
    };
    Err(ParseError::new(message).with_hint(hint))
}

fn several_commands() -> ParseError {
    ParseError::new("a step is one command").with_hint("write each command as a step of its own")
}
