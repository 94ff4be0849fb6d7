//! The running pods that a fix stops.

use std::collections::{BTreeMap, BTreeSet};

use skewlab_api::{Key, Kind, ObjectId, Pod, Resource};
use skewlab_commands::Run;
use skewlab_phrase::{Arg, Phrase, phrase};
use skewlab_sim::Store;

use crate::{
    load::{template_holder, workload_of},
    remedies::Remedy,
};

/// Past this many of one workload, a sentence counts them.
const NAMED_OF_A_WORKLOAD: usize = 10;

fn is_running(pod: &Pod) -> bool {
    pod.node.is_some() && pod.is_active()
}

/// Those of `store` that were deleted or evicted in the steps of `run` after this one.
pub(super) fn seen(store: &Store, run: &Run, step: usize) -> Vec<Key> {
    let changes = run.cluster().store().log().since(run.played()[step].position);
    let stopped = changes.iter().filter_map(|change| match change.sides::<Pod>() {
        (Some(old), new) if is_running(old) && new.is_none_or(|new| new.metadata.is_deleting()) => Some(old),
        _ => None,
    });
    let ran_before =
        |pod: &Pod| store.pods.get(&pod.key()).is_some_and(|it| is_running(it) && it.metadata.uid == pod.metadata.uid);
    BTreeSet::from_iter(stopped.filter(|pod| ran_before(pod)).map(|pod| pod.key())).into_iter().collect()
}

/// Those whose template it changes, for a remedy that could only be tried from the start.
pub(super) fn foreseen(store: &Store, remedy: &Remedy) -> Vec<Key> {
    let holders = remedy.changed_templates();
    let is_rolled = |owner: ObjectId| owner.kind != Kind::Job && holders.contains(&&template_holder(store, &owner));
    let pods = store.pods.iter().filter(|pod| is_running(pod) && is_rolled(workload_of(store, pod)));
    pods.map(|pod| pod.key()).collect()
}

pub(super) fn words(store: &Store, pods: &[Key]) -> Phrase {
    let mut by_workload = BTreeMap::<_, Vec<_>>::new();
    for pod in pods.iter().filter_map(|key| store.pods.get(key)) {
        by_workload.entry(workload_of(store, pod)).or_default().push(pod.key());
    }
    let mut named = Vec::<Arg>::new();
    for (ObjectId { kind, key }, pods) in &by_workload {
        if pods.len() > NAMED_OF_A_WORKLOAD {
            named.push(phrase!("cost-pods-of", count = pods.len(), kind = kind, name = key).into());
        } else {
            named.extend(pods.iter().map(Arg::from));
        }
    }
    if named.is_empty() { phrase!("cost-none") } else { phrase!("cost-restarts", pods = Arg::List(named)) }
}
