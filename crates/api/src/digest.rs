//! A hash that is the same on every target and in every release, since generated names and chance depend on it.

/// 64-bit FNV-1a.
///
/// ```
/// assert_eq!(skewlab_api::digest::fnv1a("a".bytes()), 0xaf63_dc4c_8601_ec8c);
/// ```
pub fn fnv1a(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
