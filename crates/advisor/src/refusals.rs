//! Pods that admission refused. They do not exist, so no list of pods shows them.

use std::collections::BTreeMap;

use skewlab_api::{Object, ObjectId};
use skewlab_sim::{Cluster, Store};

/// Each workload whose latest try to create a pod failed and that still lacks pods, with the event's message.
/// `store` is the cluster's, now or at an earlier position.
pub fn refusals(cluster: &Cluster, store: &Store) -> Vec<(ObjectId, String)> {
    if !cluster.has_warned_of("FailedCreate") {
        return Vec::new();
    }
    let mut latest = BTreeMap::new();
    for event in cluster.events().iter().take_while(|event| event.position <= store.log().len()) {
        match event.reason {
            "FailedCreate" => _ = latest.insert(&event.object, event),
            "SuccessfulCreate" if !latest.is_empty() => _ = latest.remove(&event.object),
            _ => {}
        }
    }
    let still_so = latest.into_values().filter_map(|event| {
        let owner = store.get(&event.object).filter(|owner| owner.meta().uid == event.uid && lacks_pods(owner))?;
        let workload = store.controller_of(owner.meta()).filter(|above| above.kind().rolls_replica_sets());
        Some((workload.unwrap_or(owner).id(), event.message.clone()))
    });
    still_so.collect()
}

fn lacks_pods(owner: &Object) -> bool {
    match owner {
        Object::ReplicaSet(set) => set.status.replicas < set.spec.replicas,
        Object::ReplicationController(set) => set.status.replicas < set.spec.replicas,
        Object::StatefulSet(set) => set.status.replicas < set.spec.replicas,
        Object::DaemonSet(set) => set.status.current_number_scheduled < set.status.desired_number_scheduled,
        Object::Job(job) => {
            !job.is_finished()
                && job.spec.suspend != Some(true)
                && i64::from(job.status.active) < job.spec.parallelism.unwrap_or(1).into()
        }
        _ => false,
    }
}
