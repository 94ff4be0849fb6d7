//! When Helm 3 counts an object as ready.

use skewlab_api::{ClaimPhase, DaemonSet, Deployment, Object, Pod, ReplicaSet, StatefulSet, StrategyType};
use skewlab_sim::Store;

pub(super) fn is_ready(store: &Store, object: &Object, waits_for_jobs: bool) -> bool {
    match object {
        Object::Pod(pod) => pod.is_ready(),
        Object::Job(job) => !waits_for_jobs || job.status.succeeded as i32 >= job.spec.completions.unwrap_or(0),
        Object::PersistentVolumeClaim(claim) => claim.status.phase == ClaimPhase::Bound,
        Object::Deployment(deployment) => deployment.spec.paused || has_enough_new_pods(store, deployment),
        Object::StatefulSet(set) => set.spec.update_strategy.r#type == StrategyType::OnDelete || has_rolled_out(set),
        Object::DaemonSet(set) => set.spec.update_strategy.r#type == StrategyType::OnDelete || covers_enough_nodes(set),
        Object::ReplicaSet(_) | Object::ReplicationController(_) => {
            store.owned_by::<Pod>(object.meta()).iter().all(|pod| pod.is_ready())
        }
        _ => true,
    }
}

fn has_enough_new_pods(store: &Store, deployment: &Deployment) -> bool {
    let needed = deployment.spec.replicas - deployment.surge_and_unavailable().1;
    let sets = store.owned_by::<ReplicaSet>(&deployment.metadata);
    sets.iter().any(|set| set.has_template(&deployment.spec.template) && set.status.ready_replicas as i32 >= needed)
}

fn has_rolled_out(set: &StatefulSet) -> bool {
    let (replicas, partition, status) = (set.spec.replicas, set.spec.update_strategy.partition(), &set.status);
    status.updated_replicas as i32 >= replicas - partition
        && status.ready_replicas as i32 == replicas
        && (partition > 0 || status.current_revision == status.update_revision)
}

fn covers_enough_nodes(set: &DaemonSet) -> bool {
    let desired = set.status.desired_number_scheduled;
    let may_lack = set.spec.update_strategy.max_unavailable().map_or(1, |most| most.of_rounded_up(desired));
    set.status.updated_number_scheduled as i32 == desired && set.status.number_ready >= desired - may_lack
}
