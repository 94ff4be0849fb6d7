//! An edit of one item of a long List, such as a dump, without a parse of the others.

use std::ops::Range;

use super::{EditError, document_at};
use crate::Origin;
use crate::file::LONG_LIST;
use crate::syntax::tape::Tape;

/// What `edit` gives, which changes nothing outside the object. It is shown the List with that item alone in it.
pub(super) fn edit_object(
    text: &str,
    origin: Origin,
    edit: &dyn Fn(&str, Origin) -> Result<String, EditError>,
) -> Result<String, EditError> {
    let Some((all, own)) = items(text, origin) else { return edit(text, origin) };
    let (before, after) = (&text[..all.start], &text[all.end..]);
    let edited =
        edit(&[before, &text[own.clone()], after].concat(), Origin { items: [Some(0), origin.items[1]], ..origin })?;
    match edited.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)) {
        Some(item) => Ok([&text[..own.start], item, &text[own.end..]].concat()),
        None => edit(text, origin),
    }
}

/// Where all the items are, and the object's. A List that has a tape has no alias, so its items stand alone.
fn items(text: &str, origin: Origin) -> Option<(Range<usize>, Range<usize>)> {
    let index = origin.items[0].filter(|_| text.len() > LONG_LIST)? as usize;
    let items = Tape::scan(text, document_at(text, origin).ok()?)?.items;
    Some((items.first()?.start..items.last()?.end, items.get(index)?.clone()))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::edit::{append_documents, set};
    use crate::read_text;

    #[test]
    fn an_item_is_edited_as_it_would_be_among_the_others() {
        let node = |index| json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": format!("n{index}")}});
        let list = json!({"apiVersion": "v1", "items": Vec::from_iter((0..1200).map(node)), "kind": "List"});
        let yaml = append_documents("# 繁體\n", std::slice::from_ref(&list));
        for text in [yaml.replace('\n', "\r\n"), yaml, format!("{list:#}"), list.to_string()] {
            let (path, value) = ("metadata.labels.zone".into(), Value::from("a"));
            let documents = read_text(&text).documents;
            for origin in [0, 700, 1199].map(|index| documents[index].origin) {
                assert!(super::items(&text, origin).is_some());
                let whole = super::super::Draft::open(&text, origin).unwrap().set(&origin.path().join(&path), &value);
                assert!(set(&text, origin, &path, &value).unwrap() == whole.unwrap().text);
            }
        }
    }
}
