//! A document that is no object, as while it is being typed. Nothing says which of its values are read.

use std::ops::Range;

use skewlab_api::schema::{self, catalogue::BUILT_IN};

use super::redactor::Redactor;
use crate::text;

/// Keeps each line's indentation, and a key that Kubernetes knows. The rest of the line becomes one placeholder.
pub(super) fn outline(redactor: &mut Redactor, text: &str, range: Range<usize>) -> String {
    let mut kept = String::new();
    for line in text::lines(text, range) {
        let ending = &text[line.start + line.text.len()..line.next];
        if !line.is_code() {
            if line.content().is_empty() || redactor.keeps_comment(line.content()) {
                kept.extend([line.text, ending]);
            }
            continue;
        }
        let content = line.text.trim_start_matches(|c: char| c.is_whitespace() || c == '-');
        let value = match content.split_once(':') {
            Some((key, value)) if schema::is_field_name(key) => value.trim_start(),
            _ => content,
        };
        let word = value.trim_end();
        let is_own_word = BUILT_IN.iter().any(|each| each.kind == word || each.api_version == word);
        let start = &line.text[..line.text.len() - value.len()];
        kept.extend([start, &redactor.placeholders.unless(is_own_word, word), ending]);
    }
    kept
}
