//! Private values in a container's `command` and `args`. Any word there may be a password, so only the program, the
//! names of flags and plain values stay.

use super::placeholders::{is_bare_word, is_plain};
use crate::syntax::Node;

/// The one program whose flags the simulation reads.
pub(super) const AUTOSCALER: &str = "cluster-autoscaler";

pub(super) fn is_key(key: &str) -> bool {
    matches!(key, "command" | "args")
}

pub(super) fn mentions_autoscaler(text: &str) -> bool {
    text.contains(AUTOSCALER) || text.contains("ClusterAutoscaler")
}

/// Whether the words in this map may be the autoscaler's. A patch names no image, so there the flags have to do.
pub(super) fn may_be_read(container: &Node) -> bool {
    let lists = ["command", "args"].into_iter().filter_map(|key| container.entry(key));
    let mut words = lists.flat_map(|list| list.value.resolved().items()).filter_map(|word| word.resolved().scalar());
    let image = container.text_of("image");
    let begins_with_flag = words.clone().next().is_some_and(|first| first.starts_with('-'));
    image.map_or(begins_with_flag, |image| image.contains(AUTOSCALER)) || words.any(|word| word.contains(AUTOSCALER))
}

/// How many bytes at the start of a word say nothing private.
pub(super) fn public_length(word: &str, is_program: bool) -> usize {
    let name = word.split('=').next().unwrap_or(word);
    // One dash may have its value attached, as in `mysql -pSECRET`.
    let is_flag = is_bare_word(name) && (name.starts_with("--") || name.starts_with('-') && name.len() <= 2);
    match word[name.len()..].strip_prefix('=') {
        Some(value) if is_flag && !is_plain(value) => name.len() + 1,
        _ if is_flag || is_plain(word) || is_program && is_bare_word(word) => word.len(),
        _ => 0,
    }
}
