//! The YAML parser's events for one document, with offsets in the whole text and the nesting limit applied.

use std::io::{BufReader, Chain, Read};
use std::ops::Range;

use libyaml_safer::{Encoding, EventData, Mark, Parser};

use super::{SyntaxError, causes};
use crate::limits;

type Input<'t> = BufReader<Chain<&'t [u8], &'static [u8]>>;

pub(super) struct Event {
    pub data: EventData,
    pub range: Range<usize>,
}

pub(super) struct Events<'t> {
    text: &'t str,
    document: Range<usize>,
    parser: Parser<Input<'t>>,
    depth: usize,
    /// The depths of the open lists and maps that have an anchor. Each is copied whole when it ends.
    anchored: Vec<usize>,
}

/// Like kubectl, ends the last line. The parser also needs that: it panics on a string cut off by the end of input.
fn parser(part: &str) -> Parser<Input<'_>> {
    let ending: &[u8] = if part.ends_with(['\n', '\r']) { b"" } else { b"\n" };
    let mut parser = Parser::new();
    parser.set_input(BufReader::new(part.as_bytes().chain(ending)));
    parser.set_encoding(Encoding::Utf8);
    parser
}

/// Finds a tag that a comma follows at once, as in `[!a, b]`, on which the parser panics. Only a parse can tell such
/// a `!` from one in a string, so each suspect becomes an `@`, which may stand in a string but starts no token.
fn tag_before_comma(part: &str) -> Option<usize> {
    let mut suspects = Vec::new();
    let mut word_end = 0;
    for (offset, _) in part.match_indices('!') {
        if offset >= word_end {
            word_end = part[offset..].find([' ', '\t', '\n', '\r', ',']).map_or(part.len(), |length| offset + length);
        }
        if part[word_end..].starts_with(',') {
            suspects.push((offset..offset + 1, "@".to_owned()));
        }
    }
    if suspects.is_empty() {
        return None;
    }
    let probe = crate::text::splice(part, suspects);
    let mut parser = parser(&probe);
    let mut depth = 0;
    while depth <= limits::NESTING {
        match parser.parse().map(|event| event.data) {
            Ok(EventData::StreamEnd) => break,
            Ok(EventData::MappingStart { .. } | EventData::SequenceStart { .. }) => depth += 1,
            Ok(EventData::MappingEnd | EventData::SequenceEnd) => depth -= 1,
            Ok(_) => {}
            Err(error) => {
                let offset = error.problem_mark()?.index as usize;
                return (part.as_bytes().get(offset) != probe.as_bytes().get(offset)).then_some(offset);
            }
        }
    }
    None
}

impl<'t> Events<'t> {
    /// Reads up to the document's top node.
    pub fn start(text: &'t str, document: Range<usize>) -> Result<Self, SyntaxError> {
        let part = &text[document.clone()];
        let mut events =
            Self { text, document: document.clone(), parser: parser(part), depth: 0, anchored: Vec::new() };
        if let Some(offset) = tag_before_comma(part) {
            return Err(events.fault(document.start + offset, "found a tag with no value", None));
        }
        events.next()?;
        events.next()?;
        Ok(events)
    }

    /// Checks that nothing follows the top node.
    pub fn finish(mut self) -> Result<(), SyntaxError> {
        self.next()?;
        match self.next()? {
            Event { data: EventData::StreamEnd, .. } => Ok(()),
            Event { range, .. } => Err(self.fault(range.start, "did not find expected <document start>", None)),
        }
    }

    pub fn next(&mut self) -> Result<Event, SyntaxError> {
        let event = self.parser.parse().map_err(|error| {
            let context = error.context_mark().map(|mark| self.offset(mark));
            match error.problem_mark() {
                Some(mark) => self.fault(self.offset(mark), error.problem(), context),
                None => causes::control_character(self.text, self.document.clone()),
            }
        })?;
        let range = self.offset(event.start_mark)..self.offset(event.end_mark);
        match &event.data {
            EventData::MappingStart { anchor, .. } | EventData::SequenceStart { anchor, .. } => {
                self.check_depth(1, &range)?;
                self.depth += 1;
                self.anchored.extend(anchor.as_ref().map(|_| self.depth));
            }
            EventData::MappingEnd | EventData::SequenceEnd => {
                self.anchored.pop_if(|depth| *depth == self.depth);
                self.depth -= 1;
            }
            _ => {}
        }
        if self.anchored.len() > limits::ALIAS_GROWTH {
            let message = format!("anchors lie inside one another past the limit of {}", limits::ALIAS_GROWTH);
            return Err(SyntaxError { range, message, hint: "Remove the anchors that no alias uses.".into() });
        }
        Ok(Event { data: event.data, range })
    }

    /// Refuses a value at the present position that is `height` lists and maps tall, if that is too tall.
    pub fn check_depth(&self, height: usize, range: &Range<usize>) -> Result<(), SyntaxError> {
        if self.depth + height <= limits::NESTING {
            return Ok(());
        }
        Err(SyntaxError {
            range: range.clone(),
            message: format!("lists and maps are nested deeper than the limit of {}", limits::NESTING),
            hint: "No Kubernetes object is this deep. Look for brackets that are never closed.".into(),
        })
    }

    fn offset(&self, mark: Mark) -> usize {
        self.text.floor_char_boundary((self.document.start + mark.index as usize).min(self.document.end))
    }

    /// An error at `offset`, or at its likely cause. `context` is where the construct around it began.
    pub fn fault(&self, offset: usize, problem: &str, context: Option<usize>) -> SyntaxError {
        causes::explain(self.text, self.document.clone(), problem, offset, context.unwrap_or(offset))
    }

    pub fn unexpected(&self, event: &Event) -> SyntaxError {
        let problem = match &event.data {
            EventData::Alias { anchor } => format!("unknown anchor '{anchor}' referenced"),
            _ => "invalid map key".into(),
        };
        self.fault(event.range.start, &problem, None)
    }
}
