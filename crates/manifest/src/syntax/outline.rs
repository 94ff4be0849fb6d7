//! A document as it was written: every node with its place, aliases unexpanded and repeated keys kept.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use libyaml_safer::{EventData, MappingStyle, ScalarStyle, SequenceStyle};
use skewlab_api::Segment;

use super::events::{Event, Events};
use super::{SyntaxError, scalar, yaml};
use crate::text::next_token;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// Without the anchor and tag before it, or the comments and blank lines after it.
    pub range: Range<usize>,
    pub style: Style,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    Plain,
    Quoted,
    /// In brackets or braces.
    Flow,
    /// Laid out by indentation: a list, a map, or a string after `|` or `>`.
    Block,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Scalar(String),
    Sequence(Vec<Node>),
    Mapping(Vec<Entry>),
    Alias(Arc<Node>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: String,
    pub key_range: Range<usize>,
    /// Whether the key is `<<`.
    pub is_merge: bool,
    pub value: Node,
}

pub(crate) struct Child<'n> {
    pub node: &'n Node,
    /// `None` for a list's item.
    pub key: Option<&'n Range<usize>>,
}

impl Node {
    /// The node itself, or the one that it is an alias of.
    pub fn resolved(&self) -> &Node {
        if let Shape::Alias(target) = &self.shape { target } else { self }
    }

    pub fn scalar(&self) -> Option<&str> {
        if let Shape::Scalar(text) = &self.shape { Some(text) } else { None }
    }

    pub fn entries(&self) -> &[Entry] {
        if let Shape::Mapping(entries) = &self.shape { entries } else { &[] }
    }

    pub fn items(&self) -> &[Node] {
        if let Shape::Sequence(items) = &self.shape { items } else { &[] }
    }

    /// The child that counts, wherever aliases and merge keys bring it from.
    pub fn child(&self, segment: &Segment) -> Option<Child<'_>> {
        match segment {
            Segment::Index(index) => self.resolved().items().get(*index).map(|node| Child { node, key: None }),
            Segment::Field(name) => {
                self.entry(name).map(|entry| Child { node: &entry.value, key: Some(&entry.key_range) })
            }
        }
    }

    /// The entry that gives a key its value: the last, be it written here or merged in.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entry_unless_seen(key, &mut BTreeSet::new())
    }

    /// `seen` keeps merges of merges from being searched again and again.
    fn entry_unless_seen(&self, key: &str, seen: &mut BTreeSet<usize>) -> Option<&Entry> {
        self.resolved().entries().iter().rev().find_map(|entry| {
            if !entry.is_merge {
                return (entry.key == key).then_some(entry);
            }
            let merged = entry.value.resolved();
            let mut maps = merged.items().iter().map(Node::resolved).chain([merged]);
            maps.find_map(|map| seen.insert(map.range.start).then(|| map.entry_unless_seen(key, seen))?)
        })
    }

    /// Visits this node and every one that is written inside it.
    pub fn visit<'n>(&'n self, visitor: &mut impl FnMut(&'n Node)) {
        visitor(self);
        self.items()
            .iter()
            .chain(self.entries().iter().map(|entry| &entry.value))
            .for_each(|child| child.visit(visitor));
    }
}

pub(super) fn of_yaml(text: &str, document: Range<usize>) -> Result<Node, SyntaxError> {
    let mut builder = Builder { text, events: Events::start(text, document)?, anchors: BTreeMap::new() };
    let first = builder.events.next()?;
    let (root, _) = builder.node(first)?;
    builder.events.finish()?;
    Ok(root)
}

struct Builder<'t> {
    text: &'t str,
    events: Events<'t>,
    /// Each anchored node, with its height.
    anchors: BTreeMap<String, (Arc<Node>, usize)>,
}

impl Builder<'_> {
    /// A node and its height, which is bounded through aliases too so that no walk of an outline goes deep.
    fn node(&mut self, event: Event) -> Result<(Node, usize), SyntaxError> {
        let (node, height, anchor) = match event.data {
            EventData::Scalar { value, anchor, tag, style, .. } => {
                let properties = usize::from(anchor.is_some()) + usize::from(tag.is_some());
                let start = self.after_properties(&event.range, properties);
                let end = start + self.text[start..event.range.end].trim_end_matches([' ', '\t', '\n', '\r']).len();
                let style = match style {
                    ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => Style::Quoted,
                    ScalarStyle::Literal | ScalarStyle::Folded => Style::Block,
                    _ => Style::Plain,
                };
                (Node { range: start..end, style, shape: Shape::Scalar(value) }, 0, anchor)
            }
            EventData::SequenceStart { anchor, tag, style, .. } => {
                let start =
                    self.after_properties(&event.range, usize::from(anchor.is_some()) + usize::from(tag.is_some()));
                let (node, height) = self.sequence(start, style == SequenceStyle::Flow)?;
                (node, height, anchor)
            }
            EventData::MappingStart { anchor, tag, style, .. } => {
                let start =
                    self.after_properties(&event.range, usize::from(anchor.is_some()) + usize::from(tag.is_some()));
                let (node, height) = self.mapping(start, style == MappingStyle::Flow)?;
                (node, height, anchor)
            }
            EventData::Alias { ref anchor } => {
                let (target, height) =
                    self.anchors.get(anchor).cloned().ok_or_else(|| self.events.unexpected(&event))?;
                self.events.check_depth(height, &event.range)?;
                return Ok((Node { range: event.range, style: Style::Plain, shape: Shape::Alias(target) }, height));
            }
            _ => return Err(self.events.unexpected(&event)),
        };
        self.anchors.extend(anchor.map(|name| (name, (Arc::new(node.clone()), height))));
        Ok((node, height))
    }

    /// An event starts at its node's anchor or tag, if it has them.
    fn after_properties(&self, event: &Range<usize>, properties: usize) -> usize {
        let text = &self.text[..event.end];
        (0..properties).fold(event.start, |offset, _| {
            next_token(text, text[offset..].find([' ', '\t', '\n', '\r']).map_or(text.len(), |length| offset + length))
        })
    }

    fn sequence(&mut self, start: usize, is_flow: bool) -> Result<(Node, usize), SyntaxError> {
        let (mut items, mut height) = (Vec::<Node>::new(), 0);
        loop {
            let event = self.events.next()?;
            if event.data == EventData::SequenceEnd {
                let last_end = items.last().map(|item| item.range.end);
                return Ok((collection(start, is_flow, last_end, &event, Shape::Sequence(items)), height + 1));
            }
            let (item, item_height) = self.node(event)?;
            height = height.max(item_height);
            items.push(item);
        }
    }

    fn mapping(&mut self, start: usize, is_flow: bool) -> Result<(Node, usize), SyntaxError> {
        let (mut entries, mut height) = (Vec::<Entry>::new(), 0);
        loop {
            let event = self.events.next()?;
            let is_merge = yaml::is_merge_key(&event.data);
            let (key, _) = match event.data {
                EventData::MappingEnd => {
                    let last_end = entries.last().map(|entry| entry.value.range.end);
                    return Ok((collection(start, is_flow, last_end, &event, Shape::Mapping(entries)), height + 1));
                }
                EventData::Scalar { .. } | EventData::Alias { .. } => self.node(event)?,
                _ => return Err(self.events.unexpected(&event)),
            };
            let (value, value_height) = self.events.next().and_then(|event| self.node(event))?;
            height = height.max(value_height);
            let written = key.resolved().scalar().unwrap_or_default().to_owned();
            let name = scalar::key(scalar::value(written, None, key.resolved().style == Style::Plain));
            entries.push(Entry { key: name, key_range: key.range, is_merge, value });
        }
    }
}

/// A collection ends with its bracket or, if it has none, with its last child.
fn collection(start: usize, is_flow: bool, last_end: Option<usize>, closing: &Event, shape: Shape) -> Node {
    let end = last_end.filter(|_| !is_flow || closing.range.is_empty()).unwrap_or(closing.range.end);
    Node { range: start..end.max(start), style: if is_flow { Style::Flow } else { Style::Block }, shape }
}
