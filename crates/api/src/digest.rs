//! A hash that is the same on every target and in every release, since generated names and chance depend on it.

/// 64-bit FNV-1a.
///
/// ```
/// assert_eq!(skewlab_api::digest::fnv1a([b"a".as_slice()]), 0xaf63_dc4c_8601_ec8c);
/// ```
pub fn fnv1a<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for piece in pieces {
        for byte in piece {
            hash = (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    hash
}
