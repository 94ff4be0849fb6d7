//! The table for a spreadsheet: one row for each hand-in, in which a student's words stay text.

use serde::Serialize;
use serde_json::Value;
use skewlab_manifest::LANGUAGES;
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::Words;

use super::hand_in::label;
use super::marks::{GoalMark, Verdict};
use super::outline::Outline;
use super::table::{Row, Section};

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Count(usize),
    /// To be worded, and joined with spaces.
    Words(Vec<Phrase>),
}

impl Cell {
    fn text(text: &str) -> Self {
        Self::Words(vec![Phrase::verbatim(text)])
    }

    fn of(words: Option<Phrase>) -> Self {
        Self::Words(Vec::from_iter(words))
    }
}

/// The headings, and then the rows. With one lesson, the headings give the words of its goals and questions.
pub fn sheet(sections: &[Section], lessons: &[Outline], language: &str) -> Vec<Vec<Cell>> {
    let pick = |words: &Words| label(&words.0[LANGUAGES.iter().position(|tag| *tag == language).unwrap_or(0)]);
    let used: Vec<_> = sections.iter().filter_map(|section| Some(&lessons[section.lesson?])).collect();
    let goals = used.iter().map(|lesson| lesson.goals.len()).max().unwrap_or(0);
    let questions = used.iter().map(|lesson| lesson.questions.len()).max().unwrap_or(0);
    let only = used.first().filter(|_| used.len() == 1);
    let heading = |short: Phrase, words: Option<&Words>| match words {
        Some(words) => phrase!("class-heading", short = short, words = pick(words)),
        None => short,
    };

    let mut headings = vec![phrase!("class-name"), phrase!("class-lesson"), phrase!("class-result")];
    headings.extend([phrase!("class-goals-met"), phrase!("class-goals")]);
    headings.extend([phrase!("class-predictions-right"), phrase!("class-questions")]);
    headings.extend((0..goals).map(|at| heading(phrase!("class-goal", number = at + 1), only.map(|it| &it.goals[at]))));
    headings.extend(
        (0..questions)
            .map(|at| heading(phrase!("class-question", number = at + 1), only.map(|it| &it.questions[at].text))),
    );
    headings.extend([phrase!("class-handed-in"), phrase!("class-notes"), phrase!("class-source")]);

    let mut sheet = vec![headings.into_iter().map(|heading| Cell::of(Some(heading))).collect()];
    for section in sections {
        let title = section.lesson.map(|at| pick(&lessons[at].title));
        sheet.extend(section.rows.iter().map(|row| cells(row, title.as_ref().unwrap_or(&row.title), goals, questions)));
    }
    sheet
}

fn cells(row: &Row, title: &str, goals: usize, questions: usize) -> Vec<Cell> {
    let marks = &row.marks;
    let met = marks.goals.iter().filter(|goal| goal.met == Some(true)).count();
    let right = marks.predictions.iter().filter(|made| made.right == Some(true)).count();
    // A nought would be a verdict.
    let count = |count| if marks.verdict == Verdict::NotChecked { Cell::of(None) } else { Cell::Count(count) };
    let mut cells = vec![Cell::text(&row.name), Cell::text(title), Cell::of(Some(marks.verdict.words()))];
    cells.extend([met, marks.goals.len(), right, marks.predictions.len()].map(count));
    cells.extend((0..goals).map(|at| Cell::of(marks.goals.get(at).and_then(GoalMark::words))));
    cells.extend((0..questions).map(|at| Cell::of(marks.predictions.get(at).and_then(|made| made.words()))));
    cells.extend([Cell::text(&row.handed_in), Cell::Words(marks.notes.clone()), Cell::text(&row.sources.join(", "))]);
    cells
}

/// RFC 4180, after the byte-order mark by which Excel knows UTF-8. A cell is a string or a number.
pub fn csv(rows: &[Vec<Value>]) -> String {
    let field = |cell: &Value| match cell.as_str() {
        Some(text) => format!("\"{}\"", as_text(text).replace('"', "\"\"")),
        None => cell.to_string(),
    };
    let lines = rows.iter().map(|row| Vec::from_iter(row.iter().map(field)).join(",") + "\r\n");
    format!("\u{feff}{}", lines.collect::<String>())
}

/// With an apostrophe before whatever a spreadsheet would compute or convert. Where its lists have semicolons, it
/// begins a cell after each of those too.
fn as_text(text: &str) -> String {
    let line = text.replace(char::is_control, " ");
    let pieces = line.split(';').enumerate().map(|(at, piece)| {
        let is_formula = piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula || (at == 0 && is_converted(&line)) { format!("'{piece}") } else { piece.into() }
    });
    Vec::from_iter(pieces).join(";")
}

/// Whether it would become a number, a date, a time, a truth value or an error.
fn is_converted(text: &str) -> bool {
    const MONTHS: &str = "january february march april may june july august september october november december";
    let text = text.to_lowercase();
    let is_unit = |word: &str| {
        matches!(word, "" | "e" | "a" | "p" | "am" | "pm")
            || (word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word)))
            || word.chars().all(|c| "年月日时時分秒".contains(c))
    };
    let is_amount = text.contains(char::is_numeric) && text.split(|c: char| !c.is_alphabetic()).all(is_unit);
    is_amount || text.starts_with('#') || matches!(text.as_str(), "true" | "false")
}
