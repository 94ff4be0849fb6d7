//! `skewlab compare`

use std::io::Write;

use serde_json::{Map, Value, json};
use skewlab_advisor::report::table;
use skewlab_commands::Run;
use skewlab_handout::markdown;
use skewlab_manifest::Diagnostic;
use skewlab_phrase::Phrase;
use skewlab_playground::Finished;
use skewlab_view::{Rival, Rivals};

use crate::{
    failure::Failure,
    input::Input,
    progress,
    terminal::{report, report_assumptions},
};

/// Sets the same workloads under the Cluster Autoscaler beside Karpenter: their nodes, their cost, and who waits
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// json also has each side's steps, and the groups or pools that were made up for it
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Json,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let run = Run::play(arguments.input.read()?, arguments.input.seed)?;
    report(run.diagnostics());
    report_assumptions(run.cluster());
    progress::announce("Playing both autoscalers");
    let rivals = Finished::new(run).rivals().map_err(|why| Diagnostic::error(why.english()))?;
    match arguments.output {
        Format::Text => write!(out, "{}", text(&rivals))?,
        Format::Markdown => write!(out, "{}", markdown::rivals(&rivals, &Phrase::english))?,
        Format::Json => writeln!(out, "{:#}", to_json(&rivals))?,
    }
    Ok(())
}

fn text(rivals: &Rivals) -> String {
    let mut rows = Vec::new();
    for section in &rivals.sections {
        rows.push(Vec::new());
        rows.push(
            [section.title.english()].into_iter().chain(rivals.sides.iter().map(|side| side.name.clone())).collect(),
        );
        for [label, one, other] in section.rows.iter().map(|pair| pair.cells(&Phrase::english)) {
            rows.push(vec![format!("  {label}"), one, other]);
        }
    }
    let table = Vec::from_iter(table(&rows).iter().map(|line| line.trim_end().to_owned())).join("\n");
    let notes = rivals.sections.iter().flat_map(|section| &section.note).chain(&rivals.notes).map(Phrase::english);
    format!("{}\n{table}\n\n{}\n", rivals.verdict.1.english(), Vec::from_iter(notes).join("\n"))
}

fn to_json(rivals: &Rivals) -> Value {
    let side = |side: &Rival| {
        json!({
            "usdPerMonth": side.cents.map(|cents| cents as f64 / 100.0),
            "nodes": side.nodes,
            "pending": side.pending,
            "machines": Map::from_iter(side.machines.iter().map(|(name, count)| (name.clone(), json!(count)))),
            "steps": side.steps,
            "files": Map::from_iter(side.file.iter().map(|(name, text)| (name.clone(), json!(text)))),
        })
    };
    json!({
        "summary": rivals.verdict.1.english(),
        "clusterAutoscaler": side(&rivals.sides[0]),
        "karpenter": side(&rivals.sides[1]),
        "notes": Vec::from_iter(rivals.notes.iter().map(Phrase::english)),
    })
}
