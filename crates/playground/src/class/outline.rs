//! The lessons that a trainer marks against, and which of them a hand-in is for.

use serde::{Deserialize, Serialize};
use skewlab_manifest::link::Comments;
use skewlab_manifest::read_text;
use skewlab_phrase::Phrase;
use skewlab_view::Words;

use super::fingerprints::Fingerprints;
use super::hand_in::{HandIn, LessonName, label};
use crate::{lesson, share};

/// Where a lesson comes from. An earlier one outweighs a later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Origin {
    /// The trainer gave it for this purpose.
    Given,
    /// The site's, or one that comes with the command.
    Site,
    /// A link put it on the trainer's course page.
    Linked,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// Its file's name without the ending, or its id on the site.
    pub id: String,
    pub origin: Origin,
    pub name: String,
    pub title: Words,
    /// That of the text, and that of a link to it, which is what a student may have had.
    pub versions: [String; 2],
    pub goals: Vec<Words>,
    pub questions: Vec<Asked>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    /// From 0.
    pub step: usize,
    pub text: Words,
    /// From 1.
    pub answer: u32,
    /// As [`Outline::versions`].
    pub fingerprints: [String; 2],
}

impl Outline {
    /// `text` is a lesson, or a link to one.
    pub fn of(id: &str, origin: Origin, text: &str) -> Result<Self, Phrase> {
        let text = match text.trim().split_once("#v1.").filter(|(address, _)| !address.contains(char::is_whitespace)) {
            Some((_, data)) => share::open(&format!("v1.{data}"))?,
            None => text.into(),
        };
        let opened = lesson::open(&text).map_err(Phrase::verbatim)?;
        let scenario = read_text(&text).scenario.unwrap_or_default();
        let own = Fingerprints::of(&text, &scenario);
        let linked = skewlab_link::redact(&text, Comments::LeaveOut).text;
        let linked = Fingerprints::of(&linked, &read_text(&linked).scenario.unwrap_or_default());

        let asked = opened.steps.into_iter().enumerate().filter_map(|(step, each)| Some((step, each.quiz?)));
        let questions = asked.zip(own.questions).enumerate().map(|(at, ((step, quiz), own))| {
            let linked = linked.questions.get(at).unwrap_or(&own).clone();
            Asked { step, text: quiz.text, answer: quiz.answer as u32 + 1, fingerprints: [own, linked] }
        });
        let questions = questions.collect();
        Ok(Self {
            id: id.into(),
            origin,
            title: opened.title.unwrap_or_else(|| Words([(); 3].map(|()| scenario.name.clone()))),
            name: scenario.name,
            versions: [own.version, linked.version],
            goals: opened.challenge.map(|challenge| challenge.goals).unwrap_or_default(),
            questions,
            text,
        })
    }

    pub(super) fn lesson_name(&self) -> LessonName {
        let (id, name, version) = (self.id.clone(), self.name.clone(), self.versions[0].clone());
        LessonName { id, name, title: label(&self.title.0[0]), version }
    }

    /// For each step up to the last question, what the student chose at this very question, from 1, or 0.
    pub fn choices(&self, hand_in: &HandIn) -> Vec<u32> {
        let mut choices = Vec::new();
        for asked in &self.questions {
            let made = hand_in.predictions.iter().find(|made| asked.fingerprints.contains(&made.question));
            choices.resize(asked.step, 0);
            choices.push(made.map_or(0, |made| made.choice));
        }
        choices
    }

    /// How well it fits, if it is that lesson in any version. A name alone is not enough, as a copied file keeps it.
    fn likeness(&self, wanted: &LessonName) -> Option<(bool, bool, bool)> {
        let own = self.lesson_name();
        let (has_version, has_title) = (self.versions.contains(&wanted.version), own.title == wanted.title);
        let has_id = !own.id.is_empty() && own.id == wanted.id;
        let has_name = !own.name.is_empty() && own.name == wanted.name;
        let is_it = has_id || (has_name && (has_version || has_title)) || (has_version && has_title);
        is_it.then_some((has_id, has_version, has_title))
    }
}

/// The lesson to mark a hand-in against.
pub fn choose(wanted: &LessonName, lessons: &[Outline]) -> Option<usize> {
    let fitting = lessons.iter().enumerate().filter_map(|(at, it)| Some((at, it.origin, it.likeness(wanted)?)));
    fitting.min_by_key(|(_, origin, likeness)| (*origin, std::cmp::Reverse(*likeness))).map(|(at, ..)| at)
}
