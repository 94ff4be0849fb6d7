//! One document's text, as a value or as an outline of positions.
//!
//! kubectl reads YAML with a port of libyaml, and so does this: a YAML 1.2 parser refuses files that kubectl takes,
//! such as a flow list whose closing bracket is not indented.

mod causes;
pub(crate) mod dump;
mod events;
mod json;
mod mistaken;
mod outline;
pub(crate) mod scalar;
pub(crate) mod tape;
pub(crate) mod written;
mod yaml;

use std::ops::Range;

use serde_json::Value;

pub(crate) use self::causes::damaged_indentation;
pub(crate) use self::json::is_json;
pub(crate) use self::mistaken::{mistaken, packed};
pub(crate) use self::outline::{Entry, Node, Shape, Style};

/// Why a document cannot be read. Offsets are those of the whole text.
#[derive(Clone, Debug)]
pub(crate) struct SyntaxError {
    pub range: Range<usize>,
    pub message: String,
    pub hint: String,
}

pub(crate) struct Parsed {
    pub value: Value,
    /// Whether some map has a key twice. The outline says where.
    pub repeats_a_key: bool,
}

/// How much more a text's aliases may add to it, in about bytes.
pub(crate) struct AliasBudget(usize);

impl AliasBudget {
    pub fn of(text: &str) -> Self {
        Self(text.len().saturating_mul(crate::limits::ALIAS_GROWTH))
    }

    fn spend(&mut self, size: usize, alias: &Range<usize>) -> Result<(), SyntaxError> {
        self.0 = self.0.checked_sub(size).ok_or_else(|| SyntaxError {
            range: alias.clone(),
            message: format!(
                "aliases expand the text past the limit of {} times its size",
                crate::limits::ALIAS_GROWTH
            ),
            hint: "Write some of the repeated values out in full.".into(),
        })?;
        Ok(())
    }
}

/// Reads a document as kubectl does: as JSON if it is that, and otherwise as YAML 1.1.
pub(crate) fn parse(text: &str, document: Range<usize>, budget: &mut AliasBudget) -> Result<Parsed, SyntaxError> {
    json::value(text, document.clone()).map_or_else(|| yaml::value(text, document, budget), Ok)
}

/// Finds where each part of a document is.
pub(crate) fn outline(text: &str, document: Range<usize>) -> Result<Node, SyntaxError> {
    json::outline(text, document.clone()).map_or_else(|| outline::of_yaml(text, document), Ok)
}
