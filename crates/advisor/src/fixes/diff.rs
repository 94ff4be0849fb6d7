//! The lines that a fix changes.

use std::{collections::BTreeSet, fmt};

use similar::{
    DiffTag,
    algorithms::{Capture, Replace, myers},
};
use skewlab_manifest::{Manifests, Source, edit, read_text};

use super::splice::common_ends;

/// How many unchanged lines stand around a change.
const CONTEXT: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Kept,
    Removed,
    Added,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunk {
    /// The source's name.
    pub file: String,
    /// Where it starts in the old text and in the new, from 1.
    pub old_line: usize,
    pub new_line: usize,
    /// Without their line ends.
    pub lines: Vec<(Mark, String)>,
}

/// A source may be new, and one file may be a source twice: as manifests, and for the renderer.
pub(super) fn between(manifests: &Manifests, written: &[Source]) -> Vec<Hunk> {
    let old = manifests.sources().map(|source| source.text.as_str()).chain(std::iter::repeat(""));
    let mut seen = BTreeSet::new();
    let changed = old.zip(written).filter(|(old, new)| *old != new.text && seen.insert(&new.name));
    changed.flat_map(|(old, new)| hunks(&new.name, old, &new.text)).collect()
}

pub(super) fn of_files(manifests: &Manifests, new_text: &str) -> Option<Vec<Hunk>> {
    let old = &manifests.scenario.as_ref().filter(|scenario| scenario.deploy.is_some())?.files;
    let (mut text, mut all) = (manifests.sources().next()?.text.clone(), Vec::new());
    for (name, new) in read_text(new_text).scenario?.files.iter().filter(|(name, new)| old.get(*name) != Some(new)) {
        text = edit::set_file(&text, name, new).ok()?;
        all.extend(hunks(name, old.get(name)?, new));
    }
    (text == new_text).then_some(all)
}

/// How many whole lines come before the first difference and its context, and the texts from there to a little past the
/// last difference.
fn around_changes<'t>(old: &'t str, new: &'t str) -> (usize, &'t str, &'t str) {
    // Lines that differ only in their ends count as equal, so the bytes would not tell where the changes are.
    if old.contains('\r') || new.contains('\r') {
        return (0, old, new);
    }
    let (start, end) = common_ends(old, new);
    let start = old[..start].rmatch_indices('\n').nth(CONTEXT).map_or(0, |(at, _)| at + 1);
    let end = old[old.len() - end..].match_indices('\n').nth(CONTEXT).map_or(0, |(at, _)| end - at - 1);
    (old[..start].matches('\n').count(), &old[start..old.len() - end], &new[start..new.len() - end])
}

fn hunks(file: &str, old: &str, new: &str) -> Vec<Hunk> {
    hunks_after(file, around_changes(old, new))
}

fn hunks_after(file: &str, (skipped, old, new): (usize, &str, &str)) -> Vec<Hunk> {
    let (old, new) = (Vec::from_iter(old.lines()), Vec::from_iter(new.lines()));
    let mut capture = Replace::new(Capture::new());
    let Ok(()) = myers::diff(&mut capture, &old, 0..old.len(), &new, 0..new.len());
    let hunk = |changes: Vec<similar::DiffOp>| {
        let (_, before, after) = changes.first()?.as_tag_tuple();
        let mut lines = Vec::new();
        for (tag, before, after) in changes.iter().map(similar::DiffOp::as_tag_tuple) {
            let mut add = |mark, texts: &[&str]| lines.extend(texts.iter().map(|text| (mark, text.to_string())));
            if tag == DiffTag::Equal {
                add(Mark::Kept, &old[before]);
            } else {
                add(Mark::Removed, &old[before]);
                add(Mark::Added, &new[after]);
            }
        }
        // A file that is new has no line 1.
        Some(Hunk {
            file: file.into(),
            old_line: skipped + before.start + usize::from(!old.is_empty()),
            new_line: skipped + after.start + 1,
            lines,
        })
    };
    capture.into_inner().into_grouped_ops(CONTEXT).into_iter().filter_map(hunk).collect()
}

/// As in a unified diff.
impl fmt::Display for Hunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let without = |mark| self.lines.iter().filter(|(its, _)| *its != mark).count();
        writeln!(f, "@@ -{},{} +{},{} @@", self.old_line, without(Mark::Added), self.new_line, without(Mark::Removed))?;
        self.lines.iter().try_for_each(|(mark, text)| match mark {
            Mark::Kept => writeln!(f, " {text}"),
            Mark::Removed => writeln!(f, "-{text}"),
            Mark::Added => writeln!(f, "+{text}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_around_the_changes_give_the_diff_of_the_whole_texts() {
        for old in ["", "a", "a\nb\na\nb\na\nb\nc\nd\n\n\n\n\ne\nf\ng\nh\n", "a\r\nb\r\nc\r\nd\r\ne\r\nf\r\ng\r\nh"] {
            for (start, end) in (0..=old.len()).flat_map(|start| (start..=old.len()).map(move |end| (start, end))) {
                for middle in ["", "x", "a\nb\n", "\n", "x\nc\nd\n\n\n\n\ny"] {
                    let new = [&old[..start], middle, &old[end..]].concat();
                    assert_eq!(hunks("f", old, &new), hunks_after("f", (0, old, &new)), "{old:?} to {new:?}");
                }
            }
        }
    }
}
