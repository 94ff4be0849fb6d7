//! The stored form of a hand-in, as a file and as a link. `docs/teaching.md` describes both.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use skewlab_manifest::link::{self, LinkError};
use skewlab_phrase::{Phrase, phrase};

pub(super) const API_VERSION: &str = "skewlab/v1";
pub(super) const KIND: &str = "HandIn";
/// What a link's fragment begins with, before its version.
pub(super) const LINK_START: &str = "hand-in.";
/// In bytes.
const LONGEST_ATTEMPT: usize = 4 << 20;
/// In characters, for a name and whatever else a table shows of a hand-in's own words.
const LONGEST_LABEL: usize = 100;

/// All of it is the student's word.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HandIn {
    pub api_version: String,
    pub kind: String,
    pub name: String,
    /// By the student's clock, in UTC.
    #[serde(default)]
    pub handed_in: String,
    pub lesson: LessonName,
    #[serde(default)]
    pub predictions: Vec<Prediction>,
    /// The scenario in the student's editor.
    pub attempt: String,
}

/// What tells a lesson from others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LessonName {
    /// Empty unless a site hosted it.
    pub id: String,
    /// Its Scenario's.
    pub name: String,
    pub title: String,
    /// A fingerprint of its setup, its steps and its goals.
    pub version: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// A fingerprint of the question, and of all that led up to it.
    pub question: String,
    /// From 1.
    pub choice: u32,
}

impl HandIn {
    /// JSON in ASCII, which no editor's choice of encoding or line ends can alter.
    pub fn file(&self) -> String {
        let mut file = String::new();
        for c in format!("{:#}\n", serde_json::json!(self)).chars() {
            match c.is_ascii() {
                true => file.push(c),
                false => c.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(file, "\\u{unit:04x}")),
            }
        }
        file
    }

    /// What follows the `#`. It has only characters that no chat, mail or sheet escapes. The attempt goes in as it is.
    pub fn fragment(&self) -> String {
        let ordinary = link::encode(&serde_json::json!(self).to_string(), &[]);
        format!("{LINK_START}{}", ordinary.replace("&sum=", "."))
    }

    /// From the data and the sum of a link of version 1.
    pub(super) fn from_link(data: &str, sum: &str) -> Result<Self, Phrase> {
        let link = link::decode(&format!("v1.{data}&sum={sum}")).map_err(|fault| match fault {
            LinkError::CutOff => phrase!("link-is-cut-off"),
            LinkError::TooLarge => too_large(),
            _ => phrase!("link-is-damaged"),
        })?;
        Self::from_json(serde_json::from_str(&link.text).map_err(|_| phrase!("link-is-damaged"))?)
    }

    pub(super) fn from_json(value: Value) -> Result<Self, Phrase> {
        if value["apiVersion"].as_str().is_some_and(|version| version != API_VERSION) {
            return Err(phrase!("class-is-newer"));
        }
        let mut read: Self =
            serde_json::from_value(value).map_err(|fault| phrase!("class-is-damaged", fault = &fault))?;
        if read.attempt.len() > LONGEST_ATTEMPT {
            return Err(too_large());
        }
        for text in [&mut read.name, &mut read.handed_in, &mut read.lesson.title] {
            *text = label(text);
        }
        Ok(read)
    }
}

fn too_large() -> Phrase {
    phrase!("class-is-too-large", limit = LONGEST_ATTEMPT >> 20)
}

/// A text as one short line, without the marks that would reorder the line around it.
pub(super) fn label(text: &str) -> String {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let line = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty())).join(" ");
    line.chars().take(LONGEST_LABEL).collect::<String>().trim_end().into()
}
