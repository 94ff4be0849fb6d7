//! Writes a tape, for either scanner.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::Value;
use skewlab_api::progress::{self, Stage};
use skewlab_api::sorting::Sort;

use super::{Form, Key, Tape, Token};

/// Lists and maps inside one another. Deeper ones are left to the parsers, which know the limit.
pub(super) const DEEPEST: usize = crate::limits::NESTING / 2;
/// In bytes. A shorter value is scanned as quickly as it is recognized.
const SHORTEST_REPEAT: usize = 64;
/// A map with more keys is sorted to find one that is there twice.
const FEW_KEYS: usize = 32;

/// Where a value is in its object. The items of a List have the same places.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// A hash of the keys and the indices that lead to it.
    path: u64,
    /// How many lists and maps are around it.
    pub depth: usize,
    /// Whether it is the document's `items`.
    is_items: bool,
}

impl Place {
    fn inside(self, step: u64) -> Self {
        let path = (self.path.rotate_left(23) ^ step).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self { path, depth: self.depth + 1, is_items: false }
    }

    pub fn item(self, index: usize) -> Self {
        self.inside(if self.is_items { 0 } else { index as u64 })
    }
}

/// The latest list or map that was scanned at a place.
struct Earlier {
    text: Range<usize>,
    token: usize,
    depth: usize,
    column: usize,
}

/// A list or a map that has begun.
pub(super) struct Open {
    pub token: usize,
    keys: usize,
}

pub(super) struct Recorder<'t> {
    text: &'t str,
    tape: Tape,
    /// Hashes of the keys of the maps that are open.
    keys: Vec<u64>,
    earlier: FxHashMap<u64, Earlier>,
}

impl Key {
    pub(super) fn at(range: Range<usize>, is_escaped: bool) -> Option<Self> {
        Some(Self { start: range.start as u32, length: range.len().try_into().ok()?, is_escaped })
    }
}

impl<'t> Recorder<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, tape: Tape::default(), keys: Vec::new(), earlier: FxHashMap::default() }
    }

    pub fn finish(self) -> Tape {
        self.tape
    }

    /// Notes a key of the open map, which is at `map`, and gives the place of its value.
    #[inline]
    pub fn entry(&mut self, map: Place, key: &str) -> Place {
        let hash = FxBuildHasher.hash_one(key);
        self.keys.push(hash);
        Place { is_items: map.depth == 0 && key == "items", ..map.inside(hash) }
    }

    /// Notes where an item of the list at `list` was written.
    pub fn item(&mut self, list: Place, written: Range<usize>) {
        if list.is_items {
            progress::report(Stage::Reading, written.start, self.text.len());
            self.tape.items.push(written);
        }
    }

    #[inline]
    pub fn push(&mut self, key: Key, form: Form, Range { start, end }: Range<usize>) {
        self.tape.tokens.push(Token { key, form, start: start as u32, end: end as u32 });
    }

    pub fn push_parsed(&mut self, key: String, value: Value) {
        self.push(Key::default(), Form::Parsed, self.tape.parsed.len()..0);
        self.tape.parsed.push((key, value));
    }

    pub fn open(&mut self, key: Key, form: Form, place: Place) -> Option<Open> {
        let open = Open { token: self.tape.tokens.len(), keys: self.keys.len() };
        self.push(key, form, 0..0);
        (place.depth < DEEPEST).then_some(open)
    }

    /// Gives its token, unless it may have a key twice.
    pub fn close(&mut self, open: Open) -> Option<usize> {
        self.tape.tokens[open.token].end = self.tape.tokens.len() as u32;
        let keys = &mut self.keys[open.keys..];
        let repeats_a_key = if keys.len() <= FEW_KEYS {
            (1..keys.len()).any(|index| keys[..index].contains(&keys[index]))
        } else {
            keys.order();
            keys.windows(2).any(|pair| pair[0] == pair[1])
        };
        self.keys.truncate(open.keys);
        (!repeats_a_key).then_some(open.token)
    }

    /// `column` is that of its key, where that matters.
    pub fn remember(&mut self, place: Place, column: usize, text: Range<usize>, token: usize) {
        if text.len() >= SHORTEST_REPEAT {
            self.earlier.insert(place.path, Earlier { text, token, depth: place.depth, column });
        }
    }

    /// The replicas in a dump follow one another, and most of their text is the same. If the text at `start` is what
    /// an earlier item had at this place, gives its token and where it ends here.
    pub fn recall(&self, place: Place, column: usize, start: usize) -> Option<(usize, usize)> {
        let earlier = self.earlier.get(&place.path).filter(|it| (it.depth, it.column) == (place.depth, column))?;
        let bytes = self.text.as_bytes();
        bytes[start..].starts_with(&bytes[earlier.text.clone()]).then(|| (earlier.token, start + earlier.text.len()))
    }
}
