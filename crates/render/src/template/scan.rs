//! The tokens inside an action, and Go's literals.

use std::rc::Rc;

use super::bytes::from_bytes;
use super::value::{Data, Value};

pub(super) const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    /// `}}`, with its `-` if it has one.
    Close,
    Word,
    Field,
    Variable,
    Dot,
    Number,
    String,
    Character,
    Declare,
    /// Any other printable character.
    Mark(char),
}

/// The first token of a text that starts with no space, and its length.
pub(super) fn token(text: &str, follows_space: bool) -> Result<(Token, usize), String> {
    let mut characters = text.chars();
    let (first, second) = (characters.next().ok_or("unclosed action")?, characters.next());
    Ok(match first {
        '}' if second == Some('}') => (Token::Close, 2),
        '-' if follows_space && text.starts_with("-}}") => (Token::Close, 3),
        ':' if second == Some('=') => (Token::Declare, 2),
        ':' => return Err("expected :=".into()),
        '"' => (Token::String, quoted(text).ok_or("unterminated quoted string")?),
        '\'' => (Token::Character, quoted(text).ok_or("unterminated character constant")?),
        '`' => (Token::String, text[1..].find('`').ok_or("unterminated raw quoted string")? + 2),
        '$' => (Token::Variable, name(text, 1)?),
        '.' if !second.is_some_and(|c| c.is_ascii_digit()) => match name(text, 1)? {
            1 => (Token::Dot, 1),
            length => (Token::Field, length),
        },
        '0'..='9' | '.' | '+' | '-' => (Token::Number, number_length(text)),
        _ if is_in_name(first) => (Token::Word, name(text, 0)?),
        _ if first.is_ascii_graphic() => (Token::Mark(first), 1),
        _ => return Err(format!("unrecognized character in action: {}", code_point(first))),
    })
}

fn is_in_name(c: char) -> bool {
    c == '_' || c.is_alphanumeric()
}

pub(super) fn code_point(c: char) -> String {
    let code = format!("U+{:04X}", u32::from(c));
    if super::format::is_printable(c) { format!("{code} '{c}'") } else { code }
}

fn name(text: &str, start: usize) -> Result<usize, String> {
    let rest = text[start..].trim_start_matches(is_in_name);
    match rest.chars().next() {
        Some(c) if !SPACE.contains(&c) && !".,|:()".contains(c) && !rest.starts_with("}}") => {
            Err(format!("bad character {}", code_point(c)))
        }
        _ => Ok(text.len() - rest.len()),
    }
}

fn quoted(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    while *bytes.get(at).filter(|byte| **byte != b'\n')? != bytes[0] {
        at += if bytes[at] == b'\\' && bytes.get(at + 1) != Some(&b'\n') { 2 } else { 1 };
    }
    Some(at + 1)
}

fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let goes_on = |at: &usize| match bytes[*at] {
        b'+' | b'-' => matches!(bytes[at - 1], b'e' | b'E' | b'p' | b'P'),
        byte => byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.'),
    };
    (1..bytes.len()).take_while(goes_on).count() + 1
}

/// Follows `strconv.ParseInt` with base 0, so `010` is 8.
pub(super) fn integer(text: &str) -> Option<i64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.get(..2).map(str::to_ascii_lowercase).as_deref() {
        Some("0x") => (16, &unsigned[2..]),
        Some("0o") => (8, &unsigned[2..]),
        Some("0b") => (2, &unsigned[2..]),
        _ => (if unsigned.starts_with('0') { 8 } else { 10 }, unsigned),
    };
    let is_misspelt = unsigned.starts_with('_') || digits.ends_with('_') || digits.contains("__");
    if is_misspelt || digits.starts_with(['+', '-']) {
        return None;
    }
    let size = i128::from_str_radix(&digits.replace('_', ""), radix).ok()?;
    i64::try_from(if text.starts_with('-') { -size } else { size }).ok()
}

/// `1.5`, `1e3`, or `0x1.8p10` with its power of two.
fn float(text: &str) -> Option<f64> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let Some((digits, power)) = text.split_once('p').filter(|_| text.contains("0x")) else {
        return text.parse().ok().filter(|_| text.contains(['.', 'e']));
    };
    let places = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
    Some(
        integer(&digits.replacen('.', "", 1))? as f64
            * 2_f64.powi(power.parse::<i32>().ok()?.saturating_sub(4 * places)),
    )
}

pub(super) fn constant(token: Token, text: &str) -> Result<Value, String> {
    let invalid = || "invalid syntax".to_owned();
    match token {
        Token::String => Ok(string(text).ok_or_else(invalid)?.into()),
        Token::Character => match Vec::from_iter(string(text).ok_or_else(invalid)?.chars())[..] {
            [c] => Ok(Data::Int(u32::from(c).into()).into()),
            _ => Err(format!("malformed character constant: {text}")),
        },
        _ => {
            let number = integer(text).map(Data::Int).or_else(|| float(text).map(Data::Float));
            number.map(Value::from).ok_or_else(|| format!("bad number syntax: {text:?}"))
        }
    }
}

/// The value of a literal, given with its quotes.
pub(super) fn string(literal: &str) -> Option<Rc<str>> {
    let mut rest = &literal[1..literal.len() - 1];
    if literal.starts_with('`') {
        return Some(rest.replace('\r', "").into());
    }
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let code = |range: std::ops::Range<usize>, radix| u32::from_str_radix(escape.get(range)?, radix).ok();
        let length = match *escape.as_bytes().first()? {
            b'x' => 3,
            b'u' => 5,
            b'U' => 9,
            b'0'..=b'7' => 3,
            _ => 1,
        };
        match escape.as_bytes()[0] {
            b'x' => bytes.push(u8::try_from(code(1..3, 16)?).ok()?),
            b'0'..=b'7' => bytes.push(u8::try_from(code(0..3, 8)?).ok()?),
            b'u' | b'U' => bytes.extend(char::from_u32(code(1..length, 16)?)?.to_string().bytes()),
            quote if quote == literal.as_bytes()[0] => bytes.push(quote),
            letter => bytes.push(b"\x07\x08\x0c\n\r\t\x0b\\"[b"abfnrtv\\".iter().position(|known| *known == letter)?]),
        }
        rest = &escape[length..];
    }
    bytes.extend(rest.bytes());
    Some(from_bytes(&bytes).into())
}
