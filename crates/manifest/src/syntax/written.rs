//! A document with its scalars as they are written, for Kustomize, which keeps `1.10` and `yes` as they are.

use std::collections::BTreeMap;
use std::ops::Range;

use libyaml_safer::{EventData, ScalarStyle};
use serde_json::Value;
use skewlab_api::Str;

use super::events::{Event, Events};
use super::{AliasBudget, SyntaxError, scalar, yaml};

/// A value whose aliases and merge keys have been expanded.
#[derive(Clone, Debug)]
pub struct Written {
    /// In bytes of the whole text.
    pub offset: usize,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Plain(Str),
    /// In quotes, as a block, or tagged as a string.
    Quoted(Str),
    /// A block that begins with `>`.
    Folded(Str),
    List(Vec<Written>),
    /// In the order of the text, with repeated keys.
    Map(Vec<(Str, Written)>),
}

/// What a plain scalar means in YAML 1.2, with 1.1's numbers, or `None` if it is a string.
pub fn plain_value(text: &str) -> Option<Value> {
    scalar::resolve(text).filter(|value| !value.is_boolean() || text.len() > 3)
}

pub(crate) fn parse(text: &str, document: Range<usize>, budget: &mut AliasBudget) -> Result<Written, SyntaxError> {
    let open_end = text.rsplit('\n').next().is_some_and(|line| !line.trim().is_empty()).then_some(text.len());
    let mut reader = Reader { events: Events::start(text, document)?, open_end, anchors: BTreeMap::new(), budget };
    let first = reader.events.next()?;
    let written = reader.node(first)?;
    reader.events.finish()?;
    Ok(written)
}

struct Reader<'t, 'b> {
    events: Events<'t>,
    /// The end of a text whose last line has no line break. The parser is given one, which a block must not keep.
    open_end: Option<usize>,
    anchors: BTreeMap<String, Written>,
    budget: &'b mut AliasBudget,
}

impl Reader<'_, '_> {
    fn node(&mut self, event: Event) -> Result<Written, SyntaxError> {
        let (form, anchor) = match event.data {
            EventData::Scalar { mut value, anchor, tag, style, .. } => {
                let is_block = matches!(style, ScalarStyle::Literal | ScalarStyle::Folded);
                if is_block && self.open_end == Some(event.range.end) && value.ends_with('\n') {
                    value.pop();
                }
                let is_typed = |tag: &str| [":int", ":float", ":bool", ":null"].iter().any(|end| tag.ends_with(end));
                let is_plain = tag.as_deref().map_or(style == ScalarStyle::Plain, is_typed);
                let form = match style {
                    _ if is_plain => Form::Plain,
                    ScalarStyle::Folded => Form::Folded,
                    _ => Form::Quoted,
                };
                (form(value.into()), anchor)
            }
            EventData::SequenceStart { anchor, .. } => (self.list()?, anchor),
            EventData::MappingStart { anchor, .. } => (self.map()?, anchor),
            EventData::Alias { ref anchor } => {
                let anchored = self.anchors.get(anchor).ok_or_else(|| self.events.unexpected(&event))?;
                let (size, height) = anchored.measure();
                self.events.check_depth(height, &event.range)?;
                self.budget.spend(size, &event.range)?;
                return Ok(anchored.clone());
            }
            _ => return Err(self.events.unexpected(&event)),
        };
        let written = Written { offset: event.range.start, form };
        self.anchors.extend(anchor.map(|name| (name, written.clone())));
        Ok(written)
    }

    fn list(&mut self) -> Result<Form, SyntaxError> {
        let mut items = Vec::new();
        loop {
            match self.events.next()? {
                Event { data: EventData::SequenceEnd, .. } => return Ok(Form::List(items)),
                event => items.push(self.node(event)?),
            }
        }
    }

    /// A map's own keys win over merged ones, wherever they stand.
    fn map(&mut self) -> Result<Form, SyntaxError> {
        let (mut entries, mut merged) = (Vec::new(), BTreeMap::new());
        loop {
            let event = self.events.next()?;
            if matches!(event.data, EventData::MappingEnd) {
                break;
            }
            let is_merge = yaml::is_merge_key(&event.data);
            let key = self.node(event)?;
            let (Form::Plain(name) | Form::Quoted(name)) = key.form else {
                return Err(self.events.fault(key.offset, "invalid map key", None));
            };
            let value = self.events.next().and_then(|event| self.node(event))?;
            if !is_merge {
                entries.push((name, value));
                continue;
            }
            for each in if let Form::List(several) = value.form { several } else { vec![value] } {
                let Form::Map(more) = each.form else {
                    return Err(self.events.fault(key.offset, yaml::BAD_MERGE, None));
                };
                more.into_iter().for_each(|(name, value)| _ = merged.entry(name).or_insert(value));
            }
        }
        entries.iter().for_each(|(name, _)| _ = merged.remove(name));
        entries.extend(merged);
        Ok(Form::Map(entries))
    }
}

impl Written {
    /// About how long it is as text, and how many lists and maps deep.
    fn measure(&self) -> (usize, usize) {
        let children: Vec<_> = match &self.form {
            Form::Plain(text) | Form::Quoted(text) | Form::Folded(text) => return (text.len().max(1), 0),
            Form::List(items) => items.iter().map(|item| (1, item.measure())).collect(),
            Form::Map(entries) => entries.iter().map(|(key, value)| (key.len() + 2, value.measure())).collect(),
        };
        let size: usize = children.iter().map(|(extra, (size, _))| extra + size).sum();
        (2 + size, 1 + children.iter().map(|(_, (_, height))| *height).max().unwrap_or(0))
    }
}
