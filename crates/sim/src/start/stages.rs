//! What Flux and Argo CD deploy comes in stages, by `dependsOn` and sync waves.

use skewlab_api::{Object, ObjectId};
use skewlab_manifest::{Diagnostic, Manifests, rendering};

use super::{Entry, located};
use crate::cluster::Cluster;

fn rendered<'m>(entry: &Entry, manifests: &'m Manifests) -> Option<&'m rendering::Object> {
    manifests.rendered(manifests.documents[entry.document?].origin)
}

/// The cluster settles between one stage and the next.
pub(super) fn of(entry: &Entry, manifests: &Manifests) -> u32 {
    rendered(entry, manifests).map_or(0, |object| object.stage)
}

/// The workloads that something waits for, each with its document and with what that is.
pub(super) struct Awaited(Vec<(ObjectId, Option<usize>, String)>);

impl Awaited {
    pub fn among(entries: &[Entry], manifests: &Manifests) -> Self {
        let awaited = |entry: &Entry| {
            rendered(entry, manifests)?.holds_up.clone().map(|later| (entry.object.id(), entry.document, later))
        };
        Self(entries.iter().filter_map(awaited).collect())
    }

    /// A warning for each that is short of ready pods when the cluster has settled.
    pub fn review(self, cluster: &Cluster, manifests: &Manifests) -> impl Iterator<Item = Diagnostic> {
        let unready = self.0.into_iter().filter(|(id, ..)| cluster.store().get(id).is_some_and(|live| is_short(&live)));
        unready.map(|(id, document, later)| {
            let message = format!("{} {} does not become ready, so {later} would wait for it", id.kind, id.key.name);
            located(Diagnostic::warning(message).with_hint("The rest is shown as if it had."), document, manifests)
        })
    }
}

fn is_short(object: &Object) -> bool {
    let ready = match object {
        Object::Deployment(workload) => workload.status.ready_replicas,
        Object::StatefulSet(workload) => workload.status.ready_replicas,
        Object::DaemonSet(set) => return set.status.number_ready < set.status.desired_number_scheduled,
        _ => return false,
    };
    i64::from(ready) < object.replicas().map_or(0, i64::from)
}
