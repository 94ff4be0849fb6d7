//! Reading and editing only the Scenario's document, so that a step costs the same beside any amount of manifests.
//!
//! Each short cut here is taken only where it is sure to give what the whole text would.

use std::ops::Range;

use super::{Manifests, Reader};
use crate::file::File;
use crate::layout::Layout;
use crate::text::{self, next_token};
use crate::{Diagnostic, Source, Span};

/// Where the Scenario stands among the documents or, in a text without one, where it would be added: at the end.
struct Slot<'m> {
    file: &'m File,
    /// Its position among the documents.
    index: usize,
    previous: Option<&'m Range<usize>>,
    own: Option<&'m Range<usize>>,
    next: Option<&'m Range<usize>>,
}

impl Manifests {
    /// What reading `text` gives, if it differs from this text only in its Scenario. `None` means: read all of it.
    pub fn reread(&self, text: &str) -> Option<Self> {
        let slot = self.slot()?;
        let (old, stretch) = (slot.file, slot.stretch());
        let new =
            text.strip_prefix(&old.source.text[..stretch.start])?.strip_suffix(&old.source.text[stretch.end..])?;
        let (ending, own) = slot.lay_out(new)?;
        let own = own.map(|own| stretch.start + own.start..stretch.start + own.end);

        let only_own = Layout { documents: own.iter().cloned().collect(), ..Layout::default() };
        let mut files = vec![File::laid_out(0, Source::new(old.source.name.as_str(), text).into(), only_own)];
        let mut reader = Reader { files: &files, ..Reader::default() };
        if own.is_some() {
            reader.file(0);
        }
        let Reader { documents, mut scenario, diagnostics: found, counts, last_cited, .. } = reader;
        let is_in_list = scenario.as_ref().is_some_and(|scenario| scenario.origin.items[0].is_some());
        if !documents.is_empty() || is_in_list || counts.iter().sum::<usize>() > found.len() {
            return None;
        }
        if !self.renders_alike(scenario.as_ref()) {
            return None;
        }
        scenario.iter_mut().for_each(|scenario| scenario.origin.document = slot.index);

        let mut ranges = old.layout.documents[..slot.index].to_vec();
        ranges.last_mut().into_iter().for_each(|previous| previous.end = stretch.start + ending);
        ranges.extend(own);
        let moved = |offset: usize| offset + text.len() - old.source.text.len();
        ranges
            .extend(old.layout.documents.iter().skip(slot.index + 1).map(|later| moved(later.start)..moved(later.end)));
        files[0].succeed(old, ranges, slot.index);

        let last_cited = last_cited.max(self.last_cited.filter(|cited| *cited < stretch.start));
        let (documents, rendering, unrendered) = (self.documents.clone(), self.rendering.clone(), Vec::new());
        let mut manifests = Self { documents, scenario, diagnostics: found, unrendered, files, rendering, last_cited };
        manifests.keep_diagnostics(self, &stretch)?;
        Some(manifests)
    }

    /// The place in this text of what lies at `span` in an earlier one, which this was [reread](Self::reread) from.
    pub fn relocate(&self, span: &Span, earlier: &Self) -> Option<Span> {
        if span.source == Span::HELD {
            return Some(span.clone());
        }
        let (old, new) = (earlier.files.get(span.source)?, self.files.get(span.source)?);
        let index =
            old.layout.documents.partition_point(|document| document.start <= span.range.start).checked_sub(1)?;
        let (from, to) = (old.layout.documents[index].start, new.layout.documents.get(index)?.start);
        let range = span.range.start - from + to..span.range.end - from + to;
        new.source.text.get(range.clone()).map(|_| new.span(range))
    }

    /// The text that an edit of the Scenario gives, such as [`append_step`](crate::edit::append_step). `text` is the one
    /// that was read, and `edit` is shown no more of it than it needs.
    pub fn edit_scenario<E>(&self, text: &str, edit: impl Fn(&str) -> Result<String, E>) -> Result<String, E> {
        // Edits write the line ending that the text begins with.
        let slot =
            self.slot().filter(|slot| slot.file.source.text.len() == text.len() && text::line_break(text) == "\n");
        match slot {
            Some(Slot { own: Some(own), .. })
                if text::column(text, own.start) == 0 && !text[own.clone()].contains('\r') =>
            {
                Ok([&text[..own.start], &edit(&text[own.clone()])?, &text[own.end..]].concat())
            }
            Some(Slot { own: None, previous: Some(last), .. }) => {
                let Some(stand_in) = stand_in(text, last) else { return edit(text) };
                match edit(stand_in)?.strip_prefix(stand_in) {
                    Some(added) => Ok([&text[..last.end], added, &text[last.end..]].concat()),
                    None => edit(text),
                }
            }
            _ => edit(text),
        }
    }

    /// Only for one text of plain documents, without errors.
    fn slot(&self) -> Option<Slot<'_>> {
        let [file] = &self.files[..] else { return None };
        let Layout { documents, terraform, wrappers } = &file.layout;
        let origin = self.scenario.as_ref().map(|scenario| scenario.origin);
        let is_plain = terraform.is_empty() && wrappers.is_empty() && !documents.is_empty() && !self.has_errors();
        let index = origin.map_or(documents.len(), |origin| origin.document);
        (is_plain && origin.is_none_or(|origin| origin.items[0].is_none())).then(|| Slot {
            file,
            index,
            previous: index.checked_sub(1).and_then(|previous| documents.get(previous)),
            own: documents.get(index),
            next: documents.get(index + 1),
        })
    }

    /// Adds what was said of the other documents. `None` if that cannot be carried over.
    fn keep_diagnostics(&mut self, earlier: &Self, stretch: &Range<usize>) -> Option<()> {
        // The lines after the Scenario have moved, and a hint's words would not follow them.
        if earlier.last_cited.is_some_and(|cited| cited >= stretch.end) {
            return None;
        }
        for diagnostic in &earlier.diagnostics {
            let span = diagnostic.span.as_ref()?;
            if span.source == Span::HELD || !stretch.contains(&span.range.start) {
                self.diagnostics.push(Diagnostic { span: Some(self.relocate(span, earlier)?), ..diagnostic.clone() });
            } else if earlier.rendering.is_some() {
                // Rendering may have said it, and is not done again.
                return None;
            }
        }
        for mut part in earlier.unrendered.iter().cloned() {
            part.diagnostic.span = Some(self.relocate(part.diagnostic.span.as_ref()?, earlier)?);
            self.unrendered.push(part);
        }
        super::put_in_order(&mut self.diagnostics);
        Some(())
    }
}

impl Slot<'_> {
    fn text(&self) -> &str {
        &self.file.source.text
    }

    /// All that lies between the neighbours, from the last line ending of the one before.
    fn stretch(&self) -> Range<usize> {
        let start = self.previous.map_or(0, |previous| {
            let before = &self.text()[..previous.end];
            before.strip_suffix("\r\n").or(before.strip_suffix('\n')).unwrap_or(before).len()
        });
        start..self.next.map_or(self.text().len(), |next| next.start)
    }

    /// For a new stretch that leaves the neighbours as they are: the length of the line ending that belongs to the one
    /// before, and the one document, if any, that follows.
    fn lay_out(&self, stretch: &str) -> Option<(usize, Option<Range<usize>>)> {
        let ending = ["\r\n", "\n"].into_iter().find(|ending| stretch.starts_with(ending)).unwrap_or_default();
        let ending = if self.previous.is_some() { ending.len() } else { 0 };
        let body = &stretch[ending..];
        if let Some(previous) = self.previous {
            let is_separated = body.starts_with("---\n") || body.starts_with("---\r\n");
            let is_json_stream = body.starts_with('{') && begins_as_json(self.text(), previous);
            let is_cut_off = body.is_empty() || ending > 0 && (is_separated || is_json_stream);
            let had_ending = self.text()[..previous.end].ends_with('\n');
            if !is_cut_off || had_ending != (ending > 0) && may_end_in_block_scalar(&self.text()[previous.clone()]) {
                return None;
            }
        }
        let Layout { mut documents, terraform, wrappers } = Layout::of(body);
        let own = documents.pop().map(|own| ending + own.start..ending + own.end);
        let neighbours_stay = match self.next {
            // The origins of later objects count documents.
            Some(_) => own.is_some() && (body.ends_with("\n---\n") || body.ends_with("\n---\r\n")),
            None => own.is_some() || self.previous.is_some(),
        };
        (neighbours_stay && documents.is_empty() && terraform.is_empty() && wrappers.is_empty())
            .then_some((ending, own))
    }
}

fn begins_as_json(text: &str, document: &Range<usize>) -> bool {
    text[next_token(text, document.start)..].strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// There, and only there, a document's last line ending is part of a value.
fn may_end_in_block_scalar(document: &str) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut inner = usize::MAX;
    for line in document.lines().rev().filter(|line| !line.trim().is_empty()) {
        if indent(line) < inner && line.contains(['|', '>']) {
            return true;
        }
        inner = inner.min(indent(line));
        if inner == 0 {
            break;
        }
    }
    false
}

/// A short text after which a document is added in the same way as after `last`.
fn stand_in(text: &str, last: &Range<usize>) -> Option<&'static str> {
    let start = next_token(text, last.start);
    let stand_in = if begins_as_json(text, last) { "{\"kind\": \"List\"}\n" } else { "kind: List\n" };
    let is_finished = text[..last.end].ends_with(['\n', '\r']);
    (text::column(text, start) == 0).then_some(if is_finished { stand_in } else { stand_in.trim_end() })
}
