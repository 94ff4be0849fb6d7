//! Go's `fmt`. Weigh a value before it comes here.

use std::fmt::Write;

use super::bytes::{stray_byte, to_bytes};
use super::failure::Outcome;
use super::functions::layout_time;
use super::meter::Meter;
use super::value::{Data, Value};
use crate::yaml::{shortest_float, with_long_exponent};

/// Go takes no larger width or precision.
const WIDEST: usize = 1_000_000;

#[derive(Clone, Copy, Default)]
struct Spec {
    verb: char,
    minus: bool,
    plus: bool,
    sharp: bool,
    space: bool,
    zero: bool,
    width: usize,
    precision: Option<usize>,
}

/// `%v`.
pub(super) fn plain(value: &Value) -> String {
    let mut text = String::new();
    Spec { verb: 'v', ..Spec::default() }.value(value, &mut text);
    text
}

/// As an action prints it, which follows a pointer and finds the methods of one.
pub(super) fn printed(value: &Value) -> String {
    match &value.data {
        Data::Absent | Data::Nil => "<no value>".into(),
        Data::Struct(fields) => {
            fields.field("normalizedVersion").map_or_else(|| plain(value).trim_start_matches('&').into(), plain)
        }
        _ => plain(value),
    }
}

/// Sprig's `toString`.
pub(super) fn string(value: &Value) -> String {
    if let Data::Str(text) | Data::Bytes(text) = &value.data { (**text).into() } else { plain(value) }
}

/// `fmt.Sprint`, which puts a space between two operands unless one is a string.
pub(super) fn print(values: &[Value]) -> String {
    let mut text = String::new();
    for (index, value) in values.iter().enumerate() {
        if index > 0 && value.as_str().is_none() && values[index - 1].as_str().is_none() {
            text.push(' ');
        }
        text += &plain(value);
    }
    text
}

pub(super) fn is_printable(c: char) -> bool {
    let is_invisible = matches!(u32::from(c), 0xad | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f)
        || matches!(u32::from(c), 0xe000..=0xf8ff | 0xfeff | 0xfffe | 0xffff | 0xe0000..);
    c == ' ' || !(c.is_control() || c.is_whitespace() || is_invisible)
}

/// `%q`.
pub(super) fn quote(text: &str) -> String {
    quote_with(text, '"', false)
}

fn quote_with(text: &str, quote: char, ascii_only: bool) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push(quote);
    for c in text.chars() {
        if c != quote && c != '\\' && is_printable(c) && (c.is_ascii() || !ascii_only) {
            out.push(c);
            continue;
        }
        _ = match (stray_byte(c), u32::from(c)) {
            (Some(byte), _) => write!(out, "\\x{byte:02x}"),
            _ if c == quote || c == '\\' => write!(out, "\\{c}"),
            (_, code @ 7..=13) => write!(out, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
            (_, code @ ..=0x7f) => write!(out, "\\x{code:02x}"),
            (_, code @ ..=0xffff) => write!(out, "\\u{code:04x}"),
            (_, code) => write!(out, "\\U{code:08x}"),
        };
    }
    out.push(quote);
    out
}

/// `fmt.Sprintf`, with its remarks on what does not fit.
pub(super) fn printf(format: &str, values: &[Value], meter: &Meter) -> Outcome<String> {
    let mut reader = Verbs { rest: format, values, next: 0, is_reordered: false, has_bad_index: false };
    let mut text = String::new();
    while let Some((literal, rest)) = reader.rest.split_once('%') {
        text += literal;
        reader.rest = rest;
        let Some(spec) = reader.spec(&mut text) else { continue };
        match values.get(reader.next) {
            _ if spec.verb == '%' => text.push('%'),
            _ if reader.has_bad_index => _ = write!(text, "%!{}(BADINDEX)", spec.verb),
            None => _ = write!(text, "%!{}(MISSING)", spec.verb),
            Some(value) => {
                let padding = spec.width + spec.precision.unwrap_or(0);
                Meter::fits(text.len().saturating_add(meter.weigh(value)?.saturating_mul(1 + padding / 2)))?;
                spec.value(value, &mut text);
                reader.next += 1;
            }
        }
    }
    text += reader.rest;
    if !reader.is_reordered && reader.next < values.len() {
        let extra = Vec::from_iter(values[reader.next..].iter().map(typed));
        _ = write!(text, "%!(EXTRA {})", extra.join(", "));
    }
    Ok(text)
}

fn typed(value: &Value) -> String {
    if value.is_nil() { "<nil>".into() } else { format!("{}={}", value.type_name(), plain(value)) }
}

struct Verbs<'f> {
    rest: &'f str,
    values: &'f [Value],
    next: usize,
    is_reordered: bool,
    has_bad_index: bool,
}

impl Verbs<'_> {
    fn take(&mut self, c: char) -> bool {
        self.rest.strip_prefix(c).map(|rest| self.rest = rest).is_some()
    }

    /// Reads `[2]`.
    fn index(&mut self) {
        if let Some((number, rest)) = self.rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            (self.rest, self.is_reordered) = (rest, true);
            match number.parse::<usize>().ok().filter(|number| (1..=self.values.len()).contains(number)) {
                Some(number) => self.next = number - 1,
                None => self.has_bad_index = true,
            }
        }
    }

    /// Reads digits, or a `*` that takes them from an operand.
    fn amount(&mut self, complaint: &str, text: &mut String) -> Option<i64> {
        self.index();
        if self.take('*') {
            let amount = self.values.get(self.next).and_then(Value::as_int);
            let amount = amount.filter(|amount| amount.unsigned_abs() <= WIDEST as u64);
            self.next = (self.next + 1).min(self.values.len());
            *text += if amount.is_none() { complaint } else { "" };
            return amount;
        }
        let digits;
        (digits, self.rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        digits.parse().ok().filter(|amount| *amount <= WIDEST as i64)
    }

    fn spec(&mut self, text: &mut String) -> Option<Spec> {
        let flags;
        (flags, self.rest) = self.rest.split_at(self.rest.bytes().take_while(|byte| b"-+# 0".contains(byte)).count());
        self.has_bad_index = false;
        let width = self.amount("%!(BADWIDTH)", text).unwrap_or(0);
        let precision = self.take('.').then(|| self.amount("%!(BADPREC)", text).unwrap_or(0));
        self.index();
        let Some(verb) = self.rest.chars().next() else {
            *text += "%!(NOVERB)";
            return None;
        };
        self.take(verb);
        let [minus, plus, sharp, space, zero] = ['-', '+', '#', ' ', '0'].map(|flag| flags.contains(flag));
        let (minus, width) = (minus || width < 0, width.unsigned_abs() as usize);
        let precision = precision.and_then(|precision| usize::try_from(precision).ok());
        Some(Spec { verb, minus, plus: plus && verb != 'v', sharp, space, zero: zero && !minus, width, precision })
    }
}

impl Spec {
    fn pad(self, text: &str, out: &mut String) {
        let room = if self.width == 0 { 0 } else { self.width.saturating_sub(text.chars().count()) };
        let padding = if self.zero { "0" } else { " " }.repeat(room);
        out.extend(if self.minus { [text, &padding] } else { [&padding, text] });
    }

    fn is_go_syntax(self) -> bool {
        self.sharp && self.verb == 'v'
    }

    fn value(self, value: &Value, out: &mut String) {
        let text = match (&value.data, self.verb) {
            (_, 'T') => Some(value.type_name().to_owned()),
            (Data::Absent | Data::Nil, 'v') => Some("<nil>".into()),
            (Data::Bool(flag), 'v' | 't') => Some(flag.to_string()),
            (Data::Int(number) | Data::Int64(number), _) => self.integer(*number),
            (Data::Float(number), _) => self.float(*number),
            (Data::Str(text), 'v') if self.width == 0 && self.precision.is_none() && !self.sharp => {
                return *out += text;
            }
            (Data::Bytes(text), 'v' | 'd') => {
                Some(format!("[{}]", Vec::from_iter(to_bytes(text).iter().map(u8::to_string)).join(" ")))
            }
            (Data::Str(text) | Data::Bytes(text), _) => self.string(text),
            (Data::Time(time), _) => self.string(&layout_time(*time, "2006-01-02 15:04:05.999999999 -0700 MST")),
            (Data::List(_) | Data::Map(_) | Data::Struct(_), _) => return self.collection(value, out),
            _ => None,
        };
        match text {
            Some(text) => self.pad(&text, out),
            None => _ = write!(out, "%!{}({})", self.verb, typed(value)),
        }
    }

    fn collection(self, value: &Value, out: &mut String) {
        let (entries, open, close): (Vec<(Option<Value>, Value)>, _, _) = match &value.data {
            Data::List(list) => (list.iter().map(|item| (None, item.clone())).collect(), "[", "]"),
            Data::Map(map) => {
                (map.snapshot().into_iter().map(|(key, item)| (Some(key.into()), item)).collect(), "map[", "]")
            }
            Data::Struct(fields) => {
                if let Some(text) = fields.field("String") {
                    return self.value(text, out);
                }
                let open = if fields.type_name.starts_with('*') { "&{" } else { "{" };
                (fields.fields.iter().map(|(_, item)| (None, item.clone())).collect(), open, "}")
            }
            _ => return,
        };
        let go_open = format!("{}{{", value.type_name());
        let (open, between, close, nil) =
            if self.is_go_syntax() { (&*go_open, ", ", "}", "interface {}(nil)") } else { (open, " ", close, "<nil>") };
        *out += open;
        for (index, (key, item)) in entries.iter().enumerate() {
            *out += if index > 0 { between } else { "" };
            if let Some(key) = key {
                self.value(key, out);
                out.push(':');
            }
            if item.is_nil() { *out += nil } else { self.value(item, out) }
        }
        *out += close;
    }

    fn string(self, text: &str) -> Option<String> {
        let end = self.precision.and_then(|precision| text.char_indices().nth(precision));
        let text = end.map_or(text, |(end, _)| &text[..end]);
        Some(match self.verb {
            'v' if self.sharp => quote(text),
            'v' | 's' => text.into(),
            'q' if self.sharp && !text.contains(|c: char| c == '`' || (c.is_control() && c != '\t')) => {
                format!("`{text}`")
            }
            'q' => quote_with(text, '"', self.plus),
            'x' => data_encoding::HEXLOWER.encode(&to_bytes(text)),
            'X' => data_encoding::HEXUPPER.encode(&to_bytes(text)),
            _ => return None,
        })
    }

    /// Puts the sign before digits, and any zeros that fill the width between the two.
    fn signed(self, is_negative: bool, digits: &str) -> String {
        let sign =
            [(is_negative, "-"), (self.plus, "+"), (self.space, " ")].iter().find(|(has, _)| *has).map(|sign| sign.1);
        let sign = sign.unwrap_or_default();
        let zeros = if self.zero { self.width.saturating_sub(sign.len() + digits.len()) } else { 0 };
        [sign, &"0".repeat(zeros), digits].concat()
    }

    fn integer(self, number: i64) -> Option<String> {
        let size = number.unsigned_abs();
        let character = u32::try_from(number).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
        let (prefix, digits) = match self.verb {
            'v' | 'd' => ("", size.to_string()),
            'b' => ("0b", format!("{size:b}")),
            'o' => ("0", format!("{size:o}")),
            'x' => ("0x", format!("{size:x}")),
            'X' => ("0X", format!("{size:X}")),
            'c' => return Some(character.into()),
            'q' => return Some(quote_with(&character.to_string(), '\'', self.plus)),
            'U' => return Some(format!("U+{size:04X}")),
            _ => return None,
        };
        let zeros = "0".repeat(self.precision.unwrap_or(0).saturating_sub(digits.len()));
        Some(self.signed(number < 0, &[if self.sharp { prefix } else { "" }, &zeros, &digits].concat()))
    }

    fn float(self, number: f64) -> Option<String> {
        // Rust takes no larger precision, and a float has no more digits than this.
        let (size, precision) = (number.abs(), self.precision.map(|precision| precision.min(1100)));
        let digits = match (self.verb.to_ascii_lowercase(), precision) {
            ('v' | 'g' | 'e' | 'f', _) if !number.is_finite() => return Some(shortest_float(number)),
            ('v' | 'g', None) => shortest_float(size),
            ('v' | 'g', Some(figures)) => significant(size, figures.max(1)),
            ('e', _) => with_long_exponent(&format!("{size:.*e}", precision.unwrap_or(6))),
            ('f', _) => format!("{size:.*}", precision.unwrap_or(6)),
            _ => return None,
        };
        let digits = if self.verb.is_ascii_uppercase() { digits.to_ascii_uppercase() } else { digits };
        Some(self.signed(number.is_sign_negative(), &digits))
    }
}

/// `%.3g`.
fn significant(number: f64, figures: usize) -> String {
    let rounded: f64 = format!("{number:.*e}", figures - 1).parse().unwrap_or(number);
    let is_plain = rounded == 0.0 || (1e-4..10_f64.powi(figures.min(21) as i32)).contains(&rounded);
    if is_plain { rounded.to_string() } else { with_long_exponent(&format!("{rounded:e}")) }
}
