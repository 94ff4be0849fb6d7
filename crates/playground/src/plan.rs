//! What a change would do: the text that it gives is played, and the two boards are compared.

use skewlab_manifest::{Severity, read_text};
use skewlab_sim::{Run, commands};
use skewlab_view::{Board, Change, Disk, DiskState, Mode, Plan};

use crate::board::board;
use crate::played::Played;

pub fn plan(now: &Played, change: Change) -> Result<Plan, String> {
    let run = Run::play(read_text(&change.text), None).map_err(|diagnostics| {
        let error = diagnostics.into_iter().find(|found| found.severity == Severity::Error);
        error.map(|error| error.message).unwrap_or_default()
    })?;
    let added = &run.played()[now.run.played().len().min(run.played().len())..];
    let refused = added.iter().find(|step| step.output.failed);
    let failure = refused.map(|step| error_of(&step.output.text).into());
    // A step that only reads, such as `terraform plan`, is there for what it prints.
    let transcript = |step: &skewlab_sim::Played| match commands::parse(&step.command) {
        Ok(command) if command.is_read_only() => format!("$ {}\n{}", step.command, step.output.text.trim_end()),
        _ => format!("$ {}", step.command),
    };
    let lines = match change.mode {
        Mode::Running => added.iter().map(transcript).collect(),
        Mode::Setup => vec![change.summary],
    };
    let (before, after) = (board(&now.at(usize::MAX)), board(&Played::new(change.text, run).at(usize::MAX)));
    let is_new = |(_, disk): &(&str, &Disk)| stranded(&before).all(|(_, earlier)| earlier.id != disk.id);
    let words = |(zone, disk): (&str, &Disk)| format!("{} stays in {zone}, with no node for its pod", disk.label);
    let pending = after.pending.iter().filter(|_| after.pending.len() > before.pending.len());
    Ok(Plan {
        mode: change.mode,
        lines,
        failure,
        stranded: stranded(&after).filter(is_new).map(words).collect(),
        pending: pending
            .map(|pod| format!("{}: {}", pod.id.name, pod.reason.as_ref().unwrap_or(&pod.status)))
            .collect(),
        cost: before.cost.as_ref().zip(after.cost.as_ref()).map(|(before, after)| (before.total(), after.total())),
    })
}

fn stranded(board: &Board) -> impl Iterator<Item = (&str, &Disk)> {
    let disks = board.zones.iter().flat_map(|zone| zone.disks.iter().map(|disk| (&*zone.name, disk)));
    disks.filter(|(_, disk)| disk.state == DiskState::Stranded)
}

/// The end of a failed step's output, from its error on.
fn error_of(output: &str) -> &str {
    output[output.find("Error:").unwrap_or(0)..].trim()
}
