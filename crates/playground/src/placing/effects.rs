//! Whether a re-run put the pod where it was wanted and harmed nothing, and what else it moved.

use std::collections::BTreeMap;

use skewlab_api::{Pod, Resource};
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Mode, ObjectId};

use super::recipes::Wish;
use crate::identity::id_of;
use crate::plan;
use crate::scene::Scene;

const MOST_MOVES: usize = 6;

/// A StatefulSet's pod is known by its name, and any other replica stands for all that are like it.
fn identity(scene: &Scene, pod: &Pod) -> ObjectId {
    let workload = scene.played.workloads.of_pod(pod);
    if workload.kind == "StatefulSet" { id_of("Pod", &pod.metadata) } else { workload }
}

/// Empty for a Pending pod.
fn place(pod: &Pod) -> String {
    pod.node.as_deref().unwrap_or_default().into()
}

/// # Errors
/// What keeps the edit from being offered.
pub fn of(before: &Scene, after: &Scene, wish: &Wish, mode: Mode) -> Result<Vec<Phrase>, Phrase> {
    let failures = |scene: &Scene| scene.played.run.played().iter().filter(|step| step.output.failed).count();
    if failures(after) > failures(before) || after.played.run.cluster().halted().is_some() {
        return Err(phrase!("placing-step-fails"));
    }
    let mut gains = BTreeMap::<(ObjectId, String), i64>::new();
    for (scene, sign) in [(before, -1), (after, 1)] {
        for pod in scene.store.pods.iter().filter(|pod| pod.is_active()) {
            *gains.entry((identity(scene, pod), place(pod))).or_default() += sign;
        }
    }
    // The move that was asked for is taken out, and has to have been there.
    let moved = identity(before, &wish.pod);
    let arrivals = gains.entry((moved.clone(), wish.node.metadata.name.to_string())).or_default();
    *arrivals -= 1;
    let has_arrived = *arrivals >= 0;
    let departures = gains.entry((moved, place(&wish.pod))).or_default();
    *departures += 1;
    if !has_arrived || *departures > 0 {
        return Err(phrase!("placing-goes-elsewhere"));
    }
    if let Some(harm) = plan::harm(before, after) {
        return Err(harm);
    }
    let mut effects = moves(Vec::from_iter(gains.into_iter().filter(|(_, gain)| *gain != 0)));
    if effects.len() > MOST_MOVES {
        let more = effects.drain(MOST_MOVES..).count();
        effects.push(phrase!("placing-more-moves", count = more));
    }
    let has_lasted = |pod: &Pod| {
        after.store.pods.get(&pod.key()).is_some_and(|it| it.metadata.uid == pod.metadata.uid && it.is_active())
    };
    let others = before.store.pods.iter().filter(|pod| pod.metadata.uid != wish.pod.metadata.uid);
    let restarts = others.filter(|pod| pod.is_active() && pod.node.is_some() && !has_lasted(pod)).count();
    effects.extend((mode == Mode::Running && restarts > 0).then(|| phrase!("placing-restarts", count = restarts)));
    Ok(effects)
}

/// Pairs what each workload loses in one place with what it gains in another.
fn moves(mut gains: Vec<((ObjectId, String), i64)>) -> Vec<Phrase> {
    let mut moves = Vec::new();
    let named = |node: &str| if node.is_empty() { "Pending".to_owned() } else { node.to_owned() };
    for own in gains.chunk_by_mut(|((one, _), _), ((other, _), _)| one == other) {
        while let Some((from, to)) = own.iter().position(|it| it.1 < 0).zip(own.iter().position(|it| it.1 > 0)) {
            let count = own[to].1.min(-own[from].1);
            own[from].1 += count;
            own[to].1 -= count;
            let id = &own[from].0.0;
            let pods = match id.kind.as_str() {
                "Pod" => Phrase::verbatim(plan::label(id)),
                _ => phrase!("placing-pods-of", count = count, workload = plan::label(id)),
            };
            moves.push(phrase!("placing-move", pods = pods, from = named(&own[from].0.1), to = named(&own[to].0.1)));
        }
    }
    moves
}
