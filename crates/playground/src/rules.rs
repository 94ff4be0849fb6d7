//! The rules that the board shows above its columns: spread constraints and storage classes.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::BTreeSet;

use skewlab_api::{BindingMode, Pod, WhenUnsatisfiable, is_zone_key};
use skewlab_scheduler::{Scheduler, spread_counts};
use skewlab_view::{ObjectId, RuleId, SpreadRule, StorageClass};

use crate::history;
use crate::identity::{find, id_of};
use crate::scene::Scene;

/// `workloads` gives each with its newest pod, if it has one.
pub fn spread_rules<'w>(
    scene: &Scene,
    workloads: impl Iterator<Item = (&'w ObjectId, Option<&'w Pod>)>,
) -> Vec<SpreadRule> {
    let latest = scene.played.run.cluster().scheduler();
    let scheduler = LazyCell::new(|| match scene.store {
        Cow::Borrowed(_) => Cow::Borrowed(latest),
        Cow::Owned(_) => Cow::Owned(Scheduler::of(latest.profiles().clone(), &scene.store)),
    });
    let mut rules = Vec::new();
    for (workload, newest) in workloads {
        let pod = next_pod(scene, workload, newest).filter(|pod| !pod.spec.topology_spread_constraints.is_empty());
        let counts = pod.map(|pod| spread_counts(&scheduler, &scene.store, &pod)).unwrap_or_default();
        rules.extend(counts.into_iter().map(|count| SpreadRule {
            id: RuleId { workload: workload.clone(), index: count.index },
            colour: scene.played.workloads.colour(workload),
            topology_key: count.constraint.topology_key.to_string(),
            max_skew: count.constraint.max_skew as u32,
            hard: count.constraint.when_unsatisfiable == WhenUnsatisfiable::DoNotSchedule,
            by_zone: is_zone_key(&count.constraint.topology_key),
            counts: count.domains.iter().map(|(domain, pods)| (domain.to_string(), *pods as u32)).collect(),
            skew: count.skew() as u32,
        }));
    }
    rules
}

/// The pod that a workload would make next: its template, with the labels that its controller adds.
fn next_pod(scene: &Scene, workload: &ObjectId, newest: Option<&Pod>) -> Option<Pod> {
    let object = find(&scene.store, workload);
    let Some(template) = object.as_ref().and_then(|object| object.pod_template()) else { return newest.cloned() };
    let mut metadata = newest.map_or(&template.metadata, |pod| &pod.metadata).clone();
    metadata.namespace = workload.namespace.as_str().into();
    Some(Pod { metadata, spec: template.spec.clone(), ..Pod::default() })
}

pub fn classes(scene: &Scene) -> Vec<StorageClass> {
    let run = &scene.played.run;
    let classes = scene.store.storage_classes.iter().map(|class| StorageClass {
        name: class.metadata.name.to_string(),
        is_default: class.is_default(),
        waits: class.volume_binding_mode == BindingMode::WaitForFirstConsumer,
        // The mode is immutable, so a class that has lasted has kept it.
        is_of_setup: history::has_lasted(run, history::start(run), &id_of("StorageClass", &class.metadata), |_| ()),
    });
    classes.collect()
}

/// A bound claim needs no class, so only waiting ones count.
pub fn missing_classes(scene: &Scene) -> Vec<String> {
    let waiting = scene
        .store
        .claims
        .iter()
        .filter(|claim| claim.spec.volume_name.is_empty() && scene.store.class_of(claim).is_none());
    let names: BTreeSet<_> = waiting.map(|claim| claim.class_name()).filter(|name| !name.is_empty()).collect();
    names.into_iter().map(String::from).collect()
}
