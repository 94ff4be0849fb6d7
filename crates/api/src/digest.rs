//! A hash that is the same on every target and in every release, since generated names and chance depend on it.

/// 64-bit FNV-1a.
///
/// ```
/// assert_eq!(skewlab_api::digest::fnv1a([b"a".as_slice()]), 0xaf63_dc4c_8601_ec8c);
/// ```
pub fn fnv1a<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> u64 {
    pieces.into_iter().fold(0xcbf2_9ce4_8422_2325, fnv1a_after)
}

/// The same of words, each followed by a zero byte.
///
/// ```
/// # use skewlab_api::digest::{fnv1a, of_words};
/// assert_eq!(of_words(&["a", "bc"]), fnv1a([b"a\0bc\0".as_slice()]));
/// ```
pub fn of_words(words: &[&str]) -> u64 {
    words.iter().fold(fnv1a([]), |hash, word| fnv1a_after(fnv1a_after(hash, word.as_bytes()), &[0]))
}

#[inline]
fn fnv1a_after(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
}
