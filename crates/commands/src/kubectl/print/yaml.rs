//! YAML as kubectl writes it. A general library would leave `yes` and `on` unquoted, which kubectl reads as booleans.

use serde_json::Value;
use skewlab_api::{
    sorting::Sort,
    yaml::{Quoting, double_quoted, is_printable, quoting, single_quoted},
};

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

fn fits_a_block(text: &str) -> bool {
    text.contains('\n')
        && !text.trim().is_empty()
        && !text.contains(|c| c != '\n' && !is_printable(c))
        && !text.split('\n').any(|line| line.ends_with(' '))
}

fn scalar(text: &str) -> String {
    match quoting(text, false) {
        Quoting::Plain => text.to_owned(),
        Quoting::ForSyntax => single_quoted(text),
        Quoting::ForType | Quoting::ForEscapes => double_quoted(text),
    }
}
