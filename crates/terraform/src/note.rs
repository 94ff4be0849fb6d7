//! What a plan assumed or passed over.

use skewlab_phrase::Phrase;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    /// As the plan prints it. It may quote a diagnostic, which is in English whatever the reader's language.
    pub(crate) printed: String,
    pub assumption: Phrase,
}

impl From<Phrase> for Note {
    fn from(assumption: Phrase) -> Self {
        Self { printed: assumption.english(), assumption }
    }
}
