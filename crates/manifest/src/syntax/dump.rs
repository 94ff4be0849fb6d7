//! The items of a List that is laid out as kubectl prints one, found without parsing it or having a tape of it.
//!
//! A dump is one huge document, and the place of a field in it should cost only the parse of that field's item.

use std::ops::Range;

use super::{Node, outline};
use crate::text::{self, Line};

/// Empty for any other layout.
pub(crate) fn item_ranges(text: &str, document: Range<usize>) -> Vec<Range<usize>> {
    let mut lines = text::lines(text, document).filter(Line::is_code);
    let begins_items = |line: &Line| matches!(line.text, "items:" | "    \"items\": [");
    let Some(heading) = lines.find(begins_items) else { return Vec::new() };
    let items = if heading.text == "items:" { of_yaml(&mut lines) } else { of_json(&mut lines) };
    // Of a key that is there twice, the later counts.
    items.filter(|_| !lines.any(|line| begins_items(&line))).unwrap_or_default()
}

fn of_yaml(lines: &mut dyn Iterator<Item = Line>) -> Option<Vec<Range<usize>>> {
    let mut items: Vec<Range<usize>> = Vec::new();
    for line in lines {
        if line.text.starts_with("- ") {
            items.push(line.start..line.next);
        } else if line.text.starts_with(' ') {
            items.last_mut()?.end = line.next;
        } else {
            return Some(items).filter(|_| !line.text.starts_with('-') && !line.text.starts_with("items"));
        }
    }
    Some(items)
}

fn of_json(lines: &mut dyn Iterator<Item = Line>) -> Option<Vec<Range<usize>>> {
    let (mut items, mut start) = (Vec::new(), None);
    for line in lines {
        match (start, line.text) {
            (None, "        {") => start = Some(line.start),
            (None, "    ]" | "    ],") => return Some(items),
            (Some(_), "        }" | "        },") => items.push(start.take()?..line.start + "        }".len()),
            (Some(_), _) if line.indent() > 8 => {}
            _ => break,
        }
    }
    None
}

/// `None` if the item cannot be read alone, as when it has an alias of an anchor in another.
pub(crate) fn outline_item(text: &str, item: Range<usize>) -> Option<Node> {
    let node = outline(text, item.clone()).ok()?;
    if text[item].trim_start().starts_with('-') { node.items().first().cloned() } else { Some(node) }
}
