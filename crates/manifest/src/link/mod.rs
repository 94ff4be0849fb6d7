//! Links: a scenario's text in a URL's fragment, which no server sees.
//!
//! A link is `v1.`, then unpadded base64url of the raw DEFLATE of the text in UTF-8, then `&sum=` and the text's CRC-32
//! in eight hex digits, then any `&key=value` pairs of view state. A link with no sum opens unchecked.

mod anonymous;
mod arguments;
mod command;
mod eks;
mod karpenter;
mod marks;
mod placeholders;
mod places;
mod redactor;
mod repository;
mod rewrite;
mod script;
mod sleeps;
mod terraform;
mod unparsed;
mod utilities;
mod values;
mod variables;

use std::fmt::{self, Write};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use miniz_oxide::inflate::{self, TINFLStatus};

pub use self::anonymous::{Names, Original};
pub use self::placeholders::PLACEHOLDER;
pub use self::redactor::{Comments, Redacted, redact, redact_with};
pub use self::repository::{Carried, Render, redact_repository};
use crate::limits;

const VERSION: &str = "v1";
const SUM: &str = "sum";
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// What a link holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub text: String,
    pub view: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    /// The fragment is something else, such as a heading's anchor.
    NotALink,
    NewerVersion,
    /// The data ends too soon.
    CutOff,
    Damaged,
    /// The text would pass [`limits::LINK_TEXT`].
    TooLarge,
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotALink => f.write_str("This is not a Skewlab link."),
            Self::NewerVersion => f.write_str("This link was made by a newer version of Skewlab."),
            Self::CutOff => f.write_str("This link is cut off: its end is missing. Ask for it again, or for the file."),
            Self::Damaged => f.write_str("This link is damaged. Ask for it again, or for the file."),
            Self::TooLarge => {
                write!(f, "This link holds more than the limit of {} MiB of text.", limits::LINK_TEXT >> 20)
            }
        }
    }
}

impl std::error::Error for LinkError {}

/// The fragment, without its `#`. The text goes in as it is, so pass it through [`redact`] first.
///
/// ```
/// # use skewlab_manifest::link::{decode, encode};
/// let link = decode(&encode("kind: Pod\n", &[("pod", "default/web")])).unwrap();
/// assert_eq!((link.text.as_str(), link.view[0].1.as_str()), ("kind: Pod\n", "default/web"));
/// ```
pub fn encode(text: &str, view: &[(&str, &str)]) -> String {
    let data = BASE64.encode(miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 6));
    view.iter().fold(format!("{VERSION}.{data}&{SUM}={}", checksum(text.as_bytes())), |mut link, (key, value)| {
        _ = write!(link, "&{}={}", escape(key), escape(value));
        link
    })
}

/// Reads a fragment, with or without its `#`.
pub fn decode(fragment: &str) -> Result<Link, LinkError> {
    let mut parts = fragment.trim().trim_start_matches('#').split('&');
    let head = parts.next().unwrap_or_default();
    let (version, data) = head.split_once('.').unwrap_or((head, ""));
    if version != VERSION {
        let is_version = version.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
        return Err(if is_version { LinkError::NewerVersion } else { LinkError::NotALink });
    }
    let mut data = tidied(&unescape(data));
    if data.len() % 4 == 1 && data.is_ascii() {
        data.pop();
    }
    let packed = BASE64.decode(data).map_err(|_| LinkError::Damaged)?;
    let bytes =
        inflate::decompress_to_vec_with_limit(&packed, limits::LINK_TEXT as usize).map_err(|error| {
            match error.status {
                TINFLStatus::HasMoreOutput => LinkError::TooLarge,
                TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => LinkError::CutOff,
                _ => LinkError::Damaged,
            }
        })?;
    let pairs = parts.filter(|part| !part.is_empty()).map(|part| part.split_once('=').unwrap_or((part, "")));
    let pairs = pairs.map(|(key, value)| (unescape(key), unescape(value)));
    let (sums, view): (Vec<_>, Vec<_>) = pairs.partition(|(key, _)| tidied(key) == SUM);
    if let Some((_, given)) = sums.first() {
        let (given, actual) = (tidied(given), checksum(&bytes));
        if given != actual {
            return Err(if actual.starts_with(&given) { LinkError::CutOff } else { LinkError::Damaged });
        }
    }
    Ok(Link { text: String::from_utf8(bytes).map_err(|_| LinkError::Damaged)?, view })
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(bytes))
}

/// Mail wraps long lines, and a sentence's last mark gets caught in the link before it.
fn tidied(part: &str) -> String {
    part.replace(char::is_whitespace, "").trim_end_matches(['.', ',', ')', '…']).to_owned()
}

fn escape(text: &str) -> String {
    const RESERVED: &percent_encoding::AsciiSet =
        &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/');
    percent_encoding::utf8_percent_encode(text, RESERVED).to_string()
}

fn unescape(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}
