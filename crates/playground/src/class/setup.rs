//! Compares an attempt with its lesson, though either may have come through a link and lost its private values.

use skewlab_commands::Run;
use skewlab_manifest::link::{Comments, PLACEHOLDER};
use skewlab_manifest::{Scenario, read_text};

/// As a link holds it.
pub(super) fn linked(text: &str) -> String {
    skewlab_link::redact(text, Comments::LeaveOut).text
}

/// Without its placeholders' numbers, which depend on all that stands before them.
fn unnumbered(text: &str) -> String {
    let pieces = text.split(PLACEHOLDER).map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit()));
    Vec::from_iter(pieces).join(PLACEHOLDER)
}

/// The lesson, with each step that has private values worded as the run has it.
pub(super) fn in_words_of(run: &Run, text: &str) -> Scenario {
    let [mut lesson, linked] = [text, &linked(text)].map(|text| read_text(text).scenario.unwrap_or_default());
    let mut commands = run.played().iter().map(|played| &played.command);
    // A lesson that came by link has placeholders already, which the link to an attempt numbers anew.
    let steps = lesson.steps.iter_mut().zip(linked.steps);
    for (step, linked) in steps.filter(|(step, linked)| step.run != linked.run || step.run.contains(PLACEHOLDER)) {
        let mut later = commands.clone();
        if let Some(own) = later.find(|own| **own == step.run || unnumbered(own) == unnumbered(&linked.run)) {
            step.run.clone_from(own);
            commands = later;
        }
    }
    lesson
}

/// The objects, files and fields of the starting setup that an attempt has changed, added or removed.
/// Both texts are as a link holds them.
pub(super) fn changes(start: &str, attempt: &str) -> Vec<String> {
    let (before, after) = (parts(start, None), parts(attempt, read_text(start).scenario));
    let differing = after.iter().filter(|part| !before.contains(part));
    let gone = before.iter().filter(|(name, _)| after.iter().all(|(other, _)| other != name));
    differing.chain(gone).map(|(name, _)| name.clone()).collect()
}

/// Each with its name and its content. A file that `original` lacks is a step's, and no part of the setup.
fn parts(text: &str, original: Option<Scenario>) -> Vec<(String, String)> {
    let manifests = read_text(text);
    let objects = manifests.documents.iter().map(|it| (format!("{} {}", it.kind(), it.name()), it.value.to_string()));
    let mut parts: Vec<_> = objects.collect();
    let Scenario { seed, name_seed, ties, files, .. } = manifests.scenario.unwrap_or_default();
    parts.extend(files.into_iter().filter(|(name, _)| original.as_ref().is_none_or(|it| it.files.contains_key(name))));
    parts.push(("spec.seed".into(), format!("{seed} {name_seed}")));
    parts.push(("spec.ties".into(), ties.into_values().flatten().collect()));
    parts.into_iter().map(|(name, content)| (name, unnumbered(&content))).collect()
}
