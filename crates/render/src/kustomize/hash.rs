//! The suffix that a generated object's name gets from its content.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::tree::Node;

pub(super) fn suffix(object: &Node) -> String {
    let field = |key| object.get(key).map_or(json!(""), Node::value);
    // The name is hashed as empty, whatever it is.
    let mut content = json!({"data": field("data"), "kind": field("kind"), "name": ""});
    let is_secret = object.text_at("kind") == "Secret";
    let extra = if is_secret { "stringData" } else { "binaryData" };
    if object.get(extra).is_some_and(Node::is_map) {
        content[extra] = field(extra);
    }
    if is_secret {
        content["type"] = field("type");
    }
    content.sort_all_objects();
    let digest = Sha256::digest(go_escaped(&content.to_string()));
    // Hexadecimal, without the digits that could spell a word.
    let digit = |nibble: u8| char::from(b"gh2k456789mbcdtf"[usize::from(nibble)]);
    digest[..5].iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}

/// JSON as Go writes it, which is safe inside HTML.
pub(super) fn go_escaped(json: &str) -> String {
    let escape = |text: String, c: char| text.replace(c, &format!("\\u{:04x}", u32::from(c)));
    ['<', '>', '&', '\u{2028}', '\u{2029}'].into_iter().fold(json.to_owned(), escape)
}
