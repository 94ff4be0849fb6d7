//! What a change would do: the text that it gives is played, and the two boards are compared.

use std::collections::{BTreeMap, BTreeSet};

use skewlab_manifest::{Manifests, Severity};
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Board, Disk, DiskState, Mode, ObjectId, Plan, Pod, PodState};

use crate::board::board;
use crate::checkpoints::Checkpoints;
use crate::edits::Edited;
use crate::played::Played;
use crate::scene::Scene;

/// Plays a changed text, from the furthest state that it shares with `now`.
pub fn play(now: &Played, text: String, manifests: Manifests) -> Result<Played, Phrase> {
    let run = Checkpoints::default().play(manifests.into(), Some(&now.run)).map_err(|diagnostics| {
        let error = diagnostics.into_iter().find(|found| found.severity == Severity::Error);
        Phrase::verbatim(error.map(|error| error.message).unwrap_or_default())
    })?;
    Ok(Played::new(text, run))
}

/// The worst that a change does to the other pods and their disks, as a clause.
pub fn harm(before: &Scene, after: &Scene) -> Option<Phrase> {
    if let Some(lost) = lost(before, after).into_iter().next() {
        return Some(phrase!("placing-loses", what = lost));
    }
    let (before, after) = (board(before), board(after));
    let pending = newly_pending(&before, &after).first().map(|pod| phrase!("placing-strands", what = pod_words(pod)));
    newly_stranded(&before, &after)
        .into_iter()
        .next()
        .map(|disk| phrase!("placing-strands-disk", what = disk))
        .or(pending)
}

pub fn plan(now: &Played, change: Edited, manifests: Manifests) -> Result<Plan, Phrase> {
    let planned = play(now, change.text, manifests)?;
    let run = &planned.run;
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
    let (scene_before, scene_after) = (now.at(usize::MAX), planned.at(usize::MAX));
    let (before, after) = (board(&scene_before), board(&scene_after));
    Ok(Plan {
        mode: change.mode,
        lines,
        failure,
        stranded: newly_stranded(&before, &after),
        pending: newly_pending(&before, &after).into_iter().map(pod_words).collect(),
        lost: lost(&scene_before, &scene_after),
        cost: before.cost.as_ref().zip(after.cost.as_ref()).map(|(before, after)| (before.total(), after.total())),
    })
}

fn newly_stranded(before: &Board, after: &Board) -> Vec<Phrase> {
    let is_new = |(_, disk): &(&str, &Disk)| stranded(before).all(|(_, earlier)| earlier.id != disk.id);
    let words = |(zone, disk): (&str, &Disk)| phrase!("plan-stranded-disk", disk = &disk.label, zone = zone);
    stranded(after).filter(is_new).map(words).collect()
}

fn pod_words(pod: &Pod) -> Phrase {
    let reason = pod.reason.clone().unwrap_or_else(|| Phrase::verbatim(&pod.status));
    phrase!("plan-pending-pod", pod = label(&pod.id), reason = reason)
}

/// With its namespace, unless that is the default one.
pub fn label(id: &ObjectId) -> String {
    if id.namespace == "default" { id.name.clone() } else { id.key() }
}

fn waiting(board: &Board) -> impl Iterator<Item = &Pod> {
    board.pending.iter().filter(|pod| !matches!(pod.state, PodState::Finished | PodState::Terminating))
}

/// A pod that waited before is not the change's doing. Nor is a replica that waits in the stead of one like it.
fn newly_pending<'b>(before: &Board, after: &'b Board) -> Vec<&'b Pod> {
    let keys = |board| waiting(board).map(|pod| pod.id.key()).collect::<BTreeSet<_>>();
    let (waited, waits) = (keys(before), keys(after));
    let mut relieved = BTreeMap::<&ObjectId, usize>::new();
    // A StatefulSet's replicas are not alike: each has its own name and disks.
    for pod in waiting(before).filter(|pod| !waits.contains(&pod.id.key()) && pod.workload.kind != "StatefulSet") {
        *relieved.entry(&pod.workload).or_default() += 1;
    }
    let mut blamed = Vec::new();
    for pod in waiting(after).filter(|pod| !waited.contains(&pod.id.key())) {
        match relieved.get_mut(&pod.workload) {
            Some(count) if *count > 0 => *count -= 1,
            _ => blamed.push(pod),
        }
    }
    blamed
}

/// The workloads that would be left with fewer pods, Pending ones included.
fn lost(before: &Scene, after: &Scene) -> Vec<Phrase> {
    let remaining = pod_counts(after);
    let words = |(workload, had): (ObjectId, usize)| {
        let count = had.saturating_sub(remaining.get(&workload).copied().unwrap_or(0));
        match (count, workload.kind.as_str()) {
            (0, _) => None,
            (_, "Pod") => Some(phrase!("plan-lost-pod", pod = label(&workload))),
            _ => Some(phrase!("plan-lost-replicas", workload = label(&workload), count = count)),
        }
    };
    pod_counts(before).into_iter().filter_map(words).collect()
}

/// By workload. It leaves out the pods that are meant to go: with their node, or once their work is done.
fn pod_counts(scene: &Scene) -> BTreeMap<ObjectId, usize> {
    let mut counts = BTreeMap::new();
    for pod in scene.store.pods.iter().filter(|pod| pod.is_active() && !pod.is_mirror()) {
        let workload = scene.played.workloads.of_pod(pod);
        if !["DaemonSet", "Job"].contains(&workload.kind.as_str()) {
            *counts.entry(workload).or_default() += 1;
        }
    }
    counts
}

fn stranded(board: &Board) -> impl Iterator<Item = (&str, &Disk)> {
    let disks = board.zones.iter().flat_map(|zone| zone.disks.iter().map(|disk| (&*zone.name, disk)));
    disks.filter(|(_, disk)| disk.state == DiskState::Stranded)
}

/// The end of a failed step's output, from its error on.
fn error_of(output: &str) -> &str {
    output[output.find("Error:").unwrap_or(0)..].trim()
}
