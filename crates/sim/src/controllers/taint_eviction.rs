//! NoExecute taints remove the pods that do not tolerate them, whatever their budgets.

use skewlab_api::{Key, Pod, TaintEffect};
use skewlab_phrase::phrase;

use super::Task;
use crate::{Cluster, DeleteOptions, events::Source};

const SOURCE: Source<'_> = Source("taint-eviction-controller");

/// How many seconds the pod may stay; `None` for ever. For each taint, only the first toleration that matches counts.
fn allowed_stay(cluster: &Cluster, pod: &Pod) -> Option<i64> {
    let node = cluster.store.nodes.named(pod.node.as_ref()?)?;
    let taints = node.spec.taints.iter().filter(|taint| taint.effect == TaintEffect::NoExecute);
    let stays = taints.filter_map(|taint| match pod.spec.tolerations.iter().find(|each| each.tolerates(taint)) {
        Some(toleration) => toleration.toleration_seconds,
        None => Some(0),
    });
    stays.min()
}

pub(super) fn sync(cluster: &mut Cluster, key: &Key) {
    let Some(pod) = cluster.store.pods.get(key).filter(|pod| !pod.metadata.is_deleting()).cloned() else { return };
    let uid = &pod.metadata.uid;
    let Some(seconds) = allowed_stay(cluster, &pod) else {
        if cluster.memory.eviction_due.remove(uid).is_some() {
            SOURCE.note(cluster, &*pod, "TaintManagerEviction", format!("Cancelling deletion of Pod {key}"));
        }
        return;
    };
    // A countdown that has begun is not restarted by a further taint that the pod also tolerates for a while.
    let due = *cluster.memory.eviction_due.entry(uid.clone()).or_insert(cluster.now.plus_seconds(seconds));
    if seconds <= 0
        || cluster.timer_has_fired(Task::TaintEviction(key.clone()), due, &*pod, phrase!("timer-toleration"))
    {
        cluster.memory.eviction_due.remove(uid);
        SOURCE.note(cluster, &*pod, "TaintManagerEviction", format!("Marking for deletion Pod {key}"));
        cluster.disrupt(
            &pod,
            "DeletionByTaintManager",
            "Taint manager: deleting due to NoExecute taint",
            DeleteOptions::default(),
        );
    }
}
