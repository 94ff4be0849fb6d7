//! Hints that follow from the offending text itself, whatever field it is in.

use serde_json::Value;

use super::Problem;
use crate::{FieldPath, Segment};

/// Names the first character in `text` that only looks like ASCII, as left by a web page, a chat or an input method.
pub fn stray_character(text: &str) -> Option<(usize, String)> {
    text.char_indices().find_map(|(offset, c)| {
        let code = u32::from(c);
        let hint = match c {
            '\u{a0}' | '\u{202f}' => format!(
                "There is a no-break space (U+{code:04X}) here, as left by copying from a web page. \
                Replace each with an ordinary space."
            ),
            '\u{2000}'..='\u{200a}' | '\u{3000}' => {
                format!(
                    "There is a wide or typographic space (U+{code:04X}) here. Replace each with an ordinary space."
                )
            }
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => {
                format!("There is an invisible character (U+{code:04X}) here. Delete it, or type the line again.")
            }
            '“' | '”' | '„' | '‘' | '’' => {
                format!("`{c}` is a curly quote, which counts as text. Use a straight quote.")
            }
            '\u{2010}'..='\u{2015}' | '\u{2212}' => format!("`{c}` is a typographic dash. Use the ASCII hyphen `-`."),
            '\u{ff01}'..='\u{ff5e}' => {
                let ascii = char::from_u32(code - 0xfee0)?;
                let space = if ascii == ':' { " and a space" } else { "" };
                format!("`{c}` is a full-width character. Use the ASCII `{ascii}`{space}.")
            }
            _ => return None,
        };
        Some((offset, hint))
    })
}

/// Says why a text looks unfinished or damaged, if it does.
pub(super) fn about_text(text: &str) -> Option<String> {
    let hint = if text.contains("{{") {
        "This is a template that has not been rendered. Give the chart's folder."
    } else if text.contains('$') {
        "This is a variable that nothing has filled in. Replace it with its value."
    } else if text.contains('<') && text.contains('>') || text == "..." || text == "…" {
        "This is a placeholder. Replace it with your own value."
    } else if text.contains(" - ") {
        "A list item seems to have run into this value. Check the indentation of the next line."
    } else {
        return stray_character(text).map(|(_, hint)| hint);
    };
    Some(hint.into())
}

/// The hint for a fault whose rule has nothing better to say.
pub(super) fn general(problem: &Problem, path: &FieldPath) -> String {
    let last_field = path.segments().iter().rev().find_map(|segment| match segment {
        Segment::Field(name) => Some(name.as_str()),
        Segment::Index(_) => None,
    });
    let field = last_field.unwrap_or("this");
    if let Problem::Invalid(Value::String(text)) | Problem::NotFound(Value::String(text)) = problem
        && let Some(hint) = about_text(text)
    {
        return hint;
    }
    match problem {
        Problem::Required => format!("Give `{field}` a value here. If it has one, check its indentation."),
        Problem::Duplicate(_) => "Each may appear only once. Change or remove one of the two.".into(),
        Problem::Forbidden | Problem::UnknownField => format!("Remove `{field}`, or change what rules it out."),
        Problem::TooLong => format!("Shorten `{field}`."),
        Problem::NotFound(_) => "Declare it, or correct the name.".into(),
        _ => format!("Change `{field}`: the API server would refuse this value."),
    }
}
