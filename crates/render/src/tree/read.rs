//! From text to trees.

use skewlab_api::FieldPath;
use skewlab_manifest::rendering::{Fault, Files, Place};
use skewlab_manifest::{Diagnostic, Form, Written, parse_values, parse_written};

use super::{Data, Node, Origin, Scalar};

/// YAML that is a file, or a string inside one.
pub(crate) struct Text {
    file: String,
    text: String,
    /// For a string, how many lines and columns of the file come before it.
    margins: Option<(usize, usize)>,
}

/// What becomes of a key that a map has twice.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Repeats {
    Refused,
    FirstCounts,
}

impl Text {
    pub fn of_file(file: &str, text: String) -> Self {
        Self { file: file.into(), text, margins: None }
    }

    /// A string does not know its line, so its lines are looked for among those of its file.
    pub fn of_string(string: &Node, files: &dyn Files) -> Self {
        let file = string.origin.place().file;
        let whole = files.text(&file).unwrap_or_default();
        let (outer, inner) = (Vec::from_iter(whole.lines()), Vec::from_iter(string.text().trim_end().lines()));
        let first = inner.first().map_or("", |line| line.trim_end());
        let is_there = |lines: &[&str]| lines.iter().zip(&inner).all(|(a, b)| a.trim() == b.trim());
        let line = outer.windows(inner.len().max(1)).position(is_there);
        let line = line.or_else(|| outer.iter().position(|line| line.contains(first))).unwrap_or(0);
        let column = outer.get(line).and_then(|line| line.find(first)).unwrap_or(0);
        Self { file, text: string.text().into(), margins: Some((line, column)) }
    }

    /// Without the white space at its end, so that a block there loses its last line break.
    pub fn trimmed(mut self) -> Self {
        self.text.truncate(self.text.trim_end().len());
        self
    }

    /// The documents as kubectl reads them, which is also how Kustomize reads its own settings.
    pub fn settings(&self) -> Result<Vec<Node>, Fault> {
        let values = parse_values(&self.file, &self.text).map_err(|error| self.fault(error))?;
        let mut nodes =
            Vec::from_iter(values.iter().enumerate().map(|(at, value)| Node::of_value(value, self.root(at))));
        if self.margins.is_some() || !self.text.ends_with('\n') {
            let written = self.documents(Repeats::FirstCounts).unwrap_or_default();
            nodes.iter_mut().zip(&written).for_each(|(node, written)| correct(node, written));
        }
        Ok(nodes)
    }

    /// The documents as Kustomize reads objects.
    pub fn documents(&self, repeats: Repeats) -> Result<Vec<Node>, Fault> {
        let documents = parse_written(&self.file, &self.text).map_err(|error| self.fault(error))?;
        let breaks = self.margins.iter().flat_map(|_| self.text.match_indices('\n'));
        let builder = Builder { text: self, repeats, line_starts: breaks.map(|(at, _)| at + 1).collect() };
        documents.into_iter().enumerate().map(|(index, written)| builder.node(written, self.root(index))).collect()
    }

    fn root(&self, document: usize) -> Origin {
        self.margins.map_or_else(|| Place::field(&self.file, document, FieldPath::root()), |_| self.line(1, 1)).into()
    }

    fn line(&self, line: usize, column: usize) -> Place {
        let (above, left) = self.margins.unwrap_or_default();
        Place::line(&self.file, above + line, left + column)
    }

    fn fault(&self, error: Diagnostic) -> Fault {
        let (line, column) = error.span.map_or((1, 1), |span| (span.line, span.column));
        Fault { place: Some(self.line(line, column)), message: error.message, hint: error.hint }
    }
}

/// Takes the places, and the text of a block that ends without a line break.
fn correct(node: &mut Node, from: &Node) {
    if node.text().strip_suffix('\n') == Some(from.text()) && from.scalar().is_some() {
        node.data = from.data.clone();
    }
    node.origin = from.origin.clone();
    node.items_mut().iter_mut().zip(from.items()).for_each(|(item, from)| correct(item, from));
    for (key, child) in node.entries_mut() {
        match from.get(key) {
            Some(from) => correct(child, from),
            None => child.move_to(from.origin.key(key.clone())),
        }
    }
}

struct Builder<'t> {
    text: &'t Text,
    repeats: Repeats,
    /// Of the lines after the first.
    line_starts: Vec<usize>,
}

impl Builder<'_> {
    fn node(&self, written: Written, mut origin: Origin) -> Result<Node, Fault> {
        if self.text.margins.is_some() {
            let above = &self.line_starts[..self.line_starts.partition_point(|start| *start <= written.offset)];
            origin = self.text.line(above.len() + 1, written.offset - above.last().unwrap_or(&0) + 1).into();
        }
        let data = match written.form {
            Form::Plain(text) => Data::Scalar(Scalar::plain(text)),
            Form::Quoted(text) => Data::Scalar(Scalar { is_quoted: true, ..Scalar::string(text) }),
            Form::Folded(text) => Data::Scalar(Scalar::folded(&text)),
            Form::List(items) => {
                let items = items.into_iter().enumerate().map(|(index, item)| self.node(item, origin.index(index)));
                Data::List(items.collect::<Result<_, _>>()?)
            }
            Form::Map(mut written) => {
                written.sort_by(|a, b| a.0.cmp(&b.0));
                let repeated = written.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| &pair[0].0);
                if let Some(key) = repeated.filter(|_| self.repeats == Repeats::Refused) {
                    return Err(origin.key(key.clone()).fault(format!("mapping key {key:?} already defined")));
                }
                written.dedup_by(|a, b| a.0 == b.0);
                let mut entries = Vec::with_capacity(written.len());
                for (key, child) in written {
                    entries.push((key.clone(), self.node(child, origin.key(key))?));
                }
                Data::Map(entries)
            }
        };
        Ok(Node { data, origin })
    }
}
