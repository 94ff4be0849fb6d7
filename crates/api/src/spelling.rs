//! Finds the word that a misspelt one was meant to be.

/// The candidate that `word` most resembles, if one is near enough to be a slip. Case, `_` and `-` do not count.
///
/// ```
/// # use skewlab_api::spelling::closest;
/// assert_eq!(closest("NO_SCHEDULE", ["NoExecute", "NoSchedule"]), Some("NoSchedule"));
/// assert_eq!(closest("banana", ["NoExecute", "NoSchedule"]), None);
/// ```
pub fn closest<'c>(word: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let word = letters(word);
    let allowed = (word.len() + 2) / 5;
    let near = candidates.into_iter().filter_map(|candidate| {
        let other = letters(candidate);
        let edits = (other.len().abs_diff(word.len()) <= allowed).then(|| distance(&word, &other))?;
        (edits <= allowed).then_some((edits, candidate))
    });
    near.min_by_key(|&(edits, _)| edits).map(|(_, candidate)| candidate)
}

fn letters(word: &str) -> Vec<char> {
    word.chars().filter(|c| !matches!(c, '_' | '-')).map(|c| c.to_ascii_lowercase()).collect()
}

/// Counts insertions, deletions, replacements and swaps of neighbours.
fn distance(a: &[char], b: &[char]) -> usize {
    let mut rows = vec![(0..=b.len()).collect::<Vec<_>>()];
    for i in 1..=a.len() {
        let mut row = vec![i];
        for j in 1..=b.len() {
            let replaced = rows[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
            let mut best = replaced.min(rows[i - 1][j] + 1).min(row[j - 1] + 1);
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                best = best.min(rows[i - 2][j - 2] + 1);
            }
            row.push(best);
        }
        rows.push(row);
    }
    rows[a.len()][b.len()]
}
