//! The smallest replacements that make one change to an outlined document.

use std::ops::Range;

use serde_json::Value;
use skewlab_api::Segment;

use crate::render;
use crate::syntax::{Entry, Node, Shape, Style};
use crate::text::{begins_line, column, line_end, line_start, next_token};

/// Ranges of the text, each with what takes its place. Lines in the latter end in `\n`.
type Replacements = Vec<(Range<usize>, String)>;

/// The child that counts, if it is written in this very node.
pub(super) fn own_child<'n>(node: &'n Node, segment: &Segment) -> Option<&'n Node> {
    match segment {
        Segment::Index(index) => node.items().get(*index),
        Segment::Field(name) => own_entry(node, name).map(|entry| &entry.value),
    }
}

pub(super) fn own_entry<'n>(node: &'n Node, name: &str) -> Option<&'n Entry> {
    let counting = node.entry(name)?;
    node.entries().iter().find(|entry| std::ptr::eq(*entry, counting))
}

#[derive(Clone, Copy)]
pub(super) struct Patcher<'t> {
    text: &'t str,
    is_json: bool,
    one_line: bool,
}

impl<'t> Patcher<'t> {
    pub fn new(text: &'t str, is_json: bool) -> Self {
        Self { text, is_json, one_line: false }
    }

    /// Writes new values in flow style, which the lines around them cannot change the meaning of.
    pub fn on_one_line(self) -> Self {
        Self { one_line: true, ..self }
    }

    /// Writes what `wanted` has at `path`. Where the text stops short of the path, or goes on through an alias, all
    /// from there down is written.
    pub fn write(self, root: &Node, path: &[Segment], wanted: &Value) -> Replacements {
        let (mut node, mut value, mut holder) = (root, wanted, None);
        for segment in path {
            let inner = match segment {
                Segment::Field(name) => &value[name],
                Segment::Index(index) => &value[index],
            };
            match (own_child(node, segment), segment, &node.shape) {
                (Some(child), ..) => (holder, node, value) = (Some((node, segment)), child, inner),
                (None, Segment::Field(name), Shape::Mapping(_)) => return self.insert_entry(node, name, inner),
                (None, ..) => break,
            }
        }
        match holder {
            Some((map, Segment::Field(name))) => {
                own_entry(map, name).map(|entry| self.replace_entry(map, entry, value)).unwrap_or_default()
            }
            _ => self.replace(node, holder.is_some_and(|(list, _)| list.style == Style::Flow), value),
        }
    }

    fn inline(self, value: &Value, in_flow: bool) -> String {
        render::inline(value, in_flow, self.is_json)
    }

    fn after_colon(self, value: &Value, column: usize) -> String {
        if self.one_line { format!(" {}", self.inline(value, false)) } else { render::after_colon(value, column) }
    }

    /// Puts a value on one line in a node's place, in the node's own quotes.
    fn replace(self, node: &Node, in_flow: bool, value: &Value) -> Replacements {
        let new = match (value, self.text[node.range.clone()].chars().next()) {
            (Value::String(text), Some('"')) => skewlab_api::yaml::double_quoted(text),
            (Value::String(text), Some('\'')) if !text.contains(char::is_control) => {
                format!("'{}'", text.replace('\'', "''"))
            }
            (_, None) => format!(" {}", self.inline(value, in_flow)),
            _ => self.inline(value, in_flow),
        };
        vec![(node.range.clone(), new)]
    }

    fn replace_entry(self, map: &Node, entry: &Entry, value: &Value) -> Replacements {
        let old = &entry.value;
        let colon = next_token(self.text, entry.key_range.end);
        if map.style == Style::Flow {
            if self.text[colon..].starts_with(':') {
                return self.replace(old, true, value);
            }
            return vec![(entry.key_range.end..entry.key_range.end, format!(": {}", self.inline(value, true)))];
        }
        let new = self.after_colon(value, column(self.text, entry.key_range.start));
        if old.style == Style::Flow && old.range.len() > 2 || old.style != Style::Block && !new.contains('\n') {
            return self.replace(old, false, value);
        }
        // An anchor stays, and so does a comment on the key's line, which must not end up inside a string.
        let key_line_end = line_end(self.text, colon);
        let before = &self.text[colon..old.range.start.clamp(colon, key_line_end)];
        let start = colon + before.split(" #").next().unwrap_or_default().trim_end().len();
        let end = line_end(self.text, old.range.end);
        let comment = match self.text[start..key_line_end].find(" #") {
            _ if old.style != Style::Block => old.range.end..end,
            Some(offset) => start + offset..key_line_end,
            None => start..start,
        };
        let (head, body) = new.split_at(new.find('\n').unwrap_or(new.len()));
        vec![(start..end, format!("{head}{}{body}", self.text[comment].trim_end()))]
    }

    fn insert_entry(self, map: &Node, name: &str, value: &Value) -> Replacements {
        let entries = map.entries();
        let key = self.inline(&name.into(), map.style == Style::Flow);
        let Some(last) = entries.last() else {
            return vec![(map.range.start + 1..map.range.start + 1, format!("{key}: {}", self.inline(value, true)))];
        };
        if map.style == Style::Flow {
            let new = format!("{}{key}: {}", self.flow_separator(last.key_range.start), self.inline(value, true));
            let end = last.value.range.end.max(last.key_range.end);
            return vec![(end..end, new)];
        }
        let column = column(self.text, map.range.start);
        let new = format!("{key}:{}", self.after_colon(value, column));
        // A short field such as `replicas` reads better above a long one such as `template`, but not above `metadata`.
        let is_long =
            |entry: &&Entry| entry.value.style == Style::Block && begins_line(self.text, entry.key_range.start);
        let may_go_above =
            !new.contains('\n') && !entries.iter().any(|entry| entry.is_merge || entry.key == "metadata");
        match entries.iter().find(is_long).filter(|_| may_go_above) {
            Some(long) => self.insert_lines_above(long.key_range.start, column, &new),
            None => self.insert_lines_below(last.value.range.end, column, &new),
        }
    }

    /// What comes between the children of a flow collection, given where one of them starts.
    fn flow_separator(self, sibling: usize) -> String {
        let before = &self.text[line_start(self.text, sibling)..sibling];
        if before.trim().is_empty() { format!(",\n{before}") } else { ", ".into() }
    }

    /// Inserts before the line that holds `offset`, and before the comments that introduce that line.
    fn insert_lines_above(self, offset: usize, column: usize, new: &str) -> Replacements {
        let margin = format!("{:column$}#", "");
        let above = self.text[..line_start(self.text, offset)].split_inclusive('\n').rev();
        let comments: usize = above.take_while(|line| line.starts_with(&margin)).map(str::len).sum();
        let start = line_start(self.text, offset) - comments;
        vec![(start..start, format!("{:column$}{new}\n", ""))]
    }

    fn insert_lines_below(self, offset: usize, column: usize, new: &str) -> Replacements {
        let end = line_end(self.text, offset);
        vec![(end..end, format!("\n{:column$}{new}", ""))]
    }

    /// Where a child's text starts: at its key, its dash or, in brackets, its anchor.
    fn start_of(self, parent: &Node, index: usize) -> usize {
        if let Some(entry) = parent.entries().get(index) {
            return entry.key_range.start;
        }
        let after = index.checked_sub(1).map_or(parent.range.start, |previous| parent.items()[previous].range.end);
        let token = next_token(self.text, after);
        if parent.style == Style::Flow { next_token(self.text, token + 1) } else { token }
    }

    fn end_of(parent: &Node, index: usize) -> usize {
        parent.entries().get(index).map_or_else(|| &parent.items()[index], |entry| &entry.value).range.end
    }

    /// Adds an item to a list that has some.
    pub fn insert_item(self, list: &Node, index: usize, item: &Value) -> Replacements {
        let first = self.start_of(list, 0);
        let previous_end = index.checked_sub(1).map(|previous| Self::end_of(list, previous));
        if list.style == Style::Flow {
            let (separator, new) = (self.flow_separator(first), self.inline(item, true));
            return vec![
                previous_end.map_or((first..first, format!("{new}{separator}")), |end| (end..end, separator + &new)),
            ];
        }
        let column = column(self.text, first);
        let new = format!("- {}", render::block(item, column + 2));
        match previous_end {
            Some(end) => self.insert_lines_below(end, column, &new),
            None => self.insert_lines_above(first, column, &new),
        }
    }

    /// Takes a child out of a collection. `None` if it is not written there, or if a block would be left empty.
    pub fn remove(self, parent: &Node, segment: &Segment) -> Option<Replacements> {
        let child = own_child(parent, segment)?;
        let index = match segment {
            Segment::Index(index) => *index,
            Segment::Field(_) => parent.entries().iter().position(|entry| std::ptr::eq(&entry.value, child))?,
        };
        let count = parent.entries().len() + parent.items().len();
        let (start, end) = (self.start_of(parent, index), child.range.end);
        let range = match parent.style {
            _ if count == 1 => return None,
            Style::Flow if index + 1 < count => start..self.start_of(parent, index + 1),
            Style::Flow => Self::end_of(parent, index - 1)..end,
            _ if begins_line(self.text, start) => whole_lines(self.text, start..end),
            // The first key of a list's item shares its line with the dash, which the next line moves up to.
            _ => start..self.text.len() - self.text[line_end(self.text, end)..].trim_start().len(),
        };
        Some(vec![(range, String::new())])
    }
}

/// The lines that a range touches, with one line ending.
fn whole_lines(text: &str, range: Range<usize>) -> Range<usize> {
    let (start, end) = (line_start(text, range.start), line_end(text, range.end));
    match ["\r\n", "\n", "\r"].iter().find(|ending| text[end..].starts_with(*ending)) {
        Some(ending) => start..end + ending.len(),
        None => text[..start].trim_end_matches(['\r', '\n']).len()..end,
    }
}
