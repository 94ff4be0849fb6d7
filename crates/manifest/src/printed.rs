//! YAML that a template made: one value, and the lines that its parts are on. Lines count from 0.

use std::ops::Range;

use serde_json::Value;
use skewlab_api::{FieldPath, Segment};

use crate::layout::Layout;
use crate::syntax::{self, AliasBudget, Node, Shape, Style, SyntaxError};

/// Why a text cannot be read.
#[derive(Clone, Debug)]
pub struct Misread {
    pub line: usize,
    /// In the parser's words, which Helm shares.
    pub problem: String,
    pub hint: String,
}

/// Where a value is, with its key, and where those inside it are. An alias has nothing inside it.
#[derive(Clone, Debug, Default)]
pub struct Lines {
    pub range: Range<usize>,
    pub inside: Vec<(Segment, Lines)>,
}

/// Whether a word without quotes is a string, and not a number, a boolean or null.
pub fn is_string(word: &str) -> bool {
    syntax::scalar::resolve(word).is_none()
}

/// Reads the first document as Go's YAML library does. Unlike kubectl, that does not end the last line.
pub fn value(text: &str) -> Result<Value, Misread> {
    let Some(document) = first_document(text) else { return Ok(Value::Null) };
    let misread = |error: SyntaxError| Misread {
        line: text[..text.floor_char_boundary(error.range.start)].matches('\n').count(),
        problem: error.message.trim_start_matches("invalid YAML or JSON: ").to_owned(),
        hint: error.hint,
    };
    let mut value = syntax::parse(text, document.clone(), &mut AliasBudget::of(text)).map_err(misread)?.value;
    if document.end == text.len() && !text.ends_with('\n') && text.contains(['|', '>']) {
        let path = syntax::outline(text, document).ok().and_then(|root| open_block(&root, text));
        if let Some(Value::String(block)) = path.and_then(|path| path.get_mut(&mut value))
            && block.ends_with('\n')
        {
            block.pop();
        }
    }
    Ok(value)
}

/// The lines of the parts of [`value`].
pub fn lines(text: &str) -> Lines {
    let breaks = Vec::from_iter(text.match_indices('\n').map(|(offset, _)| offset));
    let root = first_document(text).and_then(|document| syntax::outline(text, document).ok());
    root.map_or_else(Lines::default, |root| lines_of(&root, root.range.start, &breaks))
}

/// Go's library stops without complaint at a line that is indented less than the first.
fn first_document(text: &str) -> Option<Range<usize>> {
    let document = Layout::of(text).documents.into_iter().next()?;
    let mut code = crate::text::lines(text, document.clone()).filter(|line| line.is_code());
    let margin = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let first = code.next().filter(|line| margin(line.text) > 0 && !line.content().starts_with(['{', '[', '"', '\'']));
    let outdented = first.and_then(|first| code.find(|line| margin(line.text) < margin(first.text)));
    Some(document.start..outdented.map_or(document.end, |line| line.start))
}

/// The path of the `|` or `>` string that the text ends in.
fn open_block(root: &Node, text: &str) -> Option<FieldPath> {
    let (mut node, mut path) = (root, FieldPath::root());
    loop {
        (node, path) = match &node.shape {
            Shape::Sequence(items) => (items.last()?, path.index(items.len() - 1)),
            Shape::Mapping(entries) => entries.last().map(|entry| (&entry.value, path.field(&entry.key)))?,
            _ => return (node.style == Style::Block && !text[node.range.end..].contains('\n')).then_some(path),
        };
    }
}

fn lines_of(node: &Node, start: usize, breaks: &[usize]) -> Lines {
    let line = |offset: usize| breaks.partition_point(|at| *at < offset);
    let items = node.items().iter().enumerate();
    let items = items.map(|(index, item)| (Segment::Index(index), lines_of(item, item.range.start, breaks)));
    let entries = node.entries().iter().filter(|entry| !entry.is_merge);
    let entries =
        entries.map(|entry| (Segment::Field(entry.key.clone()), lines_of(&entry.value, entry.key_range.start, breaks)));
    Lines { range: line(start)..line(node.range.end.max(start)) + 1, inside: items.chain(entries).collect() }
}
