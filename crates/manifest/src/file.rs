//! The way from an object back to its place in a text.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use skewlab_api::FieldPath;

use crate::layout::Layout;
use crate::syntax::tape::Tape;
use crate::syntax::{self, Node, dump};
use crate::text::{self, LineCounts};
use crate::{Origin, Source, Span};

/// Whether a fault is in a field's name or in its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    Key,
    Value,
}

/// In bytes. A List that is longer than this is not outlined whole for the place of one item.
pub(crate) const LONG_LIST: usize = 64 << 10;

/// What has been worked out about one document.
#[derive(Debug, Default)]
struct Positions {
    outline: OnceLock<Option<Node>>,
    /// Kept only for a long document.
    tape: OnceLock<Option<Arc<Tape>>>,
    /// Those of a long List that has no tape.
    items: OnceLock<Vec<Range<usize>>>,
}

/// A source that has been read, with the positions that have been asked for so far.
#[derive(Clone, Debug)]
pub(crate) struct File {
    index: usize,
    pub source: Arc<Source>,
    pub layout: Layout,
    positions: Vec<Arc<Positions>>,
    line_starts: OnceLock<Vec<usize>>,
    line_counts: OnceLock<LineCounts>,
}

impl File {
    pub fn new(index: usize, source: impl Into<Arc<Source>>) -> Self {
        let (source, mut scanned) = (source.into(), Vec::new());
        let layout = Layout::knowing(&source.text, &mut |range| {
            if range.len() <= LONG_LIST || !source.is_manifests() {
                return false;
            }
            let tape = Tape::scan(&source.text, range.clone()).map(Arc::new);
            scanned.push((range, tape.clone()));
            tape.is_some()
        });
        let file = Self::laid_out(index, source, layout);
        for (range, tape) in scanned {
            let document = file.layout.documents.partition_point(|document| document.start < range.start);
            if file.layout.documents[document] == range {
                file.positions[document].tape.get_or_init(|| tape);
            }
        }
        file
    }

    pub fn laid_out(index: usize, source: Arc<Source>, layout: Layout) -> Self {
        let positions = layout.documents.iter().map(|_| Arc::default()).collect();
        Self { index, source, layout, positions, line_starts: OnceLock::new(), line_counts: OnceLock::new() }
    }

    /// Takes these documents. The first `unmoved` are those of an earlier text, and keep their positions.
    pub fn succeed(&mut self, earlier: &Self, documents: Vec<Range<usize>>, unmoved: usize) {
        self.positions = earlier.positions[..unmoved].to_vec();
        self.positions.resize_with(documents.len(), Arc::default);
        self.layout.documents = documents;
    }

    fn line_starts(&self) -> &[usize] {
        let text = &self.source.text;
        self.line_starts.get_or_init(|| text::lines(text, 0..text.len()).map(|line| line.start).collect())
    }

    /// From a column to the end of its line, without the space around that. Both count from 1.
    pub fn at(&self, line: usize, column: usize) -> Span {
        let (text, starts) = (&self.source.text, self.line_starts());
        let start = starts.get(line.saturating_sub(1)).or(starts.last()).copied().unwrap_or_default();
        let whole = text[start..text::line_end(text, start)].trim_end();
        let skipped = whole.char_indices().nth(column.saturating_sub(1)).map_or(0, |(offset, _)| offset);
        let end = start + whole.len();
        self.span(end - whole[skipped..].trim_start().len()..end)
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let text = &self.source.text;
        let (line, start) = self.line_counts.get_or_init(|| LineCounts::of(text)).line(text, range.start);
        let column = text[start..range.start].trim_start_matches('\u{feff}').chars().count() + 1;
        Span { file: self.source.name.clone(), source: self.index, line, column, range }
    }

    /// `None` if the document has to be parsed.
    pub fn tape(&self, document: usize) -> Option<Arc<Tape>> {
        let range = &self.layout.documents[document];
        let scan = || Tape::scan(&self.source.text, range.clone()).map(Arc::new);
        if range.len() > LONG_LIST { self.positions[document].tape.get_or_init(scan).clone() } else { scan() }
    }

    pub fn outline(&self, document: usize) -> Option<&Node> {
        let parse = || syntax::outline(&self.source.text, self.layout.documents[document].clone()).ok();
        self.positions.get(document)?.outline.get_or_init(parse).as_ref()
    }

    /// The outline of the item of a long List that holds the object.
    fn outline_item(&self, origin: Origin) -> Option<Node> {
        let document = self.layout.documents.get(origin.document).filter(|document| document.len() > LONG_LIST)?;
        let (text, index) = (&self.source.text, origin.items[0]? as usize);
        let search = || dump::item_ranges(text, document.clone());
        let item = match self.tape(origin.document) {
            Some(tape) => tape.items.get(index)?.clone(),
            None => self.positions[origin.document].items.get_or_init(search).get(index)?.clone(),
        };
        // The document may have lost its last line ending since.
        dump::outline_item(text, item.start..item.end.min(document.end))
    }

    /// A scalar's place is its value, and that of a list, a map or a missing field is the nearest key above it.
    pub fn locate(&self, origin: Origin, path: &FieldPath, part: Part) -> Span {
        let item = self.outline_item(origin);
        let Some(root) = item.as_ref().or_else(|| self.outline(origin.document)) else {
            let start = self.layout.documents.get(origin.document).map_or(0, |document| document.start);
            return self.span(start..start);
        };
        let (mut node, mut key, mut is_exact) = (root, None, true);
        // The path to an item is `items`, then its index.
        for segment in origin.path().join(path).segments().iter().skip(if item.is_some() { 2 } else { 0 }) {
            let Some(child) = node.child(segment) else {
                is_exact = false;
                break;
            };
            (node, key) = (child.node, child.key);
        }
        let is_scalar = node.resolved().scalar().is_some() && !node.range.is_empty();
        let range = match key {
            Some(key) if part == Part::Key || !is_scalar || !is_exact => key.clone(),
            _ => node.range.clone(),
        };
        let first_line = self.source.text[range.clone()].lines().next().unwrap_or_default();
        self.span(range.start..range.start + first_line.len())
    }
}
