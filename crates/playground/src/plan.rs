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
    let planned = Played::new(change.text, run);
    let (scene_before, scene_after) = (now.at(usize::MAX), planned.at(usize::MAX));
    let (before, after) = (board(&scene_before), board(&scene_after));
    let is_new = |(_, disk): &(&str, &Disk)| stranded(&before).all(|(_, earlier)| earlier.id != disk.id);
    let disk_words = |(zone, disk): (&str, &Disk)| phrase!("plan-stranded-disk", disk = &disk.label, zone = zone);
    let pod_words = |pod: &Pod| {
        let reason = pod.reason.clone().unwrap_or_else(|| Phrase::verbatim(&pod.status));
        phrase!("plan-pending-pod", pod = label(&pod.id), reason = reason)
    };
    Ok(Plan {
        mode: change.mode,
        lines,
        failure,
        stranded: stranded(&after).filter(is_new).map(disk_words).collect(),
        pending: newly_pending(&before, &after).into_iter().map(pod_words).collect(),
        lost: lost(&scene_before, &scene_after),
        cost: before.cost.as_ref().zip(after.cost.as_ref()).map(|(before, after)| (before.total(), after.total())),
    })
}

/// With its namespace, unless that is the default one.
fn label(id: &ObjectId) -> String {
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
