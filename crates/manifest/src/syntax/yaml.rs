//! Builds a value from YAML events, expanding aliases and merge keys.

use std::collections::BTreeMap;
use std::ops::Range;

use libyaml_safer::{EventData, ScalarStyle};
use serde_json::{Map, Value};
use skewlab_api::progress::{self, Stage};

use super::events::{Event, Events};
use super::{AliasBudget, Parsed, SyntaxError, scalar};

pub(super) const BAD_MERGE: &str = "map merge requires map or sequence of maps as the value";

pub(super) fn value(text: &str, document: Range<usize>, budget: &mut AliasBudget) -> Result<Parsed, SyntaxError> {
    let events = Events::start(text, document)?;
    let mut builder = Builder { events, length: text.len(), anchors: BTreeMap::new(), budget, repeats_a_key: false };
    let first = builder.events.next()?;
    let value = builder.node(first)?;
    builder.events.finish()?;
    Ok(Parsed { value, repeats_a_key: builder.repeats_a_key })
}

struct Anchored {
    value: Value,
    size: usize,
    height: usize,
}

struct Builder<'t, 'b> {
    events: Events<'t>,
    /// Of the whole text.
    length: usize,
    anchors: BTreeMap<String, Anchored>,
    budget: &'b mut AliasBudget,
    repeats_a_key: bool,
}

impl Builder<'_, '_> {
    fn node(&mut self, event: Event) -> Result<Value, SyntaxError> {
        let (value, anchor) = match event.data {
            EventData::Scalar { value, anchor, tag, style, .. } => {
                (scalar::value(value, tag.as_deref(), style == ScalarStyle::Plain), anchor)
            }
            EventData::SequenceStart { anchor, .. } => (self.sequence()?, anchor),
            EventData::MappingStart { anchor, .. } => (self.mapping()?, anchor),
            EventData::Alias { ref anchor } => return self.expand(anchor, &event),
            _ => return Err(self.events.unexpected(&event)),
        };
        if let Some(name) = anchor {
            let (size, height) = measure(&value);
            self.anchors.insert(name, Anchored { value: value.clone(), size, height });
        }
        Ok(value)
    }

    fn expand(&mut self, anchor: &str, alias: &Event) -> Result<Value, SyntaxError> {
        let anchored = self.anchors.get(anchor).ok_or_else(|| self.events.unexpected(alias))?;
        self.events.check_depth(anchored.height, &alias.range)?;
        self.budget.spend(anchored.size, &alias.range)?;
        Ok(anchored.value.clone())
    }

    fn sequence(&mut self) -> Result<Value, SyntaxError> {
        let mut items = Vec::new();
        loop {
            match self.events.next()? {
                Event { data: EventData::SequenceEnd, .. } => return Ok(items.into()),
                event => {
                    progress::report(Stage::Reading, event.range.start, self.length);
                    items.push(self.node(event)?);
                }
            }
        }
    }

    /// As in kubectl, what comes later in a map counts, even if that is a merge key.
    fn mapping(&mut self) -> Result<Value, SyntaxError> {
        let mut entries = Map::new();
        loop {
            let key = self.events.next()?;
            let (start, is_merge) = (key.range.start, is_merge_key(&key.data));
            let key = match key.data {
                EventData::MappingEnd => return Ok(entries.into()),
                EventData::Scalar { .. } | EventData::Alias { .. } => self.node(key)?,
                _ => return Err(self.events.unexpected(&key)),
            };
            let value = self.events.next().and_then(|event| self.node(event))?;
            if !is_merge {
                self.repeats_a_key |= entries.insert(scalar::key(key), value).is_some();
                continue;
            }
            let merged = if let Value::Array(several) = value { several } else { vec![value] };
            for each in merged.into_iter().rev() {
                let Value::Object(each) = each else {
                    return Err(self.events.fault(start, BAD_MERGE, None));
                };
                entries.extend(each);
            }
        }
    }
}

pub(super) fn is_merge_key(event: &EventData) -> bool {
    matches!(event, EventData::Scalar { value, style: ScalarStyle::Plain, .. } if value == "<<")
}

/// About how long a value is as text, and how many lists and maps deep.
pub(super) fn measure(value: &Value) -> (usize, usize) {
    let add = |(size, height): (usize, usize), (extra, child): (usize, &Value)| {
        let (child_size, child_height) = measure(child);
        (size + extra + child_size, height.max(child_height + 1))
    };
    match value {
        Value::Array(items) => items.iter().map(|item| (1, item)).fold((2, 1), add),
        Value::Object(entries) => entries.iter().map(|(key, child)| (key.len() + 2, child)).fold((2, 1), add),
        Value::String(text) => (text.len().max(1), 0),
        _ => (1, 0),
    }
}
