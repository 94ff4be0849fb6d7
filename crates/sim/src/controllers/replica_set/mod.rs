//! ReplicaSets and ReplicationControllers: keep a number of pods.

mod census;

use std::{cmp::Reverse, rc::Rc};

use rustc_hash::FxHashMap;
use skewlab_api::{
    Condition, Count, Key, Kind, Labels, ObjectMeta, Pod, ReplicaSet, ReplicaSetSpec, ReplicaSetStatus,
    ReplicationController, ReplicationControllerSpec, Str, Tabled, Timestamp, sorting::Sort,
};

use self::census::Counts;
use super::pods;
use crate::{
    server,
    world::{ApiError, Hook, Notice, Source, Task, World},
};

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

pub(crate) const HOOKS: &[Hook] = &[
    Hook::Manages(Kind::ReplicaSet, |agenda, key| agenda.ticket(SyncReplicas::ReplicaSet(key))),
    Hook::Manages(Kind::ReplicationController, |agenda, key| agenda.ticket(SyncReplicas::ReplicationController(key))),
    Hook::Watches(Kind::Pod, census::on_pod),
    Hook::Hears(on_notice),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum SyncReplicas {
    ReplicaSet(Key),
    ReplicationController(Key),
}

impl Task for SyncReplicas {
    fn run(&self, world: &mut World) {
        match self {
            Self::ReplicaSet(key) => sync::<ReplicaSet>(world, key),
            Self::ReplicationController(key) => sync::<ReplicationController>(world, key),
        }
    }
}

fn on_notice(world: &mut World, notice: Notice<'_>) {
    let selects = |set: &ReplicaSet, labels: &Labels| set.spec.selector.matches(labels);
    pods::wake_adopters::<Pod, _, _>(world, notice, selects, SyncReplicas::ReplicaSet);
    let selects = |set: &ReplicationController, labels: &Labels| set.spec.selector.is_subset_of(labels);
    pods::wake_adopters::<Pod, _, _>(world, notice, selects, SyncReplicas::ReplicationController);
}

trait Replicated: Tabled {
    const SOURCE: Source<'static>;
    const TASK: fn(Key) -> SyncReplicas;

    fn spec(&self) -> ReplicaSetSpec;
    fn status_mut(&mut self) -> &mut ReplicaSetStatus;
}

impl Replicated for ReplicaSet {
    const SOURCE: Source<'static> = Source("replicaset-controller");
    const TASK: fn(Key) -> SyncReplicas = SyncReplicas::ReplicaSet;

    fn spec(&self) -> ReplicaSetSpec {
        self.spec.clone()
    }

    fn status_mut(&mut self) -> &mut ReplicaSetStatus {
        &mut self.status
    }
}

impl Replicated for ReplicationController {
    const SOURCE: Source<'static> = Source("replication-controller");
    const TASK: fn(Key) -> SyncReplicas = SyncReplicas::ReplicationController;

    fn spec(&self) -> ReplicaSetSpec {
        let ReplicationControllerSpec { replicas, selector, template, min_ready_seconds } = self.spec.clone();
        ReplicaSetSpec { replicas, selector: selector.into(), template, min_ready_seconds }
    }

    fn status_mut(&mut self) -> &mut ReplicaSetStatus {
        &mut self.status
    }
}

/// How a set's pods stand after a sync.
struct Outcome {
    counts: Counts,
    available: Count,
    refusal: Option<ApiError>,
}

/// Follows `ReplicaSetController.syncReplicaSet`.
fn sync<T: Replicated>(world: &mut World, key: &Key) {
    let Some(set) = T::table(&world.store).get(key).cloned() else { return };
    let (set, spec) = (&*set, set.spec());
    let Outcome { counts, available, refusal } = match census::of(world, set.meta(), &spec) {
        Some(counts) if counts.active as i32 == spec.replicas && spec.min_ready_seconds == 0 => {
            Outcome { counts, available: counts.ready, refusal: None }
        }
        _ => manage(world, set, &spec),
    };
    let now = world.now;
    world.edit(set, |set| {
        let generation = set.meta().generation;
        let status = set.status_mut();
        status.observed_generation = generation;
        status.replicas = counts.active as i32;
        status.fully_labeled_replicas = counts.labeled;
        status.ready_replicas = counts.ready;
        status.available_replicas = available;
        match refusal {
            None => status.conditions.remove("ReplicaFailure"),
            // Each refusal names another pod. Keeping the first lets the cluster settle.
            Some(_) if status.conditions.holds("ReplicaFailure") => {}
            Some(error) => {
                status
                    .conditions
                    .set(Condition::new("ReplicaFailure", true).because("FailedCreate", error.to_string()), now);
            }
        }
    });
}

/// Follows `ReplicaSetController.manageReplicas`.
fn manage<T: Replicated>(world: &mut World, set: &T, spec: &ReplicaSetSpec) -> Outcome {
    let mut active = pods::claim(world, set, &spec.selector, Pod::is_active);
    active.retain(|pod| pod.is_active());
    let wanted = if set.meta().is_deleting() { active.len() } else { spec.replicas.max(0) as usize };
    let mut refusal = None;
    if active.len() < wanted {
        refusal = fill(world, set, spec, &mut active, wanted).err();
    } else if active.len() > wanted {
        sort_for_deletion(world, set.meta(), &mut active);
        let surplus = active.drain(..active.len() - wanted);
        surplus.for_each(|pod| pods::delete(world, T::SOURCE, set, &pod));
    }
    let available = pods::count_available(world, set, T::TASK(set.key()), active.iter(), spec.min_ready_seconds);
    Outcome { counts: census::take(world, set.meta(), spec, &active), available, refusal }
}

fn fill<T: Replicated>(
    world: &mut World,
    set: &T,
    spec: &ReplicaSetSpec,
    active: &mut Vec<Rc<Pod>>,
    wanted: usize,
) -> Result<(), ApiError> {
    if !world.has_room_for(wanted - active.len()) {
        return Ok(());
    }
    let blank = pods::blank(set, &spec.template);
    while active.len() < wanted {
        let outcome = server::create_from_template(world, blank.clone(), &spec.template, |_| {}, |_| {});
        active.push(pods::report_creation(world, T::SOURCE, set, || T::TASK(set.key()), outcome)?);
    }
    Ok(())
}

/// Zones play no part in this order. Crowding is counted once, before any pod goes, and over all of a Deployment's
/// ReplicaSets. Ages are compared by their power of two, and within one the uid decides, which is to say chance.
///
/// Follows `getPodsToDelete` and `ActivePodsWithRanks.Less`.
fn sort_for_deletion(world: &World, set: &ObjectMeta, active: &mut [Rc<Pod>]) {
    let mut crowding = FxHashMap::<Option<Str>, usize>::default();
    for sibling in set.controller().into_iter().flat_map(|owner| world.store.dependents(&owner.uid)) {
        for pod in world.store.owned_by::<Pod>(sibling.meta()).iter().filter(|pod| pod.is_active()) {
            *crowding.entry(pod.node.clone()).or_default() += 1;
        }
    }
    let age =
        |since: Timestamp| world.now.since(Timestamp::from_millis(since.seconds() * 1000)).as_nanos().checked_ilog2();
    active.order_by_key(|pod| {
        let cost: i32 = pod.metadata.annotations.value(DELETION_COST).and_then(|cost| cost.parse().ok()).unwrap_or(0);
        let crowd = Reverse(crowding.get(&pod.node).copied());
        let ages = (pod.ready_since().map(age), pods::steadiness(pod), age(pod.metadata.created()));
        (pods::usefulness(pod), cost, crowd, ages, pod.metadata.uid.clone())
    });
}
