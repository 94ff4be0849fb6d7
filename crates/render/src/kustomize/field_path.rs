//! The paths of replacements and vars, such as `spec.containers.[name=app].image`.

use skewlab_api::Str;

use super::field_spec;
use crate::tree::Node;

/// A dot between brackets does not split, and brackets around a key alone are only there to say so.
pub(super) fn split(path: &str) -> Vec<Str> {
    let (mut parts, mut open) = (Vec::new(), None::<String>);
    for part in field_spec::split(path, '.') {
        match open.take().map(|start| format!("{start}.{part}")) {
            Some(whole) if !whole.ends_with(']') => open = Some(whole),
            Some(whole) if whole.contains('=') => parts.push(whole.into()),
            Some(whole) => parts.push(whole.trim_matches(['[', ']']).into()),
            None if part.starts_with('[') && !part.ends_with(']') => open = Some(part.into()),
            None => parts.push(part),
        }
    }
    parts.extend(open.map(|rest| rest.trim_matches('[').into()));
    parts
}

/// The key and the value of `[key=value]`. The key is empty for a list of scalars.
pub(super) fn condition(part: &str) -> Option<(&str, &str)> {
    part.strip_prefix('[')?.strip_suffix(']')?.split_once('=')
}

/// The scalar by which a condition judges an item.
pub(super) fn judged<'n>(item: &'n Node, key: &str) -> Option<&'n Node> {
    if key.is_empty() { Some(item) } else { item.get(key) }
}

pub(super) fn lookup<'n>(object: &'n Node, path: &[Str]) -> Option<&'n Node> {
    path.iter().map(|part| part.trim()).filter(|part| !part.is_empty()).try_fold(object, |node, part| {
        if let Some((key, wanted)) = condition(part) {
            node.items().iter().find(|item| judged(item, key).is_some_and(|value| value.text() == wanted))
        } else if part == "-" {
            node.items().last()
        } else {
            part.parse().map_or_else(|_| node.get(part), |index: usize| node.items().get(index))
        }
    })
}
