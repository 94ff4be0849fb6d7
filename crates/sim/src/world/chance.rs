//! The seeded source of everything that the real system leaves to chance.
//!
//! A draw depends on the seed and on what it is for, not on the draws before it. So an edit to one workload leaves
//! the names and the ties of the others alone. The algorithms (FNV-1a, SplitMix64) are fixed, because a shared link
//! must give the same result on every target and in every release.

use rustc_hash::FxHashMap;
use skewlab_api::{Str, digest::of_words as digest};

/// The letters of generated names: no vowels, and no digits that look like them.
const NAME_LETTERS: &[u8; 27] = b"bcdfghjklmnpqrstvwxz2456789";
const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Debug)]
pub struct Chance {
    seed: u64,
    /// Steps hold the names of nodes, so those keep their seed while the other varies.
    name_seed: u64,
    drawn: FxHashMap<u64, u64>,
}

fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

fn spell<const LENGTH: usize, const BASE: usize>(mut bits: u64, letters: &[u8; BASE]) -> Str {
    let word = [(); LENGTH].map(|()| {
        let index = (bits % BASE as u64) as usize;
        bits /= BASE as u64;
        letters[index]
    });
    Str::new(str::from_utf8(&word).expect("the letters are ASCII"))
}

/// Looks like a template's hash, but depends only on the workload's name and on how many templates it has had. Pods
/// then keep their names when a manifest is edited, or when a link leaves out its private values.
pub(crate) fn revision_hash(workload: &str, revision: i64) -> Str {
    spell::<10, _>(mix(digest(&[workload]).wrapping_add(revision as u64)), b"456789bcdf")
}

impl Chance {
    pub(crate) fn new(seed: u64, name_seed: u64) -> Self {
        let scramble = |seed: u64| mix(seed.wrapping_add(GOLDEN_GAMMA));
        Self { seed: scramble(seed), name_seed: scramble(name_seed), drawn: FxHashMap::default() }
    }

    /// The same number whenever it is asked for the same purpose.
    pub(crate) fn fixed(&self, purpose: &[&str]) -> u64 {
        mix(self.seed ^ digest(purpose))
    }

    /// The next number of this purpose's own sequence.
    pub fn draw(&mut self, purpose: &[&str]) -> u64 {
        self.next_of(self.fixed(purpose))
    }

    /// As [`Self::draw`], for a number that names a machine.
    pub(crate) fn next_for_name(&mut self, purpose: &[&str]) -> u64 {
        self.next_of(mix(self.name_seed ^ digest(purpose)))
    }

    fn next_of(&mut self, stream: u64) -> u64 {
        let drawn = self.drawn.entry(stream).or_default();
        *drawn += 1;
        mix(stream.wrapping_add(drawn.wrapping_mul(GOLDEN_GAMMA)))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, (self.draw(&["shuffle"]) % (last as u64 + 1)) as usize);
        }
    }

    pub(crate) fn name(&mut self, namespace: &str, prefix: &str) -> Str {
        let suffix = spell::<5, _>(self.draw(&["name", namespace, prefix]), NAME_LETTERS);
        [&prefix[..prefix.floor_char_boundary(58)], &suffix].into_iter().collect()
    }

    pub fn uid(&mut self, kind: &str, namespace: &str, name: &str) -> Str {
        let high = self.draw(&["uid", kind, namespace, name]);
        let low = mix(high);
        let (a, b, c) = (high >> 32, (high >> 16) & 0xffff, high & 0xfff);
        let tail = (0x8000 | low >> 50) << 48 | low & 0xffff_ffff_ffff;
        let uid = uuid::Uuid::from_u64_pair(a << 32 | b << 16 | 0x4000 | c, tail);
        Str::new(uid.hyphenated().encode_lower(&mut uuid::Uuid::encode_buffer()))
    }
}
