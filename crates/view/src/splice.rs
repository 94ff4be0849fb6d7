//! A change to a text as the one stretch that differs, so that a large text crosses to the worker only once.

use crate::view_data;

/// How many bytes are compared, or tested for being ASCII, at a time.
const BLOCK: usize = 4096;

view_data! {
    /// Offsets count UTF-16 units of the old text, as the editor does.
    #[derive(Default)]
    pub struct Splice {
        pub from: usize,
        pub to: usize,
        pub insert: String,
    }
}

impl Splice {
    pub fn between(old: &str, new: &str) -> Self {
        let (before, after) = (old.as_bytes(), new.as_bytes());
        let blocks = before.chunks_exact(BLOCK).zip(after.chunks_exact(BLOCK)).take_while(|(a, b)| a == b).count();
        let bytes = before.iter().zip(after).skip(blocks * BLOCK).take_while(|(a, b)| a == b).count();
        let start = old.floor_char_boundary(blocks * BLOCK + bytes);

        let (before, after) = (&before[start..], &after[start..]);
        let blocks = before.rchunks_exact(BLOCK).zip(after.rchunks_exact(BLOCK)).take_while(|(a, b)| a == b).count();
        let from_the_end = before.iter().rev().zip(after.iter().rev());
        let bytes = from_the_end.skip(blocks * BLOCK).take_while(|(a, b)| a == b).count();
        let end = old.ceil_char_boundary(old.len() - blocks * BLOCK - bytes);

        let from = utf16_length(&old[..start]);
        let insert = new[start..new.len() - (old.len() - end)].into();
        Self { from, to: from + utf16_length(&old[start..end]), insert }
    }

    /// `None` if it was made for another text.
    pub fn apply(&self, text: &str) -> Option<String> {
        let start = byte_offset(text, self.from)?;
        let end = start + byte_offset(&text[start..], self.to.checked_sub(self.from)?)?;
        Some([&text[..start], &self.insert, &text[end..]].concat())
    }
}

/// The UTF-16 units of the character that begins with this byte of UTF-8, if one does.
fn units(byte: u8) -> usize {
    usize::from(!(0x80..0xc0).contains(&byte)) + usize::from(byte >= 0xf0)
}

fn units_in(block: &[u8]) -> usize {
    if block.is_ascii() { block.len() } else { block.iter().copied().map(units).sum() }
}

pub fn utf16_length(text: &str) -> usize {
    text.as_bytes().chunks(BLOCK).map(units_in).sum()
}

/// `None` past the end, and in the middle of a character.
fn byte_offset(text: &str, mut wanted: usize) -> Option<usize> {
    let mut offset = 0;
    for block in text.as_bytes().chunks(BLOCK) {
        let Some(rest) = wanted.checked_sub(units_in(block)) else { break };
        (offset, wanted) = (offset + block.len(), rest);
    }
    while wanted > 0 {
        wanted = wanted.checked_sub(units(*text.as_bytes().get(offset)?))?;
        offset += 1;
    }
    Some(text.ceil_char_boundary(offset))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_splice_gives_the_new_text_and_counts_as_the_editor_does() {
        let middles = ["", "a", "aa", "é", "è", "繁體", "繁体", "🚀", "🚁", "a🚀a"];
        for margin in ["".into(), "a".repeat(BLOCK - 1), "中🚀".repeat(BLOCK / 3)] {
            let texts = middles.map(|middle| format!("{margin}{middle}{margin}"));
            for (old, new) in texts.iter().flat_map(|old| texts.iter().map(move |new| (old, new))) {
                let splice = Splice::between(old, new);
                assert_eq!(splice.apply(old).as_ref(), Some(new));
                let mut units: Vec<_> = old.encode_utf16().collect();
                units.splice(splice.from..splice.to, splice.insert.encode_utf16());
                assert_eq!(&String::from_utf16(&units).unwrap(), new);
                assert!(splice.insert.len() <= "a🚀a".len());
            }
        }
    }

    #[test]
    fn a_splice_for_another_text_is_refused() {
        let splice = |from, to| Splice { from, to, insert: String::new() }.apply("a🚀");
        assert_eq!([splice(1, 3), splice(1, 2), splice(0, 4), splice(1, 0)], [Some("a".into()), None, None, None]);
    }
}
