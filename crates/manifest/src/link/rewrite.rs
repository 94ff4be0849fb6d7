//! Writes a document's new values into its text, so that what stays looks as it was written.

use std::ops::Range;

use serde_json::Value;
use skewlab_api::sorting::Sort;

use super::redactor::Redactor;
use crate::render;
use crate::syntax::{self, Node, Shape, Style};
use crate::{parse_value, text};

type Replacements = Vec<(Range<usize>, String)>;

/// The text of a document whose value goes from `old` to `new`. It is written afresh if its text holds more than its
/// value does, as when a key is repeated, or if its aliases would spread a change too far.
pub(super) fn document(
    redactor: &mut Redactor,
    text: &str,
    range: Range<usize>,
    outline: &Node,
    (old, new): (&Value, &Value),
) -> String {
    let is_json = syntax::is_json(text, range.clone());
    let mut rewriter = Rewriter { text, is_json, replacements: Vec::new(), written: Vec::new(), has_aliases: false };
    let in_place =
        rewriter.node(outline, old, new).and_then(|()| rewriter.comments(redactor, range.clone())).map(|()| {
            let within = |(at, new): (Range<usize>, String)| (at.start - range.start..at.end - range.start, new);
            text::splice(&text[range.clone()], rewriter.replacements.into_iter().map(within).collect())
        });
    let holds = |kept: &String| (old == new && !rewriter.has_aliases) || parse_value(kept).as_ref() == Ok(new);
    in_place.filter(holds).unwrap_or_else(|| {
        let start = if text::begins_line(text, range.start) { "" } else { "\n" };
        let afresh = if is_json { format!("{new}\n") } else { format!("{start}{}\n", render::block(new, 0)) };
        afresh.replace('\n', text::line_break(text))
    })
}

struct Rewriter<'t> {
    text: &'t str,
    is_json: bool,
    replacements: Replacements,
    /// Every key and scalar, and each stretch that is replaced. Comments lie between them.
    written: Vec<Range<usize>>,
    has_aliases: bool,
}

impl Rewriter<'_> {
    /// `None` if the node cannot be changed in place.
    fn node(&mut self, node: &Node, old: &Value, new: &Value) -> Option<()> {
        match (&node.shape, old, new) {
            // Its anchor is rewritten where it stands.
            (Shape::Alias(_), ..) => self.has_aliases = true,
            (Shape::Scalar(_), ..) => self.scalar(node, old, new),
            (Shape::Sequence(items), Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                items.iter().zip(old.iter().zip(new)).try_for_each(|(item, (old, new))| self.node(item, old, new))?;
            }
            (Shape::Mapping(entries), Value::Object(old), Value::Object(new)) => {
                for entry in entries {
                    self.written.push(entry.key_range.clone());
                    if entry.is_merge {
                        let merged = if entry.value.items().is_empty() {
                            std::slice::from_ref(&entry.value)
                        } else {
                            entry.value.items()
                        };
                        self.has_aliases = true;
                        merged.iter().all(|each| matches!(each.shape, Shape::Alias(_))).then_some(())?;
                        continue;
                    }
                    let counts = old.len() == entries.len() && entries.iter().all(|each| !each.is_merge)
                        || std::ptr::eq(node.entry(&entry.key)?, entry);
                    let (old, new) = (old.get(&entry.key)?, new.get(&entry.key).filter(|_| counts)?);
                    if is_collapsed(old, new) {
                        let flat = render::inline(new, true, self.is_json);
                        self.replace(entry.key_range.end..entry.value.range.end, format!(": {flat}"));
                    } else {
                        self.node(&entry.value, old, new)?;
                    }
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn replace(&mut self, range: Range<usize>, new: String) {
        self.written.push(range.clone());
        self.replacements.push((range, new));
    }

    /// A string stays a block of lines if it was one.
    fn scalar(&mut self, node: &Node, old: &Value, new: &Value) {
        let before = &self.text[node.range.clone()];
        let mut lines = text::lines(before, 0..before.len());
        let has_comment = node.style == Style::Block && lines.next().is_some_and(|header| header.text.contains('#'));
        if old == new && !has_comment {
            return self.written.push(node.range.clone());
        }
        let margin = lines.find(|line| !line.content().is_empty()).map(|line| line.indent());
        let block = new.as_str().zip(margin).filter(|_| node.style == Style::Block);
        let written = block.and_then(|(new, margin)| render::literal(new, margin));
        let written = written.unwrap_or_else(|| render::inline(new, true, self.is_json));
        self.replace(node.range.clone(), written.replace('\n', text::line_break(self.text)));
    }

    /// Takes out the comments. `None` if there is a tag or a directive, which may hold any text.
    fn comments(&mut self, redactor: &mut Redactor, document: Range<usize>) -> Option<()> {
        self.written.push(document.end..document.end);
        self.written.order_by_key(|range| range.start);
        let mut at = document.start;
        for written in &self.written {
            while let Some(found) = self.text.get(at..written.start).and_then(|gap| gap.find(['#', '!', '%'])) {
                let start = at + found;
                at = text::line_end(self.text, start).min(document.end);
                let comment = Some(&self.text[start..at]).filter(|comment| comment.starts_with('#'))?;
                if !redactor.keeps_comment(comment) {
                    self.replacements.push((text::with_its_space(self.text, start..at, &document), String::new()));
                }
            }
            at = at.max(written.end);
        }
        Some(())
    }
}

/// Whether a list or a map has given way to a placeholder, or has been emptied.
fn is_collapsed(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Array(old), Value::Array(new)) => new.is_empty() && !old.is_empty(),
        (Value::Array(_) | Value::Object(_), new) => new.is_string(),
        _ => false,
    }
}
