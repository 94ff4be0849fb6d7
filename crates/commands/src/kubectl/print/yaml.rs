//! YAML as kubectl writes it. A general library would leave `yes` and `on` unquoted, which kubectl reads as booleans.

use serde_json::Value;
use skewlab_api::sorting::Sort;

/// Long text goes on at the first space past this column.
const WIDTH: usize = 80;

/// As `kubectl get -o yaml` prints it.
///
/// ```
/// # use {serde_json::json, skewlab_commands::to_yaml};
/// let value = json!({"cpu": "2", "memory": "1Gi", "spot": "yes", "zones": ["a: b"]});
/// assert_eq!(to_yaml(&value), "cpu: \"2\"\nmemory: 1Gi\nspot: \"yes\"\nzones:\n- 'a: b'\n");
/// ```
pub fn to_yaml(value: &Value) -> String {
    let mut out = String::new();
    write(&mut out, value, 0);
    out
}

/// Writes from where the line stands to the end of the value's last line; further lines start at `indent`.
fn write(out: &mut String, value: &Value, indent: usize) {
    let start_line = |out: &mut String, indent| {
        if out.ends_with('\n') {
            out.push_str(&" ".repeat(indent));
        }
    };
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.order_by_key(|(key, _)| key_order(key));
            for (key, field) in fields {
                start_line(out, indent);
                out.push_str(&scalar(key));
                let (after_key, inner) = match field {
                    Value::Array(items) if !items.is_empty() => (":\n", indent),
                    Value::Object(fields) if !fields.is_empty() => (":\n", indent + 2),
                    _ => (": ", indent + 2),
                };
                out.push_str(after_key);
                write(out, field, inner);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for item in items {
                start_line(out, indent);
                out.push_str("- ");
                write(out, item, indent + 2);
            }
        }
        Value::String(text) if fits_a_block(text) => {
            out.push('|');
            out.extend(text.starts_with([' ', '\n']).then_some('2'));
            out.extend(if text.ends_with("\n\n") { Some('+') } else { (!text.ends_with('\n')).then_some('-') });
            out.push('\n');
            for line in text.lines() {
                start_line(out, if line.is_empty() { 0 } else { indent.max(2) });
                out.extend([line, "\n"]);
            }
        }
        Value::String(text) => fold(out, &scalar(text), indent.max(2)),
        other => out.push_str(&format!("{other}\n")),
    }
}

/// Numbers sort by value, and they and punctuation come before letters.
fn key_order(key: &str) -> Vec<(bool, u64, char)> {
    let chars: Vec<char> = key.chars().collect();
    let runs = chars.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (run[0].is_alphabetic(), String::from_iter(run).parse().unwrap_or(0), run[0])).collect()
}

fn fold(out: &mut String, scalar: &str, indent: usize) {
    let mut column = out.rsplit('\n').next().map_or(0, |line| line.chars().count());
    let chars: Vec<char> = scalar.chars().collect();
    for (at, &c) in chars.iter().enumerate() {
        let is_lone_space =
            c == ' ' && (2..chars.len() - 2).contains(&at) && chars[at - 1] != ' ' && chars[at + 1] != ' ';
        if is_lone_space && column > WIDTH {
            out.push_str(&format!("\n{}", " ".repeat(indent)));
            column = indent;
        } else {
            out.push(c);
            column += 1;
        }
    }
    out.push('\n');
}

fn needs_escape(c: char) -> bool {
    c.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c)
}

fn fits_a_block(text: &str) -> bool {
    text.contains('\n')
        && !text.trim().is_empty()
        && !text.contains(|c| c != '\n' && needs_escape(c))
        && !text.split('\n').any(|line| line.ends_with(' '))
}

fn scalar(text: &str) -> String {
    if text.contains(needs_escape) || reads_as_another_type(text) {
        let json = Value::from(text).to_string();
        let escape = |c| if needs_escape(c) { format!("\\u{:04X}", u32::from(c)) } else { c.to_string() };
        json.chars().map(escape).collect()
    } else if reads_as_syntax(text) {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        text.to_owned()
    }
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
