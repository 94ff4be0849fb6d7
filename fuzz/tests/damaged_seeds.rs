//! The fuzzer's checks on a fixed sample of damaged seeds, quick enough for every run of the tests.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use skewlab_fuzz::seeds;

const DAMAGE: &str = "[-:,.=#&*!|>?$%'\"(){}\\[\\]\\\\ \t\r\n\u{a0}\u{85}\u{feff}：é\0]{0,3}|\n---\n|<<: |!a,";
const NUMBERS: [&str; 6] = ["0", "-1", "1", "2147483647", "9223372036854775807", "1e99"];

/// A few characters are typed over, or a number is replaced by an extreme one.
fn damaged(target: &str) -> impl Strategy<Value = String> {
    let slip = prop_oneof![DAMAGE.prop_map(Ok), select(&NUMBERS[..]).prop_map(Err)];
    let slips = prop::collection::vec((any::<Index>(), 0..6_usize, slip), 1..3);
    (select(seeds::of(target)), slips).prop_map(|(mut text, slips)| {
        for (position, length, slip) in slips {
            let start = text.floor_char_boundary(position.index(text.len() + 1));
            match slip {
                Ok(typed) => text.replace_range(start..text.floor_char_boundary(start + length), &typed),
                Err(number) => {
                    if let Some(at) = text[start..].find(|c: char| c.is_ascii_digit()) {
                        text.replace_range(start + at..=start + at, number);
                    }
                }
            }
        }
        text
    })
}

macro_rules! survive {
    ($($target:ident: $cases:expr,)*) => {$(
        #[test]
        fn $target() {
            let config = ProptestConfig { cases: $cases, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() };
            proptest!(config, |(text in damaged(stringify!($target)))| skewlab_fuzz::$target(&text));
        }
    )*};
}

survive! {
    manifests: 200,
    scenarios: 150,
    commands: 500,
    queries: 300,
    quantities: 1000,
    links: 200,
    expressions: 1000,
    templates: 1000,
}

#[test]
fn undamaged_manifests() {
    seeds::of("manifests").iter().for_each(|text| skewlab_fuzz::manifests(text));
}
