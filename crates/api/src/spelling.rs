//! Finds the word that a misspelt one was meant to be.

use strsim::osa_distance;

/// The candidate that `word` most resembles, if one is near enough to be a slip. Case, `_` and `-` do not count.
///
/// ```
/// # use skewlab_api::spelling::closest;
/// assert_eq!(closest("NO_SCHEDULE", ["NoExecute", "NoSchedule"]), Some("NoSchedule"));
/// assert_eq!(closest("banana", ["NoExecute", "NoSchedule"]), None);
/// ```
pub fn closest<'c>(word: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let word = letters(word);
    let length = word.chars().count();
    let allowed = (length + 2) / 5;
    let near = candidates.into_iter().filter_map(|candidate| {
        let other = letters(candidate);
        let edits = (other.chars().count().abs_diff(length) <= allowed).then(|| osa_distance(&word, &other))?;
        (edits <= allowed).then_some((edits, candidate))
    });
    near.min_by_key(|&(edits, _)| edits).map(|(_, candidate)| candidate)
}

fn letters(word: &str) -> String {
    word.chars().filter(|c| !matches!(c, '_' | '-')).map(|c| c.to_ascii_lowercase()).collect()
}
