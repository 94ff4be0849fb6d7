//! `skewlab grade`

mod print;
mod sent;
pub mod worker;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use skewlab_manifest::Diagnostic;
use skewlab_playground::class::{self, Entry, Origin, Outline};

use crate::failure::Failure;

/// Each lesson that comes with Skewlab, after its id.
const SHIPPED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

/// Replays a class's hand-ins, and prints who met which goal of their lesson
#[derive(clap::Args)]
pub struct Arguments {
    /// A hand-in's file or link, any text with such links in it, or a folder of those; - for standard input
    #[arg(value_name = "HAND-IN", required = true)]
    hand_ins: Vec<PathBuf>,

    /// A lesson of your own to mark against: its file, its link, or a folder of lessons. Skewlab's own are built in
    #[arg(long, value_name = "LESSON")]
    lesson: Vec<PathBuf>,

    /// How long one hand-in may take. One that takes longer gets no verdict
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,

    /// csv is for a spreadsheet, in which the names stay text
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut lessons = given_lessons(&arguments.lesson)?;
    let mut entries = hand_ins(&arguments.hand_ins)?;
    lessons.extend(shipped_lessons(&entries));
    let patience = Duration::from_secs(arguments.timeout.into());
    for entry in &mut entries {
        let Some(hand_in) = &entry.hand_in else { continue };
        entry.lesson = class::choose(&hand_in.lesson, &lessons);
        if let Some(at) = entry.lesson {
            entry.marks = worker::mark(hand_in, &lessons[at], patience)?;
        }
    }
    let sections = class::table(&entries, &lessons);
    match arguments.output {
        Format::Text => write!(out, "{}", print::text(&sections, &lessons))?,
        Format::Json => writeln!(out, "{:#}", print::json(&sections, &lessons))?,
        Format::Csv => write!(out, "{}", print::csv(&sections, &lessons))?,
    }
    Ok(())
}

/// # Errors
/// What is wrong with each, if there is not one hand-in among them.
fn hand_ins(paths: &[PathBuf]) -> Result<Vec<Entry>, Failure> {
    let sent = sent::read(paths, |_| true)?;
    let entries: Vec<_> = sent.iter().flat_map(|sent| class::search(&sent.name, &sent.text)).collect();
    if entries.iter().any(|entry| entry.hand_in.is_some()) {
        return Ok(entries);
    }
    let faults = entries.iter().map(|it| format!("{}: {}", it.source, print::sentences(&it.marks.notes)));
    let none = Diagnostic::error("there is no hand-in to mark")
        .with_hint("A student makes one in a lesson, with \"Hand in\" in its menu.");
    Err(Failure::Input(faults.map(Diagnostic::warning).chain([none]).collect()))
}

fn given_lessons(paths: &[PathBuf]) -> Result<Vec<Outline>, Diagnostic> {
    let is_yaml = |path: &Path| path.extension().is_some_and(|ending| ending == "yaml" || ending == "yml");
    let outline = |sent: sent::Sent| {
        Outline::of(&sent.id, Origin::Given, &sent.text)
            .map_err(|fault| Diagnostic::error(format!("{} is no lesson: {}", sent.name, fault.english())))
    };
    sent::read(paths, is_yaml)?.into_iter().map(outline).collect()
}

/// Those that a hand-in names.
fn shipped_lessons(entries: &[Entry]) -> impl Iterator<Item = Outline> {
    let wanted = entries.iter().filter_map(|entry| Some(&entry.hand_in.as_ref()?.lesson));
    let named = SHIPPED.iter().filter(move |(id, _)| wanted.clone().any(|it| it.id == *id || it.name == *id));
    named.filter_map(|(id, text)| Outline::of(id, Origin::Site, text).ok())
}
