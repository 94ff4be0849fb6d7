//! The stretch in which two texts differ. A fix changes little of a text that may be long.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use skewlab_manifest::{Manifests, Source};

/// Texts are compared this many bytes at a time.
const BLOCK: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Splice {
    /// In the old text.
    pub range: Range<usize>,
    pub new: String,
}

/// How many bytes the texts begin with alike, and how many of the rest they end with alike.
pub(super) fn common_ends(old: &str, new: &str) -> (usize, usize) {
    let (one, other) = (old.as_bytes(), new.as_bytes());
    let is_same = |(one, other): &(&[u8], &[u8])| one == other;
    let length = |(block, _): (&[u8], _)| block.len();
    let mut start: usize = one.chunks(BLOCK).zip(other.chunks(BLOCK)).take_while(is_same).map(length).sum();
    start += one[start..].iter().zip(&other[start..]).take_while(|(one, other)| one == other).count();
    start = old.floor_char_boundary(start);

    let (one, other) = (&one[start..], &other[start..]);
    let mut end: usize = one.rchunks(BLOCK).zip(other.rchunks(BLOCK)).take_while(is_same).map(length).sum();
    end += one.iter().rev().zip(other.iter().rev()).skip(end).take_while(|(one, other)| one == other).count();
    (start, old.len() - old.ceil_char_boundary(old.len() - end))
}

impl Splice {
    pub fn between(old: &str, new: &str) -> Self {
        let (start, end) = common_ends(old, new);
        Self { range: start..old.len() - end, new: new[start..new.len() - end].into() }
    }

    /// `None` unless the sources differ only inside one range of one of them.
    pub fn within(manifests: &Manifests, written: &[Source], source: usize, range: &Range<usize>) -> Option<Self> {
        let mut changed = manifests.sources().zip(written).enumerate().filter(|(_, (old, new))| old != new);
        let (index, (old, new)) = changed.next()?;
        let splice = Self::between(&old.text, &new.text);
        let is_alone = changed.next().is_none() && manifests.sources().count() == written.len();
        (is_alone && index == source && range.start <= splice.range.start && splice.range.end <= range.end)
            .then_some(splice)
    }
}

/// The sources with these splices, each in the source of its number. They are in order, and do not overlap.
pub(super) fn spliced(manifests: &Manifests, splices: &[(usize, &Splice)]) -> Vec<Source> {
    let changed = |(index, old): (usize, &Source)| {
        let own = splices.iter().filter(|(source, _)| *source == index).map(|(_, splice)| *splice);
        Source { name: old.name.clone(), text: apply(&old.text, own), purpose: old.purpose.clone() }
    };
    manifests.sources().enumerate().map(changed).collect()
}

fn apply<'s>(old: &str, splices: impl IntoIterator<Item = &'s Splice>) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    for Splice { range, new } in splices {
        text.extend([&old[copied..range.start], new]);
        copied = range.end;
    }
    text + &old[copied..]
}

/// A changed text that is put together when it is first read, so that many fixes share the old one.
#[derive(Clone)]
pub(super) struct NewText {
    old: Arc<str>,
    splice: Splice,
    whole: OnceLock<String>,
}

impl NewText {
    pub fn new(old: &Arc<str>, new: &str) -> Self {
        Self { old: old.clone(), splice: Splice::between(old, new), whole: OnceLock::new() }
    }

    pub fn get(&self) -> &str {
        self.whole.get_or_init(|| apply(&self.old, [&self.splice]))
    }
}

impl std::fmt::Debug for NewText {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.splice.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_splice_turns_the_old_text_into_the_new_and_is_no_longer_than_it_has_to_be() {
        let long = "é".repeat(BLOCK);
        for (old, new, changed) in
            [("", "a", "a"), ("aa", "a", ""), ("aba", "abba", "b"), ("xéy", "xèy", "è"), ("xéy", "xĩy", "ĩ")]
        {
            for (before, after) in [("", ""), (long.as_str(), ""), ("", long.as_str()), (&long, &long)] {
                let [old, new] = [old, new].map(|middle| format!("{before}{middle}{after}"));
                let splice = Splice::between(&old, &new);
                assert_eq!((apply(&old, [&splice]), splice.new.as_str()), (new, changed));
            }
        }
    }
}
