//! JSON Patch (RFC 6902) on a tree, so that what it adds keeps its place in the patch.

use skewlab_manifest::rendering::Fault;

use super::budget::Budget;
use crate::tree::{Data, Node, Scalar};

pub(super) fn apply(object: &mut Node, operations: &[Node], budget: &mut Budget) -> Result<(), Fault> {
    for operation in operations {
        let (name, path, from) = (operation.text_at("op"), operation.text_at("path"), operation.text_at("from"));
        let missing =
            |path| operation.origin.fault(format!("{name} operation does not apply: doc is missing path: {path:?}"));
        let null = Node { data: Data::Scalar(Scalar::plain("null")), origin: operation.origin.clone() };
        let given = operation.get("value").unwrap_or(&null);
        let value = match name {
            "add" | "replace" => given.clone(),
            "copy" => find(object, &keys(from)).ok_or_else(|| missing(from))?.clone(),
            "move" => remove(object, from).ok_or_else(|| missing(from))?,
            "remove" => {
                remove(object, path).ok_or_else(|| missing(path))?;
                continue;
            }
            "test" if find(object, &keys(path)).map_or(null.value(), |found| found.value()) == given.value() => {
                continue;
            }
            "test" => return Err(operation.origin.fault(format!("testing value {path} failed: test failed"))),
            other => return Err(operation.origin.fault(format!("Unexpected kind: {other}"))),
        };
        let value = budget.copy(&value, path.matches('/').count(), &operation.origin)?;
        put(object, path, value, name == "replace").ok_or_else(|| missing(path))?;
    }
    budget.steps(object.size() / 64, &object.origin)?;
    pass_through_json(object);
    Ok(())
}

/// Afterwards a scalar is quoted only if it needs to be, and null is spelt out.
fn pass_through_json(node: &mut Node) {
    if let Data::Scalar(scalar) = &mut node.data {
        *scalar = Scalar::of(&scalar.value());
    }
    node.items_mut().iter_mut().for_each(pass_through_json);
    node.entries_mut().for_each(|(_, child)| pass_through_json(child));
}

/// Whatever comes before the first slash is passed over.
fn keys(pointer: &str) -> Vec<String> {
    pointer.split('/').skip(1).map(|key| key.replace("~1", "/").replace("~0", "~")).collect()
}

/// An index into so many places. A negative one counts from the end.
fn index(key: &str, places: usize) -> Option<usize> {
    let number: i32 = key.parse().ok()?;
    usize::try_from(i64::from(number) + if number < 0 { places as i64 } else { 0 }).ok().filter(|index| *index < places)
}

fn find<'n>(object: &'n mut Node, keys: &[String]) -> Option<&'n mut Node> {
    keys.iter().try_fold(object, |node, key| match index(key, node.items().len()) {
        Some(index) => node.items_mut().get_mut(index),
        None => node.get_mut(key),
    })
}

fn remove(object: &mut Node, pointer: &str) -> Option<Node> {
    let keys = keys(pointer);
    let (last, above) = keys.split_last()?;
    let parent = find(object, above)?;
    match &mut parent.data {
        Data::List(items) => Some(items.remove(index(last, items.len())?)),
        _ => parent.remove(last),
    }
}

/// `replace` may set a field that is absent, but not an item.
fn put(object: &mut Node, pointer: &str, value: Node, replaces: bool) -> Option<()> {
    let keys = keys(pointer);
    let Some((last, above)) = keys.split_last() else {
        return (replaces && pointer.is_empty() && value.is_map()).then(|| *object = value);
    };
    let parent = find(object, above)?;
    match &mut parent.data {
        Data::Map(_) => parent.set(last, value),
        Data::List(items) if replaces => {
            let index = index(last, items.len())?;
            items[index] = value;
        }
        Data::List(items) if last == "-" => items.push(value),
        Data::List(items) => items.insert(index(last, items.len() + 1)?, value),
        Data::Scalar(_) => return None,
    }
    Some(())
}
