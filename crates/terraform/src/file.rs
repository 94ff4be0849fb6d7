//! A file's text, for errors to quote.

use std::ops::Range;

#[derive(Debug, Default)]
pub(crate) struct File {
    pub name: String,
    pub text: String,
    pub is_built_in: bool,
    /// Where each top-level block lies, and its header.
    pub blocks: Vec<(Range<usize>, String)>,
}

impl File {
    pub fn header_around(&self, offset: usize) -> Option<String> {
        self.blocks.iter().find(|(range, _)| range.contains(&offset)).map(|(_, header)| header.clone())
    }
}
