//! Marked hand-ins as a table: a section for each lesson, and a row for each hand-in.

use serde::Serialize;
use skewlab_api::sorting::Sort;
use skewlab_phrase::phrase;

use super::marks::{GoalMark, Marks, PredictionMark};
use super::outline::Outline;
use super::search::Entry;

#[derive(Debug, Serialize)]
pub struct Section {
    /// Its place among the lessons. `None` for the last section, of what has no lesson or is no hand-in.
    pub lesson: Option<usize>,
    pub rows: Vec<Row>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// The place of the first entry that it stands for.
    pub entry: usize,
    /// These three are the hand-in's own word, and empty for what is none.
    pub name: String,
    pub handed_in: String,
    pub title: String,
    pub sources: Vec<String>,
    /// With a mark for each of the lesson's goals and questions.
    pub marks: Marks,
}

/// The same work under the same name is one row. Other work under that name has a row too, as two students may share it.
pub fn table(entries: &[Entry], lessons: &[Outline]) -> Vec<Section> {
    let mut order: Vec<_> = (0..lessons.len()).map(Some).collect();
    order.order_by_key(|at| at.map(|at| &lessons[at].title.0[0]));
    let sections =
        order.into_iter().chain([None]).map(|lesson| Section { lesson, rows: rows(entries, lesson, lessons) });
    sections.filter(|section| !section.rows.is_empty()).collect()
}

fn rows(entries: &[Entry], lesson: Option<usize>, lessons: &[Outline]) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.lesson == lesson) {
        match rows.iter_mut().find(|row| is_the_same(&entries[row.entry], entry)) {
            Some(row) if row.sources.contains(&entry.source) => {}
            Some(row) => row.sources.push(entry.source.clone()),
            None => rows.push(row(at, entry, lesson.map(|at| &lessons[at]))),
        }
    }
    rows.order_by_key(|row| (row.name.is_empty(), row.name.to_lowercase(), row.handed_in.clone()));
    let namesakes = rows.chunk_by_mut(|one, next| one.name.to_lowercase() == next.name.to_lowercase());
    for namesakes in namesakes.filter(|rows| rows.len() > 1 && lesson.is_some()) {
        let count = namesakes.len();
        for (number, row) in (1_usize..).zip(namesakes) {
            row.marks.notes.insert(0, phrase!("class-namesake", number = number, count = count));
        }
    }
    rows
}

fn is_the_same(one: &Entry, other: &Entry) -> bool {
    let (Some(first), Some(second)) = (&one.hand_in, &other.hand_in) else { return one == other };
    let is_marked_alike = one.marks == other.marks && !one.marks.fingerprint.is_empty();
    (&first.name, &first.lesson) == (&second.name, &second.lesson) && (is_marked_alike || first == second)
}

fn row(at: usize, entry: &Entry, lesson: Option<&Outline>) -> Row {
    let mut marks = entry.marks.clone();
    let own = entry.hand_in.as_ref().map(|it| (it.name.clone(), it.handed_in.clone(), it.lesson.title.clone()));
    if let Some(lesson) = lesson {
        marks.goals.resize(lesson.goals.len(), GoalMark::default());
        marks.predictions.resize(lesson.questions.len(), PredictionMark::default());
    } else if let Some((_, _, title)) = &own {
        marks = Marks::unchecked(phrase!("class-no-lesson", title = title));
    }
    let (name, handed_in, title) = own.unwrap_or_default();
    Row { entry: at, name, handed_in, title, sources: vec![entry.source.clone()], marks }
}
