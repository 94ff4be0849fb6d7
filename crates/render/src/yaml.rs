//! Writes YAML byte for byte as Go's libraries do, since charts hash it and put it in strings.

use std::cmp::Ordering;
use std::fmt::Write;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value;
use skewlab_manifest::printed;

/// A line is folded at the first space past this column.
const WIDTH: usize = 80;
/// A longer key is written after a `?`.
const LONGEST_KEY: usize = 128;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// That of `sigs.k8s.io/yaml`: a list stands under its key, and long lines are folded.
    Kubernetes,
    /// That of `toYamlPretty`: lists are indented, and nothing is folded.
    Pretty,
}

#[derive(Clone, Copy)]
pub(crate) enum Step<'v> {
    Key(&'v str),
    Index(usize),
}

/// As `sigs.k8s.io/yaml` writes a value, with a final line break.
pub fn to_yaml(value: &Value) -> String {
    write(value, Layout::Kubernetes, &mut |_, _| {})
}

/// Tells `on_leaf` the path and the lines of each scalar, empty list and empty map.
pub(crate) fn write(value: &Value, layout: Layout, on_leaf: &mut dyn FnMut(&[Step], Range<usize>)) -> String {
    let mut writer = Writer { text: String::new(), line: 0, column: 0, layout, path: Vec::new(), on_leaf };
    if is_leaf(value) {
        writer.leaf(value, 2);
    } else {
        writer.collection(value, 0);
    }
    writer.start_line(0);
    writer.text
}

/// The shortest digits that give the number back, as Go's `%g` has them.
pub(crate) fn shortest_float(number: f64) -> String {
    if !number.is_finite() {
        return if number.is_nan() {
            "NaN"
        } else if number > 0.0 {
            "+Inf"
        } else {
            "-Inf"
        }
        .into();
    }
    if number == 0.0 || (1e-4..1e6).contains(&number.abs()) {
        return number.to_string();
    }
    with_long_exponent(&format!("{number:e}"))
}

/// Rust's `1e6` as Go's `1e+06`.
pub(crate) fn with_long_exponent(number: &str) -> String {
    let Some((digits, exponent)) = number.split_once('e') else { return number.into() };
    format!("{digits}e{:+03}", exponent.parse().unwrap_or(0))
}

fn is_leaf(value: &Value) -> bool {
    value.as_array().is_none_or(Vec::is_empty) && value.as_object().is_none_or(|entries| entries.is_empty())
}

struct Writer<'v, 'f> {
    text: String,
    line: usize,
    column: usize,
    layout: Layout,
    path: Vec<Step<'v>>,
    on_leaf: &'f mut dyn FnMut(&[Step], Range<usize>),
}

impl<'v> Writer<'v, '_> {
    fn put(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += text.chars().count();
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        (self.line, self.column) = (self.line + 1, 0);
    }

    fn start_line(&mut self, indent: usize) {
        if self.column > 0 {
            self.break_line();
        }
        self.text.extend(std::iter::repeat_n(' ', indent));
        self.column = indent;
    }

    /// The first item or entry goes where the writer stands.
    fn collection(&mut self, value: &'v Value, indent: usize) {
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            if index > 0 {
                self.start_line(indent);
            }
            self.path.push(Step::Index(index));
            self.after_mark("- ", item, indent);
            self.path.pop();
        }
        let mut entries = Vec::from_iter(value.as_object().into_iter().flatten());
        sort_keys(&mut entries, self.layout);
        for (index, (key, value)) in entries.into_iter().enumerate() {
            if index > 0 {
                self.start_line(indent);
            }
            self.path.push(Step::Key(key));
            self.entry(key, value, indent);
            self.path.pop();
        }
    }

    fn after_mark(&mut self, mark: &str, value: &'v Value, indent: usize) {
        self.put(mark);
        if is_leaf(value) { self.leaf(value, indent + 2) } else { self.collection(value, indent + 2) }
    }

    fn entry(&mut self, key: &str, value: &'v Value, indent: usize) {
        if key.len() > LONGEST_KEY || key.contains('\n') {
            self.put("? ");
            self.string(key, indent + 2, true);
            self.start_line(indent);
            return self.after_mark(": ", value, indent);
        }
        self.string(key, indent, false);
        if is_leaf(value) {
            return self.after_mark(": ", value, indent);
        }
        self.put(":");
        let indent = if value.is_array() && self.layout == Layout::Kubernetes { indent } else { indent + 2 };
        self.start_line(indent);
        self.collection(value, indent);
    }

    fn leaf(&mut self, value: &Value, indent: usize) {
        let first = self.line;
        match value {
            Value::String(text) => self.string(text, indent, true),
            Value::Number(number) if number.is_f64() => self.put(&shortest_float(number.as_f64().unwrap_or(0.0))),
            other => self.put(&other.to_string()),
        }
        (self.on_leaf)(&self.path, first..self.line + usize::from(self.column > 0));
    }

    fn string(&mut self, text: &str, indent: usize, may_fold: bool) {
        let fold = (may_fold && self.layout == Layout::Kubernetes).then_some(indent);
        let is_block = text.contains('\n');
        let takes_tabs = is_block && self.layout == Layout::Pretty;
        let needs_escapes = !text.chars().all(|c| is_printable(c) || c == '\n' || (c == '\t' && takes_tabs));
        if is_block && !needs_escapes && !text.ends_with(' ') && !text.contains(" \n") {
            self.block(text, indent);
        } else if is_block || needs_escapes || has_another_type(text) {
            self.put("\"");
            self.folded(&escaped(text), fold, true);
            self.put("\"");
        } else if is_syntax(text) {
            self.put("'");
            self.folded(&text.replace('\'', "''"), fold, false);
            self.put("'");
        } else {
            self.folded(text, fold, false);
        }
    }

    /// Breaks at a space that follows none. Only in double quotes may another follow it, which is then escaped.
    fn folded(&mut self, text: &str, indent: Option<usize>, can_escape: bool) {
        let Some(indent) = indent.filter(|_| self.column + text.len() > WIDTH) else { return self.put(text) };
        let mut words = text.split(' ').peekable();
        let mut previous = words.next().unwrap_or_default();
        self.put(previous);
        while let Some(word) = words.next() {
            let fits_a_break = !word.is_empty() || (can_escape && words.peek().is_some());
            if self.column > WIDTH && !previous.is_empty() && fits_a_break {
                self.start_line(indent);
                self.put(if word.is_empty() { "\\" } else { "" });
            } else {
                self.put(" ");
            }
            self.put(word);
            previous = word;
        }
    }

    fn block(&mut self, text: &str, indent: usize) {
        self.put(if text.starts_with([' ', '\n']) { "|2" } else { "|" });
        if !text.ends_with('\n') {
            self.put("-");
        } else if text == "\n" || text.ends_with("\n\n") {
            self.put("+");
        }
        for line in text.split('\n') {
            self.break_line();
            if !line.is_empty() {
                self.start_line(indent);
                self.put(line);
            }
        }
    }
}

fn is_printable(c: char) -> bool {
    skewlab_api::yaml::is_printable(c) && c <= '\u{ffff}'
}

fn escaped(text: &str) -> String {
    const SHORT: &str = "\0\x07\x08\t\n\x0b\x0c\r\x1b\"\\\u{85}\u{2028}\u{2029}";
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if is_printable(c) && !matches!(c, '"' | '\\') {
            out.push(c);
            continue;
        }
        _ = match (SHORT.chars().zip("0abtnvfre\"\\NLP".chars()).find(|(long, _)| *long == c), u32::from(c)) {
            (Some((_, short)), _) => write!(out, "\\{short}"),
            (_, code @ ..=0xff) => write!(out, "\\x{code:02X}"),
            (_, code @ ..=0xffff) => write!(out, "\\u{code:04X}"),
            (_, code) => write!(out, "\\U{code:08X}"),
        };
    }
    out
}

fn has_another_type(text: &str) -> bool {
    static TIME_OR_INFINITY: LazyLock<Regex> = LazyLock::new(|| {
        let date = r"\d{4}-(0?[1-9]|1[0-2])-(0?[1-9]|[12]\d|3[01])";
        let clock = r"\d\d?:\d\d?:\d\d?([.,]\d+)?";
        let base_60 = r"[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?";
        let special = r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)";
        Regex::new(&format!(r"^({date}([Tt]{clock}(Z|[-+]\d\d:\d\d)| {clock})?|{base_60}|{special})$"))
            .expect("the pattern is valid")
    });
    !printed::is_string(text)
        || (text.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) && TIME_OR_INFINITY.is_match(text))
}

fn is_syntax(text: &str) -> bool {
    use skewlab_api::yaml::{Quoting, quoting};
    // A letter at the end keeps `quoting` from judging the type, which is already known.
    text.ends_with([' ', ':']) || matches!(text, "-" | "?") || quoting(&format!("{text}z"), false) == Quoting::ForSyntax
}

/// Go's order is not a total one, on which the standard sort may panic.
fn sort_keys(entries: &mut Vec<(&String, &Value)>, layout: Layout) {
    for entry in std::mem::take(entries) {
        let at = entries.partition_point(|(key, _)| key_order(key, entry.0, layout).is_le());
        entries.insert(at, entry);
    }
}

/// Letters come after all else, and runs of digits are compared as numbers.
fn key_order(a: &str, b: &str, layout: Layout) -> Ordering {
    let Some(((at, x), y)) = a.char_indices().zip(b.chars()).find(|((_, x), y)| x != y) else {
        return a.len().cmp(&b.len());
    };
    let shared_digits = &a[a[..at].trim_end_matches(|c: char| c.is_ascii_digit()).len()..at];
    match (x.is_alphabetic(), y.is_alphabetic()) {
        (true, true) => x.cmp(&y),
        (false, false) => {
            let carry = i64::from((x == '0' || y == '0') && shared_digits.contains(|c| c != '0'));
            let number = |text: &str| {
                let digits = text[at..].bytes().take_while(u8::is_ascii_digit);
                digits.fold((carry, 0), |(sum, length), digit| {
                    (sum.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')), length + 1)
                })
            };
            number(a).cmp(&number(b)).then(x.cmp(&y))
        }
        (left, right) if layout == Layout::Pretty && !shared_digits.is_empty() => right.cmp(&left),
        (left, right) => left.cmp(&right),
    }
}
