//! Wording that several parts share.

use std::time::Duration;

use skewlab_api::duration::age_parts;
use skewlab_phrase::{Phrase, phrase};

/// A length of time for a sentence. In English it reads as kubectl's AGE column does: `2m32s`.
pub fn age(time: Duration) -> Phrase {
    let parts = age_parts(time).map(|(count, unit)| phrase!("age-part", count = count, unit = &unit));
    parts.reduce(|large, small| phrase!("age-parts", large = large, small = small)).expect("an age has a part")
}
