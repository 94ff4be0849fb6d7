//! The order in which things arrive, from `dependsOn` and sync waves.

use std::collections::BTreeMap;

use serde_json::Value;
use skewlab_api::json::Json;
use skewlab_manifest::limits;

/// Argo CD's phase, and the wave in that.
pub(super) type Wave = (i8, i64);

pub(super) fn wave_of(object: &Value) -> Wave {
    let annotation = |name: &str| object["metadata"]["annotations"][name].text();
    let phase = match annotation("argocd.argoproj.io/hook").as_str() {
        "PreSync" => -1,
        "PostSync" => 1,
        _ => 0,
    };
    (phase, annotation("argocd.argoproj.io/sync-wave").trim().parse().unwrap_or(0))
}

/// The objects that one Kustomization, HelmRelease or Application brings. The first delivery is the input itself.
#[derive(Default)]
pub(super) struct Delivery {
    /// The delivery and the wave that brought its own object.
    pub parent: Option<(usize, Wave)>,
    /// Its object's kind and name.
    pub title: String,
    pub depth: usize,
    pub depends_on: Vec<usize>,
    /// Whether it is ready only once the deliveries that it brought are.
    pub waits: bool,
    pub has_waves: bool,
    /// The stage of each wave.
    pub stages: BTreeMap<Wave, u32>,
    pub last_stage: u32,
}

impl Delivery {
    pub fn wave(&self, object: &Value) -> Wave {
        if self.has_waves { wave_of(object) } else { Wave::default() }
    }
}

/// The first thing that waits for an object of this delivery and wave to be ready.
pub(super) fn held_up(deliveries: &[Delivery], mut index: usize, mut wave: Wave) -> Option<String> {
    loop {
        let delivery = Some(&deliveries[index]).filter(|delivery| delivery.waits && index > 0)?;
        if delivery.stages.last_key_value().is_some_and(|(last, _)| *last > wave) {
            return Some(format!("the next wave of {}", delivery.title));
        } else if let Some(other) = deliveries.iter().find(|other| other.depends_on.contains(&index)) {
            return Some(other.title.clone());
        }
        (index, wave) = delivery.parent?;
    }
}

/// Raises stages until each comes after all that it waits for. Where they wait for one another, it gives up.
pub(super) fn assign(deliveries: &mut [Delivery]) {
    for _ in 0..limits::RENDER_DEPTH {
        let mut ends = BTreeMap::<_, u32>::new();
        for (parent, end) in deliveries.iter().filter_map(|each| Some((each.parent?, each.last_stage))) {
            ends.entry(parent).and_modify(|known| *known = end.max(*known)).or_insert(end);
        }
        let mut has_changed = false;
        for index in 0..deliveries.len() {
            let created = deliveries[index].parent.and_then(|(parent, wave)| deliveries[parent].stages.get(&wave));
            let unblocked = deliveries[index].depends_on.iter().map(|other| deliveries[*other].last_stage + 1);
            let mut next = unblocked.chain(created.copied()).max().unwrap_or(0);
            let (delivery, mut last) = (&mut deliveries[index], next);
            for (wave, stage) in &mut delivery.stages {
                has_changed |= std::mem::replace(stage, next) != next;
                last = next.max(ends.get(&(index, *wave)).copied().filter(|_| delivery.waits).unwrap_or(0));
                next = last.saturating_add(1).min(u32::MAX / 2);
            }
            has_changed |= std::mem::replace(&mut delivery.last_stage, last) != last;
        }
        if !has_changed {
            break;
        }
    }
}
