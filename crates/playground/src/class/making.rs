//! Makes a student's hand-in, and tries whether its link is marked as its file is.

use serde::{Deserialize, Serialize};
use skewlab_manifest::limits;
use skewlab_manifest::link::Comments;
use skewlab_phrase::{Phrase, phrase};

use super::hand_in::{API_VERSION, HandIn, KIND, Prediction, label};
use super::marks::{Marks, mark};
use super::outline::{Origin, Outline};

/// What the lesson player holds, and whose it is.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Work {
    pub name: String,
    pub handed_in: String,
    /// Empty unless the site hosts the lesson.
    pub id: String,
    pub source: String,
    pub attempt: String,
    /// For each step, the choice made, from 1, or 0 for none.
    pub choices: Vec<u32>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Made {
    pub hand_in: HandIn,
    /// It keeps the whole attempt.
    pub file: String,
    /// What follows the `#`, or why only the file will do.
    pub fragment: Result<String, Phrase>,
    /// How many the link leaves out.
    pub private_values: usize,
    /// What a trainer with the same lesson will find.
    pub marks: Marks,
}

pub fn make(work: &Work) -> Result<Made, Phrase> {
    let outline = Outline::of(&work.id, Origin::Site, &work.source)?;
    let predictions = outline.questions.iter().filter_map(|asked| {
        let choice = work.choices.get(asked.step).copied().filter(|choice| *choice > 0)?;
        Some(Prediction { question: asked.fingerprints[0].clone(), choice })
    });
    let hand_in = HandIn {
        api_version: API_VERSION.into(),
        kind: KIND.into(),
        name: label(&work.name),
        handed_in: work.handed_in.clone(),
        lesson: outline.lesson_name(),
        predictions: predictions.collect(),
        attempt: work.attempt.clone(),
    };
    let redacted = skewlab_link::redact(&work.attempt, Comments::LeaveOut);
    let linked = HandIn { attempt: redacted.text, ..hand_in.clone() };
    let marks = mark(&hand_in, &outline);
    let fragment = match linked.fragment() {
        fragment if fragment.len() > limits::LINK => Err(phrase!("hand-in-link-too-long")),
        _ if redacted.values > 0 && !agree(&marks, &mark(&linked, &outline)) => Err(phrase!("hand-in-link-differs")),
        fragment => Ok(fragment),
    };
    Ok(Made { file: hand_in.file(), hand_in, fragment, private_values: redacted.values, marks })
}

fn agree(one: &Marks, other: &Marks) -> bool {
    let met = |marks: &Marks| Vec::from_iter(marks.goals.iter().map(|goal| goal.met));
    one.verdict == other.verdict && one.predictions == other.predictions && met(one) == met(other)
}
