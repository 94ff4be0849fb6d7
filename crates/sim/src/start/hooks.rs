//! The hooks of Helm and Argo CD in rendered output. The start is a first installation, so only its hooks run.

use std::ops::RangeInclusive;

use skewlab_api::{
    Object, ObjectId,
    hook::{Deletion, Hook, Phase},
    sorting::Sort,
};
use skewlab_manifest::{Diagnostic, Manifests};
use skewlab_phrase::phrase;

use super::{Entry, create, located, refusal};
use crate::{
    cluster::Cluster,
    server::{self, DeleteOptions},
    world::World,
};

/// The workloads among the hooks. Any other hook that runs is created like an ordinary object.
#[derive(Default)]
pub(super) struct Hooks {
    /// In the order in which they run.
    waiting: Vec<(Phase, Entry)>,
    /// As they were created, with their documents.
    started: Vec<(Object, Option<usize>)>,
}

fn hook_of(entry: &Entry) -> Option<Hook<'_>> {
    Hook::of(&entry.object.meta().annotations).filter(|_| !entry.is_admitted)
}

fn title(object: &Object) -> String {
    let meta = object.meta();
    format!("{} {}", object.kind(), if meta.name.is_empty() { &meta.generate_name } else { &meta.name })
}

/// Leaves out the hooks of other occasions, such as tests.
pub(super) fn drop_idle(world: &mut World, entries: &mut Vec<Entry>) {
    let idle = entries.extract_if(.., |entry| hook_of(entry).is_some_and(|hook| hook.phases().is_empty()));
    let idle = idle.filter(|entry| entry.object.kind().is_workload());
    let names = Vec::from_iter(idle.map(|entry| title(&entry.object)));
    if !names.is_empty() {
        world.assume(phrase!("assumed-idle-hooks", names = names));
    }
}

impl Hooks {
    pub fn take_from(entries: &mut Vec<Entry>) -> Self {
        let is_work =
            |entry: &mut Entry| entry.object.kind().is_workload() && !entry.is_established && hook_of(entry).is_some();
        let mut waiting = Vec::new();
        for entry in entries.extract_if(.., is_work) {
            let phases = hook_of(&entry).map(Hook::phases).unwrap_or_default();
            waiting.extend(phases.into_iter().map(|phase| (phase, entry.clone())));
        }
        waiting.order_by_key(|(phase, entry)| {
            (*phase, hook_of(entry).map(Hook::weight), entry.object.meta().name.clone())
        });
        Self { waiting, started: Vec::new() }
    }

    /// Runs the hooks of these phases one at a time, each to its end if it can reach it. Returns the refusals.
    pub fn run(
        &mut self,
        cluster: &mut Cluster,
        phases: RangeInclusive<Phase>,
        manifests: &Manifests,
    ) -> Vec<Diagnostic> {
        let mut refusals = Vec::new();
        for (_, entry) in self.waiting.extract_if(.., |(phase, _)| phases.contains(phase)) {
            // One that runs in two phases makes way for itself.
            for (earlier, _) in self.started.extract_if(.., |(_, document)| *document == entry.document) {
                server::delete(cluster.world(), &earlier.id(), DeleteOptions::AT_ONCE).ok();
            }
            cluster.work();
            match create(cluster.world(), entry.object) {
                Ok(object) => self.started.push((object, entry.document)),
                Err(error) => refusals.push(refusal(&error, entry.document, manifests)),
            }
            cluster.settle();
        }
        self.clean_up(cluster);
        refusals
    }

    /// Deletes those that have succeeded and ask for that. One that has failed is left to be seen.
    fn clean_up(&self, cluster: &mut Cluster) {
        for (object, _) in &self.started {
            let asks = Hook::of(&object.meta().annotations).is_some_and(|hook| hook.is_deleted(Deletion::Succeeded));
            if asks && has_succeeded(cluster, &object.id()) == Some(true) {
                server::delete(cluster.world(), &object.id(), DeleteOptions::default()).ok();
                cluster.work();
            }
        }
    }

    /// A warning for each hook that has not succeeded when the cluster has settled.
    pub fn review(&self, cluster: &Cluster, manifests: &Manifests) -> Vec<Diagnostic> {
        let unmet = self.started.iter().filter(|(object, _)| has_succeeded(cluster, &object.id()) == Some(false));
        let warning = |(object, document): &(Object, Option<usize>)| {
            let message =
                format!("the hook {} does not run to its end, so its release would fail there", title(object));
            let hint =
                "The rest is shown as if it had. A hook's pod needs room, and `restartPolicy: Never` or `OnFailure`.";
            located(Diagnostic::warning(message).with_hint(hint), *document, manifests)
        };
        unmet.map(warning).collect()
    }
}

/// `None` if it is gone.
fn has_succeeded(cluster: &Cluster, id: &ObjectId) -> Option<bool> {
    Some(cluster.store().get(id)?.hook_outcome() == Some(Ok(())))
}
