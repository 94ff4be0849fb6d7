//! Texts, and the way from an object back to its place in one.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use skewlab_api::FieldPath;

use crate::layout::Layout;
use crate::syntax::{self, Node};
use crate::{Span, text};

/// A text, and the name that diagnostics give it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// Which object of which text. It holds no offsets, so it outlives edits that add or remove no earlier object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Origin {
    /// The source's position among those that were read together.
    pub source: usize,
    pub(crate) document: usize,
    /// The position in the document's List, and in a List inside that one.
    pub(crate) items: [Option<u32>; 2],
}

impl Origin {
    /// The object's path in its document.
    pub(crate) fn path(self) -> FieldPath {
        self.items.iter().flatten().fold(FieldPath::root(), |path, &item| path.field("items").index(item as usize))
    }

    /// The origin of an item of the List that is here, unless Lists nest too deep for that.
    pub(crate) fn item(mut self, index: usize) -> Option<Self> {
        *self.items.iter_mut().find(|item| item.is_none())? = Some(index.try_into().ok()?);
        Some(self)
    }
}

/// Whether a fault is in a field's name or in its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    Key,
    Value,
}

/// A source that has been read, with the positions that have been asked for so far.
#[derive(Clone, Debug)]
pub(crate) struct File {
    index: usize,
    pub source: Source,
    pub layout: Layout,
    outlines: Vec<Arc<OnceLock<Option<Node>>>>,
    line_starts: OnceLock<Vec<usize>>,
}

impl File {
    pub fn new(index: usize, source: Source) -> Self {
        let layout = Layout::of(&source.text);
        Self::laid_out(index, source, layout)
    }

    pub fn laid_out(index: usize, source: Source, layout: Layout) -> Self {
        let outlines = layout.documents.iter().map(|_| Arc::default()).collect();
        Self { index, source, layout, outlines, line_starts: OnceLock::new() }
    }

    /// Takes these documents. The first `unmoved` are those of an earlier text, and keep their outlines.
    pub fn succeed(&mut self, earlier: &Self, documents: Vec<Range<usize>>, unmoved: usize) {
        self.outlines = earlier.outlines[..unmoved].to_vec();
        self.outlines.resize_with(documents.len(), Arc::default);
        self.layout.documents = documents;
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let text = &self.source.text;
        let starts = self.line_starts.get_or_init(|| text::lines(text, 0..text.len()).map(|line| line.start).collect());
        let line = starts.partition_point(|&start| start <= range.start).max(1);
        let before = &text[starts.get(line - 1).copied().unwrap_or_default()..range.start];
        let column = before.trim_start_matches('\u{feff}').chars().count() + 1;
        Span { file: self.source.name.clone(), source: self.index, line, column, range }
    }

    pub fn outline(&self, document: usize) -> Option<&Node> {
        let parse = || syntax::outline(&self.source.text, self.layout.documents[document].clone()).ok();
        self.outlines.get(document)?.get_or_init(parse).as_ref()
    }

    /// A scalar's place is its value, and that of a list, a map or a missing field is the nearest key above it.
    pub fn locate(&self, origin: Origin, path: &FieldPath, part: Part) -> Span {
        let Some(root) = self.outline(origin.document) else {
            let start = self.layout.documents.get(origin.document).map_or(0, |document| document.start);
            return self.span(start..start);
        };
        let (mut node, mut key, mut is_exact) = (root, None, true);
        for segment in origin.path().join(path).segments() {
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
