//! The table of hand-ins as text, JSON and CSV.

use serde_json::{Value, json};
use skewlab_phrase::{Phrase, phrase};
use skewlab_playground::class::{self, Cell, GoalMark, Origin, Outline, Row, Section, Verdict};
use skewlab_view::Words;
use unicode_width::UnicodeWidthStr;

pub fn sentences(phrases: &[Phrase]) -> String {
    Vec::from_iter(phrases.iter().map(Phrase::english)).join(" ")
}

/// In English, on one line.
fn line(words: &Words) -> String {
    Vec::from_iter(words.0[0].split_whitespace()).join(" ")
}

fn origin(lesson: &Outline) -> &'static str {
    if lesson.origin == Origin::Given { "given" } else { "built-in" }
}

pub fn text(sections: &[Section], lessons: &[Outline]) -> String {
    let section = |section: &Section| match section.lesson {
        Some(at) => marked(&lessons[at], &section.rows),
        None => unmarked(&section.rows),
    };
    Vec::from_iter(sections.iter().map(|each| section(each).join("\n") + "\n")).join("\n")
}

fn marked(lesson: &Outline, rows: &[Row]) -> Vec<String> {
    let goals = (1_usize..).zip(&lesson.goals).map(|(at, words)| (phrase!("class-goal", number = at), words));
    let questions =
        (1_usize..).zip(&lesson.questions).map(|(at, it)| (phrase!("class-question", number = at), &it.text));
    let columns: Vec<_> = goals.chain(questions).map(|(short, words)| (short.english(), line(words))).collect();
    let passed = rows.iter().filter(|row| row.marks.verdict == Verdict::Passed).count();
    let tally = phrase!("class-tally", passed = passed, count = rows.len()).english();

    let mut lines = vec![format!("{} ({} lesson): {tally}", line(&lesson.title), origin(lesson))];
    lines.extend(columns.iter().map(|(short, words)| format!("  {short}: {words}")));
    lines.push(String::new());
    let headings = ["Name", "Result"].into_iter().chain(columns.iter().map(|(short, _)| short.as_str()));
    let mut table = vec![headings.map(str::to_uppercase).collect()];
    table.extend(rows.iter().map(cells));
    lines.extend(aligned(&table));
    let notes: Vec<_> = rows.iter().filter(|row| !row.marks.notes.is_empty()).map(noted).collect();
    lines.extend((!notes.is_empty()).then(String::new).into_iter().chain(notes));
    lines
}

fn cells(row: &Row) -> Vec<String> {
    let marks = row.marks.goals.iter().map(GoalMark::words).chain(row.marks.predictions.iter().map(|it| it.words()));
    let marks = marks.map(|words| words.map_or("-".into(), |words| words.english()));
    [row.name.clone(), row.marks.verdict.words().english()].into_iter().chain(marks).collect()
}

fn unmarked(rows: &[Row]) -> Vec<String> {
    let mut lines = vec![format!("{}:", Verdict::NotChecked.words().english())];
    lines.extend(rows.iter().map(noted));
    if rows.iter().any(|row| !row.title.is_empty()) {
        lines.push("  hint: Give a lesson of your own with --lesson FILE.".into());
    }
    lines
}

fn noted(row: &Row) -> String {
    let (sources, notes) = (row.sources.join(", "), sentences(&row.marks.notes));
    if row.name.is_empty() { format!("  {sources}: {notes}") } else { format!("  {} ({sources}): {notes}", row.name) }
}

/// In columns, in which a Chinese character takes two places.
fn aligned(table: &[Vec<String>]) -> impl Iterator<Item = String> {
    let width = |column: usize| table.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..table[0].len()).map(width).collect();
    table.iter().map(move |row| {
        let padded = row.iter().zip(&widths).map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - cell.width()));
        padded.collect::<String>().trim_end().to_owned()
    })
}

pub fn json(sections: &[Section], lessons: &[Outline]) -> Value {
    let rows = |section: &Section| Vec::from_iter(section.rows.iter().map(json_row));
    let marked = sections.iter().filter_map(|section| {
        let lesson = &lessons[section.lesson?];
        let questions = lesson.questions.iter().map(|it| json!({"text": line(&it.text), "answer": it.answer}));
        Some(json!({
            "name": lesson.name,
            "title": line(&lesson.title),
            "origin": origin(lesson),
            "goals": Vec::from_iter(lesson.goals.iter().map(line)),
            "questions": Vec::from_iter(questions),
            "handIns": rows(section),
        }))
    });
    let others = sections.iter().filter(|section| section.lesson.is_none()).flat_map(rows);
    json!({"lessons": Vec::from_iter(marked), "others": Vec::from_iter(others)})
}

fn json_row(row: &Row) -> Value {
    let goal = |goal: &GoalMark| json!({"met": goal.met, "why": goal.why.as_ref().map(Phrase::english)});
    json!({
        "name": row.name,
        "handedIn": row.handed_in,
        "sources": row.sources,
        "result": row.marks.verdict,
        "goals": Vec::from_iter(row.marks.goals.iter().map(goal)),
        "predictions": row.marks.predictions,
        "notes": Vec::from_iter(row.marks.notes.iter().map(Phrase::english)),
    })
}

pub fn csv(sections: &[Section], lessons: &[Outline]) -> String {
    let worded = |cell: &Cell| match cell {
        Cell::Count(count) => json!(count),
        Cell::Words(phrases) => json!(sentences(phrases)),
    };
    let sheet = class::sheet(sections, lessons, "en");
    class::csv(&Vec::from_iter(sheet.iter().map(|row| row.iter().map(worded).collect())))
}
