//! Searches that look at eight bytes at a time.

const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = ONES << 7;

/// The first offset from `at` on whose byte `mark` sets a bit in. Past the end the bytes are zero, which it must mark.
/// Only the first mark counts, so a borrow or a carry may spoil those after it.
#[inline(always)]
pub(super) fn find(text: &str, mut at: usize, mark: impl Fn(u64) -> u64) -> usize {
    loop {
        let rest = &text.as_bytes()[at..];
        let marks = mark(u64::from_le_bytes(rest.first_chunk().copied().unwrap_or_else(|| padded(rest))));
        if marks != 0 {
            return at + marks.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
}

#[cold]
fn padded(rest: &[u8]) -> [u8; 8] {
    std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0))
}

#[inline(always)]
fn below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(ONES * u64::from(limit)) & !word & HIGH_BITS
}

#[inline(always)]
pub(super) fn equal(word: u64, byte: u8) -> u64 {
    below(word ^ (ONES * u64::from(byte)), 1)
}

#[inline(always)]
pub(super) fn control(word: u64) -> u64 {
    below(word, b' ')
}

/// All but printable ASCII.
#[inline(always)]
pub(super) fn unprintable(word: u64) -> u64 {
    control(word) | (word | word.wrapping_add(ONES)) & HIGH_BITS
}

#[inline(always)]
pub(super) fn past_spaces(text: &str, at: usize) -> usize {
    find(text, at, |word| word ^ (ONES * u64::from(b' ')))
}

/// Zero past the end.
#[inline(always)]
pub(super) fn byte(text: &str, at: usize) -> u8 {
    text.as_bytes().get(at).copied().unwrap_or(0)
}
