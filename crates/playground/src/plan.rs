//! What a change would do: the text that it gives is played, and the two boards are compared.

use skewlab_manifest::{Manifests, Severity};
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Board, Disk, DiskState, Mode, Plan};

use crate::board::board;
use crate::checkpoints::Checkpoints;
use crate::edits::Edited;
use crate::played::Played;

pub fn plan(now: &Played, change: Edited, manifests: Manifests) -> Result<Plan, Phrase> {
    let run = Checkpoints::default().play(manifests.into(), Some(&now.run)).map_err(|diagnostics| {
        let error = diagnostics.into_iter().find(|found| found.severity == Severity::Error);
        Phrase::verbatim(error.map(|error| error.message).unwrap_or_default())
    })?;
    let added = &run.played()[now.run.played().len().min(run.played().len())..];
    let refused = added.iter().find(|step| step.output.failed);
    let failure = refused.map(|step| error_of(&step.output.text).into());
    // A step that only reads, such as `terraform plan`, is there for what it prints.
    let transcript = |step: &skewlab_commands::Played| match skewlab_commands::parse(&step.command) {
        Ok(command) if command.is_read_only() => format!("$ {}\n{}", step.command, step.output.text.trim_end()),
        _ => format!("$ {}", step.command),
    };
    let lines = match change.mode {
        Mode::Running => added.iter().map(transcript).map(Phrase::verbatim).collect(),
        Mode::Setup => vec![change.summary],
    };
    let (before, after) = (board(&now.at(usize::MAX)), board(&Played::new(change.text, run).at(usize::MAX)));
    let is_new = |(_, disk): &(&str, &Disk)| stranded(&before).all(|(_, earlier)| earlier.id != disk.id);
    let words = |(zone, disk): (&str, &Disk)| phrase!("plan-stranded-disk", disk = &disk.label, zone = zone);
    let pending = after.pending.iter().filter(|_| after.pending.len() > before.pending.len());
    Ok(Plan {
        mode: change.mode,
        lines,
        failure,
        stranded: stranded(&after).filter(is_new).map(words).collect(),
        pending: pending
            .map(|pod| {
                phrase!(
                    "plan-pending-pod",
                    pod = &pod.id.name,
                    reason = pod.reason.clone().unwrap_or_else(|| Phrase::verbatim(&pod.status))
                )
            })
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
